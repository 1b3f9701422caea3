// A ring in the plane: poses and outlines.
#include "test_ring.h"

static fwl_pose pose_at(const scene *opened, double x, double altitude) {
    fwl_pose pose = {.size = sizeof pose};
    fwl_error error;
    expect_ok(fwl_ring_to_plane(opened->context, x, altitude, &pose, &error), &error);
    return pose;
}

static fwl_pose pose_in_plane(const scene *opened, double x, double y) {
    fwl_pose pose = {.size = sizeof pose};
    fwl_error error;
    expect_ok(fwl_ring_from_plane(opened->context, x, y, &pose, &error), &error);
    return pose;
}

static void place_in_plane(double circumference, double x, double altitude, double position[2]) {
    const double angle = fmod(x, circumference) / circumference * TURN;
    position[0] = (circumference / TURN + altitude) * sin(angle);
    position[1] = (circumference / TURN + altitude) * cos(angle);
}

static void places_go_to_the_plane_and_back(void **state) {
    (void)state;
    const double circumferences[] = {401, 20000, 7919.37109375, 1e9, 1e11};
    uint64_t random = 1;
    for (size_t n = 0; n < COUNT(circumferences); n++) {
        const double circumference = circumferences[n];
        const double rounding = 4e-15 * (circumference + 1000);
        scene opened = open_scene(json(HILLS_AND_SPIRES, circumference, 400., 1200.), n, NULL);
        for (int trial = 0; trial < 3000; trial++) {
            // The first lie on the axes and diagonals.
            const double laps = trial < 32 ? trial / 8.0 - 2 : 6 * next_random(&random) - 3;
            const double x = laps * circumference;
            const double altitude = 1000 * next_random(&random) - 50;
            const fwl_pose pose = pose_at(&opened, x, altitude);
            double expected[2];
            place_in_plane(circumference, x, altitude, expected);
            const fwl_pose back = pose_in_plane(&opened, expected[0], expected[1]);
            for (size_t axis = 0; axis < 2; axis++) {
                const double up = expected[axis] / hypot(expected[0], expected[1]);
                assert_near(pose.position[axis], expected[axis], 4 * rounding);
                assert_near(back.position[axis], expected[axis], 4 * rounding);
                assert_near(pose.up[axis], up, 1e-14);
            }
            assert_true(pose.x >= 0 && pose.x < circumference && pose.altitude == altitude);
            assert_true(back.x >= 0 && back.x < circumference);
            assert_near(ring_distance(pose.x, x, circumference), 0, rounding);
            assert_near(ring_distance(back.x, x, circumference), 0, rounding);
            assert_near(back.altitude, altitude, rounding);
            assert_true(pose.height == sample_at(&opened, "height", pose.x, 0));
        }
        close_scene(&opened);
    }
}

static void x_starts_straight_above_the_centre_and_grows_clockwise(void **state) {
    (void)state;
    scene opened = open_scene(json(HILLS_AND_SPIRES, 20000., 400., 1200.), 1, NULL);
    assert_near(pose_at(&opened, 0, 0).up[1], 1, 0);
    assert_near(pose_at(&opened, 5000, 0).up[0], 1, 0);
    assert_near(pose_at(&opened, -1e-30, 0).x, 0, 0);
    assert_near(pose_in_plane(&opened, -1e-30, 5).x, 0, 0);
    assert_near(pose_in_plane(&opened, 0, -5).x, 10000, 0);
    assert_near(pose_in_plane(&opened, -1e12, 0).x, 15000, 0);
    assert_near(pose_in_plane(&opened, 0, 0).x, 0, 0);
    assert_near(pose_in_plane(&opened, 0, 0).altitude, -20000 / TURN, 1e-9);
    close_scene(&opened);
}

