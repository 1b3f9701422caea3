// Each step draws over the last: the ground, its rock, caves, resources, structures and edits.
#include "layers/side_view/block.h"

#include "layers/ring_caves/systems.h"
#include "layers/side_view/rock.h"
#include "layers/structures/layout.h"

static uint16_t open_tile(const fwl_side_view *view, const fwl_column *column, int64_t y) {
    const fwl_ring *ring = view->surface->ring;
    return y >= column->top && (double)y < view->surface->world->recipe->info.sea_level
               ? ring->biomes[column->biome].water_tile
               : ring->air_tile;
}

static uint16_t stratum_tile(const fwl_ring *ring, const fwl_column *column, int64_t depth) {
    const fwl_strata *biome = &ring->biomes[column->biome];
    if (depth < column->snow) {
        return ring->snow.tile;
    }
    uint32_t stratum = 0;
    while (stratum + 1 < biome->count && depth >= column->bottoms[stratum]) {
        stratum++;
    }
    return biome->strata[stratum].tile;
}

static void draw_ring_ground(fwl_side_view *view, bool with_strata) {
    fwl_side_block *block = &view->block;
    const fwl_ring *ring = view->surface->ring;
    for (uint32_t i = 0; i < block->column_count; i++) {
        const fwl_column *column = &block->columns[i];
        for (uint32_t j = 0; j < block->row_count; j++) {
            const int64_t depth = column->top - 1 - block->rows[j];
            block->grounds[i][j] = depth < 0     ? open_tile(view, column, block->rows[j])
                                   : with_strata ? stratum_tile(ring, column, depth)
                                                 : ring->snow.tile;
        }
    }
}

static void draw_ring_caves(fwl_side_view *view) {
    fwl_side_block *block = &view->block;
    const fwl_ring *ring = view->surface->ring;
    for (uint32_t i = 0; i < block->column_count; i++) {
        const fwl_column_caves caves = fwl_caves_of_column(view->context, block->columns[i].x);
        const fwl_cave_span *span = caves.spans;
        for (uint32_t j = 0; j < block->row_count && span != caves.end; j++) {
            const int64_t y = block->rows[j] - caves.south;
            while (span + 1 < caves.end && y > span->last) {
                span++;
            }
            if (y >= span->first && y <= span->last) {
                block->grounds[i][j] = y < span->water_end ? ring->water_tile : ring->air_tile;
            }
        }
    }
}

static void draw_ring_resources(fwl_side_view *view) {
    fwl_side_block *block = &view->block;
    for (uint32_t i = 0; i < block->column_count; i++) {
        const fwl_column *column = &block->columns[i];
        const uint16_t tile = fwl_has_resource(column, &view->context->sampler.edits)
                                  ? view->resources.types[column->resource].tile
                                  : FWL_NO_TILE;
        for (uint32_t j = 0; tile != FWL_NO_TILE && j < block->row_count; j++) {
            block->tiles[i][j] = block->rows[j] == column->resource_y ? tile : block->tiles[i][j];
        }
    }
}

static void draw_ring_site(void *user, const fwl_site *site, uint32_t i) {
    fwl_side_view *view = user;
    fwl_side_block *block = &view->block;
    const int64_t x = block->columns[i].x;
    for (uint32_t j = 0; j < block->row_count; j++) {
        if (fwl_region_holds(site->footprint, x, block->rows[j])) {
            const fwl_layout *layout = fwl_layout_of(view->context, site);
            const int64_t cell = (block->rows[j] - site->footprint.south) * layout->columns + x -
                                 site->footprint.west;
            const bool is_bare = layout->tiles[cell] == FWL_NO_TILE ||
                                 fwl_is_site_removed(&view->context->sampler.edits, site);
            block->grounds[i][j] =
                layout->floors[cell] == FWL_NO_TILE ? block->grounds[i][j] : layout->floors[cell];
            block->tiles[i][j] = is_bare ? block->grounds[i][j] : layout->tiles[cell];
        }
    }
}

