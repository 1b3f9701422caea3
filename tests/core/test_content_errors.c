// Faults in a recipe's content are errors at their place.
#include "exploring.h"

/// Each is text of outposts.json, what replaces it with ^ before the fault, and part of the
/// message.
static const char *const FAULTS[][3] = {
    {"'needs': { 'wood': 2 }", "'needs': { ^'wod': 2 }",
     "unknown item 'wod'; did you mean 'wood'?"},
    {"'yields': { 'leaf': 1 }", "'yields': { ^'zzzz': 1 }", "unknown item 'zzzz'"},
    {"'yields': { 'leaf': 1 }", "'tools': [^'lampp']", "did you mean 'lamp'?"},
    {"{ 'item': 'gem' }", "{ 'item': ^'gems' }", "unknown item 'gems'"},
    {"'tool': 'lamp'", "'tool': ^'torch'", "unknown item 'torch'"},
    {"'gem'],", "'gem', ^'wood'],", "duplicate"},
    {"{ 'name': 'lamp', 'needs': { 'wood': 2 } }", "^{ 'name': 'lamp', 'needs': { 'lamp': 2 } }",
     "a craft needs itself: lamp -> lamp"},
    {"{ 'name': 'lamp', 'needs': { 'wood': 2 } }",
     "^{ 'name': 'lamp', 'needs': { 'oil': 2 } },\n{'name': 'oil', 'needs': {}, 'tools': ['lamp']}",
     "a craft needs itself: lamp -> oil -> lamp"},
    {"'spacing': 56", "'spacing': ^26", "too large for its spacing"},
    {"'entrance': 'mine', 'levels': 2, 'radius': 40",
     "'entrance': ^'mine', 'levels': 2, 'radius': 65", "the mine is too large for the spacing"},
    {"'entrance': 'mine'", "'entrance': ^'mines'", "unknown structure 'mines'"},
    {"'rock': 'cliff'", "'rock': ^'grass'", "must be solid"},
    {"'ladder': 'ladder'", "'ladder': ^'wall'", "must not be solid"},
    {"'tile': 'ore', 'levels': [1, 2]", "'tile': 'ore', 'levels': ^[1, 3]", "has 2 levels"},
    {"'tile': 'ore', 'levels': [1, 2]", "'tile': 'ore', 'levels': ^[0, 2]",
     "on the surface or under it"},
    {"'water_tile': 'water'", "'water_tile': ^'watr'", "unknown tile 'watr'"},
    {"{ 'tile': 'grass' }]", "^{ 'tile': 'grass', 'when': '1' }]", "but the last"},
    {"{ 'meadow': 0.02 }", "{ ^'medow': 0.02 }", "unknown biome 'medow'"},
    {"'density': 0.03", "'density': ^0.3", "too dense for its spacing"},
    {"'clump': { 'radius': 3 }", "'spacing': 2, ^'clump': { 'radius': 3 }", "not both"},
    {"'name': 'geode'", "'name': ^'house'", "duplicate name"},
    {"'name': 'geode'", "'name': ^'pit'", "duplicate name"},
    {"'name': 'geode'", "'name': ^'herb'", "duplicate"},
    {"'name': 'geode'", "'name': ^'spawn'", "spawn"},
    {"'name': 'pit'", "'name': ^'lake'", "duplicate"},
    {"'biome(meadow)'", "'biome(^medow)'", "did you mean 'meadow'?"},
    {"'spot < 0 and water == 0'", "'^slope < 1'", "slope"},
    {"'spot < 0 and water == 0'", "'biome(^pit)'", "pit"},
    {"'slope < 0.4'", "'^level < 1'", "level"},
    {"'spacing': 150", "'spacing': ^29", "at least the size"},
    {"'at': [9, 0]", "'at': ^[2, 0]", "could cover the spawn"},
    {"'at': [40, -30]", "'at': ^[14, 0], 'from': 'spawn'", "could overlap 'tent'"},
    {"'at': [40, -30]", "'at': [40, -30], ^'chance': 1", "always stands"},
    {"{ 'name': 'beacon', 'at': [40, -30],", "^{ 'name': 'beacon',", "either 'spacing', or 'at'"},
    {"{ 'chest': 'hoard' }, 'fragments'", "{ 'chest': ^'horde' }, 'fragments'",
     "unknown loot table"},
    {"{ 'chest': 'hoard' }, 'fragments'", "{ ^'box': 'hoard' }, 'fragments'", "unknown tile 'box'"},
    {"{ 'part': 'shell', 'wall': 'wall',", "^{ 'part': 'shell',",
     "a shell part needs the key 'wall'"},
    {"'part': 'shell',", "'part': 'shell', ^'omit': 1,", "a shell part has no 'omit'"},
    {"'on': ['floor']", "'on': [^'flor']", "unknown tile 'flor'"},
    {"'shell', 'wall': 'wall',", "'template', 'key': {'a': 'wall'}, 'rows': ['a', 'a^b'],",
     "not in the template"},
    {"'shell', 'wall': 'wall',", "'template', 'key': {'a': 'wall'}, 'rows': ^['aaaaaaaa'],",
     "size is at least 10"},
    {"'next': ['fall']", "'next': [^'fell']", "unknown event 'fell'"},
    {"{ 'name': 'rise', 'text': '{chief} arrives.', 'next': ['fall']",
     "^{ 'name': 'rise', 'text': '', 'next': ['rise']", "follows from itself"},
    {"'{chief} leaves.'", "'So ^{cheif} leaves.'", "unknown slot 'cheif'"},
    {"'{chief} leaves.'", "'So ^{bearing}.'", "unknown slot 'bearing'"},
    {"'{chief} leaves.'", "'So ^{chief leaves.'", "not closed"},
    {"[{ 'text': '{chief} left in {year}.' }]", "^[]", "needs a fragment"},
    {"{ 'to': 'house',", "{ 'to': ^'home',", "unknown structure 'home'"},
    {"{ 'to': 'house',", "{ 'to': 'house', 'in': [^'mine'],", "holds no fragments"},
    {"['Ada', 'Bo', 'Cy']", "^[]", "at least one choice"}};

