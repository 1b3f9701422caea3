// Reading recipes: the messages for bad ones, and the forms that good ones may take.
#include "support.h"

static fwl_error error_for(const char *text) {
    const fwl_recipe_options options = {.size = sizeof options, .file_name = "w.json"};
    fwl_recipe *recipe = NULL;
    fwl_error error;
    if (fwl_recipe_parse(text, strlen(text), &options, &recipe, &error) != FWL_ERROR_RECIPE) {
        fail_msg("accepted: %s", text);
    }
    assert_null(recipe);
    return error;
}

static void an_error_gives_file_line_column_path_cause_and_the_nearest_name(void **state) {
    (void)state;
    const fwl_error error = error_for(json("{'format': 1,\n 'fields': {'moisture': 1},\n"
                                           " 'biomes': [{'name': 'é'},\n"
                                           "  {'name': 'ü', 'when': '0.5 <\\tmoistur'}]}"));
    assert_string_equal(error.message, "w.json:4:33: biomes[1].when: unknown field \"moistur\"; "
                                       "did you mean \"moisture\"?");
    assert_int_equal(error.line, 4);
    assert_int_equal(error.column, 33);
    assert_string_equal(error.path, "biomes[1].when");
}

/// Each is a recipe's second line, with ^ before the place of its fault, and part of the message.
static const char *const FAULTS[][2] = {
    {"^'amplitde': 2,", "amplitde: unknown key 'amplitde'; did you mean 'amplitude'?"},
    {"'blend': {^'zzz': 2},", "blend.zzz: unknown key 'zzz'; the keys here are radius"},
    {"'amplitude': ^'2',", "amplitude: expected a number, found text; write it without quotes"},
    {"'fields': ^[],", "fields: expected an object {...}, found a list"},
    {"'amplitude': 1, ^'amplitude': 2,", "duplicate key 'amplitude'"},
    {"'fields': {'a': 1, ^'a': 2},", "fields.a: duplicate key"},
    {"'traits': {'a': 1}, 'fields': {^'a': 2},", "fields.a: duplicate name"},
    {"'fields': {'a': 1}, 'clusters': {^'field': 'a'},", "clusters.field: duplicate name"},
    {"'fields': {'a': ^'b', 'b': 'c + 1', 'c': 'a'},",
     "fields.a: a cycle among fields: a -> b -> c -> a"},
    {"'fields': {'a': ^'a'},", "a -> a"},
    {"'fields': {^'my field': 1},", "cannot stand in an expression"},
    {"'fields': {^'x': 1},", "'x' is the name of a built-in word"},
    {"'fields': {^'slope': 1},", "'slope' is the name of a built-in channel"},
    {"'fields': {'a': {'noise': ^'perlim', 'scale': 9}},",
     "fields.a.noise: unknown noise 'perlim'; did you mean 'perlin'?"},
    {"'fields': {'a': ^{'noise': 'value'}},", "the key 'scale' is missing"},
    {"'fields': {'a': {'noise': 'value', 'scale': ^0}},", "0 is out of range"},
    {"'fields': {'a': {'noise': 'value', 'scale': 9, 'octaves': ^2.5}},",
     "expected a whole number"},
    {"'fields': {'a': {'noise': 'value', 'scale': 1, 'octaves': ^7}},", "use at most 6 octaves"},
    {"'fields': {'a': {'noise': 'value', 'scale': 9, 'range': ^[1, 0]}},", "write [0, 1]"},
    {"'fields': {'a': {'noise': 'value', 'scale': 9, ^'cell': 'edge'}},",
     "only for cellular noise"},
    {"'clusters': {'noise': 'cellular', 'octaves': ^2},", "cellular clusters have one octave"},
    {"'blend': {'radius': ^0.5},", "blend.radius: a radius under 1"},
    {"'fields': {'a': '1 + ^'},", "but the expression ends"},
    {"'fields': {'a': '(1 + 2^'},", "expected ')'"},
    {"'fields': {'a': 'x > 1 ^&& y'},", "write 'and'"},
    {"'fields': {'a': 'x ^= 1'},", "write '==' to compare"},
    {"'fields': {'a': 'x ^** 2'},", "write pow(a, exponent)"},
    {"'fields': {'a': 'x < 0^,5'},", "decimals take a point"},
    {"'fields': {'a': '0 < x ^< 1'},", "comparisons do not chain"},
    {"'fields': {'a': '^clmap(x, 0, 1)'},", "unknown function 'clmap'; did you mean 'clamp'?"},
    {"'fields': {'a': '^lerp(x, 1)'},", "lerp was given 2 arguments; write lerp(a, b, t)"},
    {"'fields': {'a': 'curve(x, 0, 1, ^0, 2)'},", "must be above the one before"},
    {"'fields': {'a': 'curve(x, 0, ^y, 1, 2)'},", "must be plain numbers"},
    {"'fields': {'a': '^1e99'},", "at most 1.2e30"},
    {"'amplitude': 1 ^'sea_level': 2,", "expected"},
    {"'biomes': [{'name': 'a'}, {'name': ^'a'}]}", "biomes[1].name: duplicate biome 'a'"},
    {"'biomes': [{'name': ^'a\\nb'}]}", "no control characters"},
    {"'biomes': [{'name': 'a', 'color': ^'red'}]}", "biomes[0].color: 'red' is not a colour"},
    {"'biomes': [{'name': 'a', 'when': 'x', ^'weight': 2}]}", "not both"},
    {"'biomes': [{'name': 'a', 'weight': ^-1}]}", "out of range"},
    {"'biomes': ^[]}", "a world needs a biome"},
    {"^'biomes': [{'name': 'a', 'weight': 0}]}", "biomes: no biome covers the ground;"},
    {"^'biomes': [{'name': 'a', 'when': 'x < 0'}, {'name': 'b', 'when': 'x > 0'}]}",
     "no biome covers the ground where x = 0;"},
    {"'fields': {'e': {'noise': 'perlin', 'scale': 9}}, ^'biomes': [{'name': 'a', 'when': 'e < "
     "0.3'}, {'name': 'b', 'when': 'e > 0.3001'}]}",
     "no biome covers the ground where e = 0.3"},
};

