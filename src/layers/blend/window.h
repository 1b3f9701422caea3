// A window onto the biomes of the blend lattice, and the cache of tiles behind it.
#ifndef FWL_LAYERS_BLEND_WINDOW_H
#define FWL_LAYERS_BLEND_WINDOW_H

#include "base/cache.h"
#include "layers/biomes/classifier.h"
#include "layers/blend/lattice.h"

/// Where in the window one biome lies. The bounds are inclusive.
typedef struct fwl_presence {
    uint32_t first_run;
    uint16_t left, right, bottom, top;
} fwl_presence;

typedef struct fwl_window {
    fwl_classifier *classifier;
    fwl_frame *frame; ///< Borrowed while the window loads.
    fwl_grid_store store;
    fwl_plane *scratch;
    fwl_plane *drawn; ///< Only in a recipe that removes specks.

    fwl_patch_cache tiles;
    fwl_patch_cache visits; ///< The tiles that a lone point has fallen in.

    int64_t x, y; ///< The lattice point at the south-west corner.
    uint32_t columns, rows;
    uint16_t *biomes;
    fwl_run *runs;
    fwl_presence *presences; ///< By biome. Set only where there are several.
    uint16_t *present;       ///< The biomes in the window, rising.
    uint32_t present_count;
} fwl_window;

void fwl_window_create(fwl_window *window, fwl_arena *arena, fwl_classifier *classifier,
                       fwl_frame *frame);

/// Finds the biomes in the window, whose corner and size the caller has set.
void fwl_load_window(fwl_window *window, const fwl_blend_plan *plan, bool for_one_point);

/// Adds a biome, which it lacks, to a rising list.
static inline void fwl_insert_biome(uint16_t *list, uint32_t *count, uint32_t biome) {
    uint32_t at = (*count)++;
    for (; at > 0 && list[at - 1] > biome; at--) {
        list[at] = list[at - 1];
    }
    FWL_ASSERT(at == 0 || list[at - 1] < biome);
    list[at] = (uint16_t)biome;
}

#endif
