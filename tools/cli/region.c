// Works out the grid of samples from the options, and checks that it lies in the world.
#include "cli/region.h"

#include "common/message.h"
#include "render/world.h"

#include <float.h>
#include <math.h>

enum { OVERVIEW_SAMPLES = 1024, OVERVIEW_SCALES = 4, MOST_RING_SAMPLES = 1 << 20 };

/// Fine enough to show a tunnel.
static const double SLICE_STEP = 0.5;

/// Counts up to here are exact as doubles. It would take years to reach.
static const double MAX_SAMPLES = 9e15;

// In doubles 2.1 / 0.3 is just over 7, and must not count as 8.
static double samples_along(double length, double step) {
    return fmax(1, ceil(length / step * (1 - 4 * DBL_EPSILON)));
}

static bool is_in_world(double first, double count, double step) {
    return first >= -FWL_MAX_COORDINATE && first + (count - 1) * step <= FWL_MAX_COORDINATE;
}

static bool fail_past_edge(void) {
    return fail("the area reaches past the edge of the world, %g units from the origin",
                FWL_MAX_COORDINATE);
}

bool region_check_bounds(const double bounds[4]) {
    return (is_in_world(bounds[0], samples_along(bounds[2], 1), 1) &&
            is_in_world(bounds[1], samples_along(bounds[3], 1), 1)) ||
           fail_past_edge();
}

bool check_area_options(const options *given, const char *place_it) {
    const char *scale_it = "set the scale of the area";
    bool has_area = has_option(given, OPTION_AREA);
    return (!has_area || check_exclusive(given, OPTION_SIZE, OPTION_STEP, scale_it)) &&
           check_exclusive(given, OPTION_ZOOM, OPTION_STEP, scale_it) &&
           (!has_area || check_exclusive(given, OPTION_ZOOM, OPTION_SIZE, scale_it)) &&
           check_exclusive(given, OPTION_AT, OPTION_AREA, place_it);
}

double region_step(const options *given, double otherwise) {
    if (given->zoom) {
        return 1.0 / given->zoom;
    }
    return has_option(given, OPTION_STEP) ? given->step : otherwise;
}

bool region_of(const options *given, const double bounds[4], double step, region *area) {
    if (step < FWL_MIN_STEP) {
        return fail("--size %.0f needs a step of %g, and the finest is %.8g; widen the area",
                    fmax(bounds[2], bounds[3]) / step, step, FWL_MIN_STEP);
    }
    double columns = samples_along(bounds[2], step);
    double rows = samples_along(bounds[3], step);
    if (!is_in_world(bounds[0], columns, step) || !is_in_world(bounds[1], rows, step)) {
        return fail_past_edge();
    }
    if (columns * rows > MAX_SAMPLES) {
        return fail("%.0f x %.0f samples are too many; use a larger --step", columns, rows);
    }
    *area = (region){
        .x = bounds[0],
        .y = bounds[1],
        .width = bounds[2],
        .height = bounds[3],
        .step = step,
        .columns = (uint64_t)columns,
        .rows = (uint64_t)rows,
        .grid_flags = has_option(given, OPTION_APPROXIMATE) ? FWL_GRID_APPROXIMATE : 0,
        .level = given->level,
        .is_slice = has_option(given, OPTION_Z),
        .z = given->z,
    };
    return true;
}

// The nearest power of two to the step that would show OVERVIEW_SCALES of the largest features.
static double overview_step(const fwl_world_info *info) {
    if (info->largest_scale <= 0) {
        return 1;
    }
    const double coarsest = 1 << 30;
    double step = exp2(round(log2(info->largest_scale * OVERVIEW_SCALES / OVERVIEW_SAMPLES)));
    return fmin(fmax(step, FWL_MIN_STEP), coarsest);
}

bool region_of_area(const options *given, region *area) {
    double fitting = given->size ? fmax(given->area[2], given->area[3]) / given->size : 1;
    return region_of(given, given->area, region_step(given, fitting), area);
}

