// About how far a sample is from the edge of a patch or a streak. `u` runs along the shape's own
// axis, and `v` across it.

/// A streak's ends have this share of its width, so that they do not break up into single tiles.
#define TIP_WIDTH 0.35F

FWL_INLINE vf from_streak(const fwl_shape *shape, vf u, vf v) {
    const vf half = vf_set(shape->half_size);
    const vf t = vf_clamp(vf_div(u, half), vf_set(-1), vf_set(1));
    const vf square = vf_mul(t, t);
    const vf bend = vf_mul_add(t, vf_set(shape->bends[1]), vf_set(shape->bends[0]));
    const vf across = vf_sub(v, vf_mul(vf_mul(square, bend), half));
    const vf slope =
        vf_mul(t, vf_mul_add(t, vf_set(3 * shape->bends[1]), vf_set(2 * shape->bends[0])));
    const vf beyond = vf_max(vf_sub(vf_abs(u), half), vf_set(0));
    const vf apart = vf_div(vf_mul(across, across), vf_mul_add(slope, slope, vf_set(1)));
    const vf taper = vf_mul_add(square, vf_set(TIP_WIDTH - 1), vf_set(1));
    return vf_sub(vf_sqrt(vf_mul_add(beyond, beyond, apart)),
                  vf_mul(taper, vf_set(shape->half_width)));
}

FWL_INLINE vf from_patch(const fwl_shape *shape, vf u, vf v, vf distance) {
    const vf half = vf_set(shape->half_size);
    const vf length = vf_max(distance, vf_set(1.0F / FWL_UNIT));
    const vf p = vf_div(u, length);
    const vf q = vf_div(v, length);
    const vf twice = vf_sub(vf_mul(p, p), vf_mul(q, q));
    const vf thrice =
        vf_dot(vf_mul(p, vf_mul_add(twice, vf_set(2), vf_set(-1))), vf_set(shape->bends[1]),
               vf_mul(q, vf_mul_add(twice, vf_set(2), vf_set(1))), vf_set(shape->bends[2]));
    const vf swell = vf_mul_add(twice, vf_set(shape->bends[0]), thrice);
    // The swell fades towards the middle, where the angle means nothing.
    return vf_sub(distance, vf_mul_add(vf_min(distance, half), swell, half));
}

static void add_shape(const fwl_shape *shape, const float *east, float north, uint32_t count,
                      float *values) {
    const fwl_shape own = *shape;
    const vf y = vf_set(north);
    for (size_t i = 0; i < count; i += LANES) {
        const vf x = vf_load(east + i);
        const vf u = vf_dot(x, vf_set(own.cosine), y, vf_set(own.sine));
        const vf v = vf_dot(y, vf_set(own.cosine), x, vf_set(-own.sine));
        const vf distance = vf_sqrt(vf_dot(x, x, y, y));
        const vf edge = own.is_streak ? from_streak(&own, u, v) : from_patch(&own, u, v, distance);
        const vf bounded = vf_max(edge, vf_sub(distance, vf_set(own.radius)));
        vf_store(values + i, vf_min(bounded, vf_load(values + i)));
    }
}
