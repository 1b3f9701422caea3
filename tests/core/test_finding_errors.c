// The open-ended calls with bad arguments, short lists, no memory, or a caller who cancels.
#include "exploring.h"

/// Each of these would run for hours.
static fwl_status start_long_call(const scene *opened, size_t call, patience *own) {
    static const char *const targets[] = {"nowhere", "nothing", "nobody"};
    static const char *const conditions[] = {"0", "count(nothing) > 0", "distance(nowhere) < 1e9"};
    fwl_list list = list_for(NULL, 0, 0);
    fwl_feature found = {.size = sizeof found};
    if (call < 3) {
        const fwl_quest quest = {.size = sizeof quest,
                                 .name = targets[call],
                                 .within = 1e9,
                                 .proceed = go_on,
                                 .proceed_user = own};
        return fwl_locate(opened->context, &quest, &found, NULL);
    }
    if (call < 6) {
        const fwl_seed_search search = {
            sizeof search, conditions[call - 3], 0, UINT64_MAX, 65536, NULL, go_on, own};
        return fwl_search(opened->recipe, &search, &list, NULL);
    }
    if (call < 9) {
        static const fwl_kind kinds[] = {0, FWL_KIND_RESOURCE, FWL_KIND_STRUCTURE};
        fwl_area area = area_around(kinds[call - 6], 0, 0, FWL_MAX_COORDINATE);
        area.proceed = go_on;
        area.proceed_user = own;
        return fwl_list_features(opened->context, &area, &list, NULL);
    }
    const fwl_survey_options options = {sizeof options, 65536, go_on, own};
    return fwl_survey(opened->context, &options, &list, NULL);
}

static void every_long_call_can_be_cancelled_and_leaves_the_context_sound(void **state) {
    (void)state;
    scene opened = open_scene(
        json("{'format': 1, 'biomes': [{'name': 'nowhere', 'when': 'x > 1e11'}, {'name': 'land'}],"
             "'resources': [{'name': 'nothing', 'density': {'nowhere': 0.1}},"
             "{'name': 'stone', 'density': 0.01}],"
             "'structures': [{'name': 'nobody', 'spacing': 50, 'chance': 0, 'size': 5, 'parts': "
             "[]}]}"),
        1, NULL);
    const fwl_feature before = locate(&opened, "stone", 70, 70);
    for (size_t call = 0; call < 20; call++) {
        patience own = {call % 2 ? 1 : 4, 0};
        assert_int_equal(start_long_call(&opened, call / 2, &own), FWL_ERROR_CANCELLED);
        assert_int_equal(own.calls_left, 0);
        const fwl_feature after = locate(&opened, "stone", 70, 70);
        assert_same_feature(&after, &before);
    }
    close_scene(&opened);
}

static fwl_status list_something(const scene *opened, size_t call, fwl_list *list) {
    const fwl_area area = area_around(0, 0, 0, 40);
    const fwl_seed_search search = {sizeof search, "distance(house) > 0", .seed_count = 5};
    fwl_feature found = locate(opened, "house", 0, 0);
    const fwl_id id = found.id;
    const fwl_survey_options options = {sizeof options, .radius = 30};
    return call == 0   ? fwl_list_features(opened->context, &area, list, NULL)
           : call == 1 ? fwl_describe(opened->context, &id, &found, list, NULL)
           : call == 2 ? fwl_survey(opened->context, &options, list, NULL)
                       : fwl_search(opened->recipe, &search, list, NULL);
}

static const size_t ELEMENT_SIZES[] = {sizeof(fwl_feature), sizeof(fwl_detail), sizeof(fwl_tally),
                                       sizeof(uint64_t)};

static void a_short_list_gets_what_fits_and_the_whole_count(void **state) {
    (void)state;
    scene opened = open_scene(read_file(OUTPOSTS), 1, NULL);
    for (size_t call = 0; call < COUNT(ELEMENT_SIZES); call++) {
        const size_t size = ELEMENT_SIZES[call];
        unsigned char *memory = memset(allocate(3, size), 0xAB, 3 * size);
        fwl_list empty = list_for(NULL, 0, 0);
        fwl_list two = list_for(memory, size, 2);
        assert_int_equal(list_something(&opened, call, &empty), FWL_OK);
        assert_int_equal(list_something(&opened, call, &two), FWL_OK);
        assert_true(two.count > 2 && two.count == empty.count);
        assert_true(memory[size + 1] == 0 && memory[2 * size] == 0xAB);
        two.element_size -= 4;
        assert_int_equal(list_something(&opened, call, &two), FWL_ERROR_ARGUMENT);
        two = list_for(NULL, size, 2);
        assert_int_equal(list_something(&opened, call, &two), FWL_ERROR_ARGUMENT);
        assert_int_equal(list_something(&opened, call, NULL),
                         call == 1 ? FWL_OK : FWL_ERROR_ARGUMENT);
        free(memory);
    }
    close_scene(&opened);
}

