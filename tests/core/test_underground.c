// Mines: their shafts, tunnels, light and ore.
#include "exploring.h"

typedef struct mine {
    const scene *opened;
    fwl_feature entrance;
    double bounds[4];
    uint32_t levels;
    double shafts[64][2]; ///< By the level that each leads down from.
} mine;

static mine find_mine(const scene *opened, const char *name, double x, double radius) {
    mine found = {opened, locate(opened, name, x, 0), .levels = 0};
    found.bounds[0] = found.entrance.x - radius;
    found.bounds[1] = found.entrance.y - radius;
    found.bounds[2] = found.bounds[3] = 2 * radius + 1;
    const details all = describe(opened, found.entrance.id);
    for (const fwl_detail *own = all.at; own < all.at + all.count; own++) {
        if (own->type == FWL_DETAIL_SHAFT) {
            assert_int_equal(own->index, found.levels);
            found.shafts[found.levels][0] = own->x;
            found.shafts[found.levels++][1] = own->y;
        }
    }
    free(all.at);
    fwl_world_info info = {.size = sizeof info};
    fwl_world_get_info(opened->world, &info, NULL);
    assert_int_equal(found.levels, info.levels);
    return found;
}

static void assert_only_at(const mine *own, const chart *tiles, const char *tile, uint32_t level) {
    const uint32_t index = find(own->opened, FWL_KIND_TILE, tile);
    assert_int_equal(count_of(tiles, index), level < own->levels);
    if (level < own->levels) {
        const double *place = own->shafts[level];
        assert_int_equal(tiles->at[cell_of(tiles, place[0], place[1])], index);
    }
}

/// @return The fewest open tiles on any level.
static size_t check_shafts_and_tunnels(const mine *own) {
    const chart surface = chart_of(own->opened, "tile", own->entrance.bounds, 0, 0);
    assert_only_at(own, &surface, "shaft", 0);
    free(surface.at);
    size_t fewest = SIZE_MAX;
    for (uint32_t level = 1; level <= own->levels; level++) {
        const chart tiles = chart_of(own->opened, "tile", own->bounds, 0, level);
        assert_only_at(own, &tiles, "ladder", level - 1);
        assert_only_at(own, &tiles, "shaft", level);
        bool *is_open = walkable_cells(own->opened, &tiles);
        const double *ladder = own->shafts[level - 1];
        const piece reached = flood(&tiles, is_open, cell_of(&tiles, ladder[0], ladder[1]));
        assert_null(memchr(is_open, true, tiles.count));
        fewest = reached.count < fewest ? reached.count : fewest;
        free(reached.at);
        free(is_open);
        free(tiles.at);
    }
    return fewest;
}

static void shafts_line_up_and_all_of_each_level_is_joined_to_its_ladder(void **state) {
    (void)state;
    scene opened = open_scene(read_file(SURVIVAL), 0, NULL);
    for (uint64_t seed = 0, seeds = seeds_to_try(100, 10); seed < seeds; seed++) {
        reseed(&opened, seed);
        const mine own = find_mine(&opened, "mine_entrance", seed % 2 ? 0 : -9e11, 64);
        assert_in_range(check_shafts_and_tunnels(&own), 800, 129 * 129 / 2);
    }
    close_scene(&opened);
}

static void mines_of_any_size_are_joined_up(void **state) {
    (void)state;
    static const int shapes[][4] = {
        {16, 0, 63, 0}, {16, 60, 5, 64}, {127, 0, 2, 64}, {127, 60, 1, 3}};
    for (size_t n = 0; n < 10 * COUNT(shapes); n++) {
        const int *shape = shapes[n % COUNT(shapes)];
        scene opened = open_scene(
            json("{'format': 1, 'biomes': [{'name': 'land'}], 'tiles': [{'name': 'floor'},"
                 "{'name': 'rock', 'solid': true}, {'name': 'shaft'}, {'name': 'ladder'}],"
                 "'structures': [{'name': 'pit', 'size': 3, 'spacing': %d, 'parts': []}],"
                 "'underground': {'entrance': 'pit', 'radius': %d, 'caves': %d, 'levels': %d,"
                 "'light_radius': %d, 'rock': 'rock', 'floor': 'floor', 'shaft': 'shaft',"
                 "'ladder': 'ladder'}}",
                 2 * shape[0] + 2, shape[0], shape[1], shape[2], shape[3]),
            n, NULL);
        const mine own = find_mine(&opened, "pit", -500, shape[0]);
        assert_true(check_shafts_and_tunnels(&own) > 10);
        close_scene(&opened);
    }
}

