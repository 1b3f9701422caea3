// Rivers in landforms: their meanders, lakes and mouths.
#include "following.h"

#define CARVED "recipes/continents@2.json"

enum { SEEDS = 4, SIDE = 12000, LARGE_FLOW = 600, RUN = 10, LAKE_BORDER = 500, LAKE_STEP = 5 };

/// Calls `visit` for every reach of a few worlds, whose sea is at 0.
static void visit_reaches(const char *text, void visit(const scene *, const reach *, void *),
                          void *sums) {
    scene opened = open_scene(text, 0, NULL);
    for (uint64_t seed = 0; seed < SEEDS; seed++) {
        reseed(&opened, 11 + seed);
        follow_rivers(&opened, seed % 2 ? 9e11 : 0, 0, SIDE);
        for (const reach *own = rivers.at; own < rivers.at + rivers.count; own++) {
            visit(&opened, own, sums);
        }
    }
    close_scene(&opened);
}

/// The landforms, before rivers have cut them. The caller frees the result.
static float *uncut_heights(const scene *opened, fwl_grid grid) {
    grid.flags = FWL_GRID_SKETCH;
    return sample(opened, "height", grid);
}

typedef struct windings {
    double runs, length, chord, narrowing;
    double rises[2]; ///< Of the ground, over 15 units near the water and further off.
    double reaches, trenches;
} windings;

static void add_winding(const scene *opened, const reach *own, void *user) {
    windings *sum = user;
    const fwl_detail *middle = &own->points[POINTS / 2];
    if (middle->flow < LARGE_FLOW) {
        return;
    }
    sum->reaches++;
    float *uncut = uncut_heights(opened, grid_of(middle->x, middle->y, 1, 1, 1));
    sum->trenches += *uncut > middle->height + 12;
    free(uncut);
    const reach *last = own;
    double length = 0;
    for (int n = 0; n < RUN; n++, last = &rivers.at[last->next]) {
        if (last->next == SIZE_MAX || last->points->flow == 0) {
            return;
        }
        length += last->length;
    }
    const double chord = hypot(last->points->x - own->points->x, last->points->y - own->points->y);
    if (own->points->height - last->points->height < 0.004 * chord) {
        const ground found = section_of(opened, own, (const double[]){10, 25, 40, 55}, 4);
        sum->runs++;
        sum->length += length;
        sum->chord += chord;
        sum->narrowing += outlet_of(own)->width < 0.95 * own->points->width;
        for (size_t n = 0; n < 2; n++) {
            const float *near = found.height + 4 * n;
            sum->rises[n] += near[2] + near[3] - near[0] - near[1];
        }
    }
}

static void large_rivers_meander_on_flood_plains_and_keep_to_their_valleys(void **state) {
    (void)state;
    skip_if_brief();
    windings sum = {0};
    visit_reaches(read_file(CARVED), add_winding, &sum);
    print_message("%.0f level runs: sinuosity %.2f, %.0f narrow, ground rises %.2f then %.2f; "
                  "%.0f of %.0f reaches in trenches\n",
                  sum.runs, sum.length / sum.chord, sum.narrowing, sum.rises[0] / sum.runs / 2,
                  sum.rises[1] / sum.runs / 2, sum.trenches, sum.reaches);
    assert_true(sum.runs > 50 && sum.length > 1.3 * sum.chord);
    assert_true(sum.narrowing > 0.15 * sum.runs);
    // A flat strip with a step behind it would rise more further off.
    assert_true(sum.rises[0] > sum.rises[1]);
    assert_true(sum.trenches < 0.02 * sum.reaches);

    // The valleys' own bends do not account for it.
    windings plain = {0};
    visit_reaches(edit(read_file(CARVED), "'rivers': {", "'rivers': {'meander': 0,"), add_winding,
                  &plain);
    print_message("sinuosity %.2f without meanders\n", plain.length / plain.chord);
    assert_true(sum.length / sum.chord > 1.3 * plain.length / plain.chord);
}

typedef struct lakes {
    double count, beside_sea, shore, on_contour;
} lakes;

