// Hashes and smooth noise for textures, fixed to the world's tiles.
#ifndef FARWOLD_RENDER_SPRITES_VALUE_NOISE_H
#define FARWOLD_RENDER_SPRITES_VALUE_NOISE_H

#include <math.h>
#include <stdint.h>

static inline uint64_t position_hash(int64_t x, int64_t y, uint64_t salt) {
    uint64_t bits = (uint64_t)x * 0x9E3779B97F4A7C15U + (uint64_t)y * 0xC2B2AE3D27D4EB4FU +
                    salt * 0x165667B19E3779F9U;
    bits = (bits ^ bits >> 31) * 0xBF58476D1CE4E5B9U;
    return (bits ^ bits >> 29) * 0x94D049BB133111EBU;
}

/// @return From -1 to 1.
static inline float lattice_value(int64_t x, int64_t y, uint64_t salt) {
    return (float)(position_hash(x, y, salt) >> 48) / (1 << 15) - 1;
}

static inline float smoothstep(float t) {
    return t * t * (3 - 2 * t);
}

/// Value noise at (u, v), each from 0 to 1, in the lattice cell between two columns.
static inline float value_noise_in_cell(int64_t west, int64_t east, int64_t south, float u, float v,
                                        uint64_t salt) {
    u = smoothstep(u);
    v = smoothstep(v);
    float lower = lattice_value(west, south, salt) * (1 - u) + lattice_value(east, south, salt) * u;
    float upper =
        lattice_value(west, south + 1, salt) * (1 - u) + lattice_value(east, south + 1, salt) * u;
    return lower * (1 - v) + upper * v;
}

/// Value noise with `cells` cells to a tile, at `east` and `north` from the corner of tile (x, y).
static inline float value_noise(int64_t x, int64_t y, float east, float north, int cells,
                                uint64_t salt) {
    float column = floorf(east * (float)cells);
    float row = floorf(north * (float)cells);
    x = x * cells + (int64_t)column;
    return value_noise_in_cell(x, x + 1, y * cells + (int64_t)row, east * (float)cells - column,
                               north * (float)cells - row, salt);
}

#endif
