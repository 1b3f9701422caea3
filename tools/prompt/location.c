// The names and the extents of locations.
#include "prompt/location.h"

#include <math.h>

const char *const LOCATIONS[] = {"anywhere",
                                 "in the north",
                                 "in the north-east",
                                 "in the east",
                                 "in the south-east",
                                 "in the south",
                                 "in the south-west",
                                 "in the west",
                                 "in the north-west",
                                 "at the centre",
                                 "at the edges",
                                 "at the poles",
                                 "from west to east",
                                 "from north to south",
                                 "on the coast",
                                 "inland",
                                 "on high ground",
                                 "on low ground",
                                 "in",
                                 "near",
                                 "round",
                                 "between",
                                 NULL};

void direction_of(location_kind side, double direction[2]) {
    static const double sines[] = {0, 0.707, 1, 0.707, 0, -0.707, -1, -0.707};
    direction[0] = sines[side - AT_NORTH];
    direction[1] = sines[(side - AT_NORTH + 2) % 8];
}

double distance_outside(location_kind at, double x, double y) {
    if (is_side(at)) {
        double way[2];
        direction_of(at, way);
        const bool is_corner = way[0] != 0 && way[1] != 0;
        return is_corner ? -fmin(x * way[0], y * way[1]) / fabs(way[0]) : -x * way[0] - y * way[1];
    }
    return at == AT_CENTRE     ? hypot(x, y) - 0.55
           : at == AT_EDGE     ? 0.6 - hypot(x, y)
           : at == AT_POLES    ? 0.55 - fabs(y)
           : at == AT_EQUATOR  ? fabs(y) - 0.4
           : at == AT_MERIDIAN ? fabs(x) - 0.4
                               : -1;
}
