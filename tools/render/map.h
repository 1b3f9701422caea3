// What the parts of the renderer share: a prepared map, and a block of samples.
#ifndef FARWOLD_RENDER_MAP_H
#define FARWOLD_RENDER_MAP_H

#include "render/color.h"
#include "render/outputs.h"
#include "render/render.h"

enum {
    SPLAT_SLOTS = 4,
    RAMP_STEPS = 1024,
    BLOCK_MARGIN = 1,
    BLOCK_SAMPLES =
        (RENDER_BLOCK_COLUMNS + 2 * BLOCK_MARGIN) * (RENDER_BLOCK_ROWS + 2 * BLOCK_MARGIN),
};

typedef enum map_mode { MAP_TERRAIN, MAP_BIOMES, MAP_VALUES } map_mode;

/// How a biome looks. Blending can lift a sea above the water and sink a meadow below it, so
/// every biome has both looks.
typedef struct biome_style {
    const char *name;
    uint32_t hex;
    bool is_sea;
    color dry;
    color shallow;
    color deep;
} biome_style;

typedef struct terrain_channels {
    uint32_t height;
    uint32_t water;
    uint32_t biome;
    uint32_t splat_biome[SPLAT_SLOTS];
    uint32_t splat_weight[SPLAT_SLOTS];
} terrain_channels;

struct render_map {
    render_view view;
    map_mode mode;
    fwl_world_info info;
    uint32_t channel; ///< The one that is drawn, unless the mode is MAP_TERRAIN.
    uint32_t ramp[RAMP_STEPS];
    terrain_channels terrain;
    float exaggeration;  ///< Multiplies slopes before they are lit.
    float typical_depth; ///< Of the world's water.
    color_encoder encoder;
    uint32_t biome_count;
    biome_style biomes[];
};

/// Samples, row by row from the lowest y.
struct render_scratch {
    float value[BLOCK_SAMPLES]; ///< The height, or the channel that is drawn.
    float water[BLOCK_SAMPLES];
    float splat_weight[SPLAT_SLOTS][BLOCK_SAMPLES];
    uint16_t splat_biome[SPLAT_SLOTS][BLOCK_SAMPLES];
    uint16_t biome[BLOCK_SAMPLES];
    color dry[BLOCK_SAMPLES];
    color wet[BLOCK_SAMPLES];
};

/// The samples under a canvas.
static inline fwl_grid canvas_grid(const render_view *view, const render_canvas *canvas) {
    return (fwl_grid){.size = sizeof(fwl_grid),
                      .flags = view->grid_flags,
                      .x = view->x,
                      .y = view->y,
                      .step = view->step,
                      .columns = canvas->columns,
                      .rows = canvas->rows,
                      .first_column = canvas->column,
                      .first_row = (int64_t)view->rows - canvas->row - canvas->rows};
}

/// @return FWL_ERROR_MEMORY, having described it in `error`.
fwl_status render_out_of_memory(fwl_error *error);

/// Sets the exaggeration, the typical depth and the biomes' looks from a sample of the world.
fwl_status terrain_calibrate(render_map *map, fwl_context *context, fwl_error *error);

/// Draws at most one block, as render_map_draw does.
fwl_status terrain_draw(const render_map *map, fwl_context *context, render_scratch *scratch,
                        const render_canvas *block, uint64_t *biome_counts, fwl_error *error);

/// Sets the ramp, and its range if the view has none.
fwl_status channel_calibrate(render_map *map, fwl_context *context, fwl_error *error);

/// Draws at most one block, as render_map_draw does.
fwl_status channel_draw(const render_map *map, fwl_context *context, render_scratch *scratch,
                        const render_canvas *block, uint64_t *biome_counts, fwl_error *error);

#endif
