// Which tries stand.
#ifndef FWL_LAYERS_STRUCTURES_SITES_H
#define FWL_LAYERS_STRUCTURES_SITES_H

#include "base/cache.h"
#include "layers/structures/site.h"

/// What is known of one try.
typedef struct fwl_site_status {
    fwl_pad pad;
    int64_t y; ///< On a ring, of its anchor.
    bool suits, is_judged, stands;
} fwl_site_status;

typedef struct fwl_sites {
    fwl_context *context;
    fwl_structures plan;
    fwl_sampler *sampler; ///< Of the ground before any is flattened.
    fwl_patch_cache statuses;
    struct fwl_landmarks *landmarks;
} fwl_sites;

/// The try of one cell of a structure's lattice. Every cell of a pinned structure has its one site.
/// A landmark has a row for each of its sites. On a ring, the columns are stretches of any lap, or
/// a landmark's laps, and the site is that of the first.
bool fwl_site_in_cell(fwl_sites *sites, uint32_t structure, int64_t column, int64_t row,
                      fwl_site *site);

/// Whether a try stands. If so, it gets its pad.
bool fwl_site_stands(fwl_sites *sites, fwl_site *site);

/// @return Whether one of that type stands anchored there.
bool fwl_site_at(fwl_sites *sites, uint32_t structure, int64_t x, int64_t y, fwl_site *site);

/// Goes over the cells of one structure's lattice that meet a region. Their sites need not: if
/// a landmark's reach meets the region, the walk has all of its sites.
typedef struct fwl_site_walk {
    fwl_sites *sites;
    uint32_t structure;
    fwl_region cells;
    int64_t column, row;
    bool has_site;
    fwl_site site;
    double lap; ///< On a ring, what moves the site to the lap of the region.
} fwl_site_walk;

fwl_site_walk fwl_walk_sites(fwl_sites *sites, uint32_t structure, fwl_region region);

/// @return false past the last.
bool fwl_next_cell(fwl_site_walk *walk);

static inline double fwl_walk_progress(const fwl_site_walk *walk) {
    const fwl_region cells = walk->cells;
    return ((double)(walk->row - cells.south) +
            (double)(walk->column - cells.west) / (double)(cells.east - cells.west)) /
           (double)(cells.north - cells.south);
}

/// `part` is the block's samples that lie in the site's claim, or in its mine.
typedef void fwl_site_visitor(void *user, const fwl_site *site, fwl_rectangle part);

/// Visits the sites that stand on a frame's block; with `in_mines`, those whose mines do. It leaves
/// out settlements.
void fwl_visit_sites(fwl_sites *sites, const fwl_sampler *sampler, bool in_mines,
                     fwl_site_visitor *visit, void *user);

/// The same for one type, however coarse the block is.
void fwl_visit_sites_of(fwl_sites *sites, const fwl_sampler *sampler, uint32_t structure,
                        fwl_site_visitor *visit, void *user);

#endif
