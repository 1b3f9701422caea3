// The layer of structures: which tries stand. It reads the terrain under each footprint that meets
// a claim, and needs the spawn.
#ifndef FWL_LAYERS_STRUCTURES_SITES_H
#define FWL_LAYERS_STRUCTURES_SITES_H

#include "layers/structures/site.h"

typedef struct fwl_spawn {
    bool exists;
    int64_t x, y;
} fwl_spawn;

/// What is known of one try.
typedef struct fwl_verdict {
    int64_t x, y;
    uint32_t structure;
    fwl_pad pad;
    bool is_known, suits, is_judged, stands;
} fwl_verdict;

typedef struct fwl_sites {
    const fwl_world *world;
    fwl_terrain *probe; ///< A terrain that nothing levels.
    fwl_verdict *verdicts;
    fwl_spawn spawn;
} fwl_sites;

void fwl_sites_create(fwl_sites *sites, fwl_arena *arena, fwl_terrain *probe);

/// Forgets every verdict, since clearings and pinned structures move with the spawn.
void fwl_set_spawn(fwl_sites *sites, fwl_spawn spawn);

/// Whether any of the region is in a clearing, or is the spawn's tile.
bool fwl_is_kept_clear(fwl_sites *sites, fwl_region region);

/// The try of one cell of a structure's lattice. Every cell of a pinned structure has its one site.
bool fwl_site_in_cell(fwl_sites *sites, uint32_t structure, int64_t column, int64_t row,
                      fwl_site *site);

/// Whether a try stands. If so, it gets its pad.
bool fwl_site_stands(fwl_sites *sites, fwl_site *site);

/// Goes over the cells of one structure's lattice that meet a region.
typedef struct fwl_site_walk {
    fwl_sites *sites;
    uint32_t structure;
    fwl_region cells;
    int64_t column, row;
    bool has_site;
    fwl_site site;
} fwl_site_walk;

fwl_site_walk fwl_walk_sites(fwl_sites *sites, uint32_t structure, fwl_region region);

/// @return false past the last.
bool fwl_next_cell(fwl_site_walk *walk);

static inline double fwl_walk_progress(const fwl_site_walk *walk) {
    return (double)(walk->row - walk->cells.south) /
           (double)(walk->cells.north - walk->cells.south);
}

/// `part` is the block's samples that lie in the site's claim, or in its mine.
typedef void fwl_site_visitor(void *user, const fwl_site *site, fwl_rectangle part);

/// Visits the sites that stand on a terrain's open block; with `in_mines`, those whose mines do.
void fwl_visit_sites(fwl_sites *sites, const fwl_terrain *terrain, bool in_mines,
                     fwl_site_visitor *visit, void *user);

static inline fwl_region fwl_mine_region(const fwl_world *world, const fwl_site *site) {
    return fwl_grow_region((fwl_region){site->x, site->y, site->x + 1, site->y + 1},
                           world->recipe->content.underground.radius);
}

/// Levels a terrain's open block. `sites` is a fwl_sites.
void fwl_level_block(void *sites, fwl_terrain *terrain);

#endif