// The corner is on a whole unit where that moves the middle little, so that tiles fit the pixels.
bool region_or_overview(const options *given, const fwl_world_info *info, const double *middle,
                        region *area) {
    if (has_option(given, OPTION_AREA)) {
        return region_of_area(given, area);
    }
    double samples = given->size ? given->size : OVERVIEW_SAMPLES;
    double step = region_step(given, 0);
    const double usual_step = has_option(given, OPTION_Z) ? SLICE_STEP : overview_step(info);
    double side = step > 0 ? step * samples : usual_step * OVERVIEW_SAMPLES;
    double bounds[4] = {-side / 2, -side / 2, side, side};
    for (int axis = 0; middle && axis < 2; axis++) {
        double corner = floor(middle[axis]) + 0.5 - side / 2;
        bounds[axis] = side < LEAST_SIDE_TO_SNAP ? corner : floor(corner);
    }
    return region_of(given, bounds, step > 0 ? step : side / samples, area);
}

bool region_along_ring(const options *given, const fwl_world_info *info, region *area) {
    double step = region_step(given, 1);
    if (has_option(given, OPTION_AREA)) {
        const double *wanted = given->area;
        return region_of(given,
                         (const double[]){wanted[0], wanted[1], wanted[2], fmin(wanted[3], step)},
                         step, area);
    }
    while (!has_option(given, OPTION_STEP) && info->circumference > step * MOST_RING_SAMPLES) {
        step *= 2;
    }
    return region_of(given, (const double[]){0, 0, info->circumference, step}, step, area);
}

// ---- The cost of drainage -----------------------------------------------------------------------

/// In squares as wide as a valley: about what a lone sample drains, and what takes some seconds.
static const double RIVER_CATCHMENT = 1000;
static const double MOST_DRAINED = 1 << 19;

/// The same two for landforms, in squares as wide as their spacing.
static const double LANDFORM_CATCHMENT = 4000;
static const double MOST_CARVED = 1 << 21;

/// And for specks, in tiles. Up to that step, an approximate grid removes them too.
static const double SPECK_SURROUNDINGS = 256;
static const double MOST_CLEARED = 1 << 23;
static const double COARSEST_CLEARED_STEP = 4;

static bool covers_over(const region *area, double most_squares, double side, double catchment) {
    double each = fmin(pow(area->step / side, 2), catchment);
    return each > 1 && each * (double)area->columns * (double)area->rows > most_squares;
}

/// From the recipe and the grid alone, so that no machine chooses differently.
/// @return What makes the grid slow, or NULL.
static const char *slow_layer(const fwl_world *world, const region *area) {
    if (area->grid_flags & FWL_GRID_APPROXIMATE) {
        return NULL;
    }
    fwl_world_info info = world_info(world);
    if (info.landform_spacing > 0 &&
        covers_over(area, MOST_CARVED, info.landform_spacing, LANDFORM_CATCHMENT)) {
        return "landforms";
    }
    if (info.smallest_patch > 1 &&
        (area->step > COARSEST_CLEARED_STEP || area->step * area->step >= info.smallest_patch) &&
        covers_over(area, MOST_CLEARED, 1, SPECK_SURROUNDINGS + 2 * info.smallest_patch)) {
        return "specks";
    }
    double valley = info.river_valley;
    return valley > 0 && covers_over(area, MOST_DRAINED, valley, RIVER_CATCHMENT) ? "rivers" : NULL;
}

bool approximate_if_slow(const options *given, const fwl_world *world, region *area) {
    bool is_exact = has_option(given, OPTION_EXACT);
    if (is_exact && has_option(given, OPTION_APPROXIMATE)) {
        return fail_usage("--exact and --approximate contradict each other; give one");
    }
    if (area->is_slice) {
        warn_if_slow(world, area);
        return true;
    }
    const char *slow = is_exact ? NULL : slow_layer(world, area);
    if (slow) {
        area->grid_flags |= FWL_GRID_APPROXIMATE;
        print_line(stderr,
                   "farwold: using --approximate, since %s are slow to find over so wide an area; "
                   "--exact waits for them",
                   slow);
    }
    return true;
}

void warn_if_slow(const fwl_world *world, const region *area) {
    const char *slow = slow_layer(world, area);
    if (slow) {
        print_line(stderr, "farwold: %s are slow to find over so wide an area; %s", slow,
                   area->is_slice
                       ? "a slice is always exact"
                       : "--approximate leaves out those that the step is too coarse to show");
    }
}
