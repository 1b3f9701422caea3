// Loading the window from tiles of the blend lattice, and listing each biome's runs in it.
#include "layers/blend/window.h"

#include "base/maths.h"
#include "layers/biomes/specks.h"

#define MIXED UINT32_MAX

enum { TILE_SIDE = 32, FEWEST_TILES = 64 };

typedef struct biome_tile {
    uint32_t sole_biome;
    uint16_t biomes[TILE_SIDE * TILE_SIDE];
} biome_tile;

void fwl_window_create(fwl_window *window, fwl_arena *arena, fwl_classifier *classifier,
                       fwl_frame *frame) {
    const uint32_t biome_count = frame->world->recipe->biome_count;
    const size_t points = (size_t)FWL_WINDOW_SIDE * FWL_WINDOW_STRIDE;
    fwl_cache *cache = &frame->scratch->sampler->context->cache;
    window->classifier = classifier;
    window->frame = frame;
    window->scratch = fwl_arena_take_buffer(arena, 1, sizeof *window->scratch);
    window->drawn = fwl_arena_take_buffer(arena, frame->world->recipe->smallest_patch > 1,
                                          sizeof *window->drawn);
    fwl_patch_cache_create(&window->tiles, cache, "blend", sizeof(biome_tile), FEWEST_TILES);
    fwl_patch_cache_create(&window->visits, cache, "blend visits", 1, 0);
    window->biomes = fwl_arena_take_buffer(arena, points, sizeof *window->biomes);
    window->runs = fwl_arena_take_buffer(arena, points, sizeof *window->runs);
    window->present = fwl_arena_take(arena, biome_count, sizeof *window->present);
    window->presences = fwl_arena_take(arena, biome_count, sizeof *window->presences);
    for (uint32_t biome = 0; window->presences && biome < biome_count; biome++) {
        window->presences[biome].first_run = FWL_NO_RUN;
    }
}

/// On a wide lattice, measuring the patch at every point would cost hundreds of times the blend.
/// But a speck seldom has three points in a line or a corner, so only lonelier points are measured.
/// The frame is of the points with a margin of one, and the scratch plane loses that margin.
static void settle_lonely_points(fwl_window *window, uint32_t stride) {
    const fwl_samples *wide = &window->frame->samples;
    const fwl_context *context = window->frame->scratch->sampler->context;
    float *drawn = window->drawn->values;
    fwl_classify(window->classifier, window->frame, drawn);
    for (uint32_t j = 1; j + 1 < wide->rows; j++) {
        float *line = window->scratch->values + (size_t)(j - 1) * stride;
        for (uint32_t i = 1; i + 1 < wide->columns; i++) {
            const float *own = drawn + (size_t)j * wide->stride + i;
            const int alike = (own[-1] == *own) + (own[1] == *own) +
                              (*(own - wide->stride) == *own) + (own[wide->stride] == *own);
            line[i - 1] =
                alike >= 2
                    ? *own
                    : (float)fwl_base_biome_at(context, fwl_tile_of(fwl_position(&wide->x, i)),
                                               fwl_tile_of(fwl_position(&wide->y, j)));
        }
        for (uint32_t i = wide->columns - 2; i < stride; i++) {
            line[i] = line[i - 1];
        }
    }
}

static void open_points(fwl_window *window, const fwl_blend_plan *plan, int64_t x, int64_t y,
                        uint32_t columns, uint32_t rows) {
    const fwl_samples samples = fwl_even_grid_samples(
        window->frame->world->kernels, &window->store, plan->origin + x * plan->spacing,
        plan->origin + y * plan->spacing, plan->spacing, columns, rows);
    fwl_open_frame(window->frame, &samples);
}

