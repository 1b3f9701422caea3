// Samples heights, water, biomes and colours, a block at a time.
#include "export/ground.h"

#include <stdlib.h>
#include <string.h>

enum { BLOCK_ROWS = 64, BLOCK_COLUMNS = BLOCK_SAMPLES / BLOCK_ROWS };

size_t ground_sample_bytes(unsigned wanted) {
    return sizeof(float) + (wanted & GROUND_WATER ? sizeof(float) : 0) +
           (wanted & GROUND_MIXES ? sizeof(layer_mix) : 0) +
           (wanted & GROUND_TINTS ? sizeof(ground_tint) : 0);
}

// Rounding the running total, and not each weight, makes the sum exact.
static layer_mix mix_at(const render_map *map, const grid_scratch *block, uint32_t i) {
    layer_mix mix = {.layer = {block->biome[i]}, .weight = {FULL_WEIGHT}};
    const bool has_materials = map->material_count > 0;
    if (!has_materials && map->biomes[block->biome[i]].is_overlay) {
        return mix;
    }
    const float(*weights)[BLOCK_SAMPLES] =
        has_materials ? block->splat_material_weight : block->splat_weight;
    float total = 0;
    for (int slot = 0; slot < SPLAT_SLOTS; slot++) {
        total += weights[slot][i];
    }
    float running = 0;
    int given = 0;
    for (int slot = 0; slot < SPLAT_SLOTS; slot++) {
        running += weights[slot][i];
        int reached = (int)(running / total * FULL_WEIGHT + 0.5F);
        mix.layer[slot] = (has_materials ? block->splat_material : block->splat_biome)[slot][i];
        mix.weight[slot] = (uint8_t)(reached - given);
        given = reached;
    }
    return mix;
}

// A river is too shallow to hide its bed, and would be grey over sand. Its last reach runs on under
// the sea, where it must not show.
static ground_tint tint_at(const render_map *map, const grid_scratch *block, uint32_t i) {
    const float rounding = 1e-3F * map->typical_depth;
    float cover = terrain_line_cover(map, block, i);
    if (map->valley > 0 && block->water[i] > 0) {
        cover = block->value[i] + block->water[i] > map->info.sea_level + rounding ? 1 : 0;
    }
    return (ground_tint){color_mix(block->dry[i], block->wet[i], cover), block->wet[i]};
}

static fwl_status sample_block(const render_map *map, fwl_context *context, uint32_t column,
                               uint32_t row, grid_scratch *block, ground *land, fwl_error *error) {
    fwl_grid grid = grid_window(land->grid, column, row, BLOCK_COLUMNS, BLOCK_ROWS);
    fwl_status status = terrain_sample(map, context, &grid, block, error);
    if (status == FWL_OK && land->tints) {
        terrain_tint(map, block, grid.columns * grid.rows);
    }
    for (uint32_t j = 0, from = 0; status == FWL_OK && j < grid.rows; j++) {
        size_t to = (size_t)(row + j) * land->grid.columns + column;
        for (uint32_t i = 0; i < grid.columns; i++, from++, to++) {
            land->height[to] = block->value[from];
            if (land->water) {
                land->water[to] = block->water[from];
            }
            if (land->mixes) {
                land->mixes[to] = mix_at(map, block, from);
            }
            if (land->tints) {
                land->tints[to] = tint_at(map, block, from);
            }
        }
    }
    return status;
}

static fwl_status sample_blocks(const render_map *map, fwl_context *context, ground *land,
                                fwl_error *error) {
    grid_scratch *block = malloc(sizeof *block);
    if (!block) {
        return render_out_of_memory(error);
    }
    fwl_status status = FWL_OK;
    for (uint32_t row = 0; row < land->grid.rows; row += BLOCK_ROWS) {
        for (uint32_t column = 0; status == FWL_OK && column < land->grid.columns;
             column += BLOCK_COLUMNS) {
            status = sample_block(map, context, column, row, block, land, error);
        }
    }
    free(block);
    return status;
}

fwl_status ground_sample(const export_plan *plan, fwl_context *context, const fwl_grid *grid,
                         unsigned wanted, ground *land, fwl_error *error) {
    size_t count = (size_t)grid->columns * grid->rows;
    *land = (ground){.grid = *grid,
                     .height = malloc(count * sizeof(float)),
                     .water = wanted & GROUND_WATER ? malloc(count * sizeof(float)) : NULL,
                     .mixes = wanted & GROUND_MIXES ? malloc(count * sizeof(layer_mix)) : NULL,
                     .tints = wanted & GROUND_TINTS ? malloc(count * sizeof(ground_tint)) : NULL};
    if (!land->height || (wanted & GROUND_WATER && !land->water) ||
        (wanted & GROUND_MIXES && !land->mixes) || (wanted & GROUND_TINTS && !land->tints)) {
        return render_out_of_memory(error);
    }
    if (land->mixes || land->tints) {
        return sample_blocks(plan->map, context, land, error);
    }
    const fwl_output outputs[] = {float_output(plan->map->channels.height, land->height, count),
                                  float_output(plan->map->channels.water, land->water, count)};
    return fwl_fill_grid(context, grid, outputs, land->water ? 2 : 1, error);
}

float ground_height_at(const export_plan *plan, const ground *land, double x, double y) {
    const fwl_grid *grid = &land->grid;
    x = fmax((x - grid_x(grid, 0)) / grid->step, 0);
    y = fmax((y - grid_y(grid, 0)) / grid->step, 0);
    const uint32_t column = smaller_of((uint32_t)x, grid->columns - 2);
    const uint32_t row = smaller_of((uint32_t)y, grid->rows - 2);
    // From here on, the quad is seen from the corner where its diagonal starts.
    const bool is_flipped = plan->target->cuts_from_north_west;
    const float *start = land->height + (size_t)(row + is_flipped) * grid->columns + column;
    const float *far = is_flipped ? start - grid->columns : start + grid->columns;
    x -= column;
    y = is_flipped ? row + 1 - y : y - row;
    const double side = x > y ? start[1] : far[0];
    return (float)(start[0] + (side - start[0]) * fmax(x, y) + (far[1] - side) * fmin(x, y));
}

void layer_mix_store(const layer_mix *mix, uint32_t first, uint32_t count, uint8_t *bytes) {
    memset(bytes, 0, count);
    for (int slot = 0, left = FULL_WEIGHT; left > 0; left -= mix->weight[slot++]) {
        uint32_t channel = mix->layer[slot] - first;
        if (channel < count) {
            bytes[channel] += mix->weight[slot];
        }
    }
}

void ground_release(ground *land) {
    free(land->height);
    free(land->water);
    free(land->mixes);
    free(land->tints);
}
