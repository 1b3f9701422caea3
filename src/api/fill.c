// The public functions that fill grids and lists of points, a block at a time.
#include "api/arguments.h"
#include "api/outputs.h"
#include "base/maths.h"
#include "base/number.h"
#include "layers/block.h"
#include "simd/float_mode.h"

/// Up to here a double holds every column and row exactly.
#define LARGEST_INDEX (INT64_C(1) << 52)

typedef struct fill_job {
    fwl_context *context;
    fwl_grid grid;
    fwl_points points;
    fwl_outputs outputs;
    fwl_error *error;
} fill_job;

static bool is_in_world(double coordinate) {
    return coordinate >= -FWL_MAX_COORDINATE && coordinate <= FWL_MAX_COORDINATE;
}

static double coordinate_at(double origin, double step, int64_t index) {
    return origin + (double)index * step;
}

static fwl_status check_axis(const fill_job *job, const char *axis, double origin, int64_t first,
                             uint32_t count) {
    if (first < -LARGEST_INDEX || first > LARGEST_INDEX) {
        return fwl_fail(job->error, FWL_ERROR_RANGE, "the grid's first column or row is past 2^52");
    }
    const double start = coordinate_at(origin, job->grid.step, first);
    const double end = coordinate_at(origin, job->grid.step, first + (count ? count - 1 : 0));
    const double worst = !is_in_world(origin) ? origin : !is_in_world(start) ? start : end;
    if (!is_in_world(worst)) {
        return fwl_fail(job->error, FWL_ERROR_RANGE,
                        "the grid reaches %s = %s; the world spans -1e12 to 1e12", axis,
                        fwl_format_number(worst).text);
    }
    return FWL_OK;
}

static fwl_status check_grid(fill_job *job) {
    fwl_grid *grid = &job->grid;
    grid->step = grid->step == 0 ? 1 : grid->step;
    if (grid->flags & ~(uint32_t)FWL_GRID_APPROXIMATE) {
        return fwl_fail(job->error, FWL_ERROR_UNSUPPORTED,
                        "the grid has a flag that is newer than this library, version %s",
                        FWL_VERSION);
    }
    if (!(grid->step >= FWL_MIN_STEP && grid->step <= 2 * FWL_MAX_COORDINATE)) {
        return fwl_fail(job->error, FWL_ERROR_ARGUMENT, "the step is %s; use 1/256 to 2e12",
                        fwl_format_number(grid->step).text);
    }
    const fwl_status status = check_axis(job, "x", grid->x, grid->first_column, grid->columns);
    return status == FWL_OK ? check_axis(job, "y", grid->y, grid->first_row, grid->rows) : status;
}

static void place_line(double origin, double step, int64_t first, uint32_t count,
                       int64_t *positions) {
    const double start = (double)first;
    for (int32_t i = 0; i < (int32_t)count; i++) {
        positions[i] = fwl_to_fixed(origin + (start + i) * step);
    }
}

/// Whether neighbouring samples are exactly one unit apart: no sum of origin and index is rounded.
static bool has_unit_step(const fwl_grid *grid) {
    return grid->step == 1 && (double)fwl_to_fixed(grid->x) == grid->x * FWL_UNIT &&
           (double)fwl_to_fixed(grid->y) == grid->y * FWL_UNIT;
}

static void open_block(const fill_job *job, const fwl_samples *samples, bool has_margin) {
    if (job->outputs.need_slope) {
        fwl_open_sloped_block(job->context, samples, has_margin);
    } else {
        fwl_open_block(job->context, samples);
    }
}

static void fill_block(const fill_job *job, fwl_rectangle block, uint32_t margin) {
    const fwl_grid *grid = &job->grid;
    fwl_context *context = job->context;
    fwl_grid_store *store = &context->grid_store;
    const uint32_t columns = block.columns + 2 * margin;
    const uint32_t rows = block.rows + 2 * margin;
    place_line(grid->x, grid->step, grid->first_column + block.column - margin, columns,
               store->x.positions);
    place_line(grid->y, grid->step, grid->first_row + block.row - margin, rows, store->y.positions);
    const fwl_samples samples = fwl_grid_samples(context->world->kernels, store, columns, rows);
    fwl_prefetch_outputs(&job->outputs, block);
    open_block(job, &samples, margin > 0);
    fwl_write_outputs(context, &job->outputs, block.column, block.row, margin);
}

