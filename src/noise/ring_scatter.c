// Scatter along a ring. Each cell holds one hit or one clump, and ends with the least spacing.
#include "noise/ring_scatter.h"

#include "base/hash.h"
#include "base/maths.h"

#define NO_HIT 2.0F

/// At the highest density about this share of cells is used, which hides their lattice.
#define CELLS_USED 0.6

static int64_t cell_count(const fwl_pattern *pattern, int64_t columns) {
    return fwl_max_i64(columns / pattern->cell, 1);
}

/// The columns that a cell keeps from its hit's first to its own end.
static uint32_t room_of(const fwl_pattern *pattern) {
    return fwl_max_u32(pattern->spacing, 2 * pattern->clump_radius + 1);
}

bool fwl_plan_ring_pattern(fwl_pattern *pattern, double density, int64_t columns) {
    const double per_cell = pattern->clump_radius > 0 ? room_of(pattern) * pattern->clump_fill : 1;
    const double ideal = fwl_min(per_cell * CELLS_USED / fwl_max(density, 1e-9), (double)columns);
    pattern->cell = (uint32_t)fwl_clamp(ideal, room_of(pattern), 1e9);
    if (per_cell * (double)cell_count(pattern, columns) < density * (double)columns) {
        // A lone cell stretches round the whole ring, to nearly twice its ideal width.
        pattern->cell = fwl_max_u32(pattern->cell / 2, room_of(pattern));
    }
    pattern->capacity = per_cell * (double)cell_count(pattern, columns) / (double)columns;
    return pattern->capacity >= density;
}

float fwl_ring_roll(const fwl_pattern *pattern, uint64_t stream, int64_t columns, int64_t column) {
    // The first `wider` cells take up the columns that are left over.
    const int64_t cells = cell_count(pattern, columns);
    const int64_t width = columns / cells;
    const int64_t wider = columns % cells;
    const bool is_wider = column < wider * (width + 1);
    const int64_t cell = is_wider ? column / (width + 1) : (column - wider) / width;
    const int64_t start = cell * width + fwl_min_i64(cell, wider);
    const uint64_t hash = fwl_hash(stream, (uint64_t)cell);
    const uint64_t play = (uint64_t)fwl_max_i64(width + is_wider - room_of(pattern), 0) + 1;
    const int64_t along = column - start - (int64_t)((hash >> 32) * play >> 32);
    if (column >= columns || along < 0 || along > 2 * (int64_t)pattern->clump_radius ||
        (pattern->clump_radius > 0 &&
         fwl_unit_from_hash(fwl_hash(hash, (uint64_t)along)) >= pattern->clump_fill)) {
        return NO_HIT;
    }
    return (float)(pattern->capacity * 0x1p-24 * (int32_t)(hash & 0xFFFFFF));
}
