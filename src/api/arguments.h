// Checking what callers pass: pointers, and structs that start with their own size.
#ifndef FWL_API_ARGUMENTS_H
#define FWL_API_ARGUMENTS_H

#include "base/error.h"

#include <stdbool.h>
#include <stddef.h>

/// Returns from the calling function if a check fails.
#define FWL_TRY(check)                                                                             \
    do {                                                                                           \
        const fwl_status tried = (check);                                                          \
        if (tried != FWL_OK) {                                                                     \
            return tried;                                                                          \
        }                                                                                          \
    } while (0)

/// The arguments of a public function that works in a context.
typedef struct fwl_call {
    fwl_context *context;
    const void *request;
    void *result;
    fwl_list *list;
    fwl_error *error;
} fwl_call;

/// Checks the context, and runs `work(&call)` in the standard floating-point mode.
fwl_status fwl_run_call(fwl_status (*work)(void *call), fwl_call call);

/// @return FWL_ERROR_ARGUMENT.
fwl_status fwl_fail_null(fwl_error *error, const char *name);

/// Checks a struct that a call will fill, of which the caller has set only the size.
fwl_status fwl_check_size(const void *given, size_t size, const char *name, fwl_error *error);

/// Checks `count` structs of `size` bytes in this release. Longer ones, from a later header, pass
/// if all that they add is zero.
fwl_status fwl_check_structs(const void *structs, uint32_t count, size_t size, const char *name,
                             fwl_error *error);

/// @return Struct `index` of a checked array, whose stride is the caller's own size.
static inline const void *fwl_struct_at(const void *structs, uint32_t index) {
    return (const char *)structs + (size_t)index * *(const uint32_t *)structs;
}

/// @return How much of a struct that has grown the caller has: all, or what an older header gave
/// it.
static inline size_t fwl_size_known(const void *given, size_t older_size, size_t size) {
    return given && *(const uint32_t *)given == older_size ? older_size : size;
}

/// Copies options that may be NULL into `copy`, which is zeroed.
fwl_status fwl_read_options(const void *options, void *copy, size_t size, const char *name,
                            fwl_error *error);

/// Fills the caller's struct, but for its size, and zeroes what a later header added to it.
fwl_status fwl_write_struct(void *target, const void *value, size_t size, const char *name,
                            fwl_error *error);

/// `allocator` may be NULL.
fwl_status fwl_check_allocator(const fwl_allocator *allocator, fwl_error *error);

/// Checks the caller's list for elements of `size` bytes, and empties it.
fwl_status fwl_open_results(fwl_list *list, size_t size, const char *name, fwl_error *error);

fwl_status fwl_check_flags(uint32_t flags, uint32_t known, const char *name, fwl_error *error);

fwl_status fwl_check_level(const fwl_world *world, uint32_t level, fwl_error *error);

static inline bool fwl_is_in_world(double coordinate) {
    return coordinate >= -FWL_MAX_COORDINATE && coordinate <= FWL_MAX_COORDINATE;
}

fwl_status fwl_check_place(const char *what, double x, double y, fwl_error *error);

#endif
