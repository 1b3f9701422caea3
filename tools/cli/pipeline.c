// Hands tiles to worker threads, and finished bands to the writer.
#include "cli/pipeline.h"

#include "cli/edits_file.h"
#include "cli/spool.h"
#include "common/message.h"
#include "common/progress.h"
#include "platform/process.h"
#include "render/world.h"

#include <pthread.h>
#include <stdlib.h>
#include <string.h>

enum {
    LEAST_SLOTS = 2,       ///< One being written and one being filled.
    RING_BYTES = 16 << 20, ///< Bounds any further slots.
    TILES_AHEAD_PER_WORKER = 4,
    TILES_PER_REPORT = 16, ///< How often a worker wakes the progress bar inside a long band.
    MAX_TILES_PER_BAND = 1 << 16,
    MOST_DEFAULT_THREADS = 64,       ///< Each has scratch of its own, so more would pass 100 MiB.
    MOST_THREADS_WITH_DRAINAGE = 16, ///< Each has the drainage around it too.
    ALL_HELD_BYTES = 192 << 20,
    ALL_CACHES_BYTES = 32 << 20,
};

/// How the grid is cut up. A band is one row of tiles.
typedef struct layout {
    uint64_t band_columns;
    uint64_t band_rows;
    uint64_t band_bytes;
    uint64_t bands_across;
    uint64_t band_count;
    uint64_t run_columns; ///< How much of a band a worker claims at once: whole tiles.
    uint64_t slot_count;
    uint64_t worker_count;
} layout;

typedef struct pipeline {
    const pipeline_job *job;
    spool spooled;
    layout plan;
    uint8_t *ring; ///< Band n is in slot n modulo the slot count.

    pthread_mutex_t lock; ///< Guards all that follows.
    pthread_cond_t slot_freed;
    pthread_cond_t tile_filled;
    uint64_t *filled_columns; ///< Per slot.
    uint64_t filled_samples;
    uint64_t next_band;   ///< Holds the next tile to hand out...
    uint64_t next_column; ///< ...this far along it.
    uint64_t written_bands;
    bool is_stopping;
    fwl_error error;
} pipeline;

typedef struct worker {
    pipeline *shared;
    fwl_context *context;
    void *scratch;
    uint64_t *counts;
    pthread_t thread;
    bool is_running;
} worker;

static uint64_t least(uint64_t a, uint64_t b) {
    return a < b ? a : b;
}

static uint64_t most(uint64_t a, uint64_t b) {
    return a > b ? a : b;
}

/// @return How many parts it takes to hold `amount`: at least one.
static uint64_t divide_up(uint64_t amount, uint64_t part) {
    return amount > part && part > 0 ? (amount - 1) / part + 1 : 1;
}

// ---- Layout -------------------------------------------------------------------------------------

static layout plan_layout(const pipeline_job *job, const spool *spooled) {
    const region *area = job->area;
    layout plan = {.band_rows = least(job->tile_rows, area->rows)};
    uint64_t tiles_across = MAX_TILES_PER_BAND;
    if (job->sample_bytes) {
        uint64_t band_samples = PIPELINE_BAND_BYTES / job->sample_bytes;
        plan.band_rows = spooled->file
                             ? spooled->rows
                             : least(plan.band_rows, most(1, band_samples / area->columns));
        tiles_across = divide_up(band_samples / most(1, plan.band_rows), job->tile_columns);
    }
    plan.band_columns = least(area->columns, tiles_across * job->tile_columns);
    plan.band_bytes = plan.band_columns * plan.band_rows * job->sample_bytes;
    plan.bands_across = divide_up(area->columns, plan.band_columns);
    plan.band_count = plan.bands_across * divide_up(area->rows, plan.band_rows);

    // Narrow bands have few tiles, so it takes more of them to keep every worker busy.
    uint64_t most_threads =
        least(is_drained(job->world) ? MOST_THREADS_WITH_DRAINAGE : MOST_DEFAULT_THREADS,
              ALL_HELD_BYTES / most(1, job->held_bytes));
    uint64_t threads =
        job->threads ? job->threads : least(available_cores(), most(1, most_threads));
    uint64_t ahead = job->held_bytes ? 1 : TILES_AHEAD_PER_WORKER;
    uint64_t band_tiles = divide_up(plan.band_columns, job->tile_columns);
    uint64_t wanted = divide_up(threads * ahead, band_tiles) + LEAST_SLOTS;
    uint64_t affordable = RING_BYTES / most(1, plan.band_bytes);
    plan.slot_count = most(LEAST_SLOTS, least(least(wanted, affordable), plan.band_count));
    if (threads == 1 && job->held_bytes > ALL_HELD_BYTES) {
        plan.slot_count = 1; // There is no room to fill one band while another is written.
    }
    uint64_t tiles_at_once = least(plan.slot_count, plan.band_count) * band_tiles;
    plan.worker_count = most(1, least(threads, tiles_at_once));
    // Neighbouring tiles share their catchments, which every worker would otherwise drain.
    plan.run_columns =
        job->tile_columns * (is_drained(job->world) ? divide_up(band_tiles, plan.worker_count) : 1);
    return plan;
}

