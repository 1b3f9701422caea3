// Telling specks, the patches of a biome under `smallest_patch` tiles, from the larger patches.
// Tiles join by their sides. Only as many are drawn as it takes to tell, and what is known of them
// is kept in the cache, which may drop it at any fetch.
#ifndef FWL_LAYERS_BIOMES_SPECK_FINDER_H
#define FWL_LAYERS_BIOMES_SPECK_FINDER_H

#include "pipeline/context.h"

enum {
    FWL_LARGEST_SPECK = 1024,
    FWL_SPECK_CELL_SIDE = 16, ///< Tiles are drawn in squares of this side.
    FWL_NO_BIOME = UINT16_MAX,
};

typedef enum fwl_speck_state {
    FWL_UNMEASURED,
    FWL_IN_LARGE_PATCH,
    // The rest are in specks.
    FWL_IN_SPECK,
    FWL_JOINED,   ///< Its whole speck has its `given`.
    FWL_ENCLOSED, ///< Its speck touches no large patch.
    FWL_FILLED,   ///< The same, and it has its `given`.
} fwl_speck_state;

typedef struct fwl_biome_tile {
    uint16_t drawn, given; ///< Its biome with specks, and without.
    uint16_t state;
} fwl_biome_tile;

/// The tiles that a flood fill has reached.
typedef struct fwl_flood_fill {
    int64_t x, y;
    uint32_t count;
    struct fwl_flood_offset {
        int16_t x, y;
    } * tiles;      ///< From the first.
    uint32_t *seen; ///< A hash set of those.
} fwl_flood_fill;

/// How much of a speck's outline one biome has.
typedef struct fwl_border {
    uint32_t biome, length;
    int64_t x, y; ///< The first of its tiles there, by row and then by column.
} fwl_border;

typedef struct fwl_speck_finder fwl_speck_finder;

/// @return A tile's biome by some measure, or FWL_NO_BIOME.
typedef uint32_t fwl_biome_function(fwl_speck_finder *finder, int64_t x, int64_t y);

struct fwl_speck_finder {
    // Set by its owner.
    fwl_sampler *stage;
    /// @return The biomes of the stage's open block, with their specks.
    const float *(*draw)(fwl_speck_finder *finder);
    fwl_biome_function *settle; ///< Gives a tile's biome without specks.

    uint32_t smallest, seen_slots;
    fwl_patch_cache cells;
    fwl_flood_fill measured; ///< For fwl_is_in_large_patch.
    fwl_flood_fill speck;    ///< For fwl_flood_speck.
    fwl_border *borders;
    struct fwl_biome_run *block_runs, *square_runs;
    fwl_biome_tile *batch;
};

/// Whether specks are removed from the sampler's grid. A coarse approximate one keeps them.
bool fwl_removes_specks(const fwl_sampler *sampler);

/// The owner has set its members. `name` is that of its patches in the cache.
void fwl_speck_finder_create(fwl_speck_finder *finder, fwl_context *context, const char *name);

/// @return Valid until the finder is used again.
fwl_biome_tile *fwl_biome_tile_at(fwl_speck_finder *finder, int64_t x, int64_t y);

uint32_t fwl_drawn_biome(fwl_speck_finder *finder, int64_t x, int64_t y);

/// Of the biomes as drawn.
bool fwl_is_in_large_patch(fwl_speck_finder *finder, int64_t x, int64_t y);

/// Fills `speck` from a tile. `biome_of` may differ from the drawn biome only in drawn specks.
/// @return Whether the patch is a speck. If not, `speck` holds a part of it.
bool fwl_flood_speck(fwl_speck_finder *finder, int64_t x, int64_t y, fwl_biome_function *biome_of);

/// Fills `borders` for the tiles round `speck`. `biome_of` gives FWL_NO_BIOME for its own.
/// @return Their count.
uint32_t fwl_list_borders(fwl_speck_finder *finder, fwl_biome_function *biome_of);

/// @return The biome of the longest, the earliest of equals, or FWL_NO_BIOME.
uint32_t fwl_longest_border(const fwl_border *borders, uint32_t count);

/// Notes what became of the tiles of `speck`.
void fwl_mark_speck(fwl_speck_finder *finder, fwl_speck_state state, uint32_t given);

/// Writes the biome, without specks, of each sample's tile.
void fwl_settle_samples(fwl_speck_finder *finder, const fwl_samples *samples, float *biomes);

/// The same, but far quicker, for samples that are tiles. `biomes` holds theirs as drawn.
void fwl_settle_tiles(fwl_speck_finder *finder, const fwl_samples *samples, float *biomes);

#endif
