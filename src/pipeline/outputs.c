// The caller's buffers: checking them, and writing values into them.
#include "pipeline/outputs.h"

#include "base/error.h"
#include "pipeline/world.h"
#include "simd/compiler.h"

/// A buffer up to this size is likely to be in the cache already.
enum { CACHED_BYTES = 1 << 19 };

/// In the order of fwl_type.
static const uint32_t ELEMENT_BYTES[] = {4, 8, 1, 2, 4};

static uint64_t sample_stride(const fwl_output *output) {
    return output->sample_stride ? output->sample_stride : ELEMENT_BYTES[output->type];
}

static uint64_t row_stride(const fwl_output *output, uint32_t columns) {
    return output->row_stride ? output->row_stride : columns * sample_stride(output);
}

/// @return What is wrong with the output's layout, or NULL.
static const char *find_fault(const fwl_output *output, const fwl_outputs *outputs) {
    if (output->type > FWL_TYPE_I32) {
        return "its type is no fwl_type";
    }
    const uint32_t element = ELEMENT_BYTES[output->type];
    if (sample_stride(output) < element) {
        return "its sample_stride is shorter than one element; strides are in bytes";
    }
    if (outputs->columns == 0 || outputs->rows == 0) {
        return NULL;
    }
    const uint64_t row_bytes = (outputs->columns - 1) * sample_stride(output) + element;
    const uint64_t stride = row_stride(output, outputs->columns);
    if (!output->data) {
        return "its data is NULL";
    }
    if (outputs->rows > 1 && stride < row_bytes) {
        return "its row_stride is shorter than one row; strides are in bytes";
    }
    // No buffer is larger, and a negative stride must not wrap round and fit.
    const uint64_t most = PTRDIFF_MAX;
    const uint64_t capacity = output->capacity < most ? output->capacity : most;
    if (capacity < row_bytes || (capacity - row_bytes) / stride < outputs->rows - 1) {
        return "its capacity, in bytes, is too small for the samples";
    }
    return NULL;
}

fwl_status fwl_check_outputs(const fwl_world *world, fwl_outputs *outputs, fwl_error *error) {
    const fwl_recipe *recipe = world->recipe;
    for (uint32_t n = 0; n < outputs->count; n++) {
        const fwl_output *output = fwl_output_at(outputs, n);
        const char *fault = find_fault(output, outputs);
        const uint32_t quantity = output->channel < fwl_count_of(recipe, FWL_KIND_CHANNEL)
                                      ? fwl_channel_at(recipe, output->channel)->quantity
                                      : 0;
        if (quantity == 0) {
            fault = "its channel is not one of this world's; use fwl_world_find";
        } else if (output->type == FWL_TYPE_U8 && quantity == FWL_BIOME &&
                   fwl_count_of(recipe, FWL_KIND_BIOME) > UINT8_MAX + 1) {
            fault = "this world has too many biomes for FWL_TYPE_U8; use FWL_TYPE_U16";
        } else if (output->type == FWL_TYPE_U8 && quantity & (FWL_TILE | FWL_BLOCK) &&
                   fwl_count_of(recipe, FWL_KIND_TILE) > UINT8_MAX + 1) {
            fault = "this world has too many tiles for FWL_TYPE_U8; use FWL_TYPE_U16";
        }
        if (fault) {
            return fwl_fail(error, FWL_ERROR_ARGUMENT, "output %u cannot take %u x %u samples: %s",
                            (unsigned)n, (unsigned)outputs->columns, (unsigned)outputs->rows,
                            fault);
        }
        outputs->quantities |= quantity;
    }
    return FWL_OK;
}

/// Ties go to even, as in the kernels.
static int32_t to_i32(float value) {
    return (int32_t)(fwl_clamp(value, INT32_MIN, INT32_MAX) + 0x1.8p52 - 0x1.8p52);
}

