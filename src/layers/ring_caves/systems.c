// Planning each stretch's system, from the ground, the water and the structures there.
#include "layers/ring_caves/systems.h"

#include "layers/ring_caves/planning.h"
#include "layers/structures/layout.h"
#include "layers/structures/ring_sites.h"

/// Rows under the deepest goal, for the passages round it; and over the highest ground.
enum { ROWS_BELOW = 32, ROWS_ABOVE = 32, FEWEST_RING_SYSTEMS = 8 };

_Static_assert(sizeof(fwl_ring_system) <= FWL_PAGE_BYTES, "It is one patch.");

typedef struct ring_systems {
    fwl_patch_cache cache;
    fwl_ring_planning *job;
} ring_systems;

void *fwl_ring_systems_create(fwl_context *context, const void *own) {
    const fwl_ring_cave_plan *plan = own;
    const size_t cells = (size_t)(plan->stretches.width + 1) * FWL_TALLEST_SYSTEM;
    ring_systems *all = fwl_arena_take(&context->arena, 1, sizeof *all);
    fwl_ring_planning *job = fwl_arena_take(&context->arena, 1, sizeof *job);
    if (all && job) {
        fwl_patch_cache_create(&all->cache, &context->cache, "ring cave systems",
                               sizeof(fwl_ring_system), FEWEST_RING_SYSTEMS);
        all->cache.chances = FWL_COSTLY_PATCH;
        all->job = job;
        job->context = context;
        job->plan = plan;
        job->cells = fwl_arena_take_buffer(&context->arena, cells, sizeof *job->cells);
        job->queue = fwl_arena_take_buffer(&context->arena, cells, sizeof *job->queue);
    }
    return all;
}

/// `region` is in the world's tiles.
static void bar_region(const fwl_ring_planning *job, fwl_region region) {
    region = fwl_move_region(region, -job->system->west, -job->system->south);
    const int64_t south = fwl_max_i64(region.south, 0);
    for (int64_t x = fwl_max_i64(region.west, 0); x < fwl_min_i64(region.east, job->columns); x++) {
        const int64_t north = fwl_min_i64(fwl_min_i64(region.north, job->rows), job->tops[x]);
        if (south < north) {
            memset(fwl_cave_cell_at(job, (int32_t)x, (int32_t)south), FWL_CELL_BARRED,
                   (size_t)(north - south));
        }
    }
}

/// First it levels the tops under them, and then it bars the rock round them.
static void note_structures(fwl_ring_planning *job, bool bars) {
    const int64_t west = job->system->west;
    const int64_t south = job->system->south;
    const int64_t cover = (int64_t)job->plan->caves.cover;
    for (uint32_t n = 0; n < fwl_structures_of(job->context->world->recipe).count; n++) {
        fwl_sites *sites = fwl_sites_of(job->context);
        for (fwl_site_walk walk =
                 fwl_walk_sites(sites, n, (fwl_region){west, 0, west + job->columns, 1});
             fwl_next_cell(&walk);) {
            const fwl_site *site = &walk.site;
            if (!walk.has_site || !fwl_site_stands(sites, &walk.site)) {
                continue;
            }
            if (bars) {
                bar_region(job,
                           fwl_grow_region(site->claim, fwl_is_buried(site->type) ? 0 : cover));
            }
            for (int64_t x = fwl_max_i64(site->claim.west, west);
                 !bars && !fwl_is_buried(site->type) &&
                 x < fwl_min_i64(site->claim.east, west + job->columns);
                 x++) {
                job->tops[x - west] = (int32_t)fwl_clamp_i64(
                    fwl_levelled_top(site, x, job->tops[x - west] + south) - south, 0,
                    FWL_TALLEST_SYSTEM);
            }
        }
    }
}