static void a_list_of_longer_structs_is_filled_at_their_stride(void **state) {
    (void)state;
    struct {
        fwl_feature known;
        uint64_t later;
    } longer[2];
    memset(longer, 0xFF, sizeof longer);
    scene opened = open_scene(read_file(OUTPOSTS), 1, NULL);
    const features all = list_features(&opened, area_around(0, 0, 0, 40));
    fwl_list list = list_for(longer, sizeof *longer, COUNT(longer));
    assert_int_equal(list_something(&opened, 0, &list), FWL_OK);
    assert_true(is_same_id(longer[1].known.id, all.at[1].id));
    assert_true(longer[1].known.size == sizeof *longer && longer[1].later == 0);
    free(all.at);
    close_scene(&opened);
}

static fwl_status use_with(ledger *book, const char *text, scene *opened) {
    const fwl_allocator allocator = allocator_for(book);
    const fwl_recipe_options options = {.size = sizeof options, .allocator = &allocator};
    const fwl_seed_search search = {sizeof search, "count(herb) >= 0", .seed_count = 1,
                                    .radius = 9};
    const fwl_survey_options circle = {sizeof circle, .radius = 9};
    fwl_list list = list_for(NULL, 0, 0);
    fwl_status status = fwl_recipe_parse(text, strlen(text), &options, &opened->recipe, NULL);
    status = status ? status : fwl_world_create(opened->recipe, 1, NULL, &opened->world, NULL);
    status = status ? status : fwl_context_create(opened->world, NULL, &opened->context, NULL);
    status = status ? status : fwl_survey(opened->context, &circle, &list, NULL);
    return status ? status : fwl_search(opened->recipe, &search, &list, NULL);
}

static void memory_that_is_not_zeroed_gives_the_same_features(void **state) {
    (void)state;
    ledger book = {0};
    scene dirty = {0};
    assert_int_equal(use_with(&book, read_file(OUTPOSTS), &dirty), FWL_OK);
    scene clean = open_scene(read_file(OUTPOSTS), 1, NULL);
    const uint64_t calls = book.calls;
    const features a = list_features(&dirty, area_around(0, 0, 0, 150));
    const features b = list_features(&clean, area_around(0, 0, 0, 150));
    assert_int_equal(a.count, b.count);
    for (size_t n = 0; n < a.count; n++) {
        assert_same_feature(&a.at[n], &b.at[n]);
    }
    assert_int_equal(book.calls, calls);
    free(a.at);
    free(b.at);
    close_scene(&dirty);
    close_scene(&clean);
}

