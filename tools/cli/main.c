// The farwold program: picks the command, and turns its outcome into an exit status.
#include "cli/command.h"
#include "cli/inputs.h"
#include "common/message.h"
#include "platform/process.h"

#include <errno.h>
#include <string.h>

typedef enum exit_status { EXIT_DONE = 0, EXIT_BAD_INPUT = 1, EXIT_BAD_USAGE = 2 } exit_status;

const command *const COMMANDS[] = {
    &NEW_COMMAND,        &MAP_COMMAND,    &VIEW_COMMAND,
    &SAMPLE_COMMAND,     &STATS_COMMAND,  &FEATURES_COMMAND,
    &INSPECT_COMMAND,    &LOCATE_COMMAND, &SURVEY_COMMAND,
    &SEARCH_COMMAND,     &EXPORT_COMMAND, &TEMPLATE_COMMAND,
    &PROMPT_COMMAND,     &CHECK_COMMAND,  &SCHEMA_COMMAND,
    &COMPLETION_COMMAND, &MANUAL_COMMAND, NULL,
};

/// @return NULL, having said why, if there is no such command.
static const command *find_command(const char *name) {
    const char *nearest = NULL;
    for (const command *const *each = COMMANDS; *each; each++) {
        if (strcmp(name, (*each)->name) == 0) {
            return *each;
        }
        nearest = fwl_nearer_name(name, nearest, (*each)->name);
    }
    nearest = fwl_nearer_name(name, nearest, "--help");
    nearest = fwl_nearer_name(name, nearest, "--version");
    fail("unknown command \"%s\"%s", name, did_you_mean(nearest).text);
    fputs("Run \"farwold --help\" for the commands.\n", stderr);
    return NULL;
}

static exit_status run_command(const command *chosen, int count, char **arguments) {
    options given = {.given = 0};
    exit_status status = EXIT_DONE;
    if (!command_parse(chosen, count, arguments, &given)) {
        fprintf(stderr, "Run \"farwold %s --help\" for its options.\n", chosen->name);
        status = EXIT_BAD_USAGE;
    } else if (has_option(&given, OPTION_HELP)) {
        print_command_help(chosen);
    } else if (!protect_inputs(&given) ||
               !(chosen->run ? chosen->run(&given) : with_world(&given, chosen->run_in_world))) {
        status = usage_has_failed() ? EXIT_BAD_USAGE : EXIT_BAD_INPUT;
    }
    forget_inputs();
    options_release(&given);
    return status;
}

static exit_status dispatch(int count, char **arguments) {
    if (count <= 0) {
        print_overview(stderr);
        return EXIT_BAD_USAGE;
    }
    const char *first = arguments[0];
    if (strcmp(first, "--version") == 0) {
        printf("farwold %s\n", fwl_version());
        return EXIT_DONE;
    }
    bool wants_help =
        strcmp(first, "--help") == 0 || strcmp(first, "-h") == 0 || strcmp(first, "help") == 0;
    if (wants_help && count == 1) {
        print_overview(stdout);
        return EXIT_DONE;
    }
    const command *chosen = find_command(wants_help ? arguments[1] : first);
    if (!chosen) {
        return EXIT_BAD_USAGE;
    }
    if (wants_help) {
        print_command_help(chosen);
        return EXIT_DONE;
    }
    return run_command(chosen, count - 1, arguments + 1);
}

int main(int argc, char **argv) {
    start_process();
    exit_status status = dispatch(argc - 1, argv + 1);
    if (status == EXIT_DONE && (fflush(stdout) != 0 || ferror(stdout))) {
        fail("cannot write to standard output: %s", strerror(errno));
        status = EXIT_BAD_INPUT;
    }
    return (int)status;
}
