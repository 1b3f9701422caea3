// The operators of the expression language, over `real`, which the including file defines.
// Given operands within FWL_LIMIT, each gives a result within it: never a NaN or an infinity.

FWL_INLINE vf limited(vf a) {
    return vf_clamp(a, vf_set(-FWL_LIMIT), vf_set(FWL_LIMIT));
}

FWL_INLINE vf truth(vm mask) {
    return vf_select(mask, vf_set(1), vf_set(0));
}

FWL_INLINE vf if_zero(vf a, vf yes, vf no) {
    return vf_select(vf_equal(a, vf_set(0)), yes, no);
}

FWL_INLINE vf divide(vf a, vf b) {
    return if_zero(b, vf_set(0), limited(vf_div(a, if_zero(b, vf_set(1), b))));
}

FWL_INLINE vf hypotenuse(vf a, vf b) {
    return limited(vf_sqrt(vf_add(vf_mul(a, a), vf_mul(b, b))));
}

/// Exactly `a` at 0 and `b` at 1.
FWL_INLINE vf lerp(vf a, vf b, vf t) {
    const vf between = limited(vf_add(a, vf_mul(vf_sub(b, a), t)));
    return vf_select(vf_equal(t, vf_set(1)), b, between);
}

/// Edges may be in either order. Equal edges make a step.
FWL_INLINE vf smoothstep(vf from, vf to, vf a) {
    const vf width = vf_sub(to, from);
    const vf t = vf_clamp(divide(vf_sub(a, from), width), vf_set(0), vf_set(1));
    const vf smooth = vf_mul(vf_mul(t, t), vf_sub(vf_set(3), vf_add(t, t)));
    return if_zero(width, truth(vf_at_most(from, a)), vf_min(smooth, vf_set(1)));
}

FWL_INLINE vf whole_power(vf a, uint32_t exponent) {
    vf product = vf_set(1);
    for (uint32_t n = 0; n < exponent; n++) {
        product = limited(vf_mul(product, a));
    }
    return product;
}

/// A piece of a curve, spread over vectors.
typedef struct cubic {
    vf start, inverse_width, c[4];
} cubic;

FWL_INLINE cubic cubic_of(const fwl_curve_piece *piece) {
    return (cubic){
        vf_set(piece->start),
        vf_set(piece->inverse_width),
        {vf_set(piece->c[0]), vf_set(piece->c[1]), vf_set(piece->c[2]), vf_set(piece->c[3])}};
}

/// Samples that do not reach the piece get `otherwise`.
FWL_INLINE vf cubic_at(const cubic *piece, vf a, vf otherwise) {
    const vf along = vf_mul(vf_sub(a, piece->start), piece->inverse_width);
    const vf t = vf_clamp(along, vf_set(0), vf_set(1));
    vf sum = vf_add(vf_mul(piece->c[3], t), piece->c[2]);
    sum = vf_add(vf_mul(sum, t), piece->c[1]);
    return vf_select(vf_at_most(piece->start, a), vf_add(vf_mul(sum, t), piece->c[0]), otherwise);
}

/// A sample takes the last piece that it reaches, and the last of all is a constant. Neighbouring
/// samples mostly share a piece, which then stays in registers.
static void curve(const fwl_operation *operation) {
    const fwl_operation job = *operation;
    const fwl_curve_piece *last = job.pieces + job.repeats - 1;
    const fwl_curve_piece *piece = job.pieces;
    const vf before = vf_set(piece->c[0]);
    const real *operands = job.operands[0];
    real *results = job.results;
    for (size_t i = 0; i < job.count;) {
        vf a = vf_load(operands + (i & job.index_masks[0]));
        while (piece > job.pieces && vm_any(vf_less(a, vf_set(piece->start)))) {
            piece--;
        }
        while (piece < last && !vm_any(vf_less(a, vf_set(piece[1].start)))) {
            piece++;
        }
        const cubic lowest = cubic_of(piece);
        const vf start = piece > job.pieces ? lowest.start : vf_set(-FLT_MAX);
        const vf end = vf_set(piece < last ? piece[1].start : FLT_MAX);
        do {
            vf result = cubic_at(&lowest, a, before);
            const bool goes_on = vm_any(vf_at_most(end, a));
            for (const fwl_curve_piece *next = piece + 1;
                 goes_on && next <= last && vm_any(vf_at_most(vf_set(next->start), a)); next++) {
                const cubic higher = cubic_of(next);
                result = cubic_at(&higher, a, result);
            }
            vf_store(results + i, limited(result));
            i += LANES;
            if (goes_on || i == job.count) {
                break;
            }
            a = vf_load(operands + (i & job.index_masks[0]));
        } while (!vm_any(vf_less(a, start)));
    }
}

