// The steps of reading a valid document into a recipe. Each reports its own errors.
#ifndef FWL_RECIPE_STEPS_H
#define FWL_RECIPE_STEPS_H

#include "recipe/recipe.h"

// values.c

uint64_t fwl_stream_id(fwl_stream_kind kind, const char *name);

/// `value` is NULL, a number or a range.
fwl_interval fwl_range_or(const fwl_json *value, double low, double high);

/// @return A copy that lives as long as the recipe; "" if `text` is NULL or memory ran out.
const char *fwl_keep_text(fwl_draft *draft, const char *text);

/// Makes `names` ready for the members or items of `list`, which may be NULL, and for one more.
/// @return An array with a zeroed element for each, or NULL after an error.
void *fwl_open_list(fwl_draft *draft, const fwl_json *list, fwl_names *names, size_t element_bytes);

/// Adds the name of a biome or an input, which `value` holds, even if it is faulty.
void fwl_add_label(fwl_draft *draft, const fwl_json *value, const char *what, fwl_names *names);

// sources.c

void fwl_read_source(fwl_draft *draft, const fwl_json *value, uint64_t stream, fwl_source *source);

/// Compiles an expression, and counts it as a user of its fields.
void fwl_read_tape(fwl_draft *draft, const fwl_json *value, fwl_tape *tape);

/// `object` may be NULL.
void fwl_read_clusters(fwl_draft *draft, const fwl_json *object, bool are_used);

// fields.c

/// @return false if expressions cannot be compiled, for want of names.
bool fwl_read_traits_and_fields(fwl_draft *draft, const fwl_json *document);

// biomes.c

void fwl_read_biomes(fwl_draft *draft, const fwl_json *list);

// coverage.c

/// Looks for ground that no biome covers.
void fwl_check_coverage(fwl_draft *draft, const fwl_json *biomes);

#endif
