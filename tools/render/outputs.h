// Describes plain arrays as the outputs of a fill.
#ifndef FARWOLD_RENDER_OUTPUTS_H
#define FARWOLD_RENDER_OUTPUTS_H

#include <farwold/farwold.h>

#include <stddef.h>

static inline fwl_output float_output(uint32_t channel, float *values, size_t count) {
    return (fwl_output){.size = sizeof(fwl_output),
                        .channel = channel,
                        .type = FWL_TYPE_F32,
                        .capacity = count * sizeof *values,
                        .data = values};
}

static inline fwl_output index_output(uint32_t channel, uint16_t *indices, size_t count) {
    return (fwl_output){.size = sizeof(fwl_output),
                        .channel = channel,
                        .type = FWL_TYPE_U16,
                        .capacity = count * sizeof *indices,
                        .data = indices};
}

#endif
