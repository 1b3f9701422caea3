// From the caller's positions to lattice cells.

// The first three are plain loops over 64-bit values, which the compiler vectorises for the target.

static void fix_points(const double *xy, uint32_t count, int64_t *x, int64_t *y) {
    for (size_t i = 0; i < count; i++) {
        x[i] = fwl_to_fixed(xy[2 * i]);
        y[i] = fwl_to_fixed(xy[2 * i + 1]);
    }
}

static bool within_world(const double *numbers, size_t count) {
    // Without their signs, doubles order as their bits do, with NaN last.
    const double largest = FWL_MAX_COORDINATE;
    uint64_t largest_bits;
    memcpy(&largest_bits, &largest, sizeof largest_bits);
    uint64_t borrows = 0;
    for (size_t i = 0; i < count; i++) {
        uint64_t bits;
        memcpy(&bits, &numbers[i], sizeof bits);
        borrows |= largest_bits - (bits & INT64_MAX);
    }
    return borrows >> 63 == 0;
}

static uint64_t relate(const int64_t *positions, uint32_t count, int32_t *offsets) {
    const int64_t first = positions[0];
    uint64_t sizes = 0;
    for (size_t i = 0; i < count; i++) {
        const uint64_t offset = (uint64_t)(positions[i] - first);
        offsets[i] = (int32_t)(uint32_t)offset;
        sizes |= offset ^ (0 - (offset >> 63));
    }
    return sizes + 1;
}

/// The place in the cell is exact, in integers that wrap. The cell is then the nearest integer to
/// the estimated coordinate less that place, which is exact within FWL_ANCHOR_REACH cells.
FWL_INLINE void locate_along(const fwl_anchor *anchor, bool both_axes, uint32_t first,
                             uint32_t count, fwl_axis *axis) {
    const int32_t *xs = anchor->x + first;
    const int32_t *ys = both_axes ? anchor->y + first : xs;
    const vi per_x = vi_set(anchor->per_x);
    const vi per_y = vi_set(anchor->per_y);
    const vi start = vi_set(anchor->fraction);
    const vf cells_per_x = vf_set((float)anchor->per_x * 0x1p-32F);
    const vf cells_per_y = vf_set((float)anchor->per_y * 0x1p-32F);
    const vf start_in_cells = vf_set((float)anchor->fraction * 0x1p-32F);
    const vi key_step = vi_set(anchor->key_step);
    const vi key_start = vi_set(anchor->key - ROUNDER_BITS * anchor->key_step);
    for (size_t i = 0; i < count; i += LANES) {
        const vi x = vi_load(xs + i);
        vi fraction = vi_add(vi_mul(x, per_x), start);
        vf estimate = vf_mul_add(vf_from_int(x), cells_per_x, start_in_cells);
        if (both_axes) {
            const vi y = vi_load(ys + i);
            fraction = vi_add(vi_mul(y, per_y), fraction);
            estimate = vf_mul_add(vf_from_int(y), cells_per_y, estimate);
        }
        const vf t = vf_mul(vf_from_int(vi_shift_right(fraction, 8)), vf_set(0x1p-24F));
        const vi cell = vi_from_bits(vf_add(vf_sub(estimate, t), vf_set(ROUNDER)));
        const vi key = vi_add(vi_mul(cell, key_step), key_start);
        vi_store(axis->keys[0] + i, vi_sub(key, key_step));
        vi_store(axis->keys[1] + i, key);
        vi_store(axis->keys[2] + i, vi_add(key, key_step));
        vf_store(axis->t + i, t);
    }
}

static void locate(const fwl_anchor *anchor, uint32_t first, uint32_t count, fwl_axis *axis) {
    if (anchor->y) {
        locate_along(anchor, true, first, count, axis);
    } else {
        locate_along(anchor, false, first, count, axis);
    }
}

FWL_INLINE vi lattice_hash(vi column_key, vi row_key) {
    return vi_mul(vi_xor(column_key, row_key), vi_set(FWL_KEY_MIXER));
}

/// @return One past the last row that lies in the same lattice cell as `row`.
FWL_INLINE uint32_t end_of_cell(const fwl_axis *y, uint32_t row, uint32_t rows) {
    uint32_t end = row + 1;
    while (end < rows && y->keys[1][end] == y->keys[1][row]) {
        end++;
    }
    return end;
}
