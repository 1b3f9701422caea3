// Laying settlements out, and keeping them in the context's cache.
#ifndef FWL_LAYERS_SETTLEMENTS_TOWNS_H
#define FWL_LAYERS_SETTLEMENTS_TOWNS_H

#include "layers/settlements/town.h"

void *fwl_towns_create(fwl_context *context, const void *plan);

/// The site is a settlement's.
/// @return Valid until the next call.
const fwl_town *fwl_town_of(const fwl_context *context, const fwl_site *site);

#endif
