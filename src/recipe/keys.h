// Tables of keys. They drive validation, reading, defaults, the JSON Schema and the reference
// pages.
#ifndef FWL_RECIPE_KEYS_H
#define FWL_RECIPE_KEYS_H

#include "kernels/kernels.h"
#include "recipe/json.h"
#include "topology/topology.h"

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
    FWL_TAKES_TEXTS = 1 << 9,
    FWL_TAKES_POINT = 1 << 10,  ///< [x, y], both whole
    FWL_TAKES_POINTS = 1 << 11, ///< [[x, y], ...]
    FWL_TAKES_NUMBERS = FWL_TAKES_NUMBER | FWL_TAKES_RANGE,
    FWL_TAKES_WHOLES = FWL_TAKES_WHOLE | FWL_TAKES_RANGE,
};

enum {
    FWL_KEY_REQUIRED = 1 << 0,
    FWL_KEY_COSMETIC = 1 << 1, ///< It cannot change the world, so the fingerprint leaves it out.
};

enum {
    /// In any list or object: 1,000, and one field that the clusters may add.
    FWL_MAX_ITEMS = 1001,
    FWL_MAX_LAYERS = 40,
    FWL_MAX_OTHER_SECTIONS = 7,
};

typedef struct fwl_section fwl_section;

typedef struct fwl_key {
    const char *name; ///< NULL if the recipe's author chooses the names.
    uint32_t takes;
    uint32_t flags;
    double minimum, maximum;    ///< For its numbers; both 0 for no bounds.
    const char *const *choices; ///< NULL, or the only texts allowed, ending with NULL.
    const fwl_section *section; ///< The keys of its object.
    /// Other kinds of object that it may be, told apart by having that section's first key.
    const fwl_section *other_sections[FWL_MAX_OTHER_SECTIONS];
    const char *fallback; ///< The default as JSON, or NULL.
    const char *summary;
    /// Where fwl_read_keys puts its value: a bool, a uint32_t for a whole number or a choice, a
    /// double, or a fwl_interval. Set it with FWL_INTO.
    uint16_t offset, size;
    /// For a layer's key, the name of the section that it joins; by default the top level.
    const char *in;
    uint32_t topologies; ///< 0 for all of its section's.
    const char *refusal; ///< Why it is refused on the others.
} fwl_key;

#define FWL_INTO(type, member) .offset = offsetof(type, member), .size = sizeof(((type *)0)->member)

struct fwl_section {
    const char *name;
    const fwl_key *keys;
    size_t key_count;
    // For the keys of a layer, as in its row.
    uint32_t topologies;
    const char *refusal, *switch_key;
};

#define FWL_SECTION(variable, title, ...)                                                          \
    const fwl_section variable = {.name = (title),                                                 \
                                  .keys = (const fwl_key[]){__VA_ARGS__},                          \
                                  .key_count =                                                     \
                                      sizeof((const fwl_key[]){__VA_ARGS__}) / sizeof(fwl_key)}

/// The keys that the layers add to the top level, and to one another's sections.
typedef struct fwl_grammar {
    fwl_section layers[FWL_MAX_LAYERS];
    uint32_t layer_count;
} fwl_grammar;

extern const fwl_section fwl_recipe_section, fwl_properties_section;

// clang-format off
#define FWL_NAME_KEY(text) {"name", FWL_TAKES_TEXT, FWL_KEY_REQUIRED, .summary = (text)}
#define FWL_WEIGHT_KEY(type, text) \
    {"weight", FWL_TAKES_NUMBER, .minimum = 1e-6, .maximum = 1e9, .fallback = "1", .summary = (text), FWL_INTO(type, weight)}
#define FWL_VARIANTS_KEY(type) \
    {"variants", FWL_TAKES_WHOLE, .minimum = 1, .maximum = 65536, .fallback = "1", FWL_INTO(type, variants), \
     .summary = "How many models the game has for it. Each feature draws one."}
#define FWL_PROPERTIES_KEY \
    {"properties", FWL_TAKES_OBJECT, .section = &fwl_properties_section, \
     .summary = "Named values for the game."}
#define FWL_LOOK_KEYS \
    {"color", FWL_TAKES_TEXT, FWL_KEY_COSMETIC, \
     .summary = "`#rrggbb` or `#rgb`, for maps. By default it is made from the name."}, \
    FWL_PROPERTIES_KEY
// clang-format on

/// A key whose value is the whole recipe.
extern const fwl_key fwl_document_key;

/// Goes over a section's own keys, and then those that layers add to it.
typedef struct fwl_key_iterator {
    const fwl_grammar *grammar;
    const fwl_section *section;
    uint32_t source, next;
    fwl_key key;            ///< With its layer's topologies, if it has none of its own.
    const char *switch_key; ///< Of its layer; may be NULL.
} fwl_key_iterator;

#define FWL_EACH_KEY(iterator, grammar_, section_)                                                 \
    for (fwl_key_iterator iterator = {.grammar = (grammar_), .section = (section_)};               \
         fwl_next_key(&(iterator));)

bool fwl_next_key(fwl_key_iterator *iterator);

/// Moves on to the key that governs a member of that name. The iterator's grammar may be NULL.
/// @return false if there is none.
bool fwl_find_key(fwl_key_iterator *iterator, const char *name);

/// @return The section that governs `object`, a value of `key`.
const fwl_section *fwl_section_of(const fwl_key *key, const fwl_json *object);

/// A valid number is both ends, and a range or a point is its two numbers.
fwl_interval fwl_range_of(const fwl_json *value);

/// Fills each member of `plan` that a key goes into, from `object` or else from the key's default.
/// With neither, the member stays as it is. `object` may be NULL.
void fwl_read_keys(const fwl_section *section, const fwl_json *object, void *plan);

#endif
