// What a player needs of any place: water in a bed, a way into every room, and room at the spawn.
// `test_places FIRST COUNT` tries other random recipes.
#include "exploring.h"
#include "random_recipe.h"

static uint64_t first_seed = 1;
static uint64_t seed_count;

// ---- Water

typedef struct shores {
    size_t count;
    /// The most that water stands over the ground or sea beside it, and that ground over the water,
    /// less what the water itself falls nearby.
    double wall, slot;
} shores;

static shores measure_shores(const scene *opened, const double area[4]) {
    enum { NEAR = 3 };
    const chart heights = chart_of(opened, "height", area, NEAR, 0);
    const chart water = chart_of(opened, "water", area, NEAR, 0);
    const chart distances = chart_of(opened, "river_distance", area, NEAR, 0);
    const ptrdiff_t columns = heights.columns;
    shores found = {0};
    for (ptrdiff_t y = NEAR; y + NEAR < heights.rows; y++) {
        for (ptrdiff_t at = y * columns + NEAR; at < (y + 1) * columns - NEAR; at++) {
            const double surface = heights.at[at] + water.at[at];
            const ptrdiff_t sides[] = {at - 1, at + 1, at - columns, at + columns};
            for (size_t side = 0; side < 4 && distances.at[at] == 0; side++) {
                if (distances.at[sides[side]] == 0) {
                    continue;
                }
                double fall = 0;
                for (ptrdiff_t j = -NEAR; j <= NEAR; j++) {
                    for (ptrdiff_t i = at + j * columns - NEAR; i <= at + j * columns + NEAR; i++) {
                        const double other = heights.at[i] + water.at[i];
                        fall = distances.at[i] == 0 ? fmax(fall, fabs(surface - other)) : fall;
                    }
                }
                const double beside = heights.at[sides[side]] + water.at[sides[side]];
                found = (shores){found.count + 1, fmax(found.wall, surface - beside - fall),
                                 fmax(found.slot, beside - surface - fall)};
            }
        }
    }
    free(heights.at);
    free(water.at);
    free(distances.at);
    return found;
}

/// @return How many points of rivers lie in the area. Each must be under water.
static size_t check_rivers_get_through(const scene *opened, const double area[4]) {
    const features reaches =
        list_features(opened, area_of(FWL_KIND_RIVER, area[0], area[1], area[2], area[3]));
    size_t count = 0;
    for (size_t n = 0; n < reaches.count; n++) {
        const details line = describe(opened, reaches.at[n].id);
        for (const fwl_detail *point = line.at; point < line.at + line.count; point++) {
            if (point->x >= area[0] && point->x < area[0] + area[2] && point->y >= area[1] &&
                point->y < area[1] + area[3]) {
                // A lake takes a river in at its shore, and an island may stand in the lake.
                const bool is_on_land =
                    sample_at(opened, "river_width", point->x, point->y) <= 1.5 * point->width;
                assert_true(!is_on_land || sample_at(opened, "water", point->x, point->y) > 0);
                count += is_on_land;
            }
        }
        free(line.at);
    }
    free(reaches.at);
    return count;
}

#define DOWNS(noise)                                                                               \
    "{'format': 1, 'biomes': [{'name': 'downs', 'height': 'land'}], 'rivers': {}, 'fields': {"     \
    "'pond': {'shape': 'patches', 'spacing': 260, 'size': [40, 64]},"                              \
    "'land': {'noise': 'perlin', " noise "}},"

#define PONDS DOWNS("'scale': 3000, 'octaves': 5, 'range': [-60, 200]")
#define KEEP                                                                                       \
    DOWNS("'scale': 5000, 'octaves': 6, 'range': [-200, 300]")                                     \
    "'tiles': [{'name': 'wall', 'solid': true}, {'name': 'floor'}], 'structures': [{'name': "      \
    "'keep', 'size': 48, 'at': [0, 0], 'parts': [{'part': 'rooms', 'wall': 'wall', 'floor': "      \
    "'floor'}]}]}"

static void overlays_leave_water_in_a_bed_with_sloping_banks(void **state) {
    (void)state;
    static const char *const heights[] = {"lerp(height, -1, smoothstep(0, -18, pond))",
                                          "height + 230 * smoothstep(0, -18, pond)"};
    for (uint64_t n = 0; n < 4; n++) {
        scene opened = open_scene(
            json(PONDS "'overlays': [{'name': 'o', 'when': 'pond < 0', 'height': '%s'}]}",
                 heights[n % 2]),
            1 + n / 2, NULL);
        const shores found = measure_shores(&opened, (double[]){0, 0, 2048, 2048});
        assert_true(found.count > 5000);
        assert_near(found.wall, 0, 0.1);
        assert_near(found.slot, 0, 3);
        close_scene(&opened);
    }
}

