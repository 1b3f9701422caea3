// Paths from one file to another, which C lacks.
#ifndef FARWOLD_CLI_PATHS_H
#define FARWOLD_CLI_PATHS_H

#ifdef __cplusplus
extern "C" {
#endif

// Each gives a path to be freed, or NULL if it cannot be worked out.

/// Where `path` leads when the file `owner` names it. A backslash in it counts as a slash.
char *path_named_by(const char *owner, const char *path);

/// The way to `file` from `folder`, with slashes. The folder need not exist.
char *path_from_folder(const char *folder, const char *file);

#ifdef __cplusplus
}
#endif

#endif
