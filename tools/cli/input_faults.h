// Finds where a supplied picture shows badly in the ground.
#ifndef FARWOLD_CLI_INPUT_FAULTS_H
#define FARWOLD_CLI_INPUT_FAULTS_H

#include "cli/load.h"

typedef struct input_faults {
    double terraced; ///< The share of the painted ground that is flat steps.
    double cliff;    ///< The height of the tallest cliff at the area's edge; 0 with none.
} input_faults;

bool measure_input_faults(const loaded_world *loaded, const fwl_raster *raster,
                          const double area[4], input_faults *found);

#endif
