// Numbers and paints the pictures of tiles that have no art.
#include "render/tileset/model.h"

#include <stdlib.h>

enum {
    /// Few enough for loaders that keep an array by gid, and enough that names seldom share one.
    ID_SLOTS = 1 << 18,
    LARGEST_PAINTED = 64, ///< For drawing, larger cells stretch their placeholders.
    RGBA = 4,
    WATER_HEX = 0x2F74B0,
};

enum { JOIN_NORTH = 1, JOIN_EAST = 2, JOIN_SOUTH = 4, JOIN_WEST = 8 };

static const float WATER_COVER = 0.45F;
/// The share of its square that a plant is drawn in, since some reach a little past their own.
static const double PLANT_SHARE = 0.92;
/// Trees, the plants that a map enlarges most, reach well above theirs.
static const double TREE_SHARE = 0.74;
static const float LEAST_TREE_SIZE = 1.4F;

// ---- Ids ----------------------------------------------------------------------------------------

/// FNV-1a. Maps that people keep depend on it. Slot 0 is the film's.
static uint32_t slot_of(const char *name) {
    uint32_t hash = 0x811C9DC5U;
    for (; *name; name++) {
        hash = (uint32_t)((uint64_t)(hash ^ (uint8_t)*name) * 0x01000193U);
    }
    return 1 + hash % (ID_SLOTS - 1);
}

static bool is_taken(const tileset *set, uint32_t slot) {
    for (uint32_t i = 0; i < set->placeholder_count; i++) {
        if (set->placeholders[i].id == slot * JOIN_CASES) {
            return true;
        }
    }
    return false;
}

static placeholder number_tile(const tileset *set, uint32_t tile) {
    const uint32_t wanted = slot_of(entry_name(set->world, FWL_KIND_TILE, tile));
    uint32_t slot = wanted;
    while (is_taken(set, slot)) {
        slot++;
    }
    const sprite_form form = set->arts[tile].form;
    return (placeholder){.tile = tile,
                         .id = slot * JOIN_CASES,
                         .count = form == SPRITE_BLOCK || form == SPRITE_DOOR ? JOIN_CASES : 1,
                         .is_displaced = slot != wanted};
}

static int painted_side(const tileset *set, int axis) {
    return set->cell[axis] < LARGEST_PAINTED ? set->cell[axis] : LARGEST_PAINTED;
}

fwl_status placeholders_add(tileset *set, const bool *has_art, fwl_error *error) {
    const uint32_t count = fwl_world_count(set->world, FWL_KIND_TILE);
    set->placeholders = calloc(count + 1, sizeof *set->placeholders);
    if (!set->placeholders) {
        return render_out_of_memory(error);
    }
    pixel_box box = {0, 0, painted_side(set, 0), painted_side(set, 1)};
    for (uint32_t tile = 0; tile <= count; tile++) {
        if (has_art[tile]) {
            continue;
        }
        placeholder *own = &set->placeholders[set->placeholder_count];
        *own = tile < count ? number_tile(set, tile) : (placeholder){.tile = tile, .count = 1};
        own->first_picture = set->picture_count;
        set->placeholder_count++;
        set->arts[tile].stand_in = tile < count ? own : NULL;
        for (uint32_t joins = 0; joins < own->count; joins++, box.y += box.height) {
            tileset_picture *grown = list_grown(set->pictures, set->picture_count, sizeof *grown);
            if (!grown) {
                return render_out_of_memory(error);
            }
            set->pictures = grown;
            grown[set->picture_count++] =
                (tileset_picture){.gid = tileset_first_gid(set->file_count) + own->id + joins,
                                  .image = UINT32_MAX,
                                  .source = box,
                                  .width = set->cell[0],
                                  .height = set->cell[1]};
        }
    }
    return FWL_OK;
}

// ---- Painting -----------------------------------------------------------------------------------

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

static void paint_tile(const fwl_entry *tile, unsigned joins, const paint_target *target) {
    const sprite *shape = sprite_named(tile->text);
    const double whole = target->box.width;
    double share = shape->size >= LEAST_TREE_SIZE ? TREE_SHARE : PLANT_SHARE;
    double side = whole * (shape->form == SPRITE_PLANT ? share : 1);
    sprite_cell cell = {.left = (whole - side) / 2,
                        .top = whole - side,
                        .side = side,
                        .tint = color_from_hex(tile->color),
                        .joins = sprite_joins(joins),
                        .is_centred = true};
    for (sprite_layer layer = 0; layer < SPRITE_LAYER_COUNT; layer++) {
        if (layer != SPRITE_SHADOW || shape->form != SPRITE_BLOCK) {
            sprite_paint(target, shape, &cell, layer);
        }
    }
}

static void store_pixels(const paint_target *square, const int size[2], uint8_t *pixels,
                         size_t row_stride) {
    const size_t side = (size_t)square->box.width;
    color_encoder encoder;
    color_encoder_init(&encoder);
    for (size_t row = 0; row < (size_t)size[1]; row++) {
        for (size_t column = 0; column < (size_t)size[0]; column++) {
            const size_t i = row * side / (size_t)size[1] * side + column * side / (size_t)size[0];
            uint8_t *pixel = pixels + row * row_stride + column * RGBA;
            pixel[3] = (uint8_t)(clamp_unit(square->cover[i]) * UINT8_MAX + 0.5F);
            if (pixel[3]) {
                color_store(&encoder, color_scale(square->colors[i], 1 / square->cover[i]), 0.5F,
                            pixel);
            }
        }
    }
}

bool placeholder_paint(const tileset *set, const placeholder *own, unsigned joins,
                       const int size[2], uint8_t *pixels, size_t row_stride) {
    const int side = size[0] > size[1] ? size[0] : size[1];
    const size_t count = (size_t)side * (size_t)side;
    const paint_target square = {
        {0, 0, side, side}, calloc(count, sizeof(color)), calloc(count, sizeof(float))};
    const bool ok = square.colors && square.cover;
    const bool is_film = own->tile == fwl_world_count(set->world, FWL_KIND_TILE);
    for (size_t i = 0; ok && is_film && i < count; i++) {
        square.cover[i] = WATER_COVER;
        square.colors[i] = color_scale(color_from_hex(WATER_HEX), WATER_COVER);
    }
    if (ok && !is_film) {
        const fwl_entry tile = world_entry(set->world, FWL_KIND_TILE, own->tile);
        paint_tile(&tile, joins, &square);
    }
    if (ok) {
        store_pixels(&square, size, pixels, row_stride);
    }
    free(square.colors);
    free(square.cover);
    return ok;
}

fwl_status tileset_paint_placeholders(tileset *set, fwl_error *error) {
    if (set->placeholder_pixels) {
        return FWL_OK;
    }
    const pixel_box last = set->pictures[set->picture_count - 1].source;
    const int size[2] = {last.width, last.height};
    const size_t stride = (size_t)last.width * RGBA;
    uint8_t *pixels = calloc((size_t)last.y + (size_t)last.height, stride);
    bool ok = pixels != NULL;
    for (uint32_t i = 0; i < set->placeholder_count; i++) {
        const placeholder *own = &set->placeholders[i];
        for (unsigned joins = 0; ok && joins < own->count; joins++) {
            const size_t top = (size_t)set->pictures[own->first_picture + joins].source.y;
            ok = placeholder_paint(set, own, joins, size, pixels + top * stride, stride);
        }
    }
    if (!ok) {
        free(pixels);
        return render_out_of_memory(error);
    }
    set->placeholder_pixels = pixels;
    return FWL_OK;
}
