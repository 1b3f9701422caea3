// Rays, against formulas and against a plain march over fwl_fill_points. Two arguments choose other
// seeds: the first, and how many.
#include "random_recipe.h"
#include "support.h"

enum { RAYS = 24, STEPS_PER_UNIT = 8, LONGEST = 400 };

static uint64_t first_seed = 1;
static uint64_t seed_count = 1;

static fwl_ray ray_of(double x, double y, double z, double east, double north, double up) {
    return (fwl_ray){.size = sizeof(fwl_ray), .origin = {x, y, z}, .direction = {east, north, up}};
}

static fwl_ray_hit cast(const scene *opened, fwl_ray ray) {
    fwl_ray_hit hit = {.size = sizeof hit};
    fwl_error error;
    expect_ok(fwl_raycast(opened->context, &ray, 1, &hit, &error), &error);
    return hit;
}

static scene open_land(const char *height) {
    return open_scene(json("{'format': 1, 'biomes': [{'name': 'a', 'height': '%s'}]}", height), 1,
                      NULL);
}

/// How far the ray is over the ground and over the water, by the header's words. The second is
/// infinite where there is no water.
static void measure_clearances(const scene *opened, const fwl_ray *ray, const double *distances,
                               uint32_t count, double (*clearances)[2]) {
    double(*xy)[3][2] = allocate(count, sizeof *xy);
    double(*weights)[3] = allocate(count, sizeof *weights);
    float(*values)[3] = allocate(2 * (size_t)count, sizeof *values);
    for (uint32_t n = 0; n < count; n++) {
        double within[2];
        for (size_t axis = 0; axis < 2; axis++) {
            const double base = floor(ray->origin[axis]);
            const double along = ray->origin[axis] - base + ray->direction[axis] * distances[n];
            within[axis] = along - floor(along);
            xy[n][0][axis] = xy[n][1][axis] = base + floor(along);
            xy[n][2][axis] = xy[n][0][axis] + 1;
        }
        xy[n][1][within[1] > within[0]]++;
        weights[n][0] = 1 - fmax(within[0], within[1]);
        weights[n][1] = fabs(within[0] - within[1]);
        weights[n][2] = fmin(within[0], within[1]);
    }
    const fwl_points points = {.size = sizeof points, .count = 3 * count, .xy = xy[0][0]};
    const fwl_output outputs[] = {
        floats_for(find(opened, FWL_KIND_CHANNEL, "height"), values[0], points.count),
        floats_for(find(opened, FWL_KIND_CHANNEL, "water"), values[count], points.count)};
    fwl_error error;
    expect_ok(fwl_fill_points(opened->context, &points, outputs, 2, &error), &error);
    for (uint32_t n = 0; n < count; n++) {
        const float *depths = values[count + n];
        double highest = -INFINITY;
        for (size_t i = 0; i < 3; i++) {
            highest = depths[i] > 0 ? fmax(highest, (double)values[n][i] + depths[i]) : highest;
        }
        clearances[n][0] = clearances[n][1] = ray->origin[2] + ray->direction[2] * distances[n];
        for (size_t i = 0; i < 3; i++) {
            const double water = depths[i] > 0 ? (double)values[n][i] + depths[i] : highest;
            clearances[n][0] -= weights[n][i] * values[n][i];
            clearances[n][1] -= weights[n][i] * water;
        }
        if (isinf(highest) || ray->flags & FWL_RAY_THROUGH_WATER) {
            clearances[n][1] = INFINITY;
        }
    }
    free(xy);
    free(weights);
    free(values);
}

/// The ray, whose direction has a length of 1, is clear up to the hit, and under its surface there.
static void check_against_march(const scene *opened, const fwl_ray *ray, const fwl_ray_hit *hit) {
    static double distances[LONGEST * STEPS_PER_UNIT + 1];
    static double clearances[COUNT(distances)][2];
    const double nudge = 1e-9;
    // The depth of water is rounded to a float.
    const double tolerance = 1e-3;
    uint32_t count = 0;
    for (; (count + 0.37) / STEPS_PER_UNIT < hit->distance - nudge; count++) {
        distances[count] = (count + 0.37) / STEPS_PER_UNIT;
    }
    distances[count] = hit->distance + nudge;
    measure_clearances(opened, ray, distances, count + 1, clearances);
    for (uint32_t n = 0; n < count; n++) {
        if (clearances[n][0] < -1e-6 || clearances[n][1] < -tolerance) {
            fail_msg("the ray from %.3f, %.3f went under at %.3f, and on to %.3f", ray->origin[0],
                     ray->origin[1], distances[n], hit->distance);
        }
    }
    if (hit->type == FWL_HIT_NOTHING) {
        assert_true(hit->distance == ray->length);
    } else {
        assert_true(clearances[count][hit->type == FWL_HIT_WATER] < tolerance);
        assert_true(hit->type == FWL_HIT_WATER || hit->distance == 0 ||
                    clearances[count][0] > -tolerance);
    }
}

