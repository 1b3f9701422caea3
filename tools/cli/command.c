// Reads a command's arguments against the option table.
#include "cli/command.h"

#include "cli/number_input.h"
#include "common/message.h"

#include <string.h>

enum { MAX_NAME_BYTES = 64, MAX_LIST_BYTES = 512 };

typedef struct argument_list {
    char **next;
    char **end;
} argument_list;

static bool is_named(const option_spec *spec, const char *name) {
    return strcmp(name, spec->name) == 0 ||
           (spec->short_name && strcmp(name, spec->short_name) == 0);
}

/// @return OPTION_COUNT, having said why, if the command has no such option.
static option_id find_option(const command *chosen, const char *name) {
    const char *nearest = NULL;
    for (option_id id = 0; id < OPTION_COUNT; id++) {
        bool is_match = is_named(&OPTION_TABLE[id], name);
        if (command_takes(chosen, id)) {
            if (is_match) {
                return id;
            }
            nearest = fwl_nearer_name(name, nearest, OPTION_TABLE[id].name);
        } else if (is_match) {
            fail("%s does not take %s", chosen->name, name);
            return OPTION_COUNT;
        }
    }
    fail("unknown option \"%s\"%s", name, did_you_mean(nearest).text);
    return OPTION_COUNT;
}

// The shell splits an unquoted `0, 0, 64, 64` into four arguments.
static bool parse_list(const option_spec *spec, const char *first, argument_list *arguments,
                       void *member) {
    char list[MAX_LIST_BYTES];
    size_t length = (size_t)snprintf(list, sizeof list, "%s", first);
    while (length < sizeof list && list[length - 1] == ',' && arguments->next < arguments->end) {
        length += (size_t)snprintf(list + length, sizeof list - length, "%s", *arguments->next++);
    }
    if (length >= sizeof list) {
        return fail("the value of %s is too long", spec->name);
    }
    return spec->parse(spec, list, member);
}

static bool parse_option(const command *chosen, const char *argument, argument_list *arguments,
                         options *parsed) {
    const char *equals = strchr(argument, '=');
    char name[MAX_NAME_BYTES];
    snprintf(name, sizeof name, "%.*s", (int)strcspn(argument, "="), argument);
    option_id id = find_option(chosen, name);
    if (id == OPTION_COUNT) {
        return false;
    }
    const option_spec *spec = &OPTION_TABLE[id];
    parsed->given |= OPTION_BIT(id);
    if (!spec->value_name) {
        return !equals || fail("%s takes no value", spec->name);
    }
    const char *value = equals ? equals + 1 : "";
    // One dash may start a negative number, but two mean that the value was left out.
    if (!equals && arguments->next < arguments->end && strncmp(*arguments->next, "--", 2) != 0) {
        value = *arguments->next++;
    }
    if (!*value) {
        return fail("%s needs a value: %s %s", name, name, spec->value_name);
    }
    void *member = (char *)parsed + spec->offset;
    return strchr(spec->value_name, ',') ? parse_list(spec, value, arguments, member)
                                         : spec->parse(spec, value, member);
}

static bool parse_operand(const command *chosen, const char *argument, options *parsed) {
    if (chosen->reads_recipe && !parsed->recipe) {
        parsed->recipe = argument;
    } else if (chosen->subject && !parsed->subject) {
        parsed->subject = argument;
    } else {
        return fail("unexpected argument \"%s\"", argument);
    }
    return true;
}

bool command_parse(const command *chosen, int count, char **arguments, options *parsed) {
    argument_list rest = {arguments, arguments + count};
    bool options_ended = false;
    while (rest.next < rest.end && !has_option(parsed, OPTION_HELP)) {
        const char *argument = *rest.next++;
        bool is_option = !options_ended && argument[0] == '-' && argument[1];
        if (!options_ended && is_typeset_option(argument)) {
            return fail("\"%s\" starts with a dash; an option takes plain hyphens (-)", argument);
        }
        if (is_option && strcmp(argument, "--") == 0) {
            options_ended = true;
        } else if (is_option ? !parse_option(chosen, argument, &rest, parsed)
                             : !parse_operand(chosen, argument, parsed)) {
            return false;
        }
    }
    if (has_option(parsed, OPTION_HELP)) {
        return true;
    }
    if (chosen->reads_recipe && !parsed->recipe) {
        return fail("%s needs a recipe: a file or the name of a built-in", chosen->name);
    }
    if (chosen->subject && !parsed->subject) {
        return fail("%s%s needs %s", chosen->reads_recipe ? "after the recipe, " : "", chosen->name,
                    chosen->subject);
    }
    return !chosen->check_usage || chosen->check_usage(parsed);
}
