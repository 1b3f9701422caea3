// A layer: one row of the table in layers/table.c. It is constant data, and any member but the name
// may be left out. docs/contributing.md walks through a small one.
#ifndef FWL_PIPELINE_LAYER_H
#define FWL_PIPELINE_LAYER_H

#include "base/monitor.h"
#include "noise/cells.h"
#include "recipe/builder.h"

typedef struct fwl_sampler fwl_sampler;
struct fwl_circle;
struct fwl_nearest;
struct fwl_outputs;
struct fwl_pricing;
struct fwl_tiling;

/// What a channel's values are. As bits, they say which of them a rule may use.
enum {
    FWL_HEIGHT = 1 << 0,
    FWL_BASE_HEIGHT = 1 << 1,
    FWL_WATER = 1 << 2,
    FWL_SLOPE = 1 << 3, ///< Or the normal. The block must be sloped.
    FWL_BIOME = 1 << 4,
    FWL_TILE = 1 << 5, ///< The block's samples must lie on whole coordinates.
    FWL_FIELD = 1 << 6,
    FWL_WEIGHT = 1 << 7,
    FWL_RANKED_WEIGHT = 1 << 8,
    FWL_OTHER = 1 << 9,  ///< Any other value that a layer offers.
    FWL_LEVEL = 1 << 10, ///< No channel, but rules can name it.
    FWL_MATERIAL = 1 << 11,
    FWL_MATERIAL_WEIGHT = 1 << 12,
    FWL_BUILT = 1 << 13, ///< Of what is built, such as lanes. It depends on the spawn.
    FWL_DEPTH = 1 << 14,
    FWL_DENSITY = 1 << 15, ///< The block must be sloped, as for the next.
    FWL_BLOCK = 1 << 16,
    FWL_MASK = 1 << 17, ///< Of the tiles round a sample. It has no `read`; see `fill_masks`.
    FWL_VOLUMETRIC = FWL_DEPTH | FWL_DENSITY | FWL_BLOCK,
    FWL_MATERIALS = FWL_MATERIAL | FWL_MATERIAL_WEIGHT,
    FWL_SURFACE = FWL_HEIGHT | FWL_WATER | FWL_SLOPE | FWL_BIOME | FWL_OTHER,
};

typedef struct fwl_channel {
    const char *name;
    uint32_t quantity;
    /// @return Its values in the open block, valid until the next call.
    const float *(*read)(fwl_sampler *sampler, uint32_t index);
    uint32_t index;
    bool is_word; ///< Whether the rules of later layers can name it.
} fwl_channel;

/// A field that a layer defines, so that the recipe's own fields and its biomes can use it.
typedef struct fwl_layer_field {
    const char *name;
    const char *word; ///< NULL, or a channel that it stands in for, in rules that come too early.
} fwl_layer_field;

/// How one kind of feature is found. A later layer's replaces an earlier one's of the same kind.
typedef struct fwl_feature_type {
    fwl_kind kind;
    bool is_listed_on_request; ///< Not among all the features of an area.
    void (*list)(fwl_context *context, const fwl_area *area, fwl_monitor *monitor, fwl_list *list);
    /// @return false if the id is of none. `details` may be NULL.
    bool (*describe)(fwl_context *context, fwl_id id, fwl_feature *feature, fwl_list *details);
    void (*locate)(struct fwl_nearest *search);
    /// Adds how much of each entry a circle holds.
    void (*count)(const struct fwl_circle *circle, double *counts);
} fwl_feature_type;

/// Rivers and lakes, at each sample of a block.
typedef struct fwl_waters {
    const float *shores;   ///< The distance to the nearest one's edge, negative inside.
    const float *surfaces; ///< Its height.
    const float *flows;
} fwl_waters;

/// The planes that each layer hands on to the next.
typedef enum fwl_chain { FWL_HEIGHTS, FWL_BIOMES, FWL_CHAINS } fwl_chain;

/// While it runs, the sampler shows the layers before this one alone.
/// @return `before`, which is NULL for the first, or a plane of the layer's own.
typedef const float *fwl_step_function(fwl_sampler *sampler, const float *before);

