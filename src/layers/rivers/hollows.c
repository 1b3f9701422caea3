// Finding each hollow's way out: the path to lower ground that needs the least digging. This is
// least-cost breaching of depressions, as in WhiteboxTools, with lakes where the cost is too high.
#include "layers/rivers/hollows.h"

#include "base/hash.h"
#include "pipeline/context.h"

enum { FEWEST_PATCHES = 24 };

/// What one step costs besides its digging, as a share of the hollow's height. It keeps paths over
/// flats short.
#define STEP_COST 0x1p-10F

/// A search from one hollow. Nodes are places in the neighbourhood.
typedef struct fwl_overflow {
    fwl_elevation elevations[FWL_NEIGHBOURHOOD_NODES];
    uint16_t seen_from[FWL_NEIGHBOURHOOD_NODES]; ///< The last hollow whose search met the node.
    uint16_t before[FWL_NEIGHBOURHOOD_NODES], steps[FWL_NEIGHBOURHOOD_NODES];
    /// Each is a cost's bits above a node, so no two tie. A step's cost depends only on the node
    /// that it enters, so the first way to a node is its cheapest.
    uint64_t heap[FWL_NEIGHBOURHOOD_NODES];
    uint32_t heap_count;
    uint16_t nearest[FWL_MAX_LAKE_NODES]; ///< The cheapest nodes, which a lake would flood.
    uint32_t nearest_count;
    uint32_t hollow;
} fwl_overflow;

void fwl_hollows_create(fwl_hollows *hollows, fwl_arena *arena, fwl_nodes *nodes) {
    hollows->nodes = nodes;
    hollows->search = fwl_arena_take_buffer(arena, 1, sizeof *hollows->search);
    fwl_patch_cache_create(&hollows->cache, &nodes->sampler->context->cache, "river cuts",
                           sizeof(fwl_cuts), FEWEST_PATCHES);
}

static void push(fwl_overflow *search, float cost, uint32_t node) {
    FWL_ASSERT(cost >= 0 && search->heap_count < FWL_NEIGHBOURHOOD_NODES);
    uint32_t bits;
    memcpy(&bits, &cost, sizeof bits);
    const uint64_t entry = (uint64_t)bits << 32 | node;
    uint32_t at = search->heap_count++;
    for (; at > 0 && search->heap[(at - 1) / 2] > entry; at = (at - 1) / 2) {
        search->heap[at] = search->heap[(at - 1) / 2];
    }
    search->heap[at] = entry;
}

static uint32_t pop(fwl_overflow *search, float *cost) {
    uint64_t *heap = search->heap;
    const uint64_t cheapest = heap[0];
    const uint64_t last = heap[--search->heap_count];
    uint32_t at = 0;
    for (uint32_t child = 1; child < search->heap_count; at = child, child = 2 * at + 1) {
        child += child + 1 < search->heap_count && heap[child + 1] < heap[child];
        if (last <= heap[child]) {
            break;
        }
        heap[at] = heap[child];
    }
    heap[at] = last;
    *cost = fwl_elevation_height((uint32_t)(cheapest >> 32));
    return (uint32_t)cheapest;
}

static bool is_at_limit(const fwl_overflow *search, uint32_t at) {
    const fwl_node from = fwl_neighbourhood_node(search->hollow);
    const fwl_node node = fwl_neighbourhood_node(at);
    return fwl_max_i64(node.column - from.column, from.column - node.column) ==
               FWL_OVERFLOW_REACH ||
           fwl_max_i64(node.row - from.row, from.row - node.row) == FWL_OVERFLOW_REACH;
}