static tile band_at(const pipeline *shared, uint64_t index) {
    const layout *plan = &shared->plan;
    tile band = {.column = index % plan->bands_across * plan->band_columns,
                 .row = index / plan->bands_across * plan->band_rows,
                 .row_stride = plan->band_columns * shared->job->sample_bytes,
                 .bytes = shared->ring + index % plan->slot_count * plan->band_bytes};
    band.columns = (uint32_t)least(plan->band_columns, shared->job->area->columns - band.column);
    band.rows = (uint32_t)least(plan->band_rows, shared->job->area->rows - band.row);
    return band;
}

// ---- Workers ------------------------------------------------------------------------------------

/// Waits for room in the ring, with the lock held. @return false when there is no more to do.
static bool claim_run(pipeline *shared, tile *piece, uint64_t *band_index) {
    const layout *plan = &shared->plan;
    while (!shared->is_stopping && shared->next_band >= shared->written_bands + plan->slot_count) {
        pthread_cond_wait(&shared->slot_freed, &shared->lock);
    }
    if (shared->is_stopping || shared->next_band == plan->band_count) {
        return false;
    }
    tile band = band_at(shared, shared->next_band);
    *band_index = shared->next_band;
    *piece = band;
    piece->column += shared->next_column;
    piece->bytes += shared->next_column * shared->job->sample_bytes;
    piece->columns = (uint32_t)least(plan->run_columns, band.columns - shared->next_column);
    shared->next_column += piece->columns;
    if (shared->next_column == band.columns) {
        shared->next_column = 0;
        shared->next_band++;
    }
    return true;
}

/// Takes the next tile of a worker's run, and first claims another run if that one is spent.
static bool claim_tile(pipeline *shared, tile *run, tile *piece, uint64_t *band_index) {
    if (shared->is_stopping || (run->columns == 0 && !claim_run(shared, run, band_index))) {
        return false;
    }
    *piece = *run;
    piece->columns = (uint32_t)least(shared->job->tile_columns, run->columns);
    run->column += piece->columns;
    run->bytes += (size_t)piece->columns * shared->job->sample_bytes;
    run->columns -= piece->columns;
    return true;
}

static void *work(void *argument) {
    worker *self = argument;
    pipeline *shared = self->shared;
    const pipeline_job *job = shared->job;
    tile run = {.columns = 0};
    tile piece;
    uint64_t band = 0;
    fwl_error error;
    pthread_mutex_lock(&shared->lock);
    for (uint64_t done = 1; claim_tile(shared, &run, &piece, &band); done++) {
        pthread_mutex_unlock(&shared->lock);
        piece.counts = self->counts;
        fwl_status status = job->fill(job->user, self->context, self->scratch, &piece, &error);
        pthread_mutex_lock(&shared->lock);
        if (status != FWL_OK) {
            shared->error = error;
            shared->is_stopping = true;
        }
        uint64_t slot = band % shared->plan.slot_count;
        shared->filled_columns[slot] += piece.columns;
        shared->filled_samples += (uint64_t)piece.columns * piece.rows;
        if (shared->is_stopping || shared->filled_columns[slot] == band_at(shared, band).columns ||
            done % TILES_PER_REPORT == 0) {
            pthread_cond_signal(&shared->tile_filled);
        }
    }
    pthread_mutex_unlock(&shared->lock);
    return NULL;
}

static bool start_worker(pipeline *shared, worker *self) {
    fwl_context_options settings = {.size = sizeof settings,
                                    .cache_bytes = ALL_CACHES_BYTES / shared->plan.worker_count};
    fwl_error error;
    if (fwl_context_create(shared->job->world, &settings, &self->context, &error) != FWL_OK ||
        fwl_context_set_edits(self->context, command_edits(), &error) != FWL_OK) {
        return fail("%s", error.message);
    }
    self->shared = shared;
    self->scratch = calloc(1, most(1, shared->job->scratch_bytes));
    self->counts = calloc(most(1, shared->job->bin_count), sizeof *self->counts);
    if (!self->scratch || !self->counts) {
        return fail_out_of_memory();
    }
    // No worker may take an interruption that the main thread has deferred.
    defer_interruptions();
    int code = pthread_create(&self->thread, NULL, work, self);
    allow_interruptions();
    self->is_running = code == 0;
    return self->is_running ||
           fail("cannot start a thread: %s; try fewer --threads", strerror(code));
}

static void stop_workers(pipeline *shared, worker *workers, bool is_complete) {
    pthread_mutex_lock(&shared->lock);
    shared->is_stopping = true;
    pthread_cond_broadcast(&shared->slot_freed);
    pthread_mutex_unlock(&shared->lock);
    for (uint64_t i = 0; i < shared->plan.worker_count; i++) {
        if (workers[i].is_running) {
            pthread_join(workers[i].thread, NULL);
        }
        if (is_complete && shared->job->merge) {
            shared->job->merge(shared->job->user, workers[i].scratch);
        }
        for (uint32_t bin = 0; is_complete && shared->job->counts && bin < shared->job->bin_count;
             bin++) {
            shared->job->counts[bin] += workers[i].counts[bin];
        }
        fwl_context_destroy(workers[i].context);
        free(workers[i].counts);
        free(workers[i].scratch);
    }
}

