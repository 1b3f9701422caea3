// Samples the ground for the targets that show terrain.
#ifndef FARWOLD_EXPORT_GROUND_H
#define FARWOLD_EXPORT_GROUND_H

#include "export/target.h"
#include "render/map.h"

enum { FULL_WEIGHT = 255 };

/// The bits that say which of a ground's arrays are wanted, besides heights.
enum { GROUND_WATER = 1, GROUND_MIXES = 2, GROUND_TINTS = 4 };

/// The heaviest materials at a point; or else its heaviest biomes, or the overlay on it.
/// The weights sum to FULL_WEIGHT.
typedef struct layer_mix {
    uint16_t layer[SPLAT_SLOTS];
    uint8_t weight[SPLAT_SLOTS];
} layer_mix;

/// Unlit colours: of the ground, with rivers painted on, and of any water over it.
typedef struct ground_tint {
    color dry;
    color wet;
} ground_tint;

/// Samples, row by row from the lowest y. An array that was not wanted is NULL.
typedef struct ground {
    fwl_grid grid;
    float *height;
    float *water;
    layer_mix *mixes;
    ground_tint *tints;
} ground;

size_t ground_sample_bytes(unsigned wanted);

/// Release `land` even after a failure.
fwl_status ground_sample(const export_plan *plan, fwl_context *context, const fwl_grid *grid,
                         unsigned wanted, ground *land, fwl_error *error);

/// The height of the target's triangles at a place in the world, within `land`.
float ground_height_at(const export_plan *plan, const ground *land, double x, double y);

/// Writes the weights of `count` layers from `first`, a byte each.
void layer_mix_store(const layer_mix *mix, uint32_t first, uint32_t count, uint8_t *bytes);

void ground_release(ground *land);

#endif
