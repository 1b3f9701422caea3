// Files and folders on Windows. The program's manifest makes the narrow calls take UTF-8.
#include "platform/files.h"

#include "platform/process.h"

#include <windows.h>

#include <aclapi.h>
#include <direct.h>
#include <errno.h>
#include <fcntl.h>
#include <io.h>
#include <stdlib.h>
#include <string.h>

enum { SHARE_ALL = FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE };

/// A scanner, an indexer or another shard may hold a file for a moment, and so block its name.
enum { RETRY_MS = 20, MOST_RETRIES = 100 };

/// Sets errno from the last error. @return false.
static bool fail_with_errno(void) {
    static const struct {
        DWORD error;
        int number;
    } CAUSES[] = {
        {ERROR_FILE_NOT_FOUND, ENOENT},    {ERROR_PATH_NOT_FOUND, ENOENT},
        {ERROR_INVALID_DRIVE, ENOENT},     {ERROR_BAD_NETPATH, ENOENT},
        {ERROR_BAD_NET_NAME, ENOENT},      {ERROR_ACCESS_DENIED, EACCES},
        {ERROR_WRITE_PROTECT, EROFS},      {ERROR_SHARING_VIOLATION, EBUSY},
        {ERROR_FILE_EXISTS, EEXIST},       {ERROR_ALREADY_EXISTS, EEXIST},
        {ERROR_DISK_FULL, ENOSPC},         {ERROR_HANDLE_DISK_FULL, ENOSPC},
        {ERROR_DIRECTORY, ENOTDIR},        {ERROR_INVALID_NAME, EINVAL},
        {ERROR_NOT_ENOUGH_MEMORY, ENOMEM}, {ERROR_FILENAME_EXCED_RANGE, ENAMETOOLONG},
    };
    const DWORD error = GetLastError();
    errno = EIO;
    for (size_t i = 0; i < sizeof CAUSES / sizeof *CAUSES; i++) {
        errno = CAUSES[i].error == error ? CAUSES[i].number : errno;
    }
    return false;
}

static HANDLE handle_of(int descriptor) {
    return (HANDLE)_get_osfhandle(descriptor);
}

/// Takes the result of CreateFile. @return A binary descriptor, or -1.
static int descriptor_of(HANDLE handle) {
    if (handle == INVALID_HANDLE_VALUE) {
        fail_with_errno();
        return -1;
    }
    const int descriptor = _open_osfhandle((intptr_t)handle, _O_BINARY);
    if (descriptor < 0) {
        CloseHandle(handle);
    }
    return descriptor;
}

/// Opens a file or a folder, and keeps no other program from it.
static HANDLE open_existing(const char *path, DWORD access, DWORD flags) {
    return CreateFileA(path, access, SHARE_ALL, NULL, OPEN_EXISTING,
                       flags | FILE_FLAG_BACKUP_SEMANTICS, NULL);
}

// ---- Paths --------------------------------------------------------------------------------------

int folder_length(const char *path) {
    int length = path[0] && path[1] == ':' ? 2 : 0;
    for (int i = length; path[i]; i++) {
        length = path[i] == '/' || path[i] == '\\' ? i + 1 : length;
    }
    return length;
}

// PathMatchSpec has no ranges, and ignores case.
bool name_matches(const char *pattern, const char *name) {
    for (; *pattern && *pattern != '*'; name++) {
        const bool is_range = *pattern == '[';
        if (is_range ? *name < pattern[1] || *name > pattern[3] : *name != *pattern) {
            return false;
        }
        pattern += is_range ? strlen("[0-9]") : 1;
    }
    while (*pattern && *name && !name_matches(pattern + 1, name)) {
        name++;
    }
    return *name ? *pattern == '*' : !pattern[strspn(pattern, "*")];
}

bool names_descriptor(const char *path) {
    (void)path;
    return false;
}

bool follow_links(const char *path, char target[PATH_BYTES]) {
    file_status status = {.type = FILE_IS_SPECIAL};
    DWORD length = 0;
    if (link_status(path, &status) && status.type == FILE_IS_SPECIAL && is_regular_file(path)) {
        HANDLE file = open_existing(path, 0, 0);
        length = GetFinalPathNameByHandleA(file, target, PATH_BYTES, 0);
        const bool ok = length > 0 || fail_with_errno();
        CloseHandle(file);
        if (!ok) {
            return false;
        }
    } else {
        length = (DWORD)snprintf(target, PATH_BYTES, "%s", path);
    }
    errno = length < PATH_BYTES ? errno : ENAMETOOLONG;
    return length < PATH_BYTES;
}

