// Searching for the nearest of something.
#ifndef FWL_PIPELINE_NEAREST_H
#define FWL_PIPELINE_NEAREST_H

#include "pipeline/features.h"

#define FWL_LONGEST_REACH 1e9

/// Something that a name stands for.
typedef struct fwl_target {
    fwl_kind kind;
    uint32_t index;
} fwl_target;

typedef struct fwl_nearest {
    fwl_context *context;
    fwl_monitor *monitor;
    fwl_target target;
    double x, y, reach;
    uint32_t first_level, last_level;
    bool skips_start; ///< Then one that stands at x, y does not count.
    /// Structures that these removed do not count. NULL where the answer is part of the world.
    const fwl_edits *edits;
    // Set by the search.
    bool is_found;
    double square; ///< Of the distance.
    fwl_feature found;
    uint32_t level;
} fwl_nearest;

/// @return Whether there is one within reach.
bool fwl_find_nearest(fwl_nearest *search);

/// Whether one anchored there would be the best so far. Ties go to the lowest y, then x.
bool fwl_is_nearer(const fwl_nearest *search, int64_t x, int64_t y);

void fwl_take_nearest(fwl_nearest *search, fwl_feature feature);

/// `cell` is its tiles that lie in the world.
typedef void fwl_cell_search(fwl_nearest *search, fwl_region cell);

/// Searches square rings of a lattice's cells outwards, until no cell is nearer than the best find.
void fwl_search_cells(fwl_nearest *search, int64_t side, fwl_cell_search *look);

/// @return false if nothing that is sought can lie in the square.
typedef bool fwl_square_test(fwl_nearest *search, fwl_region square);

/// Searches rings of ever larger squares on a plane. Each that passes the test is split in four,
/// down to the small ones that `look` gets.
void fwl_search_quadtree(fwl_nearest *search, fwl_square_test *test, fwl_cell_search *look);

#endif
