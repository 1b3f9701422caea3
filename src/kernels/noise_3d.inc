// Noises of three dimensions. Perlin noise is joined along x, then z, then y,
// so that a grid can keep the first step from one slice to the next.

/// A spherical 5-design, turned so that no direction lies in a lattice plane. A word as an integer
/// is x in 2^-31ths; shifted left by 10 bits it is y, and by 20, z.
static const uint32_t GRADIENTS_3D[FWL_DIRECTIONS] = {
    0x2E055754, 0xB9EDCB24, 0x74F44EAC, 0xCBB94714, 0x8C8C1E68, 0x357B28D8, 0x4A933BA4, 0x8D32F12C,
    0xB2D1A498, 0xE81D1D08, 0x71CCC1C0, 0x1AE39CC4, 0x13DCA354, 0x492D74A0, 0xE962C2E0, 0xD14668BC};

/// Brings the largest possible sum of eight corners to just under 1.
#define PERLIN_3D_SCALE (1.236F * 0x1p-31F)

/// Beside one lattice row, the noise is p + per_y dy + per_z dz.
typedef struct perlin_edge {
    vf p, per_y, per_z;
} perlin_edge;

FWL_INLINE vf weigh_integers(vi a, vf a_weight, vi b, vf b_weight) {
    return vf_dot(vf_from_int(a), a_weight, vf_from_int(b), b_weight);
}

/// `row_key` is that of y with that of z.
FWL_INLINE perlin_edge perlin_edge_at(vt gradients, const perlin_column *column, vi left_key,
                                      vi right_key, vi row_key) {
    const vi left = vt_lookup(gradients, lattice_hash(left_key, row_key));
    const vi right = vt_lookup(gradients, lattice_hash(right_key, row_key));
    return (perlin_edge){weigh_integers(left, column->left_x, right, column->right_x),
                         weigh_integers(vi_shift_left(left, 10), column->left_y,
                                        vi_shift_left(right, 10), column->right_y),
                         weigh_integers(vi_shift_left(left, 20), column->left_y,
                                        vi_shift_left(right, 20), column->right_y)};
}

FWL_INLINE perlin_row perlin_slice_at(vf t, vf amplitude) {
    return perlin_row_at(t, vf_mul(amplitude, vf_set(PERLIN_3D_SCALE)));
}

FWL_INLINE perlin_terms perlin_terms_between(perlin_edge below, perlin_edge above,
                                             perlin_row slice) {
    return (perlin_terms){perlin_sample((perlin_terms){below.p, below.per_z},
                                        (perlin_terms){above.p, above.per_z}, slice),
                          vf_dot(below.per_y, slice.lower_p, above.per_y, slice.upper_p)};
}

/// Between two lattice rows, the noise is the lower's p, plus b t + fade(t) (c + d t).
typedef struct perlin_span {
    vf b, c, d;
} perlin_span;

FWL_INLINE perlin_span perlin_span_between(perlin_terms lower, perlin_terms upper) {
    return (perlin_span){lower.q, vf_sub(vf_sub(upper.p, upper.q), lower.p),
                         vf_sub(upper.q, lower.q)};
}

FWL_INLINE vf add_varying_part(vf sum, perlin_span span, vf t, vf faded) {
    return vf_mul_add(vf_mul_add(span.d, t, span.c), faded, vf_mul_add(span.b, t, sum));
}

FWL_INLINE perlin_terms perlin_terms_3d(place x, vi row_key, place z, vf amplitude) {
    const vt gradients = vt_load(GRADIENTS_3D);
    const perlin_column column = perlin_column_at(x.t);
    return perlin_terms_between(
        perlin_edge_at(gradients, &column, x.keys[1], x.keys[2], vi_xor(row_key, z.keys[1])),
        perlin_edge_at(gradients, &column, x.keys[1], x.keys[2], vi_xor(row_key, z.keys[2])),
        perlin_slice_at(z.t, amplitude));
}

