// The commonest operators in double, as plain loops that the compiler vectorises for the target.

/// The second loop has all the divisions.
FWL_INLINE void take_sines(const fwl_operation *operation) {
    const fwl_operation job = *operation;
    const double *radians = job.operands[0];
    double *results = job.results;
    for (size_t i = 0; i < job.count; i++) {
        results[i] = fwl_reduce_angle(radians[i], job.op == FWL_OP_COS);
    }
    for (size_t i = 0; i < job.count; i++) {
        results[i] = fwl_sine_series(results[i]);
    }
}

FWL_INLINE void combine_doubles(fwl_operator op, const fwl_operation *operation, bool a_varies,
                                bool b_varies) {
    const size_t count = operation->count;
    const double *a = operation->operands[0];
    const double *b = operation->operands[1];
    const double numbers[] = {a[0], b[0]};
    double *results = operation->results;
    for (size_t i = 0; i < count; i++) {
        const double first = a_varies ? a[i] : numbers[0];
        const double second = b_varies ? b[i] : numbers[1];
        const double result = op == FWL_OP_ADD        ? first + second
                              : op == FWL_OP_SUBTRACT ? first - second
                                                      : first * second;
        results[i] = fwl_clamp(result, -FWL_LIMIT, FWL_LIMIT);
    }
}

FWL_INLINE void do_arithmetic(fwl_operator op, const fwl_operation *operation) {
    if (!operation->index_masks[0]) {
        combine_doubles(op, operation, false, true);
    } else if (!operation->index_masks[1]) {
        combine_doubles(op, operation, true, false);
    } else {
        combine_doubles(op, operation, true, true);
    }
}

static void operate_in_double(const fwl_operation *operation) {
    switch (operation->op) {
    case FWL_OP_ADD:
        do_arithmetic(FWL_OP_ADD, operation);
        break;
    case FWL_OP_SUBTRACT:
        do_arithmetic(FWL_OP_SUBTRACT, operation);
        break;
    case FWL_OP_MULTIPLY:
        do_arithmetic(FWL_OP_MULTIPLY, operation);
        break;
    case FWL_OP_SIN:
    case FWL_OP_COS:
        take_sines(operation);
        break;
    default:
        fwl_operate_in_double(operation);
    }
}
