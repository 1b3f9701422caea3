// Writes under a temporary name and renames, or writes straight to what cannot be replaced.
#include "cli/output_file.h"

#include "cli/inputs.h"
#include "common/message.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <fnmatch.h>
#include <string.h>
#include <sys/file.h>
#include <sys/random.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    MAX_LINKS = 40,
    MAX_NAME_ATTEMPTS = 100,
    NEW_FILE_MODE = 0666,
    PERMISSION_BITS = 0777,
    COPY_BYTES = 1 << 16
};

static const int FATAL_SIGNALS[] = {SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGPIPE};

/// The files that have a temporary name, newest first. Shared with the signal handler.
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
    if (file->temporary[0]) {
        unlink(file->temporary);
    }
    forget_temporary(file);
}

static void clean_up_and_die(int number) {
    for (const output_file *file = unfinished; file; file = file->next) {
        unlink(file->temporary);
    }
    signal(number, SIG_DFL);
    raise(number);
}

sigset_t fatal_signals(void) {
    sigset_t set;
    sigemptyset(&set);
    for (size_t i = 0; i < sizeof FATAL_SIGNALS / sizeof *FATAL_SIGNALS; i++) {
        sigaddset(&set, FATAL_SIGNALS[i]);
    }
    return set;
}

static void catch_fatal_signals(void) {
    for (size_t i = 0; i < sizeof FATAL_SIGNALS / sizeof *FATAL_SIGNALS; i++) {
        struct sigaction action;
        // A signal that the caller ignores, as nohup does, stays ignored.
        if (sigaction(FATAL_SIGNALS[i], NULL, &action) == 0 && action.sa_handler != SIG_IGN) {
            action.sa_handler = clean_up_and_die;
            sigaction(FATAL_SIGNALS[i], &action, NULL);
        }
    }
}

/// @return The length of the path up to and including its last slash.
static int folder_length(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? (int)(slash + 1 - path) : 0;
}

static bool starts_with(const char *text, const char *prefix) {
    return strncmp(text, prefix, strlen(prefix)) == 0;
}

/// Such a path names a file that the caller holds open, and would lose if it were replaced.
static bool names_descriptor(const char *path) {
    return starts_with(path, "/dev/fd/") || starts_with(path, "/proc/self/fd/");
}

/// Follows symbolic links, even to a file that is not there yet, so that they survive the rename.
static bool follow_links(const char *path, char *target) {
    int kept = 0;
    char link[PATH_MAX];
    for (int hops = 0; hops < MAX_LINKS; hops++) {
        if (snprintf(target + kept, (size_t)(PATH_MAX - kept), "%s", path) >= PATH_MAX - kept) {
            errno = ENAMETOOLONG;
            return false;
        }
        ssize_t length = names_descriptor(target) ? -1 : readlink(target, link, sizeof link - 1);
        if (length < 0) {
            return true;
        }
        link[length] = '\0';
        kept = link[0] == '/' ? 0 : folder_length(target);
        path = link;
    }
    errno = ELOOP;
    return false;
}

/// The lock tells output_sweep that the file's writer lives. A file system may have no locks.
/// @return A descriptor, or -1 with errno set: to EEXIST if another name is worth a try.
static int create_locked(const char *path) {
    int descriptor = open(path, O_WRONLY | O_CREAT | O_EXCL, NEW_FILE_MODE);
    struct stat status;
    if (descriptor >= 0 && flock(descriptor, LOCK_EX) == 0 && fstat(descriptor, &status) == 0 &&
        status.st_nlink == 0) {
        close(descriptor); // It was swept before it could be locked.
        errno = EEXIST;
        return -1;
    }
    return descriptor;
}

// The name is random, since machines that share a folder may also share process ids.
static int create_temporary(output_file *file) {
    catch_fatal_signals();
    file->next = unfinished;
    for (int attempt = 0; attempt < MAX_NAME_ATTEMPTS; attempt++) {
        unsigned long long tag = 0;
        if (getentropy(&tag, sizeof tag) != 0) {
            break;
        }
        if (snprintf(file->temporary, PATH_MAX, "%.*s.farwold-%016llx.tmp",
                     folder_length(file->target), file->target, tag) >= PATH_MAX) {
            errno = ENAMETOOLONG;
            break;
        }
        // Listed first, so that there is no moment at which a signal would leave the file behind.
        unfinished = file;
        int descriptor = create_locked(file->temporary);
        if (descriptor >= 0) {
            return descriptor;
        }
        unfinished = file->next;
        if (errno != EEXIST) {
            break;
        }
    }
    file->temporary[0] = '\0';
    return -1;
}

