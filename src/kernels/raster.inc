// Rasterising a hexagonal lattice's triangles, and laying cones on them.

/// Behind its apex a cone falls faster than ahead of it, by twice this share.
#define CONE_BIAS 0.5F

/// Sets the cells at `x` that lie in each lane's triangle, whose corners go anticlockwise. Places
/// are small whole numbers, so the test is exact.
FWL_INLINE void cover(const fwl_raster_job *job, const ptrdiff_t corners[3], vf x,
                      vf values[FWL_VERTEX_X]) {
    vf east[3];
    vf north[3];
    FWL_UNROLL
    for (size_t n = 0; n < 3; n++) {
        east[n] = vf_sub(vf_load(job->vertices[FWL_VERTEX_X] + corners[n]), x);
        north[n] = vf_sub(vf_load(job->vertices[FWL_VERTEX_Y] + corners[n]), vf_set(job->y));
    }
    const vf a = vf_sub(vf_mul(east[1], north[2]), vf_mul(north[1], east[2]));
    const vf b = vf_sub(vf_mul(east[2], north[0]), vf_mul(north[2], east[0]));
    const vf c = vf_sub(vf_mul(east[0], north[1]), vf_mul(north[0], east[1]));
    const vm is_inside = vf_at_most(vf_set(0), vf_min(vf_min(a, b), c));
    if (!vm_any(is_inside)) {
        return;
    }
    const vf per_whole = vf_div(vf_set(1), vf_max(vf_add(vf_add(a, b), c), vf_set(1)));
    FWL_UNROLL
    for (size_t part = 0; part < FWL_VERTEX_X; part++) {
        const float *from = job->vertices[part];
        const vf sum =
            vf_mul_add(vf_load(from + corners[2]), c,
                       vf_dot(vf_load(from + corners[0]), a, vf_load(from + corners[1]), b));
        values[part] = vf_select(is_inside, vf_mul(sum, per_whole), values[part]);
    }
}

/// Every second cell lies as the last does, one node further on. So the lanes read their triangles
/// side by side, and each tries the three below and the three above that it can lie in.
FWL_INLINE void find_cells(const fwl_raster_job *job, ptrdiff_t first, ptrdiff_t parity,
                           vf values[FWL_VERTEX_X]) {
    const ptrdiff_t stride = (ptrdiff_t)job->stride;
    const vf x = vf_mul(vf_mul_add(lane_numbers(), vf_set(2), vf_set(2 * first + parity)),
                        vf_set(job->cell));
    // In half spacings, as are the corners' places.
    const ptrdiff_t middle = 2 * first + parity + job->starts_odd;
    for (ptrdiff_t strip = -1; strip <= 0; strip++) {
        FWL_UNROLL
        for (ptrdiff_t n = -1; n <= 1; n++) {
            const ptrdiff_t tip = middle + n;
            const bool points_up = ((tip + strip + job->is_odd) & 1) != 0;
            const ptrdiff_t base = (strip + !points_up) * stride;
            const ptrdiff_t left = base + (tip + 3) / 2 - 2;
            const ptrdiff_t corners[] = {left + !points_up, left + points_up,
                                         (strip + points_up) * stride + (tip + 2) / 2 - 1};
            cover(job, corners, x, values);
        }
    }
}

static void rasterise(const fwl_raster_job *job) {
    for (size_t i = 0; i < job->count; i += LANES) {
        // The last vector overlaps the one before it.
        const size_t first = i + LANES <= job->count ? i : job->count - LANES;
        vf even[FWL_VERTEX_X] = {vf_set(0), vf_set(0), vf_set(0)};
        vf odd[FWL_VERTEX_X] = {vf_set(0), vf_set(0), vf_set(0)};
        find_cells(job, (ptrdiff_t)first, 0, even);
        find_cells(job, (ptrdiff_t)first, 1, odd);
        for (size_t part = 0; part < FWL_VERTEX_X; part++) {
            vf_store_pairs(job->results[part] + 2 * first, even[part], odd[part]);
        }
    }
}

static void lay_cone(const fwl_cone_job *job) {
    const fwl_cone cone = job->cone;
    const int32_t side = (int32_t)job->side;
    const size_t west = (size_t)fwl_clamp(cone.x - cone.radius, 0, side) / LANES * LANES;
    const size_t east = (size_t)fwl_clamp(cone.x + cone.radius + 1, 0, side);
    const int32_t north = (int32_t)fwl_clamp(cone.y + cone.radius + 1, 0, side);
    for (int32_t row = (int32_t)fwl_clamp(cone.y - cone.radius, 0, side); row < north; row++) {
        const vf y = vf_set((float)row - cone.y);
        for (size_t column = west; column < east; column += LANES) {
            const size_t i = (size_t)row * job->stride + column;
            const vf x = vf_add(lane_numbers(), vf_set((float)column - cone.x));
            const vf direct = vf_sqrt(vf_dot(x, x, y, y));
            const vf ahead = vf_dot(x, vf_set(cone.east), y, vf_set(cone.north));
            const vf distance = vf_mul_add(vf_sub(direct, ahead), vf_set(CONE_BIAS), direct);
            const vf top = vf_sub(vf_set(cone.height), vf_mul(distance, vf_set(cone.fall)));
            // Over a drop, it is no deeper than it could be on level ground.
            const vf depth =
                vf_min(vf_sub(top, vf_load(job->heights + i)),
                       vf_mul(vf_sub(vf_set(cone.radius), distance), vf_set(cone.fall)));
            const vf left = vf_unit(
                vf_mul_add(vf_load(job->roots + i), vf_set(-1 / cone.largest_root), vf_set(1.5F)));
            const vf laid = vf_mul(vf_max(depth, vf_set(0)), left);
            vf_store(job->depths + i, vf_max(vf_load(job->depths + i), laid));
        }
    }
}
