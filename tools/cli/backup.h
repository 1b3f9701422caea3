// Keeps a file's old contents beside it, before it is replaced.
#ifndef FARWOLD_CLI_BACKUP_H
#define FARWOLD_CLI_BACKUP_H

#include "platform/files.h"

#include <stdbool.h>

/// Copies `path`, with its permissions, to the first of PATH.1.bak, PATH.2.bak, ... that does not
/// exist, and flushes the copy to the disk. A failure leaves nothing.
/// @param backup Receives the copy's name.
bool backup_create(const char *path, char backup[PATH_BYTES]);

#endif
