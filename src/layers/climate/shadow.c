// Rain shadows: computed in patches of a coarse lattice, and read through a quadratic B-spline.
#include "layers/climate/shadow.h"

#include "base/patch_cache.h"
#include "pipeline/spline.h"

enum {
    RISE_NODES = FWL_UPWIND_NODES / 4, ///< Air is lifted by the rise over this many.
    LONE_CELLS = 5,                    ///< Samples further apart than this are not worth a patch.
    CACHE_DIVISOR = 16,
    FEWEST_PATCHES = 128,
};

typedef struct patch {
    float factors[FWL_SHADOW_NODES][FWL_SHADOW_NODES];
} patch;

struct fwl_shadows {
    const fwl_shadow_plan *plan;
    fwl_patch_cache cache;
    fwl_frame frame;
    fwl_grid_store store;
    fwl_plane *heights;
};

/// A position along one axis: its patch, its cell there, and the weights of the cell's three nodes.
typedef struct tap {
    int64_t patch;
    uint32_t cell;
    float weights[3];
} tap;

void fwl_plan_shadows(fwl_shadow_plan *plan, double wind, double reach) {
    double east = 0;
    double north = 0;
    fwl_turn(wind / 360, &east, &north);
    plan->spacing = fwl_to_fixed(reach / FWL_UPWIND_NODES);
    for (int32_t n = 0; n < FWL_UPWIND_NODES; n++) {
        plan->upwind[n][0] = (int32_t)floor((n + 1) * east + 0.5);
        plan->upwind[n][1] = (int32_t)floor((n + 1) * north + 0.5);
    }
}

fwl_shadows *fwl_shadows_create(fwl_sampler *sampler, const fwl_shadow_plan *plan,
                                uint64_t cache_bytes) {
    fwl_shadows *shadows = fwl_arena_take(sampler->arena, 1, sizeof *shadows);
    if (shadows) {
        shadows->plan = plan;
        shadows->heights = fwl_arena_take_buffer(sampler->arena, 1, sizeof(fwl_plane));
        fwl_frame_create(&shadows->frame, sampler->arena, sampler->world, sampler->frame.scratch);
        fwl_patch_cache_create(&shadows->cache, sampler->arena, sizeof(patch),
                               cache_bytes / CACHE_DIVISOR, FEWEST_PATCHES);
    }
    return shadows;
}

/// `heights` is at the row's first node, among heights in rows of `stride`.
static void shade_row(const fwl_shadow_plan *plan, const float *heights, ptrdiff_t stride,
                      size_t count, float *factors) {
    float shelters[FWL_SHADOW_NODES] = {0};
    for (int32_t n = 0; n < FWL_UPWIND_NODES; n++) {
        const float *upwind = heights + plan->upwind[n][1] * stride + plan->upwind[n][0];
        const float fade = 1 - (float)(n * n) / (FWL_UPWIND_NODES * FWL_UPWIND_NODES);
        for (size_t i = 0; i < count; i++) {
            const float shelter = (upwind[i] - heights[i]) * fade;
            shelters[i] = shelter > shelters[i] ? shelter : shelters[i];
        }
    }
    const int32_t *offset = plan->upwind[RISE_NODES - 1];
    const float *foot = heights + offset[1] * stride + offset[0];
    for (size_t i = 0; i < count; i++) {
        const double rise = fwl_max((double)heights[i] - foot[i], 0);
        const double factor =
            (1 + rise / (rise + plan->barrier)) / (1 + fwl_squared(shelters[i] / plan->barrier));
        factors[i] = (float)fwl_max(factor, FWL_LEAST_RAIN_FACTOR);
    }
}

/// Computes the square of `side` nodes whose first cell is (column, row).
static void compute_nodes(fwl_shadows *shadows, int64_t column, int64_t row, uint32_t side,
                          patch *result) {
    const fwl_shadow_plan *plan = shadows->plan;
    const fwl_world *world = shadows->frame.world;
    const int32_t *farthest = plan->upwind[FWL_UPWIND_NODES - 1];
    const int64_t west = -fwl_min_i64(farthest[0], 0);
    const int64_t south = -fwl_min_i64(farthest[1], 0);
    const fwl_samples samples =
        fwl_even_grid_samples(world->kernels, &shadows->store, (column - 1 - west) * plan->spacing,
                              (row - 1 - south) * plan->spacing, plan->spacing,
                              (uint32_t)(side + fwl_max_i64(farthest[0], west)),
                              (uint32_t)(side + fwl_max_i64(farthest[1], south)));
    FWL_ASSERT(samples.columns <= FWL_SHADOW_HEIGHTS && samples.rows <= FWL_SHADOW_HEIGHTS);
    float *heights = shadows->heights->values;
    float sea_level[FWL_MAX_LANES];
    fwl_open_frame(&shadows->frame, &samples);
    fwl_run_tape(&shadows->frame, &plan->height, heights);
    world->kernels->fill((float)world->recipe->info.sea_level, world->kernels->lanes, sea_level);
    world->kernels->operate(&(fwl_operation){.op = FWL_OP_MAX,
                                             .count = shadows->frame.count,
                                             .operands = {heights, sea_level, sea_level},
                                             .index_masks = {UINT32_MAX, 0, 0},
                                             .results = heights});
    for (int64_t j = 0; j < side; j++) {
        shade_row(plan, heights + (south + j) * samples.stride + west, (ptrdiff_t)samples.stride,
                  side, result->factors[j]);
    }
}

