// What the parts of a tileset share.
#ifndef FARWOLD_RENDER_TILESET_MODEL_H
#define FARWOLD_RENDER_TILESET_MODEL_H

#include "render/sprites/sprite.h"
#include "render/tileset/tileset.h"
#include "render/world.h"

/// Tiled's types of Wang set. A terrain that is in several is drawn from the first.
typedef enum wang_type { WANG_CORNER, WANG_MIXED, WANG_EDGE, WANG_TYPES } wang_type;

/// A terrain for each slot, a byte each from the lowest.
typedef uint64_t wang_id;

static inline unsigned wang_slot(wang_id id, int slot) {
    return (unsigned)(id >> 8 * slot) & UINT8_MAX;
}

static inline wang_id wang_with(wang_id id, int slot, unsigned value) {
    return (id & ~((wang_id)UINT8_MAX << 8 * slot)) | (wang_id)value << 8 * slot;
}

static inline bool wang_uses(wang_type type, int slot) {
    return type == WANG_MIXED || slot % 2 == (type == WANG_CORNER);
}

/// The id of a tile that is all one terrain.
static inline wang_id wang_full(wang_type type, unsigned value) {
    static const wang_id ones[] = {0x0100010001000100U, 0x0101010101010101U, 0x0001000100010001U};
    return ones[type] * value;
}

/// One of the pictures among which a cell chooses.
typedef struct variant {
    wang_id id; ///< These two are a Wang tile's.
    wang_type type;
    uint32_t gid;     ///< With flip bits.
    uint32_t picture; ///< As in tile_layers.
    double weight;
} variant;

typedef struct variant_list {
    const variant *first;
    uint32_t count;
} variant_list;

/// All the Wang colours of one name, in whichever sets and files. Terrain 0 is none.
typedef struct terrain {
    const char *name;
    const char *aliases[2]; ///< Its class, and the name of a set that has no other. May be NULL.
    bool is_in[WANG_TYPES];
    bool is_open[WANG_TYPES];   ///< Some of its tiles border no terrain, so it can lie over any.
    uint8_t parent[WANG_TYPES]; ///< The next on the way to the terrain that borders most; 0 there.
    uint8_t depth[WANG_TYPES];  ///< The length of that way.
    wang_type type;
    uint32_t rank; ///< Higher ones lie over lower. No two are equal, and only terrain 0 has 0.
} terrain;

typedef struct file_tile {
    const fwl_syntax_node *node; ///< NULL if the file says nothing of it.
    uint32_t picture;            ///< As in tile_layers; 0 until something draws with it.
    wang_type type;              ///< With the next, of the first Wang tile that it is.
    wang_id id;
} file_tile;

typedef struct tile_file {
    char *path;
    fwl_syntax_node *root;
    const char *name;
    const char *sheet; ///< Its image; NULL for a collection of images.
    int tile_size[2];
    int margin;
    int spacing;
    int offset[2];
    int32_t transparent; ///< The colour that is, as 0xRRGGBB; or -1.
    uint32_t id_count;   ///< Of `tiles`.
    file_tile *tiles;
} tile_file;

/// How one of the world's tiles is drawn.
typedef struct tile_art {
    const fwl_syntax_node *mapping; ///< Its member of `tileset.tiles`, or NULL.
    uint32_t first_variant;
    uint32_t variant_count;
    const placeholder *stand_in;
    sprite_form form;
    uint8_t terrain;
    bool is_air;
} tile_art;

// ---- Reading documents --------------------------------------------------------------------------

#define EACH_NODE(child, parent)                                                                   \
    for (const fwl_syntax_node *(child) = first_node(parent); (child); (child) = (child)->next)

/// Over a text, or each text of a list.
#define EACH_TEXT(child, value)                                                                    \
    for (const fwl_syntax_node *(child) = (value) && (value)->text ? (value) : first_node(value);  \
         (child); (child) = (child) == (value) ? NULL : (child)->next)

static inline const fwl_syntax_node *first_node(const fwl_syntax_node *parent) {
    return parent ? parent->first : NULL;
}