/// Takes the lake that ends at the end of a reach.
static void add_lake(const scene *opened, const reach *own, void *user) {
    enum { ACROSS = 2 * LAKE_BORDER / LAKE_STEP, CELLS = ACROSS * ACROSS };
    lakes *sum = user;
    if (own->points->flow > 0 || own->next == SIZE_MAX || rivers.at[own->next].points->flow == 0) {
        return;
    }
    const fwl_detail *end = outlet_of(own);
    const fwl_grid grid =
        grid_of(end->x - LAKE_BORDER, end->y - LAKE_BORDER, LAKE_STEP, ACROSS, ACROSS);
    const chart water = {sample(opened, "water", grid), CELLS, 0, 0, ACROSS, ACROSS};
    float *heights = sample(opened, "height", grid);
    float *uncut = uncut_heights(opened, grid);
    bool *is_level = allocate(CELLS, sizeof *is_level);
    for (size_t i = 0; i < CELLS; i++) {
        is_level[i] = water.at[i] > 0 && fabs(heights[i] + water.at[i] - end->height) < 0.02;
    }
    const piece lake = flood(&water, is_level, CELLS / 2 + ACROSS / 2);
    float contour = -INFINITY;
    for (size_t n = 0; n < lake.count; n++) {
        contour = fmaxf(contour, uncut[lake.at[n]]);
    }
    double shore = 0;
    double on_contour = 0;
    for (size_t n = 0; n < lake.count; n++) {
        const size_t i = lake.at[n];
        if (i % ACROSS + 1 < ACROSS && water.at[i + 1] == 0) {
            shore++;
            on_contour += uncut[i] > contour - 0.25 * (contour - end->height);
        }
    }
    for (int n = 0; n < 12; n++) {
        const double x = end->x + 200 * cos(n * PI / 6);
        const double y = end->y + 200 * sin(n * PI / 6);
        sum->beside_sea += sample_at(opened, "base_height", x, y) < 0;
    }
    sum->count += lake.count * LAKE_STEP * LAKE_STEP > 10000;
    sum->shore += shore;
    sum->on_contour += on_contour;
    free(lake.at);
    free(is_level);
    free(uncut);
    free(heights);
    free(water.at);
}

static void level_lakes_have_outlets_and_follow_contours_away_from_the_sea(void **state) {
    (void)state;
    lakes sum = {0};
    visit_reaches(read_file(CARVED), add_lake, &sum);
    print_message("%.0f lakes; %.0f%% of their shore is on the highest contour\n", sum.count,
                  100 * sum.on_contour / sum.shore);
    assert_true(sum.count >= 8 && sum.beside_sea == 0);
    assert_true(sum.on_contour > 0.3 * sum.shore);

    sum = (lakes){0};
    visit_reaches(edit(read_file(CARVED), "'rivers': {", "'rivers': {'lakes': 0,"), add_lake, &sum);
    assert_true(sum.shore == 0);
}

typedef struct mouths {
    double count, flare, forks, dykes, trenches;
} mouths;

static void add_mouth(const scene *opened, const reach *own, void *user) {
    mouths *sum = user;
    if (own->points->height > 0) {
        return;
    }
    for (const reach *other = rivers.at; other < own; other++) {
        sum->forks += other->points->x == own->points->x && other->points->y == own->points->y;
    }
    if (outlet_of(own)->index != FWL_OUTLET_SEA || own->points->flow < 100) {
        return;
    }
    const ground found = section_of(opened, own, (const double[]){15}, 1);
    // The width that the recipe gives this flow.
    const double share = (sqrt(own->points->flow) - sqrt(24)) / (sqrt(1800) - sqrt(24));
    sum->count++;
    sum->flare += outlet_of(own)->width / (2.5 + (52 - 2.5) * share);
    sum->trenches += fminf(found.height[0], found.height[1]) > 4;
    sum->dykes += (found.base[0] < -0.5 && found.height[0] > 0) ||
                  (found.base[1] < -0.5 && found.height[1] > 0);
}

static void rivers_widen_or_fork_at_the_sea_with_no_dyke_or_trench(void **state) {
    (void)state;
    mouths sum = {0};
    visit_reaches(read_file(CARVED), add_mouth, &sum);
    print_message("%.0f mouths, %.2f times as wide as their rivers; %.0f forks, %.0f dykes and "
                  "%.0f trenches\n",
                  sum.count, sum.flare / sum.count, sum.forks, sum.dykes, sum.trenches);
    assert_true(sum.count > 20 && sum.flare > 1.4 * sum.count && sum.forks >= 4);
    assert_true(sum.dykes == 0 && sum.trenches < 0.05 * sum.count);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(large_rivers_meander_on_flood_plains_and_keep_to_their_valleys),
        cmocka_unit_test(level_lakes_have_outlets_and_follow_contours_away_from_the_sea),
        cmocka_unit_test(rivers_widen_or_fork_at_the_sea_with_no_dyke_or_trench),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
