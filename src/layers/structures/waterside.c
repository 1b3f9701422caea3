// Sites in water and on shores.
#include "layers/structures/waterside.h"

/// What the tiles of a region hold.
typedef struct waterside {
    fwl_interval bed;
    double surface; ///< The highest.
    int64_t wet_count;
    int64_t wet_along[4]; ///< Each edge, anticlockwise from the north.
} waterside;

static void count_wet_tile(waterside *found, fwl_region region, int64_t x, int64_t y) {
    found->wet_count++;
    found->wet_along[0] += y == region.north - 1;
    found->wet_along[1] += x == region.west;
    found->wet_along[2] += y == region.south;
    found->wet_along[3] += x == region.east - 1;
}

/// @return false if a tile has no footing.
static bool measure_waterside(fwl_sampler *sampler, const fwl_structure *type, fwl_region region,
                              waterside *found) {
    const bool is_sloped = fwl_fitness_needs_slope(sampler->world->recipe, &type->where);
    *found = (waterside){.bed = {FWL_LIMIT, -FWL_LIMIT}, .surface = -FWL_LIMIT};
    for (fwl_sweep sweep = fwl_sweep_tiles(sampler, region, is_sloped); fwl_next_block(&sweep);) {
        const fwl_footing footing = fwl_block_footing(sampler, &type->habitat, &type->where);
        const float *heights = fwl_block_height(sampler);
        for (uint32_t j = 0; j < sweep.block.rows; j++) {
            for (uint32_t i = 0; i < sweep.block.columns; i++) {
                const uint32_t at = fwl_value_index(sampler, i, j);
                const double depth = footing.fitness.water[at];
                if (!fwl_has_footing(&footing, at)) {
                    return false;
                }
                if (depth > 0) {
                    found->bed.low = fwl_min(found->bed.low, heights[at]);
                    found->bed.high = fwl_max(found->bed.high, heights[at]);
                    found->surface = fwl_max(found->surface, heights[at] + depth);
                    count_wet_tile(found, region, region.west + sweep.block.column + i,
                                   region.south + sweep.block.row + j);
                }
            }
        }
    }
    return true;
}

/// A shore has one edge of the footprint wholly in water, the opposite one wholly dry, and between
/// a half and two thirds of the tiles wet.
static bool face_water(const waterside *found, fwl_region box, uint8_t *facing) {
    const int64_t lengths[] = {box.east - box.west, box.north - box.south};
    const int64_t area = lengths[0] * lengths[1];
    for (uint8_t edge = 0; edge < 4; edge++) {
        if (found->wet_along[edge] == lengths[edge % 2] && found->wet_along[edge ^ 2] == 0) {
            *facing = edge;
            return 2 * found->wet_count >= area && 3 * found->wet_count <= 2 * area;
        }
    }
    return false;
}

bool fwl_waterside_suits(fwl_sampler *sampler, const fwl_structure *type, fwl_region footprint,
                         float *height, uint8_t *facing) {
    const bool is_on_shore = type->habitat.kind == FWL_ON_SHORE;
    waterside found;
    // Most tries fail at any tile, so one comes first.
    if (!measure_waterside(sampler, type, fwl_tile_region(footprint.west, footprint.south),
                           &found) ||
        !measure_waterside(sampler, type, footprint, &found)) {
        return false;
    }
    *height = (float)(is_on_shore ? found.surface : (found.bed.low + found.bed.high) / 2);
    return !is_on_shore || face_water(&found, footprint, facing);
}
