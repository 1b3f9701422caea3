// Filling grids and points on a ring, a run of columns at a time.
#include "layers/side_view/fill.h"

#include "layers/side_view/block.h"
#include "layers/side_view/rock.h"

/// An approximate grid with a longer step has no caves, ores or structures.
#define COARSEST_CAVES 16

typedef struct ring_job {
    fwl_side_view *view;
    const fwl_outputs *outputs;
    const fwl_grid *grid; ///< NULL for points.
    const double *xy;     ///< From the run's first point.
    fwl_ring_samples samples;
    uint32_t column;
} ring_job;

/// Some of a run's samples, at some rows. Points share a part only if they share a y.
static bool next_part(const ring_job *job, fwl_rectangle *part) {
    part->row += part->rows;
    if (part->columns == 0 || part->row >= job->outputs->rows) {
        part->column += part->columns;
        part->row = 0;
        const uint32_t most = fwl_min_u32(job->samples.count - part->column, FWL_BLOCK_SIDE);
        const double *xy = job->grid ? NULL : job->xy + 2 * (size_t)part->column;
        for (part->columns = 0;
             part->columns < most && (!xy || xy[2 * part->columns + 1] == xy[1]);) {
            part->columns++;
        }
    }
    part->rows = fwl_min_u32(job->outputs->rows - part->row, FWL_BLOCK_SIDE);
    return part->columns > 0;
}

/// In fixed point.
static int64_t altitude_of_row(const ring_job *job, fwl_rectangle part, uint32_t row) {
    const fwl_grid *grid = job->grid;
    return fwl_to_fixed(grid ? grid->y + (double)(grid->first_row + part.row + row) * grid->step
                             : job->xy[2 * (size_t)part.column + 1]);
}

static void open_side_block(const ring_job *job, fwl_rectangle part, int64_t rise) {
    fwl_side_block *block = &job->view->block;
    block->columns = job->view->columns + part.column;
    block->column_count = part.columns;
    block->row_count = part.rows;
    for (uint32_t j = 0; j < part.rows; j++) {
        block->rows[j] = fwl_tile_of(altitude_of_row(job, part, j)) + rise;
    }
}

static void write_part(const ring_job *job, const fwl_output *output, const float *values,
                       uint32_t stride, fwl_rectangle part) {
    part.column += job->column;
    fwl_write_values(job->view->surface->world->kernels, job->outputs, output, values, stride,
                     part);
}

static const fwl_channel *channel_of(const ring_job *job, uint32_t output) {
    return fwl_channel_at(job->view->surface->world->recipe,
                          fwl_output_at(job->outputs, output)->channel);
}

/// The second of the tiles is the ground's.
static void write_tiles(const ring_job *job, uint32_t wanted) {
    fwl_side_block *block = &job->view->block;
    fwl_ring_columns(job->view, &job->samples, wanted);
    for (fwl_rectangle part = {0}; next_part(job, &part);) {
        open_side_block(job, part, 0);
        fwl_draw_side_block(job->view, wanted);
        for (uint32_t n = 0; n < job->outputs->count; n++) {
            const fwl_channel *channel = channel_of(job, n);
            if (channel->quantity != FWL_TILE) {
                continue;
            }
            for (uint32_t i = 0; i < part.columns; i++) {
                const uint16_t *tiles = channel->index == 0 ? block->tiles[i] : block->grounds[i];
                for (uint32_t j = 0; j < part.rows; j++) {
                    block->values[j][i] = tiles[j];
                }
            }
            write_part(job, fwl_output_at(job->outputs, n), *block->values, FWL_SIDE_STRIDE, part);
        }
    }
}

static void write_depths(const ring_job *job, const fwl_output *output, bool is_mean) {
    const fwl_side_block *block = &job->view->block;
    fwl_ring_columns(job->view, &job->samples, 0);
    for (fwl_rectangle part = {0}; next_part(job, &part);) {
        open_side_block(job, part, 0);
        fwl_measure_side_block(job->view);
        write_part(job, output, is_mean ? block->means : *block->depths,
                   is_mean ? 0 : FWL_SIDE_STRIDE, part);
    }
}

/// Adds the bit of one neighbour, or with no bit clears the masks of tiles that are not solid.
static void add_mask_bit(const ring_job *job, fwl_rectangle part, int64_t rise, uint32_t bit) {
    fwl_side_block *block = &job->view->block;
    open_side_block(job, part, rise);
    fwl_draw_side_block(job->view, 0);
    for (uint32_t i = 0; i < part.columns; i++) {
        for (uint32_t j = 0; j < part.rows; j++) {
            const bool is_solid =
                fwl_is_solid(job->view->surface->world->recipe, block->tiles[i][j]);
            float *mask = &block->values[j][i];
            *mask = bit ? *mask + (is_solid ? (float)bit : 0) : is_solid ? *mask : 0;
        }
    }
}