/// In turn: grazing, level along an axis or a diagonal, from above, straight down, and from below.
static fwl_ray draw_ray(const scene *opened, uint64_t *rng, size_t n, const double middle[2]) {
    const bool is_aligned = n % 6 == 2;
    const double angle = is_aligned ? floor(next_random(rng) * 8) * atan(1) : next_random(rng) * 7;
    const double rises[] = {-0.02, 0.05, 0, -next_random(rng), -1, 0.5 - next_random(rng)};
    const double lifts[] = {3, 1, 0.5, 90, 50, -0.25};
    const double pace = sqrt(1 - rises[n % 6] * rises[n % 6]);
    fwl_ray ray = ray_of(0, 0, 0, cos(angle) * pace, sin(angle) * pace, rises[n % 6]);
    for (size_t axis = 0; axis < 2; axis++) {
        ray.origin[axis] = middle[axis] + 400 * next_random(rng) - 200;
        ray.origin[axis] = is_aligned ? floor(ray.origin[axis]) : ray.origin[axis];
        ray.direction[axis] = fabs(ray.direction[axis]) < 1e-9 ? 0 : ray.direction[axis];
    }
    ray.origin[2] = sample_at(opened, "height", ray.origin[0], ray.origin[1]) +
                    sample_at(opened, "water", ray.origin[0], ray.origin[1]) + lifts[n % 6];
    // Along an edge, either triangle's water may count.
    ray.flags = is_aligned || next_random(rng) < 0.25 ? FWL_RAY_THROUGH_WATER : 0;
    ray.length = LONGEST;
    return ray;
}

/// Also casts them backwards and one at a time, with the least cache and no vectors.
static void check_world(const char *text, uint64_t seed, double from, int seen[3]) {
    scene opened = open_scene(text, seed, NULL);
    // Round the nearest river, if there is one.
    const fwl_quest quest = {
        .size = sizeof quest, .name = "river", .x = from, .y = -from, .within = 3000};
    fwl_feature middle = {.size = sizeof middle, .x = from, .y = -from};
    fwl_locate(opened.context, &quest, &middle, NULL);
    fwl_ray rays[RAYS];
    fwl_ray_hit hits[RAYS] = {{.size = sizeof(fwl_ray_hit)}};
    uint64_t rng = seed;
    for (size_t n = 0; n < RAYS; n++) {
        rays[n] = draw_ray(&opened, &rng, n, (double[]){middle.x, middle.y});
    }
    fwl_error error;
    expect_ok(fwl_raycast(opened.context, rays, RAYS, hits, &error), &error);
    scene other = opened;
    const fwl_world_options scalar = {.size = sizeof scalar, .isa = FWL_ISA_SCALAR};
    const fwl_context_options least = {.size = sizeof least, .cache_bytes = 1};
    expect_ok(fwl_world_create(opened.recipe, seed, &scalar, &other.world, &error), &error);
    expect_ok(fwl_context_create(other.world, &least, &other.context, &error), &error);
    for (size_t n = RAYS; n-- > 0;) {
        check_against_march(&opened, &rays[n], &hits[n]);
        const fwl_ray_hit again = n < 6 ? cast(&other, rays[n]) : cast(&opened, rays[n]);
        assert_memory_equal(&again, &hits[n], sizeof again);
        seen[hits[n].type]++;
    }
    fwl_context_destroy(other.context);
    fwl_world_destroy(other.world);
    close_scene(&opened);
}

static void rays_agree_with_a_march_over_the_built_ins(void **state) {
    (void)state;
    static const char *const paths[] = {"recipes/continents@1.json", "recipes/continents@2.json",
                                        "recipes/highlands@1.json", "recipes/highlands@2.json",
                                        "recipes/survival@1.json"};
    static const double origins[] = {0, 1e12 - 4000};
    int seen[3] = {0};
    for (uint64_t seed = first_seed; seed < first_seed + seed_count; seed++) {
        for (size_t n = 0; n < COUNT(paths); n++) {
            check_world(read_file(paths[n]), seed, origins[n % 2], seen);
            if (!is_brief()) {
                check_world(read_file(paths[n]), seed, origins[1 - n % 2], seen);
            }
        }
    }
    assert_true(seen[FWL_HIT_NOTHING] > 10 && seen[FWL_HIT_GROUND] > 10 && seen[FWL_HIT_WATER] > 0);
}

