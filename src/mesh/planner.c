// The planner's public calls.
#include "mesh/planner.h"

#include "base/monitor.h"
#include "mesh/options.h"
#include "simd/float_mode.h"

#include <string.h>

enum {
    USUAL_BUDGET = 208 << 20,
    USUAL_VERTEX_BYTES = 128,
    USUAL_JOBS = 8,
    /// Chunks take less than is set aside for them, but seldom under this share.
    SLOTS_PER_RESERVATION = 8,
    MOST_SLOTS = 1 << 17,
    MOST_VIEWERS = 4096,
    /// In its steps, how far beyond a chunk the samples for its parent's normals lie.
    SAMPLED_MARGIN = 2,
};

#define MOST_HORIZON 1e9
#define MOST_WIDTH (2 * FWL_MAX_COORDINATE + 1)
#define MOST_BYTES 1e15

typedef struct planner_call {
    fwl_planner **made, *planner;
    const void *request;
    uint32_t count;
    double seconds;
    fwl_list *list;
    fwl_error *error;
} planner_call;

static fwl_status settle_options(fwl_planner_options *own, fwl_error *error) {
    own->quads = own->quads ? own->quads : FWL_USUAL_QUADS;
    own->jobs = own->jobs ? own->jobs : USUAL_JOBS;
    own->budget_bytes = own->budget_bytes ? own->budget_bytes : USUAL_BUDGET;
    FWL_TRY(fwl_check_allocator(own->allocator, error));
    FWL_TRY(fwl_check_within("quads", own->quads, 2, FWL_MOST_QUADS, error));
    if (own->quads % 2 != 0) {
        return fwl_fail(error, FWL_ERROR_ARGUMENT, "quads is %u; it must be even",
                        (unsigned)own->quads);
    }
    const uint64_t side = own->quads + 1;
    own->chunk_bytes = own->chunk_bytes ? own->chunk_bytes : USUAL_VERTEX_BYTES * side * side;
    FWL_TRY(fwl_settle_option("step", &own->step, 1, FWL_MIN_STEP, 1e6, error));
    FWL_TRY(fwl_settle_option("horizon", &own->horizon, 10000, FWL_MIN_STEP, MOST_HORIZON, error));
    FWL_TRY(fwl_settle_option("detail", &own->detail, 1.5, 1.5, 8, error));
    FWL_TRY(fwl_settle_option("morph_seconds", &own->morph_seconds, 0.5, 1e-6, 60, error));
    FWL_TRY(fwl_check_within("chunk_bytes", (double)own->chunk_bytes, 1, MOST_BYTES, error));
    return fwl_check_within("budget_bytes", (double)own->budget_bytes, (double)own->chunk_bytes,
                            MOST_BYTES, error);
}

static fwl_status create_planner(void *argument) {
    const planner_call *call = argument;
    fwl_planner_options own = {0};
    FWL_TRY(fwl_read_options(call->request, &own, sizeof own, "fwl_planner_options", call->error));
    FWL_TRY(settle_options(&own, call->error));
    const uint64_t fitting = own.budget_bytes / own.chunk_bytes * SLOTS_PER_RESERVATION;
    const uint32_t slots = fitting < MOST_SLOTS ? (uint32_t)fitting : MOST_SLOTS;
    fwl_arena arena = fwl_arena_create(own.allocator);
    fwl_planner *planner = fwl_arena_take(&arena, 1, sizeof *planner);
    if (planner) {
        fwl_quadtree_create(&planner->tree, &arena, slots);
        planner->started = fwl_arena_take_buffer(&arena, slots, sizeof(fwl_tree_node *));
    }
    if (!planner || arena.exhausted) {
        fwl_arena_destroy(&arena);
        return fwl_fail_memory(call->error, "a planner");
    }
    planner->arena = arena;
    planner->options = own;
    planner->changes_before = UINT64_MAX;
    // Every root that may be split then lies within the horizon.
    while (fwl_side_of(planner, planner->root_lod + 1) * own.detail * FWL_HYSTERESIS <=
           own.horizon) {
        planner->root_lod++;
    }
    *call->made = planner;
    return FWL_OK;
}

