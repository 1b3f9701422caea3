// Every option: its name, its help, and how its value is read.
#include "cli/options.h"

#include "cli/feature_text.h"
#include "cli/number_input.h"
#include "common/message.h"
#include "export/export.h"
#include "platform/text.h"

#include <ctype.h>
#include <errno.h>
#include <float.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum {
    MAX_THREADS = 1024,
    MAX_SIZE = 1000000,
    MAX_ZOOM = 256,
    MAX_TIMEOUT = 86400,
    MAX_RADIUS = 65536,
    MAX_REACH = 1000000000
};

const char *const FORMAT_NAMES[FORMAT_COUNT] = {"csv", "f32", "npy"};

static bool parse_text(const option_spec *spec, const char *text, void *member) {
    (void)spec;
    *(const char **)member = text;
    return true;
}

static bool read_limited(const option_spec *spec, const char *text, double *number) {
    return read_numbers(text, number, 1) && *number >= spec->limits[0] &&
           *number <= spec->limits[1];
}

static bool parse_count(const option_spec *spec, const char *text, void *member) {
    double number = 0;
    if (!read_limited(spec, text, &number) || number != floor(number)) {
        return fail("%s takes a whole number from %.0f to %.0f, not \"%s\"%s", spec->name,
                    spec->limits[0], spec->limits[1], text, number_advice(text, 1));
    }
    *(uint32_t *)member = (uint32_t)number;
    return true;
}

static bool parse_distance(const option_spec *spec, const char *text, void *member) {
    return read_limited(spec, text, member) ||
           fail("%s takes a number from %.10g to %.10g, not \"%s\"%s", spec->name, spec->limits[0],
                spec->limits[1], text, number_advice(text, 1));
}

static bool parse_place(const option_spec *spec, const char *text, void *member) {
    place *where = member;
    *where = (place){.is_spawn = strcasecmp(text, "spawn") == 0};
    where->lacks_y = read_numbers(text, where->xy, 1);
    return where->is_spawn || where->lacks_y || read_numbers(text, where->xy, 2) ||
           fail("%s takes X,Y or spawn, or on a ring X, not \"%s\"%s", spec->name, text,
                number_advice(text, 2));
}

static bool parse_area(const option_spec *spec, const char *text, void *member) {
    double *area = member;
    if (!read_numbers(text, area, 4)) {
        return fail("%s takes four numbers, X,Y,W,H, not \"%s\"%s", spec->name, text,
                    number_advice(text, 4));
    }
    return (area[2] > 0 && area[3] > 0) ||
           fail("%s needs a width and height above 0, not \"%s\"", spec->name, text);
}

static bool parse_section(const option_spec *spec, const char *text, void *member) {
    double *line = member;
    if (!read_numbers(text, line, 4)) {
        return fail("%s takes four numbers, X1,Y1,X2,Y2, not \"%s\"%s", spec->name, text,
                    number_advice(text, 4));
    }
    for (int i = 0; i < 4; i++) {
        if (fabs(line[i]) > FWL_MAX_COORDINATE) {
            return fail("%s reaches past the edge of the world, %g units from the origin",
                        spec->name, FWL_MAX_COORDINATE);
        }
    }
    return line[0] != line[2] || line[1] != line[3] ||
           fail("%s needs two different ends, not \"%s\"", spec->name, text);
}

static bool parse_range(const option_spec *spec, const char *text, void *member) {
    double *range = member;
    return (read_numbers(text, range, 2) && range[0] < range[1] && isfinite(range[1] - range[0])) ||
           fail("%s takes LO,HI with LO below HI, not \"%s\"%s", spec->name, text,
                number_advice(text, 2));
}

static bool parse_heights(const option_spec *spec, const char *text, void *member) {
    const double *ends = member;
    return parse_range(spec, text, member) &&
           (fmax(-ends[0], ends[1]) <= FLT_MAX ||
            fail("%s must fit 32-bit floats, and \"%s\" does not", spec->name, text));
}

static bool parse_measured(const option_spec *spec, const char *text, void *member) {
    double *ends = member;
    return (read_numbers(text, ends, 2) && ends[0] <= ends[1] &&
            fmax(-ends[0], ends[1]) <= FLT_MAX) ||
           fail("%s takes LO,HI as --measure prints them, not \"%s\"", spec->name, text);
}

