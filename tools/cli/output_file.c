// Writes under a temporary name and renames, or writes straight to what cannot be replaced.
#include "cli/output_file.h"

#include "cli/inputs.h"
#include "common/message.h"
#include "platform/process.h"

#include <errno.h>
#include <inttypes.h>
#include <string.h>
#include <unistd.h>

enum { MAX_NAME_ATTEMPTS = 100, COPY_BYTES = 1 << 16 };

/// The files that have a temporary name, newest first. An interruption removes them.
static output_file *_Atomic unfinished;

static bool fail_to_write(const output_file *file) {
    return fail("cannot write %s: %s", file->name, strerror(errno));
}

static void forget_temporary(const output_file *file) {
    for (output_file *_Atomic *link = &unfinished; *link; link = &(*link)->next) {
        if (*link == file) {
            *link = file->next;
            return;
        }
    }
}

static void remove_temporary(output_file *file) {
    defer_interruptions();
    if (file->temporary[0]) {
        unlink(file->temporary);
    }
    forget_temporary(file);
    allow_interruptions();
}

static bool rename_temporary(output_file *file) {
    defer_interruptions();
    const bool ok = replace_file(file->temporary, file->target);
    if (ok) {
        forget_temporary(file);
    }
    allow_interruptions();
    return ok;
}

static void remove_unfinished(void) {
    for (const output_file *file = unfinished; file; file = file->next) {
        unlink(file->temporary);
    }
}

/// The lock tells output_sweep that the file's writer lives.
/// @return A descriptor, or -1 with errno set: to EEXIST if another name is worth a try.
static int create_listed(output_file *file) {
    defer_interruptions();
    int descriptor = create_file(file->temporary, file->target);
    if (descriptor >= 0 && !lock_file(descriptor)) {
        close(descriptor); // It was swept before it could be locked.
        descriptor = -1;
        errno = EEXIST;
    }
    if (descriptor >= 0) {
        file->next = unfinished;
        unfinished = file;
    }
    allow_interruptions();
    return descriptor;
}

// The name is random, since machines that share a folder may also share process ids.
static int create_temporary(output_file *file) {
    on_interruption(remove_unfinished);
    for (int attempt = 0; attempt < MAX_NAME_ATTEMPTS; attempt++) {
        uint64_t tag = 0;
        if (!random_bits(&tag)) {
            break;
        }
        if (snprintf(file->temporary, PATH_BYTES, "%.*s.farwold-%016" PRIx64 ".tmp",
                     folder_length(file->target), file->target, tag) >= PATH_BYTES) {
            errno = ENAMETOOLONG;
            break;
        }
        int descriptor = create_listed(file);
        if (descriptor >= 0) {
            return descriptor;
        }
        if (errno != EEXIST) {
            break;
        }
    }
    file->temporary[0] = '\0';
    return -1;
}

static bool is_temporary_name(const char *name) {
    return name_matches(".farwold-*.tmp", name);
}

void output_sweep(const char *folder) {
    folder_listing found;
    (void)list_folder(folder, is_temporary_name, &found);
    for (size_t i = 0; i < found.count; i++) {
        remove_unless_locked(found.paths[i]);
    }
    listing_release(&found);
}

/// @return A descriptor, or -1 with errno set.
static int open_path(output_file *file, const char *path) {
    file_status existing;
    bool exists = path_status(path, &existing);
    if (!follow_links(path, file->target)) {
        return -1;
    }
    if (exists && existing.type == FILE_IS_FOLDER) {
        errno = EISDIR;
        return -1;
    }
    if (names_descriptor(file->target) || (exists && existing.type == FILE_IS_SPECIAL)) {
        file->target[0] = '\0';
        return open_special(path);
    }
    return exists && access(path, W_OK) != 0 ? -1 : create_temporary(file);
}

bool is_standard_output(const char *path) {
    if (!path || strcmp(path, "-") == 0) {
        return true;
    }
    char target[PATH_BYTES];
    return follow_links(path, target) && names_descriptor(target) &&
           strcmp(target + folder_length(target), "1") == 0;
}

bool output_replaces(const char *path) {
    char target[PATH_BYTES];
    return !is_standard_output(path) && follow_links(path, target) && !names_descriptor(target) &&
           is_regular_file(target);
}

bool check_replaceable(const char *path, bool is_forced) {
    return !output_replaces(path) ||
           (check_not_input(path) &&
            (is_forced ||
             fail("%s exists already; choose another name, or replace it with --force", path)));
}

static bool open_stream(output_file *file, const char *path, bool is_text) {
    *file = (output_file){.stream = stdout, .name = "to standard output"};
    if (!is_standard_output(path)) {
        file->name = path;
        int descriptor = open_path(file, path);
        file->stream = descriptor < 0 ? NULL : fdopen(descriptor, "wb");
        if (!file->stream) {
            fail_to_write(file);
            remove_temporary(file);
            return false;
        }
    }
    if (!is_text && is_terminal(file->stream)) {
        fail("this output is binary and would garble the terminal; use -o FILE or a pipe");
        return output_close(file, false);
    }
    return true;
}

bool output_open(output_file *file, const char *path, bool is_text) {
    return (is_standard_output(path) || check_not_input(path)) && open_stream(file, path, is_text);
}

bool output_open_in_place(output_file *file, const char *path) {
    return open_stream(file, path, true);
}

bool output_write(output_file *file, const void *bytes, size_t length) {
    return fwrite(bytes, 1, length, file->stream) == length || fail_to_write(file);
}

bool output_close(output_file *file, bool is_complete) {
    // Without the sync, a power cut after the rename could leave neither the old nor the new.
    bool ok = is_complete && fflush(file->stream) == 0 && !ferror(file->stream) &&
              (!file->target[0] || sync_file(fileno(file->stream)));
    if (is_complete && !ok) {
        fail_to_write(file);
    }
    // Closing may be what reports a full disk, but the lock must last until the rename.
    int lock = file->target[0] ? dup(fileno(file->stream)) : -1;
    if (file->stream != stdout && fclose(file->stream) != 0 && ok) {
        ok = fail_to_write(file);
    }
    if (ok && file->target[0]) {
        ok = rename_temporary(file) || fail_to_write(file);
        // The file is in place by now, so callers must not take this for a failure and undo more.
        if (ok && !file->defers_folder_sync && !sync_folder_of(file->target)) {
            print_line(stderr, "note: %s is written, but may not survive a power cut: %s",
                       file->name, strerror(errno));
        }
    }
    if (!ok) {
        remove_temporary(file);
    }
    if (lock >= 0) {
        close(lock);
    }
    return ok;
}

bool output_copy(const char *source, const char *path) {
    FILE *from = fopen(source, "rb");
    if (!from) {
        return fail("cannot read %s: %s", source, strerror(errno));
    }
    output_file file;
    bool ok = output_open(&file, path, false);
    if (ok) {
        char bytes[COPY_BYTES];
        for (size_t length = 1; ok && length > 0;) {
            length = fread(bytes, 1, sizeof bytes, from);
            ok = ferror(from) ? fail("cannot read %s: %s", source, strerror(errno))
                              : output_write(&file, bytes, length);
        }
        ok = output_close(&file, ok);
    }
    fclose(from);
    return ok;
}