// ---- Status -------------------------------------------------------------------------------------

/// Other reparse points, such as the files of OneDrive, are ordinary files.
static bool is_link(HANDLE file) {
    FILE_ATTRIBUTE_TAG_INFO found;
    return GetFileInformationByHandleEx(file, FileAttributeTagInfo, &found, sizeof found) &&
           (found.FileAttributes & FILE_ATTRIBUTE_REPARSE_POINT) &&
           IsReparseTagNameSurrogate(found.ReparseTag);
}

static bool describe(HANDLE file, file_status *status) {
    *status = (file_status){.type = FILE_IS_SPECIAL};
    if (GetFileType(file) != FILE_TYPE_DISK || is_link(file)) {
        return true;
    }
    BY_HANDLE_FILE_INFORMATION found;
    if (!GetFileInformationByHandle(file, &found)) {
        return fail_with_errno();
    }
    const uint64_t ticks_per_second = 10000000;
    const uint64_t ticks =
        (uint64_t)found.ftLastWriteTime.dwHighDateTime << 32 | found.ftLastWriteTime.dwLowDateTime;
    *status =
        (file_status){.type = found.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY ? FILE_IS_FOLDER
                                                                                : FILE_IS_REGULAR,
                      .device = found.dwVolumeSerialNumber,
                      .index = (uint64_t)found.nFileIndexHigh << 32 | found.nFileIndexLow,
                      .bytes = (uint64_t)found.nFileSizeHigh << 32 | found.nFileSizeLow,
                      .seconds = (int64_t)(ticks / ticks_per_second),
                      .nanoseconds = (uint32_t)(ticks % ticks_per_second * 100)};
    return true;
}

/// NUL, CON and named pipes are known by name, since to open a pipe would use it up.
static bool names_device(const char *path) {
    char full[PATH_BYTES];
    const DWORD length = GetFullPathNameA(path, sizeof full, full, NULL);
    return length > 0 && length < sizeof full && name_matches("\\\\.\\*", full) &&
           !strchr(full, ':');
}

static bool find_status(const char *path, DWORD flags, file_status *status) {
    if (names_device(path)) {
        *status = (file_status){.type = FILE_IS_SPECIAL};
        return true;
    }
    HANDLE file = open_existing(path, FILE_READ_ATTRIBUTES, flags);
    if (file == INVALID_HANDLE_VALUE) {
        return fail_with_errno();
    }
    const bool ok = describe(file, status);
    CloseHandle(file);
    return ok;
}

bool path_status(const char *path, file_status *status) {
    return find_status(path, 0, status);
}

bool link_status(const char *path, file_status *status) {
    return find_status(path, FILE_FLAG_OPEN_REPARSE_POINT, status);
}

bool stream_status(FILE *stream, file_status *status) {
    return describe(handle_of(_fileno(stream)), status);
}

// ---- Writing ------------------------------------------------------------------------------------

int create_file(const char *path, const char *model) {
    SECURITY_ATTRIBUTES security = {.nLength = sizeof security};
    if (GetNamedSecurityInfoA(model, SE_FILE_OBJECT, DACL_SECURITY_INFORMATION, NULL, NULL, NULL,
                              NULL, &security.lpSecurityDescriptor) != ERROR_SUCCESS) {
        security.lpSecurityDescriptor = NULL;
    }
    const int descriptor =
        descriptor_of(CreateFileA(path, GENERIC_WRITE | FILE_READ_ATTRIBUTES, SHARE_ALL, &security,
                                  CREATE_NEW, FILE_FLAG_OPEN_REPARSE_POINT, NULL));
    LocalFree(security.lpSecurityDescriptor);
    return descriptor;
}

int open_special(const char *path) {
    return _open(path, _O_WRONLY | _O_BINARY);
}

// That the file is open is its lock.
bool lock_file(int descriptor) {
    (void)descriptor;
    return true;
}