/// @return What follows the digits, or NULL if they are not a seed.
static const char *read_seed(const char *text, uint64_t *seed) {
    char *end = NULL;
    errno = 0;
    *seed = strtoull(text, &end, 10);
    return isdigit((unsigned char)text[0]) && errno == 0 ? end : NULL;
}

/// Reads two whole numbers, and nothing else but `separator` between them.
static bool read_pair(const char *text, const char *separator, uint64_t pair[2]) {
    size_t length = strlen(separator);
    const char *rest = read_seed(text, &pair[0]);
    rest =
        rest && strncmp(rest, separator, length) == 0 ? read_seed(rest + length, &pair[1]) : NULL;
    return rest && !*rest && pair[0] <= pair[1];
}

static bool parse_aspect(const option_spec *spec, const char *text, void *member) {
    const double most = 16;
    char *end = NULL;
    double aspect = strtod(text, &end);
    if (*end == ':') {
        aspect /= strtod(end + 1, &end);
    }
    *(double *)member = aspect;
    return (!*end && aspect >= 1 / most && aspect <= most) ||
           fail("%s takes W:H from 1:16 to 16:1, such as 4:3, not \"%s\"", spec->name, text);
}

static bool parse_sun(const option_spec *spec, const char *text, void *member) {
    double *sun = member;
    return (read_numbers(text, sun, 2) && fabs(sun[0]) <= 360 && sun[1] >= 1 && sun[1] <= 90) ||
           fail("%s takes a bearing from -360 to 360 and an elevation from 1 to 90, such as "
                "225,30, not \"%s\"%s",
                spec->name, text, number_advice(text, 2));
}

static bool parse_shard(const option_spec *spec, const char *text, void *member) {
    uint64_t *shard = member;
    return (read_pair(text, "/", shard) && shard[1] > 0 && shard[1] <= UINT32_MAX) ||
           fail("%s takes I/N with I from 1 to N, such as 2/8, not \"%s\"", spec->name, text);
}

static bool parse_seeds(const option_spec *spec, const char *text, void *member) {
    return read_pair(text, "..", member) ||
           fail("%s takes A..B, from 0 to 2^64-1 with A not above B, not \"%s\"", spec->name, text);
}

static bool parse_format(const option_spec *spec, const char *text, void *member) {
    for (sample_format format = 0; format < FORMAT_COUNT; format++) {
        if (strcasecmp(text, FORMAT_NAMES[format]) == 0) {
            *(sample_format *)member = format;
            return true;
        }
    }
    return fail("%s takes csv, f32 or npy, not \"%s\"", spec->name, text);
}

static bool parse_kind(const option_spec *spec, const char *text, void *member) {
    static const fwl_kind kinds[] = {FWL_KIND_STRUCTURE, FWL_KIND_RESOURCE, FWL_KIND_SEGMENT,
                                     FWL_KIND_RIVER,     FWL_KIND_ROAD,     FWL_KIND_CAVE};
    for (size_t i = 0; i < sizeof kinds / sizeof *kinds; i++) {
        if (strcasecmp(text, kind_name(kinds[i])) == 0) {
            *(fwl_kind *)member = kinds[i];
            return true;
        }
    }
    return fail("%s takes cave, river, road, segment, structure or resource, not \"%s\"",
                spec->name, text);
}

static bool parse_target(const option_spec *spec, const char *text, void *member) {
    const char *nearest = NULL;
    for (const export_target *const *each = EXPORT_TARGETS; *each; each++) {
        if (strcasecmp(text, (*each)->name) == 0) {
            *(const export_target **)member = *each;
            return true;
        }
        nearest = fwl_nearer_name(text, nearest, (*each)->name);
    }
    return fail("%s takes " EXPORT_TARGET_NAMES ", not \"%s\"%s", spec->name, text,
                did_you_mean(nearest).text);
}

static bool parse_instances(const option_spec *spec, const char *text, void *member) {
    for (uint32_t each = INSTANCES_NONE; each <= INSTANCES_ALL; each++) {
        if (strcmp(text, EXPORT_INSTANCES_NAMES[each]) == 0) {
            *(uint32_t *)member = each;
            return true;
        }
    }
    return fail("%s takes all, structures or none, not \"%s\"", spec->name, text);
}

