// Looking for the spawn on ever coarser grids around the origin, nearest points first. Structures
// and resources keep clear of the spawn, so each try is judged in the world that it would give.
#include "layers/spawn/search.h"

#include "base/error.h"
#include "layers/ground/layer.h"
#include "layers/spawn/room.h"
#include "layers/structures/layout.h"
#include "pipeline/region_bounds.h"

enum {
    GRID_SIDE = FWL_SPAWN_GRID_SIDE,
    GRID_POINTS = GRID_SIDE * GRID_SIDE,
    TRIES_PER_GRID = 48,
    BATCH = 64,
    /// Points this many river spacings apart each drain land of their own, so they go one by one.
    LONE_RIVER_STEP = 4,
    LONE_LANDFORM_STEP = 32, ///< The same, in the spacings of landforms' finest octave.
};

typedef struct candidates {
    uint32_t count;
    fwl_spawn at[BATCH];
} candidates;

static int32_t offset_of(int32_t index) {
    return index - GRID_SIDE / 2;
}

static int32_t square_of(int32_t point) {
    const int32_t i = offset_of(point % GRID_SIDE);
    const int32_t j = offset_of(point / GRID_SIDE);
    return i * i + j * j;
}

/// A counting sort of a grid's points by their distance, and then row by row.
static void order_points(uint16_t *order) {
    uint16_t starts[GRID_POINTS / 2 + 2] = {0};
    for (int32_t n = 0; n < GRID_POINTS; n++) {
        starts[square_of(n) + 1]++;
    }
    for (size_t n = 1; n < sizeof starts / sizeof *starts; n++) {
        starts[n] = (uint16_t)(starts[n] + starts[n - 1]);
    }
    for (int32_t n = 0; n < GRID_POINTS; n++) {
        order[starts[square_of(n)]++] = (uint16_t)n;
    }
}

static fwl_samples samples_of(fwl_context *context, const candidates *batch) {
    for (uint32_t n = 0; n < batch->count; n++) {
        context->points_store->x[n] = batch->at[n].x * FWL_UNIT;
        context->points_store->y[n] = batch->at[n].y * FWL_UNIT;
    }
    return fwl_point_samples(context->world->kernels, context->points_store, batch->count);
}

/// Drops the points whose place and fields alone rule them out, since the ground costs far more.
static void keep_possible(fwl_context *context, candidates *batch) {
    const fwl_tape *where = &fwl_spawn_search_of(context)->plan->where;
    fwl_sampler *sampler = fwl_stage_sampler(context, &fwl_spawn_layer);
    const fwl_samples samples = samples_of(context, batch);
    fwl_open_block(sampler, &samples);
    batch->count = 0;
    for (uint32_t n = 0; n < samples.columns; n++) {
        if (fwl_fields_allow(sampler, where, n, batch->at[n].x, batch->at[n].y)) {
            batch->at[batch->count++] = batch->at[n];
        }
    }
}

static void keep_safe(fwl_context *context, candidates *batch) {
    const fwl_tape *where = &fwl_spawn_search_of(context)->plan->where;
    fwl_sampler *sampler = fwl_stage_sampler(context, &fwl_spawn_layer);
    const fwl_samples samples = samples_of(context, batch);
    if (fwl_fitness_needs_slope(context->world->recipe, where)) {
        fwl_open_sloped_block(sampler, &samples, false);
    } else {
        fwl_open_block(sampler, &samples);
    }
    const fwl_fitness fitness = fwl_block_fitness(sampler, where);
    batch->count = 0;
    for (uint32_t n = 0; n < samples.columns; n++) {
        if (fwl_is_fit(&fitness, n)) {
            batch->at[batch->count++] = batch->at[n];
        } else if (!fitness.holds || fitness.holds[n] != 0) {
            fwl_note_spawn_stage(context, fitness.water[n] > 0 ? FWL_SPAWN_WET : FWL_SPAWN_SOLID);
        }
    }
}

static fwl_site pinned_site(const fwl_context *context, const fwl_structures *structures,
                            uint32_t index) {
    int64_t x;
    int64_t y;
    fwl_place_pin(context, structures->types[index].pin, &x, &y);
    return fwl_pin_site(context->world, index, x, y);
}

static bool meets_fixed_site(const fwl_context *context, const fwl_structures *structures,
                             fwl_region region) {
    for (uint32_t n = 0; n < structures->count; n++) {
        if (fwl_always_stands(&structures->types[n]) &&
            fwl_regions_overlap(pinned_site(context, structures, n).claim, region)) {
            return true;
        }
    }
    return false;
}

/// Clearings and pinned structures move with the spawn, so all that followed from them is
/// forgotten.
static void set_spawn(fwl_context *context, fwl_spawn spawn) {
    *(fwl_spawn *)fwl_context_state(context, &fwl_clearings_layer) = spawn;
    if (fwl_structures_of(context->world->recipe).count > 0) {
        fwl_forget_patches(&fwl_sites_of(context)->statuses);
    }
    context->sampler.has_tiles = false;
}

