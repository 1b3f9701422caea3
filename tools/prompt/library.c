// Reading pieces from JSON, each file holding one or a list.
#include "prompt/library.h"

#include "common/builtin_recipes.h"
#include "export/values.h"
#include "platform/files.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

const char *const PIECE_KINDS[] = {"biome",    "landform",  "overlay",   "ring",
                                   "climate",  "geography", "formation", "structure",
                                   "resource", "theme",     NULL};
static const char *const TESTS[] = {"rise", "hollow", "island",  "lake", "lagoon",
                                    "sea",  "inlets", "channel", NULL};
const char *const LAND_FORMS[] = {"rolling",  "hills",  "ridged", "billow", "dunes",
                                  "terraced", "pitted", "spires", NULL};

int index_among(const char *const *choices, const char *choice) {
    for (int n = 0; choice && choices[n]; n++) {
        if (strcmp(choices[n], choice) == 0) {
            return n;
        }
    }
    return -1;
}

bool is_color(const char *color) {
    return color && color[0] == '#' && strlen(color) == 7 &&
           strspn(color + 1, "0123456789abcdefABCDEF") == 6;
}

const piece *find_piece(const library *pieces, const char *name) {
    for (size_t n = 0; n < pieces->count; n++) {
        if (strcmp(pieces->pieces[n].name, name) == 0) {
            return &pieces->pieces[n];
        }
    }
    return NULL;
}

bool piece_answers(const piece *each, const char *phrase) {
    return is_one_of(phrase, each->words) || is_one_of(phrase, each->tags);
}

static bool holds_only(const json_t *list, bool numbers) {
    bool holds = !list || json_is_array(list);
    for (size_t n = 0; n < json_array_size(list); n++) {
        holds &= numbers ? json_is_number(json_array_get(list, n))
                         : json_is_string(json_array_get(list, n));
    }
    return holds;
}

static char *join_phrases(const char *first, const json_t *list) {
    text joined = {0};
    text_add(&joined, "%s", first);
    for (size_t n = 0; n < json_array_size(list); n++) {
        text_add(&joined, "|%s", json_string_value(json_array_get(list, n)));
    }
    return joined.bytes;
}

static bool is_profile(const json_t *profile) {
    const size_t count = json_array_size(profile);
    bool rises = count >= 4 && count % 2 == 0 && holds_only(profile, true);
    for (size_t n = 2; rises && n < count; n += 2) {
        rises = json_number_value(json_array_get(profile, n)) >
                json_number_value(json_array_get(profile, n - 2));
    }
    return rises;
}

static bool is_plant(json_t *plant) {
    const char *name = NULL;
    const char *sprite = NULL;
    const char *color = NULL;
    double density = 0;
    return json_unpack(plant, "{s:s, s:s, s:s, s:F !}", "name", &name, "sprite", &sprite, "color",
                       &color, "density", &density) == 0 &&
           is_color(color) && density > 0 && density <= 0.1;
}

/// @return What is wrong with the piece, or NULL.
static const char *find_fault(const piece *read, const char *shape) {
    char name[NAME_BYTES];
    make_name(read->name, name);
    const relief *land = &read->land;
    if (!name[0] || strcmp(name, read->name) != 0) {
        return "a name is up to 32 lower-case letters, digits and _";
    }
    const bool is_drawn =
        is_ground(read) || (read->kind >= PIECE_FORMATION && read->kind != PIECE_THEME);
    if ((is_drawn && !is_color(read->color)) || (read->rock && !is_color(read->rock))) {
        return "it needs a \"color\" such as \"#1d4e89\"";
    }
    if (land->height < 0 || land->height > 200 || land->roughness < 0 || land->roughness > 100 ||
        read->sea > 100 || read->share <= 0 || read->share > 100) {
        return "\"height\", \"roughness\", \"sea\" and \"share\" are per cent: up to 200 for the "
               "first, and 100 for the rest";
    }
    if (land->scale < 40 || land->scale > 50000 || land->octaves < 1 || land->octaves > 10) {
        return "\"scale\" is from 40 to 50000, and \"octaves\" from 1 to 10";
    }
    if (strcmp(shape, "patches") != 0 && !read->is_streaks) {
        return "\"shape\" is \"patches\" or \"streaks\"";
    }
    if (read->profile && !is_profile(read->profile)) {
        return "\"profile\" is at least two pairs of numbers, whose first ones rise";
    }
    if (read->plant && !is_plant(read->plant)) {
        return "\"plant\" has a name, a sprite, a color, and a density of up to 0.1";
    }
    if (read->rise < 0 || read->rise > 10000 || read->count < 1 || read->count > 100) {
        return "\"rise\" is from 0 to 10000, and \"count\" from 1 to 100";
    }
    if (read->recipe ? !json_is_object(read->recipe) : is_drawn && !is_ground(read)) {
        return "it needs a \"recipe\", which is an object of fragments";
    }
    if (read->kind == PIECE_THEME && !read->means) {
        return "a theme needs \"means\", which is a request";
    }
    return (read->mix ? !json_is_object(read->mix) : read->kind == PIECE_CLIMATE)
               ? "it needs a \"mix\" of pieces and their shares"
               : NULL;
}

