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

static fwl_tree_node **link_to(const fwl_quadtree *tree, const fwl_tree_node *node) {
    fwl_tree_node **link = bucket_of(tree, node->key);
    while (*link != node) {
        link = &(*link)->next;
    }
    return link;
}

fwl_tree_node *fwl_start_node(fwl_quadtree *tree, fwl_node_key key, fwl_tree_node *parent,
                              uint64_t bytes) {
    fwl_tree_node *stale = fwl_find_node(tree, key);
    FWL_ASSERT(tree->count < tree->capacity && (!stale || !stale->replacement));
    fwl_tree_node *node = tree->free ? tree->free : tree->end++;
    tree->free = tree->free ? tree->free->next : NULL;
    tree->count++;
    tree->jobs++;
    tree->bytes += bytes;
    tree->changes++;
    if (stale) {
        *node = (fwl_tree_node){key, FWL_NODE_REBUILDING, .bytes = bytes};
        return stale->replacement = node;
    }
    fwl_tree_node **bucket = bucket_of(tree, key);
    *node = (fwl_tree_node){key, FWL_NODE_BUILDING, parent, *bucket, .bytes = bytes};
    return *bucket = node;
}

static void retire_node(fwl_quadtree *tree, fwl_tree_node *node) {
    node->state = fwl_has_job(node) ? FWL_NODE_CANCELLED : FWL_NODE_DROPPED;
    tree->bytes -= node->state == FWL_NODE_DROPPED ? node->bytes : 0;
    tree->changes++;
}

void fwl_replace_node(fwl_quadtree *tree, fwl_tree_node *node) {
    fwl_tree_node *replacement = node->replacement;
    const fwl_tree_node built = *replacement;
    *replacement = *node;
    replacement->replacement = NULL;
    replacement->bytes = built.bytes;
    replacement->is_stale = built.is_stale;
    *link_to(tree, node) = replacement;
    for (uint32_t n = 0; n < 4 && node->key.lod > 0; n++) {
        fwl_tree_node *child = fwl_find_node(tree, fwl_child_key(node->key, n));
        if (child) {
            child->parent = replacement;
        }
    }
    retire_node(tree, node);
}

void fwl_remove_node(fwl_quadtree *tree, fwl_tree_node *node) {
    FWL_ASSERT(node->state >= FWL_NODE_REBUILDING && node->state != FWL_NODE_SPLIT);
    if (node->state >= FWL_NODE_BUILDING) {
        *link_to(tree, node) = node->next;
    } else {
        fwl_find_node(tree, node->key)->replacement = NULL;
    }
    if (node->replacement) {
        retire_node(tree, node->replacement);
    }
    retire_node(tree, node);
}

void fwl_free_node(fwl_quadtree *tree, fwl_tree_node *node) {
    node->state = FWL_NODE_FREE;
    node->next = tree->free;
    tree->free = node;
    tree->count--;
}

void fwl_finish_node(fwl_quadtree *tree, fwl_tree_node *node, uint64_t bytes) {
    if (bytes == 0 && fwl_has_job(node)) {
        fwl_remove_node(tree, node);
    }
    tree->jobs--;
    tree->bytes -= node->bytes;
    tree->changes++;
    if (node->state == FWL_NODE_CANCELLED) {
        fwl_free_node(tree, node);
        return;
    }
    node->state = node->state == FWL_NODE_BUILDING ? FWL_NODE_READY : FWL_NODE_REBUILT;
    node->bytes = bytes;
    tree->bytes += bytes;
}
