// The simple meshes that stand for resources, structures and bridges in a GLB.
#ifndef FARWOLD_EXPORT_GLTF_SHAPES_H
#define FARWOLD_EXPORT_GLTF_SHAPES_H

#include "export/glb.h"

/// Adds a resource's model, with its foot at the origin. @return The mesh's index.
int shapes_add_model(glb_file *file, const fwl_world *world, uint32_t resource);

/// Adds a structure's floors, walls and furniture as boxes, round its anchor at its height. `mesh`
/// is set to their index, or to -1 if it has none.
fwl_status shapes_add_structure(glb_file *file, const export_plan *plan, fwl_context *context,
                                const fwl_feature *structure, int *mesh, fwl_error *error);

/// Adds a node with the spans whose middles lie on `quads`, if there are any.
fwl_status shapes_add_bridges(glb_file *file, const export_plan *plan, fwl_context *context,
                              const fwl_grid *quads, fwl_error *error);

#endif