typedef struct fwl_layer {
    const char *name;
    /// NULL if every recipe has the layer. Otherwise the top-level key that asks for it.
    const char *switch_key;
    const char *other_switch_keys[2]; ///< For a layer with no `read`, more keys that ask for it.
    /// NULL, or a top-level list, any of whose objects may have the `switch_key`. `read` gets it.
    const char *switch_list;
    const fwl_section *keys;
    uint32_t topologies;                   ///< 0 for all.
    const char *refusal;                   ///< Why its keys are refused on the others.
    const fwl_channel *channels;           ///< Ending with one that has no name.
    const fwl_layer_field *fields;         ///< The same.
    const fwl_feature_type *feature_types; ///< Ending with one of kind 0.

    // What it reads.
    const struct fwl_layer *reads[4]; ///< The earlier layers whose headers it includes.
    const char *reach;                ///< What it reads, and how far, for the manual.
    /// The last layer of the stage that it asks at other positions, through fwl_stage_sampler. The
    /// recipe need not use that layer.
    const struct fwl_layer *samples;
    bool samples_before_itself; ///< `samples` is this layer, and the stage stops short of it.
    /// It computes a field, so a stage that ends with the row before it takes it in.
    bool joins_earlier_stage;
    const char *sampling_key; ///< NULL, or a top-level key without which it asks no stage.
    bool needs_spawn;

    // What it costs, in the steps of recipe/work.h.
    void (*price_sample)(struct fwl_pricing *pricing, const void *plan);
    /// What a square of new land reads besides its own samples.
    void (*price_area)(const fwl_recipe *recipe, double side, double margin, fwl_cost *cost);
    /// The same for `side`² samples that lie `step` apart, each of which needs `heights`.
    double (*price_grid)(const fwl_recipe *recipe, double side, double step, double heights);
    /// Holds jobs of its own to their limits, given the cost of a chunk.
    void (*check_work)(fwl_builder *builder, const void *plan, fwl_cost chunk);

    // Its memory: a plan in the recipe, and state in each world, context and sampler.
    size_t plan_bytes;
    /// `value` is that of its `switch_key`, or the whole document.
    void (*read)(fwl_builder *builder, const fwl_json *value, void *plan);
    /// Gives its `fields`, which start at index `first`, their sources, as the recipe's are read.
    void (*read_fields)(fwl_builder *builder, const fwl_json *value, void *plan, uint32_t first);
    bool reads_past_faults; ///< It is read even after earlier errors, so that more are reported.
    void *(*create_for_world)(fwl_world *world, const void *plan);
    void *(*create_for_context)(fwl_context *context, const void *plan);
    void *(*create_for_sampler)(fwl_sampler *sampler, const void *plan);
    uint32_t plane_count; ///< In place of the last: its state in a sampler is so many fwl_plane.

    // What it does.
    /// Before a grid of that step, or with a step of 0 before points.
    /// @return The most samples along a block's side, or the most points.
    uint32_t (*start)(fwl_sampler *sampler, double step);
    fwl_step_function *steps[FWL_CHAINS];
    /// For a layer that moves the ground. Without it, rays can skip no air.
    /// @return A height that no ground, river or lake in the region exceeds once the layer is done.
    double (*ceiling)(fwl_context *context, fwl_region region);
    /// Tiles are drawn on the sampler's finished ground.
    void (*draw_tiles)(fwl_sampler *sampler, struct fwl_tiling *tiling);
    /// For a layer that makes rock differ from what lies under the heights. The sampler's open
    /// block is of the volume's columns.
    /// @return The FWL_MAY_HOLD_ bits that it adds between those values of z.
    uint32_t (*classify)(fwl_sampler *sampler, fwl_interval z);
    /// For the one layer that lays rivers and lakes. See fwl_keep_banks.
    fwl_waters (*waters)(fwl_sampler *sampler);
    void (*keep_banks)(fwl_sampler *sampler, const float *heights, float *results);
    /// Adds to what an earlier layer's feature holds.
    void (*add_details)(fwl_context *context, const fwl_feature *feature, fwl_list *details);
    /// Finds the spawn, for the layers that need it. @return false if that was cancelled.
    bool (*find_spawn)(fwl_context *context, fwl_monitor *monitor);
    /// For a world that is not made of blocks. One of `grid` and `points` is NULL.
    void (*fill)(fwl_context *context, const fwl_grid *grid, const fwl_points *points,
                 const struct fwl_outputs *outputs);
    /// The same, for the outputs of FWL_MASK, and those of FWL_TILE that come with them.
    void (*fill_masks)(fwl_context *context, const fwl_grid *grid, const fwl_points *points,
                       const struct fwl_outputs *outputs);
} fwl_layer;

/// @return The layer's place among the recipe's, or their count if the recipe does not use it.
static inline uint32_t fwl_layer_index(const fwl_recipe *recipe, const fwl_layer *layer) {
    uint32_t index = 0;
    while (index < recipe->layer_count && recipe->layers[index] != layer) {
        index++;
    }
    return index;
}

/// @return NULL if the recipe does not use the layer.
static inline void *fwl_plan_of(const fwl_recipe *recipe, const fwl_layer *layer) {
    return recipe->plans[fwl_layer_index(recipe, layer)];
}

static inline const fwl_channel *fwl_channel_at(const fwl_recipe *recipe, uint32_t index) {
    return fwl_entry_of(recipe, FWL_KIND_CHANNEL, index)->data;
}

#endif
