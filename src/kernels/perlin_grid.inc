// Perlin noise over a grid. The terms of each lattice row are made once, and stay in registers
// while the rows of samples in the cell above it go by.

enum {
    SIDE_VECTORS = FWL_PADDED_SIDE / LANES,
    /// Lattice points are shared where there are at least two samples to a cell.
    SHARED_SIDE = FWL_PADDED_SIDE / 2 + 2,
};

/// An axis of a grid, on a lattice.
typedef struct perlin_axis {
    float weights[4][FWL_PADDED_SIDE];
    uint32_t keys[2][FWL_PADDED_SIDE]; ///< Of the lattice lines before and after each sample.
    uint32_t cells[FWL_PADDED_SIDE];   ///< Counted from anywhere. Only anchors give them.
} perlin_axis;

typedef struct perlin_lattice {
    /// Each column's cell, counted from the first of its own vector. As the first member, it aligns
    /// the others too.
    vi picks[SIDE_VECTORS];
    perlin_axis x, y;
    /// The gradients of the lattice points, in rows of `shared_columns`, unless that is 0.
    float shared[SHARED_SIDE * SHARED_SIDE + FWL_MAX_LANES];
    size_t shared_columns;
} perlin_lattice;

FWL_INLINE void lay_axis_vector(place at, const vf weights[4], size_t i, perlin_axis *axis) {
    FWL_UNROLL
    for (size_t n = 0; n < 4; n++) {
        vf_store(axis->weights[n] + i, weights[n]);
    }
    vi_store(axis->keys[0] + i, at.keys[1]);
    vi_store(axis->keys[1] + i, at.keys[2]);
    vi_store(axis->cells + i, at.cell);
}

FWL_INLINE void lay_perlin_axes(const fwl_octave_job *job, bool is_anchored, size_t stride,
                                size_t rows, perlin_lattice *lattice) {
    const fwl_anchor unused = {0};
    const fwl_anchor across = is_anchored ? *job->anchors[0] : unused;
    const ruler x_line = ruler_for(&across);
    for (size_t i = 0; i < stride; i += LANES) {
        const place x = is_anchored ? measure(&x_line, false, vi_load(across.x + i), vi_set(0))
                                    : place_in(job->x, i);
        const perlin_column column = perlin_column_at(x.t);
        lay_axis_vector(x, (vf[]){column.left_x, column.right_x, column.left_y, column.right_y}, i,
                        &lattice->x);
    }
    const fwl_anchor up = is_anchored ? *job->anchors[1] : unused;
    const ruler y_line = ruler_for(&up);
    const vf amplitude = vf_set(job->amplitude);
    for (size_t i = 0; i < rows; i += LANES) {
        const place y = is_anchored ? measure(&y_line, false, vi_load(up.x + i), vi_set(0))
                                    : place_in(job->y, i);
        const perlin_row row = perlin_row_at(y.t, amplitude);
        lay_axis_vector(y, (vf[]){row.lower_p, row.lower_q, row.upper_p, row.upper_q}, i,
                        &lattice->y);
    }
}

/// Hashes each lattice point once, if the samples are close enough to pick from them.
FWL_INLINE void share_lattice_points(vt gradients, size_t stride, size_t rows,
                                     perlin_lattice *lattice) {
    const uint32_t *cells = lattice->x.cells;
    const size_t across = cells[stride - 1] - cells[0];
    const size_t up = lattice->y.cells[rows - 1] - lattice->y.cells[0];
    if (across > stride / 2 || up > rows / 2) {
        return;
    }
    vi all = vi_set(0);
    for (size_t i = 0; i < stride; i += LANES) {
        lattice->picks[i / LANES] = vi_sub(vi_load(cells + i), vi_set(cells[i]));
        all = vi_or(all, lattice->picks[i / LANES]);
    }
    if (!is_under_lanes(all)) {
        return;
    }
    const size_t columns = lattice->shared_columns = across + 2;
    const vi first_keys = vi_add(vi_mul(vi_truncate(lane_numbers()), vi_set(FWL_COLUMN_KEY_STEP)),
                                 vi_set(lattice->x.keys[0][0]));
    uint32_t row_key = lattice->y.keys[0][0];
    for (size_t row = 0; row < up + 2; row++, row_key += FWL_ROW_KEY_STEP) {
        vi keys = first_keys;
        for (size_t i = 0; i < columns; i += LANES) {
            vf_store(lattice->shared + row * columns + i,
                     vf_from_bits(vt_lookup(gradients, lattice_hash(keys, vi_set(row_key)))));
            keys = vi_add(keys, vi_set(LANES * FWL_COLUMN_KEY_STEP));
        }
    }
    // These are loaded, though never picked.
    vf_store(lattice->shared + (up + 2) * columns, vf_set(0));
}

