// Looking for ground that no biome covers.
#ifndef FWL_LAYERS_BIOMES_COVERAGE_H
#define FWL_LAYERS_BIOMES_COVERAGE_H

#include "layers/biomes/plan.h"

/// `list` is the JSON that gave the biomes.
void fwl_check_coverage(fwl_builder *builder, const fwl_json *list, const fwl_biome *biomes);

#endif
