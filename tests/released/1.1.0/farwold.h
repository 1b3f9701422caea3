// Farwold: a recipe and a seed give one endless world.
//
// Parse a recipe, create a world from it, give each thread a context, and fill grids or points.
// Every answer is a pure function of recipe, seed and position, the same to the bit on every
// machine.
//
// Conventions:
// - x runs east, y north and height up, all in world units.
// - On a ring planet, x runs along the surface and wraps at the circumference, and y is altitude.
//   Only the tile channels depend on y there.
// - Positions are rounded to the nearest 1/256 unit, ties to even.
// - A struct that starts with `size` grows at its end in later releases. Zero it, set `size` to its
//   sizeof, then set what you need: zero means the default. An options pointer may be NULL.
//   In an array of such structs, all have the same `size`, which is the array's stride.
// - New members never take an older struct's padding: they start at its sizeof, so that `size`
//   tells the releases apart. fwl_error, fwl_allocator and fwl_id never change.
// - Later releases may add statuses, kinds, flags, roles and types of detail. Skip those that you
//   do not know, and treat any status but FWL_OK as a failure.
// - `error` may be NULL. It is written only on failure.
// - Strings are UTF-8. Those that the library returns live as long as the recipe.
// - A recipe must outlive its worlds, and a world its contexts.
#ifndef FARWOLD_FARWOLD_H
#define FARWOLD_FARWOLD_H

#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#ifndef FWL_API
#define FWL_API
#endif

// ---- Basics -------------------------------------------------------------------------------------

/// The version of this header.
#define FWL_VERSION "1.1.0"

/// The world has full detail out to this distance along each axis. Beyond it is an error.
#define FWL_MAX_COORDINATE 1e12

/// The spacing of positions, and so the finest step of a grid.
#define FWL_MIN_STEP 0.00390625

/// A parsed and checked recipe, from fwl_recipe_parse.
typedef struct fwl_recipe fwl_recipe;

/// A recipe with a seed, from fwl_world_create.
typedef struct fwl_world fwl_world;

/// One thread's scratch memory and cache for a world, from fwl_context_create.
typedef struct fwl_context fwl_context;

/// @return The version of the library that is linked, such as "1.2.0".
FWL_API const char *fwl_version(void);

// ---- Errors and memory --------------------------------------------------------------------------

/// What a call that can fail returns.
typedef int32_t fwl_status;
enum {
    FWL_OK = 0,
    FWL_ERROR_ARGUMENT = 1,    ///< A null pointer, a short buffer or a value that makes no sense.
    FWL_ERROR_RECIPE = 2,      ///< The recipe's text is at fault.
    FWL_ERROR_RANGE = 3,       ///< A position is past FWL_MAX_COORDINATE, or is not a number.
    FWL_ERROR_MEMORY = 4,      ///< The allocator refused.
    FWL_ERROR_NOT_FOUND = 5,   ///< The world has nothing of that name.
    FWL_ERROR_UNSUPPORTED = 6, ///< This processor or this release cannot do what was asked.
    FWL_ERROR_CANCELLED = 7,   ///< The caller's `proceed` function returned 0.
    /// The answer depends on a landmark for which this seed has no room. Use another seed.
    FWL_ERROR_UNSATISFIED = 8,
    FWL_ERROR_DAMAGED = 9,      ///< Saved edits are cut short or corrupt.
    FWL_ERROR_OTHER_WORLD = 10, ///< The edits are of a world with another fingerprint.
};

/// Why a call failed, or a warning about a recipe.
typedef struct fwl_error {
    fwl_status status;  ///< FWL_OK in a warning.
    uint32_t line;      ///< From 1; 0 if the fault is not in the recipe's text.
    uint32_t column;    ///< From 1, in characters.
    char path[244];     ///< The key path, such as `biomes[2].when`; may be empty.
    char cause[512];    ///< What is wrong and what to do.
    char message[1280]; ///< All of the above as one line: `file:line:column: path: cause`.
} fwl_error;

/// The caller's memory. The library aligns what it needs to, so malloc's alignment is enough.
typedef struct fwl_allocator {
    void *(*allocate)(void *user, uint64_t bytes);             ///< Returns NULL to refuse.
    void (*release)(void *user, void *memory, uint64_t bytes); ///< Gets the allocated size.
    void *user;                                                ///< Passed to both.
} fwl_allocator;

// ---- Recipes ------------------------------------------------------------------------------------

/// How fwl_recipe_parse reads and reports.
typedef struct fwl_recipe_options {
    uint32_t size;
    const char *file_name; ///< Starts each message. Default: "recipe".
    /// Copied, and inherited by the recipe's worlds and their contexts. Default: malloc and free.
    const fwl_allocator *allocator;
    /// Called during parsing with every error and warning, where `error` holds only the first
    /// error.
    void (*report)(void *user, const fwl_error *finding);
    void *report_user; ///< Passed to `report`.
    /// For editors: a recipe that lives until this call returns, such as the one before an edit.
    /// What it measured of noises and patterns is reused. That changes speed, never results.
    const fwl_recipe *previous;
} fwl_recipe_options;

/// Reads `bytes` bytes of JSON in UTF-8 or UTF-16, with comments and trailing commas allowed.
/// The text is not needed afterwards. A recipe is immutable, and threads may share it.
FWL_API fwl_status fwl_recipe_parse(const void *text, uint64_t bytes,
                                    const fwl_recipe_options *options, fwl_recipe **recipe,
                                    fwl_error *error);

/// Frees a recipe, after its worlds. Accepts NULL.
FWL_API void fwl_recipe_destroy(fwl_recipe *recipe);

/// Writes the JSON Schema of recipes as snprintf would: at most `capacity` bytes, the last a zero.
/// @return The schema's whole length, without the zero.
FWL_API uint64_t fwl_recipe_schema(char *buffer, uint64_t capacity);

// ---- Text ---------------------------------------------------------------------------------------

