// Laying a structure out, part by part, and keeping the latest layouts.
#include "layers/structures/layout.h"

#include "layers/structures/parts/drawing.h"

#include <string.h>

void fwl_layouts_create(fwl_layouts *layouts, fwl_arena *arena, fwl_terrain *probe) {
    const fwl_world *world = probe->world;
    layouts->world = world;
    layouts->probe = probe;
    if (world->recipe->content.structure_names.count > 0) {
        layouts->layouts = fwl_arena_take_buffer(arena, FWL_KNOWN_LAYOUTS, sizeof(fwl_layout));
        layouts->scratch = fwl_arena_take_buffer(arena, 1, sizeof *layouts->scratch);
    }
}

uint32_t fwl_loot_table_of(const fwl_structure *structure, uint16_t tile) {
    for (uint32_t n = 0; n < structure->container_count; n++) {
        if (structure->containers[n].from == tile) {
            return structure->containers[n].to;
        }
    }
    return FWL_NOT_FOUND;
}

static void draw_extent(fwl_drawing *drawing, int32_t side, int32_t *first, int32_t *count) {
    const fwl_part *part = drawing->part;
    const double share = fwl_roll(&drawing->dice, part->size.low, part->size.high);
    *count = (int32_t)fwl_clamp(share * (side - 2) + 0.5, 1, side - 2);
    *first = part->anywhere ? fwl_roll_whole(&drawing->dice, 1, side - 1 - *count)
                            : side / 2 - *count / 2;
}

/// @return Whether the site has the part.
static bool start_part(fwl_drawing *drawing, const fwl_structure *structure, const fwl_site *site,
                       uint32_t part) {
    const fwl_region footprint = site->footprint;
    fwl_box *area = &drawing->area;
    drawing->part = &structure->parts[part];
    drawing->dice = fwl_site_dice(site, FWL_SITE_PARTS, part);
    draw_extent(drawing, (int32_t)(footprint.east - footprint.west), &area->x, &area->columns);
    draw_extent(drawing, (int32_t)(footprint.north - footprint.south), &area->y, &area->rows);
    return fwl_roll_chance(&drawing->dice, drawing->part->chance);
}

bool fwl_find_crater(const fwl_structure *structure, const fwl_site *site, uint32_t part,
                     fwl_crater *crater) {
    fwl_drawing drawing = {0};
    const bool has_part = start_part(&drawing, structure, site, part);
    *crater = fwl_roll_crater(&drawing);
    return has_part;
}

static void find_river(const fwl_layouts *layouts, const fwl_site *site, size_t columns) {
    fwl_terrain *probe = layouts->probe;
    for (fwl_sweep sweep = fwl_sweep_tiles(probe, site->footprint, false);
         fwl_next_block(&sweep);) {
        const float *distances = fwl_block_carved(probe, FWL_CARVED_DISTANCE);
        for (uint32_t j = 0; j < sweep.block.rows; j++) {
            bool *is_wet =
                layouts->scratch->is_wet + (sweep.block.row + j) * columns + sweep.block.column;
            for (uint32_t i = 0; i < sweep.block.columns; i++) {
                is_wet[i] = distances[fwl_value_index(probe, i, j)] == 0;
            }
        }
    }
}

static void lay_out(const fwl_layouts *layouts, const fwl_site *site, fwl_layout *layout) {
    // In the order of fwl_part_kind.
    static void (*const generators[])(fwl_drawing *) = {
        fwl_draw_rooms,   fwl_draw_huts,    fwl_draw_shell, fwl_draw_template,
        fwl_draw_changes, fwl_draw_changes, fwl_draw_crater};
    const fwl_content *content = &layouts->world->recipe->content;
    const fwl_structure *structure = &content->structures[site->structure];
    layout->columns = (int32_t)(site->footprint.east - site->footprint.west);
    layout->rows = (int32_t)(site->footprint.north - site->footprint.south);
    const size_t bytes = (size_t)layout->columns * (size_t)layout->rows * sizeof *layout->tiles;
    memset(layout->tiles, 0xFF, bytes);
    memset(layout->floors, 0xFF, bytes);
    fwl_drawing drawing = {.content = content, .layout = layout, .scratch = layouts->scratch};
    for (uint32_t n = 0; n < structure->part_count; n++) {
        if (start_part(&drawing, structure, site, n)) {
            generators[drawing.part->kind](&drawing);
        }
    }
    int32_t shaft = 0;
    if (site->structure == content->underground.entrance) {
        shaft = fwl_cell_at(&drawing, layout->columns / 2, layout->rows / 2);
        layout->tiles[shaft] = content->underground.shaft;
    }
    memset(layouts->scratch->is_wet, false, (size_t)layout->columns * (size_t)layout->rows);
    if (site->pad.has_river) {
        find_river(layouts, site, (size_t)layout->columns);
    }
    fwl_open_access(&drawing, structure, shaft);
}

const fwl_layout *fwl_layout_of(fwl_layouts *layouts, const fwl_site *site) {
    for (uint32_t n = 0; n < fwl_min_u32(layouts->made, FWL_KNOWN_LAYOUTS); n++) {
        const fwl_site *known = &layouts->sites[n];
        if (known->x == site->x && known->y == site->y && known->structure == site->structure) {
            return &layouts->layouts[n];
        }
    }
    const uint32_t slot = layouts->made++ % FWL_KNOWN_LAYOUTS;
    layouts->sites[slot] = *site;
    lay_out(layouts, site, &layouts->layouts[slot]);
    return &layouts->layouts[slot];
}
