// Tries many seeds of a recipe, for the share that has no room for a landmark.
#include "cli/landmark_failures.h"

#include "cli/biome_coverage.h"
#include "common/message.h"

enum { MOST_SEEDS = 20 };

/// The first landmark from `index` on, or the count of structures.
static uint32_t next_landmark(const fwl_world *world, uint32_t index) {
    while (index < fwl_world_count(world, FWL_KIND_STRUCTURE) &&
           !(world_entry(world, FWL_KIND_STRUCTURE, index).flags & FWL_ENTRY_LANDMARK)) {
        index++;
    }
    return index;
}

static void try_world(const fwl_world *world, fwl_context *context, landmark_failures *found) {
    const double farthest = 1e9;
    found->tried++;
    for (uint32_t i = next_landmark(world, 0); i < fwl_world_count(world, FWL_KIND_STRUCTURE);
         i = next_landmark(world, i + 1)) {
        fwl_entry landmark = world_entry(world, FWL_KIND_STRUCTURE, i);
        fwl_quest query = {.size = sizeof query,
                           .name = landmark.name,
                           .x = landmark.area[0] + landmark.area[2] / 2,
                           .y = landmark.area[1] + landmark.area[3] / 2,
                           .within = farthest};
        fwl_feature nearest = {.size = sizeof nearest};
        fwl_error error = {0};
        if (fwl_locate(context, &query, &nearest, &error) == FWL_ERROR_UNSATISFIED) {
            if (found->failed++ == 0) {
                found->seed = world_info(world).seed;
                found->structure = i;
                found->error = error;
            }
            return;
        }
    }
}

bool count_landmark_failures(const loaded_world *loaded, landmark_failures *found) {
    *found = (landmark_failures){0};
    if (next_landmark(loaded->world, 0) == fwl_world_count(loaded->world, FWL_KIND_STRUCTURE)) {
        return true;
    }
    uint32_t seeds = affordable_worlds(&loaded->world_options);
    for (uint32_t i = 0; i < seeds && i < MOST_SEEDS; i++) {
        fwl_world *world = NULL;
        fwl_context *context = NULL;
        fwl_error error = {0};
        bool ok = fwl_world_create(loaded->recipe, loaded->info.seed + i, &loaded->world_options,
                                   &world, &error) == FWL_OK &&
                  fwl_context_create(world, NULL, &context, &error) == FWL_OK;
        if (ok) {
            try_world(world, context, found);
        }
        fwl_context_destroy(context);
        fwl_world_destroy(world);
        if (!ok) {
            return fail("%s", error.message);
        }
    }
    return true;
}
