// Ore bodies on a ring: pockets, and winding veins.
#ifndef FWL_LAYERS_SIDE_VIEW_ORES_H
#define FWL_LAYERS_SIDE_VIEW_ORES_H

#include "layers/side_view/columns.h"

/// Gives each row of the block a bit for each column that lies in a body, whatever the ore's rule.
void fwl_mark_ring_ore(const fwl_world *world, const fwl_rock *ore, const fwl_side_block *block,
                       uint64_t *rows);

#endif
