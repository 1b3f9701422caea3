// farwold new: writes a built-in recipe out, with the schema beside it for editors.
#include "cli/command.h"
#include "cli/extensions.h"
#include "cli/output_file.h"
#include "cli/recipe_text.h"
#include "common/message.h"

#include <string.h>
#include <strings.h>

#define SCHEMA_FILE "farwold.schema.json"

static const char SCHEMA_LINE[] = "  \"$schema\": \"./" SCHEMA_FILE "\",\n";

/// A built-in opens with comments, and then a brace on a line of its own.
static size_t opening_length(const recipe_text *text) {
    const char *start = (const char *)text->bytes;
    const char *brace = strstr(start, "\n{\n");
    return brace ? (size_t)(brace - start) + 3 : 0;
}

static bool write_recipe(const recipe_text *text, const char *path, bool names_schema) {
    size_t opening = opening_length(text);
    output_file file;
    return output_open(&file, path, true) &&
           output_close(
               &file,
               output_write(&file, text->bytes, opening) &&
                   output_write(&file, SCHEMA_LINE, names_schema ? strlen(SCHEMA_LINE) : 0) &&
                   output_write(&file, text->bytes + opening, text->length - opening));
}

static bool run(const options *given) {
    const char *path = given->output ? given->output : "-";
    recipe_text text;
    if (!recipe_text_of_builtin(given->subject, &text)) {
        return false;
    }
    file_status status;
    bool exists = path_status(path, &status);
    if (is_standard_output(path) || (exists && status.type != FILE_IS_REGULAR)) {
        return write_recipe(&text, path, false);
    }
    const int folder = folder_length(path);
    if (strcasecmp(path + folder, SCHEMA_FILE) == 0) {
        return fail("the schema will have the name " SCHEMA_FILE "; choose another for the recipe");
    }
    if (!check_replaceable(path, has_option(given, OPTION_FORCE))) {
        return false;
    }
    char schema[PATH_BYTES + sizeof SCHEMA_FILE];
    snprintf(schema, sizeof schema, "%.*s" SCHEMA_FILE, folder, path);
    if (!write_recipe(&text, path, true) || !SCHEMA_COMMAND.run(&(options){.output = schema})) {
        return false;
    }
    print_line(stdout, "Wrote %s from %s, and %s for your editor.", path, text.name, schema);
    return true;
}

static bool check_usage(const options *given) {
    return check_output_name(given->output, "json");
}

const command NEW_COMMAND = {
    .name = "new",
    .summary = "write a built-in recipe out, to start your own from",
    .arguments = "NAME -o FILE.json [options]",
    .description = "Writes the built-in NAME, with its comments. It names " SCHEMA_FILE ",\n"
                   "which is written beside it, so that editors complete and check its keys.",
    .examples = {"new continents -o my-world.json"},
    .accepted = OPTION_BIT(OPTION_OUTPUT) | OPTION_BIT(OPTION_FORCE),
    .subject = "the name of a built-in recipe",
    .names_builtin = true,
    .check_usage = check_usage,
    .run = run,
};
