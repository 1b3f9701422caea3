// Prepares a view for drawing, and splits any rectangle of it into blocks.
#include "render/map.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

size_t render_scratch_bytes(void) {
    return sizeof(render_scratch);
}

bool render_shows_tiles(const render_view *view) {
    return view->step <= 1 && !view->channel && !view->cut && !view->is_globe;
}

static void list_biomes(render_map *map) {
    for (uint32_t i = 0; i < map->biome_count; i++) {
        fwl_entry entry = world_entry(map->view.world, FWL_KIND_BIOME, i);
        map->biomes[i] = (biome_style){
            .name = entry.name, .hex = entry.color, .is_overlay = entry.flags & FWL_ENTRY_OVERLAY};
    }
}

static void list_materials(render_map *map) {
    for (uint32_t i = 0; i < map->material_count; i++) {
        fwl_entry entry = world_entry(map->view.world, FWL_KIND_MATERIAL, i);
        map->materials[i] = (material_style){entry.name, entry.color, color_from_hex(entry.color)};
    }
}

static map_mode mode_without_channel(const render_map *map) {
    const double coarsest_sprite_step = 0.25;
    if (map->view.cut) {
        return MAP_BLOCKS;
    }
    if (map->view.step > 1 || !(map->has_own_tiles || map->view.tileset || map->view.level > 0)) {
        return map->view.level > 0 ? MAP_TILES : MAP_TERRAIN;
    }
    return map->has_sprites && map->view.step <= coarsest_sprite_step ? MAP_SPRITES : MAP_MOSAIC;
}

static map_channels find_channels(const fwl_world *world) {
    map_channels channels = {.height = channel_index(world, "height"),
                             .base_height = channel_index(world, "base_height"),
                             .base_biome = channel_index(world, "base_biome"),
                             .water = channel_index(world, "water"),
                             .river_distance = channel_index(world, "river_distance"),
                             .river_width = channel_index(world, "river_width"),
                             .road_distance = channel_index(world, "road_distance"),
                             .biome = channel_index(world, "biome"),
                             .tile = channel_index(world, "tile"),
                             .ground_tile = channel_index(world, "ground_tile"),
                             .tile_mask = channel_index(world, "tile_mask")};
    for (int slot = 0; slot < SPLAT_SLOTS; slot++) {
        char name[40];
        snprintf(name, sizeof name, "splat_biome:%d", slot);
        channels.splat_biome[slot] = channel_index(world, name);
        snprintf(name, sizeof name, "splat_weight:%d", slot);
        channels.splat_weight[slot] = channel_index(world, name);
        snprintf(name, sizeof name, "splat_material:%d", slot);
        channels.splat_material[slot] = channel_index(world, name);
        snprintf(name, sizeof name, "splat_material_weight:%d", slot);
        channels.splat_material_weight[slot] = channel_index(world, name);
    }
    return channels;
}

static fwl_status prepare_terrain(render_map *map, fwl_context *context, fwl_error *error) {
    map->mode = mode_without_channel(map);
    map->channel = map->channels.tile;
    map->relief_step = map->mode == MAP_TERRAIN || map->view.cut ? map->view.step : 1;
    const fwl_status status = map->view.cut ? blocks_prepare(map, error) : FWL_OK;
    if (status != FWL_OK || map->view.cut == RENDER_SECTION) {
        return status;
    }
    const render_map *calibrated = map->view.calibrated;
    map->valley = (float)map->info.river_valley;
    if (!calibrated) {
        return terrain_calibrate(map, context, error);
    }
    map->exaggeration = calibrated->exaggeration;
    map->typical_depth = calibrated->typical_depth;
    memcpy(map->biomes, calibrated->biomes, map->biome_count * sizeof *map->biomes);
    return FWL_OK;
}

static fwl_status prepare_channel(render_map *map, fwl_context *context, fwl_error *error) {
    const fwl_world *world = map->view.world;
    fwl_status status =
        fwl_world_find(world, FWL_KIND_CHANNEL, map->view.channel, &map->channel, error);
    if (status != FWL_OK) {
        return status;
    }
    fwl_entry entry = world_entry(world, FWL_KIND_CHANNEL, map->channel);
    map->view.channel = entry.name; // The caller's copy need not outlive the map.
    map->mode = entry.flags & FWL_ENTRY_HOLDS_BIOMES ? MAP_BIOMES : MAP_VALUES;
    map->mode = entry.flags & FWL_ENTRY_HOLDS_TILES ? MAP_TILES : map->mode;
    map->mode = entry.flags & FWL_ENTRY_HOLDS_MATERIALS ? MAP_MATERIALS : map->mode;
    if (map->mode != MAP_VALUES) {
        return FWL_OK;
    }
    if (map->info.circumference > 0 && !map->view.cut && strcmp(entry.name, "tile_mask") != 0 &&
        !(entry.flags & FWL_ENTRY_VOLUMETRIC)) {
        map->mode = MAP_GRAPH;
        status = graph_calibrate(map, context, error);
    }
    return status == FWL_OK ? channel_calibrate(map, context, error) : status;
}

