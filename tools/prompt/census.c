// Sampling one world over an area, and measures of sets of its samples.
#include "prompt/census.h"

#include "render/world.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static bool fill(census *taken, const char *name, fwl_output output) {
    return !fwl_world_find(taken->world, FWL_KIND_CHANNEL, name, &output.channel, NULL) &&
           !fwl_fill_grid(taken->context, &taken->grid, &output, 1, &taken->error);
}

bool sample_channel(census *taken, const char *name, float values[CENSUS_SAMPLES]) {
    return fill(taken, name, float_output(0, values, CENSUS_SAMPLES));
}

/// A seed that has no room for a landmark fails here, and not in a later measure.
static bool find_landmarks(census *taken) {
    fwl_status status = FWL_OK;
    for (uint32_t n = 0;
         n < fwl_world_count(taken->world, FWL_KIND_STRUCTURE) && status != FWL_ERROR_UNSATISFIED;
         n++) {
        const fwl_entry entry = world_entry(taken->world, FWL_KIND_STRUCTURE, n);
        if (entry.flags & FWL_ENTRY_LANDMARK) {
            const fwl_quest quest = {.size = sizeof quest, .name = entry.name};
            status = fwl_locate(taken->context, &quest, &(fwl_feature){.size = sizeof(fwl_feature)},
                                &taken->error);
        }
    }
    taken->error.status = status == FWL_ERROR_UNSATISFIED ? status : FWL_OK;
    return status != FWL_ERROR_UNSATISFIED;
}

census *census_create(const text *recipe, uint64_t seed, double reach) {
    census *taken = check_alloc(calloc(1, sizeof *taken));
    fwl_error *error = &taken->error;
    if (fwl_recipe_parse(recipe->bytes, recipe->length, NULL, &taken->recipe, error) ||
        fwl_world_create(taken->recipe, seed, NULL, &taken->world, error) ||
        fwl_context_create(taken->world, NULL, &taken->context, error) || !find_landmarks(taken)) {
        return taken;
    }
    taken->info = world_info(taken->world);
    const double length = taken->info.circumference;
    taken->grid = length > 0 ? (fwl_grid){.step = fmax(length / CENSUS_SAMPLES, FWL_MIN_STEP),
                                          .columns = CENSUS_SAMPLES,
                                          .rows = 1}
                             : (fwl_grid){.x = -reach,
                                          .y = -reach,
                                          .step = 2 * reach / CENSUS_SIDE,
                                          .columns = CENSUS_SIDE,
                                          .rows = CENSUS_SIDE};
    taken->grid.size = sizeof taken->grid;
    taken->grid.flags = FWL_GRID_APPROXIMATE;
    float *depths = check_alloc(calloc(CENSUS_SAMPLES, sizeof *depths));
    const fwl_output outputs[] = {
        float_output(channel_index(taken->world, "height"), taken->heights, CENSUS_SAMPLES),
        float_output(channel_index(taken->world, "water"), depths, CENSUS_SAMPLES),
        index_output(channel_index(taken->world, "biome"), taken->biomes, CENSUS_SAMPLES),
        index_output(channel_index(taken->world, "base_biome"), taken->base_biomes,
                     CENSUS_SAMPLES)};
    fwl_fill_grid(taken->context, &taken->grid, outputs, 4, error);
    double lowest = 0;
    double highest = 0;
    EACH_SAMPLE(i) {
        lowest = fmin(lowest, taken->heights[i]);
        highest = fmax(highest, taken->heights[i]);
        taken->heights[i] -= (float)taken->info.sea_level;
        taken->water[i] = depths[i] > 0;
        taken->land[i] = !taken->water[i];
    }
    memcpy(taken->area,
           length > 0 ? (double[]){0, floor(lowest) - 200, length, ceil(highest - lowest) + 250}
                      : (double[]){-reach, -reach, 2 * reach, 2 * reach},
           sizeof taken->area);
    free(depths);
    return taken;
}

void census_destroy(census *taken) {
    if (taken) {
        fwl_context_destroy(taken->context);
        fwl_world_destroy(taken->world);
        fwl_recipe_destroy(taken->recipe);
        free(taken);
    }
}

int sample_at(const census *taken, double x, double y) {
    const fwl_grid *grid = &taken->grid;
    const double column = round((x - grid->x) / grid->step);
    const double row = grid->rows > 1 ? round((y - grid->y) / grid->step) : 0;
    return column < 0 || row < 0 || column >= grid->columns || row >= grid->rows
               ? -1
               : (int)(row * grid->columns + column);
}

void position_of(const census *taken, int sample, double position[2]) {
    const div_t cell = div(sample, (int)taken->grid.columns);
    position[0] = taken->grid.x + taken->grid.step * cell.rem;
    position[1] = taken->grid.y + taken->grid.step * cell.quot;
}

