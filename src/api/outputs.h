// The caller's buffers: checking them, and writing blocks into them.
#ifndef FWL_API_OUTPUTS_H
#define FWL_API_OUTPUTS_H

#include "layers/context.h"

typedef struct fwl_outputs {
    const fwl_output *list;
    uint32_t count;
    uint32_t columns, rows; ///< Of the whole request.
    bool need_slope;        ///< Set by fwl_check_outputs.
} fwl_outputs;

fwl_status fwl_check_outputs(const fwl_world *world, fwl_outputs *outputs, fwl_error *error);

/// Starts fetching a block's rows, which in a wide grid lie too far apart for the processor to
/// foresee.
void fwl_prefetch_outputs(const fwl_outputs *outputs, fwl_rectangle block);

/// Writes the context's block, less `margin` samples all round, from sample (column, row) on.
void fwl_write_outputs(fwl_context *context, const fwl_outputs *outputs, uint32_t column,
                       uint32_t row, uint32_t margin);

#endif