static void bad_areas_and_levels_are_refused(void **state) {
    (void)state;
    static const struct {
        fwl_area area;
        fwl_status status;
    } cases[] = {{{sizeof(fwl_area), .width = -1}, FWL_ERROR_ARGUMENT},
                 {{sizeof(fwl_area), .height = NAN}, FWL_ERROR_ARGUMENT},
                 {{sizeof(fwl_area), .x = NAN}, FWL_ERROR_RANGE},
                 {{sizeof(fwl_area), .width = INFINITY}, FWL_ERROR_RANGE},
                 {{sizeof(fwl_area), .y = 1e12, .height = 2}, FWL_ERROR_RANGE},
                 {{sizeof(fwl_area), .kind = FWL_KIND_TILE}, FWL_ERROR_ARGUMENT},
                 {{sizeof(fwl_area), .level = 3}, FWL_ERROR_ARGUMENT},
                 {{sizeof(fwl_area), .flags = 2}, FWL_ERROR_UNSUPPORTED},
                 {{0, .width = 1}, FWL_ERROR_ARGUMENT},
                 {{sizeof(fwl_area), .x = 40.5, .y = -30, .height = 9}, FWL_OK}};
    scene opened = open_scene(read_file(OUTPOSTS), 1, NULL);
    fwl_list list = list_for(NULL, 0, 0);
    for (size_t n = 0; n < COUNT(cases); n++) {
        assert_int_equal(fwl_list_features(opened.context, &cases[n].area, &list, NULL),
                         cases[n].status);
        assert_int_equal(list.count, 0);
    }
    assert_int_equal(fwl_list_features(NULL, &cases[0].area, &list, NULL), FWL_ERROR_ARGUMENT);
    assert_int_equal(fwl_list_features(opened.context, NULL, &list, NULL), FWL_ERROR_ARGUMENT);
    float value = 0;
    const fwl_output output = floats_for(0, &value, 1);
    const fwl_grid grid = {sizeof grid, .columns = 1, .rows = 1, .level = 3};
    const fwl_points points = {sizeof points, 1, (double[]){0, 0}, 3};
    fwl_error error;
    assert_int_equal(fwl_fill_points(opened.context, &points, &output, 1, NULL),
                     FWL_ERROR_ARGUMENT);
    assert_int_equal(fwl_fill_grid(opened.context, &grid, &output, 1, &error), FWL_ERROR_ARGUMENT);
    assert_contains(error.message, "no level 3; the deepest is 2");
    close_scene(&opened);
}

static void bad_quests_and_surveys_are_refused(void **state) {
    (void)state;
    static const struct {
        fwl_quest quest;
        fwl_status status;
        const char *message;
    } cases[] = {
        {{sizeof(fwl_quest), .name = NULL}, FWL_ERROR_ARGUMENT, "name"},
        {{sizeof(fwl_quest), .name = "huose"}, FWL_ERROR_NOT_FOUND, "did you mean \"house\"?"},
        {{sizeof(fwl_quest), .name = "house", .within = -1},
         FWL_ERROR_ARGUMENT,
         "fwl_quest.within"},
        {{sizeof(fwl_quest), .name = "house", .within = NAN},
         FWL_ERROR_ARGUMENT,
         "fwl_quest.within"},
        {{sizeof(fwl_quest), .name = "house", .within = 2e9},
         FWL_ERROR_ARGUMENT,
         "fwl_quest.within"},
        {{sizeof(fwl_quest), .name = "house", .y = -2e12}, FWL_ERROR_RANGE, "y = "},
        {{sizeof(fwl_quest), .name = "seam", .level = 9}, FWL_ERROR_ARGUMENT, "level 9"},
        {{sizeof(fwl_quest), .name = "beacon", .x = 9000},
         FWL_ERROR_NOT_FOUND,
         "not within 8192 units"}};
    scene opened = open_scene(read_file(OUTPOSTS), 1, NULL);
    fwl_error error;
    for (size_t n = 0; n < COUNT(cases); n++) {
        fwl_feature found = {.size = sizeof found};
        assert_int_equal(fwl_locate(opened.context, &cases[n].quest, &found, &error),
                         cases[n].status);
        assert_contains(error.message, cases[n].message);
    }
    const fwl_quest item = {sizeof item, .name = "house"};
    assert_int_equal(fwl_locate(opened.context, &item, NULL, NULL), FWL_ERROR_ARGUMENT);
    assert_int_equal(fwl_locate(opened.context, &item, &(fwl_feature){0}, NULL),
                     FWL_ERROR_ARGUMENT);
    static const double radii[] = {-1, 65537, NAN};
    for (size_t n = 0; n < COUNT(radii); n++) {
        const fwl_survey_options options = {sizeof options, .radius = radii[n]};
        fwl_list list = list_for(NULL, 0, 0);
        assert_int_equal(fwl_survey(opened.context, &options, &list, NULL), FWL_ERROR_ARGUMENT);
    }
    close_scene(&opened);
}

static void an_id_with_any_bit_changed_is_another_feature_or_none(void **state) {
    (void)state;
    static const char *const names[] = {"house", "beacon", "geode", "seam"};
    scene opened = open_scene(read_file(OUTPOSTS), 1, NULL);
    for (size_t n = 0; n < COUNT(names); n++) {
        const fwl_id own = locate(&opened, names[n], 0, 0).id;
        for (uint32_t bit = 0; bit < 128; bit++) {
            const uint64_t mask = UINT64_C(1) << bit % 64;
            const fwl_id id = {own.high ^ (bit < 64 ? mask : 0), own.low ^ (bit < 64 ? 0 : mask)};
            fwl_feature found = {.size = sizeof found};
            const fwl_status status = fwl_describe(opened.context, &id, &found, NULL, NULL);
            assert_int_equal(status, is_same_id(found.id, id) ? FWL_OK : FWL_ERROR_NOT_FOUND);
        }
    }
    close_scene(&opened);
}

