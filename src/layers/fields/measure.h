// Measuring how noises are distributed, or taking that from the previous recipe.
#ifndef FWL_LAYERS_FIELDS_MEASURE_H
#define FWL_LAYERS_FIELDS_MEASURE_H

#include "noise/distribution.h"
#include "recipe/builder.h"

double fwl_price_octaves(const fwl_noise *noise);

bool fwl_are_distributed_alike(const fwl_noise *a, const fwl_noise *b);

/// `object` may be NULL, here and below.
void fwl_spread_evenly(fwl_builder *builder, const fwl_json *object, fwl_noise *noise);

/// `known` is NULL, or the result for a noise that is distributed alike.
/// @return NULL if the noise is even already, or reading has failed.
const fwl_quantiles *fwl_measure_quantiles(fwl_builder *builder, const fwl_json *object,
                                           const fwl_noise *noise, const fwl_quantiles *known);

#endif
