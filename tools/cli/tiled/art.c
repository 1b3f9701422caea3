// Finds and reads a recipe's tilesets and their images.
#include "cli/tiled/art.h"

#include "cli/inputs.h"
#include "cli/paths.h"
#include "cli/png_input.h"
#include "cli/tiled/document.h"
#include "cli/tiled/gaps.h"
#include "platform/files.h"
#include "prompt/text.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

static bool add_path(loaded_art *art, const char *owner, const char *path) {
    if (art->count == TILESET_MOST_FILES) {
        return fail("a recipe may have %d tilesets", TILESET_MOST_FILES);
    }
    art->paths[art->count] = path_named_by(owner, path);
    return art->paths[art->count++] || fail("cannot use \"%s\" as a path", path);
}

static bool find_paths(const options *given, const recipe_text *recipe, loaded_art *art) {
    bool ok = true;
    for (uint32_t i = 0; ok && i < given->tilesets.count; i++) {
        ok = add_path(art, "", given->tilesets.items[i]);
    }
    if (given->tilesets.count > 0) {
        return ok;
    }
    fwl_syntax_node *root = NULL;
    if (fwl_syntax_parse(recipe->bytes, recipe->length, NULL, &root, NULL) != FWL_OK) {
        return fail_out_of_memory();
    }
    const fwl_syntax_node *files = tileset_files_of(root);
    ok = !files || !files->text || add_path(art, recipe->name, files->text);
    for (const fwl_syntax_node *each = files ? files->first : NULL; ok && each; each = each->next) {
        ok = add_path(art, recipe->name, each->text);
    }
    fwl_syntax_destroy(root);
    return ok;
}

static bool create_set(const loaded_world *loaded, const char *owner, loaded_art *art) {
    tileset_file files[TILESET_MOST_FILES] = {{NULL, NULL}};
    bool ok = true;
    for (uint32_t i = 0; ok && i < art->count; i++) {
        json_t *document = document_read(art->paths[i], owner);
        ok = document != NULL;
        files[i] = (tileset_file){art->paths[i], ok ? tileset_text(document) : NULL};
        json_decref(document);
    }
    const tileset_options settings = {.world = loaded->world,
                                      .recipe = loaded->text.bytes,
                                      .recipe_bytes = loaded->text.length,
                                      .files = files,
                                      .file_count = art->count};
    fwl_error error;
    ok =
        ok && (tileset_create(&settings, &art->set, &error) == FWL_OK || fail("%s", error.message));
    for (uint32_t i = 0; i < art->count; i++) {
        free((void *)files[i].json);
    }
    return ok;
}

static bool load_image(const loaded_art *art, uint32_t index, bool draws) {
    const tileset_image *image = &art->set->images[index];
    const char *owner = art->paths[image->file];
    char *path = path_named_by(owner, image->source);
    file_status status;
    bool ok = (path && path_status(path, &status)) ||
              fail("cannot read %s, which %s names: %s", path ? path : image->source, owner,
                   strerror(errno));
    ok = ok && protect_input(path);
    if (ok && draws) {
        uint32_t size[2];
        uint8_t *pixels = png_read_rgba(path, size);
        fwl_error error;
        ok = pixels &&
             (tileset_set_image(art->set, index, size[0], size[1], pixels, &error) == FWL_OK ||
              fail("%s", error.message));
    }
    free(path);
    return ok;
}

bool art_load(const options *given, const loaded_world *loaded, bool draws, loaded_art *art) {
    *art = (loaded_art){.gaps = gaps_create()};
    bool ok = find_paths(given, &loaded->text, art) &&
              create_set(loaded, given->tilesets.count ? NULL : loaded->text.name, art);
    for (uint32_t i = 0; ok && i < art->set->image_count; i++) {
        ok = load_image(art, i, draws);
    }
    fwl_error error;
    return ok && (!draws || art->count == 0 ||
                  tileset_paint_placeholders(art->set, &error) == FWL_OK || fail_out_of_memory());
}

void art_unload(loaded_art *art) {
    tileset_destroy(art->set);
    free(art->gaps.user);
    for (uint32_t i = 0; i < art->count; i++) {
        free(art->paths[i]);
    }
}
