// Loading the window from tiles of the blend lattice, and listing each biome's runs in it.
#include "layers/blend/window.h"

#include "base/hash.h"
#include "base/maths.h"

#define MIXED UINT32_MAX
#define MOST_TILES (1 << 24)

void fwl_window_create(fwl_window *window, fwl_arena *arena, fwl_classifier *classifier,
                       fwl_frame *frame, uint64_t cache_bytes) {
    const uint32_t biome_count = frame->world->recipe->biome_count;
    const size_t points = (size_t)FWL_WINDOW_SIDE * FWL_WINDOW_STRIDE;
    const uint64_t tile_count = cache_bytes / (sizeof(fwl_tile) + sizeof(fwl_tile_tag));
    window->classifier = classifier;
    window->frame = frame;
    window->tile_count =
        fwl_max_u32(tile_count < MOST_TILES ? (uint32_t)tile_count : MOST_TILES, 1);
    window->scratch = fwl_arena_take_buffer(arena, 1, sizeof *window->scratch);
    window->tiles = fwl_arena_take_buffer(arena, window->tile_count, sizeof *window->tiles);
    window->tags = fwl_arena_take(arena, window->tile_count, sizeof *window->tags);
    window->biomes = fwl_arena_take_buffer(arena, points, sizeof *window->biomes);
    window->runs = fwl_arena_take_buffer(arena, points, sizeof *window->runs);
    window->present = fwl_arena_take(arena, biome_count, sizeof *window->present);
    window->presences = fwl_arena_take(arena, biome_count, sizeof *window->presences);
    for (uint32_t biome = 0; window->presences && biome < biome_count; biome++) {
        window->presences[biome].first_run = FWL_NO_RUN;
    }
}

/// Leaves the biomes of some lattice points in the scratch plane, laid out as the frame's samples.
/// @return The one biome that they all have, or MIXED.
static uint32_t classify_points(fwl_window *window, const fwl_blend_plan *plan, int64_t x,
                                int64_t y, uint32_t columns, uint32_t rows) {
    fwl_frame *frame = window->frame;
    const fwl_kernels *kernels = frame->world->kernels;
    const fwl_samples samples =
        fwl_even_grid_samples(kernels, &window->store, plan->origin + x * plan->spacing,
                              plan->origin + y * plan->spacing, plan->spacing, columns, rows);
    fwl_open_frame(frame, &samples);
    fwl_classify(window->classifier, frame, window->scratch->values);
    const fwl_interval extent = kernels->extent(window->scratch->values, frame->count);
    return extent.low == extent.high ? (uint32_t)extent.low : MIXED;
}

/// Rows of tiles start a golden fraction of the cache apart, so nearby tiles never collide.
static uint32_t slot_for(const fwl_window *window, int64_t x, int64_t y) {
    const uint32_t count = window->tile_count;
    const uint32_t row_start = (uint32_t)((uint64_t)((uint32_t)y * 0x9E3779B9U) * count >> 32);
    return ((uint32_t)x % count + row_start) % count;
}

static bool holds(const fwl_tile_tag *tag, const fwl_blend_plan *plan, int64_t x, int64_t y) {
    return tag->x == x && tag->y == y && tag->spacing == plan->spacing;
}

static void unpack_points(const fwl_window *window, uint16_t *biomes, size_t stride) {
    const fwl_samples *samples = &window->frame->samples;
    window->frame->world->kernels->to_u16(&(fwl_copy_job){window->scratch->values, samples->columns,
                                                          samples->rows, samples->stride, biomes,
                                                          stride * sizeof *biomes});
}

/// @return The tile's slot, valid until the next tile is fetched.
static uint32_t fetch_tile(fwl_window *window, const fwl_blend_plan *plan, int64_t x, int64_t y) {
    const uint32_t slot = slot_for(window, x, y);
    fwl_tile_tag *tag = &window->tags[slot];
    if (!holds(tag, plan, x, y)) {
        const uint32_t sole_biome = classify_points(
            window, plan, x * FWL_TILE_SIDE, y * FWL_TILE_SIDE, FWL_TILE_SIDE, FWL_TILE_SIDE);
        *tag = (fwl_tile_tag){x, y, (uint32_t)plan->spacing, sole_biome, tag->last_visit};
        unpack_points(window, window->tiles[slot].biomes, FWL_TILE_SIDE);
    }
    return slot;
}

/// For one point, tiles cost several times what its own window does. They pay on ground that is
/// asked about again.
static bool is_familiar(fwl_window *window, const fwl_blend_plan *plan) {
    const int64_t x = fwl_floor_divide(window->x + window->columns / 2, FWL_TILE_SIDE);
    const int64_t y = fwl_floor_divide(window->y + window->rows / 2, FWL_TILE_SIDE);
    fwl_tile_tag *tag = &window->tags[slot_for(window, x, y)];
    const uint64_t visit = fwl_hash(fwl_hash(0, (uint64_t)x), (uint64_t)y);
    const bool familiar = holds(tag, plan, x, y) || tag->last_visit == visit;
    tag->last_visit = visit;
    return familiar;
}

static void copy_tile(fwl_window *window, const fwl_tile *tile, int64_t x, int64_t y) {
    const int32_t left = (int32_t)(x * FWL_TILE_SIDE - window->x);
    const int32_t bottom = (int32_t)(y * FWL_TILE_SIDE - window->y);
    const int32_t skipped = left < 0 ? -left : 0;
    const uint32_t end_column = fwl_min_u32((uint32_t)(left + FWL_TILE_SIDE), window->columns);
    const uint32_t end_row = fwl_min_u32((uint32_t)(bottom + FWL_TILE_SIDE), window->rows);
    const size_t column = (size_t)left + (size_t)skipped;
    for (int32_t row = bottom < 0 ? 0 : bottom; row < (int32_t)end_row; row++) {
        memcpy(window->biomes + (size_t)row * FWL_WINDOW_STRIDE + column,
               tile->biomes + (size_t)(row - bottom) * FWL_TILE_SIDE + skipped,
               (end_column - column) * sizeof(uint16_t));
    }
}

static uint32_t load_from_tiles(fwl_window *window, const fwl_blend_plan *plan) {
    const int64_t left = fwl_floor_divide(window->x, FWL_TILE_SIDE);
    const int64_t bottom = fwl_floor_divide(window->y, FWL_TILE_SIDE);
    uint32_t sole_biome = MIXED;
    for (int64_t y = bottom; y * FWL_TILE_SIDE < window->y + window->rows; y++) {
        for (int64_t x = left; x * FWL_TILE_SIDE < window->x + window->columns; x++) {
            const uint32_t slot = fetch_tile(window, plan, x, y);
            const uint32_t own = window->tags[slot].sole_biome;
            sole_biome = (x == left && y == bottom) || own == sole_biome ? own : MIXED;
            copy_tile(window, &window->tiles[slot], x, y);
        }
    }
    return sole_biome;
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