FWL_INLINE vf add_perlin_3d(uint32_t parts, place x, place y, place z, vf amplitude, vf sum) {
    const perlin_terms lower = perlin_terms_3d(x, y.keys[1], z, amplitude);
    sum = parts & FWL_CONSTANT_PART ? vf_add(sum, lower.p) : sum;
    if (!(parts & FWL_VARYING_PART)) {
        return sum;
    }
    const perlin_span span =
        perlin_span_between(lower, perlin_terms_3d(x, y.keys[2], z, amplitude));
    return add_varying_part(sum, span, y.t, fade(y.t));
}

/// A quadratic B-spline through values that are spread evenly from -1 to 1.
FWL_INLINE vf value_3d_at(place x, place y, place z, vf amplitude) {
    const spline_weights across = quadratic_spline(x.t, vf_set(0x1p-31F));
    const spline_weights up = quadratic_spline(y.t, vf_set(1));
    vf slices[3];
    for (size_t k = 0; k < 3; k++) {
        vf rows[3];
        FWL_UNROLL
        for (size_t j = 0; j < 3; j++) {
            const vi key = vi_xor(y.keys[j], z.keys[k]);
            rows[j] = spline_sum(vf_from_int(stir(lattice_hash(x.keys[0], key))),
                                 vf_from_int(stir(lattice_hash(x.keys[1], key))),
                                 vf_from_int(stir(lattice_hash(x.keys[2], key))), across);
        }
        slices[k] = spline_sum(rows[0], rows[1], rows[2], up);
    }
    return spline_sum(slices[0], slices[1], slices[2], quadratic_spline(z.t, amplitude));
}

FWL_INLINE vf cellular_3d_at(fwl_basis basis, place x, place y, place z, vf amplitude) {
    nearest_sites nearest = no_sites();
    for (size_t k = 0; k < 3; k++) {
        FWL_UNROLL
        for (size_t n = 0; n < 9; n++) {
            const site found = site_at(x.keys[n % 3], vi_xor(y.keys[n / 3], z.keys[k]));
            // The hash's upper half places the site along y.
            const vf height = vf_from_int(vi_shift_left(found.hash, 16));
            const vf dx = vf_add(found.x, to_centre(n % 3, x.t));
            const vf dy = vf_add(found.y, to_centre(n / 3, y.t));
            const vf dz = vf_mul_add(height, vf_set(JITTER * 0x1p-31F), to_centre(k, z.t));
            offer_site(&nearest, basis, vf_mul_add(dz, dz, vf_dot(dx, dx, dy, dy)), found.hash);
        }
    }
    return vf_mul(cellular_sample(nearest, basis), amplitude);
}

FWL_INLINE place place_of_row(const fwl_axis *y, size_t row) {
    return (place){
        .keys = {vi_set(y->keys[0][row]), vi_set(y->keys[1][row]), vi_set(y->keys[2][row])},
        .t = vf_set(y->t[row])};
}

static void noise_3d(fwl_basis basis, const fwl_octave_job *job, uint32_t stride, uint32_t rows,
                     float *sums) {
    const fwl_octave_job own = *job;
    const vf amplitude = vf_set(own.amplitude);
    const tally target = tally_for(job, sums);
    for (size_t row = 0; row < fwl_max_u32(rows, 1); row++) {
        for (size_t i = 0; i < stride; i += LANES) {
            const place x = place_in(own.x, i);
            const place y = rows > 0 ? place_of_row(own.y, row) : place_in(own.y, i);
            const place z = place_in(own.z, i);
            const size_t at = row * stride + i;
            const vf sum = vf_load(target.earlier + (at & target.index_mask));
            vf_store(sums + at, basis == FWL_BASIS_PERLIN
                                    ? add_perlin_3d(own.parts, x, y, z, amplitude, sum)
                                : basis == FWL_BASIS_VALUE
                                    ? vf_add(sum, value_3d_at(x, y, z, amplitude))
                                    : vf_add(sum, cellular_3d_at(basis, x, y, z, amplitude)));
        }
    }
}
