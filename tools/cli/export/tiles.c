// Runs an export's strips on every core: once to measure them, and once to write them.
#include "cli/batches.h"
#include "cli/export/job.h"
#include "cli/output_file.h"
#include "common/message.h"
#include "platform/process.h"

#include <errno.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

/// A strip of rasters: its samples, its pixels and its output.
enum { RASTER_HELD_BYTES = 6 << 20 };

enum { SPARE_FILES = 64 };

typedef struct listed_part {
    uint32_t tile;
    uint32_t part;
    uint64_t first_strip; ///< Counting from the start of the list.
} listed_part;

typedef struct open_file {
    folder_path path;
    output_file file;
    uint32_t checksum;
} open_file;

typedef struct strip_run {
    const export_job *job;
    listed_part *parts; ///< And one more, which marks the end.
    uint32_t part_count;
    double extremes[2];
    uint64_t taken_strips;
    open_file *files;
    uint32_t open_count;
} strip_run;

/// Free the result's parts, which are NULL if memory ran out.
static strip_run start_list(const export_job *job) {
    size_t most = (size_t)export_tile_count(&job->plan) * EXPORT_MAX_PARTS;
    return (strip_run){.job = job,
                       .parts = calloc(most + 1, sizeof(listed_part)),
                       .extremes = {INFINITY, -INFINITY}};
}

static void list_part(strip_run *run, uint32_t index, uint32_t part) {
    export_tile tile = export_tile_at(&run->job->plan, index);
    listed_part *entry = &run->parts[run->part_count++];
    entry->tile = index;
    entry->part = part;
    entry[1].first_strip = entry->first_strip + export_strip_count(&run->job->plan, &tile, part);
}

static int compare_strip(const void *key, const void *element) {
    uint64_t strip = *(const uint64_t *)key;
    const listed_part *entry = element;
    return (strip >= entry[1].first_strip) - (strip < entry->first_strip);
}

static const listed_part *part_of(const strip_run *run, uint64_t strip) {
    return bsearch(&strip, run->parts, run->part_count, sizeof *run->parts, compare_strip);
}

static bool run_strips(strip_run *run, const char *label, batch_fill *fill, batch_take *take) {
    const export_plan *plan = &run->job->plan;
    return batches_run(
        &(batch_job){.world = plan->world,
                     .label = label,
                     .threads = run->job->given->threads,
                     .held_bytes = plan->held_bytes ? plan->held_bytes : RASTER_HELD_BYTES,
                     .count = run->parts[run->part_count].first_strip,
                     .user = run,
                     .fill = fill,
                     .take = take});
}

// ---- Measuring ----------------------------------------------------------------------------------

static fwl_status measure_strip(const void *user, fwl_context *context, uint64_t strip,
                                FILE *output, fwl_error *error) {
    const strip_run *run = user;
    const listed_part *entry = part_of(run, strip);
    export_tile tile = export_tile_at(&run->job->plan, entry->tile);
    double extremes[2] = {INFINITY, -INFINITY};
    fwl_status status = export_measure(&run->job->plan, context, &tile,
                                       (uint32_t)(strip - entry->first_strip), extremes, error);
    fwrite(extremes, sizeof extremes, 1, output);
    return status;
}

static bool take_extremes(void *user, const char *bytes, size_t length) {
    (void)length;
    strip_run *run = user;
    double extremes[2];
    memcpy(extremes, bytes, sizeof extremes);
    run->extremes[0] = fmin(run->extremes[0], extremes[0]);
    run->extremes[1] = fmax(run->extremes[1], extremes[1]);
    return true;
}

/// Tiles are dealt out in turn, so each shard gets some of every kind of ground. 0 stands for N.
static uint64_t first_tile(const uint64_t shard[2]) {
    return shard[1] ? (shard[0] + shard[1] - 1) % shard[1] : 0;
}

bool measure_heights(const export_job *job, const uint64_t shard[2], double extremes[2]) {
    strip_run run = start_list(job);
    if (!run.parts) {
        return fail_out_of_memory();
    }
    uint64_t shards = shard[1] ? shard[1] : 1;
    for (uint64_t i = first_tile(shard); i < export_tile_count(&job->plan); i += shards) {
        list_part(&run, (uint32_t)i, 0);
    }
    bool ok = run.part_count > 0 ? run_strips(&run, "measuring", measure_strip, take_extremes)
                                 : fail("this shard has no tile to measure; the export has %u",
                                        export_tile_count(&job->plan));
    memcpy(extremes, run.extremes, sizeof run.extremes);
    free(run.parts);
    return ok;
}

