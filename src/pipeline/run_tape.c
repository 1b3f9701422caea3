// Running an expression over a frame, a strip of samples per instruction.
#include "base/maths.h"
#include "pipeline/frame.h"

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
} strip_run;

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
    for (uint32_t i = 0; i < run->count; i++) {
        const uint32_t index = is_x || !samples->is_grid ? column : row;
        values[i] = (double)fwl_position(coordinates, index) / FWL_UNIT;
        if (++column == samples->stride) {
            column = 0;
            row++;
        }
    }
    return values;
}

static stack_value load(const strip_run *run, const fwl_step *step, fwl_strip *strip) {
    const fwl_frame *frame = run->frame;
    switch (step->kind) {
    case FWL_STEP_NUMBER:
        return (stack_value){.number = step->number};
    case FWL_STEP_TRAIT:
        return (stack_value){.number = frame->world->traits[step->index].low};
    case FWL_STEP_FIELD:
        return (stack_value){.narrow = frame->fields[step->index].values + run->first};
    case FWL_STEP_CHANNEL:
        FWL_ASSERT(frame->channels[step->index]);
        return (stack_value){.narrow = frame->channels[step->index] + run->first};
    case FWL_STEP_LEVEL:
        return (stack_value){.number = frame->level};
    default:
        return (stack_value){.wide = load_coordinates(run, step->kind == FWL_STEP_X, strip->wide)};
    }
}

static const double *as_doubles(const stack_value *value, uint32_t count, double *spare) {
    if (value->wide) {
        return value->wide;
    }
    spare[0] = value->number;
    for (uint32_t i = 0; value->narrow && i < count; i++) {
        spare[i] = value->narrow[i];
    }
    return spare;
}

static const float *as_floats(const stack_value *value, uint32_t count, float *spare) {
    if (value->narrow) {
        return value->narrow;
    }
    if (value->wide) {
        for (uint32_t i = 0; i < count; i++) {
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

/// Floats go to `narrow`, and doubles to `wide`.
static stack_value operate(const strip_run *run, const fwl_step *step, const stack_value *operands,
                           float *narrow, double *wide) {
    const fwl_kernels *kernels = run->frame->world->kernels;
    fwl_strip *spares = run->frame->scratch->operands;
    fwl_operation operation = {.op = step->op, .repeats = step->index, .pieces = step->pieces};
    bool varies = false;
    for (uint32_t n = 0; n < step->arity; n++) {
        const stack_value *operand = &operands[n];
        if (step->in_double) {
            operation.operands[n] = as_doubles(operand, run->count, spares[n].wide);
        } else {
            operation.operands[n] = as_floats(operand, run->count, spares[n].narrow);
        }
        // NOLINTNEXTLINE(clang-analyzer-core.uninitialized.Branch): a tape pushes operands first.
        operation.index_masks[n] = operand->narrow || operand->wide ? UINT32_MAX : 0;
        varies |= operation.index_masks[n] != 0;
    }
    for (uint32_t n = step->arity; n < 3; n++) {
        operation.operands[n] = operation.operands[0];
    }
    if (step->in_double) {
        operation.count = varies ? run->count : 1;
        operation.results = wide;
        fwl_operate_in_double(&operation);
        return varies ? (stack_value){.wide = wide} : (stack_value){.number = wide[0]};
    }
    operation.count = varies ? run->count : kernels->lanes;
    operation.results = narrow;
    kernels->operate(&operation);
    return varies ? (stack_value){.narrow = narrow} : (stack_value){.number = narrow[0]};
}

static stack_value run_strip(const strip_run *run, const fwl_tape *tape, float *values) {
    fwl_strip *strips = run->frame->scratch->stack;
    stack_value stack[FWL_MAX_STACK];
    stack_value result = {0};
    uint32_t depth = 0;
    for (uint32_t n = 0; n < tape->count; n++) {
        const fwl_step *step = &tape->steps[n];
        FWL_ASSERT(depth >= step->arity && depth - step->arity < FWL_MAX_STACK);
        depth -= step->arity;
        fwl_strip *strip = &strips[depth];
        if (step->kind == FWL_STEP_OPERATOR) {
            float *narrow = n + 1 == tape->count ? values : strip->narrow;
            result = operate(run, step, &stack[depth], narrow, strip->wide);
        } else {
            result = load(run, step, strip);
        }
        stack[depth++] = result;
    }
    return result;
}

void fwl_run_tape(fwl_frame *frame, const fwl_tape *tape, float *values) {
    FWL_ASSERT(tape->count > 0);
    for (uint32_t n = 0; n < tape->count; n++) {
        if (tape->steps[n].kind == FWL_STEP_FIELD) {
            fwl_field_values(frame, tape->steps[n].index);
        }
    }
    for (uint32_t first = 0; first < frame->count; first += FWL_STRIP) {
        const strip_run run = {frame, first, fwl_min_u32(FWL_STRIP, frame->count - first)};
        const stack_value result = run_strip(&run, tape, values + first);
        if (!result.narrow && !result.wide) {
            frame->world->kernels->fill((float)result.number, frame->count, values);
            return;
        }
        const float *floats = as_floats(&result, run.count, values + first);
        if (floats != values + first) {
            memcpy(values + first, floats, run.count * sizeof *values);
        }
    }
}
