// Edits: what each does, and that nothing generated moves.
#include "editing.h"

#include <farwold/farwold_mesh.h>

#define SETTLED "tests/recipes/settled.json"
#define CAVERNS "recipes/caverns@1.json"

static float at_z(const scene *opened, const char *channel, double x, double y, double z) {
    float *values = sample_volume(opened, channel, volume_over(grid_of(x, y, 1, 1, 1), z, 1));
    const float value = values[0];
    free(values);
    return value;
}

static void the_ground_is_raised_lowered_and_levelled_in_order(void **state) {
    (void)state;
    edited_scene own = open_edited(flat_recipe());
    const scene *opened = &own.scene;
    make_edit(&own, (fwl_edit){0, FWL_EDIT_RAISE, .radius = 5, .falloff = 4, .height = 8});
    assert_near(sample_at(opened, "height", 3, -4), 18, 0);
    assert_near(sample_at(opened, "height", -7, 0), 14, 0);
    assert_near(sample_at(opened, "height", 0, 8), 10 + 8 * (3 / 16.0 - 2 / 64.0), 0);
    assert_near(sample_at(opened, "height", 9, 0), 10, 0);
    assert_near(sample_at(opened, "base_height", 0, 0), 10, 0);
    assert_near(sample_at(opened, "slope", 7, 0), (16.75 - 11.25) / 2, 1e-6);
    assert_near(sample_at(opened, "aspect", 7, 0), 90, 1e-3);
    assert_near(at_z(opened, "density", 0, 0, 17), 1, 0);

    make_edit(&own, (fwl_edit){0, FWL_EDIT_LEVEL, .half_size = {2, 1}, .height = -3});
    make_edit(&own, (fwl_edit){0, FWL_EDIT_RAISE, 2, 1, .radius = 0.5, .height = -1});
    assert_near(sample_at(opened, "height", -2, 1), -3, 0);
    assert_near(sample_at(opened, "height", 2, 1), -4, 0);
    assert_near(sample_at(opened, "height", 0, 1.25), 18, 0);
    assert_near(sample_at(opened, "water", 2, 1), 4, 0);
    assert_near(at_z(opened, "block", 2, 1, -1), find(opened, FWL_KIND_TILE, "water"), 0);
    assert_near(at_z(opened, "block", 2, 1, 1), find(opened, FWL_KIND_TILE, "air"), 0);

    assert_int_equal(fwl_context_set_edits(opened->context, NULL, NULL), FWL_OK);
    assert_near(sample_at(opened, "height", 2, 1), 10, 0);
    close_edited(&own);
}

static void volumes_are_dug_and_filled(void **state) {
    (void)state;
    edited_scene own = open_edited(flat_recipe());
    const scene *opened = &own.scene;
    const uint32_t brick = find(opened, FWL_KIND_TILE, "brick");
    const uint32_t air = find(opened, FWL_KIND_TILE, "air");
    const float rock = at_z(opened, "block", 0, 0, -20);
    make_edit(&own, (fwl_edit){0, FWL_EDIT_DIG, .z = -20, .radius = 3});
    assert_near(at_z(opened, "density", 0, 0, -20), -3, 0);
    assert_near(at_z(opened, "density", 3, 0, -16), 2, 0);
    assert_near(at_z(opened, "block", 0, 2, -20), air, 0);
    assert_near(at_z(opened, "block", 0, 4, -20), rock, 0);
    assert_near(sample_at(opened, "height", 0, 0), 10, 0);

    const fwl_edit cube = {0, FWL_EDIT_FILL, .z = -20, .half_size = {0.5, 0.5, 0.5},
                           .index = brick};
    make_edit(&own, cube);
    assert_near(at_z(opened, "density", 0, 0, -20), 0.5, 0);
    assert_near(at_z(opened, "block", 0, 0, -20), brick, 0);
    assert_near(at_z(opened, "block", 1, 0, -20), air, 0);
    make_edit(&own, (fwl_edit){0, FWL_EDIT_FILL, .z = -21, .radius = 0.5, .index = brick + 1});
    make_edit(&own, (fwl_edit){0, FWL_EDIT_DIG, .z = -20, .radius = 0.5});
    assert_near(at_z(opened, "block", 0, 0, -20), air, 0);
    assert_near(at_z(opened, "block", 0, 0, -21), brick + 1, 0);
    close_edited(&own);
}