static void an_overlay_has_its_own_height_wherever_that_leaves_the_banks_standing(void **state) {
    (void)state;
    const double area[] = {0, 0, 1024, 1024};
    scene bare = open_scene(json(PONDS "}"), 1, NULL);
    scene dug = open_scene(
        json(PONDS "'overlays': [{'name': 'o', 'when': 'x > 300', 'height': 'height - 8'}]}"), 1,
        NULL);
    const chart before = chart_of(&bare, "height", area, 0, 0);
    const chart after = chart_of(&dug, "height", area, 0, 0);
    const chart distances = chart_of(&bare, "river_distance", area, 0, 0);
    size_t held = 0;
    for (size_t i = 0; i < before.count; i++) {
        const bool is_spared = i % before.columns <= 300 || distances.at[i] == 0;
        const bool is_as_asked = after.at[i] == before.at[i] - (is_spared ? 0.0F : 8.0F);
        assert_true(is_as_asked || (!is_spared && distances.at[i] < 24));
        held += !is_as_asked;
    }
    assert_true(held > 1000);
    free(before.at);
    free(after.at);
    free(distances.at);
    close_scene(&bare);
    close_scene(&dug);
}

// ---- Rooms

/// @return How many dry tiles of the structure are not solid, and cannot be reached from its outer
/// ring. Only with `may_wade` does a way lead through water.
static size_t count_sealed(const scene *opened, const fwl_feature *own, bool may_wade) {
    const chart tiles = chart_of(opened, "tile", own->bounds, 0, 0);
    const chart water = chart_of(opened, "water", own->bounds, 0, 0);
    const size_t columns = tiles.columns ? tiles.columns : 1;
    bool *is_open = walkable_cells(opened, &tiles);
    for (size_t i = 0; i < tiles.count; i++) {
        is_open[i] &= may_wade || water.at[i] == 0;
    }
    for (size_t i = 0; i < tiles.count; i++) {
        if (i < tiles.columns || i + tiles.columns >= tiles.count || (i + 1) % columns < 2) {
            free(flood(&tiles, is_open, i).at);
        }
    }
    size_t sealed = 0;
    for (size_t i = 0; i < tiles.count; i++) {
        sealed += is_open[i] && water.at[i] == 0;
    }
    free(is_open);
    free(tiles.at);
    free(water.at);
    return sealed;
}

static void a_river_runs_through_a_pinned_structure_whose_rooms_stay_open(void **state) {
    (void)state;
    static const uint64_t seeds[] = {42, 49, 68};
    for (size_t n = 0; n < COUNT(seeds); n++) {
        scene opened = open_scene(json(KEEP), seeds[n], NULL);
        const fwl_feature keep = locate(&opened, "keep", 0, 0);
        assert_true(check_rivers_get_through(&opened, (double[]){-27, -27, 54, 54}) > 0);
        assert_near(measure_shores(&opened, (double[]){-32, -32, 64, 64}).wall, 0, 0.1);
        assert_int_equal(count_sealed(&opened, &keep, false), 0);
        const chart tiles = chart_of(&opened, "tile", keep.bounds, 0, 0);
        const chart water = chart_of(&opened, "water", keep.bounds, 0, 0);
        const chart heights = chart_of(&opened, "height", keep.bounds, 0, 0);
        const float ground = (float)find(&opened, FWL_KIND_TILE, "downs");
        size_t level = 0;
        for (size_t i = 0; i < tiles.count; i++) {
            assert_true(water.at[i] == 0 || tiles.at[i] == ground);
            level += heights.at[i] == keep.height;
        }
        assert_true(level > tiles.count * 2 / 3);
        free(tiles.at);
        free(water.at);
        free(heights.at);
        close_scene(&opened);
    }
}

#define FLATS                                                                                      \
    "{'format': 1, 'biomes': [{'name': 'flats', 'height': 5}], 'tiles': [{'name': 'wall', "        \
    "'solid': true}, {'name': 'floor'}, {'name': 'door'}, {'name': 'crate', 'solid': true}],"

