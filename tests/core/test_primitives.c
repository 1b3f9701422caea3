// Circles, polygons and paths that a recipe places.
#include "support.h"

enum { SIDE = 101, SAMPLES = SIDE * SIDE };

#define WITH_FIELDS(fields) "{'format': 1, 'fields': {" fields "}, 'biomes': [{'name': 'a'}]}"

static void a_circle_gives_the_distance_to_its_edge(void **state) {
    (void)state;
    scene opened = open_scene(json(WITH_FIELDS("'f': {'circle': {'at': [30, -40], 'radius': 10}},"
                                               "'g': {'circle': {'radius': 0}}")),
                              1, NULL);
    assert_near(sample_at(&opened, "f", 0, 0), 40, 0);
    assert_near(sample_at(&opened, "f", 30, -40), -10, 0);
    assert_near(sample_at(&opened, "f", 36, -32), 0, 0);
    assert_near(sample_at(&opened, "g", -6e11, 8e11), 1e12, 1e5);
    close_scene(&opened);
}

static double plain_signed_distance(double (*corners)[2], size_t count, double x, double y) {
    double least = INFINITY;
    double angle = 0;
    for (size_t n = 0; n < count; n++) {
        const double a[] = {corners[n][0] - x, corners[n][1] - y};
        const double b[] = {corners[(n + 1) % count][0] - x, corners[(n + 1) % count][1] - y};
        const double side[] = {b[0] - a[0], b[1] - a[1]};
        const double t = -(a[0] * side[0] + a[1] * side[1]) / pow(hypot(side[0], side[1]), 2);
        const double held = fmin(fmax(t, 0), 1);
        least = fmin(least, hypot(a[0] + held * side[0], a[1] + held * side[1]));
        angle += atan2(a[0] * b[1] - a[1] * b[0], a[0] * b[0] + a[1] * b[1]);
    }
    return lround(angle / (2 * acos(-1))) % 2 ? -least : least;
}

/// Corners lie on the grid's rows, where a count of crossings most often goes wrong.
static void any_polygon_agrees_with_a_look_at_every_side(void **state) {
    (void)state;
    uint64_t rng = 1;
    for (size_t count = 3; count < 40; count += 3) {
        double corners[40][2];
        char list[1000];
        int length = 0;
        for (size_t n = 0; n < count; n++) {
            const double turn = (count % 2 ? 6.28 : -20.0) * (double)n / (double)count;
            const double radius = 40 + 50 * next_random(&rng);
            corners[n][0] = 2 * round(radius * cos(turn) / 2);
            corners[n][1] = 2 * round(radius * sin(turn) / 2);
            length += snprintf(list + length, sizeof list - (size_t)length, "[%g, %g],",
                               corners[n][0], corners[n][1]);
        }
        scene opened = open_scene(json(WITH_FIELDS("'f': {'polygon': [%s]}"), list), 1, NULL);
        float *values = sample(&opened, "f", grid_of(-100, -100, 2, SIDE, SIDE));
        for (int i = 0; i < SAMPLES; i++) {
            const int x = i % SIDE * 2 - 100;
            const int y = i / SIDE * 2 - 100;
            assert_near(values[i], plain_signed_distance(corners, count, x, y), 1e-4);
        }
        free(values);
        close_scene(&opened);
    }
}

static void a_straight_path_is_measured_by_length(void **state) {
    (void)state;
    scene opened = open_scene(json(WITH_FIELDS("'t': {'along': 'f'}, 'f': {'width': 6,"
                                               "'path': [[0, 5], [10, 5], [10, 5], [400, 5]]}")),
                              1, NULL);
    for (int x = -40; x <= 440; x += 5) {
        const double nearest = fmin(fmax(x, 0), 400);
        assert_near(sample_at(&opened, "f", x, 25), hypot(x - nearest, 20) - 3, 1e-4);
        assert_near(sample_at(&opened, "t", x, 25), nearest / 400, 1e-6);
    }
    close_scene(&opened);
}

/// Straight sides would lie up to 76 units inside the circle.
static void a_loop_through_points_of_a_circle_is_round_and_even(void **state) {
    (void)state;
    scene opened = open_scene(
        json(WITH_FIELDS(
            "'t': {'along': 'f'}, 'f': {'path': [[1000, 0], [707, 707], [0, 1000],"
            "[-707, 707], [-1000, 0], [-707, -707], [0, -1000], [707, -707], [1000, 0]]}")),
        1, NULL);
    assert_near(sample_at(&opened, "f", -707, 707), 0, 0);
    for (int radius = 700; radius <= 1300; radius += 300) {
        double before = 0;
        for (int n = 1; n < 2000; n++) {
            const double x = radius * cos(n * acos(-1) / 1000);
            const double y = radius * sin(n * acos(-1) / 1000);
            const double along = sample_at(&opened, "t", x, y);
            assert_near(sample_at(&opened, "f", x, y), abs(radius - 1000), 10);
            assert_near((along - before) * 2000, 1, 0.4);
            before = along;
        }
    }
    close_scene(&opened);
}

