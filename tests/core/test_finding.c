// Locating, surveying and searching, each against a plain count.
#include "exploring.h"

static bool is_nearer(const fwl_quest *quest, const fwl_feature *a, const fwl_feature *best) {
    const double own = pow(a->x - quest->x, 2) + pow(a->y - quest->y, 2);
    const double other = pow(best->x - quest->x, 2) + pow(best->y - quest->y, 2);
    if (own > quest->within * quest->within || best->size == 0) {
        return own <= quest->within * quest->within;
    }
    return own != other ? own < other : a->y != best->y ? a->y < best->y : a->x < best->x;
}

/// @return A feature whose size is 0 if there is none.
static fwl_feature nearest_in_chart(const fwl_quest *quest, const chart *biomes, uint32_t biome) {
    fwl_feature best = {0};
    for (size_t i = 0; i < biomes->count; i++) {
        if (biomes->at[i] == (float)biome) {
            const size_t row = i / biomes->columns;
            const fwl_feature own = {.size = sizeof own,
                                     .kind = FWL_KIND_BIOME,
                                     .index = biome,
                                     .x = biomes->x + (double)(i % biomes->columns),
                                     .y = biomes->y + (double)row};
            best = is_nearer(quest, &own, &best) ? own : best;
        }
    }
    return best;
}

/// @return 1 if there is one to find.
static size_t check_quest(const scene *opened, const fwl_quest *quest,
                          const fwl_feature *expected) {
    fwl_feature found = {.size = sizeof found};
    fwl_error error;
    const fwl_status status = fwl_locate(opened->context, quest, &found, &error);
    if (expected->size == 0) {
        char words[80];
        snprintf(words, sizeof words, "is not within %g units", quest->within);
        assert_int_equal(status, FWL_ERROR_NOT_FOUND);
        assert_contains(error.message, words);
        return 0;
    }
    expect_ok(status, &error);
    if (expected->kind == FWL_KIND_BIOME) {
        assert_true(found.kind == expected->kind && found.index == expected->index);
        assert_true(found.x == expected->x && found.y == expected->y);
    } else {
        assert_same_feature(&found, expected);
    }
    return 1;
}

/// Whole and half coordinates make ties. Some are far out.
static fwl_quest random_quest(uint64_t *random, double reach) {
    const double far = next_random(random) < 0.3 ? -9.9e11 : 0;
    const double x = far + floor(next_random(random) * 600 - 300) / 2;
    const double y = floor(next_random(random) * 600 - 300) / 2;
    return (fwl_quest){.size = sizeof(fwl_quest), .x = x, .y = y, .within = reach};
}

static void locate_finds_the_nearest_point_of_each_biome_and_overlay(void **state) {
    (void)state;
    uint64_t random = 1;
    size_t found = 0;
    for (uint64_t seed = 0; seed < 18; seed++) {
        scene opened = open_scene(read_file(seed % 3 ? OUTPOSTS : SURVIVAL), seed, NULL);
        fwl_quest quest = random_quest(&random, seed % 3 ? 90 : 260);
        const chart biomes =
            chart_of(&opened, "biome", (double[]){floor(quest.x), floor(quest.y), 2, 2},
                     (uint32_t)quest.within, 0);
        for (uint32_t n = 0; n < fwl_world_count(opened.world, FWL_KIND_BIOME); n++) {
            const fwl_feature expected = nearest_in_chart(&quest, &biomes, n);
            quest.name = name_of(&opened, FWL_KIND_BIOME, n);
            found += check_quest(&opened, &quest, &expected);
        }
        free(biomes.at);
        close_scene(&opened);
    }
    assert_true(found > 50);
}