static void the_normal_is_square_to_the_surface_and_points_out_of_it(void **state) {
    (void)state;
    // On so small a ring, the mountains are a large part of the radius.
    const double circumference = 4001.5;
    scene opened = open_scene(json(HILLS_AND_SPIRES, circumference, 400., 1200.), 0, NULL);
    for (uint64_t seed = 1; seed <= 8; seed++) {
        ring_reseed(&opened, seed);
        for (int x = 0; x < circumference; x += 5) {
            const fwl_pose pose = pose_at(&opened, x, 1234);
            const double rise = ((double)sample_at(&opened, "height", x + 1, 0) -
                                 sample_at(&opened, "height", x - 1, 0)) /
                                2;
            double ends[2][2];
            place_in_plane(circumference, x - 1e-3, pose.height - 1e-3 * rise, ends[0]);
            place_in_plane(circumference, x + 1e-3, pose.height + 1e-3 * rise, ends[1]);
            const double angle = atan2(ends[1][1] - ends[0][1], ends[1][0] - ends[0][0]);
            assert_near(pose.normal[0], -sin(angle), 1e-6);
            assert_near(pose.normal[1], cos(angle), 1e-6);
            assert_true(pose.normal[0] * pose.up[0] + pose.normal[1] * pose.up[1] > 0);
        }
    }
    close_scene(&opened);
}

// ---- Outlines -----------------------------------------------------------------------------------

typedef struct outline {
    fwl_vertex *vertices;
    size_t count;
} outline;

static outline trace(const scene *opened, fwl_stretch stretch) {
    stretch.size = sizeof stretch;
    fwl_list list = {.size = sizeof list, .element_size = sizeof(fwl_vertex)};
    fwl_error error;
    expect_ok(fwl_ring_outline(opened->context, &stretch, &list, &error), &error);
    list.capacity = list.count;
    list.elements = allocate(list.count, sizeof(fwl_vertex));
    expect_ok(fwl_ring_outline(opened->context, &stretch, &list, &error), &error);
    assert_true(list.count == list.capacity && list.count >= 2);
    return (outline){list.elements, list.count};
}

static double distance_to_edge(const double point[2], const fwl_vertex *from, bool is_unrolled) {
    const fwl_vertex *to = from + 1;
    const double x = point[0] - (is_unrolled ? from->x : from->position[0]);
    const double y = point[1] - (is_unrolled ? from->altitude : from->position[1]);
    const double dx = is_unrolled ? to->x - from->x : to->position[0] - from->position[0];
    const double dy =
        is_unrolled ? to->altitude - from->altitude : to->position[1] - from->position[1];
    const double t = fmin(fmax((x * dx + y * dy) / (dx * dx + dy * dy), 0), 1);
    return sqrt((x - t * dx) * (x - t * dx) + (y - t * dy) * (y - t * dy));
}

/// Of every position on the stretch, from the edge that spans it.
static double greatest_error(const scene *opened, fwl_stretch stretch) {
    const double circumference = circumference_of(opened);
    const bool is_unrolled = stretch.flags & FWL_STRETCH_UNROLLED;
    const outline line = trace(opened, stretch);
    assert_true(line.vertices[0].x == stretch.x);
    assert_true(line.vertices[line.count - 1].x == stretch.x + stretch.length);
    float *heights =
        ring_row(opened, "height", stretch.x, FWL_MIN_STEP, (size_t)(stretch.length * 256) + 1);
    double greatest = 0;
    size_t i = 0;
    for (const fwl_vertex *from = line.vertices; from + 1 < line.vertices + line.count; from++) {
        double point[2];
        place_in_plane(circumference, from->x, heights[i], point);
        assert_true(from->altitude == heights[i] && from[1].x > from->x);
        assert_near(hypot(from->position[0] - point[0], from->position[1] - point[1]), 0, 1e-6);
        for (; stretch.x + (double)i / 256 < from[1].x; i++) {
            point[0] = stretch.x + (double)i / 256;
            point[1] = heights[i];
            if (!is_unrolled) {
                place_in_plane(circumference, point[0], point[1], point);
            }
            greatest = fmax(greatest, distance_to_edge(point, from, is_unrolled));
        }
    }
    free(heights);
    free(line.vertices);
    return greatest;
}

