// Changing and searching the quadtree of edits.
#include "edits/tree.h"

#include "base/error.h"
#include "base/hash.h"
#include "simd/counter.h"

#include <stddef.h>

enum {
    CELL_SHIFT = 13,
    CELL_SPAN = 1 << CELL_SHIFT,
    REGION_SHIFT = 16,
    /// So that a region's bytes fit a 32-bit size.
    MOST_IN_REGION = 1 << 24,
};

_Static_assert(1 << REGION_SHIFT == FWL_REGION_SPAN, "A region is a node's square.");

/// Makes every position positive, so that one square holds them all.
#define TREE_BIAS (INT64_C(1) << 49)

struct fwl_edit_node {
    fwl_counter references;
    int64_t west, south;
    uint32_t shift;      ///< Its side is 2 to this power.
    uint32_t types;      ///< Of all the records under it.
    uint32_t serial_end; ///< Past their highest serial.
    uint32_t count, capacity;
    union {
        fwl_edit_node *children[4];
        uint64_t digest; ///< Of a cell.
    } as;
    fwl_record records[];
};

static bool is_edit_cell(const fwl_edit_node *node) {
    return node->shift == CELL_SHIFT;
}

static fwl_region square_of(const fwl_edit_node *node) {
    const int64_t side = INT64_C(1) << node->shift;
    return (fwl_region){node->west, node->south, node->west + side, node->south + side};
}

static int64_t align_down(int64_t position, uint32_t shift) {
    return ((position + TREE_BIAS) >> shift << shift) - TREE_BIAS;
}

static size_t quarter_of(const fwl_edit_node *node, int64_t x, int64_t y) {
    return (size_t)((x - node->west) >> (node->shift - 1) | (y - node->south) >> (node->shift - 1)
                                                                                     << 1);
}

// ---- Memory

static size_t edit_node_bytes(uint32_t capacity) {
    return sizeof(fwl_edit_node) + capacity * sizeof(fwl_record);
}

static void release_node(const fwl_edits *edits, fwl_edit_node *node) {
    if (!node || fwl_add_to_counter(&node->references, -1) > 0) {
        return;
    }
    for (size_t n = 0; n < 4 && !is_edit_cell(node); n++) {
        release_node(edits, node->as.children[n]);
    }
    edits->allocator.release(edits->allocator.user, node, edit_node_bytes(node->capacity));
}

static fwl_edit_node *share_node(fwl_edit_node *node) {
    if (node) {
        fwl_add_to_counter(&node->references, 1);
    }
    return node;
}

fwl_edits fwl_share_edits(const fwl_edits *edits) {
    share_node(edits->root);
    return *edits;
}

void fwl_drop_edits(fwl_edits *edits) {
    release_node(edits, edits->root);
    edits->root = NULL;
}

static fwl_edit_node *create_edit_node(const fwl_edits *edits, int64_t x, int64_t y, uint32_t shift,
                                       uint32_t capacity) {
    fwl_edit_node *node =
        edits->allocator.allocate(edits->allocator.user, edit_node_bytes(capacity));
    if (node) {
        *node = (fwl_edit_node){1, align_down(x, shift), align_down(y, shift), shift,
                                .capacity = capacity};
    }
    return node;
}

/// Makes the node one that no other set holds, and if it is a cell, with room for one more record.
static bool own_node(const fwl_edits *edits, fwl_edit_node **slot) {
    fwl_edit_node *old = *slot;
    const bool is_full = is_edit_cell(old) && old->count == old->capacity;
    if (!is_full && fwl_add_to_counter(&old->references, 0) == 1) {
        return true;
    }
    const uint32_t capacity = old->capacity + (is_full ? old->capacity / 2 + 1 : 0);
    fwl_edit_node *node = create_edit_node(edits, old->west, old->south, old->shift, capacity);
    if (!node) {
        return false;
    }
    node->types = old->types;
    node->serial_end = old->serial_end;
    node->count = old->count;
    node->as = old->as;
    memcpy(node->records, old->records, old->count * sizeof(fwl_record));
    for (size_t n = 0; n < 4 && !is_edit_cell(node); n++) {
        share_node(node->as.children[n]);
    }
    release_node(edits, old);
    *slot = node;
    return true;
}

// ---- Changing

