// About how far samples are from the wall of a capsule. It is never less than the distance to the
// axis, less the roughened radius, so a caller may leave out capsules that are far enough away.

/// Keeps a sample on the axis from dividing by 0.
#define OFF_AXIS 1e-4F
#define FLOOR_ROUGHNESS 0.6F

static void carve_capsule(const fwl_capsule_job *job) {
    const fwl_capsule own = *job->capsule;
    const float square =
        own.way[0] * own.way[0] + own.way[1] * own.way[1] + own.way[2] * own.way[2];
    const vf way[] = {vf_set(own.way[0]), vf_set(own.way[1]), vf_set(own.way[2])};
    const vf zero = vf_set(0);
    const vf z = vf_set(job->z - own.start[2]);
    for (size_t j = 0; j < job->rows; j++) {
        const vf y = vf_set(job->y[j] - own.start[1]);
        const vf across = vf_dot(y, way[1], z, way[2]);
        for (size_t i = 0, at = j * job->stride; i < job->columns; i += LANES, at += LANES) {
            const vf x = vf_sub(vf_load(job->x + i), vf_set(own.start[0]));
            const vf along = vf_mul(vf_mul_add(x, way[0], across), vf_set(1 / square));
            const vf t = vf_clamp(along, zero, vf_set(1));
            const vf east = vf_sub(x, vf_mul(t, way[0]));
            const vf north = vf_sub(y, vf_mul(t, way[1]));
            const vf up = vf_sub(z, vf_mul(t, way[2]));
            const vf level = vf_add(vf_dot(east, east, north, north), vf_set(OFF_AXIS));
            const vf drip =
                vf_mul(vf_max(vf_load(job->dripstone + at), zero), vf_set(own.dripstone));
            // A rough stalactite would break into beads.
            const vf roughness = vf_mul(vf_load(job->roughness + at),
                                        vf_max(vf_mul_add(drip, vf_set(-2), vf_set(1)), zero));
            const vf smooth = vf_mul_add(t, vf_set(own.widening), vf_set(own.radius));
            const vf radius =
                vf_mul_add(vf_min(vf_mul(smooth, vf_set(FWL_ROUGH_SHARE)), vf_set(FWL_ROUGHEST)),
                           roughness, smooth);
            const vf stretched = vf_mul(up, vf_mul_add(drip, vf_set(3), vf_set(own.flattening)));
            const vf away = vf_sqrt(vf_mul_add(up, up, level));
            const vf wall = vf_sub(away, vf_div(vf_mul(radius, away),
                                                vf_sqrt(vf_mul_add(stretched, stretched, level))));
            // The floor runs on past the ends, or each joint of a slope would be a step.
            const vf bumps = vf_dot(roughness, vf_set(-FLOOR_ROUGHNESS), vf_mul(drip, drip),
                                    vf_mul(smooth, vf_set(0.4F)));
            const vf floor = vf_sub(vf_mul_add(along, way[2], bumps), vf_add(z, vf_set(own.floor)));
            const vf cover = vf_sub(vf_set(own.cover), vf_load(job->depths + at));
            vf_store(job->distances + at,
                     vf_min(vf_max(vf_max(wall, floor), cover), vf_load(job->distances + at)));
        }
    }
}
