// The one table of recipe keys. It drives validation, the JSON Schema and the reference page.
#ifndef FWL_RECIPE_KEYS_H
#define FWL_RECIPE_KEYS_H

#include "recipe/json.h"

/// The newest recipe format that this release reads.
#define FWL_FORMAT 1

/// What a value may be.
enum {
    FWL_TAKES_NUMBER = 1 << 0,
    FWL_TAKES_WHOLE = 1 << 1,
    FWL_TAKES_BOOLEAN = 1 << 2,
    FWL_TAKES_TEXT = 1 << 3,
    FWL_TAKES_EXPRESSION = 1 << 4,
    FWL_TAKES_RANGE = 1 << 5, ///< [low, high]
    FWL_TAKES_AREA = 1 << 6,  ///< [x, y, width, height]
    FWL_TAKES_OBJECT = 1 << 7,
    FWL_TAKES_LIST = 1 << 8, ///< Of objects.
};

enum {
    FWL_KEY_REQUIRED = 1 << 0,
    FWL_KEY_COSMETIC = 1 << 1, ///< It cannot change the world, so the fingerprint leaves it out.
};

typedef struct fwl_section fwl_section;

typedef struct fwl_key {
    const char *name; ///< NULL if the recipe's author chooses the names.
    uint32_t takes;
    uint32_t flags;
    double minimum, maximum;    ///< For its numbers; both 0 for no bounds.
    const char *const *choices; ///< NULL, or the only texts allowed, ending with NULL.
    const fwl_section *section; ///< The keys of its object.
    /// Another kind of object that it may be, told apart by having that section's first key.
    const fwl_section *other_section;
    const char *fallback; ///< The default as JSON, or NULL.
    const char *summary;
} fwl_key;

struct fwl_section {
    const char *name;
    const fwl_key *keys;
    size_t key_count;
};

/// Every section, the top level first, ending with NULL.
extern const fwl_section *const fwl_sections[];

extern const fwl_section fwl_noise_section;

/// A key whose value is the whole recipe.
extern const fwl_key fwl_document_key;

/// @return The key that governs a member of that name, or NULL.
const fwl_key *fwl_find_key(const fwl_section *section, const char *name);

/// @return The section that governs `object`, a value of `key`.
const fwl_section *fwl_section_of(const fwl_key *key, const fwl_json *object);

#endif
