// The tiles of a structure, laid out from its parts.
#ifndef FWL_LAYERS_STRUCTURES_LAYOUT_H
#define FWL_LAYERS_STRUCTURES_LAYOUT_H

#include "layers/structures/parts/drawing.h"
#include "layers/structures/sites.h"

enum { FWL_KNOWN_LAYOUTS = 8 };

/// The layer's state in a context.
typedef struct fwl_structure_state {
    fwl_sites sites;
    fwl_site laid_out[FWL_KNOWN_LAYOUTS]; ///< The sites of the latest layouts.
    fwl_layout *layouts;
    fwl_layout_scratch *scratch;
    uint32_t made;
} fwl_structure_state;

void *fwl_structure_state_create(fwl_context *context, const void *plan);

static inline fwl_sites *fwl_sites_of(const fwl_context *context) {
    return &((fwl_structure_state *)fwl_context_state(context, &fwl_structures_layer))->sites;
}

/// @return The layout, valid until the next call.
const fwl_layout *fwl_layout_of(const fwl_context *context, const fwl_site *site);

/// How the first template lies that the site has one copy of, in its middle.
/// @return Quarter turns anticlockwise, plus 4 if it was first mirrored east to west.
uint32_t fwl_main_orientation(const fwl_site *site);

/// @return Whether the site has the part, which is a crater.
bool fwl_find_crater(const fwl_structure *structure, const fwl_site *site, uint32_t part,
                     fwl_crater *crater);

#endif
