// Materials, and the aspect that their rules use.
#include "support.h"

enum { SIDE = 70, SAMPLES = SIDE * SIDE };

#define FLAT "'format': 1, 'biomes': [{'name': 'a', 'height': 1}]"

static void each_material_covers_its_share_of_those_before_it(void **state) {
    (void)state;
    scene opened = open_scene(
        json("{" FLAT ", 'materials': [{'name': 'grass'}, {'name': 'rock', 'weight': 'x / 10'},"
             "{'name': 'snow', 'color': '#fff', 'weight': 'y / 10'}]}"),
        1, NULL);
    static const struct {
        double x, y, grass, rock, snow, heaviest;
    } cases[] = {{-5, -5, 1, 0, 0, 0},     {8, 0, 0.2, 0.8, 0, 1},  {5, 0, 0.5, 0.5, 0, 0},
                 {5, 4, 0.3, 0.3, 0.4, 2}, {99, 2, 0, 0.8, 0.2, 1}, {99, 99, 0, 0, 1, 2}};
    for (size_t n = 0; n < COUNT(cases); n++) {
        const double x = cases[n].x;
        const double y = cases[n].y;
        assert_near(sample_at(&opened, "material:grass", x, y), cases[n].grass, 1e-6);
        assert_near(sample_at(&opened, "material:rock", x, y), cases[n].rock, 1e-6);
        assert_near(sample_at(&opened, "material:snow", x, y), cases[n].snow, 1e-6);
        assert_near(sample_at(&opened, "material", x, y), cases[n].heaviest, 0);
    }
    assert_int_equal(fwl_world_count(opened.world, FWL_KIND_MATERIAL), 3);
    assert_int_equal(entry_of(&opened, FWL_KIND_MATERIAL, 2).color, 0xFFFFFF);
    assert_int_equal(
        entry_of(&opened, FWL_KIND_CHANNEL, find(&opened, FWL_KIND_CHANNEL, "material")).flags,
        FWL_ENTRY_HOLDS_MATERIALS);
    close_scene(&opened);
}

static void the_four_heaviest_come_in_order_and_share_out_the_rest(void **state) {
    (void)state;
    // They come to 0.21, 0.09, 0.3, 0.15 and 0.25.
    scene opened =
        open_scene(json("{" FLAT ", 'materials': [{'name': 'm0'}, {'name': 'm1', 'weight': 0.3},"
                        "{'name': 'm2', 'weight': 0.5}, {'name': 'm3', 'weight': 0.2},"
                        "{'name': 'm4', 'weight': 'if(x < 0, 1, 0.25)'}]}"),
                   1, NULL);
    static const double expected[][2] = {{2, 0.3}, {4, 0.25}, {0, 0.21}, {3, 0.15}};
    for (int slot = 0; slot < 4; slot++) {
        char material[32];
        char weight[32];
        snprintf(material, sizeof material, "splat_material:%d", slot);
        snprintf(weight, sizeof weight, "splat_material_weight:%d", slot);
        assert_near(sample_at(&opened, material, 1, 0), expected[slot][0], 0);
        assert_near(sample_at(&opened, weight, 1, 0), expected[slot][1] / 0.91, 1e-6);
        assert_near(sample_at(&opened, material, -1, 0), 4, 0);
        assert_near(sample_at(&opened, weight, -1, 0), slot == 0, 0);
    }
    close_scene(&opened);
}

static void the_aspect_is_the_compass_direction_downhill(void **state) {
    (void)state;
    // A dome, on which the difference across two units is the exact slope.
    scene opened = open_scene(json("{'format': 1, 'materials': [{'name': 'm'}], 'biomes': "
                                   "[{'name': 'a', 'height': '-(x * x + y * y) / 64'}]}"),
                              1, NULL);
    const fwl_grid grid = grid_of(-35, -35, 1, SIDE, SIDE);
    float *aspect = sample(&opened, "aspect", grid);
    float *northness = sample(&opened, "northness", grid);
    float *eastness = sample(&opened, "eastness", grid);
    for (int n = 0; n < SAMPLES; n++) {
        const int x = n % SIDE - 35;
        const int y = n / SIDE - 35;
        const double length = sqrt(x * x + y * y + 32 * 32);
        assert_near(aspect[n], fmod(atan2(x, y) * 45 / atan(1) + 360, 360), 0.001);
        assert_near(northness[n], y / length, 1e-6);
        assert_near(eastness[n], x / length, 1e-6);
    }
    assert_near(sample_at(&opened, "aspect", 0, 0), 0, 0);
    free(aspect);
    free(northness);
    free(eastness);
    close_scene(&opened);
}

