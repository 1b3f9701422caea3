// The land as a road's search sees it. It depends on the place alone, so roads that pass the same
// way find the same cheapest line, and share it.
#include "layers/roads/terrain.h"

#include "base/hash.h"

enum { SIDE = FWL_ROAD_TILE_SIDE, WIDE = SIDE + 2, WANDER_CELLS = 7 };

/// Beside a river, so that a road crosses it and leaves; and beside the sea.
#define WATER_TOLL 7.0F
/// For the square of the slope, since a road along a hillside is dug into it.
#define HILLSIDE_TOLL 4.0
/// Away from the middle contour of a slow noise, which bends roads on level ground and draws them
/// together.
#define WANDER_TOLL 2.5
#define BEACH_HEIGHT 1.0

static double wander_at(uint64_t stream, int64_t column, int64_t row) {
    const int64_t west = fwl_floor_divide(column, WANDER_CELLS);
    const int64_t south = fwl_floor_divide(row, WANDER_CELLS);
    const int64_t east_share = column - west * WANDER_CELLS;
    const int64_t north_share = row - south * WANDER_CELLS;
    int64_t sum = 0;
    for (int corner = 0; corner < 4; corner++) {
        sum += (int64_t)(fwl_hash_place(stream, west + corner % 2, south + corner / 2) >> 56) *
               (corner % 2 ? east_share : WANDER_CELLS - east_share) *
               (corner / 2 ? north_share : WANDER_CELLS - north_share);
    }
    return fabs((double)sum / (128 * WANDER_CELLS * WANDER_CELLS) - 1);
}

static fwl_road_ground ground_of(fwl_sampler *sampler, uint32_t index, double cell) {
    const double sea = sampler->world->recipe->info.sea_level;
    const float height = fwl_block_height(sampler)[index];
    const fwl_waters waters = fwl_block_waters(sampler);
    if (waters.shores && waters.shores[index] < 0) {
        return (fwl_road_ground){waters.surfaces[index], waters.flows[index] > 0 ? WATER_TOLL : 0};
    }
    // Past their reach, shores have one distance and no surface.
    const bool is_bank = waters.shores && waters.shores[index] < 0.75 * cell &&
                         waters.shores[index] < sampler->world->recipe->info.river_valley;
    const bool is_beach = height < sea + BEACH_HEIGHT;
    return (fwl_road_ground){height, height < sea ? 0 : is_bank || is_beach ? WATER_TOLL : 1};
}

static void fill_tile(fwl_roads *roads, int64_t cell, int64_t west, int64_t south,
                      fwl_road_ground *tile) {
    fwl_road_ground wide[WIDE][WIDE] = {0};
    const fwl_grid grid = {.flags = FWL_GRID_APPROXIMATE,
                           .step = (double)cell,
                           .columns = WIDE,
                           .rows = WIDE,
                           .first_column = west - 1,
                           .first_row = south - 1};
    for (fwl_sweep sweep = fwl_start_sweep(roads->sampler, &grid, 0); fwl_next_block(&sweep);) {
        for (uint32_t j = 0; j < sweep.block.rows; j++) {
            for (uint32_t i = 0; i < sweep.block.columns; i++) {
                wide[sweep.block.row + j][sweep.block.column + i] =
                    ground_of(roads->sampler, fwl_value_index(roads->sampler, i, j), grid.step);
            }
        }
    }
    const uint64_t stream = fwl_hash(roads->context->world->stream, FWL_STREAM_ROADS);
    for (int j = 1; j <= SIDE; j++) {
        for (int i = 1; i <= SIDE; i++) {
            const double slope =
                fwl_length_of((double)wide[j][i + 1].height - wide[j][i - 1].height,
                              (double)wide[j + 1][i].height - wide[j - 1][i].height) /
                (2 * grid.step);
            const double toll = wide[j][i].toll + HILLSIDE_TOLL * fwl_squared(fwl_min(slope, 10)) +
                                WANDER_TOLL * wander_at(stream, west + i - 1, south + j - 1);
            *tile++ = (fwl_road_ground){wide[j][i].height, wide[j][i].toll > 0 ? (float)toll : 0};
        }
    }
}

fwl_road_ground fwl_road_ground_at(fwl_roads *roads, int64_t cell, int64_t column, int64_t row) {
    const int64_t west = fwl_floor_divide(column, SIDE);
    const int64_t south = fwl_floor_divide(row, SIDE);
    bool is_new = false;
    fwl_road_ground *tile = fwl_fetch_patch(&roads->terrain, (uint32_t)cell, west, south, &is_new);
    if (is_new) {
        fill_tile(roads, cell, west * SIDE, south * SIDE, tile);
    }
    return tile[(row - south * SIDE) * SIDE + column - west * SIDE];
}
