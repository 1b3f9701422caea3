// Every option: its name, its help, and how its value is read.
#include "cli/options.h"

#include "cli/feature_text.h"
#include "cli/nearest.h"
#include "cli/typed.h"
#include "common/message.h"
#include "export/export.h"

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

static bool read_count(const char *option, const char *text, uint32_t least, uint32_t most,
                       uint32_t *count) {
    double number = 0;
    if (!read_numbers(text, &number, 1) || number < least || number > most ||
        number != floor(number)) {
        return fail("%s takes a whole number from %u to %u, not \"%s\"%s", option, least, most,
                    text, number_advice(text, 1));
    }
    *count = (uint32_t)number;
    return true;
}

static bool read_distance(const char *option, const char *text, double most, double *distance) {
    if (!read_numbers(text, distance, 1) || *distance < 1 || *distance > most) {
        return fail("%s takes a number from 1 to %.0f, not \"%s\"%s", option, most, text,
                    number_advice(text, 1));
    }
    return true;
}

static bool read_place(const char *option, const char *text, place *where) {
    *where = (place){.is_spawn = strcasecmp(text, "spawn") == 0};
    where->lacks_y = read_numbers(text, where->xy, 1);
    return where->is_spawn || where->lacks_y || read_numbers(text, where->xy, 2) ||
           fail("%s takes X,Y or spawn, or on a ring X, not \"%s\"%s", option, text,
                number_advice(text, 2));
}

/// @return What follows the digits, or NULL if they are not a seed.
static const char *read_seed(const char *text, uint64_t *seed) {
    char *end = NULL;
    errno = 0;
    *seed = strtoull(text, &end, 10);
    return isdigit((unsigned char)text[0]) && errno == 0 ? end : NULL;
}

/// Adds NAME=VALUE to the list, in place of an earlier value for that name.
static bool assign(assignments *list, const char *text, double number) {
    size_t length = strcspn(text, "=");
    assignment *items = realloc(list->items, (list->count + 1) * sizeof *items);
    if (!items) {
        return fail_out_of_memory();
    }
    list->items = items;
    char *name = strndup(text, length);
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

#define TEXT_OPTION(member)                                                                        \
    static bool parse_##member(options *parsed, const char *value) {                               \
        parsed->member = value;                                                                    \
        return true;                                                                               \
    }

TEXT_OPTION(output)
TEXT_OPTION(channel)
TEXT_OPTION(seed)
TEXT_OPTION(name)
TEXT_OPTION(where)
TEXT_OPTION(edit)
TEXT_OPTION(preview)
TEXT_OPTION(pieces)
TEXT_OPTION(endpoint)
TEXT_OPTION(model)
TEXT_OPTION(embedding_model)
TEXT_OPTION(embedding_endpoint)

static bool parse_timeout(options *parsed, const char *value) {
    return read_count("--timeout", value, 1, MAX_TIMEOUT, &parsed->timeout);
}

static bool parse_format(options *parsed, const char *value) {
    for (int format = 0; format < FORMAT_COUNT; format++) {
        if (strcasecmp(value, FORMAT_NAMES[format]) == 0) {
            parsed->format = (sample_format)format;
            return true;
        }
    }
    return fail("--format takes csv, f32 or npy, not \"%s\"", value);
}

static bool read_range(const char *option, const char *text, double range[2]) {
    if (!read_numbers(text, range, 2) || range[0] >= range[1] || !isfinite(range[1] - range[0])) {
        return fail("%s takes LO,HI with LO below HI, not \"%s\"%s", option, text,
                    number_advice(text, 2));
    }
    return true;
}

static bool parse_range(options *parsed, const char *value) {
    return read_range("--range", value, parsed->range);
}

static bool parse_heights(options *parsed, const char *value) {
    return read_range("--heights", value, parsed->heights) &&
           (fmax(-parsed->heights[0], parsed->heights[1]) <= FLT_MAX ||
            fail("--heights must fit 32-bit floats, and \"%s\" does not", value));
}

static bool parse_measured(options *parsed, const char *value) {
    double *ends = parsed->measured;
    return (read_numbers(value, ends, 2) && ends[0] <= ends[1] &&
            fmax(-ends[0], ends[1]) <= FLT_MAX) ||
           fail("--measured takes LO,HI as --measure prints them, not \"%s\"", value);
}

