// The cheapest way between two sites over a lattice, by A*.
#ifndef FWL_LAYERS_ROADS_SEARCH_H
#define FWL_LAYERS_ROADS_SEARCH_H

#include "layers/roads/terrain.h"
#include "layers/settlements/gates.h"

/// Holds the widest corridor: FWL_LONGEST_CELLS times FWL_DETOUR, and its spare cells.
enum { FWL_SEARCH_SIDE = 320, FWL_MOST_ROAD_NODES = 768 };

typedef struct fwl_search_node {
    fwl_road_ground ground;
    float cost;
    uint32_t place; ///< In the heap.
    uint8_t move;   ///< By which it was reached.
    uint8_t state;
    bool is_known, is_blocked;
} fwl_search_node;

typedef struct fwl_search_entry {
    float estimate;
    uint32_t node;
} fwl_search_entry;

typedef struct fwl_road_search {
    fwl_roads *roads;
    const fwl_road_type *type;
    const fwl_road_pair *pair;
    double corridor;
    int64_t west, south; ///< In cells.
    int32_t side;
    uint32_t gate_counts[2];
    fwl_gate gates[2][FWL_MOST_GATES];
    uint32_t gate_nodes[2][FWL_MOST_GATES];
    uint32_t heap_count;
    fwl_search_entry heap[FWL_SEARCH_SIDE * FWL_SEARCH_SIDE];
    fwl_search_node nodes[FWL_SEARCH_SIDE * FWL_SEARCH_SIDE];
} fwl_road_search;

/// Its corners, measured from the anchor of the pair's first site: a gate, nodes, and a gate.
typedef struct fwl_road_line {
    uint32_t count;
    double corners[FWL_MOST_ROAD_NODES + 2][2];
    double end_heights[2];
} fwl_road_line;

/// Lays out the lattice, with the structures in the way.
void fwl_open_search(fwl_roads *roads, const fwl_road_pair *pair);

/// Keeps later searches off the node that is nearest to a place of a line.
void fwl_block_node(fwl_road_search *search, double x, double y);

/// @return false if there is no way.
bool fwl_find_line(fwl_road_search *search, fwl_road_line *line);

#endif
