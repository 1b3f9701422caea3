// Measuring the relief's nodes, and keeping tiles of them.
#include "layers/erosion/relief.h"

#include "layers/blend/weights.h"
#include "layers/landforms/surface.h"
#include "pipeline/context.h"

/// Within about this many lattice spacings of a crest, or of a floor, the curve outweighs the
/// slope.
#define CREST_REACH 0.8
#define FLOOR_REACH 0.4
/// And within this many of a ridge, the way uphill turns to face it.
#define RIDGE_REACH 5.0
/// Gullies deepen with the slope, but ever less, and never past what this slope would give.
#define STEEPEST_SLOPE 0.4

void fwl_relief_create(fwl_relief *relief, fwl_sampler *sampler) {
    relief->sampler = sampler;
    fwl_cache *cache = &sampler->context->cache;
    fwl_patch_cache_create(&relief->tiles, cache, "relief",
                           sizeof(fwl_spline_node[FWL_SPLINE_NODES][FWL_SPLINE_NODES]),
                           FWL_SPLINE_ROW);
    fwl_patch_cache_create(&relief->lone_cells, cache, "relief cells",
                           sizeof(fwl_spline_node[3][3]), 0);
    fwl_patch_cache_create(&relief->visits, cache, "relief visits", sizeof(uint32_t), 0);
}

static void add_sampled(const fwl_sweep *sweep, const float *values, float factor, float *sums) {
    const fwl_rectangle block = sweep->block;
    for (uint32_t row = 0; row < block.rows; row++) {
        const float *from = values + fwl_value_index(sweep->sampler, 0, row);
        float *to = sums + (size_t)(block.row + row) * FWL_RELIEF_HEIGHTS + block.column;
        for (uint32_t column = 0; column < block.columns; column++) {
            to[column] += from[column] * factor;
        }
    }
}

/// Scree and fans bury this share of a gully.
#define BURIED 0.9F

static void spare_sediment(const fwl_sweep *sweep, float *strengths) {
    const fwl_rectangle block = sweep->block;
    const float *sediment = fwl_block_landform(sweep->sampler, FWL_SURFACE_SEDIMENT);
    for (uint32_t row = 0; row < block.rows; row++) {
        const float *from = sediment + fwl_value_index(sweep->sampler, 0, row);
        float *to = strengths + (size_t)(block.row + row) * FWL_RELIEF_HEIGHTS + block.column;
        for (uint32_t column = 0; column < block.columns; column++) {
            to[column] *= 1 - BURIED * from[column] * from[column];
        }
    }
}

/// Finds the heights and strengths of a square of lattice points from `x`, `y`.
static void sample_square(fwl_relief *relief, int64_t x, int64_t y, uint32_t side) {
    fwl_sampler *sampler = relief->sampler;
    fwl_blender *blender = fwl_sampler_state(sampler, &fwl_blend_layer);
    const fwl_grid grid = {.step = (double)relief->plan->spacing / FWL_UNIT,
                           .columns = side,
                           .rows = side,
                           .first_column = x,
                           .first_row = y,
                           .flags = FWL_GRID_APPROXIMATE};
    memset(relief->heights, 0, sizeof(float) * side * FWL_RELIEF_HEIGHTS);
    memset(relief->strengths, 0, sizeof(float) * side * FWL_RELIEF_HEIGHTS);
    blender->blend.filter.is_lone = side < FWL_RELIEF_HEIGHTS;
    for (fwl_sweep sweep = fwl_start_sweep(sampler, &grid, 0); fwl_next_block(&sweep);) {
        add_sampled(&sweep, fwl_block_height(sampler), 1, relief->heights);
        const fwl_blend *blend = &fwl_blend_block(sampler)->blend;
        for (uint32_t n = 0; n < blend->present_count; n++) {
            const uint32_t biome = blend->present[n];
            const float strength = relief->plan->strengths[biome];
            if (strength > 0) {
                add_sampled(&sweep, fwl_block_weight(sampler, biome), strength, relief->strengths);
            }
        }
        if (fwl_plan_of(sampler->world->recipe, &fwl_landforms_layer)) {
            spare_sediment(&sweep, relief->strengths);
        }
    }
    blender->blend.filter.is_lone = false;
}

