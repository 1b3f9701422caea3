// Erosion: waves whose troughs run down the slope, each octave down the sides of the last.

/// Greater rises above the sea count as this, so that their squares stay finite.
#define HIGHEST_RISE 0x1p50F
/// Keeps a divisor above 0.
#define NEAR_NOTHING 0x1p-60F
/// Where the corners' waves cancel to less than about this, a gully fades out or forks.
#define FAINT_WAVE_SQUARED 0.1F
/// How soon gullies set in, away from a crest of the land and from one of the last octave.
#define LAND_ONSET 3.5F
#define GULLY_ONSET 1.2F
/// The next octave keeps this much of a profile on its crests and floors, which creases them.
#define CREASE 0.9F

static void weigh_lines(const float *const lines[3], const float weights[3], uint32_t count,
                        float *results) {
    const float *below = lines[0];
    const float *own = lines[1];
    const float *above = lines[2];
    const vf spread[] = {vf_set(weights[0]), vf_set(weights[1]), vf_set(weights[2])};
    for (size_t i = 0; i < count; i += LANES) {
        const vf two = vf_dot(vf_load(below + i), spread[0], vf_load(own + i), spread[1]);
        vf_store(results + i, vf_mul_add(vf_load(above + i), spread[2], two));
    }
}

/// Rises from 0 at an angle, which makes a crease, and flattens at 1.
FWL_INLINE vf soft_saturate(vf a) {
    return ease_out(vf_min(a, vf_set(1)));
}

FWL_INLINE vf over_length(vf x, vf y, float least_square) {
    return vf_div(vf_set(1), vf_sqrt(vf_add(vf_dot(x, x, y, y), vf_set(least_square))));
}

static bool start_gullies(const fwl_gully_start *job, uint32_t count, fwl_gullies *gullies) {
    const vf zero = vf_set(0);
    vf deepest = zero;
    for (size_t i = 0; i < count; i += LANES) {
        const vf rise = vf_sub(vf_load(job->heights + i), vf_set(job->sea_level));
        const vf room =
            vf_mul(vf_clamp(rise, zero, vf_set(HIGHEST_RISE)), vf_set(job->depth_per_height));
        const vf wanted = vf_load(job->relief[FWL_RELIEF_DEPTH] + i);
        // A smooth minimum.
        const vf depth = vf_mul(vf_mul(wanted, room), over_length(wanted, room, NEAR_NOTHING));
        const vf east = vf_load(job->relief[FWL_RELIEF_EAST] + i);
        const vf north = vf_load(job->relief[FWL_RELIEF_NORTH] + i);
        const vf to_unit = over_length(east, north, NEAR_NOTHING);
        const vf length = vf_mul(vf_dot(east, east, north, north), to_unit);
        vf_store(gullies->east + i, vf_mul(east, to_unit));
        vf_store(gullies->north + i, vf_mul(north, to_unit));
        vf_store(gullies->depths + i, depth);
        vf_store(gullies->freedoms + i,
                 soft_saturate(vf_mul(vf_mul(length, length), vf_set(LAND_ONSET))));
        const vf nearness = vf_sub(vf_set(1), vf_min(length, vf_set(1)));
        vf_store(gullies->profiles + i,
                 vf_mul(vf_load(job->relief[FWL_RELIEF_CREST] + i), nearness));
        vf_store(gullies->sums + i, zero);
        deepest = vf_max(deepest, depth);
    }
    return vm_any(vf_less(zero, deepest));
}

typedef struct wave {
    vf cosine, sine;
} wave;

/// Within 6% of the true ones, and smooth. The sine is the cosine's exact slope, scaled.
FWL_INLINE wave wave_at(vf turns) {
    const vf t = vf_sub(turns, vf_sub(vf_add(turns, vf_set(ROUNDER)), vf_set(ROUNDER)));
    const vf fall = vf_sub(vf_set(8), vf_mul(vf_abs(t), vf_set(16)));
    const vf bend = vf_add(vf_add(fall, fall), vf_set(8));
    return (wave){vf_sub(vf_set(1), vf_mul(vf_mul(t, t), bend)), vf_mul(t, fall)};
}

FWL_INLINE wave between_waves(wave first, wave second, vf share) {
    return (wave){vf_mul_add(vf_sub(second.cosine, first.cosine), share, first.cosine),
                  vf_mul_add(vf_sub(second.sine, first.sine), share, first.sine)};
}

