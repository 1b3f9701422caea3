// Finds the numbers that people like to read on a scale.
#include "render/round_number.h"

#include <math.h>

double round_number_below(double limit) {
    double power = pow(10, floor(log10(limit)));
    if (limit >= 5 * power) {
        return 5 * power;
    }
    return limit >= 2 * power ? 2 * power : power;
}
