// The caller's buffers: checking them, and writing values into them.
#ifndef FWL_PIPELINE_OUTPUTS_H
#define FWL_PIPELINE_OUTPUTS_H

#include "pipeline/layer.h"

typedef struct fwl_outputs {
    const fwl_output *list;
    uint32_t count;
    uint32_t columns, rows; ///< Of the whole request.
    uint32_t quantities;    ///< Those asked for. Set by fwl_check_outputs.
} fwl_outputs;

/// The list's stride is the caller's own size.
static inline const fwl_output *fwl_output_at(const fwl_outputs *outputs, uint32_t index) {
    FWL_ASSERT(index < outputs->count);
    return (const fwl_output *)((const char *)outputs->list + (size_t)index * outputs->list->size);
}

/// The structs' sizes have been checked.
fwl_status fwl_check_outputs(const fwl_world *world, fwl_outputs *outputs, fwl_error *error);

/// Starts fetching a block's rows, which in a wide grid lie too far apart for the processor to
/// foresee.
void fwl_prefetch_outputs(const fwl_outputs *outputs, fwl_rectangle block);

/// @return Where the part starts, if the output is aligned floats side by side; otherwise NULL.
/// `stride` is then that of its rows, in floats.
float *fwl_output_floats(const fwl_outputs *outputs, const fwl_output *output, fwl_rectangle part,
                         size_t *stride);

/// Writes rows of values, `stride` apart, to a part of one output.
void fwl_write_values(const fwl_kernels *kernels, const fwl_outputs *outputs,
                      const fwl_output *output, const float *values, uint32_t stride,
                      fwl_rectangle part);

#endif
