// A ring's ground as spokes: lines from its surface towards its centre, each a few layers of tiles.
#ifndef FARWOLD_RENDER_RING_SPOKES_H
#define FARWOLD_RENDER_RING_SPOKES_H

#include <farwold/farwold.h>

#include <stdbool.h>

/// More than a column has strata and snow.
enum { MOST_LAYERS = 18 };

typedef struct spoke {
    float surface; ///< Its altitude.
    uint16_t biome;
    uint16_t above; ///< The tile that rests on the ground: air or water.
    uint16_t layer_count;
    uint16_t tiles[MOST_LAYERS];
    float ends[MOST_LAYERS]; ///< The depth at which each layer ends. The last one goes on.
} spoke;

typedef struct ring_channels {
    uint32_t height;
    uint32_t biome;
    uint32_t ground_tile;
    uint32_t tile_mask;
} ring_channels;

/// Spoke i lies at x + (first + i) * spacing.
typedef struct spoke_plan {
    const ring_channels *channels;
    double circumference;
    double x;
    double first;
    double spacing;
    uint32_t count;
    double low; ///< The layers are right between these two altitudes.
    double high;
    double grain;          ///< A whole number of tiles, to which depths are rounded.
    double longest_stride; ///< In grains. A thinner layer between two of one tile can be missed.
    bool is_tiled;         ///< Takes the surface from tiles and their masks, not from the height.
} spoke_plan;

fwl_status spokes_sound(const spoke_plan *plan, fwl_context *context, spoke *spokes,
                        fwl_error *error);

static inline uint16_t spoke_tile(const spoke *line, double depth) {
    uint16_t layer = 0;
    while (layer + 1 < line->layer_count && depth >= line->ends[layer]) {
        layer++;
    }
    return line->tiles[layer];
}

#endif
