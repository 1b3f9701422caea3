// What structures are like inside: their plans, and the ways to their containers.
#include "exploring.h"

static const char *const RUINS[] = {"warehouse",     "laboratory", "encampment",
                                    "mine_entrance", "reactor",    "bio_dome"};

/// @return For each cell, whether it can be walked to from the chart's edge. The caller frees it.
static bool *reach_from_outside(const scene *opened, const chart *tiles) {
    bool *is_open = walkable_cells(opened, tiles);
    bool *is_reached = allocate(tiles->count, sizeof *is_reached);
    for (size_t i = 0; i < tiles->count; i++) {
        if (is_open[i] && (i % tiles->columns == 0 || i < tiles->columns)) {
            const piece reached = flood(tiles, is_open, i);
            for (size_t n = 0; n < reached.count; n++) {
                is_reached[reached.at[n]] = true;
            }
            free(reached.at);
        }
    }
    free(is_open);
    return is_reached;
}

/// @return How many containers the structure has. Each, and its shaft, must be within reach.
static size_t check_access(const scene *opened, const fwl_feature *own, uint32_t border) {
    const chart tiles = chart_of(opened, "tile", own->bounds, border, 0);
    const details found = describe(opened, own->id);
    bool *is_reached = reach_from_outside(opened, &tiles);
    size_t containers = 0;
    for (const fwl_detail *detail = found.at; detail < found.at + found.count; detail++) {
        if (detail->type == FWL_DETAIL_CONTAINER) {
            const size_t at = cell_of(&tiles, detail->x, detail->y);
            assert_int_equal(tiles.at[at], detail->index);
            assert_true(is_reached[at - 1] || is_reached[at + 1] ||
                        is_reached[at - tiles.columns] || is_reached[at + tiles.columns]);
            containers++;
        } else if (detail->type == FWL_DETAIL_SHAFT && detail->index == 0) {
            assert_true(is_reached[cell_of(&tiles, detail->x, detail->y)]);
        }
    }
    free(is_reached);
    free(found.at);
    free(tiles.at);
    return containers;
}

static void every_container_in_survival_can_be_walked_to(void **state) {
    (void)state;
    scene opened = open_scene(read_file(SURVIVAL), 0, NULL);
    const uint64_t seeds = seeds_to_try(20, 4);
    size_t checked = 0;
    for (uint64_t seed = 0; seed < seeds; seed++) {
        reseed(&opened, seed);
        const features all = list_features(&opened, area_around(FWL_KIND_STRUCTURE, 0, 0, 2000));
        for (size_t n = 0; n < all.count; n++, checked++) {
            assert_true(check_access(&opened, &all.at[n], 14) > 0);
        }
        free(all.at);
    }
    assert_true(checked > 20 * seeds);
    close_scene(&opened);
}

static void levelling_never_walls_a_structure_in_with_solid_ground(void **state) {
    (void)state;
    scene opened = open_scene(
        edit(read_file(OUTPOSTS), "'slope > 0.55'", "'slope < 0.001 or slope > 0.55'"), 0, NULL);
    for (uint64_t seed = 0; seed < 10; seed++) {
        reseed(&opened, seed);
        const features all = list_features(&opened, area_around(FWL_KIND_STRUCTURE, 0, 0, 300));
        for (size_t n = 0; n < all.count; n++) {
            check_access(&opened, &all.at[n], 0);
        }
        free(all.at);
    }
    close_scene(&opened);
}

#define PICK(random, choices) pick(random, choices, COUNT(choices))

static const char *pick(uint64_t *random, const char *const *choices, size_t count) {
    return choices[(size_t)(next_random(random) * (double)count)];
}

/// Appends `form`, with a random choice from the list that each capital letter names.
static size_t write_at_random(char *text, const char *form, uint64_t *random) {
    static const char *const tiles[] = {"'wall'", "'wall'", "'box'", "'floor'", "'floor'", "'mat'"};
    static const char *const rooms[] = {"3", "[3, 5]", "[3, 128]", "9", "128"};
    static const char *const counts[] = {"0", "1", "[1, 6]", "16"};
    static const char *const many[] = {"0", "1", "[2, 9]", "40", "1024"};
    static const char *const shares[] = {"0", "0.3", "0.7", "1"};
    static const char *const sizes[] = {"0.01", "[0.01, 1]", "0.5", "1", "1"};
    static const char *const places[] = {"'middle'", "'anywhere'"};
    static const char *const patterns[] = {"'random'", "'walls'", "'rows'", "'patches'"};
    size_t length = 0;
    for (; *form; form++) {
        const char plain[] = {*form, 0};
        const char *word = *form == 'T'   ? PICK(random, tiles)
                           : *form == 'R' ? PICK(random, rooms)
                           : *form == 'C' ? PICK(random, counts)
                           : *form == 'M' ? PICK(random, many)
                           : *form == 'S' ? PICK(random, shares)
                           : *form == 'Z' ? PICK(random, sizes)
                           : *form == 'L' ? PICK(random, places)
                           : *form == 'P' ? PICK(random, patterns)
                                          : plain;
        length += (size_t)sprintf(text + length, "%s", word);
    }
    return length;
}

