// Sampling a recipe's worlds over several seeds.
#include "prompt/measure.h"

#include "render/world.h"

#include <math.h>
#include <stdlib.h>

/// A ring has few segments, so it needs many seeds.
enum { PLANE_SEEDS = 5, PLANE_COLUMNS = 96, RING_SEEDS = 120 };

/// Wider than most features, so that samples are nearly independent.
#define PLANE_STEP 977.0

/// The run over which a slope is taken.
#define SLOPE_RUN 2.0

/// The highest carved ground is sought among this many of the highest samples of the envelope.
enum { MOST_CARVED = 1200 };

/// In the landforms' spacings: an approximate grid of this step has all their valleys.
#define CARVED_STEP 0.75

static fwl_grid plane_grid(uint32_t count) {
    const uint32_t rows = count / PLANE_COLUMNS;
    return (fwl_grid){.size = sizeof(fwl_grid),
                      .x = -PLANE_STEP * PLANE_COLUMNS / 2,
                      .y = -PLANE_STEP * rows / 2,
                      .step = PLANE_STEP,
                      .columns = PLANE_COLUMNS,
                      .rows = rows};
}

static bool sample_world(const fwl_world *world, double shift, size_t first, uint32_t count,
                         measurement *result) {
    const double circumference = result->info.circumference;
    fwl_grid grid = circumference == 0
                        ? plane_grid(count)
                        : (fwl_grid){.size = sizeof grid,
                                     .columns = count,
                                     .rows = 1,
                                     .step = fmax(circumference / count, FWL_MIN_STEP)};
    // An edit measures many recipes. The search for the spawn and the largest valleys would take
    // most of the time, and samples so far apart miss rivers and structures.
    grid.flags = circumference == 0 ? FWL_GRID_SKETCH : FWL_GRID_APPROXIMATE;
    grid.x += shift;
    fwl_output outputs[] = {{.size = sizeof *outputs,
                             .type = FWL_TYPE_U16,
                             .capacity = count * sizeof(uint16_t),
                             .data = result->biomes + first},
                            {.size = sizeof *outputs,
                             .capacity = count * sizeof(float),
                             .data = result->heights + first},
                            {.size = sizeof *outputs,
                             .type = FWL_TYPE_U16,
                             .capacity = count * sizeof(uint16_t),
                             .data = result->base_biomes + first}};
    fwl_context *context = NULL;
    fwl_error *error = &result->error;
    const bool ok =
        !fwl_world_find(world, FWL_KIND_CHANNEL, "biome", &outputs[0].channel, error) &&
        !fwl_world_find(world, FWL_KIND_CHANNEL, "height", &outputs[1].channel, error) &&
        !fwl_world_find(world, FWL_KIND_CHANNEL, "base_biome", &outputs[2].channel, error) &&
        !fwl_context_create(world, NULL, &context, error) &&
        !fwl_fill_grid(context, &grid, outputs, 3, error);
    fwl_context_destroy(context);
    return ok;
}

static bool measure_at(const char *name, const text *recipe, double shift, measurement *result) {
    *result = (measurement){.info.size = sizeof result->info};
    result->biomes = check_alloc(calloc(MEASURED_SAMPLES, sizeof *result->biomes));
    result->base_biomes = check_alloc(calloc(MEASURED_SAMPLES, sizeof *result->base_biomes));
    result->heights = check_alloc(calloc(MEASURED_SAMPLES, sizeof *result->heights));
    result->carved = check_alloc(calloc(MEASURED_SAMPLES, sizeof *result->carved));
    const fwl_recipe_options options = {.size = sizeof options, .file_name = name};
    fwl_error *error = &result->error;
    bool ok = !fwl_recipe_parse(recipe->bytes, recipe->length, &options, &result->recipe, error) &&
              !fwl_world_create(result->recipe, 1, NULL, &result->world, error) &&
              !fwl_world_get_info(result->world, &result->info, error);
    result->biome_count = fwl_world_count(result->world, FWL_KIND_BIOME);
    const uint32_t seeds = result->info.circumference > 0 ? RING_SEEDS : PLANE_SEEDS;
    const uint32_t count = MEASURED_SAMPLES / seeds;
    ok = ok && sample_world(result->world, shift, 0, count, result);
    for (uint32_t n = 1; ok && n < seeds; n++) {
        fwl_world *world = NULL;
        ok = !fwl_world_create(result->recipe, n + 1, NULL, &world, error) &&
             sample_world(world, shift, (size_t)n * count, count, result);
        fwl_world_destroy(world);
    }
    for (size_t i = 0; i < MEASURED_SAMPLES; i++) {
        result->heights[i] -= (float)result->info.sea_level;
    }
    return ok;
}

bool measure(const char *name, const text *recipe, measurement *result) {
    return measure_at(name, recipe, 0, result);
}

void measurement_release(measurement *result) {
    fwl_world_destroy(result->world);
    fwl_recipe_destroy(result->recipe);
    free(result->biomes);
    free(result->base_biomes);
    free(result->heights);
    free(result->carved);
}

static bool counts(const measurement *found, const bool *chosen, size_t sample) {
    // No branch, since land and water come at random.
    return (found->heights[sample] >= 0) & (!chosen || chosen[found->biomes[sample]]);
}

