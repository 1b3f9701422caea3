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
    vf x, y, square;
} piece_offset;

FWL_INLINE piece_offset offset_from(const fwl_piece *piece, vf x, vf y) {
    const vf east = vf_set(piece->east);
    const vf north = vf_set(piece->north);
    x = vf_sub(x, vf_set(piece->x));
    y = vf_sub(y, vf_set(piece->y));
    const vf t = vf_unit(vf_mul(vf_dot(x, east, y, north), vf_set(piece->inverse_square)));
    x = vf_sub(x, vf_mul(t, east));
    y = vf_sub(y, vf_mul(t, north));
    return (piece_offset){t, x, y, vf_dot(x, x, y, y)};
}

FWL_INLINE vf half_width_at(const fwl_piece *piece, vf t) {
    return vf_mul_add(t, vf_set(piece->widening), vf_set(piece->half_width));
}

/// What one piece says of a vector of samples.
typedef struct water {
    vf square, to_water, to_floor, half_width, surface;
} water;

FWL_INLINE vf surface_at(const fwl_piece *piece, vf t) {
    return vf_mul_add(t, vf_set(piece->rise), vf_set(piece->surface));
}

/// The surface is a mean by the inverse fourth power of distance, faded out at the valley's edge.
/// @return The piece's weight.
FWL_INLINE vf weigh_water(waters *sum, const water *own, vf valley, vf per_valley) {
    const vf fade = vf_mul(vf_max(vf_sub(valley, own->to_floor), vf_set(0)), per_valley);
    const vf nearness = vf_div(fade, vf_add(own->square, vf_set(MIDSTREAM)));
    const vf weight = vf_mul(nearness, nearness);
    sum->weights = vf_add(sum->weights, weight);
    sum->surfaces = vf_mul_add(weight, own->surface, sum->surfaces);
    sum->floors = vf_mul_add(weight, own->to_floor, sum->floors);
    return weight;
}

FWL_INLINE void keep_nearest(waters *sum, const water *own) {
    const vm is_nearest = vf_less(own->to_water, sum->to_water);
    sum->half_width = vf_select(is_nearest, own->half_width, sum->half_width);
    sum->surface = vf_select(is_nearest, own->surface, sum->surface);
    sum->to_water = vf_min(own->to_water, sum->to_water);
    sum->to_floor = vf_min(own->to_floor, sum->to_floor);
}

FWL_INLINE vf square_outside(vf distance) {
    distance = vf_max(distance, vf_set(0));
    return vf_mul(distance, distance);
}

/// Samples that are carved together, by the pieces that reach the circle round them.
typedef struct carving_tile {
    size_t vectors;
    const float *x, *y, *roughness;
    float middle_x, middle_y, radius;
    waters sums[FWL_CARVING_TILE / LANES];
} carving_tile;

