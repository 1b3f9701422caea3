// From the heights of streams to ground: worn crests, sediment, and strata.

/// The share of a hollow that what falls into it fills.
#define DEPOSITION 0.3F
/// A deposit this deep, against the spacing of the cells, hides the rock.
#define BURIAL 0.12F
#define BEACH_SLOPE 0.06F
#define CLIFF_SLOPE 2.4F
/// Ground is rugged at this slope, and not at all at half of it.
#define RUGGED 0.5F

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

FWL_INLINE vf slope_at(const fwl_weathering_job *job, const float *heights) {
    const vf east = vf_sub(vf_load(heights + 1), vf_load(heights - 1));
    const vf north = vf_sub(vf_load(heights + job->stride), vf_load(heights - job->stride));
    return vf_mul(vf_sqrt(vf_dot(east, east, north, north)), vf_set(0.5F / job->spacing));
}

/// The land rises from the shore as a multiple of the envelope: gently to a berm, and steeply to
/// the top of a cliff.
FWL_INLINE vf shore_gain(const fwl_weathering_job *job, size_t i, vf offset) {
    const vf cliff = vf_unit(vf_mul_add(offset, vf_set(1 / (8 * job->berm + 1)), vf_set(-0.2F)));
    const vf wanted = vf_mul_add(vf_mul(cliff, cliff), vf_set(CLIFF_SLOPE), vf_set(BEACH_SLOPE));
    return vf_div(wanted, vf_add(slope_at(job, job->envelope + i), vf_set(BEACH_SLOPE / 8)));
}

/// What the worn ground of a vector of cells is made of.
typedef struct worn_ground {
    vf height, smooth;
    vf floor, loose; ///< From 0 to 1: a valley's floor, and scree, a fan or a beach.
} worn_ground;

FWL_INLINE worn_ground wear(const fwl_weathering_job *job, size_t i) {
    const vf zero = vf_set(0);
    const vf one = vf_set(1);
    const vf own = vf_load(job->raster[FWL_RASTER_HEIGHT] + i);
    const vf smooth = blurred_at(job->blurred + i, job->stride);
    const vf floor = blurred_at(job->raster[FWL_RASTER_FLOOR] + i, job->stride);
    const vf rounding = vf_max(vf_load(job->rounding + i), zero);
    // Crests are worn down, and what falls from them gathers in the hollows.
    const vf moved = vf_select(vf_less(smooth, own),
                               vf_div(rounding, vf_add(rounding, vf_set(4 * job->spacing))),
                               vf_mul(vf_sub(one, floor), vf_set(DEPOSITION)));
    const vf rock = vf_mul_add(vf_sub(smooth, own), moved, own);
    const vf deposit = vf_mul(vf_load(job->raster[FWL_RASTER_DEPOSIT] + i), vf_set(job->deposits));
    const vf buried = vf_unit(vf_mul(deposit, vf_set(1 / (BURIAL * job->spacing))));
    const vf ground = vf_add(vf_mul_add(vf_sub(own, rock), buried, rock), deposit);
    // Waves heap a berm on the lowest ground. It thins too slowly to turn any slope round.
    const vf low = vf_unit(vf_mul_add(ground, vf_set(-1 / (3 * job->berm + FLT_MIN)), one));
    const vf beach = vf_mul(low, low);
    // Land stays clear of the sea.
    const vf height = vf_max(vf_mul_add(beach, vf_set(job->berm), ground),
                             vf_min(vf_load(job->envelope + i), vf_set(job->spacing / 32)));
    return (worn_ground){height, smooth, floor, vf_max(buried, low)};
}

static void weather(const fwl_weathering_job *job) {
    const vf zero = vf_set(0);
    const vf one = vf_set(1);
    for (size_t i = 0; i < job->count; i += LANES) {
        const worn_ground worn = wear(job, i);
        const vf base = vf_max(vf_load(job->envelope + i), zero);
        const vf carved = vf_unit(vf_mul(vf_sub(one, vf_load(job->hardness + i)), vf_set(8)));
        // Sediment hides the envelope's detail.
        const vf share =
            vf_max(vf_div(vf_max(vf_sub(base, worn.height), zero), vf_max(base, vf_set(FLT_MIN))),
                   vf_max(worn.loose, worn.floor));
        const vf offset = vf_sub(worn.height, vf_mul(base, vf_sub(one, share)));
        vf_store(job->results[FWL_SURFACE_OFFSET] + i, vf_mul(vf_max(offset, zero), carved));
        vf_store(job->results[FWL_SURFACE_SHARE] + i, vf_mul(share, carved));
        vf_store(job->results[FWL_SURFACE_GAIN] + i, shore_gain(job, i, offset));
        const vf bare = vf_sub(one, vf_max(worn.floor, worn.loose));
        vf_store(job->results[FWL_SURFACE_STRATA] + i,
                 vf_mul(vf_mul(carved, vf_unit(vf_load(job->strata + i))), bare));

        const vf slope = slope_at(job, job->raster[FWL_RASTER_HEIGHT] + i);
        const vf crest =
            vf_mul(vf_sub(vf_load(job->blurred + i), worn.smooth), vf_set(3 / job->spacing));
        const vf curvature = vf_div(crest, vf_add(vf_abs(crest), vf_set(0.15F)));
        const vf alluvium =
            vf_mul(worn.floor, vf_unit(vf_mul_add(slope, vf_set(-3), vf_set(1.3F))));
        const vf sediment =
            vf_max(vf_sub(alluvium, vf_mul(vf_min(curvature, zero), vf_set(0.5F))), worn.loose);
        const vf relief = vf_mul_add(vf_abs(crest), vf_set(2), slope);
        vf_store(job->results[FWL_SURFACE_RUGGEDNESS] + i,
                 vf_unit(vf_mul_add(relief, vf_set(2 / RUGGED), vf_set(-1))));
        const vf root = blurred_at(job->raster[FWL_RASTER_ROOT] + i, job->stride);
        vf_store(job->results[FWL_SURFACE_SEDIMENT] + i, vf_mul(vf_unit(sediment), carved));
        vf_store(job->results[FWL_SURFACE_WETNESS] + i,
                 vf_div(root, vf_add(root, vf_mul_add(slope, vf_set(2000), vf_set(200)))));
        vf_store(job->results[FWL_SURFACE_CURVATURE] + i, vf_mul(curvature, carved));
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
        const vf most = vf_mul(vf_max(rise, zero), vf_load(job->gains + i));
        vf height = vf_add(base, vf_select(vf_less(zero, rise), vf_min(change, most), zero));
        const vf strata = vf_load(job->strata + i);
        if (vm_any(vf_less(zero, strata))) {
            const vf depth = vf_mul(vf_max(vf_sub(height, sea), zero), vf_set(1 / job->stratum));
            height = vf_mul_add(vf_mul(terrace(depth), vf_set(job->stratum)), strata, height);
        }
        vf_store(job->heights + i, vf_add(limited(height), zero));
    }
}
