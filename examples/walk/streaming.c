// The main thread plans, and workers mesh. Each worker has a context and a mesher of its own.
#include "walk.h"

enum { MOST_WORKERS = 4, CACHE_BYTES = 16 << 20 };

typedef struct job {
    fwl_chunk chunk;
    SDL_atomic_t is_cancelled;
    chunk_data *data;
    struct job *next;
} job;

static fwl_planner *planner;
static fwl_list chunks;
static job *jobs; ///< By slot.
static SDL_Thread *workers[MOST_WORKERS];

static SDL_mutex *lock; ///< Guards what follows.
static SDL_cond *has_work;
static job *waiting, *finished;
static bool is_stopping;

static int32_t proceed(void *user, double progress) {
    (void)progress;
    return !SDL_AtomicGet(user);
}

/// A structure's model is 1 unit wide.
static void fit_structures(fwl_context *context, chunk_data *data) {
    for (fwl_instance *own = data->instances; own < data->instances + data->instance_count; own++) {
        if (own->kind == FWL_KIND_STRUCTURE) {
            fwl_feature site = {.size = sizeof site};
            fwl_error error;
            check(fwl_describe(context, &own->id, &site, NULL, &error), &error);
            own->scale = (float)SDL_min(site.bounds[2], site.bounds[3]);
        }
    }
}

static void build(fwl_mesher *mesher, fwl_context *context, job *own) {
    chunk_data *data = must_have(SDL_malloc(sizeof *data));
    fwl_list instances = {sizeof instances, sizeof(fwl_instance), data->instances, MOST_INSTANCES,
                          0};
    fwl_mesh mesh = {.size = sizeof mesh,
                     .vertex_capacity = VERTICES,
                     .index_capacity = INDICES,
                     .positions = *data->ground.positions,
                     .normals = *data->ground.normals,
                     .colors = *data->ground.colors,
                     .indices = data->indices,
                     .parent_heights = data->ground.parent_heights,
                     .parent_normals = *data->ground.parent_normals,
                     .parent_colors = *data->ground.parent_colors,
                     .water_positions = *data->water.positions,
                     .water_depths = data->water.depths,
                     .water_flows = *data->water.flows,
                     .water_parent_heights = data->water.parent_heights,
                     .water_indices = data->water_indices,
                     .instances = &instances,
                     .proceed = proceed,
                     .proceed_user = &own->is_cancelled};
    fwl_error error;
    const fwl_status status = fwl_mesh_chunk(mesher, context, &own->chunk, &mesh, &error);
    check(status == FWL_ERROR_CANCELLED ? FWL_OK : status, &error);
    data->water_index_count = mesh.water_index_count;
    data->instance_count = (uint32_t)SDL_min(instances.count, MOST_INSTANCES);
    fit_structures(context, data);
    own->data = data;
}

static int work(void *world) {
    const fwl_context_options cache = {.size = sizeof cache, .cache_bytes = CACHE_BYTES};
    const fwl_mesher_options options = {
        .size = sizeof options, .flags = FWL_MESH_SKIRTS, .quads = QUADS, .near_step = NEAR_STEP};
    fwl_context *context = NULL;
    fwl_mesher *mesher = NULL;
    fwl_error error;
    check(fwl_context_create(world, &cache, &context, &error), &error);
    check(fwl_mesher_create(world, &options, &mesher, &error), &error);
    SDL_LockMutex(lock);
    while (!is_stopping) {
        job *own = waiting;
        if (!own) {
            SDL_CondWait(has_work, lock);
            continue;
        }
        waiting = own->next;
        SDL_UnlockMutex(lock);
        build(mesher, context, own);
        SDL_LockMutex(lock);
        own->next = finished;
        finished = own;
    }
    SDL_UnlockMutex(lock);
    fwl_mesher_destroy(mesher);
    fwl_context_destroy(context);
    return 0;
}

void start_streaming(const fwl_world *world) {
    const fwl_planner_options options = {.size = sizeof options, .quads = QUADS, .jobs = 16};
    fwl_error error;
    check(fwl_planner_create(&options, &planner, &error), &error);
    const uint32_t slots = fwl_planner_slots(planner);
    chunks = (fwl_list){sizeof chunks, sizeof(fwl_chunk),
                        must_have(SDL_calloc(slots, sizeof(fwl_chunk))), slots, 0};
    jobs = must_have(SDL_calloc(slots, sizeof *jobs));
    lock = must_have(SDL_CreateMutex());
    has_work = must_have(SDL_CreateCond());
    start_drawing(world, slots);
    for (int n = 0; n < MOST_WORKERS && n < SDL_max(SDL_GetCPUCount() - 1, 1); n++) {
        workers[n] = must_have(SDL_CreateThread(work, "mesher", (void *)world));
    }
}

static void take_finished(void) {
    SDL_LockMutex(lock);
    job *own = finished;
    finished = NULL;
    SDL_UnlockMutex(lock);
    for (; own; own = own->next) {
        const uint32_t slot = own->chunk.slot;
        const uint64_t bytes =
            SDL_AtomicGet(&own->is_cancelled) ? 0 : upload_chunk(slot, own->data);
        fwl_error error;
        check(fwl_planner_finish(planner, slot, bytes, &error), &error);
        SDL_free(own->data);
    }
}

static void start_job(const fwl_chunk *chunk) {
    jobs[chunk->slot] = (job){.chunk = *chunk};
    SDL_LockMutex(lock);
    job **last = &waiting;
    while (*last) {
        last = &(*last)->next;
    }
    *last = &jobs[chunk->slot];
    SDL_CondSignal(has_work);
    SDL_UnlockMutex(lock);
}

const fwl_list *stream(const player *own, double seconds) {
    take_finished();
    const fwl_viewer viewer = {sizeof viewer, own->x, own->y, own->altitude};
    fwl_error error;
    check(fwl_planner_update(planner, &viewer, 1, seconds, &chunks, &error), &error);
    const fwl_chunk *listed = chunks.elements;
    for (const fwl_chunk *chunk = listed; chunk < listed + chunks.count; chunk++) {
        if (chunk->action == FWL_ACTION_DROP) {
            free_chunk(chunk->slot);
        } else if (chunk->action == FWL_ACTION_CANCEL) {
            SDL_AtomicSet(&jobs[chunk->slot].is_cancelled, 1);
        } else if (chunk->action == FWL_ACTION_BUILD) {
            start_job(chunk);
        }
    }
    return &chunks;
}

fwl_planner_info streaming_info(void) {
    fwl_planner_info info = {.size = sizeof info};
    fwl_planner_get_info(planner, &info, NULL);
    return info;
}

void stop_streaming(void) {
    SDL_LockMutex(lock);
    is_stopping = true;
    SDL_CondBroadcast(has_work);
    SDL_UnlockMutex(lock);
    for (int n = 0; n < MOST_WORKERS; n++) {
        SDL_WaitThread(workers[n], NULL);
    }
    take_finished();
    fwl_planner_destroy(planner);
    SDL_free(chunks.elements);
    SDL_free(jobs);
}
