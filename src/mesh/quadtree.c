// The life of a node, and the count of the bytes and jobs that nodes hold.
#include "mesh/quadtree.h"

#include "base/assert.h"
#include "base/hash.h"

enum { BUCKETS_PER_SLOT = 2 };

void fwl_quadtree_create(fwl_quadtree *tree, fwl_arena *arena, uint32_t capacity) {
    *tree = (fwl_quadtree){.capacity = capacity};
    tree->nodes = tree->end = fwl_arena_take_buffer(arena, capacity, sizeof *tree->nodes);
    tree->buckets = fwl_arena_take(arena, capacity, BUCKETS_PER_SLOT * sizeof(fwl_tree_node *));
}

static fwl_tree_node **bucket_of(const fwl_quadtree *tree, fwl_node_key key) {
    const uint64_t hash = fwl_hash((uint64_t)key.column * 64 + key.lod, (uint64_t)key.row) >> 32;
    return &tree->buckets[hash * tree->capacity * BUCKETS_PER_SLOT >> 32];
}

fwl_tree_node *fwl_find_node(const fwl_quadtree *tree, fwl_node_key key) {
    fwl_tree_node *node = *bucket_of(tree, key);
    while (node && (node->key.column != key.column || node->key.row != key.row ||
                    node->key.lod != key.lod)) {
        node = node->next;
    }
    return node;
}

fwl_tree_node *fwl_start_node(fwl_quadtree *tree, fwl_node_key key, fwl_tree_node *parent,
                              uint64_t bytes) {
    FWL_ASSERT(tree->count < tree->capacity && !fwl_find_node(tree, key));
    fwl_tree_node *node = tree->free ? tree->free : tree->end++;
    tree->free = tree->free ? tree->free->next : NULL;
    fwl_tree_node **bucket = bucket_of(tree, key);
    *node = (fwl_tree_node){key, FWL_NODE_BUILDING, parent, *bucket, .bytes = bytes};
    tree->count++;
    tree->jobs++;
    tree->bytes += bytes;
    tree->changes++;
    return *bucket = node;
}

void fwl_remove_node(fwl_quadtree *tree, fwl_tree_node *node) {
    FWL_ASSERT(node->state >= FWL_NODE_BUILDING && node->state != FWL_NODE_SPLIT);
    fwl_tree_node **link = bucket_of(tree, node->key);
    while (*link != node) {
        link = &(*link)->next;
    }
    *link = node->next;
    node->state = node->state == FWL_NODE_BUILDING ? FWL_NODE_CANCELLED : FWL_NODE_DROPPED;
    tree->bytes -= node->state == FWL_NODE_DROPPED ? node->bytes : 0;
    tree->changes++;
}

void fwl_free_node(fwl_quadtree *tree, fwl_tree_node *node) {
    node->state = FWL_NODE_FREE;
    node->next = tree->free;
    tree->free = node;
    tree->count--;
}

void fwl_finish_node(fwl_quadtree *tree, fwl_tree_node *node, uint64_t bytes) {
    if (bytes == 0 && node->state == FWL_NODE_BUILDING) {
        fwl_remove_node(tree, node);
    }
    tree->jobs--;
    tree->bytes -= node->bytes;
    tree->changes++;
    if (node->state == FWL_NODE_CANCELLED) {
        fwl_free_node(tree, node);
        return;
    }
    node->state = FWL_NODE_READY;
    node->bytes = bytes;
    tree->bytes += bytes;
}