/// The types of JSON.
typedef uint32_t fwl_syntax_type;
enum {
    FWL_SYNTAX_NULL = 0,
    FWL_SYNTAX_BOOLEAN = 1,
    FWL_SYNTAX_NUMBER = 2,
    FWL_SYNTAX_STRING = 3,
    FWL_SYNTAX_ARRAY = 4,
    FWL_SYNTAX_OBJECT = 5,
};

/// A value in a recipe's syntax tree. Offsets count bytes of the text as it was given, whatever its
/// encoding and line ends. Only the library makes nodes, and later releases may add members.
typedef struct fwl_syntax_node {
    fwl_syntax_type type; ///< Which of `number`, `text` and `first` holds its value.
    uint32_t start;       ///< Of the value, with its quotes or brackets.
    uint32_t end;         ///< Just past the value.
    uint32_t key_start;   ///< Of the key's opening quote; `start` if it has no key.
    uint32_t comma;       ///< Of the comma that follows the value; 0 if none does.
    double number;        ///< A number's value; 1 for true.
    const char *key;      ///< Unescaped; NULL unless it is a member of an object.
    const char *text;     ///< A string's value, unescaped; otherwise NULL.
    /// An object's first member or an array's first item; or NULL.
    const struct fwl_syntax_node *first;
    const struct fwl_syntax_node *next; ///< The member or item after this one; or NULL.
} fwl_syntax_node;

/// For editors that change a value and keep the comments and layout around it. Reads text as
/// fwl_recipe_parse does, but checks only its syntax. The text is not needed afterwards.
FWL_API fwl_status fwl_syntax_parse(const void *text, uint64_t bytes,
                                    const fwl_recipe_options *options, fwl_syntax_node **root,
                                    fwl_error *error);

/// Frees a whole tree, with its strings. Accepts NULL.
FWL_API void fwl_syntax_destroy(fwl_syntax_node *root);

/// Reads the character at `*text`, which is zero-terminated UTF-8, and moves past it.
/// @return Its code point; U+FFFD for a byte that starts none; 0 at the end, where it stays.
FWL_API uint32_t fwl_next_character(const char **text);

/// Picks the name to suggest for a misspelt one, as the library's messages do. Call it with each
/// known name as `candidate`, and with what it last returned as `nearest`, which starts as NULL.
/// @return Whichever of the two is nearer to `typed`, or NULL if neither is near.
FWL_API const char *fwl_nearer_name(const char *typed, const char *nearest, const char *candidate);

// ---- Worlds -------------------------------------------------------------------------------------

/// Instruction sets. They differ in speed alone.
typedef uint32_t fwl_isa;
enum {
    FWL_ISA_BEST = 0, ///< The fastest that is supported.
    FWL_ISA_SCALAR = 1,
    FWL_ISA_SSE2 = 2,
    FWL_ISA_AVX2 = 3,
    FWL_ISA_AVX512 = 4,
    FWL_ISA_NEON = 5,
    FWL_ISA_WASM = 6,
};

/// @return "best", "scalar", "sse2", "avx2", "avx512", "neon" or "wasm"; NULL past the last.
FWL_API const char *fwl_isa_name(fwl_isa isa);

/// @return 1 if this build, processor and operating system can run `isa`, else 0.
FWL_API int32_t fwl_isa_supported(fwl_isa isa);

/// Turns what a player typed into a seed: digits from 0 to 2^64 - 1 are that number, and any other
/// text is hashed. Spaces, tabs and line breaks at its ends do not count.
FWL_API uint64_t fwl_seed_from_text(const char *text);

/// Pins a trait, in place of the value that the seed would draw.
typedef struct fwl_trait {
    uint32_t size;
    const char *name; ///< Of one of the recipe's `traits`.
    double value;     ///< Within the trait's range in the recipe.
} fwl_trait;

/// The pixels of one of the recipe's inputs. The world keeps a copy.
typedef struct fwl_raster {
    uint32_t size;
    uint32_t columns;    ///< Pixels along x.
    uint32_t rows;       ///< Pixels along y.
    const char *name;    ///< Of one of the recipe's `inputs`.
    const float *values; ///< Row by row from the lowest y. 0 and 1 are the ends of `range`.
} fwl_raster;

/// What a world is made from, besides its recipe and seed.
typedef struct fwl_world_options {
    uint32_t size;
    fwl_isa isa;                    ///< Default: FWL_ISA_BEST.
    uint32_t trait_count;           ///< The seed draws the other traits.
    uint32_t raster_count;          ///< An input with no raster has its default everywhere.
    const fwl_trait *traits;        ///< `trait_count` of them.
    const fwl_raster *rasters;      ///< `raster_count` of them.
    const fwl_allocator *allocator; ///< Default: the recipe's.
} fwl_world_options;

/// Makes the world of a recipe and a seed. It is immutable, and threads may share it.
FWL_API fwl_status fwl_world_create(const fwl_recipe *recipe, uint64_t seed,
                                    const fwl_world_options *options, fwl_world **world,
                                    fwl_error *error);

/// Frees a world, after its contexts. Accepts NULL.
FWL_API void fwl_world_destroy(fwl_world *world);

/// What holds for a whole world, from fwl_world_get_info.
typedef struct fwl_world_info {
    uint32_t size;
    fwl_isa isa;   ///< The instruction set in use.
    uint64_t seed; ///< As given to fwl_world_create.
    /// For save files and multiplayer handshakes. It covers the recipe, seed, traits and rasters,
    /// but not comments, layout, key order, colours or descriptions. A release that corrects a
    /// wrong result keeps it, so a handshake compares fwl_version() too.
    uint64_t fingerprint;
    const char *name;        ///< The recipe's `name`; may be empty.
    const char *description; ///< The recipe's `description`; may be empty.
    double amplitude;        ///< The factor on the blended height.
    double sea_level;        ///< Ground below this height is under water.
    double blend_radius;     ///< How far a biome's height reaches past its border.
    uint32_t levels;         ///< Underground, numbered from 1. The surface is level 0.
    double survey_radius;    ///< The default for surveys and searches.
    double largest_scale;    ///< Of the noises that place biomes, or else of any; 0 with no noise.
    double circumference;    ///< Of a ring planet, at altitude 0; 0 for a plane.
    double river_spacing;    ///< Between the nodes that drain; 0 without rivers, as is the next.
    double river_valley;     ///< The largest `river_distance`.
    double landform_spacing; ///< Between the landforms' finest valleys; 0 without landforms.
    double smallest_patch;   ///< Of a biome, in tiles; 1 if the recipe keeps its specks.
} fwl_world_info;

