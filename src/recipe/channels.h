// The channels that every world has. A world lists these, then its fields, then its biomes'
// weights.
#ifndef FWL_RECIPE_CHANNELS_H
#define FWL_RECIPE_CHANNELS_H

#include "kernels/blend_types.h"

#include <stdbool.h>

enum {
    FWL_CHANNEL_HEIGHT,
    FWL_CHANNEL_BASE_HEIGHT,
    FWL_CHANNEL_WATER,
    FWL_CHANNEL_SLOPE,
    FWL_CHANNEL_NORMAL_X,
    FWL_CHANNEL_NORMAL_Y,
    FWL_CHANNEL_NORMAL_Z,
    FWL_CHANNEL_TILE,
    FWL_CHANNEL_GROUND_TILE,
    FWL_CHANNEL_BIOME,
    FWL_CHANNEL_BASE_BIOME,
    FWL_CHANNEL_SPLAT_BIOME,
    FWL_CHANNEL_SPLAT_WEIGHT = FWL_CHANNEL_SPLAT_BIOME + FWL_SPLAT_SLOTS,
    FWL_CHANNEL_FIRST_FIELD = FWL_CHANNEL_SPLAT_WEIGHT + FWL_SPLAT_SLOTS,
};

/// A ring lists this channel last.
#define FWL_MASK_CHANNEL_NAME "tile_mask"

static inline const char *fwl_channel_name(uint32_t channel) {
    static const char *const names[FWL_CHANNEL_FIRST_FIELD] = {
        "height",         "base_height",    "water",          "slope",         "normal_x",
        "normal_y",       "normal_z",       "tile",           "ground_tile",   "biome",
        "base_biome",     "splat_biome:0",  "splat_biome:1",  "splat_biome:2", "splat_biome:3",
        "splat_weight:0", "splat_weight:1", "splat_weight:2", "splat_weight:3"};
    return names[channel];
}

static inline bool fwl_channel_holds_biomes(uint32_t channel) {
    return channel >= FWL_CHANNEL_BIOME && channel < FWL_CHANNEL_SPLAT_WEIGHT;
}

static inline bool fwl_channel_holds_tiles(uint32_t channel) {
    return channel == FWL_CHANNEL_TILE || channel == FWL_CHANNEL_GROUND_TILE;
}

static inline bool fwl_channel_needs_slope(uint32_t channel) {
    return channel >= FWL_CHANNEL_SLOPE && channel <= FWL_CHANNEL_NORMAL_Z;
}

#endif
