// From the heights of streams to ground: worn crests, sediment, and strata.

/// The share of a hollow that what falls into it fills.
#define DEPOSITION 0.3F

FWL_INLINE vf blurred_row(const float *middle) {
    const vf own = vf_load(middle);
    return vf_add(vf_add(vf_load(middle - 1), vf_load(middle + 1)), vf_add(own, own));
}

FWL_INLINE vf blurred_at(const float *middle, size_t stride) {
    return vf_dot(vf_add(blurred_row(middle - stride), blurred_row(middle + stride)),
                  vf_set(1.0F / 16), blurred_row(middle), vf_set(1.0F / 8));
}

static void blur(const float *values, uint32_t stride, uint32_t count, float *results) {
    for (size_t i = 0; i < count; i += LANES) {
        vf_store(results + i, blurred_at(values + i, stride));
    }
}

static void weather(const fwl_weathering_job *job) {
    const vf zero = vf_set(0);
    const vf one = vf_set(1);
    for (size_t i = 0; i < job->count; i += LANES) {
        const float *heights = job->heights + i;
        const vf own = vf_load(heights);
        const vf base = vf_load(job->envelope + i);
        const vf softness = vf_unit(vf_mul(vf_sub(one, vf_load(job->hardness + i)), vf_set(8)));
        const vf carved = vf_select(vf_less(zero, base), softness, zero);
        const vf smooth = blurred_at(job->blurred + i, job->stride);
        const vf floor = blurred_at(job->floors + i, job->stride);
        const vf rounding = vf_max(vf_load(job->rounding + i), zero);
        // Crests are worn down, and what falls from them gathers in the hollows.
        const vf moved = vf_select(vf_less(smooth, own),
                                   vf_div(rounding, vf_add(rounding, vf_set(4 * job->spacing))),
                                   vf_mul(vf_sub(one, floor), vf_set(DEPOSITION)));
        // Land stays clear of the sea.
        const vf height = vf_max(vf_mul_add(vf_sub(smooth, own), moved, own),
                                 vf_min(base, vf_set(job->spacing / 32)));
        const vf change = vf_mul(vf_sub(height, base), carved);
        vf_store(job->results[FWL_SURFACE_OFFSET] + i, vf_max(change, zero));
        vf_store(job->results[FWL_SURFACE_SHARE] + i,
                 vf_div(vf_max(vf_sub(zero, change), zero), vf_max(base, vf_set(FLT_MIN))));
        vf_store(job->results[FWL_SURFACE_STRATA] + i,
                 vf_mul(vf_mul(carved, vf_unit(vf_load(job->strata + i))), vf_sub(one, floor)));

        const vf east = vf_sub(vf_load(heights + 1), vf_load(heights - 1));
        const vf north = vf_sub(vf_load(heights + job->stride), vf_load(heights - job->stride));
        const vf slope =
            vf_mul(vf_sqrt(vf_dot(east, east, north, north)), vf_set(0.5F / job->spacing));
        const vf crest =
            vf_mul(vf_sub(vf_load(job->blurred + i), smooth), vf_set(3 / job->spacing));
        const vf curvature = vf_mul(carved, vf_div(crest, vf_add(vf_abs(crest), vf_set(0.15F))));
        const vf alluvium =
            vf_mul(vf_mul(floor, carved), vf_unit(vf_mul_add(slope, vf_set(-3), vf_set(1.3F))));
        const vf root = blurred_at(job->roots + i, job->stride);
        vf_store(job->results[FWL_SURFACE_SEDIMENT] + i,
                 vf_unit(vf_sub(alluvium, vf_min(curvature, zero))));
        vf_store(job->results[FWL_SURFACE_WETNESS] + i,
                 vf_div(root, vf_add(root, vf_mul_add(slope, vf_set(2000), vf_set(200)))));
        vf_store(job->results[FWL_SURFACE_CURVATURE] + i, curvature);
    }
}

/// From 0 to 1 and back over each whole number, with no crease.
FWL_INLINE vf smooth_wave(vf a) {
    const vf t = vf_abs(vf_mul_add(vf_sub(a, vf_floor(a)), vf_set(2), vf_set(-1)));
    return vf_mul(vf_mul(t, t), vf_mul_add(t, vf_set(-2), vf_set(3)));
}

/// Benches and cliffs: how far to move a height, in strata. A slope keeps its direction.
FWL_INLINE vf terrace(vf height) {
    // Strata differ in thickness.
    const vf depth = vf_mul_add(smooth_wave(vf_mul(height, vf_set(0.37F))), vf_set(0.4F), height);
    const vf t = vf_sub(depth, vf_floor(depth));
    const vf cliff = vf_unit(vf_mul_add(t, vf_set(4), vf_set(-1.5F)));
    const vf step = vf_mul(vf_mul(cliff, cliff), vf_mul_add(cliff, vf_set(-2), vf_set(3)));
    return vf_mul(vf_sub(step, t), vf_min(vf_mul(height, vf_set(0.35F)), vf_set(0.7F)));
}

static void shape_ground(const fwl_shaping_job *job) {
    const vf zero = vf_set(0);
    const vf sea = vf_set(job->sea_level);
    for (size_t i = 0; i < job->count; i += LANES) {
        const vf base = vf_load(job->base + i);
        const vf rise = vf_sub(base, sea);
        // The change fades out at the shore, which so stays where it was.
        const vf change = vf_sub(vf_load(job->offsets + i), vf_mul(vf_load(job->shares + i), rise));
        const vf most = vf_mul(vf_max(rise, zero), vf_set(16));
        vf height = vf_add(base, vf_select(vf_less(zero, rise), vf_min(change, most), zero));
        const vf strata = vf_load(job->strata + i);
        if (vm_any(vf_less(zero, strata))) {
            const vf depth = vf_mul(vf_max(vf_sub(height, sea), zero), vf_set(1 / job->stratum));
            height = vf_mul_add(vf_mul(terrace(depth), vf_set(job->stratum)), strata, height);
        }
        vf_store(job->heights + i, vf_add(limited(height), zero));
    }
}