fwl_status fwl_planner_create(const fwl_planner_options *options, fwl_planner **planner,
                              fwl_error *error) {
    if (!planner) {
        return fwl_fail_null(error, "the pointer that takes the planner");
    }
    *planner = NULL;
    return fwl_run_in_standard_mode(
        create_planner, &(planner_call){.made = planner, .request = options, .error = error});
}

void fwl_planner_destroy(fwl_planner *planner) {
    if (planner) {
        fwl_arena_destroy(&planner->arena);
    }
}

uint32_t fwl_planner_slots(const fwl_planner *planner) {
    return planner ? planner->tree.capacity : 0;
}

static void list_chunk(const fwl_planner *planner, const fwl_tree_node *node, fwl_action action,
                       fwl_list *list) {
    const uint32_t quads = planner->options.quads;
    fwl_chunk chunk = {.size = sizeof chunk,
                       .action = action,
                       .slot = (uint32_t)(node - planner->tree.nodes),
                       .lod = node->key.lod,
                       .columns = quads,
                       .rows = quads,
                       .first_column = node->key.column * quads,
                       .first_row = node->key.row * quads,
                       .step = planner->options.step * (double)(UINT64_C(1) << node->key.lod)};
    memcpy(chunk.morph, node->morph, sizeof chunk.morph);
    fwl_append(list, &chunk, sizeof chunk);
}

static void list_in_state(const fwl_planner *planner, fwl_node_state state, fwl_action action,
                          fwl_list *list) {
    for (fwl_tree_node *node = planner->tree.nodes; node < planner->tree.end; node++) {
        if (node->state == state && !node->is_reported) {
            list_chunk(planner, node, action, list);
            node->is_reported = state == FWL_NODE_CANCELLED;
        }
    }
}

static fwl_status check_update(const planner_call *call) {
    fwl_error *error = call->error;
    FWL_TRY(fwl_check_within("the count of viewers", call->count, 0, MOST_VIEWERS, error));
    FWL_TRY(fwl_check_structs(call->request, call->count, sizeof(fwl_viewer), "fwl_viewer", error));
    for (uint32_t n = 0; n < call->count; n++) {
        const fwl_viewer *viewer = fwl_struct_at(call->request, n);
        FWL_TRY(fwl_check_place("a viewer", viewer->x, viewer->y, error));
        FWL_TRY(fwl_check_within("a viewer's altitude", viewer->altitude, -FWL_MAX_COORDINATE,
                                 FWL_MAX_COORDINATE, error));
    }
    FWL_TRY(fwl_check_within("seconds", call->seconds, 0, 1e12, error));
    FWL_TRY(fwl_open_results(call->list, sizeof(fwl_chunk), "fwl_chunk", error));
    if (call->list->capacity < call->planner->tree.capacity) {
        return fwl_fail(error, FWL_ERROR_ARGUMENT,
                        "fwl_list.capacity is %u; it must be at least fwl_planner_slots, %u",
                        (unsigned)call->list->capacity, (unsigned)call->planner->tree.capacity);
    }
    return FWL_OK;
}

static fwl_status update_planner(void *argument) {
    const planner_call *call = argument;
    FWL_TRY(check_update(call));
    fwl_planner *planner = call->planner;
    for (fwl_tree_node *node = planner->tree.nodes; node < planner->tree.end; node++) {
        if (node->state == FWL_NODE_DROPPED) {
            fwl_free_node(&planner->tree, node);
        }
    }
    planner->viewers = call->request;
    planner->viewer_count = call->count;
    planner->changes_before = planner->tree.changes;
    fwl_advance_tree(planner, call->seconds);
    fwl_request_chunks(planner);
    list_in_state(planner, FWL_NODE_DROPPED, FWL_ACTION_DROP, call->list);
    list_in_state(planner, FWL_NODE_CANCELLED, FWL_ACTION_CANCEL, call->list);
    for (uint32_t n = 0; n < planner->started_count; n++) {
        list_chunk(planner, planner->started[n], FWL_ACTION_BUILD, call->list);
    }
    list_in_state(planner, FWL_NODE_SHOWN, FWL_ACTION_SHOW, call->list);
    return FWL_OK;
}

