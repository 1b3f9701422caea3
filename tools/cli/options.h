// The command line, parsed.
#ifndef FARWOLD_CLI_OPTIONS_H
#define FARWOLD_CLI_OPTIONS_H

#include <farwold/farwold.h>

#include <stdbool.h>
#include <stddef.h>

typedef enum option_id {
    OPTION_OUTPUT,
    OPTION_FORCE,
    OPTION_EDIT,
    OPTION_PREVIEW,
    OPTION_PIECES,
    OPTION_ENDPOINT,
    OPTION_MODEL,
    OPTION_EMBEDDING_MODEL,
    OPTION_EMBEDDING_ENDPOINT,
    OPTION_TIMEOUT,
    OPTION_NO_MODEL,
    OPTION_NO_RETRIEVAL,
    OPTION_TO,
    OPTION_TILE,
    OPTION_INSTANCES,
    OPTION_NODES,
    OPTION_HEIGHTS,
    OPTION_MEASURE,
    OPTION_MEASURED,
    OPTION_SHARD,
    OPTION_DRY_RUN,
    OPTION_CHANNEL,
    OPTION_FORMAT,
    OPTION_RANGE,
    OPTION_NO_LEGEND,
    OPTION_NO_MARKS,
    OPTION_KIND,
    OPTION_NAME,
    OPTION_ANCHORED,
    OPTION_FROM,
    OPTION_WITHIN,
    OPTION_SEEDS,
    OPTION_WHERE,
    OPTION_RADIUS,
    OPTION_LIMIT,
    OPTION_AREA,
    OPTION_AT,
    OPTION_STEP,
    OPTION_ZOOM,
    OPTION_SIZE,
    OPTION_ASPECT,
    OPTION_HEIGHT,
    OPTION_HEADING,
    OPTION_PITCH,
    OPTION_FOV,
    OPTION_SUN,
    OPTION_VISIBILITY,
    OPTION_LEVEL,
    OPTION_Z,
    OPTION_SECTION,
    OPTION_APPROXIMATE,
    OPTION_EXACT,
    OPTION_SEED,
    OPTION_TRAIT,
    OPTION_INPUT,
    OPTION_EDITS,
    OPTION_TILESET,
    OPTION_THREADS,
    OPTION_ISA,
    OPTION_JSON,
    OPTION_HELP,
    OPTION_COUNT,
} option_id;

typedef uint64_t option_set;
_Static_assert(OPTION_COUNT <= 64, "each option has a bit");
#define OPTION_BIT(id) ((option_set)1 << (id))

/// What every command that reads a recipe takes.
#define WORLD_OPTIONS                                                                              \
    (OPTION_BIT(OPTION_SEED) | OPTION_BIT(OPTION_TRAIT) | OPTION_BIT(OPTION_INPUT) |               \
     OPTION_BIT(OPTION_THREADS) | OPTION_BIT(OPTION_ISA) | OPTION_BIT(OPTION_JSON))

/// What every command that samples a grid takes.
#define GRID_OPTIONS                                                                               \
    (OPTION_BIT(OPTION_AREA) | OPTION_BIT(OPTION_STEP) | OPTION_BIT(OPTION_APPROXIMATE))

typedef enum sample_format { FORMAT_CSV, FORMAT_F32, FORMAT_NPY, FORMAT_COUNT } sample_format;
extern const char *const FORMAT_NAMES[FORMAT_COUNT];

/// One NAME=VALUE.
typedef struct assignment {
    char *name;
    const char *text;
    double number;
} assignment;

typedef struct assignments {
    assignment *items;
    uint32_t count;
} assignments;

enum { MOST_PATHS = 16 };

typedef struct path_list {
    const char *items[MOST_PATHS];
    uint32_t count;
} path_list;

/// X,Y or the word spawn; on a ring, also X alone.
typedef struct place {
    bool is_spawn;
    bool lacks_y;
    double xy[2];
} place;

/// A value is zero unless its option was given.
typedef struct options {
    option_set given;
    const char *recipe;
    const char *subject; ///< The argument after the recipe.
    const char *output;
    const char *channel;
    const char *seed;
    const char *name;
    const char *where;
    const char *edit;
    const char *edits;
    const char *preview;
    const char *pieces;
    const char *endpoint;
    const char *model;
    const char *embedding_model;
    const char *embedding_endpoint;
    const struct export_target *target;
    uint32_t tile;
    uint32_t instances; ///< An export_instances.
    uint32_t nodes;
    uint64_t shard[2]; ///< I and N.
    double heights[2];
    double measured[2];
    uint32_t timeout;
    uint64_t seeds[2]; ///< The first and the last.
    fwl_kind kind;
    place from;
    place at;
    double within;
    double radius;
    sample_format format;
    double range[2];
    double area[4];
    double step;
    double z;
    double section[4]; ///< The x and y of each end.
    double aspect;
    double height;
    double heading;
    double pitch;
    double fov;
    double sun[2]; ///< Its bearing and elevation.
    double visibility;
    uint32_t size;
    uint32_t zoom;
    uint32_t level;
    uint32_t limit;
    uint32_t threads;
    fwl_isa isa;
    assignments traits;
    assignments inputs;
    path_list tilesets;
    /// For `prompt --preview`: the options of a view, `size` wide, to draw beside a map.
    const struct options *beside;
} options;

typedef struct option_spec {
    const char *name;
    const char *short_name;
    const char *value_name; ///< NULL for a switch.
    const char *help;
    /// Stores a value in its member of `options`, or says what is wrong with it. NULL for a switch.
    bool (*parse)(const struct option_spec *spec, const char *text, void *member);
    size_t offset;       ///< Of that member.
    double limits[2];    ///< Of a number.
    const char *choices; ///< For completion: words with spaces between. May be NULL.
} option_spec;

/// Drives both parsing and help, in the order of option_id.
extern const option_spec OPTION_TABLE[OPTION_COUNT];

void options_release(options *parsed);

/// @return false, having said that they both `do_this`, if both options were given.
bool check_exclusive(const options *given, option_id one, option_id other, const char *do_this);

static inline bool has_option(const options *parsed, option_id id) {
    return (parsed->given & OPTION_BIT(id)) != 0;
}

#endif