bool find_heights(export_job *job) {
    const options *given = job->given;
    if (!job->plan.target->height_steps || has_option(given, OPTION_HEIGHTS)) {
        memcpy(job->plan.heights, given->heights, sizeof job->plan.heights);
        return true;
    }
    double extremes[2] = {given->measured[0], given->measured[1]};
    if (!has_option(given, OPTION_MEASURED) &&
        !measure_heights(job, (const uint64_t[]){1, 1}, extremes)) {
        return false;
    }
    export_fit_heights(&job->plan, extremes);
    return true;
}

// ---- Writing ------------------------------------------------------------------------------------

static fwl_status encode_strip(const void *user, fwl_context *context, uint64_t strip, FILE *output,
                               fwl_error *error) {
    const strip_run *run = user;
    const listed_part *entry = part_of(run, strip);
    export_tile tile = export_tile_at(&run->job->plan, entry->tile);
    return export_encode(&run->job->plan, context, &tile, entry->part,
                         (uint32_t)(strip - entry->first_strip), output, error);
}

static bool open_files(strip_run *run, const listed_part *entry) {
    const export_plan *plan = &run->job->plan;
    const export_part *part = &plan->parts[entry->part];
    export_tile tile = export_tile_at(plan, entry->tile);
    for (; run->open_count < part->file_count; run->open_count++) {
        open_file *next = &run->files[run->open_count];
        const export_file *file = &plan->files[part->first_file + run->open_count];
        next->path = path_in_folder(run->job, export_file_name(file, tile.suffix.text).text);
        if (!open_in_folder(&next->file, &next->path)) {
            return false;
        }
    }
    return true;
}

static bool close_files(strip_run *run, bool is_complete) {
    while (run->open_count > 0) {
        is_complete = output_close(&run->files[--run->open_count].file, is_complete);
    }
    return is_complete;
}

static bool take_pieces(void *user, const char *bytes, size_t length) {
    strip_run *run = user;
    const listed_part *entry = part_of(run, run->taken_strips++);
    if (run->open_count == 0 && !open_files(run, entry)) {
        return false;
    }
    for (uint32_t i = 0; i < run->open_count; i++) {
        open_file *each = &run->files[i];
        if (!export_join(&bytes, &length, &each->checksum, each->file.stream)) {
            return fail("cannot write %s: %s", each->path.text, strerror(errno));
        }
    }
    if (run->taken_strips < entry[1].first_strip) {
        return true;
    }
    bool ends_tile = entry->part + 1 == run->job->plan.part_count;
    return close_files(run, true) && (!ends_tile || record_tile(run->job, entry->tile));
}

static bool list_missing(export_job *job, strip_run *run) {
    uint64_t shards = job->given->shard[1] ? job->given->shard[1] : 1;
    uint64_t first = first_tile(job->given->shard);
    for (uint64_t index = first; index < export_tile_count(&job->plan); index += shards) {
        bool is_whole = false;
        if (!check_tile(job, (uint32_t)index, &is_whole)) {
            return false;
        }
        for (uint32_t part = 0; !is_whole && part < job->plan.part_count; part++) {
            list_part(run, (uint32_t)index, part);
        }
        job->written_tiles += !is_whole;
        job->kept_tiles += is_whole;
    }
    return true;
}

bool write_tiles(export_job *job) {
    strip_run run = start_list(job);
    if (!run.parts) {
        return fail_out_of_memory();
    }
    bool ok = list_missing(job, &run);
    // A tile has a file open for each biome, which can pass the usual limit.
    allow_open_files(job->plan.file_count + SPARE_FILES);
    run.files = calloc(job->plan.file_count, sizeof *run.files);
    ok = ok && (run.files ? run_strips(&run, "exporting", encode_strip, take_pieces)
                          : fail_out_of_memory());
    close_files(&run, false);
    output_sweep(job->given->output);
    free(run.files);
    free(run.parts);
    return ok && folder_sync(job);
}
