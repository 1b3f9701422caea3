// Bounds on what a tape can give. Rounding never changes the order of two numbers, so bounds that
// are rounded as the samples are stay true.
#include "recipe/bounds.h"

#include "base/maths.h"

/// Sixteen roundings of a float.
#define ROUNDING 0x1p-20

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
        return FWL_ANYTHING;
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

/// With room for the rounding of a few steps on numbers up to `largest`.
static fwl_interval padded(fwl_interval a, double largest) {
    const double slack = largest * ROUNDING + FLT_MIN;
    return (fwl_interval){a.low - slack, a.high + slack};
}

static fwl_interval difference(fwl_interval a, fwl_interval b) {
    return (fwl_interval){a.low - b.high, a.high - b.low};
}

/// It is linear in each operand, so its extremes lie at their ends.
static fwl_interval interpolation(fwl_interval a, fwl_interval b, fwl_interval t) {
    fwl_interval all = FWL_NOTHING;
    for (uint32_t corner = 0; corner < 4; corner++) {
        const double from = corner & 1 ? a.high : a.low;
        const double rise = (corner & 2 ? b.high : b.low) - from;
        const double ends[] = {from + rise * t.low, from + rise * t.high};
        all = fwl_hull(all, span(ends[0], ends[0], ends[1], ends[1]));
    }
    return padded(all, (size(a).high + size(b).high) * (1 + size(t).high));
}

static double eased(double t) {
    t = fwl_clamp(t, 0, 1);
    return t * t * (3 - 2 * t);
}

static fwl_interval smooth_step(fwl_interval from, fwl_interval to, fwl_interval a,
                                bool in_double) {
    const fwl_interval width = rounded(difference(to, from), in_double);
    if (size(width).high >= FWL_LIMIT) {
        return (fwl_interval){0, 1};
    }
    const fwl_interval t =
        rounded(quotient(rounded(difference(a, from), in_double), width), in_double);
    const fwl_interval smooth = padded((fwl_interval){eased(t.low), eased(t.high)}, 1);
    return (fwl_interval){t.low >= 1 ? 1 : fwl_max(smooth.low, 0),
                          t.high <= 0 ? 0 : fwl_min(smooth.high, 1)};
}

static fwl_interval whole_power_of(fwl_interval a, const fwl_step *step) {
    a = step->index % 2 ? a : size(a);
    fwl_interval product = {1, 1};
    for (uint32_t n = 0; n < step->index; n++) {
        product =
            rounded((fwl_interval){product.low * a.low, product.high * a.high}, step->in_double);
    }
    return product;
}

/// In float, a power is good to about five digits, and is never under 2^-120 unless its base is 0.
static fwl_interval power_of(fwl_interval base, fwl_interval exponent) {
    const double least = 0x1p-119;
    const double error = 0x1p-12;
    if (base.low < 0 || (base.low < least && exponent.low <= 0)) {
        return FWL_ANYTHING;
    }
    const double low = fwl_max(base.low, least);
    const double high = fwl_max(base.high, least);
    const fwl_interval all = span(fwl_pow(low, exponent.low), fwl_pow(low, exponent.high),
                                  fwl_pow(high, exponent.low), fwl_pow(high, exponent.high));
    return (fwl_interval){base.low < least ? 0 : fwl_max(all.low * (1 - error) - least, 0),
                          all.high * (1 + error) + least};
}

/// No piece overshoots, so each has its extremes where the operand enters and leaves it.
static fwl_interval along_curve(fwl_interval a, const fwl_step *step) {
    fwl_interval all = FWL_NOTHING;
    for (uint32_t n = 0; n < step->index; n++) {
        const fwl_curve_piece *piece = &step->pieces[n];
        const fwl_interval starts =
            rounded((fwl_interval){piece->start, n + 1 < step->index ? piece[1].start : FWL_LIMIT},
                    step->in_double);
        if ((n > 0 && a.high < starts.low) || a.low > starts.high) {
            continue;
        }
        const double *c = piece->c;
        const fwl_interval along =
            padded((fwl_interval){(a.low - starts.low) * piece->inverse_width,
                                  (a.high - starts.low) * piece->inverse_width},
                   1);
        double ends[] = {fwl_clamp(along.low, 0, 1), fwl_clamp(along.high, 0, 1)};
        for (size_t end = 0; end < 2; end++) {
            const double t = ends[end];
            ends[end] = ((c[3] * t + c[2]) * t + c[1]) * t + c[0];
        }
        const fwl_interval own = span(ends[0], ends[0], ends[1], ends[1]);
        const double change = fabs(c[1]) + fabs(c[2]) + fabs(c[3]);
        all = fwl_hull(all, change > 0 ? padded(own, fabs(c[0]) + change) : own);
    }
    return all;
}

/// A sine or cosine changes no faster than its angle.
static fwl_interval oscillation(fwl_interval angle, double (*function)(double)) {
    const double reach = angle.high - angle.low + size(angle).high * 0x1p-46;
    const double middle = function((angle.low + angle.high) / 2);
    return padded((fwl_interval){fwl_max(middle - reach / 2, -1), fwl_min(middle + reach / 2, 1)},
                  1);
}

static fwl_interval exponential(fwl_interval a) {
    return (fwl_interval){fwl_exp(a.low) * (1 - ROUNDING), fwl_exp(a.high) * (1 + ROUNDING)};
}

static fwl_interval bound_step(const fwl_step *step, fwl_interval a, fwl_interval b,
                               fwl_interval c) {
    // clang-format off
    switch (step->op) {
    case FWL_OP_ADD:        return (fwl_interval){a.low + b.low, a.high + b.high};
    case FWL_OP_SUBTRACT:   return difference(a, b);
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
    case FWL_OP_SMOOTHSTEP: return smooth_step(a, b, c, step->in_double);
    case FWL_OP_LERP:       return interpolation(a, b, c);
    case FWL_OP_POW:        return power_of(a, b);
    case FWL_OP_WHOLE_POWER: return whole_power_of(a, step);
    case FWL_OP_CURVE:      return along_curve(a, step);
    case FWL_OP_EXP:        return exponential(a);
    case FWL_OP_SIN:        return oscillation(a, fwl_sin);
    case FWL_OP_COS:        return oscillation(a, fwl_cos);
    case FWL_OP_IF:         return choice(a, b, c);
    default:                return FWL_ANYTHING;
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
        return FWL_ANYTHING;
    case FWL_STEP_X:
        return known->x;
    case FWL_STEP_Y:
        return known->y;
    case FWL_STEP_Z:
        return FWL_EVERYWHERE;
    default:
        return (fwl_interval){step->number, step->number};
    }
}

fwl_interval fwl_bound_tape(const fwl_tape *tape, const fwl_known *known) {
    return fwl_bound_tape_given(tape, known, UINT32_MAX, FWL_NOTHING);
}

fwl_interval fwl_bound_tape_given(const fwl_tape *tape, const fwl_known *known, uint32_t channel,
                                  fwl_interval values) {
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
            const bool is_given = step->kind == FWL_STEP_CHANNEL && step->index == channel;
            result = is_given ? values : bound_value(step, known);
        }
        FWL_ASSERT(depth < FWL_MAX_STACK && result.low <= result.high);
        stack[depth++] = result;
    }
    return rounded(result, false);
}