fwl_status fwl_planner_update(fwl_planner *planner, const fwl_viewer *viewers,
                              uint32_t viewer_count, double seconds, fwl_list *chunks,
                              fwl_error *error) {
    if (!planner) {
        return fwl_fail_null(error, "the planner");
    }
    return fwl_run_in_standard_mode(
        update_planner,
        &(planner_call){NULL, planner, viewers, viewer_count, seconds, chunks, error});
}

fwl_status fwl_planner_finish(fwl_planner *planner, uint32_t slot, uint64_t bytes,
                              fwl_error *error) {
    if (!planner) {
        return fwl_fail_null(error, "the planner");
    }
    fwl_quadtree *tree = &planner->tree;
    fwl_tree_node *node = slot < (size_t)(tree->end - tree->nodes) ? &tree->nodes[slot] : NULL;
    if (!node || (!fwl_has_job(node) && node->state != FWL_NODE_CANCELLED)) {
        return fwl_fail(error, FWL_ERROR_ARGUMENT, "slot %u has no job to finish", (unsigned)slot);
    }
    if (bytes > planner->options.budget_bytes) {
        return fwl_fail(error, FWL_ERROR_ARGUMENT, "slot %u takes more bytes than the whole budget",
                        (unsigned)slot);
    }
    fwl_finish_node(tree, node, bytes);
    return FWL_OK;
}

static bool touches_region(const fwl_planner *planner, fwl_node_key key, const fwl_area *region) {
    const double side = fwl_side_of(planner, key.lod);
    const double margin = SAMPLED_MARGIN * side / planner->options.quads;
    const double east = (double)key.column * side - region->x;
    const double north = (double)key.row * side - region->y;
    return east - margin <= region->width && east + side + margin >= 0 &&
           north - margin <= region->height && north + side + margin >= 0;
}

static fwl_status refresh_planner(void *argument) {
    const planner_call *call = argument;
    const fwl_area *region = call->request;
    if (region) {
        fwl_error *error = call->error;
        FWL_TRY(fwl_check_structs(region, 1, sizeof *region, "fwl_area", error));
        FWL_TRY(fwl_check_place("the region", region->x, region->y, error));
        FWL_TRY(fwl_check_within("the region's width", region->width, 0, MOST_WIDTH, error));
        FWL_TRY(fwl_check_within("the region's height", region->height, 0, MOST_WIDTH, error));
    }
    const fwl_quadtree *tree = &call->planner->tree;
    for (fwl_tree_node *node = tree->nodes; node < tree->end; node++) {
        node->is_stale |= !region || touches_region(call->planner, node->key, region);
    }
    return FWL_OK;
}

fwl_status fwl_planner_refresh(fwl_planner *planner, const fwl_area *region, fwl_error *error) {
    if (!planner) {
        return fwl_fail_null(error, "the planner");
    }
    return fwl_run_in_standard_mode(
        refresh_planner, &(planner_call){.planner = planner, .request = region, .error = error});
}

fwl_status fwl_planner_get_info(const fwl_planner *planner, fwl_planner_info *info,
                                fwl_error *error) {
    if (!planner) {
        return fwl_fail_null(error, "the planner");
    }
    const fwl_quadtree *tree = &planner->tree;
    bool is_settled = tree->jobs == 0 && tree->changes == planner->changes_before;
    for (const fwl_tree_node *node = tree->nodes; node < tree->end && is_settled; node++) {
        is_settled = node->state < FWL_NODE_BUILDING || !node->is_stale;
    }
    const fwl_planner_info own = {.jobs = tree->jobs,
                                  .bytes = tree->bytes,
                                  .is_settled = is_settled,
                                  .is_short = planner->is_short};
    return fwl_write_struct(info, &own, sizeof own, "fwl_planner_info", error);
}
