// The tiles of a structure, laid out from its parts.
#ifndef FWL_LAYERS_STRUCTURES_LAYOUT_H
#define FWL_LAYERS_STRUCTURES_LAYOUT_H

#include "layers/structures/sites.h"

enum { FWL_LAYOUT_CELLS = FWL_MAX_STRUCTURE_SIDE * FWL_MAX_STRUCTURE_SIDE, FWL_KNOWN_LAYOUTS = 8 };

/// Cells run row by row from the footprint's south-west corner. FWL_NO_TILE is bare ground.
typedef struct fwl_layout {
    int32_t columns, rows;
    uint16_t tiles[FWL_LAYOUT_CELLS];
    uint16_t floors[FWL_LAYOUT_CELLS]; ///< What each tile stands on.
} fwl_layout;

typedef struct fwl_layout_scratch {
    uint16_t labels[FWL_LAYOUT_CELLS];
    uint16_t parents[FWL_LAYOUT_CELLS];
    uint32_t list[FWL_LAYOUT_CELLS];
    bool is_wet[FWL_LAYOUT_CELLS];
} fwl_layout_scratch;

/// The latest layouts.
typedef struct fwl_layouts {
    const fwl_world *world;
    fwl_terrain *probe;
    fwl_site sites[FWL_KNOWN_LAYOUTS];
    fwl_layout *layouts;
    fwl_layout_scratch *scratch;
    uint32_t made;
} fwl_layouts;

void fwl_layouts_create(fwl_layouts *layouts, fwl_arena *arena, fwl_terrain *probe);

/// @return The layout, valid until the next call.
const fwl_layout *fwl_layout_of(fwl_layouts *layouts, const fwl_site *site);

/// @return The loot table of a tile, or FWL_NOT_FOUND if it is no container here.
uint32_t fwl_loot_table_of(const fwl_structure *structure, uint16_t tile);

typedef struct fwl_crater {
    int32_t x, y; ///< In the layout.
    double radius, depth;
} fwl_crater;

/// @return Whether the site has the part, which is a crater.
bool fwl_find_crater(const fwl_structure *structure, const fwl_site *site, uint32_t part,
                     fwl_crater *crater);

#endif
