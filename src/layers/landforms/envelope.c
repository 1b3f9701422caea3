// Sampling the blended height, and the rock's parameters by rule and by biome.
#include "layers/landforms/envelope.h"

#include "layers/blend/weights.h"
#include "pipeline/context.h"

/// Greater heights count as this, so that sums and products of them stay finite.
#define HIGHEST 0x1p40F

static float *row_of(const fwl_sweep *sweep, float *plane, uint32_t row) {
    return plane + (size_t)(sweep->block.row + row) * FWL_ENVELOPE_SIDE + sweep->block.column;
}

/// Holds `values`, less `origin`, to their bounds in `held`, and copies those to `plane`.
static void copy_within(const fwl_sweep *sweep, const float *values, float origin,
                        fwl_interval bounds, float *held, float *plane) {
    const float low = (float)bounds.low;
    const float high = (float)bounds.high;
    for (size_t i = 0; i < sweep->sampler->frame.count; i++) {
        const float value = values[i] - origin;
        const float raised = value > low ? value : low;
        held[i] = raised < high ? raised : high;
    }
    for (uint32_t row = 0; row < sweep->block.rows; row++) {
        memcpy(row_of(sweep, plane, row), held + fwl_value_index(sweep->sampler, 0, row),
               sweep->block.columns * sizeof *plane);
    }
}

/// Moves each of the rule's values towards a biome's own, by the biome's weight.
static void mix_biome(const fwl_sweep *sweep, const float *weights, const float *ruled, float own,
                      float *plane) {
    for (uint32_t row = 0; row < sweep->block.rows; row++) {
        const size_t first = fwl_value_index(sweep->sampler, 0, row);
        float *to = row_of(sweep, plane, row);
        for (size_t i = 0; i < sweep->block.columns; i++) {
            to[i] += weights[first + i] * (own - ruled[first + i]);
        }
    }
}

static void sample_rock(const fwl_sweep *sweep, const fwl_landform_plan *plan,
                        fwl_envelope *envelope) {
    fwl_sampler *sampler = sweep->sampler;
    for (size_t n = 0; n < FWL_ROCK_PARAMETERS; n++) {
        copy_within(sweep, fwl_run_rule(sampler, &plan->rules[n]), 0, plan->bounds[n],
                    envelope->ruled[n].values, envelope->rock[n]);
    }
    const fwl_blend *blend = &fwl_blend_block(sampler)->blend;
    for (const uint16_t *biome = blend->present; biome < blend->present + blend->present_count;
         biome++) {
        const float *weights = NULL;
        for (size_t n = 0; n < FWL_ROCK_PARAMETERS; n++) {
            if (plan->of_biomes[*biome][n] >= 0) {
                weights = weights ? weights : fwl_block_weight(sampler, *biome);
                mix_biome(sweep, weights, envelope->ruled[n].values, plan->of_biomes[*biome][n],
                          envelope->rock[n]);
            }
        }
    }
}

void fwl_sample_envelope(fwl_context *context, fwl_region indices, double step,
                         fwl_envelope *envelope) {
    const fwl_recipe *recipe = context->world->recipe;
    fwl_sampler *sampler = fwl_stage_sampler(context, &fwl_landforms_layer);
    const fwl_grid grid = {.flags = FWL_GRID_APPROXIMATE,
                           .step = step,
                           .columns = (uint32_t)(indices.east - indices.west),
                           .rows = (uint32_t)(indices.north - indices.south),
                           .first_column = indices.west,
                           .first_row = indices.south};
    FWL_ASSERT(grid.columns <= FWL_ENVELOPE_SIDE && grid.rows <= FWL_ENVELOPE_SIDE);
    for (fwl_sweep sweep = fwl_start_sweep(sampler, &grid, 0); fwl_next_block(&sweep);) {
        copy_within(&sweep, fwl_block_height(sampler), (float)recipe->info.sea_level,
                    (fwl_interval){-HIGHEST, HIGHEST}, envelope->ruled[0].values,
                    envelope->heights);
        sample_rock(&sweep, fwl_plan_of(recipe, &fwl_landforms_layer), envelope);
    }
}
