// Carving rivers, lakes and their valleys. A piece whose banks do not reach a sample changes no
// bit of it, so the caller may leave such pieces out, or in.

/// Within this squared distance of a course, the water has that course's own height.
#define MIDSTREAM 1e-4F
/// A valley's mean slope while it is shallow. It steepens as it nears its widest.
#define VALLEY_SLOPE 0.16F

/// What the pieces so far say of a vector of samples.
typedef struct waters {
    vf weights, surfaces, floors; ///< The last two are sums by weight.
    vf to_water, to_floor;        ///< From the nearest edge of each; negative inside.
    vf half_width, surface;       ///< Of the nearest.
    vf depth, flow;
} waters;

FWL_INLINE vf vf_unit(vf a) {
    return vf_clamp(a, vf_set(0), vf_set(1));
}

FWL_INLINE void add_channel(waters *sum, const fwl_piece *piece, vm is_wet, vf across) {
    const vf shape = vf_sub(vf_set(1), vf_mul(across, across));
    const vf depth = vf_mul(shape, vf_set(piece->depth));
    sum->depth = vf_select(is_wet, vf_max(sum->depth, depth), sum->depth);
    sum->flow = vf_select(is_wet, vf_max(sum->flow, vf_set(piece->flow)), sum->flow);
}

/// `shrink` narrows a lake, which makes its shore ragged.
FWL_INLINE void add_piece(waters *sum, const fwl_piece *piece, vf x, vf y, vf shrink, vf valley,
                          vf per_valley) {
    const vf east = vf_set(piece->east);
    const vf north = vf_set(piece->north);
    x = vf_sub(x, vf_set(piece->x));
    y = vf_sub(y, vf_set(piece->y));
    const vf t = vf_unit(vf_mul(vf_dot(x, east, y, north), vf_set(piece->inverse_square)));
    x = vf_sub(x, vf_mul(t, east));
    y = vf_sub(y, vf_mul(t, north));
    vf square = vf_dot(x, x, y, y);
    const vf distance = vf_sqrt(square);
    vf half_width = vf_mul_add(t, vf_set(piece->widening), vf_set(piece->half_width));
    vf to_floor;
    if (piece->is_lake) {
        half_width = vf_mul(half_width, shrink);
        to_floor = vf_sub(distance, half_width);
        square = vf_max(to_floor, vf_set(0));
        square = vf_mul(square, square);
    } else {
        to_floor = vf_sub(distance, vf_mul(half_width, vf_set(FWL_RIVER_FLOOR)));
    }
    // The surface is a mean by the inverse fourth power of distance, faded out at the valley's
    // edge.
    const vf fade = vf_mul(vf_max(vf_sub(valley, to_floor), vf_set(0)), per_valley);
    const vf nearness = vf_div(fade, vf_add(square, vf_set(MIDSTREAM)));
    const vf weight = vf_mul(nearness, nearness);
    const vf surface = vf_mul_add(t, vf_set(piece->rise), vf_set(piece->surface));
    sum->weights = vf_add(sum->weights, weight);
    sum->surfaces = vf_mul_add(weight, surface, sum->surfaces);
    sum->floors = vf_mul_add(weight, to_floor, sum->floors);

    const vf to_water = vf_sub(distance, half_width);
    const vm is_nearest = vf_less(to_water, sum->to_water);
    sum->half_width = vf_select(is_nearest, half_width, sum->half_width);
    sum->surface = vf_select(is_nearest, surface, sum->surface);
    sum->to_water = vf_min(to_water, sum->to_water);
    sum->to_floor = vf_min(to_floor, sum->to_floor);
    const vm is_wet = vf_less(to_water, vf_set(0));
    if (vm_any(is_wet)) {
        add_channel(sum, piece, is_wet, vf_div(distance, half_width));
    }
}

/// From 0 to 1, flat at the top.
FWL_INLINE vf ease_out(vf t) {
    return vf_mul(t, vf_sub(vf_set(2), t));
}