static void each_fault_is_named_at_its_line_and_column(void **state) {
    (void)state;
    for (size_t n = 0; n < COUNT(FAULTS); n++) {
        const char *text = edit(read_file(OUTPOSTS), FAULTS[n][0], FAULTS[n][1]);
        uint32_t line = 1;
        uint32_t column = 1;
        for (const char *at = text; *at != '^'; at++) {
            line += *at == '\n';
            column = *at == '\n' ? 1 : column + 1;
        }
        text = edit(text, "^", "");
        fwl_recipe *recipe = NULL;
        fwl_error error = {0};
        if (fwl_recipe_parse(text, strlen(text), NULL, &recipe, &error) != FWL_ERROR_RECIPE ||
            error.line != line || error.column != column ||
            !strstr(error.cause, json("%s", FAULTS[n][2]))) {
            fail_msg("%s is at %u:%u, and gave <%s>", FAULTS[n][1], line, column, error.message);
        }
    }
}

static void refuse_findings(void *user, const fwl_error *finding) {
    (void)user;
    fail_msg("%s", finding->message);
}

static void survival_has_no_warnings(void **state) {
    (void)state;
    const char *text = read_file(SURVIVAL);
    const fwl_recipe_options options = {.size = sizeof options, .report = refuse_findings};
    fwl_recipe *recipe = NULL;
    assert_int_equal(fwl_recipe_parse(text, strlen(text), &options, &recipe, NULL), FWL_OK);
    fwl_recipe_destroy(recipe);
}

static void use_briefly(const fwl_recipe *recipe) {
    scene opened = {0};
    assert_int_equal(fwl_world_create(recipe, 1, NULL, &opened.world, NULL), FWL_OK);
    assert_int_equal(fwl_context_create(opened.world, NULL, &opened.context, NULL), FWL_OK);
    const features all = list_features(&opened, area_of(0, 10, -60, 64, 64));
    for (size_t n = 0; n < all.count && n < 4; n++) {
        free(describe(&opened, all.at[n].id).at);
    }
    free(all.at);
    close_scene(&opened);
}

static void any_misspelt_name_is_an_error_with_a_line_or_still_a_world(void **state) {
    (void)state;
    const char *original = read_file(OUTPOSTS);
    char *text = memcpy(allocate(strlen(original), 1), original, strlen(original) + 1);
    for (char *at = strstr(text, "\"overlays\""); at && *at; at++) {
        if (*at != '"' || at[1] < 'a' || at[1] > 'z' || at[strcspn(at + 1, "\"") + 2] == ':') {
            continue;
        }
        const char letter = at[1];
        at[1] = 'q';
        fwl_recipe *recipe = NULL;
        fwl_error error;
        if (fwl_recipe_parse(text, strlen(text), NULL, &recipe, &error) == FWL_OK) {
            use_briefly(recipe);
        } else {
            assert_true(error.status == FWL_ERROR_RECIPE && error.line > 0);
        }
        fwl_recipe_destroy(recipe);
        at[1] = letter;
    }
    free(text);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_fault_is_named_at_its_line_and_column),
        cmocka_unit_test(survival_has_no_warnings),
        cmocka_unit_test(any_misspelt_name_is_an_error_with_a_line_or_still_a_world),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
