// The layer of roads, and its state in a context.
#ifndef FWL_LAYERS_ROADS_PLAN_H
#define FWL_LAYERS_ROADS_PLAN_H

#include "layers/structures/sites.h"

enum {
    FWL_ROAD_REACH = 32,     ///< From its edge: how far a road moves ground, and is measured.
    FWL_MOST_EARTHWORKS = 8, ///< The deepest cut, and the highest fill.
    FWL_LONGEST_CELLS = 192, ///< Of its lattice, between a road's ends.
    FWL_MOST_ROAD_POINTS = 2048,
    FWL_MOST_ROAD_TYPES = 8,
};

/// A road keeps within the ellipse round its ends whose long axis is this many times their
/// distance, and some cells more.
#define FWL_DETOUR 1.4

typedef struct fwl_road_type {
    uint64_t stream;
    uint32_t joined_count;
    uint32_t *joined; ///< Types of structure.
    double grade, width, longest;
    int64_t cell;   ///< Between the nodes of its lattice.
    int64_t square; ///< The side of the squares for which the cache lists roads.
    uint16_t tile;
} fwl_road_type;

typedef struct fwl_road_plan {
    uint32_t count;
    fwl_road_type *types;
} fwl_road_plan;

/// Two sites that a road may join. `from` has the lower y, or else the lower x.
typedef struct fwl_road_pair {
    uint32_t road; ///< The type's index.
    fwl_site from, to;
} fwl_road_pair;

typedef struct fwl_roads {
    fwl_context *context;
    const fwl_road_plan *plan;
    fwl_sampler *sampler; ///< Of the ground before any structure.
    fwl_patch_cache terrain, routes, squares;
    uint32_t sites_kind; ///< Of the sites' cache, which is emptied for each try at a spawn.
    struct fwl_road_search *search;
    struct fwl_road_survey *survey;
} fwl_roads;

extern const fwl_layer fwl_roads_layer;

static inline double fwl_distance_to_site(const fwl_site *site, double x, double y) {
    return fwl_length_of(x - (double)site->x, y - (double)site->y);
}

/// The most that the distances from a node of the road to its two ends add up to.
static inline double fwl_corridor_of(const fwl_road_type *type, const fwl_road_pair *pair) {
    enum { SPARE_CELLS = 12 };
    const int64_t sides = fwl_claim_side(pair->from.type) + fwl_claim_side(pair->to.type);
    const double length = fwl_distance_to_site(&pair->from, (double)pair->to.x, (double)pair->to.y);
    return fwl_max(FWL_DETOUR * length, length + (double)fwl_min_i64(sides, 32 * type->cell)) +
           (double)(SPARE_CELLS * type->cell);
}

#endif
