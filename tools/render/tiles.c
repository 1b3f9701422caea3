// Draws tiles: works out the look of each, then shows them as flat colours or as a scene.
#include "render/tiles.h"

#include <string.h>

enum { LAGOON_HEX = 0x62BFC9 };

/// How much of the overview's hill shading shows on dry ground, and through water.
static const float LAND_RELIEF = 0.5F;
/// Close up, a slope fills much of the picture, and deep shade would look like a stain.
static const float CLOSE_RELIEF = 0.3F;
static const float WATER_RELIEF = 0.08F;
/// The depth, as a share of the typical one, at which water is halfway to its deep colour.
static const float SHALLOWS_DEPTH = 0.12F;
/// A plant's part in the colour of its tile, where it is too small for a sprite.
static const float PLANT_COVER = 0.7F;

// ---- Styles -------------------------------------------------------------------------------------

/// An unlit tile is dim and blue, but can still be made out.
static color lamplight(const fwl_world *world, uint32_t index, const fwl_entry *tile) {
    const color dark = {0.36F, 0.41F, 0.6F};
    const color lit = {1, 1, 1};
    for (uint32_t i = 0; i < tile->property_count; i++) {
        fwl_property property = {.size = sizeof property};
        if (fwl_world_get_property(world, FWL_KIND_TILE, index, i, &property, NULL) == FWL_OK &&
            strcmp(property.name, "light") == 0 && !property.text) {
            return color_mix(dark, lit, (float)fmin(fmax(property.number, 0), 1));
        }
    }
    return lit;
}

static tile_wetting wetting_of(const fwl_entry *tile) {
    const sprite *shape = sprite_named(tile->text);
    const bool is_ground = tile->flags & FWL_ENTRY_DRY_GROUND;
    if (shape->form == SPRITE_WATER) {
        return TILE_IS_WATER;
    }
    if (!(tile->flags & FWL_ENTRY_WATER_TILE)) {
        return is_ground ? TILE_IS_BED : TILE_STAYS_DRY;
    }
    if (shape->form == SPRITE_POOL || strcmp(shape->name, "ice") == 0) {
        return TILE_STAYS_DRY;
    }
    const bool is_plain = !shape->name[0] || strcmp(shape->name, "plain") == 0;
    return is_plain && !is_ground ? TILE_IS_WATER : TILE_IS_BED;
}

void tiles_list(render_map *map) {
    const fwl_world *world = map->view.world;
    for (uint32_t i = 0; i < map->tile_count; i++) {
        fwl_entry entry = world_entry(world, FWL_KIND_TILE, i);
        bool is_dimmed = map->view.level > 0 && !map->view.channel;
        tile_style *style = &map->tiles[i];
        *style = (tile_style){.name = entry.name,
                              .shape = sprite_named(entry.text),
                              .wetting = wetting_of(&entry),
                              .tint = color_from_hex(entry.color),
                              .light = is_dimmed ? lamplight(world, i, &entry) : (color){1, 1, 1}};
        style->hex = color_to_hex(color_filter(style->tint, style->light));
        uint32_t biome = 0;
        map->has_sprites |= entry.text[0] != '\0';
        map->has_own_tiles |= entry.text[0] || fwl_world_find(world, FWL_KIND_BIOME, entry.name,
                                                              &biome, NULL) != FWL_OK;
    }
}

// ---- Cells --------------------------------------------------------------------------------------

static void span_along(double origin, double step, int64_t first_pixel, uint32_t pixels,
                       int64_t *first, int *count) {
    const int64_t edge = (int64_t)FWL_MAX_COORDINATE;
    int64_t base = (int64_t)floor(origin);
    int64_t low = base + offset_along(origin, step, first_pixel, base).cell - TILE_MARGIN;
    int64_t high =
        base + offset_along(origin, step, first_pixel + pixels - 1, base).cell + TILE_MARGIN;
    *first = low < -edge ? -edge : low;
    *count = (int)((high > edge ? edge : high) - *first + 1);
}

static fwl_status fill_window(const tile_window *window, fwl_context *context, fwl_error *error) {
    const map_channels *channels = &window->map->channels;
    tile_scratch *cells = window->scratch;
    fwl_grid grid = {.size = sizeof grid,
                     .x = (double)window->x,
                     .y = (double)window->y,
                     .columns = (uint32_t)window->columns,
                     .rows = (uint32_t)window->rows,
                     .level = window->map->view.level};
    const fwl_output outputs[] = {
        float_output(channels->height, cells->height, WINDOW_CELLS),
        float_output(channels->water, cells->water, WINDOW_CELLS),
        index_output(channels->biome, cells->biome, WINDOW_CELLS),
        index_output(channels->tile, cells->tile, WINDOW_CELLS),
        index_output(channels->ground_tile, cells->ground, WINDOW_CELLS),
        index_output(channels->base_biome, cells->base_biome, WINDOW_CELLS),
        float_output(channels->river_distance, cells->river_distance, WINDOW_CELLS),
    };
    uint32_t count = sizeof outputs / sizeof *outputs - (window->map->valley == 0);
    return fwl_fill_grid(context, &grid, outputs, count, error);
}

/// @return The tile that is a cell's ground, or NULL if both of its tiles stand up.
static const tile_style *ground_at(const tile_window *window, uint32_t at) {
    const tile_style *top = &window->map->tiles[window->scratch->tile[at]];
    const tile_style *under = &window->map->tiles[window->scratch->ground[at]];
    if (sprite_is_ground(top->shape)) {
        return top;
    }
    return sprite_is_ground(under->shape) ? under : NULL;
}

