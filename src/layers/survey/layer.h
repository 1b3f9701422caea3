// How a survey rates what lies around the spawn.
#ifndef FWL_LAYERS_SURVEY_LAYER_H
#define FWL_LAYERS_SURVEY_LAYER_H

#include "pipeline/layer.h"

typedef struct fwl_survey_plan {
    double radius, scarce_below, abundant_from;
} fwl_survey_plan;

extern const fwl_layer fwl_survey_layer;

#endif