// ---- The writer ---------------------------------------------------------------------------------

/// Keeps the progress bar moving meanwhile. @return false if a worker has failed.
static bool await_band(pipeline *shared, uint64_t slot, uint32_t columns, progress *bar) {
    bool is_ready = false;
    bool has_failed = false;
    while (!is_ready && !has_failed) {
        pthread_mutex_lock(&shared->lock);
        if (shared->filled_columns[slot] < columns && !shared->is_stopping) {
            pthread_cond_wait(&shared->tile_filled, &shared->lock);
        }
        is_ready = shared->filled_columns[slot] == columns;
        has_failed = shared->is_stopping;
        uint64_t filled = shared->filled_samples;
        pthread_mutex_unlock(&shared->lock);
        progress_update(bar, region_share(shared->job->area, filled));
    }
    return !has_failed;
}

static bool write_band(const pipeline *shared, const tile *band) {
    const pipeline_job *job = shared->job;
    return shared->spooled.file ? spool_band(&shared->spooled, job, band,
                                             shared->plan.band_columns * shared->plan.band_rows)
                                : !job->write || job->write(job->user, band);
}

static bool write_bands(pipeline *shared) {
    const pipeline_job *job = shared->job;
    progress bar = progress_start(job->label);
    for (uint64_t index = 0; index < shared->plan.band_count; index++) {
        tile band = band_at(shared, index);
        uint64_t slot = index % shared->plan.slot_count;
        if (!await_band(shared, slot, band.columns, &bar) || !write_band(shared, &band)) {
            return false;
        }
        pthread_mutex_lock(&shared->lock);
        shared->filled_columns[slot] = 0;
        shared->written_bands++;
        pthread_cond_broadcast(&shared->slot_freed);
        pthread_mutex_unlock(&shared->lock);
    }
    return true;
}

static bool run_workers(pipeline *shared, worker *workers) {
    bool ok = true;
    for (uint64_t i = 0; ok && i < shared->plan.worker_count; i++) {
        ok = start_worker(shared, &workers[i]);
    }
    ok = ok && write_bands(shared);
    stop_workers(shared, workers, ok);
    progress_erase();
    return shared->error.status == FWL_OK ? ok : fail("%s", shared->error.message);
}

bool pipeline_run(const pipeline_job *job) {
    const spool spooled = spool_open(job);
    pipeline shared = {.job = job,
                       .spooled = spooled,
                       .plan = plan_layout(job, &spooled),
                       .lock = PTHREAD_MUTEX_INITIALIZER,
                       .slot_freed = PTHREAD_COND_INITIALIZER,
                       .tile_filled = PTHREAD_COND_INITIALIZER};
    shared.ring = calloc(1, most(1, shared.plan.slot_count * shared.plan.band_bytes));
    shared.filled_columns = calloc(shared.plan.slot_count, sizeof *shared.filled_columns);
    worker *workers = calloc(shared.plan.worker_count, sizeof *workers);
    bool ok = shared.ring && shared.filled_columns && workers ? run_workers(&shared, workers)
                                                              : fail_out_of_memory();
    for (uint64_t slot = 0; job->release && shared.ring && slot < shared.plan.slot_count; slot++) {
        job->release(band_at(&shared, slot).bytes);
    }
    if (spooled.file) {
        fclose(spooled.file);
    }
    free(workers);
    free(shared.filled_columns);
    free(shared.ring);
    return ok;
}

// ---- Histograms ---------------------------------------------------------------------------------

typedef struct histogram_job {
    const region *area;
    uint32_t channel;
} histogram_job;

static fwl_status count_tile(const void *user, fwl_context *context, void *scratch,
                             const tile *piece, fwl_error *error) {
    const histogram_job *job = user;
    uint16_t *indices = scratch;
    fwl_grid grid = tile_grid(job->area, piece);
    fwl_output output = index_output(job->channel, indices, TILE_SAMPLES);
    fwl_status status = fwl_fill_grid(context, &grid, &output, 1, error);
    for (uint32_t i = 0; status == FWL_OK && i < piece->columns * piece->rows; i++) {
        piece->counts[indices[i]]++;
    }
    return status;
}

bool count_samples(const fwl_world *world, const region *area, const char *channel, fwl_kind kind,
                   uint32_t threads, uint64_t *counts) {
    return pipeline_run(&(pipeline_job){
        .world = world,
        .area = area,
        .label = "counting",
        .threads = threads,
        .tile_columns = TILE_COLUMNS,
        .tile_rows = TILE_ROWS,
        .scratch_bytes = TILE_SAMPLES * sizeof(uint16_t),
        .counts = counts,
        .bin_count = fwl_world_count(world, kind),
        .user = &(histogram_job){area, channel_index(world, channel)},
        .fill = count_tile,
    });
}
