// Drawing the ground, the structures or the mines, and then the resources, into one plane.
#include "layers/tiles.h"

#include <string.h>

/// Levelling can make a tile rule choose a solid tile, which must not block the way in.
static uint16_t walkable_ground(fwl_context *context, uint32_t index) {
    const fwl_recipe *recipe = context->world->recipe;
    const fwl_biome *biome = &recipe->biomes[(uint32_t)context->terrain.biomes[index]];
    uint16_t tile = (uint16_t)context->tiling->floors.values[index];
    for (uint32_t n = biome->tile_rule_count; n > 0 && fwl_is_solid(&recipe->content, tile); n--) {
        tile = biome->tile_rules[n - 1].tile;
    }
    return tile;
}

static void draw_site(void *user, const fwl_site *site, fwl_rectangle part) {
    fwl_context *context = user;
    fwl_tiling *tiling = context->tiling;
    const fwl_samples *samples = &context->terrain.frame.samples;
    const fwl_layout *layout = fwl_layout_of(&context->layouts, site);
    for (uint32_t j = part.row; j < part.row + part.rows; j++) {
        const int64_t y = fwl_tile_of(fwl_y_at(samples, part.column, j));
        for (uint32_t i = part.column; i < part.column + part.columns; i++) {
            const int64_t x = fwl_tile_of(fwl_position(&samples->x, i));
            const uint32_t index = j * samples->stride + i;
            tiling->is_free[index] = false;
            if (fwl_region_holds(site->footprint, x, y)) {
                const int64_t cell =
                    (y - site->footprint.south) * layout->columns + x - site->footprint.west;
                const uint16_t floor = layout->floors[cell];
                const uint16_t tile = layout->tiles[cell];
                const uint16_t ground = walkable_ground(context, index);
                tiling->floors.values[index] = (float)(floor == FWL_NO_TILE ? ground : floor);
                tiling->tiles.values[index] = (float)(tile == FWL_NO_TILE ? ground : tile);
            }
        }
    }
}

static void draw_mine(void *user, const fwl_site *site, fwl_rectangle part) {
    fwl_context *context = user;
    fwl_tiling *tiling = context->tiling;
    const fwl_underground *underground = context->mines.underground;
    // In the order of fwl_mine_cell.
    const uint16_t tiles[] = {underground->rock, underground->floor, underground->lit_floor,
                              underground->shaft, underground->ladder};
    const fwl_samples *samples = &context->terrain.frame.samples;
    const fwl_region region = fwl_mine_region(context->world, site);
    const uint8_t *cells = fwl_mine_level(&context->mines, site, tiling->level);
    for (uint32_t j = part.row; j < part.row + part.rows; j++) {
        const int64_t row = fwl_tile_of(fwl_y_at(samples, part.column, j)) - region.south;
        for (uint32_t i = part.column; i < part.column + part.columns; i++) {
            const int64_t column = fwl_tile_of(fwl_position(&samples->x, i)) - region.west;
            const uint8_t cell = cells[row * (region.east - region.west) + column];
            const uint32_t index = j * samples->stride + i;
            tiling->is_free[index] = cell == FWL_MINE_FLOOR || cell == FWL_MINE_LIT;
            tiling->tiles.values[index] = tiles[cell];
            tiling->floors.values[index] =
                (float)(cell > FWL_MINE_LIT ? underground->lit_floor : tiles[cell]);
        }
    }
}

const fwl_tiling *fwl_tile_block(fwl_context *context, uint32_t level) {
    fwl_terrain *terrain = &context->terrain;
    fwl_tiling *tiling = context->tiling;
    if (terrain->has.tiles && tiling->level == level) {
        return tiling;
    }
    const uint32_t count = terrain->frame.count;
    tiling->level = level;
    tiling->placed_count = 0;
    if (level == 0) {
        memcpy(tiling->floors.values, fwl_block_ground(terrain), count * sizeof(float));
    } else {
        context->world->kernels->fill(context->mines.underground->rock, count,
                                      tiling->floors.values);
    }
    memcpy(tiling->tiles.values, tiling->floors.values, count * sizeof(float));
    memset(tiling->is_free, level == 0, count);
    fwl_visit_sites(&context->sites, terrain, level > 0, level > 0 ? draw_mine : draw_site,
                    context);
    if (context->world->recipe->content.resource_names.count > 0 &&
        memchr(tiling->is_free, true, count)) {
        fwl_place_resources(context);
    }
    terrain->has.tiles = true;
    return tiling;
}
