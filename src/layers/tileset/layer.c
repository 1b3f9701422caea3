// The keys that map a recipe's tiles onto Tiled tilesets. They are only checked here: whoever draws
// reads them with fwl_syntax_parse, and opens the files.
#include "pipeline/layer.h"

// clang-format off
static FWL_SECTION(ART, "art",
    {NULL, FWL_TAKES_TEXT | FWL_TAKES_TEXTS,
     .summary = "What draws the recipe's tile of that name: a terrain, or the tiles of a class or name, or `TILESET#ID`. A list gives variants, and empty text draws nothing."});

static FWL_SECTION(TILESET, "tileset",
    {"file", FWL_TAKES_TEXT | FWL_TAKES_TEXTS, .summary = "A `.tsx` or `.tsj` file, or up to 16, from the recipe's folder."},
    {"tiles", FWL_TAKES_OBJECT, .section = &ART, .summary = "The art for each tile; by default that of its own name."},
    {"order", FWL_TAKES_TEXTS, .summary = "Terrains, from the lowest. Those left out lie above them."},
    {"tile_size", FWL_TAKES_WHOLE, .minimum = 1, .maximum = 512, .summary = "The pixels on a side of a map's cell; by default those of the first tileset's tiles."});

static FWL_SECTION(KEYS, NULL,
    {"tileset", FWL_TAKES_TEXT | FWL_TAKES_OBJECT, FWL_KEY_COSMETIC, .section = &TILESET,
     .summary = "The game's own art, for maps and Tiled exports. Text stands for its `file`."});
// clang-format on

static void read_layer(fwl_builder *builder, const fwl_json *value, void *plan) {
    (void)plan;
    FWL_EACH(member, fwl_member(value, "tiles")) {
        fwl_refer_by_key(builder, member, FWL_KIND_TILE);
    }
}

// It comes last, since other layers add tiles.
const fwl_layer fwl_tileset_layer = {
    .name = "tileset",
    .switch_key = "tileset",
    .keys = &KEYS,
    .reach = "nothing",
    .read = read_layer,
};
