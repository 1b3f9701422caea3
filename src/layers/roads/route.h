// One road, from a line over the lattice to a smooth middle line with heights and bridges.
#ifndef FWL_LAYERS_ROADS_ROUTE_H
#define FWL_LAYERS_ROADS_ROUTE_H

#include "layers/roads/search.h"

typedef struct fwl_road_point {
    float x, y; ///< From the route's origin.
    float height;
} fwl_road_point;

typedef struct fwl_route {
    int64_t x, y;
    fwl_region bounds;
    uint32_t count; ///< 0 if there is no way.
    fwl_road_point points[FWL_MOST_ROAD_POINTS];
    bool is_bridge[FWL_MOST_ROAD_POINTS]; ///< From each point to the next.
} fwl_route;

/// The exact land at a point of a route.
typedef struct fwl_road_station {
    double along; ///< From the start.
    double ground;
    double shore, surface;  ///< Of the nearest river or lake.
    double lowest, highest; ///< To which the ground can be moved there.
    bool is_lake;
    double height;
    double below, above; ///< Scratch for the profile.
} fwl_road_station;

typedef struct fwl_road_survey {
    fwl_road_line line;
    fwl_road_station stations[FWL_MOST_ROAD_POINTS];
    fwl_points_store store;
} fwl_road_survey;

/// @return Valid until the next call.
const fwl_route *fwl_route_of(fwl_roads *roads, const fwl_road_pair *pair);

#endif
