// 3D Perlin noise over a box. A lattice row's edges are made once for each cell along z, and its
// terms once for each slice. A span then stays in registers while the rows in its cell go by.

enum {
    /// For each vector of columns, a lattice row keeps its edge below, its edge above and its
    /// terms.
    EDGE_ABOVE = 3 * LANES,
    ROW_TERMS = 6 * LANES,
    ROW_VALUES = 8,
    MOST_LATTICE_ROWS = 2 * FWL_PADDED_SIDE,
};

/// Rows of samples that are few enough for all their lattice rows to be kept.
typedef struct box_band {
    uint32_t first, end;
    uint32_t keys[MOST_LATTICE_ROWS];
    uint32_t starts[FWL_OCTAVE_GROUP + 1]; ///< Of each octave's lattice rows.
    /// For each row, the lattice row below it, and where its cell ends.
    uint8_t below[FWL_OCTAVE_GROUP][FWL_PADDED_SIDE], ends[FWL_OCTAVE_GROUP][FWL_PADDED_SIDE];
    uint8_t nearest_ends[FWL_PADDED_SIDE]; ///< Among the octaves.
} box_band;

static void lay_box_octave(const fwl_octave_job *job, const fwl_box_job *box,
                           fwl_box_octave *octave) {
    for (size_t i = 0; i < box->stride; i += LANES) {
        const place x = place_in(job->x, i);
        const perlin_column column = perlin_column_at(x.t);
        vf_store(octave->x_weights[0] + i, column.left_x);
        vf_store(octave->x_weights[1] + i, column.right_x);
        vf_store(octave->x_weights[2] + i, column.left_y);
        vf_store(octave->x_weights[3] + i, column.right_y);
        vi_store(octave->x_keys[0] + i, x.keys[1]);
        vi_store(octave->x_keys[1] + i, x.keys[2]);
    }
    for (size_t i = 0; i < box->rows; i += LANES) {
        const place y = place_in(job->y, i);
        vf_store(octave->y_weights[0] + i, y.t);
        vf_store(octave->y_weights[1] + i, fade(y.t));
        vi_store(octave->y_keys[0] + i, y.keys[1]);
        vi_store(octave->y_keys[1] + i, y.keys[2]);
    }
    for (size_t i = 0; i < box->slices; i += LANES) {
        const place z = place_in(job->z, i);
        const perlin_row slice = perlin_slice_at(z.t, vf_set(job->amplitude));
        vf_store(octave->z_weights[0] + i, slice.lower_p);
        vf_store(octave->z_weights[1] + i, slice.lower_q);
        vf_store(octave->z_weights[2] + i, slice.upper_p);
        vf_store(octave->z_weights[3] + i, slice.upper_q);
        vi_store(octave->z_keys[0] + i, z.keys[1]);
        vi_store(octave->z_keys[1] + i, z.keys[2]);
    }
}

/// @return false if the band has too many lattice rows.
static bool list_lattice_rows(const fwl_box_job *job, box_band *band) {
    const uint32_t floats = sizeof job->scratch->lattice_rows / sizeof(float);
    const uint32_t room = fwl_min_u32(floats / (ROW_VALUES * job->stride), MOST_LATTICE_ROWS);
    const uint32_t last = band->end;
    uint32_t count = 0;
    memset(band->nearest_ends, (int)last, sizeof band->nearest_ends);
    for (size_t n = 0; n < job->octave_count; n++) {
        const fwl_box_octave *octave = &job->scratch->octaves[n];
        band->starts[n] = count;
        for (uint32_t row = band->first, end = 0; row < last; row = end) {
            const uint32_t key = octave->y_keys[0][row];
            // The next cell up shares a lattice row with the last.
            count -= row > band->first && key == band->keys[count - 1];
            if (count + 2 > room) {
                return false;
            }
            for (end = row; end < last && octave->y_keys[0][end] == key; end++) {
                band->below[n][end] = (uint8_t)count;
            }
            band->ends[n][row] = (uint8_t)end;
            band->keys[count++] = key;
            band->keys[count++] = octave->y_keys[1][row];
        }
    }
    band->starts[job->octave_count] = count;
    for (uint32_t row = band->first, ends[FWL_OCTAVE_GROUP] = {0}; row < last;
         row = band->nearest_ends[row]) {
        for (size_t n = 0; n < job->octave_count; n++) {
            ends[n] = ends[n] > row ? ends[n] : band->ends[n][row];
            band->nearest_ends[row] = (uint8_t)fwl_min_u32(band->nearest_ends[row], ends[n]);
        }
    }
    return true;
}