// It shares nothing, so it fails while the writer has the file open.
void remove_unless_locked(const char *path) {
    HANDLE file = CreateFileA(path, DELETE, 0, NULL, OPEN_EXISTING,
                              FILE_FLAG_DELETE_ON_CLOSE | FILE_FLAG_OPEN_REPARSE_POINT, NULL);
    if (file != INVALID_HANDLE_VALUE) {
        CloseHandle(file);
    }
}

bool sync_file(int descriptor) {
    return FlushFileBuffers(handle_of(descriptor)) || GetLastError() == ERROR_INVALID_FUNCTION ||
           GetLastError() == ERROR_NOT_SUPPORTED || fail_with_errno();
}

bool replace_file(const char *source, const char *target) {
    for (int retries = 0;
         !MoveFileExA(source, target, MOVEFILE_REPLACE_EXISTING | MOVEFILE_WRITE_THROUGH);
         retries++) {
        fail_with_errno();
        if (retries == MOST_RETRIES || (errno != EACCES && errno != EBUSY)) {
            return false;
        }
        Sleep(RETRY_MS);
    }
    return true;
}

// tmpfile would try the root of the drive, where users may not write.
FILE *open_scratch_file(void) {
    char folder[PATH_BYTES];
    uint64_t tag = 0;
    char *path = NULL;
    if (!GetTempPathA(sizeof folder, folder) || !random_bits(&tag) ||
        asprintf(&path, "%sfarwold-%016llx.tmp", folder, (unsigned long long)tag) < 0) {
        return NULL;
    }
    // A temporary file stays in the cache while there is memory for it.
    const int descriptor =
        descriptor_of(CreateFileA(path, GENERIC_READ | GENERIC_WRITE, 0, NULL, CREATE_NEW,
                                  FILE_ATTRIBUTE_TEMPORARY | FILE_FLAG_DELETE_ON_CLOSE, NULL));
    free(path);
    FILE *file = descriptor < 0 ? NULL : _fdopen(descriptor, "w+b");
    if (!file && descriptor >= 0) {
        _close(descriptor);
    }
    return file;
}

const char MEMORY_STREAM_FAULT[] = "out of memory, or no room for a temporary file in %TEMP%";

// Windows has no stream into memory.
bool memory_open(memory_stream *stream) {
    *stream = (memory_stream){.file = open_scratch_file()};
    return stream->file;
}

bool memory_close(memory_stream *stream) {
    const int64_t length = fflush(stream->file) == 0 && !ferror(stream->file)
                               ? _filelengthi64(_fileno(stream->file))
                               : -1;
    stream->bytes = length < 0 ? NULL : calloc((size_t)length + 1, 1);
    if (stream->bytes && fseek(stream->file, 0, SEEK_SET) == 0) {
        stream->length = fread(stream->bytes, 1, (size_t)length, stream->file);
    }
    fclose(stream->file);
    return stream->bytes && stream->length == (size_t)length;
}

// ---- Folders ------------------------------------------------------------------------------------

bool make_folder(const char *path) {
    return _mkdir(path) == 0;
}

// Each rename was written through already.
bool sync_folder_of(const char *path) {
    (void)path;
    return true;
}

// A folder cannot be locked, so this holds a file in it, which goes however the program ends.
int lock_folder(const char *path) {
    file_status status = {.type = FILE_IS_SPECIAL};
    if (!path_status(path, &status)) {
        return -1;
    }
    if (status.type != FILE_IS_FOLDER) {
        errno = ENOTDIR;
        return -1;
    }
    char lock[PATH_BYTES];
    snprintf(lock, sizeof lock, "%s%s.farwold-lock", path, separator_after(path));
    // Access is denied for a moment while the last holder's file is being deleted.
    for (int denials = 0;; Sleep(RETRY_MS)) {
        defer_interruptions();
        const int descriptor = descriptor_of(
            CreateFileA(lock, GENERIC_WRITE, 0, NULL, OPEN_ALWAYS,
                        FILE_FLAG_DELETE_ON_CLOSE | FILE_FLAG_OPEN_REPARSE_POINT, NULL));
        close_on_interruption(descriptor, true);
        allow_interruptions();
        if (descriptor >= 0 || (errno != EBUSY && (errno != EACCES || ++denials > MOST_RETRIES))) {
            return descriptor;
        }
    }
}

void unlock_folder(int descriptor) {
    defer_interruptions();
    close_on_interruption(descriptor, false);
    _close(descriptor);
    allow_interruptions();
}
