// The nodes that drain into one another: a jittered hexagonal lattice, kept in square patches.
#ifndef FWL_NOISE_HEX_LATTICE_H
#define FWL_NOISE_HEX_LATTICE_H

#include "base/maths.h"

enum {
    FWL_NEIGHBOURS = 6,
    FWL_PATCH_BITS = 4,
    FWL_PATCH_SIDE = 1 << FWL_PATCH_BITS,
    FWL_PATCH_NODES = FWL_PATCH_SIDE * FWL_PATCH_SIDE,
    /// A patch and the eight around it.
    FWL_NEIGHBOURHOOD_SIDE = 3 * FWL_PATCH_SIDE,
    FWL_NEIGHBOURHOOD_NODES = FWL_NEIGHBOURHOOD_SIDE * FWL_NEIGHBOURHOOD_SIDE,
};

/// A node strays this many spacings at most. Under half a row, so no two links cross.
#define FWL_NODE_JITTER 0.39

/// Odd rows lie half a spacing to the east.
typedef struct fwl_node {
    int64_t column, row;
} fwl_node;

/// From a node's place on the lattice, in whole units.
typedef struct fwl_jitter {
    int16_t x, y;
} fwl_jitter;

static inline int64_t fwl_row_height(int64_t spacing) {
    return spacing * 7 / 8;
}

static inline int64_t fwl_lattice_x(fwl_node node, int64_t spacing) {
    return node.column * spacing + (node.row & 1) * (spacing / 2);
}

static inline int64_t fwl_lattice_y(fwl_node node, int64_t spacing) {
    return node.row * fwl_row_height(spacing);
}

/// Directions go anticlockwise from east.
static inline fwl_node fwl_neighbour(fwl_node node, uint32_t direction) {
    FWL_ASSERT(direction < FWL_NEIGHBOURS);
    static const int32_t east[2][FWL_NEIGHBOURS] = {{1, 0, -1, -1, -1, 0}, {1, 1, 0, -1, 0, 1}};
    static const int32_t north[FWL_NEIGHBOURS] = {0, 1, 1, 0, -1, -1};
    return (fwl_node){node.column + east[node.row & 1][direction], node.row + north[direction]};
}

static inline uint32_t fwl_opposite(uint32_t direction) {
    return (direction + FWL_NEIGHBOURS / 2) % FWL_NEIGHBOURS;
}

/// The node's place among those of its patch.
static inline uint32_t fwl_index_in_patch(fwl_node node) {
    return (uint32_t)((node.row & (FWL_PATCH_SIDE - 1)) * FWL_PATCH_SIDE +
                      (node.column & (FWL_PATCH_SIDE - 1)));
}

/// The place among a neighbourhood's nodes of node `index` of its middle patch.
static inline uint32_t fwl_index_in_neighbourhood(uint32_t index) {
    return (index / FWL_PATCH_SIDE + FWL_PATCH_SIDE) * FWL_NEIGHBOURHOOD_SIDE +
           index % FWL_PATCH_SIDE + FWL_PATCH_SIDE;
}

static inline fwl_node fwl_neighbourhood_node(uint32_t at) {
    return (fwl_node){at % FWL_NEIGHBOURHOOD_SIDE, at / FWL_NEIGHBOURHOOD_SIDE};
}

/// `at` is not on the neighbourhood's edge.
static inline uint32_t fwl_neighbourhood_neighbour(uint32_t at, uint32_t direction) {
    const fwl_node node = fwl_neighbour(fwl_neighbourhood_node(at), direction);
    FWL_ASSERT(node.column >= 0 && node.column < FWL_NEIGHBOURHOOD_SIDE && node.row >= 0 &&
               node.row < FWL_NEIGHBOURHOOD_SIDE);
    return (uint32_t)(node.row * FWL_NEIGHBOURHOOD_SIDE + node.column);
}

#endif
