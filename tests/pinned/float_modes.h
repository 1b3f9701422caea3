// The floating-point modes in which a game might call the library.
#ifndef TESTS_FLOAT_MODES_H
#define TESTS_FLOAT_MODES_H

#include <stdint.h>

int float_mode_count(void);

/// Mode 0 is the default.
/// @return The mode's name.
const char *set_float_mode(int mode);

/// The control bits now in force.
uint64_t read_float_mode(void);

#endif
