// What rays meet: tiles of the finished surface, and ceilings over larger squares. Both are cached.
#ifndef FWL_LAYERS_RAYS_LAYER_H
#define FWL_LAYERS_RAYS_LAYER_H

#include "pipeline/context.h"

/// Neighbouring tiles share their edges, and a row of corners fills whole vectors.
enum { FWL_RAY_CORNERS = 16, FWL_RAY_CELLS = FWL_RAY_CORNERS - 1 };

/// The water's height at a corner that has none.
#define FWL_DRY (-FLT_MAX)

typedef enum fwl_sheet { FWL_GROUND_SHEET, FWL_WATER_SHEET, FWL_SHEETS } fwl_sheet;

typedef struct fwl_ray_tile {
    float heights[FWL_SHEETS][FWL_RAY_CORNERS * FWL_RAY_CORNERS];
    float highest[FWL_SHEETS];
} fwl_ray_tile;

extern const fwl_layer fwl_rays_layer;

/// @return The tile, valid until the next call.
const fwl_ray_tile *fwl_ray_tile_at(fwl_context *context, int64_t column, int64_t row);

/// As fwl_ceiling_before, for a square of a lattice of that side, with all its edges.
double fwl_square_ceiling(fwl_context *context, int64_t side, int64_t column, int64_t row);

#endif