static tap tap_at(int64_t spacing, int64_t position) {
    const fwl_spline_tap at = fwl_spline_tap_at(spacing, position);
    const int64_t own = fwl_floor_divide(at.cell, FWL_SHADOW_CELLS);
    return (tap){own,
                 (uint32_t)(at.cell - own * FWL_SHADOW_CELLS),
                 {at.weights[0], at.weights[1], at.weights[2]}};
}

/// The same sum as the kernel weigh_lines makes.
static float weigh(const float values[3], const float weights[3]) {
    return values[0] * weights[0] + values[1] * weights[1] + values[2] * weights[2];
}

/// Reads along x the three rows of nodes that a sample needs. One that has its patch to itself
/// computes those nodes alone.
static void read_across(fwl_shadows *shadows, const tap *x, const tap *y, bool is_lone,
                        float rows[3]) {
    const int64_t column = x->patch * FWL_SHADOW_CELLS;
    const int64_t row = y->patch * FWL_SHADOW_CELLS;
    if (is_lone && !fwl_has_patch(&shadows->cache, x->patch, y->patch)) {
        patch near;
        compute_nodes(shadows, column + x->cell, row + y->cell, 3, &near);
        for (size_t n = 0; n < 3; n++) {
            rows[n] = weigh(near.factors[n], x->weights);
        }
        return;
    }
    bool is_new = false;
    patch *own = fwl_fetch_patch(&shadows->cache, x->patch, y->patch, &is_new);
    if (is_new) {
        compute_nodes(shadows, column, row, FWL_SHADOW_NODES, own);
    }
    for (size_t n = 0; n < 3; n++) {
        rows[n] = weigh(&own->factors[y->cell + n][x->cell], x->weights);
    }
}

static bool are_far_apart(int64_t spacing, int64_t a, int64_t b) {
    return fwl_max_i64(a - b, b - a) > LONE_CELLS * spacing;
}

static void read_grid(fwl_shadows *shadows, const fwl_samples *grid, float *factors) {
    const int64_t spacing = shadows->plan->spacing;
    tap columns[FWL_PADDED_SIDE];
    for (uint32_t i = 0; i < grid->stride; i++) {
        columns[i] = tap_at(spacing, fwl_position(&grid->x, i));
    }
    const bool is_sparse = grid->columns > 1 && are_far_apart(spacing, fwl_position(&grid->x, 0),
                                                              fwl_position(&grid->x, 1));
    float lines[3][FWL_PADDED_SIDE];
    tap last = {.cell = UINT32_MAX};
    for (size_t row = 0; row < grid->rows; row++) {
        const tap y = tap_at(spacing, fwl_position(&grid->y, row));
        for (uint32_t i = 0; (y.patch != last.patch || y.cell != last.cell) && i < grid->stride;
             i++) {
            float rows[3];
            read_across(shadows, &columns[i], &y, is_sparse, rows);
            for (size_t n = 0; n < 3; n++) {
                lines[n][i] = rows[n];
            }
        }
        shadows->frame.world->kernels->weigh_lines((const float *[]){lines[0], lines[1], lines[2]},
                                                   y.weights, grid->stride,
                                                   factors + row * grid->stride);
        last = y;
    }
}

static void read_points(fwl_shadows *shadows, const fwl_samples *points, float *factors) {
    const int64_t spacing = shadows->plan->spacing;
    for (uint32_t i = 0; i < points->stride; i++) {
        const uint32_t next = fwl_min_u32(i + 1, points->stride - 1);
        const int64_t east = fwl_position(&points->x, i);
        const int64_t north = fwl_position(&points->y, i);
        const bool is_lone = are_far_apart(spacing, east, fwl_position(&points->x, next)) ||
                             are_far_apart(spacing, north, fwl_position(&points->y, next));
        const tap x = tap_at(spacing, east);
        const tap y = tap_at(spacing, north);
        float rows[3];
        read_across(shadows, &x, &y, is_lone, rows);
        factors[i] = weigh(rows, y.weights);
    }
}

void fwl_read_rain_factors(fwl_shadows *shadows, const fwl_samples *samples, float *factors) {
    (samples->is_grid ? read_grid : read_points)(shadows, samples, factors);
}