/// A shape takes the tiles whose middles it holds, and a tile edit its own too.
static void edit_ring_tile(fwl_side_view *view, const fwl_record *record, uint32_t i, uint32_t j) {
    fwl_side_block *block = &view->block;
    const int64_t x = block->columns[i].x * FWL_UNIT - record->x;
    const int64_t y = block->rows[j] * FWL_UNIT - record->y;
    const bool is_own =
        fwl_is_among(record, FWL_TILE_EDITS) && fwl_tile_of(-x) == 0 && fwl_tile_of(-y) == 0;
    uint16_t *ground = &block->grounds[i][j];
    uint16_t *tile = &block->tiles[i][j];
    if (!is_own && fwl_record_distance(record, x + FWL_UNIT / 2, y + FWL_UNIT / 2, 0) > 0) {
        return;
    }
    const bool is_dug = record->type == FWL_EDIT_DIG;
    const uint16_t laid = !is_dug ? record->index
                          : fwl_is_solid(view->surface->world->recipe, *ground)
                              ? open_tile(view, &block->columns[i], block->rows[j])
                              : *ground;
    const bool stays = record->type == FWL_EDIT_GROUND_TILE && *tile != *ground;
    *tile = stays ? *tile : laid;
    *ground = record->type == FWL_EDIT_TILE ? *ground : laid;
}

static void edit_ring_cell(void *user, const fwl_edit_cell *cell) {
    const fwl_side_block *block = &((fwl_side_view *)user)->block;
    for (const fwl_record *record = cell->records; record < cell->end; record++) {
        const fwl_region own = fwl_record_bounds(record);
        const fwl_region bounds = {
            fwl_max_i64(own.west, cell->bounds.west), fwl_max_i64(own.south, cell->bounds.south),
            fwl_min_i64(own.east, cell->bounds.east), fwl_min_i64(own.north, cell->bounds.north)};
        for (uint32_t i = 0; fwl_is_among(record, FWL_SIDE_EDITS) && i < block->column_count; i++) {
            const int64_t x = block->columns[i].x * FWL_UNIT;
            for (uint32_t j = 0; x >= bounds.west && x < bounds.east && j < block->row_count; j++) {
                if (fwl_region_holds(bounds, x, block->rows[j] * FWL_UNIT)) {
                    edit_ring_tile(user, record, i, j);
                }
            }
        }
    }
}

static void draw_ring_edits(fwl_side_view *view) {
    const fwl_side_block *block = &view->block;
    fwl_region bounds = {INT64_MAX, block->rows[0], 0, block->rows[block->row_count - 1] + 1};
    for (uint32_t i = 0; i < block->column_count; i++) {
        bounds.west = fwl_min_i64(bounds.west, block->columns[i].x);
        bounds.east = fwl_max_i64(bounds.east, block->columns[i].x + 1);
    }
    fwl_visit_edit_cells(&view->context->sampler.edits, fwl_region_to_fixed(bounds), FWL_SIDE_EDITS,
                         edit_ring_cell, view);
}

void fwl_draw_side_block(fwl_side_view *view, uint32_t wanted) {
    fwl_side_block *block = &view->block;
    draw_ring_ground(view, wanted & FWL_WITH_STRATA);
    if (view->caves && wanted & FWL_WITH_STRATA) {
        fwl_draw_ring_rock(view);
    }
    if (view->caves && !view->is_coarse) {
        draw_ring_caves(view);
    }
    for (uint32_t i = 0; i < block->column_count; i++) {
        memcpy(block->tiles[i], block->grounds[i], block->row_count * sizeof **block->tiles);
    }
    if (wanted & FWL_WITH_RESOURCES) {
        draw_ring_resources(view);
    }
    fwl_visit_column_sites(view, block->columns, block->column_count, draw_ring_site, view);
    if (view->context->sampler.edits.root) {
        draw_ring_edits(view);
    }
}