/// Each corner of the cell sends out a wave at a phase of its own. It travels along the contour, a
/// quarter turn anticlockwise from uphill.
FWL_INLINE void find_phases(const fwl_gully_octave *octave, const fwl_gullies *gullies, size_t i,
                            vf phases[4]) {
    const place u = place_in(&octave->axes[0], i);
    const place v = place_in(&octave->axes[1], i);
    const vf east = vf_load(gullies->east + i);
    const vf north = vf_load(gullies->north + i);
    const vf south = vf_sub(vf_set(0), north);
    // In turns per cell.
    const vf per_u = vf_dot(south, vf_set(octave->axis_east), east, vf_set(octave->axis_north));
    const vf per_v = vf_dot(north, vf_set(octave->axis_north), east, vf_set(octave->axis_east));
    const vf from_first = vf_dot(u.t, per_u, v.t, per_v);
    FWL_UNROLL
    for (size_t n = 0; n < 4; n++) {
        const vi hash = stir(lattice_hash(u.keys[1 + n % 2], v.keys[1 + n / 2]));
        vf turns = n % 2 ? vf_sub(from_first, per_u) : from_first;
        turns = n / 2 ? vf_sub(turns, per_v) : turns;
        phases[n] = vf_mul_add(vf_from_int(hash), vf_set(0x1p-32F), turns);
    }
}

/// The corners' mix is one wave that bends and forks.
FWL_INLINE wave mixed_wave(const vf phases[4], vf u, vf v) {
    const vf along = vf_mul(vf_mul(u, u), vf_sub(vf_set(3), vf_add(u, u)));
    const vf up = vf_mul(vf_mul(v, v), vf_sub(vf_set(3), vf_add(v, v)));
    return between_waves(between_waves(wave_at(phases[0]), wave_at(phases[1]), along),
                         between_waves(wave_at(phases[2]), wave_at(phases[3]), along), up);
}

FWL_INLINE wave at_nearly_full_height(wave mixed) {
    const vf to_full = over_length(mixed.cosine, mixed.sine, FAINT_WAVE_SQUARED);
    return (wave){vf_mul(mixed.cosine, to_full), vf_mul(mixed.sine, to_full)};
}

FWL_INLINE void add_wave(const fwl_gully_octave *octave, wave found, size_t i,
                         fwl_gullies *gullies) {
    const vf zero = vf_set(0);
    const vf freedom = vf_load(gullies->freedoms + i);
    const vf last = vf_load(gullies->profiles + i);
    const vf profile = vf_mul_add(vf_sub(found.cosine, last), freedom, last);
    vf_store(gullies->profiles + i, vf_mul(profile, vf_set(CREASE)));
    vf_add_to(gullies->sums + i, vf_mul(profile, vf_set(octave->amplitude)));

    // The turn flips on a crest or a floor, where no freedom is left to show the jump.
    const vf flank = soft_saturate(vf_mul(vf_abs(found.sine), vf_set(GULLY_ONSET)));
    const vf turn = vf_select(vf_less(found.sine, zero), vf_set(-octave->branch_sine),
                              vf_set(octave->branch_sine));
    const vf east = vf_load(gullies->east + i);
    const vf north = vf_load(gullies->north + i);
    vf_store(gullies->freedoms + i, vf_mul(soft_saturate(freedom), flank));
    vf_store(gullies->east + i, vf_dot(east, vf_set(octave->branch_cosine), north, turn));
    vf_store(gullies->north + i,
             vf_dot(north, vf_set(octave->branch_cosine), vf_sub(zero, east), turn));
}

static void cut_gullies(const fwl_gully_octave *octave, uint32_t count, fwl_gullies *gullies) {
    const fwl_gully_octave own = *octave;
    for (uint32_t first = 0; first < count; first += PASS_VECTORS * LANES) {
        const size_t vectors = fwl_min_u32(PASS_VECTORS, (count - first) / LANES);
        vf phases[PASS_VECTORS][4];
        wave waves[PASS_VECTORS];
        for (size_t n = 0, i = first; n < vectors; n++, i += LANES) {
            find_phases(&own, gullies, i, phases[n]);
        }
        for (size_t n = 0, i = first; n < vectors; n++, i += LANES) {
            waves[n] =
                mixed_wave(phases[n], vf_load(own.axes[0].t + i), vf_load(own.axes[1].t + i));
        }
        for (size_t n = 0; n < vectors; n++) {
            waves[n] = at_nearly_full_height(waves[n]);
        }
        for (size_t n = 0, i = first; n < vectors; n++, i += LANES) {
            add_wave(&own, waves[n], i, gullies);
        }
    }
}

static void finish_gullies(const fwl_gullies *gullies, uint32_t count, float *heights) {
    for (size_t i = 0; i < count; i += LANES) {
        vf_add_to(heights + i, vf_mul(vf_load(gullies->sums + i), vf_load(gullies->depths + i)));
    }
}
