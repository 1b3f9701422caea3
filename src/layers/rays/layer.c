// Sampling and caching what rays meet.
#include "layers/rays/layer.h"

#include "pipeline/channels.h"
#include "pipeline/edited.h"
#include "pipeline/region_bounds.h"
#include "pipeline/volume.h"

/// Caves are looked for in so many slabs above and below a height of 0.
enum { MOST_SLABS = 1 << 18 };

enum { MET_EDITS = FWL_GROUND_EDITS | FWL_VOLUME_EDITS };

typedef struct ray_caches {
    fwl_patch_cache tiles, ceilings, columns, slabs;
    uint32_t density, water_table; ///< Channels, or FWL_NOT_FOUND.
} ray_caches;

static void sample_tile(fwl_sampler *sampler, int64_t west, int64_t south, fwl_ray_tile *tile) {
    const float sea_level = (float)sampler->world->recipe->info.sea_level;
    const fwl_region corners = {west, south, west + FWL_RAY_CORNERS, south + FWL_RAY_CORNERS};
    for (fwl_sweep sweep = fwl_sweep_tiles(sampler, corners, false); fwl_next_block(&sweep);) {
        const float *ground = fwl_edited_height(sampler);
        const fwl_waters waters = fwl_block_waters(sampler);
        for (uint32_t j = 0; j < sweep.block.rows; j++) {
            uint32_t from = fwl_value_index(sampler, 0, j);
            uint32_t to = (sweep.block.row + j) * FWL_RAY_CORNERS + sweep.block.column;
            for (uint32_t i = 0; i < sweep.block.columns; i++, from++, to++) {
                const float water =
                    waters.shores && waters.shores[from] < 0 ? waters.surfaces[from] : sea_level;
                tile->heights[FWL_GROUND_SHEET][to] = ground[from];
                tile->heights[FWL_WATER_SHEET][to] = water > ground[from] ? water : FWL_DRY;
            }
        }
    }
    for (size_t sheet = 0; sheet < FWL_SHEETS; sheet++) {
        const fwl_interval extent = sampler->world->kernels->extent(
            tile->heights[sheet], FWL_RAY_CORNERS * FWL_RAY_CORNERS);
        tile->highest[sheet] = (float)extent.high;
    }
}

/// In fixed point. Its rock, from half a unit outside it, depends on the slopes a unit further out.
static fwl_region around_square(int64_t side, int64_t column, int64_t row) {
    const fwl_region square = {column * side, row * side, (column + 1) * side, (row + 1) * side};
    return fwl_region_to_fixed(fwl_grow_region(square, 2));
}

/// As fwl_fetch_patch, for a patch of a tile. One that shows other edits is new again.
static void *fetch_edited(const fwl_context *context, fwl_patch_cache *view, uint32_t variant,
                          int64_t column, int64_t row, bool *is_new) {
    uint64_t *stamp = fwl_fetch_patch(view, variant, column, row, is_new);
    const fwl_edits *edits = &context->sampler.edits;
    const uint64_t now =
        edits->root ? fwl_stamp_edits(edits, around_square(FWL_RAY_CELLS, column, row), MET_EDITS)
                    : 0;
    *is_new = *is_new || *stamp != now;
    *stamp = now;
    return stamp;
}

const fwl_ray_tile *fwl_ray_tile_at(fwl_context *context, int64_t column, int64_t row) {
    ray_caches *caches = fwl_context_state(context, &fwl_rays_layer);
    bool is_new = false;
    fwl_ray_tile *tile = fetch_edited(context, &caches->tiles, 0, column, row, &is_new);
    if (is_new) {
        sample_tile(&context->sampler, column * FWL_RAY_CELLS, row * FWL_RAY_CELLS, tile);
    }
    return tile;
}

double fwl_square_ceiling(fwl_context *context, int64_t side, int64_t column, int64_t row) {
    ray_caches *caches = fwl_context_state(context, &fwl_rays_layer);
    if (fwl_has_edits_near(&context->sampler.edits, around_square(side, column, row), MET_EDITS)) {
        return FWL_LIMIT;
    }
    const int64_t west = column * side;
    const int64_t south = row * side;
    bool is_new = false;
    double *ceiling = fwl_fetch_patch(&caches->ceilings, (uint32_t)side, column, row, &is_new);
    if (is_new) {
        *ceiling = fwl_ceiling_before(context, NULL,
                                      (fwl_region){west, south, west + side + 1, south + side + 1});
    }
    return *ceiling;
}