static double count_land(const measurement *found, const bool *chosen) {
    uint32_t count = 0;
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

static bool lies_in(const measurement *found, const bool *chosen, size_t sample) {
    return counts(found, chosen, sample) ||
           (found->heights[sample] >= 0 && chosen[found->base_biomes[sample]]);
}

static int falling(const void *a, const void *b) {
    return (*(const float *)a < *(const float *)b) - (*(const float *)a > *(const float *)b);
}

/// @return The `rank`th highest of their `values`, or with a rank of 0, the one that relief means.
static float highest(const measurement *found, const bool *chosen, const float *values,
                     size_t rank) {
    float *sorted = check_alloc(calloc(MEASURED_SAMPLES, sizeof *sorted));
    size_t count = 0;
    for (size_t i = 0; i < MEASURED_SAMPLES; i++) {
        if (lies_in(found, chosen, i)) {
            sorted[count++] = values[i];
        }
    }
    qsort(sorted, count, sizeof *sorted, falling);
    const float top = sorted[rank ? rank : count / 500];
    free(sorted);
    return top;
}

double relief_of(const measurement *found, const bool *chosen) {
    return highest(found, chosen, found->heights, 0);
}

/// Carves those of one seed's samples that are theirs, and at least `least` high.
static void carve_samples(const measurement *found, const bool *chosen, float least, uint32_t nth) {
    enum { COUNT = MEASURED_SAMPLES / PLANE_SEEDS };
    const fwl_grid all = plane_grid(COUNT);
    fwl_world *world = NULL;
    fwl_context *context = NULL;
    fwl_world_create(found->recipe, nth + 1, NULL, &world, NULL);
    fwl_context_create(world, NULL, &context, NULL);
    check_alloc(context);
    for (uint32_t n = 0; n < COUNT; n++) {
        const size_t i = (size_t)nth * COUNT + n;
        if (lies_in(found, chosen, i) && found->heights[i] >= least && found->carved[i] == 0) {
            const uint32_t row = n / all.columns;
            const fwl_grid one = {.size = sizeof one,
                                  .flags = FWL_GRID_APPROXIMATE,
                                  .x = all.x + all.step * (n % all.columns),
                                  .y = all.y + all.step * row,
                                  .step = CARVED_STEP * found->info.landform_spacing,
                                  .columns = 1,
                                  .rows = 1};
            const fwl_output output =
                float_output(channel_index(world, "height"), &found->carved[i], 1);
            fwl_fill_grid(context, &one, &output, 1, NULL);
            found->carved[i] -= (float)found->info.sea_level;
        }
    }
    fwl_context_destroy(context);
    fwl_world_destroy(world);
}

double carved_relief_of(const measurement *found, const bool *chosen) {
    if (!has_landforms(found->world)) {
        return relief_of(found, chosen);
    }
    const float least = highest(found, chosen, found->heights, MOST_CARVED);
    for (uint32_t n = 0; n < PLANE_SEEDS; n++) {
        carve_samples(found, chosen, least, n);
    }
    return highest(found, chosen, found->carved, 0);
}

static double mean_height(const measurement *found, const bool *chosen) {
    double sum = 0;
    double count = 0;
    for (size_t i = 0; i < MEASURED_SAMPLES; i++) {
        if (lies_in(found, chosen, i)) {
            sum += found->heights[i];
            count++;
        }
    }
    return sum / fmax(count, 1);
}

double mean_slope(const text *recipe, const measurement *found, const bool *chosen) {
    measurement beside;
    const bool ok = measure_at("", recipe, SLOPE_RUN, &beside);
    double rise = 0;
    double run = 0;
    for (size_t i = 0; ok && i < MEASURED_SAMPLES; i++) {
        if (lies_in(found, chosen, i) && beside.biomes[i] == found->biomes[i]) {
            rise += fabsf(beside.heights[i] - found->heights[i]);
            run += SLOPE_RUN;
        }
    }
    measurement_release(&beside);
    return rise / fmax(run, 1);
}

double count_reaches(const measurement *found, double side) {
    double count = 0;
    for (uint64_t seed = 1; seed <= PLANE_SEEDS; seed++) {
        const fwl_area area = {
            .size = sizeof area, .kind = FWL_KIND_RIVER, .width = side, .height = side};
        fwl_list reaches = {.size = sizeof reaches, .element_size = sizeof(fwl_feature)};
        fwl_world *world = NULL;
        fwl_context *context = NULL;
        if (!fwl_world_create(found->recipe, seed, NULL, &world, NULL) &&
            !fwl_context_create(world, NULL, &context, NULL)) {
            fwl_list_features(context, &area, &reaches, NULL);
        }
        count += (double)reaches.count;
        fwl_context_destroy(context);
        fwl_world_destroy(world);
    }
    return count;
}

double measure_biome(const measurement *found, const char *name, bool of_share) {
    bool *chosen = check_alloc(calloc(found->biome_count, sizeof *chosen));
    uint32_t index = 0;
    if (fwl_world_find(found->world, FWL_KIND_BIOME, name, &index, NULL) == FWL_OK) {
        chosen[index] = true;
    }
    const double value = of_share ? land_share(found, chosen) : mean_height(found, chosen);
    free(chosen);
    return value;
}
