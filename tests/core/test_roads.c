// Roads: whole, within their grade, dry but for bridges, and the same however they are asked for.
#include "exploring.h"

enum {
    MOST_DETAILS = 2200,
    SAMPLES_PER_PIECE = 4,
    MOST_SAMPLES = MOST_DETAILS * SAMPLES_PER_PIECE
};

#define ROADS "tests/recipes/roads.json"
#define HUT "'size': 7, 'parts': [{'part': 'scatter', 'tile': 'floor', 'count': 1}]"

typedef struct road {
    fwl_feature feature, ends[2];
    uint32_t count, bridge_count;
    fwl_detail points[MOST_DETAILS];
    bool is_bridge[MOST_DETAILS];
} road;

static void read_road(const scene *opened, fwl_id id, road *own) {
    fwl_list list = {sizeof list, sizeof *own->points, own->points, MOST_DETAILS, 0};
    fwl_error error;
    memset(own, 0, sizeof *own);
    own->feature.size = own->ends[0].size = own->ends[1].size = sizeof(fwl_feature);
    expect_ok(fwl_describe(opened->context, &id, &own->feature, &list, &error), &error);
    fwl_feature *end = own->ends;
    for (const fwl_detail *each = own->points; each < own->points + list.count; each++) {
        own->count += each->type == FWL_DETAIL_POINT;
        if (each->type == FWL_DETAIL_END) {
            expect_ok(fwl_describe(opened->context, &each->target, end++, NULL, &error), &error);
        } else if (each->type == FWL_DETAIL_BRIDGE) {
            memset(own->is_bridge + each->index, true, each->count);
            own->bridge_count++;
        }
    }
    assert_ptr_equal(end, own->ends + 2);
}

/// Negative inside.
static double distance_outside(const fwl_feature *site, const fwl_detail *point) {
    const double *box = site->bounds;
    return fmax(fmax(box[0] - point->x, point->x - box[0] - box[2]),
                fmax(box[1] - point->y, point->y - box[1] - box[3]));
}

/// At even steps along each piece.
static void sample_along(const scene *opened, const road *own, const char *channel, float *values) {
    static double xy[MOST_SAMPLES][2];
    const uint32_t count = (own->count - 1) * SAMPLES_PER_PIECE;
    for (uint32_t n = 0; n < count; n++) {
        const fwl_detail *from = &own->points[n / SAMPLES_PER_PIECE];
        const double t = (double)(n % SAMPLES_PER_PIECE) / SAMPLES_PER_PIECE;
        xy[n][0] = from->x + t * (from[1].x - from->x);
        xy[n][1] = from->y + t * (from[1].y - from->y);
    }
    const fwl_points points = {.size = sizeof points, .count = count, .xy = *xy};
    const fwl_output output = floats_for(find(opened, FWL_KIND_CHANNEL, channel), values, count);
    fwl_error error;
    expect_ok(fwl_fill_points(opened->context, &points, &output, 1, &error), &error);
}

static double check_line(const road *own, double grade) {
    double length = 0;
    assert_near(distance_outside(&own->ends[0], own->points), 0, 0.01);
    assert_near(distance_outside(&own->ends[1], own->points + own->count - 1), 0, 0.01);
    assert_near(own->points->height, own->ends[0].height, 0.26);
    assert_near(own->points[own->count - 1].height, own->ends[1].height, 0.26);
    for (const fwl_detail *point = own->points + 1; point < own->points + own->count; point++) {
        const double run = hypot(point->x - point[-1].x, point->y - point[-1].y);
        assert_true(run > 0 && run < 8);
        assert_true(fabs(point->height - point[-1].height) <= grade * run);
        length += run;
    }
    return length;
}

typedef struct road_tally {
    uint32_t roads, bridges, wet, points, off_ground;
} road_tally;