static const char *random_recipe(uint64_t *random) {
    static const char *const forms[] = {
        "'rooms', 'wall': T, 'floor': T, 'door': T, 'room': R, 'doors': C, 'omit': S",
        "'rooms', 'wall': T, 'floor': T, 'path': T, 'room': R, 'doors': C, 'omit': S",
        "'huts', 'wall': T, 'floor': T, 'door': T, 'path': T, 'room': R, 'count': M, 'round': S",
        "'shell', 'wall': T, 'floor': T, 'door': T, 'rings': [0, 8], 'count': M, 'doors': C",
        "'shell', 'wall': T, 'floor': T, 'path': T, 'rings': 8, 'count': M, 'doors': C",
        "'template', 'key': {'a': T}, 'rows': ['a'], 'count': M",
        "'scatter', 'tile': T, 'amount': S, 'pattern': P",
        "'scatter', 'tile': 'box', 'on': [T], 'count': M, 'pattern': P",
        "'decay', 'amount': S, 'pattern': P, 'into': {'wall': T, 'floor': T, 'mat': ''}",
        "'crater', 'floor': T, 'wall': T, 'depth': M",
        "'template', 'key': {'a': T, 'b': T}, 'rows': ['aaaaa', 'a b'], 'floor': T, 'count': M"};
    static const char *const sizes[] = {"3",  "[3, 6]",   "[4, 9]",   "7",         "[7, 20]",
                                        "16", "[12, 50]", "[7, 128]", "[127, 128]"};
    const char *size = PICK(random, sizes);
    // These cannot hold the last form.
    const bool is_tiny = size == sizes[0] || size == sizes[1] || size == sizes[2];
    char parts[2048];
    size_t length = 0;
    for (int left = 1 + (int)(next_random(random) * 5); left > 0; left--) {
        length += write_at_random(parts + length, "{'size': Z, 'place': L, 'part': ", random);
        length +=
            write_at_random(parts + length, pick(random, forms, COUNT(forms) - is_tiny), random);
        length += write_at_random(parts + length, "},", random);
    }
    return json("{'format': 1, 'biomes': [{'name': 'land', 'height': 5}], 'tiles': ["
                "{'name': 'box', 'solid': true}, {'name': 'mat'}, {'name': 'wall', 'solid': true},"
                "{'name': 'floor'}, {'name': 'hole'}], 'items': ['a'], 'spawn': {'room': 1},"
                "'loot': [{'name': 't', 'rolls': 0, 'entries': [{'item': 'a'}]}],"
                "'underground': {'entrance': 's', 'levels': 1, 'radius': 16, 'rock': 'wall',"
                "'floor': 'floor', 'shaft': 'hole', 'ladder': 'hole'},"
                "'structures': [{'name': 's', 'spacing': 200, 'size': %s, 'margin': %d, %s"
                "'containers': {'box': 't', 'mat': 't'}, 'parts': [%s]}]}",
                size, length % 2 ? 0 : 3, length % 3 ? "" : "'opening': 'floor',", parts);
}

static void any_parts_at_any_size_stay_inside_and_leave_a_way_to_each_container(void **state) {
    (void)state;
    uint64_t random = 1;
    for (uint64_t seed = 0, seeds = seeds_to_try(800, 200); seed < seeds; seed++) {
        scene opened = open_scene(random_recipe(&random), seed, NULL);
        const features all =
            list_features(&opened, area_of(FWL_KIND_STRUCTURE, 200, 200, 400, 200));
        assert_int_equal(all.count, 2);
        for (const fwl_feature *own = all.at; own < all.at + all.count; own++) {
            const double *box = own->bounds;
            const double inner[] = {box[0] + 1, box[1] + 1, box[2] - 2, box[3] - 2};
            const chart inside = chart_of(&opened, "tile", inner, 0, 0);
            const chart whole = chart_of(&opened, "tile", inner, 1, 0);
            const uint32_t land = find(&opened, FWL_KIND_TILE, "land");
            assert_int_equal(count_of(&whole, land) - count_of(&inside, land),
                             whole.count - inside.count);
            assert_int_equal(check_access(&opened, own, 0),
                             count_of(&inside, 0) + count_of(&inside, 1));
            free(inside.at);
            free(whole.at);
        }
        free(all.at);
        close_scene(&opened);
    }
}