/// The least of nine, so that the spline does not carry erosion into a biome that has none.
static double least_strength(const float *strengths) {
    float least = strengths[0];
    for (size_t row = 0; row < 3; row++) {
        for (size_t column = 0; column < 3; column++) {
            const float own = strengths[row * FWL_RELIEF_HEIGHTS + column];
            least = own < least ? own : least;
        }
    }
    return least;
}

static double share_eroded(fwl_interval onset, double slope) {
    if (slope <= onset.low || slope >= onset.high) {
        return slope > onset.low;
    }
    const double t = (slope - onset.low) / (onset.high - onset.low);
    return t * t * (3 - 2 * t);
}

/// Slopes, and how they change over one lattice spacing.
typedef struct land_form {
    double east, north;
    double east_east, north_north, east_north;
} land_form;

/// From nine heights, the first in the south-west. The weights 1, 4, 1 favour no direction.
static land_form form_of(const float *heights, double spacing) {
    double rises[3];
    double bends[3];
    double means[3];
    for (size_t n = 0; n < 3; n++) {
        const float *row = heights + n * FWL_RELIEF_HEIGHTS;
        const double ends = (double)row[0] + row[2];
        rises[n] = (double)row[2] - row[0];
        bends[n] = ends - 2.0 * row[1];
        means[n] = ends + 4.0 * row[1];
    }
    const double per_unit = 1 / (12 * spacing);
    return (land_form){.east = (rises[0] + rises[2] + 4 * rises[1]) * per_unit,
                       .north = (means[2] - means[0]) * per_unit,
                       .east_east = 2 * (bends[0] + bends[2] + 4 * bends[1]) * per_unit,
                       .north_north = 2 * (means[0] + means[2] - 2 * means[1]) * per_unit,
                       .east_north = 3 * (rises[2] - rises[0]) * per_unit};
}

/// Near a ridge, drops the part of the slope that runs along it. What is left is 0 on the crest,
/// and points straight at it from both sides, so gullies meet it squarely and do not swirl.
static void face_ridge(land_form *form) {
    const double skew = (form->east_east - form->north_north) / 2;
    const double spread = sqrt(skew * skew + form->east_north * form->east_north);
    const double across = spread - (form->east_east + form->north_north) / 2;
    const double ridge = RIDGE_REACH * fwl_min(2 * spread, across);
    if (ridge <= 0) {
        return;
    }
    const double east = form->east;
    const double north = form->north;
    const double square = ridge * ridge;
    const double share = square / ((square + east * east + north * north) * 2 * spread);
    form->east -= share * ((spread + skew) * east + form->east_north * north);
    form->north -= share * ((spread - skew) * north + form->east_north * east);
}

static fwl_spline_node measure_node(const fwl_erosion_plan *plan, const float *heights,
                                    double strength) {
    land_form form = form_of(heights, (double)plan->spacing / FWL_UNIT);
    const double curve = -(form.east_east + form.north_north);
    const double bulge = curve * (curve > 0 ? CREST_REACH : FLOOR_REACH);
    // With the bulge, a crest counts as about as steep as its sides.
    const double square = form.east * form.east + form.north * form.north + bulge * bulge;
    if (square == 0) {
        return (fwl_spline_node){{0}};
    }
    face_ridge(&form);
    const double slope = sqrt(square);
    const double per_slope = 1 / slope;
    const double crest = bulge * per_slope;
    const double off_floor = crest < 0 ? fwl_max(1 - crest * crest, 0) : 1;
    const double eased = slope / sqrt(1 + square * (1 / (STEEPEST_SLOPE * STEEPEST_SLOPE)));
    const double share = share_eroded(plan->onset, slope) * off_floor * strength;
    return (fwl_spline_node){{[FWL_RELIEF_EAST] = (float)(form.east * per_slope),
                              [FWL_RELIEF_NORTH] = (float)(form.north * per_slope),
                              [FWL_RELIEF_DEPTH] = (float)(plan->depth_per_slope * eased * share),
                              [FWL_RELIEF_CREST] = (float)(fwl_max(crest, 0) * plan->sharpness)}};
}

