// The tiles that a recipe defines, for later layers to draw.
#include "pipeline/layer.h"

static const char *const SPRITES[] = {
    "plain",    "grass",   "sand", "snow",    "gravel", "mud",    "water", "ice",     "liquid",
    "floor",    "plate",   "path", "rubble",  "moss",   "wall",   "glass", "cliff",   "door",
    "tree",     "conifer", "palm", "bush",    "fern",   "vine",   "reed",  "cactus",  "branch",
    "mushroom", "boulder", "ore",  "crystal", "vent",   "crate",  "shelf", "console", "machine",
    "barrel",   "bed",     "fire", "shaft",   "ladder", "debris", NULL};

typedef struct tile_keys {
    bool is_solid, is_locked;
} tile_keys;

// clang-format off
static FWL_SECTION(TILE, "tile",
    FWL_NAME_KEY("Unique among tiles."),
    {"solid", FWL_TAKES_BOOLEAN, .fallback = "false", FWL_INTO(tile_keys, is_solid), .summary = "Whether it blocks walking."},
    {"locked", FWL_TAKES_BOOLEAN, .fallback = "false", FWL_INTO(tile_keys, is_locked), .summary = "A locked door: it is solid, but counts as a way into a structure, and is never opened."},
    {"sprite", FWL_TAKES_TEXT, FWL_KEY_COSMETIC, .choices = SPRITES, .summary = "How maps draw it close up."},
    FWL_LOOK_KEYS);

static FWL_SECTION(KEYS, NULL,
    {"tiles", FWL_TAKES_LIST, .section = &TILE,
     .summary = "A tile's index in the `tile` channel is its place here. Biomes' own tiles follow."},
    {"water_tile", FWL_TAKES_TEXT, .summary = "The tile under water; by default the biome's ground."},
    {"water_tile", FWL_TAKES_TEXT, .in = "biome", .summary = "Its tile under water, if not the recipe's."},
    {"water_tile", FWL_TAKES_TEXT, .in = "overlay", .summary = "Its tile under water, if not the recipe's."});
// clang-format on

static void read_layer(fwl_builder *builder, const fwl_json *document, void *plan) {
    (void)plan;
    FWL_EACH(object, fwl_member(document, "tiles")) {
        fwl_definition *tile = fwl_read_entry(builder, FWL_KIND_TILE, object);
        tile_keys keys = {0};
        fwl_read_keys(&TILE, object, &keys);
        if (keys.is_locked && !keys.is_solid && fwl_member(object, "solid")) {
            fwl_reject_key(builder->reader, fwl_member(object, "solid"),
                           "a locked door is solid; remove \"solid\"");
        }
        tile->flags = keys.is_locked  ? FWL_ENTRY_SOLID | FWL_ENTRY_LOCKED
                      : keys.is_solid ? FWL_ENTRY_SOLID
                                      : 0;
        tile->text = fwl_text_of(builder, object, "sprite");
    }
}

const fwl_layer fwl_tiles_layer = {
    .name = "tiles",
    .keys = &KEYS,
    .reach = "nothing",
    .read = read_layer,
};
