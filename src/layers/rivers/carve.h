// Carving the courses near a block into it.
#ifndef FWL_LAYERS_RIVERS_CARVE_H
#define FWL_LAYERS_RIVERS_CARVE_H

#include "layers/rivers/course_cache.h"

/// The layer's state in a context. In a sampler, it is a plane for each FWL_CARVED value.
typedef struct fwl_rivers {
    fwl_courses courses;
    fwl_patch_cache cells; ///< Which nodes' courses reach each cell.
    fwl_piece *pieces;
    size_t piece_capacity;
    struct fwl_gathered *gathered;
} fwl_rivers;

void *fwl_rivers_create(fwl_context *context, const void *own);

fwl_step_function fwl_carve_block;

const float *fwl_block_carved(fwl_sampler *sampler, uint32_t value);

fwl_waters fwl_river_waters(fwl_sampler *sampler);

/// The rule is in kernels/banks.inc.
void fwl_keep_river_banks(fwl_sampler *sampler, const float *heights, float *results);

double fwl_rivers_ceiling(fwl_context *context, fwl_region region);

#endif
