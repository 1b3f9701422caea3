// From the blended height to what follows from it: water, slope and normal.

static void amplify(float amplitude, uint32_t count, float *heights) {
    FWL_UNROLL_SOME
    for (size_t i = 0; i < count; i += LANES) {
        vf_store(heights + i,
                 limited(vf_mul_add(vf_load(heights + i), vf_set(amplitude), vf_set(0))));
    }
}

static void flood(const float *heights, float sea_level, uint32_t count, float *depths) {
    FWL_UNROLL_SOME
    for (size_t i = 0; i < count; i += LANES) {
        const vf depth = vf_sub(vf_set(sea_level), vf_load(heights + i));
        vf_store(depths + i, vf_clamp(depth, vf_set(0), vf_set(FWL_LIMIT)));
    }
}

/// Steeper rises count as this, so that their squares stay finite.
#define STEEPEST 0x1p60F

static void orient(const float *east, const float *north, uint32_t count, float *const results[4]) {
    const vf zero = vf_set(0);
    for (size_t i = 0; i < count; i += LANES) {
        const vf dx = vf_clamp(vf_load(east + i), vf_set(-STEEPEST), vf_set(STEEPEST));
        const vf dy = vf_clamp(vf_load(north + i), vf_set(-STEEPEST), vf_set(STEEPEST));
        const vf square = vf_dot(dx, dx, dy, dy);
        const vf up = vf_div(vf_set(1), vf_sqrt(vf_add(square, vf_set(1))));
        vf_store(results[0] + i, vf_sqrt(square));
        vf_store(results[1] + i, vf_sub(zero, vf_mul(dx, up)));
        vf_store(results[2] + i, vf_sub(zero, vf_mul(dy, up)));
        vf_store(results[3] + i, up);
    }
}
