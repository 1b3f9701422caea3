// Changing level with no crack and no pop, in whatever order chunks are finished.
//
// The four chunks of one level that share a corner have one morph there. It is above 0 only while
// all four are in the tree, and 1 while any of them is split. So where a chunk lacks a neighbour,
// its edge is its parent's, and the coarser chunk beside it shows that same edge. Children come and
// go with morphs of 0, when they look exactly like their parent.
#include "mesh/planner.h"

/// `size` is in units, and may be 0.
static double distance_to(const fwl_planner *planner, double x, double y, double size,
                          bool is_level) {
    double least = DBL_MAX;
    for (uint32_t n = 0; n < planner->viewer_count; n++) {
        const fwl_viewer *viewer = fwl_struct_at(planner->viewers, n);
        const double east = fwl_max(fwl_max(x - viewer->x, viewer->x - x - size), 0);
        const double north = fwl_max(fwl_max(y - viewer->y, viewer->y - y - size), 0);
        const double up = is_level ? 0 : fwl_max(viewer->altitude, 0);
        least = fwl_min(least, east * east + north * north + up * up);
    }
    return sqrt(least);
}

double fwl_viewer_distance(const fwl_planner *planner, fwl_node_key key, bool is_level) {
    const double side = fwl_side_of(planner, key.lod);
    return distance_to(planner, (double)key.column * side, (double)key.row * side, side, is_level) /
           side;
}

static fwl_node_key moved_key(fwl_node_key key, int64_t east, int64_t north) {
    return (fwl_node_key){key.column + east, key.row + north, key.lod};
}

static bool will_stay(const fwl_tree_node *node) {
    return node && node->parent->wants_split;
}

bool fwl_is_surrounded(const fwl_planner *planner, const fwl_tree_node *node) {
    for (int64_t n = 0; n < 9 && node->parent; n++) {
        if (!will_stay(
                fwl_node_in_tree(&planner->tree, moved_key(node->key, n % 3 - 1, n / 3 - 1)))) {
            return false;
        }
    }
    return true;
}

static void judge_distances(fwl_planner *planner) {
    for (fwl_tree_node *node = planner->tree.nodes; node < planner->tree.end; node++) {
        if (node->state >= FWL_NODE_BUILDING) {
            const double reach = planner->options.detail * (node->wants_split ? FWL_HYSTERESIS : 1);
            node->distance = fwl_viewer_distance(planner, node->key, false);
            node->wants_split = node->key.lod > 0 && !node->is_evicted && node->distance < reach;
        }
    }
}

/// Moves the morphs of a node that has a parent, by up to `change`.
static void morph_node(fwl_planner *planner, fwl_tree_node *node, float change) {
    const fwl_tree_node *near[3][3];
    for (int64_t n = 0; n < 9; n++) {
        near[n / 3][n % 3] =
            fwl_node_in_tree(&planner->tree, moved_key(node->key, n % 3 - 1, n / 3 - 1));
    }
    for (uint32_t corner = 0; corner < 4; corner++) {
        bool all_stay = true;
        bool any_is_split = false;
        for (uint32_t n = 0; n < 4; n++) {
            const fwl_tree_node *other = near[(corner >> 1) + (n >> 1)][(corner & 1) + (n & 1)];
            all_stay &= will_stay(other);
            any_is_split |= other && other->state == FWL_NODE_SPLIT;
        }
        const float goal = all_stay || any_is_split ? 1 : 0;
        float *morph = &node->morph[corner];
        if (*morph != goal) {
            // Nobody sees past the horizon, and after a jump the old ground must make room at once.
            const double side = fwl_side_of(planner, node->key.lod);
            const bool is_seen =
                distance_to(planner, (double)(node->key.column + (corner & 1)) * side,
                            (double)(node->key.row + (corner >> 1)) * side, 0,
                            true) < planner->options.horizon + 1.5 * side;
            *morph = is_seen ? (float)fwl_clamp(goal, *morph - change, *morph + change) : goal;
            planner->tree.changes++;
        }
    }
}

