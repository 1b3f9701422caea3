// Overlays: biomes laid over the others, which may hand a new height on. Their reach is 0.
#include "layers/rivers/carve.h"
#include "layers/terrain/block.h"
#include "recipe/bounds.h"

/// Overlays see the ground as it is beneath them all.
static const float *run_beneath(fwl_terrain *terrain, const fwl_tape *tape) {
    fwl_planes *planes = terrain->planes;
    fwl_frame *frame = &terrain->frame;
    if (fwl_tape_uses(tape, FWL_LAYER_HEIGHT)) {
        frame->layers[FWL_LAYER_HEIGHT] = fwl_block_shaped_height(terrain);
    }
    if (fwl_tape_uses(tape, FWL_LAYER_WATER)) {
        fwl_flood_block(terrain, fwl_block_shaped_height(terrain), planes->base_water.values);
        frame->layers[FWL_LAYER_WATER] = planes->base_water.values;
    }
    fwl_offer_rivers(terrain, tape);
    frame->layers[FWL_LAYER_BASE_BIOME] = fwl_block_base_biomes(terrain);
    fwl_run_tape(frame, tape, planes->conditions.values);
    return planes->conditions.values;
}

bool fwl_overlay_may_lie(fwl_terrain *terrain, uint32_t overlay) {
    const fwl_recipe *recipe = terrain->world->recipe;
    const fwl_tape *rule = &recipe->biomes[overlay].rule;
    fwl_frame *frame = &terrain->frame;
    for (const fwl_step *step = rule->steps; step < rule->steps + rule->count; step++) {
        if (step->kind == FWL_STEP_FIELD) {
            fwl_bound_field_cheaply(frame, step->index);
        }
    }
    const fwl_known known = {terrain->world->traits, frame->extents,
                             fwl_bound_coordinates(&frame->samples.x),
                             fwl_bound_coordinates(&frame->samples.y)};
    return !fwl_is_never(fwl_bound_tape(rule, &known));
}

const float *fwl_block_biomes(fwl_terrain *terrain) {
    if (terrain->has.biomes) {
        return terrain->biomes;
    }
    const fwl_recipe *recipe = terrain->world->recipe;
    const fwl_kernels *kernels = terrain->world->kernels;
    const uint32_t count = terrain->frame.count;
    const float *beneath = fwl_block_base_biomes(terrain);
    float *own = terrain->planes->biomes.values;
    terrain->biomes = beneath;
    // From the last, so that the first match wins.
    for (uint32_t n = recipe->biome_names.count; n-- > recipe->biome_count;) {
        if (!fwl_overlay_may_lie(terrain, n)) {
            continue;
        }
        const float *conditions = run_beneath(terrain, &recipe->biomes[n].rule);
        float index[FWL_MAX_LANES];
        kernels->fill((float)n, kernels->lanes, index);
        kernels->operate(&(fwl_operation){.op = FWL_OP_IF,
                                          .count = count,
                                          .operands = {conditions, index, terrain->biomes},
                                          .index_masks = {UINT32_MAX, 0, UINT32_MAX},
                                          .results = own});
        terrain->biomes = own;
    }
    terrain->has.biomes = true;
    return terrain->biomes;
}

void fwl_move_overlaid_ground(fwl_terrain *terrain) {
    const fwl_recipe *recipe = terrain->world->recipe;
    float *heights = NULL;
    for (uint32_t n = recipe->biome_count; n < recipe->biome_names.count; n++) {
        const fwl_tape *tape = &recipe->biomes[n].height.tape;
        if (tape->count == 0 || !fwl_overlay_may_lie(terrain, n)) {
            continue;
        }
        const float *biomes = fwl_block_biomes(terrain);
        const float *own = run_beneath(terrain, tape);
        heights = fwl_edit_heights(terrain);
        for (uint32_t i = 0; i < terrain->frame.count; i++) {
            // Adding 0 turns -0 into 0, as in the base height.
            heights[i] = biomes[i] == (float)n ? own[i] + 0 : heights[i];
        }
    }
    if (heights && terrain->rivers) {
        fwl_keep_banks(terrain, heights, heights);
    }
}
