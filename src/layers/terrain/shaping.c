// The layers between the base height and the overlays, and the water that lies on what they leave.
#include "layers/erosion/erosion.h"
#include "layers/rivers/carve.h"
#include "layers/terrain/block.h"

const float *fwl_block_shaped_height(fwl_terrain *terrain) {
    if (terrain->has.shaped) {
        return terrain->shaped;
    }
    terrain->shaped = terrain->erosion ? fwl_erode_block(terrain->erosion, terrain)
                                       : fwl_block_base_height(terrain);
    if (terrain->rivers) {
        fwl_carve_block(terrain->rivers, terrain, terrain->shaped);
        terrain->shaped = terrain->planes->carved[FWL_CARVED_HEIGHT].values;
    }
    terrain->has.shaped = true;
    return terrain->shaped;
}

const float *fwl_block_carved(fwl_terrain *terrain, uint32_t value) {
    fwl_block_shaped_height(terrain);
    return terrain->planes->carved[value].values;
}

void fwl_flood_block(fwl_terrain *terrain, const float *heights, float *depths) {
    const fwl_world *world = terrain->world;
    const uint32_t count = terrain->frame.count;
    if (!terrain->rivers) {
        world->kernels->flood(heights, (float)world->recipe->sea_level, count, depths);
        return;
    }
    const float *shores = fwl_block_carved(terrain, FWL_CARVED_SHORE);
    const float *levels = fwl_block_carved(terrain, FWL_CARVED_WATER_LEVEL);
    const float sea_level = (float)world->recipe->sea_level;
    for (uint32_t i = 0; i < count; i++) {
        const float level = levels[i];
        depths[i] = heights[i] - (shores[i] < 0 ? level : sea_level);
    }
    world->kernels->flood(depths, 0, count, depths);
}

void fwl_offer_rivers(fwl_terrain *terrain, const fwl_tape *tape) {
    for (uint32_t n = FWL_LAYER_FLOW; n < FWL_LAYER_LEVEL; n++) {
        if (fwl_tape_uses(tape, (fwl_layer_value)n)) {
            terrain->frame.layers[n] =
                fwl_block_carved(terrain, FWL_CARVED_FLOW + n - FWL_LAYER_FLOW);
        }
    }
}
