// Cellular noise: each lattice cell holds one site, and a sample looks at the nine cells round it.

/// A site lies within this distance of its cell's centre along each axis.
#define JITTER 0.45F
/// No site outside the nine cells is nearer. Distances stop here, so they never jump.
#define SEARCH_REACH (1.5F - JITTER)

typedef struct site {
    vi hash;
    vf x, y; ///< From the centre of its cell.
} site;

typedef struct nearest_sites {
    vf first, second; ///< Squared distances.
    vi hash;          ///< Of the first.
} nearest_sites;

/// Only the high bits of a lattice hash are well mixed; this makes the rest so.
FWL_INLINE vi stir(vi hash) {
    return vi_mul(vi_xor(hash, vi_shift_right(hash, 15)), vi_set(0x2C1B3C6D));
}

FWL_INLINE site site_at(vi column_key, vi row_key) {
    const vi first = lattice_hash(column_key, row_key);
    const vi second = stir(first);
    const vf scale = vf_set(JITTER * 0x1p-31F);
    return (site){second, vf_mul(vf_from_int(first), scale), vf_mul(vf_from_int(second), scale)};
}

FWL_INLINE nearest_sites no_sites(void) {
    return (nearest_sites){vf_set(16), vf_set(16), vi_set(0)};
}

FWL_INLINE void offer_site(nearest_sites *nearest, fwl_basis basis, vf square, vi hash) {
    if (basis == FWL_BASIS_CELL_VALUE) {
        nearest->hash = vi_select(vf_less(square, nearest->first), hash, nearest->hash);
    } else if (basis == FWL_BASIS_CELL_EDGE) {
        nearest->second = vf_min(vf_max(square, nearest->first), nearest->second);
    }
    nearest->first = vf_min(square, nearest->first);
}

FWL_INLINE vf cellular_sample(nearest_sites nearest, fwl_basis basis) {
    if (basis == FWL_BASIS_CELL_VALUE) {
        return vf_mul(vf_from_int(stir(nearest.hash)), vf_set(0x1p-31F));
    }
    vf distance = vf_min(vf_sqrt(nearest.first), vf_set(SEARCH_REACH));
    if (basis == FWL_BASIS_CELL_EDGE) {
        distance = vf_sub(vf_min(vf_sqrt(nearest.second), vf_set(SEARCH_REACH)), distance);
    }
    return vf_mul_add(distance, vf_set(2 / SEARCH_REACH), vf_set(-1));
}

/// From a sample at `t` to the centre of the cell before (0), its own (1) or the one after (2).
FWL_INLINE vf to_centre(size_t neighbour, vf t) {
    return vf_sub(vf_set((float)neighbour - 0.5F), t);
}

FWL_INLINE vf cellular_at(fwl_basis basis, place x, place y, vf amplitude) {
    nearest_sites nearest = no_sites();
    FWL_UNROLL
    for (size_t n = 0; n < 9; n++) {
        const site found = site_at(x.keys[n % 3], y.keys[n / 3]);
        const vf dx = vf_add(found.x, to_centre(n % 3, x.t));
        const vf dy = vf_add(found.y, to_centre(n / 3, y.t));
        offer_site(&nearest, basis, vf_dot(dx, dx, dy, dy), found.hash);
    }
    return vf_mul(cellular_sample(nearest, basis), amplitude);
}

/// Down a column within one cell, the sites and their distances along x stay the same.
FWL_INLINE void cellular_grid(const fwl_octave_job *job, fwl_basis basis, uint32_t stride,
                              uint32_t rows, float *sums) {
    const fwl_axis *x = job->x;
    const fwl_axis *y = job->y;
    const vf amplitude = vf_set(job->amplitude);
    const tally target = tally_for(job, sums);
    for (uint32_t first = 0, end = 0; first < rows; first = end) {
        end = end_of_cell(y, first, rows);
        for (size_t i = 0; i < stride; i += LANES) {
            site sites[9];
            vf dx_squared[9];
            FWL_UNROLL
            for (size_t n = 0; n < 9; n++) {
                sites[n] = site_at(vi_load(x->keys[n % 3] + i), vi_set(y->keys[n / 3][first]));
                const vf dx = vf_add(sites[n].x, to_centre(n % 3, vf_load(x->t + i)));
                dx_squared[n] = vf_mul(dx, dx);
            }
            for (size_t row = first; row < end; row++) {
                nearest_sites nearest = no_sites();
                FWL_UNROLL
                for (size_t n = 0; n < 9; n++) {
                    const vf dy = vf_add(sites[n].y, to_centre(n / 3, vf_set(y->t[row])));
                    offer_site(&nearest, basis, vf_mul_add(dy, dy, dx_squared[n]), sites[n].hash);
                }
                add_to_tally(target, row * stride + i,
                             vf_mul(cellular_sample(nearest, basis), amplitude));
            }
        }
    }
}

#define CELLULAR_GRID(name, basis)                                                                 \
    static void name(const fwl_octave_job *job, uint32_t stride, uint32_t rows, float *sums) {     \
        cellular_grid(job, basis, stride, rows, sums);                                             \
    }

CELLULAR_GRID(cell_distance_grid, FWL_BASIS_CELL_DISTANCE)
CELLULAR_GRID(cell_edge_grid, FWL_BASIS_CELL_EDGE)
CELLULAR_GRID(cell_value_grid, FWL_BASIS_CELL_VALUE)
