// The permutation table that a seed shuffles, and what each noise reads through it.
#include "noise/tables.h"

#include "base/hash.h"

/// Gradients at (k + 1/2) x 22.5 degrees, so that none lies along an axis. Their length, the square
/// root of 2 to within 0.3%, makes Perlin noise span -1 to 1. See fwl_noise_tables for the packing.
static const uint32_t DIRECTIONS[FWL_DIRECTIONS] = {
    0x3FB13E8D, 0x3F963F49, 0x3F493F97, 0x3E8D3FB2, 0xBE8D3FB2, 0xBF493F97, 0xBF963F49, 0xBFB13E8D,
    0xBFB1BE8D, 0xBF96BF49, 0xBF48BF97, 0xBE8DBFB2, 0x3E8DBFB2, 0x3F48BF97, 0x3F96BF49, 0x3FB1BE8D};

/// Perlin noise 0.4 of the way along a lattice row is 0.4 (1 - fade) of the left gradient's x less
/// 0.6 fade of the right's. Both are scaled here so that lattice values span -1 to 1.
#define LEFT_SHARE 0.4242F
#define RIGHT_SHARE (-0.2959F)

static uint32_t share_of_x(uint32_t gradient, float share) {
    float x;
    memcpy(&x, &gradient, sizeof x);
    x *= share;
    memcpy(&gradient, &x, sizeof x);
    return gradient;
}

void fwl_shuffle_tables(uint64_t stream, fwl_noise_tables *tables) {
    uint32_t permutation[FWL_DIRECTIONS] = {0};
    for (uint32_t i = 1; i < FWL_DIRECTIONS; i++) {
        const uint64_t other = (fwl_hash(stream, i) >> 32) * (i + 1) >> 32;
        permutation[i] = permutation[other];
        permutation[other] = i;
    }
    for (uint32_t i = 0; i < FWL_DIRECTIONS; i++) {
        const uint32_t gradient = DIRECTIONS[permutation[i]];
        tables->gradients[i] = gradient;
        tables->value_left[i] = share_of_x(gradient, LEFT_SHARE);
        tables->value_right[i] = share_of_x(gradient, RIGHT_SHARE);
    }
}