static void tiles_and_materials_are_set(void **state) {
    (void)state;
    edited_scene own = open_edited(flat_recipe());
    const scene *opened = &own.scene;
    const uint32_t brick = find(opened, FWL_KIND_TILE, "brick");
    const uint32_t path = find(opened, FWL_KIND_TILE, "path");
    const double bounds[] = {-8, -8, 16, 16};
    make_edit(&own, (fwl_edit){0, FWL_EDIT_TILE, -0.01, 0.99, .index = brick});
    make_edit(&own, (fwl_edit){0, FWL_EDIT_GROUND_TILE, .half_size = {2, 1}, .index = path});
    const chart tiles = chart_of(opened, "tile", bounds, 0, 0);
    const chart floors = chart_of(opened, "ground_tile", bounds, 0, 0);
    assert_int_equal(count_of(&tiles, brick), 1);
    assert_near(tiles.at[cell_of(&tiles, -1, 0)], brick, 0);
    assert_near(sample_at(opened, "tile", -0.5, 0.25), brick, 0);
    assert_int_equal(count_of(&tiles, path), 7);
    assert_int_equal(count_of(&floors, path), 8);
    free(tiles.at);
    free(floors.at);

    make_edit(&own, (fwl_edit){0, FWL_EDIT_MATERIAL, .radius = 2, .falloff = 2, .index = 1});
    assert_near(sample_at(opened, "material", 2, 0), 1, 0);
    assert_near(sample_at(opened, "material:sand", 3, 0), 0.5, 0);
    assert_near(sample_at(opened, "material:grass", 3, 0), 0.5, 0);
    assert_near(sample_at(opened, "splat_material_weight:1", 3, 0), 0.5, 0);
    assert_near(sample_at(opened, "material", 4, 0), 0, 0);
    close_edited(&own);
}

static bool follows_the_ground(const char *channel) {
    char word[80];
    snprintf(word, sizeof word, " %s ", channel);
    return strstr(" height water slope normal_x normal_y normal_z aspect eastness northness "
                  "density block ",
                  word);
}

/// The edited context is fresh, so that it finds the spawn and all else with the edits in place.
static void expect_nothing_to_move(const char *path) {
    scene plain = open_scene(read_file(path), 1, NULL);
    edited_scene own = open_edited(read_file(path));
    const fwl_feature spawn = locate(&plain, "spawn", 0, 0);
    make_edit(&own, (fwl_edit){0, FWL_EDIT_LEVEL, spawn.x, spawn.y, .radius = 30, .falloff = 900,
                               .height = -50});
    const fwl_feature again = locate(&own.scene, "spawn", 0, 0);
    assert_true(again.x == spawn.x && again.y == spawn.y && again.height == -50);
    const fwl_grid grid = grid_of(spawn.x - 40, spawn.y - 40, 1, 60, 60);
    for (uint32_t n = 0; n < fwl_world_count(plain.world, FWL_KIND_CHANNEL); n++) {
        const char *channel = name_of(&plain, FWL_KIND_CHANNEL, n);
        float *before = sample(&plain, channel, grid);
        float *after = sample(&own.scene, channel, grid);
        if (!follows_the_ground(channel) &&
            memcmp((char *)before, (char *)after, sizeof(float) * 60 * 60) != 0) {
            fail_msg("%s of %s moved", channel, path);
        }
        free(before);
        free(after);
    }
    const fwl_kind kinds[] = {0, FWL_KIND_ROAD, FWL_KIND_RIVER, FWL_KIND_CAVE};
    for (size_t n = 0; n < COUNT(kinds); n++) {
        const fwl_area area = area_around(kinds[n], spawn.x, spawn.y, 100);
        const features before = list_features(&plain, area);
        const features after = list_features(&own.scene, area);
        assert_int_equal(after.count, before.count);
        assert_true(n > 0 || after.count > 10);
        for (size_t i = 0; i < after.count; i++) {
            if (after.at[i].kind == FWL_KIND_RESOURCE) {
                before.at[i].height = sample_at(&own.scene, "height", after.at[i].x, after.at[i].y);
            }
            assert_same_feature(&after.at[i], &before.at[i]);
        }
        free(before.at);
        free(after.at);
    }
    close_edited(&own);
    close_scene(&plain);
}

