// Any noise over a list of points.

FWL_INLINE vf noise_at(fwl_basis basis, const fwl_noise_tables *tables, vt gradients, place x,
                       place y, vf amplitude) {
    switch (basis) {
    case FWL_BASIS_PERLIN:
        return perlin_at(gradients, x, y, amplitude);
    case FWL_BASIS_VALUE:
        return value_at(tables, x, y, amplitude);
    case FWL_BASIS_SIMPLEX:
        return simplex_at(gradients, x, y, amplitude);
    default:
        return cellular_at(basis, x, y, amplitude);
    }
}

FWL_INLINE void add_points(fwl_basis basis, const fwl_octave_job *job, uint32_t count,
                           float *sums) {
    const fwl_octave_job own = *job;
    const vt gradients = vt_load(own.tables->gradients);
    const vf amplitude = vf_set(own.amplitude);
    const tally target = tally_for(job, sums);
    if (!own.anchors[0]) {
        for (size_t i = 0; i < count; i += LANES) {
            add_to_tally(target, i, 0,
                         noise_at(basis, own.tables, gradients, place_in(own.x, i),
                                  place_in(own.y, i), amplitude));
        }
        return;
    }
    const bool skewed = basis == FWL_BASIS_SIMPLEX;
    const ruler first = ruler_for(own.anchors[0]);
    const ruler second = ruler_for(own.anchors[1]);
    const int32_t *xs = own.anchors[0]->x;
    const int32_t *ys = skewed ? own.anchors[0]->y : own.anchors[1]->x;
    for (size_t i = 0; i < count; i += LANES) {
        const vi x = vi_load(xs + i);
        const vi y = vi_load(ys + i);
        add_to_tally(target, i, 0,
                     noise_at(basis, own.tables, gradients, measure(&first, skewed, x, y),
                              measure(&second, skewed, skewed ? x : y, y), amplitude));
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