static void locate_finds_the_nearer_of_two_lone_samples_at_any_distance(void **state) {
    (void)state;
    uint64_t random = 1;
    for (int n = 0; n < 300; n++) {
        const fwl_quest quest = {.size = sizeof quest,
                                 .name = "lone",
                                 .x = 1e5 * next_random(&random),
                                 .y = -1e5 * next_random(&random),
                                 .within = 1e9};
        const double distance = pow(9e8, next_random(&random));
        double places[2][2];
        for (int i = 0; i < 2; i++) {
            const double angle = 7 * next_random(&random);
            places[i][0] = floor(quest.x + (distance * (1 + 0.01 * i) + 3 * i) * cos(angle));
            places[i][1] = floor(quest.y + (distance * (1 + 0.01 * i) + 3 * i) * sin(angle));
        }
        scene opened =
            open_scene(json("{'format': 1, 'biomes': [{'name': 'rest'}, {'name': 'lone', 'when':"
                            "'x == %.0f and y == %.0f or x == %.0f and y == %.0f'}]}",
                            places[0][0], places[0][1], places[1][0], places[1][1]),
                       1, NULL);
        fwl_feature found = {.size = sizeof found};
        assert_int_equal(fwl_locate(opened.context, &quest, &found, NULL), FWL_OK);
        assert_true(found.x == places[0][0] && found.y == places[0][1]);
        close_scene(&opened);
    }
}

static size_t check_kind(const scene *opened, fwl_quest quest, fwl_kind kind) {
    fwl_world_info info = {.size = sizeof info};
    fwl_world_get_info(opened->world, &info, NULL);
    const uint32_t count = fwl_world_count(opened->world, kind);
    fwl_feature *best = allocate(count, sizeof *best);
    fwl_area area = area_around(kind, quest.x, quest.y, quest.within + 1);
    for (; area.level <= info.levels; area.level++) {
        const features all = list_features(opened, area);
        for (const fwl_feature *own = all.at; own < all.at + all.count; own++) {
            if ((!quest.flags || own->level == quest.level) &&
                is_nearer(&quest, own, &best[own->index])) {
                best[own->index] = *own;
            }
        }
        free(all.at);
    }
    size_t found = 0;
    for (uint32_t n = 0; n < count; n++) {
        quest.name = name_of(opened, kind, n);
        found += check_quest(opened, &quest, &best[n]);
    }
    free(best);
    return found;
}

static void locate_finds_the_nearest_of_each_resource_and_structure(void **state) {
    (void)state;
    uint64_t random = 2;
    size_t resources = 0;
    size_t structures = 0;
    for (uint64_t seed = 0; seed < 18; seed++) {
        scene opened = open_scene(read_file(seed % 3 ? OUTPOSTS : SURVIVAL), seed, NULL);
        fwl_quest quest = random_quest(&random, seed % 3 ? 100 : 1500);
        structures += check_kind(&opened, quest, FWL_KIND_STRUCTURE);
        quest.within = seed % 3 ? 100 : 200;
        quest.flags = seed % 4 == 1 ? FWL_QUEST_ONE_LEVEL : 0;
        quest.level = 2;
        resources += check_kind(&opened, quest, FWL_KIND_RESOURCE);
        close_scene(&opened);
    }
    assert_true(resources > 50 && structures > 30);
}

static void locate_reaches_the_corner_of_the_world_and_no_further(void **state) {
    (void)state;
    scene opened = open_scene(json("{'format': 1, 'biomes': [{'name': 'land'}],"
                                   "'resources': [{'name': 'r', 'density': 1}]}"),
                              1, NULL);
    for (int sign = -1; sign <= 1; sign += 2) {
        const double edge = sign * FWL_MAX_COORDINATE;
        const fwl_feature found = locate(&opened, "r", edge, edge);
        assert_true(found.x == edge && found.y == edge);
        free(describe(&opened, found.id).at);
    }
    close_scene(&opened);
}

