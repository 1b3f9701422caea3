// Each pixel was rounded from somewhere within half a grey level of it. Blurring, and then putting
// each back in that interval, tends to a smooth surface that rounds to the same picture. Wide blurs
// come first, for the wide terraces, and narrow ones mend what those bent.
#include "pipeline/smoothing.h"

#include "base/maths.h"

/// Two passes at each radius, from the widest down to 1.
enum { WIDEST_SMOOTHING = 32, SMOOTHING_PASSES = 12, SMOOTHED_LINES = 16 };

/// Just under half a level, so that a pixel still rounds to its own.
#define SMOOTHING_SLACK (0.49 / 255)

/// Fills the `count` values past `last` from the slope of as many before it.
static void extend_slope(float *last, ptrdiff_t outward, ptrdiff_t count) {
    for (ptrdiff_t n = 1; n <= count; n++) {
        const double rise = (double)*last - last[-count * outward];
        last[n * outward] = (float)(*last + rise * (double)n / (double)count);
    }
}

/// A box blur along up to SMOOTHED_LINES lines that lie `apart`. At their ends, where the box does
/// not fit, the slope carries on.
static void blur_pixel_lines(float *values, size_t lines, size_t apart, uint32_t length,
                             size_t stride, uint32_t radius, double (*sums)[SMOOTHED_LINES]) {
    for (size_t i = 0; i < length; i++) {
        for (size_t line = 0; line < lines; line++) {
            sums[i + 1][line] = sums[i][line] + values[i * stride + line * apart];
        }
    }
    const size_t reach = fwl_min_u32(radius, (length - 1) / 4);
    const double weight = 1 / (double)(2 * reach + 1);
    for (size_t i = reach; i + reach < length; i++) {
        for (size_t line = 0; line < lines; line++) {
            values[i * stride + line * apart] =
                (float)((sums[i + reach + 1][line] - sums[i - reach][line]) * weight);
        }
    }
    for (size_t line = 0; line < lines; line++) {
        float *first = values + line * apart;
        extend_slope(first + reach * stride, -(ptrdiff_t)stride, (ptrdiff_t)reach);
        extend_slope(first + (length - 1 - reach) * stride, (ptrdiff_t)stride, (ptrdiff_t)reach);
    }
}

static void blur_pixels(float *values, uint32_t columns, uint32_t rows, uint32_t radius,
                        double (*sums)[SMOOTHED_LINES]) {
    for (uint32_t row = 0; row < rows; row += SMOOTHED_LINES) {
        blur_pixel_lines(values + (size_t)row * columns, fwl_min_u32(SMOOTHED_LINES, rows - row),
                         columns, columns, 1, radius, sums);
    }
    for (uint32_t column = 0; column < columns; column += SMOOTHED_LINES) {
        blur_pixel_lines(values + column, fwl_min_u32(SMOOTHED_LINES, columns - column), 1, rows,
                         columns, radius, sums);
    }
}

/// Black stays black, so that a coast painted against it does not spread.
static float held_to_pixel(double value, double painted) {
    const double slack = fwl_min(painted, SMOOTHING_SLACK);
    return (float)fwl_clamp(value, painted - slack, fwl_min(painted + slack, 1)) + 0;
}

bool fwl_smooth_pixels(const fwl_allocator *allocator, const float *painted, uint32_t columns,
                       uint32_t rows, float *values) {
    const size_t count = (size_t)columns * rows;
    fwl_arena scratch = fwl_arena_create(allocator);
    double(*sums)[SMOOTHED_LINES] =
        fwl_arena_take(&scratch, fwl_max_u32(columns, rows) + 1, sizeof *sums);
    float *errors = fwl_arena_take_buffer(&scratch, rows, columns * sizeof *errors);
    const bool has_memory = sums && errors;
    for (uint32_t pass = 0; has_memory && pass < SMOOTHING_PASSES; pass++) {
        const uint32_t radius = (uint32_t)WIDEST_SMOOTHING >> pass / 2;
        blur_pixels(values, columns, rows, radius, sums);
        for (size_t i = 0; i < count; i++) {
            errors[i] = held_to_pixel(values[i], painted[i]) - values[i];
        }
        // Only part of each terrace is out of its interval. A correction that is blurred, and
        // doubled, moves the whole of it and leaves no ripple.
        blur_pixels(errors, columns, rows, radius, sums);
        for (size_t i = 0; i < count; i++) {
            values[i] = held_to_pixel(values[i] + 2.0 * errors[i], painted[i]);
        }
    }
    fwl_arena_destroy(&scratch);
    return has_memory;
}
