// What rays meet: tiles of the finished surface, ceilings over larger squares, and the rock round
// caves. All are cached.
#ifndef FWL_LAYERS_RAYS_LAYER_H
#define FWL_LAYERS_RAYS_LAYER_H

#include "pipeline/context.h"

/// Neighbouring tiles share their edges, and a row of corners fills whole vectors.
enum { FWL_RAY_CORNERS = 16, FWL_RAY_CELLS = FWL_RAY_CORNERS - 1 };

/// The water's height at a corner that has none.
#define FWL_DRY (-FLT_MAX)

typedef enum fwl_sheet { FWL_GROUND_SHEET, FWL_WATER_SHEET, FWL_SHEETS } fwl_sheet;

typedef struct fwl_ray_tile {
    uint64_t stamp; ///< Of the edits that it shows. The next two start with one too.
    float heights[FWL_SHEETS][FWL_RAY_CORNERS * FWL_RAY_CORNERS];
    float highest[FWL_SHEETS];
} fwl_ray_tile;

/// Rock is sampled at the middles of unit cubes, from half a unit outside a tile. A slab is so many
/// cells high, and slab 0 starts at a height of 0.5.
enum {
    FWL_RAY_SAMPLES = FWL_RAY_CELLS + 2,
    FWL_RAY_SLAB_CELLS = 8,
};

/// The columns of a tile, in a world with caves.
typedef struct fwl_ray_columns {
    uint64_t stamp;
    /// Slabs outside these are as the heights say. If there are none, the rest is not set.
    int32_t low_slab, high_slab;
    float heights[FWL_RAY_SAMPLES][FWL_RAY_SAMPLES];
    float water_tables[FWL_RAY_SAMPLES][FWL_RAY_SAMPLES];
} fwl_ray_columns;

typedef struct fwl_ray_slab {
    uint64_t stamp;
    float densities[FWL_RAY_SLAB_CELLS + 1][FWL_RAY_SAMPLES][FWL_RAY_SAMPLES];
} fwl_ray_slab;

extern const fwl_layer fwl_rays_layer;

/// @return The tile, valid until the next call.
const fwl_ray_tile *fwl_ray_tile_at(fwl_context *context, int64_t column, int64_t row);

/// @return NULL where rock is just what lies under the heights; or else, valid until the next call.
const fwl_ray_columns *fwl_ray_columns_at(fwl_context *context, int64_t column, int64_t row);

/// @return The slab of a tile, valid until the next call.
const fwl_ray_slab *fwl_ray_slab_at(fwl_context *context, int64_t column, int64_t row,
                                    int32_t slab);

/// As fwl_ceiling_before, for a square of a lattice of that side, with all its edges.
double fwl_square_ceiling(fwl_context *context, int64_t side, int64_t column, int64_t row);

#endif
