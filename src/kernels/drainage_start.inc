// The nodes before any stream cuts: the envelope and the rock at each, and their places.

/// At a hardness of a half.
#define ERODIBILITY 5.5F
/// A hillslope's length is the geometric mean of this and the rounding.
#define HILLSLOPE 200.0F

FWL_INLINE vf within_cell(const fwl_drainage_start *job, size_t part, size_t i, vf east) {
    const float *south = job->cells[part] + i;
    const float *north = south + job->stride;
    const vf low = vf_mul_add(vf_sub(vf_load(south + 1), vf_load(south)), east, vf_load(south));
    const vf high = vf_mul_add(vf_sub(vf_load(north + 1), vf_load(north)), east, vf_load(north));
    return vf_mul_add(vf_sub(high, low), vf_set(job->north), low);
}

FWL_INLINE void start_in_cells(const fwl_drainage_start *job, size_t i, vf east,
                               vf parts[FWL_START_PARTS]) {
    const vf zero = vf_set(0);
    const vf one = vf_set(1);
    const float *south = job->cells[FWL_CELL_HEIGHT] + i;
    const float *north = south + job->stride;
    const vf rising = vf_sub(vf_load(north + 1), vf_load(south));
    const vf falling = vf_sub(vf_load(north), vf_load(south + 1));
    const vf highest = vf_max(vf_max(vf_load(south), vf_load(south + 1)),
                              vf_max(vf_load(north), vf_load(north + 1)));
    const vf height = within_cell(job, FWL_CELL_HEIGHT, i, east);
    // Rounding can take a mixture just past its bounds.
    const vf hardness = vf_min(within_cell(job, FWL_CELL_HARDNESS, i, east), one);
    const vf rounding = vf_max(within_cell(job, FWL_CELL_ROUNDING, i, east), zero);
    const vf land = vf_max(height, vf_mul_add(highest, vf_set(job->caution), height));
    parts[FWL_START_ENVELOPE] = vf_select(vf_less(zero, height), height, zero);
    parts[FWL_START_GRADIENT] =
        vf_mul(vf_sqrt(vf_mul(vf_dot(rising, rising, falling, falling), vf_set(0.5F))),
               vf_set(0.5F / job->spacing));
    parts[FWL_START_ERODIBILITY] =
        vf_div(vf_mul(vf_set(ERODIBILITY), vf_sub(one, hardness)), hardness);
    parts[FWL_START_TALUS] = within_cell(job, FWL_CELL_TALUS, i, east);
    parts[FWL_START_CREST] = vf_div(vf_set(job->spacing * job->spacing / 2), vf_add(rounding, one));
    parts[FWL_START_HILLSLOPE] = vf_sqrt(vf_mul(rounding, vf_set(HILLSLOPE)));
    parts[FWL_START_HEIGHT] = vf_select(vf_less(zero, land), vf_set(FWL_UNDRAINED), zero);
}

static void start_drainage(const fwl_drainage_start *job) {
    for (size_t i = 0; i < job->count; i += LANES) {
        // The last vector overlaps the one before it.
        const size_t first = i + LANES <= job->count ? i : job->count - LANES;
        vf even[FWL_START_PARTS];
        vf odd[FWL_START_PARTS];
        start_in_cells(job, first, vf_set(job->east), even);
        start_in_cells(job, first, vf_set(job->east + 0.5F), odd);
        for (size_t part = 0; part < FWL_START_PARTS; part++) {
            vf_store_pairs(job->results[part] + 2 * first, even[part], odd[part]);
        }
    }
}

/// Brings offsets within `most` of their places, and to whole numbers, and multiplies by `unit`.
static void hold_nodes(uint32_t count, float most, float unit, float *x, float *y) {
    for (size_t i = 0; i < count; i += LANES) {
        const vf east = vf_load(x + i);
        const vf north = vf_load(y + i);
        const vf share =
            vf_div(vf_set(most), vf_max(vf_sqrt(vf_dot(east, east, north, north)), vf_set(most)));
        vf_store(x + i, vf_mul(vf_from_int(vi_truncate(vf_mul(east, share))), vf_set(unit)));
        vf_store(y + i, vf_mul(vf_from_int(vi_truncate(vf_mul(north, share))), vf_set(unit)));
    }
}
