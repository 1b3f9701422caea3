// No sample of a region lies outside the bounds that searches and rays rely on. Those have no
// public API, so this sees inside the core. Two arguments choose other random recipes: the first,
// and how many.
#include "../core/random_recipe.h"
#include "../core/support.h"

#include "layers/biomes/presence.h"

enum { SIDE = 33, SAMPLES = SIDE * SIDE };

static uint64_t first_recipe = 1;
static uint64_t recipe_count;

/// How often the bounds said something.
typedef struct tally {
    int regions, narrow_fields, absent_biomes, near_ceilings;
} tally;

static fwl_region draw_region(uint64_t *rng, double longest, double *step) {
    const double far = next_random(rng) < 0.8 ? 2e4 : 1.99e12;
    const int64_t side = (int64_t)pow(longest, next_random(rng));
    const int64_t west = (int64_t)((next_random(rng) - 0.5) * far);
    const int64_t south = (int64_t)((next_random(rng) - 0.5) * far);
    *step = (double)side / (SIDE - 1);
    return (fwl_region){west, south, west + side + 1, south + side + 1};
}

static void check_fields(const scene *opened, fwl_bounds *bounds, fwl_grid grid, tally *seen) {
    const fwl_names *names = &opened->recipe->scope.fields;
    for (uint32_t field = 0; field < names->count; field++) {
        const fwl_interval own = fwl_bound_field(bounds, field);
        const fwl_interval anywhere = opened->recipe->field_ranges[field];
        float *values = sample(opened, names->names[field], grid);
        for (size_t i = 0; i < SAMPLES; i++) {
            if (!(own.low <= values[i] && values[i] <= own.high)) {
                fail_msg("%s is %.9g near %.0f, %.0f at step %g, outside %.9g to %.9g",
                         names->names[field], values[i], grid.x, grid.y, grid.step, own.low,
                         own.high);
            }
        }
        seen->narrow_fields += own.high - own.low < (anywhere.high - anywhere.low) / 8;
        free(values);
    }
}

static void check_biomes(const scene *opened, fwl_bounds *bounds, fwl_grid grid, tally *seen) {
    float *biomes = sample(opened, "biome", grid);
    for (uint32_t biome = 0; biome < fwl_world_count(opened->world, FWL_KIND_BIOME); biome++) {
        const bool is_absent = !fwl_may_hold_biome(bounds->sampler->context, bounds->region, biome);
        for (size_t i = 0; i < SAMPLES && is_absent; i++) {
            assert_true(biomes[i] != (float)biome);
        }
        seen->absent_biomes += is_absent;
    }
    free(biomes);
}

static void check_ceiling(const scene *opened, fwl_region region, fwl_grid grid, tally *seen) {
    float *heights = sample(opened, "height", grid);
    float *depths = sample(opened, "water", grid);
    const double ceiling = fwl_ceiling_before(opened->context, NULL, region);
    const double sea_level = opened->recipe->info.sea_level;
    double highest = -FWL_LIMIT;
    for (size_t i = 0; i < SAMPLES; i++) {
        // The depth is rounded.
        const double water = heights[i] + depths[i] * (1 - 0x1p-23);
        if (heights[i] > ceiling || (water > ceiling && water > (float)sea_level)) {
            fail_msg("%.9g + %.9g near %.0f, %.0f at step %g is over %.9g", heights[i], depths[i],
                     grid.x, grid.y, grid.step, ceiling);
        }
        highest = fmax(highest, heights[i]);
    }
    seen->near_ceilings += ceiling < highest + 50;
    free(heights);
    free(depths);
}

/// Heights and overlays cost too much over the largest regions.
static tally check_recipe(const char *text, uint64_t seed, const fwl_world_options *options,
                          int regions, double longest) {
    scene opened = open_scene(text, seed, options);
    tally seen = {0};
    for (; seen.regions < regions && opened.recipe->topology.kind == FWL_PLANE; seen.regions++) {
        double step = 0;
        const fwl_region region = draw_region(&seed, longest, &step);
        const fwl_grid grid = grid_of((double)region.west, (double)region.south, step, SIDE, SIDE);
        fwl_bounds bounds;
        fwl_open_bounds(&bounds, opened.context, region);
        check_fields(&opened, &bounds, grid, &seen);
        if (step < 16) {
            check_biomes(&opened, &bounds, grid, &seen);
            check_ceiling(&opened, region, grid, &seen);
        }
    }
    close_scene(&opened);
    return seen;
}

