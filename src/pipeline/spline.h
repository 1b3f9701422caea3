// Reading a square lattice, which is kept in tiles, through a quadratic B-spline.
#ifndef FWL_PIPELINE_SPLINE_H
#define FWL_PIPELINE_SPLINE_H

#include "base/maths.h"
#include "pipeline/frame.h"

enum {
    FWL_SPLINE_PARTS = 4,
    /// Along a tile's side. All but the outermost nodes have a cell, so a sample reads only one
    /// tile.
    FWL_SPLINE_NODES = 30,
    FWL_SPLINE_CELLS = FWL_SPLINE_NODES - 2,
    /// A cache of tiles holds this many, however small it is.
    FWL_SPLINE_ROW = 24,
    /// A tile costs about as much as this many lone cells.
    FWL_CELLS_WORTH_A_TILE = 8,
};

typedef struct fwl_spline_node {
    float parts[FWL_SPLINE_PARTS];
} fwl_spline_node;

/// A cell is the ground nearest to one node, and reads that node and the eight round it.
typedef struct fwl_spline_cell {
    const fwl_spline_node *nodes; ///< The south-west one. They are valid until the next fetch.
    size_t stride;
} fwl_spline_cell;

/// Along one axis, the tile that holds a cell.
static inline int64_t fwl_spline_tile(int64_t cell) {
    return fwl_floor_divide(cell, FWL_SPLINE_CELLS);
}

/// `nodes` are those of the cell's tile.
static inline fwl_spline_cell fwl_cell_of_tile(const fwl_spline_node *nodes, int64_t x, int64_t y) {
    const int64_t column = x - fwl_spline_tile(x) * FWL_SPLINE_CELLS;
    const int64_t row = y - fwl_spline_tile(y) * FWL_SPLINE_CELLS;
    return (fwl_spline_cell){nodes + row * FWL_SPLINE_NODES + column, FWL_SPLINE_NODES};
}

typedef struct fwl_spline {
    const fwl_kernels *kernels;
    int64_t spacing; ///< In fixed point.
    void *user;
    /// The nodes of the rest of the cell's tile lie round those of the cell.
    fwl_spline_cell (*in_tile)(void *user, int64_t x, int64_t y);
    /// The same values, for a cell whose neighbours may never be wanted.
    fwl_spline_cell (*alone)(void *user, int64_t x, int64_t y);
} fwl_spline;

/// Interpolates at each of a block's samples, into one plane for each part.
void fwl_read_spline(const fwl_spline *spline, const fwl_samples *samples,
                     fwl_plane planes[FWL_SPLINE_PARTS]);

/// The same for the first part alone.
void fwl_read_first_part(const fwl_spline *spline, const fwl_samples *samples, float *values);

#endif
