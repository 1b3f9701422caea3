// What the parts of the renderer share: a prepared map, and a block of samples.
#ifndef FARWOLD_RENDER_MAP_H
#define FARWOLD_RENDER_MAP_H

#include "render/color.h"
#include "render/marks.h"
#include "render/render.h"
#include "render/sprites/sprite.h"
#include "render/tileset/tileset.h"
#include "render/world.h"

enum {
    SPLAT_SLOTS = 4,
    RAMP_STEPS = 1024,
    BLOCK_MARGIN = 1,
    BLOCK_SAMPLES =
        (RENDER_BLOCK_COLUMNS + 2 * BLOCK_MARGIN) * (RENDER_BLOCK_ROWS + 2 * BLOCK_MARGIN),
    /// A tile's look depends on its neighbours, and a pixel on the tiles within a sprite's reach.
    TILE_MARGIN = SPRITE_REACH + 2,
    WINDOW_CELLS =
        (RENDER_BLOCK_COLUMNS + 2 * TILE_MARGIN + 1) * (RENDER_BLOCK_ROWS + 2 * TILE_MARGIN + 1),
    RING_SAMPLES = 4,       ///< Along each side of a pixel.
    COARSEST_PROP_STEP = 4, ///< Past this, a side view leaves resources out.
    /// One for each column of a block and of the margins from which sprites reach into it.
    MOST_PROPS = 2 * RENDER_BLOCK_COLUMNS * COARSEST_PROP_STEP,
};

typedef enum map_mode {
    MAP_TERRAIN,
    MAP_BIOMES,    ///< A channel of biomes.
    MAP_TILES,     ///< A channel of tiles, or an underground level from afar.
    MAP_MATERIALS, ///< A channel of materials.
    MAP_VALUES,
    MAP_MOSAIC, ///< Shaded tiles, each of one colour.
    MAP_SPRITES,
    MAP_BLOCKS, ///< A cut, with the sky told from the air of caves.
    MAP_GLOBE,  ///< A whole ring.
    MAP_SIDE,   ///< A stretch of a ring.
    MAP_GRAPH,  ///< A channel of a ring that depends on x alone.
} map_mode;

/// How a biome looks. Blending can lift a sea above the water and sink a meadow below it, so
/// every biome has both looks.
typedef struct biome_style {
    const char *name;
    uint32_t hex;
    bool is_sea;
    bool is_overlay;
    color dry;
    color shallow;
    color deep;
    color fresh; ///< Of its rivers and lakes.
} biome_style;

/// What shows where a tile's `water` is above 0.
typedef enum tile_wetting {
    TILE_STAYS_DRY, ///< The tile: a bridge, a deck or ice.
    TILE_IS_BED,    ///< The biome's water.
    TILE_IS_WATER,  ///< Water of the tile's colour.
} tile_wetting;

typedef struct tile_style {
    tile_wetting wetting;
    const char *name;
    const sprite *shape;
    color tint;
    color light;  ///< White, except underground.
    uint32_t hex; ///< Its tint in its light.
} tile_style;

typedef struct material_style {
    const char *name;
    uint32_t hex;
    color tint;
} material_style;

typedef struct map_channels {
    uint32_t height;
    uint32_t base_height;
    uint32_t base_biome;
    uint32_t water;
    uint32_t river_distance; ///< Only in a world with rivers, as is the next.
    uint32_t river_width;
    uint32_t road_distance; ///< Only in a world with roads.
    uint32_t biome;
    uint32_t tile;
    uint32_t ground_tile;
    uint32_t tile_mask; ///< Only on a ring.
    uint32_t splat_biome[SPLAT_SLOTS];
    uint32_t splat_weight[SPLAT_SLOTS];
    uint32_t splat_material[SPLAT_SLOTS]; ///< Only in a world with materials, as is the next.
    uint32_t splat_material_weight[SPLAT_SLOTS];
} map_channels;

