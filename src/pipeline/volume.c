// A volume is a grid whose blocks are each opened once, and then moved up through its slices.
#include "pipeline/volume.h"

#include "base/hash.h"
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

/// One output's share of a block, from some slice on.
typedef struct noise_box {
    const fwl_sampler *sampler;
    const fwl_outputs *outputs;
    const fwl_output *output;
    const fwl_source *source;
    fwl_rectangle part; ///< Of the output, in the first slice.
    uint32_t rows;      ///< Of the volume.
} noise_box;

/// @return NULL unless the output is a noise that is summed for many slices at once.
static const fwl_source *boxed_source(const fwl_sampler *sampler, const fwl_output *output) {
    const fwl_recipe *recipe = sampler->world->recipe;
    const fwl_channel *channel = fwl_channel_at(recipe, output->channel);
    const fwl_source *source =
        channel->quantity == FWL_FIELD ? &recipe->fields[channel->index].source : NULL;
    return source && source->noise && fwl_can_sum_box(source->noise) && sampler->margin == 0
               ? source
               : NULL;
}

static void write_band(const fwl_box_target *target, uint32_t slice, uint32_t row, uint32_t rows) {
    const noise_box *box = target->user;
    const fwl_kernels *kernels = box->sampler->world->kernels;
    const uint32_t stride = box->sampler->frame.samples.stride;
    float *values = target->values + (size_t)row * stride;
    fwl_shape_noise(kernels, box->source->noise, rows * stride, values);
    fwl_write_values(kernels, box->outputs, box->output, values, stride,
                     (fwl_rectangle){box->part.column, box->part.row + slice * box->rows + row,
                                     box->part.columns, rows});
}

/// The sums go straight to the output, if they need no change and fill whole vectors.
static void write_box(noise_box *box, const fwl_coordinates *z, uint32_t slices) {
    const fwl_frame *frame = &box->sampler->frame;
    const fwl_source *source = box->source;
    const fwl_noise_tools tools = fwl_tools_of(frame);
    size_t stride = 0;
    float *floats = fwl_output_floats(box->outputs, box->output, box->part, &stride);
    const fwl_box_target target =
        floats && frame->samples.columns == frame->samples.stride &&
                fwl_is_shaped_already(source->noise)
            ? (fwl_box_target){floats, stride, stride * box->rows, NULL, NULL}
            : (fwl_box_target){tools.scratch->octave, frame->samples.stride, 0, write_band, box};
    fwl_sum_noise_box(&tools, source->noise, fwl_hash(frame->world->stream, source->stream),
                      &frame->samples, z, slices, &target);
}

static void write_boxes(noise_box box, const fwl_volume *volume) {
    for (uint32_t first = 0, count = 0; first < volume->slices; first += count) {
        fwl_grid_store store;
        count = fwl_min_u32(FWL_BLOCK_SIDE, volume->slices - first);
        for (uint32_t n = 0; n < count; n++) {
            store.x.positions[n] = z_of(volume, first + n);
        }
        store.y.positions[0] = 0;
        const fwl_samples line = fwl_grid_samples(box.sampler->world->kernels, &store, count, 1);
        write_box(&box, &line.x, count);
        box.part.row += count * volume->rows;
    }
}

static void write_slices(const fwl_sweep *sweep, const fwl_volume *volume,
                         const fwl_outputs *outputs) {
    for (uint32_t slice = 0; slice < volume->slices; slice++) {
        fwl_open_slice(sweep->sampler, z_of(volume, slice));
        for (uint32_t n = 0; n < outputs->count; n++) {
            const fwl_outputs one = {fwl_output_at(outputs, n), 1, outputs->columns, outputs->rows,
                                     outputs->quantities};
            if (!boxed_source(sweep->sampler, one.list)) {
                fwl_write_block(sweep->sampler, &one, one.quantities, sweep->block.column,
                                slice * volume->rows + sweep->block.row);
            }
        }
    }
}

void fwl_fill_slices(fwl_context *context, const fwl_volume *volume, const fwl_outputs *outputs) {
    for (fwl_sweep sweep = sweep_columns(context, volume, outputs->quantities);
         fwl_next_block(&sweep);) {
        uint32_t boxed = 0;
        for (uint32_t n = 0; n < outputs->count; n++) {
            const fwl_output *output = fwl_output_at(outputs, n);
            const fwl_source *source = boxed_source(sweep.sampler, output);
            if (source) {
                write_boxes(
                    (noise_box){sweep.sampler, outputs, output, source, sweep.block, volume->rows},
                    volume);
                boxed++;
            }
        }
        if (boxed < outputs->count) {
            write_slices(&sweep, volume, outputs);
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
