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

/// Rows of samples that share a cell, and where the lattice row below them is kept.
typedef struct box_run {
    uint16_t end, below;
} box_run;

/// Rows of samples that are few enough for all their lattice rows to be kept.
typedef struct box_band {
    uint32_t first, end;
    uint32_t keys[MOST_LATTICE_ROWS];
    uint32_t starts[FWL_OCTAVE_GROUP + 1]; ///< Of each octave's lattice rows.
    box_run runs[FWL_OCTAVE_GROUP][FWL_PADDED_SIDE];
    /// The runs in which no octave changes cell. Each has its constants put in its last row's sums.
    box_run shared_runs[FWL_PADDED_SIDE][FWL_OCTAVE_GROUP];
    uint32_t shared_count;
    /// Where among the sums each row finds its constants, and where it lies itself.
    uint16_t sources[2][FWL_PADDED_SIDE];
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
static bool list_runs(const fwl_box_job *job, box_band *band) {
    const uint32_t row_floats = ROW_VALUES * job->stride;
    const uint32_t floats = sizeof job->scratch->lattice_rows / sizeof(float);
    const uint32_t room = fwl_min_u32(floats / row_floats, MOST_LATTICE_ROWS);
    const uint32_t last = band->end;
    uint32_t count = 0;
    for (size_t n = 0; n < job->octave_count; n++) {
        const fwl_box_octave *octave = &job->scratch->octaves[n];
        box_run *run = band->runs[n];
        band->starts[n] = count;
        for (uint32_t row = band->first; row < last;) {
            const uint32_t key = octave->y_keys[0][row];
            // The next cell up shares a lattice row with the last.
            const uint32_t below = count - (row > band->first && key == band->keys[count - 1]);
            count = below + 2;
            if (count > room) {
                return false;
            }
            band->keys[below] = key;
            band->keys[below + 1] = octave->y_keys[1][row];
            while (row < last && octave->y_keys[0][row] == key) {
                row++;
            }
            *run++ = (box_run){(uint16_t)row, (uint16_t)(below * row_floats)};
        }
    }
    band->starts[job->octave_count] = count;
    return true;
}

static void list_shared_runs(const fwl_box_job *job, box_band *band) {
    const size_t octave_count = job->octave_count;
    const uint32_t stride = job->stride;
    size_t next[FWL_OCTAVE_GROUP] = {0};
    band->shared_count = 0;
    for (uint32_t row = band->first; row < band->end; band->shared_count++) {
        uint32_t end = band->end;
        for (size_t n = 0; n < octave_count; n++) {
            end = fwl_min_u32(end, band->runs[n][next[n]].end);
        }
        for (size_t n = 0; n < octave_count; n++) {
            const box_run own = band->runs[n][next[n]];
            band->shared_runs[band->shared_count][n] = (box_run){(uint16_t)end, own.below};
            next[n] += own.end == end;
        }
        for (; row < end; row++) {
            band->sources[0][row] = (uint16_t)((end - 1) * stride);
            band->sources[1][row] = (uint16_t)(row * stride);
        }
    }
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

FWL_INLINE void put_constants(const fwl_box_job *job, const box_band *band, size_t i,
                              size_t vectors) {
    const size_t octave_count = job->octave_count;
    const size_t stride = job->stride;
    const float *lattice = job->scratch->lattice_rows + i * ROW_VALUES;
    float *sums = job->sums + i;
    for (size_t n = 0, count = band->shared_count; n < count; n++) {
        const box_run *runs = band->shared_runs[n];
        vf constants[PERLIN_STRIP];
        FWL_UNROLL
        for (size_t v = 0; v < vectors; v++) {
            constants[v] = vf_set(0);
        }
        for (size_t back = 1; back <= octave_count; back++) {
            const float *own = lattice + runs[octave_count - back].below;
            FWL_UNROLL
            for (size_t v = 0; v < vectors; v++) {
                constants[v] = vf_add(constants[v], load_terms(own + v * LANES * ROW_VALUES).p);
            }
        }
        FWL_UNROLL
        for (size_t v = 0; v < vectors; v++) {
            vf_store(sums + (runs->end - 1) * stride + v * LANES, constants[v]);
        }
    }
}

/// Adds octave `n` to the sums of `vectors` vectors of columns from column `i`, and writes them
/// from `to`, which is the band's first row.
FWL_INLINE void add_box_strip(const fwl_box_job *job, const box_band *band, size_t n, size_t i,
                              size_t vectors, float *to, size_t to_stride) {
    const fwl_box_octave *octave = &job->scratch->octaves[n];
    const float *lattice = job->scratch->lattice_rows + i * ROW_VALUES;
    const size_t row_floats = (size_t)job->stride * ROW_VALUES;
    const uint16_t *sources = band->sources[n + 1 < job->octave_count];
    const float *sums = job->sums + i;
    const box_run *run = band->runs[n];
    for (size_t row = band->first, last = band->end; row < last; run++) {
        perlin_span spans[PERLIN_STRIP];
        FWL_UNROLL
        for (size_t v = 0; v < vectors; v++) {
            const float *lower = lattice + run->below + v * LANES * ROW_VALUES;
            spans[v] = perlin_span_between(load_terms(lower), load_terms(lower + row_floats));
        }
        const size_t end = run->end;
        do {
            const vf t = vf_set(octave->y_weights[0][row]);
            const vf faded = vf_set(octave->y_weights[1][row]);
            const float *from = sums + sources[row];
            FWL_UNROLL
            for (size_t v = 0; v < vectors; v++) {
                vf_store(to + i + v * LANES,
                         add_varying_part(vf_load(from + v * LANES), spans[v], t, faded));
            }
            to += to_stride;
        } while (++row < end);
    }
}

/// Apart from its caller, it has all the registers to itself.
FWL_NOINLINE static void add_box_octave(const fwl_box_job *job, const box_band *band, size_t n,
                                        float *to, size_t to_stride) {
    const size_t stride = job->stride;
    size_t i = 0;
    FWL_UNROLL
    for (size_t vectors = PERLIN_STRIP; vectors > 0; vectors /= 2) {
        for (; i + vectors * LANES <= stride; i += vectors * LANES) {
            if (n + 1 == job->octave_count) {
                put_constants(job, band, i, vectors);
            }
            add_box_strip(job, band, n, i, vectors, to, to_stride);
        }
    }
}

static void sum_band(const fwl_box_job *job, const box_band *band) {
    const fwl_box_target *target = job->target;
    const size_t stride = job->stride;
    for (uint32_t slice = 0; slice < job->slices; slice++) {
        for (size_t n = 0; n < job->octave_count; n++) {
            make_slice_terms(job, stride, band, n, slice);
        }
        for (size_t n = job->octave_count - 1; n > 0; n--) {
            add_box_octave(job, band, n, job->sums + band->first * stride, stride);
        }
        add_box_octave(job, band, 0,
                       target->values + slice * target->slice_stride +
                           band->first * target->row_stride,
                       target->row_stride);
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
        while (!list_runs(job, &band)) {
            FWL_ASSERT(rows > 1);
            rows = (rows + 1) / 2;
            band.end = fwl_min_u32(band.first + rows, job->rows);
        }
        list_shared_runs(job, &band);
        sum_band(job, &band);
    }
}
