// The surface over an octave's nodes, and the layer's step and channels.
#ifndef FWL_LAYERS_LANDFORMS_SURFACE_H
#define FWL_LAYERS_LANDFORMS_SURFACE_H

#include "layers/landforms/pyramid.h"
#include "pipeline/spline.h"

void *fwl_landforms_create(fwl_context *context, const void *plan);

void *fwl_landform_planes_create(fwl_sampler *sampler, const void *plan);

uint32_t fwl_start_landforms(fwl_sampler *sampler, double step);

fwl_step_function fwl_shape_block;

const float *fwl_block_landform(fwl_sampler *sampler, uint32_t part);

double fwl_landforms_ceiling(fwl_context *context, fwl_region region);

#endif