/// Leaves the biomes of some lattice points in the scratch plane, laid out as the frame's samples.
/// @return The one biome that they all have, or MIXED.
static uint32_t classify_points(fwl_window *window, const fwl_blend_plan *plan, int64_t x,
                                int64_t y, uint32_t columns, uint32_t rows) {
    fwl_frame *frame = window->frame;
    const fwl_kernels *kernels = frame->world->kernels;
    const bool removes_specks = fwl_removes_specks(frame->scratch->sampler);
    const bool is_wide = removes_specks && plan->spacing > (int64_t)FWL_SPECK_CELL_SIDE * FWL_UNIT;
    fwl_cache *cache = window->tiles.cache;
    const bool made_transients = cache->makes_transients;
    cache->makes_transients |= removes_specks;
    if (is_wide) {
        open_points(window, plan, x - 1, y - 1, columns + 2, rows + 2);
        settle_lonely_points(window, fwl_round_up(columns, kernels->lanes));
    }
    open_points(window, plan, x, y, columns, rows);
    FWL_ASSERT(frame->samples.stride == fwl_round_up(columns, kernels->lanes));
    if (!is_wide) {
        fwl_choose_biomes(window->classifier, frame, window->scratch->values);
    }
    cache->makes_transients = made_transients;
    const fwl_interval extent = kernels->extent(window->scratch->values, frame->count);
    return extent.low == extent.high ? (uint32_t)extent.low : MIXED;
}

static void unpack_points(const fwl_window *window, uint16_t *biomes, size_t stride) {
    const fwl_samples *samples = &window->frame->samples;
    window->frame->world->kernels->to_u16(&(fwl_copy_job){window->scratch->values, samples->columns,
                                                          samples->rows, samples->stride, biomes,
                                                          stride * sizeof *biomes});
}

/// A spacing is whole units, which leaves its lowest bit free.
static uint32_t variant_of(const fwl_window *window, const fwl_blend_plan *plan) {
    return (uint32_t)plan->spacing | fwl_removes_specks(window->frame->scratch->sampler);
}

/// @return Valid until the next tile is fetched.
static const biome_tile *fetch_tile(fwl_window *window, const fwl_blend_plan *plan, int64_t x,
                                    int64_t y) {
    bool is_new = false;
    biome_tile *tile = fwl_fetch_patch(&window->tiles, variant_of(window, plan), x, y, &is_new);
    if (is_new) {
        tile->sole_biome =
            classify_points(window, plan, x * TILE_SIDE, y * TILE_SIDE, TILE_SIDE, TILE_SIDE);
        unpack_points(window, tile->biomes, TILE_SIDE);
    }
    return tile;
}

/// For one point, tiles cost several times what its own window does. They pay on ground that is
/// asked about again.
static bool is_familiar(fwl_window *window, const fwl_blend_plan *plan) {
    const int64_t x = fwl_floor_divide(window->x + window->columns / 2, TILE_SIDE);
    const int64_t y = fwl_floor_divide(window->y + window->rows / 2, TILE_SIDE);
    bool is_new = false;
    if (!fwl_has_patch(&window->tiles, variant_of(window, plan), x, y)) {
        fwl_fetch_patch(&window->visits, variant_of(window, plan), x, y, &is_new);
    }
    return !is_new;
}

static void copy_tile(fwl_window *window, const biome_tile *tile, int64_t x, int64_t y) {
    const int32_t left = (int32_t)(x * TILE_SIDE - window->x);
    const int32_t bottom = (int32_t)(y * TILE_SIDE - window->y);
    const int32_t skipped = left < 0 ? -left : 0;
    const uint32_t end_column = fwl_min_u32((uint32_t)(left + TILE_SIDE), window->columns);
    const uint32_t end_row = fwl_min_u32((uint32_t)(bottom + TILE_SIDE), window->rows);
    const size_t column = (size_t)left + (size_t)skipped;
    for (int32_t row = bottom < 0 ? 0 : bottom; row < (int32_t)end_row; row++) {
        memcpy(window->biomes + (size_t)row * FWL_WINDOW_STRIDE + column,
               tile->biomes + (size_t)(row - bottom) * TILE_SIDE + skipped,
               (end_column - column) * sizeof(uint16_t));
    }
}

