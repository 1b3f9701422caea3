// Finds the numbers that people like to read on a scale.
#ifndef FARWOLD_RENDER_ROUND_NUMBER_H
#define FARWOLD_RENDER_ROUND_NUMBER_H

/// @return The largest of 1, 2 and 5 times a power of ten that does not exceed `limit` (> 0).
double round_number_below(double limit);

#endif
