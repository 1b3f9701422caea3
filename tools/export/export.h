// Turns an area of a world into the files that an engine imports. It opens no files and starts no
// threads: the caller runs the strips, in any order, and joins their pieces in order.
//
// An area is cut into tiles. A tile has up to five parts, each a set of files with the same grid.
// A part is cut into strips, and a strip yields one piece of each of the part's files.
#ifndef FARWOLD_EXPORT_EXPORT_H
#define FARWOLD_EXPORT_EXPORT_H

#include "export/values.h"
#include "render/tileset/tileset.h"

#include <stdbool.h>
#include <stdio.h>

enum { EXPORT_MAX_PARTS = 5, EXPORT_MAX_TILES = 16384, EXPORT_NAME_BYTES = 96 };

enum {
    /// By default, an export has resources if it covers no more than a square of this side,
    EXPORT_RESOURCES_SIDE = 8192,
    EXPORT_USUAL_RESOURCES = 1000000, ///< and if they seem to be no more than this many.
    EXPORT_STRUCTURES_SIDE = 65536,   ///< The same for structures.
    EXPORT_USUAL_NODES = 2048,        ///< In all the tiles together.
    EXPORT_MOST_NODES = 32768,        ///< In one.
    EXPORT_ROADS_STEP = 32,           ///< The coarsest at which roads are listed.
};

/// What stands on the ground. Each has what the one before has.
typedef enum export_instances {
    INSTANCES_DEFAULT,
    INSTANCES_NONE,
    INSTANCES_STRUCTURES,
    INSTANCES_ALL,
} export_instances;

/// By export_instances, from INSTANCES_NONE.
extern const char *const EXPORT_INSTANCES_NAMES[INSTANCES_ALL + 1];

#define EXPORT_TARGET_NAMES "unity, unreal, godot, gltf, tiled or png16"

#define EXPORT_PLACEHOLDERS_FOLDER "tiles"

typedef struct export_plan export_plan;

typedef struct export_name {
    char text[EXPORT_NAME_BYTES];
} export_name;

typedef struct export_tile {
    uint32_t across; ///< Its numbers in file names.
    uint32_t along;
    export_name suffix; ///< Follows the stem of each of its files.
    fwl_grid grid;
} export_tile;

/// An instance in an engine's axes and units.
typedef struct export_pose {
    double position[3];
    double rotation; ///< Degrees about its upward axis, in its own sense.
} export_pose;

typedef struct export_target {
    const char *name;
    const char *axes;
    uint32_t default_side;
    uint32_t height_steps;     ///< The steps in the height range; 0 if the target needs no range.
    bool counts_from_south;    ///< Where tile 0 lies; otherwise in the north.
    bool is_tile_map;          ///< It alone can show a ring or an underground level.
    bool lists_lines;          ///< Rivers and roads, in files of their own.
    bool has_nodes;            ///< Its scene holds the instances.
    bool cuts_from_north_west; ///< Where a quad's diagonal starts; otherwise in the south-west.
    const char
        *suffix[2]; ///< Before each of a tile's numbers. NULL: "_", and a lone tile has none.
    /// Checks the size, and sets the tiles' size and the files.
    fwl_status (*lay_out)(export_plan *plan, fwl_error *error);
    /// What to type into the engine, by the names in its dialog. May be NULL, as may all below.
    json_t *(*settings)(const export_plan *plan);
    json_t *(*tile_settings)(const export_plan *plan, const export_tile *tile);
    /// For a target that lists instances in a file. `place` is east, north and up from the origin,
    /// and `rotation` is anticlockwise from above.
    export_pose (*place)(const double place[3], double rotation);
    /// Writes a file that is not a raster, all at once.
    fwl_status (*write_tile)(const export_plan *plan, fwl_context *context, const export_tile *tile,
                             FILE *output, fwl_error *error);
    /// Writes one of the plan's common files.
    fwl_status (*write_common)(const export_plan *plan, uint32_t index, FILE *output,
                               fwl_error *error);
} export_target;

static inline bool export_takes_instances(const export_target *target) {
    return target->place || target->has_nodes;
}

/// Ends with NULL.
extern const export_target *const EXPORT_TARGETS[];

typedef enum export_content {
    CONTENT_RAW_HEIGHTS,
    CONTENT_RAW_SURFACE, ///< The height of the water.
    CONTENT_HEIGHTS,
    CONTENT_WATER,
    CONTENT_WEIGHT, ///< Of one layer.
    CONTENT_SPLAT,  ///< The weights of four.
    CONTENT_COLORS,
    CONTENT_RIVERS,
    CONTENT_ROADS,
    CONTENT_INSTANCES,
    CONTENT_WHOLE, ///< What the target's write_tile writes.
} export_content;

