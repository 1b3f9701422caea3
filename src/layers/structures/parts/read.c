// Reading the parts that a structure is laid out from.
#include "layers/structures/parts/read.h"

// In the order of fwl_part_kind and fwl_arrangement.
static const char *const PARTS[] = {"rooms",   "huts",  "shell",  "template",
                                    "scatter", "decay", "crater", NULL};
static const char *const PATTERNS[] = {"random", "walls", "rows", "patches", NULL};
static const char *const PLACES[] = {"middle", "anywhere", NULL};

// clang-format off
FWL_SECTION(fwl_pairs_section, "pairs",
    {NULL, FWL_TAKES_TEXT, .summary = "The tile or loot table that goes with that character or tile."});

FWL_SECTION(fwl_part_section, "part",
    {"part", FWL_TAKES_TEXT, FWL_KEY_REQUIRED, .choices = PARTS, FWL_INTO(fwl_part, kind), .summary = "The generator."},
    {"chance", FWL_TAKES_NUMBER, .maximum = 1, .fallback = "1", FWL_INTO(fwl_part, chance), .summary = "The share of structures that have this part."},
    {"size", FWL_TAKES_NUMBERS, .minimum = 0.01, .maximum = 1, .fallback = "1", FWL_INTO(fwl_part, size), .summary = "The share of each of the structure's sides that it works in."},
    {"place", FWL_TAKES_TEXT, .choices = PLACES, .fallback = "\"middle\"", FWL_INTO(fwl_part, anywhere), .summary = "Where in the structure that is."},
    {"wall", FWL_TAKES_TEXT, .summary = "The tile for walls, or for a crater's rim."},
    {"floor", FWL_TAKES_TEXT, .summary = "The tile for floors, or under a template."},
    {"door", FWL_TAKES_TEXT, .summary = "The tile for doors; by default the floor."},
    {"path", FWL_TAKES_TEXT, .summary = "The tile for corridors and paths; by default there are none."},
    {"tile", FWL_TAKES_TEXT, .summary = "The tile that is scattered."},
    {"room", FWL_TAKES_WHOLES, .minimum = 3, .maximum = FWL_MAX_STRUCTURE_SIDE, .fallback = "[4, 8]", FWL_INTO(fwl_part, room), .summary = "The sides of a room or hut, within its walls."},
    {"doors", FWL_TAKES_WHOLES, .maximum = 16, .fallback = "[1, 2]", FWL_INTO(fwl_part, doors), .summary = "How many lead outside."},
    {"omit", FWL_TAKES_NUMBER, .maximum = 1, .fallback = "0", FWL_INTO(fwl_part, omit), .summary = "The share of outer rooms left out, for an irregular outline."},
    {"round", FWL_TAKES_NUMBER, .maximum = 1, .fallback = "0", FWL_INTO(fwl_part, round), .summary = "The share of huts that are round."},
    {"rings", FWL_TAKES_WHOLES, .maximum = 8, .fallback = "0", FWL_INTO(fwl_part, rings), .summary = "Inner walls of a shell."},
    {"count", FWL_TAKES_WHOLES, .maximum = 1024, FWL_INTO(fwl_part, count), .summary = "How many huts, spokes of a shell, copies of a template, or scattered tiles."},
    {"amount", FWL_TAKES_NUMBERS, .maximum = 1, FWL_INTO(fwl_part, amount), .summary = "The share of fitting tiles that is scattered on or decays."},
    {"pattern", FWL_TAKES_TEXT, .choices = PATTERNS, FWL_INTO(fwl_part, arrangement), .summary = "Which tiles fit: any (the default for scatter), those along walls, aisles, or blotches (the default for decay)."},
    {"on", FWL_TAKES_TEXTS, .summary = "The tiles that are scattered on, by default bare ground; or that copies stand on, by default any."},
    {"into", FWL_TAKES_OBJECT, .section = &fwl_pairs_section, .summary = "What each tile decays into. Empty text is bare ground."},
    {"rows", FWL_TAKES_TEXTS, .summary = "A template's characters, north first. A space changes nothing."},
    {"key", FWL_TAKES_OBJECT, .section = &fwl_pairs_section, .summary = "The tile for each ASCII character of a template."},
    {"turn", FWL_TAKES_BOOLEAN, .fallback = "true", FWL_INTO(fwl_part, turns), .summary = "Whether a template is turned and mirrored at random."},
    {"depth", FWL_TAKES_NUMBERS, .maximum = 1e6, .fallback = "0", FWL_INTO(fwl_part, depth), .summary = "Of a crater. It stops at the level of the sea, or of a lake that it meets."});
