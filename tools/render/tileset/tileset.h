// The pictures of a world's tiles: those of the game's Tiled tilesets, and placeholders for the
// rest. It opens no files. Once made, a tileset is immutable, and threads may share it.
#ifndef FARWOLD_RENDER_TILESET_TILESET_H
#define FARWOLD_RENDER_TILESET_TILESET_H

#include "render/canvas.h"

enum {
    TILESET_MOST_FILES = 16,
    TILESET_FILE_IDS = 1 << 16, ///< Each file has this many gids, however many tiles it has.
    TILESET_MOST_TERRAINS = 255,
    /// A Wang tile's edges and corners, clockwise from its top edge.
    WANG_SLOTS = 8,
    /// Of a block or a door: a bit for each of north, east, south and west that is a block.
    JOIN_CASES = 16,
};

/// Tiled's bits in a gid. The diagonal flip is applied first.
#define FLIP_HORIZONTAL 0x80000000U
#define FLIP_VERTICAL 0x40000000U
#define FLIP_DIAGONAL 0x20000000U
#define FLIP_BITS 0xF0000000U

/// A tileset in Tiled's JSON format. Numbers, lists of numbers and truths may be text, as in XML.
typedef struct tileset_file {
    const char *name; ///< For messages.
    const char *json;
} tileset_file;

typedef struct tileset_options {
    const fwl_world *world;
    const void *recipe; ///< Its text, for the key `tileset`.
    size_t recipe_bytes;
    const tileset_file *files; ///< With none, every tile has a placeholder.
    uint32_t file_count;
    bool is_partial; ///< These are not the recipe's files, so its names need not be in them.
} tileset_options;

/// An image that some tile is drawn from.
typedef struct tileset_image {
    const char *source; ///< As its tileset names it.
    uint32_t file;
    uint32_t width; ///< From tileset_set_image, as are the next two.
    uint32_t height;
    uint8_t *pixels;
} tileset_image;

typedef struct tileset_picture {
    uint32_t gid;
    uint32_t image;   ///< UINT32_MAX for a placeholder.
    pixel_box source; ///< Known once its image is.
    int width;        ///< As drawn, in the map's pixels.
    int height;
    int offset[2]; ///< Right and down.
} tileset_picture;

/// The pictures that stand in for one tile, or for the film of water.
typedef struct placeholder {
    uint32_t tile; ///< For the film, the number of tiles.
    uint32_t id;   ///< Of the first, in the placeholders' tileset. It follows from the tile's name.
    uint32_t count;
    uint32_t first_picture;
    bool is_displaced; ///< An earlier tile has the id that its name gives.
} placeholder;

typedef struct tileset {
    const fwl_world *world;
    uint32_t file_count;
    int cell[2]; ///< The pixels across and down one tile of the world.
    uint32_t picture_count;
    tileset_picture *pictures;
    uint32_t image_count;
    tileset_image *images;
    uint32_t placeholder_count; ///< The film is the last.
    placeholder *placeholders;
    uint8_t *placeholder_pixels; ///< Their pictures as RGBA, one under another.

    // See model.h.
    struct tile_file *files;
    struct tile_art *arts;
    uint32_t terrain_count;
    struct terrain *terrains;
    uint32_t variant_count;
    struct variant *variants;
    uint32_t wang_count;
    struct variant *wang_tiles;
    fwl_syntax_node *recipe;
} tileset;

/// `error` must not be NULL, here and below.
fwl_status tileset_create(const tileset_options *options, tileset **set, fwl_error *error);

/// Accepts NULL.
void tileset_destroy(tileset *set);

/// The files that a recipe names: a text, a list of them, or NULL.
const fwl_syntax_node *tileset_files_of(const fwl_syntax_node *recipe);

/// The first gid of a file, or for `file_count`, of the placeholders.
static inline uint32_t tileset_first_gid(uint32_t file) {
    return 1 + file * TILESET_FILE_IDS;
}

/// Takes over an image's RGBA pixels, from malloc, even if it fails.
fwl_status tileset_set_image(tileset *set, uint32_t index, uint32_t width, uint32_t height,
                             uint8_t *pixels, fwl_error *error);

/// Paints the placeholders. Drawing needs this, and every image.
fwl_status tileset_paint_placeholders(tileset *set, fwl_error *error);

/// Paints one picture of a placeholder as RGBA, on zeros. @return false if memory ran out.
bool placeholder_paint(const tileset *set, const placeholder *own, unsigned joins,
                       const int size[2], uint8_t *pixels, size_t row_stride);

// ---- From a file's tile to the world's ----------------------------------------------------------

#define TILESET_NO_TILE UINT32_MAX

/// The world's tile that a tile of the file `index` draws, or TILESET_NO_TILE. Of several, it is
/// the one of the same name, or else the first.
uint32_t tileset_tile_of(const tileset *set, uint32_t index, uint32_t id);

/// The text of a custom property of a file's tile, or NULL.
const char *tileset_property(const tileset *set, uint32_t file, uint32_t id, const char *name);

/// The class of a file's tile, or else the terrain that it is mostly of, or NULL.
const char *tileset_label(const tileset *set, uint32_t file, uint32_t id);

// ---- Laying tiles -------------------------------------------------------------------------------

/// `ground_tile` and `tile` each take this many layers at most, as open terrains lie over others.
enum { PLANE_LAYERS = 5, TILESET_LAYERS = 2 * PLANE_LAYERS };

typedef enum gap_kind {
    GAP_TILE,      ///< `key` is a tile that has no art.
    GAP_BORDER,    ///< `key` is two tiles, 16 bits each, that share no Wang set.
    GAP_AVOIDED,   ///< `key` is a terrain for each slot, a byte each. Other tiles were found.
    GAP_UNMATCHED, ///< The same, but a border does not match.
} gap_kind;

/// Told of each place at which the tilesets lack something, on the thread that lays it.
typedef struct gap_listener {
    void (*add)(void *user, gap_kind kind, uint64_t key);
    void *user;
} gap_listener;

/// NULL for 0, which is no terrain.
const char *tileset_terrain_name(const tileset *set, uint32_t index);

typedef struct tile_layers {
    fwl_grid grid; ///< The caller sets these two. The step is 1, and `gaps` may be NULL.
    const gap_listener *gaps;
    /// Layer by layer from the lowest, and row by row from the lowest y. Each is 0, or one more
    /// than the index of a picture, with flip bits. To be freed.
    uint32_t *cells;
    bool is_used[TILESET_LAYERS];
} tile_layers;

/// Chooses the pictures of an area. A cell gets the same ones in any area that holds it.
fwl_status tileset_lay(const tileset *set, fwl_context *context, tile_layers *layers,
                       fwl_error *error);

/// Draws the view's tiles, as render_map_draw does. The step is at most 1.
fwl_status tileset_draw(const render_view *view, fwl_context *context, const render_canvas *block,
                        uint64_t *biome_counts, fwl_error *error);

/// Draws one tile to fit a box, for a legend.
void tileset_draw_swatch(const tileset *set, uint32_t tile, const render_canvas *canvas,
                         pixel_box box);

/// What lies behind the tiles of a map, as 0xRRGGBB.
uint32_t tileset_background(const fwl_world *world);

#endif
