// A planner's chunks, in slots, and found by place through a hash table.
#ifndef FWL_MESH_QUADTREE_H
#define FWL_MESH_QUADTREE_H

#include "base/memory.h"

#include <farwold/farwold_mesh.h>

typedef enum fwl_node_state {
    FWL_NODE_FREE,
    FWL_NODE_DROPPED,    ///< In this update. Its slot is free in the next.
    FWL_NODE_CANCELLED,  ///< Its job has not ended yet.
    FWL_NODE_REBUILDING, ///< The replacement of a stale node.
    FWL_NODE_REBUILT,
    // From here on, a node can be found.
    FWL_NODE_BUILDING,
    FWL_NODE_READY, ///< Built, and waiting for its siblings or its parent's morphs.
    // From here on, it is in the tree.
    FWL_NODE_SHOWN,
    FWL_NODE_SPLIT,
} fwl_node_state;

/// Columns and rows count the chunks of that level.
typedef struct fwl_node_key {
    int64_t column, row;
    uint32_t lod;
} fwl_node_key;

typedef struct fwl_tree_node {
    fwl_node_key key;
    fwl_node_state state;
    struct fwl_tree_node *parent; ///< NULL for a root.
    struct fwl_tree_node *next;   ///< In its bucket, or among the free.
    struct fwl_tree_node *replacement;
    uint64_t bytes;
    double distance; ///< To the nearest viewer, in its own sides.
    float morph[4];
    bool wants_split;
    bool is_stale;    ///< The world has changed since its job began.
    bool is_evicted;  ///< Its children must go, to make room.
    bool is_reported; ///< For a cancelled job.
} fwl_tree_node;

typedef struct fwl_quadtree {
    fwl_tree_node *nodes, *end; ///< No slot from `end` on has been used.
    fwl_tree_node *free;
    fwl_tree_node **buckets;
    uint32_t capacity, count;
    uint32_t jobs;
    uint64_t bytes;
    uint64_t changes; ///< Counts every change of a node's state or morphs.
} fwl_quadtree;

void fwl_quadtree_create(fwl_quadtree *tree, fwl_arena *arena, uint32_t capacity);

static inline bool fwl_has_job(const fwl_tree_node *node) {
    return node->state == FWL_NODE_BUILDING || node->state == FWL_NODE_REBUILDING;
}

fwl_tree_node *fwl_find_node(const fwl_quadtree *tree, fwl_node_key key);

/// @return NULL unless the node is shown or split.
static inline fwl_tree_node *fwl_node_in_tree(const fwl_quadtree *tree, fwl_node_key key) {
    fwl_tree_node *node = fwl_find_node(tree, key);
    return node && node->state >= FWL_NODE_SHOWN ? node : NULL;
}

/// Children and corners go south-west, south-east, north-west, north-east.
static inline fwl_node_key fwl_child_key(fwl_node_key key, uint32_t n) {
    return (fwl_node_key){2 * key.column + (n & 1), 2 * key.row + (n >> 1), key.lod - 1};
}

/// There is a free slot. If a node has that key, the new one is its replacement.
fwl_tree_node *fwl_start_node(fwl_quadtree *tree, fwl_node_key key, fwl_tree_node *parent,
                              uint64_t bytes);

void fwl_finish_node(fwl_quadtree *tree, fwl_tree_node *node, uint64_t bytes);

/// Drops a node whose replacement is built, and puts that in its place.
void fwl_replace_node(fwl_quadtree *tree, fwl_tree_node *node);

/// Drops a node that has no children, or cancels its job. Its replacement goes too.
void fwl_remove_node(fwl_quadtree *tree, fwl_tree_node *node);

void fwl_free_node(fwl_quadtree *tree, fwl_tree_node *node);

#endif