// clang-format on

/// In the order of fwl_part_kind. Every name has a space on each side.
static const struct {
    const char *required;
    const char *optional;
} PART_KEYS[] = {
    {" wall floor ", " door path room doors omit "},
    {" wall floor count ", " door path room round "},
    {" wall floor ", " door path doors rings count "},
    {" rows key ", " count turn floor on "},
    {" tile ", " count amount pattern on "},
    {" amount into ", " pattern "},
    {" floor ", " wall depth "},
};

static bool lists(const char *list, const char *name) {
    char spaced[24];
    fwl_write(&(fwl_writer){spaced, sizeof spaced, 0}, " %s ", name);
    return strstr(list, spaced) != NULL;
}

static bool check_keys(fwl_builder *builder, const fwl_json *object, uint32_t kind) {
    const char *kind_name = fwl_member(object, "part")->text;
    const uint32_t errors_before = builder->reader->error_count;
    for (size_t n = 0; n < fwl_part_section.key_count; n++) {
        const char *name = fwl_part_section.keys[n].name;
        const fwl_json *member = fwl_member(object, name);
        const bool required = lists(PART_KEYS[kind].required, name);
        if (required && !member) {
            fwl_reject(builder->reader, object, "a %s part needs the key \"%s\"", kind_name, name);
        } else if (member && !required && !lists(PART_KEYS[kind].optional, name) &&
                   !lists(" part chance size place ", name)) {
            fwl_reject_key(builder->reader, member,
                           "a %s part has no \"%s\"; its own keys are:%s%s", kind_name, name,
                           PART_KEYS[kind].required, PART_KEYS[kind].optional + 1);
        }
    }
    if (kind == FWL_PART_SCATTER && !fwl_member(object, "count") == !fwl_member(object, "amount")) {
        fwl_reject(builder->reader, object, "a scatter part needs one of \"count\" and \"amount\"");
    }
    return builder->reader->error_count == errors_before && !fwl_reader_starved(builder->reader);
}

static void read_template_row(fwl_builder *builder, const fwl_json *row, const uint16_t *tiles,
                              fwl_part *part) {
    uint16_t *cells = part->cells + (size_t)(part->rows - 1 - row->index) * part->columns;
    const size_t length = strlen(row->text);
    for (size_t n = 0; n < part->columns; n++) {
        const unsigned char character = n < length ? (unsigned char)row->text[n] : ' ';
        cells[n] = tiles[character];
        if (cells[n] == FWL_NO_TILE && character != ' ') {
            fwl_reject_at(builder->reader, row, fwl_place_in_string(row, n),
                          "this character is not in the template's \"key\"");
            return;
        }
    }
}