/// These take NULL for `object`, and give NULL or `fallback` for a member that is absent.
const fwl_syntax_node *node_at(const fwl_syntax_node *object, const char *key);
const char *text_at(const fwl_syntax_node *object, const char *key); ///< Empty text is absent.
double number_at(const fwl_syntax_node *object, const char *key, double fallback);

/// NaN if it is no number.
double number_of(const fwl_syntax_node *value);

static inline bool is_whole_within(double value, double least, double most) {
    return value >= least && value <= most && value == floor(value);
}

/// Whether names are the same but for ASCII case, outer spaces, and spaces or hyphens for
/// underscores. Either may be NULL, which is like nothing.
bool names_agree(const char *a, const char *b);

/// Joins texts, of which the last is NULL, into an error. @return FWL_ERROR_ARGUMENT.
fwl_status tileset_fault(fwl_error *error, const char *const *texts);
#define FAULT(error, ...) tileset_fault(error, (const char *const[]){__VA_ARGS__, NULL})

/// Makes room for one more in a list that only this has grown.
/// @return The list, or NULL if memory ran out, which leaves it as it was.
void *list_grown(void *list, uint32_t count, size_t element_bytes);

// ---- files.c ------------------------------------------------------------------------------------

fwl_status file_read(const tileset_file *given, tile_file *file, fwl_error *error);

/// Makes `tiles` reach an id, or says that the file cannot have it.
fwl_status file_reach(tile_file *file, double id, fwl_error *error);

/// Whether a tile has this class, `name` property or image's name.
bool file_tile_is_named(const fwl_syntax_node *tile, const char *name);

const char *file_tile_class(const fwl_syntax_node *tile);

double file_tile_weight(const tile_file *file, uint32_t id);

/// Sets the variant's picture from its gid, adding that and its image if they are new.
fwl_status add_picture(tileset *set, variant *own, fwl_error *error);

// ---- wang.c -------------------------------------------------------------------------------------

fwl_status wang_read(tileset *set, uint32_t file, fwl_error *error);

/// @return 0 if no terrain has that name.
unsigned terrain_named(const tileset *set, const char *name);

/// Once tiles have their art: ranks the terrains, and sorts the Wang tiles for wang_find.
fwl_status wang_finish(tileset *set, const fwl_syntax_node *order, fwl_error *error);

variant_list wang_find(const tileset *set, wang_type type, wang_id id);

// ---- borders.c ----------------------------------------------------------------------------------

enum {
    REPAIR_PASSES = 6,
    BORDER_REACH = REPAIR_PASSES + 2, ///< A cell's pictures depend on no tile further away.
};

/// One plane's cells, row by row from the lowest y.
typedef struct tile_plane {
    const tileset *set;
    int columns;
    int rows;
    const tile_art **arts; ///< Never NULL.
    /// For each type, the id of each cell that it bears on: as the tiles ask, and as it is drawn.
    wang_id *wanted[WANG_TYPES]; ///< To be freed. NULL for a type that no cell has.
    wang_id *ids[WANG_TYPES];
} tile_plane;

/// Whether it is an open path or blob, round which the borders of corner sets can be seen.
static inline bool shows_ground(const tileset *set, const tile_art *art) {
    const terrain *own = &set->terrains[art->terrain];
    return own->type != WANG_CORNER && own->is_open[own->type];
}

/// Sets the ids of one type. Those within BORDER_REACH of the rim are not to be used.
/// @return false if memory ran out.
bool borders_find(tile_plane *plane, wang_type type);

/// Tiles that together show an id, from the highest. What is left shows what lies beneath.
typedef struct wang_stack {
    int count;
    variant_list tiles[PLANE_LAYERS - 1];
    bool is_open;
} wang_stack;

/// @return false if the tileset cannot show it.
bool wang_stack_of(const tileset *set, wang_type type, wang_id id, wang_stack *stack);

// ---- lay.c --------------------------------------------------------------------------------------

/// The likeliest picture of a tile amid its own kind, as in tile_layers.
uint32_t plain_picture(const tileset *set, uint32_t tile);

// ---- placeholders.c -----------------------------------------------------------------------------

/// Gives one to each tile that has no art, and to the film of water.
fwl_status placeholders_add(tileset *set, const bool *has_art, fwl_error *error);

#endif
