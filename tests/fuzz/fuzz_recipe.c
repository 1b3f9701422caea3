// Fuzzes whole recipes, through to a chunk with all its channels, and its features described.
#include "exercise.h"
#include "mutator.h"
#include "target.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    SPAWN_STEPS = 150,
    CHUNK_SIDE = 16,
    APPROXIMATE_COARSENESS = 16,
    ONE_IN_THIS_MANY_BY_BYTES = 16,
    MARKS = 1 << 22,
    LONGEST = 1 << 16
};

/// A refused recipe's children are refused too, so it mostly gives way to the last one accepted.
static bool was_refused[MARKS];
static uint8_t last_accepted[LONGEST];
static size_t last_count;

static bool *mark_of(const uint8_t *bytes, size_t count) {
    uint64_t hash = 0;
    for (size_t n = 0; n < count; n++) {
        hash = (hash + bytes[n]) * 0x9E3779B97F4A7C15U;
    }
    return &was_refused[(hash >> 32) % MARKS];
}

static void remember(const uint8_t *bytes, size_t count, bool is_accepted) {
    *mark_of(bytes, count) = !is_accepted;
    if (is_accepted && count <= LONGEST) {
        memcpy(last_accepted, bytes, count);
        last_count = count;
    }
}

static json_t *recipe_schema(void) {
    static json_t *schema;
    if (!schema) {
        const size_t bytes = fwl_recipe_schema(NULL, 0) + 1;
        char *text = malloc(bytes);
        fwl_recipe_schema(text, bytes);
        schema = json_loads(text, 0, NULL);
        free(text);
    }
    return schema;
}

size_t LLVMFuzzerCustomMutator(uint8_t *bytes, size_t count, size_t capacity, unsigned seed) {
    if (*mark_of(bytes, count) && seed / 256 % 8 && last_count > 0 && last_count <= capacity) {
        memcpy(bytes, last_accepted, last_count);
        count = last_count;
    }
    const size_t length =
        seed % ONE_IN_THIS_MANY_BY_BYTES
            ? mutate_by_schema(recipe_schema(), bytes, count, NULL, 0, bytes, capacity, seed)
            : 0;
    return length ? length : LLVMFuzzerMutate(bytes, count, capacity);
}

size_t LLVMFuzzerCustomCrossOver(const uint8_t *first, size_t first_count, const uint8_t *second,
                                 size_t second_count, uint8_t *bytes, size_t capacity,
                                 unsigned seed) {
    return seed % 4 ? 0
                    : mutate_by_schema(recipe_schema(), first, first_count, second, second_count,
                                       bytes, capacity, seed);
}

static int32_t go_on_a_little(void *calls_left, double progress) {
    (void)progress;
    return --*(int *)calls_left > 0;
}

/// Moves the chunk to a structure or a cave, if one is near, since few chunks hold one.
static void move_to_feature(const fwl_world *world, fwl_context *context, uint32_t choice,
                            fwl_grid *grid) {
    const uint32_t count = fwl_world_count(world, FWL_KIND_STRUCTURE);
    const uint32_t caves = fwl_world_count(world, FWL_KIND_CAVE);
    const fwl_kind kind =
        caves > 0 && (count == 0 || choice % 2) ? FWL_KIND_CAVE : FWL_KIND_STRUCTURE;
    fwl_entry entry = {.size = sizeof entry};
    if (count + caves == 0 ||
        fwl_world_get_entry(world, kind, choice / 2 % fwl_world_count(world, kind), &entry, NULL)) {
        return;
    }
    int calls_left = 2;
    const fwl_quest quest = {.size = sizeof quest,
                             .name = entry.name,
                             .x = grid->x,
                             .y = grid->y,
                             .within = entry.flags & FWL_ENTRY_LANDMARK ? 1e4 : 300,
                             .proceed = go_on_a_little,
                             .proceed_user = &calls_left};
    fwl_feature found = {.size = sizeof found};
    if (fwl_locate(context, &quest, &found, NULL) == FWL_OK) {
        const double last = FWL_MAX_COORDINATE - CHUNK_SIDE * fmax(grid->step, 1);
        grid->x = fmin(fmax(found.x - CHUNK_SIDE + 1, -FWL_MAX_COORDINATE), last);
        grid->y = fmin(fmax(found.y - CHUNK_SIDE + 1, -FWL_MAX_COORDINATE), last);
    }
}

/// Many changes drown a world, and the whole search would then take most of the fuzzer's time.
static bool is_quick_to_start(const fwl_world *world, fwl_context *context) {
    int calls_left = SPAWN_STEPS;
    const fwl_quest quest = {.size = sizeof quest,
                             .name = "spawn",
                             .proceed = go_on_a_little,
                             .proceed_user = &calls_left};
    fwl_feature found = {.size = sizeof found};
    return fwl_world_count(world, FWL_KIND_STRUCTURE) + fwl_world_count(world, FWL_KIND_RESOURCE) ==
               0 ||
           fwl_locate(context, &quest, &found, NULL) != FWL_ERROR_CANCELLED;
}

static void make_chunk(const fwl_world *world, const fwl_world_info *info, fwl_context *context) {
    static const double origins[] = {-8, -8, 1e11, -FWL_MAX_COORDINATE + 256};
    static const double steps[] = {1, 1, 0.5, 3};
    static const fwl_kind kinds[] = {0, FWL_KIND_RIVER, FWL_KIND_ROAD, FWL_KIND_CAVE};
    uint64_t choices = info->fingerprint;
    fwl_grid grid = {.size = sizeof grid, .columns = CHUNK_SIDE, .rows = CHUNK_SIDE};
    grid.x = origins[choices % COUNT(origins)];
    grid.y = info->circumference > 0 ? -8 : grid.x;
    grid.step = steps[(choices >>= 8) % COUNT(steps)];
    grid.flags = (choices >>= 8) % 8 ? 0 : FWL_GRID_APPROXIMATE;
    grid.step *= grid.flags ? APPROXIMATE_COARSENESS : 1;
    grid.level = (uint32_t)((choices >>= 8) % 2 ? 0 : (choices >> 1) % (info->levels + 1));
    move_to_feature(world, context, (uint32_t)(choices >> 8), &grid);
    check_channels(world, context, context, &grid);
    fwl_area area = {.size = sizeof area,
                     .level = grid.level,
                     .x = grid.x,
                     .y = grid.y,
                     .width = CHUNK_SIDE,
                     .height = CHUNK_SIDE};
    for (size_t n = 0; n < COUNT(kinds); n++) {
        area.kind = kinds[n];
        check_features(context, &area);
    }
    if (info->circumference == 0) {
        check_volume(world, context, grid.x + CHUNK_SIDE, grid.y + CHUNK_SIDE);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t count) {
    fwl_recipe *recipe = parse_or_refuse(bytes, count);
    count_input(recipe != NULL);
    remember(bytes, count, recipe != NULL);
    if (!recipe) {
        return 0;
    }
    fwl_world *world = NULL;
    fwl_context *context = NULL;
    fwl_world_info info = {.size = sizeof info};
    fwl_error error = {0};
    require(!fwl_world_create(recipe, 1, NULL, &world, &error) &&
                !fwl_world_get_info(world, &info, &error) &&
                !fwl_context_create(world, NULL, &context, &error),
            "a recipe gives a world", error.message);
    check_entries(world);
    if (info.circumference > 0 || is_quick_to_start(world, context)) {
        make_chunk(world, &info, context);
    }
    fwl_context_destroy(context);
    fwl_world_destroy(world);
    fwl_recipe_destroy(recipe);
    return 0;
}
