// A sampler runs the layers, or those up to some stage, over one block of samples at a time. Each
// plane is computed when it is first wanted, and its values are laid out as the block's samples
// are.
#ifndef FWL_PIPELINE_SAMPLER_H
#define FWL_PIPELINE_SAMPLER_H

#include "edits/tree.h"
#include "pipeline/frame.h"

/// The tiles of a block, on one level.
typedef struct fwl_tiling {
    fwl_plane tiles, floors;
    uint32_t level;
    bool is_free[FWL_BLOCK_CAPACITY];    ///< Of anything that stands there.
    bool has_removed;                    ///< Without it, the next is stale.
    bool is_removed[FWL_BLOCK_CAPACITY]; ///< What stands there, by an edit.
} fwl_tiling;

typedef struct fwl_slopes {
    fwl_plane east, north, orientation[4];
} fwl_slopes;

typedef struct fwl_planes {
    fwl_plane water[2]; ///< Over the finished ground, and over that of an earlier stage.
    fwl_slopes slopes;
    fwl_plane rule; ///< A rule's result, or scratch between rules.
} fwl_planes;

typedef struct fwl_edited_planes {
    fwl_plane heights, water, tiles, floors;
    fwl_slopes slopes;
} fwl_edited_planes;

struct fwl_sampler {
    const fwl_world *world;
    fwl_context *context;
    fwl_arena *arena; ///< The context's.
    uint32_t layer_count;
    uint32_t end; ///< The layers that it shows now: all, or those before the one at work.
    void *states[FWL_MAX_LAYERS];
    fwl_planes *planes;
    fwl_tiling *tiling;
    fwl_grid_store grid_store;
    double finest_detail; ///< The step of an approximate grid; otherwise 0.
    bool is_sketch;       ///< Then the costly layers do nothing.
    uint32_t level;       ///< That of the tiles.

    // Only a context's own sampler has edits. See edited.h.
    fwl_edits edits;
    fwl_edited_planes *edited;
    bool shows_edits; ///< The channel that is being read goes to the caller, and not to a rule.

    // The open block.
    fwl_frame frame;
    uint64_t block;  ///< Its number, by which a layer can tell that its own results are stale.
    uint64_t slice;  ///< The same, for results that vary with z.
    uint32_t margin; ///< Samples all round it that only give the others their slopes.
    bool is_sloped, is_slope_edited, has_tiles;
    const float *edited_heights; ///< NULL until they are wanted.
    uint32_t water_ends[2], steps_done[FWL_CHAINS];
    const float *chains[FWL_CHAINS][FWL_MAX_LAYERS]; ///< Each plane before each layer.
    uint16_t *present;                               ///< Its biomes, rising.
    uint32_t present_count;                          ///< 0 until they are listed.
    bool *is_present;
};

/// Takes the memory for the recipe's first `layer_count` layers. `sampler` is zeroed.
void fwl_sampler_create(fwl_sampler *sampler, fwl_context *context, fwl_arena *arena,
                        const fwl_world *world, uint32_t layer_count);

static inline void *fwl_sampler_state(const fwl_sampler *sampler, const fwl_layer *layer) {
    const uint32_t index = fwl_layer_index(sampler->world->recipe, layer);
    FWL_ASSERT(index < sampler->layer_count && sampler->states[index]);
    return sampler->states[index];
}

/// Gives it other edits. Its open block is then stale.
/// @return Those that it had.
fwl_edits fwl_swap_edits(fwl_sampler *sampler, fwl_edits edits);

/// The sampler has been started for such samples, and their store outlives the block.
void fwl_open_block(fwl_sampler *sampler, const fwl_samples *samples);

/// Opens a block whose slope and normal are wanted too. With `has_margin`, the samples are a grid
/// of step 1 whose outermost are there only to give the others their slopes.
void fwl_open_sloped_block(fwl_sampler *sampler, const fwl_samples *samples, bool has_margin);

/// Moves the open block to that z, in fixed point. It opens at 0.
void fwl_open_slice(fwl_sampler *sampler, int64_t z);

/// @return The plane as the layers before `end` leave it.
const float *fwl_run_chain(fwl_sampler *sampler, fwl_chain chain, uint32_t end);

/// @return The plane as `layer` leaves it.
static inline const float *fwl_run_through(fwl_sampler *sampler, fwl_chain chain,
                                           const fwl_layer *layer) {
    return fwl_run_chain(sampler, chain, fwl_layer_index(sampler->world->recipe, layer) + 1);
}

static inline const float *fwl_block_height(fwl_sampler *sampler) {
    return fwl_run_chain(sampler, FWL_HEIGHTS, sampler->end);
}

static inline const float *fwl_block_biomes(fwl_sampler *sampler) {
    return fwl_run_chain(sampler, FWL_BIOMES, sampler->end);
}

/// The depth of the sea, rivers and lakes.
const float *fwl_block_water(fwl_sampler *sampler);

/// The same, over other ground.
/// @return `depths`.
const float *fwl_flood(fwl_sampler *sampler, const float *heights, float *depths);

/// @return All NULL if the sampler shows no layer that lays any.
fwl_waters fwl_block_waters(fwl_sampler *sampler);

/// Every layer that moves the ground after the rivers calls this, so that water keeps its bed and
/// its banks. Ground that has not moved keeps its bits. `results` is `heights`, or a copy of them.
void fwl_keep_banks(fwl_sampler *sampler, const float *heights, float *results);

/// The block is sloped if the recipe's tiles need that.
const fwl_tiling *fwl_block_tiles(fwl_sampler *sampler);

/// For a layer that draws the tile of a feature which an edit has removed. It draws it all the
/// same.
void fwl_mark_removed(fwl_sampler *sampler, uint32_t index);

/// Fills the sampler's `present`.
void fwl_list_present_biomes(fwl_sampler *sampler);

/// @return false if no sample of the block can have the biome. It computes no noise.
bool fwl_may_have_biome(fwl_sampler *sampler, uint32_t biome);

/// The same, for whether a rule holds.
bool fwl_may_hold(fwl_sampler *sampler, const fwl_tape *rule);

/// @return The values, valid until the next call.
const float *fwl_block_channel(fwl_sampler *sampler, uint32_t channel);

/// The same, with the edits.
const float *fwl_edited_channel(fwl_sampler *sampler, uint32_t channel);

/// The block is sloped if the rule uses the slope.
/// @return The values, valid until the next call.
const float *fwl_run_rule(fwl_sampler *sampler, const fwl_tape *rule);

/// For a layer that changes some of a plane.
/// @return `own`, holding a copy of `values` unless it is they already.
float *fwl_edit_plane(const fwl_sampler *sampler, const float *values, fwl_plane *own);

/// @return Where a sample of the open block lies among its values.
static inline uint32_t fwl_value_index(const fwl_sampler *sampler, uint32_t column, uint32_t row) {
    FWL_ASSERT(column + sampler->margin < sampler->frame.samples.stride &&
               row + sampler->margin < sampler->frame.samples.rows);
    return (row + sampler->margin) * sampler->frame.samples.stride + column + sampler->margin;
}

#endif
