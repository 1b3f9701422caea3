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

static void list_temporary(output_file *file) {
    file->next = unfinished;
    unfinished = file;
}

static void forget_temporary(const output_file *file) {
    for (output_file *_Atomic *link = &unfinished; *link; link = &(*link)->next) {
        if (*link == file) {
            *link = file->next;
            return;
        }
    }
}

static void remove_unfinished(void) {
    for (const output_file *file = unfinished; file; file = file->next) {
        unlink(file->temporary);
    }
}

/// Takes a descriptor or -1. @return A stream, or NULL with errno set and the descriptor closed.
static FILE *stream_of(int descriptor) {
    FILE *stream = descriptor < 0 ? NULL : fdopen(descriptor, "wb");
    if (!stream && descriptor >= 0) {
        close(descriptor);
    }
    return stream;
}

/// The lock tells output_sweep that the file's writer lives.
/// @return A stream, or NULL with errno set: to EEXIST if another name is worth a try.
static FILE *create_listed(output_file *file) {
    defer_interruptions();
    int descriptor = create_file(file->temporary, file->target);
    if (descriptor >= 0 && !lock_file(descriptor)) {
        close(descriptor); // It was swept before it could be locked.
        descriptor = -1;
        errno = EEXIST;
    }
    FILE *stream = stream_of(descriptor);
    if (stream) {
        list_temporary(file);
        close_on_interruption(descriptor, true);
    } else if (descriptor >= 0) {
        const int cause = errno;
        unlink(file->temporary);
        errno = cause;
    }
    allow_interruptions();
    return stream;
}

// The name is random, since machines that share a folder may also share process ids.
static FILE *create_temporary(output_file *file) {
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
        FILE *stream = create_listed(file);
        if (stream || errno != EEXIST) {
            return stream;
        }
    }
    return NULL;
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

/// @return A stream, or NULL with errno set.
static FILE *open_path(output_file *file, const char *path) {
    file_status existing;
    bool exists = path_status(path, &existing);
    if (!follow_links(path, file->target)) {
        return NULL;
    }
    if (exists && existing.type == FILE_IS_FOLDER) {
        errno = EISDIR;
        return NULL;
    }
    if (names_descriptor(file->target) || (exists && existing.type == FILE_IS_SPECIAL)) {
        file->target[0] = '\0';
        return stream_of(open_special(path));
    }
    return exists && access(path, W_OK) != 0 ? NULL : create_temporary(file);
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
        file->stream = open_path(file, path);
        if (!file->stream) {
            return fail_to_write(file);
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

/// @return Whether it `is_complete` and was closed. errno keeps the first failure.
static bool close_stream(FILE *stream, bool is_complete) {
    const int cause = errno;
    const bool is_closed = fclose(stream) == 0;
    errno = is_complete ? errno : cause;
    return is_complete && is_closed;
}

/// Closes the file, and renames or removes it, with no interruption in between.
/// @return Whether it is in place. errno keeps the first failure.
static bool close_temporary(output_file *file, bool is_complete) {
    defer_interruptions();
    close_on_interruption(fileno(file->stream), false);
    // Closing may be what reports a full disk, but the lock must last until the rename.
    const int lock = dup(fileno(file->stream));
    const bool ok =
        close_stream(file->stream, is_complete) && replace_file(file->temporary, file->target);
    const int cause = errno;
    if (!ok) {
        unlink(file->temporary);
    }
    forget_temporary(file);
    if (lock >= 0) {
        close(lock);
    }
    allow_interruptions();
    errno = cause;
    return ok;
}

bool output_close(output_file *file, bool is_complete) {
    bool ok = is_complete && fflush(file->stream) == 0 && !ferror(file->stream);
    if (file->target[0]) {
        // Without the sync, a power cut after the rename could leave neither the old nor the new.
        ok = close_temporary(file, ok && sync_file(fileno(file->stream)));
    } else if (file->stream != stdout) {
        ok = close_stream(file->stream, ok);
    }
    if (!ok) {
        return is_complete && fail_to_write(file);
    }
    // The file is in place by now, so callers must not take this for a failure and undo more.
    if (file->target[0] && !file->defers_folder_sync && !sync_folder_of(file->target)) {
        print_line(stderr, "note: %s is written, but may not survive a power cut: %s", file->name,
                   strerror(errno));
    }
    return true;
}

bool output_reserve(output_file *reserved, const char *path, const char *model) {
    *reserved = (output_file){.name = path};
    snprintf(reserved->temporary, PATH_BYTES, "%s", path);
    on_interruption(remove_unfinished);
    defer_interruptions();
    const int descriptor = create_file(path, model);
    if (descriptor >= 0) {
        close(descriptor);
        list_temporary(reserved);
    }
    allow_interruptions();
    return descriptor >= 0;
}

void output_release(output_file *reserved, bool is_kept) {
    defer_interruptions();
    if (!is_kept) {
        unlink(reserved->temporary);
    }
    forget_temporary(reserved);
    allow_interruptions();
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
