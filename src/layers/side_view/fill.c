// Filling grids and points on a ring, a run of columns at a time.
#include "layers/side_view/fill.h"

#include "layers/side_view/columns.h"

typedef struct ring_job {
    fwl_context *context;
    const fwl_outputs *outputs;
    const fwl_grid *grid; ///< NULL for points.
    const double *xy;     ///< From the run's first point.
    fwl_ring_samples samples;
    uint32_t column;
} ring_job;

/// The mask is the one other channel of a ring, and the second of the tiles is the ground's.
static uint32_t wanted_for(const fwl_channel *channel) {
    if (channel->quantity == FWL_TILE) {
        return channel->index == 0 ? FWL_WITH_STRATA | FWL_WITH_RESOURCES : FWL_WITH_STRATA;
    }
    return channel->quantity == FWL_OTHER ? FWL_WITH_NEIGHBOURS : 0;
}

static int64_t tile_row(double y) {
    return fwl_tile_of(fwl_to_fixed(y));
}

static void write_side_view(const ring_job *job, const fwl_output *output,
                            const fwl_column *columns) {
    const fwl_world *world = job->context->world;
    const fwl_grid *grid = job->grid;
    const uint32_t count = job->samples.count;
    const fwl_channel *channel = fwl_channel_at(world->recipe, output->channel);
    fwl_side_view *view = fwl_side_view_of(job->context);
    float *values = view->output.values;
    for (uint32_t row = 0; row < job->outputs->rows; row++) {
        const int64_t grid_y =
            grid ? tile_row(grid->y + (double)(grid->first_row + row) * grid->step) : 0;
        for (size_t i = 0; i < count; i++) {
            const int64_t y = grid ? grid_y : tile_row(job->xy[2 * i + 1]);
            values[i] = (float)(channel->quantity == FWL_OTHER
                                    ? fwl_ring_mask(&columns[i], y)
                                    : fwl_ring_tile(view, &columns[i], y, channel->index == 0));
        }
        fwl_write_values(world->kernels, job->outputs, output, values, 0,
                         (fwl_rectangle){job->column, row, count, 1});
    }
}

static void fill_run(const ring_job *job) {
    fwl_context *context = job->context;
    const fwl_recipe *recipe = context->world->recipe;
    const fwl_outputs *outputs = job->outputs;
    fwl_side_view *view = fwl_side_view_of(context);
    uint32_t wanted = 0;
    for (uint32_t n = 0; n < outputs->count; n++) {
        wanted |= wanted_for(fwl_channel_at(recipe, fwl_output_at(outputs, n)->channel));
    }
    const fwl_column *columns = wanted ? fwl_ring_columns(view, &job->samples, wanted) : NULL;
    for (uint32_t n = 0; n < outputs->count; n++) {
        const fwl_output *output = fwl_output_at(outputs, n);
        const fwl_channel *channel = fwl_channel_at(recipe, output->channel);
        if (columns && wanted_for(channel)) {
            write_side_view(job, output, columns);
            continue;
        }
        float *values = view->output.values;
        fwl_ring_channel(view->surface, &job->samples, channel, values);
        fwl_write_values(context->world->kernels, outputs, output, values, 0,
                         (fwl_rectangle){job->column, 0, job->samples.count, outputs->rows});
    }
}

static void fill_grid(fwl_context *context, const fwl_grid *grid, const fwl_outputs *outputs) {
    int64_t places[FWL_LONGEST_RUN];
    const bool is_even = fwl_fits_fixed(grid->x) && fwl_fits_fixed(grid->step);
    ring_job job = {.context = context, .outputs = outputs, .grid = grid};
    for (; job.column < grid->columns && grid->rows > 0; job.column += job.samples.count) {
        const uint32_t count = fwl_min_u32(FWL_LONGEST_RUN, grid->columns - job.column);
        for (uint32_t i = 0; i < (is_even ? 1 : count); i++) {
            places[i] =
                fwl_to_fixed(grid->x + (double)(grid->first_column + job.column + i) * grid->step);
        }
        job.samples = is_even ? (fwl_ring_samples){count, places[0], fwl_to_fixed(grid->step), NULL}
                              : (fwl_ring_samples){.count = count, .list = places};
        fill_run(&job);
    }
}

static void fill_points(fwl_context *context, const fwl_points *points,
                        const fwl_outputs *outputs) {
    int64_t places[FWL_LONGEST_RUN];
    ring_job job = {.context = context, .outputs = outputs, .samples.list = places};
    for (; job.column < points->count; job.column += job.samples.count) {
        job.samples.count = fwl_min_u32(FWL_LONGEST_RUN, points->count - job.column);
        job.xy = points->xy + 2 * (size_t)job.column;
        for (size_t i = 0; i < job.samples.count; i++) {
            places[i] = fwl_to_fixed(job.xy[2 * i]);
        }
        fill_run(&job);
    }
}

void fwl_fill_side_view(fwl_context *context, const fwl_grid *grid, const fwl_points *points,
                        const fwl_outputs *outputs) {
    if (grid) {
        fill_grid(context, grid, outputs);
    } else {
        fill_points(context, points, outputs);
    }
}
