// What the layers share as they read a valid document into a recipe. Each call reports its own
// errors.
#ifndef FWL_RECIPE_BUILDER_H
#define FWL_RECIPE_BUILDER_H

#include "recipe/recipe.h"

typedef struct fwl_builder {
    fwl_reader *reader;
    fwl_recipe *recipe;
    const fwl_json *document;
    const struct fwl_layer *const *table; ///< Every layer, used or not, ending with NULL.
    double reading_work;
    uint64_t expression_bytes;
    fwl_definition spare; ///< Stands in for an entry once memory has run out.
    // Of noises: the last that was measured, and the last that was charged for.
    struct fwl_distribution *distribution;
    const fwl_noise *measured, *charged;
} fwl_builder;

/// "biome", "tile" and so on.
const char *fwl_kind_name(fwl_kind kind);

uint64_t fwl_stream_id(fwl_stream_kind kind, const char *name);

/// @return Zeroed memory that lives as long as the recipe, or NULL.
static inline void *fwl_keep(fwl_builder *builder, size_t count, size_t element_bytes) {
    return fwl_arena_take(builder->reader->arena, count, element_bytes);
}

/// @return A copy that lives as long as the recipe; "" if memory ran out.
const char *fwl_keep_text(fwl_builder *builder, const char *text);

/// @return A copy of a member's text, or "".
const char *fwl_text_of(fwl_builder *builder, const fwl_json *object, const char *key);

/// @return A member of `object`, or else its key's default; NULL with neither.
const fwl_json *fwl_value_of(fwl_builder *builder, const fwl_section *section,
                             const fwl_json *object, const char *key);

/// @return The first object in `list` with that `name`, or else the list.
const fwl_json *fwl_find_named(const fwl_json *list, const char *name);

/// @return A zeroed entry, valid until the next of its kind is added. `name` outlives the recipe.
fwl_definition *fwl_add_entry(fwl_builder *builder, fwl_kind kind, const char *name);

/// Checks that the text of `value` is fit to be one more of `names`.
/// @return A copy of it, even if it is not.
const char *fwl_read_name(fwl_builder *builder, const fwl_json *value, const char *what,
                          const fwl_names *names);

/// Adds an entry for a value that is its name.
fwl_definition *fwl_read_label(fwl_builder *builder, fwl_kind kind, const fwl_json *name);

/// Reads the place, colour and properties of an object that has a name.
void fwl_read_look(fwl_builder *builder, const fwl_json *object, fwl_definition *entry);

/// Both of those, for an object that has a name.
fwl_definition *fwl_read_entry(fwl_builder *builder, fwl_kind kind, const fwl_json *object);

/// `value` is text that names one of `names`, or with `by_key`, a member whose key does.
/// @return The index, or FWL_NOT_FOUND if `value` is NULL or after an error.
uint32_t fwl_refer_among(fwl_builder *builder, const fwl_json *value, bool by_key,
                         const fwl_names *names, const char *what);

uint32_t fwl_refer(fwl_builder *builder, const fwl_json *value, fwl_kind kind);
uint32_t fwl_refer_by_key(fwl_builder *builder, const fwl_json *member, fwl_kind kind);

/// @return FWL_NO_TILE if `value` is NULL, or after an error.
uint16_t fwl_read_tile(fwl_builder *builder, const fwl_json *value);

/// The same, for a tile that must be solid, or must not be.
uint16_t fwl_read_tile_as(fwl_builder *builder, const fwl_json *value, bool solid);

#endif