/// Its only corners are those of its midpoint heights.
static const char SMOOTH_KINDS[] =
    "{'format': 1, 'ring': {'circumference': 3001.25, 'segment_length': [60, 300]},"
    "'fields': {'soft': {'noise': 'simplex', 'scale': 40, 'octaves': 2, 'warp': 10}},"
    "'biomes': [{'name': 'mesa', 'height': 40}, {'name': 'dunes', 'height': '20 * soft'},"
    "{'name': 'lake', 'height': {'noise': 'perlin', 'scale': 60, 'range': [-30, 5]}},"
    "{'name': 'spires', 'height': {'noise': 'midpoint', 'displacement': 70, 'gain': 0.65}}]}";

static void the_outline_keeps_within_its_tolerance_and_uses_most_of_it(void **state) {
    (void)state;
    const double tolerances[] = {0.0625, 0, 3};
    for (uint32_t n = 0; n < 18; n++) {
        const double tolerance = tolerances[n % 3];
        const char *text = n < 6    ? json(HILLS_AND_SPIRES, 20000., 400., 1200.)
                           : n < 12 ? json(HILLS_AND_SPIRES, 1e9, 100., 300.)
                                    : json(SMOOTH_KINDS);
        scene opened = open_scene(text, n, NULL);
        const fwl_stretch stretch = {
            .flags = n / 3 % 2, .x = -1200.5, .length = 3000, .tolerance = tolerance};
        const double share = greatest_error(&opened, stretch) / (tolerance > 0 ? tolerance : 0.25);
        assert_true(share > 0.5 && share <= 1);
        close_scene(&opened);
    }
}

static void the_tolerance_holds_on_tiny_rings_and_sheer_spikes(void **state) {
    (void)state;
    // The circumference, displacement, gain and levels.
    const double cases[][4] = {{8, 1, 0.5, 3},      {8, 500, 1, 2},      {50.5, 40, 0.7, 16},
                               {4096, 300, 0.9, 9}, {4096, 3000, 1, 11}, {900, 20000, 0.8, 8}};
    for (uint32_t n = 0; n < 2 * COUNT(cases); n++) {
        const double *given = cases[n / 2];
        scene opened = open_scene(
            json("{'format': 1, 'ring': {'circumference': %g, 'segment_length': [8, 2000]},"
                 "'biomes': [{'name': 'a', 'height': {'noise': 'midpoint', 'displacement': %g,"
                 "'gain': %g, 'levels': %g, 'above_base': true}}]}",
                 given[0], given[1], given[2], given[3]),
            n, NULL);
        const fwl_stretch stretch = {.flags = n % 2, .length = given[0], .tolerance = 0.0625};
        assert_near(greatest_error(&opened, stretch), 0, 0.0625);
        close_scene(&opened);
    }
}

static void assert_same_place(const fwl_vertex *a, const fwl_vertex *b) {
    assert_true(a->altitude == b->altitude);
    assert_true(a->position[0] == b->position[0] && a->position[1] == b->position[1]);
}

static void the_whole_outline_closes_from_any_start(void **state) {
    (void)state;
    const double circumference = 1501 + FWL_MIN_STEP;
    // Two lie half way between positions.
    const double starts[] = {0, -77.3, FWL_MIN_STEP / 2, 3 * FWL_MIN_STEP / 2, 9e11 + 0.1};
    scene opened = open_scene(json(EVERY_KIND, circumference), 1, NULL);
    for (size_t n = 0; n < COUNT(starts); n++) {
        const outline line = trace(&opened, (fwl_stretch){.x = starts[n]});
        assert_same_place(&line.vertices[0], &line.vertices[line.count - 1]);
        assert_near(line.vertices[line.count - 1].x - line.vertices[0].x, circumference, 0);
        assert_true(line.count < 1000);
        free(line.vertices);
    }
    close_scene(&opened);
}

