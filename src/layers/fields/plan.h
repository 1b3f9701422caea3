// The layer of traits and fields, which expressions name. They are kept in the recipe itself.
#ifndef FWL_LAYERS_FIELDS_PLAN_H
#define FWL_LAYERS_FIELDS_PLAN_H

#include "pipeline/layer.h"

typedef struct fwl_fields_plan {
    fwl_noise *cluster_field; ///< NULL, or the noise of the field that shows the biomes' clusters.
} fwl_fields_plan;

extern const fwl_layer fwl_fields_layer;

#endif
