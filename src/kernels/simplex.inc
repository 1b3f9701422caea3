// Simplex noise. The two lattice axes are 120 degrees apart and one unit long, so each cell is two
// equilateral triangles that share the diagonal from (0, 0) to (1, 1).

#define TRIANGLE_HEIGHT 0.8660254F
/// Brings the largest possible sum of three corners to just under 1.
#define SIMPLEX_SCALE 11.3F

FWL_INLINE vf simplex_corner(vi word, vf x, vf y) {
    const vf falloff = vf_max(vf_sub(vf_set(0.75F), vf_dot(x, x, y, y)), vf_set(0));
    const vf square = vf_mul(falloff, falloff);
    return vf_mul(vf_mul(square, square), vf_dot(gradient_x(word), x, gradient_y(word), y));
}

FWL_INLINE void find_simplex_corners(vt gradients, place u, place v, cell_corners *corners) {
    const vi side_keys =
        vi_select(vf_less(v.t, u.t), vi_xor(u.keys[2], v.keys[1]), vi_xor(u.keys[1], v.keys[2]));
    corners->x = u.t;
    corners->y = v.t;
    corners->gradients[0] = vt_lookup(gradients, lattice_hash(u.keys[1], v.keys[1]));
    corners->gradients[1] = vt_lookup(gradients, lattice_hash(side_keys, vi_set(0)));
    corners->gradients[2] = vt_lookup(gradients, lattice_hash(u.keys[2], v.keys[2]));
}

FWL_INLINE vf simplex_at(const cell_corners *corners, vf amplitude) {
    const vf half = vf_set(0.5F);
    const vf x = vf_sub(corners->x, vf_mul(corners->y, half));
    const vf y = vf_mul(corners->y, vf_set(TRIANGLE_HEIGHT));
    const vf y_below_top = vf_sub(y, vf_set(TRIANGLE_HEIGHT));

    const vm lower = vf_less(corners->y, corners->x);
    const vf side_x = vf_add(x, vf_select(lower, vf_set(-1), half));
    const vf side_y = vf_select(lower, y, y_below_top);

    const vf first = simplex_corner(corners->gradients[0], x, y);
    const vf side = simplex_corner(corners->gradients[1], side_x, side_y);
    const vf last = simplex_corner(corners->gradients[2], vf_sub(x, half), y_below_top);
    return vf_mul(vf_add(vf_add(first, side), last), vf_mul(amplitude, vf_set(SIMPLEX_SCALE)));
}

/// What each row adds to a lattice coordinate. The sum with a column's part is exact, so a grid
/// finds the very cells and places that points do.
typedef struct row_parts {
    uint32_t keys[FWL_PADDED_SIDE];
    uint32_t fractions[FWL_PADDED_SIDE];
    float t_less_half[FWL_PADDED_SIDE];
} row_parts;

static void measure_rows(const fwl_anchor *anchor, uint32_t rows, row_parts *parts) {
    const ruler line =
        ruler_for(&(fwl_anchor){.per_x = anchor->per_y, .key_step = anchor->key_step});
    for (size_t row = 0; row < rows; row += LANES) {
        const vi y = vi_load(anchor->y + row);
        const place part = measure(&line, false, y, y);
        vi_store(parts->keys + row, part.keys[1]);
        vi_store(parts->fractions + row, part.fraction);
        vf_store(parts->t_less_half + row, vf_sub(part.t, vf_set(0.5F)));
    }
}

FWL_INLINE place add_row(place column, vi key_step, const row_parts *parts, size_t row) {
    const vi fraction = vi_add(column.fraction, vi_set(parts->fractions[row]));
    const vf t = t_of(fraction);
    const vm carried = vf_less(t, vf_add(column.t, vf_set(parts->t_less_half[row])));
    const vi key =
        vi_add(vi_select(carried, column.keys[2], column.keys[1]), vi_set(parts->keys[row]));
    return place_with(key, key_step, t, fraction);
}

static void simplex_grid(const fwl_octave_job *job, uint32_t stride, uint32_t rows, float *sums) {
    const vt gradients = vt_load(job->tables->gradients);
    const vf amplitude = vf_set(job->amplitude);
    const tally target = tally_for(job, sums);
    const ruler u_line = ruler_for(job->anchors[0]);
    const ruler v_line = ruler_for(job->anchors[1]);
    row_parts u_rows;
    row_parts v_rows;
    measure_rows(job->anchors[0], rows, &u_rows);
    measure_rows(job->anchors[1], rows, &v_rows);
    for (size_t i = 0; i < stride; i += LANES) {
        const vi x = vi_load(job->anchors[0]->x + i);
        const place u_column = measure(&u_line, false, x, x);
        const place v_column = measure(&v_line, false, x, x);
        for (size_t first = 0; first < rows; first += PASS_VECTORS) {
            const size_t count = fwl_min_u32(PASS_VECTORS, rows - (uint32_t)first);
            cell_corners corners[PASS_VECTORS];
            for (size_t n = 0; n < count; n++) {
                find_simplex_corners(
                    gradients, add_row(u_column, u_line.key_step, &u_rows, first + n),
                    add_row(v_column, v_line.key_step, &v_rows, first + n), &corners[n]);
            }
            for (size_t n = 0; n < count; n++) {
                add_to_tally(target, (first + n) * stride + i, simplex_at(&corners[n], amplitude));
            }
        }
    }
}