/// @return How many of each resource, then structure, are in a circle; then the loot, by item.
static double *count_plainly(const scene *opened, double radius) {
    const uint32_t resources = fwl_world_count(opened->world, FWL_KIND_RESOURCE);
    const uint32_t items = resources + fwl_world_count(opened->world, FWL_KIND_STRUCTURE);
    double *counts =
        allocate(items + fwl_world_count(opened->world, FWL_KIND_ITEM), sizeof(double));
    fwl_world_info info = {.size = sizeof info};
    fwl_world_get_info(opened->world, &info, NULL);
    const fwl_feature spawn = locate(opened, "spawn", 0, 0);
    for (fwl_area area = area_around(0, spawn.x, spawn.y, radius); area.level <= info.levels;
         area.level++) {
        const features all = list_features(opened, area);
        for (const fwl_feature *own = all.at; own < all.at + all.count; own++) {
            const bool is_built = own->kind == FWL_KIND_STRUCTURE;
            if (pow(own->x - spawn.x, 2) + pow(own->y - spawn.y, 2) > radius * radius) {
                continue;
            }
            counts[(is_built ? resources : 0) + own->index]++;
            const details found = is_built ? describe(opened, own->id) : (details){0};
            for (size_t n = 0; n < found.count; n++) {
                if (found.at[n].type == FWL_DETAIL_LOOT) {
                    counts[items + found.at[n].index] += found.at[n].count;
                }
            }
            free(found.at);
        }
        free(all.at);
    }
    return counts;
}

static void a_survey_counts_and_rates_what_is_in_its_circle(void **state) {
    (void)state;
    for (uint64_t seed = 0; seed < 12; seed++) {
        scene opened = open_scene(read_file(seed % 2 ? SURVIVAL : OUTPOSTS), seed, NULL);
        const double radius = seed % 2 ? 256 : 130.5;
        const uint32_t resources = fwl_world_count(opened.world, FWL_KIND_RESOURCE);
        const uint32_t items = resources + fwl_world_count(opened.world, FWL_KIND_STRUCTURE);
        fwl_tally *tallies = survey(&opened, seed % 2 ? 0 : radius);
        double *counts = count_plainly(&opened, radius);
        for (uint32_t n = 0; n < resources; n++) {
            const double density = counts[n] / (PI * radius * radius);
            assert_int_equal(tallies[n].rating,
                             (density > 0) + (density >= 1e-4) + (density >= 2e-3));
            for (uint32_t at = 0; at < entry_of(&opened, FWL_KIND_RESOURCE, n).link_count; at++) {
                const fwl_link link = link_of(&opened, FWL_KIND_RESOURCE, n, at);
                if (link.role == FWL_ROLE_YIELD && tallies[n].within_reach) {
                    counts[items + link.index] += counts[n] * link.count;
                }
            }
        }
        for (uint32_t n = 0; n < items + fwl_world_count(opened.world, FWL_KIND_ITEM); n++) {
            assert_near((double)tallies[n].count, counts[n], 0);
        }
        free(counts);
        free(tallies);
        close_scene(&opened);
    }
}