static void each_fault_is_named_at_its_place(void **state) {
    (void)state;
    for (size_t n = 0; n < COUNT(FAULTS); n++) {
        const char *line = FAULTS[n][0];
        const int before = (int)strcspn(line, "^");
        const fwl_error error =
            error_for(json("{'format': 1,\n%.*s%s\n%s", before, line, line + before + 1,
                           strstr(line, "'biomes'") ? "" : "'biomes': [{'name': 'g'}]}"));
        assert_contains(error.message, json("%s", FAULTS[n][1]));
        assert_contains(error.message, json("w.json:2:%d: ", before + 1));
    }
}

static void rules_that_cover_everything_need_no_catch_all(void **state) {
    (void)state;
    scene opened = open_scene(
        json("{'format': 1, 'fields': {'e': {'noise': 'perlin', 'scale': 9, 'range': [0, 1]},"
             "'low': 'e < 0.3'}, 'biomes': [{'name': 'a', 'when': 'low'},"
             "{'name': 'b', 'when': 'e >= 0.3 and x < 0'}, {'name': 'c', 'when': 'e <= 1'}]}"),
        1, NULL);
    assert_int_equal(fwl_world_count(opened.world, FWL_KIND_BIOME), 3);
    close_scene(&opened);
}

static void rules_meet_at_a_constant_however_it_is_written(void **state) {
    (void)state;
    scene opened = open_scene(
        json("{'format': 1, 'fields': {'f': 'x / 10'}, 'biomes': ["
             "{'name': 'a', 'when': 'f < 0.3'}, {'name': 'b', 'when': 'f >= 0.1 + 0.2'}]}"),
        1, NULL);
    assert_true(sample_at(&opened, "biome", 2, 0) == 0);
    assert_true(sample_at(&opened, "biome", 3, 0) == 1);
    close_scene(&opened);
}

static void limits_are_refused_by_name(void **state) {
    (void)state;
    static char part[40000];
    memset(part, '(', 10000);
    assert_contains(
        error_for(json("{'format': 1, 'biomes': [{'name': 'a', 'height': '%s'}]}", part)).cause,
        "nested too deeply");
    int length = 0;
    for (int n = 0; n < 100; n++) {
        length += sprintf(part + length, "'f%d': 'f%d', ", n + 1, n);
    }
    assert_contains(
        error_for(json("{'format': 1, 'fields': {%s 'f0': 1}, 'biomes': [{'name': 'a'}]}", part))
            .cause,
        "a chain of over 64 fields");
    length = 0;
    for (int n = 0; n < 1001; n++) {
        length += sprintf(part + length, "{'name': 'b%d'},", n);
    }
    assert_contains(error_for(json("{'format': 1, 'biomes': [%s]}", part)).cause,
                    "there are 1001 biomes; the most is 1000");
    assert_contains(error_for(json("{'format': 2, 'novelty': 1}")).cause, "reads format 2");
}