/// In two passes, since a processor overlaps only short chains of operations.
FWL_INLINE void add_piece(carving_tile *tile, fwl_piece piece, float valley, bool has_valleys,
                          bool may_be_nearest) {
    const size_t vectors = tile->vectors;
    const float *xs = tile->x;
    const float *ys = tile->y;
    struct {
        vf t, square, inside;
    } offsets[FWL_CARVING_TILE / LANES];
    for (size_t v = 0; v < vectors; v++) {
        const piece_offset away =
            offset_from(&piece, vf_load(xs + v * LANES), vf_load(ys + v * LANES));
        offsets[v].t = away.t;
        offsets[v].square = away.square;
        offsets[v].inside = vf_dot(away.y, vf_set(piece.east * piece.bend), away.x,
                                   vf_set(-piece.north * piece.bend));
    }
    for (size_t v = 0; v < vectors; v++) {
        waters *sum = &tile->sums[v];
        const vf distance = vf_sqrt(offsets[v].square);
        water own = {.square = offsets[v].square,
                     .half_width = half_width_at(&piece, offsets[v].t),
                     .surface = surface_at(&piece, offsets[v].t)};
        const vf roughness = load_roughness(tile->roughness + v * LANES);
        if (has_valleys) {
            // A flat strip along the river would end in a step, which shows on a flood plain.
            own.half_width =
                vf_mul(own.half_width, vf_mul_add(roughness, vf_set(-FWL_RAGGED_WIDTH), vf_set(1)));
            own.to_floor = vf_sub(distance, own.half_width);
        } else if (piece.is_lake) {
            // Narrowing a lake makes its shore ragged.
            own.half_width =
                vf_mul(own.half_width, vf_mul_add(roughness, vf_set(-0.75F), vf_set(1)));
            own.to_floor = vf_sub(distance, own.half_width);
            own.square = square_outside(own.to_floor);
        } else {
            own.to_floor = vf_sub(distance, vf_mul(own.half_width, vf_set(FWL_RIVER_FLOOR)));
        }
        own.to_water = vf_sub(distance, own.half_width);
        const vf weight = weigh_water(sum, &own, vf_set(valley), vf_set(1 / valley));
        if (has_valleys) {
            sum->bends = vf_mul_add(weight, offsets[v].inside, sum->bends);
        }
        if (may_be_nearest) {
            keep_nearest(sum, &own);
            const vm is_wet = vf_less(own.to_water, vf_set(0));
            if (vm_any(is_wet)) {
                add_channel(sum, &piece, is_wet, vf_div(distance, own.half_width));
            }
        }
    }
}

FWL_INLINE float distance_from_middle(const carving_tile *tile, const fwl_piece *piece) {
    const float x = tile->middle_x - piece->x;
    const float y = tile->middle_y - piece->y;
    const float along = (x * piece->east + y * piece->north) * piece->inverse_square;
    const float ahead = along > 0 ? along : 0;
    const float t = ahead < 1 ? ahead : 1;
    const float east = x - t * piece->east;
    const float north = y - t * piece->north;
    return sqrtf(east * east + north * north);
}

/// No sample of the tile is nearer to the piece's floor. One unit leaves room for rounding.
FWL_INLINE float least_gap(const carving_tile *tile, const fwl_piece *piece, float distance,
                           bool has_valleys) {
    const float widest = piece->half_width + (piece->widening + fabsf(piece->widening)) / 2;
    const float floor = has_valleys ? 1 : piece->is_lake ? FWL_LAKE_FLOOR : FWL_RIVER_FLOOR;
    return distance - tile->radius - widest * floor - 1;
}

