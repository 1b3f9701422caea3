// What structures cost: to site, to lay out, and to describe.
#ifndef FWL_LAYERS_STRUCTURES_COST_H
#define FWL_LAYERS_STRUCTURES_COST_H

#include "layers/structures/plan.h"
#include "pipeline/cost.h"

/// Drawing the place and the size of one try.
#define FWL_PROPOSAL_WORK 60.0

/// Finding whether the ground suits one try.
double fwl_price_site(const fwl_recipe *recipe, const fwl_structure *structure);

/// Looking at the tries of other types that could crowd one out.
double fwl_price_rivals(const fwl_recipe *recipe, const fwl_structure *structure);

/// Describing one structure's containers.
fwl_cost fwl_price_loot(const fwl_recipe *recipe, const fwl_structure *structure);

// For the layer's row.
void fwl_price_structure_rules(fwl_pricing *pricing, const void *own);
void fwl_price_structures(const fwl_recipe *recipe, double side, double margin, fwl_cost *cost);
void fwl_check_structure_work(fwl_builder *builder, const void *own, fwl_cost chunk);

#endif