static void a_survey_counts_tools_and_shared_ingredients(void **state) {
    (void)state;
    // There are 10 branches and 3 ores. Then the ore, the ingot and the raft may be within reach.
    static const struct {
        const char *spade, *raft;
        uint32_t has_ore, has_raft;
    } cases[] = {{"'needs': {'branch': 10}", "{'plank': 2, 'branch': 2}", 1, 1},
                 {"'needs': {'branch': 11}", "{'plank': 2, 'branch': 3}", 0, 0},
                 {"'needs': {'ore': 1}", "{'plank': 3}", 0, 0},
                 {"'needs': {'branch': 1}, 'tools': ['plank']", "{'ingot': 1}", 1, 1},
                 {"'needs': {'branch': 1}, 'tools': ['saw']", "{'ingot': 1}", 0, 0},
                 {"'needs': {'plank': 1}", "{'ingot': 1, 'ore': 1}", 1, 0}};
    for (size_t n = 0; n < COUNT(cases); n++) {
        scene opened = open_scene(
            json("{'format': 1, 'biomes': [{'name': 'land'}], 'items': ['ore', 'branch', 'saw'],"
                 "'crafts': [{'name': 'spade', %s}, {'name': 'raft', 'needs': %s},"
                 "{'name': 'ingot', 'needs': {'ore': 3}}, {'name': 'plank', 'needs': {'branch': "
                 "4}}],"
                 "'resources': [{'name': 'lode', 'density': 1, 'where': 'y == 3 and abs(x) < 2',"
                 "'yields': {'ore': 1}, 'tools': ['spade']}, {'name': 'twig', 'density': 1,"
                 "'where': 'y == 5 and abs(x) < 3', 'yields': {'branch': 2}}]}",
                 cases[n].spade, cases[n].raft),
            n, NULL);
        fwl_tally *tallies = survey(&opened, 20);
        const fwl_tally *items = tallies + 2;
        const uint32_t has_ore = cases[n].has_ore;
        assert_int_equal(tallies[0].count, 3);
        assert_int_equal(tallies[0].within_reach, has_ore);
        assert_int_equal(tallies[0].lacks,
                         has_ore ? UINT32_MAX : find(&opened, FWL_KIND_ITEM, "spade"));
        assert_int_equal(items[0].count, 3 * has_ore);
        assert_int_equal(items[find(&opened, FWL_KIND_ITEM, "ingot")].within_reach, has_ore);
        assert_int_equal(items[find(&opened, FWL_KIND_ITEM, "ingot")].lacks,
                         has_ore ? UINT32_MAX : 0);
        assert_int_equal(items[find(&opened, FWL_KIND_ITEM, "raft")].within_reach,
                         cases[n].has_raft);
        free(tallies);
        close_scene(&opened);
    }
}

enum { SEEDS = 32, FIRST_SEED = 100, RADIUS = 60 };

typedef struct measures {
    double wetness, hills, pits, herbs, seams, houses, to_mine, to_pit, to_geode;
} measures;

static double distance_to(const scene *opened, const fwl_feature *spawn, const char *name) {
    const fwl_feature found = locate(opened, name, spawn->x, spawn->y);
    return hypot(found.x - spawn->x, found.y - spawn->y);
}

static measures measure_plainly(const scene *opened) {
    const fwl_feature spawn = locate(opened, "spawn", 0, 0);
    const chart biomes = chart_of(opened, "biome", spawn.bounds, RADIUS, 0);
    const chart bases = chart_of(opened, "base_biome", spawn.bounds, RADIUS, 0);
    const float pit = (float)find(opened, FWL_KIND_BIOME, "pit");
    double hills = 0;
    double pits = 0;
    double all = 0;
    for (int y = -RADIUS, i = 0; y <= RADIUS; y++) {
        for (int x = -RADIUS; x <= RADIUS; x++, i++) {
            all += x * x + y * y <= RADIUS * RADIUS;
            hills += x * x + y * y <= RADIUS * RADIUS && bases.at[i] == 2;
            pits += x * x + y * y <= RADIUS * RADIUS && biomes.at[i] == pit;
        }
    }
    double *counts = count_plainly(opened, RADIUS);
    const measures found = {entry_of(opened, FWL_KIND_TRAIT, 0).value,
                            hills / all,
                            pits / all,
                            counts[find(opened, FWL_KIND_RESOURCE, "herb")],
                            counts[find(opened, FWL_KIND_RESOURCE, "seam")],
                            counts[fwl_world_count(opened->world, FWL_KIND_RESOURCE) +
                                   find(opened, FWL_KIND_STRUCTURE, "house")],
                            distance_to(opened, &spawn, "mine"),
                            distance_to(opened, &spawn, "pit"),
                            distance_to(opened, &spawn, "geode")};
    free(counts);
    free(biomes.at);
    free(bases.at);
    return found;
}

