// The layer of neighbour masks, from which a game chooses the pictures of its tiles.
#ifndef FWL_LAYERS_AUTOTILING_PLAN_H
#define FWL_LAYERS_AUTOTILING_PLAN_H

#include "pipeline/layer.h"

enum {
    FWL_MAX_TERRAINS = 32,
    // What a channel compares. Those before these are the terrains.
    FWL_SAME_TILE = FWL_MAX_TERRAINS,
    FWL_SAME_GROUND,
};

typedef enum fwl_mask_form {
    FWL_EIGHT_NEIGHBOURS,
    FWL_BLOB,
    FWL_CORNERS,
    FWL_MASK_FORMS
} fwl_mask_form;

/// The `index` of the channel.
#define FWL_MASK_INDEX(subject, form) ((subject)*FWL_MASK_FORMS + (form))

/// Sets of terrains, with a bit for each.
typedef struct fwl_tile_terrains {
    uint32_t own;    ///< Those that are drawn on the tile.
    uint32_t joined; ///< Those, and the ones that join up with it.
} fwl_tile_terrains;

typedef struct fwl_autotiling_plan {
    fwl_tile_terrains *tiles;
    uint8_t blobs[UINT8_MAX + 1]; ///< For each mask, from 1 to 47.
} fwl_autotiling_plan;

extern const fwl_layer fwl_autotiling_layer;

#endif
