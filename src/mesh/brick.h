// Meshing a volume, one brick of samples at a time.
#ifndef FWL_MESH_BRICK_H
#define FWL_MESH_BRICK_H

#include "mesh/mesher.h"

enum {
    FWL_BRICK_SIDE = 32,
    FWL_BRICK_ROW = FWL_BRICK_SIDE + 2,
    FWL_BRICK_SLICE = FWL_BRICK_ROW * FWL_BRICK_ROW,
    FWL_BRICK_SAMPLES = FWL_BRICK_SLICE * FWL_BRICK_ROW,
};

/// How far daylight comes in from an opening.
#define FWL_DAYLIGHT_REACH 20.0

/// By slice and row, a bit for each column.
typedef uint64_t fwl_brick_bits[FWL_BRICK_ROW][FWL_BRICK_ROW];

/// Its own samples count from 1, inside a margin of one. A sample is the middle of a cube, and the
/// cell of the same number lies between it and the next on each axis, round the cube's far corner.
/// Under a chunk the cubes are the ground's quads, so each cell is round one of its vertices.
typedef struct fwl_brick {
    /// Channels.
    uint32_t density_channel, block_channel, table_channel;
    uint32_t water_tile;
    uint32_t entrance; ///< Among the entries of FWL_KIND_CAVE.
    uint32_t *tile_colors;
    fwl_volume whole;     ///< The lattice. Positions are from the corner of its first cube.
    int64_t first[3];     ///< The first of its own samples, in that.
    uint32_t size[3];     ///< Without the margin.
    size_t strides[3];    ///< Of the arrays of samples.
    size_t opening_count; ///< Of the cave features near it, in the mesher's `features`.
    fwl_brick_bits rock, water;
    /// Under a chunk, what is rock without caves, and where they have moved the surface.
    fwl_brick_bits ground, reshaped;
    fwl_brick_bits marks; ///< Scratch.
    /// For each column, the highest rock. Sunlight falls down to it.
    float tops[FWL_BRICK_SLICE];
    /// For each column of cells, the bottom and the top of those where a cave has changed the
    /// ground.
    float cuts[2][FWL_BRICK_SLICE];
    float levels[2][FWL_BRICK_SLICE]; ///< Of the caves' water, and of the surface's.
    float densities[FWL_BRICK_SAMPLES], heights[FWL_BRICK_SAMPLES];
    uint16_t tiles[FWL_BRICK_SAMPLES];
    /// Of the vertices in the cells of two slices.
    uint32_t numbers[2][FWL_BRICK_ROW][FWL_BRICK_ROW];
} fwl_brick;

/// A vertex, before it is written.
typedef struct fwl_brick_vertex {
    uint32_t cell[3];
    float offset[3]; ///< From the cell's middle, in steps.
    float normal[3];
    uint16_t tile;
    uint8_t daylight;
} fwl_brick_vertex;

static inline bool fwl_makes_blocks(const fwl_meshing *job) {
    return job->mesher->options.flags & FWL_MESH_BLOCKS;
}

static inline size_t fwl_brick_index(const fwl_brick *brick, const uint32_t at[3]) {
    return at[0] + at[1] * brick->strides[1] + at[2] * brick->strides[2];
}

/// Along an axis, the world's coordinate at a place that counts in samples.
static inline double fwl_brick_place(const fwl_brick *brick, size_t axis, double sample) {
    const fwl_volume *whole = &brick->whole;
    const int64_t first = axis == 0   ? whole->first_column
                          : axis == 1 ? whole->first_row
                                      : whole->first_slice;
    return (axis == 0   ? whole->x
            : axis == 1 ? whole->y
                        : whole->z) +
           ((double)(first + brick->first[axis] - 1) + sample) * whole->step;
}

/// The bits of a row that are the brick's own.
static inline uint64_t fwl_own_columns(const fwl_brick *brick) {
    FWL_ASSERT(brick->size[0] <= FWL_BRICK_SIDE);
    return (((uint64_t)1 << brick->size[0]) - 1) << 1;
}

/// Under a chunk, the number of the ground's vertex in a cell's column.
static inline uint32_t fwl_ground_vertex_at(const fwl_meshing *job, uint32_t column, uint32_t row) {
    const int64_t *first = job->mesher->brick->first;
    FWL_ASSERT(job->chunk);
    return (uint32_t)((first[1] + row) * (job->chunk->columns + 1) + first[0] + column);
}

/// `bits` is not 0.
static inline uint32_t fwl_lowest_bit(uint64_t bits) {
#ifdef __GNUC__
    return (uint32_t)__builtin_ctzll(bits);
#else
    uint32_t n = 0;
    while (!(bits >> n & 1)) {
        n++;
    }
    return n;
#endif
}

// bricks.c

/// @return NULL for a world without caves, or if the arena fails.
fwl_brick *fwl_create_brick(const fwl_world *world, fwl_arena *arena);

fwl_status fwl_mesh_caves(fwl_meshing *job);
fwl_status fwl_mesh_box(fwl_meshing *job);

// brick_vertices.c

/// At a place that counts in samples.
uint8_t fwl_daylight_at(const fwl_meshing *job, const float place[3]);

/// These return its number. Past the capacity, they only count.
uint32_t fwl_add_rock_vertex(const fwl_meshing *job, const fwl_brick_vertex *vertex);
uint32_t fwl_add_water_vertex(const fwl_meshing *job, const fwl_brick_vertex *vertex);

// surface_nets.c

void fwl_mesh_smooth_rock(const fwl_meshing *job);

/// Under a chunk, after the last brick of a stack.
void fwl_move_ground_out_of_cuts(const fwl_meshing *job);

// brick_water.c

fwl_status fwl_mesh_smooth_water(const fwl_meshing *job);

// blocks.c

void fwl_mesh_blocks(const fwl_meshing *job, bool is_water);

#endif