int count_mask(const bool *mask) {
    int count = 0;
    EACH_SAMPLE(i) {
        count += mask[i];
    }
    return count;
}

double share_of(const bool *part, const bool *whole) {
    int count = 0;
    EACH_SAMPLE(i) {
        count += part[i] && whole[i];
    }
    return 100.0 * count / fmax(count_mask(whole), 1);
}

static int rising(const void *a, const void *b) {
    return (*(const float *)a > *(const float *)b) - (*(const float *)a < *(const float *)b);
}

double height_of(const census *taken, const bool *mask, double share) {
    float *sorted = check_alloc(calloc(CENSUS_SAMPLES, sizeof *sorted));
    size_t count = 0;
    EACH_SAMPLE(i) {
        sorted[count] = mask[i] ? taken->heights[i] : 0;
        count += mask[i];
    }
    qsort(sorted, count, sizeof *sorted, rising);
    const double height = sorted[(size_t)(share * (double)(count - (count > 0)))];
    free(sorted);
    return height;
}

/// @return The sample to one of four sides, or -1 past the edge.
static int neighbour(const census *taken, int sample, int side) {
    const int columns = (int)taken->grid.columns;
    if (side < 2) {
        const int column = sample % columns + 2 * side - 1;
        return column < 0 || column == columns ? -1 : sample + 2 * side - 1;
    }
    const int other = taken->grid.rows == 1 ? sample : sample + (2 * side - 5) * columns;
    return other < 0 || other >= CENSUS_SAMPLES ? -1 : other;
}

double slope_of(const census *taken, const bool *mask) {
    double sum = 0;
    EACH_SAMPLE(i) {
        const int east = neighbour(taken, i, 1);
        const int north = neighbour(taken, i, 3);
        if (mask[i] && east >= 0 && north >= 0) {
            sum += hypotf(taken->heights[east] - taken->heights[i],
                          taken->heights[north] - taken->heights[i]);
        }
    }
    return sum / taken->grid.step / fmax(count_mask(mask), 1);
}

void grow_mask(const census *taken, bool *mask, int steps) {
    bool before[CENSUS_SAMPLES];
    for (int step = 0; step < steps; step++) {
        memcpy(before, mask, sizeof before);
        EACH_SAMPLE(i) {
            for (int side = 0; before[i] && side < 4; side++) {
                const int other = neighbour(taken, i, side);
                mask[other < 0 ? i : other] = true;
            }
        }
    }
}

int keep_enclosed(const census *taken, bool *mask) {
    // Each patch is a run of `order`, and `sizes` has its size at its start; 0 if it is open.
    int *order = check_alloc(calloc(2 * (size_t)CENSUS_SAMPLES, sizeof *order));
    int *sizes = order + CENSUS_SAMPLES;
    int end = 0;
    int largest = 0;
    EACH_SAMPLE(i) {
        if (!mask[i]) {
            continue;
        }
        const int start = end;
        bool is_open = false;
        mask[i] = false;
        order[end++] = i;
        for (int n = start; n < end; n++) {
            for (int side = 0; side < 4; side++) {
                const int other = neighbour(taken, order[n], side);
                is_open |= other < 0;
                if (other >= 0 && mask[other]) {
                    mask[other] = false;
                    order[end++] = other;
                }
            }
        }
        sizes[start] = is_open ? 0 : end - start;
        largest = sizes[start] > largest ? sizes[start] : largest;
    }
    int count = 0;
    for (int start = 0; start < end; start++) {
        const bool counts = sizes[start] >= 3 && 20 * sizes[start] >= largest;
        count += counts;
        for (int n = 0; counts && n < sizes[start]; n++) {
            mask[order[start + n]] = true;
        }
    }
    free(order);
    return count;
}

fwl_feature *list_in_area(census *taken, fwl_kind kind, const double area[4], size_t *count) {
    fwl_area asked = {.size = sizeof asked,
                      .kind = kind,
                      .x = area[0],
                      .y = area[1],
                      .width = area[2],
                      .height = area[3]};
    if (taken->info.circumference > 0) {
        asked = whole_ring(taken->world, kind);
        asked.x = area[0];
        asked.width = fmin(area[2], 1e5);
    }
    fwl_list list = {.size = sizeof list, .element_size = sizeof(fwl_feature), .count = 1024};
    while (list.count > list.capacity) {
        list.capacity = list.count;
        list.elements = check_alloc(realloc(list.elements, list.capacity * sizeof(fwl_feature)));
        list.count =
            fwl_list_features(taken->context, &asked, &list, NULL) == FWL_OK ? list.count : 0;
    }
    *count = list.count;
    return list.elements;
}
