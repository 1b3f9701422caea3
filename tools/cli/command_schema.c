// farwold schema: prints the JSON Schema of recipes.
#include "cli/command.h"
#include "cli/output_file.h"
#include "common/message.h"

#include <stdlib.h>

static bool run(const options *given) {
    uint64_t length = fwl_recipe_schema(NULL, 0);
    char *schema = malloc(length + 1);
    if (!schema) {
        return fail_out_of_memory();
    }
    fwl_recipe_schema(schema, length + 1);
    if (schema[length - 1] != '\n') {
        schema[length++] = '\n';
    }
    output_file file;
    bool ok = output_open(&file, given->output, true) &&
              output_close(&file, output_write(&file, schema, length));
    free(schema);
    return ok;
}

const command SCHEMA_COMMAND = {
    .name = "schema",
    .summary = "print the JSON Schema of recipes",
    .arguments = "[options]",
    .description = "Prints the JSON Schema of recipes, which gives an editor completion and help.",
    .examples = {"schema > recipe.schema.json"},
    .accepted = OPTION_BIT(OPTION_JSON),
    .run = run,
};