static void neighbouring_stretches_meet_exactly(void **state) {
    (void)state;
    scene opened = open_scene(json(EVERY_KIND, 3001.25), 1, NULL);
    fwl_stretch stretch = {.x = -1000.1};
    fwl_vertex end = {0};
    uint64_t random = 1;
    for (int n = 0; n < 100; n++) {
        stretch.x += stretch.length;
        stretch.length = 0.01 * pow(1e5, next_random(&random));
        const outline line = trace(&opened, stretch);
        if (n > 0) {
            assert_true(line.vertices[0].x == end.x);
            assert_same_place(&line.vertices[0], &end);
        }
        end = line.vertices[line.count - 1];
        free(line.vertices);
    }
    close_scene(&opened);
}

// ---- Misuse -------------------------------------------------------------------------------------

static void poses_refuse_bad_arguments(void **state) {
    (void)state;
    scene opened = open_scene(json(HILLS_AND_SPIRES, 20000., 400., 1200.), 1, NULL);
    for (int is_in_plane = 0; is_in_plane < 2; is_in_plane++) {
        fwl_status (*const convert)(fwl_context *, double, double, fwl_pose *, fwl_error *) =
            is_in_plane ? fwl_ring_from_plane : fwl_ring_to_plane;
        fwl_pose pose = {.size = sizeof pose};
        assert_int_equal(convert(NULL, 0, 0, &pose, NULL), FWL_ERROR_ARGUMENT);
        assert_int_equal(convert(opened.context, 0, 0, NULL, NULL), FWL_ERROR_ARGUMENT);
        assert_int_equal(convert(opened.context, 0, 0, &(fwl_pose){0}, NULL), FWL_ERROR_ARGUMENT);
        assert_int_equal(convert(opened.context, NAN, 0, &pose, NULL), FWL_ERROR_RANGE);
        assert_int_equal(convert(opened.context, 0, INFINITY, &pose, NULL), FWL_ERROR_RANGE);
        assert_int_equal(convert(opened.context, -1.1e12, 0, &pose, NULL), FWL_ERROR_RANGE);
        assert_int_equal(convert(opened.context, 1e12, -1e12, &pose, NULL), FWL_OK);
    }
    close_scene(&opened);
}

static void outlines_refuse_bad_arguments_and_write_only_what_fits(void **state) {
    (void)state;
    const struct {
        fwl_stretch stretch;
        fwl_status status;
        const char *cause;
    } cases[] = {{{.length = -1}, FWL_ERROR_ARGUMENT, "length is -1"},
                 {{.length = NAN}, FWL_ERROR_ARGUMENT, "length is"},
                 {{.length = 20001}, FWL_ERROR_ARGUMENT, "up to the circumference, 20000"},
                 {{.tolerance = 0.06}, FWL_ERROR_ARGUMENT, "at least 1/16"},
                 {{.tolerance = NAN}, FWL_ERROR_ARGUMENT, "at least 1/16"},
                 {{.x = 2e12}, FWL_ERROR_RANGE, "the stretch reaches x"},
                 {{.flags = 4}, FWL_ERROR_UNSUPPORTED, "a flag that is newer"}};
    scene opened = open_scene(json(HILLS_AND_SPIRES, 20000., 400., 1200.), 1, NULL);
    fwl_vertex vertices[3] = {{0}};
    fwl_list list = {sizeof list, sizeof *vertices, vertices, 2, 0};
    fwl_error error;
    for (size_t n = 0; n < COUNT(cases); n++) {
        fwl_stretch stretch = cases[n].stretch;
        stretch.size = sizeof stretch;
        assert_int_equal(fwl_ring_outline(opened.context, &stretch, &list, &error),
                         cases[n].status);
        assert_contains(error.message, cases[n].cause);
    }
    assert_int_equal(fwl_ring_outline(NULL, NULL, &list, NULL), FWL_ERROR_ARGUMENT);
    assert_int_equal(fwl_ring_outline(opened.context, NULL, NULL, NULL), FWL_ERROR_ARGUMENT);
    assert_int_equal(fwl_ring_outline(opened.context, &(fwl_stretch){0}, &list, NULL),
                     FWL_ERROR_ARGUMENT);
    expect_ok(fwl_ring_outline(opened.context, NULL, &list, &error), &error);
    assert_true(list.count > 100 && vertices[1].size == sizeof *vertices && vertices[2].size == 0);
    list.element_size = 8;
    assert_int_equal(fwl_ring_outline(opened.context, NULL, &list, NULL), FWL_ERROR_ARGUMENT);
    close_scene(&opened);
}

