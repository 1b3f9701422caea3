// Where a request puts a thing. North is the way that y rises.
#ifndef FARWOLD_PROMPT_LOCATION_H
#define FARWOLD_PROMPT_LOCATION_H

#include "prompt/text.h"

typedef enum location_kind {
    AT_ANY,
    // The sides, clockwise.
    AT_NORTH,
    AT_NORTH_EAST,
    AT_EAST,
    AT_SOUTH_EAST,
    AT_SOUTH,
    AT_SOUTH_WEST,
    AT_WEST,
    AT_NORTH_WEST,
    AT_CENTRE,
    AT_EDGE,
    AT_POLES,
    AT_EQUATOR,  ///< A band from west to east.
    AT_MERIDIAN, ///< A band from north to south.
    // These follow the ground.
    AT_COAST,
    AT_INLAND,
    AT_HIGH,
    AT_LOW,
    // These have anchors.
    AT_IN,
    AT_NEAR,
    AT_AROUND,
    AT_BETWEEN
} location_kind;

typedef struct location {
    location_kind is;
    char anchors[2][2 * NAME_BYTES]; ///< The phrases of the things that it is relative to.
} location;

/// By location_kind, as the grammar reads them. It ends with NULL.
extern const char *const LOCATIONS[];

static inline bool is_side(location_kind at) {
    return at >= AT_NORTH && at <= AT_NORTH_WEST;
}

static inline location_kind opposite_side(location_kind side) {
    return (location_kind)(AT_NORTH + (side - AT_NORTH + 4) % 8);
}

/// Sets the unit vector that points to a side.
void direction_of(location_kind side, double direction[2]);

/// How far a point lies outside a location of the map, up to AT_MERIDIAN; negative inside it.
/// Both are in shares of the distance from the centre to the edge.
double distance_outside(location_kind at, double x, double y);

#endif
