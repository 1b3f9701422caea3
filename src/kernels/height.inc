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

/// In degrees, for a tangent from 0 to 1. The Taylor series about 22.5 degrees is within 0.001.
FWL_INLINE vf arctangent(vf tangent) {
    const vf middle = vf_set(0.41421356F);
    const vf t = vf_div(vf_sub(tangent, middle), vf_mul_add(tangent, middle, vf_set(1)));
    const vf square = vf_mul(t, t);
    vf sum = vf_mul_add(square, vf_set(1.0F / 9), vf_set(-1.0F / 7));
    sum = vf_mul_add(sum, square, vf_set(1.0F / 5));
    sum = vf_mul_add(sum, square, vf_set(-1.0F / 3));
    sum = vf_mul_add(sum, square, vf_set(1));
    const vf degrees = vf_mul_add(vf_mul(sum, t), vf_set(57.29578F), vf_set(22.5F));
    return vf_max(degrees, vf_set(0));
}

static void bearing(const float *east, const float *north, uint32_t count, float *degrees) {
    const vf zero = vf_set(0);
    for (size_t i = 0; i < count; i += LANES) {
        const vf x = vf_load(east + i);
        const vf y = vf_load(north + i);
        vf angle = arctangent(divide(vf_min(vf_abs(x), vf_abs(y)), vf_max(vf_abs(x), vf_abs(y))));
        angle = vf_select(vf_less(vf_abs(y), vf_abs(x)), vf_sub(vf_set(90), angle), angle);
        angle = vf_select(vf_less(y, zero), vf_sub(vf_set(180), angle), angle);
        angle = vf_select(vf_less(x, zero), vf_sub(vf_set(360), angle), angle);
        vf_store(degrees + i, vf_select(vf_less(angle, vf_set(360)), angle, zero));
    }
}
