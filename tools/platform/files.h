// Files and folders, as each system has them. Paths are UTF-8, and a failure sets errno.
#ifndef FARWOLD_PLATFORM_FILES_H
#define FARWOLD_PLATFORM_FILES_H

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

enum { PATH_BYTES = 4096 };

// ---- Paths --------------------------------------------------------------------------------------

/// @return The length of all that comes before the last name in the path.
int folder_length(const char *path);

/// @return What goes between `folder` and a name in it: a slash of its own kind, or nothing.
const char *separator_after(const char *folder);

/// The pattern may hold `*`, and ranges such as `[0-9]`.
bool name_matches(const char *pattern, const char *name);

/// Follows symbolic links, so that they survive when `target` is replaced.
bool follow_links(const char *path, char target[PATH_BYTES]);

/// Such a path names a file that the caller holds open, and would lose if it were replaced.
bool names_descriptor(const char *path);

// ---- Status -------------------------------------------------------------------------------------

typedef enum file_type { FILE_IS_REGULAR, FILE_IS_FOLDER, FILE_IS_SPECIAL } file_type;

typedef struct file_status {
    file_type type;
    uint64_t device; ///< With the index, an identity that no name or link can hide.
    uint64_t index;
    uint64_t bytes;
    int64_t seconds; ///< When it was modified, since an epoch of the system's.
    uint32_t nanoseconds;
} file_status;

bool path_status(const char *path, file_status *status);

/// As path_status, but a link is itself a special file.
bool link_status(const char *path, file_status *status);

bool stream_status(FILE *stream, file_status *status);

bool is_regular_file(const char *path);

/// As fopen in binary mode, but a folder is always EISDIR.
FILE *open_input(const char *path);

// ---- Writing ------------------------------------------------------------------------------------

/// Creates a file that its owner can write, with the permissions of `model` if that exists.
/// It can be renamed and removed while it is open.
/// @return A descriptor, or -1. errno is EEXIST if the name is taken, even by a dangling link.
int create_file(const char *path, const char *model);

/// Opens a device or a pipe for writing. @return A descriptor, or -1.
int open_special(const char *path);

/// Locks a file until every copy of the descriptor is closed. A file system may have no locks.
/// @return false if the file was removed before it could be locked.
bool lock_file(int descriptor);

void remove_unless_locked(const char *path);

/// Flushes a file to the disk. It is no failure that a file system cannot.
bool sync_file(int descriptor);

/// Renames in one step, over any file that has the name.
bool replace_file(const char *source, const char *target);

/// @return A binary file that goes when it is closed or the program ends, or NULL.
FILE *open_scratch_file(void);

/// A stream whose output ends in memory. It must stay where it is while it is open.
typedef struct memory_stream {
    FILE *file;
    char *bytes; ///< Set by memory_close, with a zero after them. The caller frees them.
    size_t length;
} memory_stream;

/// What to say when one fails.
extern const char MEMORY_STREAM_FAULT[];

bool memory_open(memory_stream *stream);

/// @return Whether all that was written is there.
bool memory_close(memory_stream *stream);

// ---- Folders ------------------------------------------------------------------------------------

bool make_folder(const char *path);

/// Flushes the folder that holds `path`, so that its names survive a power cut.
bool sync_folder_of(const char *path);

/// Waits until no other program holds the folder. A file system may have no locks.
/// @return A descriptor for unlock_folder, or -1.
int lock_folder(const char *path);

void unlock_folder(int descriptor);

typedef struct folder_listing {
    char **paths; ///< Each starts with the folder's. They are in the order of their bytes.
    size_t count;
} folder_listing;

/// Lists the entries whose names are wanted. Release the listing even after a failure.
bool list_folder(const char *folder, bool (*is_wanted)(const char *name), folder_listing *listing);

void listing_release(folder_listing *listing);

#endif
