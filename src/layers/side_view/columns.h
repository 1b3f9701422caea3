// A ring's tiles, a column at a time. Column i starts at x = i; if the circumference is not whole,
// the last is narrower. Tile j of a column is ground if j is under the height at the column's
// start.
#ifndef FWL_LAYERS_SIDE_VIEW_COLUMNS_H
#define FWL_LAYERS_SIDE_VIEW_COLUMNS_H

#include "layers/resources/plan.h"
#include "layers/ring/surface.h"

enum { FWL_NO_RESOURCE = UINT16_MAX };

typedef struct fwl_column {
    int64_t x;
    int64_t top;       ///< The lowest tile that is not ground.
    int64_t beside[2]; ///< The tops of the columns before and after.
    int64_t resource_y;
    float height;
    float depth; ///< Of the resource.
    uint16_t biome, resource;
    bool is_safe, is_dry;             ///< For the spawn.
    uint32_t snow;                    ///< In tiles.
    uint32_t bottoms[FWL_MAX_STRATA]; ///< The depth at which each stratum ends.
} fwl_column;

/// What is wanted of the columns, besides their heights and biomes.
enum { FWL_WITH_STRATA = 1, FWL_WITH_RESOURCES = 2, FWL_WITH_NEIGHBOURS = 4, FWL_WITH_SAFETY = 8 };

/// The layer's state in a context.
typedef struct fwl_side_view {
    fwl_surface *surface;
    fwl_resources resources;
    const fwl_tape *spawn_where;
    int64_t places[FWL_LONGEST_RUN];
    fwl_line heights, water, slopes, biomes, rule, waver, output;
    fwl_column columns[FWL_LONGEST_RUN];
} fwl_side_view;

extern const fwl_layer fwl_side_view_layer;

static inline fwl_side_view *fwl_side_view_of(const fwl_context *context) {
    return fwl_context_state(context, &fwl_side_view_layer);
}

/// @return The column that each sample lies in, valid until the next call.
const fwl_column *fwl_ring_columns(fwl_side_view *view, const fwl_ring_samples *samples,
                                   uint32_t wanted);

/// Needs the strata. It shows the resource if the column was made with those.
uint16_t fwl_ring_tile(const fwl_side_view *view, const fwl_column *column, int64_t y,
                       bool with_resource);

/// Needs the neighbours.
/// @return A bit for each neighbour that is ground, clockwise from the one above; 0 above ground.
uint32_t fwl_ring_mask(const fwl_column *column, int64_t y);

#endif
