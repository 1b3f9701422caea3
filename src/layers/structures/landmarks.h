// Landmarks: structures of which an exact number stand, at sites that a search finds.
#ifndef FWL_LAYERS_STRUCTURES_LANDMARKS_H
#define FWL_LAYERS_STRUCTURES_LANDMARKS_H

#include "layers/structures/site.h"

typedef struct fwl_landmarks fwl_landmarks;

/// @return NULL if the recipe has none.
fwl_landmarks *fwl_landmarks_create(fwl_context *context, fwl_structures plan);

/// The tiles that any site of a landmark could claim or mine under. It starts no search.
/// On a ring, they are all tiles.
/// @return false while the spawn is being chosen, which comes first.
bool fwl_landmark_reach(const fwl_landmarks *all, uint32_t structure, fwl_region *reach);

/// The first call in a context searches. If the world has no room for them all, none stands, and
/// the public call that is under way fails.
bool fwl_landmark_site(fwl_landmarks *all, uint32_t structure, uint32_t number, fwl_site *site);

#endif
