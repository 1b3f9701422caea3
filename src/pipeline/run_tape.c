// Running an expression over a frame, a strip of samples per instruction.
#include "base/maths.h"
#include "pipeline/frame.h"
#include "simd/compiler.h"

/// A value on the stack: floats, doubles, or else one number that holds for every sample.
typedef struct stack_value {
    const float *narrow;
    const double *wide;
    double number;
} stack_value;

typedef struct strip_run {
    const fwl_frame *frame;
    uint32_t first;
    uint32_t count;
    uint32_t length; ///< Of each strip in the scratch.
} strip_run;

/// Longer ones would crowd the L1 cache. The first strips are for converted operands.
enum { LONGEST_STRIP = 4 * FWL_STRIP, OPERAND_STRIPS = 3 };

static double *wide_strip(const strip_run *run, size_t strip) {
    return run->frame->scratch->strips.wide + strip * run->length;
}

static float *narrow_strip(const strip_run *run, size_t strip) {
    return run->frame->scratch->strips.narrow + 2 * strip * run->length;
}

static const double *load_coordinates(const strip_run *run, bool is_x, double *values) {
    const fwl_segment_run *along = run->frame->run;
    if (along) {
        for (uint32_t i = 0; i < run->count; i++) {
            values[i] = (double)fwl_run_position(along, run->first + i) / FWL_UNIT;
        }
        return values;
    }
    const fwl_samples *samples = &run->frame->samples;
    const fwl_coordinates *coordinates = is_x ? &samples->x : &samples->y;
    uint32_t column = run->first % samples->stride;
    uint32_t row = run->first / samples->stride;
    for (uint32_t i = 0; i < run->count; column = 0, row++) {
        const uint32_t length = fwl_min_u32(samples->stride - column, run->count - i);
        if (samples->is_grid && !is_x) {
            const double y = (double)fwl_position(coordinates, row) / FWL_UNIT;
            for (size_t n = 0; n < length; n++) {
                values[i + n] = y;
            }
        } else if (i >= samples->stride) {
            memcpy(values + i, values + i - samples->stride, length * sizeof *values);
        } else {
            for (size_t n = 0; n < length; n++) {
                values[i + n] = (double)fwl_position(coordinates, column + n) / FWL_UNIT;
            }
        }
        i += length;
    }
    return values;
}

static void load(const strip_run *run, const fwl_step *step, double *wide, stack_value *value) {
    const fwl_frame *frame = run->frame;
    value->narrow = NULL;
    value->wide = NULL;
    if (step->kind == FWL_STEP_NUMBER) {
        value->number = step->number;
    } else if (step->kind == FWL_STEP_FIELD) {
        value->narrow = frame->fields[step->index].values + run->first;
    } else if (step->kind == FWL_STEP_TRAIT) {
        value->number = frame->world->traits[step->index].low;
    } else if (step->kind == FWL_STEP_CHANNEL) {
        FWL_ASSERT(frame->channels[step->index]);
        value->narrow = frame->channels[step->index] + run->first;
    } else if (step->kind == FWL_STEP_LEVEL) {
        value->number = frame->level;
    } else if (step->kind == FWL_STEP_Z) {
        value->number = (double)frame->samples.z / FWL_UNIT;
    } else {
        value->wide = load_coordinates(run, step->kind == FWL_STEP_X, wide);
    }
}

static const double *as_doubles(const stack_value *value, uint32_t count, double *spare) {
    if (!value->narrow) {
        return value->wide ? value->wide : &value->number;
    }
    for (size_t i = 0; i < count; i++) {
        spare[i] = value->narrow[i];
    }
    return spare;
}

static inline const float *as_floats(const stack_value *value, uint32_t count, float *spare) {
    if (value->narrow) {
        return value->narrow;
    }
    if (value->wide) {
        for (size_t i = 0; i < count; i++) {
            spare[i] = (float)value->wide[i];
        }
        return spare;
    }
    const float number = (float)value->number;
    for (uint32_t i = 0; i < FWL_MAX_LANES; i++) {
        spare[i] = number;
    }
    return spare;
}