static void drowning_the_spawn_moves_nothing_that_was_generated(void **state) {
    (void)state;
    expect_nothing_to_move(SETTLED);
    expect_nothing_to_move(CAVERNS);
    expect_nothing_to_move(SURVIVAL);
}

static size_t count_standing(const scene *opened, const double bounds[4]) {
    const chart tiles = chart_of(opened, "tile", bounds, 2, 0);
    const chart floors = chart_of(opened, "ground_tile", bounds, 2, 0);
    size_t count = 0;
    for (size_t n = 0; n < tiles.count; n++) {
        count += tiles.at[n] != floors.at[n];
    }
    free(tiles.at);
    free(floors.at);
    return count;
}

static size_t count_listed(const scene *opened, fwl_kind kind, const double bounds[4]) {
    const features found = list_features(
        opened, area_of(kind, bounds[0] - 2, bounds[1] - 2, bounds[2] + 4, bounds[3] + 4));
    free(found.at);
    return found.count;
}

/// @return Where it was.
static fwl_feature expect_removal(edited_scene *own, const char *name) {
    const scene *opened = &own->scene;
    const fwl_feature gone = locate(opened, name, 0, 0);
    const size_t standing = count_standing(opened, gone.bounds);
    const size_t listed = count_listed(opened, gone.kind, gone.bounds);
    const fwl_edit removal = {sizeof removal, FWL_EDIT_REMOVE, .id = gone.id};
    const fwl_area changed = make_edit(own, removal);
    assert_true(changed.x < gone.bounds[0] && changed.width > gone.bounds[2]);
    assert_true(count_standing(opened, gone.bounds) < standing);
    assert_true(count_listed(opened, gone.kind, gone.bounds) < listed);
    assert_false(is_same_id(locate(opened, name, 0, 0).id, gone.id));
    fwl_error error;
    fwl_feature found = {.size = sizeof found};
    expect_failure(fwl_describe(opened->context, &gone.id, &found, NULL, &error), &error,
                   "removed");
    fwl_context_set_edits(opened->context, NULL, NULL);
    assert_int_equal(fwl_edits_add(own->edits, opened->context, &removal, NULL, NULL),
                     FWL_ERROR_NOT_FOUND);
    assert_int_equal(count_standing(opened, gone.bounds), standing);
    fwl_context_set_edits(opened->context, own->edits, NULL);
    return gone;
}

static void a_removed_feature_is_gone_from_lists_searches_surveys_and_tiles(void **state) {
    (void)state;
    edited_scene own = open_edited(read_file(SETTLED));
    fwl_tally *before = survey(&own.scene, 500);
    expect_removal(&own, "oak");
    const fwl_feature house = expect_removal(&own, "house");
    fwl_tally *after = survey(&own.scene, 500);
    assert_int_equal(after[0].count, before[0].count - 1);
    assert_int_equal(after[1 + house.index].count, before[1 + house.index].count - 1);
    free(before);
    free(after);
    // Its wall and its buildings go with it, and only the trees are left standing.
    const fwl_feature town = expect_removal(&own, "town");
    const double inside[] = {town.bounds[0] + 2, town.bounds[1] + 2, town.bounds[2] - 4,
                             town.bounds[3] - 4};
    assert_int_equal(count_listed(&own.scene, FWL_KIND_STRUCTURE, inside), 0);
    assert_int_equal(count_standing(&own.scene, inside),
                     count_listed(&own.scene, FWL_KIND_RESOURCE, inside));
    close_edited(&own);

    own = open_edited(read_file("recipes/continents@2.json"));
    const fwl_feature shrine = expect_removal(&own, "shrine");
    assert_int_equal(count_standing(&own.scene, shrine.bounds),
                     count_listed(&own.scene, FWL_KIND_RESOURCE, shrine.bounds));
    close_edited(&own);
}

