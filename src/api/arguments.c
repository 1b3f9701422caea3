// Checking what callers pass: pointers, and structs that start with their own size.
#include "api/arguments.h"

#include "base/number.h"
#include "pipeline/context.h"
#include "simd/float_mode.h"

#include <string.h>

/// No struct will grow past this, so a larger size is uninitialised memory.
enum { LARGEST_STRUCT = 1024 };

fwl_status fwl_fail_null(fwl_error *error, const char *name) {
    fwl_fail(error, FWL_ERROR_ARGUMENT, "%s is NULL", name);
    return FWL_ERROR_ARGUMENT;
}

fwl_status fwl_run_call(fwl_status (*work)(void *call), fwl_call call) {
    if (!call.context) {
        return fwl_fail_null(call.error, "the context");
    }
    const fwl_status status = fwl_run_in_standard_mode(work, &call);
    return call.context->failure ? fwl_report_failure(call.context, call.error) : status;
}

fwl_status fwl_check_size(const void *given, size_t size, const char *name, fwl_error *error) {
    if (!given) {
        return fwl_fail_null(error, name);
    }
    const uint32_t claimed = *(const uint32_t *)given;
    if (claimed < size || claimed > LARGEST_STRUCT || claimed % sizeof(void *) != 0) {
        return fwl_fail(error, FWL_ERROR_ARGUMENT, "%s has size %u; set it to sizeof(%s), %u", name,
                        (unsigned)claimed, name, (unsigned)size);
    }
    return FWL_OK;
}

fwl_status fwl_check_structs(const void *structs, uint32_t count, size_t size, const char *name,
                             fwl_error *error) {
    for (uint32_t n = 0; n < count; n++) {
        const unsigned char *given = n == 0 ? structs : fwl_struct_at(structs, n);
        FWL_TRY(fwl_check_size(given, size, name, error));
        if (memcmp(given, structs, sizeof(uint32_t)) != 0) {
            return fwl_fail(error, FWL_ERROR_ARGUMENT, "every %s in an array needs the same size",
                            name);
        }
        for (size_t byte = size; byte < *(const uint32_t *)structs; byte++) {
            if (given[byte] != 0) {
                return fwl_fail(error, FWL_ERROR_UNSUPPORTED,
                                "%s uses a member that is newer than this library, version %s",
                                name, FWL_VERSION);
            }
        }
    }
    return FWL_OK;
}

fwl_status fwl_read_options(const void *options, void *copy, size_t size, const char *name,
                            fwl_error *error) {
    const fwl_status status = fwl_check_structs(options, options != NULL, size, name, error);
    if (options && status == FWL_OK) {
        memcpy(copy, options, size);
    }
    return status;
}

fwl_status fwl_write_struct(void *target, const void *value, size_t size, const char *name,
                            fwl_error *error) {
    FWL_TRY(fwl_check_size(target, size, name, error));
    const uint32_t claimed = *(const uint32_t *)target;
    memset(target, 0, claimed);
    memcpy(target, value, size);
    memcpy(target, &claimed, sizeof claimed);
    return FWL_OK;
}

fwl_status fwl_check_allocator(const fwl_allocator *allocator, fwl_error *error) {
    if (allocator && (!allocator->allocate || !allocator->release)) {
        return fwl_fail_null(error, allocator->allocate ? "the allocator's release function"
                                                        : "the allocator's allocate function");
    }
    return FWL_OK;
}

fwl_status fwl_open_results(fwl_list *list, size_t size, const char *name, fwl_error *error) {
    FWL_TRY(fwl_check_structs(list, 1, sizeof *list, "fwl_list", error));
    // A struct may be longer in a later header; a number may not.
    const size_t most = size > sizeof(uint64_t) ? LARGEST_STRUCT : size;
    if (list->capacity > 0 && (list->element_size < size || list->element_size > most)) {
        return fwl_fail(error, FWL_ERROR_ARGUMENT,
                        "fwl_list.element_size is %u; set it to sizeof(%s), %u",
                        (unsigned)list->element_size, name, (unsigned)size);
    }
    if (list->capacity > 0 && !list->elements) {
        return fwl_fail_null(error, "fwl_list.elements");
    }
    if (list->capacity > 0 && list->capacity > (uint64_t)PTRDIFF_MAX / list->element_size) {
        return fwl_fail(error, FWL_ERROR_ARGUMENT,
                        "fwl_list.capacity is more than any memory holds; it counts elements");
    }
    list->count = 0;
    return FWL_OK;
}

fwl_status fwl_check_flags(uint32_t flags, uint32_t known, const char *name, fwl_error *error) {
    if (flags & ~known) {
        return fwl_fail(error, FWL_ERROR_UNSUPPORTED,
                        "%s has a flag that is newer than this library, version %s", name,
                        FWL_VERSION);
    }
    return FWL_OK;
}

fwl_status fwl_check_level(const fwl_world *world, uint32_t level, fwl_error *error) {
    const uint32_t levels = world->recipe->info.levels;
    if (level <= levels) {
        return FWL_OK;
    }
    return fwl_fail(error, FWL_ERROR_ARGUMENT,
                    levels ? "there is no level %u; the deepest is %u"
                           : "there is no level %u; the recipe has no underground",
                    (unsigned)level, (unsigned)levels);
}

fwl_status fwl_check_place(const char *what, double x, double y, fwl_error *error) {
    if (fwl_is_in_world(x) && fwl_is_in_world(y)) {
        return FWL_OK;
    }
    return fwl_fail(error, FWL_ERROR_RANGE, "%s reaches %s = %s; the world spans -1e12 to 1e12",
                    what, fwl_is_in_world(x) ? "y" : "x",
                    fwl_format_number(fwl_is_in_world(x) ? y : x).text);
}
