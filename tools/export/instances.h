// The resources and structures of an export, as they stand on its ground.
#ifndef FARWOLD_EXPORT_INSTANCES_H
#define FARWOLD_EXPORT_INSTANCES_H

#include "export/target.h"

/// Settles which instances the export has, and adds their file if the target lists them in one.
fwl_status instances_plan(export_plan *plan, fwl_context *context, fwl_error *error);

/// `place` is the middle of the anchor's tile, east and north of the export's origin, and the
/// height of the exported ground there.
typedef fwl_status instance_visitor(void *user, const fwl_feature *feature, const double place[3],
                                    fwl_error *error);

/// Visits those of one kind that stand on `quads`: the quads north-east of each of its samples.
fwl_status instances_visit(const export_plan *plan, fwl_context *context, fwl_grid quads,
                           fwl_kind kind, instance_visitor *visit, void *user, fwl_error *error);

uint32_t instances_strip_rows(const export_plan *plan);

/// Writes a line of JSON for each instance on `quads`, in the target's axes.
fwl_status instances_write(const export_plan *plan, fwl_context *context, const fwl_grid *quads,
                           FILE *output, fwl_error *error);

/// For the manifest: each resource and structure, with the size and colour of a placeholder.
json_t *instances_describe_models(const export_plan *plan);

#endif