/// A file that every tile has.
typedef struct export_file {
    export_name stem;
    const char *extension;
    export_content content;
    uint32_t layer; ///< The first, for weights.
} export_file;

typedef struct export_part {
    uint32_t first_file;
    uint32_t file_count;
    bool runs_north; ///< Its first row is the southernmost.
    bool is_texture; ///< It spans the tile with one sample fewer each way.
} export_part;

struct export_plan {
    // The caller sets these.
    const fwl_world *world;
    const export_target *target;
    fwl_grid grid;      ///< A target whose tiles share edges may add the last column and row.
    uint32_t tile_side; ///< 0 for the target's choice.
    double heights[2];  ///< May wait until after export_lay_out.
    export_instances instances; ///< export_lay_out replaces the default with its choice.
    bool has_given_nodes;
    uint32_t nodes;               ///< The most resources in a glTF tile that are plain nodes.
    const tileset *tileset;       ///< For a tile map, as are the next two.
    char *const *tileset_sources; ///< The way to each of its files from the export's folder.
    const gap_listener *gaps;     ///< May be NULL.

    fwl_world_info info;
    fwl_kind layer_kind; ///< What weights are of: materials if the world has any, or else biomes.
    uint32_t layer_count;
    double resource_density; ///< An estimate, for each square unit; 0 if they are left out.
    /// Why the engine cannot take the tiles, or NULL. Only an export that exists goes on.
    const char *misfit;
    bool is_cut_to_fit;    ///< The usual tile would have been too wide for the engine.
    uint32_t tile_columns; ///< Those at the far edges may have fewer.
    uint32_t tile_rows;
    uint32_t overlap; ///< 1 if neighbours share their edge.
    uint32_t tiles_across;
    uint32_t tiles_along;
    double origin[2]; ///< The place in the world that the engine's origin stands for.
    uint32_t part_count;
    export_part parts[EXPORT_MAX_PARTS];
    uint32_t file_count;
    uint32_t common_count;
    export_file *files;
    export_name *common_files; ///< Those that belong to no tile.
    size_t held_bytes;         ///< About the most that one strip takes, with its output.
    bool has_spawn;
    fwl_feature spawn;
    struct render_map *map;
};

/// Completes a plan, or says which sizes the target would take. Release it either way.
fwl_status export_lay_out(export_plan *plan, fwl_context *context, fwl_error *error);

void export_release(export_plan *plan);

/// For resources or structures: whether the world has that kind, and the export lists it.
bool export_has_instances(const export_plan *plan, fwl_kind kind);

static inline uint32_t export_tile_count(const export_plan *plan) {
    return plan->tiles_across * plan->tiles_along;
}

/// The manifest's name for the layers.
static inline const char *export_layers_key(const export_plan *plan) {
    return plan->layer_kind == FWL_KIND_MATERIAL ? "materials" : "biomes";
}

export_tile export_tile_at(const export_plan *plan, uint32_t index);

export_name export_file_name(const export_file *file, const char *suffix);

uint32_t export_strip_count(const export_plan *plan, const export_tile *tile, uint32_t part);

/// Widens `extremes` to hold one strip of part 0: its ground, and its water if that is exported.
fwl_status export_measure(const export_plan *plan, fwl_context *context, const export_tile *tile,
                          uint32_t strip, double extremes[2], fwl_error *error);

/// Sets the height range to round numbers around the extremes.
void export_fit_heights(export_plan *plan, const double extremes[2]);

/// Writes a strip's pieces. A height outside the range is an error.
fwl_status export_encode(const export_plan *plan, fwl_context *context, const export_tile *tile,
                         uint32_t part, uint32_t strip, FILE *output, fwl_error *error);

/// Moves the first piece of what export_encode wrote to the end of its file. `checksum` is the
/// file's own, kept from piece to piece. @return false if a write failed, with errno set.
bool export_join(const char **pieces, size_t *length, uint32_t *checksum, FILE *file);

export_name export_placeholder_name(uint32_t id);

/// For the manifest: each one's tile, first id and count of pictures.
json_t *export_describe_placeholders(const tileset *set);

/// All that the plan knows of the export.
json_t *export_manifest(const export_plan *plan);

bool export_has_file(const export_plan *plan, export_content content);

#endif