static void edits_give_the_same_bits_in_grids_points_and_pieces(void **state) {
    (void)state;
    enum { SIDE = 70, ALL = SIDE * SIDE };
    static const char *const channels[] = {"height", "water",   "normal_x",      "tile",
                                           "block",  "density", "material:rock", "material"};
    static double xy[2 * ALL];
    static float values[ALL];
    edited_scene own = open_edited(read_file(CAVERNS));
    uint64_t random = 1;
    for (int n = 0; n < 150; n++) {
        make_edit(&own, random_edit(&random, 60));
    }
    for (int pass = 0; pass < 2; pass++) {
        const double step = 1 + 1.25 * pass;
        for (size_t n = 0; n < ALL; n++) {
            const size_t row = n / SIDE;
            xy[2 * n] = -35 + (double)(n % SIDE) * step;
            xy[2 * n + 1] = -35 + (double)row * step;
        }
        for (size_t n = 0; n < COUNT(channels); n++) {
            float *whole = sample(&own.scene, channels[n], grid_of(-35, -35, step, SIDE, SIDE));
            const fwl_points points = {sizeof points, ALL, xy, 0};
            const fwl_output output =
                floats_for(find(&own.scene, FWL_KIND_CHANNEL, channels[n]), values, ALL);
            assert_int_equal(fwl_fill_points(own.scene.context, &points, &output, 1, NULL), FWL_OK);
            assert_memory_equal(values, whole, sizeof values);
            for (size_t row = 0; row < SIDE; row += 3) {
                float *part = sample(&own.scene, channels[n],
                                     grid_of(-35, -35 + (double)row * step, step, SIDE, 1));
                assert_memory_equal(part, whole + row * SIDE, SIDE * sizeof(float));
                free(part);
            }
            free(whole);
        }
    }
    close_edited(&own);
}

static void a_change_lies_in_the_area_that_it_reports(void **state) {
    (void)state;
    enum { SIDE = 64, HALF = SIDE / 2 };
    static const char *const channels[] = {"slope", "tile", "density", "material:sand"};
    const fwl_grid grid = grid_of(-HALF / 2.0, -HALF / 2.0, 0.5, SIDE, SIDE);
    edited_scene own = open_edited(flat_recipe());
    uint64_t random = 2;
    size_t changes = 0;
    for (size_t n = 0; n < 200; n++) {
        const char *channel = channels[n % COUNT(channels)];
        float *before = sample(&own.scene, channel, grid);
        const fwl_area area = make_edit(&own, random_edit(&random, 20));
        float *after = sample(&own.scene, channel, grid);
        for (size_t row = 0; row < SIDE; row++) {
            for (size_t column = 0; column < SIDE; column++) {
                const double x = grid.x + (double)column / 2 - area.x;
                const double y = grid.y + (double)row / 2 - area.y;
                const bool is_changed = before[row * SIDE + column] != after[row * SIDE + column];
                assert_true(!is_changed || (x >= 0 && y >= 0 && x < area.width && y < area.height));
                changes += is_changed;
            }
        }
        free(before);
        free(after);
    }
    assert_true(changes > 1000);
    close_edited(&own);
}

