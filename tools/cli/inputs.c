// Knows the command's inputs by their identity on the disk, which no name or link can hide.
#include "cli/inputs.h"

#include "common/message.h"

#include <dirent.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>

typedef struct input_file {
    struct input_file *next;
    struct stat status;
    char name[]; ///< For messages.
} input_file;

static input_file *inputs;

static bool have_same_identity(const struct stat *a, const struct stat *b) {
    return a->st_dev == b->st_dev && a->st_ino == b->st_ino;
}

bool is_same_file(const char *a, const char *b) {
    struct stat of_a;
    struct stat of_b;
    return stat(a, &of_a) == 0 && stat(b, &of_b) == 0 && have_same_identity(&of_a, &of_b);
}

static const input_file *find_input(const struct stat *status) {
    const input_file *each = inputs;
    while (each && !have_same_identity(&each->status, status)) {
        each = each->next;
    }
    return each;
}

// A terminal or a socket may well be both read and written.
static bool add_input(const struct stat *status, const char *name) {
    if (!S_ISREG(status->st_mode)) {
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
    struct stat status;
    return stat(path, &status) != 0 || add_input(&status, path);
}

static bool protect_recipe(const char *argument) {
    if (strcmp(argument, "-") != 0) {
        return protect_input(argument);
    }
    struct stat status;
    return fstat(fileno(stdin), &status) != 0 || add_input(&status, "on standard input");
}

// Whoever reads the folder reports it if it is missing.
static bool protect_pieces(const char *folder) {
    DIR *listing = opendir(folder);
    if (!listing) {
        return true;
    }
    bool ok = true;
    for (const struct dirent *entry; ok && (entry = readdir(listing));) {
        const char *dot = strrchr(entry->d_name, '.');
        char path[PATH_MAX];
        snprintf(path, sizeof path, "%s/%s", folder, entry->d_name);
        ok = !dot || strcasecmp(dot, ".json") != 0 || protect_input(path);
    }
    closedir(listing);
    return ok;
}

static bool check_status(const struct stat *status, const char *name) {
    const input_file *input = find_input(status);
    return !input || fail("cannot write %s: it is the input %s. The output needs a file of its own",
                          name, input->name);
}

bool protect_inputs(const options *given) {
    bool ok = (!given->recipe || protect_recipe(given->recipe)) &&
              (!given->edit || protect_recipe(given->edit)) &&
              (!given->pieces || protect_pieces(given->pieces));
    for (uint32_t i = 0; ok && i < given->inputs.count; i++) {
        ok = protect_input(given->inputs.items[i].text);
    }
    struct stat status;
    return ok &&
           (fstat(fileno(stdout), &status) != 0 || check_status(&status, "to standard output"));
}

bool is_input(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && find_input(&status);
}

bool check_not_input(const char *path) {
    struct stat status;
    return stat(path, &status) != 0 || check_status(&status, path);
}

void forget_inputs(void) {
    while (inputs) {
        input_file *next = inputs->next;
        free(inputs);
        inputs = next;
    }
}
