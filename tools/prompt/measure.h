// Sampling a recipe's worlds over several seeds. Every recipe is sampled at the same places, so
// that two measurements differ only where the worlds do.
#ifndef FARWOLD_PROMPT_MEASURE_H
#define FARWOLD_PROMPT_MEASURE_H

#include "prompt/text.h"

#include <farwold/farwold.h>

enum { MEASURED_SAMPLES = 30720 };

typedef struct measurement {
    fwl_recipe *recipe;
    fwl_world *world; ///< The first seed's, for names.
    fwl_world_info info;
    uint32_t biome_count; ///< With the overlays.
    fwl_error error;
    uint16_t *biomes;
    uint16_t *base_biomes; ///< Under any overlay.
    float *heights;        ///< Above the sea, before any landforms.
    float *carved;         ///< The same after them, where they have been wanted; otherwise 0.
} measurement;

/// Release it even after a failure.
/// @return false if the recipe is at fault, with the cause in `error`.
bool measure(const char *name, const text *recipe, measurement *result);

void measurement_release(measurement *result);

/// In per cent.
double water_share(const measurement *found);

/// `chosen` says of each biome whether it counts; NULL counts all.
/// @return Their share of the land, in per cent.
double land_share(const measurement *found, const bool *chosen);

// The measures of shape take in their land that lies under overlays.

/// The height that a five-hundredth of their land is above.
double relief_of(const measurement *found, const bool *chosen);

/// The same after the landforms, which is slow if there are any.
double carved_relief_of(const measurement *found, const bool *chosen);

/// Of their land along x. It samples `recipe` again, which `found` must be of.
double mean_slope(const text *recipe, const measurement *found, const bool *chosen);

/// The reaches of rivers in a square, summed over the seeds.
double count_reaches(const measurement *found, double side);

/// Of the biome of that name: its share of the land, or else its mean height.
double measure_biome(const measurement *found, const char *name, bool of_share);

#endif
