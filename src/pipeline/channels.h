// The list of channels, and the rules that name them.
#ifndef FWL_PIPELINE_CHANNELS_H
#define FWL_PIPELINE_CHANNELS_H

#include "pipeline/layer.h"

/// The pipeline's own channels come first in every world. These are the ones that code names.
enum {
    FWL_CHANNEL_HEIGHT = 0,
    FWL_CHANNEL_WATER = 2,
    FWL_CHANNEL_SLOPE = 3,
    FWL_CHANNEL_BIOME = 9,
    FWL_CHANNEL_BASE_BIOME = 10,
};

/// Ending with one that has no name.
extern const fwl_channel fwl_pipeline_channels[];

/// Adds a copy of `channel`, whose name outlives the recipe.
void fwl_add_channel(fwl_builder *builder, fwl_channel channel, fwl_place place);

/// Whether the pipeline, or a layer that the recipe uses, has a fixed channel of that name.
bool fwl_is_fixed_channel(const fwl_recipe *recipe, const char *name);

/// Compiles an expression, which may be NULL. It can use the channels so far that are of these
/// `quantities`, and with any, `biome(NAME)`. Without FWL_BIOME, that knows only the base biomes.
void fwl_read_rule(fwl_builder *builder, const fwl_json *value, uint32_t quantities,
                   fwl_tape *tape);

#endif
