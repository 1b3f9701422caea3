// Sampling a recipe's worlds over several seeds.
#include "prompt/measure.h"

#include <math.h>
#include <stdlib.h>

/// A ring has few segments, so it needs many seeds.
enum { PLANE_SEEDS = 5, PLANE_COLUMNS = 96, RING_SEEDS = 120 };

/// Wider than most features, so that samples are nearly independent.
#define PLANE_STEP 977.0

static bool sample_world(const fwl_world *world, size_t first, uint32_t count,
                         measurement *result) {
    const double circumference = result->info.circumference;
    fwl_grid grid = {.size = sizeof grid,
                     .flags = FWL_GRID_APPROXIMATE,
                     .columns = count,
                     .rows = 1,
                     .step = fmax(circumference / count, FWL_MIN_STEP)};
    if (circumference == 0) {
        grid.step = PLANE_STEP;
        grid.columns = PLANE_COLUMNS;
        grid.rows = count / PLANE_COLUMNS;
        grid.x = -PLANE_STEP * grid.columns / 2;
        grid.y = -PLANE_STEP * grid.rows / 2;
    }
    fwl_output outputs[] = {{.size = sizeof *outputs,
                             .type = FWL_TYPE_U16,
                             .capacity = count * sizeof(uint16_t),
                             .data = result->biomes + first},
                            {.size = sizeof *outputs,
                             .capacity = count * sizeof(float),
                             .data = result->heights + first}};
    fwl_context *context = NULL;
    fwl_error *error = &result->error;
    const bool ok =
        !fwl_world_find(world, FWL_KIND_CHANNEL, "biome", &outputs[0].channel, error) &&
        !fwl_world_find(world, FWL_KIND_CHANNEL, "height", &outputs[1].channel, error) &&
        !fwl_context_create(world, NULL, &context, error) &&
        !fwl_fill_grid(context, &grid, outputs, 2, error);
    fwl_context_destroy(context);
    return ok;
}

bool measure(const char *name, const text *recipe, measurement *result) {
    *result = (measurement){.info.size = sizeof result->info};
    result->biomes = must_have(calloc(MEASURED_SAMPLES, sizeof *result->biomes));
    result->heights = must_have(calloc(MEASURED_SAMPLES, sizeof *result->heights));
    const fwl_recipe_options options = {.size = sizeof options, .file_name = name};
    fwl_error *error = &result->error;
    bool ok = !fwl_recipe_parse(recipe->bytes, recipe->length, &options, &result->recipe, error) &&
              !fwl_world_create(result->recipe, 1, NULL, &result->world, error) &&
              !fwl_world_get_info(result->world, &result->info, error);
    const uint32_t seeds = result->info.circumference > 0 ? RING_SEEDS : PLANE_SEEDS;
    const uint32_t count = MEASURED_SAMPLES / seeds;
    for (uint32_t n = 0; ok && n < seeds; n++) {
        fwl_world *world = NULL;
        ok = !fwl_world_create(result->recipe, n + 1, NULL, &world, error) &&
             sample_world(world, (size_t)n * count, count, result);
        fwl_world_destroy(world);
    }
    for (size_t i = 0; i < MEASURED_SAMPLES; i++) {
        result->heights[i] -= (float)result->info.sea_level;
    }
    return ok;
}

void measurement_release(measurement *result) {
    fwl_world_destroy(result->world);
    fwl_recipe_destroy(result->recipe);
    free(result->biomes);
    free(result->heights);
}

static bool counts(const measurement *found, const bool *chosen, size_t sample) {
    return found->heights[sample] >= 0 && (!chosen || chosen[found->biomes[sample]]);
}

static double count_land(const measurement *found, const bool *chosen) {
    double count = 0;
    for (size_t i = 0; i < MEASURED_SAMPLES; i++) {
        count += counts(found, chosen, i);
    }
    return count;
}

double water_share(const measurement *found) {
    return 100 - 100 * count_land(found, NULL) / MEASURED_SAMPLES;
}

double land_share(const measurement *found, const bool *chosen) {
    return 100 * count_land(found, chosen) / fmax(count_land(found, NULL), 1);
}

static int falling(const void *a, const void *b) {
    return (*(const float *)a < *(const float *)b) - (*(const float *)a > *(const float *)b);
}

double relief_of(const measurement *found, const bool *chosen) {
    float *heights = must_have(calloc(MEASURED_SAMPLES, sizeof *heights));
    size_t count = 0;
    for (size_t i = 0; i < MEASURED_SAMPLES; i++) {
        if (counts(found, chosen, i)) {
            heights[count++] = found->heights[i];
        }
    }
    qsort(heights, count, sizeof *heights, falling);
    const double top = heights[count / 500];
    free(heights);
    return top;
}

bool *choose_biome(const measurement *found, const char *name) {
    bool *chosen = must_have(calloc(fwl_world_count(found->world, FWL_KIND_BIOME), sizeof *chosen));
    uint32_t index = 0;
    if (fwl_world_find(found->world, FWL_KIND_BIOME, name, &index, NULL) == FWL_OK) {
        chosen[index] = true;
    }
    return chosen;
}
