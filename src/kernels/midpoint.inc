// Midpoint displacement. Stretch i of depth l is node 2^l + i, and the move of its middle is a hash
// of that node. So one point can be reached by descent, or many be made depth by depth, to the bit.

#define NODE_STEP 0x9E3779B9U

/// The hash's first multiple of each lane's number.
static const uint32_t LANE_STEPS[FWL_MAX_LANES] = {
    0 * NODE_STEP,  1 * NODE_STEP,  2 * NODE_STEP,  3 * NODE_STEP, 4 * NODE_STEP,  5 * NODE_STEP,
    6 * NODE_STEP,  7 * NODE_STEP,  8 * NODE_STEP,  9 * NODE_STEP, 10 * NODE_STEP, 11 * NODE_STEP,
    12 * NODE_STEP, 13 * NODE_STEP, 14 * NODE_STEP, 15 * NODE_STEP};

/// `hash` is the node times NODE_STEP, plus the key. `range` is scaled by 2^-31.
FWL_INLINE vf middle_of(vf left, vf right, vi hash, vf range, vi sign_mask) {
    hash = vi_mul(vi_xor(hash, vi_shift_right(hash, 16)), vi_set(0x7FEB352DU));
    hash = vi_mul(vi_xor(hash, vi_shift_right(hash, 15)), vi_set(0x846CA68BU));
    const vf middle = vf_dot(vf_add(left, right), vf_set(0.5F), vf_from_int(hash), range);
    return vf_from_bits(vi_and(vi_from_bits(middle), sign_mask));
}

/// Dropping the sign mirrors a point that falls under the line.
FWL_INLINE vi sign_mask_of(const fwl_profile *profile) {
    return vi_set(profile->stays_above ? 0x7FFFFFFFU : 0xFFFFFFFFU);
}

FWL_INLINE void locate_point(double offset, double points_per_step, int32_t *point, float *share) {
    const double along = offset * points_per_step;
    *point = (int32_t)along;
    *share = (float)(along - *point);
}

/// A float finds each sample's point or the one before, and whole numbers then settle the rest.
static void locate_short_run(const fwl_places *run, const fwl_profile *profile, int32_t *points,
                             float *shares) {
    static const float lanes[FWL_MAX_LANES] = {0, 1, 2,  3,  4,  5,  6,  7,
                                               8, 9, 10, 11, 12, 13, 14, 15};
    const uint32_t count = run->count;
    const double *given = run->offsets;
    for (size_t i = 0; given && i < count + LANES; i++) {
        shares[i] = (float)given[i];
    }
    const vf length = vf_set(profile->short_length);
    const vf per_length = vf_set(1.0 / profile->short_length);
    const vf under_rate = vf_set(profile->points_per_step * (1 - 0x1p-21));
    const vf point_count = vf_set(1 << profile->subdivisions);
    // Every offset is a whole number that a float holds, so these sums are exact.
    const vf step = vf_set(count > 1 ? run->step : 0);
    const vf last = vf_set(run->first + run->step * (count - 1));
    vf even = vf_mul_add(vf_load(lanes), step, vf_set(run->first));
    const vi whole_length = vi_set(profile->short_length);
    for (size_t i = 0; i < count; i += LANES) {
        const vf offset = given ? vf_load(shares + i) : vf_min(even, last);
        const vi point = vi_truncate(vf_mul(offset, under_rate));
        const vf rest = vf_from_int(
            vi_sub(vi_truncate(vf_mul(offset, point_count)), vi_mul(point, whole_length)));
        const vm is_past = vf_at_most(length, rest);
        vi_store(points + i, vi_select(is_past, vi_add(point, vi_set(1)), point));
        vf_store(shares + i, vf_mul(vf_select(is_past, vf_sub(rest, length), rest), per_length));
        even = vf_mul_add(step, vf_set(LANES), even);
    }
}

/// Compilers vectorise these loops, whose arithmetic is the same at any width.
static void locate_run(const fwl_places *run, double points_per_step, int32_t *restrict points,
                       float *restrict shares) {
    const int32_t count = (int32_t)fwl_round_up(run->count, LANES);
    const int32_t last = (int32_t)run->count - 1;
    const double *restrict offsets = run->offsets;
    const double first = run->first;
    const double step = run->step;
    if (offsets) {
        for (int32_t i = 0; i < count; i++) {
            locate_point(offsets[i], points_per_step, &points[i], &shares[i]);
        }
        return;
    }
    for (int32_t i = 0; i < count; i++) {
        locate_point(first + step * (i < last ? i : last), points_per_step, &points[i], &shares[i]);
    }
}

/// The line, plus the offset that lies between those of two points.
FWL_INLINE vf height_between(const fwl_profile *profile, vi point, vf share, vf left, vf right) {
    const vf along = vf_mul(vf_add(vf_from_int(point), share),
                            vf_from_bits(vi_set((127 - profile->subdivisions) << 23)));
    return vf_add(vf_mul_add(along, vf_set(profile->rise), vf_set(profile->start)),
                  vf_mul_add(vf_sub(right, left), share, left));
}