/// Where a cell has no ground of its own, it borrows a neighbour's, the southern one first.
static void choose_ground(const tile_window *window, int column, int row, cell_style *style) {
    static const int steps[][2] = {{0, 0},   {0, -1}, {-1, 0}, {1, 0}, {0, 1},
                                   {-1, -1}, {1, -1}, {-1, 1}, {1, 1}};
    for (size_t i = 0; i < sizeof steps / sizeof *steps; i++) {
        const tile_style *ground =
            ground_at(window, window_index(window, column + steps[i][0], row + steps[i][1]));
        if (ground) {
            *style = (cell_style){.ground = ground->shape, .soil = ground, .tint = ground->tint};
            return;
        }
    }
    const tile_style *own =
        &window->map->tiles[window->scratch->ground[window_index(window, column, row)]];
    *style =
        (cell_style){.ground = sprite_named(""), .soil = own, .tint = color_scale(own->tint, 0.6F)};
}

/// Water has its tile's colour. Over a bed, it looks as it does from afar, and so does a sea's dry
/// ground.
static void flood(const tile_window *window, uint32_t at, cell_style *style) {
    const render_map *map = window->map;
    const float depth = map->view.level == 0 ? window->scratch->water[at] : 0;
    const biome_style *biome = &map->biomes[window->scratch->biome[at]];
    const tile_wetting wetting = style->soil->wetting;
    if (style->ground->form != SPRITE_WATER && (depth <= 0 || wetting == TILE_STAYS_DRY)) {
        const bool is_beach = depth <= 0 && biome->is_sea && !style->ground->name[0] &&
                              strcmp(style->soil->name, biome->name) == 0;
        style->tint = is_beach ? biome->dry : style->tint;
        return;
    }
    const bool has_tile = wetting == TILE_IS_WATER;
    bool is_fresh = map->valley > 0 && window->scratch->river_distance[at] == 0;
    biome = is_fresh ? &map->biomes[window->scratch->base_biome[at]] : biome;
    color deep = has_tile ? color_scale(style->tint, 0.8F) : biome->deep;
    color shallow =
        has_tile ? color_mix(style->tint, color_from_hex(LAGOON_HEX), 0.3F) : biome->shallow;
    if (depth > 0) {
        style->tint =
            color_mix(shallow, deep, depth / (depth + SHALLOWS_DEPTH * map->typical_depth));
    }
    style->ground = sprite_named("water");
    style->soil = NULL;
}

static color daylight(const tile_window *window, int column, int row) {
    neighbourhood around;
    for (int j = 0; j < 3; j++) {
        for (int i = 0; i < 3; i++) {
            around.at[j][i] = window_index(window, column + i - 1, row + j - 1);
        }
    }
    float relief = window->map->mode == MAP_SPRITES ? CLOSE_RELIEF : LAND_RELIEF;
    relief = window->scratch->water[around.at[1][1]] > 0 ? WATER_RELIEF : relief;
    return color_mix((color){1, 1, 1}, terrain_light(window->map, window->scratch->height, &around),
                     relief);
}

static void style_cells(const tile_window *window) {
    const render_map *map = window->map;
    for (int row = 0; row < window->rows; row++) {
        for (int column = 0; column < window->columns; column++) {
            uint32_t at = window_index(window, column, row);
            cell_style *style = &window->scratch->styles[at];
            choose_ground(window, column, row, style);
            flood(window, at, style);
            style->top = &map->tiles[window->scratch->tile[at]];
            style->light = map->view.level > 0 ? style->top->light : daylight(window, column, row);
        }
    }
}

// ---- Pixels -------------------------------------------------------------------------------------

static color flat_color(const cell_style *style) {
    color tint = style->tint;
    if (!sprite_is_ground(style->top->shape)) {
        tint = color_mix(tint, style->top->tint,
                         style->top->shape->form == SPRITE_PLANT ? PLANT_COVER : 1);
    }
    return color_lit(tint, style->light);
}

fwl_status tiles_draw(const render_map *map, fwl_context *context, tile_scratch *scratch,
                      const render_canvas *block, uint64_t *biome_counts, fwl_error *error) {
    const fwl_grid pixels = canvas_grid(&map->view, block);
    tile_window window = {.map = map, .scratch = scratch};
    span_along(pixels.x, pixels.step, pixels.first_column, pixels.columns, &window.x,
               &window.columns);
    span_along(pixels.y, pixels.step, pixels.first_row, pixels.rows, &window.y, &window.rows);
    fwl_status status = fill_window(&window, context, error);
    if (status != FWL_OK) {
        return status;
    }
    style_cells(&window);
    paint_target target = {.box = canvas_box(block), .colors = scratch->target};
    if (map->mode == MAP_SPRITES) {
        scene_paint(&window, &target);
    }
    const color *painted = target.colors;
    for (int row = 0; row < target.box.height; row++) {
        uint8_t *pixel = block->pixels + (size_t)row * block->row_stride;
        int north = row_offset(&window, target.box.y + row).cell;
        for (int column = 0; column < target.box.width;
             column++, painted++, pixel += RENDER_PIXEL_BYTES) {
            uint32_t at =
                window_index(&window, column_offset(&window, target.box.x + column).cell, north);
            color shown = map->mode == MAP_SPRITES ? *painted : flat_color(&scratch->styles[at]);
            color_store(&map->encoder, shown, 0.5F, pixel);
            if (biome_counts) {
                biome_counts[scratch->biome[at]]++;
            }
        }
    }
    return FWL_OK;
}
