// The public functions that fill grids and lists of points.
#include "pipeline/fill.h"
#include "api/arguments.h"
#include "base/number.h"
#include "pipeline/volume.h"

/// Up to here a double holds every column and row exactly.
#define LARGEST_INDEX (INT64_C(1) << 52)

static fwl_status check_axis(const char *axis, double origin, double step, int64_t first,
                             uint32_t count, fwl_error *error) {
    if (first < -LARGEST_INDEX || first > LARGEST_INDEX) {
        return fwl_fail(error, FWL_ERROR_RANGE,
                        "the grid's first column, row or slice is past 2^52");
    }
    const double start = origin + (double)first * step;
    const double end = origin + (double)(first + (count ? count - 1 : 0)) * step;
    const double worst = !fwl_is_in_world(origin) ? origin : !fwl_is_in_world(start) ? start : end;
    if (!fwl_is_in_world(worst)) {
        return fwl_fail(error, FWL_ERROR_RANGE,
                        "the grid reaches %s = %s; the world spans -1e12 to 1e12", axis,
                        fwl_format_number(worst).text);
    }
    return FWL_OK;
}

static fwl_status read_step(double *step, fwl_error *error) {
    *step = *step == 0 ? 1 : *step;
    if (!(*step >= FWL_MIN_STEP && *step <= 2 * FWL_MAX_COORDINATE)) {
        return fwl_fail(error, FWL_ERROR_ARGUMENT, "the step is %s; use 1/256 to 2e12",
                        fwl_format_number(*step).text);
    }
    return FWL_OK;
}

/// The call's result is a fwl_outputs, which takes the request's size.
static fwl_status check_outputs(const fwl_call *call, uint32_t columns, uint32_t rows) {
    fwl_outputs *outputs = call->result;
    outputs->columns = columns;
    outputs->rows = rows;
    FWL_TRY(fwl_check_structs(outputs->list, outputs->count, sizeof(fwl_output), "fwl_output",
                              call->error));
    return fwl_check_outputs(call->context->world, outputs, call->error);
}

static fwl_status fill_grid(void *argument) {
    const fwl_call *call = argument;
    fwl_error *error = call->error;
    FWL_TRY(fwl_check_structs(call->request, 1, sizeof(fwl_grid), "fwl_grid", error));
    fwl_grid grid = *(const fwl_grid *)call->request;
    FWL_TRY(read_step(&grid.step, error));
    FWL_TRY(fwl_check_flags(grid.flags, FWL_GRID_APPROXIMATE | FWL_GRID_SKETCH, "fwl_grid", error));
    FWL_TRY(fwl_check_level(call->context->world, grid.level, error));
    FWL_TRY(check_axis("x", grid.x, grid.step, grid.first_column, grid.columns, error));
    FWL_TRY(check_axis("y", grid.y, grid.step, grid.first_row, grid.rows, error));
    FWL_TRY(check_outputs(call, grid.columns, grid.rows));
    fwl_fill(call->context, &grid, NULL, call->result);
    return FWL_OK;
}

fwl_status fwl_fill_grid(fwl_context *context, const fwl_grid *grid, const fwl_output *outputs,
                         uint32_t output_count, fwl_error *error) {
    fwl_outputs all = {.list = outputs, .count = output_count};
    return fwl_run_call(fill_grid, (fwl_call){context, grid, &all, NULL, error});
}

static fwl_status check_points(const fwl_kernels *kernels, const fwl_points *points,
                               fwl_error *error) {
    const double *xy = points->xy;
    if (!xy && points->count > 0) {
        return fwl_fail_null(error, "fwl_points.xy");
    }
    if (!xy || kernels->within_world(xy, 2 * (size_t)points->count)) {
        return FWL_OK;
    }
    size_t at = 0;
    while (fwl_is_in_world(xy[at])) {
        at++;
    }
    return fwl_fail(error, FWL_ERROR_RANGE, "point %u has %s = %s; the world spans -1e12 to 1e12",
                    (unsigned)(at / 2), at % 2 ? "y" : "x", fwl_format_number(xy[at]).text);
}