/// For outputs whose samples lie side by side.
static void convert(const fwl_kernels *kernels, fwl_type type, const fwl_copy_job *job) {
    if (type == FWL_TYPE_F32 || type == FWL_TYPE_U8 || type == FWL_TYPE_U16) {
        (type == FWL_TYPE_F32  ? kernels->to_f32
         : type == FWL_TYPE_U8 ? kernels->to_u8
                               : kernels->to_u16)(job);
        return;
    }
    for (size_t row = 0; row < job->rows; row++) {
        const float *values = job->values + row * job->stride;
        unsigned char *results = (unsigned char *)job->results + row * job->result_stride;
        for (size_t i = 0; type == FWL_TYPE_F64 && i < job->columns; i++) {
            memcpy(results + i * sizeof(double), &(double){values[i]}, sizeof(double));
        }
        for (size_t i = 0; type == FWL_TYPE_I32 && i < job->columns; i++) {
            memcpy(results + i * sizeof(int32_t), &(int32_t){to_i32(values[i])}, sizeof(int32_t));
        }
    }
}

static void interleave(const fwl_kernels *kernels, const fwl_output *output, const float *values,
                       uint32_t count, unsigned char *target) {
    const size_t element = ELEMENT_BYTES[output->type];
    for (uint32_t first = 0; first < count; first += FWL_STRIP) {
        const uint32_t length = fwl_min_u32(FWL_STRIP, count - first);
        unsigned char packed[FWL_STRIP * sizeof(double)];
        convert(kernels, output->type, &(fwl_copy_job){values + first, length, 1, 0, packed, 0});
        for (size_t i = 0; i < length; i++, target += output->sample_stride) {
            if (element == sizeof(float)) {
                memcpy(target, packed + i * sizeof(float), sizeof(float));
            } else {
                memcpy(target, packed + i * element, element);
            }
        }
    }
}

static unsigned char *address_of(const fwl_outputs *outputs, const fwl_output *output,
                                 uint32_t column, uint32_t row) {
    return (unsigned char *)output->data + row * row_stride(output, outputs->columns) +
           column * sample_stride(output);
}

float *fwl_output_floats(const fwl_outputs *outputs, const fwl_output *output, fwl_rectangle part,
                         size_t *stride) {
    const uint64_t row_bytes = row_stride(output, outputs->columns);
    const bool is_plain = output->type == FWL_TYPE_F32 && sample_stride(output) == sizeof(float) &&
                          ((uintptr_t)output->data | row_bytes) % sizeof(float) == 0;
    *stride = (size_t)(row_bytes / sizeof(float));
    return is_plain ? (void *)address_of(outputs, output, part.column, part.row) : NULL;
}

void fwl_prefetch_outputs(const fwl_outputs *outputs, fwl_rectangle block) {
    for (uint32_t n = 0; n < outputs->count; n++) {
        const fwl_output *output = fwl_output_at(outputs, n);
        const uint64_t bytes = (block.columns - 1) * sample_stride(output);
        const bool is_worthwhile =
            output->capacity > CACHED_BYTES && sample_stride(output) <= FWL_ALIGNMENT;
        for (uint32_t row = 0; is_worthwhile && row < block.rows; row++) {
            const unsigned char *start = address_of(outputs, output, block.column, block.row + row);
            for (size_t byte = 0; byte < bytes; byte += FWL_ALIGNMENT) {
                FWL_PREFETCH(start + byte);
            }
        }
    }
}

void fwl_write_values(const fwl_kernels *kernels, const fwl_outputs *outputs,
                      const fwl_output *output, const float *values, uint32_t stride,
                      fwl_rectangle part) {
    FWL_ASSERT(part.column + part.columns <= outputs->columns &&
               part.row + part.rows <= outputs->rows);
    if (sample_stride(output) == ELEMENT_BYTES[output->type]) {
        convert(kernels, output->type,
                &(fwl_copy_job){values, part.columns, part.rows, stride,
                                address_of(outputs, output, part.column, part.row),
                                (size_t)row_stride(output, outputs->columns)});
        return;
    }
    for (uint32_t j = 0; j < part.rows; j++) {
        interleave(kernels, output, values + (size_t)j * stride, part.columns,
                   address_of(outputs, output, part.column, part.row + j));
    }
}
