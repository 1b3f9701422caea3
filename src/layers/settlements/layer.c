// Reading settlements.
#include "layers/settlements/gates.h"

const fwl_layer fwl_settlements_layer = {
    .name = "settlements",
    .switch_key = "settlement",
    .switch_list = "structures",
    .topologies = FWL_PLANE,
    .reads = {&fwl_structures_layer},
    .reach = "its own site",
};