/// All heights are above the sea.
FWL_INLINE vf valley_ground(const fwl_carving *job, const waters *sum, vf ground, vf surface,
                            vf roughness) {
    const vf zero = vf_set(0);
    const vf bank = ease_out(vf_unit(vf_div(sum->to_water, vf_set(1 + 4 * job->shape.bank))));
    const vf floor = vf_sub(vf_mul_add(bank, vf_set(job->shape.bank), surface), sum->depth);
    const vf relief = vf_sub(ground, floor);
    // A deep valley is wider than a shallow one. Ground that is too low is raised as broadly as can
    // be, so that it makes a plain and not a dyke.
    const vf size =
        vf_mul_add(vf_abs(relief), vf_select(vf_less(relief, zero), vf_set(16), vf_set(1)),
                   vf_set(job->shape.bank));
    const vf spread = vf_div(size, vf_add(size, vf_set(VALLEY_SLOPE * job->shape.valley)));
    const vf side = vf_mul(vf_mul(spread, vf_set(job->shape.valley)),
                           vf_mul_add(roughness, vf_set(-0.3F), vf_set(1)));
    // The mean distance, since the least would leave a straight crease inside each bend.
    const vf mean = vf_div(sum->floors, vf_max(sum->weights, vf_set(FLT_MIN)));
    const vf away = vf_clamp(mean, sum->to_floor, vf_add(sum->to_floor, sum->to_floor));
    const vf t = vf_unit(vf_div(away, side));
    // Between a straight foot and a rounded one.
    const vf rounded = vf_mul(vf_mul(t, t), vf_mul_add(t, vf_set(-2), vf_set(3)));
    const vf kept = vf_dot(ease_out(t), vf_set(0.4F), rounded, vf_set(0.6F));
    const vf dug = vf_mul(relief, vf_sub(vf_set(1), kept));
    // Water at the sea's own level needs no banks built for it.
    const vf raised = vf_mul(dug, vf_unit(vf_div(surface, vf_set(job->shape.bank / 4))));
    return vf_sub(ground, vf_max(dug, vf_min(raised, zero)));
}

static void carve(const fwl_carving *job) {
    const vf zero = vf_set(0);
    const vf sea = vf_set(job->shape.sea_level);
    const vf valley = vf_set(job->shape.valley);
    const vf reach = vf_set(job->shape.reach);
    const vf per_valley = vf_set(1 / job->shape.valley);
    for (size_t i = 0; i < job->count; i += LANES) {
        const vf x = vf_load(job->x + i);
        const vf y = vf_load(job->y + i);
        const vf roughness = load_roughness(job->roughness + i);
        const vf shrink = vf_mul_add(roughness, vf_set(-0.75F), vf_set(1));
        waters sum = {zero, zero, zero, reach, valley, zero, zero, zero, zero};
        for (const fwl_piece *piece = job->pieces; piece < job->pieces + job->piece_count;
             piece++) {
            add_piece(&sum, piece, x, y, shrink, valley, per_valley);
        }
        const vf surface = vf_div(sum.surfaces, vf_max(sum.weights, vf_set(FLT_MIN)));
        const vf height = vf_load(job->values[FWL_CARVED_HEIGHT] + i);
        const vf carved =
            vf_add(valley_ground(job, &sum, vf_sub(height, sea), surface, roughness), sea);
        const vm is_in_valley = vf_less(sum.to_water, valley);
        const vf water_height = vf_add(vf_select(is_in_valley, surface, sum.surface), sea);
        const vf ground = vf_select(vf_less(sum.to_floor, valley), limited(carved), height);
        vf_store(job->values[FWL_CARVED_HEIGHT] + i,
                 vf_select(vf_less(sum.to_water, reach),
                           with_rim(&job->shape, ground, sum.to_water, water_height), ground));
        vf_store(job->values[FWL_CARVED_SHORE] + i, sum.to_water);
        vf_store(job->values[FWL_CARVED_SURFACE] + i, water_height);
        vf_store(job->values[FWL_CARVED_FLOW] + i, sum.flow);
        vf_store(job->values[FWL_CARVED_DISTANCE] + i, vf_clamp(sum.to_water, zero, valley));
        vf_store(job->values[FWL_CARVED_WIDTH] + i,
                 vf_select(is_in_valley, vf_add(sum.half_width, sum.half_width), zero));
    }
}
