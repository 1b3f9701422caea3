// What the kernel that carves rivers takes. Lengths are in units, and surfaces above the sea.
#ifndef FWL_KERNELS_RIVER_TYPES_H
#define FWL_KERNELS_RIVER_TYPES_H

#include <stdbool.h>
#include <stdint.h>

/// A valley's flat floor reaches this many half widths from the middle of a river, or of a lake.
/// With landforms it ends at the water's edge.
#define FWL_RIVER_FLOOR 2.5F
#define FWL_LAKE_FLOOR 1.0F
/// With landforms, noise takes up to this share of a piece's width, which is widened to make up.
#define FWL_RAGGED_WIDTH 0.55F

/// The kernel takes this many samples at a time, and is fastest if they lie in a square.
enum { FWL_CARVING_SIDE = 8, FWL_CARVING_TILE = FWL_CARVING_SIDE * FWL_CARVING_SIDE };

/// A straight piece of a course. What changes along it has a start, and a change to its end.
typedef struct fwl_piece {
    float x, y, east, north;
    float inverse_square; ///< Of its length; 0 if it has none.
    float surface, rise;
    float half_width, widening;
    float depth, flow;
    /// Times the cross product of the piece and the way to a place, how much wider the bank is
    /// there: positive inside a bend.
    float bend;
    float shore; ///< With landforms, a lake covers only the ground that was lower than this.
    bool is_lake;
} fwl_piece;

enum {
    FWL_CARVED_HEIGHT, ///< Read, and changed.
    FWL_CARVED_SHORE,  ///< To the water's edge: negative inside, and at most the banks' reach.
    FWL_CARVED_FLOW,
    FWL_CARVED_DISTANCE,
    FWL_CARVED_WIDTH,
    FWL_CARVED_SURFACE, ///< The height of the water nearby, within that reach.
    FWL_CARVED_COUNT
};

typedef struct fwl_bank_shape {
    float sea_level, bank, valley;
    float reach; ///< How far from water the ground is held to its banks; at least the valley.
} fwl_bank_shape;

typedef struct fwl_carving {
    const fwl_piece *pieces;
    uint32_t piece_count;
    bool has_valleys; ///< Whether pieces have a `bend` and a `shore`.
    bool has_lakes;   ///< Whether any has a `shore`.
    uint32_t count;
    const float *x, *y, *roughness;
    fwl_bank_shape shape;
    float *values[FWL_CARVED_COUNT];
} fwl_carving;

typedef struct fwl_bank_job {
    fwl_bank_shape shape;
    uint32_t count;
    const float *carved, *distances, *surfaces; ///< As the carving left them.
    const float *roughness, *heights;
    float *results; ///< May be `heights`.
} fwl_bank_job;

#endif