static uint64_t fingerprint_of(const void *text, size_t bytes, uint64_t seed) {
    fwl_recipe *recipe = NULL;
    fwl_world *world = NULL;
    fwl_error error;
    fwl_world_info info = {.size = sizeof info};
    expect_ok(fwl_recipe_parse(text, bytes, NULL, &recipe, &error), &error);
    expect_ok(fwl_world_create(recipe, seed, NULL, &world, &error), &error);
    expect_ok(fwl_world_get_info(world, &info, &error), &error);
    fwl_world_destroy(world);
    fwl_recipe_destroy(recipe);
    return info.fingerprint;
}

static uint64_t fingerprint_of_text(const char *text) {
    return fingerprint_of(text, strlen(text), 1);
}

#define CLEAN "{'format': 1,\n'amplitude': 2,\n'biomes': [{'name': 'é', 'height': 'x + 1'}]}"

static void marks_line_ends_comments_and_commas_read_as_a_clean_file(void **state) {
    (void)state;
    static const char *const forms[] = {
        "\xEF\xBB\xBF" CLEAN,
        "{'format': 1,\r\n'amplitude': 2,\r\n'biomes': [{'name': 'é', 'height': 'x + 1'}]}\r\n",
        "// a\n{'format': 1, /* b\n*/ 'amplitude': 2, // c\r'biomes': [{'name': 'é', 'height': 'x "
        "+ 1'}]}//",
        "{'format': 1, 'amplitude': 2, 'biomes': [{'name': 'é', 'height': 'x + 1',},],}",
        "{'biomes': [{'height': 'x+1', 'color': '#123', 'name': '\\u00e9'}], 'amplitude': 2.0, "
        "'format': 1, 'name': 'n'}"};
    const uint64_t clean = fingerprint_of_text(json(CLEAN));
    for (size_t n = 0; n < COUNT(forms); n++) {
        assert_int_equal(fingerprint_of_text(json("%s", forms[n])), clean);
    }
    for (int form = 0; form < 4; form++) {
        const int high_byte = form % 2;
        unsigned char wide[512] = {0};
        size_t bytes = form < 2 ? 2 : 0;
        wide[high_byte] = form < 2 ? 0xFE : 0;
        wide[1 - high_byte] = 0xFF;
        for (const char *at = json(CLEAN); *at; at++, bytes += 2) {
            const bool is_accent = *at == '\xC3';
            wide[bytes + 1 - (size_t)high_byte] = is_accent ? 0xE9 : (unsigned char)*at;
            at += is_accent;
        }
        assert_int_equal(fingerprint_of(wide, bytes, 1), clean);
    }
}

static void the_fingerprint_follows_the_recipe_and_the_seed(void **state) {
    (void)state;
    const uint64_t clean = fingerprint_of_text(json(CLEAN));
    assert_int_not_equal(fingerprint_of(json(CLEAN), strlen(CLEAN), 2), clean);
    assert_int_not_equal(fingerprint_of_text(json("{'format': 1, 'amplitude': 2, 'biomes': "
                                                  "[{'name': 'é', 'height': 'y + 1'}]}")),
                         clean);
}

static void a_recipe_cut_at_any_byte_is_an_error(void **state) {
    (void)state;
    const char *text = read_file("tests/recipes/expressions.json");
    for (size_t bytes = 0; bytes <= (size_t)(strrchr(text, '}') - text); bytes++) {
        char *cut = memcpy(allocate(bytes, 1), text, bytes);
        assert_true(error_for(cut).line > 0);
        free(cut);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_error_gives_file_line_column_path_cause_and_the_nearest_name),
        cmocka_unit_test(each_fault_is_named_at_its_place),
        cmocka_unit_test(rules_that_cover_everything_need_no_catch_all),
        cmocka_unit_test(rules_meet_at_a_constant_however_it_is_written),
        cmocka_unit_test(limits_are_refused_by_name),
        cmocka_unit_test(marks_line_ends_comments_and_commas_read_as_a_clean_file),
        cmocka_unit_test(the_fingerprint_follows_the_recipe_and_the_seed),
        cmocka_unit_test(a_recipe_cut_at_any_byte_is_an_error),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
