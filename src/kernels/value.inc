// Value noise. Lattice value (i, j) is Perlin noise at (2 i + 0.4, j): between two of Perlin's
// lattice points, where it is not zero, and sharing no gradient with its neighbours. A quadratic
// B-spline joins the values, because a fade between four of them shows the lattice as squares.

typedef struct spline_weights {
    vf before, own, after;
} spline_weights;

FWL_INLINE spline_weights quadratic_spline(vf t, vf scale) {
    const vf half = vf_set(0.5F);
    const vf rest = vf_sub(vf_set(1), t);
    return (spline_weights){vf_mul(vf_mul(vf_mul(rest, rest), half), scale),
                            vf_mul(vf_mul_add(t, rest, half), scale),
                            vf_mul(vf_mul(vf_mul(t, t), half), scale)};
}

FWL_INLINE vf spline_sum(vf before, vf own, vf after, spline_weights weights) {
    return vf_mul_add(after, weights.after, vf_dot(before, weights.before, own, weights.own));
}

FWL_INLINE vf lattice_value(const fwl_noise_tables *tables, vi column_key, vi row_key) {
    const vi right_key = vi_add(column_key, vi_set(FWL_COLUMN_KEY_STEP));
    const vi left = vt_lookup(vt_load(tables->value_left), lattice_hash(column_key, row_key));
    const vi right = vt_lookup(vt_load(tables->value_right), lattice_hash(right_key, row_key));
    return vf_add(vf_from_bits(left), vf_from_bits(right));
}

/// The noise along one lattice row.
FWL_INLINE vf value_term(const fwl_octave_job *job, size_t i, spline_weights across, vi row_key) {
    const fwl_axis *x = job->x;
    return spline_sum(lattice_value(job->tables, vi_load(x->keys[0] + i), row_key),
                      lattice_value(job->tables, vi_load(x->keys[1] + i), row_key),
                      lattice_value(job->tables, vi_load(x->keys[2] + i), row_key), across);
}

static void value_points(const fwl_octave_job *job, uint32_t count, float *sums) {
    const fwl_axis *y = job->y;
    for (size_t i = 0; i < count; i += LANES) {
        const spline_weights across = quadratic_spline(vf_load(job->x->t + i), vf_set(1));
        const vf before = value_term(job, i, across, vi_load(y->keys[0] + i));
        const vf own = value_term(job, i, across, vi_load(y->keys[1] + i));
        const vf after = value_term(job, i, across, vi_load(y->keys[2] + i));
        const spline_weights up = quadratic_spline(vf_load(y->t + i), vf_set(job->amplitude));
        vf_add_to(sums + i, spline_sum(before, own, after, up));
    }
}

static void value_grid(const fwl_octave_job *job, uint32_t stride, uint32_t rows, float *sums) {
    const fwl_axis *y = job->y;
    float up[3][FWL_PADDED_SIDE];
    for (size_t row = 0; row < rows; row += LANES) {
        const spline_weights weights =
            quadratic_spline(vf_load(y->t + row), vf_set(job->amplitude));
        vf_store(up[0] + row, weights.before);
        vf_store(up[1] + row, weights.own);
        vf_store(up[2] + row, weights.after);
    }
    for (uint32_t first = 0, end = 0; first < rows; first = end) {
        end = end_of_cell(y, first, rows);
        for (size_t i = 0; i < stride; i += LANES) {
            const spline_weights across = quadratic_spline(vf_load(job->x->t + i), vf_set(1));
            const vf before = value_term(job, i, across, vi_set(y->keys[0][first]));
            const vf own = value_term(job, i, across, vi_set(y->keys[1][first]));
            const vf after = value_term(job, i, across, vi_set(y->keys[2][first]));
            for (size_t row = first; row < end; row++) {
                const spline_weights weights = {vf_set(up[0][row]), vf_set(up[1][row]),
                                                vf_set(up[2][row])};
                vf_add_to(sums + row * stride + i, spline_sum(before, own, after, weights));
            }
        }
    }
}
