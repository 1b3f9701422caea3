// The files in an export's folder, whatever they hold.
#include "cli/export/job.h"
#include "cli/inputs.h"
#include "common/message.h"
#include "platform/process.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

folder_path path_in_folder(const export_job *job, const char *name) {
    folder_path path;
    const char *folder = job->given->output;
    snprintf(path.text, sizeof path.text, "%s%s%s", folder, separator_after(folder), name);
    return path;
}

// Deferred, since an interruption may unlock the folder a moment before it ends the program.
bool remove_file(const char *path) {
    defer_interruptions();
    const bool ok = unlink(path) == 0 || errno == ENOENT;
    allow_interruptions();
    return ok || fail("cannot remove %s: %s", path, strerror(errno));
}

bool remove_if_special(const char *path) {
    file_status status;
    return !link_status(path, &status) || status.type == FILE_IS_REGULAR ||
           (check_not_input(path) && remove_file(path));
}

bool open_in_folder(output_file *file, const folder_path *path) {
    if (!remove_if_special(path->text) || !output_open(file, path->text, false)) {
        return false;
    }
    file->defers_folder_sync = true;
    return true;
}

int folder_open(const export_job *job) {
    const char *folder = job->given->output;
    char path[PATH_BYTES - 2 * EXPORT_NAME_BYTES];
    if (strlen(folder) + 1 >= sizeof path) {
        fail("the name of the folder is too long");
        return -1;
    }
    int cause = 0;
    for (int length = 1; folder[length - 1]; length++) {
        snprintf(path, sizeof path, "%.*s", length + 1, folder);
        if (!folder[length] || folder_length(path) == length + 1) {
            path[length] = '\0';
            bool ok = make_folder(path) ? sync_folder_of(path) : errno == EEXIST;
            cause = ok || cause ? cause : errno;
        }
    }
    int descriptor = lock_folder(folder);
    if (descriptor < 0) {
        fail("cannot use %s as a folder: %s", folder, strerror(cause ? cause : errno));
    }
    return descriptor;
}

bool check_placeholders_folder(const export_job *job) {
    file_status status;
    return !link_status(path_in_folder(job, EXPORT_PLACEHOLDERS_FOLDER).text, &status) ||
           status.type == FILE_IS_FOLDER ||
           fail("%s has a file or a link named " EXPORT_PLACEHOLDERS_FOLDER
                ", where a Tiled export keeps a folder. Move it, or choose another folder",
                job->given->output);
}

bool placeholders_folder_open(const export_job *job) {
    const folder_path path = path_in_folder(job, EXPORT_PLACEHOLDERS_FOLDER);
    if (!check_placeholders_folder(job)) {
        return false;
    }
    output_sweep(path.text);
    return make_folder(path.text) || errno == EEXIST ||
           fail("cannot make the folder %s: %s", path.text, strerror(errno));
}

bool folder_sync(const export_job *job) {
    file_status status;
    const bool has_placeholders =
        link_status(path_in_folder(job, EXPORT_PLACEHOLDERS_FOLDER).text, &status) &&
        status.type == FILE_IS_FOLDER;
    return ((!has_placeholders ||
             sync_folder_of(path_in_folder(job, export_placeholder_name(0).text).text)) &&
            sync_folder_of(path_in_folder(job, MANIFEST_FILE).text)) ||
           fail("cannot flush %s to the disk: %s", job->given->output, strerror(errno));
}