static fwl_status prepare(render_map *map, fwl_context *context, fwl_error *error) {
    map->info = world_info(map->view.world);
    map->channels = find_channels(map->view.world);
    color_encoder_init(&map->encoder);
    list_biomes(map);
    list_materials(map);
    tiles_list(map);
    fwl_status status = marks_place(&map->view, &map->marks, error);
    if (status != FWL_OK) {
        return status;
    }
    if (map->view.channel) {
        return prepare_channel(map, context, error);
    }
    return map->info.circumference > 0 && !map->view.cut ? ring_prepare(map, context, error)
                                                         : prepare_terrain(map, context, error);
}

fwl_status render_map_create(const render_view *view, fwl_context *context, render_map **map,
                             fwl_error *error) {
    uint32_t biome_count = fwl_world_count(view->world, FWL_KIND_BIOME);
    *map = calloc(1, sizeof(render_map) + biome_count * sizeof(biome_style));
    if (!*map) {
        return render_out_of_memory(error);
    }
    (*map)->view = *view;
    (*map)->view.tileset = render_shows_tiles(view) ? view->tileset : NULL;
    (*map)->biome_count = biome_count;
    (*map)->tile_count = fwl_world_count(view->world, FWL_KIND_TILE);
    (*map)->tiles = calloc((*map)->tile_count + 1, sizeof(tile_style));
    (*map)->material_count = fwl_world_count(view->world, FWL_KIND_MATERIAL);
    (*map)->materials = calloc((*map)->material_count + 1, sizeof(material_style));
    fwl_status status = (*map)->tiles && (*map)->materials ? prepare(*map, context, error)
                                                           : render_out_of_memory(error);
    if (status != FWL_OK) {
        render_map_destroy(*map);
        *map = NULL;
    }
    return status;
}

void render_map_destroy(render_map *map) {
    if (map) {
        marks_release(&map->marks);
        ring_release(map->ring);
        free(map->tiles);
        free(map->materials);
    }
    free(map);
}

const char *render_map_tile_channel(const render_map *map) {
    if (map->mode == MAP_BLOCKS) {
        return "block";
    }
    if (map->mode != MAP_TILES && map->mode != MAP_MOSAIC && map->mode != MAP_SPRITES &&
        map->mode != MAP_SIDE) {
        return NULL;
    }
    return map->view.channel ? map->view.channel : "tile";
}

static render_canvas block_at(const render_canvas *canvas, uint32_t column, uint32_t row) {
    uint32_t columns = canvas->columns - column;
    uint32_t rows = canvas->rows - row;
    return (render_canvas){
        .column = canvas->column + column,
        .row = canvas->row + row,
        .columns = columns < RENDER_BLOCK_COLUMNS ? columns : RENDER_BLOCK_COLUMNS,
        .rows = rows < RENDER_BLOCK_ROWS ? rows : RENDER_BLOCK_ROWS,
        .row_stride = canvas->row_stride,
        .pixels = canvas->pixels + row * canvas->row_stride + (size_t)column * RENDER_PIXEL_BYTES,
    };
}

static fwl_status draw_block(const render_map *map, fwl_context *context, render_scratch *scratch,
                             const render_canvas *block, uint64_t *counts, fwl_error *error) {
    if (map->view.tileset) {
        return tileset_draw(&map->view, context, block, counts, error);
    }
    switch (map->mode) {
    case MAP_TERRAIN:
        return terrain_draw(map, context, &scratch->grid, block, counts, error);
    case MAP_MOSAIC:
    case MAP_SPRITES:
        return tiles_draw(map, context, &scratch->tiles, block, counts, error);
    case MAP_BLOCKS:
        return blocks_draw(map, context, &scratch->grid, block, counts, error);
    case MAP_GLOBE:
        globe_draw(map, &scratch->ring, block);
        return FWL_OK;
    case MAP_SIDE:
        return side_draw(map, context, &scratch->ring, block, counts, error);
    case MAP_GRAPH:
        return graph_draw(map, context, block, error);
    default:
        return channel_draw(map, context, &scratch->grid, block, counts, error);
    }
}

fwl_status render_map_draw(const render_map *map, fwl_context *context, render_scratch *scratch,
                           const render_canvas *canvas, uint64_t *counts, fwl_error *error) {
    for (uint32_t row = 0; row < canvas->rows; row += RENDER_BLOCK_ROWS) {
        for (uint32_t column = 0; column < canvas->columns; column += RENDER_BLOCK_COLUMNS) {
            render_canvas block = block_at(canvas, column, row);
            fwl_status status = draw_block(map, context, scratch, &block, counts, error);
            if (status != FWL_OK) {
                return status;
            }
        }
    }
    marks_draw(&map->marks, canvas);
    if (map->view.cut == RENDER_SECTION && map->view.shows_axes) {
        axes_draw(&map->view, canvas);
    }
    return FWL_OK;
}
