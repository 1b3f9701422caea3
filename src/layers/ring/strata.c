// Reading the tiles of a ring's side view: air, water, strata and snow.
#include "layers/ring/strata.h"

#include "pipeline/channels.h"

enum { SNOW_OCTAVES = 3 };

/// A side view can use these without defining them.
static const struct {
    const char *name;
    fwl_definition entry;
} STOCK_TILES[] = {{"air", {.color = 0xA9D3F0}},
                   {"water", {.color = 0x2F6FA6}},
                   {"grass", {.color = 0x5FA244, .flags = FWL_ENTRY_SOLID}},
                   {"soil", {.color = 0x7D5A3A, .flags = FWL_ENTRY_SOLID}},
                   {"rock", {.color = 0x77757A, .flags = FWL_ENTRY_SOLID}},
                   {"snow", {.color = 0xF2F6FA, .flags = FWL_ENTRY_SOLID}}};

// clang-format off
FWL_SECTION(fwl_stratum_section, "stratum",
    {"tile", FWL_TAKES_TEXT, FWL_KEY_REQUIRED, .summary = "A solid tile."},
    {"depth", FWL_TAKES_NUMBER | FWL_TAKES_EXPRESSION,
     .summary = "How many tiles thick, rounded. The last has no `depth`, and goes all the way down."});

FWL_SECTION(fwl_snow_section, "snow",
    {"line", FWL_TAKES_NUMBER | FWL_TAKES_EXPRESSION, .fallback = "120",
     .summary = "The altitude above which dry ground has snow."},
    {"waver", FWL_TAKES_NUMBER, .maximum = 1e9, .fallback = "25", FWL_INTO(fwl_snow, waver), .summary = "The most that the line strays."},
    {"scale", FWL_TAKES_NUMBER, .minimum = 1, .maximum = 1e9, .fallback = "120", FWL_INTO(fwl_snow, scale),
     .summary = "Of the Perlin noise by which it strays."},
    {"depth", FWL_TAKES_NUMBER, .maximum = 1e6, .fallback = "12", FWL_INTO(fwl_snow, depth),
     .summary = "In tiles, on flat ground well above the line. 0 is no snow."},
    {"tile", FWL_TAKES_TEXT, .fallback = "\"snow\"", .summary = "A solid tile."});
// clang-format on

static void add_stock_tiles(fwl_builder *builder) {
    for (size_t n = 0; n < FWL_COUNT(STOCK_TILES); n++) {
        if (fwl_index_of(builder->recipe, FWL_KIND_TILE, STOCK_TILES[n].name) == FWL_NOT_FOUND) {
            *fwl_add_entry(builder, FWL_KIND_TILE, STOCK_TILES[n].name) = STOCK_TILES[n].entry;
        }
    }
}

/// A fault is reported where the recipe defines the tile, since a default has no place.
static uint16_t read_tile(fwl_builder *builder, const fwl_json *value, bool solid) {
    const uint16_t tile = fwl_read_tile(builder, value);
    if (tile != FWL_NO_TILE && fwl_is_solid(builder->recipe, tile) != solid) {
        const fwl_place place = fwl_entry_of(builder->recipe, FWL_KIND_TILE, tile)->place;
        fwl_reject_at(builder->reader, place.line ? NULL : value, place.line ? place : value->place,
                      solid ? "the tile \"%s\" is ground on this ring, so it needs \"solid\": true"
                            : "the tile \"%s\" is air or water on this ring, so it cannot be solid",
                      value->text);
    }
    return tile;
}

static fwl_strata read_strata(fwl_builder *builder, const fwl_json *list) {
    fwl_stratum *strata = fwl_keep(builder, list->count, sizeof *strata);
    if (list->count == 0 || list->count > FWL_MAX_STRATA) {
        fwl_reject(builder->reader, list, "list 1 to %d strata", FWL_MAX_STRATA);
    }
    FWL_EACH(object, strata ? list : NULL) {
        const fwl_json *depth = fwl_member(object, "depth");
        strata[object->index].tile = read_tile(builder, fwl_member(object, "tile"), true);
        fwl_read_rule(builder, depth, FWL_SURFACE, &strata[object->index].depth);
        if (!depth == !!object->next) {
            fwl_reject(builder->reader, object,
                       "every stratum needs \"depth\" but the last, which goes all the way down");
        }
    }
    return (fwl_strata){list->count, strata, 0};
}

static void read_snow(fwl_builder *builder, const fwl_json *object, fwl_snow *snow) {
    fwl_read_keys(&fwl_snow_section, object, snow);
    fwl_plan_octaves(&snow->noise, snow->scale, SNOW_OCTAVES, 2, 0.5);
    snow->noise.high = (float)snow->waver;
    snow->noise.low = -snow->noise.high;
    snow->tile = read_tile(builder, fwl_value_of(builder, &fwl_snow_section, object, "tile"), true);
    fwl_read_rule(builder, fwl_value_of(builder, &fwl_snow_section, object, "line"), FWL_SURFACE,
                  &snow->line);
}

static void flag_tile(fwl_builder *builder, uint16_t tile, uint32_t flag) {
    if (tile != FWL_NO_TILE) {
        fwl_entry_of(builder->recipe, FWL_KIND_TILE, tile)->flags |= flag;
    }
}

void fwl_read_strata(fwl_builder *builder, const fwl_section *section, const fwl_json *object,
                     fwl_ring *ring) {
    const fwl_json *list = fwl_value_of(builder, section, object, "strata");
    const fwl_json *water_tile = fwl_member(builder->document, "water_tile");
    ring->biomes = fwl_keep(builder, builder->recipe->biome_count, sizeof *ring->biomes);
    add_stock_tiles(builder);
    if (fwl_reader_starved(builder->reader)) {
        return;
    }
    ring->air_tile = read_tile(builder, fwl_value_of(builder, section, object, "air_tile"), false);
    flag_tile(builder, ring->air_tile, FWL_ENTRY_EMPTY);
    ring->water_tile =
        read_tile(builder, water_tile ? water_tile : &(fwl_json){.text = "water"}, false);
    flag_tile(builder, ring->water_tile, FWL_ENTRY_LIQUID);
    const fwl_strata strata = read_strata(builder, list);
    read_snow(builder, fwl_member(object, "snow"), &ring->snow);
    FWL_EACH(item, fwl_member(builder->document, "biomes")) {
        const fwl_json *own_strata = fwl_member(item, "strata");
        const fwl_json *own_water = fwl_member(item, "water_tile");
        ring->biomes[item->index] = own_strata ? read_strata(builder, own_strata) : strata;
        ring->biomes[item->index].water_tile =
            own_water ? read_tile(builder, own_water, false) : ring->water_tile;
        flag_tile(builder, ring->biomes[item->index].water_tile, FWL_ENTRY_LIQUID);
    }
}
