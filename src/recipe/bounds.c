// Bounds on what a tape can give. Rounding never changes the order of two numbers, so bounds that
// are rounded as the samples are stay true.
#include "recipe/bounds.h"

#include "base/maths.h"

static fwl_interval rounded(fwl_interval a, bool in_double) {
    const double low = fwl_clamp(a.low, -FWL_LIMIT, FWL_LIMIT);
    const double high = fwl_clamp(a.high, -FWL_LIMIT, FWL_LIMIT);
    return in_double ? (fwl_interval){low, high}
                     : (fwl_interval){fwl_round_to_float(low), fwl_round_to_float(high)};
}

static fwl_interval truth(bool always, bool never) {
    return (fwl_interval){always ? 1 : 0, never ? 0 : 1};
}

static fwl_interval negation(fwl_interval a) {
    return truth(fwl_is_never(a), fwl_is_always(a));
}

static fwl_interval less(fwl_interval a, fwl_interval b) {
    return truth(a.high < b.low, a.low >= b.high);
}

static fwl_interval equal(fwl_interval a, fwl_interval b) {
    return truth(a.low == b.high && a.high == b.low, a.high < b.low || b.high < a.low);
}

static fwl_interval both(fwl_interval a, fwl_interval b) {
    return truth(fwl_is_always(a) && fwl_is_always(b), fwl_is_never(a) || fwl_is_never(b));
}

static fwl_interval span(double a, double b, double c, double d) {
    return (fwl_interval){fwl_min(fwl_min(a, b), fwl_min(c, d)),
                          fwl_max(fwl_max(a, b), fwl_max(c, d))};
}

static fwl_interval smaller(fwl_interval a, fwl_interval b) {
    return (fwl_interval){fwl_min(a.low, b.low), fwl_min(a.high, b.high)};
}

static fwl_interval larger(fwl_interval a, fwl_interval b) {
    return (fwl_interval){fwl_max(a.low, b.low), fwl_max(a.high, b.high)};
}

static fwl_interval size(fwl_interval a) {
    return (fwl_interval){fwl_max(fwl_max(a.low, -a.high), 0), fwl_max(a.high, -a.low)};
}

static fwl_interval quotient(fwl_interval a, fwl_interval b) {
    if (!fwl_is_always(b)) {
        return (fwl_interval){-FWL_LIMIT, FWL_LIMIT};
    }
    return span(a.low / b.low, a.low / b.high, a.high / b.low, a.high / b.high);
}

/// Only in double, where the samples take these very steps. In float the squares may overflow.
static fwl_interval hypotenuse(fwl_interval a, fwl_interval b, bool in_double) {
    a = size(a);
    b = size(b);
    return in_double ? (fwl_interval){sqrt(a.low * a.low + b.low * b.low),
                                      sqrt(a.high * a.high + b.high * b.high)}
                     : (fwl_interval){0, FWL_LIMIT};
}

static fwl_interval choice(fwl_interval condition, fwl_interval yes, fwl_interval no) {
    if (fwl_is_never(condition)) {
        return no;
    }
    return fwl_is_always(condition) ? yes : span(yes.low, yes.high, no.low, no.high);
}

static fwl_interval bound_step(const fwl_step *step, fwl_interval a, fwl_interval b,
                               fwl_interval c) {
    // clang-format off
    switch (step->op) {
    case FWL_OP_ADD:        return (fwl_interval){a.low + b.low, a.high + b.high};
    case FWL_OP_SUBTRACT:   return (fwl_interval){a.low - b.high, a.high - b.low};
    case FWL_OP_MULTIPLY:   return span(a.low * b.low, a.low * b.high, a.high * b.low, a.high * b.high);
    case FWL_OP_DIVIDE:     return quotient(a, b);
    case FWL_OP_NEGATE:     return (fwl_interval){-a.high, -a.low};
    case FWL_OP_LESS:       return less(a, b);
    case FWL_OP_AT_MOST:    return negation(less(b, a));
    case FWL_OP_GREATER:    return less(b, a);
    case FWL_OP_AT_LEAST:   return negation(less(a, b));
    case FWL_OP_EQUAL:      return equal(a, b);
    case FWL_OP_UNEQUAL:    return negation(equal(a, b));
    case FWL_OP_AND:        return both(a, b);
    case FWL_OP_OR:         return negation(both(negation(a), negation(b)));
    case FWL_OP_NOT:        return negation(a);
    case FWL_OP_MIN:        return smaller(a, b);
    case FWL_OP_MAX:        return larger(a, b);
    case FWL_OP_ABS:        return size(a);
    case FWL_OP_FLOOR:      return (fwl_interval){floor(a.low), floor(a.high)};
    case FWL_OP_SQRT:       return (fwl_interval){sqrt(fwl_max(a.low, 0)), sqrt(fwl_max(a.high, 0))};
    case FWL_OP_HYPOT:      return hypotenuse(a, b, step->in_double);
    case FWL_OP_CLAMP:      return smaller(larger(a, b), c);
    case FWL_OP_SMOOTHSTEP: return (fwl_interval){0, 1};
    case FWL_OP_IF:         return choice(a, b, c);
    default:                return (fwl_interval){-FWL_LIMIT, FWL_LIMIT};
    }
    // clang-format on
}

static fwl_interval bound_value(const fwl_step *step, const fwl_known *known) {
    switch (step->kind) {
    case FWL_STEP_TRAIT:
        return known->traits[step->index];
    case FWL_STEP_FIELD:
        return known->fields[step->index];
    case FWL_STEP_CHANNEL:
    case FWL_STEP_LEVEL:
        return (fwl_interval){-FWL_LIMIT, FWL_LIMIT};
    case FWL_STEP_X:
        return known->x;
    case FWL_STEP_Y:
        return known->y;
    default:
        return (fwl_interval){step->number, step->number};
    }
}

fwl_interval fwl_bound_tape(const fwl_tape *tape, const fwl_known *known) {
    fwl_interval stack[FWL_MAX_STACK];
    fwl_interval result = {0, 0};
    uint32_t depth = 0;
    for (const fwl_step *step = tape->steps; step < tape->steps + tape->count; step++) {
        if (step->kind == FWL_STEP_OPERATOR) {
            fwl_interval operands[3] = {{0, 0}, {0, 0}, {0, 0}};
            for (uint32_t n = step->arity; n > 0 && depth > 0; n--) {
                operands[n - 1] = rounded(stack[--depth], step->in_double);
            }
            result =
                rounded(bound_step(step, operands[0], operands[1], operands[2]), step->in_double);
        } else {
            result = bound_value(step, known);
        }
        FWL_ASSERT(depth < FWL_MAX_STACK && result.low <= result.high);
        stack[depth++] = result;
    }
    return rounded(result, false);
}
