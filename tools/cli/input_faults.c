// The ground itself is measured, along some rows and columns of the picture. So an input that is
// only a mask, or whose faults a recipe has hidden in any way, is left in peace.
#include "cli/input_faults.h"

#include "common/message.h"

#include <math.h>
#include <stdlib.h>

/// Each line is sampled at its pixels' centres, and at the edge and a pixel beyond it at each end.
enum { LINES_PER_AXIS = 16, PAST_EACH_END = 2 };

/// A step or a cliff shows if it is this many times as steep as the ground beside it.
#define CONTRAST 4.0

/// Of a row or a column.
typedef struct pixel_line {
    const float *pixels;
    size_t stride;
    uint32_t length;
    double pixel_size;
    const float *heights; ///< At the pixels' centres, with PAST_EACH_END more on each side.
} pixel_line;

/// Counts pairs of neighbouring pixels.
typedef struct step_tally {
    double painted, treads;
} step_tally;

/// A tread is a run of one grey between a level one lower and a level one higher.
static void tally_steps(const pixel_line *line, step_tally *tally) {
    long last_step = 0;
    double run = 0;
    double run_rise = 0;
    for (size_t i = 1; i < line->length; i++) {
        const float pixel = line->pixels[i * line->stride];
        const double levels = 255.0 * (pixel - line->pixels[(i - 1) * line->stride]);
        const double rise = fabs((double)line->heights[i] - line->heights[i - 1]);
        tally->painted += pixel > 0;
        if (levels == 0) {
            run++;
            run_rise += rise;
            continue;
        }
        const long step = fabs(fabs(levels) - 1) < 1e-3 ? lround(levels) : 0;
        if (step != 0 && step == last_step && rise * run > CONTRAST * run_rise) {
            tally->treads += run;
        }
        last_step = step;
        run = run_rise = 0;
    }
}

/// `first` is the height at the outermost pixel, and `inward` is 1 or -1.
static double cliff_at(const float *first, ptrdiff_t inward, double pixel_size) {
    const double jump = fabs((double)first[0] - first[-inward]);
    const double inside = fabs((double)first[inward] - first[0]);
    const double outside = fabs((double)first[-inward] - first[-2 * inward]);
    return jump > CONTRAST * fmax(inside, outside) && jump > pixel_size / 2 ? jump : 0;
}

static void place_line(const double area[4], size_t axis, uint32_t length, double across,
                       double *xy) {
    for (size_t i = 0; i < length + 2 * PAST_EACH_END; i++) {
        const double centre = (double)i - PAST_EACH_END + 0.5;
        const double along = centre + (centre < 0 ? 0.5 : centre > length ? -0.5 : 0);
        xy[2 * i + axis] = area[axis] + area[axis + 2] * along / length;
        xy[2 * i + 1 - axis] = area[1 - axis] + area[3 - axis] * across;
    }
    for (size_t i = 0; i < 2 * ((size_t)length + 2 * (size_t)PAST_EACH_END); i++) {
        xy[i] = fmax(fmin(xy[i], FWL_MAX_COORDINATE), -FWL_MAX_COORDINATE);
    }
}

static bool sample_ground(const loaded_world *loaded, const double *xy, uint32_t count,
                          float *heights) {
    const fwl_points points = {.size = sizeof points, .count = count, .xy = xy};
    fwl_output output = {.size = sizeof output, .capacity = count * sizeof *heights};
    output.data = heights;
    fwl_error error;
    if (fwl_world_find(loaded->world, FWL_KIND_CHANNEL, "base_height", &output.channel, &error) ||
        fwl_fill_points(loaded->context, &points, &output, 1, &error)) {
        return fail("%s", error.message);
    }
    return true;
}

bool measure_input_faults(const loaded_world *loaded, const fwl_raster *raster,
                          const double area[4], input_faults *found) {
    const uint32_t sides[] = {raster->columns, raster->rows};
    const size_t strides[] = {1, raster->columns};
    const size_t most = sides[sides[1] > sides[0]] + 2 * PAST_EACH_END;
    double *xy = calloc(most, 2 * sizeof *xy);
    float *heights = calloc(most, sizeof *heights);
    bool ok = xy && heights;
    if (!ok) {
        fail_out_of_memory();
    }
    step_tally tally = {0};
    *found = (input_faults){0};
    for (size_t n = 0; ok && n < 2 * (size_t)LINES_PER_AXIS; n++) {
        const size_t axis = n % 2;
        const size_t index = (n | 1) * sides[1 - axis] / (2 * (size_t)LINES_PER_AXIS);
        const pixel_line line = {raster->values + index * strides[1 - axis], strides[axis],
                                 sides[axis], area[axis + 2] / sides[axis],
                                 heights + PAST_EACH_END};
        place_line(area, axis, line.length, ((double)index + 0.5) / sides[1 - axis], xy);
        ok = sample_ground(loaded, xy, line.length + 2 * PAST_EACH_END, heights);
        tally_steps(&line, &tally);
        found->cliff = fmax(found->cliff, cliff_at(line.heights, 1, line.pixel_size));
        found->cliff =
            fmax(found->cliff, cliff_at(line.heights + line.length - 1, -1, line.pixel_size));
    }
    found->terraced = tally.treads / fmax(tally.painted, 1);
    free(xy);
    free(heights);
    return ok;
}