FWL_INLINE perlin_edge load_edge(const float *values) {
    return (perlin_edge){vf_load(values), vf_load(values + LANES),
                         vf_load(values + 2 * (size_t)LANES)};
}

FWL_INLINE void store_edge(float *values, perlin_edge edge) {
    vf_store(values, edge.p);
    vf_store(values + LANES, edge.per_y);
    vf_store(values + 2 * (size_t)LANES, edge.per_z);
}

FWL_INLINE perlin_terms load_terms(const float *values) {
    return (perlin_terms){vf_load(values + ROW_TERMS), vf_load(values + ROW_TERMS + LANES)};
}

/// The edges above become those below, and the lattice plane with that key gives new ones.
static void raise_edges(const fwl_box_job *job, const box_band *band, size_t n, uint32_t key) {
    const fwl_box_octave *octave = &job->scratch->octaves[n];
    const vt gradients = vt_load(GRADIENTS_3D);
    const size_t stride = job->stride;
    const size_t end = band->starts[n + 1];
    for (size_t i = 0; i < stride; i += LANES) {
        const perlin_column column = {
            vf_load(octave->x_weights[0] + i), vf_load(octave->x_weights[1] + i),
            vf_load(octave->x_weights[2] + i), vf_load(octave->x_weights[3] + i)};
        const vi left = vi_xor(vi_load(octave->x_keys[0] + i), vi_set(key));
        const vi right = vi_xor(vi_load(octave->x_keys[1] + i), vi_set(key));
        float *values = job->scratch->lattice_rows + (band->starts[n] * stride + i) * ROW_VALUES;
        for (size_t row = band->starts[n]; row < end; row++, values += stride * ROW_VALUES) {
            store_edge(values, load_edge(values + EDGE_ABOVE));
            store_edge(values + EDGE_ABOVE,
                       perlin_edge_at(gradients, &column, left, right, vi_set(band->keys[row])));
        }
    }
}

FWL_INLINE void make_slice_terms(const fwl_box_job *job, size_t stride, const box_band *band,
                                 size_t n, size_t slice) {
    const fwl_box_octave *octave = &job->scratch->octaves[n];
    const uint32_t key = octave->z_keys[0][slice];
    if (slice == 0 || key != octave->z_keys[0][slice - 1]) {
        if (slice == 0 || key != octave->z_keys[1][slice - 1]) {
            raise_edges(job, band, n, key);
        }
        raise_edges(job, band, n, octave->z_keys[1][slice]);
    }
    const perlin_row weights = {
        vf_set(octave->z_weights[0][slice]), vf_set(octave->z_weights[1][slice]),
        vf_set(octave->z_weights[2][slice]), vf_set(octave->z_weights[3][slice])};
    float *values = job->scratch->lattice_rows + band->starts[n] * stride * ROW_VALUES;
    const float *end = job->scratch->lattice_rows + band->starts[n + 1] * stride * ROW_VALUES;
    for (; values < end; values += (size_t)LANES * ROW_VALUES) {
        const perlin_terms terms =
            perlin_terms_between(load_edge(values), load_edge(values + EDGE_ABOVE), weights);
        vf_store(values + ROW_TERMS, terms.p);
        vf_store(values + ROW_TERMS + LANES, terms.q);
    }
}

/// Where one octave reads the sums so far, and where it writes them.
typedef struct box_pass {
    const float *from;
    float *to;
    size_t to_stride;
} box_pass;