static void away_from_the_mines_there_is_only_rock(void **state) {
    (void)state;
    enum { REACH = 400, RADIUS = 64 };
    scene opened = open_scene(read_file(SURVIVAL), 0, NULL);
    const float rock = (float)find(&opened, FWL_KIND_TILE, "bedrock");
    const uint32_t entrance = find(&opened, FWL_KIND_STRUCTURE, "mine_entrance");
    for (uint64_t seed = 0; seed < 8; seed++) {
        reseed(&opened, seed);
        const chart tiles = chart_of(&opened, "tile", (double[4]){0}, REACH, 1 + seed % 4);
        const features near =
            list_features(&opened, area_around(FWL_KIND_STRUCTURE, 0, 0, REACH + RADIUS));
        for (size_t i = 0; i < tiles.count; i++) {
            const size_t row = i / tiles.columns;
            bool may_be_dug = false;
            for (size_t n = 0; tiles.at[i] != rock && n < near.count; n++) {
                may_be_dug |= near.at[n].index == entrance &&
                              fabs(tiles.x + (double)(i % tiles.columns) - near.at[n].x) < RADIUS &&
                              fabs(tiles.y + (double)row - near.at[n].y) < RADIUS;
            }
            assert_true(tiles.at[i] == rock || may_be_dug);
        }
        free(near.at);
        free(tiles.at);
    }
    close_scene(&opened);
}

static double distance_to_a_shaft(const mine *own, uint32_t level, double x, double y) {
    double nearest = INFINITY;
    for (uint32_t n = level - 1; n <= level && n < own->levels; n++) {
        nearest = fmin(nearest, hypot(x - own->shafts[n][0], y - own->shafts[n][1]));
    }
    return nearest;
}

static void it_is_dark_but_for_a_little_light_at_the_shafts(void **state) {
    (void)state;
    scene opened = open_scene(read_file(SURVIVAL), 0, NULL);
    const float rock = (float)find(&opened, FWL_KIND_TILE, "bedrock");
    for (uint64_t seed = 0; seed < 20; seed++) {
        reseed(&opened, seed);
        const mine own = find_mine(&opened, "mine_entrance", 0, 64);
        const uint32_t level = 1 + seed % 4;
        const chart ground = chart_of(&opened, "ground_tile", own.bounds, 0, level);
        for (size_t i = 0; i < ground.count; i++) {
            const size_t row = i / ground.columns;
            const double distance = distance_to_a_shaft(
                &own, level, ground.x + (double)(i % ground.columns), ground.y + (double)row);
            const fwl_property light =
                property_of(&opened, FWL_KIND_TILE, (uint32_t)ground.at[i], "light");
            assert_non_null(light.name);
            assert_int_equal(light.number > 0, distance <= 4 && ground.at[i] != rock);
            assert_true(light.number < 1);
        }
        free(ground.at);
    }
    close_scene(&opened);
}

static void ore_is_richer_and_rarer_further_down(void **state) {
    (void)state;
    skip_if_brief();
    scene opened = open_scene(read_file(SURVIVAL), 0, NULL);
    const uint32_t rare[] = {find(&opened, FWL_KIND_RESOURCE, "titanium_seam"),
                             find(&opened, FWL_KIND_RESOURCE, "iridium_seam")};
    double ores[5] = {0};
    double rare_ores[5] = {0};
    for (uint64_t seed = 0; seed < 40; seed++) {
        reseed(&opened, seed);
        const mine own = find_mine(&opened, "mine_entrance", 0, 64);
        fwl_area area = area_around(0, own.entrance.x, own.entrance.y, 64);
        for (area.level = 1; area.level <= 4; area.level++) {
            const features all = list_features(&opened, area);
            for (const fwl_feature *ore = all.at; ore < all.at + all.count; ore++) {
                assert_true(ore->kind == FWL_KIND_RESOURCE && ore->level == area.level);
                ores[area.level]++;
                rare_ores[area.level] += ore->index == rare[0] || ore->index == rare[1];
            }
            free(all.at);
        }
    }
    for (size_t level = 2; level <= 4; level++) {
        assert_true(ores[level] > 1.1 * ores[level - 1] && ores[1] > 1000);
        assert_true(rare_ores[level] / ores[level] > rare_ores[level - 1] / ores[level - 1]);
    }
    close_scene(&opened);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(shafts_line_up_and_all_of_each_level_is_joined_to_its_ladder),
        cmocka_unit_test(mines_of_any_size_are_joined_up),
        cmocka_unit_test(away_from_the_mines_there_is_only_rock),
        cmocka_unit_test(it_is_dark_but_for_a_little_light_at_the_shafts),
        cmocka_unit_test(ore_is_richer_and_rarer_further_down),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
