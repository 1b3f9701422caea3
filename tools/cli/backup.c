// Copies a file to a numbered name that nothing else has.
#include "cli/backup.h"

#include "cli/output_file.h"
#include "common/message.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

/// Creating the file is what claims its name, even against another process or a dangling link.
static bool reserve_name(const char *path, char backup[PATH_MAX]) {
    struct stat status;
    if (stat(path, &status) != 0) {
        return false;
    }
    for (unsigned number = 1;; number++) {
        if (snprintf(backup, PATH_MAX, "%s.%u.bak", path, number) >= PATH_MAX) {
            errno = ENAMETOOLONG;
            return false;
        }
        int descriptor = open(backup, O_WRONLY | O_CREAT | O_EXCL, status.st_mode | S_IWUSR);
        if (descriptor >= 0 || errno != EEXIST) {
            return descriptor >= 0 && close(descriptor) == 0;
        }
    }
}

bool backup_create(const char *path, char backup[PATH_MAX]) {
    if (!reserve_name(path, backup)) {
        return fail("cannot keep the old text of %s beside it: %s", path, strerror(errno));
    }
    if (!output_copy(path, backup)) {
        remove(backup);
        return false;
    }
    return true;
}