static void a_building_without_containers_has_a_way_into_every_room(void **state) {
    (void)state;
    scene opened = open_scene(
        json(FLATS "'structures': [{'name': 'rotunda', 'size': [21, 29], 'spacing': 64, 'parts': [{"
                   "'part': 'shell', 'wall': 'wall', 'floor': 'floor', 'door': 'door', 'rings': 1, "
                   "'count': 4}]}]}"),
        1, NULL);
    const features all = list_features(&opened, area_of(FWL_KIND_STRUCTURE, 0, 0, 640, 640));
    assert_int_equal(all.count, 100);
    for (size_t n = 0; n < all.count; n++) {
        assert_int_equal(count_sealed(&opened, &all.at[n], false), 0);
    }
    free(all.at);
    close_scene(&opened);
}

static void a_sealed_room_opens_by_one_inner_wall_and_keeps_its_containers(void **state) {
    (void)state;
    scene opened = open_scene(
        json(FLATS "'items': ['a'], 'loot': [{'name': 'l', 'entries': [{'item': 'a'}]}],"
                   "'structures': [{'name': 'shed', 'size': 9, 'at': [50, 50], 'containers': {"
                   "'crate': 'l'}, 'parts': [{'part': 'template', 'turn': false, 'floor': 'floor',"
                   "'key': {'#': 'wall', '.': 'floor', 'x': 'crate'}, 'rows': ['#######', "
                   "'...x..#', '#..#..#', '#######']}]}]}"),
        1, NULL);
    const fwl_feature shed = locate(&opened, "shed", 0, 0);
    const chart tiles = chart_of(&opened, "tile", shed.bounds, 0, 0);
    assert_int_equal(count_sealed(&opened, &shed, false), 0);
    assert_int_equal(count_of(&tiles, find(&opened, FWL_KIND_TILE, "crate")), 1);
    assert_int_equal(count_of(&tiles, find(&opened, FWL_KIND_TILE, "wall")), 17);
    const float floor = (float)find(&opened, FWL_KIND_TILE, "floor");
    assert_true(tiles.at[cell_of(&tiles, 50, 49)] == floor);
    free(tiles.at);
    close_scene(&opened);
}

// ---- The spawn

/// The tiles within 128 of a place that can be walked to from it, on a grid of half tiles whose odd
/// cells are the steps between them.
static size_t room_at(const scene *opened, double x, double y) {
    enum { SIDE = 256, FINE = 2 * SIDE };
    const double window[] = {x - SIDE / 2.0, y - SIDE / 2.0, SIDE, SIDE};
    const chart tiles = chart_of(opened, "tile", window, 0, 0);
    const chart heights = chart_of(opened, "height", window, 0, 0);
    const chart water = chart_of(opened, "water", window, 0, 0);
    const chart slopes = chart_of(opened, "slope", window, 0, 0);
    const chart fine = {.count = (size_t)FINE * FINE, .columns = FINE, .rows = FINE};
    bool *is_walkable = walkable_cells(opened, &tiles);
    bool *is_open = allocate(fine.count, sizeof *is_open);
    for (size_t i = 0; i < tiles.count; i++) {
        bool *own = is_open + i / SIDE * 2 * FINE + i % SIDE * 2;
        own[0] = is_walkable[i] && water.at[i] == 0 && slopes.at[i] <= 1;
        own[1] = i % SIDE + 1 < SIDE && fabsf(heights.at[i + 1] - heights.at[i]) <= 1;
        own[FINE] = i + SIDE < tiles.count && fabsf(heights.at[i + SIDE] - heights.at[i]) <= 1;
    }
    const piece reached = flood(&fine, is_open, (size_t)SIDE * FINE + SIDE);
    size_t room = 0;
    for (size_t n = 0; n < reached.count; n++) {
        room += reached.at[n] % 2 == 0 && reached.at[n] / FINE % 2 == 0;
    }
    void *const buffers[] = {tiles.at,    heights.at, water.at,  slopes.at,
                             is_walkable, is_open,    reached.at};
    for (size_t n = 0; n < COUNT(buffers); n++) {
        free(buffers[n]);
    }
    return room;
}

/// The origin is the first try. @return At how many seeds it had too little room.
static size_t check_spawns(const char *recipe, uint64_t seeds, size_t room) {
    scene opened = open_scene(recipe, 0, NULL);
    size_t moved = 0;
    for (uint64_t seed = 1; seed <= seeds; seed++) {
        reseed(&opened, seed);
        const fwl_feature spawn = locate(&opened, "spawn", 0, 0);
        assert_true(room_at(&opened, spawn.x, spawn.y) >= room);
        if (spawn.x != 0 || spawn.y != 0) {
            assert_true(room_at(&opened, 0, 0) < room);
            moved++;
        }
    }
    close_scene(&opened);
    return moved;
}

