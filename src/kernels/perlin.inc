// Perlin noise, in the form that separates into column terms and row weights. Grids and points
// share the three functions that define it, so they agree to the bit.

/// What a sample's x contributes: how much of the left and right gradients' x and y it takes.
typedef struct perlin_column {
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

FWL_INLINE perlin_column perlin_column_at(vf t) {
    const vf u = fade(t);
    const vf rest = vf_sub(vf_set(1), u);
    return (perlin_column){vf_mul(t, rest), vf_mul(vf_sub(t, vf_set(1)), u), rest, u};
}

FWL_INLINE perlin_row perlin_row_at(vf t, vf amplitude) {
    const vf upper = vf_mul(amplitude, fade(t));
    const vf lower = vf_sub(amplitude, upper);
    return (perlin_row){lower, vf_mul(lower, t), upper, vf_mul(upper, vf_sub(t, vf_set(1)))};
}

FWL_INLINE perlin_terms perlin_terms_at(const perlin_column *column, vi left, vi right) {
    return (perlin_terms){
        vf_dot(gradient_x(left), column->left_x, gradient_x(right), column->right_x),
        vf_dot(gradient_y(left), column->left_y, gradient_y(right), column->right_y)};
}

FWL_INLINE vf perlin_sample(perlin_terms lower, perlin_terms upper, perlin_row row) {
    return vf_add(vf_dot(lower.p, row.lower_p, lower.q, row.lower_q),
                  vf_dot(upper.p, row.upper_p, upper.q, row.upper_q));
}

/// A vector of samples' places in their cells, and the gradients at the corners.
typedef struct cell_corners {
    vf x, y;
    vi gradients[4];
} cell_corners;

FWL_INLINE void find_perlin_corners(vt gradients, place x, place y, cell_corners *corners) {
    corners->x = x.t;
    corners->y = y.t;
    FWL_UNROLL
    for (size_t n = 0; n < 4; n++) {
        corners->gradients[n] =
            vt_lookup(gradients, lattice_hash(x.keys[1 + n % 2], y.keys[1 + n / 2]));
    }
}

FWL_INLINE vf perlin_at(const cell_corners *corners, vf amplitude) {
    const perlin_column column = perlin_column_at(corners->x);
    return perlin_sample(perlin_terms_at(&column, corners->gradients[0], corners->gradients[1]),
                         perlin_terms_at(&column, corners->gradients[2], corners->gradients[3]),
                         perlin_row_at(corners->y, amplitude));
}