struct render_map {
    render_view view;
    map_mode mode;
    fwl_world_info info;
    uint32_t channel; ///< The one that channel_draw draws.
    uint32_t air;     ///< The tile, in a map of blocks.
    uint32_t ramp[RAMP_STEPS];
    map_channels channels;
    double relief_step;  ///< Between the heights from which slopes are taken.
    float exaggeration;  ///< Multiplies slopes before they are lit.
    float typical_depth; ///< Of the world's water.
    float valley;        ///< The largest `river_distance`; 0 in a world without rivers.
    color_encoder encoder;
    mark_set marks;
    struct ring_scene *ring; ///< For a globe or a side view.
    bool has_sprites;
    bool has_own_tiles; ///< Whether tiles show more than biomes do.
    uint32_t tile_count;
    tile_style *tiles;
    uint32_t material_count;
    material_style *materials;
    uint32_t biome_count;
    biome_style biomes[];
};

/// Samples, row by row from the lowest y.
typedef struct grid_scratch {
    float value[BLOCK_SAMPLES]; ///< The height, or the channel that is drawn.
    float water[BLOCK_SAMPLES];
    float river_distance[BLOCK_SAMPLES]; ///< Not filled in a world without rivers, nor is the next.
    float river_width[BLOCK_SAMPLES];
    float road_distance[BLOCK_SAMPLES]; ///< Filled only for roads without materials.
    float splat_weight[SPLAT_SLOTS][BLOCK_SAMPLES];
    uint16_t splat_biome[SPLAT_SLOTS][BLOCK_SAMPLES];
    float splat_material_weight[SPLAT_SLOTS][BLOCK_SAMPLES];
    uint16_t splat_material[SPLAT_SLOTS][BLOCK_SAMPLES];
    uint16_t biome[BLOCK_SAMPLES];
    uint16_t block[BLOCK_SAMPLES]; ///< Only for a map of blocks.
    color dry[BLOCK_SAMPLES];
    color wet[BLOCK_SAMPLES];
} grid_scratch;

/// How one tile of the world looks.
typedef struct cell_style {
    const tile_style *top;  ///< Of the `tile` channel.
    const tile_style *soil; ///< The tile that is its ground; NULL for water, which is all one.
    const sprite *ground;
    color tint; ///< Of the ground.
    color light;
} cell_style;

/// Tiles, row by row from the lowest y, and the pixels that they are painted on.
typedef struct tile_scratch {
    float height[WINDOW_CELLS];
    float water[WINDOW_CELLS];
    uint16_t biome[WINDOW_CELLS];
    uint16_t base_biome[WINDOW_CELLS];
    float river_distance[WINDOW_CELLS]; ///< Not filled in a world without rivers.
    uint16_t tile[WINDOW_CELLS];
    uint16_t ground[WINDOW_CELLS];
    cell_style styles[WINDOW_CELLS];
    color target[RENDER_BLOCK_COLUMNS * RENDER_BLOCK_ROWS];
} tile_scratch;

/// More than a column has strata and snow.
/// Where a line from the sky meets a ring's ground.
typedef struct ground_column {
    float surface; ///< Its altitude.
    uint16_t biome;
    uint16_t above; ///< The tile that rests on the ground: air or water.
    uint16_t skin;  ///< The highest tile of ground.
    uint32_t raster_column;
    float across; ///< How far across that it lies, from 0 to 1.
} ground_column;

typedef struct ring_cell {
    uint16_t tile, ground;
    bool is_built; ///< It stands over the surface.
} ring_cell;

/// Cells round those that a picture shows, for the slopes of walls and the reach of sprites.
enum { RASTER_MARGIN = 2 };

/// The ground under a block of a side view, its resources, and the pixels that they are painted on.
typedef struct ring_scratch {
    ground_column ground_columns[RENDER_BLOCK_COLUMNS * RING_SAMPLES];
    /// At a coarse step a cell is half a pixel, but each sample may lie in another lap.
    ring_cell cells[(RENDER_BLOCK_COLUMNS * RING_SAMPLES + 2 * RASTER_MARGIN) *
                    (2 * RENDER_BLOCK_ROWS + 2 * RASTER_MARGIN + 2)];
    double keys[RENDER_BLOCK_COLUMNS * RING_SAMPLES +
                2 * RASTER_MARGIN]; ///< Each column's x over the spacing.
    uint32_t prop_count;
    fwl_feature props[MOST_PROPS];
    color target[RENDER_BLOCK_COLUMNS * RENDER_BLOCK_ROWS];
} ring_scratch;

