// Copies a file to a numbered name that nothing else has.
#include "cli/backup.h"

#include "cli/output_file.h"
#include "common/message.h"

#include <errno.h>
#include <string.h>

/// Creating the file is what claims its name, even against another process or a dangling link.
static bool reserve_name(const char *path, char backup[PATH_BYTES], output_file *reserved) {
    file_status status;
    if (!path_status(path, &status)) {
        return false;
    }
    for (unsigned number = 1;; number++) {
        if (snprintf(backup, PATH_BYTES, "%s.%u.bak", path, number) >= PATH_BYTES) {
            errno = ENAMETOOLONG;
            return false;
        }
        const bool ok = output_reserve(reserved, backup, path);
        if (ok || errno != EEXIST) {
            return ok;
        }
    }
}

bool backup_create(const char *path, char backup[PATH_BYTES]) {
    output_file reserved;
    if (!reserve_name(path, backup, &reserved)) {
        return fail("cannot keep the old text of %s beside it: %s", path, strerror(errno));
    }
    const bool ok = output_copy(path, backup);
    output_release(&reserved, ok);
    return ok;
}
