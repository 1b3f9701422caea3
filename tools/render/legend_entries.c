// Draws the legend's lists of biomes, materials, tiles and marks, in as many columns as fit.
#include "render/legend_layout.h"
#include "render/map.h"
#include "render/number_format.h"

#include <stdio.h>

enum {
    SPRITE_SWATCH_SIDE = 18,
    MOST_SWATCH_PIXELS = SPRITE_SWATCH_SIDE * MAX_ZOOM,
    BACKDROP_HEX = 0x8A938C
};

typedef struct entry {
    const char *name; ///< NULL if it is left out.
    char amount[LABEL_BYTES];
    uint32_t hex;
    const tile_style *tile;  ///< Drawn as its sprite, if set.
    const mark_style *badge; ///< Drawn as a badge, if set.
} entry;

typedef struct entry_list {
    const render_legend *legend;
    uint32_t count;
    const char *widest_amount;
    double total; ///< That shares are of.
    entry (*entry_at)(const struct entry_list *list, uint32_t index);
} entry_list;

// ---- Entries ------------------------------------------------------------------------------------

static void format_share(uint64_t count, double total, char *label) {
    double percent = 100 * (double)count / total;
    if (count == 0) {
        snprintf(label, LABEL_BYTES, "-");
    } else if (percent < 0.1) {
        snprintf(label, LABEL_BYTES, "<0.1%%");
    } else {
        snprintf(label, LABEL_BYTES, "%s%%", format_decimals(percent, 1).text);
    }
}

static entry biome_entry(const entry_list *list, uint32_t index) {
    const render_legend *legend = list->legend;
    entry line = {.name = legend->map->biomes[index].name, .hex = legend->map->biomes[index].hex};
    format_share(legend->biome_counts ? legend->biome_counts[index] : 0, list->total, line.amount);
    return line;
}

static entry material_entry(const entry_list *list, uint32_t index) {
    const material_style *style = &list->legend->map->materials[index];
    return (entry){.name = style->name, .hex = style->hex};
}

static entry tile_entry(const entry_list *list, uint32_t index) {
    const render_map *map = list->legend->map;
    uint64_t count = list->legend->tile_counts[index];
    entry line = {.name = count ? map->tiles[index].name : NULL,
                  .hex = map->tiles[index].hex,
                  .tile =
                      map->mode == MAP_SPRITES || map->view.tileset ? &map->tiles[index] : NULL};
    format_share(count, list->total, line.amount);
    return line;
}

static entry mark_entry(const entry_list *list, uint32_t index) {
    const mark_style *style = &list->legend->map->marks.styles[index];
    entry line = {.name = style->found ? style->name : NULL, .badge = style};
    if (style->shown < style->found) {
        snprintf(line.amount, LABEL_BYTES, "%u of %u", style->shown, style->found);
    } else if (style->shape != BADGE_STAR) {
        snprintf(line.amount, LABEL_BYTES, "%u", style->found);
    }
    return line;
}

// ---- Swatches -----------------------------------------------------------------------------------

static void draw_sprite(const legend_layout *layout, const tile_style *tile, pixel_box box) {
    // Plants overhang their tiles, so they are drawn smaller and lower.
    double size = tile->shape->form == SPRITE_PLANT ? 0.75 / tile->shape->size : 1;
    sprite_cell cell = {.left = box.x + box.width * (1 - size) / 2,
                        .top = box.y + box.height * (1 - size) * 0.85,
                        .side = box.width * size,
                        .tint = tile->tint};
    box = canvas_clip(layout->canvas, box);
    color colors[MOST_SWATCH_PIXELS];
    for (int row = box.y; row < box.y + box.height; row++) {
        paint_target line = {.box = {box.x, row, box.width, 1}, .colors = colors};
        for (int i = 0; i < box.width; i++) {
            colors[i] = color_from_hex(BACKDROP_HEX);
        }
        for (sprite_layer layer = 0; layer < SPRITE_LAYER_COUNT; layer++) {
            sprite_paint(&line, tile->shape, &cell, layer);
        }
        for (int i = 0; i < box.width; i++) {
            canvas_fill(layout->canvas, (pixel_box){box.x + i, row, 1, 1}, color_to_hex(colors[i]));
        }
    }
}