static void descend(const fwl_profile *profile, const fwl_profile_scratch *scratch, uint32_t count,
                    float *values) {
    const vi sign_mask = sign_mask_of(profile);
    for (size_t i = 0; i < count; i += LANES) {
        const vi point = vi_load(scratch->points + i);
        // The way down is the point's bits, from the top. With no subdivisions there are none.
        vi path = vi_mul(point, vi_set(UINT64_C(1) << (32 - profile->subdivisions)));
        vi node = vi_set(NODE_STEP);
        vf left = vf_set(0);
        vf right = left;
        for (uint32_t depth = 0; depth < profile->subdivisions; depth++) {
            const vf middle = middle_of(left, right, vi_add(node, vi_set(profile->key)),
                                        vf_set(profile->ranges[depth] * 0x1p-31F), sign_mask);
            const vm goes_right = vf_less(vf_from_int(path), vf_set(0));
            left = vf_select(goes_right, middle, left);
            right = vf_select(goes_right, right, middle);
            node = vi_add(vi_add(node, node), vi_select(goes_right, vi_set(NODE_STEP), vi_set(0)));
            path = vi_add(path, path);
        }
        vf_store(values + i,
                 height_between(profile, point, vf_load(scratch->shares + i), left, right));
    }
}

/// @return The offsets of the points from `first` to the one after `last`.
static const float *make_window(const fwl_profile *profile, fwl_profile_scratch *scratch,
                                uint32_t first, uint32_t last) {
    const vi sign_mask = sign_mask_of(profile);
    float *coarse = scratch->windows[0];
    vf_store(coarse, vf_set(0));
    vf_store(coarse + LANES, vf_set(0));
    for (uint32_t depth = 0; depth < profile->subdivisions; depth++) {
        const uint32_t below = profile->subdivisions - depth;
        const uint32_t stretches = (last >> below) - (first >> below) + 1;
        const vf range = vf_set(profile->ranges[depth] * 0x1p-31F);
        vi hash = vi_add(vi_load(LANE_STEPS),
                         vi_set(((1U << depth) + (first >> below)) * NODE_STEP + profile->key));
        float *fine = scratch->windows[~depth & 1];
        for (size_t i = 0; i < stretches; i += LANES) {
            const vf left = vf_load(coarse + i);
            vf_store_pairs(fine + 2 * i, left,
                           middle_of(left, vf_load(coarse + i + 1), hash, range, sign_mask));
            hash = vi_add(hash, vi_set(LANES * NODE_STEP));
        }
        // The last vector has stored the end point, unless it ended just before that.
        if (stretches % LANES == 0) {
            fine[2 * (size_t)stretches] = coarse[stretches];
        }
        coarse = fine + (first >> (below - 1) & 1);
    }
    return coarse;
}

static void read_window(const fwl_profile *given, const fwl_profile_scratch *scratch,
                        const float *window, uint32_t count, float *restrict values) {
    enum { TABLE = 16 };
    const fwl_profile profile = *given;
    const int32_t *points = scratch->points;
    const int32_t first = points[0];
    for (size_t i = 0; i < count; i += LANES) {
        const vi point = vi_load(points + i);
        const float *near = window + (points[i] - first);
        const vi index = vi_sub(point, vi_set(points[i]));
        vf ends[2];
        if (LANES >= 8 && points[i + LANES - 1] - points[i] < TABLE) {
            ends[0] =
                vf_from_bits(vt_lookup(vt_load((const uint32_t *)near), vi_shift_left(index, 28)));
            ends[1] = vf_from_bits(
                vt_lookup(vt_load((const uint32_t *)(near + 1)), vi_shift_left(index, 28)));
        } else {
            ends[0] = vf_gather(near, index);
            ends[1] = vf_gather(near + 1, index);
        }
        vf_store(values + i,
                 height_between(&profile, point, vf_load(scratch->shares + i), ends[0], ends[1]));
    }
}

static void sample_profile(const fwl_profile *profile, const fwl_places *run,
                           fwl_profile_scratch *scratch, float *values) {
    if (profile->short_length > 0) {
        locate_short_run(run, profile, scratch->points, scratch->shares);
    } else {
        locate_run(run, profile->points_per_step, scratch->points, scratch->shares);
    }
    const uint32_t first = (uint32_t)scratch->points[0];
    const uint32_t last = (uint32_t)scratch->points[run->count - 1];
    if (run->is_rising && run->count > LANES &&
        last - first < fwl_min_u32(run->count * profile->subdivisions, FWL_PROFILE_WINDOW - 4)) {
        read_window(profile, scratch, make_window(profile, scratch, first, last), run->count,
                    values);
    } else {
        descend(profile, scratch, run->count, values);
    }
}