static void a_search_lists_the_seeds_that_plain_measurement_does(void **state) {
    (void)state;
    static const char *const conditions[] = {
        "wetness > 0.02",
        "share(hills) > 0.15 and distance(mine) < 128",
        "share(pit) > share(hills) / 20",
        "count(herb) >= 130 or count(seam) > 20",
        "not (count(house) > 1) and wetness < 0",
        "distance(pit) < distance(mine)",
        "distance(geode) > 90 or 2 * distance(pit) + count(herb) <= 200"};
    bool expected[SEEDS][COUNT(conditions)];
    scene opened = open_scene(read_file(OUTPOSTS), 0, NULL);
    for (uint64_t n = 0; n < SEEDS; n++) {
        reseed(&opened, FIRST_SEED + n);
        const measures own = measure_plainly(&opened);
        const bool truths[] = {
            own.wetness > 0.02, own.hills > 0.15 && own.to_mine<128, own.pits> own.hills / 20,
            own.herbs >= 130 || own.seams > 20, !(own.houses > 1) && own.wetness < 0,
            own.to_pit<own.to_mine, own.to_geode> 90 || 2 * own.to_pit + own.herbs <= 200};
        memcpy(expected[n], truths, sizeof truths);
    }
    for (size_t n = 0; n < COUNT(conditions); n++) {
        uint64_t seeds[SEEDS];
        fwl_list list = list_for(seeds, sizeof *seeds, SEEDS);
        const fwl_seed_search search = {sizeof search, conditions[n], FIRST_SEED, SEEDS,
                                        .radius = RADIUS};
        fwl_error error;
        expect_ok(fwl_search(opened.recipe, &search, &list, &error), &error);
        assert_in_range(list.count, 3, SEEDS - 3);
        size_t at = 0;
        for (uint64_t seed = 0; seed < SEEDS; seed++) {
            assert_true(!expected[seed][n] ||
                        (at < list.count && seeds[at++] == FIRST_SEED + seed));
        }
        assert_int_equal(at, list.count);
    }
    close_scene(&opened);
}

static int32_t count_down(void *user, double progress) {
    (void)progress;
    return --*(int *)user >= 0;
}

/// @return How often it called back. It fails if that is more than `most`.
static int calls_of_search(const scene *opened, const char *where, int most) {
    int left = most;
    const fwl_seed_search search = {.size = sizeof search,
                                    .where = where,
                                    .seed_count = 20,
                                    .radius = 60000,
                                    .proceed = count_down,
                                    .proceed_user = &left};
    fwl_list list = list_for(NULL, 0, 0);
    assert_int_equal(fwl_search(opened->recipe, &search, &list, NULL), FWL_OK);
    assert_int_equal(list.count, 0);
    return most - left;
}

static void a_search_takes_the_cheapest_test_first(void **state) {
    (void)state;
    scene opened = open_scene(read_file(OUTPOSTS), 0, NULL);
    const int alone = calls_of_search(&opened, "distance(tent) > 10", 1000);
    // A count over this radius would call back thousands of times.
    assert_int_equal(calls_of_search(&opened, "count(herb) > 0 and distance(tent) > 10", alone),
                     alone);
    close_scene(&opened);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(locate_finds_the_nearest_point_of_each_biome_and_overlay),
        cmocka_unit_test(locate_finds_the_nearer_of_two_lone_samples_at_any_distance),
        cmocka_unit_test(locate_finds_the_nearest_of_each_resource_and_structure),
        cmocka_unit_test(locate_reaches_the_corner_of_the_world_and_no_further),
        cmocka_unit_test(a_survey_counts_and_rates_what_is_in_its_circle),
        cmocka_unit_test(a_survey_counts_tools_and_shared_ingredients),
        cmocka_unit_test(a_search_lists_the_seeds_that_plain_measurement_does),
        cmocka_unit_test(a_search_takes_the_cheapest_test_first),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