/// Fills `info`, whose `size` the caller sets.
FWL_API fwl_status fwl_world_get_info(const fwl_world *world, fwl_world_info *info,
                                      fwl_error *error);

/// The kinds of entry that a world lists. None is 0.
typedef uint32_t fwl_kind;
enum {
    FWL_KIND_BIOME = 1, ///< Biomes, then overlays.
    FWL_KIND_TRAIT = 2,
    FWL_KIND_INPUT = 3,
    FWL_KIND_TILE = 4,
    FWL_KIND_RESOURCE = 5,
    FWL_KIND_STRUCTURE = 6,
    FWL_KIND_ITEM = 7,     ///< What a player carries: the recipe's `items`, then its crafts.
    FWL_KIND_EVENT = 8,    ///< This world's history, earliest first.
    FWL_KIND_SPAWN = 9,    ///< Just one, named "spawn".
    FWL_KIND_SEGMENT = 10, ///< On a ring, the biomes again, as the types of its segments.
    FWL_KIND_RIVER = 11,   ///< One, named "river", if the recipe has rivers.
    FWL_KIND_CHANNEL = 12,
    FWL_KIND_MATERIAL = 13, ///< What covers the ground, such as rock or snow.
    FWL_KIND_ROAD = 14,
    /// The openings of caves: "cave", an entrance; and on a plane "overhang" and "arch".
    FWL_KIND_CAVE = 15,
};

/// Bits of `fwl_entry.flags`.
enum {
    FWL_ENTRY_HOLDS_BIOMES = 1,       ///< A channel whose values are biome indices.
    FWL_ENTRY_WEIGHTED = 2,           ///< A biome placed by weight, not by rule.
    FWL_ENTRY_SUPPLIED = 4,           ///< A trait that was pinned, or an input that has a raster.
    FWL_ENTRY_HOLDS_TILES = 8,        ///< A channel whose values are tile indices.
    FWL_ENTRY_OVERLAY = 16,           ///< A biome that is laid over the others.
    FWL_ENTRY_SOLID = 32,             ///< A tile that cannot be walked on.
    FWL_ENTRY_CRAFTED = 64,           ///< An item that has a craft.
    FWL_ENTRY_DOWNFALL = 128,         ///< The event that ended the planet's people.
    FWL_ENTRY_FUTURE = 256,           ///< An event that is still to come.
    FWL_ENTRY_EMPTY = 512,            ///< The tile of air, on a ring or in a volume.
    FWL_ENTRY_HOLDS_MATERIALS = 1024, ///< A channel whose values are material indices.
    FWL_ENTRY_LOCKED = 2048,          ///< A solid tile that is a door, for the game to open.
    FWL_ENTRY_SETTLEMENT = 4096,      ///< A structure made of buildings, which are features too.
    FWL_ENTRY_BUILDING = 8192,        ///< A structure that stands in a settlement.
    FWL_ENTRY_LANDMARK = 16384, ///< A structure of which an exact number stand, found by a search.
    FWL_ENTRY_ON_SHORE = 32768, ///< A structure whose tiles over water lie at the water's surface.
    FWL_ENTRY_LIQUID = 65536,   ///< A tile of water, in a volume or on a ring.
    FWL_ENTRY_VOLUMETRIC = 131072, ///< A channel that varies with z, or on a ring with y.
    FWL_ENTRY_DRY_GROUND = 262144, ///< A tile that is a biome's or an overlay's ground on a plane.
    FWL_ENTRY_WATER_TILE = 524288, ///< A tile that is the `water_tile` of one.
};

/// A named thing of any fwl_kind, from fwl_world_get_entry.
typedef struct fwl_entry {
    uint32_t size;
    uint32_t flags;          ///< What sort of entry it is.
    uint32_t line;           ///< Where the recipe defines it; 0 for the engine's own channels.
    uint32_t column;         ///< Within `line`.
    uint32_t color;          ///< Of a biome, tile, resource or structure, as 0xRRGGBB.
    uint32_t property_count; ///< For fwl_world_get_property.
    const char *name;        ///< What fwl_world_find takes.
    double value;   ///< A trait's value, a biome's weight or an event's year, in this world.
    double minimum; ///< The range from which `value` is drawn; for a resource, its levels.
    double maximum; ///< The other end of that range.
    /// Where an input lies: x, y, width, height. For a building, its outline about its middle,
    /// before it is scaled and turned; its door is then in the middle of the south side.
    /// For a landmark, the square round its circle, measured from its `from`.
    double area[4];
    const char *text;    ///< A tile's sprite, or an event's story; otherwise empty.
    uint32_t link_count; ///< For fwl_world_get_link.
} fwl_entry;

/// @return How many entries of this kind the world has.
FWL_API uint32_t fwl_world_count(const fwl_world *world, fwl_kind kind);

/// Fills `entry`, whose `size` the caller sets. Entries are in the recipe's order.
FWL_API fwl_status fwl_world_get_entry(const fwl_world *world, fwl_kind kind, uint32_t index,
                                       fwl_entry *entry, fwl_error *error);

/// Looks an entry up by name. Always find channels this way: their indices are not stable between
/// releases.
/// @return FWL_OK, or FWL_ERROR_NOT_FOUND with the nearest name in the message.
FWL_API fwl_status fwl_world_find(const fwl_world *world, fwl_kind kind, const char *name,
                                  uint32_t *index, fwl_error *error);

/// One of an entry's `properties`: the game's own data, which the engine only carries.
typedef struct fwl_property {
    uint32_t size;
    const char *name; ///< Its key in the recipe.
    const char *text; ///< NULL unless the value is a string.
    double number;    ///< true is 1 and false is 0.
} fwl_property;

