// What settlements do to a block: its heights, its tiles and its channels.
#ifndef FWL_LAYERS_SETTLEMENTS_PAINT_H
#define FWL_LAYERS_SETTLEMENTS_PAINT_H

#include "pipeline/sampler.h"

typedef enum fwl_town_channel { FWL_LANE_DISTANCE, FWL_FIELD_DISTANCE, FWL_CROP } fwl_town_channel;

void *fwl_town_planes_create(fwl_sampler *sampler, const void *plan);

const float *fwl_shape_town_ground(fwl_sampler *sampler, const float *before);

const float *fwl_read_town_channel(fwl_sampler *sampler, uint32_t channel);

void fwl_draw_towns(fwl_sampler *sampler, fwl_tiling *tiling);

#endif
