// What every system does with files in the same way.
#include "platform/files.h"

#include <dirent.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>

const char *separator_after(const char *folder) {
    const int length = folder_length(folder);
    // A Windows path that starts with \\?\ takes no forward slash.
    return !folder[length] ? "" : length > 0 && folder[length - 1] == '\\' ? "\\" : "/";
}

bool is_regular_file(const char *path) {
    file_status status;
    return path_status(path, &status) && status.type == FILE_IS_REGULAR;
}

FILE *open_input(const char *path) {
    file_status status;
    if (path_status(path, &status) && status.type == FILE_IS_FOLDER) {
        errno = EISDIR;
        return NULL;
    }
    return fopen(path, "rb");
}

static bool add_entry(folder_listing *listing, const char *folder, const char *name) {
    char **paths = realloc(listing->paths, (listing->count + 1) * sizeof *paths);
    if (!paths) {
        return false;
    }
    listing->paths = paths;
    if (asprintf(&paths[listing->count], "%s%s%s", folder, separator_after(folder), name) < 0) {
        return false;
    }
    listing->count++;
    return true;
}

static int compare_paths(const void *a, const void *b) {
    return strcmp(*(char *const *)a, *(char *const *)b);
}

bool list_folder(const char *folder, bool (*is_wanted)(const char *name), folder_listing *listing) {
    *listing = (folder_listing){.count = 0};
    DIR *entries = opendir(folder);
    if (!entries) {
        return false;
    }
    bool ok = true;
    for (const struct dirent *entry; ok && (entry = readdir(entries));) {
        ok = !is_wanted(entry->d_name) || add_entry(listing, folder, entry->d_name);
    }
    closedir(entries);
    if (!ok) {
        errno = ENOMEM;
    } else if (listing->count > 1) {
        qsort(listing->paths, listing->count, sizeof *listing->paths, compare_paths);
    }
    return ok;
}

void listing_release(folder_listing *listing) {
    for (size_t i = 0; i < listing->count; i++) {
        free(listing->paths[i]);
    }
    free(listing->paths);
}
