// A world: a recipe, with everything that its seed and its host decide.
#ifndef FWL_LAYERS_WORLD_H
#define FWL_LAYERS_WORLD_H

#include "layers/history.h"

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
    bool *trait_is_pinned;
    fwl_pixels *rasters;
    double *weights;
    fwl_band *bands; ///< At least one: they take the ground that the rules leave.
    uint32_t band_count;
    uint64_t cluster_stream;
    fwl_story story;
};

/// Makes the world that the seed gives, with no rasters. It lies in its own arena.
/// @return NULL if memory ran out.
fwl_world *fwl_draw_world(const fwl_recipe *recipe, uint64_t seed, const fwl_allocator *allocator);

/// @return The last band whose threshold `value` reaches.
uint32_t fwl_band_of(const fwl_world *world, double value);

/// Takes the fingerprint, once the host's traits and rasters are in.
void fwl_seal_world(fwl_world *world);

#endif