static void read_template(fwl_builder *builder, const fwl_json *object,
                          const fwl_structure *structure, fwl_part *part) {
    const fwl_json *rows = fwl_member(object, "rows");
    uint16_t tiles[256];
    memset(tiles, 0xFF, sizeof tiles);
    FWL_EACH(member, fwl_member(object, "key")) {
        if (strlen(member->key) != 1 || member->key[0] == ' ') {
            fwl_reject_key(builder->reader, member,
                           "a template's key is one ASCII character, and not a space");
        }
        tiles[(unsigned char)member->key[0]] = fwl_read_tile(builder, member);
    }
    part->rows = rows->count;
    FWL_EACH(row, rows) {
        part->columns = fwl_max_u32(part->columns, (uint32_t)strlen(row->text));
    }
    const uint32_t side =
        fwl_max_u32(part->columns, structure->height.high > 0 ? 0 : part->rows) + 2;
    if (part->columns == 0 || side > structure->size.low) {
        fwl_reject(builder->reader, rows,
                   "the template is %u x %u; it needs a character, and a structure whose size is "
                   "at least %u",
                   (unsigned)part->columns, (unsigned)part->rows, (unsigned)side);
        return;
    }
    if (part->rows + 2 > fwl_rows_of(structure).low) {
        fwl_reject(builder->reader, rows,
                   "the template needs a structure whose height is at least %u",
                   (unsigned)part->rows + 2);
        return;
    }
    part->cells = fwl_arena_take(builder->reader->arena, (size_t)part->columns * part->rows,
                                 sizeof *part->cells);
    FWL_EACH(row, part->cells && !fwl_reader_failed(builder->reader) ? rows : NULL) {
        read_template_row(builder, row, tiles, part);
    }
}

/// Scatter and decay both change some tiles into others.
static void read_changes(fwl_builder *builder, const fwl_json *object, fwl_part *part) {
    const fwl_json *on = fwl_member(object, "on");
    const fwl_json *into = fwl_member(object, "into");
    part->pairs = fwl_arena_take(builder->reader->arena, fwl_count(on) + fwl_count(into) + 1,
                                 sizeof *part->pairs);
    if (!part->pairs) {
        return;
    }
    FWL_EACH(item, on) {
        part->pairs[part->pair_count++] = (fwl_tile_pair){fwl_read_tile(builder, item), part->tile};
    }
    FWL_EACH(member, into) {
        const uint32_t from = fwl_refer_by_key(builder, member, FWL_KIND_TILE);
        part->pairs[part->pair_count++] = (fwl_tile_pair){
            (uint16_t)from, fwl_read_tile(builder, member->text[0] ? member : NULL)};
    }
    if (!on && !into) {
        part->pairs[part->pair_count++] = (fwl_tile_pair){FWL_NO_TILE, part->tile};
    }
}

void fwl_read_part(fwl_builder *builder, const fwl_json *object, const fwl_structure *structure,
                   fwl_part *part) {
    fwl_read_keys(&fwl_part_section, object, part);
    const uint32_t kind = part->kind;
    if (!check_keys(builder, object, kind)) {
        return;
    }
    if (structure->is_seen_from_side && (kind == FWL_PART_HUTS || kind == FWL_PART_CRATER)) {
        fwl_reject(builder->reader, fwl_member(object, "part"),
                   "this part cannot apply on a ring: " FWL_FROM_ABOVE);
    }
    if (kind == FWL_PART_TEMPLATE && !fwl_member(object, "count")) {
        part->count = (fwl_interval){1, 1};
    }
    if (kind == FWL_PART_DECAY && !fwl_member(object, "pattern")) {
        part->arrangement = FWL_IN_PATCHES;
    }
    // One statement each, so that errors come in the same order from every compiler.
    part->tile = fwl_read_tile(builder, fwl_member(object, "tile"));
    part->wall = fwl_read_tile(builder, fwl_member(object, "wall"));
    part->floor = fwl_read_tile(builder, fwl_member(object, "floor"));
    part->path = fwl_read_tile(builder, fwl_member(object, "path"));
    part->door = fwl_read_tile(builder, fwl_member(object, "door"));
    part->door = part->door == FWL_NO_TILE ? part->floor : part->door;
    if (kind == FWL_PART_TEMPLATE) {
        read_template(builder, object, structure, part);
    }
    if (kind == FWL_PART_SCATTER || kind == FWL_PART_DECAY || fwl_member(object, "on")) {
        read_changes(builder, object, part);
    }
}
