// Capsules: their bounds, and carving one from a slice.
#ifndef FWL_LAYERS_CAVES_CAPSULES_H
#define FWL_LAYERS_CAVES_CAPSULES_H

#include "layers/caves/plan.h"

/// At its roughest.
double fwl_outer_radius(double radius);

/// Holds all that is within `reach` of its wall.
fwl_cave_box fwl_capsule_box(const fwl_capsule *capsule, double reach);

fwl_cave_box fwl_join_boxes(fwl_cave_box a, fwl_cave_box b);

/// Narrows `part` to the samples over a box that is measured from `origin`.
/// @return Whether there are any, and the box reaches between those values of z.
bool fwl_meets_box(const fwl_samples *samples, const int64_t origin[2], fwl_cave_box box,
                   fwl_interval z, fwl_rectangle *part);

/// Runs the kernel over `part` of the open slice, and the rest of its vectors. The job has its
/// capsule and its whole planes.
void fwl_carve_capsule(const fwl_sampler *sampler, const int64_t origin[2], fwl_rectangle part,
                       fwl_capsule_job job);

#endif