/// Fills `property`, whose `size` the caller sets, with property `nth` of entry `index`.
FWL_API fwl_status fwl_world_get_property(const fwl_world *world, fwl_kind kind, uint32_t index,
                                          uint32_t nth, fwl_property *property, fwl_error *error);

/// What the item or tile of a fwl_link is for.
typedef uint32_t fwl_role;
enum {
    FWL_ROLE_INGREDIENT = 0, ///< An item that a craft uses up.
    FWL_ROLE_TOOL = 1,       ///< An item that a craft or a resource needs, and does not use up.
    FWL_ROLE_YIELD = 2,      ///< An item that a resource gives.
    FWL_ROLE_TILE = 3,       ///< The tile that shows a resource, or the wall round a settlement.
};

/// How a craft or a resource refers to an item or a tile.
typedef struct fwl_link {
    uint32_t size;
    fwl_role role;  ///< Also says whether `index` is an item or a tile.
    uint32_t index; ///< Of the item or tile.
    uint32_t count; ///< How many of the item.
} fwl_link;

/// Fills `link`, whose `size` the caller sets, with link `nth` of entry `index`.
FWL_API fwl_status fwl_world_get_link(const fwl_world *world, fwl_kind kind, uint32_t index,
                                      uint32_t nth, fwl_link *link, fwl_error *error);

// ---- Contexts -----------------------------------------------------------------------------------

/// The memory of a context.
typedef struct fwl_context_options {
    uint32_t size;
    /// The most that its cache holds, though never less than work at one place needs. It changes
    /// speed, never results. The default suits a server with 64 players or hundreds of walkers: up
    /// to 192 MiB, by the recipe's layers. Memory that is not needed is never touched.
    uint64_t cache_bytes;
    const fwl_allocator *allocator; ///< Default: the world's.
} fwl_context_options;

/// A context is scratch memory and a cache for one thread at a time. It takes all its memory here:
/// filling allocates nothing.
FWL_API fwl_status fwl_context_create(const fwl_world *world, const fwl_context_options *options,
                                      fwl_context **context, fwl_error *error);

/// Frees a context. Accepts NULL.
FWL_API void fwl_context_destroy(fwl_context *context);

// ---- Sampling -----------------------------------------------------------------------------------

/// Element types. Channels are computed as 32-bit floats; integer types round and saturate.
typedef uint32_t fwl_type;
enum {
    FWL_TYPE_F32 = 0,
    FWL_TYPE_F64 = 1,
    FWL_TYPE_U8 = 2,
    FWL_TYPE_U16 = 3,
    FWL_TYPE_I32 = 4,
};

/// Where one channel goes. The strides let several channels interleave in one buffer.
typedef struct fwl_output {
    uint32_t size;
    uint32_t channel;       ///< From fwl_world_find.
    fwl_type type;          ///< Of each element. Default: FWL_TYPE_F32.
    uint32_t sample_stride; ///< Bytes from one sample to the next. Default: the element's size.
    uint64_t row_stride;    ///< Bytes from one row to the next. Default: columns x sample_stride.
    uint64_t capacity;      ///< Bytes available at `data`. Too few is an error.
    void *data;             ///< Where the first sample goes.
} fwl_output;

/// Bits of `fwl_grid.flags`.
enum {
    /// The level of detail, for distant chunks and overviews: leave out what the step cannot show.
    /// It is much faster at coarse steps. Heights then depend on the step, and chunks of one step
    /// still fit exactly.
    FWL_GRID_APPROXIMATE = 1,
    /// For previews: approximate, and with no rivers, structures or caves at any step.
    FWL_GRID_SKETCH = 2,
};

/// Sample (i, j) lies at x + (first_column + i) * step, y + (first_row + j) * step. Pieces of one
/// grid that differ only in `first_column` and `first_row` fit exactly at any step, even 0.1.
typedef struct fwl_grid {
    uint32_t size;
    uint32_t flags;       ///< Default: exact.
    double x;             ///< Of column 0.
    double y;             ///< Of row 0.
    double step;          ///< At least FWL_MIN_STEP. Default: 1.
    uint32_t columns;     ///< Samples along x.
    uint32_t rows;        ///< Samples along y.
    int64_t first_column; ///< May be negative.
    int64_t first_row;    ///< May be negative.
    uint32_t level;       ///< For the tile channels; the others describe the surface at any level.
} fwl_grid;

/// Fills `outputs` with `grid->columns` x `grid->rows` samples each, row by row from the lowest y.
/// Channels asked for together share their work. On failure nothing is written.
/// @return FWL_OK, or FWL_ERROR_RANGE if the grid reaches past FWL_MAX_COORDINATE.
FWL_API fwl_status fwl_fill_grid(fwl_context *context, const fwl_grid *grid,
                                 const fwl_output *outputs, uint32_t output_count,
                                 fwl_error *error);

/// Positions for fwl_fill_points, in any order.
typedef struct fwl_points {
    uint32_t size;
    uint32_t count;   ///< How many positions.
    const double *xy; ///< `count` pairs: x, y, x, y, ...
    uint32_t level;   ///< As in fwl_grid.
} fwl_points;

/// Fills `outputs` with one sample per point, the same bits as a grid gives at that position.
/// On failure nothing is written.
FWL_API fwl_status fwl_fill_points(fwl_context *context, const fwl_points *points,
                                   const fwl_output *outputs, uint32_t output_count,
                                   fwl_error *error);

// ---- Volumes ------------------------------------------------------------------------------------

// z is the same axis as height. Grids and points give a channel that varies with z at z = 0.

/// `density` is held within this of 0.
#define FWL_MAX_DENSITY 4

/// Sample (i, j, k) lies over sample (i, j) of a fwl_grid, at z + (first_slice + k) * step.
typedef struct fwl_volume {
    uint32_t size;
    uint32_t columns;     ///< Samples along x.
    uint32_t rows;        ///< Samples along y.
    uint32_t slices;      ///< Samples along z.
    double x;             ///< Of column 0.
    double y;             ///< Of row 0.
    double z;             ///< Of slice 0.
    double step;          ///< At least FWL_MIN_STEP. Default: 1.
    int64_t first_column; ///< May be negative.
    int64_t first_row;    ///< May be negative.
    int64_t first_slice;  ///< May be negative.
} fwl_volume;

