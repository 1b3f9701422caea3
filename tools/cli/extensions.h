// What the extension of an output's name promises.
#ifndef FARWOLD_CLI_EXTENSIONS_H
#define FARWOLD_CLI_EXTENSIONS_H

#include <stdbool.h>

/// @return The format that `path` promises, such as "png" or "f32", or NULL if it promises none or
/// is NULL. The letter case does not count.
const char *promised_format(const char *path);

/// @return false, having said what to run instead, if `path` promises another format than `format`,
/// which is "png", "json", "csv", "f32", "npy" or "folder". `path` may be NULL.
bool check_output_name(const char *path, const char *format);

#endif