static bool varies(const stack_value *value) {
    return value->narrow || value->wide;
}

/// The result replaces the first operand. Floats go to `narrow`, and doubles to `wide`.
static void operate(const strip_run *run, const fwl_step *step, stack_value *operands,
                    float *narrow, double *wide) {
    const fwl_kernels *kernels = run->frame->world->kernels;
    fwl_operation operation = {.op = step->op, .repeats = step->index, .pieces = step->pieces};
    bool any_varies = false;
    for (uint32_t n = 0; n < 3; n++) {
        if (n > 0 && n >= step->arity) {
            operation.operands[n] = operation.operands[0];
            continue;
        }
        const stack_value *operand = &operands[n];
        if (step->in_double) {
            operation.operands[n] = as_doubles(operand, run->count, wide_strip(run, n));
        } else {
            operation.operands[n] = as_floats(operand, run->count, narrow_strip(run, n));
        }
        operation.index_masks[n] = varies(operand) ? UINT32_MAX : 0;
        any_varies |= varies(operand);
    }
    operation.count = any_varies ? run->count : step->in_double ? 1 : kernels->lanes;
    operation.results = step->in_double ? (void *)wide : narrow;
    (step->in_double ? kernels->operate_in_double : kernels->operate)(&operation);
    operands->narrow = any_varies && !step->in_double ? narrow : NULL;
    operands->wide = any_varies && step->in_double ? wide : NULL;
    if (!any_varies) {
        operands->number = step->in_double ? wide[0] : narrow[0];
    }
}

/// Leaves the result at the bottom of `stack`.
static void run_strip(const strip_run *run, const fwl_tape *tape, stack_value *stack,
                      float *values) {
    uint32_t depth = 0;
    for (uint32_t n = 0; n < tape->count; n++) {
        const fwl_step *step = &tape->steps[n];
        FWL_ASSERT(depth >= step->arity && depth - step->arity < FWL_MAX_STACK);
        depth -= step->arity;
        double *wide = wide_strip(run, OPERAND_STRIPS + depth);
        if (step->kind == FWL_STEP_OPERATOR) {
            float *narrow =
                n + 1 == tape->count ? values : narrow_strip(run, OPERAND_STRIPS + depth);
            operate(run, step, &stack[depth], narrow, wide);
        } else {
            load(run, step, wide, &stack[depth]);
        }
        depth++;
    }
}

/// Its stack is not held while other fields are computed.
FWL_NOINLINE static void run_strips(const fwl_frame *frame, const fwl_tape *tape, uint32_t depth,
                                    float *values) {
    const uint32_t room = (FWL_MAX_STACK + OPERAND_STRIPS) / (depth + OPERAND_STRIPS) * FWL_STRIP;
    const uint32_t length = fwl_min_u32(room, LONGEST_STRIP);
    stack_value stack[FWL_MAX_STACK];
    stack[0] = (stack_value){0};
    for (uint32_t first = 0; first < frame->count; first += length) {
        const strip_run run = {frame, first, fwl_min_u32(length, frame->count - first), length};
        run_strip(&run, tape, stack, values + first);
        if (!varies(stack)) {
            frame->world->kernels->fill((float)stack->number, frame->count, values);
            return;
        }
        const float *floats = as_floats(stack, run.count, values + first);
        if (floats != values + first) {
            memcpy(values + first, floats, run.count * sizeof *values);
        }
    }
}

void fwl_run_tape(fwl_frame *frame, const fwl_tape *tape, float *values) {
    FWL_ASSERT(tape->count > 0);
    uint32_t deepest = 0;
    for (uint32_t n = 0, depth = 0; n < tape->count; n++) {
        depth += 1U - tape->steps[n].arity;
        deepest = fwl_max_u32(deepest, depth);
        if (tape->steps[n].kind == FWL_STEP_FIELD) {
            fwl_field_values(frame, tape->steps[n].index);
        }
    }
    run_strips(frame, tape, deepest, values);
}