static void draw_swatch(const legend_layout *layout, const render_map *map, const entry *line,
                        int x) {
    int zoom = layout->zoom;
    int side = SWATCH_SIDE * zoom;
    int top = layout->baseline + 2 * zoom - side;
    if (line->badge) {
        double radius = side * (line->badge->shape == BADGE_STAR ? 0.3 : 0.4);
        badge_draw(layout->canvas, line->badge, x + side / 2.0, top + side / 2.0, radius);
    } else if (line->tile) {
        int larger = SPRITE_SWATCH_SIDE * zoom;
        int overhang = (larger - side) / 2;
        const pixel_box box = {x - overhang, top - overhang, larger, larger};
        if (map->view.tileset) {
            canvas_fill(layout->canvas, box, BACKDROP_HEX);
            tileset_draw_swatch(map->view.tileset, (uint32_t)(line->tile - map->tiles),
                                layout->canvas, box);
        } else {
            draw_sprite(layout, line->tile, box);
        }
    } else {
        pixel_box frame = {x - zoom, top - zoom, side + 2 * zoom, side + 2 * zoom};
        canvas_fill(layout->canvas, frame, RULE_HEX);
        canvas_fill(layout->canvas, (pixel_box){x, top, side, side}, line->hex);
    }
}

// ---- Layout -------------------------------------------------------------------------------------

static int amount_room(const legend_layout *layout, const entry_list *list) {
    return text_width(&layout->faint, list->widest_amount) + WORD_GAP / 2 * layout->zoom;
}

static int name_indent(const legend_layout *layout) {
    return (SWATCH_SIDE + WORD_GAP) * layout->zoom;
}

static void draw_entry(const legend_layout *layout, const entry_list *list, const entry *line,
                       int x, int width) {
    draw_swatch(layout, list->legend->map, line, x);
    text_draw(layout->canvas, &layout->body, x + name_indent(layout), layout->baseline,
              width - name_indent(layout) - amount_room(layout, list), line->name);
    write_at(layout, &layout->faint, x + width - text_width(&layout->faint, line->amount),
             line->amount);
}

/// @return The width of an entry, having counted those that are not left out.
static int measure_entries(const legend_layout *layout, const entry_list *list, int *count) {
    int widest = 0;
    for (uint32_t i = 0; i < list->count; i++) {
        const char *name = list->entry_at(list, i).name;
        int width = name ? text_width(&layout->body, name) : 0;
        widest = width > widest ? width : widest;
        *count += name != NULL;
    }
    widest = widest < MAX_NAME_WIDTH * layout->zoom ? widest : MAX_NAME_WIDTH * layout->zoom;
    int width = name_indent(layout) + widest + amount_room(layout, list);
    return width < layout->right - layout->left ? width : layout->right - layout->left;
}

// Entries run down each column in the recipe's order.
static void draw_key(legend_layout *layout, const entry_list *list) {
    int count = 0;
    int width = measure_entries(layout, list, &count);
    int gap = COLUMN_GAP * layout->zoom;
    int columns = (layout->right - layout->left + gap) / (width + gap);
    int lines = (count + columns - 1) / columns;
    int pitch = (layout->right - layout->left + gap) / columns;
    int placed = 0;
    for (uint32_t i = 0; lines > 0 && i < list->count; i++) {
        entry line = list->entry_at(list, i);
        if (line.name) {
            legend_layout at_line = *layout;
            at_line.baseline += (placed % lines + 1) * LINE_HEIGHT * layout->zoom;
            draw_entry(&at_line, list, &line, layout->left + placed / lines * pitch, width);
            placed++;
        }
    }
    layout->baseline += lines * LINE_HEIGHT * layout->zoom;
}

static void draw_shares(legend_layout *layout, const uint64_t *counts, uint32_t count,
                        entry (*entry_at)(const entry_list *list, uint32_t index)) {
    entry_list list = {
        .legend = layout->legend, .count = count, .widest_amount = "100.0%", .entry_at = entry_at};
    for (uint32_t i = 0; counts && i < count; i++) {
        list.total += (double)counts[i];
    }
    draw_key(layout, &list);
}

void legend_draw_biomes(legend_layout *layout) {
    draw_shares(layout, layout->legend->biome_counts, layout->legend->map->biome_count,
                biome_entry);
}

void legend_draw_materials(legend_layout *layout) {
    draw_key(layout, &(entry_list){.legend = layout->legend,
                                   .count = layout->legend->map->material_count,
                                   .widest_amount = "",
                                   .entry_at = material_entry});
}

void legend_draw_tiles(legend_layout *layout) {
    draw_shares(layout, layout->legend->tile_counts, layout->legend->map->tile_count, tile_entry);
}

void legend_draw_marks(legend_layout *layout) {
    entry widest = {.name = NULL};
    entry_list list = {.legend = layout->legend,
                       .count = layout->legend->map->marks.style_count,
                       .widest_amount = widest.amount,
                       .entry_at = mark_entry};
    for (uint32_t i = 0; i < list.count; i++) {
        entry line = mark_entry(&list, i);
        if (text_width(&layout->faint, line.amount) > text_width(&layout->faint, widest.amount)) {
            widest = line;
        }
    }
    draw_key(layout, &list);
}
