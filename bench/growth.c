// How time and memory grow with the job, and what the costliest recipes take. Times are the
// processor's, so other programs disturb them little.
#include "bench.h"

#include "../tests/core/costly.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum { CHUNK = 64, ROUNDS = 5, MOST_FEATURES = 1 << 16, LONGEST_SPAWN_SECONDS = 20 };

/// Seconds, and the most bytes that the library held at once.
typedef struct cost {
    double reading, land, describing, spawn;
    double unasked; ///< The longest that the search for the spawn went without calling back.
    clock_t asked;
    double bytes, held;
    double features;
} cost;

static void *take(void *user, uint64_t bytes) {
    cost *spent = user;
    spent->held += (double)bytes;
    spent->bytes = fmax(spent->bytes, spent->held);
    return malloc(bytes);
}

static void give_back(void *user, void *memory, uint64_t bytes) {
    ((cost *)user)->held -= (double)bytes;
    free(memory);
}

static double lap(clock_t *since) {
    const clock_t before = *since;
    *since = clock();
    return (double)(*since - before) / CLOCKS_PER_SEC;
}

static int32_t time_spawn(void *user, double progress) {
    (void)progress;
    cost *spent = user;
    const double seconds = lap(&spent->asked);
    spent->spawn += seconds;
    spent->unasked = fmax(spent->unasked, seconds);
    return spent->spawn < LONGEST_SPAWN_SECONDS;
}

/// All the channels and the features of each chunk.
/// @return The first feature of the last chunk, or else one with no kind.
static fwl_feature make_land(const fwl_world *world, fwl_context *context, unsigned chunks,
                             cost *spent) {
    static float values[CHUNK * CHUNK];
    static fwl_feature features[MOST_FEATURES];
    const uint32_t count = fwl_world_count(world, FWL_KIND_CHANNEL);
    fwl_output *outputs = allocate(count, sizeof *outputs);
    for (uint32_t n = 0; n < count; n++) {
        outputs[n] = (fwl_output){
            .size = sizeof *outputs, .channel = n, .capacity = sizeof values, .data = values};
    }
    fwl_list list = {sizeof list, sizeof *features, features, MOST_FEATURES, 0};
    fwl_error error;
    for (unsigned n = 0; n < chunks; n++) {
        const div_t place = div((int)n, (int)sqrt(chunks));
        const fwl_grid grid = {.size = sizeof grid,
                               .x = place.rem * CHUNK,
                               .y = place.quot * CHUNK,
                               .columns = CHUNK,
                               .rows = CHUNK};
        const fwl_area area = {
            .size = sizeof area, .x = grid.x, .y = grid.y, .width = CHUNK, .height = CHUNK};
        must(fwl_fill_grid(context, &grid, outputs, count, &error), &error);
        must(fwl_list_features(context, &area, &list, &error), &error);
        spent->features += (double)list.count;
    }
    free(outputs);
    return list.count > 0 ? features[0] : (fwl_feature){0};
}

static cost measure(const char *pattern, unsigned number, unsigned chunks) {
    cost spent = {0};
    const fwl_allocator allocator = {take, give_back, &spent};
    const fwl_recipe_options options = {.size = sizeof options, .allocator = &allocator};
    char *text = expand_recipe(pattern, number);
    fwl_recipe *recipe = NULL;
    fwl_world *world = NULL;
    fwl_context *context = NULL;
    fwl_error error;
    clock_t since = clock();
    must(fwl_recipe_parse(text, strlen(text), &options, &recipe, &error), &error);
    must(fwl_world_create(recipe, 1, NULL, &world, &error), &error);
    must(fwl_context_create(world, NULL, &context, &error), &error);
    spent.reading = lap(&since);
    fwl_feature feature = {.size = sizeof feature};
    const fwl_quest quest = {
        .size = sizeof quest, .name = "spawn", .proceed = time_spawn, .proceed_user = &spent};
    spent.asked = since;
    const fwl_status status = fwl_locate(context, &quest, &feature, &error);
    must(status == FWL_ERROR_NOT_FOUND || status == FWL_ERROR_CANCELLED ? FWL_OK : status, &error);
    time_spawn(&spent, 1);
    since = spent.asked;
    // After a cancelled search, a chunk would start it again.
    feature = make_land(world, context, status == FWL_ERROR_CANCELLED ? 0 : chunks, &spent);
    spent.land = lap(&since);
    if (feature.kind == FWL_KIND_STRUCTURE) {
        const fwl_id id = feature.id;
        fwl_list details = {.size = sizeof details, .element_size = sizeof(fwl_detail)};
        must(fwl_describe(context, &id, &feature, &details, &error), &error);
    }
    spent.describing = lap(&since);
    fwl_context_destroy(context);
    fwl_world_destroy(world);
    fwl_recipe_destroy(recipe);
    free(text);
    return spent;
}