/// Fills `outputs` slice by slice from the lowest z, each slice as fwl_fill_grid would. Row j of
/// slice k is row k * rows + j of an output. A recipe with `caves` has the channels `density`,
/// which is positive in rock and near a surface about the distance to it, and `block`, a tile.
/// @return FWL_OK; FWL_ERROR_RANGE past FWL_MAX_COORDINATE; or FWL_ERROR_UNSUPPORTED on a ring.
FWL_API fwl_status fwl_fill_volume(fwl_context *context, const fwl_volume *volume,
                                   const fwl_output *outputs, uint32_t output_count,
                                   fwl_error *error);

/// Bits of what fwl_classify_volume finds.
enum {
    FWL_MAY_HOLD_ROCK = 1,
    FWL_MAY_HOLD_AIR = 2,
    FWL_MAY_HOLD_WATER = 4,
    FWL_MAY_HOLD_CAVES = 8, ///< Without it, a sample is rock just if it is under `height`.
};

/// Says what the volume's samples may be, from bounds and at most the heights over it. A bit that
/// is clear is certain, so a volume with only FWL_MAY_HOLD_ROCK or only FWL_MAY_HOLD_AIR needs no
/// mesh.
FWL_API fwl_status fwl_classify_volume(fwl_context *context, const fwl_volume *volume,
                                       uint32_t *contents, fwl_error *error);

// ---- Rays ---------------------------------------------------------------------------------------

// Rays meet the finest mesh: the `height` at whole coordinates, with each square cut into two
// triangles from its south-west corner to its north-east one. A triangle with `water` at any corner
// also has a surface of water, at `height` + `water`; over a dry corner, that is as high as at the
// highest wet one. Resources and the walls of structures stop no ray.
//
// Where caves, digging or filling have changed the rock, they meet `density` instead, interpolated
// from the middles of unit cubes, and the water that stands in it.

/// How far a ray goes by default.
#define FWL_DEFAULT_RAY_LENGTH 10000

/// How far a ray can go.
#define FWL_MAX_RAY_LENGTH 100000

/// Bits of `fwl_ray.flags`.
enum {
    FWL_RAY_THROUGH_WATER = 1, ///< Only the ground stops it.
};

/// A ray for fwl_raycast. Its positions are not rounded.
typedef struct fwl_ray {
    uint32_t size;
    uint32_t flags;      ///< Default: the sea, lakes and rivers stop it too.
    double origin[3];    ///< x, y and height.
    double direction[3]; ///< Of any length but 0.
    /// At most FWL_MAX_RAY_LENGTH. Default: FWL_DEFAULT_RAY_LENGTH. The world's edge ends it too.
    double length;
} fwl_ray;

/// What stopped a ray.
typedef uint32_t fwl_hit_type;
enum {
    FWL_HIT_NOTHING = 0,
    FWL_HIT_GROUND = 1,
    FWL_HIT_WATER = 2, ///< The sea, a lake, a river or a flooded cave.
};

/// Where a ray stopped, or else its end.
typedef struct fwl_ray_hit {
    uint32_t size;
    fwl_hit_type type;  ///< What it met.
    double distance;    ///< From the origin, in world units.
    double position[3]; ///< x, y and height.
    double normal[3];   ///< A unit vector out of what it met; 0 if it met nothing.
} fwl_ray_hit;

/// Finds where each of `count` rays first goes under the ground or the water. One that starts in
/// either hits it at a distance of 0. `hits` has room for `count`, and the caller sets the `size`
/// of the first. On failure nothing is written.
/// @return FWL_OK; FWL_ERROR_RANGE for an origin past FWL_MAX_COORDINATE; or FWL_ERROR_UNSUPPORTED
/// on a ring.
FWL_API fwl_status fwl_raycast(fwl_context *context, const fwl_ray *rays, uint32_t count,
                               fwl_ray_hit *hits, fwl_error *error);

// ---- Features -----------------------------------------------------------------------------------

/// Made from a feature's name and place alone, so it survives unrelated edits to the recipe. As
/// text it is 32 hexadecimal digits, `high` first.
typedef struct fwl_id {
    uint64_t high; ///< The first 16 digits.
    uint64_t low;  ///< The last 16 digits.
} fwl_id;

/// A resource, a structure, a road, an opening of a cave, a reach of a river or a segment of a
/// ring; from fwl_locate, also a point of a biome or the spawn, with no id. A segment's anchor is
/// its start, and its bounds have no height. A reach's anchor is its upstream end, with the water's
/// height and depth there. A road's is its middle point, and an opening's the floor of its mouth.
typedef struct fwl_feature { // NOLINT(*Padding): its first members are those of 1.0.0.
    uint32_t size;
    fwl_kind kind;  ///< Which list of entries `index` is in.
    uint32_t index; ///< Among the world's entries of that kind.
    uint32_t level; ///< 0 on the surface, and from 1 underground.
    fwl_id id;      ///< What fwl_describe takes.
    double x; ///< Its anchor: the south-west corner of its tile, or of a structure's middle tile.
    double y; ///< Of its anchor.
    double bounds[4]; ///< x, y, width, height.
    /// Of the surface at the anchor; for a structure, of its levelled ground, its bed or its
    /// shore's water.
    float height;
    float depth;      ///< How far down it is buried; 0 if it is not.
    float rotation;   ///< Degrees anticlockwise. A structure's tiles are turned already.
    float scale;      ///< A factor for the size of its model.
    uint32_t variant; ///< From 0 to the recipe's `variants` less 1.
    /// Degrees anticlockwise by which a structure's main template was turned: 0, 90, 180 or 270.
    double template_rotation;
    uint32_t template_mirrored; ///< 1 if it was mirrored east to west, before it was turned.
} fwl_feature;

