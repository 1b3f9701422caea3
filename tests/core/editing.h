// What the tests of edits share.
#ifndef TESTS_EDITING_H
#define TESTS_EDITING_H

#include "exploring.h"

typedef struct edited_scene {
    scene scene;
    fwl_edits *edits;
} edited_scene;

/// Solid rock under level ground at a height of 10. The text lasts as that of `json` does.
const char *flat_recipe(void);

/// With the seed 1.
edited_scene open_edited(const char *text);
void close_edited(edited_scene *own);

/// Sets the edit's size, records it, and shows it to the scene's context.
/// @return The area that changed.
fwl_area make_edit(const edited_scene *own, fwl_edit change);

/// Of any type but a removal, in a square of that side round 0, 0, and near a z of 0.
fwl_edit random_edit(uint64_t *random, double side);

#endif