static void a_primitive_has_the_same_bits_at_the_edge_of_the_world(void **state) {
    (void)state;
    float *values[2];
    for (int n = 0; n < 2; n++) {
        const double x = n * 999999999000.0;
        scene opened =
            open_scene(json(WITH_FIELDS("'p': {'path': [[%.2f, 0], [%.2f, 70], [%.2f, 9]]},"
                                        "'t': {'along': 'p'}, 'f': 'p + 99 * t'"),
                            x + 0.25, x + 30, x + 90.5),
                       1, NULL);
        values[n] = sample(&opened, "f", grid_of(x, 0, 0.75, SIDE, SIDE));
        close_scene(&opened);
    }
    assert_memory_equal(values[0], values[1], SAMPLES * sizeof(float));
    free(values[0]);
    free(values[1]);
}

/// The warp is so broad that it moves this short path whole.
static void a_warp_follows_the_seed_and_moves_both_fields_of_a_path(void **state) {
    (void)state;
    scene opened =
        open_scene(json(WITH_FIELDS("'t': {'along': 'f'}, 'f': {'path': [[0, 0], [10, 0]],"
                                    "'warp': {'amount': 40, 'scale': 1e5, 'octaves': 1}}")),
                   1, NULL);
    double furthest = 0;
    for (uint64_t seed = 1; seed <= 10; seed++) {
        reseed(&opened, seed);
        // The squares of the distances from the path's start give the push.
        const double west = pow(sample_at(&opened, "f", -200, 0), 2);
        const double push = (pow(sample_at(&opened, "f", -100, 0), 2) - west + 30000) / 200;
        assert_near(push, 0, 40);
        assert_near(sample_at(&opened, "t", 3 - push, 0), 0.3, 0.05);
        furthest = fmax(furthest, fabs(push));
    }
    assert_true(furthest > 5);
    close_scene(&opened);
}

static void bad_primitives_are_refused_with_the_cause(void **state) {
    (void)state;
    static const char *const cases[][3] = {
        {"'circle': {'at': [0, 0]}", "f.circle", "\"radius\" is missing"},
        {"'circle': {'radius': -1}", "f.circle.radius", "out of range"},
        {"'circel': {'radius': 1}", "f.circel", "did you mean \"circle\""},
        {"'circle': {'radius': 1}, 'path': []", "f.path", "unknown key"},
        {"'polygon': [[0, 0], [5, 5], [0, 0]]", "f.polygon", "3 different corners, and this has 2"},
        {"'polygon': []", "f.polygon", "this has 0"},
        {"'path': [[1, 1], [1, 1.0001]]", "f.path", "2 different points, and this has 1"},
        {"'path': [0, 0, 9, 9]", "f.path[0]", "expected a point [x, y]"},
        {"'path': [[0, 0], [1, 2, 3]]", "f.path[1]", "two numbers [x, y]"},
        {"'path': [[0, 0], [1, 2e12]]", "f.path[1][1]", "out of range"},
        {"'along': 'f'", "f.along", "is not a path"},
        {"'along': 'road'", "f.along", "unknown field \"road\""}};
    for (size_t n = 0; n < COUNT(cases); n++) {
        expect_refusal(json(WITH_FIELDS("'f': {%s}"), cases[n][0]), cases[n][1], cases[n][2]);
    }
    expect_refusal(json("{'format': 1, 'ring': {'circumference': 2000, 'segment_length': 50},"
                        "'fields': {'f': {'circle': {'radius': 9}}}, 'biomes': [{'name': 'a'}]}"),
                   "f.circle", "cannot apply on a ring");
    static char tangle[20000];
    for (int n = 0, length = 0; n < 1000; n++) {
        length +=
            snprintf(tangle + length, sizeof tangle - (size_t)length, "[%d, %d],", n % 2 * 900, n);
    }
    expect_refusal(json(WITH_FIELDS("'f': {'path': [%s]}"), tangle), "fields", "fewer points");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_circle_gives_the_distance_to_its_edge),
        cmocka_unit_test(any_polygon_agrees_with_a_look_at_every_side),
        cmocka_unit_test(a_straight_path_is_measured_by_length),
        cmocka_unit_test(a_loop_through_points_of_a_circle_is_round_and_even),
        cmocka_unit_test(a_primitive_has_the_same_bits_at_the_edge_of_the_world),
        cmocka_unit_test(a_warp_follows_the_seed_and_moves_both_fields_of_a_path),
        cmocka_unit_test(bad_primitives_are_refused_with_the_cause),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