static bool has_morph(const fwl_tree_node *node, float value) {
    return node->morph[0] == value && node->morph[1] == value && node->morph[2] == value &&
           node->morph[3] == value;
}

/// @return false unless all four children have that state, and morphs of 0.
static bool find_children(const fwl_quadtree *tree, const fwl_tree_node *node, fwl_node_state state,
                          fwl_tree_node *children[4]) {
    for (uint32_t n = 0; n < 4; n++) {
        children[n] = fwl_find_node(tree, fwl_child_key(node->key, n));
        if (!children[n] || children[n]->state != state || !has_morph(children[n], 0)) {
            return false;
        }
    }
    return true;
}

static void change_level(fwl_planner *planner, fwl_tree_node *node) {
    fwl_quadtree *tree = &planner->tree;
    fwl_tree_node *children[4];
    if (node->state == FWL_NODE_SPLIT && !node->wants_split &&
        find_children(tree, node, FWL_NODE_SHOWN, children)) {
        for (size_t n = 0; n < 4; n++) {
            fwl_remove_node(tree, children[n]);
        }
        node->state = FWL_NODE_SHOWN;
        node->is_evicted = false;
    } else if (node->state == FWL_NODE_SHOWN && node->wants_split && has_morph(node, 1) &&
               find_children(tree, node, FWL_NODE_READY, children) &&
               fwl_is_surrounded(planner, node)) {
        for (size_t n = 0; n < 4; n++) {
            children[n]->state = FWL_NODE_SHOWN;
        }
        node->state = FWL_NODE_SPLIT;
        tree->changes++;
    }
}

static void tend_root(fwl_planner *planner, fwl_tree_node *root) {
    const double distance =
        fwl_viewer_distance(planner, root->key, true) * fwl_side_of(planner, root->key.lod);
    if (distance > FWL_HYSTERESIS * planner->options.horizon && root->state != FWL_NODE_SPLIT) {
        fwl_remove_node(&planner->tree, root);
    } else if (root->state == FWL_NODE_READY) {
        root->state = FWL_NODE_SHOWN;
        root->morph[0] = root->morph[1] = root->morph[2] = root->morph[3] = 1;
        planner->tree.changes++;
    }
}

static bool is_awaited(const fwl_planner *planner, const fwl_tree_node *parent) {
    return parent->state == FWL_NODE_SHOWN && parent->wants_split &&
           fwl_is_surrounded(planner, parent);
}

/// A replacement that is stale itself is still newer, so it is used. The world then follows a run
/// of refreshes.
static void tend_stale(fwl_quadtree *tree, fwl_tree_node *node) {
    if (node->state == FWL_NODE_REBUILT) {
        fwl_replace_node(tree, fwl_find_node(tree, node->key));
    } else if (node->is_stale &&
               (fwl_has_job(node) || (node->state == FWL_NODE_READY && node->parent))) {
        fwl_remove_node(tree, node);
    }
}

void fwl_advance_tree(fwl_planner *planner, double seconds) {
    fwl_quadtree *tree = &planner->tree;
    const float change = (float)fwl_min(seconds / planner->options.morph_seconds, 1);
    for (fwl_tree_node *node = tree->nodes; node < tree->end; node++) {
        tend_stale(tree, node);
    }
    judge_distances(planner);
    for (fwl_tree_node *node = tree->nodes; node < tree->end; node++) {
        if (node->state >= FWL_NODE_SHOWN && node->parent) {
            morph_node(planner, node, change);
        }
    }
    for (fwl_tree_node *node = tree->nodes; node < tree->end; node++) {
        change_level(planner, node);
    }
    for (fwl_tree_node *node = tree->nodes; node < tree->end; node++) {
        if (node->state >= FWL_NODE_BUILDING && !node->parent) {
            tend_root(planner, node);
        }
    }
    for (fwl_tree_node *node = tree->nodes; node < tree->end; node++) {
        const bool is_pending = node->state == FWL_NODE_BUILDING || node->state == FWL_NODE_READY;
        if (is_pending && node->parent && !is_awaited(planner, node->parent)) {
            fwl_remove_node(tree, node);
        }
    }
}
