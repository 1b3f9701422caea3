// Where a resource or a structure stands: on land, in water, or on a shore.
#ifndef FWL_LAYERS_GROUND_HABITAT_H
#define FWL_LAYERS_GROUND_HABITAT_H

#include "layers/ground/layer.h"

typedef enum fwl_habitat_kind { FWL_ON_LAND, FWL_IN_WATER, FWL_ON_SHORE } fwl_habitat_kind;

typedef struct fwl_habitat {
    uint32_t kind; ///< A fwl_habitat_kind.
    fwl_interval water_depth;
} fwl_habitat;

extern const char *const fwl_habitat_names[];

// clang-format off
#define FWL_HABITAT_KEYS(type) \
    {"habitat", FWL_TAKES_TEXT, .choices = fwl_habitat_names, .fallback = "\"land\"", FWL_INTO(type, habitat.kind), \
     .topologies = FWL_PLANE, .refusal = "it tells land from water seen from above; use \"where\"", \
     .summary = "Whether it stands on dry ground, in water, or where they meet."}, \
    {"water_depth", FWL_TAKES_RANGE, .maximum = 1e6, .fallback = "[0, 1e6]", FWL_INTO(type, habitat.water_depth), \
     .topologies = FWL_PLANE, .refusal = "it tells land from water seen from above; use \"where\"", \
     .summary = "With a `habitat` of `water` or `shore`, how deep the water over it may be."}
// clang-format on

/// Refuses keys that contradict each other, and warns of a `where` that the habitat cannot meet.
/// With `is_density`, the rule is clamped to 0 to 1.
void fwl_check_habitat(fwl_builder *builder, const fwl_json *object, const fwl_habitat *habitat,
                       const fwl_tape *where, bool is_density);

/// What says whether the samples of a block suit a habitat.
typedef struct fwl_footing {
    fwl_fitness fitness;
    const fwl_habitat *habitat;
    // For a shore, in a sloped block.
    const float *heights, *slopes;
    fwl_waters waters;
} fwl_footing;

/// With no rule, and the tiles that the caller has, since a layer that draws tiles cannot ask.
fwl_footing fwl_footing_on(fwl_sampler *sampler, const fwl_habitat *habitat, const float *tiles);

/// `where` may be empty.
fwl_footing fwl_block_footing(fwl_sampler *sampler, const fwl_habitat *habitat,
                              const fwl_tape *where);

static inline bool fwl_meets_rule(const fwl_footing *footing, uint32_t index) {
    return !footing->fitness.holds || footing->fitness.holds[index] != 0;
}

/// Whether a sample meets the rule, and is walkable land or water of the right depth, as the
/// habitat asks. A shore has both.
static inline bool fwl_has_footing(const fwl_footing *footing, uint32_t index) {
    const fwl_habitat *habitat = footing->habitat;
    const double water = footing->fitness.water[index];
    if (water == 0) {
        return habitat->kind != FWL_IN_WATER && fwl_is_fit(&footing->fitness, index);
    }
    return habitat->kind != FWL_ON_LAND && water >= habitat->water_depth.low &&
           water <= habitat->water_depth.high && fwl_meets_rule(footing, index);
}

/// Whether the edge of a river, a lake or the sea is within `reach`, on either side. The sea's is
/// judged from the height and the slope, so that no other sample is needed.
bool fwl_is_near_shore(const fwl_footing *footing, uint32_t index, double reach);

#endif
