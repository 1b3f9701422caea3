// What a ring's recipe may not say, and what it is told then.
#include "test_ring.h"

/// The keys of the ring, of a biome and of the recipe start on lines 2, 3 and 4.
static const char ON_LINES[] =
    "{'format': 1, 'ring': {'circumference': 2000, 'segment_length': 100,"
    "\n%s}, 'biomes': [{'name': 'a',\n%s}],\n%s}";

typedef struct refusal {
    uint32_t line;
    const char *keys, *path, *reason;
} refusal;

static fwl_status parse_only(const char *text, fwl_error *error) {
    fwl_recipe *recipe = NULL;
    const fwl_status status = fwl_recipe_parse(text, strlen(text), NULL, &recipe, error);
    fwl_recipe_destroy(recipe);
    return status;
}

static void assert_refused(const char *text, uint32_t line, const char *path, const char *reason) {
    fwl_error error;
    if (parse_only(text, &error) != FWL_ERROR_RECIPE) {
        fail_msg("this was not refused: %s", text);
    }
    assert_contains(error.cause, reason);
    assert_contains(error.path, path);
    assert_int_equal(error.line, line);
}

static void assert_all_refused(const refusal *refusals, size_t count) {
    for (const refusal *at = refusals; at < refusals + count; at++) {
        assert_refused(json(ON_LINES, at->line == 2 ? at->keys : "", at->line == 3 ? at->keys : "",
                            at->line == 4 ? at->keys : ""),
                       at->line, at->path, at->reason);
    }
}

static void what_cannot_apply_on_a_ring_is_refused_with_the_reason(void **state) {
    (void)state;
    static const refusal refusals[] = {
        {4, "'clusters': {}", "clusters", "cannot apply on a ring: each segment draws its own"},
        {4, "'blend': {'radius': 8}", "blend", "segments join by themselves"},
        {4, "'overlays': [{'name': 'o', 'when': '1'}]", "overlays", "each segment holds one biome"},
        {4, "'structures': [{'name': 's', 'size': 5, 'count': 1, 'from': 'spawn', 'parts': []}]",
         "structures[0].from", "chosen after the structures"},
        {4,
         "'structures': [{'name': 's', 'size': 5, 'spacing': 50, 'parts': [{'part': 'crater', "
         "'floor': 'air'}]}]",
         "structures[0].parts[0]", "from above"},
        {4,
         "'underground': {'entrance': 's', 'levels': 1, 'rock': 'r', 'floor': 'f', 'shaft': 'f',"
         "'ladder': 'f'}",
         "underground", "from above"},
        {4, "'clearings': [{'radius': 5}]", "clearings", "circles seen from above"},
        {4, "'spawn': {'room': 5}", "spawn.room", "land seen from above"},
        {4, "'fields': {'f': {'shape': 'patches', 'spacing': 9, 'size': 3}}", "fields.f.shape",
         "from above"},
        {4, "'fields': {'f': {'input': 'm', 'area': [0, 0, 9, 9]}}", "fields.f.input",
         "from above"},
        {4, "'resources': [{'name': 'r', 'density': 0.1, 'levels': 1}]", "resources[0].levels",
         "underground"},
        {3, "'when': 'x > 5'", "biomes[0].when", "draws its biome by \"weight\""},
        {3, "'tile': 'rock'", "biomes[0].tile", "use \"strata\""}};
    assert_all_refused(refusals, COUNT(refusals));
}

static void no_rule_of_a_column_may_use_y(void **state) {
    (void)state;
    static const refusal refusals[] = {
        {2, "'snow': {'line': 'y'}", "ring.snow.line", "y is altitude"},
        {2, "'strata': [{'tile': 'soil', 'depth': 'y'}, {'tile': 'rock'}]", "ring.strata[0].depth",
         "y is altitude"},
        {3, "'height': 'x + y'", "biomes[0].height", "y is altitude"},
        {4, "'resources': [{'name': 'r', 'density': 0.1, 'where': 'y > 0'}]", "resources[0].where",
         "y is altitude"},
        {4, "'spawn': {'where': 'y > 0'}", "spawn.where", "y is altitude"}};
    assert_all_refused(refusals, COUNT(refusals));
}

static void a_side_view_that_could_not_be_drawn_is_refused(void **state) {
    (void)state;
    static const refusal refusals[] = {
        {2, "'strata': []", "ring.strata", "1 to 16 strata"},
        {2, "'strata': [{'tile': 'rock', 'depth': 3}]", "ring.strata[0]", "but the last"},
        {3, "'strata': [{'tile': 'soil'}, {'tile': 'rock'}]", "biomes[0].strata[0]",
         "needs \"depth\""},
        {2, "'strata': [{'tile': 'rokc'}]", "ring.strata[0].tile", "did you mean \"rock\""},
        {2, "'strata': [{'tile': 'water'}]", "ring.strata[0].tile", "needs \"solid\": true"},
        {2, "'snow': {'tile': 'air'}", "ring.snow.tile", "needs \"solid\": true"},
        {2, "'air_tile': 'rock'", "ring.air_tile", "cannot be solid"},
        {3, "'water_tile': 'rock'", "biomes[0].water_tile", "cannot be solid"},
        {4, "'tiles': [{'name': 'grass'}]", "", "\"grass\" is ground on this ring"},
        {4, "'fields': {'tile_mask': 1}", "fields.tile_mask", "channel"},
        {4, "'resources': [{'name': 'r', 'density': 0.1, 'tile': 'rock'}]", "resources[0].tile",
         "must not be solid"},
        {4, "'resources': [{'name': 'r', 'density': 0.1, 'tile': 'air', 'depth': 3}]",
         "resources[0].tile", "must be solid"},
        {4, "'resources': [{'name': 'r', 'density': 0.3, 'spacing': 4}]", "resources[0].density",
         "too dense for its spacing"}};
    assert_all_refused(refusals, COUNT(refusals));
}

