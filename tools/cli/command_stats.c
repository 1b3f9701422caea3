// farwold stats: measures the biomes, water and heights of an area.
#include "cli/command.h"
#include "cli/feature_stream.h"
#include "cli/json_output.h"
#include "cli/pipeline.h"
#include "common/message.h"
#include "render/world.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

enum { BAR_CELLS = 40, NAME_COLUMNS = 20 };

/// Counts and extremes do not depend on the order of samples, as a sum of floats would.
typedef struct tally {
    uint64_t samples;
    uint64_t wet_samples;
    float lowest;
    float highest;
} tally;

typedef struct stats_scratch {
    float height[TILE_SAMPLES];
    float water[TILE_SAMPLES];
    uint16_t biome[TILE_SAMPLES];
    tally total;
} stats_scratch;

typedef struct stats_job {
    region area;
    const fwl_world *world;
    uint32_t biome_count;
    tally total;
    uint64_t *biome_counts;
} stats_job;

static void add_tally(tally *total, const tally *part) {
    if (part->samples == 0) {
        return;
    }
    bool is_first = total->samples == 0;
    // Adding zero turns -0 into 0; otherwise whichever came first would win.
    total->lowest = (is_first ? part->lowest : fminf(total->lowest, part->lowest)) + 0.0F;
    total->highest = (is_first ? part->highest : fmaxf(total->highest, part->highest)) + 0.0F;
    total->samples += part->samples;
    total->wet_samples += part->wet_samples;
}

static fwl_status fill_tile(const void *user, fwl_context *context, void *memory, const tile *piece,
                            fwl_error *error) {
    const stats_job *job = user;
    stats_scratch *scratch = memory;
    fwl_grid grid = tile_grid(&job->area, piece);
    const fwl_output outputs[] = {
        float_output(channel_index(job->world, "height"), scratch->height, TILE_SAMPLES),
        float_output(channel_index(job->world, "water"), scratch->water, TILE_SAMPLES),
        index_output(channel_index(job->world, "biome"), scratch->biome, TILE_SAMPLES),
    };
    fwl_status status =
        fwl_fill_grid(context, &grid, outputs, sizeof outputs / sizeof *outputs, error);
    if (status != FWL_OK) {
        return status;
    }
    tally part = {(uint64_t)piece->columns * piece->rows, 0, INFINITY, -INFINITY};
    for (uint64_t i = 0; i < part.samples; i++) {
        part.lowest = scratch->height[i] < part.lowest ? scratch->height[i] : part.lowest;
        part.highest = scratch->height[i] > part.highest ? scratch->height[i] : part.highest;
        part.wet_samples += scratch->water[i] > 0;
        piece->counts[scratch->biome[i]]++;
    }
    add_tally(&scratch->total, &part);
    return FWL_OK;
}

static void merge_worker(void *user, const void *memory) {
    stats_job *job = user;
    const stats_scratch *scratch = memory;
    add_tally(&job->total, &scratch->total);
}

static bool print_json(const stats_job *job, const loaded_world *loaded) {
    json_t *result =
        json_pack("{so sf s{sf sf}}", "biomes", json_of_shares(loaded->world, job->biome_counts),
                  "water", region_share(&job->area, job->total.wet_samples), "height", "min",
                  (double)job->total.lowest, "max", (double)job->total.highest);
    return json_print(json_with_region(result, loaded, &job->area));
}

static void print_share(const char *name, int name_columns, double share) {
    print_padded(stdout, name, name_columns);
    printf(" %6.2f%%", 100 * share);
    long cells = lround(share * BAR_CELLS);
    for (long i = 0; i < cells; i++) {
        fputs(i == 0 ? "  #" : "#", stdout);
    }
    putchar('\n');
}

static void print_table(const stats_job *job, const loaded_world *loaded) {
    const region *area = &job->area;
    print_line(stdout, "%s, seed %s", loaded->text.name, loaded->seed_digits);
    printf("area %.15g,%.15g,%.15g,%.15g at step %.15g: %" PRIu64 " x %" PRIu64 " samples\n\n",
           area->x, area->y, area->width, area->height, area->step, area->columns, area->rows);
    int name_columns = NAME_COLUMNS;
    uint64_t total = 0;
    for (uint32_t i = 0; i < job->biome_count; i++) {
        total += job->biome_counts[i];
        int columns = text_columns(world_entry(loaded->world, FWL_KIND_BIOME, i).name);
        name_columns = columns > name_columns ? columns : name_columns;
    }
    printf("%-*s %7s\n", name_columns, "biome", "share");
    for (uint32_t i = 0; i < job->biome_count; i++) {
        print_share(world_entry(loaded->world, FWL_KIND_BIOME, i).name, name_columns,
                    (double)job->biome_counts[i] / (double)total);
    }
    putchar('\n');
    print_share("under water", name_columns, region_share(area, job->total.wet_samples));
    printf("%-*s %7.6g\n", name_columns, "lowest height", job->total.lowest);
    printf("%-*s %7.6g\n", name_columns, "highest height", job->total.highest);
}

static bool measure(const options *given, const loaded_world *loaded) {
    const fwl_world *world = loaded->world;
    stats_job job = {.world = world, .biome_count = fwl_world_count(world, FWL_KIND_BIOME)};
    bool on_ring = is_ring(loaded->world);
    if (!(on_ring ? region_along_ring(given, &loaded->info, &job.area)
                  : region_or_overview(given, &loaded->info, NULL, &job.area)) ||
        !approximate_if_slow(given, world, &job.area)) {
        return false;
    }
    job.biome_counts = calloc(job.biome_count, sizeof *job.biome_counts);
    if (!job.biome_counts) {
        return fail_out_of_memory();
    }
    bool ok = pipeline_run(&(pipeline_job){
        .world = world,
        .area = &job.area,
        .label = "measuring",
        .threads = given->threads,
        .tile_columns = TILE_COLUMNS,
        .tile_rows = TILE_ROWS,
        .scratch_bytes = sizeof(stats_scratch),
        .counts = job.biome_counts,
        .bin_count = job.biome_count,
        .user = &job,
        .fill = fill_tile,
        .merge = merge_worker,
    });
    if (ok && on_ring && !has_option(given, OPTION_AREA)) {
        bool is_exact = false;
        ok = measure_segments(loaded, given->threads, job.biome_counts, &is_exact);
    }
    if (ok && has_option(given, OPTION_JSON)) {
        ok = print_json(&job, loaded);
    } else if (ok) {
        print_table(&job, loaded);
    }
    free(job.biome_counts);
    return ok;
}

const command STATS_COMMAND = {
    .name = "stats",
    .summary = "measure the biomes, water and heights of an area",
    .arguments = "RECIPE [options]",
    .description = "Measures each biome's share of an area, the share under water, and the lowest\n"
                   "and highest ground. Without --area it measures the overview that map draws,\n"
                   "or the whole of a ring.",
    .examples = {"stats survival --area -4096,-4096,8192,8192 --step 32 --approximate",
                 "stats ring"},
    .accepted = WORLD_OPTIONS | OPTION_BIT(OPTION_EDITS) | GRID_OPTIONS | OPTION_BIT(OPTION_EXACT),
    .reads_recipe = true,
    .run_in_world = measure,
};
