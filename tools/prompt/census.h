// One seed's world, sampled over the area that holds what was asked for. Sets of its samples are
// masks: arrays of CENSUS_SAMPLES flags.
#ifndef FARWOLD_PROMPT_CENSUS_H
#define FARWOLD_PROMPT_CENSUS_H

#include "prompt/text.h"

#include <farwold/farwold.h>

enum { CENSUS_SIDE = 160, CENSUS_SAMPLES = CENSUS_SIDE * CENSUS_SIDE };

#define EACH_SAMPLE(i) for (int(i) = 0; (i) < CENSUS_SAMPLES; (i)++)

typedef struct census {
    fwl_recipe *recipe;
    fwl_world *world;
    fwl_context *context;
    fwl_world_info info;
    fwl_error error;
    double area[4];
    fwl_grid grid;                 ///< On a ring, one row.
    float heights[CENSUS_SAMPLES]; ///< Above the sea.
    uint16_t biomes[CENSUS_SAMPLES], base_biomes[CENSUS_SAMPLES];
    bool land[CENSUS_SAMPLES], water[CENSUS_SAMPLES];
} census;

/// A ring has its own area, and ignores `reach`, which is half of the side.
/// @return It is never NULL, but has an `error` if the recipe is at fault or a landmark has no
/// room.
census *census_create(const text *recipe, uint64_t seed, double reach);

void census_destroy(census *taken);

/// @return false if the world has no such channel.
bool sample_channel(census *taken, const char *name, float values[CENSUS_SAMPLES]);

/// @return The sample nearest to a position, or -1 outside the area.
int sample_at(const census *taken, double x, double y);

void position_of(const census *taken, int sample, double position[2]);

int count_mask(const bool *mask);

/// The share of `whole` that is in `part`, in per cent.
double share_of(const bool *part, const bool *whole);

/// The height that a share of a mask is under; 0 if it is empty.
double height_of(const census *taken, const bool *mask, double share);

/// The mean rise over run between neighbouring samples.
double slope_of(const census *taken, const bool *mask);

/// Adds the samples within `steps` of the mask.
void grow_mask(const census *taken, bool *mask, int steps);

/// Counts the separate patches that do not reach the edge, but for those under a twentieth of the
/// largest, and leaves only them in the mask.
int keep_enclosed(const census *taken, bool *mask);

/// @return The features of a kind in an area, to be freed.
fwl_feature *list_in_area(census *taken, fwl_kind kind, const double area[4], size_t *count);

#endif
