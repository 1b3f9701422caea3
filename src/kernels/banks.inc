// The rule for whatever moves the ground near rivers and lakes: the water keeps its bed, its banks
// stay above it, and the ground beyond them slopes. The bounds widen without limit within
// their reach, so they leave no step at its edge.

/// Dry ground this near to water is no further below it than the slack. Distances from a ragged
/// shore can be several times too long, and this covers the tile beside it.
#define BESIDE_WATER 4.0F
#define BANK_SLACK 0.0625F

/// How far the ground may rise or fall, `past` units beyond a flat strip along the water. It
/// starts at 45 degrees, and has no limit from `reach` on.
FWL_INLINE vf allowed_change(vf past, float reach) {
    past = vf_max(past, vf_set(0));
    return vf_div(vf_mul(past, vf_set(reach)), vf_max(vf_sub(vf_set(reach), past), vf_set(1e-9F)));
}

/// From 0 to 1. The noise gathers round its middle, so that part is stretched.
FWL_INLINE vf load_roughness(const float *noise) {
    return vf_clamp(vf_mul_add(vf_load(noise), vf_set(2.4F), vf_set(-0.7F)), vf_set(0), vf_set(1));
}

/// Ground under the sea stays there beside water that is all but level with the sea.
FWL_INLINE vf raised_to(const fwl_bank_shape *shape, vf height, vf lowest, vf water_height) {
    const vf raised = vf_max(height, lowest);
    const vm is_estuary = vf_less(water_height, vf_set(shape->sea_level + shape->bank / 4));
    const vm is_sea = vf_less(height, vf_set(shape->sea_level));
    return vf_select(is_estuary, vf_select(is_sea, height, raised), raised);
}

/// For the valley itself, whose side may fall away from a lake faster than its bank rises.
FWL_INLINE vf with_rim(const fwl_bank_shape *shape, vf height, vf distance, vf water_height) {
    const vf lowest =
        vf_sub(vf_sub(water_height, vf_set(BANK_SLACK)),
               allowed_change(vf_sub(distance, vf_set(BESIDE_WATER)), shape->reach - BESIDE_WATER));
    return vf_select(vf_less(vf_set(0), distance), raised_to(shape, height, lowest, water_height),
                     height);
}

static void keep_banks(const fwl_bank_job *job) {
    const fwl_bank_shape *shape = &job->shape;
    const float reach = shape->reach;
    const float crest_width = 4 + 4 * shape->bank < reach / 2 ? 4 + 4 * shape->bank : reach / 2;
    for (size_t i = 0; i < job->count; i += LANES) {
        const vf height = vf_load(job->heights + i);
        const vf carved = vf_load(job->carved + i);
        const vf distance = vf_load(job->distances + i);
        const vf water_height = vf_load(job->surfaces + i);
        // A bank may lose half of its height, or gain as much again as it had.
        const vf crest = vf_add(water_height, vf_set(shape->bank / 2));
        const vf steepness =
            vf_mul_add(load_roughness(job->roughness + i), vf_set(0.6F), vf_set(1));
        const vf fall = allowed_change(vf_mul(vf_sub(distance, vf_set(crest_width)), steepness),
                                       reach - crest_width);
        const vf rise = allowed_change(vf_mul(distance, steepness), reach);
        const vf lowest = vf_min(carved, vf_sub(crest, fall));
        const vf highest = vf_add(vf_add(vf_max(carved, water_height), vf_set(shape->bank)), rise);
        const vf held = vf_min(raised_to(shape, height, lowest, water_height), highest);
        const vf beside = vf_select(vf_less(distance, vf_set(reach)), held, height);
        vf_store(job->results + i, vf_select(vf_less(vf_set(0), distance), beside, carved));
    }
}
