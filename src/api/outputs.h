// The caller's buffers: checking them, and writing blocks into them.
#ifndef FWL_API_OUTPUTS_H
#define FWL_API_OUTPUTS_H

#include "layers/context.h"

/// The groups of channels that need different samples.
enum {
    FWL_OUTPUTS_PLAIN = 1,
    FWL_OUTPUTS_OF_SLOPE = 2,
    FWL_OUTPUTS_OF_TILES = 4,
    FWL_ALL_OUTPUTS = 7
};

typedef struct fwl_outputs {
    const fwl_output *list;
    uint32_t count;
    uint32_t columns, rows; ///< Of the whole request.
    uint32_t level;
    uint32_t groups; ///< Those asked for. Set by fwl_check_outputs.
} fwl_outputs;

fwl_status fwl_check_outputs(const fwl_world *world, fwl_outputs *outputs, fwl_error *error);

/// Starts fetching a block's rows, which in a wide grid lie too far apart for the processor to
/// foresee.
void fwl_prefetch_outputs(const fwl_outputs *outputs, fwl_rectangle block);

/// Writes rows of values, `stride` apart, to a part of one output.
void fwl_write_values(const fwl_kernels *kernels, const fwl_outputs *outputs,
                      const fwl_output *output, const float *values, uint32_t stride,
                      fwl_rectangle part);

/// Writes some groups of the context's open block, from sample (column, row) on.
void fwl_write_outputs(fwl_context *context, const fwl_outputs *outputs, uint32_t groups,
                       uint32_t column, uint32_t row);

#endif