static void trees_slopes_and_ledges_do_not_shut_the_player_in(void **state) {
    (void)state;
    assert_int_equal(
        check_spawns(json("{'format': 1, 'biomes': [{'name': 'wood', 'height': 5}], 'tiles': [{"
                          "'name': 'trunk', 'solid': true}], 'resources': [{'name': 'oak', 'tile': "
                          "'trunk', 'density': 0.38}], 'spawn': {'room': 2000}}"),
                     30, 2000),
        6);
    assert_true(check_spawns(read_file("recipes/highlands@1.json"), 12, 10000) >= 7);
    assert_int_equal(check_spawns(json("{'format': 1, 'biomes': [{'name': 'pit', 'height': "
                                       "'if(abs(x) < 9 and abs(y) < 9, 1, 2.4)'}]}"),
                                  1, 10000),
                     1);
}

// ---- All three, over random recipes

static void random_places_keep_the_three_rules(void **state) {
    (void)state;
    const double area[] = {-160, -160, 320, 320};
    size_t shore_count = 0;
    size_t crossed = 0;
    size_t buildings = 0;
    size_t spawns = 0;
    for (uint64_t seed = first_seed; seed < first_seed + seed_count; seed++) {
        char *text = random_place(seed);
        scene opened = open_scene(text, seed, NULL);
        const shores found = measure_shores(&opened, area);
        const fwl_feature keep = locate(&opened, "keep", 0, 0);
        const bool has_river = check_rivers_get_through(&opened, keep.bounds) > 0;
        const features all = list_features(&opened, area_around(FWL_KIND_STRUCTURE, 0, 0, 160));
        size_t sealed = 0;
        for (size_t n = 0; n < all.count; n++) {
            // Rivers can leave an island in a structure.
            sealed += count_sealed(&opened, &all.at[n], is_same_id(all.at[n].id, keep.id));
        }
        const fwl_quest quest = {.size = sizeof quest, .name = "spawn"};
        fwl_feature spawn = {.size = sizeof spawn};
        const bool has_spawn = fwl_locate(opened.context, &quest, &spawn, NULL) == FWL_OK;
        const size_t wanted =
            strtoul(strstr(text, "\"spawn\"") + strlen("'spawn':{'room':"), NULL, 10);
        // An estuary stands up to a quarter of its bank above the sea.
        const double highest = 0.1 + (strstr(text, "\"bank\":2") ? 0.5 : 0.25);
        const size_t room = has_spawn ? room_at(&opened, spawn.x, spawn.y) : 0;
        if (found.wall > highest || sealed > 0 || (has_spawn && room < wanted)) {
            fprintf(stderr, "seed %llu: %s\n", (unsigned long long)seed, text);
            fail_msg("a wall of %g, %zu sealed tiles, room for %zu", found.wall, sealed, room);
        }
        shore_count += found.count;
        crossed += has_river;
        buildings += all.count;
        spawns += has_spawn;
        free(all.at);
        free(text);
        close_scene(&opened);
    }
    print_message("%zu shores, %zu rivers through structures, %zu buildings, %zu spawns\n",
                  shore_count, crossed, buildings, spawns);
    assert_true(shore_count > 1000 * seed_count && crossed > seed_count / 3 &&
                buildings > 2 * seed_count && spawns > seed_count / 2);
}

int main(int count, char **arguments) {
    seed_count = seeds_to_try(60, 12);
    read_seeds(count, arguments, &first_seed, &seed_count);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(overlays_leave_water_in_a_bed_with_sloping_banks),
        cmocka_unit_test(an_overlay_has_its_own_height_wherever_that_leaves_the_banks_standing),
        cmocka_unit_test(a_river_runs_through_a_pinned_structure_whose_rooms_stay_open),
        cmocka_unit_test(a_building_without_containers_has_a_way_into_every_room),
        cmocka_unit_test(a_sealed_room_opens_by_one_inner_wall_and_keeps_its_containers),
        cmocka_unit_test(trees_slopes_and_ledges_do_not_shut_the_player_in),
        cmocka_unit_test(random_places_keep_the_three_rules),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
