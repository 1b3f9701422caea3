// Where a structure would stand, and whether the ground there suits it. Units are whole tiles.
#ifndef FWL_LAYERS_STRUCTURES_SITE_H
#define FWL_LAYERS_STRUCTURES_SITE_H

#include "layers/structures/plan.h"
#include "pipeline/features.h"

/// The flattened ground of a site.
typedef struct fwl_pad {
    double water_height; ///< Of the sea, or of a lake that it meets. Craters stop there.
    float height;
    bool has_river; ///< One runs through it, and stays.
    uint8_t facing; ///< On a shore, the way to the water: quarter turns anticlockwise from north.
} fwl_pad;

typedef struct fwl_site {
    const fwl_structure *type;
    uint32_t structure; ///< The type's index.
    uint64_t stream;
    int64_t x, y; ///< The anchor.
    fwl_region footprint;
    fwl_region claim; ///< With the margin.
    fwl_pad pad;      ///< Set by fwl_ground_suits.
} fwl_site;

static inline fwl_region fwl_mine_region(const fwl_site *site) {
    return fwl_grow_region(fwl_tile_region(site->x, site->y), site->type->mine_radius);
}

/// Branches of a site's stream. Never renumber these.
typedef enum fwl_site_stream {
    FWL_SITE_PARTS = 1,
    FWL_SITE_LOOT = 2,
    FWL_SITE_NOTES = 3,
    FWL_SITE_MINE = 4,
    FWL_SITE_LOOK = 5,
    FWL_SITE_PLACE = 6,
} fwl_site_stream;

static inline fwl_rng fwl_site_rng(const fwl_site *site, fwl_site_stream use, uint64_t branch) {
    // Inverted, to keep clear of the rolls that placed the site.
    return (fwl_rng){.stream = fwl_hash(fwl_hash(~site->stream, use), branch)};
}

/// The try that one cell of a structure's lattice makes. Its claim, and its mine, lie in the cell.
/// @return false if the cell makes none.
bool fwl_propose_site(const fwl_world *world, uint32_t structure, int64_t column, int64_t row,
                      fwl_site *site);

/// A site whose size and plan follow from `stream`, anchored at `x`, `y`.
fwl_site fwl_draw_site(const fwl_world *world, uint32_t structure, uint64_t stream, int64_t x,
                       int64_t y);

/// The site of a pinned structure, anchored at `x`, `y`.
fwl_site fwl_pin_site(const fwl_world *world, uint32_t structure, int64_t x, int64_t y);

/// A cheap test of one sample, which most anchors of suitable sites with sides of `size` pass.
static inline bool fwl_may_anchor(const fwl_footing *footing, uint32_t index, double size) {
    return fwl_has_footing(footing, index) &&
           (footing->habitat->kind != FWL_ON_SHORE || fwl_is_near_shore(footing, index, size / 4));
}

/// @return How far along each axis from a suitable site's anchor every sample passes that test.
static inline int64_t fwl_fit_reach(const fwl_structure *structure) {
    return structure->is_settlement || structure->habitat.kind == FWL_ON_SHORE
               ? 0
               : ((int64_t)structure->size.low - 1) / 2;
}

/// Tests every tile of the footprint, and finds its pad.
bool fwl_ground_suits(fwl_sampler *sampler, fwl_site *site);

/// `edits` may be NULL.
static inline bool fwl_is_site_removed(const fwl_edits *edits, const fwl_site *site) {
    return fwl_is_removed(edits, fwl_make_id(site->type->stream, site->x, site->y, 0));
}

#endif
