// What a command is. Each lives in its own command_NAME.c, and main.c lists them.
#ifndef FARWOLD_CLI_COMMAND_H
#define FARWOLD_CLI_COMMAND_H

#include "cli/load.h"

typedef struct command {
    const char *name;
    const char *summary;     ///< For the list of commands.
    const char *arguments;   ///< What follows the name in the usage line.
    const char *description; ///< Lines of at most 80 characters.
    const char *examples[6]; ///< Each is what follows "farwold". NULL ends them.
    option_set accepted;
    bool reads_recipe;
    const char *subject;         ///< What must follow the recipe, for a message. May be NULL.
    const char *subject_choices; ///< For completion: words with spaces between. May be NULL.
    bool names_builtin;          ///< Whether its subject is a built-in recipe.
    /// Rejects options that make no sense together, saying why. May be NULL.
    bool (*check_usage)(const options *given);
    /// @return false on failure, having said why.
    bool (*run)(const options *given);
    /// In place of `run`, for a command that starts by loading its recipe.
    bool (*run_in_world)(const options *given, const loaded_world *loaded);
} command;

extern const command MAP_COMMAND;
extern const command VIEW_COMMAND;
extern const command SAMPLE_COMMAND;
extern const command STATS_COMMAND;
extern const command FEATURES_COMMAND;
extern const command INSPECT_COMMAND;
extern const command LOCATE_COMMAND;
extern const command SURVEY_COMMAND;
extern const command SEARCH_COMMAND;
extern const command EXPORT_COMMAND;
extern const command TEMPLATE_COMMAND;
extern const command PROMPT_COMMAND;
extern const command CHECK_COMMAND;
extern const command NEW_COMMAND;
extern const command SCHEMA_COMMAND;
extern const command COMPLETION_COMMAND;
extern const command MANUAL_COMMAND;

/// In the order of the help. The last is NULL.
extern const command *const COMMANDS[];

static inline bool command_takes(const command *chosen, option_id id) {
    return id == OPTION_HELP || (chosen->accepted & OPTION_BIT(id)) != 0;
}

/// Parses what follows the command's name into `parsed`, which starts zeroed, or says what is
/// wrong. Release `parsed` either way.
bool command_parse(const command *chosen, int count, char **arguments, options *parsed);

void print_overview(FILE *stream);

void print_command_help(const command *chosen);

#endif