/// A buffer for a call that lists things. The call writes as many as fit, and counts them all.
typedef struct fwl_list {
    uint32_t size;
    uint32_t element_size; ///< The sizeof one element.
    void *elements;        ///< May be NULL if `capacity` is 0.
    uint64_t capacity;     ///< In elements.
    uint64_t count;        ///< Set by the call. If it is over `capacity`, ask again with more room.
} fwl_list;

/// Called now and then by a long call, with how far it has got, from 0 to 1. Returns 0 to cancel.
typedef int32_t fwl_proceed(void *user, double progress);

/// Bits of `fwl_area.flags`.
enum {
    /// Only features whose anchor is in the area, so that areas which tile the world list each
    /// once.
    FWL_AREA_ANCHORED = 1,
};

/// From x up to but not including x + width, and likewise for y.
typedef struct fwl_area {
    uint32_t size;
    uint32_t flags; ///< Default: all features that touch the area.
    /// FWL_KIND_STRUCTURE, FWL_KIND_SEGMENT or FWL_KIND_RESOURCE. Default: all, in that order.
    /// FWL_KIND_RIVER, FWL_KIND_ROAD and FWL_KIND_CAVE are listed only when asked for.
    fwl_kind kind;
    uint32_t level;       ///< Structures, rivers and roads are only on level 0.
    double x;             ///< The west edge.
    double y;             ///< The south edge.
    double width;         ///< Along x.
    double height;        ///< Along y.
    fwl_proceed *proceed; ///< May be NULL.
    void *proceed_user;   ///< Passed to `proceed`.
} fwl_area;

/// Lists, as fwl_feature, all whose bounds touch the area. The order is the same on every machine.
/// On a ring, a feature comes once for each lap that the area covers, at its x in that lap and with
/// the same id. Segments touch every altitude.
FWL_API fwl_status fwl_list_features(fwl_context *context, const fwl_area *area, fwl_list *features,
                                     fwl_error *error);

/// What a fwl_detail is, and so what its members mean.
typedef uint32_t fwl_detail_type;
enum {
    FWL_DETAIL_CONTAINER = 0, ///< `index` is its tile. What it holds follows it in the list.
    FWL_DETAIL_LOOT = 1,      ///< `count` of the item `index`.
    FWL_DETAIL_FRAGMENT = 2,  ///< `text` tells of the event `index`.
    FWL_DETAIL_BEARING = 3, ///< `text` gives the way to `target`, a structure of the type `index`.
    FWL_DETAIL_SHAFT = 4,   ///< The way down from level `index`.
    FWL_DETAIL_POINT = 5,   ///< Point `index` of the middle line of a road, or of a reach.
    FWL_DETAIL_OUTLET = 6,  ///< A reach's last point again. `index` says what it runs into.
    /// A building's door, of the tile `index`. It faces `degrees`, in the settlement `target`.
    FWL_DETAIL_DOOR = 7,
    /// After a road's points, the two that it joins, in their order: `target`, of the type `index`.
    FWL_DETAIL_END = 8,
    FWL_DETAIL_BRIDGE = 9, ///< From a road's point `index` to the one `count` further on.
};

/// What a reach runs into: the `index` of a FWL_DETAIL_OUTLET.
enum {
    FWL_OUTLET_RIVER = 0, ///< The reach `target`, which starts there.
    FWL_OUTLET_SEA = 1,
    FWL_OUTLET_LAKE = 2,
};

/// Something in a structure, what a resource yields, or a point of a reach.
typedef struct fwl_detail {
    uint32_t size;
    fwl_detail_type type; ///< Says what `index`, `count`, `target` and `text` mean.
    uint32_t index;       ///< Of an entry, a level or a point, or an outlet.
    uint32_t count;       ///< Of loot.
    double x;             ///< Its tile. A container has no other id than its place.
    double y;             ///< Of its tile.
    fwl_id target;        ///< The feature that a bearing or an outlet leads to.
    const char *text;     ///< Empty if none. Valid until the context's next call.
    double height;        ///< Of a road, or a reach's water. This and the next two are otherwise 0.
    double width;         ///< Of a road, or a reach's water.
    double flow;          ///< Of a reach, as in the `flow` channel.
    double degrees;       ///< Of a bearing: whole degrees clockwise from north.
} fwl_detail;

/// Fills `feature`, whose `size` the caller sets, and lists its contents as fwl_detail. `details`
/// may be NULL. A structure's layout is the `tile` channel over its bounds.
/// @return FWL_OK, or FWL_ERROR_NOT_FOUND if this world has no such feature.
FWL_API fwl_status fwl_describe(fwl_context *context, const fwl_id *id, fwl_feature *feature,
                                fwl_list *details, fwl_error *error);

// ---- Finding things -----------------------------------------------------------------------------

/// How far fwl_locate looks by default, as does `distance` in a search.
#define FWL_DEFAULT_WITHIN 8192

/// How far fwl_locate looks by default on a ring.
#define FWL_DEFAULT_RING_WITHIN 1000000

/// Bits of `fwl_quest.flags`.
enum {
    FWL_QUEST_ONE_LEVEL = 1, ///< Look for a resource only on `level`, not on all.
};

/// A query for the nearest thing of a name, for fwl_locate.
typedef struct fwl_quest {
    uint32_t size;
    uint32_t flags; ///< Default: look on all levels.
    /// Of a biome, an overlay, a structure, a resource, a road or an opening; "spawn" or "river".
    const char *name;
    double x; ///< Where to look from.
    double y; ///< Where to look from.
    /// How far to look: at most 1e9. Default: FWL_DEFAULT_WITHIN. The spawn is found at any
    /// distance.
    double within;
    uint32_t level;       ///< Used with FWL_QUEST_ONE_LEVEL.
    fwl_proceed *proceed; ///< May be NULL.
    void *proceed_user;   ///< Passed to `proceed`.
} fwl_quest;

/// Fills `found`, whose `size` the caller sets, with the nearest: by its anchor, or for a biome,
/// among whole coordinates. Ties go to the lowest y, then x, then level. On a ring, distance is
/// along x by the shorter way round, ties go to the way back, and the x found is from 0 up to the
/// circumference.
/// Structures and resources depend on the spawn, so the first call that needs them looks for it. To
/// be able to cancel that, locate "spawn" with a `proceed` before you fill from a context.
/// @return FWL_OK, or FWL_ERROR_NOT_FOUND for an unknown name or none that near.
FWL_API fwl_status fwl_locate(fwl_context *context, const fwl_quest *quest, fwl_feature *found,
                              fwl_error *error);

