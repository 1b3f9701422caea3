// Filling grids and lists of points, a block at a time.
#include "pipeline/fill.h"

#include "pipeline/channels.h"

static bool is_whole(double value) {
    return floor(value) == value;
}

void fwl_write_block(fwl_sampler *sampler, const fwl_outputs *outputs, uint32_t quantities,
                     uint32_t column, uint32_t row) {
    const fwl_samples *samples = &sampler->frame.samples;
    const fwl_rectangle part = {column, row, samples->columns - 2 * sampler->margin,
                                samples->rows - 2 * sampler->margin};
    for (uint32_t n = 0; n < outputs->count; n++) {
        const fwl_output *output = fwl_output_at(outputs, n);
        if (fwl_channel_at(sampler->world->recipe, output->channel)->quantity & quantities) {
            const float *values = fwl_edited_channel(sampler, output->channel);
            fwl_write_values(sampler->world->kernels, outputs, output,
                             values + fwl_value_index(sampler, 0, 0), samples->stride, part);
        }
    }
}

static void fill_grid(fwl_sampler *sampler, const fwl_grid *grid, const fwl_outputs *outputs,
                      uint32_t quantities, uint32_t flags) {
    flags |= fwl_needs_slope(sampler->world->recipe, quantities) ? FWL_SWEEP_SLOPED : 0;
    for (fwl_sweep sweep = fwl_start_sweep(sampler, grid, flags);
         quantities && fwl_next_block(&sweep);) {
        fwl_prefetch_outputs(outputs, sweep.block);
        fwl_write_block(sampler, outputs, quantities, sweep.block.column, sweep.block.row);
    }
}

static void write_points(fwl_sampler *sampler, fwl_samples samples, const fwl_outputs *outputs,
                         uint32_t quantities, uint32_t first) {
    if (fwl_needs_slope(sampler->world->recipe, quantities)) {
        fwl_open_sloped_block(sampler, &samples, false);
    } else {
        fwl_open_block(sampler, &samples);
    }
    fwl_write_block(sampler, outputs, quantities, first, 0);
}

static void fill_points(fwl_context *context, const fwl_points *points, const fwl_outputs *outputs,
                        uint32_t quantities) {
    const fwl_kernels *kernels = context->world->kernels;
    const uint32_t others = quantities & ~(uint32_t)FWL_TILE;
    fwl_sampler *sampler = &context->sampler;
    fwl_points_store *store = context->points_store;
    const uint32_t most = fwl_start_points(sampler);
    sampler->level = points->level;
    for (uint32_t first = 0, count = 0; first < points->count; first += count) {
        const double *xy = points->xy + 2 * (size_t)first;
        count = fwl_min_u32(most, points->count - first);
        if (others) {
            write_points(sampler, fwl_samples_at(kernels, store, xy, count), outputs, others,
                         first);
        }
        if (quantities & FWL_TILE) {
            write_points(sampler, fwl_tiles_at(kernels, store, xy, count), outputs, FWL_TILE,
                         first);
        }
    }
}

void fwl_fill(fwl_context *context, const fwl_grid *grid, const fwl_points *points,
              const fwl_outputs *outputs) {
    const fwl_recipe *recipe = context->world->recipe;
    uint32_t quantities = outputs->quantities | (outputs->quantities & FWL_MASK ? FWL_TILE : 0);
    fwl_prepare(context, grid && grid->flags & FWL_GRID_SKETCH ? quantities & FWL_TILE : quantities,
                &(fwl_monitor){0});
    for (uint32_t n = 0; quantities & FWL_MASK && n < recipe->layer_count; n++) {
        if (recipe->layers[n]->fill_masks) {
            recipe->layers[n]->fill_masks(context, grid, points, outputs);
            quantities &= ~(uint32_t)(FWL_MASK | FWL_TILE);
        }
    }
    const uint32_t tiles = quantities & FWL_TILE;
    if (recipe->fill_layer) {
        recipe->fill_layer->fill(context, grid, points, outputs);
    } else if (!grid) {
        fill_points(context, points, outputs, quantities);
    } else if (!tiles || (is_whole(grid->x) && is_whole(grid->y) && is_whole(grid->step))) {
        fill_grid(&context->sampler, grid, outputs, quantities, 0);
    } else {
        fill_grid(&context->sampler, grid, outputs, quantities - tiles, 0);
        fill_grid(&context->sampler, grid, outputs, tiles, FWL_SWEEP_BY_TILE);
    }
}
