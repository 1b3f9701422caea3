// Choosing what to build: missing roots and stale chunks first, since a hole or the wrong ground is
// worse than coarse ground, and then the splits that are nearest for their size. The first that
// does not fit the budget ends the requests.
#include "mesh/planner.h"

/// A split needs its neighbours' parents split, and they are at most this much further, in sides.
/// Evicting only what is further still therefore never undoes what the room is made for.
#define EVICTION_MARGIN 0.75

/// In units. It puts hidden chunks behind all that are seen.
#define HIDDEN_DISTANCE 1e12

/// A root, a replacement, or the children that a node lacks.
typedef struct request {
    fwl_node_key key;
    fwl_tree_node *parent; ///< Only for children.
    uint32_t count;        ///< Of chunks; 0 if there is nothing to ask for.
    double distance;       ///< In units, leaving altitude out.
} request;

static double level_distance(const fwl_planner *planner, fwl_node_key key) {
    return fwl_viewer_distance(planner, key, true) * fwl_side_of(planner, key.lod);
}

static bool has_room(const fwl_planner *planner, uint32_t count) {
    const fwl_quadtree *tree = &planner->tree;
    return tree->bytes + count * planner->options.chunk_bytes <= planner->options.budget_bytes &&
           tree->count + count <= tree->capacity;
}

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
            const double distance = level_distance(planner, key);
            if (distance <= planner->options.horizon &&
                (best->count == 0 || distance < best->distance)) {
                *best = (request){key, NULL, 1, distance};
            }
        }
    }
}

static request nearest_stale(const fwl_planner *planner) {
    request best = {.count = 0};
    for (fwl_tree_node *node = planner->tree.nodes; node < planner->tree.end; node++) {
        if (node->state >= FWL_NODE_SHOWN && node->is_stale && !node->replacement) {
            const bool stays_hidden = node->state == FWL_NODE_SPLIT && node->wants_split;
            const double distance =
                level_distance(planner, node->key) + (stays_hidden ? HIDDEN_DISTANCE : 0);
            if (best.count == 0 || distance < best.distance) {
                best = (request){node->key, NULL, 1, distance};
            }
        }
    }
    return best;
}

static request nearest_split(const fwl_planner *planner) {
    request best = {.count = 0};
    for (fwl_tree_node *node = planner->tree.nodes; node < planner->tree.end; node++) {
        if (node->state != FWL_NODE_SHOWN || !node->wants_split ||
            (best.count > 0 && node->distance >= best.parent->distance)) {
            continue;
        }
        uint32_t missing = 0;
        for (uint32_t n = 0; n < 4; n++) {
            missing += !fwl_find_node(&planner->tree, fwl_child_key(node->key, n));
        }
        if (missing > 0 && fwl_is_surrounded(planner, node)) {
            best = (request){node->key, node, missing, level_distance(planner, node->key)};
        }
    }
    return best;
}

static request most_urgent(const fwl_planner *planner) {
    request root = {.count = 0};
    for (uint32_t n = 0; n < planner->viewer_count; n++) {
        find_missing_root(planner, fwl_struct_at(planner->viewers, n), &root);
    }
    const request stale = nearest_stale(planner);
    if (root.count > 0) {
        return stale.count > 0 && stale.distance <= root.distance ? stale : root;
    }
    // A viewer may move on during a refresh, but its splits leave room for that to go on.
    const request split = nearest_split(planner);
    const bool goes_first =
        split.count > 0 && split.distance < stale.distance && has_room(planner, split.count + 1);
    return stale.count == 0 || goes_first ? split : stale;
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
/// @return false if there is nothing to merge.
static bool evict(fwl_quadtree *tree, double least) {
    fwl_tree_node *furthest = NULL;
    for (fwl_tree_node *node = tree->nodes; node < tree->end; node++) {
        const bool is_candidate = node->state == FWL_NODE_SPLIT &&
                                  (!node->wants_split || node->distance > least) &&
                                  can_merge(tree, node);
        if (node->state == FWL_NODE_CANCELLED || node->state == FWL_NODE_DROPPED ||
            (is_candidate && !node->wants_split)) {
            return true;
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
    return furthest;
}

/// Where roots alone fill the budget, the furthest gives way to a nearer chunk, or to its own
/// replacement.
static void drop_furthest_root(fwl_planner *planner, double least) {
    fwl_tree_node *furthest = NULL;
    for (fwl_tree_node *node = planner->tree.nodes; node < planner->tree.end; node++) {
        if (node->state == FWL_NODE_SHOWN && !node->parent) {
            const double distance = level_distance(planner, node->key);
            if (distance > least || (distance == least && node->is_stale)) {
                furthest = node;
                least = distance;
            }
        }
    }
    if (furthest) {
        fwl_remove_node(&planner->tree, furthest);
    }
}

static void make_room(fwl_planner *planner, const request *wanted) {
    if (wanted->parent) {
        evict(&planner->tree, wanted->parent->distance + EVICTION_MARGIN);
    } else if (!evict(&planner->tree, -1)) {
        drop_furthest_root(planner, wanted->distance);
    }
}

static void start_chunks(fwl_planner *planner, const request *wanted) {
    for (uint32_t n = 0; n < (wanted->parent ? 4 : 1); n++) {
        const fwl_node_key key = wanted->parent ? fwl_child_key(wanted->key, n) : wanted->key;
        if (!wanted->parent || !fwl_find_node(&planner->tree, key)) {
            planner->started[planner->started_count++] =
                fwl_start_node(&planner->tree, key, wanted->parent, planner->options.chunk_bytes);
        }
    }
}

void fwl_request_chunks(fwl_planner *planner) {
    planner->started_count = 0;
    planner->is_short = false;
    while (planner->tree.jobs < planner->options.jobs) {
        const request wanted = most_urgent(planner);
        planner->is_short = !has_room(planner, wanted.count);
        // A job that ends may take less than was set aside.
        if (planner->is_short && planner->tree.jobs == 0) {
            make_room(planner, &wanted);
        }
        if (wanted.count == 0 || planner->is_short) {
            return;
        }
        start_chunks(planner, &wanted);
    }
}
