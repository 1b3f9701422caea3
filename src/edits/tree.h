// A set of edits: a compressed quadtree whose leaves, the cells, each list the records that reach
// them. Nodes count their references, and one that is shared is copied before it is changed.
#ifndef FWL_EDITS_TREE_H
#define FWL_EDITS_TREE_H

#include "edits/record.h"

/// The side of a region in fixed point.
enum { FWL_REGION_SPAN = FWL_EDIT_REGION_SIDE * FWL_UNIT };

typedef struct fwl_edit_node fwl_edit_node;

struct fwl_edits {
    fwl_edit_node *root; ///< NULL with no edits.
    uint64_t fingerprint;
    fwl_edit_limits limits;
    fwl_allocator allocator;
};

/// @return A copy, for fwl_drop_edits.
fwl_edits fwl_share_edits(const fwl_edits *edits);

/// Leaves it empty.
void fwl_drop_edits(fwl_edits *edits);

/// Adds a checked record to the cells that it reaches in `within`. On failure it is in none.
fwl_status fwl_add_record(fwl_edits *edits, fwl_record record, fwl_region within, fwl_error *error);

/// @return false if memory ran out, and nothing was cleared.
bool fwl_clear_region(fwl_edits *edits, int64_t column, int64_t row);

static inline fwl_region fwl_region_bounds(int64_t column, int64_t row) {
    return (fwl_region){column * FWL_REGION_SPAN, row * FWL_REGION_SPAN,
                        (column + 1) * FWL_REGION_SPAN, (row + 1) * FWL_REGION_SPAN};
}

uint32_t fwl_count_in_region(const fwl_edits *edits, int64_t column, int64_t row);

typedef void fwl_region_visitor(void *user, const fwl_edit_region *region);

/// Visits the regions that hold records, in Z order, but for those shared with `since`, if given.
void fwl_visit_regions(const fwl_edits *edits, const fwl_edits *since, fwl_region_visitor *visit,
                       void *user);

/// One cell's records, of all types, in the order in which they were made.
typedef struct fwl_edit_cell {
    fwl_region bounds;
    const fwl_record *records, *end;
    uint64_t digest; ///< A hash of them.
} fwl_edit_cell;

typedef void fwl_edit_cell_visitor(void *user, const fwl_edit_cell *cell);

/// Visits the cells that meet `bounds` and that hold any of the types.
void fwl_visit_edit_cells(const fwl_edits *edits, fwl_region bounds, uint32_t types,
                          fwl_edit_cell_visitor *visit, void *user);

/// @return Whether there is any such cell.
bool fwl_has_edits_near(const fwl_edits *edits, fwl_region bounds, uint32_t types);

/// For caches. @return A hash that changes whenever the edits of those types in `bounds` do.
uint64_t fwl_stamp_edits(const fwl_edits *edits, fwl_region bounds, uint32_t types);

#endif
