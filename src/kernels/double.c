// The expression operators in double, for arithmetic on x and y and for constants.
#include "kernels/kernels.h"
#include "simd/scalar_double.h"

typedef double real;

#include "kernels/operators.inc"

void fwl_operate_in_double(const fwl_operation *operation) {
    if (operation->op < FWL_OP_EXP) {
        operate(operation);
        return;
    }
    double (*function)(double) = operation->op == FWL_OP_EXP   ? fwl_exp
                                 : operation->op == FWL_OP_SIN ? fwl_sin
                                                               : fwl_cos;
    const double *operands = operation->operands[0];
    double *results = operation->results;
    for (size_t i = 0; i < operation->count; i++) {
        results[i] = function(operands[i & operation->index_masks[0]]);
    }
}