static bool parse_to(options *parsed, const char *value) {
    nearest search = {.word = value};
    for (const export_target *const *each = EXPORT_TARGETS; *each; each++) {
        if (strcasecmp(value, (*each)->name) == 0) {
            parsed->target = *each;
            return true;
        }
        nearest_offer(&search, (*each)->name);
    }
    return fail("--to takes " EXPORT_TARGET_NAMES ", not \"%s\"%s", value, nearest_hint(&search));
}

static bool parse_tile(options *parsed, const char *value) {
    return read_count("--tile", value, 2, MAX_SIZE, &parsed->tile);
}

static bool parse_shard(options *parsed, const char *value) {
    uint64_t index = 0;
    uint64_t count = 0;
    const char *rest = read_seed(value, &index);
    rest = rest && *rest == '/' ? read_seed(rest + 1, &count) : NULL;
    if (!rest || *rest || count == 0 || count > UINT32_MAX || index > count) {
        return fail("--shard takes I/N with I from 1 to N, such as 2/8, not \"%s\"", value);
    }
    parsed->shard[0] = (uint32_t)index;
    parsed->shard[1] = (uint32_t)count;
    return true;
}

static bool parse_area(options *parsed, const char *value) {
    if (!read_numbers(value, parsed->area, 4)) {
        return fail("--area takes four numbers, X,Y,W,H, not \"%s\"%s", value,
                    number_advice(value, 4));
    }
    if (parsed->area[2] <= 0 || parsed->area[3] <= 0) {
        return fail("--area needs a width and height above 0, not \"%s\"", value);
    }
    return true;
}

static bool parse_step(options *parsed, const char *value) {
    if (!read_numbers(value, &parsed->step, 1) || parsed->step < FWL_MIN_STEP ||
        parsed->step > FWL_MAX_COORDINATE) {
        return fail("--step takes a number from %.8g to %g, not \"%s\"%s", FWL_MIN_STEP,
                    FWL_MAX_COORDINATE, value, number_advice(value, 1));
    }
    return true;
}

static bool parse_size(options *parsed, const char *value) {
    return read_count("--size", value, 1, MAX_SIZE, &parsed->size);
}

static bool parse_zoom(options *parsed, const char *value) {
    return read_count("--zoom", value, 1, MAX_ZOOM, &parsed->zoom);
}

static bool parse_level(options *parsed, const char *value) {
    return read_count("--level", value, 0, UINT32_MAX, &parsed->level);
}

static bool parse_limit(options *parsed, const char *value) {
    return read_count("--limit", value, 1, UINT32_MAX, &parsed->limit);
}

static bool parse_within(options *parsed, const char *value) {
    return read_distance("--within", value, MAX_REACH, &parsed->within);
}

static bool parse_radius(options *parsed, const char *value) {
    return read_distance("--radius", value, MAX_RADIUS, &parsed->radius);
}

static bool parse_from(options *parsed, const char *value) {
    return read_place("--from", value, &parsed->from);
}

static bool parse_at(options *parsed, const char *value) {
    return read_place("--at", value, &parsed->at);
}

static bool parse_kind(options *parsed, const char *value) {
    static const fwl_kind kinds[] = {FWL_KIND_STRUCTURE, FWL_KIND_RESOURCE, FWL_KIND_SEGMENT,
                                     FWL_KIND_RIVER};
    for (size_t i = 0; i < sizeof kinds / sizeof *kinds; i++) {
        if (strcasecmp(value, kind_name(kinds[i])) == 0) {
            parsed->kind = kinds[i];
            return true;
        }
    }
    return fail("--kind takes river, segment, structure or resource, not \"%s\"", value);
}

static bool parse_seeds(options *parsed, const char *value) {
    const char *rest = read_seed(value, &parsed->seeds[0]);
    rest = rest && strncmp(rest, "..", 2) == 0 ? read_seed(rest + 2, &parsed->seeds[1]) : NULL;
    if (!rest || *rest || parsed->seeds[0] > parsed->seeds[1]) {
        return fail("--seeds takes A..B, from 0 to 2^64-1 with A not above B, not \"%s\"", value);
    }
    return true;
}

