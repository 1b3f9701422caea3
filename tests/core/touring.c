// Every question that a context answers, asked once, with the answers hashed.
#include "touring.h"

#include "exploring.h"

enum { SIDE = 12, SAMPLES = SIDE * SIDE, RADIUS = 20, MOST_LISTED = 32 };

const itinerary ITINERARIES[] = {
    {OUTPOSTS, "herb", "count(herb) >= 0 and distance(hills) < 9000"},
    {"tests/recipes/content.json", "keep", "share(knoll) >= 0 and count(pit) < 9"},
    {"tests/recipes/drained.json", "river", "count(willow) < 999"},
    {"tests/recipes/roads.json", "highway", "count(oak) >= 0"},
    {"tests/recipes/landmarks.json", "altar", "count(cairn) >= 0"},
    {"tests/recipes/eroded.json", "worn", "share(worn) > 0.1"},
    {"tests/recipes/surface.json", "pine", "count(pine) >= 0"},
    {"tests/recipes/carved.json", "marsh", "share(marsh) >= 0"},
    {"tests/recipes/odd_ring.json", "post", "count(post) > lean"},
    {"tests/recipes/expressions.json", "low", "curve(share(low), 0, 0, 1, 2) > tilt"},
    {NULL, NULL, NULL},
};

static void note(diary *kept, double value) {
    uint64_t bits = 0;
    memcpy(&bits, &value, sizeof bits);
    kept->hash = (kept->hash ^ bits ^ bits >> 32) * 0x100000001B3U;
}

static void note_feature(diary *kept, const fwl_feature *feature) {
    note(kept, feature->x);
    note(kept, feature->y);
    note(kept, feature->height);
    note(kept, feature->index);
}

static void fill(const scene *opened, double x, double y, diary *kept) {
    const fwl_grid grid = grid_of(x, y, 1, SIDE, SIDE);
    const double xy[] = {x - 0.5, y, x + 40, y - 7};
    const fwl_points points = {.size = sizeof points, .count = 2, .xy = xy};
    for (uint32_t n = 0; n < fwl_world_count(opened->world, FWL_KIND_CHANNEL); n++) {
        float values[SAMPLES + 2] = {0};
        const fwl_output outputs[] = {floats_for(n, values, SAMPLES),
                                      floats_for(n, values + SAMPLES, 2)};
        fwl_fill_grid(opened->context, &grid, &outputs[0], 1, &kept->error);
        fwl_fill_points(opened->context, &points, &outputs[1], 1, &kept->error);
        for (size_t i = 0; i < COUNT(values); i++) {
            note(kept, values[i]);
        }
    }
}

static void list_and_describe(const scene *opened, fwl_area area, diary *kept) {
    fwl_feature listed[MOST_LISTED];
    fwl_list list = list_for(listed, sizeof *listed, MOST_LISTED);
    fwl_list_features(opened->context, &area, &list, &kept->error);
    for (size_t n = 0; n < list.count && n < MOST_LISTED; n++, kept->features++) {
        fwl_detail held[MOST_LISTED];
        fwl_list contents = list_for(held, sizeof *held, MOST_LISTED);
        fwl_describe(opened->context, &listed[n].id, &listed[n], &contents, &kept->error);
        note_feature(kept, &listed[n]);
        for (size_t i = 0; i < contents.count && i < MOST_LISTED; i++) {
            note(kept, held[i].x + held[i].count);
            note(kept, (double)strlen(held[i].text));
        }
    }
}

static void walk_ring(const scene *opened, diary *kept) {
    fwl_pose pose = {.size = sizeof pose};
    fwl_list vertices = list_for(NULL, 0, 0);
    fwl_ring_to_plane(opened->context, 100, 2, &pose, &kept->error);
    fwl_ring_from_plane(opened->context, pose.position[0], pose.position[1], &pose, &kept->error);
    fwl_ring_outline(opened->context, NULL, &vertices, &kept->error);
    note(kept, pose.height);
    note(kept, (double)vertices.count);
}

fwl_status survey_spawn(const scene *opened, diary *kept) {
    fwl_tally tallies[MOST_LISTED];
    fwl_list list = list_for(tallies, sizeof *tallies, MOST_LISTED);
    const fwl_survey_options options = {.size = sizeof options, .radius = RADIUS};
    const fwl_status status = fwl_survey(opened->context, &options, &list, &kept->error);
    for (size_t n = 0; n < list.count && n < MOST_LISTED; n++) {
        note(kept, (double)tallies[n].count);
    }
    return status;
}

fwl_status search_seeds(const scene *opened, const itinerary *plan, diary *kept) {
    const fwl_seed_search search = {.size = sizeof search,
                                    .where = plan->where,
                                    .first_seed = 1,
                                    .seed_count = 1,
                                    .radius = RADIUS};
    fwl_list seeds = list_for(NULL, 0, 0);
    const fwl_status status = fwl_search(opened->recipe, &search, &seeds, &kept->error);
    note(kept, (double)seeds.count);
    return status;
}

diary tour(const scene *opened, const itinerary *plan) {
    diary kept = {0};
    const fwl_quest quest = {.size = sizeof quest, .name = plan->sight};
    fwl_feature sight = {.size = sizeof sight};
    fwl_world_info info = {.size = sizeof info};
    fwl_locate(opened->context, &quest, &sight, &kept.error);
    fwl_world_get_info(opened->world, &info, &kept.error);
    note_feature(&kept, &sight);
    fill(opened, sight.x, sight.y, &kept);
    list_and_describe(opened, area_around(0, sight.x, sight.y, SIDE), &kept);
    list_and_describe(opened, area_around(FWL_KIND_RIVER, sight.x, sight.y, SIDE), &kept);
    if (info.circumference > 0) {
        walk_ring(opened, &kept);
    } else {
        const fwl_ray ray = {sizeof ray, 0, {sight.x, sight.y, sight.height + 30}, {4, 3, -1}, 300};
        fwl_ray_hit hit = {.size = sizeof hit};
        fwl_raycast(opened->context, &ray, 1, &hit, &kept.error);
        note(&kept, hit.distance);
    }
    survey_spawn(opened, &kept);
    search_seeds(opened, plan, &kept);
    return kept;
}
