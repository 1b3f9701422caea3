// The layer of rivers: carving the courses near a block into it.
#ifndef FWL_LAYERS_RIVERS_CARVE_H
#define FWL_LAYERS_RIVERS_CARVE_H

#include "layers/rivers/course.h"

typedef struct fwl_rivers {
    fwl_courses courses;
    fwl_piece *pieces;
    struct fwl_gathered *gathered;
} fwl_rivers;

/// @return NULL if memory ran out.
fwl_rivers *fwl_rivers_create(fwl_arena *arena, fwl_terrain *scout, uint64_t cache_bytes);

/// Fills the terrain's `carved` planes, starting from `heights`.
void fwl_carve_block(fwl_rivers *rivers, fwl_terrain *terrain, const float *heights);

/// Holds ground that a later layer has moved to the rule in kernels/banks.inc. Ground that has not
/// moved keeps its bits. `results` may be `heights`.
void fwl_keep_banks(fwl_terrain *terrain, const float *heights, float *results);

#endif
