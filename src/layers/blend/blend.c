// Choosing the way to a block's blend weights, and the two ways that go sample by sample.
#include "layers/blend/blend.h"

#include "base/maths.h"

enum {
    /// Past this many lattice cells per step, most of a block's window would never be read.
    COARSEST_WINDOW_STEP = 16,
    MOST_POINT_WEIGHTS = 1 << 16,
    BLOCK_POINTS = FWL_BLOCK_SIDE * FWL_BLOCK_SIDE,
};

void fwl_blend_create(fwl_blend *blend, fwl_arena *arena, fwl_classifier *classifier,
                      fwl_frame *frame) {
    const fwl_recipe *recipe = frame->world->recipe;
    const uint32_t biome_count = recipe->biome_count;
    blend->world = frame->world;
    blend->present = fwl_arena_take(arena, biome_count, sizeof *blend->present);
    blend->first_weights = fwl_arena_take(arena, biome_count, sizeof *blend->first_weights);
    if (blend->first_weights) {
        memset(blend->first_weights, 0xFF, biome_count * sizeof *blend->first_weights);
    }
    if (recipe->info.blend_radius > 0 && biome_count > 1) {
        blend->point_weights =
            fwl_arena_take_buffer(arena, MOST_POINT_WEIGHTS, sizeof *blend->point_weights);
        fwl_window_create(&blend->filter.window, arena, classifier, frame);
        fwl_filter_create(&blend->filter, arena);
    }
}

/// @return Whether borders are blended.
static bool use_plan(fwl_blend *blend, double finest_step) {
    const double radius = blend->point_weights ? blend->world->recipe->info.blend_radius : 0;
    const int64_t spacing = fwl_blend_spacing(radius, finest_step);
    if (spacing != blend->plan.spacing) {
        fwl_plan_blend(&blend->plan, radius, spacing);
    }
    return spacing != 0;
}

uint32_t fwl_prepare_blend_for_points(fwl_blend *blend) {
    if (!use_plan(blend, 0)) {
        blend->method = FWL_BLEND_HARD;
        return BLOCK_POINTS;
    }
    blend->method = FWL_BLEND_BY_POINT;
    return fwl_min_u32(BLOCK_POINTS, MOST_POINT_WEIGHTS / blend->world->recipe->biome_count);
}

uint32_t fwl_prepare_blend_for_grid(fwl_blend *blend, double step, bool approximate) {
    if (!use_plan(blend, approximate ? step : 0)) {
        blend->method = FWL_BLEND_HARD;
        return FWL_BLOCK_SIDE + 2;
    }
    if (step * FWL_UNIT > COARSEST_WINDOW_STEP * (double)blend->plan.spacing) {
        return (uint32_t)sqrt(fwl_prepare_blend_for_points(blend));
    }
    blend->method = FWL_BLEND_WINDOW;
    // The second bound keeps a block's offsets within the 30 bits of a compact grid.
    const double side = fwl_min(fwl_filter_side(&blend->plan, step * FWL_UNIT), 0x1p21 / step);
    return (uint32_t)fwl_min(side, FWL_BLOCK_SIDE + 2);
}

static void mark_present(fwl_blend *blend, uint32_t biome, uint32_t first_weight) {
    if (blend->first_weights[biome] == FWL_NO_RUN) {
        fwl_insert_biome(blend->present, &blend->present_count, biome);
    }
    blend->first_weights[biome] = first_weight;
}

static void open_hard(fwl_blend *blend) {
    enum { RUN = 8 };
    const float *biomes = blend->hard_biomes;
    const uint32_t count = fwl_value_count(blend->samples);
    const fwl_interval extent = blend->world->kernels->extent(biomes, count);
    mark_present(blend, (uint32_t)biomes[0], 0);
    for (uint32_t i = 1; extent.low < extent.high && i < count; i++) {
        while (i + RUN < count && memcmp((const char *)&biomes[i], (const char *)&biomes[i - 1],
                                         RUN * sizeof *biomes) == 0) {
            i += RUN;
        }
        if (biomes[i] != biomes[i - 1]) {
            mark_present(blend, (uint32_t)biomes[i], 0);
        }
    }
}

/// @return The new count of point weights.
static uint32_t weigh_point(fwl_blend *blend, uint32_t sample, uint32_t count) {
    const int64_t x = fwl_sample_x(blend->samples, sample);
    const int64_t y = fwl_sample_y(blend->samples, sample);
    const fwl_samples point =
        fwl_even_grid_samples(blend->world->kernels, &blend->point_store, x, y, 0, 1, 1);
    const fwl_window *window = &blend->filter.window;
    fwl_open_filter(&blend->filter, &blend->plan, &point);
    for (uint32_t n = 0; n < window->present_count; n++) {
        const uint32_t biome = window->present[n];
        float weights[FWL_MAX_LANES] = {1};
        if (window->present_count > 1) {
            fwl_filter_biome(&blend->filter, biome, weights);
        }
        FWL_ASSERT(count < MOST_POINT_WEIGHTS);
        blend->point_weights[count] =
            (fwl_point_weight){blend->first_weights[biome], sample, weights[0]};
        mark_present(blend, biome, count++);
    }
    return count;
}

static void open_by_point(fwl_blend *blend) {
    const fwl_samples *samples = blend->samples;
    uint32_t count = 0;
    for (uint32_t row = 0; row < samples->rows; row++) {
        for (uint32_t column = 0; column < samples->columns; column++) {
            count = weigh_point(blend, row * samples->stride + column, count);
        }
    }
}

void fwl_open_blend(fwl_blend *blend, const fwl_samples *samples, const float *biomes) {
    FWL_ASSERT(biomes || blend->method != FWL_BLEND_HARD);
    for (uint32_t n = 0; n < blend->present_count; n++) {
        blend->first_weights[blend->present[n]] = FWL_NO_RUN;
    }
    blend->present_count = 0;
    blend->samples = samples;
    blend->hard_biomes = biomes;
    if (blend->method == FWL_BLEND_HARD) {
        open_hard(blend);
    } else if (blend->method == FWL_BLEND_BY_POINT) {
        open_by_point(blend);
    } else {
        const fwl_window *window = &blend->filter.window;
        fwl_open_filter(&blend->filter, &blend->plan, samples);
        blend->present_count = window->present_count;
        memcpy(blend->present, window->present, window->present_count * sizeof *blend->present);
    }
}

fwl_rectangle fwl_blend_weights(fwl_blend *blend, uint32_t biome, float *weights) {
    const fwl_kernels *kernels = blend->world->kernels;
    const fwl_samples *samples = blend->samples;
    if (blend->method == FWL_BLEND_WINDOW) {
        return fwl_filter_biome(&blend->filter, biome, weights);
    }
    if (blend->method == FWL_BLEND_HARD) {
        return kernels->outline(blend->hard_biomes, (float)biome, samples->stride, samples->rows,
                                weights);
    }
    kernels->fill(0, fwl_value_count(samples), weights);
    for (uint32_t at = blend->first_weights[biome]; at != FWL_NO_RUN;
         at = blend->point_weights[at].next) {
        weights[blend->point_weights[at].sample] = blend->point_weights[at].weight;
    }
    return (fwl_rectangle){0, 0, samples->stride, samples->rows};
}
