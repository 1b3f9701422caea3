// Reading the terrains, and offering the channels of masks. They come last, so that the key moves
// no other channel.
#include "layers/autotiling/masks.h"
#include "pipeline/channels.h"

// clang-format off
static FWL_SECTION(TERRAIN, "terrain",
    FWL_NAME_KEY("Unique among terrains. It names the channels."),
    {"tiles", FWL_TAKES_TEXTS, FWL_KEY_REQUIRED,
     .summary = "It lies wherever the `tile` or the `ground_tile` is one of these."},
    {"joins", FWL_TAKES_TEXTS,
     .summary = "Tiles that count as neighbours, but on which it does not lie, as a door does for a wall."},
    {"over", FWL_TAKES_TEXT,
     .summary = "An earlier terrain, which goes on beneath this one and shows at its edges."});

static FWL_SECTION(AUTOTILING, "autotiling",
    {"terrains", FWL_TAKES_LIST, .section = &TERRAIN,
     .summary = "Up to 32 sets of tiles, each of which a game draws as one layer."});

static FWL_SECTION(KEYS, NULL,
    {"autotiling", FWL_TAKES_OBJECT, FWL_KEY_COSMETIC, .section = &AUTOTILING,
     .summary = "Adds channels that say which of a tile's neighbours are like it."});
// clang-format on

static const fwl_channel CHANNELS[] = {
    {"tile_mask", FWL_MASK, NULL, FWL_MASK_INDEX(FWL_SAME_TILE, FWL_EIGHT_NEIGHBOURS), false},
    {"tile_blob", FWL_MASK, NULL, FWL_MASK_INDEX(FWL_SAME_TILE, FWL_BLOB), false},
    {"ground_tile_mask", FWL_MASK, NULL, FWL_MASK_INDEX(FWL_SAME_GROUND, FWL_EIGHT_NEIGHBOURS),
     false},
    {"ground_tile_blob", FWL_MASK, NULL, FWL_MASK_INDEX(FWL_SAME_GROUND, FWL_BLOB), false},
    {0}};

/// A corner matters only between two sides. Numbers the 47 masks that are left, in rising order.
static void number_blobs(uint8_t *blobs) {
    enum { SIDES = 0x55 };
    uint8_t count = 0;
    for (uint32_t mask = 0; mask <= UINT8_MAX; mask++) {
        const uint32_t sides = mask & SIDES;
        const uint32_t kept = sides | (mask & sides << 1 & (sides >> 1 | sides << 7));
        blobs[mask] = kept == mask ? ++count : blobs[kept];
    }
}

static void add_terrain_channels(fwl_builder *builder, const fwl_json *object, uint32_t terrain) {
    static const char *const prefixes[FWL_MASK_FORMS] = {"mask:", "blob:", "corners:"};
    const char *name = fwl_member(object, "name")->text;
    for (uint32_t form = 0; form < FWL_MASK_FORMS; form++) {
        fwl_add_prefixed_channel(
            builder,
            (fwl_channel){prefixes[form], FWL_MASK, NULL, FWL_MASK_INDEX(terrain, form), false},
            name, object->place);
    }
}

/// `terrains` are this one and those beneath it.
static void read_terrain_tiles(fwl_builder *builder, const fwl_json *object, uint32_t terrains,
                               fwl_autotiling_plan *plan) {
    const fwl_json *tiles = fwl_member(object, "tiles");
    if (tiles->count == 0) {
        fwl_reject(builder->reader, tiles, "list at least one tile");
    }
    FWL_EACH(name, tiles) {
        const uint16_t tile = fwl_read_tile(builder, name);
        if (tile != FWL_NO_TILE) {
            plan->tiles[tile].own |= terrains;
            plan->tiles[tile].joined |= terrains;
        }
    }
    FWL_EACH(name, fwl_member(object, "joins")) {
        const uint16_t tile = fwl_read_tile(builder, name);
        if (tile != FWL_NO_TILE) {
            plan->tiles[tile].joined |= 1U << object->index;
        }
    }
}

static void read_layer(fwl_builder *builder, const fwl_json *section, void *own) {
    fwl_autotiling_plan *plan = own;
    const fwl_json *list = fwl_member(section, "terrains");
    number_blobs(plan->blobs);
    plan->tiles =
        fwl_keep(builder, fwl_count_of(builder->recipe, FWL_KIND_TILE), sizeof *plan->tiles);
    if (list && list->count > FWL_MAX_TERRAINS) {
        fwl_reject(builder->reader, list, "there are %u terrains, and the limit is %d",
                   (unsigned)list->count, FWL_MAX_TERRAINS);
        return;
    }
    fwl_names names = {0};
    uint32_t stacks[FWL_MAX_TERRAINS] = {0};
    FWL_EACH(object, plan->tiles ? list : NULL) {
        const uint32_t beneath =
            fwl_refer_among(builder, fwl_member(object, "over"), false, &names, "earlier terrain");
        const char *name = fwl_read_name(builder, fwl_member(object, "name"), "terrain", &names);
        if (fwl_reader_failed(builder->reader) ||
            !fwl_names_add(&names, builder->reader->arena, name)) {
            return;
        }
        stacks[object->index] =
            1U << object->index | (beneath == FWL_NOT_FOUND ? 0 : stacks[beneath]);
        read_terrain_tiles(builder, object, stacks[object->index], plan);
        add_terrain_channels(builder, object, object->index);
    }
}

const fwl_layer fwl_autotiling_layer = {
    .name = "autotiling",
    .switch_key = "autotiling",
    .keys = &KEYS,
    .topologies = FWL_PLANE,
    .refusal = "every ring has the channel \"tile_mask\"",
    .channels = CHANNELS,
    .reach = "the eight tiles round its own, with their edits",
    .plan_bytes = sizeof(fwl_autotiling_plan),
    .read = read_layer,
    .create_for_context = fwl_create_mask_scratch,
    .fill_masks = fwl_fill_masks,
};