static void a_bad_condition_is_an_error_at_its_column(void **state) {
    (void)state;
    static const struct {
        const char *where;
        uint32_t column;
        const char *message;
    } cases[] = {{"share(hils) > 0.3", 7, "did you mean \"hills\"?"},
                 {"1 and count(lake) > 0", 13, "lake"},
                 {"share(house) > 0", 7, "house"},
                 {"wetnes > 0", 1, "did you mean \"wetness\"?"},
                 {"land > 0", 1, "only traits"},
                 {"x > 0", 1, "no x or y"},
                 {"distance(mine) <", 17, ""},
                 {"", 1, ""}};
    scene opened = open_scene(read_file(OUTPOSTS), 1, NULL);
    fwl_list list = list_for(NULL, 0, 0);
    fwl_seed_search search = {.size = sizeof search};
    assert_int_equal(fwl_search(opened.recipe, &search, &list, NULL), FWL_ERROR_ARGUMENT);
    for (size_t n = 0; n < COUNT(cases); n++) {
        fwl_error error;
        search.where = cases[n].where;
        assert_int_equal(fwl_search(opened.recipe, &search, &list, &error), FWL_ERROR_RECIPE);
        assert_int_equal(error.column, cases[n].column);
        assert_contains(error.cause, cases[n].message);
    }
    search = (fwl_seed_search){sizeof search, "1", UINT64_MAX, .seed_count = 1};
    assert_int_equal(fwl_search(opened.recipe, &search, &list, NULL), FWL_OK);
    assert_int_equal(list.count, 1);
    search.seed_count = 2;
    assert_int_equal(fwl_search(opened.recipe, &search, &list, NULL), FWL_ERROR_ARGUMENT);
    close_scene(&opened);
}

static void a_world_of_tiny_islands_has_no_spawn(void **state) {
    (void)state;
    scene opened = open_scene(json("{'format': 1, 'biomes': [{'name': 'land', 'height': "
                                   "'9 - hypot(x, y)'}], 'spawn': {'room': 300}}"),
                              1, NULL);
    const fwl_quest quest = {sizeof quest, .name = "spawn"};
    const fwl_seed_search search = {sizeof search, "share(land) < 0.5 or share(land) >= 0.5",
                                    .seed_count = 2};
    fwl_feature found = {.size = sizeof found};
    fwl_list list = list_for(NULL, 0, 0);
    fwl_error error;
    assert_int_equal(fwl_locate(opened.context, &quest, &found, &error), FWL_ERROR_NOT_FOUND);
    assert_contains(error.message, "has no spawn");
    assert_int_equal(fwl_survey(opened.context, NULL, &list, NULL), FWL_ERROR_NOT_FOUND);
    assert_int_equal(fwl_search(opened.recipe, &search, &list, NULL), FWL_OK);
    assert_int_equal(list.count, 0);
    close_scene(&opened);
}

static void a_missing_spawn_is_put_down_to_its_real_cause(void **state) {
    (void)state;
    static const char *const RING = "'ring': {'circumference': 500, 'segment_length': 50}, ";
    const struct {
        const char *height, *start, *rest, *cause;
    } worlds[] = {
        {"-1", "", "", "every place that was tried is under water"},
        {"1", "", "'spawn': {'where': 'height > 2'}", "meets \"spawn.where\"; loosen"},
        {"'x'", "", "'spawn': {'where': 'x < 0'}", "meets \"spawn.where\" is under water"},
        {"1, 'tile': 'rock'", "", "", "has a solid tile"},
        {"'9 - hypot(x, y) / 2'", "", "",
         "\"spawn.room\" is 10000, and the most that can be walked to from any place that was "
         "tried is 1009"},
        {"'2 * abs(x - 8)'", "", "", "slopes over 1"},
        {"1", "",
         "'structures': [{'name': 'tent', 'size': 5, 'at': [9, 0], 'from': 'spawn', 'where': "
         "'height > 2', 'parts': [{'part': 'crater', 'floor': 'rock'}]}]",
         "the structure \"tent\""},
        {"-1", RING, "", "is under water"},
        {"1", RING, "'spawn': {'where': '0'}", "meets \"spawn.where\"; loosen"}};
    for (size_t n = 0; n < COUNT(worlds); n++) {
        scene opened = open_scene(json("{'format': 1, %s 'tiles': [{'name': 'rock', 'solid': "
                                       "true}], 'biomes': [{'name': 'land', 'height': %s}], %s}",
                                       worlds[n].start, worlds[n].height, worlds[n].rest),
                                  1, NULL);
        const fwl_quest quest = {sizeof quest, .name = "spawn"};
        fwl_feature found = {.size = sizeof found};
        fwl_error error;
        assert_int_equal(fwl_locate(opened.context, &quest, &found, &error), FWL_ERROR_NOT_FOUND);
        assert_contains(error.message, worlds[n].cause);
        close_scene(&opened);
    }
}