FWL_INLINE perlin_terms terms_of_columns(const perlin_axis *x, size_t i, vi left, vi right) {
    const perlin_column column = {vf_load(x->weights[0] + i), vf_load(x->weights[1] + i),
                                  vf_load(x->weights[2] + i), vf_load(x->weights[3] + i)};
    return perlin_terms_at(&column, left, right);
}

/// Of the lattice row below a row of samples if `side` is 0, and above it if 1.
FWL_INLINE void make_terms(const perlin_lattice *lattice, vt gradients, size_t stride, size_t row,
                           size_t side, perlin_terms *terms) {
    const perlin_axis *x = &lattice->x;
    const perlin_axis *y = &lattice->y;
    if (lattice->shared_columns == 0) {
        const vi key = vi_set(y->keys[side][row]);
        for (size_t i = 0; i < stride; i += LANES) {
            *terms++ = terms_of_columns(
                x, i, vt_lookup(gradients, lattice_hash(vi_load(x->keys[0] + i), key)),
                vt_lookup(gradients, lattice_hash(vi_load(x->keys[1] + i), key)));
        }
        return;
    }
    FWL_ASSERT(y->cells[row] - y->cells[0] + side < SHARED_SIDE); // Positions never fall.
    const float *shared =
        lattice->shared + (y->cells[row] - y->cells[0] + side) * lattice->shared_columns;
    const uint32_t first = x->cells[0];
    const vi *picks = lattice->picks;
    for (size_t i = 0; i < stride; i += LANES, picks++) {
        const float *own = shared + (x->cells[i] - first);
        *terms++ = terms_of_columns(x, i, vi_from_bits(vf_pick(own, *picks)),
                                    vi_from_bits(vf_pick(own + 1, *picks)));
    }
}

/// The most vectors of columns that are summed together.
#define PERLIN_STRIP 4U

/// Adds `vectors` vectors from sample `first`, and those above them in the same cell.
/// @return The first row past that cell.
FWL_INLINE size_t add_perlin_strip(const perlin_axis *y, const perlin_terms *lower,
                                   const perlin_terms *upper, size_t vectors, size_t row,
                                   size_t rows, size_t first, size_t stride, tally target) {
    perlin_terms held[PERLIN_STRIP];
    FWL_UNROLL
    for (size_t v = 0; v < vectors; v++) {
        held[v] = lower[v];
    }
    const uint32_t key = y->keys[0][row];
    do {
        const perlin_row weights = {vf_set(y->weights[0][row]), vf_set(y->weights[1][row]),
                                    vf_set(y->weights[2][row]), vf_set(y->weights[3][row])};
        const float *earlier = target.earlier + (first & target.index_mask);
        FWL_UNROLL
        for (size_t v = 0; v < vectors; v++) {
            vf_store(
                target.sums + first + v * LANES,
                vf_add(vf_load(earlier + v * LANES), perlin_sample(held[v], upper[v], weights)));
        }
        first += stride;
    } while (++row < rows && y->keys[0][row] == key);
    return row;
}

static void perlin_grid(const fwl_octave_job *job, uint32_t stride, uint32_t rows, float *sums) {
    const vt gradients = vt_load(job->tables->gradients);
    perlin_lattice lattice;
    lattice.shared_columns = 0;
    if (job->anchors[0]) {
        lay_perlin_axes(job, true, stride, rows, &lattice);
        share_lattice_points(gradients, stride, rows, &lattice);
    } else {
        lay_perlin_axes(job, false, stride, rows, &lattice);
    }
    const perlin_axis *y = &lattice.y;
    const tally target = tally_for(job, sums);
    const size_t vectors = stride / LANES;
    perlin_terms terms[2][SIDE_VECTORS];
    for (size_t row = 0, end = 0, turn = 0; row < rows; row = end, turn ^= 1) {
        perlin_terms *lower = terms[turn];
        perlin_terms *upper = terms[turn ^ 1];
        // The next cell up shares a lattice row with the last.
        if (row == 0 || y->keys[0][row] != y->keys[1][row - 1]) {
            make_terms(&lattice, gradients, stride, row, 0, lower);
        }
        make_terms(&lattice, gradients, stride, row, 1, upper);
        size_t v = 0;
        FWL_UNROLL
        for (size_t width = PERLIN_STRIP; width > 0; width /= 2) {
            for (; v + width <= vectors; v += width) {
                end = add_perlin_strip(y, lower + v, upper + v, width, row, rows,
                                       row * stride + v * LANES, stride, target);
            }
        }
    }
}
