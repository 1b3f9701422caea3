// The API as a guest in a game: buffers, bad arguments, memory, and what a world lists.
#include "support.h"

static const char RAMP[] = "{'format': 1, 'name': 'Ramp', 'fields': {'f': 'x + 1000 * y'},"
                           "'biomes': [{'name': 'a', 'color': '#1d4e89',"
                           "'properties': {'cost': 2.5, 'sound': 'mud', 'safe': true}}]}";

static void channels_interleave_and_integers_round_and_saturate(void **state) {
    (void)state;
    static const double xy[] = {-7, 0, 0.5, 0, 1.5, 0, 254.75, 0, 0, 66, 0, 3e6, 0, -3e6};
    static const double exact[] = {-7, 0.5, 1.5, 254.75, 66000, 3e9, -3e9};
    static const int32_t whole[] = {-7, 0, 2, 255, 66000, INT32_MAX, INT32_MIN};
    struct vertex {
        double f64;
        float f32;
        int32_t i32;
        uint16_t u16;
        uint8_t u8;
        uint8_t untouched;
    } vertices[7] = {{0}};
    const size_t offsets[] = {offsetof(struct vertex, f32), offsetof(struct vertex, f64),
                              offsetof(struct vertex, u8), offsetof(struct vertex, u16),
                              offsetof(struct vertex, i32)};
    scene opened = open_scene(json("%s", RAMP), 1, NULL);
    fwl_output outputs[5];
    for (fwl_type type = 0; type < 5; type++) {
        outputs[type] = (fwl_output){.size = sizeof *outputs,
                                     .channel = find(&opened, FWL_KIND_CHANNEL, "f"),
                                     .type = type,
                                     .sample_stride = sizeof *vertices,
                                     .capacity = sizeof vertices - offsets[type],
                                     .data = (char *)vertices + offsets[type]};
    }
    const fwl_points points = {.size = sizeof points, .count = 7, .xy = xy};
    assert_int_equal(fwl_fill_points(opened.context, &points, outputs, 5, NULL), FWL_OK);
    for (size_t n = 0; n < 7; n++) {
        assert_near(vertices[n].f64, exact[n], 0);
        assert_near(vertices[n].f32, exact[n], 0);
        assert_near(vertices[n].i32, whole[n], 0);
        assert_near(vertices[n].u16, fmin(fmax(whole[n], 0), 65535), 0);
        assert_near(vertices[n].u8, fmin(fmax(whole[n], 0), 255), 0);
        assert_int_equal(vertices[n].untouched, 0);
    }
    close_scene(&opened);
}

static void refuse(const scene *opened, fwl_grid grid, fwl_output output, fwl_status status,
                   const char *cause) {
    fwl_error error;
    assert_int_equal(fwl_fill_grid(opened->context, &grid, &output, 1, &error), status);
    assert_contains(error.message, cause);
}

static void bad_requests_are_refused_and_write_nothing(void **state) {
    (void)state;
    scene opened = open_scene(json("%s", RAMP), 1, NULL);
    float values[16] = {0};
    const fwl_grid item = grid_of(1, 1, 1, 4, 4);
    const fwl_output output = floats_for(find(&opened, FWL_KIND_CHANNEL, "f"), values, 16);
    refuse(&opened, grid_of(1e12 - 2, 0, 1, 4, 4), output, FWL_ERROR_RANGE, "x = 1000000000001");
    refuse(&opened, grid_of(0, NAN, 1, 4, 4), output, FWL_ERROR_RANGE, "reaches y =");
    refuse(&opened, grid_of(0, 0, -1, 4, 4), output, FWL_ERROR_ARGUMENT, "the step is -1");
    refuse(&opened, grid_of(0, 0, NAN, 4, 4), output, FWL_ERROR_ARGUMENT, "the step is");
    refuse(&opened, grid_of(0, 0, 1, 17, 1), output, FWL_ERROR_ARGUMENT, "capacity");
    refuse(&opened, grid_of(0, 0, 1, UINT32_MAX, UINT32_MAX), output, FWL_ERROR_ARGUMENT,
           "capacity");
    refuse(&opened, (fwl_grid){0}, output, FWL_ERROR_ARGUMENT, "set it to sizeof(fwl_grid)");
    refuse(&opened, item, floats_for(999, values, 16), FWL_ERROR_ARGUMENT, "channel");
    refuse(&opened, item, floats_for(0, NULL, 16), FWL_ERROR_ARGUMENT, "data is NULL");
    fwl_output overlapping = output;
    overlapping.row_stride = 4;
    refuse(&opened, item, overlapping, FWL_ERROR_ARGUMENT, "strides are in bytes");

    fwl_error error;
    const double xy[] = {1, 1, 2, INFINITY};
    const fwl_points points = {.size = sizeof points, .count = 2, .xy = xy};
    assert_int_equal(fwl_fill_points(opened.context, &points, &output, 1, &error), FWL_ERROR_RANGE);
    assert_contains(error.message, "point 1 has y =");
    assert_int_equal(fwl_fill_grid(NULL, &item, &output, 1, NULL), FWL_ERROR_ARGUMENT);
    assert_int_equal(fwl_fill_grid(opened.context, NULL, &output, 1, NULL), FWL_ERROR_ARGUMENT);
    assert_int_equal(fwl_fill_grid(opened.context, &item, NULL, 1, NULL), FWL_ERROR_ARGUMENT);
    const fwl_grid empty = grid_of(0, 0, 1, 0, 9);
    assert_int_equal(fwl_fill_grid(opened.context, &empty, &output, 1, NULL), FWL_OK);
    assert_memory_equal(values, (float[16]){0}, sizeof values);
    close_scene(&opened);
}

