// Lists the structures, the caves and the spawn for a map, within limits that do not depend on the
// machine.
#include "cli/map_marks.h"

#include "cli/feature_stream.h"
#include "common/message.h"
#include "render/render.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { WIDEST_SQUARE = 65536, WIDEST_WITH_CAVES = 4096, MOST_STRUCTURES = 1 << 16 };

static bool take(void *user, const char *bytes, size_t length) {
    mark_list *found = user;
    size_t first = found->count;
    found->count += length / sizeof(fwl_feature);
    if (found->count <= MOST_STRUCTURES) {
        memcpy(found->features + first, bytes, length);
    }
    return found->count <= MOST_STRUCTURES;
}

static feature_stream stream_of(const loaded_world *loaded, const region *area,
                                const options *given, fwl_kind kind, mark_list *found) {
    return (feature_stream){.loaded = loaded,
                            .label = "marking",
                            .threads = given->threads,
                            .area = {.size = sizeof(fwl_area),
                                     .kind = kind,
                                     .x = area->x,
                                     .y = area->y,
                                     .width = fmin(area->width, FWL_MAX_COORDINATE - area->x),
                                     .height = fmin(area->height, FWL_MAX_COORDINATE - area->y)},
                            .user = found,
                            .take = take};
}

static bool find_structures(const loaded_world *loaded, const region *area, const options *given,
                            mark_list *found) {
    const feature_stream stream = stream_of(loaded, area, given, FWL_KIND_STRUCTURE, found);
    // A thin strip still has to try the sites on both sides of it.
    const double least_side = 256;
    double work = fmax(area->width, least_side) * fmax(area->height, least_side);
    if (work <= (double)WIDEST_SQUARE * WIDEST_SQUARE) {
        bool ok = feature_stream_run(&stream);
        if (found->count <= MOST_STRUCTURES) {
            return ok;
        }
    }
    found->count = 0;
    if (has_option(given, OPTION_AREA)) {
        print_line(stderr,
                   "farwold: structures are not marked: the limit is %d of them, in an area of "
                   "%d units square",
                   MOST_STRUCTURES, WIDEST_SQUARE);
    }
    return true;
}

static fwl_status encode_entrance(const void *user, fwl_context *context,
                                  const fwl_feature *feature, FILE *output, fwl_error *error) {
    (void)context;
    (void)error;
    const mark_list *found = user;
    if (feature->index == found->entrance) {
        fwrite(feature, sizeof *feature, 1, output);
    }
    return FWL_OK;
}

/// Entrances lie close together, so a wide map has none.
static bool find_entrances(const loaded_world *loaded, const region *area, const options *given,
                           mark_list *found) {
    const size_t before = found->count;
    if (fmax(area->width, area->height) > WIDEST_WITH_CAVES ||
        fwl_world_find(loaded->world, FWL_KIND_CAVE, "cave", &found->entrance, NULL) != FWL_OK) {
        return true;
    }
    feature_stream stream = stream_of(loaded, area, given, FWL_KIND_CAVE, found);
    stream.encode = encode_entrance;
    const bool ok = feature_stream_run(&stream);
    if (found->count > MOST_STRUCTURES) {
        found->count = before;
        return true;
    }
    return ok;
}

/// Every world has a spawn, but one of bare terrain makes nothing of it.
static bool spawn_matters(const fwl_world *world) {
    return fwl_world_count(world, FWL_KIND_STRUCTURE) > 0 ||
           fwl_world_count(world, FWL_KIND_RESOURCE) > 0 ||
           world_entry(world, FWL_KIND_SPAWN, 0).line > 0;
}

/// Moves the spawn into the area's plane or lap, and lifts it so that its star hides no ground.
static void place_on_ring(const loaded_world *loaded, const region *area, bool is_globe,
                          fwl_feature *spawn) {
    const double lift_pixels = 16;
    fwl_pose pose = {.size = sizeof pose};
    spawn->y += lift_pixels * area->step;
    if (!is_globe) {
        spawn->x = area->x + render_wrap(spawn->x - area->x, loaded->info.circumference);
    } else if (fwl_ring_to_plane(loaded->context, spawn->x, spawn->y, &pose, NULL) == FWL_OK) {
        // A mark is drawn at the middle of its tile.
        spawn->x = pose.position[0] - 0.5;
        spawn->y = pose.position[1] - 0.5;
    }
}

bool find_marks(const loaded_world *loaded, const region *area, bool is_globe, const options *given,
                mark_list *found) {
    const fwl_world *world = loaded->world;
    *found = (mark_list){.count = 0};
    if (!spawn_matters(world) && fwl_world_count(world, FWL_KIND_CAVE) == 0) {
        return true;
    }
    found->features = malloc((MOST_STRUCTURES + 1) * sizeof *found->features);
    if (!found->features) {
        return fail_out_of_memory();
    }
    if (!is_globe && fwl_world_count(world, FWL_KIND_STRUCTURE) > 0 &&
        !find_structures(loaded, area, given, found)) {
        return false;
    }
    if (!is_globe && !find_entrances(loaded, area, given, found)) {
        return false;
    }
    fwl_feature spawn;
    bool has_spawn = spawn_matters(world) && locate_spawn(loaded->context, &spawn, NULL) == FWL_OK;
    if (has_spawn && is_ring(world)) {
        place_on_ring(loaded, area, is_globe, &spawn);
    }
    if (has_spawn && spawn.x + 1 > area->x && spawn.x < area->x + area->width &&
        spawn.y + 1 > area->y && spawn.y < area->y + area->height) {
        found->features[found->count++] = spawn;
    }
    return true;
}