static void every_kind_of_noise_keeps_within_its_bounds(void **state) {
    (void)state;
    static const char *const bases[] = {"'perlin'",
                                        "'value'",
                                        "'simplex'",
                                        "'cellular'",
                                        "'cellular', 'cell': 'edge'",
                                        "'cellular', 'cell': 'value'"};
    static const char *const shapes[] = {
        "",
        ", 'warp': {'amount': 300, 'scale': 200, 'octaves': 4}",
        ", 'octaves': 6, 'spread': 'even', 'range': [3, 50]",
        ", 'octaves': 4, 'gain': 1.5, 'warp': {'amount': 90, 'bends': 2}",
        ", 'fractal': 'billow'",
        ", 'fractal': 'ridged', 'octaves': 3, 'warp': {'amount': 90, 'bends': 1}"};
    for (size_t n = 0; n < COUNT(bases) * COUNT(shapes); n++) {
        const char *text =
            json("{'format': 1, 'fields': {'a': {'noise': %s, 'scale': 500 %s},"
                 "'b': {'noise': 'perlin', 'scale': 1e6}}, 'biomes': [{'name': 'a'}]}",
                 bases[n / COUNT(shapes)], shapes[n % COUNT(shapes)]);
        assert_true(check_recipe(text, n, NULL, 200, 4000).narrow_fields >= 200);
    }
}

static void every_operator_keeps_within_its_bounds(void **state) {
    (void)state;
    static const char *const expressions[] = {
        "smoothstep(0.3, -0.2, a)",
        "smoothstep(b, c, a)",
        "lerp(a, 1000 * b, 3 * c)",
        "pow(a, 3) + pow(b, 4)",
        "pow(abs(a), 2.5)",
        "pow(1.5 + a, 9 * b)",
        "curve(a, -0.4, 9, -0.1, -3, 0, -3, 0.01, 700, 0.3, 701)",
        "exp(20 * a)",
        "sin(9 * a) * cos(7 * b)"};
    // Point by point, only rounding is left. On x, the steps are in double.
    static const char *const sources[] = {"{'noise': 'perlin', 'scale': 900}",
                                          "'floor(x / 64) / 37 - floor(x / 2368) - 0.5'"};
    for (size_t n = 0; n < COUNT(expressions) * COUNT(sources); n++) {
        const char *text =
            json("{'format': 1, 'fields': {'a': %s, 'b': 'floor(y / 90) / 7 - floor(y / 630)',"
                 "'c': {'noise': 'value', 'scale': 700}, 'd': '%s', 'e': 'sin(x / 50)'},"
                 "'biomes': [{'name': 'a'}]}",
                 sources[n % 2], expressions[n / 2]);
        assert_true(check_recipe(text, n, NULL, 100, 1000).narrow_fields > 200);
    }
}

static void a_painted_input_keeps_within_its_bounds(void **state) {
    (void)state;
    static float pixels[40 * 30];
    uint64_t rng = 1;
    for (size_t i = 0; i < COUNT(pixels); i++) {
        pixels[i] = (float)next_random(&rng);
    }
    const fwl_raster raster = {sizeof raster, 40, 30, "paint", pixels};
    const fwl_world_options options = {
        .size = sizeof options, .raster_count = 1, .rasters = &raster};
    const char *text = json("{'format': 1, 'fields': {'a': {'input': 'paint', 'range': [2, 90],"
                            "'area': [-7000, -8000, 12000, 15000], 'fade': 900, 'default': -5}},"
                            "'biomes': [{'name': 'a', 'height': 'a'}]}");
    assert_true(check_recipe(text, 1, &options, 1000, 30000).narrow_fields > 300);
}

static void primitives_keep_within_their_bounds(void **state) {
    (void)state;
    const tally seen = check_recipe(read_file("tests/recipes/drawn.json"), 1, NULL, 150, 30000);
    assert_true(seen.narrow_fields > 5 * seen.regions && seen.absent_biomes > seen.regions);
    // Most regions are near one of these edges.
    const char *text =
        json("{'format': 1, 'fields': {"
             "'a': {'circle': {'radius': 7000}, 'warp': {'amount': 90, 'octaves': 1}},"
             "'b': {'polygon': [[-9000, -9000], [9000, 8000], [9000, -9000], [-9000, 7000]]},"
             "'c': {'path': [[-9000, 0], [0, 6000], [200, -7000], [9000, 0]], 'width': 900}},"
             "'biomes': [{'name': 'a', 'height': '-0.1 * min(a, b, c)'}]}");
    assert_true(check_recipe(text, 1, NULL, 150, 30000).near_ceilings > 50);
}

