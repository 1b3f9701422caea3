// The nodes of a GLB's structures and resources.
#ifndef FARWOLD_EXPORT_GLTF_INSTANCES_H
#define FARWOLD_EXPORT_GLTF_INSTANCES_H

#include "export/glb.h"

/// Settles how many resources are plain nodes, and adds what they take to the plan's held bytes.
/// It refuses tiles that would hold too many.
fwl_status gltf_plan_instances(export_plan *plan, fwl_error *error);

fwl_status gltf_add_instances(glb_file *file, const export_plan *plan, fwl_context *context,
                              const export_tile *tile, fwl_error *error);

#endif