static bool parse_threads(options *parsed, const char *value) {
    return read_count("--threads", value, 1, MAX_THREADS, &parsed->threads);
}

static bool parse_trait(options *parsed, const char *value) {
    const char *equals = strchr(value, '=');
    double number = 0;
    if (!equals || equals == value || !read_numbers(equals + 1, &number, 1)) {
        return fail("--trait takes NAME=NUMBER, not \"%s\"%s", value, number_advice(value, 1));
    }
    return assign(&parsed->traits, value, number);
}

static bool parse_input(options *parsed, const char *value) {
    const char *equals = strchr(value, '=');
    if (!equals || equals == value || !equals[1]) {
        return fail("--input takes NAME=FILE.png, not \"%s\"", value);
    }
    return assign(&parsed->inputs, value, 0);
}

static bool parse_isa(options *parsed, const char *value) {
    nearest search = {.word = value};
    for (fwl_isa isa = FWL_ISA_BEST; fwl_isa_name(isa); isa++) {
        if (strcasecmp(value, fwl_isa_name(isa)) == 0) {
            parsed->isa = isa;
            return true;
        }
        nearest_offer(&search, fwl_isa_name(isa));
    }
    return fail("unknown instruction set \"%s\" for --isa%s", value, nearest_hint(&search));
}

