// Chooses what a picture of a ring shows: the round planet, all of it unrolled, or a stretch.
#include "cli/ring_picture.h"

#include "cli/feature_stream.h"
#include "cli/places.h"
#include "cli/ring.h"
#include "common/message.h"
#include "render/outputs.h"
#include "render/render.h"

#include <math.h>

enum { DEFAULT_PIXELS = 1024, SHARE_SAMPLES = 1 << 18, SHARE_BATCH = 4096, RESOURCE_ZOOM = 24 };

/// Heights, as shares of widths.
static const double STRETCH_SHAPE = 9.0 / 16;
static const double UNROLLED_SHAPE = 5.0 / 16;

static bool find_heights(const fwl_world *world, fwl_context *context, double x, double length,
                         double extremes[2]) {
    fwl_error error;
    return render_ring_extremes(world, context, "height", x, length, extremes, &error) == FWL_OK ||
           fail("%s", error.message);
}

/// Tiles fit the pixels if the corner is on a whole unit, so it is, where that moves it little.
static bool frame_around(const options *given, double x, double y, double width, double height,
                         double step, region *area) {
    const double least_side_to_snap = 16;
    options chosen = *given;
    chosen.given |= OPTION_BIT(OPTION_AREA) | OPTION_BIT(OPTION_STEP);
    chosen.step = step;
    const double middle[2] = {x, y};
    const double sides[2] = {width, height};
    for (int axis = 0; axis < 2; axis++) {
        double corner = middle[axis] - sides[axis] / 2;
        corner = height < least_side_to_snap ? corner : floor(corner);
        chosen.area[axis] =
            fmax(fmin(corner, FWL_MAX_COORDINATE - sides[axis]), -FWL_MAX_COORDINATE);
        chosen.area[axis + 2] = sides[axis];
    }
    return region_or_square(&chosen, 0, area);
}

static bool sample_shares(const loaded_world *loaded, fwl_context *context, uint64_t *counts) {
    uint16_t biomes[SHARE_BATCH];
    fwl_output output = index_output(0, biomes, SHARE_BATCH);
    fwl_grid grid = {.size = sizeof grid,
                     .step = loaded->info.circumference / SHARE_SAMPLES,
                     .columns = SHARE_BATCH,
                     .rows = 1};
    fwl_error error;
    bool ok = find_channel(loaded->world, "biome", &output.channel);
    for (; ok && grid.first_column < SHARE_SAMPLES; grid.first_column += SHARE_BATCH) {
        ok = fwl_fill_grid(context, &grid, &output, 1, &error) == FWL_OK ||
             fail("%s", error.message);
        for (size_t i = 0; ok && i < SHARE_BATCH; i++) {
            counts[biomes[i]]++;
        }
    }
    return ok;
}

static bool frame_globe(const options *given, const loaded_world *loaded, fwl_context *context,
                        picture *wanted) {
    double reach = 0;
    fwl_error error;
    if (render_globe_reach(loaded->world, context, &reach, &error) != FWL_OK) {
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
    bool is_exact = false;
    return measure_segments(loaded->world, given->threads, wanted->biome_counts, &is_exact) &&
           (is_exact || sample_shares(loaded, context, wanted->biome_counts));
}

static bool frame_unrolled(const options *given, const loaded_world *loaded, fwl_context *context,
                           region *area) {
    double width = loaded->info.circumference;
    double heights[2];
    if (!find_heights(loaded->world, context, 0, width, heights)) {
        return false;
    }
    options chosen = *given;
    chosen.given |= OPTION_BIT(OPTION_AREA);
    chosen.size = given->size ? given->size : DEFAULT_PIXELS;
    chosen.area[1] = round((heights[0] + heights[1] - width * UNROLLED_SHAPE) / 2);
    chosen.area[2] = width;
    chosen.area[3] = width * UNROLLED_SHAPE;
    return region_or_square(&chosen, 0, area);
}

/// With no altitude given, the view is centred on the ground in it, as far as keeps `x` in sight.
static bool frame_stretch(const options *given, const loaded_world *loaded, fwl_context *context,
                          region *area) {
    double pixels = given->size ? given->size : DEFAULT_PIXELS;
    double step = has_option(given, OPTION_STEP) ? given->step : DEFAULT_PIXELS / pixels;
    double width = pixels * step;
    double height = ceil(pixels * STRETCH_SHAPE) * step;
    double middle[2] = {0, 0};
    if (!resolve_place(loaded->world, context, &given->at, middle)) {
        return false;
    }
    if (!has_option(given, OPTION_AT) || given->at.is_spawn || given->at.lacks_y) {
        double here[2];
        double around[2];
        if (!find_heights(loaded->world, context, middle[0], 0, here) ||
            !find_heights(loaded->world, context, middle[0] - width / 2, width, around)) {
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

bool frame_ring(const options *given, const loaded_world *loaded, fwl_context *context,
                picture *wanted) {
    if (has_option(given, OPTION_AREA)) {
        return region_or_square(given, 0, &wanted->area);
    }
    if (has_option(given, OPTION_AT) || has_option(given, OPTION_STEP)) {
        return frame_stretch(given, loaded, context, &wanted->area);
    }
    return given->channel ? frame_unrolled(given, loaded, context, &wanted->area)
                          : frame_globe(given, loaded, context, wanted);
}

bool frame_ring_feature(const fwl_world *world, fwl_context *context, const fwl_feature *feature,
                        uint32_t zoom, region *area) {
    const double margin = 1.2;
    const double least_width = 40;
    const options none = {.given = 0};
    double x = feature->x + feature->bounds[2] / 2;
    if (feature->kind == FWL_KIND_RESOURCE) {
        return frame_around(&none, x, feature->y + 2, least_width,
                            ceil(least_width * STRETCH_SHAPE), 1.0 / (zoom ? zoom : RESOURCE_ZOOM),
                            area);
    }
    double heights[2];
    if (!find_heights(world, context, feature->x, feature->bounds[2], heights)) {
        return false;
    }
    double width = ceil(fmax(feature->bounds[2] * margin, least_width));
    double height =
        ceil(fmax((heights[1] - heights[0]) * margin + width / 6, width * UNROLLED_SHAPE));
    width = fmax(width, ceil(height / 2));
    double step = zoom ? 1.0 / zoom : fmax(width, height) / DEFAULT_PIXELS;
    return frame_around(&none, x, (heights[0] + heights[1]) / 2, width, height, step, area);
}
