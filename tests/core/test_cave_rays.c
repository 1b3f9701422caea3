// Rays in caves, against a plain march over `density` and `block`.
#include "support.h"

#include <farwold/farwold_mesh.h>

#define MARCH_STEP 0.125
/// How far the samples' interpolation may be from the rock between them.
#define SLACK 0.5

static float value_at(const scene *opened, const char *channel, const double place[3]) {
    float value = 0;
    const fwl_volume one = {sizeof one, 1, 1, 1, place[0], place[1], place[2], .step = 1};
    const fwl_output output = floats_for(find(opened, FWL_KIND_CHANNEL, channel), &value, 1);
    fwl_error error;
    expect_ok(fwl_fill_volume(opened->context, &one, &output, 1, &error), &error);
    return value;
}

static float value_along(const scene *opened, const char *channel, const double from[3],
                         const double way[3], double distance) {
    return value_at(opened, channel,
                    (const double[]){from[0] + way[0] * distance, from[1] + way[1] * distance,
                                     from[2] + way[2] * distance});
}

static fwl_ray_hit cast(fwl_context *context, fwl_ray ray) {
    fwl_ray_hit hit = {.size = sizeof hit};
    fwl_error error;
    expect_ok(fwl_raycast(context, &ray, 1, &hit, &error), &error);
    return hit;
}

static fwl_feature find_mouth(const scene *opened, const char *name, double x) {
    fwl_feature mouth = {.size = sizeof mouth};
    fwl_error error;
    expect_ok(fwl_locate(opened->context, &(fwl_quest){sizeof(fwl_quest), .name = name, .x = x},
                         &mouth, &error),
              &error);
    return mouth;
}

static void aim_at_random(uint64_t *random, double way[3]) {
    const double angle = 6.2832 * next_random(random);
    way[2] = 2 * next_random(random) - 1;
    way[0] = cos(angle) * sqrt(1 - way[2] * way[2]);
    way[1] = sin(angle) * sqrt(1 - way[2] * way[2]);
}

/// Each ray starts in the open on the one before, so they wander through the cave.
static void rays_pass_the_open_and_stop_at_the_rock(void **state) {
    (void)state;
    static const char *const NAMES[] = {"arch", "cave", "cave", "overhang"};
    uint32_t roofs = 0;
    uint32_t facing = 0;
    uint32_t hits = 0;
    double error = 0;
    for (uint64_t seed = 1; seed <= seeds_to_try(4, 2); seed++) {
        scene opened = open_scene(read_file("recipes/caverns@1.json"), seed, NULL);
        const fwl_feature mouth = find_mouth(&opened, NAMES[seed % 4], seed % 2 ? -1e11 : 0);
        fwl_context *small = NULL;
        fwl_context_create(opened.world,
                           &(fwl_context_options){sizeof(fwl_context_options), .cache_bytes = 1},
                           &small, NULL);
        fwl_ray ray = {sizeof ray,
                       FWL_RAY_THROUGH_WATER,
                       {mouth.x, mouth.y, mouth.height + 1.5},
                       .length = 20};
        uint64_t random = seed;
        for (int n = 0; n < 100; n++) {
            aim_at_random(&random, ray.direction);
            const fwl_ray_hit hit = cast(opened.context, ray);
            const fwl_ray_hit again = n % 10 ? hit : cast(small, ray);
            assert_memory_equal(&hit, &again, sizeof hit);
            double next = 0;
            for (int step = 0; step * MARCH_STEP < hit.distance; step++) {
                const double along = step * MARCH_STEP;
                const float density =
                    value_along(&opened, "density", ray.origin, ray.direction, along);
                assert_true(density < SLACK);
                next = density < -1 &&
                               value_along(&opened, "depth", ray.origin, ray.direction, along) > 0
                           ? along
                           : next;
            }
            if (hit.type == FWL_HIT_GROUND) {
                const float density = value_at(&opened, "density", hit.position);
                assert_near(density, 0, SLACK);
                assert_near(hypot(hypot(hit.normal[0], hit.normal[1]), hit.normal[2]), 1, 1e-9);
                error += fabsf(density);
                facing +=
                    value_along(&opened, "density", hit.position, hit.normal, 0.4) < density - 0.2;
                roofs += hit.normal[2] < -0.5;
                hits++;
            }
            for (size_t axis = 0; axis < 3; axis++) {
                ray.origin[axis] += ray.direction[axis] * next;
            }
        }
        fwl_context_destroy(small);
        close_scene(&opened);
    }
    assert_true(is_brief() || (roofs > 20 && facing > 0.95 * hits && error < 0.08 * hits));
}