const option_spec OPTION_TABLE[OPTION_COUNT] = {
    [OPTION_OUTPUT] = {"--output", "-o", "FILE", "where to write; - is standard output",
                       .parse = parse_output},
    [OPTION_FORCE] = {"--force", NULL, NULL, "replace an earlier recipe or export", .parse = NULL},
    [OPTION_EDIT] = {"--edit", NULL, "RECIPE", "change this recipe, and leave the rest of it",
                     .parse = parse_edit},
    [OPTION_PREVIEW] = {"--preview", NULL, "F.png", "also draw the world, at --seed",
                        .parse = parse_preview},
    [OPTION_PIECES] = {"--pieces", NULL, "FOLDER", "add your own pieces to the library",
                       .parse = parse_pieces},
    [OPTION_ENDPOINT] = {"--endpoint", NULL, "URL", "an OpenAI-compatible server",
                         .parse = parse_endpoint},
    [OPTION_MODEL] = {"--model", NULL, "NAME", "its model (default: the server's choice)",
                      .parse = parse_model},
    [OPTION_EMBEDDING_MODEL] = {"--embedding-model", NULL, "M",
                                "also retrieve by this model's embeddings",
                                .parse = parse_embedding_model},
    [OPTION_EMBEDDING_ENDPOINT] = {"--embedding-endpoint", NULL, "URL",
                                   "its server (default: --endpoint)",
                                   .parse = parse_embedding_endpoint},
    [OPTION_TIMEOUT] = {"--timeout", NULL, "SECONDS", "for each reply (default: 300)",
                        .parse = parse_timeout},
    [OPTION_NO_MODEL] = {"--no-model", NULL, NULL, "use no language model, even if one is named",
                         .parse = NULL},
    [OPTION_NO_RETRIEVAL] = {"--no-retrieval", NULL, NULL, "show the model no pieces",
                             .parse = NULL},
    [OPTION_TO] = {"--to", NULL, "TARGET", EXPORT_TARGET_NAMES, .parse = parse_to,
                   .choices = "unity unreal godot gltf tiled png16"},
    [OPTION_TILE] = {"--tile", NULL, "N", "samples on a side of each tile", .parse = parse_tile},
    [OPTION_HEIGHTS] = {"--heights", NULL, "LO,HI", "the height range (default: measure it)",
                        .parse = parse_heights},
    [OPTION_MEASURE] = {"--measure", NULL, NULL,
                        "only print this shard's lowest and highest height", .parse = NULL},
    [OPTION_MEASURED] = {"--measured", NULL, "LO,HI", "those of all shards, in place of measuring",
                         .parse = parse_measured},
    [OPTION_SHARD] = {"--shard", NULL, "I/N", "write only share I of N of the tiles",
                      .parse = parse_shard},
    [OPTION_DRY_RUN] = {"--dry-run", NULL, NULL, "measure and report, but write nothing",
                        .parse = NULL},
    [OPTION_CHANNEL] =
        {"--channel", NULL, "NAME", "height, slope, biome, water, a field, ...",
         .parse = parse_channel,
         .choices = "height base_height slope water biome base_biome tile flow river_distance"},
    [OPTION_FORMAT] = {"--format", NULL, "FORMAT",
                       "csv, f32 or npy (default: FILE's extension, or csv)", .parse = parse_format,
                       .choices = "csv f32 npy"},
    [OPTION_RANGE] = {"--range", NULL, "LO,HI", "the ends of a channel's colour ramp",
                      .parse = parse_range},
    [OPTION_NO_LEGEND] = {"--no-legend", NULL, NULL, "only the map: one pixel per sample",
                          .parse = NULL},
    [OPTION_NO_MARKS] = {"--no-marks", NULL, NULL, "do not mark structures, segments and the spawn",
                         .parse = NULL},
    [OPTION_KIND] = {"--kind", NULL, "KIND", "structure, resource, segment or river",
                     .parse = parse_kind, .choices = "structure resource segment river"},
    [OPTION_NAME] = {"--name", NULL, "NAME", "only this structure, resource or type of segment",
                     .parse = parse_name},
    [OPTION_ANCHORED] = {"--anchored", NULL, NULL, "only those whose anchor is in the area",
                         .parse = NULL},
    [OPTION_FROM] = {"--from", NULL, "X,Y|spawn",
                     "where to start (default: 0,0); on a ring, X will do", .parse = parse_from},
    [OPTION_WITHIN] = {"--within", NULL, "N", "how far to look (default: 8192; on a ring, 1000000)",
                       .parse = parse_within},
    [OPTION_SEEDS] = {"--seeds", NULL, "A..B", "the seeds to try, both ends included",
                      .parse = parse_seeds},
    [OPTION_WHERE] = {"--where", NULL, "EXPR", "what a world must satisfy", .parse = parse_where},
    [OPTION_RADIUS] = {"--radius", NULL, "N", "units around the spawn (default: the recipe's)",
                       .parse = parse_radius},
    [OPTION_LIMIT] = {"--limit", NULL, "N", "stop after this many matches", .parse = parse_limit},
    [OPTION_AT] = {"--at", NULL, "X,Y|spawn", "the middle of the area, instead of --area",
                   .parse = parse_at},
    [OPTION_ZOOM] = {"--zoom", NULL, "N", "pixels per tile; sprites show from 4",
                     .parse = parse_zoom},
    [OPTION_LEVEL] = {"--level", NULL, "N", "0 is the surface, 1 the first level under it",
                      .parse = parse_level},
    [OPTION_AREA] = {"--area", NULL, "X,Y,W,H", "south-west corner, width and height, in units",
                     .parse = parse_area},
    [OPTION_STEP] = {"--step", NULL, "N", "units between samples (default with --area: 1)",
                     .parse = parse_step},
    [OPTION_SIZE] = {"--size", NULL, "N", "pixels on the longer side, instead of --step",
                     .parse = parse_size},
    [OPTION_APPROXIMATE] = {"--approximate", NULL, NULL,
                            "blend no finer than the step: fast for overviews", .parse = NULL},
    [OPTION_EXACT] = {"--exact", NULL, NULL, "find rivers however wide the area", .parse = NULL},
    [OPTION_SEED] = {"--seed", NULL, "SEED", "0 to 2^64-1, any text, or random (default: 1)",
                     .parse = parse_seed},
    [OPTION_TRAIT] = {"--trait", NULL, "NAME=VALUE", "pin one of the recipe's traits; repeatable",
                      .parse = parse_trait},
    [OPTION_INPUT] = {"--input", NULL, "NAME=F.png", "give an input its raster; repeatable",
                      .parse = parse_input},
    [OPTION_THREADS] = {"--threads", NULL, "N", "worker threads (default: every core, up to 64)",
                        .parse = parse_threads},
    [OPTION_ISA] = {"--isa", NULL, "NAME", "scalar, sse2, avx2, avx512 or neon (default: best)",
                    .parse = parse_isa, .choices = "best scalar sse2 avx2 avx512 neon"},
    [OPTION_JSON] = {"--json", NULL, NULL, "print the result as JSON", .parse = NULL},
    [OPTION_HELP] = {"--help", "-h", NULL, "show this help", .parse = NULL},
};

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
