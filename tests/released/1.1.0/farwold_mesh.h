// Streaming and meshing, on top of farwold.h and under its conventions.
//
// A planner says which chunks to build, show and drop round some viewers. The host builds each with
// a mesher, on threads of its own, and draws them with the planner's morphs.
#ifndef FARWOLD_FARWOLD_MESH_H
#define FARWOLD_FARWOLD_MESH_H

#include "farwold.h"

#ifdef __cplusplus
extern "C" {
#endif

// ---- Planning -----------------------------------------------------------------------------------

/// A quadtree of chunks round some viewers, from fwl_planner_create. One thread uses it at a time.
typedef struct fwl_planner fwl_planner;

/// The shape of a planner's quadtree, and its limits.
typedef struct fwl_planner_options {
    uint32_t size;
    uint32_t quads; ///< Along a chunk's side: an even number from 2 to 1024. Default: 64.
    double step;    ///< Of the finest chunks. Each level of detail doubles it. Default: 1.
    double horizon; ///< All ground this near to a viewer is shown. At most 1e9. Default: 10,000.
    /// A chunk is split when a viewer is within this many of its sides: 1.5 to 8. Default: 1.5.
    double detail;
    double morph_seconds; ///< How long a change of level takes. Default: 0.5.
    /// For all chunks together. Where it is short, distant detail goes first. Default: 208 MiB.
    uint64_t budget_bytes;
    /// What to set aside for a chunk until it is finished. The budget holds if none takes more.
    /// Default: 128 for each vertex.
    uint64_t chunk_bytes;
    uint32_t jobs; ///< It starts no more chunks while this many are unfinished. Default: 8.
    const fwl_allocator *allocator; ///< Default: malloc and free.
} fwl_planner_options;

/// It takes all its memory here.
FWL_API fwl_status fwl_planner_create(const fwl_planner_options *options, fwl_planner **planner,
                                      fwl_error *error);

/// Frees a planner. Accepts NULL.
FWL_API void fwl_planner_destroy(fwl_planner *planner);

/// @return How many chunks it can hold. Every `slot` is under this.
FWL_API uint32_t fwl_planner_slots(const fwl_planner *planner);

/// A camera, or a player on a server.
typedef struct fwl_viewer {
    uint32_t size;
    double x;        ///< In the world.
    double y;        ///< In the world.
    double altitude; ///< Above the ground. A viewer that flies high needs no fine chunks.
} fwl_viewer;

/// What the host should do with a chunk.
typedef uint32_t fwl_action;
enum {
    FWL_ACTION_DROP = 0,   ///< Free it.
    FWL_ACTION_CANCEL = 1, ///< Stop its job if you can, keep nothing, and call fwl_planner_finish.
    FWL_ACTION_BUILD = 2,  ///< Start a job, and call fwl_planner_finish when that has ended.
    FWL_ACTION_SHOW = 3,   ///< Draw it in this frame. Keep the chunks that are not listed, hidden.
};

/// A rectangle of quads. Vertex (i, j) lies at (first_column + i) * step, (first_row + j) * step
/// from the mesher's origin.
typedef struct fwl_chunk {
    uint32_t size;
    fwl_action action;    ///< From the planner.
    uint32_t slot;        ///< Its place in the host's own array, until it is dropped or cancelled.
    uint32_t lod;         ///< Its level of detail, from 0 for the finest.
    uint32_t columns;     ///< Quads along x.
    uint32_t rows;        ///< Quads along y.
    int64_t first_column; ///< May be negative.
    int64_t first_row;    ///< May be negative.
    double step;          ///< A quad's side.
    /// At the south-west, south-east, north-west and north-east corners: from 0 for the parent's
    /// surface to 1 for its own. Interpolate it bilinearly, and mix each vertex's values by that.
    float morph[4];
} fwl_chunk;

/// Plans a frame, `seconds` after the last, and lists fwl_chunk in the order of their actions, with
/// the most urgent builds first. `chunks` needs a capacity of fwl_planner_slots. The chunks shown
/// never overlap, and meet with no crack. Behind a loading screen, give many seconds, so that no
/// morph is waited for. With no viewers, everything is dropped.
FWL_API fwl_status fwl_planner_update(fwl_planner *planner, const fwl_viewer *viewers,
                                      uint32_t viewer_count, double seconds, fwl_list *chunks,
                                      fwl_error *error);

/// Says that a chunk's job has ended, and how many bytes the host keeps for it. 0 is for a job
/// that failed or that the host gave up, which the planner may ask for again.
FWL_API fwl_status fwl_planner_finish(fwl_planner *planner, uint32_t slot, uint64_t bytes,
                                      fwl_error *error);

/// Says that the world has changed in `region`, or everywhere if that is NULL. Only its place and
/// size are read. The next update cancels the jobs there. Each chunk there is then built again in a
/// new slot, the nearest first, and stays until one update drops it and shows the new one.
FWL_API fwl_status fwl_planner_refresh(fwl_planner *planner, const fwl_area *region,
                                       fwl_error *error);

/// How far a planner has got, from fwl_planner_get_info.
typedef struct fwl_planner_info {
    uint32_t size;
    uint32_t jobs;  ///< That are not finished.
    uint64_t bytes; ///< Kept, or set aside for jobs.
    /// 1 if the last update changed nothing, no job is unfinished, and no chunk awaits a refresh.
    uint32_t is_settled;
    /// 1 if it wants a chunk for which the budget has no room.
    uint32_t is_short;
} fwl_planner_info;

/// Fills `info`, whose `size` the caller sets.
FWL_API fwl_status fwl_planner_get_info(const fwl_planner *planner, fwl_planner_info *info,
                                        fwl_error *error);

// ---- Meshing ------------------------------------------------------------------------------------

/// One thread's scratch memory for meshing a world, from fwl_mesher_create.
typedef struct fwl_mesher fwl_mesher;

/// An engine's axes, and the winding of its front faces.
typedef uint32_t fwl_axes;
enum {
    FWL_AXES_WORLD = 0,  ///< x, y, height; anticlockwise.
    FWL_AXES_GLTF = 1,   ///< x, height, -y; anticlockwise. Also for OpenGL, three.js and raylib.
    FWL_AXES_GODOT = 2,  ///< x, height, -y; clockwise.
    FWL_AXES_UNITY = 3,  ///< x, height, y; clockwise.
    FWL_AXES_UNREAL = 4, ///< x, -y, height; anticlockwise. Scale the mesh by 100 for centimetres.
};

/// Bits of `fwl_mesher_options.flags`.
enum {
    /// Sample exact grids, which is slow at coarse steps, and keep narrow rivers as they are
    /// sampled.
    FWL_MESH_EXACT = 1,
    /// Hang a strip under each edge of the ground. It hides the pinholes that rounding leaves
    /// between levels, and the cracks in an engine that does not morph.
    FWL_MESH_SKIRTS = 2,
    /// In a world with `caves`, a chunk whose `lod` is 0 also has its caves, and what was dug or
    /// filled. They are part of its ground's mesh, and close up as it morphs into its parent.
    FWL_MESH_CAVES = 4,
    /// Make cubes, and not smooth rock: in fwl_mesh_volume, and of all the ground and water of a
    /// chunk that FWL_MESH_CAVES applies to.
    FWL_MESH_BLOCKS = 8,
};

/// What a mesher makes.
typedef struct fwl_mesher_options {
    uint32_t size;
    uint32_t flags; ///< Default: approximate and smooth, with no skirts and no caves.
    uint32_t quads; ///< The most along a chunk's side, up to 1024. Default: 64.
    fwl_axes axes;  ///< Default: FWL_AXES_WORLD.
    /// Coarser chunks have no resources and no direction of flow, and past 4 times this, no
    /// structures. Default: 4.
    double near_step;
    double origin[2];               ///< Of the chunks' lattice. A planner's is 0, 0.
    const fwl_allocator *allocator; ///< Default: malloc and free.
} fwl_mesher_options;

/// It takes all its memory here. The world must outlive it.
/// @return FWL_OK, or FWL_ERROR_UNSUPPORTED for a ring.
FWL_API fwl_status fwl_mesher_create(const fwl_world *world, const fwl_mesher_options *options,
                                     fwl_mesher **mesher, fwl_error *error);

/// Frees a mesher. Accepts NULL.
FWL_API void fwl_mesher_destroy(fwl_mesher *mesher);

/// What any chunk of a mesher can need, from fwl_mesher_get_info.
typedef struct fwl_mesher_info {
    uint32_t size;
    uint32_t quads; ///< The most along its side.
    /// For the ground, and for the water. Caves have no bound: with them, it suits most chunks.
    uint32_t vertex_capacity;
    uint32_t index_capacity; ///< The same.
    /// FWL_KIND_MATERIAL, or FWL_KIND_BIOME in a world without materials.
    fwl_kind weight_kind;
    uint32_t weight_count; ///< For each vertex: one for each entry of that kind.
} fwl_mesher_info;

/// Fills `info`, whose `size` the caller sets.
FWL_API fwl_status fwl_mesher_get_info(const fwl_mesher *mesher, fwl_mesher_info *info,
                                       fwl_error *error);

/// A resource or a structure, as it stands on a chunk's ground.
typedef struct fwl_instance {
    uint32_t size;
    fwl_kind kind;              ///< FWL_KIND_RESOURCE or FWL_KIND_STRUCTURE.
    uint32_t index;             ///< Among the world's entries of that kind.
    uint32_t variant;           ///< As in fwl_feature.
    fwl_id id;                  ///< What fwl_describe takes.
    float position[3];          ///< Of the middle of its anchor's tile.
    float parent_height;        ///< To morph it with the ground.
    float rotation;             ///< Degrees anticlockwise, seen from above.
    float scale;                ///< A factor for the size of its model.
    float template_rotation;    ///< As in fwl_feature.
    uint32_t template_mirrored; ///< As in fwl_feature.
} fwl_instance;

/// In `fwl_mesh.tiles`, a vertex of the ground's surface, which `weights` describe.
#define FWL_MESH_NO_TILE 65535

/// The caller's buffers for a chunk. Those that are NULL are left out, and cost nothing. Positions
/// are in the mesher's axes, from the chunk's south-west corner at height 0. Each `parent_` buffer
/// holds what the chunk of twice the step shows at the same places. For those, the chunk's columns
/// and rows, and its first of each, are even.
typedef struct fwl_mesh {
    uint32_t size;
    uint32_t vertex_capacity; ///< How many vertices each buffer has room for.
    uint32_t index_capacity;  ///< How many indices each of the two has room for.
    /// Set by the call: the ground's, row by row from the lowest y, then any skirts', then any
    /// caves'. Each of the last lies less than half a step along x and y from one of the first,
    /// has its weights and its `parent_` values, and must morph to its place.
    uint32_t vertex_count;
    uint32_t index_count;        ///< Set by the call.
    uint32_t water_vertex_count; ///< Set by the call.
    uint32_t water_index_count;  ///< Set by the call; 0 on dry land.
    float *positions;            ///< 3 for each vertex.
    float *normals;              ///< 3 for each vertex.
    uint8_t *weights;            ///< The mesher's `weight_count` for each vertex, which sum to 255.
    /// 4 for each vertex: a mix of the entries' colours, or its tile's; and then its daylight, from
    /// 255 under the sky to 0 deep in a cave.
    uint8_t *colors;
    /// 3 for each triangle. Without caves, they are the same for all chunks of one size. Each quad
    /// is cut from south-west to north-east, as for fwl_raycast.
    uint32_t *indices;
    float *heights;          ///< For collision: one for each vertex, but none for skirts or caves.
    float *parent_heights;   ///< 1 for each vertex.
    float *parent_normals;   ///< As `normals`.
    uint8_t *parent_weights; ///< As `weights`, though their sum may be off by rounding.
    uint8_t *parent_colors;  ///< As `colors`.
    /// 3 for each vertex of the sea, lakes, rivers and flooded caves. The water runs on under the
    /// shore.
    float *water_positions;
    float *water_depths; ///< 1 for each vertex; 0 or less under the shore.
    float *water_flows;  ///< 3 for each vertex: a unit vector downstream, or 0 in still water.
    float *water_parent_heights; ///< 1 for each vertex.
    uint32_t *water_indices;     ///< 3 for each triangle.
    /// For fwl_instance: the structures and the resources above ground that are anchored in the
    /// chunk.
    fwl_list *instances;
    fwl_proceed *proceed;     ///< May be NULL.
    void *proceed_user;       ///< Passed to `proceed`.
    uint16_t *tiles;          ///< 1 for each vertex: the `block` behind it, or FWL_MESH_NO_TILE.
    uint8_t *water_daylights; ///< 1 for each vertex of the water, as in `colors`.
} fwl_mesh;

/// Fills `mesh` for a chunk, of which it reads only the place, the size and the `lod`. `context` is
/// of the mesher's world. It allocates nothing.
/// @return FWL_OK; or FWL_ERROR_ARGUMENT if caves overflow the buffers. A count in `mesh` is then
/// over its capacity, and the counts say what to make room for.
FWL_API fwl_status fwl_mesh_chunk(fwl_mesher *mesher, fwl_context *context, const fwl_chunk *chunk,
                                  fwl_mesh *mesh, fwl_error *error);

/// Meshes all the rock and water in a box of any size, for a game that keeps chunks of its own in
/// three dimensions. Each sample is the middle of a cube, and positions are from the lowest corner
/// of the first cube. Boxes that differ only in their first column, row and slice fit exactly.
/// `weights`, `heights`, `instances` and the parent's buffers must be NULL. It allocates nothing.
/// @return As fwl_mesh_chunk; or FWL_ERROR_UNSUPPORTED for a world without `caves`.
FWL_API fwl_status fwl_mesh_volume(fwl_mesher *mesher, fwl_context *context,
                                   const fwl_volume *volume, fwl_mesh *mesh, fwl_error *error);

#ifdef __cplusplus
}
#endif

#endif
