// The layer that blends the biomes' weights, and from them their heights.
#include "layers/blend/ceiling.h"
#include "layers/blend/height.h"
#include "layers/blend/weights.h"
#include "pipeline/channels.h"
#include "pipeline/cost.h"

#define LONE_BIOME_WORK 100.0
/// Samples up to this many of the lattice's cells apart share their windows.
#define SHARED_WINDOW_CELLS 16.0

// clang-format off
static FWL_SECTION(BLEND, "blend",
    {"radius", FWL_TAKES_NUMBER, .maximum = 65536, .fallback = "0", FWL_INTO(fwl_world_info, blend_radius),
     .summary = "How far a biome's height reaches past its border, in units: 0 for hard borders, "
                "or at least 1."});

static FWL_SECTION(KEYS, NULL,
    {"amplitude", FWL_TAKES_NUMBER, .fallback = "1", FWL_INTO(fwl_world_info, amplitude), .summary = "Multiplies the blended height."},
    {"blend", FWL_TAKES_OBJECT, .section = &BLEND, .topologies = FWL_PLANE,
     .refusal = "segments join by themselves, without a step",
     .summary = "How heights mix across the borders of biomes."});
// clang-format on

static const fwl_channel CHANNELS[] = {
    {"splat_biome:0", FWL_BIOME, fwl_block_splat_biome, 0, false},
    {"splat_biome:1", FWL_BIOME, fwl_block_splat_biome, 1, false},
    {"splat_biome:2", FWL_BIOME, fwl_block_splat_biome, 2, false},
    {"splat_biome:3", FWL_BIOME, fwl_block_splat_biome, 3, false},
    {"splat_weight:0", FWL_RANKED_WEIGHT, fwl_block_splat_weight, 0, false},
    {"splat_weight:1", FWL_RANKED_WEIGHT, fwl_block_splat_weight, 1, false},
    {"splat_weight:2", FWL_RANKED_WEIGHT, fwl_block_splat_weight, 2, false},
    {"splat_weight:3", FWL_RANKED_WEIGHT, fwl_block_splat_weight, 3, false},
    {0}};

static void read_layer(fwl_builder *builder, const fwl_json *document, void *plan) {
    (void)plan;
    fwl_recipe *recipe = builder->recipe;
    const fwl_json *blend = fwl_member(document, "blend");
    fwl_read_keys(&KEYS, document, &recipe->info);
    fwl_read_keys(&BLEND, blend, &recipe->info);
    if (recipe->info.blend_radius > 0 && recipe->info.blend_radius < 1) {
        fwl_reject(builder->reader, fwl_member(blend, "radius"),
                   "a radius under 1 unit blends nothing; use 0 for hard borders, or at least 1");
    }
    fwl_add_entry_channels(builder,
                           (fwl_channel){"weight:", FWL_WEIGHT, fwl_block_weight, 0, false},
                           FWL_KIND_BIOME, recipe->biome_count);
}

/// Of the lattice, in units.
static double cell_side(const fwl_recipe *recipe) {
    return fwl_max(floor(recipe->info.blend_radius / 8), 1);
}

static void price_window(fwl_pricing *pricing, const void *plan) {
    (void)plan;
    fwl_recipe *recipe = pricing->recipe;
    const double radius = recipe->info.blend_radius;
    const double points = radius > 0 && recipe->biome_count > 1
                              ? fwl_squared(2 * floor(radius / cell_side(recipe)) + 4)
                              : 0;
    recipe->work.window =
        points * recipe->work.biome + fwl_min(points, recipe->biome_count) * LONE_BIOME_WORK;
}

static double price_grid(const fwl_recipe *recipe, double side, double step, double heights) {
    (void)heights;
    const fwl_work *work = &recipe->work;
    const double cells = step / cell_side(recipe);
    const double each = work->window > 0 && cells <= SHARED_WINDOW_CELLS
                            ? fwl_squared(cells) * work->biome
                            : work->window;
    return side * side * FWL_HEIGHTS_PER_SLOPE * each + FWL_WINDOWS_PER_BLOCK * work->window;
}

static void *create_blender(fwl_sampler *sampler, const void *plan) {
    (void)plan;
    fwl_blender *blender = fwl_arena_take(sampler->arena, 1, sizeof *blender);
    if (blender) {
        blender->planes = fwl_arena_take_buffer(sampler->arena, 1, sizeof *blender->planes);
        fwl_frame_create(&blender->spare, sampler->arena, sampler->world, sampler->frame.scratch);
        fwl_blend_create(&blender->blend, sampler->arena,
                         fwl_sampler_state(sampler, &fwl_biomes_layer), &blender->spare);
    }
    return blender;
}

static uint32_t start(fwl_sampler *sampler, double step) {
    fwl_blender *blender = fwl_sampler_state(sampler, &fwl_blend_layer);
    return step > 0 ? fwl_prepare_blend_for_grid(&blender->blend, step, sampler->finest_detail > 0)
                    : fwl_prepare_blend_for_points(&blender->blend);
}

const fwl_layer fwl_blend_layer = {
    .name = "blend",
    .keys = &KEYS,
    .channels = CHANNELS,
    .reads = {&fwl_biomes_layer},
    .reach = "biomes within twice the `radius`",
    .price_sample = price_window,
    .price_grid = price_grid,
    .read = read_layer,
    .create_for_sampler = create_blender,
    .start = start,
    .steps = {[FWL_HEIGHTS] = fwl_mix_heights},
    .ceiling = fwl_blend_ceiling,
};