static void materials_see_overlays_and_resources_see_materials(void **state) {
    (void)state;
    scene opened = open_scene(
        json("{'format': 1, 'tiles': [{'name': 'moss'}], 'spawn': {'room': 1},"
             "'biomes': [{'name': 'a', 'height': 900}],"
             "'overlays': [{'name': 'ridge', 'when': 'x > 30', 'height': '900 - abs(y - 20.5)'}],"
             "'materials': [{'name': 'dry'},"
             "{'name': 'damp soil', 'weight': 'biome(ridge) and northness > 0'}], 'resources':"
             "[{'name': 'r', 'density': 1, 'tile': 'moss', 'where': 'material(damp soil)'}]}"),
        1, NULL);
    float *tiles = sample(&opened, "tile", grid_of(0, 0, 1, SIDE, SIDE));
    for (int n = 0; n < SAMPLES; n++) {
        assert_int_equal(tiles[n] == 0, n % SIDE > 30 && n / SIDE > 20);
    }
    free(tiles);
    close_scene(&opened);
}

static void a_recipe_without_the_new_keys_keeps_its_names(void **state) {
    (void)state;
    const char *fields = "'fields': {'aspect': 3, 'material': 'aspect + 1'}";
    scene opened = open_scene(json("{" FLAT ", %s, 'materials': []}", fields), 1, NULL);
    assert_near(sample_at(&opened, "material", 0, 0), 4, 0);
    close_scene(&opened);
    expect_refusal(json("{" FLAT ", %s, 'materials': [{'name': 'm'}]}", fields), "fields.aspect",
                   "built-in channel");
}

static void faulty_materials_are_refused(void **state) {
    (void)state;
    static const char *const cases[][3] = {
        {"{'name': 'm', 'weight': 1}", "materials[0].weight", "is the base"},
        {"{'name': 'm'}, {'name': 'n'}", "materials[1]", "needs a \"weight\""},
        {"{'name': 'm'}, {'name': 'm', 'weight': 1}", "materials[1].name", "duplicate material"},
        {"{'name': 'm'}, {'name': 'n', 'weight': 'flow'}", "materials[1].weight", "\"rivers\""},
        {"{'name': 'rock'}], 'resources': [{'name': 'r', 'density': 1, 'where': 'material(rok)'}",
         "resources[0].where", "did you mean \"rock\""}};
    for (size_t n = 0; n < COUNT(cases); n++) {
        expect_refusal(json("{" FLAT ", 'materials': [%s]}", cases[n][0]), cases[n][1],
                       cases[n][2]);
    }
    char many[4096] = "{'name': 'm'}";
    for (int n = 1; n <= 64; n++) {
        snprintf(many + strlen(many), 40, ", {'name': 'm%d', 'weight': 0.5}", n);
    }
    expect_refusal(json("{" FLAT ", 'materials': [%s]}", many), "materials", "the limit is 64");
    expect_refusal(json("{" FLAT ", 'ring': {'circumference': 99, 'segment_length': 9},"
                        "'materials': [{'name': 'm'}]}"),
                   "materials", "strata");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_material_covers_its_share_of_those_before_it),
        cmocka_unit_test(the_four_heaviest_come_in_order_and_share_out_the_rest),
        cmocka_unit_test(the_aspect_is_the_compass_direction_downhill),
        cmocka_unit_test(materials_see_overlays_and_resources_see_materials),
        cmocka_unit_test(a_recipe_without_the_new_keys_keeps_its_names),
        cmocka_unit_test(faulty_materials_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