/// @return The solid tiles of a structure, in a square about its anchor. The caller frees them.
static bool *plan_of(const scene *opened, const fwl_feature *own, size_t side) {
    const chart tiles = chart_of(opened, "tile", own->bounds, 0, 0);
    bool *is_open = walkable_cells(opened, &tiles);
    bool *plan = allocate(side * side, sizeof *plan);
    const size_t west = side / 2 - (size_t)(own->x - tiles.x);
    const size_t south = side / 2 - (size_t)(own->y - tiles.y);
    for (size_t i = 0; i < tiles.count; i++) {
        plan[(south + i / tiles.columns) * side + west + i % tiles.columns] = !is_open[i];
    }
    free(is_open);
    free(tiles.at);
    return plan;
}

static void plans_differ_without_their_decay_and_furniture(void **state) {
    (void)state;
    enum { PLANS = 20, SIDE = 128 };
    const char *text = edit(read_file(SURVIVAL), "'part': 'decay'", "'chance': 0, 'part': 'decay'");
    scene opened =
        open_scene(edit(text, "'part': 'scatter'", "'chance': 0, 'part': 'scatter'"), 1, NULL);
    for (size_t kind = 0; kind < COUNT(RUINS); kind++) {
        bool *plans[PLANS];
        for (size_t a = 0; a < PLANS; a++) {
            const fwl_feature own = locate(&opened, RUINS[kind], 20000.0 * (double)a, 0);
            plans[a] = plan_of(&opened, &own, SIDE);
            for (size_t b = 0; b < a; b++) {
                size_t either = 0;
                size_t both = 0;
                for (size_t i = 0; i < (size_t)SIDE * SIDE; i++) {
                    either += plans[a][i] || plans[b][i];
                    both += plans[a][i] && plans[b][i];
                }
                if (both > either * 95 / 100) {
                    fail_msg("the %s at %g, %g repeats an earlier one", RUINS[kind], own.x, own.y);
                }
            }
        }
        for (size_t n = 0; n < PLANS; n++) {
            free(plans[n]);
        }
    }
    close_scene(&opened);
}

static void each_ruin_has_what_marks_it_out(void **state) {
    (void)state;
    static const struct {
        const char *ruin, *tile;
        size_t least;
    } marks[] = {
        {"warehouse", "shelf", 10}, {"warehouse", "wall", 50},     {"laboratory", "door", 15},
        {"laboratory", "deck", 80}, {"laboratory", "console", 10}, {"encampment", "fire_pit", 1},
        {"encampment", "door", 3},  {"mine_entrance", "shaft", 1}, {"reactor", "slag", 100},
        {"reactor", "debris", 60},  {"bio_dome", "glass", 50},     {"bio_dome", "vine", 40},
        {"bio_dome", "fern", 20}};
    scene opened = open_scene(read_file(SURVIVAL), 0, NULL);
    for (uint64_t seed = 0, seeds = seeds_to_try(40, 4); seed < seeds; seed++) {
        reseed(&opened, seed);
        for (size_t n = 0; n < COUNT(marks); n++) {
            const fwl_feature own = locate(&opened, marks[n].ruin, 0, 0);
            const chart tiles = chart_of(&opened, "tile", own.bounds, 0, 0);
            const size_t count = count_of(&tiles, find(&opened, FWL_KIND_TILE, marks[n].tile));
            if (count < marks[n].least) {
                fail_msg("seed %d: the %s has %zu of %s", (int)seed, marks[n].ruin, count,
                         marks[n].tile);
            }
            free(tiles.at);
        }
        const fwl_feature reactor = locate(&opened, "reactor", 0, 0);
        assert_true(sample_at(&opened, "height", reactor.x, reactor.y) < reactor.height - 1);
    }
    close_scene(&opened);
}

static void a_template_is_drawn_north_first(void **state) {
    (void)state;
    scene opened = open_scene(
        json(
            "{'format': 1, 'biomes': [{'name': 'land'}], 'tiles': [{'name': 'a'}, {'name': 'b'}],"
            "'structures': [{'name': 's', 'at': [50, 60], 'size': 5, 'parts': [{'part': 'template',"
            "'turn': false, 'key': {'a': 'a', 'b': 'b'}, 'rows': ['aab', ' b', 'b a']}]}]}"),
        1, NULL);
    static const float from_the_south[] = {1, 2, 0, 2, 1, 2, 0, 0, 1};
    float *tiles = sample(&opened, "tile", grid_of(49, 59, 1, 3, 3));
    assert_memory_equal(tiles, from_the_south, sizeof from_the_south);
    free(tiles);
    close_scene(&opened);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_container_in_survival_can_be_walked_to),
        cmocka_unit_test(levelling_never_walls_a_structure_in_with_solid_ground),
        cmocka_unit_test(any_parts_at_any_size_stay_inside_and_leave_a_way_to_each_container),
        cmocka_unit_test(plans_differ_without_their_decay_and_furniture),
        cmocka_unit_test(each_ruin_has_what_marks_it_out),
        cmocka_unit_test(a_template_is_drawn_north_first),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
