// Choosing what to build: roots first, since a hole is worse than coarse ground, and then the
// splits that are nearest for their size. The first that does not fit the budget ends the requests.
#include "mesh/planner.h"

/// A split needs its neighbours' parents split, and they are at most this much further, in sides.
/// Evicting only what is further still therefore never undoes what the room is made for.
#define EVICTION_MARGIN 0.75

/// A root, or the children that a node lacks.
typedef struct request {
    fwl_node_key key;
    fwl_tree_node *parent;
    uint32_t count; ///< Of chunks; 0 if there is nothing to ask for.
    double distance;
} request;

static bool is_in_world(const fwl_planner *planner, fwl_node_key key) {
    // A mesher reads a margin round it.
    const double reach = FWL_MAX_COORDINATE / fwl_side_of(planner, key.lod) - 2;
    return fabs((double)key.column) < reach && fabs((double)key.row) < reach;
}

static void find_missing_root(const fwl_planner *planner, const fwl_viewer *viewer, request *best) {
    const double side = fwl_side_of(planner, planner->root_lod);
    const double reach = planner->options.horizon / side;
    fwl_node_key key = {.lod = planner->root_lod};
    for (key.row = (int64_t)floor(viewer->y / side - reach);
         (double)key.row <= viewer->y / side + reach; key.row++) {
        for (key.column = (int64_t)floor(viewer->x / side - reach);
             (double)key.column <= viewer->x / side + reach; key.column++) {
            if (fwl_find_node(&planner->tree, key) || !is_in_world(planner, key)) {
                continue;
            }
            const double distance = fwl_viewer_distance(planner, key, true);
            if (distance <= reach && (best->count == 0 || distance < best->distance)) {
                *best = (request){key, NULL, 1, distance};
            }
        }
    }
}

static request most_urgent(const fwl_planner *planner) {
    request best = {.count = 0};
    for (uint32_t n = 0; n < planner->viewer_count; n++) {
        find_missing_root(planner, fwl_struct_at(planner->viewers, n), &best);
    }
    if (best.count > 0) {
        return best;
    }
    for (fwl_tree_node *node = planner->tree.nodes; node < planner->tree.end; node++) {
        if (node->state != FWL_NODE_SHOWN || !node->wants_split ||
            (best.count > 0 && node->distance >= best.distance)) {
            continue;
        }
        uint32_t missing = 0;
        for (uint32_t n = 0; n < 4; n++) {
            missing += !fwl_find_node(&planner->tree, fwl_child_key(node->key, n));
        }
        if (missing > 0 && fwl_is_surrounded(planner, node)) {
            best = (request){node->key, node, missing, node->distance};
        }
    }
    return best;
}

/// Whether none of its children is split, nor any chunk beside them.
static bool can_merge(const fwl_quadtree *tree, const fwl_tree_node *node) {
    const fwl_node_key first = fwl_child_key(node->key, 0);
    for (int64_t n = 0; n < 16; n++) {
        const fwl_tree_node *other = fwl_find_node(
            tree, (fwl_node_key){first.column + n % 4 - 1, first.row + n / 4 - 1, first.lod});
        if (other && other->state == FWL_NODE_SPLIT) {
            return false;
        }
    }
    return true;
}

/// Merges the furthest node beyond `least` sides, unless room is being made already.
static void evict(fwl_quadtree *tree, double least) {
    fwl_tree_node *furthest = NULL;
    for (fwl_tree_node *node = tree->nodes; node < tree->end; node++) {
        const bool is_candidate = node->state == FWL_NODE_SPLIT &&
                                  (!node->wants_split || node->distance > least) &&
                                  can_merge(tree, node);
        if (node->state == FWL_NODE_CANCELLED || node->state == FWL_NODE_DROPPED ||
            (is_candidate && !node->wants_split)) {
            return;
        }
        if (is_candidate) {
            furthest = node;
            least = node->distance;
        }
    }
    if (furthest) {
        furthest->is_evicted = true;
        tree->changes++;
    }
}

static void start_chunk(fwl_planner *planner, fwl_node_key key, fwl_tree_node *parent) {
    if (!fwl_find_node(&planner->tree, key)) {
        planner->started[planner->started_count++] =
            fwl_start_node(&planner->tree, key, parent, planner->options.chunk_bytes);
    }
}

void fwl_request_chunks(fwl_planner *planner) {
    fwl_quadtree *tree = &planner->tree;
    const fwl_planner_options *options = &planner->options;
    planner->started_count = 0;
    planner->is_short = false;
    while (tree->jobs < options->jobs) {
        const request wanted = most_urgent(planner);
        planner->is_short =
            tree->bytes + wanted.count * options->chunk_bytes > options->budget_bytes ||
            tree->count + wanted.count > tree->capacity;
        // A job that ends may take less than was set aside.
        if (planner->is_short && tree->jobs == 0) {
            evict(tree, wanted.parent ? wanted.distance + EVICTION_MARGIN : -1);
        }
        if (wanted.count == 0 || planner->is_short) {
            return;
        }
        for (uint32_t n = 0; n < (wanted.parent ? 4 : 1); n++) {
            start_chunk(planner, wanted.parent ? fwl_child_key(wanted.key, n) : wanted.key,
                        wanted.parent);
        }
    }
}
