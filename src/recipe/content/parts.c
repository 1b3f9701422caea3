// Reading the parts that a structure is laid out from.
#include "recipe/content/steps.h"
#include "recipe/keys.h"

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

static bool check_keys(fwl_draft *draft, const fwl_json *object, fwl_part_kind kind) {
    const char *kind_name = fwl_member(object, "part")->text;
    const uint32_t errors_before = draft->reader->error_count;
    for (size_t n = 0; n < fwl_part_section.key_count; n++) {
        const char *name = fwl_part_section.keys[n].name;
        const fwl_json *member = fwl_member(object, name);
        const bool required = lists(PART_KEYS[kind].required, name);
        if (required && !member) {
            fwl_reject(draft->reader, object, "a %s part needs the key \"%s\"", kind_name, name);
        } else if (member && !required && !lists(PART_KEYS[kind].optional, name) &&
                   !lists(" part chance size place ", name)) {
            fwl_reject_key(draft->reader, member, "a %s part has no \"%s\"; its own keys are:%s%s",
                           kind_name, name, PART_KEYS[kind].required, PART_KEYS[kind].optional + 1);
        }
    }
    if (kind == FWL_PART_SCATTER && !fwl_member(object, "count") == !fwl_member(object, "amount")) {
        fwl_reject(draft->reader, object, "a scatter part needs one of \"count\" and \"amount\"");
    }
    return draft->reader->error_count == errors_before && !fwl_reader_starved(draft->reader);
}

static void read_template_row(fwl_draft *draft, const fwl_json *row, const uint16_t *tiles,
                              fwl_part *part) {
    uint16_t *cells = part->cells + (size_t)(part->rows - 1 - row->index) * part->columns;
    const size_t length = strlen(row->text);
    for (size_t n = 0; n < part->columns; n++) {
        const unsigned char character = n < length ? (unsigned char)row->text[n] : ' ';
        cells[n] = tiles[character];
        if (cells[n] == FWL_NO_TILE && character != ' ') {
            fwl_reject_at(draft->reader, row, fwl_place_in_string(row, n),
                          "this character is not in the template's \"key\"");
            return;
        }
    }
}

static void read_template(fwl_draft *draft, const fwl_json *object, const fwl_structure *structure,
                          fwl_part *part) {
    const fwl_json *rows = fwl_member(object, "rows");
    uint16_t tiles[256];
    memset(tiles, 0xFF, sizeof tiles);
    FWL_EACH(member, fwl_member(object, "key")) {
        if (strlen(member->key) != 1 || member->key[0] == ' ') {
            fwl_reject_key(draft->reader, member,
                           "a template's key is one ASCII character, and not a space");
        }
        tiles[(unsigned char)member->key[0]] = fwl_read_tile(draft, member);
    }
    part->rows = rows->count;
    FWL_EACH(row, rows) {
        part->columns = fwl_max_u32(part->columns, (uint32_t)strlen(row->text));
    }
    const uint32_t side = fwl_max_u32(part->columns, part->rows) + 2;
    if (part->columns == 0 || side > structure->size.low) {
        fwl_reject(draft->reader, rows,
                   "the template is %u x %u; it needs a character, and a structure whose size is "
                   "at least %u",
                   (unsigned)part->columns, (unsigned)part->rows, (unsigned)side);
        return;
    }
    part->cells = fwl_arena_take(draft->reader->arena, (size_t)part->columns * part->rows,
                                 sizeof *part->cells);
    FWL_EACH(row, part->cells && !fwl_reader_failed(draft->reader) ? rows : NULL) {
        read_template_row(draft, row, tiles, part);
    }
}

/// Scatter and decay both change some tiles into others.
static void read_changes(fwl_draft *draft, const fwl_json *object, fwl_part *part) {
    const fwl_json *on = fwl_member(object, "on");
    const fwl_json *into = fwl_member(object, "into");
    part->pairs = fwl_arena_take(draft->reader->arena, fwl_count(on) + fwl_count(into) + 1,
                                 sizeof *part->pairs);
    if (!part->pairs) {
        return;
    }
    FWL_EACH(item, on) {
        part->pairs[part->pair_count++] = (fwl_tile_pair){fwl_read_tile(draft, item), part->tile};
    }
    FWL_EACH(member, into) {
        const uint32_t from =
            fwl_refer_by_key(draft, member, &draft->recipe->content.tile_names, "tile");
        part->pairs[part->pair_count++] =
            (fwl_tile_pair){(uint16_t)from, fwl_read_tile(draft, member->text[0] ? member : NULL)};
    }
    if (!on && !into) {
        part->pairs[part->pair_count++] = (fwl_tile_pair){FWL_NO_TILE, part->tile};
    }
}

void fwl_read_part(fwl_draft *draft, const fwl_json *object, const fwl_structure *structure,
                   fwl_part *part) {
    const fwl_part_kind kind = (fwl_part_kind)fwl_choice_or(&fwl_part_section, object, "part", 0);
    if (!check_keys(draft, object, kind)) {
        return;
    }
    const double copies = kind == FWL_PART_TEMPLATE;
    *part = (fwl_part){.kind = kind,
                       .chance = fwl_number_or(object, "chance", 1),
                       .size = fwl_range_or(fwl_member(object, "size"), 1, 1),
                       .anywhere = fwl_choice_or(&fwl_part_section, object, "place", 0) != 0,
                       .turns = fwl_number_or(object, "turn", 1) != 0,
                       .room = fwl_range_or(fwl_member(object, "room"), 4, 8),
                       .count = fwl_range_or(fwl_member(object, "count"), copies, copies),
                       .doors = fwl_range_or(fwl_member(object, "doors"), 1, 2),
                       .rings = fwl_range_or(fwl_member(object, "rings"), 0, 0),
                       .amount = fwl_range_or(fwl_member(object, "amount"), 0, 0),
                       .depth = fwl_range_or(fwl_member(object, "depth"), 0, 0),
                       .omit = fwl_number_or(object, "omit", 0),
                       .round = fwl_number_or(object, "round", 0),
                       .arrangement = (fwl_arrangement)fwl_choice_or(
                           &fwl_part_section, object, "pattern",
                           kind == FWL_PART_DECAY ? FWL_IN_PATCHES : FWL_AT_RANDOM)};
    // One statement each, so that errors come in the same order from every compiler.
    part->tile = fwl_read_tile(draft, fwl_member(object, "tile"));
    part->wall = fwl_read_tile(draft, fwl_member(object, "wall"));
    part->floor = fwl_read_tile(draft, fwl_member(object, "floor"));
    part->path = fwl_read_tile(draft, fwl_member(object, "path"));
    part->door = fwl_read_tile(draft, fwl_member(object, "door"));
    part->door = part->door == FWL_NO_TILE ? part->floor : part->door;
    if (kind == FWL_PART_TEMPLATE) {
        read_template(draft, object, structure, part);
    }
    if (kind == FWL_PART_SCATTER || kind == FWL_PART_DECAY || fwl_member(object, "on")) {
        read_changes(draft, object, part);
    }
}