static void bar_water(const fwl_ring_planning *job) {
    const double sea_level = job->context->world->recipe->info.sea_level;
    const int64_t cover = 2 * (int64_t)job->plan->caves.cover;
    for (int32_t i = -FWL_SKYLINE_REACH; i < job->columns + FWL_SKYLINE_REACH; i++) {
        const int64_t top = fwl_top_of(job->heights[FWL_SKYLINE_REACH + i]);
        const int64_t x = job->system->west + i;
        if ((double)top < sea_level) {
            bar_region(
                job, fwl_grow_region((fwl_region){x, top, x + 1, fwl_top_of((float)sea_level) + 1},
                                     cover));
        }
    }
}

/// Ground that stands higher than the tallest system has no caves.
static void sample_ring_ground(fwl_ring_planning *job) {
    fwl_ring_system *system = job->system;
    const float *heights = job->heights + FWL_SKYLINE_REACH;
    fwl_ring_heights(fwl_surface_of(job->context),
                     &(fwl_ring_samples){(uint32_t)job->columns + 2 * FWL_SKYLINE_REACH,
                                         (system->west - FWL_SKYLINE_REACH) * FWL_UNIT, FWL_UNIT,
                                         NULL},
                     job->heights);
    int64_t lowest = INT64_MAX;
    int64_t highest = INT64_MIN;
    for (int32_t x = 0; x < job->columns; x++) {
        lowest = fwl_min_i64(lowest, fwl_top_of(heights[x]));
        highest = fwl_max_i64(highest, fwl_top_of(heights[x]));
    }
    system->south = lowest - (int64_t)job->plan->caves.depth - ROWS_BELOW;
    job->rows = (int32_t)fwl_min_i64(highest + ROWS_ABOVE - system->south, FWL_TALLEST_SYSTEM);
    for (int32_t x = 0; x < job->columns; x++) {
        job->tops[x] =
            (int32_t)fwl_min_i64(fwl_top_of(heights[x]) - system->south, FWL_TALLEST_SYSTEM);
    }
    note_structures(job, false);
    for (int32_t x = 0; x < job->columns; x++) {
        const size_t top = (size_t)fwl_min_i64(job->tops[x], job->rows);
        memset(fwl_cave_cell_at(job, x, 0), FWL_CELL_ROCK, top);
        memset(fwl_cave_cell_at(job, x, 0) + top, FWL_CELL_SKY, (size_t)job->rows - top);
    }
    note_structures(job, true);
    bar_water(job);
}

const fwl_ring_system *fwl_ring_system_of(fwl_context *context, int64_t stretch) {
    ring_systems *all = fwl_context_state(context, &fwl_ring_caves_layer);
    bool is_new = false;
    fwl_ring_system *system = fwl_fetch_patch(&all->cache, 0, stretch, 0, &is_new);
    if (is_new) {
        fwl_ring_planning *job = all->job;
        system->west = fwl_stretch_start(job->plan->stretches, stretch);
        system->columns = system->entrance_count = system->starts[0] = 0;
        job->system = system;
        job->columns =
            (int32_t)(fwl_stretch_start(job->plan->stretches, stretch + 1) - system->west);
        job->rng = (fwl_rng){.stream = fwl_hash(fwl_hash(context->world->stream, FWL_STREAM_CAVES),
                                                (uint64_t)stretch)};
        sample_ring_ground(job);
        job->disc_count = 0;
        if (fabs((double)system->south) < FWL_MAX_COORDINATE / 2) {
            fwl_grow_ring_passages(job);
        }
        if (job->disc_count > 0) {
            fwl_carve_ring_system(job);
        }
    }
    return system;
}

fwl_column_caves fwl_caves_of_column(fwl_context *context, int64_t column) {
    const fwl_ring_cave_plan *plan = fwl_ring_caves_of(context->world->recipe);
    const fwl_ring_system *system =
        plan ? fwl_ring_system_of(context, fwl_stretch_of(plan->stretches, column)) : NULL;
    if (!system || column - system->west >= system->columns) {
        return (fwl_column_caves){0};
    }
    const uint16_t *start = system->starts + (column - system->west);
    return (fwl_column_caves){system->south, system->spans + start[0], system->spans + start[1]};
}