/// @return The node at the end of the way out, or 0 if there is none.
static uint32_t find_outlet(fwl_overflow *search, float highest_cut) {
    const uint32_t hollow = search->hollow;
    const float floor = fwl_elevation_height(search->elevations[hollow]);
    search->heap_count = search->nearest_count = 0;
    search->seen_from[hollow] = (uint16_t)hollow;
    search->steps[hollow] = 0;
    push(search, 0, hollow);
    while (search->heap_count > 0) {
        float cost;
        const uint32_t at = pop(search, &cost);
        if (search->nearest_count < FWL_MAX_LAKE_NODES) {
            search->nearest[search->nearest_count++] = (uint16_t)at;
        }
        for (uint32_t direction = 0; direction < FWL_NEIGHBOURS; direction++) {
            const uint32_t next = fwl_neighbourhood_neighbour(at, direction);
            if (search->seen_from[next] == hollow) {
                continue;
            }
            search->seen_from[next] = (uint16_t)hollow;
            search->before[next] = (uint16_t)at;
            search->steps[next] = (uint16_t)(search->steps[at] + 1);
            // Low enough for every step of the path to fall.
            if (search->elevations[next] + 2U * search->steps[next] <= search->elevations[hollow]) {
                return next;
            }
            const float rise = fwl_elevation_height(search->elevations[next]) - floor;
            if (rise <= highest_cut && !is_at_limit(search, next)) {
                push(search, cost + (rise > 0 ? rise : 0) + floor * STEP_COST, next);
            }
        }
    }
    return 0;
}

static void lower(fwl_cuts *cuts, uint32_t at, fwl_elevation elevation) {
    cuts->elevations[at] = fwl_min_u32(cuts->elevations[at], elevation);
}

static void cut_path(const fwl_overflow *search, uint32_t outlet, fwl_cuts *cuts) {
    // One halving of the height, in elevations. Falling faster than that would dig a needless
    // trench.
    const uint32_t halving = 1U << 23;
    const fwl_elevation top = search->elevations[search->hollow];
    const uint32_t fall =
        fwl_min_u32(top - search->elevations[outlet], halving) / search->steps[outlet] & ~1U;
    FWL_ASSERT(fall > 0);
    for (uint32_t at = search->before[outlet]; at != search->hollow; at = search->before[at]) {
        lower(cuts, at, top - fall * search->steps[at]);
    }
}

/// The lake's rim is lowered to just above it, so that rivers are flat where they meet its water.
static void flood(const fwl_overflow *search, uint32_t count, fwl_cuts *cuts) {
    const fwl_elevation elevation = search->elevations[search->hollow] - 3;
    for (uint32_t n = 0; n < fwl_min_u32(count, search->nearest_count); n++) {
        lower(cuts, search->nearest[n], elevation);
        for (uint32_t direction = 0; direction < FWL_NEIGHBOURS; direction++) {
            lower(cuts, fwl_neighbourhood_neighbour(search->nearest[n], direction), elevation + 2);
        }
    }
}

static bool is_hollow(const fwl_elevation *elevations, uint32_t at) {
    for (uint32_t direction = 0; direction < FWL_NEIGHBOURS; direction++) {
        if (elevations[fwl_neighbourhood_neighbour(at, direction)] < elevations[at]) {
            return false;
        }
    }
    return elevations[at] != FWL_SEA;
}

static bool has_land(const fwl_node_patch *patch) {
    fwl_elevation any = FWL_SEA;
    for (uint32_t n = 0; n < FWL_PATCH_NODES; n++) {
        any |= patch->elevations[n];
    }
    return any != FWL_SEA;
}

const fwl_cuts *fwl_cuts_from(fwl_hollows *hollows, int64_t column, int64_t row) {
    bool is_new;
    fwl_cuts *cuts = fwl_fetch_patch(&hollows->cache, 0, column, row, &is_new);
    if (!is_new) {
        return cuts;
    }
    fwl_nodes *nodes = hollows->nodes;
    memset(cuts, 0xFF, sizeof *cuts);
    if (!has_land(fwl_sample_patch(nodes, column, row))) {
        return cuts;
    }
    const fwl_river_plan *plan = nodes->plan;
    const uint64_t stream = fwl_hash_place(~nodes->stream, column, row);
    fwl_overflow *search = hollows->search;
    fwl_sample_neighbourhood(nodes, column, row, search->elevations, NULL);
    memset(search->seen_from, 0, sizeof search->seen_from);
    for (uint32_t n = 0; n < FWL_PATCH_NODES; n++) {
        search->hollow = fwl_index_in_neighbourhood(n);
        if (!is_hollow(search->elevations, search->hollow)) {
            continue;
        }
        const uint32_t outlet = find_outlet(search, (float)plan->cut);
        if (outlet != 0) {
            cut_path(search, outlet, cuts);
        } else {
            const double size = fwl_unit_from_hash(fwl_hash(stream, n));
            flood(search, 1 + (uint32_t)((0.25 + 0.75 * size * size) * plan->lake_nodes), cuts);
        }
    }
    return cuts;
}