/// Puts the node under a new one, the smallest that also holds x, y.
static bool add_parent(const fwl_edits *edits, fwl_edit_node **slot, int64_t x, int64_t y) {
    fwl_edit_node *child = *slot;
    uint32_t shift = child->shift + 1;
    while (align_down(x, shift) != align_down(child->west, shift) ||
           align_down(y, shift) != align_down(child->south, shift)) {
        shift++;
    }
    fwl_edit_node *parent = create_edit_node(edits, x, y, shift, 0);
    if (parent) {
        parent->types = child->types;
        parent->serial_end = child->serial_end;
        parent->as.children[quarter_of(parent, child->west, child->south)] = child;
        *slot = parent;
    }
    return parent != NULL;
}

/// Takes all the memory that appending to the cell at x, y needs.
static bool reserve_cell(fwl_edits *edits, int64_t x, int64_t y) {
    fwl_edit_node **slot = &edits->root;
    for (; *slot; slot = &(*slot)->as.children[quarter_of(*slot, x, y)]) {
        if (!(fwl_region_holds(square_of(*slot), x, y) ? own_node(edits, slot)
                                                       : add_parent(edits, slot, x, y))) {
            return false;
        }
        if (is_edit_cell(*slot)) {
            return true;
        }
    }
    *slot = create_edit_node(edits, x, y, CELL_SHIFT, 1);
    return *slot != NULL;
}

static void append_to_cell(fwl_edit_node *node, int64_t x, int64_t y, const fwl_record *record) {
    for (;; node = node->as.children[quarter_of(node, x, y)]) {
        node->types |= 1U << record->type;
        node->serial_end = fwl_max_u32(node->serial_end, record->serial + 1);
        if (is_edit_cell(node)) {
            break;
        }
    }
    FWL_ASSERT(node->count < node->capacity);
    node->records[node->count++] = *record;
    uint64_t words[sizeof *record / sizeof(uint64_t)];
    memcpy(words, record, sizeof words);
    for (size_t n = 0; n < FWL_COUNT(words); n++) {
        node->as.digest = fwl_hash(node->as.digest, words[n]);
    }
}

/// `part` is in one region, and starts at a cell's corner.
static fwl_status add_to_region(fwl_edits *edits, fwl_record record, fwl_region part,
                                bool is_reserved, fwl_error *error) {
    record.serial = fwl_count_in_region(edits, fwl_floor_divide(part.west, FWL_REGION_SPAN),
                                        fwl_floor_divide(part.south, FWL_REGION_SPAN));
    if (record.serial == MOST_IN_REGION) {
        return fwl_fail(error, FWL_ERROR_UNSUPPORTED, "a region holds at most %d edits",
                        MOST_IN_REGION);
    }
    for (int64_t y = part.south; y < part.north; y += CELL_SPAN) {
        for (int64_t x = part.west; x < part.east; x += CELL_SPAN) {
            if (is_reserved) {
                append_to_cell(edits->root, x, y, &record);
            } else if (!reserve_cell(edits, x, y)) {
                return fwl_fail_memory(error, "edits");
            }
        }
    }
    return FWL_OK;
}

fwl_status fwl_add_record(fwl_edits *edits, fwl_record record, fwl_region within,
                          fwl_error *error) {
    const fwl_region bounds = fwl_record_bounds(&record);
    const fwl_region all = {align_down(fwl_max_i64(bounds.west, within.west), CELL_SHIFT),
                            align_down(fwl_max_i64(bounds.south, within.south), CELL_SHIFT),
                            fwl_min_i64(bounds.east, within.east),
                            fwl_min_i64(bounds.north, within.north)};
    fwl_status status = FWL_OK;
    // Only the first pass can fail, and it adds no record.
    for (int pass = 0; pass < 2; pass++) {
        fwl_region part;
        for (part.south = all.south; part.south < all.north; part.south = part.north) {
            part.north =
                fwl_min_i64(align_down(part.south, REGION_SHIFT) + FWL_REGION_SPAN, all.north);
            for (part.west = all.west; part.west < all.east && !status; part.west = part.east) {
                part.east =
                    fwl_min_i64(align_down(part.west, REGION_SHIFT) + FWL_REGION_SPAN, all.east);
                status = add_to_region(edits, record, part, pass == 1, error);
            }
        }
    }
    return status;
}

