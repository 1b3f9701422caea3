// Files and folders on POSIX.
#include "platform/files.h"

#include <errno.h>
#include <fcntl.h>
#include <fnmatch.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#ifdef __APPLE__
#define st_mtim st_mtimespec
#endif

enum { MAX_LINKS = 40, NEW_FILE_MODE = 0666, NEW_FOLDER_MODE = 0777, PERMISSION_BITS = 0777 };

int folder_length(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? (int)(slash + 1 - path) : 0;
}

bool name_matches(const char *pattern, const char *name) {
    return fnmatch(pattern, name, 0) == 0;
}

bool names_descriptor(const char *path) {
    return name_matches("/dev/fd/*", path) || name_matches("/proc/self/fd/*", path);
}

// The last link may lead to a file that is not there yet.
bool follow_links(const char *path, char target[PATH_BYTES]) {
    int kept = 0;
    char link[PATH_BYTES];
    for (int hops = 0; hops < MAX_LINKS; hops++) {
        if (snprintf(target + kept, (size_t)(PATH_BYTES - kept), "%s", path) >= PATH_BYTES - kept) {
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

static bool describe(const struct stat *found, file_status *status) {
    *status = (file_status){.type = S_ISREG(found->st_mode)   ? FILE_IS_REGULAR
                                    : S_ISDIR(found->st_mode) ? FILE_IS_FOLDER
                                                              : FILE_IS_SPECIAL,
                            .device = (uint64_t)found->st_dev,
                            .index = found->st_ino,
                            .bytes = (uint64_t)found->st_size,
                            .seconds = found->st_mtim.tv_sec,
                            .nanoseconds = (uint32_t)found->st_mtim.tv_nsec};
    return true;
}

bool path_status(const char *path, file_status *status) {
    struct stat found;
    return stat(path, &found) == 0 && describe(&found, status);
}

bool link_status(const char *path, file_status *status) {
    struct stat found;
    return lstat(path, &found) == 0 && describe(&found, status);
}

bool stream_status(FILE *stream, file_status *status) {
    struct stat found;
    return fstat(fileno(stream), &found) == 0 && describe(&found, status);
}

int create_file(const char *path, const char *model) {
    struct stat found;
    if (stat(model, &found) != 0) {
        return open(path, O_WRONLY | O_CREAT | O_EXCL, NEW_FILE_MODE);
    }
    mode_t mode = (found.st_mode & PERMISSION_BITS) | (access(model, W_OK) == 0 ? 0 : S_IWUSR);
    int descriptor = open(path, O_WRONLY | O_CREAT | O_EXCL, mode);
    if (descriptor >= 0) {
        // This undoes the umask. Some file systems have no permissions, which is no reason to fail.
        (void)fchmod(descriptor, mode);
    }
    return descriptor;
}

int open_special(const char *path) {
    return open(path, O_WRONLY | O_APPEND);
}

bool lock_file(int descriptor) {
    struct stat found;
    return flock(descriptor, LOCK_EX) != 0 || fstat(descriptor, &found) != 0 || found.st_nlink > 0;
}

void remove_unless_locked(const char *path) {
    int descriptor = open(path, O_RDWR | O_NOFOLLOW);
    if (descriptor >= 0) {
        if (flock(descriptor, LOCK_EX | LOCK_NB) == 0) {
            unlink(path);
        }
        close(descriptor);
    }
}

bool sync_file(int descriptor) {
    return fsync(descriptor) == 0 || errno == EINVAL || errno == ENOTSUP;
}

bool replace_file(const char *source, const char *target) {
    return rename(source, target) == 0;
}

FILE *open_scratch_file(void) {
    return tmpfile();
}

const char MEMORY_STREAM_FAULT[] = "out of memory";

bool memory_open(memory_stream *stream) {
    *stream = (memory_stream){.bytes = NULL};
    stream->file = open_memstream(&stream->bytes, &stream->length);
    return stream->file;
}

bool memory_close(memory_stream *stream) {
    const bool is_whole = !ferror(stream->file);
    return fclose(stream->file) == 0 && is_whole && stream->bytes;
}

bool make_folder(const char *path) {
    return mkdir(path, NEW_FOLDER_MODE) == 0;
}

bool sync_folder_of(const char *path) {
    char folder[PATH_BYTES];
    snprintf(folder, sizeof folder, "%.*s.", folder_length(path), path);
    int descriptor = open(folder, O_RDONLY);
    if (descriptor < 0) {
        return errno == EACCES; // A folder may take files and not be readable.
    }
    bool ok = sync_file(descriptor);
    close(descriptor);
    return ok;
}

int lock_folder(const char *path) {
    int descriptor = open(path, O_RDONLY | O_DIRECTORY);
    if (descriptor >= 0) {
        (void)flock(descriptor, LOCK_EX);
    }
    return descriptor;
}

void unlock_folder(int descriptor) {
    close(descriptor);
}