static void release_piece(piece *each) {
    json_decref(each->source);
    free(each->words);
    free(each->tags);
}

/// Gives a piece the keys that it lacks from the earlier one that it is `like`.
static bool inherit(const library *loaded, const char *file, json_t *source) {
    const char *name = json_string_value(json_object_get(source, "like"));
    const piece *parent = name ? find_piece(loaded, name) : NULL;
    if (!parent) {
        return !name ||
               fail("%s: \"like\" needs an earlier piece, which \"%s\" is not", file, name);
    }
    const char *key = NULL;
    json_t *value = NULL;
    json_object_foreach(parent->source, key, value) {
        if (!json_object_get(source, key) && strcmp(key, "words") != 0) {
            json_object_set(source, key, value);
        }
    }
    json_object_del(source, "like");
    return true;
}

static bool add_piece(library *loaded, const char *file, size_t index, json_t *source) {
    piece read = {.ground = "plain",
                  .opposite = "",
                  .land = {FORM_ROLLING, 10, 500, 6, 47},
                  .sea = -1,
                  .share = 4,
                  .count = 4};
    const char *test = TESTS[0];
    const char *usual_place = LOCATIONS[0];
    const char *kind = NULL;
    const char *form = LAND_FORMS[0];
    const char *shape = "patches";
    json_t *words = NULL;
    json_t *tags = NULL;
    int lines_shore = 0;
    json_error_t error;
    if (!inherit(loaded, file, source)) {
        return false;
    }
    if (json_unpack_ex(source, &error, JSON_STRICT,
                       "{s:s, s:s, s:s, s?o, s?o, s?s, s?s, s?s, s?s, s?s, s?F, s?F, s?F, s?F, "
                       "s?F, s?F, s?b, s?o, s?o, s?o, s?s, s?s, s?s, s?o, s?s, s?s, s?F, s?F}",
                       "name", &read.name, "kind", &kind, "description", &read.description, "words",
                       &words, "tags", &tags, "color", &read.color, "ground", &read.ground,
                       "opposite", &read.opposite, "form", &form, "shape", &shape, "height",
                       &read.land.height, "scale", &read.land.scale, "octaves", &read.land.octaves,
                       "roughness", &read.land.roughness, "sea", &read.sea, "share", &read.share,
                       "shore", &lines_shore, "mix", &read.mix, "profile", &read.profile, "plant",
                       &read.plant, "rock", &read.rock, "single", &read.single, "means",
                       &read.means, "recipe", &read.recipe, "place", &usual_place, "test", &test,
                       "rise", &read.rise, "count", &read.count) != 0) {
        return fail("%s: piece %zu: %s", file, index + 1, error.text);
    }
    const int place_index = index_among(LOCATIONS, usual_place);
    const char *unknown = index_among(PIECE_KINDS, kind) < 0        ? "kind"
                          : index_among(LAND_FORMS, form) < 0       ? "form"
                          : index_among(TESTS, test) < 0            ? "test"
                          : place_index < 0 || place_index >= AT_IN ? "place"
                                                                    : NULL;
    if (unknown) {
        return fail("%s: %s: unknown %s; docs/prompt.md lists them", file, read.name, unknown);
    }
    read.test = (formation_test)index_among(TESTS, test);
    read.usual_place = (location_kind)place_index;
    read.kind = (piece_kind)index_among(PIECE_KINDS, kind);
    read.land.form = (land_form)index_among(LAND_FORMS, form);
    read.lines_shore = lines_shore;
    read.is_streaks = strcmp(shape, "streaks") == 0;
    const char *fault = holds_only(words, false) && holds_only(tags, false)
                            ? find_fault(&read, shape)
                            : "\"words\" and \"tags\" are lists of text";
    if (fault) {
        return fail("%s: %s: %s", file, read.name, fault);
    }
    read.source = json_incref(source);
    read.words = join_phrases(read.name, words);
    read.tags = join_phrases("", tags);
    const piece *known = find_piece(loaded, read.name);
    const size_t slot = known ? (size_t)(known - loaded->pieces) : loaded->count;
    if (known) {
        release_piece(&loaded->pieces[slot]);
    } else {
        loaded->pieces = check_alloc(realloc(loaded->pieces, ++loaded->count * sizeof read));
    }
    loaded->pieces[slot] = read;
    return true;
}

