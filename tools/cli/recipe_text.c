// Reads a recipe's text from a file, standard input or the built-ins.
#include "cli/recipe_text.h"

#include "common/builtin_recipes.h"
#include "common/message.h"
#include "platform/files.h"

#include <farwold/farwold.h>

#include <errno.h>
#include <stdlib.h>
#include <string.h>

enum { FIRST_CAPACITY = 1 << 16, MAX_RECIPE_MIB = 64 };

void print_builtin_names(FILE *stream, const char *separator) {
    for (const builtin_recipe *each = BUILTIN_RECIPES; each->name; each++) {
        if (each == BUILTIN_RECIPES) {
            fputs(each->name, stream);
        } else if (strcmp(each->name, each[-1].name) != 0) {
            fprintf(stream, "%s%s", separator, each->name);
        }
    }
}

static const builtin_recipe *find_builtin(const char *name) {
    const builtin_recipe *newest = NULL;
    for (const builtin_recipe *each = BUILTIN_RECIPES; each->name; each++) {
        bool is_match = strcmp(name, each->name) == 0 || strcmp(name, each->versioned_name) == 0;
        if (is_match && (!newest || each->version > newest->version)) {
            newest = each;
        }
    }
    return newest;
}

static bool fail_unknown_recipe(const char *what, const char *name) {
    const char *nearest = NULL;
    for (const builtin_recipe *each = BUILTIN_RECIPES; each->name; each++) {
        nearest =
            fwl_nearer_name(name, nearest, strchr(name, '@') ? each->versioned_name : each->name);
    }
    fail("no %s is named \"%s\"%s", what, name, did_you_mean(nearest).text);
    if (!nearest) {
        fputs("The built-in recipes are: ", stderr);
        print_builtin_names(stderr, ", ");
        fputc('\n', stderr);
    }
    return false;
}

static bool read_stream(FILE *stream, recipe_text *text) {
    for (size_t capacity = FIRST_CAPACITY; capacity <= (size_t)MAX_RECIPE_MIB << 20;
         capacity *= 2) {
        unsigned char *grown = realloc(text->owned, capacity);
        if (!grown) {
            return fail_out_of_memory();
        }
        text->bytes = text->owned = grown;
        text->length += fread(grown + text->length, 1, capacity - text->length, stream);
        if (text->length < capacity) {
            return !ferror(stream) || fail("cannot read %s: %s", text->name, strerror(errno));
        }
    }
    return fail("%s is too large for a recipe: the limit is %d MiB", text->name, MAX_RECIPE_MIB);
}

bool recipe_text_of_builtin(const char *name, recipe_text *text) {
    const builtin_recipe *builtin = find_builtin(name);
    if (!builtin) {
        fail_unknown_recipe("built-in recipe", name);
        return false;
    }
    *text = (recipe_text){builtin->versioned_name, builtin->text, builtin->bytes, NULL};
    return true;
}

bool recipe_text_read(const char *argument, recipe_text *text) {
    *text = (recipe_text){.name = argument};
    if (strcmp(argument, "-") == 0) {
        text->name = "<stdin>";
        return read_stream(stdin, text);
    }
    if (find_builtin(argument) && !is_regular_file(argument)) {
        return recipe_text_of_builtin(argument, text);
    }
    FILE *file = open_input(argument);
    if (!file) {
        return errno == ENOENT ? fail_unknown_recipe("file or built-in recipe", argument)
                               : fail("cannot read %s: %s", argument, strerror(errno));
    }
    bool ok = read_stream(file, text);
    fclose(file);
    return ok;
}
