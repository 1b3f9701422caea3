// The public functions that fill grids and lists of points, a block at a time.
#include "api/arguments.h"
#include "api/outputs.h"
#include "api/ring_fill.h"
#include "base/maths.h"
#include "base/number.h"
#include "finding/spawn.h"
#include "layers/tiles.h"
#include "recipe/channels.h"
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

static bool is_whole(double value) {
    return floor(value) == value;
}

static bool needs_slope(const fill_job *job, uint32_t groups) {
    const uint32_t wanted = job->outputs.groups & groups;
    return wanted & FWL_OUTPUTS_OF_SLOPE ||
           (wanted & FWL_OUTPUTS_OF_TILES && job->context->world->recipe->content.tiles_need_slope);
}

/// Finds the spawn if an output shows what depends on it.
static void prepare_content(const fill_job *job) {
    const bool has_structures = job->context->world->recipe->content.structure_names.count > 0 &&
                                !(job->grid.flags & FWL_GRID_SKETCH);
    for (uint32_t n = 0; n < job->outputs.count; n++) {
        const uint32_t channel = ((const fwl_output *)fwl_struct_at(job->outputs.list, n))->channel;
        const bool is_levelled = channel == FWL_CHANNEL_HEIGHT || channel == FWL_CHANNEL_WATER ||
                                 fwl_channel_needs_slope(channel);
        if (fwl_channel_holds_tiles(channel) || (has_structures && is_levelled)) {
            fwl_prepare_content(job->context, &(fwl_watch){0});
        }
    }
}

static void sweep_grid(const fill_job *job, uint32_t groups, uint32_t flags) {
    if (!(job->outputs.groups & groups)) {
        return;
    }
    flags |= needs_slope(job, groups) ? FWL_SWEEP_SLOPED : 0;
    for (fwl_sweep sweep = fwl_start_sweep(&job->context->terrain, &job->grid, flags);
         fwl_next_block(&sweep);) {
        fwl_prefetch_outputs(&job->outputs, sweep.block);
        fwl_write_outputs(job->context, &job->outputs, groups, sweep.block.column, sweep.block.row);
    }
}

static fwl_status fill_grid(void *argument) {
    fill_job *job = argument;
    const fwl_grid *grid = &job->grid;
    fwl_status status = check_grid(job);
    status = status == FWL_OK ? fwl_check_outputs(job->context->world, &job->outputs, job->error)
                              : status;
    if (status != FWL_OK) {
        return status;
    }
    prepare_content(job);
    if (job->context->surface) {
        fwl_fill_ring_grid(job->context, grid, &job->outputs);
    } else if (is_whole(grid->x) && is_whole(grid->y) && is_whole(grid->step)) {
        sweep_grid(job, FWL_ALL_OUTPUTS, 0);
    } else {
        sweep_grid(job, FWL_ALL_OUTPUTS & ~FWL_OUTPUTS_OF_TILES, 0);
        sweep_grid(job, FWL_OUTPUTS_OF_TILES, FWL_SWEEP_BY_TILE);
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
                    .outputs = {outputs, output_count, grid->columns, grid->rows, grid->level, 0},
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

static void write_points(const fill_job *job, const fwl_samples *samples, uint32_t groups,
                         uint32_t first) {
    if (needs_slope(job, groups)) {
        fwl_open_sloped_block(&job->context->terrain, samples, false);
    } else {
        fwl_open_block(&job->context->terrain, samples);
    }
    fwl_write_outputs(job->context, &job->outputs, groups, first, 0);
}

static void fill_run(const fill_job *job, uint32_t first, uint32_t count) {
    const fwl_kernels *kernels = job->context->world->kernels;
    const double *xy = job->points.xy + 2 * (size_t)first;
    fwl_points_store *store = job->context->points_store;
    if (job->outputs.groups & ~(uint32_t)FWL_OUTPUTS_OF_TILES) {
        const fwl_samples samples = fwl_samples_at(kernels, store, xy, count);
        write_points(job, &samples, FWL_ALL_OUTPUTS & ~FWL_OUTPUTS_OF_TILES, first);
    }
    if (job->outputs.groups & FWL_OUTPUTS_OF_TILES) {
        for (size_t i = 0; i < count; i++) {
            store->x[i] = fwl_tile_of(fwl_to_fixed(xy[2 * i])) * FWL_UNIT;
            store->y[i] = fwl_tile_of(fwl_to_fixed(xy[2 * i + 1])) * FWL_UNIT;
        }
        const fwl_samples samples = fwl_point_samples(kernels, store, count);
        write_points(job, &samples, FWL_OUTPUTS_OF_TILES, first);
    }
}

static fwl_status fill_points(void *argument) {
    fill_job *job = argument;
    fwl_context *context = job->context;
    // The outputs first: a wild count is then refused before that many points are read.
    fwl_status status = fwl_check_outputs(context->world, &job->outputs, job->error);
    status =
        status == FWL_OK ? fwl_check_level(context->world, job->points.level, job->error) : status;
    status = status == FWL_OK ? check_points(job) : status;
    if (status != FWL_OK) {
        return status;
    }
    if (context->surface) {
        fwl_fill_ring_points(context, &job->points, &job->outputs);
        return FWL_OK;
    }
    prepare_content(job);
    const uint32_t most = fwl_start_points(&context->terrain);
    for (uint32_t first = 0, count = 0; first < job->points.count; first += count) {
        count = fwl_min_u32(most, job->points.count - first);
        fill_run(job, first, count);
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
                    .outputs = {outputs, output_count, points->count, 1, points->level, 0},
                    .error = error};
    return fwl_run_in_standard_mode(fill_points, &job);
}