static void structs_from_a_later_header_work_while_their_new_members_are_zero(void **state) {
    (void)state;
    scene opened = open_scene(json("%s", RAMP), 1, NULL);
    float values[2] = {0};
    struct {
        fwl_output known;
        uint64_t novelty;
    } outputs[2] = {0};
    for (size_t n = 0; n < 2; n++) {
        outputs[n].known = floats_for(find(&opened, FWL_KIND_CHANNEL, "f"), &values[n], 1);
        outputs[n].known.size = sizeof *outputs;
    }
    const fwl_grid grid = grid_of(5, 0, 0, 1, 1);
    assert_int_equal(fwl_fill_grid(opened.context, &grid, &outputs[0].known, 2, NULL), FWL_OK);
    assert_true(values[0] == 5 && values[1] == 5);
    outputs[1].novelty = 1;
    assert_int_equal(fwl_fill_grid(opened.context, &grid, &outputs[0].known, 2, NULL),
                     FWL_ERROR_UNSUPPORTED);
    close_scene(&opened);
}

static void a_world_gives_its_landforms_spacing_to_callers_that_have_room(void **state) {
    (void)state;
    scene opened = open_scene(json("{'format': 1, 'biomes': [{'name': 'a'}],"
                                   "'landforms': {'scale': 512, 'octaves': 3}}"),
                              5, NULL);
    fwl_world_info info = {.size = offsetof(fwl_world_info, landform_spacing),
                           .landform_spacing = -1};
    assert_int_equal(fwl_world_get_info(opened.world, &info, NULL), FWL_OK);
    assert_true(info.seed == 5 && info.landform_spacing == -1);
    info.size = sizeof info;
    assert_int_equal(fwl_world_get_info(opened.world, &info, NULL), FWL_OK);
    assert_near(info.landform_spacing, 128, 0);
    close_scene(&opened);
}

static void a_world_lists_its_biomes_colours_and_properties(void **state) {
    (void)state;
    scene opened = open_scene(json("%s", RAMP), 77, NULL);
    fwl_world_info info = {.size = sizeof info};
    fwl_entry entry = {.size = sizeof entry};
    fwl_property property = {.size = sizeof property};
    assert_int_equal(fwl_world_get_info(opened.world, &info, NULL), FWL_OK);
    assert_string_equal(info.name, "Ramp");
    assert_int_equal(info.seed, 77);
    assert_int_equal(fwl_world_get_entry(opened.world, FWL_KIND_BIOME, 0, &entry, NULL), FWL_OK);
    assert_int_equal(entry.color, 0x1D4E89);
    assert_int_equal(entry.property_count, 3);
    fwl_world_get_property(opened.world, FWL_KIND_BIOME, 0, 0, &property, NULL);
    assert_true(strcmp(property.name, "cost") == 0 && !property.text && property.number == 2.5);
    fwl_world_get_property(opened.world, FWL_KIND_BIOME, 0, 1, &property, NULL);
    assert_string_equal(property.text, "mud");
    assert_int_equal(fwl_world_get_property(opened.world, FWL_KIND_BIOME, 0, 3, &property, NULL),
                     FWL_ERROR_NOT_FOUND);
    assert_int_equal(fwl_world_get_entry(opened.world, FWL_KIND_BIOME, 1, &entry, NULL),
                     FWL_ERROR_NOT_FOUND);
    close_scene(&opened);
}

static void digits_are_a_seed_and_other_text_is_hashed(void **state) {
    (void)state;
    assert_int_equal(fwl_seed_from_text("042"), 42);
    assert_int_equal(fwl_seed_from_text(" 42\r\n"), 42);
    assert_int_equal(fwl_seed_from_text("my home "), fwl_seed_from_text("my home"));
    assert_int_not_equal(fwl_seed_from_text("myhome"), fwl_seed_from_text("my home"));
    assert_int_equal(fwl_seed_from_text("18446744073709551615"), UINT64_MAX);
    assert_true(fwl_seed_from_text("18446744073709551616") > UINT32_MAX);
    assert_int_not_equal(fwl_seed_from_text("home"), fwl_seed_from_text("Home"));
}

