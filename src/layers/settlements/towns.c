// Laying a settlement out, from the ground before anything is built.
#include "layers/settlements/towns.h"

#include "layers/settlements/lanes.h"
#include "layers/settlements/plots.h"

/// The land that a building takes, with its share of lanes and gaps, against its own area with a
/// unit all round.
#define LAND_PER_BUILDING 4.2
#define OUTSKIRTS 8.0
/// The corners of a wall lie further out than its sides.
#define WALLED_SHARE 0.93

enum { FEWEST_TOWNS = 4 };

typedef struct town_store {
    fwl_patch_cache towns;
    fwl_planning *planning;
} town_store;

void *fwl_towns_create(fwl_context *context, const void *plan) {
    (void)plan;
    town_store *store = fwl_arena_take(&context->arena, 1, sizeof *store);
    if (store) {
        fwl_patch_cache_create(&store->towns, &context->cache, "towns", sizeof(fwl_town),
                               FEWEST_TOWNS);
        store->towns.chances = FWL_COSTLY_PATCH;
        store->planning = fwl_arena_take_buffer(&context->arena, 1, sizeof *store->planning);
    }
    return store;
}

static int32_t count_of_type(const fwl_planning *job, uint32_t type) {
    fwl_rng rng = fwl_site_rng(job->site, FWL_SITE_PARTS, 1 + type);
    return fwl_random_count(&rng, job->settlement->types[type].count);
}

static void measure_town(fwl_planning *job) {
    const fwl_settlement *settlement = job->settlement;
    const fwl_site *site = job->site;
    const fwl_region tiles = site->footprint;
    job->edges = (fwl_region){tiles.west - site->x, tiles.south - site->y, tiles.east - site->x,
                              tiles.north - site->y};
    job->most_radius = fwl_depth_within(job->edges, 0, 0) *
                           (settlement->town_wall == FWL_NO_TILE ? 1 : WALLED_SHARE) -
                       OUTSKIRTS;
    double land = 0;
    for (uint32_t n = 0; n < settlement->type_count; n++) {
        const fwl_building_type *type = &settlement->types[n];
        land += count_of_type(job, n) * LAND_PER_BUILDING * (type->width * type->scale.high + 2) *
                (type->depth * type->scale.high + 2);
    }
    job->radius = fwl_min(sqrt(land / FWL_PI) + OUTSKIRTS, job->most_radius);
}

/// A lane meets the untouched ground at its gate, so a road can start from just that height.
static void level_gates(const fwl_planning *job) {
    for (uint32_t n = 1; n < job->main_point_count; n++) {
        fwl_lane_point *point = &job->town->points[n];
        if (point->is_gate) {
            const fwl_region tile =
                fwl_tile_region(job->site->x + (int64_t)point->x, job->site->y + (int64_t)point->y);
            fwl_sweep sweep = fwl_sweep_tiles(job->sampler, tile, false);
            fwl_next_block(&sweep);
            point->height = fwl_block_height(job->sampler)[0];
        }
    }
}

static void lay_out_town(fwl_planning *job) {
    memset(job->town, 0, sizeof *job->town);
    job->rng = fwl_site_rng(job->site, FWL_SITE_PARTS, 0);
    job->nodes = fwl_nodes_of(job->site->x, job->site->y, job->site->footprint);
    fwl_sample_nodes(job->sampler, job->site->x, job->site->y, job->nodes, job->heights,
                     job->is_open);
    measure_town(job);
    fwl_grow_lanes(job);
    level_gates(job);
    for (uint32_t n = 0; n < job->settlement->type_count; n++) {
        fwl_place_buildings(job, n, count_of_type(job, n));
    }
    fwl_trim_lanes(job);
    if (job->settlement->town_wall != FWL_NO_TILE) {
        fwl_place_wall(job);
    }
    fwl_place_fields(job);
}

const fwl_town *fwl_town_of(const fwl_context *context, const fwl_site *site) {
    FWL_ASSERT(site->type->is_settlement);
    town_store *store = fwl_context_state(context, &fwl_settlements_layer);
    bool is_new = false;
    fwl_town *town = fwl_fetch_patch(&store->towns, site->structure, site->x, site->y, &is_new);
    if (is_new) {
        fwl_planning *job = store->planning;
        job->sampler = fwl_stage_sampler(context, &fwl_settlements_layer);
        job->settlement = fwl_settlement_of(context->world->recipe, site->structure);
        job->site = site;
        job->town = town;
        lay_out_town(job);
    }
    return town;
}
