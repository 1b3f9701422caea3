// Every channel of one recipe in a few fixed views, boiled down to lines of text.
#ifndef TESTS_SNAPSHOT_H
#define TESTS_SNAPSHOT_H

#include <farwold/farwold.h>

#include <stddef.h>

enum { VIEW_COUNT = 6, SNAPSHOT_BYTES = 65536 };

/// Writes the fingerprint, then for each view a line "channel VIEW NAME HASH" per channel and a
/// line "row VIEW ROW MARKS" per row. A mark is a letter that hashes every channel of one sample.
/// Ends the program if the library fails.
void take_snapshot(const char *recipe_text, fwl_isa isa, char text[SNAPSHOT_BYTES]);

void position_in_view(int view, int column, int row, double xy[2]);

#endif
