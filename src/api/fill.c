// The public functions that fill grids and lists of points.
#include "pipeline/fill.h"
#include "api/arguments.h"
#include "base/number.h"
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
    const double worst = !fwl_is_in_world(origin) ? origin : !fwl_is_in_world(start) ? start : end;
    if (!fwl_is_in_world(worst)) {
        return fwl_fail(job->error, FWL_ERROR_RANGE,
                        "the grid reaches %s = %s; the world spans -1e12 to 1e12", axis,
                        fwl_format_number(worst).text);
    }
    return FWL_OK;
}

static fwl_status check_grid(fill_job *job) {
    fwl_grid *grid = &job->grid;
    grid->step = grid->step == 0 ? 1 : grid->step;
    if (!(grid->step >= FWL_MIN_STEP && grid->step <= 2 * FWL_MAX_COORDINATE)) {
        return fwl_fail(job->error, FWL_ERROR_ARGUMENT, "the step is %s; use 1/256 to 2e12",
                        fwl_format_number(grid->step).text);
    }
    fwl_status status = fwl_check_flags(grid->flags, FWL_GRID_APPROXIMATE | FWL_GRID_SKETCH,
                                        "fwl_grid", job->error);
    status =
        status == FWL_OK ? fwl_check_level(job->context->world, grid->level, job->error) : status;
    status = status == FWL_OK ? check_axis(job, "x", grid->x, grid->first_column, grid->columns)
                              : status;
    return status == FWL_OK ? check_axis(job, "y", grid->y, grid->first_row, grid->rows) : status;
}

static fwl_status check_outputs(fill_job *job) {
    const fwl_status status = fwl_check_structs(job->outputs.list, job->outputs.count,
                                                sizeof(fwl_output), "fwl_output", job->error);
    return status == FWL_OK ? fwl_check_outputs(job->context->world, &job->outputs, job->error)
                            : status;
}

static fwl_status fill_grid(void *argument) {
    fill_job *job = argument;
    fwl_status status = check_grid(job);
    status = status == FWL_OK ? check_outputs(job) : status;
    if (status == FWL_OK) {
        fwl_fill(job->context, &job->grid, NULL, &job->outputs);
    }
    return status;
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
                    .outputs = {outputs, output_count, grid->columns, grid->rows, 0},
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
    while (fwl_is_in_world(xy[at])) {
        at++;
    }
    return fwl_fail(job->error, FWL_ERROR_RANGE,
                    "point %u has %s = %s; the world spans -1e12 to 1e12", (unsigned)(at / 2),
                    at % 2 ? "y" : "x", fwl_format_number(xy[at]).text);
}

static fwl_status fill_points(void *argument) {
    fill_job *job = argument;
    fwl_context *context = job->context;
    // The outputs first: a wild count is then refused before that many points are read.
    fwl_status status = check_outputs(job);
    status =
        status == FWL_OK ? fwl_check_level(context->world, job->points.level, job->error) : status;
    status = status == FWL_OK ? check_points(job) : status;
    if (status == FWL_OK) {
        fwl_fill(context, NULL, &job->points, &job->outputs);
    }
    return status;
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
                    .outputs = {outputs, output_count, points->count, 1, 0},
                    .error = error};
    return fwl_run_in_standard_mode(fill_points, &job);
}
