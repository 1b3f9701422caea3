// Things in water and on shores, the way that a template faces, and locked doors.
#include "exploring.h"

#define LANDMARKS "tests/recipes/landmarks.json"

static void resources_keep_to_their_water_and_their_shore(void **state) {
    (void)state;
    // The sea lies to the west of x = 0.5, and deepens by a quarter with each tile.
    scene opened = open_scene(
        json("{'format': 1, 'amplitude': 1, 'fields': {'bed': '(x - 0.5) / 4'},"
             " 'biomes': [{'name': 'sand', 'height': 'bed'}], 'spawn': {'room': 1}, 'resources': ["
             "  {'name': 'reed', 'habitat': 'shore', 'density': 1},"
             "  {'name': 'reef', 'habitat': 'water', 'water_depth': [2, 5], 'density': 1}]}"),
        0, NULL);
    const features all = list_features(&opened, area_of(FWL_KIND_RESOURCE, -50, 500, 100, 10));
    assert_int_equal(all.count, 10 * (4 + 12));
    for (const fwl_feature *own = all.at; own < all.at + all.count; own++) {
        assert_true(own->index == 0 ? own->x >= -1 && own->x <= 2 : own->x >= -19 && own->x <= -8);
        assert_near(own->height, (own->x - 0.5) / 4, 1e-4);
    }
    free(all.at);
    close_scene(&opened);
}

/// The tile that lies `east` and `north` of the middle of a template, as it was written.
static float value_in_template(const scene *opened, const char *channel, const fwl_feature *own,
                               int east, int north) {
    east = own->template_mirrored ? -east : east;
    for (int turn = 0; turn < (int)own->template_rotation / 90; turn++) {
        const int was_east = east;
        east = -north;
        north = was_east;
    }
    return sample_at(opened, channel, own->x + east, own->y + north);
}

static void wrecks_lie_in_water_and_docks_face_it_and_neither_moves_the_ground(void **state) {
    (void)state;
    scene opened = open_scene(read_file(LANDMARKS), 0, NULL);
    scene bare = open_scene(
        edit(read_file(LANDMARKS), "'spacing': 60,", "'spacing': 60, 'chance': 0,"), 0, NULL);
    const uint32_t wreck = find(&opened, FWL_KIND_STRUCTURE, "wreck");
    size_t wrecks = 0;
    for (uint64_t seed = 0; seed < 6; seed++) {
        reseed(&opened, seed);
        reseed(&bare, seed);
        const fwl_feature dock = locate(&opened, "dock", 0, 0);
        assert_true(value_in_template(&opened, "water", &dock, 0, 4) > 0);
        assert_true(value_in_template(&opened, "water", &dock, 0, -4) == 0);
        assert_true(value_in_template(&opened, "tile", &dock, 1, 2) ==
                    (float)find(&opened, FWL_KIND_TILE, "floor"));
        const features all = list_features(&opened, area_around(FWL_KIND_STRUCTURE, 9000, 0, 200));
        for (const fwl_feature *own = all.at; own < all.at + all.count; own++) {
            const chart water = chart_of(&opened, "water", own->bounds, 0, 0);
            const chart before = chart_of(&bare, "water", own->bounds, 0, 0);
            for (size_t i = 0; own->index == wreck && i < water.count; i++) {
                assert_true(water.at[i] >= 1 && water.at[i] <= 12 && water.at[i] == before.at[i]);
            }
            wrecks += own->index == wreck;
            free(water.at);
            free(before.at);
        }
        free(all.at);
    }
    assert_true(wrecks > 10);
    close_scene(&opened);
    close_scene(&bare);
}

static void a_template_reports_how_it_lies_and_its_locked_door_stays_shut(void **state) {
    (void)state;
    scene opened = open_scene(
        json("{'format': 1, 'biomes': [{'name': 'grass', 'height': 0.5}], 'spawn': {'room': 1},"
             " 'tiles': [{'name': 'wall', 'solid': true}, {'name': 'floor'},"
             "           {'name': 'gate', 'locked': true}],"
             " 'structures': [{'name': 'vault', 'spacing': 20, 'size': 7, 'parts': ["
             "  {'part': 'template', 'key': {'#': 'wall', '.': 'floor', '+': 'gate'},"
             "   'rows': ['#+###', '#...#', '#...#', '#...#', '#####']}]}]}"),
        0, NULL);
    const uint32_t gate = find(&opened, FWL_KIND_TILE, "gate");
    assert_int_equal(entry_of(&opened, FWL_KIND_TILE, gate).flags,
                     FWL_ENTRY_SOLID | FWL_ENTRY_LOCKED);
    const features all = list_features(&opened, area_around(FWL_KIND_STRUCTURE, 0, 0, 100));
    unsigned seen = 0;
    for (const fwl_feature *own = all.at; own < all.at + all.count; own++) {
        const chart tiles = chart_of(&opened, "tile", own->bounds, 0, 0);
        assert_int_equal(count_of(&tiles, find(&opened, FWL_KIND_TILE, "wall")), 15);
        assert_true(value_in_template(&opened, "tile", own, -1, 2) == (float)gate);
        assert_true(own->rotation == 0);
        seen |= 1U << ((uint32_t)own->template_rotation / 90 + 4 * own->template_mirrored);
        free(tiles.at);
    }
    assert_int_equal(seen, 0xFF);
    free(all.at);
    close_scene(&opened);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(resources_keep_to_their_water_and_their_shore),
        cmocka_unit_test(wrecks_lie_in_water_and_docks_face_it_and_neither_moves_the_ground),
        cmocka_unit_test(a_template_reports_how_it_lies_and_its_locked_door_stays_shut),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
