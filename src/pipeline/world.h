// A world: a recipe, with everything that its seed and its host decide.
#ifndef FWL_PIPELINE_WORLD_H
#define FWL_PIPELINE_WORLD_H

#include "base/hash.h"
#include "pipeline/layer.h"

typedef struct fwl_pixels {
    uint32_t columns, rows;
    const float *values; ///< From 0 to 1; NULL if the host gave none.
} fwl_pixels;

struct fwl_world {
    fwl_arena arena;
    const fwl_recipe *recipe;
    const fwl_kernels *kernels;
    uint64_t seed;
    uint64_t stream;
    uint64_t fingerprint;
    fwl_noise_tables tables;
    fwl_interval *traits; ///< Both ends are the trait's value.
    fwl_pixels *rasters;
    fwl_catalog catalogs[FWL_KIND_COUNT]; ///< The recipe's, but for those that the seed changes.
    void *states[FWL_MAX_LAYERS];
};

/// Makes the world that the seed gives, with no rasters. It lies in its own arena.
/// @return NULL if memory ran out.
fwl_world *fwl_draw_world(const fwl_recipe *recipe, uint64_t seed, const fwl_allocator *allocator);

/// Takes the fingerprint, once the host's traits and rasters are in.
void fwl_seal_world(fwl_world *world);

/// @return The world's own copy of a kind's entries, to change; NULL if there are none, or no
/// memory.
fwl_definition *fwl_own_entries(fwl_world *world, fwl_kind kind);

/// Evenly from a range, once per world.
static inline double fwl_draw_number(const fwl_world *world, fwl_interval range, uint64_t stream) {
    const double unit = fwl_unit_from_hash(fwl_hash(world->stream, stream));
    return fwl_min(range.low + (range.high - range.low) * unit, range.high);
}

/// @return NULL if the recipe does not use the layer.
static inline const void *fwl_world_state(const fwl_world *world, const fwl_layer *layer) {
    return world->states[fwl_layer_index(world->recipe, layer)];
}

#endif
