// Measuring patches: within a block by joining its runs, and past it by flood fill.
#include "layers/biomes/speck_finder.h"

enum {
    SIDE = FWL_SPECK_CELL_SIDE,
    CELL_TILES = SIDE * SIDE,
    BATCH_SIDE = FWL_BLOCK_SIDE,
    BATCH_TILES = BATCH_SIDE * BATCH_SIDE,
    FEWEST_CELLS = 192,
    /// Past this step, an approximate grid would draw over 16 tiles for each sample.
    COARSEST_STEP = 4,
};

static const struct fwl_flood_offset SIDES[] = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}};

/// Tiles of one biome along a row, and a node of a union-find forest.
typedef struct fwl_biome_run {
    uint16_t row, start, end;
    uint16_t parent;
    uint16_t size; ///< For a root, of all its tree.
} fwl_biome_run;

bool fwl_removes_specks(const fwl_sampler *sampler) {
    const uint32_t smallest = sampler->world->recipe->smallest_patch;
    const double step = sampler->finest_detail;
    return smallest > 1 && !sampler->is_sketch && step <= COARSEST_STEP && step * step < smallest;
}

static void create_flood_fill(const fwl_speck_finder *finder, fwl_arena *arena,
                              fwl_flood_fill *fill) {
    fill->tiles = fwl_arena_take_buffer(arena, finder->smallest, sizeof *fill->tiles);
    fill->seen = fwl_arena_take_buffer(arena, finder->seen_slots, sizeof *fill->seen);
}

void fwl_speck_finder_create(fwl_speck_finder *finder, fwl_context *context, const char *name) {
    const fwl_recipe *recipe = context->world->recipe;
    fwl_arena *arena = &context->arena;
    finder->smallest = recipe->smallest_patch;
    for (finder->seen_slots = 1; finder->seen_slots < 2 * finder->smallest;) {
        finder->seen_slots *= 2;
    }
    fwl_patch_cache_create(&finder->cells, &context->cache, name,
                           CELL_TILES * sizeof(fwl_biome_tile),
                           FEWEST_CELLS + finder->smallest / 2);
    finder->cells.chances = FWL_CHEAP_PATCH;
    create_flood_fill(finder, arena, &finder->measured);
    create_flood_fill(finder, arena, &finder->speck);
    finder->borders =
        fwl_arena_take_buffer(arena, fwl_count_of(recipe, FWL_KIND_BIOME), sizeof(fwl_border));
    finder->block_runs = fwl_arena_take_buffer(arena, FWL_BLOCK_CAPACITY, sizeof(fwl_biome_run));
    finder->square_runs = fwl_arena_take_buffer(arena, BATCH_TILES, sizeof(fwl_biome_run));
    finder->batch = fwl_arena_take_buffer(arena, BATCH_TILES, sizeof *finder->batch);
}

// ---- Within a grid ------------------------------------------------------------------------------

static fwl_biome_run *root_of(fwl_biome_run *runs, uint32_t run) {
    while (runs[run].parent != run) {
        run = runs[run].parent = runs[runs[run].parent].parent;
    }
    return &runs[run];
}

static void join_runs(fwl_biome_run *runs, uint32_t earlier, uint32_t later) {
    fwl_biome_run *root = root_of(runs, earlier);
    fwl_biome_run *other = root_of(runs, later);
    if (root != other) {
        root->size = (uint16_t)(root->size + other->size);
        other->parent = root->parent;
    }
}

static uint32_t end_of_biome(const float *row, uint32_t start, uint32_t columns) {
    enum { STRIDE = 8 };
    uint32_t end = start + 1;
    while (end + STRIDE <= columns && memcmp((const char *)&row[end], (const char *)&row[end - 1],
                                             STRIDE * sizeof *row) == 0) {
        end += STRIDE;
    }
    while (end < columns && row[end] == row[start]) {
        end++;
    }
    return end;
}

