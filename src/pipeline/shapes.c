// Fields of patches and streaks. Each cell of a lattice has one try at a shape.
#include "base/maths.h"
#include "base/rng.h"
#include "noise/cells.h"
#include "pipeline/frame.h"

/// Along a region's side. One with more cells all but surely meets a shape.
enum { MOST_BOUNDED_CELLS = 8 };

typedef struct shape_job {
    const fwl_frame *frame;
    const fwl_source *source;
    uint64_t stream;
    int64_t reach; ///< From a shape's middle, in fixed point.
    float *values;
} shape_job;

static fwl_shape draw_shape(const fwl_shapes *shapes, fwl_rng *rng) {
    const double angle = fwl_random(rng, 0, 2 * FWL_PI);
    fwl_shape shape = {.is_streak = shapes->are_streaks,
                       .cosine = (float)fwl_cos(angle),
                       .sine = (float)fwl_sin(angle),
                       .radius = (float)shapes->radius};
    shape.half_size = (float)(fwl_random(rng, shapes->size.low, shapes->size.high) / 2);
    shape.half_width = (float)(fwl_random(rng, shapes->width.low, shapes->width.high) / 2);
    // At most what keeps a shape within its radius.
    const double most = shapes->bend * (shapes->are_streaks ? 0.56 : 0.22);
    shape.bends[0] = (float)(most * fwl_random(rng, 0.3, 1));
    shape.bends[1] = (float)(most * fwl_random(rng, -0.55, 0.55));
    shape.bends[2] = (float)(most * fwl_random(rng, -0.55, 0.55));
    return shape;
}

static bool may_stand(const shape_job *job, int64_t x, int64_t y) {
    if (job->source->tape.count == 0) {
        return true;
    }
    fwl_frame_scratch *scratch = job->frame->scratch;
    const fwl_samples middle =
        fwl_even_grid_samples(job->frame->world->kernels, &scratch->middle_store, x, y, 0, 1, 1);
    float holds[FWL_MAX_LANES];
    fwl_open_frame(scratch->middle, &middle);
    fwl_run_tape(scratch->middle, &job->source->tape, holds);
    return holds[0] != 0;
}

static float offset_of(int64_t position, int64_t middle) {
    return (float)((double)(position - middle) / FWL_UNIT);
}

static void add_shape(const shape_job *job, const fwl_shape *shape, int64_t x, int64_t y,
                      fwl_rectangle part) {
    const fwl_samples *samples = &job->frame->samples;
    const fwl_kernels *kernels = job->frame->world->kernels;
    float east[FWL_PADDED_SIDE];
    if (!samples->is_grid) {
        float values[FWL_MAX_LANES];
        kernels->fill(offset_of(fwl_position(&samples->x, part.column), x), kernels->lanes, east);
        kernels->fill(job->values[part.column], kernels->lanes, values);
        kernels->add_shape(shape, east, offset_of(fwl_y_at(samples, part.column, 0), y),
                           kernels->lanes, values);
        for (uint32_t i = 0; i < part.columns; i++) {
            job->values[part.column + i] = values[0];
        }
        return;
    }
    // Whole vectors. The samples that this adds are out of reach, so they keep their values.
    const uint32_t first = part.column & ~(kernels->lanes - 1);
    const uint32_t count = fwl_round_up(part.column + part.columns, kernels->lanes) - first;
    for (uint32_t i = 0; i < count; i++) {
        east[i] = offset_of(fwl_position(&samples->x, first + i), x);
    }
    for (size_t row = part.row; row < part.row + part.rows; row++) {
        kernels->add_shape(shape, east, offset_of(fwl_position(&samples->y, row), y), count,
                           job->values + row * samples->stride + first);
    }
}

/// @return Whether the cell makes a try, and if so its middle in fixed point.
static bool try_cell(const shape_job *job, int64_t column, int64_t row, fwl_rng *rng, int64_t *x,
                     int64_t *y) {
    const fwl_shapes *shapes = job->source->shapes;
    const int32_t spacing = (int32_t)shapes->spacing;
    *rng = (fwl_rng){.stream = fwl_hash_place(job->stream, column, row)};
    if (!fwl_random_chance(rng, shapes->chance)) {
        return false;
    }
    *x = (column * spacing + fwl_random_int(rng, 0, spacing - 1)) * FWL_UNIT;
    *y = (row * spacing + fwl_random_int(rng, 0, spacing - 1)) * FWL_UNIT;
    return true;
}

static void visit_cell(void *user, int64_t column, int64_t row, fwl_rectangle near) {
    const shape_job *job = user;
    const fwl_shapes *shapes = job->source->shapes;
    fwl_rng rng;
    int64_t x;
    int64_t y;
    if (!try_cell(job, column, row, &rng, &x, &y)) {
        return;
    }
    const fwl_region region = fwl_grow_region((fwl_region){x, y, x, y}, job->reach);
    if (!fwl_narrow_samples(&job->frame->samples, region, &near)) {
        return;
    }
    fwl_known_shape *known = &job->frame->scratch->shapes[rng.stream % FWL_KNOWN_SHAPES];
    if (known->source != job->source || known->x != x || known->y != y) {
        *known = (fwl_known_shape){job->source, x, y, may_stand(job, x, y), {0}};
        known->shape = draw_shape(shapes, &rng);
    }
    if (known->stands) {
        add_shape(job, &known->shape, x, y, near);
    }
}

void fwl_sample_shapes(const fwl_frame *frame, const fwl_source *source, float *values) {
    // Two units cover the kernel's rounding at the largest size.
    const fwl_shapes *shapes = source->shapes;
    shape_job job = {frame, source, fwl_hash(frame->world->stream, source->stream),
                     ((int64_t)(shapes->radius + shapes->reach) + 3) * FWL_UNIT, values};
    frame->world->kernels->fill((float)shapes->reach, frame->count, values);
    fwl_visit_cells(&frame->samples, (int64_t)shapes->spacing * FWL_UNIT, job.reach, visit_cell,
                    &job);
}

fwl_interval fwl_bound_shapes(const fwl_frame *frame, const fwl_source *source, fwl_region region) {
    const fwl_shapes *shapes = source->shapes;
    const int64_t spacing = shapes->spacing;
    if (fwl_longer_side(region) > MOST_BOUNDED_CELLS * spacing) {
        return FWL_ANYTHING;
    }
    const shape_job job = {frame, source, fwl_hash(frame->world->stream, source->stream), 0, NULL};
    const fwl_region near = fwl_grow_region(region, (int64_t)(shapes->radius + shapes->reach) + 3);
    fwl_interval all = {fwl_round_to_float(shapes->reach), fwl_round_to_float(shapes->reach)};
    for (int64_t row = fwl_floor_divide(near.south, spacing); row * spacing < near.north; row++) {
        for (int64_t column = fwl_floor_divide(near.west, spacing); column * spacing < near.east;
             column++) {
            fwl_rng rng;
            int64_t x;
            int64_t y;
            if (!try_cell(&job, column, row, &rng, &x, &y)) {
                continue;
            }
            const double east = (double)x / FWL_UNIT;
            const double north = (double)y / FWL_UNIT;
            const double square =
                fwl_squared(east - fwl_clamp(east, (double)region.west, (double)region.east)) +
                fwl_squared(north - fwl_clamp(north, (double)region.south, (double)region.north));
            const double edge = sqrt(square) - shapes->radius - 2;
            all.low = edge < all.low && may_stand(&job, x, y) ? edge : all.low;
        }
    }
    return all;
}
