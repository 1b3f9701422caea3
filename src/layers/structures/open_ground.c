// The sparse test of the ground for a settlement.
#include "layers/structures/open_ground.h"

#include "layers/ground/layer.h"

#define RIVER_CLEARANCE 7.0
#define SEA_CLEARANCE 0.5

enum { LONGEST_RAY = FWL_MAX_SETTLEMENT_SIDE / 2 / FWL_LANE_STEP + 2 };

void fwl_sample_nodes(fwl_sampler *sampler, int64_t x, int64_t y, fwl_region nodes, float *heights,
                      bool *is_open) {
    const fwl_recipe *recipe = sampler->world->recipe;
    const fwl_grid grid = {.x = (double)(x + nodes.west * FWL_LANE_STEP),
                           .y = (double)(y + nodes.south * FWL_LANE_STEP),
                           .step = FWL_LANE_STEP,
                           .columns = (uint32_t)(nodes.east - nodes.west),
                           .rows = (uint32_t)(nodes.north - nodes.south)};
    fwl_sweep sweep =
        fwl_start_sweep(sampler, &grid, recipe->tiles_need_slope ? FWL_SWEEP_SLOPED : 0);
    while (fwl_next_block(&sweep)) {
        const fwl_fitness fitness = fwl_block_fitness(sampler, NULL);
        const float *ground = fwl_block_height(sampler);
        const float *shores = fwl_block_waters(sampler).shores;
        for (uint32_t j = 0; j < sweep.block.rows; j++) {
            for (uint32_t i = 0; i < sweep.block.columns; i++) {
                const uint32_t from = fwl_value_index(sampler, i, j);
                const uint32_t to = (sweep.block.row + j) * grid.columns + sweep.block.column + i;
                heights[to] = ground[from];
                is_open[to] = fwl_is_fit(&fitness, from) &&
                              ground[from] >= recipe->info.sea_level + SEA_CLEARANCE &&
                              (!shores || shores[from] >= RIVER_CLEARANCE);
            }
        }
    }
}

bool fwl_has_open_ground(fwl_sampler *sampler, int64_t x, int64_t y, fwl_region footprint) {
    const fwl_region all = fwl_nodes_of(x, y, footprint);
    const fwl_region rays[] = {
        {0, 0, all.east, 1}, {0, 0, 1, all.north}, {all.west, 0, 1, 1}, {0, all.south, 1, 1}};
    int64_t spare = 0;
    bool leads_out = false;
    for (size_t n = 0; n < FWL_COUNT(rays); n++) {
        float heights[LONGEST_RAY] = {0};
        bool is_open[LONGEST_RAY] = {0};
        fwl_sample_nodes(sampler, x, y, rays[n], heights, is_open);
        const int64_t count = (rays[n].east - rays[n].west) * (rays[n].north - rays[n].south);
        int64_t reached = 0;
        for (double last = heights[n < 2 ? 0 : count - 1]; reached < count; reached++) {
            const int64_t at = n < 2 ? reached : count - 1 - reached;
            if (!is_open[at] || fabs(heights[at] - last) > FWL_STEEPEST_LANE * FWL_LANE_STEP) {
                break;
            }
            last = heights[at];
        }
        leads_out |= reached == count;
        spare += 2 * reached - count;
    }
    return leads_out && spare >= 0;
}