static void write_masks(const ring_job *job, const fwl_output *output) {
    // The columns to the west, to the east and in the middle, each from below.
    static const uint8_t BITS[3][3] = {{32, 64, 128}, {8, 4, 2}, {16, 0, 1}};
    fwl_side_view *view = job->view;
    const int64_t circumference = fwl_circumference(view->surface);
    for (fwl_rectangle part = {0}; next_part(job, &part);) {
        for (uint32_t j = 0; j < part.rows; j++) {
            memset(view->block.values[j], 0, part.columns * sizeof(float));
        }
        for (size_t side = 0; side < 3; side++) {
            int64_t places[FWL_BLOCK_SIDE] = {0};
            for (uint32_t i = 0; i < part.columns; i++) {
                const int64_t start = fwl_column_start(
                    fwl_ring_sample_x(&job->samples, part.column + i), circumference);
                places[i] = side == 0   ? start - 1
                            : side == 1 ? fwl_min_i64(start + FWL_UNIT, circumference)
                                        : start;
            }
            fwl_ring_columns(view, &(fwl_ring_samples){.count = part.columns, .list = places}, 0);
            ring_job beside = *job;
            beside.xy = job->grid ? NULL : job->xy + 2 * (size_t)part.column;
            const fwl_rectangle own = {0, part.row, part.columns, part.rows};
            add_mask_bit(&beside, own, -1, BITS[side][0]);
            add_mask_bit(&beside, own, 1, BITS[side][2]);
            add_mask_bit(&beside, own, 0, BITS[side][1]);
        }
        write_part(job, output, *view->block.values, FWL_SIDE_STRIDE, part);
    }
}

/// For a field that varies with altitude.
static void write_field_rows(const ring_job *job, const fwl_output *output, uint32_t field) {
    fwl_surface *surface = job->view->surface;
    for (fwl_rectangle part = {0}; next_part(job, &part);) {
        int64_t places[FWL_BLOCK_SIDE] = {0};
        const fwl_ring_samples samples = {.count = part.columns, .list = places};
        for (uint32_t i = 0; i < part.columns; i++) {
            FWL_ASSERT(part.column + i < job->samples.count);
            places[i] = fwl_ring_sample_x(&job->samples, part.column + i);
        }
        for (fwl_run_walk walk = {.surface = surface, .samples = &samples}; fwl_next_run(&walk);) {
            fwl_open_run(surface, &walk.along);
            for (uint32_t j = 0; j < part.rows; j++) {
                fwl_move_frame(surface->frame, altitude_of_row(job, part, j));
                memcpy(&job->view->block.values[j][walk.first],
                       fwl_field_values(surface->frame, field),
                       walk.along.run.count * sizeof(float));
            }
        }
        write_part(job, output, *job->view->block.values, FWL_SIDE_STRIDE, part);
    }
}

static void fill_run(const ring_job *job) {
    fwl_side_view *view = job->view;
    uint32_t wanted = 0;
    for (uint32_t n = 0; n < job->outputs->count; n++) {
        const fwl_output *output = fwl_output_at(job->outputs, n);
        const fwl_channel *channel = channel_of(job, n);
        if (channel->quantity == FWL_TILE) {
            wanted |= FWL_WITH_STRATA | (channel->index == 0 ? FWL_WITH_RESOURCES : 0);
        } else if (channel->quantity == FWL_OTHER) {
            write_masks(job, output);
        } else if (channel->quantity & (FWL_DEPTH | FWL_BUILT)) {
            write_depths(job, output, channel->quantity == FWL_BUILT);
        } else if (channel->quantity == FWL_FIELD &&
                   view->surface->world->recipe->fields[channel->index].varies_with_z) {
            write_field_rows(job, output, channel->index);
        } else {
            fwl_ring_channel(view->surface, &job->samples, channel, view->output.values);
            write_part(job, output, view->output.values, 0,
                       (fwl_rectangle){0, 0, job->samples.count, job->outputs->rows});
        }
    }
    if (wanted) {
        write_tiles(job, wanted);
    }
}

static void fill_ring_grid(fwl_side_view *view, const fwl_grid *grid, const fwl_outputs *outputs) {
    int64_t places[FWL_LONGEST_RUN];
    const bool is_even = fwl_fits_fixed(grid->x) && fwl_fits_fixed(grid->step);
    ring_job job = {.view = view, .outputs = outputs, .grid = grid};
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

static void fill_ring_points(fwl_side_view *view, const fwl_points *points,
                             const fwl_outputs *outputs) {
    int64_t places[FWL_LONGEST_RUN];
    ring_job job = {.view = view, .outputs = outputs, .samples.list = places};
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
    fwl_side_view *view = fwl_side_view_of(context);
    if (grid) {
        view->is_coarse = grid->flags & FWL_GRID_SKETCH ||
                          (grid->flags & FWL_GRID_APPROXIMATE && grid->step > COARSEST_CAVES);
        fill_ring_grid(view, grid, outputs);
        view->is_coarse = false;
    } else {
        fill_ring_points(view, points, outputs);
    }
}
