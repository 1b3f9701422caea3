// The land as a road's search sees it: a coarse lattice, in cached tiles.
#ifndef FWL_LAYERS_ROADS_TERRAIN_H
#define FWL_LAYERS_ROADS_TERRAIN_H

#include "layers/roads/plan.h"

enum { FWL_ROAD_TILE_SIDE = 32 };

typedef struct fwl_road_ground {
    float height; ///< Of the ground, or of a river over it.
    float toll;   ///< For each unit of road here, from 1; 0 in a lake or the sea.
} fwl_road_ground;

fwl_road_ground fwl_road_ground_at(fwl_roads *roads, int64_t cell, int64_t column, int64_t row);

#endif
