// The list of channels, and the rules that name them.
#ifndef FWL_PIPELINE_CHANNELS_H
#define FWL_PIPELINE_CHANNELS_H

#include "pipeline/layer.h"

/// The pipeline's own channels come first in every world. These are the ones that code names.
enum {
    FWL_CHANNEL_HEIGHT = 0,
    FWL_CHANNEL_WATER = 2,
    FWL_CHANNEL_SLOPE = 3,
    FWL_CHANNEL_TILE = 7, ///< The ground's is next.
    FWL_CHANNEL_BIOME = 9,
    FWL_CHANNEL_BASE_BIOME = 10,
};

/// Starts the name of the channel that holds one material's weight.
#define FWL_MATERIAL_PREFIX "material:"

/// Ending with one that has no name.
extern const fwl_channel fwl_pipeline_channels[];

/// Adds a copy of `channel`, whose name outlives the recipe.
void fwl_add_channel(fwl_builder *builder, fwl_channel channel, fwl_place place);

/// The same, with `name` after the channel's own.
void fwl_add_prefixed_channel(fwl_builder *builder, fwl_channel channel, const char *name,
                              fwl_place place);

/// Adds a channel for each of the first `count` entries of a kind. Each is like `model`, with the
/// entry's index, and the entry's name after the model's.
void fwl_add_entry_channels(fwl_builder *builder, fwl_channel model, fwl_kind kind, uint32_t count);

/// Whether a block must be sloped to give these quantities.
bool fwl_needs_slope(const fwl_recipe *recipe, uint32_t quantities);

bool fwl_rule_needs_slope(const fwl_recipe *recipe, const fwl_tape *rule);

/// Whether the pipeline, or a layer that the recipe uses, has a fixed channel of that name.
bool fwl_is_fixed_channel(const fwl_recipe *recipe, const char *name);

/// @return NULL, or the first name in the tape that varies with z: a field's, or "z".
const char *fwl_find_z(const fwl_recipe *recipe, const fwl_tape *tape);

/// Reports that `value` is seen from above, and yet uses `name`, which varies with z.
bool fwl_reject_z(fwl_builder *builder, const fwl_json *value, const char *name);

/// Compiles an expression, which may be NULL. It can use the channels so far that are of these
/// `quantities`, and with any, `biome(NAME)`. Without FWL_BIOME, that knows only the base biomes.
/// With FWL_MATERIAL_WEIGHT, it can use `material(NAME)`. Only with FWL_DEPTH, or as a field, can
/// it vary with z.
void fwl_read_rule(fwl_builder *builder, const fwl_json *value, uint32_t quantities,
                   fwl_tape *tape);

#endif
