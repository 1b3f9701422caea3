// The operators of the expression language, as the kernels see them.
#ifndef FWL_KERNELS_OPERATOR_TYPES_H
#define FWL_KERNELS_OPERATOR_TYPES_H

#include <stdint.h>

typedef enum fwl_operator {
    FWL_OP_ADD,
    FWL_OP_SUBTRACT,
    FWL_OP_MULTIPLY,
    FWL_OP_DIVIDE,
    FWL_OP_NEGATE,
    FWL_OP_LESS,
    FWL_OP_AT_MOST,
    FWL_OP_GREATER,
    FWL_OP_AT_LEAST,
    FWL_OP_EQUAL,
    FWL_OP_UNEQUAL,
    FWL_OP_AND,
    FWL_OP_OR,
    FWL_OP_NOT,
    FWL_OP_MIN,
    FWL_OP_MAX,
    FWL_OP_ABS,
    FWL_OP_FLOOR,
    FWL_OP_SQRT,
    FWL_OP_HYPOT,
    FWL_OP_CLAMP,
    FWL_OP_LERP,
    FWL_OP_SMOOTHSTEP,
    FWL_OP_IF,
    FWL_OP_POW,
    FWL_OP_WHOLE_POWER, ///< pow with a small whole exponent: exact, by multiplication.
    FWL_OP_CURVE,
    // These exist only in double.
    FWL_OP_EXP,
    FWL_OP_SIN,
    FWL_OP_COS,
} fwl_operator;

/// A cubic from `start`: ((c[3] t + c[2]) t + c[1]) t + c[0], with t from 0 to 1.
typedef struct fwl_curve_piece {
    double start;
    double inverse_width;
    double c[4];
} fwl_curve_piece;

/// One operator over `count` samples, all in float or all in double.
typedef struct fwl_operation {
    fwl_operator op;
    uint32_t count;
    const void *operands[3]; ///< All three are readable, whatever the operator uses.
    /// All ones for an array; 0 for a single vector that stands for every sample.
    uint32_t index_masks[3];
    uint32_t repeats; ///< The whole power's exponent, or the curve's pieces.
    const fwl_curve_piece *pieces;
    void *results; ///< May be one of the array operands.
} fwl_operation;

#endif