static void a_ray_from_the_sky_falls_through_an_opening_and_no_other_changes(void **state) {
    (void)state;
    scene opened = open_scene(read_file("recipes/caverns@1.json"), 3, NULL);
    const fwl_feature mouth = find_mouth(&opened, "cave", 0);
    uint64_t random = 1;
    uint32_t sunk = 0;
    uint32_t whole = 0;
    for (int n = 0; n < 1000; n++) {
        const double x = floor(mouth.x - 20 + 40 * next_random(&random));
        const double y = floor(mouth.y - 20 + 40 * next_random(&random));
        const double ground[] = {x, y, sample_at(&opened, "height", x, y)};
        const fwl_ray_hit hit =
            cast(opened.context,
                 (fwl_ray){sizeof(fwl_ray), FWL_RAY_THROUGH_WATER, {x, y, 5e4}, {0, 0, -1}, 1e5});
        const float under =
            value_along(&opened, "density", ground, (const double[]){0, 0, -1}, 0.1);
        assert_near(value_at(&opened, "density", hit.position), 0, SLACK);
        if (under < -SLACK) {
            assert_true(hit.position[2] < ground[2] - 0.1);
            sunk++;
        } else if (x < mouth.bounds[0] - 2 || x > mouth.bounds[0] + mouth.bounds[2] + 2) {
            assert_near(hit.position[2], ground[2], 1e-6);
            whole++;
        }
    }
    assert_true(sunk > 5 && whole > 50);
    close_scene(&opened);
}

/// Half a unit over a cave's water, and well away from its rock.
static void find_pool(const scene *opened, double place[3]) {
    enum { SIDE = 64 };
    static float densities[SIDE * SIDE];
    const fwl_output output =
        floats_for(find(opened, FWL_KIND_CHANNEL, "density"), densities, COUNT(densities));
    for (int square = 0; square < 40 * 40; square++) {
        const int row = square / 40;
        fwl_volume slice = {sizeof slice, SIDE, SIDE, 1, square % 40 * SIDE, row * SIDE, .step = 1};
        slice.z = fmax(sample_at(opened, "water_table", slice.x, slice.y), -1e4) + 0.5;
        assert_int_equal(fwl_fill_volume(opened->context, &slice, &output, 1, NULL), FWL_OK);
        for (int n = 0; n < SIDE * SIDE; n++) {
            const int north = n / SIDE;
            place[0] = slice.x + n % SIDE;
            place[1] = slice.y + north;
            place[2] = slice.z;
            if (densities[n] < -2 && value_at(opened, "depth", place) > 6) {
                return;
            }
        }
    }
    fail_msg("no cave is flooded");
}

/// One level quad of water lies at the place.
static void expect_water_over(const fwl_mesh *mesh, const double place[3]) {
    int covers = 0;
    for (uint32_t n = 0; n < mesh->water_index_count; n += 6) {
        const float *a = mesh->water_positions + (size_t)3 * mesh->water_indices[n];
        const float *c = mesh->water_positions + (size_t)3 * mesh->water_indices[n + 2];
        if (a[0] < place[0] && place[0] < c[0] && a[1] < place[1] && place[1] < c[1] &&
            fabs(a[2] - place[2]) < 5) {
            assert_near(a[2], place[2], 1e-4);
            assert_near(c[2], place[2], 1e-4);
            covers++;
        }
    }
    assert_int_equal(covers, 1);
}

