// Sampling the ground, the guide and the rain at the nodes of a patch.
#include "layers/rivers/nodes.h"

#include "base/rng.h"
#include "pipeline/context.h"

enum {
    /// An elevation is lowered by up to this many floats, at random, so that flats have a way down.
    TIE_BREAKER = 1 << 10,
    MOST_RAIN = 16 * FWL_RAIN_UNIT,
    FEWEST_PATCHES = 96,
};

#define LOWEST_LAND 0x1p-20
#define HIGHEST_LAND 0x1p40
/// Where only one of the guide and the ground is above the sea, water passes at this share of it.
#define MARSH_SHARE 0.02

void fwl_nodes_create(fwl_nodes *nodes, fwl_arena *arena, fwl_sampler *sampler) {
    nodes->sampler = sampler;
    nodes->plan = fwl_plan_of(sampler->world->recipe, &fwl_rivers_layer);
    nodes->stream = fwl_hash(sampler->world->stream, nodes->plan->stream);
    nodes->store = fwl_arena_take_buffer(arena, 1, sizeof *nodes->store);
    fwl_patch_cache_create(&nodes->cache, &sampler->context->cache, "river nodes",
                           sizeof(fwl_node_patch), FEWEST_PATCHES);
}

/// Near the rim of a disc. Links then turn so far from the lattice's six directions that those
/// cancel; over the whole disc, they would be half as common again as the mean.
static fwl_jitter draw_jitter(fwl_rng *rng, double radius) {
    for (;;) {
        const uint64_t bits = fwl_random_bits(rng);
        const int64_t x = (int64_t)(bits & 0xFFFF) * 2 - 0xFFFF;
        const int64_t y = (int64_t)(bits >> 16 & 0xFFFF) * 2 - 0xFFFF;
        const int64_t square = x * x + y * y;
        if (square < INT64_C(1) << 32 && square > INT64_C(5) << 29) {
            return (fwl_jitter){(int16_t)((double)x * radius * 0x1p-16),
                                (int16_t)((double)y * radius * 0x1p-16)};
        }
    }
}

/// Both heights are from the sea.
static fwl_elevation elevation_of(double guide, double ground, uint32_t tie_break) {
    if (guide < 0 && ground < 0) {
        return FWL_SEA;
    }
    const double lower = fwl_max(fwl_min(guide, ground), MARSH_SHARE * fwl_max(guide, ground));
    const float height = (float)fwl_clamp(lower, LOWEST_LAND, HIGHEST_LAND);
    fwl_elevation elevation;
    memcpy(&elevation, &height, sizeof elevation);
    return (elevation - tie_break) & ~1U;
}

/// The nodes are the open block.
static void sample_elevations(fwl_nodes *nodes, const uint32_t *tie_breaks, uint32_t first,
                              uint32_t count, fwl_node_patch *patch) {
    fwl_sampler *sampler = nodes->sampler;
    const fwl_recipe *recipe = sampler->world->recipe;
    const fwl_river_plan *plan = nodes->plan;
    const float *grounds = fwl_block_height(sampler);
    const float *guides = plan->guide.count > 0 ? fwl_run_rule(sampler, &plan->guide) : grounds;
    for (uint32_t n = 0; n < count; n++) {
        const double ground = grounds[n] - recipe->info.sea_level;
        const fwl_elevation elevation =
            elevation_of(guides[n] - recipe->info.sea_level, ground, tie_breaks[n]);
        patch->elevations[first + n] = elevation;
        patch->grounds[first + n] =
            (float)fwl_clamp(ground, fwl_elevation_height(elevation), HIGHEST_LAND);
    }
}

static void sample_nodes(fwl_nodes *nodes, fwl_node corner, uint32_t first, uint32_t count,
                         fwl_node_patch *patch) {
    fwl_sampler *sampler = nodes->sampler;
    const fwl_river_plan *plan = nodes->plan;
    uint32_t tie_breaks[FWL_PATCH_NODES];
    for (uint32_t n = 0; n < count; n++) {
        const fwl_node node = {corner.column + (first + n) % FWL_PATCH_SIDE,
                               corner.row + (first + n) / FWL_PATCH_SIDE};
        fwl_rng rng = {.stream = fwl_hash_place(nodes->stream, node.column, node.row)};
        const fwl_jitter jitter = draw_jitter(&rng, FWL_NODE_JITTER * plan->spacing);
        tie_breaks[n] = (uint32_t)(rng.stream % TIE_BREAKER);
        patch->jitters[first + n] = jitter;
        nodes->store->x[n] = (fwl_lattice_x(node, plan->spacing) + jitter.x) * FWL_UNIT;
        nodes->store->y[n] = (fwl_lattice_y(node, plan->spacing) + jitter.y) * FWL_UNIT;
    }
    const fwl_samples samples = fwl_point_samples(sampler->world->kernels, nodes->store, count);
    fwl_open_block(sampler, &samples);
    // Landforms have heights of their own for the nodes.
    if (!plan->has_valleys) {
        sample_elevations(nodes, tie_breaks, first, count, patch);
    }
    const float *rains = plan->rain.count > 0 ? fwl_run_rule(sampler, &plan->rain) : NULL;
    for (uint32_t n = 0; n < count; n++) {
        const double rain = (rains ? rains[n] : 1.0) * FWL_RAIN_UNIT + 0.5;
        patch->rains[first + n] = (uint16_t)fwl_clamp(rain, FWL_LEAST_RAIN, MOST_RAIN);
    }
}

const fwl_node_patch *fwl_sample_patch(fwl_nodes *nodes, int64_t column, int64_t row) {
    bool is_new;
    fwl_node_patch *patch =
        fwl_fetch_patch(&nodes->cache, nodes->plan->coarseness, column, row, &is_new);
    if (!is_new) {
        return patch;
    }
    const fwl_node corner = {column * FWL_PATCH_SIDE, row * FWL_PATCH_SIDE};
    const uint32_t most = fwl_start_points(nodes->sampler);
    // Each node may need its own patches of specks, of the blend and of rain shadows. Those of
    // landforms are shared, and costly.
    nodes->cache.cache->makes_transients = !nodes->plan->has_valleys;
    for (uint32_t first = 0; first < FWL_PATCH_NODES; first += most) {
        sample_nodes(nodes, corner, first, fwl_min_u32(most, FWL_PATCH_NODES - first), patch);
    }
    nodes->cache.cache->makes_transients = false;
    return patch;
}

void fwl_sample_neighbourhood(fwl_nodes *nodes, int64_t column, int64_t row,
                              fwl_elevation *elevations, fwl_jitter *jitters) {
    for (uint32_t n = 0; n < 9; n++) {
        const fwl_node_patch *patch = fwl_sample_patch(nodes, column + n % 3 - 1, row + n / 3 - 1);
        for (size_t line = 0; line < FWL_PATCH_SIDE; line++) {
            const size_t from = line * FWL_PATCH_SIDE;
            const size_t to = ((size_t)n / 3 * FWL_PATCH_SIDE + line) * FWL_NEIGHBOURHOOD_SIDE +
                              (size_t)n % 3 * FWL_PATCH_SIDE;
            memcpy(elevations + to, patch->elevations + from, FWL_PATCH_SIDE * sizeof *elevations);
            if (jitters) {
                memcpy(jitters + to, patch->jitters + from, FWL_PATCH_SIDE * sizeof *jitters);
            }
        }
    }
}
