// Carving rivers, lakes and their valleys. A piece whose banks do not reach a sample changes no
// bit of it, so the caller may leave such pieces out, or in.

/// Within this squared distance of a course, the water has that course's own height.
#define MIDSTREAM 1e-4F
/// A valley's mean slope while it is shallow. It steepens as it nears its widest.
#define VALLEY_SLOPE 0.16F
/// The same, where landforms have made the valley already.
#define FLOOD_PLAIN_SLOPE 0.025F
/// With landforms, the distance from a lake's shore is judged as if the ground had a slope between
/// these, which is steeper the more that the lake was deepened.
#define GENTLEST_SHORE 0.04F
#define SHORE_SLOPE 0.3F
/// A lake keeps up to this share of `valley` from a river whose water is a bank higher or lower.
/// The spit between them tapers, and ends where they differ by half of the step.
#define LAKE_MARGIN 0.3F
#define LAKE_STEP 0.08F

/// What the pieces so far say of a vector of samples.
typedef struct waters {
    vf weights, surfaces, floors; ///< The last two are sums by weight.
    vf to_water, to_floor;        ///< From the nearest edge of each; negative inside.
    vf half_width, surface;       ///< Of the nearest.
    vf depth, flow;
    vf bends; ///< A sum by weight.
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

/// From a piece's nearest point to a vector of samples.
typedef struct piece_offset {
    vf t; ///< How far along the piece that point is.
    vf x, y, square, distance, half_width;
} piece_offset;

FWL_INLINE piece_offset offset_from(const fwl_piece *piece, vf x, vf y) {
    const vf east = vf_set(piece->east);
    const vf north = vf_set(piece->north);
    x = vf_sub(x, vf_set(piece->x));
    y = vf_sub(y, vf_set(piece->y));
    const vf t = vf_unit(vf_mul(vf_dot(x, east, y, north), vf_set(piece->inverse_square)));
    x = vf_sub(x, vf_mul(t, east));
    y = vf_sub(y, vf_mul(t, north));
    const vf square = vf_dot(x, x, y, y);
    return (piece_offset){t,
                          x,
                          y,
                          square,
                          vf_sqrt(square),
                          vf_mul_add(t, vf_set(piece->widening), vf_set(piece->half_width))};
}

/// The surface is a mean by the inverse fourth power of distance, faded out at the valley's edge.
/// @return The piece's weight.
FWL_INLINE vf add_water(waters *sum, const fwl_piece *piece, const piece_offset *away, vf to_water,
                        vf to_floor, vf valley, vf per_valley) {
    const vf fade = vf_mul(vf_max(vf_sub(valley, to_floor), vf_set(0)), per_valley);
    const vf nearness = vf_div(fade, vf_add(away->square, vf_set(MIDSTREAM)));
    const vf weight = vf_mul(nearness, nearness);
    const vf surface = vf_mul_add(away->t, vf_set(piece->rise), vf_set(piece->surface));
    sum->weights = vf_add(sum->weights, weight);
    sum->surfaces = vf_mul_add(weight, surface, sum->surfaces);
    sum->floors = vf_mul_add(weight, to_floor, sum->floors);

    const vm is_nearest = vf_less(to_water, sum->to_water);
    sum->half_width = vf_select(is_nearest, away->half_width, sum->half_width);
    sum->surface = vf_select(is_nearest, surface, sum->surface);
    sum->to_water = vf_min(to_water, sum->to_water);
    sum->to_floor = vf_min(to_floor, sum->to_floor);
    return weight;
}

FWL_INLINE vf square_outside(vf distance) {
    distance = vf_max(distance, vf_set(0));
    return vf_mul(distance, distance);
}

/// `shrink` narrows a lake, which makes its shore ragged.
FWL_INLINE void add_piece(waters *sum, const fwl_piece *piece, vf x, vf y, vf shrink, vf valley,
                          vf per_valley, bool has_valleys) {
    piece_offset away = offset_from(piece, x, y);
    vf to_floor;
    if (has_valleys) {
        // A flat strip along the river would end in a step, which shows on a flood plain.
        to_floor = vf_sub(away.distance, away.half_width);
    } else if (piece->is_lake) {
        away.half_width = vf_mul(away.half_width, shrink);
        to_floor = vf_sub(away.distance, away.half_width);
        away.square = square_outside(to_floor);
    } else {
        to_floor = vf_sub(away.distance, vf_mul(away.half_width, vf_set(FWL_RIVER_FLOOR)));
    }
    const vf to_water = vf_sub(away.distance, away.half_width);
    const vf weight = add_water(sum, piece, &away, to_water, to_floor, valley, per_valley);
    if (has_valleys) {
        const vf inside = vf_dot(away.y, vf_set(piece->east * piece->bend), away.x,
                                 vf_set(-piece->north * piece->bend));
        sum->bends = vf_mul_add(weight, inside, sum->bends);
    }
    const vm is_wet = vf_less(to_water, vf_set(0));
    if (vm_any(is_wet)) {
        add_channel(sum, piece, is_wet, vf_div(away.distance, away.half_width));
    }
}

/// The lakes of landforms, after all the rivers. `ground` is above the sea.
FWL_INLINE void add_lakes(waters *sum, const fwl_carving *job, vf x, vf y, vf ground,
                          vf roughness) {
    const vf valley = vf_set(job->shape.valley);
    const vf per_valley = vf_set(1 / job->shape.valley);
    const float most = LAKE_MARGIN * job->shape.valley;
    const vf spit = vf_mul_add(roughness, vf_set(0.6F * most), vf_set(0.4F * most));
    const vf ragged = vf_mul_add(roughness, vf_set(-0.5F), vf_set(0.25F));
    const vf river = vf_div(sum->surfaces, vf_max(sum->weights, vf_set(FLT_MIN)));
    const vf to_river = vf_select(vf_less(sum->to_water, valley), sum->to_water, vf_set(FLT_MAX));
    for (const fwl_piece *piece = job->pieces; piece < job->pieces + job->piece_count; piece++) {
        if (!piece->is_lake) {
            continue;
        }
        piece_offset away = offset_from(piece, x, y);
        // The noise fades beyond the shore, or it would crumple the slopes there.
        const vf noise =
            vf_unit(vf_mul_add(vf_div(away.distance, away.half_width), vf_set(-3), vf_set(3.4F)));
        const vf shrink = vf_mul_add(noise, ragged, vf_set(0.75F));
        const vf outside = vf_sub(away.distance, vf_mul(away.half_width, shrink));
        const float slope = GENTLEST_SHORE + (piece->shore - piece->surface) / job->shape.valley;
        const vf above = vf_div(vf_sub(ground, vf_set(piece->shore)),
                                vf_min(vf_set(slope), vf_set(SHORE_SLOPE)));
        const vf step = vf_abs(vf_sub(river, vf_set(piece->surface)));
        const vf margin = vf_min(vf_mul_add(step, vf_set(2 * most / LAKE_STEP), vf_set(-most)),
                                 vf_mul(vf_unit(vf_mul(step, vf_set(1 / job->shape.bank))), spit));
        // The greater of the two would leave a crease in the slope.
        const vf beyond = vf_add(vf_sqrt(vf_add(square_outside(outside), square_outside(above))),
                                 vf_min(vf_max(outside, above), vf_set(0)));
        const vf to_water = vf_max(beyond, vf_sub(margin, to_river));
        away.square = square_outside(to_water);
        add_water(sum, piece, &away, to_water, to_water, valley, per_valley);
        const vf inside = vf_max(vf_sub(vf_set(0), to_water), vf_set(0));
        const vf depth = vf_div(vf_mul(inside, vf_set(piece->depth)),
                                vf_add(inside, vf_set(piece->depth / SHORE_SLOPE / 2)));
        sum->depth = vf_max(sum->depth, depth);
    }
}

/// From 0 to 1, flat at the top.
FWL_INLINE vf ease_out(vf t) {
    return vf_mul(t, vf_sub(vf_set(2), t));
}

/// All heights are above the sea.
FWL_INLINE vf valley_ground(const fwl_carving *job, const waters *sum, vf ground, vf surface,
                            vf roughness, bool has_valleys) {
    const vf zero = vf_set(0);
    vf run = vf_set(1 + 4 * job->shape.bank);
    if (has_valleys) {
        // A point bar inside a bend, and a cut bank outside it.
        const vf bar = vf_div(sum->bends, vf_max(sum->weights, vf_set(FLT_MIN)));
        run = vf_max(vf_mul_add(run, vf_add(roughness, vf_set(0.5F)), bar),
                     vf_mul(run, vf_set(0.5F)));
    }
    const vf bank = ease_out(vf_unit(vf_div(sum->to_water, run)));
    const vf floor = vf_sub(vf_mul_add(bank, vf_set(job->shape.bank), surface), sum->depth);
    const vf relief = vf_sub(ground, floor);
    // A deep valley is wider than a shallow one. Ground that is too low is raised as broadly as can
    // be, so that it makes a plain and not a dyke.
    const vf size =
        vf_mul_add(vf_abs(relief), vf_select(vf_less(relief, zero), vf_set(16), vf_set(1)),
                   vf_set(job->shape.bank));
    const float slope = has_valleys ? FLOOD_PLAIN_SLOPE : VALLEY_SLOPE;
    const vf spread = vf_div(size, vf_add(size, vf_set(slope * job->shape.valley)));
    const vf side = vf_mul(vf_mul(spread, vf_set(job->shape.valley)),
                           vf_mul_add(roughness, vf_set(-0.3F), vf_set(1)));
    // The mean distance, since the least would leave a straight crease inside each bend.
    const vf mean = vf_div(sum->floors, vf_max(sum->weights, vf_set(FLT_MIN)));
    const vf away = vf_clamp(mean, sum->to_floor, vf_add(sum->to_floor, sum->to_floor));
    const vf t = vf_unit(vf_div(away, side));
    // Between a straight foot and a rounded one. With landforms, a shallow cut goes on from the
    // bank with no foot, and a fill stays level for long.
    const vf rounded = vf_mul(vf_mul(t, t), vf_mul_add(t, vf_set(-2), vf_set(3)));
    vf kept = vf_dot(ease_out(t), vf_set(0.4F), rounded, vf_set(0.6F));
    if (has_valleys) {
        const vf shallow = vf_set(4 * job->shape.bank);
        const vf straight = vf_div(shallow, vf_add(size, shallow));
        kept = vf_select(vf_less(relief, zero), vf_mul(rounded, t),
                         vf_mul_add(straight, vf_sub(ease_out(t), rounded), rounded));
    }
    const vf dug = vf_mul(relief, vf_sub(vf_set(1), kept));
    // Water at the sea's own level needs no banks built for it.
    const vf raised = vf_mul(dug, vf_unit(vf_div(surface, vf_set(job->shape.bank / 4))));
    return vf_sub(ground, vf_max(dug, vf_min(raised, zero)));
}

FWL_INLINE void carve_samples(const fwl_carving *job, bool has_valleys) {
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
        waters sum = {zero, zero, zero, reach, valley, zero, zero, zero, zero, zero};
        for (const fwl_piece *piece = job->pieces; piece < job->pieces + job->piece_count;
             piece++) {
            if (!(has_valleys && piece->is_lake)) {
                add_piece(&sum, piece, x, y, shrink, valley, per_valley, has_valleys);
            }
        }
        const vf height = vf_load(job->values[FWL_CARVED_HEIGHT] + i);
        if (has_valleys && job->has_lakes) {
            add_lakes(&sum, job, x, y, vf_sub(height, sea), roughness);
        }
        const vf surface = vf_div(sum.surfaces, vf_max(sum.weights, vf_set(FLT_MIN)));
        const vf carved = vf_add(
            valley_ground(job, &sum, vf_sub(height, sea), surface, roughness, has_valleys), sea);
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

static void carve(const fwl_carving *job) {
    if (job->has_valleys) {
        carve_samples(job, true);
    } else {
        carve_samples(job, false);
    }
}
