// Perlin noise, in the form that separates into column terms and row weights. Grids and points
// share the three functions that define it, so they agree to the bit.

/// What a sample's x contributes: how much of the left and right gradients' x and y it takes.
typedef struct perlin_column {
    vi left_key, right_key;
    vf left_x, right_x, left_y, right_y;
} perlin_column;

/// Along one lattice row, the noise is p + q dy at a distance dy from that row.
typedef struct perlin_terms {
    vf p, q;
} perlin_terms;

typedef struct perlin_row {
    vf lower_p, lower_q, upper_p, upper_q;
} perlin_row;

/// 6 t^5 - 15 t^4 + 10 t^3
FWL_INLINE vf fade(vf t) {
    const vf inner = vf_mul_add(vf_mul_add(t, vf_set(6), vf_set(-15)), t, vf_set(10));
    return vf_mul(vf_mul(vf_mul(t, t), t), inner);
}

FWL_INLINE vf gradient_x(vi word) {
    return vf_from_bits(word);
}

FWL_INLINE vf gradient_y(vi word) {
    return vf_from_bits(vi_shift_left(word, 16));
}

FWL_INLINE perlin_column perlin_column_at(place x) {
    const vf t = x.t;
    const vf u = fade(t);
    const vf rest = vf_sub(vf_set(1), u);
    return (perlin_column){.left_key = x.keys[1],
                           .right_key = x.keys[2],
                           .left_x = vf_mul(t, rest),
                           .right_x = vf_mul(vf_sub(t, vf_set(1)), u),
                           .left_y = rest,
                           .right_y = u};
}

FWL_INLINE perlin_row perlin_row_at(vf t, vf amplitude) {
    const vf upper = vf_mul(amplitude, fade(t));
    const vf lower = vf_sub(amplitude, upper);
    return (perlin_row){lower, vf_mul(lower, t), upper, vf_mul(upper, vf_sub(t, vf_set(1)))};
}

FWL_INLINE perlin_terms perlin_terms_at(const perlin_column *column, vi row_key, vt gradients) {
    const vi left = vt_lookup(gradients, lattice_hash(column->left_key, row_key));
    const vi right = vt_lookup(gradients, lattice_hash(column->right_key, row_key));
    return (perlin_terms){
        vf_dot(gradient_x(left), column->left_x, gradient_x(right), column->right_x),
        vf_dot(gradient_y(left), column->left_y, gradient_y(right), column->right_y)};
}

FWL_INLINE vf perlin_sample(perlin_terms lower, perlin_terms upper, perlin_row row) {
    return vf_add(vf_dot(lower.p, row.lower_p, lower.q, row.lower_q),
                  vf_dot(upper.p, row.upper_p, upper.q, row.upper_q));
}

FWL_INLINE vf perlin_at(vt gradients, place x, place y, vf amplitude) {
    const perlin_column column = perlin_column_at(x);
    return perlin_sample(perlin_terms_at(&column, y.keys[1], gradients),
                         perlin_terms_at(&column, y.keys[2], gradients),
                         perlin_row_at(y.t, amplitude));
}

/// The vectors of columns whose terms stay in registers while their rows go by.
#define PERLIN_STRIP (LANES == 16 ? 4U : 2U)

typedef struct perlin_rows {
    float weights[4][FWL_PADDED_SIDE];
    uint32_t cell_ends[FWL_PADDED_SIDE];
    uint32_t count;
} perlin_rows;

FWL_INLINE void perlin_strip(const fwl_octave_job *job, const perlin_rows *rows, size_t first,
                             size_t vectors, size_t stride, float *sums) {
    const fwl_axis *y = job->y;
    const vt gradients = vt_load(job->tables->gradients);
    perlin_column columns[PERLIN_STRIP];
    perlin_terms lower[PERLIN_STRIP];
    perlin_terms upper[PERLIN_STRIP];
    uint32_t upper_key = y->keys[1][0];
    FWL_UNROLL
    for (size_t v = 0; v < vectors; v++) {
        columns[v] = perlin_column_at(place_in(job->x, first + v * LANES));
        upper[v] = perlin_terms_at(&columns[v], vi_set(upper_key), gradients);
    }
    const tally target = tally_for(job, sums);
    for (size_t row = 0, cell = 0; row < rows->count; cell++) {
        const uint32_t lower_key = y->keys[1][row];
        const bool adjacent = lower_key == upper_key;
        upper_key = y->keys[2][row];
        FWL_UNROLL
        for (size_t v = 0; v < vectors; v++) {
            lower[v] =
                adjacent ? upper[v] : perlin_terms_at(&columns[v], vi_set(lower_key), gradients);
            upper[v] = perlin_terms_at(&columns[v], vi_set(upper_key), gradients);
        }
        for (const size_t end = rows->cell_ends[cell]; row < end; row++, first += stride) {
            const perlin_row weights = {
                vf_set(rows->weights[0][row]), vf_set(rows->weights[1][row]),
                vf_set(rows->weights[2][row]), vf_set(rows->weights[3][row])};
            FWL_UNROLL
            for (size_t v = 0; v < vectors; v++) {
                add_to_tally(target, first, v, perlin_sample(lower[v], upper[v], weights));
            }
        }
    }
}

static void perlin_grid(const fwl_octave_job *job, uint32_t stride, uint32_t row_count,
                        float *sums) {
    perlin_rows rows;
    rows.count = row_count;
    for (size_t i = 0; i < row_count; i += LANES) {
        const perlin_row row = perlin_row_at(vf_load(job->y->t + i), vf_set(job->amplitude));
        vf_store(rows.weights[0] + i, row.lower_p);
        vf_store(rows.weights[1] + i, row.lower_q);
        vf_store(rows.weights[2] + i, row.upper_p);
        vf_store(rows.weights[3] + i, row.upper_q);
    }
    for (uint32_t row = 0, cell = 0; row < row_count; cell++) {
        row = end_of_cell(job->y, row, row_count);
        rows.cell_ends[cell] = row;
    }
    uint32_t first = 0;
    for (; first + PERLIN_STRIP * LANES <= stride; first += PERLIN_STRIP * LANES) {
        perlin_strip(job, &rows, first, PERLIN_STRIP, stride, sums);
    }
    for (; first < stride; first += LANES) {
        perlin_strip(job, &rows, first, 1, stride, sums);
    }
}