static void classifying_rules_out_nothing_that_edits_put_there(void **state) {
    (void)state;
    enum { SIDE = 4, ALL = SIDE * SIDE * SIDE };
    edited_scene own = open_edited(flat_recipe());
    const uint32_t water = find(&own.scene, FWL_KIND_TILE, "water");
    const uint32_t air = find(&own.scene, FWL_KIND_TILE, "air");
    uint64_t random = 3;
    size_t uniform = 0;
    for (int n = 0; n < 60; n++) {
        make_edit(&own, random_edit(&random, 40));
    }
    for (int n = 0; n < 600; n++) {
        const double x = 60 * next_random(&random) - 30;
        const fwl_grid grid = grid_of(x, 60 * next_random(&random) - 30, 1, SIDE, SIDE);
        const fwl_volume box = volume_over(grid, 40 * next_random(&random) - 16, SIDE);
        uint32_t contents = 0;
        assert_int_equal(fwl_classify_volume(own.scene.context, &box, &contents, NULL), FWL_OK);
        float *blocks = sample_volume(&own.scene, "block", box);
        float *densities = sample_volume(&own.scene, "density", box);
        for (size_t i = 0; i < ALL; i++) {
            const uint32_t held = blocks[i] == (float)air     ? FWL_MAY_HOLD_AIR
                                  : blocks[i] == (float)water ? FWL_MAY_HOLD_WATER
                                                              : FWL_MAY_HOLD_ROCK;
            assert_true(contents & held);
            assert_int_equal(densities[i] > 0, held == FWL_MAY_HOLD_ROCK);
        }
        uniform += contents == FWL_MAY_HOLD_ROCK || contents == FWL_MAY_HOLD_AIR;
        free(blocks);
        free(densities);
    }
    assert_in_range(uniform, 100, 500);
    close_edited(&own);
}

static fwl_ray_hit cast(const scene *opened, fwl_ray ray) {
    fwl_ray_hit hit = {.size = sizeof hit};
    ray.size = sizeof ray;
    assert_int_equal(fwl_raycast(opened->context, &ray, 1, &hit, NULL), FWL_OK);
    return hit;
}

static void rays_meet_each_change_though_they_cached_what_was_there(void **state) {
    (void)state;
    edited_scene own = open_edited(flat_recipe());
    const scene *opened = &own.scene;
    const fwl_ray far = {.origin = {-3000, 0, 40}, .direction = {1, 0, 0}};
    const fwl_ray down = {.origin = {100.5, 0.5, 90}, .direction = {0, 0, -1}};
    assert_int_equal(cast(opened, far).type, FWL_HIT_NOTHING);
    assert_near(cast(opened, down).position[2], 10, 1e-6);
    make_edit(&own, (fwl_edit){0, FWL_EDIT_FILL, 500, 0, 40, .half_size = {3, 3, 3}});
    assert_near(cast(opened, far).position[0], 497, 1e-3);
    make_edit(&own, (fwl_edit){0, FWL_EDIT_RAISE, .half_size = {5, 5}, .height = 60});
    assert_near(cast(opened, far).position[0], -5.5, 1e-6);
    make_edit(&own, (fwl_edit){0, FWL_EDIT_DIG, 100, 0, 10, .half_size = {4, 4, 4}});
    assert_near(cast(opened, down).position[2], 6, 1e-3);
    make_edit(&own, (fwl_edit){0, FWL_EDIT_DIG, 100, 0, 6, .half_size = {4, 4, 4}});
    assert_near(cast(opened, down).position[2], 2, 1e-3);
    fwl_context_set_edits(opened->context, NULL, NULL);
    assert_int_equal(cast(opened, far).type, FWL_HIT_NOTHING);
    assert_near(cast(opened, down).position[2], 10, 1e-6);
    close_edited(&own);
}