static void check_ground(const scene *opened, const road *own, road_tally *sums) {
    static float values[4][MOST_SAMPLES];
    sample_along(opened, own, "water", values[0]);
    sample_along(opened, own, "river_distance", values[1]);
    sample_along(opened, own, "height", values[2]);
    sample_along(opened, own, "road_distance", values[3]);
    for (uint32_t n = 0; n < (own->count - 1) * SAMPLES_PER_PIECE; n++) {
        const uint32_t point = n / SAMPLES_PER_PIECE;
        const double height = own->points[point].height;
        assert_true(values[3][n] == 0);
        assert_true(values[0][n] == 0 || own->is_bridge[point]);
        if (values[1][n] == 0) {
            assert_true(values[0][n] > 0 && values[2][n] + values[0][n] < height);
            sums->wet++;
        }
        if (n % SAMPLES_PER_PIECE == 0 && !own->is_bridge[point]) {
            sums->points++;
            sums->off_ground += fabs(values[2][n] - height) > 0.5;
        }
    }
}

static void every_road_is_whole_within_its_grade_and_dry_but_for_bridges(void **state) {
    static road own;
    scene opened = open_scene(read_file(ROADS), 0, NULL);
    road_tally sums = {0};
    (void)state;
    for (uint64_t seed = 0, seeds = seeds_to_try(100, 12); seed < seeds; seed++) {
        reseed(&opened, seed);
        fwl_area area = area_of(FWL_KIND_ROAD, seed % 10 ? -150 : 9e11, -150, 300, 300);
        area.flags = FWL_AREA_ANCHORED;
        const features found = list_features(&opened, area);
        for (size_t n = 0; n < found.count; n++) {
            read_road(&opened, found.at[n].id, &own);
            check_line(&own, own.feature.index == 0 ? 0.15 : 0.3);
            check_ground(&opened, &own, &sums);
            sums.roads++;
            sums.bridges += own.bridge_count;
        }
        free(found.at);
    }
    assert_true(sums.wet > 0);
    if (!is_brief()) {
        assert_true(sums.roads > 100 && sums.bridges > 50 && sums.wet > 200);
        // Two roads may cross or fork at different heights, and the ground then lies between them.
        assert_true(sums.off_ground < sums.points / 1000);
    }
    close_scene(&opened);
}

static double distance_of(const fwl_feature *a, const fwl_feature *b) {
    return hypot(a->x - b->x, a->y - b->y);
}

static void on_a_plain_the_roads_are_the_relative_neighbourhood_graph(void **state) {
    static road own;
    scene opened =
        open_scene(json("{'format': 1, 'biomes': [{'name': 'a', 'height': 9}], 'tiles': "
                        "[{'name': 'floor'}], 'structures': [{'name': 'hut', 'spacing': "
                        "150, " HUT "}], 'roads': [{'name': 'way', 'between': ['hut']}]}"),
                   3, NULL);
    const features huts =
        list_features(&opened, area_of(FWL_KIND_STRUCTURE, -700, -700, 2000, 2000));
    const features roads = list_features(&opened, area_of(FWL_KIND_ROAD, 0, 0, 600, 600));
    uint32_t expected = 0;
    uint32_t joined = 0;
    (void)state;
    for (const fwl_feature *a = huts.at; a < huts.at + huts.count; a++) {
        for (const fwl_feature *b = huts.at;
             b < a && fmin(a->x, a->y) > 0 && fmax(a->x, a->y) < 600; b++) {
            bool is_edge = distance_of(a, b) <= 300;
            for (const fwl_feature *c = huts.at; c < huts.at + huts.count; c++) {
                is_edge &= fmax(distance_of(a, c), distance_of(b, c)) >= distance_of(a, b);
            }
            uint32_t between = 0;
            for (size_t n = 0; n < roads.count && distance_of(a, b) < 400; n++) {
                read_road(&opened, roads.at[n].id, &own);
                between += fmin(distance_of(a, own.ends), distance_of(a, own.ends + 1)) == 0 &&
                           fmin(distance_of(b, own.ends), distance_of(b, own.ends + 1)) == 0;
            }
            assert_int_equal(between, is_edge);
            expected += is_edge;
            joined += between;
        }
    }
    assert_true(expected > 10 && joined == expected);
    free(huts.at);
    free(roads.at);
    close_scene(&opened);
}

