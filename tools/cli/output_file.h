// Writes a result so that no failure or interruption damages an existing file.
// Call it from the main thread. A file must stay where it is while it is open.
#ifndef FARWOLD_CLI_OUTPUT_FILE_H
#define FARWOLD_CLI_OUTPUT_FILE_H

#include "platform/files.h"

#include <stdbool.h>
#include <stdio.h>

typedef struct output_file {
    FILE *stream;
    const char *name;        ///< For messages.
    char target[PATH_BYTES]; ///< What the temporary file becomes; empty if writing is direct.
    char temporary[PATH_BYTES];
    bool defers_folder_sync; ///< Set by a caller that writes many files, and syncs the folder once.
    struct output_file *_Atomic next;
} output_file;

/// @return Whether `path` is NULL, `-`, or another name for standard output.
bool is_standard_output(const char *path);

/// @return Whether writing to `path` would replace a regular file.
bool output_replaces(const char *path);

/// @return false, having said why, if `path` is an input, or if it would be replaced and is not
/// forced.
bool check_replaceable(const char *path, bool is_forced);

/// A regular file is written under a temporary name; a device or pipe is written directly.
/// The command's inputs are refused, and so is a terminal unless the output `is_text`.
bool output_open(output_file *file, const char *path, bool is_text);

/// As output_open, for text that replaces an input on purpose. The caller keeps a backup.
bool output_open_in_place(output_file *file, const char *path);

bool output_write(output_file *file, const void *bytes, size_t length);

/// Flushes the file to the disk and puts it in place if it `is_complete`, and otherwise discards
/// it.
/// @return Whether it is complete and in place.
bool output_close(output_file *file, bool is_complete);

/// Claims a name with an empty file, which an interruption removes until output_release.
/// @return false with errno set, as create_file does.
bool output_reserve(output_file *reserved, const char *path, const char *model);

/// Removes whatever has the reserved name now, unless it `is_kept`.
void output_release(output_file *reserved, bool is_kept);

/// Writes a copy of the file `source`.
bool output_copy(const char *source, const char *path);

/// Removes the temporary files in `folder` whose writers were killed.
void output_sweep(const char *folder);

#endif