static void a_midpoint_noise_takes_only_its_own_keys(void **state) {
    (void)state;
    static const refusal refusals[] = {
        {3, "'height': {'noise': 'midpoint'}", "biomes[0].height", "displacement"},
        {3, "'height': {'noise': 'midpoint', 'displacement': -1}", "displacement", "use 0 to"},
        {3, "'height': {'noise': 'midpoint', 'displacement': 1, 'gain': 1.5}", "gain", "0 to 1"},
        {3, "'height': {'noise': 'midpoint', 'displacement': 1, 'levels': 31}", "levels",
         "0 to 30"},
        {3, "'height': {'noise': 'midpoint', 'displacement': 1, 'scale': 9}", "height", "scale"},
        {3, "'height': {'noise': 'perlin', 'scale': 9, 'displacement': 1}", "height",
         "displacement"}};
    assert_all_refused(refusals, COUNT(refusals));
}

static void a_plane_refuses_what_needs_a_ring(void **state) {
    (void)state;
    const char *const plane = "{'format': 1, 'biomes': [{'name': 'a',\n%s}],\n%s}";
    assert_refused(json(plane, "'height': {'noise': 'midpoint', 'displacement': 1}", ""), 2,
                   "biomes[0].height.noise", "add \"ring\"");
    assert_refused(json(plane, "", "'fields': {'f': {'noise': 'midpoint', 'displacement': 1}}"), 3,
                   "fields.f.noise", "add \"ring\"");
    assert_refused(json(plane, "'strata': [{'tile': 'rock'}]", ""), 2, "biomes[0].strata",
                   "only for a ring");
}

static void assert_parses(double circumference, double shortest, double longest) {
    fwl_error error;
    expect_ok(parse_only(json(HILLS_AND_SPIRES, circumference, shortest, longest), &error), &error);
}

static double number_after(const char *text, const char *words) {
    assert_contains(text, words);
    const char *at = strstr(text, words);
    return at ? strtod(at + strlen(words), NULL) : 0;
}

/// Tries each value that the error for these lengths suggests.
static void follow_advice(const char *cause, double circumference, double low, double high) {
    if (circumference < low) {
        assert_parses(number_after(cause, "circumference of at least "), low, high);
        assert_parses(circumference, number_after(cause, "shortest length of at most "), high);
        return;
    }
    assert_contains(cause, "cannot add up");
    if (!strstr(cause, "use the second")) {
        assert_parses(number_after(cause, "make at most "), low, high);
    }
    if (!strstr(cause, "use the first")) {
        assert_parses(number_after(cause, " at least "), low, high);
    }
    assert_contains(cause, "the lengths [");
    for (const char *at = strchr(cause, '['); at; at = strchr(at + 1, '[')) {
        assert_parses(circumference, number_after(at, "["), number_after(at, ", "));
    }
}

static void lengths_that_cannot_add_up_get_an_error_that_says_which_would(void **state) {
    (void)state;
    assert_refused(json(HILLS_AND_SPIRES, 1000., 400., 450.), 1, "ring.segment_length",
                   "2 make at most 900, and 3 at least 1200; use either as the circumference, or "
                   "the lengths [400, 500] or [333, 450]");
    // Some of the obvious advice for these lies outside what the keys allow.
    const double plans[][3] = {{300, 400, 450},
                               {9, 5, 6},
                               {8.5, 1, 1},
                               {1e12, 999999999, 999999999},
                               {1.5e9, 8e8, 1e9},
                               {4001, 400.1, 400.1},
                               {999999999999.5, 1, 1},
                               {9e11, 1000.00390625, 1000.00390625}};
    for (size_t n = 0; n < COUNT(plans); n++) {
        const double *plan = plans[n];
        fwl_error error;
        assert_int_equal(parse_only(json(HILLS_AND_SPIRES, plan[0], plan[1], plan[2]), &error),
                         FWL_ERROR_RECIPE);
        follow_advice(error.cause, plan[0], plan[1], plan[2]);
    }
}

static void exactly_the_lengths_that_cannot_add_up_are_refused(void **state) {
    (void)state;
    uint64_t random = 1;
    size_t refused = 0;
    for (int trial = 0; trial < 3000; trial++) {
        const double grain = trial % 2 ? 1 : FWL_MIN_STEP;
        const double circumference = floor(8 * pow(1e11, next_random(&random)) / grain) * grain;
        const double low =
            floor(pow(fmin(2 * circumference, 9e8), next_random(&random)) / grain) * grain;
        const double high =
            low +
            floor(next_random(&random) * fmin(low * low / circumference, low / 10) / grain) * grain;
        const double count = floor(circumference / low);
        fwl_error error;
        const fwl_status status =
            parse_only(json(HILLS_AND_SPIRES, circumference, low, high), &error);
        assert_int_equal(status, count * high >= circumference ? FWL_OK : FWL_ERROR_RECIPE);
        if (status != FWL_OK) {
            follow_advice(error.cause, circumference, low, high);
            refused++;
        }
    }
    assert_in_range(refused, 300, 2700);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(what_cannot_apply_on_a_ring_is_refused_with_the_reason),
        cmocka_unit_test(no_rule_of_a_column_may_use_y),
        cmocka_unit_test(a_side_view_that_could_not_be_drawn_is_refused),
        cmocka_unit_test(a_midpoint_noise_takes_only_its_own_keys),
        cmocka_unit_test(a_plane_refuses_what_needs_a_ring),
        cmocka_unit_test(lengths_that_cannot_add_up_get_an_error_that_says_which_would),
        cmocka_unit_test(exactly_the_lengths_that_cannot_add_up_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
