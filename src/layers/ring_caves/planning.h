// What the steps that plan a ring's system share. Places are tiles from its south-west corner.
#ifndef FWL_LAYERS_RING_CAVES_PLANNING_H
#define FWL_LAYERS_RING_CAVES_PLANNING_H

#include "layers/ring_caves/plan.h"

enum { FWL_MOST_CAVE_DISCS = 1200 };

/// Of a disc's radius: how far roughness moves its wall.
#define FWL_WALL_ROUGHNESS 0.3

typedef enum fwl_cave_cell {
    FWL_CELL_ROCK,
    FWL_CELL_BARRED, ///< Rock that keeps water or a structure where it is.
    FWL_CELL_SKY,
    FWL_CELL_CARVED,
    FWL_CELL_FLOODED,
    FWL_CELL_REACHED = 8, ///< A bit that a flood fill sets.
} fwl_cave_cell;

/// A passage is a chain of these. Each is joined to its parent, which comes before it.
typedef struct fwl_cave_disc {
    double x, y, radius;
    int32_t parent; ///< -1 for a mouth.
    fwl_cave_part part;
} fwl_cave_disc;

typedef struct fwl_ring_planning {
    fwl_context *context;
    const fwl_ring_cave_plan *plan;
    fwl_ring_system *system;
    fwl_rng rng;
    int32_t columns, rows, disc_count;
    int32_t tops[FWL_WIDEST_STRETCH];
    /// From FWL_SKYLINE_REACH columns before the first.
    float heights[FWL_WIDEST_STRETCH + FWL_SKYLINE_WIDTH + FWL_MAX_LANES];
    fwl_cave_disc discs[FWL_MOST_CAVE_DISCS];
    double
        paths[FWL_MOST_CAVE_DISCS]; ///< How far each lies from the disc in hand, by the passages.
    uint8_t *cells;                 ///< Column by column.
    uint32_t *queue;
} fwl_ring_planning;

static inline uint8_t *fwl_cave_cell_at(const fwl_ring_planning *job, int32_t x, int32_t y) {
    FWL_ASSERT(x >= 0 && x < job->columns && y >= 0 && y < job->rows);
    return &job->cells[x * job->rows + y];
}

/// Fills the discs, and the system's entrances.
void fwl_grow_ring_passages(fwl_ring_planning *job);

/// Turns the discs into the system's spans.
void fwl_carve_ring_system(fwl_ring_planning *job);

#endif
