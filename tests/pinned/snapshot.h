// Every channel of one recipe in a few fixed views, boiled down to lines of text.
#ifndef TESTS_SNAPSHOT_H
#define TESTS_SNAPSHOT_H

#include <farwold/farwold.h>

#include <stddef.h>

enum { VIEW_COUNT = 6, SNAPSHOT_BYTES = 1 << 17 };

/// Writes the fingerprint, then for each view a line "channel VIEW NAME HASH" per channel and a
/// line "row VIEW ROW MARKS" per row. A mark is a letter that hashes every channel of one sample.
/// Lines "volume BOX NAME HASH" follow for each channel that varies with z, and then those of
/// describe_contents.
void take_snapshot(const char *recipe_text, fwl_isa isa, char text[SNAPSHOT_BYTES]);

/// Ends the program if the library has failed.
void must(fwl_status status, const fwl_error *error);

void position_in_view(int view, int column, int row, double xy[2]);

#endif
