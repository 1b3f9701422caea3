// What happens to noise after the lattice: folding octaves, even spread, range and warp.

/// The fold at zero is rounded over this much of the noise, so that it leaves no crease.
#define FOLD_WIDTH 0.04F

/// |n| with a parabola at the bottom: 0 at 0, and 1 at 1.
FWL_INLINE vf soft_fold(vf n) {
    const vf size = vf_abs(n);
    const vf inside = vf_min(size, vf_set(FOLD_WIDTH));
    const vf curved = vf_mul(vf_mul(inside, inside), vf_set(0.5F / FOLD_WIDTH));
    return vf_mul(vf_add(vf_sub(size, inside), curved), vf_set(1 / (1 - FOLD_WIDTH / 2)));
}

static void add_billow(const float *octave, float amplitude, uint32_t count, float *sums) {
    for (size_t i = 0; i < count; i += LANES) {
        const vf fold = soft_fold(vf_load(octave + i));
        vf_add_to(sums + i, vf_mul_add(fold, vf_set(2 * amplitude), vf_set(-amplitude)));
    }
}

/// Finer ridges grow on the coarser ones, and have this share of their strength in the valleys.
#define VALLEY_DETAIL 0.375F

static void add_ridged(const float *octave, float amplitude, uint32_t count, float *masks,
                       float *sums) {
    for (size_t i = 0; i < count; i += LANES) {
        const vf peak = vf_sub(vf_set(1), soft_fold(vf_load(octave + i)));
        const vf ridge = vf_mul(vf_mul(peak, peak), vf_load(masks + i));
        const vf eased = vf_mul(ridge, vf_sub(vf_set(2), ridge));
        vf_store(masks + i, vf_mul_add(eased, vf_set(1 - VALLEY_DETAIL), vf_set(VALLEY_DETAIL)));
        vf_add_to(sums + i, vf_mul_add(ridge, vf_set(2 * amplitude), vf_set(-amplitude)));
    }
}

typedef struct value_range {
    vf low, high, middle, half_width;
} value_range;

FWL_INLINE value_range value_range_of(float low, float high) {
    return (value_range){vf_set(low), vf_set(high), vf_set((high + low) * 0.5F),
                         vf_set((high - low) * 0.5F)};
}

FWL_INLINE vf within_range(const value_range *range, vf noise) {
    return vf_clamp(vf_mul_add(noise, range->half_width, range->middle), range->low, range->high);
}

/// Neighbouring samples mostly read neighbouring knots, which then fit a register. That is several
/// times as fast as gathering. `start` is the first of those knots, and follows the samples.
FWL_INLINE bool pick_knots(const fwl_spread *spread, const uint32_t *segments, uint32_t *start,
                           vf knots[3]) {
    vi slot = vi_sub(vi_load(segments), vi_set(*start));
    if (!is_under_lanes(slot)) {
        const uint32_t middle = fwl_max_u32(segments[LANES / 2], LANES / 2);
        *start = fwl_min_u32(middle - LANES / 2, FWL_SPREAD_SEGMENTS + 1 - LANES);
        slot = vi_sub(vi_load(segments), vi_set(*start));
        if (!is_under_lanes(slot)) {
            return false;
        }
    }
    FWL_UNROLL
    for (size_t n = 0; n < 3; n++) {
        knots[n] = vf_pick(spread->knots + *start + n, slot);
    }
    return true;
}

static void spread_evenly(const fwl_spread *spread, float low, float high, uint32_t count,
                          float *values) {
    const value_range wanted = value_range_of(low, high);
    const vf least = vf_set(spread->low);
    const vf scale = vf_set(spread->segments_per_unit);
    uint32_t start = 0;
    for (uint32_t first = 0; first < count; first += FWL_STRIP) {
        float *strip = values + first;
        const size_t length = fwl_min_u32(FWL_STRIP, count - first);
        uint32_t segments[FWL_STRIP];
        for (size_t i = 0; i < length; i += LANES) {
            const vf along = vf_mul(vf_sub(vf_load(strip + i), least), scale);
            const vf within = vf_clamp(along, vf_set(0), vf_set(FWL_SPREAD_SEGMENTS));
            const vi segment = vi_truncate(within);
            vi_store(segments + i, segment);
            vf_store(strip + i, vf_sub(within, vf_from_int(segment)));
        }
        for (size_t i = 0; i < length; i += LANES) {
            vf knots[3];
            if (LANES < 16 || !pick_knots(spread, segments + i, &start, knots)) {
                vf_gather_three(spread->knots, segments + i, knots);
            }
            const spline_weights weights = quadratic_spline(vf_load(strip + i), vf_set(1));
            vf_store(strip + i,
                     within_range(&wanted, spline_sum(knots[0], knots[1], knots[2], weights)));
        }
    }
}

static void map_to_range(float low, float high, uint32_t count, float *values) {
    const value_range range = value_range_of(low, high);
    FWL_UNROLL_SOME
    for (size_t i = 0; i < count; i += LANES) {
        vf_store(values + i, within_range(&range, vf_load(values + i)));
    }
}

static uint32_t displace(const float *values, float amount, int32_t origin, uint32_t count,
                         int32_t *offsets) {
    vf reach = vf_set(0);
    FWL_UNROLL_SOME
    for (size_t i = 0; i < count; i += LANES) {
        const vf value = vf_clamp(vf_load(values + i), vf_set(-1), vf_set(1));
        const vi push = vi_truncate(vf_mul(value, vf_set(amount)));
        const vi offset = vi_add(vi_sub(vi_load(offsets + i), vi_set(origin)), push);
        vi_store(offsets + i, offset);
        reach = vf_max(vf_abs(vf_from_int(offset)), reach);
    }
    float reaches[LANES];
    vf_store(reaches, reach);
    uint32_t largest = 0;
    for (size_t lane = 0; lane < LANES; lane++) {
        largest = fwl_max_u32(largest, (uint32_t)(int32_t)reaches[lane]);
    }
    // A float has 24 bits.
    return largest + (largest >> 23);
}