/// How much of a resource a survey found. Structures are absent or common.
typedef uint32_t fwl_rating;
enum {
    FWL_RATING_ABSENT = 0,
    FWL_RATING_SCARCE = 1,
    FWL_RATING_COMMON = 2,
    FWL_RATING_ABUNDANT = 3,
};

/// One line of a survey.
typedef struct fwl_tally {
    uint32_t size;
    fwl_kind kind;     ///< FWL_KIND_RESOURCE, FWL_KIND_STRUCTURE or FWL_KIND_ITEM.
    uint32_t index;    ///< Among the world's entries of that kind.
    fwl_rating rating; ///< Not set for items.
    /// How many are anchored in the circle, on all levels. For an item, how many can be gathered or
    /// looted there with the tools within reach.
    uint64_t count;
    /// 1 for a resource if it is there and its tools are within reach; for a craft if it can be
    /// made; for any other item or a structure if its count is above 0.
    uint32_t within_reach;
    /// For a resource or craft out of reach, an item that it lacks; otherwise UINT32_MAX.
    uint32_t lacks;
} fwl_tally;

/// How far fwl_survey looks.
typedef struct fwl_survey_options {
    uint32_t size;
    double radius;        ///< At most 65,536. Default: the world's `survey_radius`.
    fwl_proceed *proceed; ///< May be NULL.
    void *proceed_user;   ///< Passed to `proceed`.
} fwl_survey_options;

/// Counts what lies within a radius of the spawn, and lists a fwl_tally for every resource, then
/// every structure, then every item.
FWL_API fwl_status fwl_survey(fwl_context *context, const fwl_survey_options *options,
                              fwl_list *tallies, fwl_error *error);

/// A condition, and the range of seeds that fwl_search tries it on.
typedef struct fwl_seed_search {
    uint32_t size;
    /// An expression over traits and, around the spawn, `share(BIOME)`, `count(NAME)` and
    /// `distance(NAME)`.
    const char *where;
    uint64_t first_seed;                    ///< The lowest seed to try.
    uint64_t seed_count;                    ///< With 0, the call only checks `where`.
    double radius;                          ///< For `share` and `count`, as in fwl_survey_options.
    const fwl_world_options *world_options; ///< For every seed; may be NULL.
    fwl_proceed *proceed;                   ///< May be NULL.
    void *proceed_user;                     ///< Passed to `proceed`.
} fwl_seed_search;

/// Lists the matching seeds as uint64_t, rising. It runs on the calling thread: to use more, give
/// each a part of the range. A world with no spawn matches nothing that is measured from one.
/// @return FWL_OK, or FWL_ERROR_RECIPE with the column at which `where` is at fault.
FWL_API fwl_status fwl_search(const fwl_recipe *recipe, const fwl_seed_search *search,
                              fwl_list *seeds, fwl_error *error);

// ---- Edits --------------------------------------------------------------------------------------

/// Changes on top of a world, from fwl_edits_create. They apply last, so nothing generated moves.
/// Threads may read one together, but not while it changes. Its copies, and the contexts that were
/// given it, never see a later change, and any thread may use or destroy them meanwhile.
typedef struct fwl_edits fwl_edits;

/// The memory of a set of edits.
typedef struct fwl_edits_options {
    uint32_t size;
    /// Default: the world's. Whichever thread lets go of memory last releases it.
    const fwl_allocator *allocator;
} fwl_edits_options;

/// Makes an empty set for the worlds of one fingerprint. It may outlive `world`.
FWL_API fwl_status fwl_edits_create(const fwl_world *world, const fwl_edits_options *options,
                                    fwl_edits **edits, fwl_error *error);

/// Takes a snapshot in constant time. The two share their memory until either changes.
FWL_API fwl_status fwl_edits_copy(const fwl_edits *edits, fwl_edits **copy, fwl_error *error);

/// Frees a set of edits. Accepts NULL.
FWL_API void fwl_edits_destroy(fwl_edits *edits);

/// Makes all that is asked of a context show the edits as they are now, or none if `edits` is NULL.
/// It takes constant time and allocates nothing, so call it again after each change.
/// @return FWL_OK, or FWL_ERROR_OTHER_WORLD.
FWL_API fwl_status fwl_context_set_edits(fwl_context *context, const fwl_edits *edits,
                                         fwl_error *error);

/// What a fwl_edit does. None is 0.
typedef uint32_t fwl_edit_type;
enum {
    FWL_EDIT_RAISE = 1,       ///< Adds `height` to the ground. A negative one lowers it.
    FWL_EDIT_LEVEL = 2,       ///< Brings the ground to `height`.
    FWL_EDIT_DIG = 3,         ///< Empties a volume, with `caves`; or tiles of a ring.
    FWL_EDIT_FILL = 4,        ///< Fills a volume with the tile `index`, as rock.
    FWL_EDIT_TILE = 5,        ///< Sets `tile` to `index`.
    FWL_EDIT_GROUND_TILE = 6, ///< Sets `ground_tile` to `index`, and `tile` where that is bare.
    FWL_EDIT_MATERIAL = 7,    ///< Paints the material `index`.
    FWL_EDIT_REMOVE = 8,      ///< Removes the resource or the structure `id`.
};

/// The most that a `half_size`, the `radius` and the `falloff` of a fwl_edit add up to.
#define FWL_MAX_EDIT_REACH 1024

