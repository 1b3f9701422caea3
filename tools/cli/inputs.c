// Knows the command's inputs by their identity on the disk, which no name or link can hide.
#include "cli/inputs.h"

#include "common/message.h"
#include "platform/files.h"
#include "prompt/library.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

typedef struct input_file {
    struct input_file *next;
    file_status status;
    char name[]; ///< For messages.
} input_file;

static input_file *inputs;

static bool have_same_identity(const file_status *a, const file_status *b) {
    return a->type == b->type && a->device == b->device && a->index == b->index;
}

bool is_same_file(const char *a, const char *b) {
    file_status of_a;
    file_status of_b;
    return path_status(a, &of_a) && path_status(b, &of_b) && have_same_identity(&of_a, &of_b);
}

static const input_file *find_input(const file_status *status) {
    const input_file *each = inputs;
    while (each && !have_same_identity(&each->status, status)) {
        each = each->next;
    }
    return each;
}

// A terminal or a socket may well be both read and written.
static bool add_input(const file_status *status, const char *name) {
    if (status->type != FILE_IS_REGULAR) {
        return true;
    }
    size_t name_bytes = strlen(name) + 1;
    input_file *added = malloc(sizeof *added + name_bytes);
    if (!added) {
        return fail_out_of_memory();
    }
    added->next = inputs;
    added->status = *status;
    memcpy(added->name, name, name_bytes);
    inputs = added;
    return true;
}

bool protect_input(const char *path) {
    file_status status;
    return !path_status(path, &status) || add_input(&status, path);
}

static bool protect_recipe(const char *argument) {
    if (strcmp(argument, "-") != 0) {
        return protect_input(argument);
    }
    file_status status;
    return !stream_status(stdin, &status) || add_input(&status, "on standard input");
}

// Whoever reads the folder reports it if it is missing.
static bool protect_pieces(const char *folder) {
    folder_listing found;
    bool ok = list_folder(folder, is_piece_file, &found) || errno != ENOMEM || fail_out_of_memory();
    for (size_t i = 0; ok && i < found.count; i++) {
        ok = protect_input(found.paths[i]);
    }
    listing_release(&found);
    return ok;
}

static bool check_status(const file_status *status, const char *name) {
    const input_file *input = find_input(status);
    return !input || fail("cannot write %s: it is the input %s. The output needs a file of its own",
                          name, input->name);
}

bool protect_inputs(const options *given) {
    bool ok = (!given->recipe || protect_recipe(given->recipe)) &&
              (!given->edit || protect_recipe(given->edit)) &&
              (!given->edits || protect_input(given->edits)) &&
              (!given->pieces || protect_pieces(given->pieces));
    for (uint32_t i = 0; ok && i < given->inputs.count; i++) {
        ok = protect_input(given->inputs.items[i].text);
    }
    file_status status;
    return ok && (!stream_status(stdout, &status) || check_status(&status, "to standard output"));
}

bool is_input(const char *path) {
    file_status status;
    return path_status(path, &status) && find_input(&status);
}

bool check_not_input(const char *path) {
    file_status status;
    return !path_status(path, &status) || check_status(&status, path);
}

void forget_inputs(void) {
    while (inputs) {
        input_file *next = inputs->next;
        free(inputs);
        inputs = next;
    }
}
