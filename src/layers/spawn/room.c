// A flood fill over the tiles that a player can walk on, sampled as it reaches them.
#include "layers/spawn/room.h"

#include "layers/ground/layer.h"
#include "pipeline/channels.h"

enum { SIDE = FWL_SPAWN_WINDOW, MIDDLE = SIDE / 2 * SIDE + SIDE / 2, PATCH = 32 };

/// Bits of a tile. The last two say that the step to that neighbour is too high.
enum { SAMPLED = 1, OPEN = 2, LEDGE_EAST = 4, LEDGE_NORTH = 8 };

/// Rise over run. Unity, Unreal and Godot all stop a character at 45 degrees by default.
#define STEEPEST 1.0F

typedef struct flood_fill {
    fwl_context *context;
    fwl_monitor *monitor;
    int64_t west, south;
    bool is_bare;
    uint8_t *tiles;
} flood_fill;

static bool is_ledge(float a, float b) {
    return a - b > STEEPEST || b - a > STEEPEST;
}

/// The block has a margin. `heights` and `slopes` start at the sample.
static uint8_t steepness_bits(const float *heights, const float *slopes, uint32_t stride) {
    return (uint8_t)((slopes[0] <= STEEPEST) * OPEN |
                     is_ledge(heights[0], heights[1]) * LEDGE_EAST |
                     is_ledge(heights[0], heights[stride]) * LEDGE_NORTH);
}

static void sample_patch(const flood_fill *fill, uint32_t at) {
    fwl_context *context = fill->context;
    fwl_sampler *sampler =
        fill->is_bare ? fwl_stage_sampler(context, &fwl_spawn_layer) : &context->sampler;
    const uint32_t column = at % SIDE / PATCH * PATCH;
    const uint32_t row = at / SIDE / PATCH * PATCH;
    const fwl_region patch = {fill->west + column, fill->south + row, fill->west + column + PATCH,
                              fill->south + row + PATCH};
    const bool is_sloped = !fill->is_bare || context->world->recipe->tiles_need_slope;
    for (fwl_sweep sweep = fwl_sweep_tiles(sampler, patch, is_sloped); fwl_next_block(&sweep);) {
        const fwl_rectangle block = sweep.block;
        const fwl_fitness fitness = fwl_block_fitness(sampler, NULL);
        const float *heights = fwl_block_height(sampler);
        const float *slopes = fill->is_bare ? NULL : fwl_block_channel(sampler, FWL_CHANNEL_SLOPE);
        for (uint32_t j = 0; j < block.rows; j++) {
            uint8_t *tile =
                fill->tiles + (size_t)(row + block.row + j) * SIDE + column + block.column;
            const uint32_t first = fwl_value_index(sampler, 0, j);
            for (uint32_t i = first; i < first + block.columns; i++) {
                const uint8_t bits =
                    slopes ? steepness_bits(heights + i, slopes + i, sampler->frame.samples.stride)
                           : OPEN;
                *tile++ = (uint8_t)(SAMPLED | (fwl_is_fit(&fitness, i) ? bits : 0));
            }
        }
    }
}

/// Closes the tile, so that each is entered once. `to` may be `from`.
static bool enter(const flood_fill *fill, uint32_t from, uint32_t to) {
    uint8_t *tiles = fill->tiles;
    if (!tiles[to] && fwl_poll_now(fill->monitor, 0)) {
        sample_patch(fill, to);
    }
    const uint8_t ledge = from == to ? 0 : from / SIDE == to / SIDE ? LEDGE_EAST : LEDGE_NORTH;
    if (!(tiles[to] & OPEN) || tiles[fwl_min_u32(from, to)] & ledge) {
        return false;
    }
    tiles[to] &= (uint8_t)~OPEN;
    return true;
}

uint32_t fwl_count_room(fwl_context *context, fwl_monitor *monitor, int64_t x, int64_t y,
                        bool is_bare) {
    struct fwl_room_scratch *scratch = fwl_spawn_search_of(context)->scratch;
    const flood_fill fill = {context, monitor, x - SIDE / 2, y - SIDE / 2, is_bare, scratch->tiles};
    const uint32_t room = fwl_spawn_search_of(context)->plan->room;
    memset(scratch->tiles, 0, sizeof scratch->tiles);
    scratch->queue[0] = MIDDLE;
    uint32_t count = enter(&fill, MIDDLE, MIDDLE);
    for (uint32_t head = 0; head < count && count < room; head++) {
        const uint32_t at = scratch->queue[head];
        const uint32_t beside[] = {at % SIDE > 0 ? at - 1 : at, at % SIDE < SIDE - 1 ? at + 1 : at,
                                   at / SIDE > 0 ? at - SIDE : at,
                                   at / SIDE < SIDE - 1 ? at + SIDE : at};
        for (size_t n = 0; n < 4; n++) {
            if (enter(&fill, at, beside[n])) {
                FWL_ASSERT(count < FWL_COUNT(scratch->queue));
                scratch->queue[count++] = (uint16_t)beside[n];
            }
        }
    }
    // A player can stand on one tile of any slope.
    return fwl_max_u32(count, !fill.monitor->is_cancelled);
}
