// Writing a tape: folding numbers, choosing each step's precision, and fitting curves.
#include "recipe/tape.h"

#include "base/maths.h"

enum { LARGEST_WHOLE_POWER = 16 };

bool fwl_push_value(fwl_assembler *assembler, fwl_step step) {
    if (assembler->depth == FWL_MAX_STACK) {
        return false;
    }
    assembler->positional[assembler->depth++] = step.kind >= FWL_STEP_X && step.kind <= FWL_STEP_Z;
    assembler->steps[assembler->count++] = step;
    return true;
}

static bool ends_with_numbers(const fwl_assembler *assembler, uint32_t count) {
    for (uint32_t back = 1; back <= count; back++) {
        if (assembler->steps[assembler->count - back].kind != FWL_STEP_NUMBER) {
            return false;
        }
    }
    return true;
}

bool fwl_pop_number(fwl_assembler *assembler, double *number) {
    if (!ends_with_numbers(assembler, 1)) {
        return false;
    }
    assembler->depth--;
    *number = assembler->steps[--assembler->count].number;
    return true;
}

double fwl_apply_step(const fwl_step *step, const double *operands) {
    double result = 0;
    fwl_operation operation = {
        .op = step->op, .count = 1, .repeats = step->index, .pieces = step->pieces};
    operation.results = &result;
    for (uint32_t n = 0; n < 3; n++) {
        operation.operands[n] = &operands[n < step->arity ? n : 0];
    }
    fwl_operate_in_double(&operation);
    return result;
}

double fwl_bound_value(const fwl_step *step, const fwl_bindings *bindings) {
    switch (step->kind) {
    case FWL_STEP_TRAIT:
        return bindings->traits[step->index];
    case FWL_STEP_FIELD:
        return bindings->fields[step->index];
    case FWL_STEP_X:
        return bindings->x;
    case FWL_STEP_Y:
        return bindings->y;
    default:
        return step->number;
    }
}

double fwl_evaluate(const fwl_tape *tape, const fwl_bindings *bindings) {
    double stack[FWL_MAX_STACK] = {0};
    uint32_t depth = 0;
    for (uint32_t n = 0; n < tape->count; n++) {
        const fwl_step *step = &tape->steps[n];
        FWL_ASSERT(depth >= step->arity);
        depth -= step->arity;
        if (step->kind != FWL_STEP_OPERATOR) {
            stack[depth++] = fwl_bound_value(step, bindings);
            continue;
        }
        for (uint32_t at = depth; !step->in_double && at < depth + step->arity; at++) {
            stack[at] = fwl_round_to_float(stack[at]);
        }
        const double result = fwl_apply_step(step, &stack[depth]);
        stack[depth++] = step->in_double ? result : fwl_round_to_float(result);
    }
    FWL_ASSERT(depth == (tape->count > 0));
    return fwl_round_to_float(stack[0]);
}

void fwl_mark_fields(const fwl_tape *tape, bool *marked) {
    for (uint32_t n = 0; n < tape->count; n++) {
        if (tape->steps[n].kind == FWL_STEP_FIELD) {
            marked[tape->steps[n].index] = true;
        }
    }
}

static fwl_step simplify_power(fwl_assembler *assembler, fwl_step step) {
    if (step.op != FWL_OP_POW || !ends_with_numbers(assembler, 1)) {
        return step;
    }
    double exponent = assembler->steps[assembler->count - 1].number;
    if (exponent < 0 || exponent > LARGEST_WHOLE_POWER || floor(exponent) != exponent) {
        return step;
    }
    fwl_pop_number(assembler, &exponent);
    return (fwl_step){.op = FWL_OP_WHOLE_POWER, .arity = 1, .index = (uint32_t)exponent};
}

void fwl_push_operator(fwl_assembler *assembler, fwl_step step) {
    FWL_ASSERT(step.arity <= 3 && assembler->depth >= step.arity);
    step = simplify_power(assembler, step);
    step.kind = FWL_STEP_OPERATOR;
    if (ends_with_numbers(assembler, step.arity)) {
        double operands[3] = {0};
        for (uint32_t n = step.arity; n-- > 0;) {
            fwl_pop_number(assembler, &operands[n]);
        }
        fwl_push_value(assembler, (fwl_step){.number = fwl_apply_step(&step, operands)});
        return;
    }
    bool positional = false;
    for (uint32_t n = 0; n < step.arity; n++) {
        positional |= assembler->positional[--assembler->depth];
    }
    const bool gives_truth = step.op >= FWL_OP_LESS && step.op <= FWL_OP_NOT;
    step.in_double = positional || step.op >= FWL_OP_EXP;
    assembler->positional[assembler->depth++] = positional && !gives_truth;
    assembler->steps[assembler->count++] = step;
}

/// Of the line from point `n` to the next.
static double secant(const double *points, size_t n) {
    const double rise = points[2 * n + 3] - points[2 * n + 1];
    return fwl_clamp(rise / (points[2 * n + 2] - points[2 * n]), -0x1p400, 0x1p400);
}

static double tangent(const double *points, size_t count, size_t n) {
    return fwl_monotone_tangent(secant(points, n > 0 ? n - 1 : 0),
                                secant(points, n + 1 < count ? n : n - 1));
}

void fwl_fit_curve(const double *points, uint32_t count, fwl_curve_piece *pieces) {
    FWL_ASSERT(count >= 2);
    for (size_t n = 0; n + 1 < count; n++) {
        const double width = points[2 * n + 2] - points[2 * n];
        const double rise = points[2 * n + 3] - points[2 * n + 1];
        const double first = tangent(points, count, n) * width;
        const double last = tangent(points, count, n + 1) * width;
        pieces[n] = (fwl_curve_piece){
            points[2 * n],
            fwl_min(1 / width, FWL_LIMIT),
            {points[2 * n + 1], first, 3 * rise - 2 * first - last, first + last - 2 * rise}};
    }
    const double *end = points + 2 * ((size_t)count - 1);
    pieces[count - 1] = (fwl_curve_piece){end[0], 0, {end[1], 0, 0, 0}};
}
