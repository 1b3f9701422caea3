// The density and the blocks of a slice. The loops have no branches, so that compilers vectorise
// them.
#include "layers/blocks/fill.h"

#include "layers/blocks/ores.h"
#include "layers/caves/carve.h"
#include "pipeline/edited.h"

enum { NORMAL_Z = 3 };

typedef struct volume_editing {
    fwl_sampler *sampler;
    fwl_block_slice *slice;
} volume_editing;

static void dig_or_fill(void *user, const fwl_record *record, uint32_t index, int64_t x,
                        int64_t y) {
    fwl_sampler *sampler = ((volume_editing *)user)->sampler;
    fwl_block_slice *own = ((volume_editing *)user)->slice;
    if (!own->is_edited) {
        sampler->world->kernels->fill(-1, sampler->frame.count, own->fills.values);
        own->is_edited = true;
    }
    const double distance = fwl_record_distance(record, x, y, sampler->frame.samples.z - record->z);
    const bool is_rock = record->type == FWL_EDIT_FILL;
    float *density = &own->densities.values[index];
    const double edited = is_rock ? fwl_max(*density, 0 - distance) : fwl_min(*density, distance);
    *density = (float)fwl_clamp(edited, -FWL_MAX_DENSITY, FWL_MAX_DENSITY);
    if (is_rock ? distance < 0 : distance <= 0) {
        own->fills.values[index] = is_rock ? (float)record->index : -1;
    }
}

const float *fwl_slice_densities(fwl_sampler *sampler, uint32_t unused) {
    fwl_block_slice *own = fwl_sampler_state(sampler, &fwl_blocks_layer);
    float *densities = own->densities.values;
    (void)unused;
    FWL_ASSERT(sampler->is_sloped);
    if (own->slice == sampler->slice) {
        return densities;
    }
    const float *caves = fwl_cave_distances(sampler);
    const float *heights = fwl_edited_height(sampler);
    const float *normals = fwl_edited_orientation(sampler)[NORMAL_Z].values;
    const float z = fwl_slice_z(sampler);
    for (size_t i = 0, count = sampler->frame.count; i < count; i++) {
        const float ground = (heights[i] - z) * normals[i];
        const float nearer = ground < caves[i] ? ground : caves[i];
        densities[i] = nearer > -FWL_MAX_DENSITY ? nearer : -FWL_MAX_DENSITY;
    }
    own->is_edited = false;
    fwl_visit_edits(sampler, FWL_VOLUME_EDITS, dig_or_fill, &(volume_editing){sampler, own});
    own->slice = sampler->slice;
    return densities;
}

static void draw_rock(fwl_sampler *sampler, const fwl_block_plan *plan, fwl_block_slice *own) {
    // From the last, so that the first match wins.
    for (uint32_t n = plan->stratum_count; n-- > 0;) {
        const fwl_rock *stratum = &plan->strata[n];
        sampler->world->kernels->paint(own->zeros.values, 0,
                                       stratum->rule.count ? fwl_run_rule(sampler, &stratum->rule)
                                                           : NULL,
                                       stratum->tile, sampler->frame.count, own->blocks.values);
    }
    for (uint32_t n = plan->ore_count; n-- > 0;) {
        fwl_draw_ore(sampler, &plan->ores[n], own);
    }
}

const float *fwl_slice_blocks(fwl_sampler *sampler, uint32_t unused) {
    const fwl_block_plan *plan = fwl_plan_of(sampler->world->recipe, &fwl_blocks_layer);
    fwl_block_slice *own = fwl_sampler_state(sampler, &fwl_blocks_layer);
    const float *densities = fwl_slice_densities(sampler, unused);
    if (sampler->world->kernels->extent(densities, sampler->frame.count).high > 0) {
        draw_rock(sampler, plan, own);
    }
    const float *heights = fwl_edited_height(sampler);
    const float *waters = fwl_edited_water(sampler);
    const float *tables = fwl_block_water_table(sampler, unused);
    const float *depths = fwl_block_depth(sampler, unused);
    const float z = fwl_slice_z(sampler);
    const float air = plan->air;
    const float water = plan->water;
    float *restrict blocks = own->blocks.values;
    for (size_t i = 0, count = sampler->frame.count; i < count; i++) {
        const float over = z < heights[i] + waters[i] ? water : air;
        const float flood = z < tables[i] ? water : air;
        const float under = depths[i] > 0 ? flood : air;
        const float open = z < heights[i] ? under : over;
        const float rock = blocks[i];
        blocks[i] = densities[i] > 0 ? rock : open;
    }
    for (size_t i = 0; own->is_edited && i < sampler->frame.count; i++) {
        blocks[i] = own->fills.values[i] < 0 ? blocks[i] : own->fills.values[i];
    }
    return blocks;
}