static bool parse_isa(const option_spec *spec, const char *text, void *member) {
    const char *nearest = NULL;
    for (fwl_isa isa = FWL_ISA_BEST; fwl_isa_name(isa); isa++) {
        if (strcasecmp(text, fwl_isa_name(isa)) == 0) {
            *(fwl_isa *)member = isa;
            return true;
        }
        nearest = fwl_nearer_name(text, nearest, fwl_isa_name(isa));
    }
    return fail("unknown instruction set \"%s\" for %s%s", text, spec->name,
                did_you_mean(nearest).text);
}

/// Adds NAME=VALUE to the list, in place of an earlier value for that name.
static bool assign(assignments *list, const char *text, double number) {
    size_t length = strcspn(text, "=");
    assignment *items = realloc(list->items, (list->count + 1) * sizeof *items);
    if (!items) {
        return fail_out_of_memory();
    }
    list->items = items;
    char *name = copy_prefix(text, length);
    if (!name) {
        return fail_out_of_memory();
    }
    uint32_t index = 0;
    while (index < list->count && strcmp(items[index].name, name) != 0) {
        index++;
    }
    if (index < list->count) {
        free(items[index].name);
    } else {
        list->count++;
    }
    items[index] = (assignment){.name = name, .text = text + length + 1, .number = number};
    return true;
}

static bool parse_trait(const option_spec *spec, const char *text, void *member) {
    const char *equals = strchr(text, '=');
    double number = 0;
    if (!equals || equals == text || !read_numbers(equals + 1, &number, 1)) {
        return fail("%s takes NAME=NUMBER, not \"%s\"%s", spec->name, text, number_advice(text, 1));
    }
    return assign(member, text, number);
}

static bool parse_input(const option_spec *spec, const char *text, void *member) {
    const char *equals = strchr(text, '=');
    if (!equals || equals == text || !equals[1]) {
        return fail("%s takes NAME=FILE.png, not \"%s\"", spec->name, text);
    }
    return assign(member, text, 0);
}

static bool parse_paths(const option_spec *spec, const char *text, void *member) {
    path_list *list = member;
    if (list->count == MOST_PATHS) {
        return fail("%s may be given %d times", spec->name, MOST_PATHS);
    }
    list->items[list->count++] = text;
    return true;
}

#define READ(type, member) .parse = parse_##type, .offset = offsetof(options, member)