/// @return How many runs the grid has. Those of one patch, within the grid, share a root.
static uint32_t list_biome_runs(const fwl_samples *grid, const float *biomes, fwl_biome_run *runs) {
    uint32_t count = 0;
    for (uint32_t row = 0, below = 0; row < grid->rows; row++) {
        const float *line = biomes + (size_t)row * grid->stride;
        const uint32_t first = count;
        for (uint32_t start = 0, end = 0; start < grid->columns; start = end, count++) {
            end = end_of_biome(line, start, grid->columns);
            runs[count] = (fwl_biome_run){(uint16_t)row, (uint16_t)start, (uint16_t)end,
                                          (uint16_t)count, (uint16_t)(end - start)};
            for (; below < first && runs[below].start < end; below++) {
                if ((line - grid->stride)[runs[below].start] == line[start]) {
                    join_runs(runs, below, count);
                }
                if (runs[below].end > end) {
                    break;
                }
            }
        }
    }
    return count;
}

/// Fills `tiles`, row by row, with a square of that side.
static void draw_square(fwl_speck_finder *finder, int64_t west, int64_t south, int64_t side,
                        fwl_biome_tile *tiles) {
    const fwl_region region = {west, south, west + side, south + side};
    for (fwl_sweep sweep = fwl_sweep_tiles(finder->stage, region, false); fwl_next_block(&sweep);) {
        const fwl_samples *grid = &finder->stage->frame.samples;
        const float *biomes = finder->draw(finder);
        fwl_biome_run *runs = finder->square_runs;
        for (uint32_t n = 0, count = list_biome_runs(grid, biomes, runs); n < count; n++) {
            const uint16_t biome = (uint16_t)biomes[runs[n].row * grid->stride + runs[n].start];
            const bool is_large = root_of(runs, n)->size >= finder->smallest;
            fwl_biome_tile *line =
                tiles + (sweep.block.row + runs[n].row) * side + sweep.block.column;
            for (uint32_t i = runs[n].start; i < runs[n].end; i++) {
                line[i] =
                    (fwl_biome_tile){biome, biome, is_large ? FWL_IN_LARGE_PATCH : FWL_UNMEASURED};
            }
        }
    }
}

/// Draws all the cells of the batch that a tile lies in, which is far quicker than one by one.
static void draw_batch(fwl_speck_finder *finder, int64_t x, int64_t y) {
    const int64_t west = fwl_floor_divide(x, BATCH_SIDE) * BATCH_SIDE;
    const int64_t south = fwl_floor_divide(y, BATCH_SIDE) * BATCH_SIDE;
    draw_square(finder, west, south, BATCH_SIDE, finder->batch);
    for (int64_t j = 0; j < BATCH_SIDE; j += SIDE) {
        for (int64_t i = 0; i < BATCH_SIDE; i += SIDE) {
            bool is_new = false;
            fwl_biome_tile *cell =
                fwl_fetch_patch(&finder->cells, 0, (west + i) / SIDE, (south + j) / SIDE, &is_new);
            for (int64_t row = 0; is_new && row < SIDE; row++) {
                memcpy(cell + row * SIDE, finder->batch + (j + row) * BATCH_SIDE + i,
                       SIDE * sizeof *cell);
            }
        }
    }
}

fwl_biome_tile *fwl_biome_tile_at(fwl_speck_finder *finder, int64_t x, int64_t y) {
    const int64_t column = fwl_floor_divide(x, SIDE);
    const int64_t row = fwl_floor_divide(y, SIDE);
    bool is_new = false;
    fwl_biome_tile *cell = fwl_fetch_patch(&finder->cells, 0, column, row, &is_new);
    if (is_new) {
        draw_square(finder, column * SIDE, row * SIDE, SIDE, cell);
    }
    return cell + (y - row * SIDE) * SIDE + (x - column * SIDE);
}

uint32_t fwl_drawn_biome(fwl_speck_finder *finder, int64_t x, int64_t y) {
    return fwl_biome_tile_at(finder, x, y)->drawn;
}

// ---- Flood fill ---------------------------------------------------------------------------------

/// Never 0, which marks an empty slot.
static uint32_t key_of(int32_t x, int32_t y) {
    return (uint32_t)(y + 2 * FWL_LARGEST_SPECK) << 16 | (uint32_t)(x + 2 * FWL_LARGEST_SPECK);
}

