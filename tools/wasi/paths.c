// Paths by their text alone: there is no C++ library here, and the host's files have no links.
#include "cli/paths.h"

#include "platform/files.h"

#include <stdlib.h>
#include <string.h>

char *path_named_by(const char *owner, const char *path) {
    const int kept = *path == '/' || *path == '\\' ? 0 : folder_length(owner);
    char *named = NULL;
    if (asprintf(&named, "%.*s%s", kept, owner, path) < 0) {
        return NULL;
    }
    for (char *at = named; (at = strchr(at, '\\'));) {
        *at = '/';
    }
    return named;
}

/// Writes the path without `.` and `..`, and with a slash after each name.
static bool normalize(const char *path, char normal[PATH_BYTES]) {
    if (strlen(path) + 2 > PATH_BYTES) {
        return false;
    }
    size_t end = 0;
    normal[0] = '\0';
    while (*path) {
        const size_t length = strcspn(path, "/");
        if (length == 2 && strncmp(path, "..", 2) == 0) {
            normal[end ? end - 1 : 0] = '\0';
            end = (size_t)folder_length(normal);
            normal[end] = '\0';
        } else if (length > 1 || (length == 1 && *path != '.')) {
            end += (size_t)snprintf(normal + end, PATH_BYTES - end, "%.*s/", (int)length, path);
        }
        path += length + (path[length] == '/');
    }
    return true;
}

char *path_from_folder(const char *folder, const char *file) {
    char from[PATH_BYTES] = "";
    char to[PATH_BYTES] = "";
    memory_stream way;
    if (!normalize(folder, from) || !normalize(file, to) || !memory_open(&way)) {
        return NULL;
    }
    size_t shared = 0;
    for (size_t i = 0; from[i] && from[i] == to[i]; i++) {
        shared = from[i] == '/' ? i + 1 : shared;
    }
    for (const char *at = from + shared; (at = strchr(at, '/')); at++) {
        fputs("../", way.file);
    }
    fprintf(way.file, "%.*s", (int)strlen(to + shared) - 1, to + shared);
    if (!memory_close(&way)) {
        free(way.bytes);
        return NULL;
    }
    return way.bytes;
}
