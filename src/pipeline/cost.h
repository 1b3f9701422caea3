// Estimating the work that a recipe asks for, and refusing too much.
#ifndef FWL_PIPELINE_COST_H
#define FWL_PIPELINE_COST_H

#include "pipeline/layer.h"

#define FWL_CHUNK_SIDE 64.0

/// One sample's cost so far, if every biome, overlay and resource has to be tried there.
typedef struct fwl_pricing {
    fwl_recipe *recipe; ///< The layers fill in its `work`.
    fwl_cost sample;
    double fields[FWL_MAX_ITEMS];   ///< Each without the fields that it uses.
    bool in_heights[FWL_MAX_ITEMS]; ///< The fields that a base height needs.
} fwl_pricing;

double fwl_price_tape(const fwl_tape *tape);

/// The marked fields, and all that they use, which it marks too.
double fwl_price_fields(const fwl_pricing *pricing, bool *marked);

/// The samples of a square of tiles.
double fwl_price_tiles(const fwl_recipe *recipe, double side);

/// Removing the specks round one exact height, among others that lie `spacing` apart.
double fwl_price_specks(const fwl_recipe *recipe, double spacing);

/// Charges for what a square of new land reads besides its own samples.
void fwl_price_area(const fwl_recipe *recipe, double side, fwl_cost *cost);

/// What `side`² exact samples read besides themselves. They lie `step` apart, and each needs
/// `heights`.
double fwl_price_spread(const fwl_recipe *recipe, double side, double step, double heights);

/// Adds to the work of reading, before it is done.
/// @return false if that is past its limit, or reading has failed.
bool fwl_afford_reading(fwl_builder *builder, const fwl_json *value, double steps,
                        const char *advice);

/// Adds to the length of all expressions, before this one is compiled.
bool fwl_afford_expression(fwl_builder *builder, const fwl_json *value);

/// Refuses a job that costs over `most`, unless the recipe is refused already.
void fwl_limit_work(fwl_builder *builder, const char *job, fwl_cost cost, double most);

/// Once all is read without a fault.
bool fwl_check_work(fwl_builder *builder);

#endif