/// @return The slot that holds the key, or else the empty one that it would take.
static uint32_t *slot_of(const fwl_speck_finder *finder, const fwl_flood_fill *fill, uint32_t key) {
    const uint32_t mask = finder->seen_slots - 1;
    uint32_t slot = (uint32_t)(key * FWL_GOLDEN >> 40) & mask;
    while (fill->seen[slot] != 0 && fill->seen[slot] != key) {
        slot = (slot + 1) & mask;
    }
    return &fill->seen[slot];
}

/// @return Whether the patch is a speck.
static bool flood_patch(fwl_speck_finder *finder, fwl_flood_fill *fill, int64_t x, int64_t y,
                        fwl_biome_function *biome_of) {
    const uint32_t biome = biome_of(finder, x, y);
    memset(fill->seen, 0, finder->seen_slots * sizeof *fill->seen);
    *fill = (fwl_flood_fill){x, y, 1, fill->tiles, fill->seen};
    fill->tiles[0] = (struct fwl_flood_offset){0, 0};
    *slot_of(finder, fill, key_of(0, 0)) = key_of(0, 0);
    for (uint32_t n = 0; n < fill->count * FWL_COUNT(SIDES); n++) {
        const int32_t east = fill->tiles[n / 4].x + SIDES[n % 4].x;
        const int32_t north = fill->tiles[n / 4].y + SIDES[n % 4].y;
        uint32_t *slot = slot_of(finder, fill, key_of(east, north));
        if (*slot != 0 || biome_of(finder, x + east, y + north) != biome) {
            continue;
        }
        if (fill->count + 1 == finder->smallest ||
            fwl_biome_tile_at(finder, x + east, y + north)->state == FWL_IN_LARGE_PATCH) {
            return false;
        }
        *slot = key_of(east, north);
        fill->tiles[fill->count++] = (struct fwl_flood_offset){(int16_t)east, (int16_t)north};
    }
    return true;
}

static fwl_biome_tile *tile_of_fill(fwl_speck_finder *finder, const fwl_flood_fill *fill,
                                    uint32_t n) {
    return fwl_biome_tile_at(finder, fill->x + fill->tiles[n].x, fill->y + fill->tiles[n].y);
}

bool fwl_is_in_large_patch(fwl_speck_finder *finder, int64_t x, int64_t y) {
    const uint32_t known = fwl_biome_tile_at(finder, x, y)->state;
    if (known != FWL_UNMEASURED) {
        return known == FWL_IN_LARGE_PATCH;
    }
    const bool is_speck = flood_patch(finder, &finder->measured, x, y, fwl_drawn_biome);
    for (uint32_t n = 0; n < finder->measured.count; n++) {
        tile_of_fill(finder, &finder->measured, n)->state =
            is_speck ? FWL_IN_SPECK : FWL_IN_LARGE_PATCH;
    }
    return !is_speck;
}

bool fwl_flood_speck(fwl_speck_finder *finder, int64_t x, int64_t y, fwl_biome_function *biome_of) {
    return flood_patch(finder, &finder->speck, x, y, biome_of);
}

void fwl_mark_speck(fwl_speck_finder *finder, fwl_speck_state state, uint32_t given) {
    for (uint32_t n = 0; n < finder->speck.count; n++) {
        fwl_biome_tile *tile = tile_of_fill(finder, &finder->speck, n);
        *tile = (fwl_biome_tile){tile->drawn, (uint16_t)given, (uint16_t)state};
    }
}

