// Each limit, at its edge and just past it. The edges are promises: they may rise, and never fall.
#include "costly.h"
#include "exploring.h"

static fwl_error try_recipe(const char *pattern, unsigned number) {
    char *text = expand_recipe(pattern, number);
    fwl_recipe *recipe = NULL;
    fwl_error error = {0};
    error.status = fwl_recipe_parse(text, strlen(text), NULL, &recipe, &error);
    fwl_recipe_destroy(recipe);
    free(text);
    return error;
}

static void expect_edge(const char *pattern, unsigned most, const char *refusal) {
    const fwl_error at_edge = try_recipe(pattern, most);
    expect_ok(at_edge.status, &at_edge);
    const fwl_error past = try_recipe(pattern, most + 1);
    assert_int_equal(past.status, FWL_ERROR_RECIPE);
    assert_contains(past.cause, refusal);
}

static void the_costliest_recipes_are_accepted_up_to_their_edges(void **state) {
    (void)state;
    for (size_t n = 0; n < costly_recipe_count; n++) {
        expect_edge(costly_recipes[n].pattern, costly_recipes[n].most, costly_recipes[n].refusal);
    }
}

#define LAND "'biomes':[{'name':'a'}],"
#define EVENT "{'name':'e','text':'','fragments':[{'text':''}]}"

static void every_list_and_object_holds_a_thousand(void **state) {
    (void)state;
    static const char *const patterns[] = {
        LAND "'traits':{@:'t#':1,;}",
        LAND "'overlays':[@:{'name':'o#','when':'x>#'},;]",
        LAND "'tiles':[@:{'name':'t#'},;]",
        LAND "'items':[@:'i#',;]",
        LAND "'resources':[@:{'name':'r#','density':0},;]",
        LAND "'structures':[@:{'name':'s#','size':3,'at':[#0,0],'parts':[]},;]",
        LAND "'clearings':[@:{'radius':#},;]",
        LAND "'history':{'words':{'w':[@:'#',;]},'events':[" EVENT "]}",
        "'biomes':[{'name':'a','properties':{@:'p#':1,;}}]",
    };
    for (size_t n = 0; n < COUNT(patterns); n++) {
        expect_edge(patterns[n], 1000, "; the most is 1000");
    }
}

static void nesting_and_lengths_end_at_their_limits(void **state) {
    (void)state;
    expect_edge("'biomes':[{'name':'a','height':'@:(;x@:);'}]", 63, "nested too deeply");
    expect_edge("'biomes':[{'name':'a','height':'curve(x@:,#,0;)'}]", 256, "at most 256 points");
    expect_edge("'biomes':[{'name':'@:a;'}]", 200, "1 to 200 bytes");
    expect_edge(LAND "'description':'@:a;'", (4 << 20) - 53, "4 MiB");
    expect_edge(LAND "'history':{'names':{'n':['@:a;']},'events':[" EVENT "]}", 127, "127 bytes");
    expect_edge(LAND "'history':{'events':[{'name':'e','text':'@:a;','fragments':[{'text':''}]}]}",
                4095, "4095 bytes");
}

static void a_refusal_gives_the_figure_the_limit_and_what_to_lower(void **state) {
    (void)state;
    // Each term is x at 3 steps, pow at 40, and a sum in doubles at 3.
    const fwl_error error = try_recipe(LAND "'fields':{'f':'0@:+pow(x,0.3);'}", 10000);
    assert_string_equal(error.path, "fields");
    assert_contains(
        error.cause,
        "one sample would take 4.601e+05 steps of work, and the limit is 2e+05; use fewer fields");
}

static bool has_spawn(const char *pattern, unsigned number, fwl_feature *spawn) {
    char *text = expand_recipe(pattern, number);
    scene opened = open_scene(text, 1, NULL);
    const fwl_quest quest = {.size = sizeof quest, .name = "spawn"};
    *spawn = (fwl_feature){.size = sizeof *spawn};
    const fwl_status status = fwl_locate(opened.context, &quest, spawn, NULL);
    assert_true(status == FWL_OK || status == FWL_ERROR_NOT_FOUND);
    close_scene(&opened);
    free(text);
    return status == FWL_OK;
}

/// The field is priced but never computed, so the test is quick.
#define UNUSED_FIELD "'fields':{'f':'0@:+pow(x,0.3);'},"

static void the_estimate_of_work_has_no_say_in_the_spawn(void **state) {
    (void)state;
    // West of the given x, the land is in strips too narrow to have room.
    static const char *const plane =
        UNUSED_FIELD "'biomes':[{'name':'a','height':'if(x>%d or x/16==floor(x/16),1,-1)'}]";
    static const char *const ring = UNUSED_FIELD LAND
        "'ring':{'circumference':1e7,'segment_length':1000},'spawn':{'where':'x>%d and x<5e6'}";
    static const int distances[] = {-20, 20, 5000, 100000};
    for (size_t n = 0; n < COUNT(distances); n++) {
        char pattern[256];
        fwl_feature cheap;
        fwl_feature costly;
        snprintf(pattern, sizeof pattern, n % 2 ? ring : plane, distances[n]);
        assert_true(has_spawn(pattern, 1, &cheap));
        assert_true(has_spawn(pattern, 3000, &costly));
        assert_true(cheap.x == costly.x && cheap.y == costly.y && cheap.x > distances[n] - 128);
    }
    scene far = open_scene(edit(read_file("recipes/survival@1.json"),
                                "'where': 'elevation > 0.33 and slope < 0.1 ",
                                "'where': 'x > 20000 and slope < 0.1 "),
                           1, NULL);
    assert_true(locate(&far, "spawn", 0, 0).x > 20000);
    close_scene(&far);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_costliest_recipes_are_accepted_up_to_their_edges),
        cmocka_unit_test(every_list_and_object_holds_a_thousand),
        cmocka_unit_test(nesting_and_lengths_end_at_their_limits),
        cmocka_unit_test(a_refusal_gives_the_figure_the_limit_and_what_to_lower),
        cmocka_unit_test(the_estimate_of_work_has_no_say_in_the_spawn),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