static void a_road_winds_up_a_slope_and_round_a_building(void **state) {
    static road own;
    scene opened = open_scene(
        json(
            "{'format': 1, 'biomes': [{'name': 'a', 'height': '20 + 0.3 * clamp(y, 40, 460)'}], "
            "'tiles': [{'name': 'floor'}], 'structures': [{'name': 'low', 'at': [0, 0], " HUT "}, "
            "{'name': 'high', 'at': [0, 500], " HUT "}, {'name': 'keep', 'at': [0, 250], 'size': "
            "60, 'parts': [{'part': 'scatter', 'tile': 'floor', 'count': 1}]}], 'roads': [{'name': "
            "'way', 'between': ['low', 'high'], 'longest': 700}]}"),
        1, NULL);
    const fwl_feature keep = locate(&opened, "keep", 0, 0);
    (void)state;
    read_road(&opened, locate(&opened, "way", 0, 0).id, &own);
    assert_true(check_line(&own, 0.15) > 0.3 * 420 / 0.15);
    for (uint32_t n = 0; n < own.count; n++) {
        assert_true(distance_outside(&keep, &own.points[n]) > own.points[n].width / 2);
    }
    close_scene(&opened);
}

static void a_road_is_paved_painted_and_cleared_in_any_split(void **state) {
    enum { SIDE = 96, PART = 32 };
    static const char *const channels[] = {"height", "road_distance", "tile", "material:highway"};
    scene opened = open_scene(read_file(ROADS), 5, NULL);
    scene other = open_scene(read_file(ROADS), 5, NULL);
    const fwl_feature middle = locate(&opened, "highway", 0, 0);
    const fwl_grid whole = grid_of(middle.x - SIDE / 2.0, middle.y - SIDE / 2.0, 1, SIDE, SIDE);
    float *values[COUNT(channels)];
    (void)state;
    for (size_t channel = 0; channel < COUNT(channels); channel++) {
        values[channel] = sample(&opened, channels[channel], whole);
        for (int part = 8; part >= 0; part--) {
            const int first[2] = {part % 3 * PART, part / 3 * PART};
            float *own = sample(&other, channels[channel],
                                grid_of(whole.x + first[0], whole.y + first[1], 1, PART, PART));
            for (ptrdiff_t row = 0; row < PART; row++) {
                assert_memory_equal(own + row * PART,
                                    values[channel] + (first[1] + row) * SIDE + first[0],
                                    PART * sizeof *own);
            }
            free(own);
        }
    }
    const size_t centre = SIDE / 2 * SIDE + SIDE / 2;
    assert_int_equal(values[2][centre], find(&opened, FWL_KIND_TILE, "highway"));
    assert_true(values[3][centre] == 1);
    const features oaks =
        list_features(&opened, area_of(FWL_KIND_RESOURCE, whole.x, whole.y, SIDE, SIDE));
    assert_true(oaks.count > 100);
    for (const fwl_feature *oak = oaks.at; oak < oaks.at + oaks.count; oak++) {
        assert_true(values[1][(size_t)((oak->y - whole.y) * SIDE + oak->x - whole.x)] >= 2);
    }
    for (size_t channel = 0; channel < COUNT(channels); channel++) {
        free(values[channel]);
    }
    free(oaks.at);
    close_scene(&opened);
    close_scene(&other);
}

static void faults_name_their_cause(void **state) {
    (void)state;
    expect_refusal(edit(read_file(ROADS), "['mill']", "['mil']"), "between", "mill");
    expect_refusal(edit(read_file(ROADS), "['mill']", "[]"), "between", "at least one");
    expect_refusal(edit(read_file(ROADS), "'tile': 'cobbles'", "'tile': 'wall'"), "tile", "solid");
    expect_refusal(edit(read_file(ROADS), "'name': 'oak'", "'name': 'track'"), "name", "duplicate");
    expect_refusal(edit(read_file(ROADS), "'longest': 600", "'longest': 24000"), "roads",
                   "longest");
    expect_refusal(json("{'format': 1, 'biomes': [{'name': 'a'}], 'roads': [{'name': 'way', "
                        "'between': ['a']}]}"),
                   "roads", "structures");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_road_is_whole_within_its_grade_and_dry_but_for_bridges),
        cmocka_unit_test(on_a_plain_the_roads_are_the_relative_neighbourhood_graph),
        cmocka_unit_test(a_road_winds_up_a_slope_and_round_a_building),
        cmocka_unit_test(a_road_is_paved_painted_and_cleared_in_any_split),
        cmocka_unit_test(faults_name_their_cause),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