void output_sweep(const char *folder) {
    DIR *listing = opendir(folder);
    if (!listing) {
        return;
    }
    for (const struct dirent *entry; (entry = readdir(listing));) {
        int descriptor = fnmatch(".farwold-*.tmp", entry->d_name, 0) == 0
                             ? openat(dirfd(listing), entry->d_name, O_RDWR | O_NOFOLLOW)
                             : -1;
        if (descriptor >= 0) {
            if (flock(descriptor, LOCK_EX | LOCK_NB) == 0) {
                unlinkat(dirfd(listing), entry->d_name, 0);
            }
            close(descriptor);
        }
    }
    closedir(listing);
}

/// @return A descriptor, or -1 with errno set.
static int open_path(output_file *file, const char *path) {
    struct stat existing;
    bool exists = stat(path, &existing) == 0;
    if (!follow_links(path, file->target)) {
        return -1;
    }
    if (names_descriptor(file->target) || (exists && !S_ISREG(existing.st_mode))) {
        file->target[0] = '\0';
        return open(path, O_WRONLY | O_APPEND);
    }
    if (exists && access(path, W_OK) != 0) {
        return -1;
    }
    int descriptor = create_temporary(file);
    if (descriptor >= 0 && exists) {
        // Some file systems have no permissions to set, which is no reason to fail.
        (void)fchmod(descriptor, existing.st_mode & PERMISSION_BITS);
    }
    return descriptor;
}

bool is_standard_output(const char *path) {
    if (!path || strcmp(path, "-") == 0) {
        return true;
    }
    char target[PATH_MAX];
    return follow_links(path, target) && names_descriptor(target) &&
           strcmp(target + folder_length(target), "1") == 0;
}

bool output_replaces(const char *path) {
    char target[PATH_MAX];
    struct stat status;
    return !is_standard_output(path) && follow_links(path, target) && !names_descriptor(target) &&
           stat(target, &status) == 0 && S_ISREG(status.st_mode);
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
    if (!is_text && isatty(fileno(file->stream))) {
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

// Some file systems cannot sync.
static bool sync_descriptor(int descriptor) {
    return fsync(descriptor) == 0 || errno == EINVAL || errno == ENOTSUP;
}

bool sync_folder_of(const char *path) {
    char folder[PATH_MAX];
    snprintf(folder, sizeof folder, "%.*s.", folder_length(path), path);
    int descriptor = open(folder, O_RDONLY);
    if (descriptor < 0) {
        return errno == EACCES; // A folder may take files and not be readable.
    }
    bool ok = sync_descriptor(descriptor);
    close(descriptor);
    return ok;
}

bool output_close(output_file *file, bool is_complete) {
    // Without the sync, a power cut after the rename could leave neither the old nor the new.
    bool ok = is_complete && fflush(file->stream) == 0 &&
              (!file->target[0] || sync_descriptor(fileno(file->stream)));
    if (is_complete && !ok) {
        fail_to_write(file);
    }
    // Closing may be what reports a full disk, but the lock must last until the rename.
    int lock = file->target[0] ? dup(fileno(file->stream)) : -1;
    if (file->stream != stdout && fclose(file->stream) != 0 && ok) {
        ok = fail_to_write(file);
    }
    if (ok && file->target[0]) {
        ok = rename(file->temporary, file->target) == 0 || fail_to_write(file);
        // The file is in place by now, so callers must not take this for a failure and undo more.
        if (ok && !file->defers_folder_sync && !sync_folder_of(file->target)) {
            print_line(stderr, "note: %s is written, but may not survive a power cut: %s",
                       file->name, strerror(errno));
        }
    }
    if (ok) {
        forget_temporary(file);
    } else {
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