static void rays_agree_with_a_march_over_cliffs_spikes_and_structures(void **state) {
    (void)state;
    int seen[3] = {0};
    for (uint64_t seed = 4 * first_seed; seed < 4 * (first_seed + seed_count);
         seed += is_brief() ? 4 : 1) {
        check_world(json("{'format': 1, 'fields': {'n': {'noise': 'value', 'scale': 1},"
                         "'m': {'noise': 'perlin', 'scale': 900}}, 'biomes': ["
                         "{'name': 'spikes', 'when': 'm > 0', 'height': 'if(n > 0.55, 300, 1)'},"
                         "{'name': 'cliffs', 'height': '40 * floor(20 * m) + 99'}]}"),
                    seed, 0, seen);
        char *text = random_place(seed);
        check_world(text, seed, 0, seen);
        free(text);
    }
    check_world(read_file("tests/recipes/settled.json"), first_seed, 0, seen);
    assert_true(seen[FWL_HIT_NOTHING] > 10 && seen[FWL_HIT_GROUND] > 10);
}

static void rays_stop_on_rivers_unless_they_pass_through_water(void **state) {
    (void)state;
    static const char *const paths[] = {"recipes/continents@1.json", "recipes/continents@2.json"};
    for (size_t n = 0; n < COUNT(paths); n++) {
        scene opened = open_scene(read_file(paths[n]), first_seed, NULL);
        fwl_feature reaches[RAYS];
        fwl_list list = {sizeof list, sizeof *reaches, reaches, .capacity = RAYS};
        fwl_area area = {.size = sizeof area, .kind = FWL_KIND_RIVER, .width = 3e3, .height = 3e3};
        for (; list.count < RAYS; area.x += area.width) {
            assert_int_equal(fwl_list_features(opened.context, &area, &list, NULL), FWL_OK);
        }
        int above_the_sea = 0;
        for (const fwl_feature *reach = reaches; reach < reaches + RAYS; reach++) {
            fwl_ray ray =
                ray_of(reach->x - 36, reach->y - 48, reach->height + 80, 0.36, 0.48, -0.8);
            ray.length = LONGEST;
            const fwl_ray_hit stopped = cast(&opened, ray);
            check_against_march(&opened, &ray, &stopped);
            ray.flags = FWL_RAY_THROUGH_WATER;
            const fwl_ray_hit passed = cast(&opened, ray);
            check_against_march(&opened, &ray, &passed);
            above_the_sea += stopped.type == FWL_HIT_WATER && stopped.position[2] > 0.01;
            assert_true(passed.type == FWL_HIT_GROUND && passed.distance >= stopped.distance);
        }
        assert_true(above_the_sea > 0);
        close_scene(&opened);
    }
}

static void a_ray_meets_a_slope_and_the_sea_where_their_formulas_say(void **state) {
    (void)state;
    scene opened = open_land("x / 2 - y / 4");
    fwl_ray_hit hit = cast(&opened, ray_of(0.25, 8, 10, 3e300, 0, 0));
    assert_int_equal(hit.type, FWL_HIT_GROUND);
    assert_near(hit.distance, 23.75, 1e-12);
    assert_near(hit.position[0], 24, 1e-12);
    const double normal[] = {-2, 1, 4};
    for (size_t axis = 0; axis < 3; axis++) {
        assert_near(hit.normal[axis], normal[axis] / sqrt(21), 1e-15);
    }
    fwl_ray down = ray_of(-40, 0, 4, -3e-300, 0, -4e-300);
    hit = cast(&opened, down);
    assert_true(hit.type == FWL_HIT_WATER && hit.normal[2] == 1);
    assert_near(hit.distance, 5, 1e-12);
    down.flags = FWL_RAY_THROUGH_WATER;
    assert_near(cast(&opened, down).distance, 48, 1e-12);
    down.length = 47;
    hit = cast(&opened, down);
    assert_true(hit.type == FWL_HIT_NOTHING && hit.distance == 47 && hit.normal[2] == 0);
    assert_true(cast(&opened, ray_of(8, 0, 4, 0, 0, 1)).distance == FWL_DEFAULT_RAY_LENGTH);
    hit = cast(&opened, ray_of(-8, 0, -1, 0, 0, 1));
    assert_true(hit.type == FWL_HIT_WATER && hit.distance == 0);
    hit = cast(&opened, ray_of(-8, 0, -5, 0, 0, 1));
    assert_true(hit.type == FWL_HIT_GROUND && hit.distance == 0);
    hit = cast(&opened, ray_of(-1e12 + 30, 0, 1, -1, 0, 0));
    assert_true(hit.type == FWL_HIT_NOTHING && hit.position[0] == -1e12 && hit.distance == 30);
    close_scene(&opened);
}

