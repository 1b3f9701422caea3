// Gives a building's tiles their characters, and puts its rows into a structure.
#include "cli/tiled/structure_text.h"

#include "prompt/edit/source.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

/// Printable ASCII, less a space, a quote and a backslash.
static const char SYMBOLS[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789"
                              "#.+!$%&'()*,-/:;<=>?@[]^_`{|}~";

enum { RIM = 2, LEAST_SPACING = 64, SIDES_APART = 8, ASCII = 128 };

typedef struct structure_edit {
    building *drawn;
    const char *name;
    const fwl_world *world;
    text *recipe;
    node *root;
} structure_edit;

// ---- The template -------------------------------------------------------------------------------

static char plan_symbol(const char *sprite) {
    static const char *const symbols[][2] = {
        {"wall", "#"}, {"door", "+"}, {"floor", "."}, {"plate", "."}};
    for (size_t i = 0; i < sizeof symbols / sizeof *symbols; i++) {
        if (strcmp(sprite, symbols[i][0]) == 0) {
            return symbols[i][1][0];
        }
    }
    return ' ';
}

/// The characters of a plan, as in the built-in recipes, and then the letters of its name.
static char free_symbol(const fwl_entry *tile, const uint32_t keys[ASCII]) {
    const char usual[] = {plan_symbol(tile->text), tile->name[0],
                          (char)toupper((unsigned char)tile->name[0]), '\0'};
    const char *const choices[] = {usual, tile->name, SYMBOLS};
    for (size_t i = 0; i < sizeof choices / sizeof *choices; i++) {
        for (const char *at = choices[i]; *at; at++) {
            if (strchr(SYMBOLS, *at) && keys[(unsigned char)*at] == TILESET_NO_TILE) {
                return *at;
            }
        }
    }
    return '\0';
}

static char symbol_of(const fwl_world *world, uint32_t tile, uint32_t keys[ASCII]) {
    for (const char *at = SYMBOLS; *at; at++) {
        if (keys[(unsigned char)*at] == tile) {
            return *at;
        }
    }
    const fwl_entry entry = world_entry(world, FWL_KIND_TILE, tile);
    const char symbol = free_symbol(&entry, keys);
    keys[(unsigned char)symbol] = tile;
    return symbol;
}

static bool write_rows(const structure_edit *edit, text *rows, text *key) {
    building *drawn = edit->drawn;
    uint32_t keys[ASCII];
    memset(keys, UINT8_MAX, sizeof keys);
    for (int row = 0; row < drawn->rows; row++) {
        char line[BUILDING_SIDE + 1] = "";
        for (int column = 0; column < drawn->columns; column++) {
            const uint32_t tile = building_at(drawn, drawn->left + column, drawn->top + row)->tile;
            line[column] =
                (char)(tile == TILESET_NO_TILE ? ' ' : symbol_of(edit->world, tile, keys));
            if (!line[column]) {
                return fail("a template may have %zu different tiles", strlen(SYMBOLS));
            }
        }
        text_add(rows, "%s\n          \"%s\"", row ? "," : "[", line);
    }
    text_add(rows, "\n        ]");
    for (int symbol = 0; symbol < ASCII; symbol++) {
        if (keys[symbol] != TILESET_NO_TILE) {
            text_add(key, "%s \"%c\": ", key->length ? "," : "{", symbol);
            text_add_string(key, entry_name(edit->world, FWL_KIND_TILE, keys[symbol]));
        }
    }
    text_add(key, " }");
    return true;
}

/// The tile that most others stand on, or with nothing on top of another, TILESET_NO_TILE.
static uint32_t commonest_floor(const structure_edit *edit) {
    uint32_t *counts =
        check_alloc(calloc(fwl_world_count(edit->world, FWL_KIND_TILE), sizeof *counts));
    uint32_t best = TILESET_NO_TILE;
    uint32_t total = 0;
    for (int y = 0; y < BUILDING_SIDE; y++) {
        for (int x = 0; x < BUILDING_SIDE; x++) {
            const uint32_t under = building_at(edit->drawn, x, y)->under;
            if (under != TILESET_NO_TILE &&
                !(world_entry(edit->world, FWL_KIND_TILE, under).flags & FWL_ENTRY_SOLID)) {
                total++;
                counts[under]++;
                best = best == TILESET_NO_TILE || counts[under] > counts[best] ? under : best;
            }
        }
    }
    if (total > 0 && counts[best] < total) {
        print_line(stderr,
                   "note: a template has one floor under its tiles, so %u that stood on others now "
                   "stand on \"%s\"",
                   total - counts[best], entry_name(edit->world, FWL_KIND_TILE, best));
    }
    free(counts);
    return best;
}

// ---- The recipe ---------------------------------------------------------------------------------

/// Reads the text again, so any node from before is gone.
static const node *structure_of(structure_edit *edit) {
    parse_source(edit->recipe, &edit->root);
    return named_in(member_of(edit->root, "structures"), edit->name);
}

static const node *template_of(structure_edit *edit) {
    const node *structure = structure_of(edit);
    EACH_CHILD(part, member_of(structure, "parts")) {
        const char *kind = string_in(part, "part");
        if (kind && strcmp(kind, "template") == 0 && !member_of(part, "count") &&
            !member_of(part, "on")) {
            return part;
        }
    }
    return NULL;
}

/// A member that is new gets a line of its own, with this indent.
static void put_member(structure_edit *edit, const node *object, int indent, const char *key,
                       const char *value) {
    const node *old = member_of(object, key);
    if (old) {
        replace_span(edit->recipe, (span){old->start, old->end}, value);
        return;
    }
    text line = {NULL, 0};
    text_add(&line, "%*s", indent, "");
    text_add_string(&line, key);
    text_add(&line, ": %s", value);
    append_child(edit->recipe, object, line.bytes);
    free(line.bytes);
}

static void put_text(structure_edit *edit, const node *object, int indent, const char *key,
                     const char *value) {
    text quoted = {NULL, 0};
    text_add_string(&quoted, value);
    put_member(edit, object, indent, key, quoted.bytes);
    free(quoted.bytes);
}

static void add_structure(structure_edit *edit, int side) {
    if (!member_of(edit->root, "structures")) {
        put_member(edit, edit->root, 2, "structures", "[\n  ]");
        structure_of(edit);
    }
    text lines = {NULL, 0};
    text_add(&lines, "    {\n      \"name\": ");
    text_add_string(&lines, edit->name);
    text_add(&lines, ", \"size\": %d, \"spacing\": %d\n    }", side,
             side * SIDES_APART > LEAST_SPACING ? side * SIDES_APART : LEAST_SPACING);
    append_child(edit->recipe, member_of(edit->root, "structures"), lines.bytes);
    free(lines.bytes);
}

/// Makes sure that the structure is there, is large enough, and has a template.
static void prepare_structure(structure_edit *edit) {
    const building *drawn = edit->drawn;
    const int side = (drawn->columns > drawn->rows ? drawn->columns : drawn->rows) + RIM;
    if (!structure_of(edit)) {
        add_structure(edit, side);
    }
    // A range's high end comes first, so that the low one is still where the tree says.
    const node *size = member_of(structure_of(edit), "size");
    const node *const ends[] = {first_child(size) ? size->first->next : size, first_child(size)};
    for (size_t i = 0; i < 2; i++) {
        if (is_number(ends[i]) && ends[i]->number < side) {
            replace_number(edit->recipe, (span){ends[i]->start, ends[i]->end}, side);
            print_line(stderr,
                       "note: the structure's size of %.0f is raised to %d, to hold the building",
                       ends[i]->number, side);
        }
    }
    if (!member_of(structure_of(edit), "parts")) {
        put_member(edit, structure_of(edit), 6, "parts", "[\n      ]");
    }
    if (!template_of(edit)) {
        append_child(edit->recipe, member_of(structure_of(edit), "parts"),
                     "        { \"part\": \"template\" }");
    }
}

static bool put_containers(structure_edit *edit) {
    const char *tile = NULL;
    json_t *loot = NULL;
    json_object_foreach(edit->drawn->containers, tile, loot) {
        if (!member_of(structure_of(edit), "containers")) {
            put_member(edit, structure_of(edit), 6, "containers", "{\n      }");
        }
        const node *containers = member_of(structure_of(edit), "containers");
        if (json_is_string(loot)) {
            put_text(edit, containers, 8, tile, json_string_value(loot));
        } else if (!member_of(containers, tile)) {
            return fail(
                "the container \"%s\" has no loot table; give its object a property \"loot\"",
                tile);
        }
    }
    return true;
}

static bool check_recipe(const text *recipe) {
    fwl_recipe *parsed = NULL;
    fwl_error error;
    const fwl_status status =
        fwl_recipe_parse(recipe->bytes, recipe->length, NULL, &parsed, &error);
    fwl_recipe_destroy(parsed);
    return status == FWL_OK || fail("the building does not fit the recipe: %s%s%s", error.path,
                                    error.path[0] ? ": " : "", error.cause);
}

bool structure_write(building *drawn, const char *name, const loaded_world *loaded, text *recipe) {
    structure_edit edit = {.drawn = drawn, .name = name, .world = loaded->world, .recipe = recipe};
    text rows = {NULL, 0};
    text key = {NULL, 0};
    bool ok = write_rows(&edit, &rows, &key);
    if (ok) {
        prepare_structure(&edit);
        const uint32_t floor = commonest_floor(&edit);
        if (floor != TILESET_NO_TILE) {
            put_text(&edit, template_of(&edit), 8, "floor",
                     entry_name(edit.world, FWL_KIND_TILE, floor));
        }
        put_member(&edit, template_of(&edit), 8, "key", key.bytes);
        put_member(&edit, template_of(&edit), 8, "rows", rows.bytes);
        ok = put_containers(&edit) && check_recipe(recipe);
    }
    fwl_syntax_destroy(edit.root);
    free(rows.bytes);
    free(key.bytes);
    return ok;
}
