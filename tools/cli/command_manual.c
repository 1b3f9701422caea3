// farwold manual: prints the manual page, from the tables that the help comes from.
#include "cli/command.h"
#include "cli/recipe_text.h"

#include <string.h>

/// Prints `text` so that roff takes none of it for a request or an escape.
static void print_roff(const char *text) {
    for (const char *at = text; *at; at++) {
        if (strchr(".'", *at) && (at == text || at[-1] == '\n')) {
            fputs("\\&", stdout);
        }
        const char *escape = *at == '-'    ? "\\-"
                             : *at == '\\' ? "\\e"
                             : *at == '\'' ? "\\(aq"
                             : *at == '^'  ? "\\(ha"
                                           : NULL;
        fputs(escape ? escape : (const char[]){*at, '\0'}, stdout);
    }
}

static void print_between(const char *before, const char *text, const char *after) {
    fputs(before, stdout);
    print_roff(text);
    fputs(after, stdout);
}

static void print_command(const command *chosen) {
    print_between(".SS farwold ", chosen->name, " ");
    print_between("", chosen->arguments, "\n");
    print_between("", chosen->description, "\n");
    const char *before = ".PP\nOptions:\n\\fB";
    for (option_id id = 0; id < OPTION_COUNT; id++) {
        if (id != OPTION_HELP && command_takes(chosen, id)) {
            print_between(before, OPTION_TABLE[id].name, "\\fR\n");
            before = "\\fB";
        }
    }
    puts(".PP\n.RS 2\n.nf");
    for (size_t i = 0; chosen->examples[i]; i++) {
        print_between("farwold ", chosen->examples[i], "\n");
    }
    puts(".fi\n.RE");
}

static void print_option(const option_spec *spec) {
    puts(".TP");
    if (spec->short_name) {
        print_between("\\fB", spec->short_name, "\\fR, ");
    }
    print_between("\\fB", spec->name, "\\fR");
    if (spec->value_name) {
        print_between(" \\fI", spec->value_name, "\\fR");
    }
    print_between("\n", spec->help, "\n");
}

static bool run(const options *given) {
    (void)given;
    printf(".TH FARWOLD 1 \"\" \"Farwold %s\"\n.nh\n.ad l\n", fwl_version());
    puts(".SH NAME\nfarwold \\- turn a recipe and a seed into one endless world\n"
         ".SH SYNOPSIS\n.B farwold\n.I COMMAND RECIPE\n.RI [ options ]\n"
         ".SH DESCRIPTION\n.I RECIPE\nis a JSON file, \\- for standard input, or a built-in:");
    print_builtin_names(stdout, ", ");
    puts(".\nNAME@N is one version of a built-in for good; the bare name is the newest.\n"
         "Results go to standard output, and progress and errors to standard error.\n"
         ".SH COMMANDS");
    for (const command *const *each = COMMANDS; *each; each++) {
        print_command(*each);
    }
    puts(".SH OPTIONS");
    for (option_id id = 0; id < OPTION_COUNT; id++) {
        print_option(&OPTION_TABLE[id]);
    }
    puts(".SH EXIT STATUS\n0 when done, 1 for bad input or nothing found, and 2 for bad usage.\n"
         ".SH SEE ALSO\nThe whole manual is installed in\n.IR share/doc/farwold .");
    return true;
}

const command MANUAL_COMMAND = {
    .name = "manual",
    .summary = "print the manual page",
    .arguments = "[options]",
    .description = "Prints the manual page, in roff.",
    .examples = {"manual > farwold.1"},
    .run = run,
};
