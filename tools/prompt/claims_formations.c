// Measuring named landforms, by the heights and the water that the world has where they should be.
#include "prompt/claims.h"

#include "prompt/layout.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/// The samples of one copy, by their distance from its middle or its path, in radii.
static void mask_band(const float *distances, double radius, double from, double to, bool *mask) {
    EACH_SAMPLE(i) {
        mask[i] = distances[i] >= from * radius && distances[i] < to * radius;
    }
}

/// @return The most times that a line along the coast crosses water that has land on both sides.
static int count_inlets(const claim *each, const formation *sea) {
    const census *taken = each->taken;
    const double reach = taken->area[2] / 2;
    int most = 0;
    for (int row = -CENSUS_SIDE / 4; row < CENSUS_SIDE / 2; row += 2) {
        const double out = 2 * reach * row / CENSUS_SIDE;
        int shores = 0;
        bool was_land = false;
        for (int column = -CENSUS_SIDE / 2; column < CENSUS_SIDE / 2; column++) {
            const double along = 2 * reach * column / CENSUS_SIDE;
            const int i = sample_at(taken, out * sea->facing[0] + along * sea->facing[1],
                                    out * sea->facing[1] - along * sea->facing[0]);
            shores += i >= 0 && taken->land[i] && !was_land;
            was_land = i >= 0 && taken->land[i];
        }
        most = shores - 1 > most ? shores - 1 : most;
    }
    return most;
}

static void measure_shores(claim *each, const formation *made) {
    bool shore[CENSUS_SAMPLES];
    memcpy(shore, each->taken->water, sizeof shore);
    grow_mask(each->taken, shore, made->like->test == TEST_INLETS ? 8 : 2);
    EACH_SAMPLE(i) {
        shore[i] &= each->taken->land[i];
    }
    const double height = height_of(each->taken, shore, 0.8);
    add_finding(each, height >= 0.25 * made->rise, "shores %.0f high", height);
}

static void measure_seaboard(claim *each, const formation *sea) {
    const census *taken = each->taken;
    memcpy(each->mask, taken->water, sizeof each->mask);
    const double water = 100.0 * count_mask(taken->water) / CENSUS_SAMPLES;
    add_finding(each, water >= 10 && water <= 75, "%.0f%% is water", water);
    if (sea->like->test == TEST_INLETS) {
        const int inlets = count_inlets(each, sea);
        add_finding(each, inlets >= 3, "%d channels", inlets);
    }
    if (sea->rise > 0) {
        measure_shores(each, sea);
    }
}

/// @return A copy's height over its surroundings, or its depth under them; or else 1 if it is as
/// its test says, and 0 if not.
static double measure_copy(const claim *each, const formation *made, const float *distances) {
    const census *taken = each->taken;
    bool inner[CENSUS_SAMPLES];
    bool outer[CENSUS_SAMPLES];
    const formation_test test = made->like->test;
    mask_band(distances, made->radius, -1, 0.3, inner);
    mask_band(distances, made->radius, test == TEST_LAGOON ? 0.4 : 0.75, 1.1, outer);
    if (test == TEST_RISE) {
        return height_of(taken, inner, 0.95) - height_of(taken, outer, 0.3);
    }
    if (test == TEST_HOLLOW) {
        return height_of(taken, outer, 0.6) - height_of(taken, inner, 0.2);
    }
    if (test == TEST_LAGOON) {
        return share_of(taken->water, inner) > 80 && share_of(taken->land, outer) > 12;
    }
    return share_of(taken->water, inner) > 70;
}

static void measure_copies(claim *each, const formation *made, float *distances) {
    const bool has_height = made->like->test <= TEST_HOLLOW;
    int count = 0;
    double most = 0;
    for (int n = 0; n < made->count; n++) {
        char name[2 * NAME_BYTES];
        snprintf(name, sizeof name, made->count > 1 ? "%s_%d" : "%s", made->name, n + 1);
        const double size =
            sample_channel(each->taken, name, distances) ? measure_copy(each, made, distances) : 0;
        count += size >= (has_height ? 0.45 * made->rise : 1);
        most = fmax(most, size);
    }
    add_finding(each, count == count_asked(each->asked), "%d in the area", count);
    if (has_height) {
        each->rise = most;
        const double top = each->asked->said.top;
        // However small its place has made it, a peak must be a mountain.
        const bool is_peak = is_one_of("peak", made->like->tags) && each->asked->said.height >= 0 &&
                             each->asked->said.size >= 0;
        add_finding(each,
                    top > 0 ? fabs(most - top) < 0.25 * top
                            : !is_peak || most >= 400 * height_unit(each->plan->kind),
                    "%.0f %s", most, made->like->test == TEST_RISE ? "high" : "deep");
    }
}

void measure_formation(claim *each) {
    const census *taken = each->taken;
    const formation *made = NULL;
    EACH_FORMATION(other, each->plan) {
        made = other->asked == each->asked ? other : made;
    }
    float *distances = check_alloc(calloc(CENSUS_SAMPLES, sizeof *distances));
    const bool has_field =
        sample_channel(each->taken, made ? made->name : each->asked->like->name, distances);
    const formation_test test = each->asked->like->test;
    if (!is_wanted(each->asked) && (test == TEST_LAKE || test == TEST_ISLAND)) {
        memcpy(each->mask, test == TEST_LAKE ? taken->water : taken->land, sizeof each->mask);
        const int count = keep_enclosed(taken, each->mask);
        add_finding(each, count == 0, "%d in the area", count);
    } else if (!is_wanted(each->asked)) {
        mask_band(distances, each->asked->like->land.scale, -1, 1, each->mask);
        const bool is_there = has_field && count_mask(each->mask) > 0;
        add_finding(each, !is_there, is_there ? "it is there" : "none in the area");
    } else if (!made) {
        add_finding(each, false,
                    each->plan->kind == WORLD_RING ? "a ring planet cannot have it"
                                                   : "the world has too many formations");
    } else if (is_seaboard(made->like)) {
        measure_seaboard(each, made);
    } else if (made->like->test == TEST_ISLAND || made->like->test == TEST_LAKE) {
        bool near[CENSUS_SAMPLES];
        mask_band(distances, made->radius, -1, made->like->test == TEST_LAKE ? 1.1 : 1.6, near);
        size_t namesakes = 0;
        EACH_FORMATION(other, each->plan) {
            namesakes += other->like->test == made->like->test;
        }
        EACH_SAMPLE(i) {
            each->mask[i] = (made->like->test == TEST_LAKE ? taken->water : taken->land)[i] &&
                            ((namesakes == 1 && each->plan->is_new) || near[i]);
        }
        const int count = keep_enclosed(taken, each->mask);
        const int wanted = count_asked(each->asked);
        add_finding(each, each->asked->count ? count == wanted : count >= 0.6 * wanted,
                    "%d in the area", count);
        const double width =
            sqrt(1.273 * count_mask(each->mask) / fmax(count, 1)) * taken->grid.step;
        add_finding(each, width >= made->radius, "%.0f across", width);
        if (is_one_of("cliffs", made->like->tags)) {
            measure_shores(each, made);
        }
    } else {
        mask_band(distances, made->radius, -1, 0.7, each->mask);
        measure_copies(each, made, distances);
    }
    free(distances);
}
