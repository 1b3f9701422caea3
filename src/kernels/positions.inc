// From the caller's positions to lattice cells.

// The first three are plain loops over 64-bit values, which the compiler vectorises for the target.

static uint64_t relate_points(const double *xy, uint32_t count, int32_t *x, int32_t *y) {
    const int64_t first[2] = {fwl_to_fixed(xy[0]), fwl_to_fixed(xy[1])};
    uint64_t sizes = 0;
    for (size_t i = 0; i < count; i++) {
        const uint64_t east = (uint64_t)(fwl_to_fixed(xy[2 * i]) - first[0]);
        const uint64_t north = (uint64_t)(fwl_to_fixed(xy[2 * i + 1]) - first[1]);
        x[i] = (int32_t)(uint32_t)east;
        y[i] = (int32_t)(uint32_t)north;
        sizes |= (east ^ (0 - (east >> 63))) | (north ^ (0 - (north >> 63)));
    }
    return sizes + 1;
}

static bool within_world(const double *numbers, size_t count) {
    // Without their signs, doubles order as their bits do, with NaN last.
    const double largest = FWL_MAX_COORDINATE;
    uint64_t largest_bits;
    memcpy(&largest_bits, &largest, sizeof largest_bits);
    uint64_t borrows = 0;
    FWL_UNROLL_SOME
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

/// A vector of samples along one lattice coordinate. Inlining drops what a noise does not read.
typedef struct place {
    vi keys[3]; ///< As in fwl_axis.
    vf t;
    vi fraction; ///< `t` in full, as 2^-32ths. Only rulers give it.
    vi cell;     ///< Counted from anywhere. Only `measure` gives it.
} place;

/// An anchor, spread over vectors.
typedef struct ruler {
    vi per_x, per_y, start, key_step, key_start;
    vf cells_per_x, cells_per_y, start_in_cells;
} ruler;

FWL_INLINE ruler ruler_for(const fwl_anchor *anchor) {
    return (ruler){.per_x = vi_set(anchor->per_x),
                   .per_y = vi_set(anchor->per_y),
                   .start = vi_set(anchor->fraction),
                   .key_step = vi_set(anchor->key_step),
                   .key_start = vi_set(anchor->key - ROUNDER_BITS * anchor->key_step),
                   .cells_per_x = vf_set((float)anchor->per_x * 0x1p-32F),
                   .cells_per_y = vf_set((float)anchor->per_y * 0x1p-32F),
                   .start_in_cells = vf_set((float)anchor->fraction * 0x1p-32F)};
}

FWL_INLINE vf t_of(vi fraction) {
    return vf_mul(vf_from_int(vi_shift_right(fraction, 8)), vf_set(0x1p-24F));
}

FWL_INLINE place place_with(vi key, vi key_step, vf t, vi fraction) {
    return (place){
        .keys = {vi_sub(key, key_step), key, vi_add(key, key_step)}, .t = t, .fraction = fraction};
}

/// The place in the cell is exact, in integers that wrap. The cell is then the nearest integer to
/// the estimated coordinate less that place, which is exact for any batch that can be anchored.
FWL_INLINE place measure(const ruler *line, bool both_axes, vi x, vi y) {
    vi fraction = vi_add(vi_mul(x, line->per_x), line->start);
    vf estimate = vf_mul_add(vf_from_int(x), line->cells_per_x, line->start_in_cells);
    if (both_axes) {
        fraction = vi_add(vi_mul(y, line->per_y), fraction);
        estimate = vf_mul_add(vf_from_int(y), line->cells_per_y, estimate);
    }
    const vf t = t_of(fraction);
    const vi cell = vi_from_bits(vf_add(vf_sub(estimate, t), vf_set(ROUNDER)));
    const vi key = vi_add(vi_mul(cell, line->key_step), line->key_start);
    place found = place_with(key, line->key_step, t, fraction);
    found.cell = cell;
    return found;
}

FWL_INLINE place place_in(const fwl_axis *axis, size_t i) {
    return (place){.keys = {vi_load(axis->keys[0] + i), vi_load(axis->keys[1] + i),
                            vi_load(axis->keys[2] + i)},
                   .t = vf_load(axis->t + i)};
}

FWL_INLINE void locate_along(const fwl_anchor *anchor, bool both_axes, uint32_t first,
                             uint32_t count, fwl_axis *axis) {
    const int32_t *xs = anchor->x + first;
    const int32_t *ys = both_axes ? anchor->y + first : xs;
    const ruler line = ruler_for(anchor);
    for (size_t i = 0; i < count; i += LANES) {
        const place found = measure(&line, both_axes, vi_load(xs + i), vi_load(ys + i));
        vi_store(axis->keys[0] + i, found.keys[0]);
        vi_store(axis->keys[1] + i, found.keys[1]);
        vi_store(axis->keys[2] + i, found.keys[2]);
        vf_store(axis->t + i, found.t);
    }
}

static void locate(const fwl_anchor *anchor, uint32_t first, uint32_t count, fwl_axis *axis) {
    if (anchor->y) {
        locate_along(anchor, true, first, count, axis);
    } else {
        locate_along(anchor, false, first, count, axis);
    }
}

/// Where an octave goes. The first reads its earlier sums from a row of zeros.
typedef struct tally {
    float *sums;
    const float *earlier;
    size_t index_mask;
} tally;

FWL_INLINE tally tally_for(const fwl_octave_job *job, float *sums) {
    static const float zeros[FWL_PADDED_SIDE] = {0};
    return job->is_first ? (tally){sums, zeros, 0} : (tally){sums, sums, SIZE_MAX};
}

FWL_INLINE void add_to_tally(tally target, size_t i, vf values) {
    vf_store(target.sums + i, vf_add(vf_load(target.earlier + (i & target.index_mask)), values));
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
