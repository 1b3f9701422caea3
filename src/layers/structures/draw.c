// Drawing the structures' layouts into a block's tiles.
#include "layers/structures/draw.h"

#include "layers/ground/layer.h"
#include "layers/structures/layout.h"

/// Flattening can make a tile rule choose a solid tile, which must not block the way in.
static uint16_t walkable_ground(fwl_sampler *sampler, uint32_t index) {
    const fwl_recipe *recipe = sampler->world->recipe;
    const uint16_t tile = (uint16_t)sampler->tiling->floors.values[index];
    return fwl_is_solid(recipe, tile)
               ? fwl_walkable_tile_of(recipe, (uint32_t)fwl_block_biomes(sampler)[index])
               : tile;
}

static void draw_site(void *user, const fwl_site *site, fwl_rectangle part) {
    fwl_sampler *sampler = user;
    fwl_tiling *tiling = sampler->tiling;
    const fwl_samples *samples = &sampler->frame.samples;
    const fwl_layout *layout = fwl_layout_of(sampler->context, site);
    const bool is_removed = fwl_is_site_removed(&sampler->edits, site);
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
                const uint16_t ground = site->type->habitat.kind == FWL_ON_LAND
                                            ? walkable_ground(sampler, index)
                                            : (uint16_t)tiling->floors.values[index];
                tiling->floors.values[index] = (float)(floor == FWL_NO_TILE ? ground : floor);
                tiling->tiles.values[index] = (float)(tile == FWL_NO_TILE ? ground : tile);
                if (is_removed) {
                    fwl_mark_removed(sampler, index);
                }
            }
        }
    }
}

void fwl_draw_structures(fwl_sampler *sampler, fwl_tiling *tiling) {
    if (tiling->level == 0) {
        fwl_visit_sites(fwl_sites_of(sampler->context), sampler, false, draw_site, sampler);
    }
}