/// @return The node that holds all of the region with that corner and nothing else, or NULL.
static const fwl_edit_node *find_region(const fwl_edits *edits, int64_t x, int64_t y) {
    const fwl_edit_node *node = edits->root;
    while (node && node->shift > REGION_SHIFT && fwl_region_holds(square_of(node), x, y)) {
        node = node->as.children[quarter_of(node, x, y)];
    }
    return node && node->shift <= REGION_SHIFT && align_down(node->west, REGION_SHIFT) == x &&
                   align_down(node->south, REGION_SHIFT) == y
               ? node
               : NULL;
}

/// The region with that corner is under the node.
static bool cut_region(const fwl_edits *edits, fwl_edit_node **slot, int64_t x, int64_t y) {
    fwl_edit_node *heir = NULL;
    if ((*slot)->shift > REGION_SHIFT) {
        if (!own_node(edits, slot) ||
            !cut_region(edits, &(*slot)->as.children[quarter_of(*slot, x, y)], x, y)) {
            return false;
        }
        uint32_t children = 0;
        (*slot)->types = 0;
        for (size_t n = 0; n < 4; n++) {
            if ((*slot)->as.children[n]) {
                heir = (*slot)->as.children[n];
                (*slot)->types |= heir->types;
                children++;
            }
        }
        if (children > 1) {
            return true;
        }
    }
    share_node(heir);
    release_node(edits, *slot);
    *slot = heir;
    return true;
}

bool fwl_clear_region(fwl_edits *edits, int64_t column, int64_t row) {
    const fwl_region bounds = fwl_region_bounds(column, row);
    return !find_region(edits, bounds.west, bounds.south) ||
           cut_region(edits, &edits->root, bounds.west, bounds.south);
}

// ---- Searching

uint32_t fwl_count_in_region(const fwl_edits *edits, int64_t column, int64_t row) {
    const fwl_edit_node *node = find_region(edits, column * FWL_REGION_SPAN, row * FWL_REGION_SPAN);
    return node ? node->serial_end : 0;
}

static void visit_regions_under(const fwl_edit_node *node, const fwl_edits *since,
                                fwl_region_visitor *visit, void *user) {
    if (!node || !node->types) {
        return;
    }
    if (node->shift > REGION_SHIFT) {
        for (size_t n = 0; n < 4; n++) {
            visit_regions_under(node->as.children[n], since, visit, user);
        }
        return;
    }
    const int64_t x = align_down(node->west, REGION_SHIFT);
    const int64_t y = align_down(node->south, REGION_SHIFT);
    if (!since || find_region(since, x, y) != node) {
        visit(user, &(fwl_edit_region){sizeof(fwl_edit_region), node->serial_end,
                                       x / FWL_REGION_SPAN, y / FWL_REGION_SPAN});
    }
}

void fwl_visit_regions(const fwl_edits *edits, const fwl_edits *since, fwl_region_visitor *visit,
                       void *user) {
    visit_regions_under(edits->root, since, visit, user);
}

/// With no visitor, it stops at the first.
/// @return Whether it stopped.
static bool visit_cells_under(const fwl_edit_node *node, const fwl_region *bounds, uint32_t types,
                              fwl_edit_cell_visitor *visit, void *user) {
    if (!node || !(node->types & types) || !fwl_regions_overlap(square_of(node), *bounds)) {
        return false;
    }
    if (is_edit_cell(node)) {
        if (visit) {
            visit(user, &(fwl_edit_cell){square_of(node), node->records,
                                         node->records + node->count, node->as.digest});
        }
        return !visit;
    }
    for (size_t n = 0; n < 4; n++) {
        if (visit_cells_under(node->as.children[n], bounds, types, visit, user)) {
            return true;
        }
    }
    return false;
}

void fwl_visit_edit_cells(const fwl_edits *edits, fwl_region bounds, uint32_t types,
                          fwl_edit_cell_visitor *visit, void *user) {
    visit_cells_under(edits->root, &bounds, types, visit, user);
}

bool fwl_has_edits_near(const fwl_edits *edits, fwl_region bounds, uint32_t types) {
    return visit_cells_under(edits->root, &bounds, types, NULL, NULL);
}

static void stamp_cell(void *stamp, const fwl_edit_cell *cell) {
    const uint64_t own = fwl_hash_place(cell->digest, cell->bounds.west, cell->bounds.south);
    *(uint64_t *)stamp = fwl_hash(*(uint64_t *)stamp, own);
}

uint64_t fwl_stamp_edits(const fwl_edits *edits, fwl_region bounds, uint32_t types) {
    uint64_t stamp = 0;
    fwl_visit_edit_cells(edits, bounds, types, stamp_cell, &stamp);
    return stamp;
}
