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
FWL_INLINE vf value_term(const fwl_noise_tables *tables, place x, spline_weights across,
                         vi row_key) {
    return spline_sum(lattice_value(tables, x.keys[0], row_key),
                      lattice_value(tables, x.keys[1], row_key),
                      lattice_value(tables, x.keys[2], row_key), across);
}

FWL_INLINE vf value_at(const fwl_noise_tables *tables, place x, place y, vf amplitude) {
    const spline_weights across = quadratic_spline(x.t, vf_set(1));
    return spline_sum(value_term(tables, x, across, y.keys[0]),
                      value_term(tables, x, across, y.keys[1]),
                      value_term(tables, x, across, y.keys[2]), quadratic_spline(y.t, amplitude));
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
    uint32_t ends[FWL_PADDED_SIDE];
    for (uint32_t first = 0; first < rows; first = ends[first]) {
        ends[first] = end_of_cell(y, first, rows);
    }
    const tally target = tally_for(job, sums);
    for (size_t i = 0; i < stride; i += LANES) {
        const place x = place_in(job->x, i);
        const spline_weights across = quadratic_spline(x.t, vf_set(1));
        vf own = vf_set(0);
        vf after = own;
        for (uint32_t first = 0, end = 0; first < rows; first = end) {
            // The next cell up shares two lattice rows with the last.
            const bool adjacent = first > 0 && y->keys[1][first] == y->keys[2][first - 1];
            const vf before =
                adjacent ? own : value_term(job->tables, x, across, vi_set(y->keys[0][first]));
            own = adjacent ? after : value_term(job->tables, x, across, vi_set(y->keys[1][first]));
            after = value_term(job->tables, x, across, vi_set(y->keys[2][first]));
            end = ends[first];
            for (size_t row = first; row < end; row++) {
                const spline_weights weights = {vf_set(up[0][row]), vf_set(up[1][row]),
                                                vf_set(up[2][row])};
                add_to_tally(target, row * stride + i, spline_sum(before, own, after, weights));
            }
        }
    }
}
