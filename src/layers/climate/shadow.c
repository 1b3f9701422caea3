// Rain shadows: computed in tiles of a coarse lattice, and read through a quadratic B-spline.
#include "layers/climate/shadow.h"

#include "pipeline/context.h"

enum {
    RISE_NODES = FWL_UPWIND_NODES / 4, ///< Air is lifted by the rise over this many.
    LONE_CELLS = 5,                    ///< Samples further apart than this are not worth a tile.
    /// An approximate grid whose step is over this many spacings does without the lattice.
    COARSE_CELLS = 2,
};

/// The factor is each node's first part.
typedef fwl_spline_node shadow_tile[FWL_SPLINE_NODES * FWL_SPLINE_NODES];

struct fwl_shadows {
    const fwl_shadow_plan *plan;
    fwl_patch_cache tiles;
    fwl_frame frame;
    fwl_grid_store store;
    fwl_plane *heights, *feet, *upwind;
    fwl_spline_node lone_nodes[3 * 3];
    int64_t last_cell[2]; ///< That was read alone.
};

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

fwl_shadows *fwl_shadows_create(fwl_sampler *sampler, const fwl_shadow_plan *plan) {
    fwl_shadows *shadows = fwl_arena_take(sampler->arena, 1, sizeof *shadows);
    if (shadows) {
        shadows->plan = plan;
        shadows->heights = fwl_arena_take_buffer(sampler->arena, 1, sizeof(fwl_plane));
        shadows->feet = fwl_arena_take_buffer(sampler->arena, 1, sizeof(fwl_plane));
        shadows->upwind = fwl_arena_take_buffer(sampler->arena, 1, sizeof(fwl_plane));
        fwl_frame_create(&shadows->frame, sampler->arena, sampler->world, sampler->frame.scratch);
        fwl_patch_cache_create(&shadows->tiles, &sampler->context->cache, "rain shadows",
                               sizeof(shadow_tile), FWL_SPLINE_ROW);
    }
    return shadows;
}

/// The sea counts as level.
static void sample_land(fwl_shadows *shadows, const fwl_samples *samples, float *heights) {
    const fwl_world *world = shadows->frame.world;
    float sea_level[FWL_MAX_LANES];
    fwl_open_frame(&shadows->frame, samples);
    fwl_run_tape(&shadows->frame, &shadows->plan->height, heights);
    world->kernels->fill((float)world->recipe->info.sea_level, world->kernels->lanes, sea_level);
    world->kernels->operate(&(fwl_operation){.op = FWL_OP_MAX,
                                             .count = shadows->frame.count,
                                             .operands = {heights, sea_level, sea_level},
                                             .index_masks = {UINT32_MAX, 0, 0},
                                             .results = heights});
}

/// Raises each shelter to that which upwind node `n` gives.
static void add_shelter(int32_t n, const float *upwind, const float *heights, size_t count,
                        float *shelters) {
    const float fade = 1 - (float)(n * n) / (FWL_UPWIND_NODES * FWL_UPWIND_NODES);
    for (size_t i = 0; i < count; i++) {
        const float shelter = (upwind[i] - heights[i]) * fade;
        shelters[i] = shelter > shelters[i] ? shelter : shelters[i];
    }
}

static float rain_factor(double barrier, float height, float foot, float shelter) {
    const double rise = fwl_max((double)height - foot, 0);
    const double factor = (1 + rise / (rise + barrier)) / (1 + fwl_squared(shelter / barrier));
    return (float)fwl_max(factor, FWL_LEAST_RAIN_FACTOR);
}

/// `heights` is at the row's first node, among heights in rows of `stride`.
static void shade_row(const fwl_shadow_plan *plan, const float *heights, ptrdiff_t stride,
                      size_t count, fwl_spline_node *nodes) {
    float shelters[FWL_SPLINE_NODES] = {0};
    for (int32_t n = 0; n < FWL_UPWIND_NODES; n++) {
        add_shelter(n, heights + plan->upwind[n][1] * stride + plan->upwind[n][0], heights, count,
                    shelters);
    }
    const int32_t *offset = plan->upwind[RISE_NODES - 1];
    const float *feet = heights + offset[1] * stride + offset[0];
    for (size_t i = 0; i < count; i++) {
        nodes[i] =
            (fwl_spline_node){{rain_factor(plan->barrier, heights[i], feet[i], shelters[i])}};
    }
}

