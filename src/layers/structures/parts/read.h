// Reading the parts that a structure is laid out from.
#ifndef FWL_LAYERS_STRUCTURES_PARTS_READ_H
#define FWL_LAYERS_STRUCTURES_PARTS_READ_H

#include "layers/structures/plan.h"

extern const fwl_section fwl_part_section, fwl_pairs_section;

void fwl_read_part(fwl_builder *builder, const fwl_json *object, const fwl_structure *structure,
                   fwl_part *part);

#endif
