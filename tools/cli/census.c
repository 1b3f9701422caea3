// Counts a channel of tiles over a region, on every core.
#include "cli/census.h"

#include "cli/load.h"
#include "cli/pipeline.h"
#include "render/outputs.h"

#include <math.h>

typedef struct census {
    region area;
    uint32_t channel;
    uint32_t tile_count;
    uint64_t *counts;
} census;

typedef struct census_scratch {
    uint16_t tiles[TILE_SAMPLES];
    uint64_t counts[];
} census_scratch;

static fwl_status count_piece(const void *user, fwl_context *context, void *memory,
                              const tile *piece, fwl_error *error) {
    const census *job = user;
    census_scratch *scratch = memory;
    fwl_grid grid = tile_grid(&job->area, piece);
    fwl_output output = index_output(job->channel, scratch->tiles, TILE_SAMPLES);
    fwl_status status = fwl_fill_grid(context, &grid, &output, 1, error);
    for (uint32_t i = 0; status == FWL_OK && i < piece->columns * piece->rows; i++) {
        scratch->counts[scratch->tiles[i]]++;
    }
    return status;
}

static void merge_worker(void *user, const void *memory) {
    census *job = user;
    const census_scratch *scratch = memory;
    for (uint32_t i = 0; i < job->tile_count; i++) {
        job->counts[i] += scratch->counts[i];
    }
}

static uint64_t tiles_along(double start, uint64_t samples, double step) {
    return (uint64_t)(floor(start + (double)(samples - 1) * step) - floor(start)) + 1;
}

bool count_tiles(const fwl_world *world, const region *area, const char *channel, uint32_t threads,
                 uint64_t *counts) {
    census job = {
        .area = *area, .tile_count = fwl_world_count(world, FWL_KIND_TILE), .counts = counts};
    if (area->step < 1) {
        job.area = (region){.x = floor(area->x),
                            .y = floor(area->y),
                            .step = 1,
                            .columns = tiles_along(area->x, area->columns, area->step),
                            .rows = tiles_along(area->y, area->rows, area->step),
                            .level = area->level};
    }
    return find_channel(world, channel, &job.channel) &&
           pipeline_run(&(pipeline_job){
               .world = world,
               .area = &job.area,
               .label = "counting",
               .threads = threads,
               .tile_columns = TILE_COLUMNS,
               .tile_rows = TILE_ROWS,
               .scratch_bytes = sizeof(census_scratch) + job.tile_count * sizeof *counts,
               .user = &job,
               .fill = count_piece,
               .merge = merge_worker,
           });
}
