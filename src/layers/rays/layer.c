// Sampling and caching what rays meet.
#include "layers/rays/layer.h"

#include "pipeline/region_bounds.h"

typedef struct ray_caches {
    fwl_patch_cache tiles, ceilings;
} ray_caches;

static void sample_tile(fwl_sampler *sampler, int64_t west, int64_t south, fwl_ray_tile *tile) {
    const float sea_level = (float)sampler->world->recipe->info.sea_level;
    const fwl_region corners = {west, south, west + FWL_RAY_CORNERS, south + FWL_RAY_CORNERS};
    for (fwl_sweep sweep = fwl_sweep_tiles(sampler, corners, false); fwl_next_block(&sweep);) {
        const float *ground = fwl_block_height(sampler);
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

const fwl_ray_tile *fwl_ray_tile_at(fwl_context *context, int64_t column, int64_t row) {
    ray_caches *caches = fwl_context_state(context, &fwl_rays_layer);
    bool is_new = false;
    fwl_ray_tile *tile = fwl_fetch_patch(&caches->tiles, 0, column, row, &is_new);
    if (is_new) {
        sample_tile(&context->sampler, column * FWL_RAY_CELLS, row * FWL_RAY_CELLS, tile);
    }
    return tile;
}

double fwl_square_ceiling(fwl_context *context, int64_t side, int64_t column, int64_t row) {
    ray_caches *caches = fwl_context_state(context, &fwl_rays_layer);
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

static void *create_ray_caches(fwl_context *context, const void *plan) {
    (void)plan;
    ray_caches *caches = fwl_arena_take(&context->arena, 1, sizeof *caches);
    if (caches) {
        fwl_patch_cache_create(&caches->tiles, &context->cache, "ray tiles", sizeof(fwl_ray_tile),
                               1);
        fwl_patch_cache_create(&caches->ceilings, &context->cache, "ceilings", sizeof(double), 0);
    }
    return caches;
}

const fwl_layer fwl_rays_layer = {
    .name = "rays",
    .topologies = FWL_PLANE,
    .reach = "the finished ground and water along each ray",
    .create_for_context = create_ray_caches,
};
