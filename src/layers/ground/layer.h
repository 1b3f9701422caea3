// The layer of ground tiles: the one that each biome lays, on land and under water.
#ifndef FWL_LAYERS_GROUND_LAYER_H
#define FWL_LAYERS_GROUND_LAYER_H

#include "pipeline/sampler.h"

extern const fwl_layer fwl_ground_layer;

/// @return The last of a biome's tiles that is not solid, or else its first.
uint16_t fwl_walkable_tile_of(const fwl_recipe *recipe, uint32_t biome);

/// What says whether the ground of a block is fit to stand on.
typedef struct fwl_fitness {
    const fwl_recipe *recipe;
    const float *water, *tiles;
    const float *holds; ///< NULL, or the values of a further rule.
} fwl_fitness;

/// Whether a block needs slopes for fwl_block_fitness with this rule.
bool fwl_fitness_needs_slope(const fwl_recipe *recipe, const fwl_tape *where);

/// `where` may be NULL or empty.
fwl_fitness fwl_block_fitness(fwl_sampler *sampler, const fwl_tape *where);

/// Whether a sample is dry and not solid, and meets the rule.
static inline bool fwl_is_fit(const fwl_fitness *fitness, uint32_t index) {
    return fitness->water[index] == 0 && (!fitness->holds || fitness->holds[index] != 0) &&
           !fwl_is_solid(fitness->recipe, (uint16_t)fitness->tiles[index]);
}

#endif
