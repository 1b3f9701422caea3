// Numbers, describes and paints the pictures of a Tiled map's tiles.
#include "export/png_strips.h"
#include "export/tiled/tiled.h"

#include <stdlib.h>

enum { SHEET_COLUMNS = 16, PICTURE_PIXELS = TILE_PIXELS * TILE_PIXELS, WATER_HEX = 0x2F74B0 };

static const float WATER_COVER = 0.45F;
/// The share of its square that a plant is drawn in, since some reach a little past their own.
static const double PLANT_SHARE = 0.92;
/// Trees, the plants that a map enlarges most, reach well above theirs.
static const double TREE_SHARE = 0.74;
static const float LEAST_TREE_SIZE = 1.4F;

static const sprite *shape_of(const tileset *set, uint32_t kind) {
    return sprite_named(world_entry(set->world, FWL_KIND_TILE, kind).text);
}

tileset tileset_of(const fwl_world *world) {
    uint32_t count = fwl_world_count(world, FWL_KIND_TILE);
    tileset set = {world, count, count + 1, calloc(count + 1, sizeof(tile_kind))};
    for (uint32_t i = 0; set.kinds && i < count; i++) {
        sprite_form form = shape_of(&set, i)->form;
        set.kinds[i].is_block = form == SPRITE_BLOCK;
        set.kinds[i].is_empty = world_entry(world, FWL_KIND_TILE, i).flags & FWL_ENTRY_EMPTY;
        if (form == SPRITE_BLOCK || form == SPRITE_DOOR) {
            set.kinds[i].joined = set.picture_count;
            set.picture_count += JOIN_CASES - 1;
        }
    }
    return set;
}

static unsigned case_count(const tileset *set, uint32_t kind) {
    return set->kinds[kind].joined ? JOIN_CASES : 1;
}

static uint32_t sheet_rows(const tileset *set) {
    return (set->picture_count + SHEET_COLUMNS - 1) / SHEET_COLUMNS;
}

json_t *tileset_describe(const tileset *set) {
    json_t *tiles = json_array();
    for (uint32_t kind = 0; kind < set->kind_count; kind++) {
        fwl_entry entry = world_entry(set->world, FWL_KIND_TILE, kind);
        for (unsigned joins = 0; joins < case_count(set, kind); joins++) {
            json_t *values =
                json_with_members(json_of_properties(set->world, FWL_KIND_TILE, kind),
                                  json_pack("{si sb}", "fwl_tile", (int)kind, "fwl_solid",
                                            (entry.flags & FWL_ENTRY_SOLID) != 0));
            tiles = json_with_element(
                tiles, json_pack("{si so so}", "id", (int)tileset_picture(set, kind, joins), "type",
                                 json_of_text(entry.name), "properties", tiled_properties(values)));
        }
    }
    int rows = (int)sheet_rows(set);
    return json_pack("{si ss ss si si si si si si si si so}", "firstgid", 1, "name", "farwold",
                     "image", TILESET_FILE, "imagewidth", SHEET_COLUMNS * TILE_PIXELS,
                     "imageheight", rows * TILE_PIXELS, "tilewidth", TILE_PIXELS, "tileheight",
                     TILE_PIXELS, "margin", 0, "spacing", 0, "columns", SHEET_COLUMNS, "tilecount",
                     rows * SHEET_COLUMNS, "tiles", tiles);
}

/// A corner counts as joined if both of its sides are.
static unsigned sprite_joins(unsigned joins) {
    unsigned all = 0;
    for (int south = -1; south <= 1; south++) {
        for (int east = -1; east <= 1; east++) {
            unsigned needed = (south < 0 ? JOIN_NORTH : 0U) | (south > 0 ? JOIN_SOUTH : 0U) |
                              (east < 0 ? JOIN_WEST : 0U) | (east > 0 ? JOIN_EAST : 0U);
            all |= (joins & needed) == needed ? sprite_join(east, south) : 0;
        }
    }
    return all;
}

static void paint_tile(const tileset *set, uint32_t kind, unsigned joins,
                       const paint_target *target) {
    const sprite *shape = shape_of(set, kind);
    double share = shape->size >= LEAST_TREE_SIZE ? TREE_SHARE : PLANT_SHARE;
    double side = TILE_PIXELS * (shape->form == SPRITE_PLANT ? share : 1);
    sprite_cell cell = {.left = (TILE_PIXELS - side) / 2,
                        .top = TILE_PIXELS - side,
                        .side = side,
                        .tint = color_from_hex(world_entry(set->world, FWL_KIND_TILE, kind).color),
                        .joins = sprite_joins(joins),
                        .is_centred = true};
    for (sprite_layer layer = 0; layer < SPRITE_LAYER_COUNT; layer++) {
        if (layer != SPRITE_SHADOW || shape->form != SPRITE_BLOCK) {
            sprite_paint(target, shape, &cell, layer);
        }
    }
}

static void paint_picture(const tileset *set, uint32_t kind, unsigned joins,
                          const color_encoder *encoder, const png_strip *image) {
    color colors[PICTURE_PIXELS] = {{0, 0, 0}};
    float cover[PICTURE_PIXELS] = {0};
    if (kind == set->kind_count) {
        for (size_t i = 0; i < PICTURE_PIXELS; i++) {
            cover[i] = WATER_COVER;
            colors[i] = color_scale(color_from_hex(WATER_HEX), WATER_COVER);
        }
    } else if (!set->kinds[kind].is_empty) {
        paint_tile(set, kind, joins,
                   &(paint_target){{0, 0, TILE_PIXELS, TILE_PIXELS}, colors, cover});
    }
    size_t picture = tileset_picture(set, kind, joins);
    for (size_t i = 0; i < PICTURE_PIXELS; i++) {
        size_t row = picture / SHEET_COLUMNS * TILE_PIXELS + i / TILE_PIXELS;
        size_t column = picture % SHEET_COLUMNS * TILE_PIXELS + i % TILE_PIXELS;
        uint8_t *pixel = image->bytes + row * png_row_bytes(image) + 1 + column * PNG_RGBA;
        pixel[3] = (uint8_t)(clamp_unit(cover[i]) * UINT8_MAX + 0.5F);
        if (pixel[3]) {
            color_store(encoder, color_scale(colors[i], 1 / cover[i]), 0.5F, pixel);
        }
    }
}

fwl_status tileset_write_png(const tileset *set, FILE *output, fwl_error *error) {
    png_strip image = {.format = PNG_RGBA,
                       .columns = SHEET_COLUMNS * TILE_PIXELS,
                       .rows = sheet_rows(set) * TILE_PIXELS,
                       .is_first = true,
                       .is_last = true};
    image.picture_rows = image.rows;
    image.bytes = calloc(image.rows, png_row_bytes(&image));
    if (!image.bytes) {
        return render_out_of_memory(error);
    }
    color_encoder encoder;
    color_encoder_init(&encoder);
    for (uint32_t kind = 0; kind <= set->kind_count; kind++) {
        for (unsigned joins = 0; joins < case_count(set, kind); joins++) {
            paint_picture(set, kind, joins, &encoder, &image);
        }
    }
    uint32_t checksum = 0;
    bool ok = png_write(&image, &checksum, output);
    free(image.bytes);
    return ok ? FWL_OK : render_out_of_memory(error);
}
