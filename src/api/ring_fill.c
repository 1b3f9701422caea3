// Filling grids and points on a ring, a run of columns at a time.
#include "api/ring_fill.h"

#include "api/arguments.h"
#include "recipe/channels.h"

typedef struct ring_job {
    fwl_context *context;
    const fwl_outputs *outputs;
    const fwl_grid *grid; ///< NULL for points.
    const double *xy;     ///< From the run's first point.
    fwl_stations stations;
    uint32_t column;
} ring_job;

static bool is_mask(const fwl_recipe *recipe, uint32_t channel) {
    return channel + 1 == recipe->channel_names.count;
}

static uint32_t wanted_for(const fwl_recipe *recipe, uint32_t channel) {
    if (fwl_channel_holds_tiles(channel)) {
        return channel == FWL_CHANNEL_TILE ? FWL_WITH_STRATA | FWL_WITH_RESOURCES : FWL_WITH_STRATA;
    }
    return is_mask(recipe, channel) ? FWL_WITH_NEIGHBOURS : 0;
}

static int64_t tile_row(double y) {
    return fwl_tile_of(fwl_to_fixed(y));
}

static void write_side_view(const ring_job *job, const fwl_output *output,
                            const fwl_column *columns) {
    const fwl_world *world = job->context->world;
    const fwl_grid *grid = job->grid;
    const uint32_t count = job->stations.count;
    float *values = job->context->ring_line->values;
    for (uint32_t row = 0; row < job->outputs->rows; row++) {
        const int64_t grid_y =
            grid ? tile_row(grid->y + (double)(grid->first_row + row) * grid->step) : 0;
        for (size_t i = 0; i < count; i++) {
            const int64_t y = grid ? grid_y : tile_row(job->xy[2 * i + 1]);
            values[i] = (float)(is_mask(world->recipe, output->channel)
                                    ? fwl_ring_mask(&columns[i], y)
                                    : fwl_ring_tile(world->recipe, &columns[i], y,
                                                    output->channel == FWL_CHANNEL_TILE));
        }
        fwl_write_values(world->kernels, job->outputs, output, values, 0,
                         (fwl_rectangle){job->column, row, count, 1});
    }
}

static void fill_run(const ring_job *job) {
    fwl_context *context = job->context;
    const fwl_recipe *recipe = context->world->recipe;
    const fwl_outputs *outputs = job->outputs;
    uint32_t wanted = 0;
    for (uint32_t n = 0; n < outputs->count; n++) {
        wanted |=
            wanted_for(recipe, ((const fwl_output *)fwl_struct_at(outputs->list, n))->channel);
    }
    const fwl_column *columns =
        wanted ? fwl_ring_columns(context->side_view, &job->stations, wanted) : NULL;
    for (uint32_t n = 0; n < outputs->count; n++) {
        const fwl_output *output = fwl_struct_at(outputs->list, n);
        if (columns && wanted_for(recipe, output->channel)) {
            write_side_view(job, output, columns);
            continue;
        }
        float *values = context->ring_line->values;
        fwl_ring_channel(context->surface, &job->stations, output->channel, values);
        fwl_write_values(context->world->kernels, outputs, output, values, 0,
                         (fwl_rectangle){job->column, 0, job->stations.count, outputs->rows});
    }
}

void fwl_fill_ring_grid(fwl_context *context, const fwl_grid *grid, const fwl_outputs *outputs) {
    int64_t places[FWL_LONGEST_RUN];
    const bool is_even = fwl_fits_fixed(grid->x) && fwl_fits_fixed(grid->step);
    ring_job job = {.context = context, .outputs = outputs, .grid = grid};
    for (; job.column < grid->columns && grid->rows > 0; job.column += job.stations.count) {
        const uint32_t count = fwl_min_u32(FWL_LONGEST_RUN, grid->columns - job.column);
        for (uint32_t i = 0; i < (is_even ? 1 : count); i++) {
            places[i] =
                fwl_to_fixed(grid->x + (double)(grid->first_column + job.column + i) * grid->step);
        }
        job.stations = is_even ? (fwl_stations){count, places[0], fwl_to_fixed(grid->step), NULL}
                               : (fwl_stations){.count = count, .list = places};
        fill_run(&job);
    }
}

void fwl_fill_ring_points(fwl_context *context, const fwl_points *points,
                          const fwl_outputs *outputs) {
    int64_t places[FWL_LONGEST_RUN];
    ring_job job = {.context = context, .outputs = outputs, .stations.list = places};
    for (; job.column < points->count; job.column += job.stations.count) {
        job.stations.count = fwl_min_u32(FWL_LONGEST_RUN, points->count - job.column);
        job.xy = points->xy + 2 * (size_t)job.column;
        for (size_t i = 0; i < job.stations.count; i++) {
            places[i] = fwl_to_fixed(job.xy[2 * i]);
        }
        fill_run(&job);
    }
}
