// Draws one channel: values on a colour ramp, or the things that it names in their own colours.
#include "render/map.h"

#include <stdlib.h>

enum { PRESAMPLE_SIDE = 128, PRESAMPLE_COUNT = PRESAMPLE_SIDE * PRESAMPLE_SIDE };

// Takes every n-th sample of the view, so the range is one that the picture really holds.
static fwl_grid presample_grid(const render_view *view) {
    uint32_t longer = view->columns > view->rows ? view->columns : view->rows;
    uint32_t every = (longer - 1) / PRESAMPLE_SIDE + 1;
    return (fwl_grid){.size = sizeof(fwl_grid),
                      .flags = view->grid_flags,
                      .x = view->x,
                      .y = view->y,
                      .step = view->step * every,
                      .columns = (view->columns - 1) / every + 1,
                      .rows = (view->rows - 1) / every + 1};
}

static fwl_status measure_range(render_map *map, fwl_context *context, fwl_error *error) {
    float *values = malloc(PRESAMPLE_COUNT * sizeof *values);
    if (!values) {
        return render_out_of_memory(error);
    }
    fwl_grid grid = presample_grid(&map->view);
    fwl_output output = float_output(map->channel, values, PRESAMPLE_COUNT);
    fwl_status status = view_fill(&map->view, context, &grid, &output, 1, error);
    if (status == FWL_OK) {
        double low = INFINITY;
        double high = -INFINITY;
        for (uint32_t i = 0; i < grid.columns * grid.rows; i++) {
            low = fmin(low, values[i]);
            high = fmax(high, values[i]);
        }
        map->view.range[0] = low;
        map->view.range[1] = high > low ? high : low + fmax(1, fabs(low));
    }
    free(values);
    return status;
}

fwl_status channel_calibrate(render_map *map, fwl_context *context, fwl_error *error) {
    for (int i = 0; i < RAMP_STEPS; i++) {
        map->ramp[i] = color_to_hex(color_ramp((float)i / (RAMP_STEPS - 1)));
    }
    return map->view.range[0] == map->view.range[1] ? measure_range(map, context, error) : FWL_OK;
}

static uint32_t ramp_hex(const render_map *map, float value) {
    const double *range = map->view.range;
    double position = fmin(fmax((value - range[0]) / (range[1] - range[0]), 0), 1);
    return map->ramp[lround(position * (RAMP_STEPS - 1))];
}

static uint32_t value_hex(const render_map *map, float value) {
    if (map->mode == MAP_VALUES) {
        return ramp_hex(map, value);
    }
    if (map->mode == MAP_MATERIALS) {
        return map->materials[(uint32_t)value].hex;
    }
    return map->mode == MAP_TILES ? map->tiles[(uint32_t)value].hex
                                  : map->biomes[(uint32_t)value].hex;
}

fwl_status channel_draw(const render_map *map, fwl_context *context, grid_scratch *scratch,
                        const render_canvas *block, uint64_t *counts, fwl_error *error) {
    fwl_grid grid = canvas_grid(&map->view, block);
    // A level that stands in for the terrain counts the biomes above it, as the terrain would.
    bool has_biomes = map->mode == MAP_BIOMES || !map->view.channel;
    const fwl_output outputs[] = {
        float_output(map->channel, scratch->value, BLOCK_SAMPLES),
        index_output(map->mode == MAP_BIOMES ? map->channel : map->channels.biome, scratch->biome,
                     BLOCK_SAMPLES),
    };
    fwl_status status = view_fill(&map->view, context, &grid, outputs, has_biomes ? 2 : 1, error);
    if (status != FWL_OK) {
        return status;
    }
    for (uint32_t row = 0; row < block->rows; row++) {
        uint8_t *pixel = block->pixels + row * block->row_stride;
        uint32_t first = (block->rows - 1 - row) * block->columns;
        for (uint32_t i = first; i < first + block->columns; i++, pixel += RENDER_PIXEL_BYTES) {
            color_store_hex(value_hex(map, scratch->value[i]), pixel);
            if (counts && has_biomes) {
                counts[scratch->biome[i]]++;
            } else if (counts && map->view.cut && map->mode == MAP_TILES) {
                counts[(uint32_t)scratch->value[i]]++;
            }
        }
    }
    return FWL_OK;
}
