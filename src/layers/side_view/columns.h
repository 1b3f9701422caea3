// A ring's tiles, a column at a time. Column i starts at x = i; if the circumference is not whole,
// the last is narrower. Tile j of a column is ground if j is under the height at the column's
// start.
#ifndef FWL_LAYERS_SIDE_VIEW_COLUMNS_H
#define FWL_LAYERS_SIDE_VIEW_COLUMNS_H

#include "layers/resources/plan.h"
#include "layers/ring_caves/plan.h"
#include "layers/structures/sites.h"

enum {
    FWL_NO_RESOURCE = UINT16_MAX,
    FWL_SIDE_STRIDE = FWL_BLOCK_SIDE + FWL_MAX_LANES,
    FWL_SIDE_EDITS = FWL_VOLUME_EDITS | FWL_TILE_EDITS,
};

typedef struct fwl_column {
    int64_t x;
    int64_t top; ///< The lowest tile that is not ground, once it is levelled for a structure.
    int64_t resource_y;
    fwl_id id; ///< Of the resource.
    float height;
    float depth; ///< Of the resource.
    uint16_t biome, resource;
    bool is_safe, is_dry, is_taken;   ///< For the spawn.
    uint32_t snow;                    ///< In tiles.
    uint32_t bottoms[FWL_MAX_STRATA]; ///< The depth at which each stratum ends.
} fwl_column;

/// What is wanted of the columns, besides their heights and biomes.
enum { FWL_WITH_STRATA = 1, FWL_WITH_RESOURCES = 2, FWL_WITH_SAFETY = 4 };

/// Any columns, at rows that never fall.
typedef struct fwl_side_block {
    const fwl_column *columns;
    uint32_t column_count, row_count;
    int64_t rows[FWL_BLOCK_SIDE];
    uint16_t tiles[FWL_BLOCK_SIDE][FWL_BLOCK_SIDE]; ///< Column by column, as is the next.
    uint16_t grounds[FWL_BLOCK_SIDE][FWL_BLOCK_SIDE];
    float depths[FWL_BLOCK_SIDE][FWL_SIDE_STRIDE]; ///< Row by row, as is the next.
    float values[FWL_BLOCK_SIDE][FWL_SIDE_STRIDE];
    float means[FWL_SIDE_STRIDE];
} fwl_side_block;

/// The layer's state in a context.
typedef struct fwl_side_view {
    fwl_context *context;
    fwl_surface *surface;
    const fwl_ring_cave_plan *caves; ///< May be NULL, as may the next.
    fwl_sites *sites;
    bool is_coarse; ///< The grid in hand leaves out caves, ores and structures.
    fwl_resources resources;
    const fwl_tape *spawn_where;
    int64_t places[FWL_LONGEST_RUN];
    fwl_line waver, output;
    fwl_side_block block;
    uint64_t (
        *bodies)[FWL_BLOCK_SIDE]; ///< For each ore and row of the block, a bit for each column.
    fwl_column columns[FWL_LONGEST_RUN];
} fwl_side_view;

extern const fwl_layer fwl_side_view_layer;

static inline fwl_side_view *fwl_side_view_of(const fwl_context *context) {
    return fwl_context_state(context, &fwl_side_view_layer);
}

/// @return The column that each sample lies in, valid until the next call.
const fwl_column *fwl_ring_columns(fwl_side_view *view, const fwl_ring_samples *samples,
                                   uint32_t wanted);

/// `x` is in fixed point, as is the result, which is in the first lap.
static inline int64_t fwl_column_start(int64_t x, int64_t circumference) {
    return fwl_wrap(x, circumference) / FWL_UNIT * FWL_UNIT;
}

/// `edits` may be NULL.
static inline bool fwl_has_resource(const fwl_column *column, const fwl_edits *edits) {
    return column->resource != FWL_NO_RESOURCE && !fwl_is_removed(edits, column->id);
}

typedef void fwl_column_site_visitor(void *user, const fwl_site *site, uint32_t column);

/// Visits each of the columns with each site whose claim it crosses.
void fwl_visit_column_sites(fwl_side_view *view, const fwl_column *columns, uint32_t count,
                            fwl_column_site_visitor *visit, void *user);

#endif
