// Where rivers go: always down, and always to the sea or a lake.
#include "following.h"

enum { HARMONICS = 12 };

static double sea_level_of(const scene *opened) {
    fwl_world_info info = {.size = sizeof info};
    fwl_world_get_info(opened->world, &info, NULL);
    return info.sea_level;
}

/// Points at which the channels were checked, and those where the surface was not the reach's own,
/// as where two streams touch before they join.
static size_t points_checked, points_off;

static void assert_few_points_were_off(void) {
    print_message("%zu of %zu points are off\n", points_off, points_checked);
    assert_true(points_checked > 20000 && points_off * 5000 < points_checked);
    points_checked = points_off = 0;
}

/// Holds the channels to what the reach says, at every `stride`th point back from its last.
static void check_water(const scene *opened, const reach *own, size_t stride) {
    double xy[2 * POINTS];
    uint32_t count = 0;
    for (size_t back = 0; back < POINTS; back += stride, count++) {
        xy[2 * (size_t)count] = own->points[POINTS - 1 - back].x;
        xy[2 * (size_t)count + 1] = own->points[POINTS - 1 - back].y;
    }
    const ground found = ground_at(opened, xy, count);
    points_checked += count;
    for (size_t n = 0; n < count; n++) {
        const fwl_detail *point = &own->points[POINTS - 1 - n * stride];
        const double surface = (double)found.height[n] + found.water[n];
        points_off += fabs(surface - point->height) > 0.01 + 1e-4 * point->height;
        if (!(found.water[n] > 0 && found.flow[n] >= point->flow &&
              fabs(surface - point->height) < 0.1 + 0.01 * point->height)) {
            fail_msg("at %.3f, %.3f the water is %g deep at %g, and its reach is at %g", point->x,
                     point->y, found.water[n], surface, point->height);
        }
    }
    if (outlet_of(own)->index == FWL_OUTLET_SEA) {
        assert_true(found.base[0] < sea_level_of(opened));
        assert_true(outlet_of(own)->height == sea_level_of(opened));
    }
}

/// With landforms, rivers narrow here and there, and have no flow in lakes.
static void check_descent(const reach *own, bool only_grows) {
    for (const fwl_detail *point = own->points + 1; point < own->points + POINTS; point++) {
        assert_true(point->height <= point[-1].height);
        assert_true(!only_grows || point->width >= point[-1].width);
    }
    if (own->next != SIZE_MAX) {
        const fwl_detail *end = outlet_of(own);
        const fwl_detail *start = rivers.at[own->next].points;
        assert_true(start->x == end->x && start->y == end->y && start->height == end->height);
        assert_true(start->flow >= end->flow || (!only_grows && start->flow == 0));
        assert_true(!only_grows || start->width >= end->width);
    }
}

typedef struct tally {
    double reaches, flows[3], longest[100];
    uint32_t worlds_of_third_order;
} tally;

/// Checks the water of every reach that ends a river, and of one in `stride` of the others.
static tally follow_seeds(const char *path, size_t seeds, double side, int stride) {
    tally sum = {0};
    const bool only_grows = !strstr(read_file(path), "\"landforms\"");
    scene opened = open_scene(read_file(path), 0, NULL);
    for (size_t seed = 0; seed < seeds; seed++) {
        reseed(&opened, seed + 1);
        follow_rivers(&opened, seed % 3 ? -side / 2 : 9e11, -side / 2, side);
        uint32_t order = 0;
        for (const reach *own = rivers.at; own < rivers.at + rivers.count; own++) {
            const bool ends = own->next == SIZE_MAX;
            check_descent(own, only_grows);
            if (ends || (own - rivers.at) % stride == 0) {
                check_water(&opened, own, ends ? 8 : 5);
            }
            // A reach on a loop would still be waiting for an inflow.
            assert_int_equal(own->inflows, ends ? 0 : UINT32_MAX);
            sum.flows[outlet_of(own)->index] += own->points->flow;
            sum.longest[seed] = fmax(sum.longest[seed], own->longest_above + own->length);
            order = own->order > order ? own->order : order;
        }
        sum.reaches += (double)rivers.count;
        sum.worlds_of_third_order += order >= 3;
    }
    assert_few_points_were_off();
    close_scene(&opened);
    return sum;
}