static fwl_spawn_stage try_spawn(fwl_context *context, fwl_monitor *monitor, fwl_spawn spawn) {
    const fwl_structures structures = fwl_structures_of(context->world->recipe);
    fwl_spawn_search *search = fwl_spawn_search_of(context);
    set_spawn(context, spawn);
    if (meets_fixed_site(context, &structures, fwl_tile_region(spawn.x, spawn.y))) {
        return FWL_SPAWN_BUILT_ON;
    }
    for (uint32_t n = 0; n < structures.count; n++) {
        if (!fwl_is_pinned_to_spawn(&structures.types[n])) {
            continue;
        }
        fwl_site site = pinned_site(context, &structures, n);
        if (!fwl_poll_now(monitor, 0) || meets_fixed_site(context, &structures, site.claim) ||
            !fwl_ground_suits(fwl_stage_sampler(context, &fwl_spawn_layer), &site)) {
            search->structure = n;
            return FWL_SPAWN_NO_SITE;
        }
    }
    uint32_t room = fwl_count_room(context, monitor, spawn.x, spawn.y, false);
    // Land that flattening makes does not count: a stored world's spawn would move to it.
    if (room >= search->plan->room && structures.count > 0) {
        room = fwl_count_room(context, monitor, spawn.x, spawn.y, true);
    }
    search->most_room = fwl_max_u32(search->most_room, room);
    return room >= search->plan->room ? FWL_SPAWN_FOUND : FWL_SPAWN_CRAMPED;
}

static bool are_lone(const fwl_world_info *info, double step) {
    return (info->river_spacing > 0 && step >= LONE_RIVER_STEP * info->river_spacing) ||
           (info->landform_spacing > 0 && step >= LONE_LANDFORM_STEP * info->landform_spacing);
}

static bool search_grid(fwl_context *context, fwl_monitor *monitor, const uint16_t *order,
                        int64_t step) {
    fwl_sampler *sampler = fwl_stage_sampler(context, &fwl_spawn_layer);
    const uint32_t batch_size = are_lone(&context->world->recipe->info, (double)step) ? 1 : BATCH;
    uint32_t tries = 0;
    for (uint32_t next = 0;
         next < GRID_POINTS && tries < TRIES_PER_GRID && fwl_poll_now(monitor, 0);) {
        const uint32_t most = fwl_min_u32(fwl_start_points(sampler), batch_size);
        candidates batch = {0};
        for (; batch.count < most && next < GRID_POINTS; next++) {
            batch.at[batch.count++] =
                (fwl_spawn){true, true, offset_of(order[next] % GRID_SIDE) * step,
                            offset_of(order[next] / GRID_SIDE) * step, false};
        }
        if (fwl_spawn_search_of(context)->plan->where.count > 0) {
            keep_possible(context, &batch);
        }
        if (batch.count > 0) {
            keep_safe(context, &batch);
        }
        for (uint32_t n = 0; n < batch.count && tries < TRIES_PER_GRID; n++, tries++) {
            fwl_note_spawn_stage(context, try_spawn(context, monitor, batch.at[n]));
            if (fwl_spawn_search_of(context)->stage == FWL_SPAWN_FOUND) {
                return true;
            }
        }
    }
    return false;
}

bool fwl_find_spawn(fwl_context *context, fwl_monitor *monitor) {
    fwl_spawn_search *search = fwl_spawn_search_of(context);
    if (search->stage != FWL_SPAWN_UNSOUGHT) {
        return true;
    }
    uint16_t order[GRID_POINTS];
    order_points(order);
    search->stage = FWL_SPAWN_UNSAFE;
    search->most_room = 0;
    bool is_found = false;
    for (int64_t step = FWL_FINEST_SPAWN_STEP; !is_found && step * GRID_SIDE / 2 <= FWL_SPAWN_REACH;
         step *= 2) {
        is_found = search_grid(context, monitor, order, step);
    }
    fwl_spawn *spawn = fwl_context_state(context, &fwl_clearings_layer);
    // Landmarks are placed round the spawn, so what was judged without them is forgotten.
    if (!is_found || fwl_has_landmarks(context->world->recipe)) {
        set_spawn(context, is_found ? *spawn : (fwl_spawn){.is_set = !monitor->is_cancelled});
    }
    spawn->is_settled = !monitor->is_cancelled;
    context->sampler.has_tiles = false;
    search->stage = monitor->is_cancelled ? FWL_SPAWN_UNSOUGHT : search->stage;
    return !monitor->is_cancelled;
}

#define NO_SPAWN "this world has no spawn: "

fwl_status fwl_fail_spawn(const fwl_context *context, fwl_error *error) {
    const fwl_spawn_search *search = fwl_spawn_search_of(context);
    const char *tried = search->plan->where.count > 0 ? " and meets \"spawn.where\"" : "";
    switch (search->stage) {
    case FWL_SPAWN_UNSOUGHT:
    case FWL_SPAWN_UNSAFE:
        return fwl_fail(error, FWL_ERROR_NOT_FOUND,
                        NO_SPAWN "no place that was tried, out to %d units, meets \"spawn.where\"; "
                                 "loosen it, or let it hold over more land",
                        FWL_SPAWN_REACH);
    case FWL_SPAWN_NO_SITE:
        return fwl_fail(error, FWL_ERROR_NOT_FOUND,
                        NO_SPAWN "the structure \"%s\", which is pinned to it, has no fit ground "
                                 "beside any place that was tried; make it smaller, or loosen its "
                                 "\"where\"",
                        fwl_name_of(context->world->recipe, FWL_KIND_STRUCTURE, search->structure));
    case FWL_SPAWN_CRAMPED:
        return fwl_fail(error, FWL_ERROR_NOT_FOUND,
                        NO_SPAWN
                        "\"spawn.room\" is %u, and the most that can be walked to from any "
                        "place that was tried is %u; water, solid tiles and slopes over 1 "
                        "block the way",
                        (unsigned)search->plan->room, (unsigned)search->most_room);
    default:
        return fwl_fail(
            error, FWL_ERROR_NOT_FOUND, NO_SPAWN "every place that was tried%s %s", tried,
            search->stage == FWL_SPAWN_WET ? "is under water"
            : search->stage == FWL_SPAWN_SOLID
                ? "has a solid tile or water"
                : "is taken by a pinned structure or a resource, or cannot be walked on");
    }
}
