// Cutting a block's gullies, a strip of samples at a time.
#include "layers/erosion/gullies.h"

#include "base/hash.h"
#include "pipeline/context.h"

/// A wave needs two samples to show at all.
enum { SAMPLES_PER_GULLY = 2 };

typedef struct fwl_erosion {
    fwl_relief relief;
    fwl_plane *planes; ///< The block's relief.
    fwl_gullies *gullies;
} fwl_erosion;

typedef struct erosion_pass {
    const fwl_erosion_plan *plan;
    const fwl_world *world;
    fwl_axis *axes;
    uint32_t octave_count;
    fwl_lattice_line lines[FWL_MAX_EROSION_OCTAVES][2];
} erosion_pass;

void *fwl_erosion_create(fwl_context *context, const void *plan) {
    fwl_arena *arena = &context->arena;
    fwl_erosion *erosion = fwl_arena_take_buffer(arena, 1, sizeof *erosion);
    if (erosion) {
        erosion->planes = fwl_arena_take_buffer(arena, FWL_RELIEF_PARTS, sizeof *erosion->planes);
        erosion->relief.plan = plan;
        erosion->gullies = fwl_arena_take_buffer(arena, 1, sizeof *erosion->gullies);
        fwl_relief_create(&erosion->relief, fwl_stage_sampler(context, &fwl_erosion_layer));
    }
    return erosion;
}

static uint32_t count_visible_octaves(const fwl_erosion_plan *plan, double finest_detail) {
    uint32_t count = plan->octave_count;
    while (count > 0 && plan->octaves[count - 1].scale < SAMPLES_PER_GULLY * finest_detail) {
        count--;
    }
    return count;
}

static void lay_gully_lattices(erosion_pass *pass, uint64_t stream, const fwl_samples *points) {
    const fwl_erosion_plan *plan = pass->plan;
    for (uint32_t octave = 0; octave < pass->octave_count; octave++) {
        for (uint32_t n = 0; n < 2; n++) {
            pass->lines[octave][n] =
                (fwl_lattice_line){.x = &points->x,
                                   .y = &points->y,
                                   .frequency = plan->octaves[octave].lines[n],
                                   .stream = fwl_hash(stream, 2 * octave + n),
                                   .key_step = n == 0 ? FWL_COLUMN_KEY_STEP : FWL_ROW_KEY_STEP,
                                   .key_spacing = 1};
            fwl_anchor_line(&pass->lines[octave][n]);
        }
    }
}

static void erode_strip(fwl_erosion *erosion, const erosion_pass *pass, uint32_t first,
                        uint32_t count, float *heights) {
    const fwl_kernels *kernels = pass->world->kernels;
    const fwl_recipe *recipe = pass->world->recipe;
    fwl_gully_start start = {.heights = heights + first,
                             .sea_level = (float)recipe->info.sea_level,
                             .depth_per_height = pass->plan->depth_per_height};
    for (size_t part = 0; part < FWL_RELIEF_PARTS; part++) {
        start.relief[part] = erosion->planes[part].values + first;
    }
    if (!kernels->start_gullies(&start, count, erosion->gullies)) {
        return;
    }
    for (uint32_t octave = 0; octave < pass->octave_count; octave++) {
        fwl_gully_octave cut = pass->plan->octaves[octave].cut;
        cut.axes = pass->axes;
        fwl_locate_samples(kernels, &pass->lines[octave][0], first, count, &pass->axes[0]);
        fwl_locate_samples(kernels, &pass->lines[octave][1], first, count, &pass->axes[1]);
        kernels->cut_gullies(&cut, count, erosion->gullies);
    }
    kernels->finish_gullies(erosion->gullies, count, heights + first);
}

const float *fwl_erode_block(fwl_sampler *sampler, const float *base) {
    fwl_erosion *erosion = fwl_context_state(sampler->context, &fwl_erosion_layer);
    const fwl_world *world = sampler->world;
    const fwl_frame *frame = &sampler->frame;
    const fwl_erosion_plan *plan = erosion->relief.plan;
    const uint32_t octaves = count_visible_octaves(plan, sampler->finest_detail);
    if (octaves == 0 || world->kernels->extent(base, frame->count).high <=
                            fwl_round_to_float(world->recipe->info.sea_level)) {
        return base;
    }
    fwl_read_relief(&erosion->relief, &frame->samples, erosion->planes);
    if (world->kernels->extent(erosion->planes[FWL_RELIEF_DEPTH].values, frame->count).high == 0) {
        return base;
    }
    const fwl_noise_tools tools = fwl_tools_of(frame);
    const uint64_t stream = fwl_hash(world->stream, FWL_STREAM_EROSION);
    float *heights = fwl_sampler_state(sampler, &fwl_erosion_layer);
    const fwl_samples points = fwl_warp_samples(&tools, &plan->wander, plan->wander_amount, stream,
                                                &frame->samples, heights);
    erosion_pass pass = {
        .plan = plan, .world = world, .axes = tools.scratch->axes, .octave_count = octaves};
    lay_gully_lattices(&pass, stream, &points);
    memcpy(heights, base, frame->count * sizeof *heights);
    for (uint32_t first = 0; first < frame->count; first += FWL_STRIP) {
        erode_strip(erosion, &pass, first, fwl_min_u32(FWL_STRIP, frame->count - first), heights);
    }
    return heights;
}

double fwl_erosion_ceiling(fwl_context *context, fwl_region region) {
    fwl_erosion *erosion = fwl_context_state(context, &fwl_erosion_layer);
    const fwl_erosion_plan *plan = erosion->relief.plan;
    const double base = fwl_ceiling_before(context, &fwl_erosion_layer, region);
    const double rise = base - fwl_round_to_float(context->world->recipe->info.sea_level);
    if (rise <= 0 || base >= FWL_LIMIT) {
        return base;
    }
    // No octave's profile is over 1.
    const double depth =
        fwl_min(fwl_deepest_relief(&erosion->relief, region), rise * plan->depth_per_height);
    double ceiling = base;
    for (uint32_t octave = 0; octave < plan->octave_count; octave++) {
        ceiling += depth * plan->octaves[octave].cut.amplitude;
    }
    return ceiling;
}
