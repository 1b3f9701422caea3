// Small pictures of tiles, drawn from shapes at any size. They know nothing of maps or worlds.
//
// To make a tile set, paint each layer in turn onto a clear target that has `cover`.
#ifndef FARWOLD_RENDER_SPRITES_SPRITE_H
#define FARWOLD_RENDER_SPRITES_SPRITE_H

#include "render/sprites/brush.h"

/// A sprite and its shadow stay within this many tiles of their own.
enum { SPRITE_REACH = 2 };

typedef enum sprite_form {
    SPRITE_SOIL,   ///< Ground whose borders may be drawn as curves.
    SPRITE_SPILL,  ///< Soil that also spreads over paving.
    SPRITE_POOL,   ///< A spill that has a shore.
    SPRITE_WATER,  ///< Soil that has a depth and a shore.
    SPRITE_PAVING, ///< Ground with square borders.
    SPRITE_BLOCK,  ///< Fills its tile, stands up, and joins its neighbours.
    SPRITE_DOOR,   ///< Stands between blocks.
    SPRITE_PLANT,  ///< Stands on the ground, off centre and at its own size.
    SPRITE_OBJECT, ///< Stands squarely on the ground.
} sprite_form;

/// Paint one layer of every tile, from north to south, before the next layer of any.
typedef enum sprite_layer {
    SPRITE_FILL, ///< The colour of ground, out to the tile's square border.
    SPRITE_MARKINGS,
    SPRITE_SHADOW,
    SPRITE_BODY,
    SPRITE_LAYER_COUNT,
} sprite_layer;

typedef struct sprite {
    const char *name;
    sprite_form form;
    float mottle; ///< How much ground varies in brightness.
    float shadow; ///< Its radius, in 32nds of a tile.
    float size;   ///< How much a plant is enlarged.
    void (*paint)(brush *pen);
} sprite;

static inline bool sprite_is_ground(const sprite *shape) {
    return shape->form <= SPRITE_PAVING;
}

static inline bool sprite_spreads(const sprite *shape) {
    return shape->form == SPRITE_SPILL || shape->form == SPRITE_POOL;
}

/// @return Featureless soil for an empty or unknown name.
const sprite *sprite_named(const char *name);

/// Any split of a picture into targets gives the same pixels.
void sprite_paint(const paint_target *target, const sprite *shape, const sprite_cell *cell,
                  sprite_layer layer);

/// The brightness of ground, about 1, at `east` and `north` (0 to 1) inside tile (x, y).
float sprite_mottle(const sprite *shape, int64_t x, int64_t y, float east, float north);

#endif