static void the_longest_ray_meets_the_tip_of_a_spike_one_sample_wide(void **state) {
    (void)state;
    // On a corner of every square that holds it, and then well inside them.
    for (int x = 6 * 15360; x < 99999; x += 7001) {
        char height[64];
        snprintf(height, sizeof height, "if(x == %d and y == 0, 1024, 1)", x);
        scene opened = open_land(height);
        for (int way = -1; way <= 1; way += 2) {
            fwl_ray ray = ray_of(x - way * 99000, way * 1e-7, 1023, way, 0, 0);
            ray.length = FWL_MAX_RAY_LENGTH;
            assert_near(cast(&opened, ray).distance, 99000 - 1.0 / 1023, 1e-6);
            ray.origin[2] = 1024.001;
            assert_int_equal(cast(&opened, ray).type, FWL_HIT_NOTHING);
        }
        close_scene(&opened);
    }
}

static void expect_ray_refused(const scene *opened, fwl_ray ray, fwl_status status,
                               const char *cause) {
    const fwl_ray rays[] = {ray_of(0, 0, 5, 0, 0, -1), ray};
    fwl_ray_hit hits[2] = {{.size = sizeof(fwl_ray_hit), .distance = -1}};
    fwl_error error;
    assert_int_equal(fwl_raycast(opened->context, rays, 2, hits, &error), status);
    assert_contains(error.cause, cause);
    assert_true(hits[0].distance == -1);
}

static void bad_rays_are_refused_and_nothing_is_written(void **state) {
    (void)state;
    scene opened = open_land("1");
    expect_ray_refused(&opened, ray_of(0, NAN, 0, 1, 0, 0), FWL_ERROR_RANGE, "ray 1 starts at y");
    expect_ray_refused(&opened, ray_of(0, 0, 2e12, 1, 0, 0), FWL_ERROR_RANGE, "starts at z");
    expect_ray_refused(&opened, ray_of(0, 0, 0, 0, 0, 0), FWL_ERROR_ARGUMENT, "0, 0, 0");
    expect_ray_refused(&opened, ray_of(0, 0, 0, INFINITY, 0, 0), FWL_ERROR_ARGUMENT, "finite");
    expect_ray_refused(&opened, ray_of(0, 0, 0, 1, 0, NAN), FWL_ERROR_ARGUMENT, "finite");
    const double lengths[] = {-1, NAN, FWL_MAX_RAY_LENGTH + 1};
    fwl_ray ray = ray_of(0, 0, 0, 1, 0, 0);
    for (size_t n = 0; n < COUNT(lengths); n++) {
        ray.length = lengths[n];
        expect_ray_refused(&opened, ray, FWL_ERROR_ARGUMENT, "use up to 100000");
    }
    ray.length = 0;
    ray.flags = 2;
    expect_ray_refused(&opened, ray, FWL_ERROR_UNSUPPORTED, "flag");
    ray.flags = 0;
    assert_int_equal(fwl_raycast(opened.context, NULL, 0, NULL, NULL), FWL_OK);
    close_scene(&opened);
    opened = open_scene(read_file("recipes/ring@1.json"), 1, NULL);
    expect_ray_refused(&opened, ray, FWL_ERROR_UNSUPPORTED, "ring");
    close_scene(&opened);
}

static void longer_structs_from_a_later_header_keep_their_stride(void **state) {
    (void)state;
    scene opened = open_land("1");
    struct {
        fwl_ray ray;
        double added;
    } rays[2] = {{ray_of(0, 0, 3, 0, 0, -1), 0}, {ray_of(0, 0, 8, 0, 0, -1), 0}};
    struct {
        fwl_ray_hit hit;
        double added;
    } hits[2] = {{{.size = sizeof *hits}, 1}, {{0}, 1}};
    rays[0].ray.size = rays[1].ray.size = sizeof *rays;
    assert_int_equal(fwl_raycast(opened.context, &rays->ray, 2, &hits->hit, NULL), FWL_OK);
    assert_near(hits[1].hit.distance, 7, 1e-9);
    assert_true(hits[1].hit.size == sizeof *hits && hits[1].added == 0);
    close_scene(&opened);
}

int main(int argc, char **argv) {
    read_seeds(argc, argv, &first_seed, &seed_count);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_ray_meets_a_slope_and_the_sea_where_their_formulas_say),
        cmocka_unit_test(the_longest_ray_meets_the_tip_of_a_spike_one_sample_wide),
        cmocka_unit_test(rays_agree_with_a_march_over_the_built_ins),
        cmocka_unit_test(rays_agree_with_a_march_over_cliffs_spikes_and_structures),
        cmocka_unit_test(rays_stop_on_rivers_unless_they_pass_through_water),
        cmocka_unit_test(bad_rays_are_refused_and_nothing_is_written),
        cmocka_unit_test(longer_structs_from_a_later_header_keep_their_stride),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