/// `nearest` is NULL or the piece that was nearest to the last tile, and is left as this one's.
/// @return Whether any piece reaches the tile.
FWL_INLINE bool add_pieces(carving_tile *tile, const fwl_carving *job, bool has_valleys,
                           const fwl_piece **nearest) {
    float least = *nearest ? distance_from_middle(tile, *nearest) : FLT_MAX;
    bool is_reached = false;
    for (const fwl_piece *piece = job->pieces; piece < job->pieces + job->piece_count; piece++) {
        const float distance = distance_from_middle(tile, piece);
        const float gap = least_gap(tile, piece, distance, has_valleys);
        if (gap > job->shape.reach) {
            continue;
        }
        is_reached = true;
        if (has_valleys && piece->is_lake) {
            continue;
        }
        if (gap > least + tile->radius) {
            add_piece(tile, *piece, job->shape.valley, has_valleys, false);
            continue;
        }
        add_piece(tile, *piece, job->shape.valley, has_valleys, true);
        if (distance < least) {
            least = distance;
            *nearest = piece;
        }
    }
    return is_reached;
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
        const piece_offset away = offset_from(piece, x, y);
        const vf distance = vf_sqrt(away.square);
        const vf half_width = half_width_at(piece, away.t);
        // The noise fades beyond the shore, or it would crumple the slopes there.
        const vf noise =
            vf_unit(vf_mul_add(vf_div(distance, half_width), vf_set(-3), vf_set(3.4F)));
        const vf shrink = vf_mul_add(noise, ragged, vf_set(0.75F));
        const vf outside = vf_sub(distance, vf_mul(half_width, shrink));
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
        const water own = {square_outside(to_water), to_water, to_water, half_width,
                           surface_at(piece, away.t)};
        weigh_water(sum, &own, valley, per_valley);
        keep_nearest(sum, &own);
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

/// Here and below, all heights are above the sea.
FWL_INLINE vf valley_floor(const fwl_carving *job, const waters *sum, vf surface, vf roughness,
                           bool has_valleys) {
    vf run = vf_set(1 + 4 * job->shape.bank);
    if (has_valleys) {
        // A point bar inside a bend, and a cut bank outside it.
        const vf bar = vf_div(sum->bends, vf_max(sum->weights, vf_set(FLT_MIN)));
        run = vf_max(
            vf_mul_add(run, vf_mul_add(roughness, vf_mul(roughness, vf_set(3)), vf_set(0.5F)), bar),
            vf_mul(run, vf_set(0.5F)));
    }
    const vf bank = ease_out(vf_unit(vf_div(sum->to_water, run)));
    return vf_sub(vf_mul_add(bank, vf_set(job->shape.bank), surface), sum->depth);
}

typedef struct valley_side {
    vf relief; ///< Of the ground, over the floor.
    vf size;
    vf t; ///< From 0 at its foot to 1 at its top.
} valley_side;

/// `own` has its relief.
FWL_INLINE void measure_side(const fwl_carving *job, const waters *sum, vf roughness,
                             bool has_valleys, valley_side *own) {
    const vf zero = vf_set(0);
    const vf relief = own->relief;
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
    own->size = size;
    own->t = vf_unit(vf_div(away, side));
}

FWL_INLINE vf valley_ground(const fwl_carving *job, const valley_side *side, vf ground, vf surface,
                            bool has_valleys) {
    const vf zero = vf_set(0);
    const vf relief = side->relief;
    const vf t = side->t;
    // Between a straight foot and a rounded one. With landforms, a shallow cut goes on from the
    // bank with no foot, and a fill stays level for long.
    const vf rounded = vf_mul(vf_mul(t, t), vf_mul_add(t, vf_set(-2), vf_set(3)));
    vf kept = vf_dot(ease_out(t), vf_set(0.4F), rounded, vf_set(0.6F));
    if (has_valleys) {
        const vf shallow = vf_set(4 * job->shape.bank);
        const vf straight = vf_div(shallow, vf_add(side->size, shallow));
        kept = vf_select(vf_less(relief, zero), vf_mul(rounded, t),
                         vf_mul_add(straight, vf_sub(ease_out(t), rounded), rounded));
    }
    const vf dug = vf_mul(relief, vf_sub(vf_set(1), kept));
    // Water at the sea's own level needs no banks built for it.
    const vf raised = vf_mul(dug, vf_unit(vf_div(surface, vf_set(job->shape.bank / 4))));
    return vf_sub(ground, vf_max(dug, vf_min(raised, zero)));
}

/// Writes all but the height.
FWL_INLINE void describe_waters(const fwl_carving *job, size_t i, const waters *sum, vf surface) {
    const vf zero = vf_set(0);
    const vf valley = vf_set(job->shape.valley);
    const vm is_in_valley = vf_less(sum->to_water, valley);
    vf_store(job->values[FWL_CARVED_SHORE] + i, sum->to_water);
    vf_store(job->values[FWL_CARVED_SURFACE] + i,
             vf_add(vf_select(is_in_valley, surface, sum->surface), vf_set(job->shape.sea_level)));
    vf_store(job->values[FWL_CARVED_FLOW] + i, sum->flow);
    vf_store(job->values[FWL_CARVED_DISTANCE] + i, vf_clamp(sum->to_water, zero, valley));
    vf_store(job->values[FWL_CARVED_WIDTH] + i,
             vf_select(is_in_valley, vf_add(sum->half_width, sum->half_width), zero));
}

FWL_INLINE void finish_tile(carving_tile *tile, const fwl_carving *job, size_t first,
                            bool has_valleys, bool is_reached) {
    const vf sea = vf_set(job->shape.sea_level);
    float *heights = job->values[FWL_CARVED_HEIGHT] + first;
    vf surfaces[FWL_CARVING_TILE / LANES];
    for (size_t v = 0, i = 0; v < tile->vectors; v++, i += LANES) {
        waters *sum = &tile->sums[v];
        if (has_valleys && job->has_lakes && is_reached) {
            add_lakes(sum, job, vf_load(tile->x + i), vf_load(tile->y + i),
                      vf_sub(vf_load(heights + i), sea), load_roughness(tile->roughness + i));
        }
        surfaces[v] = vf_div(sum->surfaces, vf_max(sum->weights, vf_set(FLT_MIN)));
        describe_waters(job, first + i, sum, surfaces[v]);
    }
    if (!is_reached) {
        return;
    }
    valley_side sides[FWL_CARVING_TILE / LANES];
    for (size_t v = 0, i = 0; v < tile->vectors; v++, i += LANES) {
        sides[v].relief = vf_sub(vf_sub(vf_load(heights + i), sea),
                                 valley_floor(job, &tile->sums[v], surfaces[v],
                                              load_roughness(tile->roughness + i), has_valleys));
    }
    for (size_t v = 0, i = 0; v < tile->vectors; v++, i += LANES) {
        measure_side(job, &tile->sums[v], load_roughness(tile->roughness + i), has_valleys,
                     &sides[v]);
    }
    for (size_t v = 0, i = 0; v < tile->vectors; v++, i += LANES) {
        const vf height = vf_load(heights + i);
        const vf carved = vf_add(
            valley_ground(job, &sides[v], vf_sub(height, sea), surfaces[v], has_valleys), sea);
        vf_store(heights + i, vf_select(vf_less(tile->sums[v].to_floor, vf_set(job->shape.valley)),
                                        limited(carved), height));
    }
    for (size_t v = 0, i = 0; v < tile->vectors; v++, i += LANES) {
        const vf to_water = tile->sums[v].to_water;
        const vf ground = vf_load(heights + i);
        const vf water_height = vf_load(job->values[FWL_CARVED_SURFACE] + first + i);
        vf_store(heights + i,
                 vf_select(vf_less(to_water, vf_set(job->shape.reach)),
                           with_rim(&job->shape, ground, to_water, water_height), ground));
    }
}

FWL_INLINE void open_tile(carving_tile *tile, const fwl_carving *job, uint32_t first) {
    const uint32_t count = fwl_min_u32(FWL_CARVING_TILE, job->count - first);
    tile->vectors = count / LANES;
    tile->x = job->x + first;
    tile->y = job->y + first;
    tile->roughness = job->roughness + first;
    const fwl_interval x = extent(tile->x, count);
    const fwl_interval y = extent(tile->y, count);
    tile->middle_x = (float)(x.low + x.high) / 2;
    tile->middle_y = (float)(y.low + y.high) / 2;
    tile->radius = sqrtf((float)(fwl_squared(x.high - x.low) + fwl_squared(y.high - y.low))) / 2;
    const vf zero = vf_set(0);
    for (size_t v = 0; v < tile->vectors; v++) {
        tile->sums[v] = (waters){
            zero, zero, zero, vf_set(job->shape.reach), vf_set(job->shape.valley), zero, zero,
            zero, zero, zero};
    }
}

FWL_INLINE void carve_samples(const fwl_carving *job, bool has_valleys) {
    const fwl_carving own = *job;
    const fwl_piece *nearest = NULL;
    for (uint32_t first = 0; first < own.count; first += FWL_CARVING_TILE) {
        carving_tile tile;
        open_tile(&tile, &own, first);
        const bool is_reached = add_pieces(&tile, &own, has_valleys, &nearest);
        finish_tile(&tile, &own, first, has_valleys, is_reached);
    }
}

static void carve(const fwl_carving *job) {
    if (job->has_valleys) {
        carve_samples(job, true);
    } else {
        carve_samples(job, false);
    }
}
