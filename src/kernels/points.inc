// Any noise over a list of points.

/// The first pass. Value and cellular noise need no other, and leave their result in `x`.
FWL_INLINE void start_noise(fwl_basis basis, const fwl_noise_tables *tables, vt gradients, place x,
                            place y, vf amplitude, cell_corners *corners) {
    if (basis == FWL_BASIS_PERLIN) {
        find_perlin_corners(gradients, x, y, corners);
    } else if (basis == FWL_BASIS_SIMPLEX) {
        find_simplex_corners(gradients, x, y, corners);
    } else if (basis == FWL_BASIS_VALUE) {
        corners->x = value_at(tables, x, y, amplitude);
    } else {
        corners->x = cellular_at(basis, x, y, amplitude);
    }
}

FWL_INLINE vf finish_noise(fwl_basis basis, const cell_corners *corners, vf amplitude) {
    return basis == FWL_BASIS_PERLIN    ? perlin_at(corners, amplitude)
           : basis == FWL_BASIS_SIMPLEX ? simplex_at(corners, amplitude)
                                        : corners->x;
}

FWL_INLINE void add_located_points(fwl_basis basis, const fwl_octave_job *job, uint32_t count,
                                   float *sums) {
    const fwl_octave_job own = *job;
    const vt gradients = vt_load(own.tables->gradients);
    const tally target = tally_for(job, sums);
    for (size_t i = 0; i < count; i += LANES) {
        const vf amplitude = own.amplitudes ? vf_load(own.amplitudes + i) : vf_set(own.amplitude);
        cell_corners corners;
        start_noise(basis, own.tables, gradients, place_in(own.x, i), place_in(own.y, i), amplitude,
                    &corners);
        add_to_tally(target, i, finish_noise(basis, &corners, amplitude));
    }
}

/// As the coarse octaves of a warped block mostly are.
FWL_INLINE void add_perlin_in_one_cell(const fwl_octave_job *job, uint32_t count, float *sums) {
    const fwl_anchor x = *job->anchors[0];
    const fwl_anchor y = *job->anchors[1];
    const vf amplitude = vf_set(job->amplitude);
    const tally target = tally_for(job, sums);
    const vi zero = vi_set(0);
    cell_corners shared;
    find_perlin_corners(vt_load(job->tables->gradients),
                        place_with(vi_set(x.key), vi_set(x.key_step), vf_set(0), zero),
                        place_with(vi_set(y.key), vi_set(y.key_step), vf_set(0), zero), &shared);
    for (uint32_t first = 0; first < count; first += PASS_VECTORS * LANES) {
        const size_t vectors = fwl_min_u32(PASS_VECTORS, (count - first) / LANES);
        vf t[PASS_VECTORS][2];
        for (size_t n = 0, i = first; n < vectors; n++, i += LANES) {
            t[n][0] = t_of(vi_add(vi_mul(vi_load(x.x + i), vi_set(x.per_x)), vi_set(x.fraction)));
            t[n][1] = t_of(vi_add(vi_mul(vi_load(y.x + i), vi_set(y.per_x)), vi_set(y.fraction)));
        }
        for (size_t n = 0, i = first; n < vectors; n++, i += LANES) {
            shared.x = t[n][0];
            shared.y = t[n][1];
            add_to_tally(target, i, perlin_at(&shared, amplitude));
        }
    }
}

FWL_INLINE void add_points(fwl_basis basis, const fwl_octave_job *job, uint32_t count,
                           float *sums) {
    const fwl_octave_job own = *job;
    if (!own.anchors[0]) {
        add_located_points(basis, job, count, sums);
        return;
    }
    if (basis == FWL_BASIS_PERLIN && own.anchors[0]->is_in_one_cell &&
        own.anchors[1]->is_in_one_cell) {
        add_perlin_in_one_cell(job, count, sums);
        return;
    }
    const vt gradients = vt_load(own.tables->gradients);
    const vf amplitude = vf_set(own.amplitude);
    const tally target = tally_for(job, sums);
    const bool skewed = basis == FWL_BASIS_SIMPLEX;
    const ruler rulers[] = {ruler_for(own.anchors[0]), ruler_for(own.anchors[1])};
    const int32_t *xs = own.anchors[0]->x;
    const int32_t *ys = skewed ? own.anchors[0]->y : own.anchors[1]->x;
    for (uint32_t first = 0; first < count; first += PASS_VECTORS * LANES) {
        const size_t vectors = fwl_min_u32(PASS_VECTORS, (count - first) / LANES);
        struct {
            vi key;
            vf t;
        } found[PASS_VECTORS][2];
        cell_corners corners[PASS_VECTORS];
        for (size_t n = 0, i = first; n < vectors; n++, i += LANES) {
            const vi x = vi_load(xs + i);
            const vi y = vi_load(ys + i);
            FWL_UNROLL
            for (size_t axis = 0; axis < 2; axis++) {
                const place at = measure(&rulers[axis], skewed, skewed || axis == 0 ? x : y, y);
                found[n][axis].key = at.keys[1];
                found[n][axis].t = at.t;
            }
        }
        for (size_t n = 0; n < vectors; n++) {
            start_noise(basis, own.tables, gradients,
                        place_with(found[n][0].key, rulers[0].key_step, found[n][0].t, vi_set(0)),
                        place_with(found[n][1].key, rulers[1].key_step, found[n][1].t, vi_set(0)),
                        amplitude, &corners[n]);
        }
        for (size_t n = 0, i = first; n < vectors; n++, i += LANES) {
            add_to_tally(target, i, finish_noise(basis, &corners[n], amplitude));
        }
    }
}

#define POINTS_KERNEL(name, basis)                                                                 \
    static void name(const fwl_octave_job *job, uint32_t count, float *sums) {                     \
        add_points(basis, job, count, sums);                                                       \
    }

POINTS_KERNEL(perlin_points, FWL_BASIS_PERLIN)
POINTS_KERNEL(value_points, FWL_BASIS_VALUE)
POINTS_KERNEL(simplex_points, FWL_BASIS_SIMPLEX)
POINTS_KERNEL(cell_distance_points, FWL_BASIS_CELL_DISTANCE)
POINTS_KERNEL(cell_edge_points, FWL_BASIS_CELL_EDGE)
POINTS_KERNEL(cell_value_points, FWL_BASIS_CELL_VALUE)
