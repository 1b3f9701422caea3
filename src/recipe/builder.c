// Reading the names, colours and properties of things, and the names by which one refers to
// another.
#include "recipe/builder.h"

#include "base/hash.h"

enum { LONGEST_LABEL = 200 };

const char *fwl_kind_name(fwl_kind kind) {
    static const char *const names[FWL_KIND_COUNT] = {
        NULL,    "biome", "trait",   "input", "tile",    "resource", "structure", "item",
        "event", "spawn", "segment", "river", "channel", "material", "road",      "cave"};
    return kind < FWL_KIND_COUNT ? names[kind] : NULL;
}

uint64_t fwl_stream_id(fwl_stream_kind kind, const char *name) {
    return fwl_hash_text(fwl_hash(0, kind), name);
}

const char *fwl_keep_text(fwl_builder *builder, const char *text) {
    const char *copy = fwl_arena_copy_text(builder->reader->arena, text, strlen(text));
    return copy ? copy : "";
}

const char *fwl_text_of(fwl_builder *builder, const fwl_json *object, const char *key) {
    const fwl_json *value = fwl_member(object, key);
    return value ? fwl_keep_text(builder, value->text) : "";
}

const fwl_json *fwl_value_of(fwl_builder *builder, const fwl_section *section,
                             const fwl_json *object, const char *key) {
    const fwl_json *member = fwl_member(object, key);
    fwl_key_iterator row = {.section = section};
    return !member && fwl_find_key(&row, key) && row.key.fallback
               ? fwl_parse_json(builder->reader, row.key.fallback)
               : member;
}

const fwl_json *fwl_find_named(const fwl_json *list, const char *name) {
    const fwl_json *object = list->first;
    while (object && strcmp(fwl_member(object, "name")->text, name) != 0) {
        object = object->next;
    }
    return object ? object : list;
}

fwl_definition *fwl_add_entry(fwl_builder *builder, fwl_kind kind, const char *name) {
    fwl_catalog *catalog = &builder->recipe->catalogs[kind];
    const uint32_t count = catalog->names.count;
    const uint32_t capacity = fwl_next_capacity(count);
    fwl_definition *entries =
        capacity > 0 ? fwl_keep(builder, capacity, sizeof *entries) : catalog->entries;
    if (!entries || !fwl_names_add(&catalog->names, builder->reader->arena, name)) {
        builder->spare = (fwl_definition){0};
        return &builder->spare;
    }
    if (capacity > 0 && count > 0) {
        memcpy(entries, catalog->entries, count * sizeof *entries);
    }
    catalog->entries = entries;
    return &entries[count];
}

static bool holds_control(const char *text) {
    uint32_t code = ' ';
    while (*text && !fwl_is_control(code)) {
        text += fwl_decode_utf8(text, &code);
    }
    return fwl_is_control(code);
}

const char *fwl_read_name(fwl_builder *builder, const fwl_json *value, const char *what,
                          const fwl_names *names) {
    const char *name = value->text;
    if (!name[0] || strlen(name) > LONGEST_LABEL || holds_control(name)) {
        fwl_reject(builder->reader, value,
                   "the %s's name must be 1 to %d bytes, with no control characters", what,
                   LONGEST_LABEL);
    } else if (strcmp(name, "spawn") == 0) {
        fwl_reject(builder->reader, value,
                   "\"spawn\" is the name of the player's start; choose another");
    } else if (fwl_names_find(names, name) != FWL_NOT_FOUND) {
        fwl_reject(builder->reader, value, "duplicate %s \"%s\"; give each its own name", what,
                   name);
    }
    return fwl_keep_text(builder, name);
}

fwl_definition *fwl_read_label(fwl_builder *builder, fwl_kind kind, const fwl_json *name) {
    const fwl_names *names = &builder->recipe->catalogs[kind].names;
    fwl_definition *entry =
        fwl_add_entry(builder, kind, fwl_read_name(builder, name, fwl_kind_name(kind), names));
    entry->place = name->place;
    return entry;
}

