// farwold template: makes a structure's template from a building drawn in Tiled.
#include "cli/backup.h"
#include "cli/command.h"
#include "cli/extensions.h"
#include "cli/inputs.h"
#include "cli/output_file.h"
#include "cli/tiled/document.h"
#include "cli/tiled/structure_text.h"
#include "prompt/edit/source.h"

#include <stdlib.h>
#include <string.h>

/// By default, the map's own without its extension.
static text structure_name(const options *given) {
    const char *file = given->subject + folder_length(given->subject);
    const char *dot = strrchr(file, '.');
    const char *own = given->name ? given->name : file;
    text name = {NULL, 0};
    text_append(&name, own, given->name || !dot ? strlen(own) : (size_t)(dot - file));
    return name;
}

static bool print_structure(const text *recipe, const char *name) {
    node *root = NULL;
    parse_source(recipe, &root);
    const node *structure = named_in(member_of(root, "structures"), name);
    size_t start = structure->start;
    while (recipe->bytes[start - 1] == ' ') {
        start--;
    }
    printf("%.*s\n", (int)(structure->end - start), recipe->bytes + start);
    fwl_syntax_destroy(root);
    return true;
}

static bool write_in_place(const char *path, const text *recipe, const recipe_text *before) {
    if (recipe->length == before->length &&
        memcmp(recipe->bytes, before->bytes, before->length) == 0) {
        print_line(stdout, "%s has this building already.", path);
        return true;
    }
    char backup[PATH_BYTES];
    output_file file;
    const bool ok = output_open_in_place(&file, path) &&
                    output_close(&file, backup_create(path, backup) &&
                                            output_write(&file, recipe->bytes, recipe->length));
    if (ok) {
        print_line(stdout, "Wrote %s. The old text is kept in %s.", path, backup);
    }
    return ok;
}

static bool write_recipe(const options *given, const text *recipe, const recipe_text *before) {
    if (output_replaces(given->output) && is_same_file(given->recipe, given->output)) {
        return write_in_place(given->output, recipe, before);
    }
    output_file file;
    return check_replaceable(given->output, has_option(given, OPTION_FORCE)) &&
           output_open(&file, given->output, true) &&
           output_close(&file, output_write(&file, recipe->bytes, recipe->length));
}

static bool convert(const options *given, const loaded_world *loaded) {
    json_t *map = document_read(given->subject, NULL);
    building *drawn = map ? building_read(given->subject, map, loaded) : NULL;
    text name = structure_name(given);
    text recipe = {NULL, 0};
    text_append(&recipe, (const char *)loaded->text.bytes, loaded->text.length);
    const char *encoding = wide_encoding(&recipe);
    bool ok = drawn && (!encoding || recode(&recipe, encoding, "UTF-8")) &&
              structure_write(drawn, name.bytes, loaded, &recipe);
    if (ok && given->output) {
        ok = (!encoding || recode(&recipe, "UTF-8", encoding)) &&
             write_recipe(given, &recipe, &loaded->text);
    } else if (ok) {
        ok = print_structure(&recipe, name.bytes);
    }
    free(recipe.bytes);
    free(name.bytes);
    building_destroy(drawn);
    json_decref(map);
    return ok;
}

static bool check_usage(const options *given) {
    return check_output_name(given->output, "json");
}

const command TEMPLATE_COMMAND = {
    .name = "template",
    .summary = "make a structure from a building drawn in Tiled",
    .arguments = "RECIPE MAP.tmx [--name NAME] [-o FILE.json] [options]",
    .description =
        "Reads a .tmx or .tmj map, and prints the recipe's structure of the map's name,\n"
        "or of --name, with the map as its template and with its containers and doors.\n"
        "With -o it writes the whole recipe, and keeps its comments. If that is the\n"
        "recipe's own file, the old text is kept beside it as FILE.N.bak.",
    .examples = {"template game/world.json game/cottage.tmx",
                 "template game/world.json game/cottage.tmx --name inn -o inns.json"},
    .accepted = OPTION_BIT(OPTION_NAME) | OPTION_BIT(OPTION_OUTPUT) | OPTION_BIT(OPTION_FORCE),
    .reads_recipe = true,
    .subject = "a map from Tiled: a .tmx or .tmj file",
    .check_usage = check_usage,
    .run_in_world = convert,
};