/// One change. Its shape is all that lies within `radius` of a box: a circle or a sphere with no
/// `half_size`, and a plain box with no `radius`. Members that its type does not use must be 0.
typedef struct fwl_edit {
    uint32_t size;
    fwl_edit_type type;  ///< What it does.
    double x;            ///< Of the shape's middle.
    double y;            ///< Of the shape's middle.
    double z;            ///< Of a volume's middle. On a ring it is 0, and y is altitude.
    double radius;       ///< Round the box.
    double half_size[3]; ///< Of the box, along x and y, and for a volume z.
    double falloff;      ///< How far past the shape a height or a material fades out.
    double height;       ///< To raise by, or to level to.
    uint32_t index;      ///< Of a tile or a material, from fwl_world_find.
    uint32_t level;      ///< Of a tile, as in fwl_grid.
    fwl_id id;           ///< Of the feature to remove.
} fwl_edit;

/// Records an edit after all the others. `context` is only for finding a feature to remove, and may
/// otherwise be NULL. `changed` may be NULL, or else the caller sets its `size`: it gets the area
/// to build again, as fwl_planner_refresh takes it. On failure nothing is recorded.
/// @return FWL_OK; FWL_ERROR_NOT_FOUND for a feature that is not there, or is removed already; or
/// FWL_ERROR_UNSUPPORTED for a volume on a plane without `caves`, or for a height or a material on
/// a ring.
FWL_API fwl_status fwl_edits_add(fwl_edits *edits, fwl_context *context, const fwl_edit *edit,
                                 fwl_area *changed, fwl_error *error);

/// The side of the squares by which edits are saved.
#define FWL_EDIT_REGION_SIDE 256

/// The square whose south-west corner is `column` and `row` times FWL_EDIT_REGION_SIDE.
typedef struct fwl_edit_region {
    uint32_t size;
    uint32_t count; ///< Of the edits that reach it. Only fwl_edits_list_regions uses it.
    int64_t column; ///< May be negative.
    int64_t row;    ///< May be negative.
} fwl_edit_region;

/// Lists, as fwl_edit_region, those that hold edits. `since` is NULL, or an earlier copy: then only
/// those that were changed or loaded after it was taken are listed.
FWL_API fwl_status fwl_edits_list_regions(const fwl_edits *edits, const fwl_edits *since,
                                          fwl_list *regions, fwl_error *error);

/// Writes one region, or if `region` is NULL, all that hold edits, end to end. The bytes are the
/// same on every platform. It sets `*bytes` to their number, and writes only if that is within
/// `capacity`.
FWL_API fwl_status fwl_edits_save(const fwl_edits *edits, const fwl_edit_region *region,
                                  void *buffer, uint64_t capacity, uint64_t *bytes,
                                  fwl_error *error);

/// Reads any number of saved regions, end to end. Each replaces what its region held. `changed` is
/// as for fwl_edits_add. On failure nothing changes.
/// @return FWL_OK; FWL_ERROR_DAMAGED; FWL_ERROR_OTHER_WORLD; or FWL_ERROR_UNSUPPORTED for what a
/// later release saved.
FWL_API fwl_status fwl_edits_load(fwl_edits *edits, const void *data, uint64_t bytes,
                                  fwl_area *changed, fwl_error *error);

/// Forgets a region's edits, to free their memory or to restore its land.
FWL_API fwl_status fwl_edits_unload(fwl_edits *edits, const fwl_edit_region *region,
                                    fwl_error *error);

// ---- Ring planets -------------------------------------------------------------------------------

// A ring lies in a plane with its centre at 0, 0. x = 0 is straight above the centre, and x grows
// clockwise. These functions return FWL_ERROR_UNSUPPORTED for a world that is not a ring.

/// A place on a ring, both along the surface and in the plane.
typedef struct fwl_pose {
    uint32_t size;
    double x;           ///< From 0 up to the circumference.
    double altitude;    ///< The world's y.
    double position[2]; ///< In the plane.
    double up[2];       ///< A unit vector away from the centre.
    /// The unit normal of the surface at `x`, from its heights one unit to each side.
    double normal[2];
    double height; ///< The altitude of the surface at `x`.
} fwl_pose;

/// Fills `pose`, whose `size` the caller sets, for a place on the ring.
FWL_API fwl_status fwl_ring_to_plane(fwl_context *context, double x, double altitude,
                                     fwl_pose *pose, fwl_error *error);

/// As fwl_ring_to_plane, for a position in the plane. The centre itself has x = 0.
FWL_API fwl_status fwl_ring_from_plane(fwl_context *context, double plane_x, double plane_y,
                                       fwl_pose *pose, fwl_error *error);

/// Bits of `fwl_stretch.flags`.
enum {
    FWL_STRETCH_UNROLLED = 1, ///< Keep the tolerance in x and altitude, and not in the plane.
    FWL_STRETCH_SURFACE = 2,  ///< Follow `height` alone, as one line, whatever is carved or built.
};

/// The part of a ring's surface that fwl_ring_outline follows.
typedef struct fwl_stretch {
    uint32_t size;
    uint32_t flags; ///< Default: keep the tolerance in the plane.
    double x;       ///< Where it starts.
    double length;  ///< At most the circumference, which is the default.
    /// The greatest distance from the surface to the outline: at least 1/16. Default: 1/4.
    double tolerance;
    fwl_proceed *proceed; ///< May be NULL.
    void *proceed_user;   ///< Passed to `proceed`.
} fwl_stretch;

/// A point of a ring's outline.
typedef struct fwl_vertex { // NOLINT(*Padding): its first members are those of 1.0.0.
    uint32_t size;
    double x;           ///< From the stretch's x, without wrapping. It rises along the surface.
    double altitude;    ///< Of the surface or the wall.
    double position[2]; ///< In the plane.
    uint32_t line;      ///< Counts from 0. Vertices that follow one another in one line are joined.
} fwl_vertex;

/// Lists, as fwl_vertex, a line along the surface for collision. It has a vertex at each end, so
/// neighbouring stretches meet exactly, and the whole ring closes. The tolerance holds everywhere
/// on midpoint heights, and on other heights wherever they are straight for half a unit.
/// With caves, structures or edits there are many lines, which meet at their ends and have the
/// solid tiles on their right. The stretch's ends then move on to the next columns.
FWL_API fwl_status fwl_ring_outline(fwl_context *context, const fwl_stretch *stretch,
                                    fwl_list *vertices, fwl_error *error);

#ifdef __cplusplus
}
#endif

#endif