/// @return The one biome of all the tiles under the window, or MIXED.
static uint32_t biome_of_tiles(fwl_window *window, const fwl_blend_plan *plan, int64_t left,
                               int64_t bottom) {
    const uint32_t first = fetch_tile(window, plan, left, bottom)->sole_biome;
    for (int64_t y = bottom; y * TILE_SIDE < window->y + window->rows; y++) {
        for (int64_t x = left; x * TILE_SIDE < window->x + window->columns; x++) {
            if (first == MIXED || fetch_tile(window, plan, x, y)->sole_biome != first) {
                return MIXED;
            }
        }
    }
    return first;
}

static uint32_t load_from_tiles(fwl_window *window, const fwl_blend_plan *plan) {
    const int64_t left = fwl_floor_divide(window->x, TILE_SIDE);
    const int64_t bottom = fwl_floor_divide(window->y, TILE_SIDE);
    const uint32_t sole_biome = biome_of_tiles(window, plan, left, bottom);
    if (sole_biome != MIXED) {
        return sole_biome;
    }
    for (int64_t y = bottom; y * TILE_SIDE < window->y + window->rows; y++) {
        for (int64_t x = left; x * TILE_SIDE < window->x + window->columns; x++) {
            copy_tile(window, fetch_tile(window, plan, x, y), x, y);
        }
    }
    return MIXED;
}

static uint32_t load_directly(fwl_window *window, const fwl_blend_plan *plan) {
    FWL_ASSERT(window->columns <= FWL_PADDED_SIDE && window->rows <= FWL_PADDED_SIDE);
    const uint32_t sole_biome =
        classify_points(window, plan, window->x, window->y, window->columns, window->rows);
    if (sole_biome == MIXED) {
        unpack_points(window, window->biomes, FWL_WINDOW_STRIDE);
    }
    return sole_biome;
}

/// @return One past the last point of the run that starts at `start`.
static uint32_t end_of_run(const uint16_t *row, uint32_t start, uint32_t columns) {
    const uint64_t four_alike = row[start] * UINT64_C(0x0001000100010001);
    uint32_t end = start + 1;
    while (end + 4 <= columns && memcmp(row + end, &four_alike, sizeof four_alike) == 0) {
        end += 4;
    }
    while (end < columns && row[end] == row[start]) {
        end++;
    }
    return end;
}

static void list_runs(fwl_window *window) {
    uint32_t run_count = 0;
    for (uint16_t row = 0; row < (uint16_t)window->rows; row++) {
        const uint16_t *biomes = window->biomes + (size_t)row * FWL_WINDOW_STRIDE;
        for (uint16_t start = 0, end = 0; start < (uint16_t)window->columns; start = end) {
            end = (uint16_t)end_of_run(biomes, start, window->columns);
            fwl_presence *presence = &window->presences[biomes[start]];
            if (presence->first_run == FWL_NO_RUN) {
                *presence = (fwl_presence){FWL_NO_RUN, start, start, row, row};
                fwl_insert_biome(window->present, &window->present_count, biomes[start]);
            }
            window->runs[run_count] = (fwl_run){presence->first_run, row, start, end};
            presence->first_run = run_count++;
            presence->left = (uint16_t)fwl_min_u32(presence->left, start);
            presence->right = (uint16_t)fwl_max_u32(presence->right, end - 1U);
            presence->top = row;
        }
    }
}

void fwl_load_window(fwl_window *window, const fwl_blend_plan *plan, bool for_one_point) {
    FWL_ASSERT(window->columns <= FWL_WINDOW_SIDE && window->rows <= FWL_WINDOW_SIDE);
    for (uint32_t n = 0; n < window->present_count; n++) {
        window->presences[window->present[n]].first_run = FWL_NO_RUN;
    }
    window->present_count = 0;
    const bool cached = !for_one_point || is_familiar(window, plan);
    const uint32_t sole_biome =
        cached ? load_from_tiles(window, plan) : load_directly(window, plan);
    if (sole_biome == MIXED) {
        list_runs(window);
    } else {
        window->present[window->present_count++] = (uint16_t)sole_biome;
    }
}