/// From slab `low` up to `high`.
static fwl_volume slabs_of(int64_t column, int64_t row, int32_t low, int32_t high) {
    return (fwl_volume){.columns = FWL_RAY_SAMPLES,
                        .rows = FWL_RAY_SAMPLES,
                        .slices = (uint32_t)(high - low) * FWL_RAY_SLAB_CELLS + 1,
                        .x = -0.5,
                        .y = -0.5,
                        .z = 0.5,
                        .step = 1,
                        .first_column = column * FWL_RAY_CELLS,
                        .first_row = row * FWL_RAY_CELLS,
                        .first_slice = (int64_t)low * FWL_RAY_SLAB_CELLS};
}

static void fill_channel(fwl_context *context, fwl_volume volume, uint32_t channel, void *values) {
    const fwl_output output = {sizeof output, channel, .capacity = UINT32_MAX, .data = values};
    fwl_outputs outputs = {&output, 1, volume.columns, volume.rows * volume.slices, 0};
    const fwl_status status = fwl_check_outputs(context->world, &outputs, NULL);
    FWL_ASSERT(status == FWL_OK);
    (void)status;
    fwl_fill_slices(context, &volume, &outputs);
}

static void sample_columns(fwl_context *context, int64_t column, int64_t row,
                           fwl_ray_columns *own) {
    const ray_caches *caches = fwl_context_state(context, &fwl_rays_layer);
    fwl_volume all = slabs_of(column, row, -MOST_SLABS, MOST_SLABS);
    own->low_slab = own->high_slab = 0;
    if (fwl_narrow_to_caves(context, &all)) {
        // A slab more on top holds any ground that the triangles have over a hole.
        own->low_slab = (int32_t)fwl_floor_divide(all.first_slice - 1, FWL_RAY_SLAB_CELLS);
        own->high_slab =
            (int32_t)fwl_floor_divide(all.first_slice + all.slices, FWL_RAY_SLAB_CELLS) + 2;
        all.slices = 1;
        fill_channel(context, all, FWL_CHANNEL_HEIGHT, own->heights);
        fill_channel(context, all, caches->water_table, own->water_tables);
    }
}

const fwl_ray_columns *fwl_ray_columns_at(fwl_context *context, int64_t column, int64_t row) {
    ray_caches *caches = fwl_context_state(context, &fwl_rays_layer);
    if (caches->density == FWL_NOT_FOUND) {
        return NULL;
    }
    bool is_new = false;
    fwl_ray_columns *own = fetch_edited(context, &caches->columns, 0, column, row, &is_new);
    if (is_new) {
        sample_columns(context, column, row, own);
    }
    return own->low_slab < own->high_slab ? own : NULL;
}

const fwl_ray_slab *fwl_ray_slab_at(fwl_context *context, int64_t column, int64_t row,
                                    int32_t slab) {
    ray_caches *caches = fwl_context_state(context, &fwl_rays_layer);
    bool is_new = false;
    fwl_ray_slab *own = fetch_edited(context, &caches->slabs, (uint32_t)slab, column, row, &is_new);
    if (is_new) {
        fill_channel(context, slabs_of(column, row, slab, slab + 1), caches->density,
                     own->densities);
    }
    return own;
}

static void *create_ray_caches(fwl_context *context, const void *plan) {
    (void)plan;
    ray_caches *caches = fwl_arena_take(&context->arena, 1, sizeof *caches);
    if (!caches) {
        return NULL;
    }
    fwl_patch_cache_create(&caches->tiles, &context->cache, "ray tiles", sizeof(fwl_ray_tile), 1);
    fwl_patch_cache_create(&caches->ceilings, &context->cache, "ceilings", sizeof(double), 0);
    const fwl_recipe *recipe = context->world->recipe;
    caches->density = FWL_NOT_FOUND;
    // Without caves, a field may have either name.
    if (fwl_count_of(recipe, FWL_KIND_CAVE) > 0) {
        caches->density = fwl_index_of(recipe, FWL_KIND_CHANNEL, "density");
        caches->water_table = fwl_index_of(recipe, FWL_KIND_CHANNEL, "water_table");
        fwl_patch_cache_create(&caches->columns, &context->cache, "ray columns",
                               sizeof(fwl_ray_columns), 1);
        fwl_patch_cache_create(&caches->slabs, &context->cache, "ray slabs", sizeof(fwl_ray_slab),
                               1);
    }
    return caches;
}

const fwl_layer fwl_rays_layer = {
    .name = "rays",
    .topologies = FWL_PLANE,
    .reach = "the finished ground, water and rock along each ray",
    .create_for_context = create_ray_caches,
};