FWL_INLINE vf apply(fwl_operator op, const fwl_operation *operation, vf a, vf b, vf c) {
    const vf zero = vf_set(0);
    const vf one = vf_set(1);
    // clang-format off
    switch (op) {
    case FWL_OP_ADD:         return limited(vf_add(a, b));
    case FWL_OP_SUBTRACT:    return limited(vf_sub(a, b));
    case FWL_OP_MULTIPLY:    return limited(vf_mul(a, b));
    case FWL_OP_DIVIDE:      return divide(a, b);
    case FWL_OP_NEGATE:      return vf_sub(zero, a);
    case FWL_OP_LESS:        return truth(vf_less(a, b));
    case FWL_OP_AT_MOST:     return truth(vf_at_most(a, b));
    case FWL_OP_GREATER:     return truth(vf_less(b, a));
    case FWL_OP_AT_LEAST:    return truth(vf_at_most(b, a));
    case FWL_OP_EQUAL:       return truth(vf_equal(a, b));
    case FWL_OP_UNEQUAL:     return vf_select(vf_equal(a, b), zero, one);
    case FWL_OP_AND:         return if_zero(a, zero, if_zero(b, zero, one));
    case FWL_OP_OR:          return if_zero(a, if_zero(b, zero, one), one);
    case FWL_OP_NOT:         return if_zero(a, one, zero);
    case FWL_OP_MIN:         return vf_min(a, b);
    case FWL_OP_MAX:         return vf_max(a, b);
    case FWL_OP_ABS:         return vf_abs(a);
    case FWL_OP_FLOOR:       return vf_floor(a);
    case FWL_OP_SQRT:        return vf_sqrt(vf_max(a, zero));
    case FWL_OP_HYPOT:       return hypotenuse(a, b);
    case FWL_OP_CLAMP:       return vf_clamp(a, b, c);
    case FWL_OP_LERP:        return lerp(a, b, c);
    case FWL_OP_SMOOTHSTEP:  return smoothstep(a, b, c);
    case FWL_OP_IF:          return if_zero(a, c, b);
    case FWL_OP_POW:         return vf_pow(a, b);
    default:                 return whole_power(a, operation->repeats);
    }
    // clang-format on
}

/// With `op` a constant, this inlines to one tight loop.
FWL_INLINE void apply_to_all(fwl_operator op, const fwl_operation *operation) {
    const fwl_operation job = *operation;
    const real *a = job.operands[0];
    const real *b = job.operands[1];
    const real *c = job.operands[2];
    real *results = job.results;
    FWL_UNROLL_SOME
    for (size_t i = 0; i < job.count; i += LANES) {
        const vf result =
            apply(op, &job, vf_load(a + (i & job.index_masks[0])),
                  vf_load(b + (i & job.index_masks[1])), vf_load(c + (i & job.index_masks[2])));
        vf_store(results + i, result);
    }
}

#define LOOP_FOR(op)                                                                               \
    case op:                                                                                       \
        apply_to_all(op, operation);                                                               \
        break

static void operate(const fwl_operation *operation) {
    switch (operation->op) {
        LOOP_FOR(FWL_OP_ADD);
        LOOP_FOR(FWL_OP_SUBTRACT);
        LOOP_FOR(FWL_OP_MULTIPLY);
        LOOP_FOR(FWL_OP_DIVIDE);
        LOOP_FOR(FWL_OP_NEGATE);
        LOOP_FOR(FWL_OP_LESS);
        LOOP_FOR(FWL_OP_AT_MOST);
        LOOP_FOR(FWL_OP_GREATER);
        LOOP_FOR(FWL_OP_AT_LEAST);
        LOOP_FOR(FWL_OP_EQUAL);
        LOOP_FOR(FWL_OP_UNEQUAL);
        LOOP_FOR(FWL_OP_AND);
        LOOP_FOR(FWL_OP_OR);
        LOOP_FOR(FWL_OP_NOT);
        LOOP_FOR(FWL_OP_MIN);
        LOOP_FOR(FWL_OP_MAX);
        LOOP_FOR(FWL_OP_ABS);
        LOOP_FOR(FWL_OP_FLOOR);
        LOOP_FOR(FWL_OP_SQRT);
        LOOP_FOR(FWL_OP_HYPOT);
        LOOP_FOR(FWL_OP_CLAMP);
        LOOP_FOR(FWL_OP_LERP);
        LOOP_FOR(FWL_OP_SMOOTHSTEP);
        LOOP_FOR(FWL_OP_IF);
        LOOP_FOR(FWL_OP_POW);
        LOOP_FOR(FWL_OP_WHOLE_POWER);
    default:
        curve(operation);
        break;
    }
}
