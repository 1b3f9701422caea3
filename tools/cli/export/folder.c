// The files in an export's folder, whatever they hold.
#include "cli/export/job.h"
#include "cli/inputs.h"
#include "common/message.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { NEW_FOLDER_MODE = 0777 };

folder_path path_in_folder(const export_job *job, const char *name) {
    folder_path path;
    snprintf(path.text, sizeof path.text, "%s/%s", job->given->output, name);
    return path;
}

bool is_regular_file(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && S_ISREG(status.st_mode);
}

bool remove_file(const char *path) {
    return unlink(path) == 0 || errno == ENOENT ||
           fail("cannot remove %s: %s", path, strerror(errno));
}

bool remove_if_special(const char *path) {
    struct stat status;
    return lstat(path, &status) != 0 || S_ISREG(status.st_mode) ||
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
    char path[PATH_MAX - 2 * EXPORT_NAME_BYTES];
    if (snprintf(path, sizeof path, "%s/", folder) >= (int)sizeof path) {
        fail("the name of the folder is too long");
        return -1;
    }
    int cause = 0;
    for (char *slash = strchr(path + 1, '/'); slash; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        bool ok = mkdir(path, NEW_FOLDER_MODE) == 0 ? sync_folder_of(path) : errno == EEXIST;
        cause = ok || cause ? cause : errno;
        *slash = '/';
    }
    int descriptor = open(folder, O_RDONLY | O_DIRECTORY);
    if (descriptor < 0) {
        fail("cannot use %s as a folder: %s", folder, strerror(cause ? cause : errno));
    }
    return descriptor;
}

bool folder_sync(const export_job *job) {
    return sync_folder_of(path_in_folder(job, MANIFEST_FILE).text) ||
           fail("cannot flush %s to the disk: %s", job->given->output, strerror(errno));
}
