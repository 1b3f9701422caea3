// The POSIX calls that WASI lacks. Each fails, as it may on a real system, and its callers go on.
#ifndef FARWOLD_WASI_POSIX_H
#define FARWOLD_WASI_POSIX_H

#ifdef __wasi__
#include <stdio.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#define dup(descriptor) ((void)(descriptor), -1)
#define fchmod(descriptor, mode) (-1)
#define flock(descriptor, operation) (-1)
#define tmpfile() NULL
#endif

#endif