/// Any hue, but neither dark nor garish.
static uint32_t color_from_name(const char *name) {
    const uint64_t hash = fwl_hash_text(0, name);
    const double hue = 2 * FWL_PI * fwl_unit_from_hash(hash);
    const double lightness = 120 + (double)(hash % 64);
    uint32_t color = 0;
    for (int primary = 0; primary < 3; primary++) {
        color = color << 8 | (uint32_t)(lightness + 60 * fwl_cos(hue + primary * 2 * FWL_PI / 3));
    }
    return color;
}

static uint32_t read_color(fwl_reader *reader, const fwl_json *value) {
    const char *text = value->text;
    const size_t length = strlen(text);
    bool valid = text[0] == '#' && (length == 4 || length == 7);
    uint32_t color = 0;
    for (size_t n = 0; valid && n < 6; n++) {
        const int digit = fwl_hex_digit(text[1 + (length == 4 ? n / 2 : n)]);
        valid = digit >= 0;
        color = color << 4 | (uint32_t)digit;
    }
    if (!valid) {
        fwl_reject(reader, value, "\"%s\" is not a colour; write it as \"#1d4e89\"", text);
    }
    return color;
}

static void read_properties(fwl_builder *builder, const fwl_json *object, fwl_definition *entry) {
    fwl_property *properties =
        fwl_arena_take(builder->reader->arena, object->count, sizeof *properties);
    for (const fwl_json *member = object->first; properties && member; member = member->next) {
        const bool is_text = member->type == FWL_JSON_STRING;
        properties[entry->property_count++] =
            (fwl_property){.name = fwl_keep_text(builder, member->key),
                           .text = is_text ? fwl_keep_text(builder, member->text) : NULL,
                           .number = member->number};
    }
    entry->properties = properties;
}

void fwl_read_look(fwl_builder *builder, const fwl_json *object, fwl_definition *entry) {
    const fwl_json *color = fwl_member(object, "color");
    const fwl_json *properties = fwl_member(object, "properties");
    entry->place = object->place;
    entry->color = color ? read_color(builder->reader, color)
                         : color_from_name(fwl_member(object, "name")->text);
    if (properties) {
        read_properties(builder, properties, entry);
    }
}

fwl_definition *fwl_read_entry(fwl_builder *builder, fwl_kind kind, const fwl_json *object) {
    fwl_definition *entry = fwl_read_label(builder, kind, fwl_member(object, "name"));
    fwl_read_look(builder, object, entry);
    return entry;
}

uint32_t fwl_refer_among(fwl_builder *builder, const fwl_json *value, bool by_key,
                         const fwl_names *names, const char *what) {
    if (!value) {
        return FWL_NOT_FOUND;
    }
    const char *name = by_key ? value->key : value->text;
    const uint32_t index = fwl_names_find(names, name);
    if (index == FWL_NOT_FOUND && fwl_reader_listens(builder->reader)) {
        fwl_speller speller = {.typed = name};
        fwl_names_offer(names, &speller);
        fwl_reject_at(builder->reader, value, by_key ? value->key_place : value->place,
                      "unknown %s \"%s\"%s", what, name,
                      speller.nearest ? fwl_speller_hint(&speller)
                                      : "; the recipe does not define it");
    }
    return index;
}

uint32_t fwl_refer(fwl_builder *builder, const fwl_json *value, fwl_kind kind) {
    return fwl_refer_among(builder, value, false, &builder->recipe->catalogs[kind].names,
                           fwl_kind_name(kind));
}

uint32_t fwl_refer_by_key(fwl_builder *builder, const fwl_json *member, fwl_kind kind) {
    return fwl_refer_among(builder, member, true, &builder->recipe->catalogs[kind].names,
                           fwl_kind_name(kind));
}

uint16_t fwl_read_tile(fwl_builder *builder, const fwl_json *value) {
    return (uint16_t)fwl_refer(builder, value, FWL_KIND_TILE);
}

uint16_t fwl_read_tile_as(fwl_builder *builder, const fwl_json *value, bool solid) {
    const uint16_t tile = fwl_read_tile(builder, value);
    if (tile != FWL_NO_TILE && fwl_is_solid(builder->recipe, tile) != solid) {
        fwl_reject(builder->reader, value, "the tile \"%s\" must %sbe solid to serve here",
                   value->text, solid ? "" : "not ");
    }
    return tile;
}