static fwl_status fill_grid(void *argument) {
    fill_job *job = argument;
    const fwl_grid *grid = &job->grid;
    fwl_status status = check_grid(job);
    status = status == FWL_OK ? fwl_check_outputs(job->context->world, &job->outputs, job->error)
                              : status;
    if (status != FWL_OK || job->outputs.count == 0 || grid->columns == 0) {
        return status;
    }
    const uint32_t margin = job->outputs.need_slope && has_unit_step(grid);
    const uint32_t widest = fwl_prepare_blend_for_grid(&job->context->blend, grid->step,
                                                       grid->flags & FWL_GRID_APPROXIMATE);
    const uint32_t side = fwl_min_u32(widest - 2 * margin, FWL_BLOCK_SIDE);
    for (fwl_rectangle block = {0}; block.row < grid->rows; block.row += block.rows) {
        block.rows = fwl_min_u32(side, grid->rows - block.row);
        for (block.column = 0; block.column < grid->columns; block.column += block.columns) {
            block.columns = fwl_min_u32(side, grid->columns - block.column);
            fill_block(job, block, margin);
        }
    }
    return FWL_OK;
}

fwl_status fwl_fill_grid(fwl_context *context, const fwl_grid *grid, const fwl_output *outputs,
                         uint32_t output_count, fwl_error *error) {
    const fwl_status status = context ? fwl_check_structs(grid, 1, sizeof *grid, "fwl_grid", error)
                                      : fwl_fail_null(error, "the context");
    if (status != FWL_OK) {
        return status;
    }
    fill_job job = {.context = context,
                    .grid = *grid,
                    .outputs = {outputs, output_count, grid->columns, grid->rows, false},
                    .error = error};
    return fwl_run_in_standard_mode(fill_grid, &job);
}

static fwl_status check_points(const fill_job *job) {
    const double *xy = job->points.xy;
    if (!xy && job->points.count > 0) {
        return fwl_fail_null(job->error, "fwl_points.xy");
    }
    if (!xy || job->context->world->kernels->within_world(xy, 2 * (size_t)job->points.count)) {
        return FWL_OK;
    }
    size_t at = 0;
    while (is_in_world(xy[at])) {
        at++;
    }
    return fwl_fail(job->error, FWL_ERROR_RANGE,
                    "point %u has %s = %s; the world spans -1e12 to 1e12", (unsigned)(at / 2),
                    at % 2 ? "y" : "x", fwl_format_number(xy[at]).text);
}

static fwl_status fill_points(void *argument) {
    fill_job *job = argument;
    fwl_context *context = job->context;
    fwl_status status = check_points(job);
    status =
        status == FWL_OK ? fwl_check_outputs(context->world, &job->outputs, job->error) : status;
    if (status != FWL_OK) {
        return status;
    }
    const fwl_kernels *kernels = context->world->kernels;
    fwl_points_store *store = context->points_store;
    const uint32_t most = fwl_prepare_blend_for_points(&context->blend);
    for (uint32_t first = 0, count = 0; first < job->points.count; first += count) {
        count = fwl_min_u32(most, job->points.count - first);
        const fwl_samples samples =
            fwl_samples_at(kernels, store, job->points.xy + 2 * (size_t)first, count);
        open_block(job, &samples, false);
        fwl_write_outputs(context, &job->outputs, first, 0, 0);
    }
    return FWL_OK;
}

fwl_status fwl_fill_points(fwl_context *context, const fwl_points *points,
                           const fwl_output *outputs, uint32_t output_count, fwl_error *error) {
    const fwl_status status =
        context ? fwl_check_structs(points, 1, sizeof *points, "fwl_points", error)
                : fwl_fail_null(error, "the context");
    if (status != FWL_OK) {
        return status;
    }
    fill_job job = {.context = context,
                    .points = *points,
                    .outputs = {outputs, output_count, points->count, 1, false},
                    .error = error};
    return fwl_run_in_standard_mode(fill_points, &job);
}