struct render_scratch {
    union {
        grid_scratch grid;
        tile_scratch tiles;
        ring_scratch ring;
    };
};

/// The indices of a sample and the eight around it, as [south to north][west to east].
typedef struct neighbourhood {
    uint32_t at[3][3];
} neighbourhood;

/// Fills the samples that the view shows at a grid of its pixels. Outputs are packed, and of
/// floats or indices.
fwl_status view_fill(const render_view *view, fwl_context *context, const fwl_grid *grid,
                     const fwl_output *outputs, uint32_t count, fwl_error *error);

/// Sets the channel and the look of air.
fwl_status blocks_prepare(render_map *map, fwl_error *error);

/// Draws at most one block, as render_map_draw does.
fwl_status blocks_draw(const render_map *map, fwl_context *context, grid_scratch *scratch,
                       const render_canvas *block, uint64_t *tile_counts, fwl_error *error);

/// Labels a section with z up its left side, and with the distance along its foot.
void axes_draw(const render_view *view, const render_canvas *canvas);

/// Sets the exaggeration, the typical depth and the biomes' looks from a sample of the world.
fwl_status terrain_calibrate(render_map *map, fwl_context *context, fwl_error *error);

/// Draws at most one block, as render_map_draw does.
fwl_status terrain_draw(const render_map *map, fwl_context *context, grid_scratch *scratch,
                        const render_canvas *block, uint64_t *biome_counts, fwl_error *error);

/// Fills all but the colours, for a grid of at most BLOCK_SAMPLES.
fwl_status terrain_sample(const render_map *map, fwl_context *context, const fwl_grid *grid,
                          grid_scratch *samples, fwl_error *error);

/// Sets the unlit colours of the first `count` samples.
void terrain_tint(const render_map *map, grid_scratch *samples, uint32_t count);

/// The share of a sample that a stream covers, where it is too narrow for the samples to outline.
float terrain_line_cover(const render_map *map, const grid_scratch *samples, uint32_t i);

/// The light on the ground, as a multiple of that on flat ground.
color terrain_light(const render_map *map, const float *heights, const neighbourhood *around);

/// Sets the tiles' looks.
void tiles_list(render_map *map);

/// Draws at most one block, as render_map_draw does. The step is at most 1.
fwl_status tiles_draw(const render_map *map, fwl_context *context, tile_scratch *scratch,
                      const render_canvas *block, uint64_t *biome_counts, fwl_error *error);

/// Sets the ramp, and its range if the view has none.
fwl_status channel_calibrate(render_map *map, fwl_context *context, fwl_error *error);

/// Draws at most one block, as render_map_draw does.
fwl_status channel_draw(const render_map *map, fwl_context *context, grid_scratch *scratch,
                        const render_canvas *block, uint64_t *biome_counts, fwl_error *error);

/// Sets the mode and the scene for a globe or a side view.
fwl_status ring_prepare(render_map *map, fwl_context *context, fwl_error *error);

/// Accepts NULL.
void ring_release(struct ring_scene *scene);

/// Draws at most one block.
void globe_draw(const render_map *map, ring_scratch *scratch, const render_canvas *block);

/// Draws at most one block, as render_map_draw does.
fwl_status side_draw(const render_map *map, fwl_context *context, ring_scratch *scratch,
                     const render_canvas *block, uint64_t *biome_counts, fwl_error *error);

/// Sets the range, if the view has none.
fwl_status graph_calibrate(render_map *map, fwl_context *context, fwl_error *error);

/// Draws at most one block.
fwl_status graph_draw(const render_map *map, fwl_context *context, const render_canvas *block,
                      fwl_error *error);

#endif
