// Fuzzes the readers of Tiled's files. Each input is tried as a tileset, which is then drawn with,
// and as a map, which is then written into a recipe.
#include "cli/inputs.h"
#include "cli/tiled/document.h"
#include "cli/tiled/structure_text.h"
#include "target.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

enum { IMAGE_WIDTH = 192, IMAGE_HEIGHT = 8, SIDE = 12, RGBA = 4 };

// tests/fuzz/seeds.py uses these names.
static const char RECIPE[] =
    "{'format': 1, 'tileset': {'tiles': {'gate': ''}},"
    " 'fields': {'n': {'noise': 'perlin', 'scale': 3, 'range': [-1, 1]},"
    "            'm': {'noise': 'perlin', 'scale': 4, 'range': [-1, 1]}},"
    " 'tiles': [{'name': 'brick', 'sprite': 'wall', 'solid': true}, {'name': 'boards'},"
    "           {'name': 'gate', 'sprite': 'door'}, {'name': 'chest', 'solid': true},"
    "           {'name': 'vault', 'locked': true}],"
    " 'biomes': [{'name': 'b', 'when': 'n > 0.2'}, {'name': 'c', 'when': 'm > 0.2'},"
    "            {'name': 'd', 'when': 'n < -0.2'}, {'name': 'a'}],"
    " 'resources': [{'name': 'ruin', 'density': 0.2, 'tile': 'brick'}],"
    " 'items': ['coin'], 'loot': [{'name': 'purse', 'entries': [{'item': 'coin'}]}]}";

static const loaded_world *shared_world(void) {
    static loaded_world own;
    static unsigned char bytes[sizeof RECIPE];
    if (!own.world) {
        for (size_t i = 0; i < sizeof RECIPE; i++) {
            bytes[i] = RECIPE[i] == '\'' ? '"' : (unsigned char)RECIPE[i];
        }
        own.text = (recipe_text){.name = "recipe", .bytes = bytes, .length = sizeof RECIPE - 1};
        fwl_error error;
        require(!fwl_recipe_parse(bytes, own.text.length, NULL, &own.recipe, &error) &&
                    !fwl_world_create(own.recipe, 1, NULL, &own.world, &error) &&
                    !fwl_context_create(own.world, NULL, &own.context, &error),
                "the fuzzer's recipe is valid", error.message);
    }
    return &own;
}

/// The corner of an area has the cells of a smaller area there.
static void check_cuts(const tileset *set, fwl_context *context) {
    tile_layers whole = {.grid = {.size = sizeof(fwl_grid), .columns = SIDE, .rows = SIDE}};
    tile_layers part = {.grid = {.size = sizeof(fwl_grid), .columns = 1, .rows = 1}};
    part.grid.x = part.grid.y = SIDE - 1;
    fwl_error error;
    const fwl_status first = tileset_lay(set, context, &whole, &error);
    const fwl_status second = tileset_lay(set, context, &part, &error);
    require(!first && !second, "a tileset can be laid", error.message);
    for (size_t layer = 0; layer < TILESET_LAYERS; layer++) {
        require(whole.cells[(layer + 1) * SIDE * SIDE - 1] == part.cells[layer],
                "a cell is the same in any area", "");
    }
    free(whole.cells);
    free(part.cells);
}

static bool draw_with(tileset *set, const loaded_world *loaded) {
    fwl_error error;
    for (uint32_t i = 0; i < set->image_count; i++) {
        uint8_t *pixels = check_alloc(calloc((size_t)IMAGE_WIDTH * IMAGE_HEIGHT, RGBA));
        if (tileset_set_image(set, i, IMAGE_WIDTH, IMAGE_HEIGHT, pixels, &error) != FWL_OK) {
            return false;
        }
    }
    uint8_t pixels[SIDE][SIDE][RENDER_PIXEL_BYTES];
    const render_view view = {
        .world = loaded->world, .step = 0.4, .columns = SIDE, .rows = SIDE, .tileset = set};
    const render_canvas canvas = {
        .columns = SIDE, .rows = SIDE, .row_stride = sizeof *pixels, .pixels = **pixels};
    require(!tileset_paint_placeholders(set, &error) &&
                !tileset_draw(&view, loaded->context, &canvas, NULL, &error),
            "a tileset can be drawn", error.message);
    return true;
}

static bool try_tileset(json_t *document, const loaded_world *loaded) {
    char *json = tileset_text(document);
    const tileset_options settings = {.world = loaded->world,
                                      .recipe = loaded->text.bytes,
                                      .recipe_bytes = loaded->text.length,
                                      .files = &(tileset_file){"input", json},
                                      .file_count = 1};
    tileset *set = NULL;
    fwl_error error;
    bool ok = tileset_create(&settings, &set, &error) == FWL_OK;
    free(json);
    require(ok || error.message[0], "a refusal has a message", "");
    if (ok) {
        check_cuts(set, loaded->context);
        ok = draw_with(set, loaded);
    }
    tileset_destroy(set);
    return ok;
}

static bool try_map(json_t *document, const loaded_world *loaded) {
    building *drawn = building_read("input", document, loaded);
    text recipe = {NULL, 0};
    text_append(&recipe, (const char *)loaded->text.bytes, loaded->text.length);
    const bool ok = drawn && structure_write(drawn, "inn", loaded, &recipe);
    free(recipe.bytes);
    building_destroy(drawn);
    return ok;
}

/// Whether a map could lead the reader to a file outside the working folder.
static bool has_path(const json_t *document) {
    char *all = check_alloc(json_dumps(document, JSON_COMPACT));
    bool found = false;
    static const char *const keys[] = {"\"source\":\"", "\"template\":\""};
    for (size_t i = 0; i < COUNT(keys); i++) {
        for (const char *at = all; (at = strstr(at, keys[i])); at++) {
            const char *value = at + strlen(keys[i]);
            found |= value[strcspn(value, "/\\\"")] != '"';
        }
    }
    free(all);
    return found;
}

/// Most changes of bytes leave no XML or JSON, so two in three replace a number and keep the rest.
size_t LLVMFuzzerCustomMutator(uint8_t *bytes, size_t count, size_t capacity, unsigned seed) {
    static const char *const numbers[] = {
        "0",   "1",  "2",     "3",     "4",     "7",   "126",   "255",        "512",
        "0.5", "-1", "16384", "65535", "65536", "1e9", "1e300", "2147483649", "4294967295"};
    const char *number = numbers[seed / 3 % COUNT(numbers)];
    size_t start = count ? seed / 3 / COUNT(numbers) % count : 0;
    while (start < count && !isdigit(bytes[start])) {
        start++;
    }
    size_t end = start;
    while (end < count && isdigit(bytes[end])) {
        end++;
    }
    const size_t length = strlen(number);
    if (seed % 3 == 0 || start == end || count - (end - start) + length > capacity) {
        return LLVMFuzzerMutate(bytes, count, capacity);
    }
    memmove(bytes + start + length, bytes + end, count - end);
    for (size_t i = 0; i < length; i++) {
        bytes[start + i] = (uint8_t)number[i];
    }
    return count - (end - start) + length;
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t count) {
    const loaded_world *loaded = shared_world();
    json_t *document = document_parse("input", (const char *)bytes, count);
    count_input(document && !has_path(document) &&
                (try_map(document, loaded) || try_tileset(document, loaded)));
    json_decref(document);
    forget_inputs();
    return 0;
}
