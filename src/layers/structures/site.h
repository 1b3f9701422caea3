// Where a structure would stand, and whether the ground there suits it. Units are whole tiles.
#ifndef FWL_LAYERS_STRUCTURES_SITE_H
#define FWL_LAYERS_STRUCTURES_SITE_H

#include "base/dice.h"
#include "layers/terrain/sweep.h"

/// The levelled ground of a site.
typedef struct fwl_pad {
    double water_level; ///< Of the sea, or of a lake that it meets. Craters stop there.
    float height;
    bool has_river; ///< One runs through it, and stays.
} fwl_pad;

typedef struct fwl_site {
    uint32_t structure;
    uint64_t stream;
    int64_t x, y; ///< The anchor.
    fwl_region footprint;
    fwl_region claim; ///< With the margin.
    fwl_pad pad;      ///< Set by fwl_ground_suits.
} fwl_site;

/// Branches of a site's stream. Never renumber these.
typedef enum fwl_site_stream {
    FWL_SITE_PARTS = 1,
    FWL_SITE_LOOT = 2,
    FWL_SITE_NOTES = 3,
    FWL_SITE_MINE = 4,
    FWL_SITE_LOOK = 5,
} fwl_site_stream;

static inline fwl_dice fwl_site_dice(const fwl_site *site, fwl_site_stream use, uint64_t branch) {
    // Inverted, to keep clear of the rolls that placed the site.
    return (fwl_dice){.stream = fwl_hash(fwl_hash(~site->stream, use), branch)};
}

static inline int32_t fwl_roll_count(fwl_dice *dice, fwl_interval range) {
    return fwl_roll_whole(dice, (int32_t)range.low, (int32_t)range.high);
}

static inline const fwl_structure *fwl_structure_of(const fwl_world *world, const fwl_site *site) {
    return &world->recipe->content.structures[site->structure];
}

/// The try that one cell of a structure's lattice makes. Its claim, and its mine, lie in the cell.
/// @return false if the cell makes none.
bool fwl_propose_site(const fwl_world *world, uint32_t structure, int64_t column, int64_t row,
                      fwl_site *site);

/// The site of a pinned structure, whose pin is measured from `x`, `y`.
fwl_site fwl_pin_site(const fwl_world *world, uint32_t structure, int64_t x, int64_t y);

/// Computes what fwl_is_fit_ground reads. `where` may be NULL or empty.
/// @return The rule's values, or NULL.
const float *fwl_prepare_fitness(fwl_terrain *terrain, const fwl_tape *where);

/// Whether a sample of the open block is dry and not solid, and `holds` there if that is not NULL.
static inline bool fwl_is_fit_ground(const fwl_terrain *terrain, const float *holds,
                                     uint32_t index) {
    const fwl_planes *planes = terrain->planes;
    return planes->water.values[index] == 0 && (!holds || holds[index] != 0) &&
           !fwl_is_solid(&terrain->world->recipe->content, (uint16_t)planes->ground.values[index]);
}

/// Whether a block needs slopes for fwl_is_fit_ground and this rule.
bool fwl_fitness_needs_slope(const fwl_world *world, const fwl_tape *where);

/// Tests every tile of the footprint, and finds its pad.
bool fwl_ground_suits(fwl_terrain *probe, fwl_site *site);

#endif