static fwl_status open_with(ledger *book, const char *text, scene *opened, fwl_error *error) {
    const fwl_allocator allocator = allocator_for(book);
    const fwl_recipe_options options = {.size = sizeof options, .allocator = &allocator};
    *opened = (scene){0};
    fwl_status status = fwl_recipe_parse(text, strlen(text), &options, &opened->recipe, error);
    status = status ? status : fwl_world_create(opened->recipe, 1, NULL, &opened->world, error);
    const fwl_context_options small = {.size = sizeof small, .cache_bytes = 2 << 20};
    return status ? status : fwl_context_create(opened->world, &small, &opened->context, error);
}

static void filling_allocates_nothing_and_a_small_context_is_under_16_mib(void **state) {
    (void)state;
    static const char *const channels[] = {"height", "slope", "splat_weight:1", "biome"};
    ledger book = {0};
    scene opened;
    fwl_error error;
    expect_ok(open_with(&book, read_file("recipes/continents@1.json"), &opened, &error), &error);
    scene plain = open_scene(read_file("recipes/continents@1.json"), 1, NULL);
    const ledger before = book;
    for (size_t n = 0; n < 3 * COUNT(channels); n++) {
        const fwl_grid grid =
            grid_of(0, 0, pow(30, (double)(n % 3)), n % 3 == 2 && is_brief() ? 8 : 70, 2);
        float *values = sample(&opened, channels[n / 3], grid);
        float *expected = sample(&plain, channels[n / 3], grid);
        assert_memory_equal(values, expected, sizeof(float) * grid.columns * grid.rows);
        free(values);
        free(expected);
    }
    assert_int_equal(book.calls, before.calls);
    print_message("recipe, world and context: %.1f MiB\n", (double)book.bytes / (1 << 20));
    assert_in_range(book.bytes, 1, 16 << 20);
    close_scene(&opened);
    close_scene(&plain);
}

static void a_previous_recipe_changes_no_result(void **state) {
    (void)state;
    static const char *const edits[][3] = {
        {"recipes/survival@1.json", "'radius': 7", "'radius': 8"},
        {"recipes/survival@1.json", "'octaves': 3, 'range': [0, 1], 'spread'",
         "'octaves': 2, 'range': [0, 1], 'spread'"},
        {"recipes/survival@1.json", "'fill': 0.6", "'fill': 0.9"},
        {"recipes/highlands@1.json", "'amplitude': 440", "'amplitude': 400"},
        {"recipes/highlands@1.json", "'gain': 0.5,", "'gain': 0.7,"}};
    for (size_t n = 0; n < COUNT(edits); n++) {
        scene before = open_scene(read_file(edits[n][0]), 1, NULL);
        const char *text = edit(read_file(edits[n][0]), edits[n][1], edits[n][2]);
        scene alone = open_scene(text, 1, NULL);
        scene after = {0};
        const fwl_recipe_options options = {.size = sizeof options, .previous = before.recipe};
        fwl_error error;
        expect_ok(fwl_recipe_parse(text, strlen(text), &options, &after.recipe, &error), &error);
        close_scene(&before);
        reseed(&after, 1);
        const fwl_grid grid = grid_of(-300, -300, 3, 200, 200);
        float *expected = sample(&alone, "tile", grid);
        float *tiles = sample(&after, "tile", grid);
        assert_memory_equal(tiles, expected, sizeof(float[200][200]));
        free(expected);
        free(tiles);
        close_scene(&alone);
        close_scene(&after);
    }
}

static void options_of_an_older_size_are_read_no_further(void **state) {
    (void)state;
    const char *text = json("{'format': 1, 'biomes': [{'name': 'a'}, {'name': 'b'}]}");
    fwl_recipe_options options = {.size = offsetof(fwl_recipe_options, previous)};
    memset((void *)&options.previous, 0xFF, sizeof options - options.size);
    fwl_recipe *recipe = NULL;
    assert_int_equal(fwl_recipe_parse(text, strlen(text), &options, &recipe, NULL), FWL_OK);
    fwl_recipe_destroy(recipe);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_previous_recipe_changes_no_result),
        cmocka_unit_test(options_of_an_older_size_are_read_no_further),
        cmocka_unit_test(channels_interleave_and_integers_round_and_saturate),
        cmocka_unit_test(bad_requests_are_refused_and_write_nothing),
        cmocka_unit_test(structs_from_a_later_header_work_while_their_new_members_are_zero),
        cmocka_unit_test(a_world_gives_its_landforms_spacing_to_callers_that_have_room),
        cmocka_unit_test(a_world_lists_its_biomes_colours_and_properties),
        cmocka_unit_test(digits_are_a_seed_and_other_text_is_hashed),
        cmocka_unit_test(filling_allocates_nothing_and_a_small_context_is_under_16_mib),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
