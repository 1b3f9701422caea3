// Reporting errors and warnings at a place in a recipe.
#ifndef FWL_RECIPE_DIAGNOSTICS_H
#define FWL_RECIPE_DIAGNOSTICS_H

#include "base/memory.h"
#include "recipe/document.h"

/// The state that every step of reading a recipe shares.
typedef struct fwl_reader {
    fwl_arena *arena;   ///< Lives as long as the recipe.
    fwl_arena *scratch; ///< Lives until reading ends.
    const fwl_recipe_options *options;
    fwl_error *error; ///< Takes the first error; may be NULL.
    uint32_t error_count;
} fwl_reader;

/// Reports an error at `place`, with the key path of `value`, which may be NULL.
/// @return false, so that a reader can return it.
bool fwl_reject_at(fwl_reader *reader, const fwl_json *value, fwl_place place, const char *format,
                   ...);

/// Reports an error where `value` starts.
#define fwl_reject(reader, value, ...) fwl_reject_at(reader, value, (value)->place, __VA_ARGS__)

/// Reports an error at the key of the member `value`.
#define fwl_reject_key(reader, value, ...)                                                         \
    fwl_reject_at(reader, value, (value)->key_place, __VA_ARGS__)

/// Reports a warning at the key of `value`, or where it starts if it has none.
void fwl_warn(fwl_reader *reader, const fwl_json *value, const char *format, ...);

/// Whether memory has run out. Readers then unwind in silence, and the caller reports it once.
static inline bool fwl_reader_starved(const fwl_reader *reader) {
    return reader->arena->exhausted || reader->scratch->exhausted;
}

/// Past this many, errors are mostly echoes of the first.
enum { FWL_MOST_ERRORS_REPORTED = 20 };

/// Whether another error would be reported, and so is worth the search for a near name.
static inline bool fwl_reader_listens(const fwl_reader *reader) {
    return reader->error_count < FWL_MOST_ERRORS_REPORTED;
}

static inline bool fwl_reader_failed(const fwl_reader *reader) {
    return reader->error_count > 0 || fwl_reader_starved(reader);
}

#endif