static fwl_status fill_points(void *argument) {
    const fwl_call *call = argument;
    FWL_TRY(fwl_check_structs(call->request, 1, sizeof(fwl_points), "fwl_points", call->error));
    const fwl_points points = *(const fwl_points *)call->request;
    // The outputs first: a wild count is then refused before that many points are read.
    FWL_TRY(check_outputs(call, points.count, 1));
    FWL_TRY(fwl_check_level(call->context->world, points.level, call->error));
    FWL_TRY(check_points(call->context->world->kernels, &points, call->error));
    fwl_fill(call->context, NULL, &points, call->result);
    return FWL_OK;
}

fwl_status fwl_fill_points(fwl_context *context, const fwl_points *points,
                           const fwl_output *outputs, uint32_t output_count, fwl_error *error) {
    fwl_outputs all = {.list = outputs, .count = output_count};
    return fwl_run_call(fill_points, (fwl_call){context, points, &all, NULL, error});
}

static fwl_status read_volume(const fwl_call *call, fwl_volume *volume) {
    fwl_error *error = call->error;
    FWL_TRY(fwl_check_structs(call->request, 1, sizeof *volume, "fwl_volume", error));
    *volume = *(const fwl_volume *)call->request;
    if (call->context->world->recipe->topology.kind != FWL_PLANE) {
        return fwl_fail(error, FWL_ERROR_UNSUPPORTED,
                        "volumes need a plane, and this world is a ring; use a grid");
    }
    FWL_TRY(read_step(&volume->step, error));
    FWL_TRY(check_axis("x", volume->x, volume->step, volume->first_column, volume->columns, error));
    FWL_TRY(check_axis("y", volume->y, volume->step, volume->first_row, volume->rows, error));
    return check_axis("z", volume->z, volume->step, volume->first_slice, volume->slices, error);
}

static fwl_status fill_volume(void *argument) {
    const fwl_call *call = argument;
    const fwl_outputs *outputs = call->result;
    fwl_volume volume = {0};
    FWL_TRY(read_volume(call, &volume));
    if ((uint64_t)volume.rows * volume.slices > UINT32_MAX) {
        return fwl_fail(call->error, FWL_ERROR_ARGUMENT,
                        "the volume's rows times its slices must be under 2^32; fill it in parts");
    }
    FWL_TRY(check_outputs(call, volume.columns, volume.rows * volume.slices));
    if (outputs->quantities & (FWL_TILE | FWL_MASK)) {
        return fwl_fail(call->error, FWL_ERROR_ARGUMENT,
                        "\"tile\" and \"ground_tile\" are seen from above, as are masks; in a "
                        "volume use \"block\", which a recipe with \"caves\" has");
    }
    fwl_fill_slices(call->context, &volume, outputs);
    return FWL_OK;
}

fwl_status fwl_fill_volume(fwl_context *context, const fwl_volume *volume,
                           const fwl_output *outputs, uint32_t output_count, fwl_error *error) {
    fwl_outputs all = {.list = outputs, .count = output_count};
    return fwl_run_call(fill_volume, (fwl_call){context, volume, &all, NULL, error});
}

static fwl_status classify_volume(void *argument) {
    const fwl_call *call = argument;
    fwl_volume volume = {0};
    FWL_TRY(call->result ? read_volume(call, &volume) : fwl_fail_null(call->error, "contents"));
    *(uint32_t *)call->result = fwl_contents_of(call->context, &volume);
    return FWL_OK;
}

fwl_status fwl_classify_volume(fwl_context *context, const fwl_volume *volume, uint32_t *contents,
                               fwl_error *error) {
    return fwl_run_call(classify_volume, (fwl_call){context, volume, contents, NULL, error});
}
