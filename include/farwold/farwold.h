// Farwold: a recipe and a seed give one endless world. This header is the whole public API.
//
// Parse a recipe, create a world from it, give each thread a context, and fill grids or points.
// Every answer is a pure function of recipe, seed and position, the same to the bit on every
// machine.
//
// Conventions
// - x runs east, y north and height up, all in world units.
// - Positions are rounded to the nearest 1/256 unit, ties to even.
// - A struct that starts with `size` grows at its end in later releases. Zero it, set `size` to its
//   sizeof, then set what you need: zero means the default. An options pointer may be NULL.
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

#define FWL_VERSION "0.1.0"

/// The world has full detail out to this distance along each axis. Beyond it is an error.
#define FWL_MAX_COORDINATE 1e12

/// The spacing of positions, and so the finest step of a grid.
#define FWL_MIN_STEP 0.00390625

typedef struct fwl_recipe fwl_recipe;
typedef struct fwl_world fwl_world;
typedef struct fwl_context fwl_context;

/// @return The version of the library that is linked, such as "1.2.0".
FWL_API const char *fwl_version(void);

// ---- Errors and memory --------------------------------------------------------------------------

typedef int32_t fwl_status;
enum {
    FWL_OK = 0,
    FWL_ERROR_ARGUMENT = 1,    ///< A null pointer, a short buffer or a value that makes no sense.
    FWL_ERROR_RECIPE = 2,      ///< The recipe's text is at fault.
    FWL_ERROR_RANGE = 3,       ///< A position is past FWL_MAX_COORDINATE, or is not a number.
    FWL_ERROR_MEMORY = 4,      ///< The allocator refused.
    FWL_ERROR_NOT_FOUND = 5,   ///< The world has nothing of that name.
    FWL_ERROR_UNSUPPORTED = 6, ///< This processor or this release cannot do what was asked.
};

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
    void *(*allocate)(void *user, uint64_t bytes); ///< Returns NULL to refuse.
    void (*release)(void *user, void *memory, uint64_t bytes);
    void *user;
} fwl_allocator;

// ---- Recipes ------------------------------------------------------------------------------------

typedef struct fwl_recipe_options {
    uint32_t size;
    const char *file_name; ///< Starts each message. Default: "recipe".
    /// Copied, and inherited by the recipe's worlds and their contexts. Default: malloc and free.
    const fwl_allocator *allocator;
    /// Called during parsing with every error and warning, where `error` holds only the first
    /// error.
    void (*report)(void *user, const fwl_error *finding);
    void *report_user;
} fwl_recipe_options;

/// Reads `bytes` bytes of JSON in UTF-8 or UTF-16, with comments and trailing commas allowed.
/// The text is not needed afterwards. A recipe is immutable, and threads may share it.
FWL_API fwl_status fwl_recipe_parse(const void *text, uint64_t bytes,
                                    const fwl_recipe_options *options, fwl_recipe **recipe,
                                    fwl_error *error);

/// Accepts NULL, as do the other destroy functions.
FWL_API void fwl_recipe_destroy(fwl_recipe *recipe);

/// Writes the JSON Schema of recipes as snprintf would: at most `capacity` bytes, the last a zero.
/// @return The schema's whole length, without the zero.
FWL_API uint64_t fwl_recipe_schema(char *buffer, uint64_t capacity);

// ---- Worlds -------------------------------------------------------------------------------------