static void a_ring_has_no_underground_and_ends_where_the_world_does(void **state) {
    (void)state;
    scene opened = open_scene(json(HILLS_AND_SPIRES, 20000., 400., 1200.), 1, NULL);
    float values[2];
    const fwl_output output = floats_for(find(&opened, FWL_KIND_CHANNEL, "tile"), values, 2);
    fwl_grid grid = grid_of(1e12, 0, 1, 2, 1);
    assert_int_equal(fwl_fill_grid(opened.context, &grid, &output, 1, NULL), FWL_ERROR_RANGE);
    grid = grid_of(1e12, -1e12, 1e12, 1, 1);
    assert_int_equal(fwl_fill_grid(opened.context, &grid, &output, 1, NULL), FWL_OK);
    grid.level = 1;
    assert_int_equal(fwl_fill_grid(opened.context, &grid, &output, 1, NULL), FWL_ERROR_ARGUMENT);
    close_scene(&opened);
}

static void a_plane_has_no_poses_outline_segments_or_mask(void **state) {
    (void)state;
    scene opened = open_scene(json("{'format': 1, 'biomes': [{'name': 'a'}]}"), 1, NULL);
    fwl_pose pose = {.size = sizeof pose};
    fwl_list list = {.size = sizeof list};
    fwl_error error;
    assert_int_equal(fwl_ring_to_plane(opened.context, 0, 0, &pose, NULL), FWL_ERROR_UNSUPPORTED);
    assert_int_equal(fwl_ring_from_plane(opened.context, 0, 0, &pose, NULL), FWL_ERROR_UNSUPPORTED);
    assert_int_equal(fwl_ring_outline(opened.context, NULL, &list, &error), FWL_ERROR_UNSUPPORTED);
    assert_contains(error.message, "not a ring");
    uint32_t index;
    assert_int_equal(fwl_world_find(opened.world, FWL_KIND_CHANNEL, "tile_mask", &index, NULL),
                     FWL_ERROR_NOT_FOUND);
    assert_int_equal(fwl_world_count(opened.world, FWL_KIND_SEGMENT), 0);
    const ring_features segments = ring_list(&opened, ring_area(FWL_KIND_SEGMENT, 0, 0, 1000));
    assert_true(segments.count == 0 && circumference_of(&opened) == 0);
    free(segments.items);
    close_scene(&opened);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(places_go_to_the_plane_and_back),
        cmocka_unit_test(x_starts_straight_above_the_centre_and_grows_clockwise),
        cmocka_unit_test(the_normal_is_square_to_the_surface_and_points_out_of_it),
        cmocka_unit_test(the_outline_keeps_within_its_tolerance_and_uses_most_of_it),
        cmocka_unit_test(the_tolerance_holds_on_tiny_rings_and_sheer_spikes),
        cmocka_unit_test(the_whole_outline_closes_from_any_start),
        cmocka_unit_test(neighbouring_stretches_meet_exactly),
        cmocka_unit_test(poses_refuse_bad_arguments),
        cmocka_unit_test(outlines_refuse_bad_arguments_and_write_only_what_fits),
        cmocka_unit_test(a_ring_has_no_underground_and_ends_where_the_world_does),
        cmocka_unit_test(a_plane_has_no_poses_outline_segments_or_mask),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
