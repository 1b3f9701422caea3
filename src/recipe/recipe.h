// A recipe once read: immutable, and the same for every seed.
#ifndef FWL_RECIPE_RECIPE_H
#define FWL_RECIPE_RECIPE_H

#include "noise/distribution.h"
#include "noise/midpoint.h"
#include "recipe/content.h"
#include "recipe/erosion.h"
#include "recipe/expression.h"
#include "recipe/rivers.h"
#include "recipe/work.h"

enum {
    /// Of each of traits, fields and biomes: 1,000, and one that the clusters may add.
    FWL_MAX_ITEMS = 1001,
    FWL_MOST_EXPRESSION_BYTES = 1 << 18,
    /// The longest chain of fields that use one another. It bounds the stack that sampling needs.
    FWL_MAX_FIELD_DEPTH = 64,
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
    FWL_STREAM_EROSION = 13,
    FWL_STREAM_RIVERS = 12,
} fwl_stream_kind;

/// A number that each world draws for itself: a trait, or a biome's weight.
typedef struct fwl_draw {
    fwl_interval range;
    uint64_t stream;
    fwl_place place;
} fwl_draw;

typedef struct fwl_input {
    double area[4];
    fwl_interval range;
    double fallback;
    double fade;
    fwl_place place;
} fwl_input;

typedef struct fwl_shapes {
    bool are_streaks;
    uint32_t spacing;
    double chance, bend, reach;
    fwl_interval size, width;
    double radius; ///< No shape reaches further from its middle.
} fwl_shapes;

typedef enum fwl_source_kind {
    FWL_FROM_TAPE,
    FWL_FROM_NOISE,
    FWL_FROM_INPUT,
    FWL_FROM_SHAPES,
    FWL_FROM_MIDPOINT
} fwl_source_kind;

/// What gives a field, or a biome's height, its values.
typedef struct fwl_source {
    fwl_source_kind kind;
    fwl_tape tape; ///< For shapes, their `where`. It may be empty but for FWL_FROM_TAPE.
    const fwl_noise *noise;
    const fwl_shapes *shapes;
    const fwl_midpoint *midpoint;
    uint64_t stream;
    uint32_t input;
} fwl_source;

typedef struct fwl_field {
    fwl_source source;
    fwl_place place;
    uint32_t users; ///< The expressions that name it.
} fwl_field;

enum { FWL_MAX_STRATA = 16 };

typedef struct fwl_stratum {
    fwl_tape depth; ///< Empty for the last.
    uint16_t tile;
} fwl_stratum;

typedef struct fwl_strata {
    uint32_t count;
    fwl_stratum *strata;
} fwl_strata;

typedef struct fwl_ring {
    fwl_ring_plan plan;   ///< Its circumference is 0 on a plane.
    double circumference; ///< In units.
    uint16_t air_tile, snow_tile;
    fwl_tape snow_line;
    fwl_source snow_waver;
    double snow_depth;
} fwl_ring;

/// A biome or an overlay.
typedef struct fwl_biome {
    fwl_definition entry;
    fwl_tape rule; ///< Empty if the biome is placed by weight.
    fwl_draw weight;
    fwl_source height; ///< An overlay's is a tape, which is empty if it keeps the height.
    float erosion;
    uint32_t tile_rule_count;
    fwl_tile_rule *tile_rules;
    uint16_t water_tile;
    fwl_strata strata;
} fwl_biome;

struct fwl_recipe {
    fwl_arena arena;
    uint32_t usable_isas;
    uint64_t fingerprint;
    const char *name;
    const char *description;
    double amplitude;
    double sea_level;
    double blend_radius;
    double largest_scale;

    fwl_scope scope; ///< Names and counts the traits and the fields.
    fwl_draw *traits;
    fwl_interval *trait_ranges;
    fwl_field *fields;
    fwl_interval *field_ranges; ///< Bounds that hold in every world.
    uint32_t *field_order;      ///< Each field comes after those that it uses.

    fwl_names input_names;
    fwl_input *inputs;
    fwl_names biome_names; ///< The overlays' too.
    uint32_t biome_count;  ///< Without the overlays.

    fwl_biome *biomes;
    fwl_names channel_names;

    fwl_noise clusters;
    const fwl_quantiles *cluster_quantiles; ///< NULL if the noise is even already.

    fwl_river_plan rivers;
    fwl_erosion_plan erosion;
    fwl_content content;
    fwl_ring ring;
    fwl_work work;
};

static inline bool fwl_is_ring(const fwl_recipe *recipe) {
    return recipe->ring.plan.circumference > 0;
}

static inline bool fwl_has_rivers(const fwl_recipe *recipe) {
    return recipe->rivers.spacing > 0;
}

/// What the steps of reading work with.
typedef struct fwl_draft {
    fwl_reader *reader;
    fwl_recipe *recipe;
    fwl_distribution *distribution; ///< The last one measured, or NULL.
    const fwl_noise *measured;      ///< The noise that it is of.
    const fwl_noise *charged;       ///< The last that was charged for, measured or not.
    fwl_noise *cluster_field;       ///< NULL, or the noise of the field that shows the clusters.
    uint32_t layers;                ///< Those of the rule being read.
    double reading_work;
    uint64_t expression_bytes;
} fwl_draft;

/// Fills in `recipe`, which is zeroed and lies in the reader's arena.
bool fwl_read_recipe(fwl_reader *reader, const fwl_json *document, fwl_recipe *recipe);

#endif