/// Adds octave `n` to `vectors` vectors of columns from column `i`. The finest octave starts from
/// all the octaves' constants.
FWL_INLINE void add_box_strip(const fwl_box_job *job, size_t stride, const box_band *band, size_t n,
                              bool is_finest, size_t i, size_t vectors, box_pass pass) {
    const fwl_box_octave *octave = &job->scratch->octaves[n];
    const float *lattice = job->scratch->lattice_rows + i * ROW_VALUES;
    const size_t last = band->end;
    const float *from = pass.from + i;
    float *to = pass.to + i;
    for (size_t row = band->first; row < last;) {
        const size_t end = is_finest ? band->nearest_ends[row] : band->ends[n][row];
        const float *lower = lattice + band->below[n][row] * stride * ROW_VALUES;
        vf constants[PERLIN_STRIP];
        FWL_UNROLL
        for (size_t v = 0; v < vectors; v++) {
            constants[v] = vf_add(vf_set(0), load_terms(lower + v * LANES * ROW_VALUES).p);
        }
        for (size_t other = n; is_finest && other-- > 0;) {
            const float *own = lattice + band->below[other][row] * stride * ROW_VALUES;
            FWL_UNROLL
            for (size_t v = 0; v < vectors; v++) {
                constants[v] = vf_add(constants[v], load_terms(own + v * LANES * ROW_VALUES).p);
            }
        }
        perlin_span spans[PERLIN_STRIP];
        FWL_UNROLL
        for (size_t v = 0; v < vectors; v++) {
            const float *own = lower + v * LANES * ROW_VALUES;
            spans[v] = perlin_span_between(load_terms(own), load_terms(own + stride * ROW_VALUES));
        }
        do {
            const vf t = vf_set(octave->y_weights[0][row]);
            const vf faded = vf_set(octave->y_weights[1][row]);
            FWL_UNROLL
            for (size_t v = 0; v < vectors; v++) {
                vf_store(to + v * LANES,
                         add_varying_part(is_finest ? constants[v] : vf_load(from + v * LANES),
                                          spans[v], t, faded));
            }
            from += stride;
            to += pass.to_stride;
        } while (++row < end);
    }
}

FWL_INLINE void add_box_octave(const fwl_box_job *job, size_t stride, const box_band *band,
                               size_t n, bool is_finest, box_pass pass) {
    size_t i = 0;
    FWL_UNROLL
    for (size_t vectors = PERLIN_STRIP; vectors > 0; vectors /= 2) {
        for (; i + vectors * LANES <= stride; i += vectors * LANES) {
            add_box_strip(job, stride, band, n, is_finest, i, vectors, pass);
        }
    }
}

static void sum_band(const fwl_box_job *job, const box_band *band) {
    const fwl_box_target *target = job->target;
    const size_t stride = job->stride;
    const size_t finest = job->octave_count - 1;
    float *sums = job->sums + band->first * stride;
    for (uint32_t slice = 0; slice < job->slices; slice++) {
        for (size_t n = 0; n <= finest; n++) {
            make_slice_terms(job, stride, band, n, slice);
        }
        const box_pass earlier = {sums, sums, stride};
        const box_pass final = {
            sums, target->values + slice * target->slice_stride + band->first * target->row_stride,
            target->row_stride};
        add_box_octave(job, stride, band, finest, true, finest > 0 ? earlier : final);
        for (size_t n = finest; n-- > 0;) {
            add_box_octave(job, stride, band, n, false, n > 0 ? earlier : final);
        }
        if (target->finish) {
            target->finish(target, slice, band->first, band->end - band->first);
        }
    }
}

static void sum_box(const fwl_box_job *job) {
    box_band band;
    uint32_t rows = job->rows;
    for (band.first = 0; band.first < job->rows; band.first = band.end) {
        band.end = fwl_min_u32(band.first + rows, job->rows);
        while (!list_lattice_rows(job, &band)) {
            FWL_ASSERT(rows > 1);
            rows = (rows + 1) / 2;
            band.end = fwl_min_u32(band.first + rows, job->rows);
        }
        sum_band(job, &band);
    }
}
