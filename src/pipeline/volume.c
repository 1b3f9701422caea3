// A volume is a grid whose blocks are each opened once, and then moved up through its slices.
#include "pipeline/volume.h"

#include "pipeline/channels.h"
#include "pipeline/edited.h"
#include "pipeline/fill.h"

static fwl_sweep sweep_columns(fwl_context *context, const fwl_volume *volume,
                               uint32_t quantities) {
    const fwl_grid grid = {.x = volume->x,
                           .y = volume->y,
                           .step = volume->step,
                           .columns = volume->columns,
                           .rows = volume->slices > 0 ? volume->rows : 0,
                           .first_column = volume->first_column,
                           .first_row = volume->first_row};
    fwl_prepare(context, quantities, &(fwl_monitor){0});
    return fwl_start_sweep(&context->sampler, &grid,
                           fwl_needs_slope(context->world->recipe, quantities) ? FWL_SWEEP_SLOPED
                                                                               : 0);
}

static int64_t z_of(const fwl_volume *volume, uint32_t slice) {
    return fwl_to_fixed(volume->z + (double)(volume->first_slice + slice) * volume->step);
}

void fwl_fill_slices(fwl_context *context, const fwl_volume *volume, const fwl_outputs *outputs) {
    for (fwl_sweep sweep = sweep_columns(context, volume, outputs->quantities);
         fwl_next_block(&sweep);) {
        for (uint32_t slice = 0; slice < volume->slices; slice++) {
            fwl_open_slice(sweep.sampler, z_of(volume, slice));
            fwl_write_block(sweep.sampler, outputs, outputs->quantities, sweep.block.column,
                            slice * volume->rows + sweep.block.row);
        }
    }
}

/// From the first of those slices to the last.
static fwl_interval span_of(const fwl_volume *volume, uint32_t first, uint32_t last) {
    return (fwl_interval){fwl_round_to_float((double)z_of(volume, first) / FWL_UNIT),
                          fwl_round_to_float((double)z_of(volume, last) / FWL_UNIT)};
}

static uint32_t classify_layers(fwl_sampler *sampler, const fwl_volume *volume, uint32_t first,
                                uint32_t last) {
    const fwl_recipe *recipe = sampler->world->recipe;
    const fwl_interval z = span_of(volume, first, last);
    uint32_t contents = fwl_classify_edits(sampler, z_of(volume, first), z_of(volume, last));
    for (uint32_t n = 0; n < recipe->layer_count; n++) {
        contents |= recipe->layers[n]->classify ? recipe->layers[n]->classify(sampler, z) : 0;
    }
    return contents;
}

static uint32_t classify_block(fwl_sampler *sampler, const fwl_volume *volume) {
    const fwl_interval z = span_of(volume, 0, volume->slices - 1);
    const float *heights = fwl_edited_height(sampler);
    const float *depths = fwl_edited_water(sampler);
    uint32_t contents = 0;
    for (uint32_t i = 0; i < sampler->frame.count; i++) {
        const float surface = heights[i] + depths[i];
        contents |=
            (z.low < heights[i] ? FWL_MAY_HOLD_ROCK : 0U) |
            (z.high >= surface ? FWL_MAY_HOLD_AIR : 0U) |
            (z.low < surface && z.high >= heights[i] && depths[i] > 0 ? FWL_MAY_HOLD_WATER : 0U);
    }
    return contents | classify_layers(sampler, volume, 0, volume->slices - 1);
}

uint32_t fwl_contents_of(fwl_context *context, const fwl_volume *volume) {
    uint32_t contents = 0;
    for (fwl_sweep sweep = sweep_columns(context, volume, FWL_DEPTH); fwl_next_block(&sweep);) {
        contents |= classify_block(sweep.sampler, volume);
    }
    return contents;
}

bool fwl_narrow_to_caves(fwl_context *context, fwl_volume *volume) {
    fwl_sweep sweep = sweep_columns(context, volume, FWL_DEPTH);
    const uint32_t last = volume->slices - 1;
    if (!fwl_next_block(&sweep) ||
        !(classify_layers(sweep.sampler, volume, 0, last) & FWL_MAY_HOLD_CAVES)) {
        return false;
    }
    FWL_ASSERT(sweep.block.columns == volume->columns && sweep.block.rows == volume->rows);
    uint32_t clear[] = {0, 0}; // How many slices have none, at the bottom and at the top.
    for (size_t is_top = 0; is_top < 2; is_top++) {
        for (uint32_t more = 1U << 30; more > 0; more /= 2) {
            const uint32_t count = clear[is_top] + more;
            if (count + clear[!is_top] <= last &&
                !(classify_layers(sweep.sampler, volume, is_top ? last - count + 1 : 0,
                                  is_top ? last : count - 1) &
                  FWL_MAY_HOLD_CAVES)) {
                clear[is_top] = count;
            }
        }
    }
    volume->first_slice += clear[0];
    volume->slices -= clear[0] + clear[1];
    return true;
}