/// As jansson's values, which json_unpack reads.
static json_t *json_of_node(const fwl_syntax_node *node) {
    json_t *made = check_alloc(node->type == FWL_SYNTAX_OBJECT    ? json_object()
                               : node->type == FWL_SYNTAX_ARRAY   ? json_array()
                               : node->type == FWL_SYNTAX_STRING  ? json_string(node->text)
                               : node->type == FWL_SYNTAX_NUMBER  ? json_real(node->number)
                               : node->type == FWL_SYNTAX_BOOLEAN ? json_boolean(node->number != 0)
                                                                  : json_null());
    for (const fwl_syntax_node *child = node->first; child; child = child->next) {
        json_t *value = json_of_node(child);
        made =
            check_alloc(child->key ? json_with_members(made, json_pack("{so}", child->key, value))
                                   : json_with_element(made, value));
    }
    return made;
}

static bool add_document(library *loaded, const char *file, const void *bytes, size_t length) {
    const fwl_recipe_options options = {.size = sizeof options, .file_name = file};
    fwl_syntax_node *root = NULL;
    fwl_error error;
    if (fwl_syntax_parse(bytes, length, &options, &root, &error) != FWL_OK) {
        return error.line > 0 ? fail("%s", error.message) : fail("%s: %s", file, error.message);
    }
    json_t *document = json_of_node(root);
    fwl_syntax_destroy(root);
    bool ok = json_is_array(document) || add_piece(loaded, file, 0, document);
    for (size_t n = 0; ok && n < json_array_size(document); n++) {
        ok = add_piece(loaded, file, n, json_array_get(document, n));
    }
    json_decref(document);
    return ok;
}

bool is_piece_file(const char *name) {
    const char *dot = strrchr(name, '.');
    return name[0] != '.' && dot && strcasecmp(dot, ".json") == 0;
}

static bool add_file(library *loaded, const char *path) {
    FILE *file = open_input(path);
    if (!file) {
        return fail("cannot read %s: %s", path, strerror(errno));
    }
    // A byte more than the core takes, so that it refuses a longer file.
    enum { MOST_BYTES = (4 << 20) + 1 };
    char *bytes = check_alloc(malloc(MOST_BYTES));
    const size_t length = fread(bytes, 1, MOST_BYTES, file);
    const bool ok = ferror(file) ? fail("cannot read %s: %s", path, strerror(errno))
                                 : add_document(loaded, path, bytes, length);
    fclose(file);
    free(bytes);
    return ok;
}

static bool add_folder(library *loaded, const char *folder) {
    folder_listing found;
    const bool is_listed = list_folder(folder, is_piece_file, &found);
    bool ok = (is_listed && found.count > 0) ||
              fail("cannot read pieces from %s: %s", folder,
                   is_listed ? "it has no .json file" : strerror(errno));
    for (size_t n = 0; ok && n < found.count; n++) {
        ok = add_file(loaded, found.paths[n]);
    }
    listing_release(&found);
    return ok;
}

static bool check_references(const library *loaded) {
    for (const piece *each = loaded->pieces; each < loaded->pieces + loaded->count; each++) {
        const char *name = NULL;
        json_t *share = NULL;
        const piece *single = each->single ? find_piece(loaded, each->single) : NULL;
        if (each->single && (!single || single->kind != PIECE_FORMATION)) {
            return fail("\"single\" of the piece %s needs a formation, which \"%s\" is not",
                        each->name, each->single);
        }
        json_object_foreach(each->mix, name, share) {
            const piece *part = find_piece(loaded, name);
            if (!part || !is_ground(part) ||
                !(json_number_value(share) > 0 && json_number_value(share) <= 100)) {
                return fail("the mix of the piece %s needs a share of up to 100 for a biome, "
                            "landform or overlay, which \"%s\" is not",
                            each->name, name);
            }
        }
    }
    return true;
}

bool library_load(const char *folder, library *loaded) {
    *loaded = (library){0};
    for (const builtin_recipe *file = BUILTIN_PIECES; file->name; file++) {
        if (!add_document(loaded, file->name, file->text, file->bytes)) {
            return false;
        }
    }
    return (!folder || add_folder(loaded, folder)) && check_references(loaded);
}

void library_release(library *loaded) {
    for (size_t n = 0; n < loaded->count; n++) {
        release_piece(&loaded->pieces[n]);
    }
    free(loaded->pieces);
}
