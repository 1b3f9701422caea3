// The main thread plans, and workers mesh. Each worker has a context and a mesher of its own.
#include "walk.h"

enum { MOST_WORKERS = 4, CACHE_BYTES = 16 << 20 };

typedef struct job {
    fwl_chunk chunk;
    fwl_edits *edits; ///< As they were when it started.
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
    fwl_instance *first = data->instances.elements;
    for (fwl_instance *own = first; own < first + data->instances.count; own++) {
        if (own->kind == FWL_KIND_STRUCTURE) {
            fwl_feature site = {.size = sizeof site};
            fwl_error error;
            check(fwl_describe(context, &own->id, &site, NULL, &error), &error);
            own->scale = (float)SDL_min(site.bounds[2], site.bounds[3]);
        }
    }
}

static void *take(char **rest, size_t count, size_t bytes) {
    *rest += count * bytes;
    return *rest - count * bytes;
}

/// One allocation, of which only the pages that the mesher writes take memory.
static chunk_data *make_room(uint32_t vertices, uint32_t indices) {
    enum { VERTEX_BYTES = 18 * sizeof(float) + 9 };
    chunk_data *data =
        must_have(SDL_malloc(sizeof *data + MOST_INSTANCES * sizeof(fwl_instance) +
                             2 * sizeof(uint32_t) * indices + (size_t)VERTEX_BYTES * vertices));
    char *rest = (char *)(data + 1);
    data->instances =
        (fwl_list){sizeof(fwl_list), sizeof(fwl_instance),
                   take(&rest, MOST_INSTANCES, sizeof(fwl_instance)), MOST_INSTANCES, 0};
    fwl_mesh *mesh = &data->mesh;
    *mesh = (fwl_mesh){sizeof *mesh, vertices, indices, .instances = &data->instances};
    mesh->indices = take(&rest, indices, sizeof(uint32_t));
    mesh->water_indices = take(&rest, indices, sizeof(uint32_t));
    mesh->positions = take(&rest, vertices, 3 * sizeof(float));
    mesh->normals = take(&rest, vertices, 3 * sizeof(float));
    mesh->parent_heights = take(&rest, vertices, sizeof(float));
    mesh->parent_normals = take(&rest, vertices, 3 * sizeof(float));
    mesh->water_positions = take(&rest, vertices, 3 * sizeof(float));
    mesh->water_flows = take(&rest, vertices, 3 * sizeof(float));
    mesh->water_depths = take(&rest, vertices, sizeof(float));
    mesh->water_parent_heights = take(&rest, vertices, sizeof(float));
    mesh->colors = take(&rest, vertices, 4);
    mesh->parent_colors = take(&rest, vertices, 4);
    mesh->water_daylights = take(&rest, vertices, 1);
    return data;
}

static void build(fwl_mesher *mesher, fwl_context *context, job *own) {
    fwl_mesher_info room = {.size = sizeof room};
    fwl_error error;
    check(fwl_mesher_get_info(mesher, &room, &error), &error);
    check(fwl_context_set_edits(context, own->edits, &error), &error);
    fwl_status status = FWL_OK;
    for (bool fits = false; !fits;) { // Caves may need more room than is usual.
        SDL_free(own->data);
        own->data = make_room(room.vertex_capacity, room.index_capacity);
        fwl_mesh *mesh = &own->data->mesh;
        mesh->proceed = proceed;
        mesh->proceed_user = &own->is_cancelled;
        status = fwl_mesh_chunk(mesher, context, &own->chunk, mesh, &error);
        room.vertex_capacity = SDL_max(mesh->vertex_count, mesh->water_vertex_count);
        room.index_capacity = SDL_max(mesh->index_count, mesh->water_index_count);
        fits = room.vertex_capacity <= mesh->vertex_capacity &&
               room.index_capacity <= mesh->index_capacity;
    }
    check(status == FWL_ERROR_CANCELLED ? FWL_OK : status, &error);
    own->data->instances.count = SDL_min(own->data->instances.count, MOST_INSTANCES);
    fit_structures(context, own->data);
}

static int work(void *world) {
    const fwl_context_options cache = {.size = sizeof cache, .cache_bytes = CACHE_BYTES};
    const fwl_mesher_options options = {.size = sizeof options,
                                        .flags = FWL_MESH_SKIRTS | FWL_MESH_CAVES,
                                        .quads = QUADS,
                                        .near_step = NEAR_STEP};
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
            SDL_AtomicGet(&own->is_cancelled) ? 0 : upload_chunk(&own->chunk, own->data);
        fwl_error error;
        check(fwl_planner_finish(planner, slot, bytes, &error), &error);
        SDL_free(own->data);
        fwl_edits_destroy(own->edits);
    }
}

static void start_job(const fwl_chunk *chunk) {
    jobs[chunk->slot] = (job){.chunk = *chunk, .edits = copy_edits()};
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

void refresh(const fwl_area *changed) {
    fwl_error error;
    check(fwl_planner_refresh(planner, changed, &error), &error);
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
    for (; waiting; waiting = waiting->next) {
        fwl_edits_destroy(waiting->edits);
    }
    fwl_planner_destroy(planner);
    SDL_free(chunks.elements);
    SDL_free(jobs);
}
