// Simplex noise. The two lattice axes are 120 degrees apart and one unit long, so each cell is two
// equilateral triangles that share the diagonal from (0, 0) to (1, 1).

#define TRIANGLE_HEIGHT 0.8660254F
/// Brings the largest possible sum of three corners to just under 1.
#define SIMPLEX_SCALE 11.3F

FWL_INLINE vf simplex_corner(vt gradients, vi hash, vf x, vf y) {
    const vi word = vt_lookup(gradients, hash);
    const vf falloff = vf_max(vf_sub(vf_set(0.75F), vf_dot(x, x, y, y)), vf_set(0));
    const vf square = vf_mul(falloff, falloff);
    return vf_mul(vf_mul(square, square), vf_dot(gradient_x(word), x, gradient_y(word), y));
}

static void simplex_points(const fwl_octave_job *job, uint32_t count, float *sums) {
    const fwl_axis *us = job->x;
    const fwl_axis *vs = job->y;
    const vt gradients = vt_load(job->tables->gradients);
    const vf amplitude = vf_set(job->amplitude * SIMPLEX_SCALE);
    const vf half = vf_set(0.5F);
    for (size_t i = 0; i < count; i += LANES) {
        const vf u = vf_load(us->t + i);
        const vf v = vf_load(vs->t + i);
        const vi u_own = vi_load(us->keys[1] + i);
        const vi u_next = vi_load(us->keys[2] + i);
        const vi v_own = vi_load(vs->keys[1] + i);
        const vi v_next = vi_load(vs->keys[2] + i);
        const vf x = vf_sub(u, vf_mul(v, half));
        const vf y = vf_mul(v, vf_set(TRIANGLE_HEIGHT));
        const vf y_below_top = vf_sub(y, vf_set(TRIANGLE_HEIGHT));

        const vm lower = vf_less(v, u);
        const vi side_keys = vi_select(lower, vi_xor(u_next, v_own), vi_xor(u_own, v_next));
        const vf side_x = vf_add(x, vf_select(lower, vf_set(-1), half));
        const vf side_y = vf_select(lower, y, y_below_top);

        const vf first = simplex_corner(gradients, lattice_hash(u_own, v_own), x, y);
        const vf side =
            simplex_corner(gradients, lattice_hash(side_keys, vi_set(0)), side_x, side_y);
        const vf last =
            simplex_corner(gradients, lattice_hash(u_next, v_next), vf_sub(x, half), y_below_top);
        vf_add_to(sums + i, vf_mul(vf_add(vf_add(first, side), last), amplitude));
    }
}