const option_spec OPTION_TABLE[OPTION_COUNT] = {
    [OPTION_OUTPUT] = {"--output", "-o", "FILE", "where to write; - is standard output",
                       READ(text, output)},
    [OPTION_FORCE] = {"--force", NULL, NULL, "replace an earlier recipe or export", .parse = NULL},
    [OPTION_EDIT] = {"--edit", NULL, "RECIPE", "change this recipe, and leave the rest of it",
                     READ(text, edit)},
    [OPTION_PREVIEW] = {"--preview", NULL, "F.png", "also draw the world, at --seed",
                        READ(text, preview)},
    [OPTION_PIECES] = {"--pieces", NULL, "FOLDER", "add your own pieces to the library",
                       READ(text, pieces)},
    [OPTION_ENDPOINT] = {"--endpoint", NULL, "URL", "an OpenAI-compatible server",
                         READ(text, endpoint)},
    [OPTION_MODEL] = {"--model", NULL, "NAME", "its model (default: the server's choice)",
                      READ(text, model)},
    [OPTION_EMBEDDING_MODEL] = {"--embedding-model", NULL, "M",
                                "also retrieve by this model's embeddings",
                                READ(text, embedding_model)},
    [OPTION_EMBEDDING_ENDPOINT] = {"--embedding-endpoint", NULL, "URL",
                                   "its server (default: --endpoint)",
                                   READ(text, embedding_endpoint)},
    [OPTION_TIMEOUT] = {"--timeout", NULL, "SECONDS", "for each reply (default: 300)",
                        READ(count, timeout), .limits = {1, MAX_TIMEOUT}},
    [OPTION_NO_MODEL] = {"--no-model", NULL, NULL, "use no language model, even if one is named",
                         .parse = NULL},
    [OPTION_NO_RETRIEVAL] = {"--no-retrieval", NULL, NULL, "show the model no pieces",
                             .parse = NULL},
    [OPTION_TO] = {"--to", NULL, "TARGET", EXPORT_TARGET_NAMES, READ(target, target),
                   .choices = "unity unreal godot gltf tiled png16"},
    [OPTION_TILE] = {"--tile", NULL, "N", "samples on a side of each tile", READ(count, tile),
                     .limits = {2, MAX_SIZE}},
    [OPTION_INSTANCES] = {"--instances", NULL, "WHICH",
                          "all, structures or none (default: by the area)",
                          READ(instances, instances), .choices = "all structures none"},
    [OPTION_NODES] = {"--nodes", NULL, "N", "resources in a glTF tile that are not instanced",
                      READ(count, nodes), .limits = {0, EXPORT_MOST_NODES}},
    [OPTION_HEIGHTS] = {"--heights", NULL, "LO,HI", "the height range (default: measure it)",
                        READ(heights, heights)},
    [OPTION_MEASURE] = {"--measure", NULL, NULL,
                        "only print this shard's lowest and highest height", .parse = NULL},
    [OPTION_MEASURED] = {"--measured", NULL, "LO,HI", "those of all shards, in place of measuring",
                         READ(measured, measured)},
    [OPTION_SHARD] = {"--shard", NULL, "I/N", "write only share I of N of the tiles",
                      READ(shard, shard)},
    [OPTION_DRY_RUN] = {"--dry-run", NULL, NULL, "measure and report, but write nothing",
                        .parse = NULL},
    [OPTION_CHANNEL] = {"--channel", NULL, "NAME", "height, slope, biome, water, a field, ...",
                        READ(text, channel),
                        .choices = "height base_height slope water biome base_biome tile flow "
                                   "river_distance density block"},
    [OPTION_FORMAT] = {"--format", NULL, "FORMAT",
                       "csv, f32 or npy (default: FILE's extension, or csv)", READ(format, format),
                       .choices = "csv f32 npy"},
    [OPTION_RANGE] = {"--range", NULL, "LO,HI", "the ends of a channel's colour ramp",
                      READ(range, range)},
    [OPTION_NO_LEGEND] = {"--no-legend", NULL, NULL, "only the map: one pixel per sample",
                          .parse = NULL},
    [OPTION_NO_MARKS] = {"--no-marks", NULL, NULL, "leave out the marks, and the axes of a section",
                         .parse = NULL},
    [OPTION_KIND] = {"--kind", NULL, "KIND", "structure, resource, segment, river, road or cave",
                     READ(kind, kind), .choices = "structure resource segment river road cave"},
    [OPTION_NAME] = {"--name", NULL, "NAME", "one structure, resource, segment or cave",
                     READ(text, name)},
    [OPTION_ANCHORED] = {"--anchored", NULL, NULL, "only those whose anchor is in the area",
                         .parse = NULL},
    [OPTION_FROM] = {"--from", NULL, "X,Y|spawn",
                     "where to start (default: 0,0); on a ring, X will do", READ(place, from)},
    [OPTION_WITHIN] = {"--within", NULL, "N", "how far to look (default: 8192; on a ring, 1000000)",
                       READ(distance, within), .limits = {1, MAX_REACH}},
    [OPTION_SEEDS] = {"--seeds", NULL, "A..B", "the seeds to try, both ends included",
                      READ(seeds, seeds)},
    [OPTION_WHERE] = {"--where", NULL, "EXPR", "what a world must satisfy", READ(text, where)},
    [OPTION_RADIUS] = {"--radius", NULL, "N", "units around the spawn (default: the recipe's)",
                       READ(distance, radius), .limits = {1, MAX_RADIUS}},
    [OPTION_LIMIT] = {"--limit", NULL, "N", "stop after this many matches", READ(count, limit),
                      .limits = {1, UINT32_MAX}},
    [OPTION_AT] = {"--at", NULL, "X,Y|spawn", "where to stand, or the middle of the area",
                   READ(place, at)},
    [OPTION_ZOOM] = {"--zoom", NULL, "N", "pixels per tile; sprites show from 4", READ(count, zoom),
                     .limits = {1, MAX_ZOOM}},
    [OPTION_LEVEL] = {"--level", NULL, "N", "0 is the surface, 1 the first level under it",
                      READ(count, level), .limits = {0, UINT32_MAX}},
    [OPTION_Z] = {"--z", NULL, "Z", "a level slice through the world at this height",
                  READ(distance, z), .limits = {-FWL_MAX_COORDINATE, FWL_MAX_COORDINATE}},
    [OPTION_SECTION] = {"--section", NULL, "X1,Y1,X2,Y2", "a cross-section between two points",
                        READ(section, section)},
    [OPTION_AREA] = {"--area", NULL, "X,Y,W,H", "south-west corner, width and height, in units",
                     READ(area, area)},
    [OPTION_STEP] = {"--step", NULL, "N", "units between samples (default with --area: 1)",
                     READ(distance, step), .limits = {FWL_MIN_STEP, FWL_MAX_COORDINATE}},
    [OPTION_SIZE] = {"--size", NULL, "N", "pixels on the longer side", READ(count, size),
                     .limits = {1, MAX_SIZE}},
    [OPTION_ASPECT] = {"--aspect", NULL, "W:H", "the picture's shape (default: 16:9)",
                       READ(aspect, aspect)},
    [OPTION_HEIGHT] = {"--height", NULL, "N", "of the eye above the ground or water (default: 2)",
                       READ(distance, height), .limits = {0.1, 100000}},
    [OPTION_HEADING] = {"--heading", NULL, "DEGREES", "clockwise from north (default: 0)",
                        READ(distance, heading), .limits = {-360, 360}},
    [OPTION_PITCH] = {"--pitch", NULL, "DEGREES",
                      "up from level; -90 is straight down (default: 0)", READ(distance, pitch),
                      .limits = {-90, 90}},
    [OPTION_FOV] = {"--fov", NULL, "DEGREES", "field of view along the longer side (default: 65)",
                    READ(distance, fov), .limits = {5, 140}},
    [OPTION_SUN] = {"--sun", NULL, "BEARING,UP", "in degrees (default: on the left, 24 up)",
                    READ(sun, sun)},
    [OPTION_VISIBILITY] = {"--visibility", NULL, "N",
                           "where haze hides everything (default: 36000)",
                           READ(distance, visibility), .limits = {100, 1000000}},
    [OPTION_APPROXIMATE] = {"--approximate", NULL, NULL,
                            "leave out what the step cannot show: fast", .parse = NULL},
    [OPTION_EXACT] = {"--exact", NULL, NULL, "find rivers however wide the area", .parse = NULL},
    [OPTION_SEED] = {"--seed", NULL, "SEED", "0 to 2^64-1, any text, or random (default: 1)",
                     READ(text, seed)},
    [OPTION_TRAIT] = {"--trait", NULL, "NAME=VALUE", "pin one of the recipe's traits; repeatable",
                      READ(trait, traits)},
    [OPTION_INPUT] = {"--input", NULL, "NAME=F.png", "give an input its raster; repeatable",
                      READ(input, inputs)},
    [OPTION_EDITS] = {"--edits", NULL, "FILE", "show the edits that a game saved",
                      READ(text, edits)},
    [OPTION_TILESET] = {"--tileset", NULL, "FILE", "a Tiled tileset, not the recipe's; repeatable",
                        READ(paths, tilesets)},
    [OPTION_THREADS] = {"--threads", NULL, "N", "worker threads (default: every core, up to 64)",
                        READ(count, threads), .limits = {1, MAX_THREADS}},
    [OPTION_ISA] = {"--isa", NULL, "NAME", "scalar, sse2, avx2, avx512 or neon (default: best)",
                    READ(isa, isa), .choices = "best scalar sse2 avx2 avx512 neon"},
    [OPTION_JSON] = {"--json", NULL, NULL, "print the result as JSON", .parse = NULL},
    [OPTION_HELP] = {"--help", "-h", NULL, "show this help", .parse = NULL},
};

bool check_exclusive(const options *given, option_id one, option_id other, const char *do_this) {
    return !has_option(given, one) || !has_option(given, other) ||
           fail("%s and %s both %s; give one", OPTION_TABLE[one].name, OPTION_TABLE[other].name,
                do_this);
}

static void release_assignments(assignments *list) {
    for (uint32_t i = 0; i < list->count; i++) {
        free(list->items[i].name);
    }
    free(list->items);
}

void options_release(options *parsed) {
    release_assignments(&parsed->traits);
    release_assignments(&parsed->inputs);
}
