// A mesher, and the parts of meshing a chunk. They reach the world through farwold.h alone.
#ifndef FWL_MESH_MESHER_H
#define FWL_MESH_MESHER_H

#include "api/arguments.h"
#include "base/maths.h"
#include "base/memory.h"
#include "base/monitor.h"

#include <farwold/farwold_mesh.h>

enum { FWL_MESH_SPLATS = 4, FWL_MESH_FEATURES = 4096 };

typedef struct fwl_mesh_sample {
    float height, depth, flow, river_distance, river_width, road_distance;
    float weights[FWL_MESH_SPLATS];
    uint16_t entries[FWL_MESH_SPLATS], biome;
    // Derived from those, and not in the margin.
    float normal[3];
    float water; ///< Its surface. On dry land it lies under the ground.
    uint8_t shares[FWL_MESH_SPLATS], color[3];
} fwl_mesh_sample;

/// The samples at a chunk's vertices or its parent's, with a margin of one.
typedef struct fwl_mesh_grid {
    fwl_mesh_sample *samples;
    size_t stride;
    uint32_t shift; ///< 1 for the parent's.
} fwl_mesh_grid;

/// Bits that a chunk's caves leave at each vertex of its ground.
enum {
    FWL_NO_QUAD = 1,    ///< The quad to its north-east is left out.
    FWL_NO_SKIRT = 2,   ///< A skirt would hang into a cave.
    FWL_NO_FOOTING = 4, ///< That quad is over a hole.
};

struct fwl_mesher {
    fwl_arena arena;
    const fwl_world *world;
    fwl_mesher_options options; ///< With its defaults.
    fwl_mesher_info info;
    /// Channels.
    uint32_t height, water, flow, river_distance, river_width, road_distance, biome;
    uint32_t entries[FWL_MESH_SPLATS], weights[FWL_MESH_SPLATS];
    uint32_t first_overlay; ///< Among the entries that have weights; their count if none is one.
    double river_spacing;   ///< 0 without rivers.
    uint32_t *colors;       ///< Of the ground of each entry that has weights.
    bool paints_roads;      ///< With materials, a road is one of those.
    uint32_t road_color;
    fwl_mesh_grid own, parent;
    uint32_t *numbers; ///< Of the water's vertex at each of the ground's.
    float *nearest;    ///< From each of those to the river that it follows.
    fwl_feature *features;
    struct fwl_brick *brick; ///< NULL in a world without caves.
    uint8_t *holes;          ///< For each vertex of the ground.
};

typedef struct fwl_meshing {
    fwl_mesher *mesher;
    fwl_context *context;
    const fwl_chunk *chunk; ///< NULL for a volume.
    fwl_mesh *mesh;
    const fwl_volume *volume;
    bool has_parent, has_caves;
    fwl_monitor monitor;
    fwl_error *error;
} fwl_meshing;

static inline fwl_mesh_sample *fwl_grid_sample(const fwl_mesh_grid *grid, uint32_t column,
                                               uint32_t row) {
    return &grid->samples[(row + 1) * grid->stride + column + 1];
}

/// A vertex of the chunk lies halfway between these two, which may be the same.
static inline void fwl_samples_round(const fwl_mesh_grid *grid, uint32_t column, uint32_t row,
                                     const fwl_mesh_sample *pair[2]) {
    pair[0] = fwl_grid_sample(grid, column >> grid->shift, row >> grid->shift);
    pair[1] = fwl_grid_sample(grid, (column + grid->shift) >> grid->shift,
                              (row + grid->shift) >> grid->shift);
}

static inline void fwl_put_in_axes(fwl_axes axes, double east, double north, double up, float *to) {
    const bool is_z_up = axes == FWL_AXES_WORLD || axes == FWL_AXES_UNREAL;
    to[0] = (float)east;
    to[is_z_up ? 1 : 2] =
        (float)(axes == FWL_AXES_WORLD || axes == FWL_AXES_UNITY ? north : 0 - north);
    to[is_z_up ? 2 : 1] = (float)up;
}

/// `corners` go anticlockwise as seen from the front, and the cut runs from the first to the third.
static inline void fwl_put_quad(fwl_axes axes, const uint32_t corners[4], uint32_t *indices) {
    const uint32_t turn = axes == FWL_AXES_GODOT || axes == FWL_AXES_UNITY;
    for (uint32_t n = 0; n < 2; n++, indices += 3) {
        indices[0] = corners[0];
        indices[1] = corners[n + 1 + turn];
        indices[2] = corners[n + 2 - turn];
    }
}

static inline bool fwl_has_hole(const fwl_meshing *job, size_t vertex, uint32_t bit) {
    return job->has_caves && job->mesher->holes[vertex] & bit;
}

/// As fwl_put_quad, after `*count` indices. Past the capacity, it only counts.
static inline void fwl_add_quad(const fwl_meshing *job, const uint32_t corners[4],
                                uint32_t *indices, uint32_t *count) {
    if (indices && *count + 6 <= job->mesh->index_capacity) {
        fwl_put_quad(job->mesher->options.axes, corners, indices + *count);
    }
    *count += 6;
}

// samples.c

fwl_status fwl_sample_mesh_grid(fwl_meshing *job, fwl_mesh_grid *grid);

// ground.c

/// Writes all but the position of a vertex, as the ground has them at that column and row.
void fwl_write_ground_vertex(const fwl_meshing *job, uint32_t column, uint32_t row, size_t vertex);

/// The height to which a skirt hangs.
double fwl_skirt_foot(const fwl_meshing *job, uint32_t column, uint32_t row);

void fwl_mesh_ground_vertices(const fwl_meshing *job);
void fwl_mesh_ground_quads(const fwl_meshing *job);

// water.c

fwl_status fwl_mesh_water(fwl_meshing *job);

// features.c

typedef fwl_status fwl_feature_visitor(fwl_meshing *job, const fwl_feature *feature);

/// Visits the features of a kind that are anchored in the chunk, or with a margin those that come
/// that near it, some more than once.
fwl_status fwl_visit_chunk_features(fwl_meshing *job, fwl_kind kind, double margin,
                                    fwl_feature_visitor *visit);

fwl_status fwl_mesh_instances(fwl_meshing *job);

/// Along an axis, of the chunk's south-west corner.
static inline double fwl_chunk_corner(const fwl_meshing *job, size_t axis) {
    const fwl_chunk *chunk = job->chunk;
    return job->mesher->options.origin[axis] +
           (double)(axis ? chunk->first_row : chunk->first_column) * chunk->step;
}

#endif