/// Measures the nodes that a square of cells from `x`, `y` reads.
static void measure_cells(fwl_relief *relief, int64_t x, int64_t y, uint32_t side,
                          fwl_spline_node *nodes) {
    FWL_ASSERT(side <= FWL_SPLINE_CELLS);
    const fwl_erosion_plan *plan = relief->plan;
    sample_square(relief, x - 2, y - 2, side + 4);
    for (size_t row = 0; row < side + 2; row++) {
        for (size_t column = 0; column < side + 2; column++) {
            const size_t first = row * FWL_RELIEF_HEIGHTS + column;
            nodes[row * (side + 2) + column] = measure_node(
                plan, relief->heights + first, least_strength(relief->strengths + first));
        }
    }
}

static fwl_spline_cell cell_in_tile(void *user, int64_t x, int64_t y) {
    fwl_relief *relief = user;
    const int64_t column = fwl_spline_tile(x);
    const int64_t row = fwl_spline_tile(y);
    bool is_new = false;
    fwl_spline_node *nodes = fwl_fetch_patch(&relief->tiles, 0, column, row, &is_new);
    if (is_new) {
        measure_cells(relief, column * FWL_SPLINE_CELLS, row * FWL_SPLINE_CELLS, FWL_SPLINE_CELLS,
                      nodes);
    }
    return fwl_cell_of_tile(nodes, x, y);
}

/// Counts one more lone cell in a tile.
/// @return Whether they have now cost as much as the tile would.
static bool earns_tile(fwl_relief *relief, int64_t column, int64_t row) {
    bool is_new = false;
    uint32_t *visits = fwl_fetch_patch(&relief->visits, 0, column, row, &is_new);
    *visits = is_new ? 1 : (*visits + 1) % FWL_CELLS_WORTH_A_TILE;
    return *visits == 0;
}

static fwl_spline_cell cell_alone(void *user, int64_t x, int64_t y) {
    fwl_relief *relief = user;
    const int64_t column = fwl_spline_tile(x);
    const int64_t row = fwl_spline_tile(y);
    if (fwl_has_patch(&relief->tiles, 0, column, row) ||
        (!fwl_has_patch(&relief->lone_cells, 0, x, y) && earns_tile(relief, column, row))) {
        return cell_in_tile(relief, x, y);
    }
    bool is_new = false;
    fwl_spline_node *nodes = fwl_fetch_patch(&relief->lone_cells, 0, x, y, &is_new);
    if (is_new) {
        measure_cells(relief, x, y, 1, nodes);
    }
    return (fwl_spline_cell){nodes, 3};
}

void fwl_read_relief(fwl_relief *relief, const fwl_samples *samples,
                     fwl_plane planes[FWL_RELIEF_PARTS]) {
    fwl_read_spline(&(fwl_spline){relief->sampler->world->kernels, relief->plan->spacing, relief,
                                  cell_in_tile, cell_alone},
                    samples, planes);
}

double fwl_deepest_relief(fwl_relief *relief, fwl_region region) {
    const fwl_spline spline = {
        .spacing = relief->plan->spacing, .user = relief, .in_tile = cell_in_tile};
    const double factors[FWL_SPLINE_PARTS] = {[FWL_RELIEF_DEPTH] = 1};
    return fwl_bound_spline(&spline, region, factors).high;
}