static void a_pool_stops_rays_and_is_meshed_at_its_table(void **state) {
    (void)state;
    scene opened = open_scene(read_file("recipes/caverns@1.json"), 2, NULL);
    fwl_ray ray = {sizeof ray, .direction = {0, 0, -1}};
    find_pool(&opened, ray.origin);
    const double table = sample_at(&opened, "water_table", ray.origin[0], ray.origin[1]);
    const fwl_ray_hit hit = cast(opened.context, ray);
    assert_true(hit.type == FWL_HIT_WATER && hit.normal[2] == 1);
    assert_near(hit.position[2], table, 1e-9);
    assert_int_equal(value_along(&opened, "block", hit.position, ray.direction, 0.1),
                     find(&opened, FWL_KIND_TILE, "water"));
    ray.origin[2] = table - 0.3;
    assert_true(cast(opened.context, ray).distance == 0);
    ray.flags = FWL_RAY_THROUGH_WATER;
    assert_true(cast(opened.context, ray).distance > 1);

    static float water[3 << 14];
    static uint32_t indices[1 << 15];
    fwl_mesh mesh = {sizeof mesh, COUNT(water) / 3, COUNT(indices), .water_positions = water,
                     .water_indices = indices};
    const fwl_mesher_options options = {sizeof options, .flags = FWL_MESH_CAVES};
    const int64_t west = (int64_t)ray.origin[0] - 4;
    const int64_t south = (int64_t)ray.origin[1] - 4;
    const int64_t bottom = (int64_t)table - 4;
    const fwl_chunk chunk = {sizeof chunk, .columns = 8, .rows = 8, west, south, 1};
    const fwl_volume box = {sizeof box, 8, 8, 8, 0.5, 0.5, 0.5, 1, west, south, bottom};
    fwl_mesher *mesher = NULL;
    fwl_error error;
    expect_ok(fwl_mesher_create(opened.world, &options, &mesher, &error), &error);
    expect_ok(fwl_mesh_chunk(mesher, opened.context, &chunk, &mesh, &error), &error);
    expect_water_over(&mesh, (const double[]){4.2, 4.3, table});
    expect_ok(fwl_mesh_volume(mesher, opened.context, &box, &mesh, &error), &error);
    expect_water_over(&mesh, (const double[]){4.2, 4.3, table - (double)bottom});
    fwl_mesher_destroy(mesher);
    close_scene(&opened);
}

static void rays_and_meshes_show_what_was_dug_and_filled(void **state) {
    (void)state;
    scene opened = open_scene(
        json("{'format': 1, 'biomes': [{'name': 'a', 'height': 10}], 'caves': {'entrances': 0}}"),
        1, NULL);
    const uint32_t stone = find(&opened, FWL_KIND_TILE, "stone");
    const struct {
        fwl_edit edit;
        double from, height;
    } steps[] = {
        {{.type = FWL_EDIT_DIG, .z = 29.6, .radius = 20}, 1000, 9.6},
        {{.type = FWL_EDIT_DIG, .z = 9, .radius = 5}, 1000, 4},
        {{.type = FWL_EDIT_FILL, .z = 700, .radius = 6, .index = stone}, 1000, 706},
        {{.type = FWL_EDIT_DIG, .z = -900, .radius = 6}, -900, -906},
    };
    static float positions[3 << 13];
    fwl_mesh mesh = {sizeof mesh, 1 << 13, .positions = positions};
    const fwl_mesher_options options = {sizeof options, .flags = FWL_MESH_CAVES};
    const fwl_chunk chunk = {sizeof chunk, .columns = 20, .rows = 20, -10, -10, 1};
    fwl_mesher *mesher = NULL;
    fwl_edits *edits = NULL;
    fwl_error error;
    expect_ok(fwl_mesher_create(opened.world, &options, &mesher, &error), &error);
    expect_ok(fwl_edits_create(opened.world, NULL, &edits, &error), &error);
    for (size_t n = 0; n < COUNT(steps); n++) {
        fwl_edit change = steps[n].edit;
        change.size = sizeof change;
        expect_ok(fwl_edits_add(edits, NULL, &change, NULL, &error), &error);
        expect_ok(fwl_context_set_edits(opened.context, edits, &error), &error);
        const fwl_ray_hit hit =
            cast(opened.context, (fwl_ray){sizeof(fwl_ray), .origin = {0, 0, steps[n].from},
                                           .direction = {0, 0, -1}});
        assert_int_equal(hit.type, FWL_HIT_GROUND);
        assert_near(hit.position[2], steps[n].height, 0.1);
        expect_ok(fwl_mesh_chunk(mesher, opened.context, &chunk, &mesh, &error), &error);
        double nearest = INFINITY;
        for (size_t i = 0; i < mesh.vertex_count; i++) {
            const float *at = positions + 3 * i;
            nearest =
                fmin(nearest, hypot(hypot(at[0] - 10.0, at[1] - 10.0), at[2] - steps[n].height));
        }
        assert_near(nearest, 0, 0.1);
    }
    fwl_edits_destroy(edits);
    fwl_mesher_destroy(mesher);
    close_scene(&opened);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(rays_pass_the_open_and_stop_at_the_rock),
        cmocka_unit_test(a_ray_from_the_sky_falls_through_an_opening_and_no_other_changes),
        cmocka_unit_test(a_pool_stops_rays_and_is_meshed_at_its_table),
        cmocka_unit_test(rays_and_meshes_show_what_was_dug_and_filled),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
