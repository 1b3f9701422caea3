// Copies a file to a numbered name that nothing else has.
#include "cli/backup.h"

#include "cli/output_file.h"
#include "common/message.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

/// Creating the file is what claims its name, even against another process or a dangling link.
static bool reserve_name(const char *path, char backup[PATH_BYTES]) {
    file_status status;
    if (!path_status(path, &status)) {
        return false;
    }
    for (unsigned number = 1;; number++) {
        if (snprintf(backup, PATH_BYTES, "%s.%u.bak", path, number) >= PATH_BYTES) {
            errno = ENAMETOOLONG;
            return false;
        }
        int descriptor = create_file(backup, path);
        if (descriptor >= 0 || errno != EEXIST) {
            return descriptor >= 0 && close(descriptor) == 0;
        }
    }
}

bool backup_create(const char *path, char backup[PATH_BYTES]) {
    if (!reserve_name(path, backup)) {
        return fail("cannot keep the old text of %s beside it: %s", path, strerror(errno));
    }
    if (!output_copy(path, backup)) {
        remove(backup);
        return false;
    }
    return true;
}