uint32_t fwl_list_borders(fwl_speck_finder *finder, fwl_biome_function *biome_of) {
    const fwl_flood_fill *speck = &finder->speck;
    uint32_t count = 0;
    for (uint32_t n = 0; n < speck->count * FWL_COUNT(SIDES); n++) {
        const int64_t x = speck->x + speck->tiles[n / 4].x + SIDES[n % 4].x;
        const int64_t y = speck->y + speck->tiles[n / 4].y + SIDES[n % 4].y;
        const uint32_t biome = biome_of(finder, x, y);
        if (biome == FWL_NO_BIOME) {
            continue;
        }
        fwl_border *border = finder->borders;
        while (border < finder->borders + count && border->biome != biome) {
            border++;
        }
        if (border == finder->borders + count) {
            finder->borders[count++] = (fwl_border){biome, 0, x, y};
        }
        const bool is_first = y < border->y || (y == border->y && x < border->x);
        *border = (fwl_border){biome, border->length + 1, is_first ? x : border->x,
                               is_first ? y : border->y};
    }
    return count;
}

uint32_t fwl_longest_border(const fwl_border *borders, uint32_t count) {
    fwl_border best = {.biome = FWL_NO_BIOME};
    for (const fwl_border *own = borders; own < borders + count; own++) {
        if (own->length > best.length || (own->length == best.length && own->biome < best.biome)) {
            best = *own;
        }
    }
    return best.biome;
}

// ---- Blocks -------------------------------------------------------------------------------------

static float settle_sample(fwl_speck_finder *finder, const fwl_samples *samples, uint32_t column,
                           uint32_t row, bool is_dense) {
    const int64_t x = fwl_tile_of(fwl_position(&samples->x, column));
    const int64_t y = fwl_tile_of(fwl_y_at(samples, column, row));
    if (is_dense &&
        !fwl_has_patch(&finder->cells, 0, fwl_floor_divide(x, SIDE), fwl_floor_divide(y, SIDE))) {
        draw_batch(finder, x, y);
    }
    const fwl_biome_tile *tile = fwl_biome_tile_at(finder, x, y);
    return (float)(tile->state == FWL_IN_LARGE_PATCH ? tile->drawn : finder->settle(finder, x, y));
}

static void pad_row(const fwl_samples *samples, float *line) {
    for (uint32_t i = samples->columns; i < samples->stride; i++) {
        line[i] = line[samples->columns - 1];
    }
}

/// Whether the samples of a grid span a batch along that axis, and miss no cell.
static bool fills_batches(const fwl_coordinates *line, uint32_t count) {
    const int64_t tiles = (fwl_position(line, count - 1) - fwl_position(line, 0)) / FWL_UNIT;
    return tiles >= BATCH_SIDE && tiles <= (int64_t)(count - 1) * SIDE;
}

void fwl_settle_samples(fwl_speck_finder *finder, const fwl_samples *samples, float *biomes) {
    // So few columns at a time that their batches stay in the cache.
    enum { STRIP = 32 };
    const bool is_dense = samples->is_grid && fills_batches(&samples->x, samples->columns) &&
                          fills_batches(&samples->y, samples->rows);
    for (uint32_t first = 0; first < samples->columns; first += STRIP) {
        const uint32_t end = fwl_min_u32(first + STRIP, samples->columns);
        for (uint32_t row = 0; row < samples->rows; row++) {
            for (uint32_t column = first; column < end; column++) {
                biomes[row * samples->stride + column] =
                    settle_sample(finder, samples, column, row, is_dense);
            }
        }
    }
    for (size_t row = 0; row < samples->rows; row++) {
        pad_row(samples, biomes + row * samples->stride);
    }
}

void fwl_settle_tiles(fwl_speck_finder *finder, const fwl_samples *samples, float *biomes) {
    const fwl_interval extent =
        finder->stage->world->kernels->extent(biomes, fwl_value_count(samples));
    if (extent.low == extent.high && samples->columns * samples->rows >= finder->smallest) {
        return;
    }
    fwl_biome_run *runs = finder->block_runs;
    for (uint32_t n = 0, count = list_biome_runs(samples, biomes, runs); n < count; n++) {
        if (root_of(runs, n)->size < finder->smallest) {
            float *line = biomes + (size_t)runs[n].row * samples->stride;
            for (uint32_t i = runs[n].start; i < runs[n].end; i++) {
                line[i] = settle_sample(finder, samples, i, runs[n].row, false);
            }
            pad_row(samples, line);
        }
    }
}