/// Computes the square of `side` nodes whose first cell is (column, row).
static void shade_square(fwl_shadows *shadows, int64_t column, int64_t row, uint32_t side,
                         fwl_spline_node *nodes) {
    const fwl_shadow_plan *plan = shadows->plan;
    const int32_t *farthest = plan->upwind[FWL_UPWIND_NODES - 1];
    const int64_t west = -fwl_min_i64(farthest[0], 0);
    const int64_t south = -fwl_min_i64(farthest[1], 0);
    const fwl_samples samples = fwl_even_grid_samples(
        shadows->frame.world->kernels, &shadows->store, (column - 1 - west) * plan->spacing,
        (row - 1 - south) * plan->spacing, plan->spacing,
        (uint32_t)(side + fwl_max_i64(farthest[0], west)),
        (uint32_t)(side + fwl_max_i64(farthest[1], south)));
    FWL_ASSERT(samples.columns <= FWL_SHADOW_HEIGHTS && samples.rows <= FWL_SHADOW_HEIGHTS);
    float *heights = shadows->heights->values;
    sample_land(shadows, &samples, heights);
    for (int64_t j = 0; j < side; j++) {
        shade_row(plan, heights + (south + j) * samples.stride + west, (ptrdiff_t)samples.stride,
                  side, nodes + j * side);
    }
}

static fwl_spline_cell shadow_in_tile(void *user, int64_t x, int64_t y) {
    fwl_shadows *shadows = user;
    const int64_t column = fwl_spline_tile(x);
    const int64_t row = fwl_spline_tile(y);
    bool is_new = false;
    fwl_spline_node *nodes = fwl_fetch_patch(&shadows->tiles, 0, column, row, &is_new);
    if (is_new) {
        shade_square(shadows, column * FWL_SPLINE_CELLS, row * FWL_SPLINE_CELLS, FWL_SPLINE_NODES,
                     nodes);
    }
    return fwl_cell_of_tile(nodes, x, y);
}

/// A cell near the last one is likely to have more neighbours, so it gets its tile.
static fwl_spline_cell shadow_alone(void *user, int64_t x, int64_t y) {
    fwl_shadows *shadows = user;
    const int64_t east = x - shadows->last_cell[0];
    const int64_t north = y - shadows->last_cell[1];
    const int64_t apart = fwl_max_i64(fwl_max_i64(east, -east), fwl_max_i64(north, -north));
    shadows->last_cell[0] = x;
    shadows->last_cell[1] = y;
    if (apart <= LONE_CELLS ||
        fwl_has_patch(&shadows->tiles, 0, fwl_spline_tile(x), fwl_spline_tile(y))) {
        return shadow_in_tile(user, x, y);
    }
    shade_square(shadows, x, y, 3, shadows->lone_nodes);
    return (fwl_spline_cell){shadows->lone_nodes, 3};
}

/// Treats each sample as a node that reads only every third of those upwind.
static void shade_samples(fwl_shadows *shadows, const fwl_samples *samples, float *factors) {
    const fwl_shadow_plan *plan = shadows->plan;
    const uint32_t count = fwl_value_count(samples);
    float *heights = shadows->heights->values;
    float *feet = shadows->feet->values;
    float *shelters = factors;
    sample_land(shadows, samples, heights);
    memset(shelters, 0, count * sizeof *shelters);
    for (int32_t n = RISE_NODES - 1; n < FWL_UPWIND_NODES - 1; n += RISE_NODES) {
        float *upwind = n < RISE_NODES ? feet : shadows->upwind->values;
        fwl_samples moved = *samples;
        moved.x.base += plan->upwind[n][0] * plan->spacing;
        moved.y.base += plan->upwind[n][1] * plan->spacing;
        sample_land(shadows, &moved, upwind);
        add_shelter(n, upwind, heights, count, shelters);
    }
    for (size_t i = 0; i < count; i++) {
        factors[i] = rain_factor(plan->barrier, heights[i], feet[i], shelters[i]);
    }
}

/// Only a block's own samples are coarse. What other frames find is cached for grids of any step.
static bool is_coarse(const fwl_frame *frame, int64_t spacing) {
    const fwl_sampler *sampler = frame->scratch->sampler;
    while (frame->whole) {
        frame = frame->whole;
    }
    return frame == &sampler->frame &&
           sampler->finest_detail * FWL_UNIT > COARSE_CELLS * (double)spacing;
}

void fwl_read_rain_factors(fwl_shadows *shadows, const fwl_frame *frame, float *factors) {
    const int64_t spacing = shadows->plan->spacing;
    if (is_coarse(frame, spacing)) {
        shade_samples(shadows, &frame->samples, factors);
    } else {
        fwl_read_first_part(
            &(fwl_spline){frame->world->kernels, spacing, shadows, shadow_in_tile, shadow_alone},
            &frame->samples, factors);
    }
}

fwl_interval fwl_bound_rain_factors(fwl_shadows *shadows, fwl_region region) {
    const fwl_spline spline = {
        .spacing = shadows->plan->spacing, .user = shadows, .in_tile = shadow_in_tile};
    return fwl_bound_spline(&spline, region, (const double[FWL_SPLINE_PARTS]){1});
}