static void the_search_for_the_spawn_can_be_cancelled_at_any_step(void **state) {
    (void)state;
    static const char *const paths[] = {SURVIVAL, "recipes/ring@1.json"};
    for (size_t n = 0; n < COUNT(paths); n++) {
        scene opened = open_scene(read_file(paths[n]), 7, NULL);
        const fwl_feature expected = locate(&opened, "spawn", 0, 0);
        const chart tiles = chart_of(&opened, "tile", expected.bounds, 40, 0);
        int steps = 1;
        for (fwl_status status = FWL_ERROR_CANCELLED; status != FWL_OK; steps++) {
            reseed(&opened, 7);
            patience caller = {.calls_left = steps};
            const fwl_quest quest = {sizeof quest, .name = "spawn", .proceed = go_on,
                                     .proceed_user = &caller};
            fwl_feature found = {.size = sizeof found};
            status = fwl_locate(opened.context, &quest, &found, NULL);
            assert_true(status == FWL_OK || status == FWL_ERROR_CANCELLED);
            const chart after = chart_of(&opened, "tile", expected.bounds, 40, 0);
            assert_memory_equal(after.at, tiles.at, tiles.count * sizeof *tiles.at);
            free(after.at);
        }
        assert_true(steps > 2);
        free(tiles.at);
        close_scene(&opened);
    }
}

static void the_search_for_the_spawn_asks_before_each_piece_of_new_land(void **state) {
    (void)state;
    static const struct {
        const char *keys;
        int calls;
    } worlds[] = {
        // The room is counted in squares of 32 tiles.
        {"'spawn':{'room':32768}", 32768 / (32 * 32)},
        // In 13 grids of 1,024 points, most of which share no landforms.
        {"'spawn':{'where':'x>1e9'},'landforms':{'scale':256}", 6 * 1024},
    };
    for (size_t n = 0; n < COUNT(worlds); n++) {
        scene opened = open_scene(
            json("{'format':1,'biomes':[{'name':'a','height':9}],%s}", worlds[n].keys), 1, NULL);
        patience caller = {.calls_left = worlds[n].calls};
        const fwl_quest quest = {sizeof quest, .name = "spawn", .proceed = go_on,
                                 .proceed_user = &caller};
        fwl_feature found = {.size = sizeof found};
        assert_int_equal(fwl_locate(opened.context, &quest, &found, NULL), FWL_ERROR_CANCELLED);
        close_scene(&opened);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_long_call_can_be_cancelled_and_leaves_the_context_sound),
        cmocka_unit_test(a_short_list_gets_what_fits_and_the_whole_count),
        cmocka_unit_test(a_list_of_longer_structs_is_filled_at_their_stride),
        cmocka_unit_test(memory_that_is_not_zeroed_gives_the_same_features),
        cmocka_unit_test(bad_areas_and_levels_are_refused),
        cmocka_unit_test(bad_quests_and_surveys_are_refused),
        cmocka_unit_test(an_id_with_any_bit_changed_is_another_feature_or_none),
        cmocka_unit_test(a_bad_condition_is_an_error_at_its_column),
        cmocka_unit_test(a_world_of_tiny_islands_has_no_spawn),
        cmocka_unit_test(a_missing_spawn_is_put_down_to_its_real_cause),
        cmocka_unit_test(the_search_for_the_spawn_can_be_cancelled_at_any_step),
        cmocka_unit_test(the_search_for_the_spawn_asks_before_each_piece_of_new_land),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