static int compare_doubles(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static void continents_drains_to_the_sea_with_no_rise_and_no_dry_end(void **state) {
    (void)state;
    tally sum = follow_seeds(CONTINENTS, 100, 12288, 4);
    const double to_sea =
        sum.flows[FWL_OUTLET_SEA] / (sum.flows[FWL_OUTLET_SEA] + sum.flows[FWL_OUTLET_LAKE]);
    qsort(sum.longest, 100, sizeof(double), compare_doubles);
    print_message("%.0f reaches; %.1f%% of flow reaches the sea; an area's longest river is %.0f "
                  "to %.0f, median %.0f; %u areas have the third order\n",
                  sum.reaches, 100 * to_sea, sum.longest[0], sum.longest[99], sum.longest[50],
                  sum.worlds_of_third_order);
    assert_true(to_sea > 0.75 && to_sea < 1);
    assert_true(sum.longest[15] > 4000);
    assert_true(sum.worlds_of_third_order >= 90);
}

static void survival_drains_with_no_rise_and_no_dry_end(void **state) {
    (void)state;
    const tally sum = follow_seeds(SURVIVAL, 100, 3072, 4);
    print_message("%.0f reaches\n", sum.reaches);
    assert_true(sum.reaches > 10000 && sum.flows[FWL_OUTLET_SEA] > sum.flows[FWL_OUTLET_LAKE]);
}

static void rivers_in_landforms_drain_to_the_sea_with_no_rise_and_no_dry_end(void **state) {
    (void)state;
    const tally sum = follow_seeds("recipes/continents@2.json", 12, 12288, 1);
    const double to_sea =
        sum.flows[FWL_OUTLET_SEA] / (sum.flows[FWL_OUTLET_SEA] + sum.flows[FWL_OUTLET_LAKE]);
    print_message("%.0f reaches; %.1f%% of flow reaches the sea\n", sum.reaches, 100 * to_sea);
    assert_true(to_sea > 0.95);
}

static void crowded_rivers_hold_their_heights_at_every_point(void **state) {
    (void)state;
    scene opened = open_scene(read_file(DRAINED), 0, NULL);
    for (uint64_t seed = 0; seed < 4; seed++) {
        reseed(&opened, seed);
        follow_rivers(&opened, 0, 0, 1200);
        for (const reach *own = rivers.at; own < rivers.at + rivers.count; own++) {
            check_descent(own, true);
            check_water(&opened, own, 1);
        }
    }
    assert_few_points_were_off();
    close_scene(&opened);
}

static void no_compass_direction_is_favoured(void **state) {
    (void)state;
    double sums[HARMONICS + 1][2] = {{0}};
    scene opened = open_scene(read_file(SURVIVAL), 0, NULL);
    for (uint64_t seed = 0; seed < 6; seed++) {
        reseed(&opened, seed);
        follow_rivers(&opened, 0, 0, 12000);
        for (const reach *own = rivers.at; own < rivers.at + rivers.count; own++) {
            // Whole reaches, since meanders would hide the lattice.
            const double bearing =
                atan2(outlet_of(own)->y - own->points->y, outlet_of(own)->x - own->points->x);
            for (int n = 0; n <= HARMONICS; n++) {
                sums[n][0] += cos(n * bearing);
                sums[n][1] += sin(n * bearing);
            }
        }
    }
    for (size_t n = 1; n <= HARMONICS; n++) {
        // 1 if all ran in n directions. Nodes that stayed near their places give over 0.25 at six.
        assert_true(hypot(sums[n][0], sums[n][1]) / sums[0][0] < (n < HARMONICS ? 0.06 : 0.15));
    }
    close_scene(&opened);
}

static void a_river_is_as_long_as_its_slope_and_stops_growing(void **state) {
    (void)state;
    scene opened = open_scene(
        json("{'format': 1, 'rivers': {'spacing': 64, 'flow': [5, 200], 'width': [1, 20]},"
             " 'biomes': [{'name': 'vale', 'height': '0.01 * x + 0.2 * abs(y)'}]}"),
        1, NULL);
    follow_rivers(&opened, 500000, -100, 200);
    double longest = 0;
    for (const reach *own = rivers.at; own < rivers.at + rivers.count; own++) {
        check_descent(own, true);
        assert_true(own->points->flow <= 200 && outlet_of(own)->width <= 20);
        if (own->next == SIZE_MAX) {
            assert_int_equal(outlet_of(own)->index, FWL_OUTLET_SEA);
            assert_near(outlet_of(own)->width, 20, 1e-4);
            longest = fmax(longest, own->longest_above);
        }
    }
    assert_true(longest > 499000);
    close_scene(&opened);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(continents_drains_to_the_sea_with_no_rise_and_no_dry_end),
        cmocka_unit_test(survival_drains_with_no_rise_and_no_dry_end),
        cmocka_unit_test(rivers_in_landforms_drain_to_the_sea_with_no_rise_and_no_dry_end),
        cmocka_unit_test(crowded_rivers_hold_their_heights_at_every_point),
        cmocka_unit_test(no_compass_direction_is_favoured),
        cmocka_unit_test(a_river_is_as_long_as_its_slope_and_stops_growing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
