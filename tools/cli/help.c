// Writes the help pages from the tables of commands and options.

#include "cli/command.h"
#include "cli/recipe_text.h"

enum { HELP_COLUMN = 24 };

static void print_recipe_help(FILE *stream) {
    fputs("RECIPE is a JSON file, - for standard input, or a built-in:\n  ", stream);
    print_builtin_names(stream, ", ");
    fputs("\nNAME@N is one version of a built-in for good; the bare name is the newest.\n", stream);
}

void print_overview(FILE *stream) {
    fputs("Farwold turns a recipe and a seed into one endless world.\n\n"
          "Usage: farwold COMMAND RECIPE [options]\n"
          "       farwold COMMAND --help\n"
          "       farwold --version\n\n"
          "Commands:\n",
          stream);
    for (const command *const *each = COMMANDS; *each; each++) {
        fprintf(stream, "  %-12s%s\n", (*each)->name, (*each)->summary);
    }
    fputc('\n', stream);
    print_recipe_help(stream);
    fprintf(stream, "\nExample:\n  farwold %s\n", MAP_COMMAND.examples[0]);
}

static void print_option(const option_spec *spec) {
    int width = printf("  ");
    if (spec->short_name) {
        width += printf("%s, ", spec->short_name);
    }
    width += printf("%s %s", spec->name, spec->value_name ? spec->value_name : "");
    printf("%*s%s\n", HELP_COLUMN - width, "", spec->help);
}

void print_command_help(const command *chosen) {
    printf("Usage: farwold %s %s\n\n%s\n\n", chosen->name, chosen->arguments, chosen->description);
    if (chosen->reads_recipe) {
        print_recipe_help(stdout);
        putchar('\n');
    }
    puts("Options:");
    for (option_id id = 0; id < OPTION_COUNT; id++) {
        if (command_takes(chosen, id)) {
            print_option(&OPTION_TABLE[id]);
        }
    }
    puts(chosen->examples[1] ? "\nExamples:" : "\nExample:");
    for (size_t i = 0; chosen->examples[i]; i++) {
        printf("  farwold %s\n", chosen->examples[i]);
    }
}
