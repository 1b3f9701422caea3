// Value noise in three dimensions, with its gradient, for textures that no cliff stretches.
#ifndef FARWOLD_RENDER_VIEW_NOISE_H
#define FARWOLD_RENDER_VIEW_NOISE_H

#include "render/view/vector.h"

typedef struct noise_sample {
    float value; ///< From -1 to 1.
    vector gradient;
} noise_sample;

/// @return From -1 to 1.
static inline float hash_value(uint32_t bits) {
    bits = (bits ^ bits >> 15) * 0x85EBCA6BU;
    bits = (bits ^ bits >> 13) * 0xC2B2AE35U;
    return (float)(int32_t)(bits >> 8) / (1 << 23) - 1;
}

static inline uint32_t lattice_key(int x, int y, int z) {
    return (uint32_t)x * 0x9E3779B1U + (uint32_t)y * 0x7FEB352DU + (uint32_t)z * 0x27D4EB2FU;
}

static inline noise_sample noise_at(vector at) {
    const uint32_t east = lattice_key(1, 0, 0);
    const uint32_t north = lattice_key(0, 1, 0);
    const uint32_t up = lattice_key(0, 0, 1);
    int x = round_down(at.x);
    int y = round_down(at.y);
    int z = round_down(at.z);
    vector t = {at.x - (float)x, at.y - (float)y, at.z - (float)z};
    vector eased = {smoothstep(t.x), smoothstep(t.y), smoothstep(t.z)};
    uint32_t corner = lattice_key(x, y, z);
    const uint32_t offsets[4] = {0, east, north, east + north};
    float value[4];
    float rise[4];
    for (int i = 0; i < 4; i++) {
        float below = hash_value(corner + offsets[i]);
        rise[i] = hash_value(corner + offsets[i] + up) - below;
        value[i] = below + rise[i] * eased.z;
    }
    float lower = lerp(value[0], value[1], eased.x);
    float upper = lerp(value[2], value[3], eased.x);
    vector change = {
        lerp(value[1] - value[0], value[3] - value[2], eased.y), upper - lower,
        lerp(lerp(rise[0], rise[1], eased.x), lerp(rise[2], rise[3], eased.x), eased.y)};
    return (noise_sample){lerp(lower, upper, eased.y),
                          {change.x * 6 * t.x * (1 - t.x), change.y * 6 * t.y * (1 - t.y),
                           change.z * 6 * t.z * (1 - t.z)}};
}

/// Where to sample the next octave: `lacunarity` times finer, and turned so that no lattice shows.
static inline vector next_octave(vector at, float lacunarity) {
    return vector_scale((vector){0.8F * at.x - 0.6F * at.y + 3.7F, 0.6F * at.x + 0.8F * at.y, at.z},
                        lacunarity);
}

#endif