static void a_mesh_has_the_edited_ground_and_what_was_dug(void **state) {
    (void)state;
    enum { QUADS = 16, ROOM = 4096 };
    static float positions[3 * ROOM];
    static uint32_t indices[6 * ROOM];
    edited_scene own = open_edited(flat_recipe());
    make_edit(&own, (fwl_edit){0, FWL_EDIT_RAISE, 2, 2, .radius = 1, .height = 5});
    make_edit(&own, (fwl_edit){0, FWL_EDIT_DIG, 10, 10, 10, .half_size = {2, 2, 4}});
    const fwl_mesher_options options = {sizeof options, FWL_MESH_CAVES, .quads = QUADS};
    const fwl_chunk chunk = {sizeof chunk, .columns = QUADS, .rows = QUADS, .step = 1};
    fwl_mesh mesh = {sizeof mesh, ROOM, 6 * ROOM, .positions = positions, .indices = indices};
    fwl_mesher *mesher = NULL;
    fwl_error error;
    expect_ok(fwl_mesher_create(own.scene.world, &options, &mesher, &error), &error);
    expect_ok(fwl_mesh_chunk(mesher, own.scene.context, &chunk, &mesh, &error), &error);
    double lowest = INFINITY;
    double highest = -INFINITY;
    for (size_t n = 0; n < mesh.index_count; n++) {
        lowest = fmin(lowest, positions[3 * indices[n] + 2]);
        highest = fmax(highest, positions[3 * indices[n] + 2]);
    }
    assert_near(lowest, 6, 0.01);
    assert_near(highest, 15, 0);
    fwl_mesher_destroy(mesher);
    close_edited(&own);
}

static void an_edit_that_makes_no_sense_is_refused_with_its_cause(void **state) {
    (void)state;
    edited_scene flat = open_edited(flat_recipe());
    edited_scene settled = open_edited(read_file(SETTLED));
    const struct {
        const edited_scene *own;
        fwl_edit edit;
        const char *cause;
    } cases[] = {{&settled, {0, FWL_EDIT_DIG, .radius = 1}, "only a recipe with \"caves\""},
                 {&flat, {0, FWL_EDIT_RAISE, .height = 1}, "shape is empty"},
                 {&flat, {0, FWL_EDIT_DIG, .half_size = {1, 1}}, "shape is empty"},
                 {&flat, {0, FWL_EDIT_LEVEL, .z = 5, .radius = 1}, "\"level\" edit has no z"},
                 {&flat, {0, FWL_EDIT_RAISE, .radius = 1000, .falloff = 25}, "more than 1024"},
                 {&flat, {0, FWL_EDIT_MATERIAL, .radius = 1, .index = 2}, "no material 2"},
                 {&flat, {0, FWL_EDIT_TILE, .level = 1}, "no level 1"},
                 {&flat,
                  {0, FWL_EDIT_FILL, .radius = 1, .index = find(&flat.scene, FWL_KIND_TILE, "air")},
                  "dig instead"},
                 {&flat, {0, FWL_EDIT_REMOVE, .id = {1, 2}}, "has no feature"},
                 {&settled,
                  {0, FWL_EDIT_REMOVE, .id = locate(&settled.scene, "river", 0, 0).id},
                  "part of the ground"}};
    fwl_error error;
    for (size_t n = 0; n < COUNT(cases); n++) {
        fwl_edit each = cases[n].edit;
        each.size = sizeof each;
        const edited_scene *own = cases[n].own;
        expect_failure(fwl_edits_add(own->edits, own->scene.context, &each, NULL, &error), &error,
                       cases[n].cause);
    }
    assert_int_equal(fwl_context_set_edits(flat.scene.context, settled.edits, NULL),
                     FWL_ERROR_OTHER_WORLD);
    close_edited(&flat);
    close_edited(&settled);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_ground_is_raised_lowered_and_levelled_in_order),
        cmocka_unit_test(volumes_are_dug_and_filled),
        cmocka_unit_test(tiles_and_materials_are_set),
        cmocka_unit_test(drowning_the_spawn_moves_nothing_that_was_generated),
        cmocka_unit_test(a_removed_feature_is_gone_from_lists_searches_surveys_and_tiles),
        cmocka_unit_test(edits_give_the_same_bits_in_grids_points_and_pieces),
        cmocka_unit_test(a_change_lies_in_the_area_that_it_reports),
        cmocka_unit_test(classifying_rules_out_nothing_that_edits_put_there),
        cmocka_unit_test(rays_meet_each_change_though_they_cached_what_was_there),
        cmocka_unit_test(a_mesh_has_the_edited_ground_and_what_was_dug),
        cmocka_unit_test(an_edit_that_makes_no_sense_is_refused_with_its_cause),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