/// Instruction sets. They differ in speed alone.
typedef uint32_t fwl_isa;
enum {
    FWL_ISA_BEST = 0,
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
/// text is hashed.
FWL_API uint64_t fwl_seed_from_text(const char *text);

/// Pins a trait, in place of the value that the seed would draw.
typedef struct fwl_trait {
    uint32_t size;
    const char *name;
    double value; ///< Within the trait's range in the recipe.
} fwl_trait;

/// The pixels of one of the recipe's inputs. The world keeps a copy.
typedef struct fwl_raster {
    uint32_t size;
    uint32_t columns;
    uint32_t rows;
    const char *name;
    const float *values; ///< Row by row from the lowest y. 0 and 1 are the ends of `range`.
} fwl_raster;

typedef struct fwl_world_options {
    uint32_t size;
    fwl_isa isa;
    uint32_t trait_count;
    uint32_t raster_count; ///< An input with no raster has its default everywhere.
    const fwl_trait *traits;
    const fwl_raster *rasters;
    const fwl_allocator *allocator; ///< Default: the recipe's.
} fwl_world_options;

/// A world is immutable, and threads may share it.
FWL_API fwl_status fwl_world_create(const fwl_recipe *recipe, uint64_t seed,
                                    const fwl_world_options *options, fwl_world **world,
                                    fwl_error *error);

FWL_API void fwl_world_destroy(fwl_world *world);

typedef struct fwl_world_info {
    uint32_t size;
    fwl_isa isa; ///< The instruction set in use.
    uint64_t seed;
    /// For save files and multiplayer handshakes. It covers the recipe, seed, traits and rasters,
    /// but not comments, layout, key order, colours or descriptions.
    uint64_t fingerprint;
    const char *name;        ///< The recipe's `name`; may be empty.
    const char *description; ///< The recipe's `description`; may be empty.
    double amplitude;
    double sea_level;
    double blend_radius;
    double largest_scale; ///< Of the noises that place biomes, or else of any; 0 with no noise.
} fwl_world_info;

/// Fills `info`, whose `size` the caller sets.
FWL_API fwl_status fwl_world_get_info(const fwl_world *world, fwl_world_info *info,
                                      fwl_error *error);

/// The kinds of item that a world lists.
typedef uint32_t fwl_kind;
enum {
    FWL_KIND_CHANNEL = 0,
    FWL_KIND_BIOME = 1,
    FWL_KIND_TRAIT = 2,
    FWL_KIND_INPUT = 3,
};

/// Bits of `fwl_item.flags`.
enum {
    FWL_ITEM_HOLDS_BIOMES = 1, ///< A channel whose values are biome indices.
    FWL_ITEM_WEIGHTED = 2,     ///< A biome placed by weight, not by rule.
    FWL_ITEM_SUPPLIED = 4,     ///< A trait that was pinned, or an input that has a raster.
};

typedef struct fwl_item {
    uint32_t size;
    uint32_t flags;
    uint32_t line; ///< Where the recipe defines it; 0 for the engine's own channels.
    uint32_t column;
    uint32_t color; ///< A biome's colour, as 0xRRGGBB.
    uint32_t property_count;
    const char *name;
    double value;   ///< A trait's value, or a biome's weight, in this world.
    double minimum; ///< The range from which `value` is drawn.
    double maximum;
    double area[4]; ///< Where an input lies: x, y, width, height.
} fwl_item;

/// @return How many items of this kind the world has.
FWL_API uint32_t fwl_world_count(const fwl_world *world, fwl_kind kind);

/// Fills `item`, whose `size` the caller sets. Biomes and traits are in the recipe's order.
FWL_API fwl_status fwl_world_get_item(const fwl_world *world, fwl_kind kind, uint32_t index,
                                      fwl_item *item, fwl_error *error);

/// Looks an item up by name. Always find channels this way: their indices are not stable between
/// releases.
/// @return FWL_OK, or FWL_ERROR_NOT_FOUND with the nearest name in the message.
FWL_API fwl_status fwl_world_find(const fwl_world *world, fwl_kind kind, const char *name,
                                  uint32_t *index, fwl_error *error);

/// One entry of an item's `properties`: the game's own data, which the engine only carries.
typedef struct fwl_property {
    uint32_t size;
    const char *name;
    const char *text; ///< NULL unless the value is a string.
    double number;    ///< true is 1 and false is 0.
} fwl_property;

/// Fills `property`, whose `size` the caller sets, with entry `entry` of item `index`.
FWL_API fwl_status fwl_world_get_property(const fwl_world *world, fwl_kind kind, uint32_t index,
                                          uint32_t entry, fwl_property *property, fwl_error *error);

// ---- Contexts -----------------------------------------------------------------------------------

typedef struct fwl_context_options {
    uint32_t size;
    uint64_t cache_bytes;           ///< Changes speed, never results. Default: 2 MiB.
    const fwl_allocator *allocator; ///< Default: the world's.
} fwl_context_options;

/// A context is scratch memory and a cache for one thread at a time. It takes all its memory here:
/// filling allocates nothing.
FWL_API fwl_status fwl_context_create(const fwl_world *world, const fwl_context_options *options,
                                      fwl_context **context, fwl_error *error);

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
    uint32_t channel; ///< From fwl_world_find.
    fwl_type type;
    uint32_t sample_stride; ///< Bytes from one sample to the next. Default: the element's size.
    uint64_t row_stride;    ///< Bytes from one row to the next. Default: columns x sample_stride.
    uint64_t capacity;      ///< Bytes available at `data`. Too few is an error.
    void *data;
} fwl_output;

/// Bits of `fwl_grid.flags`.
enum {
    /// For overviews: blend biomes no more finely than the step. It is much faster at coarse steps,
    /// and heights near borders then depend on the step.
    FWL_GRID_APPROXIMATE = 1,
};

/// Sample (i, j) lies at x + (first_column + i) * step, y + (first_row + j) * step. Pieces of one
/// grid that differ only in `first_column` and `first_row` fit exactly at any step, even 0.1.
typedef struct fwl_grid {
    uint32_t size;
    uint32_t flags;
    double x;
    double y;
    double step; ///< At least FWL_MIN_STEP. Default: 1.
    uint32_t columns;
    uint32_t rows;
    int64_t first_column;
    int64_t first_row;
} fwl_grid;

/// Fills `outputs` with `grid->columns` x `grid->rows` samples each, row by row from the lowest y.
/// Channels asked for together share their work. On failure nothing is written.
/// @return FWL_OK, or FWL_ERROR_RANGE if the grid reaches past FWL_MAX_COORDINATE.
FWL_API fwl_status fwl_fill_grid(fwl_context *context, const fwl_grid *grid,
                                 const fwl_output *outputs, uint32_t output_count,
                                 fwl_error *error);

typedef struct fwl_points {
    uint32_t size;
    uint32_t count;
    const double *xy; ///< `count` pairs: x, y, x, y, ...
} fwl_points;

/// Fills `outputs` with one sample per point, the same bits as a grid gives at that position.
/// On failure nothing is written.
FWL_API fwl_status fwl_fill_points(fwl_context *context, const fwl_points *points,
                                   const fwl_output *outputs, uint32_t output_count,
                                   fwl_error *error);

#ifdef __cplusplus
}
#endif

#endif
