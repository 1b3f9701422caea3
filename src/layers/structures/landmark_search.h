// The search for the sites of one landmark.
#ifndef FWL_LAYERS_STRUCTURES_LANDMARK_SEARCH_H
#define FWL_LAYERS_STRUCTURES_LANDMARK_SEARCH_H

#include "layers/structures/site.h"
#include "pipeline/cost.h"

/// The finest grid has this many samples on each side of its middle.
enum { FWL_LANDMARK_HALF_GRID = 256, FWL_LANDMARK_GRID_SIDE = 2 * FWL_LANDMARK_HALF_GRID + 1 };

typedef struct fwl_candidate {
    float score; ///< The highest is tried first.
    uint32_t sample;
} fwl_candidate;

typedef struct fwl_landmark_scratch {
    uint8_t marks[FWL_LANDMARK_GRID_SIDE * FWL_LANDMARK_GRID_SIDE];
    fwl_candidate candidates[FWL_LANDMARK_GRID_SIDE * FWL_LANDMARK_GRID_SIDE];
    fwl_site chosen[FWL_MAX_LANDMARKS];
} fwl_landmark_scratch;

/// What stopped the search, by how far it got.
typedef enum fwl_landmark_obstacle {
    FWL_LANDMARK_NO_SPAWN,
    FWL_LANDMARK_NO_MATCH,
    FWL_LANDMARK_NO_FOOTING,
    FWL_LANDMARK_NO_SITE,
    FWL_LANDMARK_TOO_NEAR,
} fwl_landmark_obstacle;

typedef struct fwl_landmark_outcome {
    uint32_t count; ///< The most that it could place.
    fwl_landmark_obstacle obstacle;
} fwl_landmark_outcome;

typedef struct fwl_landmark_state {
    bool is_sought;
    const fwl_error *failure; ///< Its own, or that of an earlier landmark which it must avoid.
    fwl_error own_failure;
    fwl_site *found; ///< Zeroed until it has them all.
} fwl_landmark_state;

typedef struct fwl_landmarks {
    fwl_context *context;
    fwl_structures plan;
    fwl_sampler *sampler;       ///< Of the ground before any is flattened.
    fwl_landmark_state **types; ///< NULL for other structures.
    fwl_landmark_scratch *scratch;
} fwl_landmarks;

/// The earlier landmarks that it could meet have their sites.
fwl_landmark_outcome fwl_search_landmark(fwl_landmarks *all, uint32_t structure);

/// The most that a search takes, which is when it fails. On a plane, testing one try takes `site`.
double fwl_price_landmark(const fwl_recipe *recipe, const fwl_structure *structure, double site);

#endif