#define NOISE "{'noise':'perlin','scale':500,'octaves':6,'range':[0,1]}"
#define HILLS "'biomes':[{'name':'a','height':" NOISE "}],"
#define FIELDS "'fields':{@:'f#':" NOISE ",;},'biomes':[{'name':'a','height':'0@:+f#;'}],"
#define BIOMES                                                                                     \
    "'blend':{'radius':32},'clusters':{'noise':'cellular','scale':100},"                           \
    "'biomes':[@:{'name':'b#','height':" NOISE "},;],"
#define RESOURCES "'resources':[@:{'name':'r#','density':0.002,'spacing':2},;],"
#define STRUCTURES                                                                                 \
    "'tiles':[{'name':'t'},{'name':'w','solid':true}],'structures':[@:{'name':'s#','size':[20,40]" \
    ","                                                                                            \
    "'spacing':800,'parts':[{'part':'rooms','wall':'w','floor':'t'}]},;],"

/// Each is run with its number and its chunks, and then with one of them ten times as large.
static const struct growth_scene {
    const char *name, *pattern;
    unsigned number, chunks;
    bool grows_in_area;
} GROWTH_SCENES[] = {
    {"growth: 20 fields", FIELDS, 20, 100, false},
    {"growth: 12 blended biomes", BIOMES, 12, 100, false},
    {"growth: 30 resources", HILLS RESOURCES, 30, 100, false},
    {"growth: 8 types of structure", HILLS STRUCTURES, 8, 400, false},
    {"growth: 20,000 features", HILLS "'resources':[{'name':'r','density':$e-3}]", 50, 100, false},
    {"growth: 100 chunks", BIOMES RESOURCES STRUCTURES, 12, 100, true},
    {"growth: 100 chunks with rivers", BIOMES "'amplitude':99,'rivers':{},'erosion':{'scale':99}",
     12, 100, true},
};

static void keep_least(cost *least, cost spent) {
    spent.reading = fmin(spent.reading, least->reading);
    spent.land = fmin(spent.land, least->land);
    *least = spent;
}

void run_growth_scenes(const char *wanted) {
    printf("\n%-40s %8s %8s %8s %8s\n", "ten times as many, in times the cost", "reading", "chunks",
           "memory", "features");
    for (size_t n = 0; n < sizeof GROWTH_SCENES / sizeof *GROWTH_SCENES; n++) {
        const struct growth_scene *scene = &GROWTH_SCENES[n];
        if (!strstr(scene->name, wanted)) {
            continue;
        }
        cost usual = {.reading = INFINITY, .land = INFINITY};
        cost grown = usual;
        for (int round = 0; round < ROUNDS; round++) {
            keep_least(&usual, measure(scene->pattern, scene->number, scene->chunks));
            keep_least(&grown,
                       measure(scene->pattern, scene->number * (scene->grows_in_area ? 1 : 10),
                               scene->chunks * (scene->grows_in_area ? 10 : 1)));
        }
        printf("%-40s %8.1f %8.1f %8.1f %8.1f\n", scene->name, grown.reading / usual.reading,
               grown.land / usual.land, grown.bytes / usual.bytes,
               grown.features / fmax(usual.features, 1));
    }
}

void run_limit_scenes(const char *wanted) {
    printf("\n%-40s %8s %8s %8s %8s %8s %8s\n", "at the limits, in seconds", "reading", "spawn",
           "unasked", "chunk", "describe", "MiB");
    for (size_t n = 0; n < costly_recipe_count; n++) {
        char name[64];
        snprintf(name, sizeof name, "limit: %s", costly_recipes[n].name);
        if (strstr(name, wanted)) {
            const cost spent = measure(costly_recipes[n].pattern, costly_recipes[n].most, 1);
            printf("%-40s %8.2f %8.2f %8.2f %8.2f %8.2f %8.0f\n", name, spent.reading, spent.spawn,
                   spent.unasked, spent.land, spent.describing, spent.bytes / (1 << 20));
            fflush(stdout);
        }
    }
}