static void blends_overlays_and_pads_keep_under_the_ceiling(void **state) {
    (void)state;
    static const int radii[] = {0, 1, 5, 40, 300};
    for (size_t n = 0; n < 2 * COUNT(radii); n++) {
        const char *text = json(
            "{'format': 1, 'amplitude': %d, 'blend': {'radius': %d}, 'sea_level': -7,"
            "'climate': {'reach': 256}, 'clusters': {'noise': 'cellular', 'scale': %d},"
            "'fields': {'m': {'noise': 'perlin', 'scale': 90}},"
            "'biomes': [{'name': 'a', 'height': -20}, {'name': 'b', 'height': 300},"
            "{'name': 'c', 'height': '9 * m'}],"
            "'overlays': [{'name': 'd', 'when': 'height > 250 + 99 * m', 'height': 'height + 60'}],"
            "'structures': [{'name': 'e', 'spacing': 90, 'size': 30, 'parts': []}]}",
            n % 2 ? -1 : 1, radii[n / 2], 60 + 4 * radii[n / 2]);
        assert_true(check_recipe(text, n, NULL, 150, 150).near_ceilings > 50);
    }
}

static void benches_and_thin_blended_ridges_keep_under_the_ceiling(void **state) {
    (void)state;
    const char *benches = json("{'format': 1, 'fields': {'m': {'noise': 'perlin', 'scale': 4000}},"
                               "'landforms': {'scale': 256, 'strata': 1}, 'biomes': [{'name': 'a', "
                               "'height': '99 + 300 * m'}]}");
    assert_true(check_recipe(benches, 1, NULL, 40, 60).near_ceilings > 20);
    const char *ridges =
        json("{'format': 1, 'blend': {'radius': 40}, 'biomes': [{'name': 'ridge', 'height': 300,"
             "'when': 'x - 100 * floor(x / 100) < 5'}, {'name': 'flat'}]}");
    assert_true(check_recipe(ridges, 1, NULL, 100, 60).near_ceilings > 20);
}

static void the_built_ins_keep_within_bounds_that_are_of_use(void **state) {
    (void)state;
    static const char *const paths[] = {"recipes/continents@1.json", "recipes/continents@2.json",
                                        "recipes/highlands@1.json", "recipes/highlands@2.json",
                                        "recipes/survival@1.json"};
    for (size_t n = 0; n < COUNT(paths); n++) {
        const tally seen =
            check_recipe(read_file(paths[n]), first_recipe + n, NULL, (int)recipe_count, 2000);
        assert_true(seen.narrow_fields > seen.regions && seen.absent_biomes > seen.regions / 4);
        assert_true(seen.near_ceilings > seen.regions / 4);
    }
}

static void random_recipes_keep_within_their_bounds(void **state) {
    (void)state;
    int near_ceilings = 0;
    for (uint64_t seed = first_recipe; seed < first_recipe + recipe_count; seed++) {
        char *texts[] = {random_recipe(seed), random_place(seed)};
        for (size_t n = 0; n < COUNT(texts); n++) {
            near_ceilings += check_recipe(texts[n], seed, NULL, 6, 600).near_ceilings;
            free(texts[n]);
        }
    }
    check_recipe(read_file("tests/recipes/settled.json"), first_recipe, NULL, (int)recipe_count,
                 600);
    assert_true(near_ceilings > (int)recipe_count);
}

int main(int argc, char **argv) {
    recipe_count = seeds_to_try(24, 8);
    read_seeds(argc, argv, &first_recipe, &recipe_count);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_kind_of_noise_keeps_within_its_bounds),
        cmocka_unit_test(every_operator_keeps_within_its_bounds),
        cmocka_unit_test(a_painted_input_keeps_within_its_bounds),
        cmocka_unit_test(primitives_keep_within_their_bounds),
        cmocka_unit_test(blends_overlays_and_pads_keep_under_the_ceiling),
        cmocka_unit_test(benches_and_thin_blended_ridges_keep_under_the_ceiling),
        cmocka_unit_test(the_built_ins_keep_within_bounds_that_are_of_use),
        cmocka_unit_test(random_recipes_keep_within_their_bounds),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
