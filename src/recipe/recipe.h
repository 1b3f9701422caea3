// A recipe once read: immutable, and the same for every seed.
#ifndef FWL_RECIPE_RECIPE_H
#define FWL_RECIPE_RECIPE_H

#include "noise/midpoint.h"
#include "noise/noise.h"
#include "noise/polyline.h"
#include "recipe/expression.h"
#include "recipe/keys.h"
#include "recipe/work.h"

enum {
    FWL_MOST_EXPRESSION_BYTES = 1 << 18,
    FWL_KIND_COUNT = FWL_KIND_CAVE + 1,
    FWL_NO_TILE = UINT16_MAX,
    FWL_MAX_LEVELS = 63,
};

/// Each kind of random choice has its own streams, told apart by name. Never renumber these.
typedef enum fwl_stream_kind {
    FWL_STREAM_TABLES = 1,
    FWL_STREAM_TRAIT = 2,
    FWL_STREAM_FIELD = 3,
    FWL_STREAM_CLUSTERS = 4,
    FWL_STREAM_WEIGHT = 5,
    FWL_STREAM_HEIGHT = 6,
    FWL_STREAM_FEATURE = 7,
    FWL_STREAM_EVENT = 8,
    FWL_STREAM_NAME = 9,
    FWL_STREAM_SEGMENTS = 10,
    FWL_STREAM_SNOW = 11,
    FWL_STREAM_RIVERS = 12,
    FWL_STREAM_EROSION = 13,
    FWL_STREAM_SPECKS = 17,
    FWL_STREAM_LANDFORMS = 20,
    FWL_STREAM_ROADS = 30,
    FWL_STREAM_CAVES = 40,
    FWL_STREAM_ORES = 41,
} fwl_stream_kind;

/// What a world lists of any named thing, as in fwl_entry.
typedef struct fwl_definition {
    fwl_place place;
    uint32_t color, flags, property_count, link_count;
    const fwl_property *properties;
    fwl_link *links;
    const char *text; ///< May be NULL.
    double value;
    fwl_interval range;
    /// A channel's fwl_channel, an input's fwl_input, an overlay's rule or a building's area.
    const void *data;
} fwl_definition;

/// All the things of one kind.
typedef struct fwl_catalog {
    fwl_names names;
    fwl_definition *entries;
} fwl_catalog;

typedef struct fwl_input {
    double area[4];
    fwl_interval range;
    double fallback, fade;
    bool is_smoothed;
} fwl_input;

typedef struct fwl_shapes {
    uint32_t are_streaks;
    uint32_t spacing;
    double chance, bend, reach;
    fwl_interval size, width;
    double radius; ///< No shape reaches further from its middle.
} fwl_shapes;

/// No position is further from a primitive.
#define FWL_FURTHEST_PRIMITIVE 0x1p43

/// A circle, a polygon or a path that the recipe places.
typedef struct fwl_primitive {
    fwl_vector origin; ///< A circle's centre, or the first point. The line is measured from it.
    fwl_polyline line; ///< Empty for a circle.
    bool is_closed;
    double radius; ///< From the centre or the line to the edge.
    double size;   ///< About its longer side.
    double depth;  ///< Nothing inside is further from the edge.
    fwl_noise warp;
    float warp_amount; ///< In fixed point; 0 with no warp.
} fwl_primitive;

typedef enum fwl_source_kind {
    FWL_FROM_TAPE,
    FWL_FROM_NOISE,
    FWL_FROM_INPUT,
    FWL_FROM_SHAPES,
    FWL_FROM_PRIMITIVE,
    FWL_FROM_ALONG,
    FWL_FROM_MIDPOINT,
    FWL_FROM_LAYER
} fwl_source_kind;

struct fwl_bounds;
struct fwl_frame;

/// Values that a layer computes from a source's tape at other positions.
typedef struct fwl_layer_source {
    void (*sample)(struct fwl_frame *frame, float *values);
    fwl_interval range;
    double work; ///< Of one sample, once the layer's cache is filled.
    fwl_interval (*bound)(struct fwl_bounds *bounds);
} fwl_layer_source;

/// What gives a field, or a biome's height, its values.
typedef struct fwl_source {
    fwl_source_kind kind;
    fwl_tape tape; ///< For shapes, their `where`. It may be empty but for FWL_FROM_TAPE.
    const fwl_noise *noise;
    const fwl_shapes *shapes;
    const fwl_primitive *primitive;
    const fwl_midpoint *midpoint;
    const fwl_layer_source *layer;
    uint64_t stream;
    uint32_t input;
} fwl_source;

typedef struct fwl_field {
    fwl_source source;
    uint32_t users; ///< The expressions that name it.
    bool varies_with_z;
} fwl_field;

struct fwl_recipe {
    fwl_arena arena;
    uint32_t usable_isas;
    fwl_world_info info; ///< All that no seed decides. Its fingerprint is the recipe's own.
    fwl_topology topology;
    fwl_catalog catalogs[FWL_KIND_COUNT];
    uint32_t biome_count;    ///< Those that share out the ground. Any after them lie over it.
    uint32_t smallest_patch; ///< In tiles. Under 2, specks are kept.

    // What expressions name.
    fwl_scope scope;
    uint64_t *trait_streams;
    fwl_interval *trait_ranges;
    fwl_field *fields;
    fwl_interval *field_ranges; ///< Bounds that hold in every world.
    uint32_t *field_order;      ///< Each field comes after those that it uses.

    // The rows of the table that this recipe uses, in order, and what follows from them.
    uint32_t layer_count;
    const struct fwl_layer *layers[FWL_MAX_LAYERS];
    void *plans[FWL_MAX_LAYERS];
    uint32_t stages[FWL_MAX_LAYERS]; ///< How many layers are in the stage that each samples.
    const struct fwl_feature_type *feature_types[FWL_KIND_COUNT]; ///< NULL for a kind with none.
    const struct fwl_layer *water_layer, *fill_layer;             ///< Either may be NULL.
    uint32_t spawn_quantities; ///< Those that depend on the spawn.
    bool tiles_need_slope, materials_need_slope;
    fwl_work work;
};

static inline uint32_t fwl_count_of(const fwl_recipe *recipe, fwl_kind kind) {
    return recipe->catalogs[kind].names.count;
}

static inline fwl_definition *fwl_entry_of(const fwl_recipe *recipe, fwl_kind kind,
                                           uint32_t index) {
    FWL_ASSERT(index < fwl_count_of(recipe, kind));
    return &recipe->catalogs[kind].entries[index];
}

static inline const char *fwl_name_of(const fwl_recipe *recipe, fwl_kind kind, uint32_t index) {
    FWL_ASSERT(index < fwl_count_of(recipe, kind));
    return recipe->catalogs[kind].names.names[index];
}

/// @return FWL_NOT_FOUND if the recipe has none of that name.
static inline uint32_t fwl_index_of(const fwl_recipe *recipe, fwl_kind kind, const char *name) {
    return fwl_names_find(&recipe->catalogs[kind].names, name);
}

static inline bool fwl_is_solid(const fwl_recipe *recipe, uint16_t tile) {
    return tile != FWL_NO_TILE &&
           fwl_entry_of(recipe, FWL_KIND_TILE, tile)->flags & FWL_ENTRY_SOLID;
}

#endif
