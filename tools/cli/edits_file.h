// The edits that --edits names, which every context of the running command shows.
#ifndef FARWOLD_CLI_EDITS_FILE_H
#define FARWOLD_CLI_EDITS_FILE_H

#include <farwold/farwold.h>

#include <stdbool.h>

/// Tells files of edits apart. A CRC-32 cannot, since each region ends with its own.
typedef struct edits_hash {
    char digits[17];
} edits_hash;

/// @return false, having said why.
bool edits_file_load(const char *path, const fwl_world *world);

void edits_file_unload(void);

/// @return NULL without --edits.
const fwl_edits *command_edits(void);

/// Of the bytes that were loaded.
edits_hash command_edits_hash(void);

/// @return Whether the file can be read and has that hash, which may be NULL.
bool has_edits_hash(const char *path, const char *digits);

#endif
