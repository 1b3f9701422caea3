// Chooses what a picture of a ring shows: the round planet, all of it unrolled, or a stretch.
#include "cli/ring_framing.h"

#include "cli/feature_stream.h"
#include "cli/pipeline.h"
#include "cli/places.h"
#include "common/message.h"
#include "render/render.h"

#include <math.h>

enum { DEFAULT_PIXELS = 1024, SHARE_SAMPLES = 1 << 18, RESOURCE_ZOOM = 24 };

/// Heights, as shares of widths.
static const double STRETCH_SHAPE = 9.0 / 16;
static const double UNROLLED_SHAPE = 5.0 / 16;

bool ring_heights(const loaded_world *loaded, double x, double length, double extremes[2]) {
    fwl_error error;
    return render_ring_extremes(loaded->world, loaded->context, "height", x, length, extremes,
                                &error) == FWL_OK ||
           fail("%s", error.message);
}

/// Tiles fit the pixels if the corner is on a whole unit, so it is, where that moves it little.
static bool frame_around(const options *given, double x, double y, double width, double height,
                         double step, region *area) {
    double bounds[4] = {x - width / 2, y - height / 2, width, height};
    for (int axis = 0; axis < 2; axis++) {
        double corner = height < LEAST_SIDE_TO_SNAP ? bounds[axis] : floor(bounds[axis]);
        bounds[axis] =
            fmax(fmin(corner, FWL_MAX_COORDINATE - bounds[axis + 2]), -FWL_MAX_COORDINATE);
    }
    return region_of(given, bounds, step, area);
}

static bool frame_globe(const options *given, const loaded_world *loaded, picture *wanted) {
    double reach = 0;
    fwl_error error;
    if (render_globe_reach(loaded->world, loaded->context, &reach, &error) != FWL_OK) {
        return fail("%s", error.message);
    }
    uint32_t side = given->size ? given->size : DEFAULT_PIXELS;
    wanted->is_globe = true;
    wanted->area = (region){.x = -reach,
                            .y = -reach,
                            .width = 2 * reach,
                            .height = 2 * reach,
                            .step = 2 * reach / side,
                            .columns = side,
                            .rows = side};
    region lap = {
        .step = loaded->info.circumference / SHARE_SAMPLES, .columns = SHARE_SAMPLES, .rows = 1};
    bool is_exact = false;
    return measure_segments(loaded, given->threads, wanted->biome_counts, &is_exact) &&
           (is_exact || count_samples(loaded->world, &lap, "biome", FWL_KIND_BIOME, given->threads,
                                      wanted->biome_counts));
}

static bool frame_unrolled(const options *given, const loaded_world *loaded, region *area) {
    double width = loaded->info.circumference;
    double heights[2];
    if (!ring_heights(loaded, 0, width, heights)) {
        return false;
    }
    double height = width * UNROLLED_SHAPE;
    const double bounds[4] = {0, round((heights[0] + heights[1] - height) / 2), width, height};
    return region_of(given, bounds, width / (given->size ? given->size : DEFAULT_PIXELS), area);
}

/// With no altitude given, the view is centred on the ground in it, as far as keeps `x` in sight.
static bool frame_stretch(const options *given, const loaded_world *loaded, region *area) {
    double pixels = given->size ? given->size : DEFAULT_PIXELS;
    double step = region_step(given, DEFAULT_PIXELS / pixels);
    double width = pixels * step;
    double height = ceil(pixels * STRETCH_SHAPE) * step;
    double middle[2] = {0, 0};
    if (!resolve_place(loaded, &given->at, middle)) {
        return false;
    }
    if (!has_option(given, OPTION_AT) || given->at.is_spawn || given->at.lacks_y) {
        double here[2];
        double around[2];
        if (!ring_heights(loaded, middle[0], 0, here) ||
            !ring_heights(loaded, middle[0] - width / 2, width, around)) {
            return false;
        }
        double leeway = height * 0.35;
        middle[1] = fmin(fmax((around[0] + around[1]) / 2, here[0] - leeway), here[0] + leeway);
    }
    if (fabs(middle[0]) > FWL_MAX_COORDINATE || fabs(middle[1]) > FWL_MAX_COORDINATE) {
        return region_check_bounds((const double[]){middle[0], middle[1], 1, 1});
    }
    return frame_around(given, middle[0] + 0.5, middle[1], width, height, step, area);
}

bool frame_ring(const options *given, const loaded_world *loaded, picture *wanted) {
    if (has_option(given, OPTION_AREA)) {
        return region_of_area(given, &wanted->area);
    }
    if (has_option(given, OPTION_AT) || region_step(given, 0) > 0) {
        return frame_stretch(given, loaded, &wanted->area);
    }
    return given->channel ? frame_unrolled(given, loaded, &wanted->area)
                          : frame_globe(given, loaded, wanted);
}

bool frame_ring_feature(const options *given, const loaded_world *loaded,
                        const fwl_feature *feature, region *area) {
    const double margin = 1.2;
    const double least_width = 40;
    double x = feature->x + feature->bounds[2] / 2;
    if (feature->kind == FWL_KIND_RESOURCE) {
        return frame_around(given, x, feature->y + 2, least_width,
                            ceil(least_width * STRETCH_SHAPE),
                            region_step(given, 1.0 / RESOURCE_ZOOM), area);
    }
    if (feature->kind != FWL_KIND_SEGMENT) {
        const double *box = feature->bounds;
        const double side = ceil(fmax(fmax(box[2], box[3] / STRETCH_SHAPE) * margin, least_width));
        return frame_around(given, box[0] + box[2] / 2, box[1] + box[3] / 2, side,
                            ceil(side * STRETCH_SHAPE), region_step(given, 1.0 / RESOURCE_ZOOM),
                            area);
    }
    double heights[2];
    if (!ring_heights(loaded, feature->x, feature->bounds[2], heights)) {
        return false;
    }
    double width = ceil(fmax(feature->bounds[2] * margin, least_width));
    double height =
        ceil(fmax((heights[1] - heights[0]) * margin + width / 6, width * UNROLLED_SHAPE));
    width = fmax(width, ceil(height / 2));
    double step = region_step(given, fmax(width, height) / DEFAULT_PIXELS);
    return frame_around(given, x, (heights[0] + heights[1]) / 2, width, height, step, area);
}
