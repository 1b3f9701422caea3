// The operators, functions and constants of the expression language.
#include "recipe/vocabulary.h"

#include "base/maths.h"

const fwl_infix fwl_infixes[] = {
    {"or", FWL_OP_OR, FWL_BINDS_OR},
    {"and", FWL_OP_AND, FWL_BINDS_AND},
    {"<=", FWL_OP_AT_MOST, FWL_BINDS_COMPARISON},
    {">=", FWL_OP_AT_LEAST, FWL_BINDS_COMPARISON},
    {"==", FWL_OP_EQUAL, FWL_BINDS_COMPARISON},
    {"!=", FWL_OP_UNEQUAL, FWL_BINDS_COMPARISON},
    {"<", FWL_OP_LESS, FWL_BINDS_COMPARISON},
    {">", FWL_OP_GREATER, FWL_BINDS_COMPARISON},
    {"+", FWL_OP_ADD, FWL_BINDS_SUM},
    {"-", FWL_OP_SUBTRACT, FWL_BINDS_SUM},
    {"*", FWL_OP_MULTIPLY, FWL_BINDS_PRODUCT},
    {"/", FWL_OP_DIVIDE, FWL_BINDS_PRODUCT},
    {0},
};

const fwl_function fwl_functions[] = {
    {"min", FWL_OP_MIN, 2, "min(a, b, ...)"},
    {"max", FWL_OP_MAX, 2, "max(a, b, ...)"},
    {"abs", FWL_OP_ABS, 1, "abs(a)"},
    {"floor", FWL_OP_FLOOR, 1, "floor(a)"},
    {"sqrt", FWL_OP_SQRT, 1, "sqrt(a)"},
    {"hypot", FWL_OP_HYPOT, 2, "hypot(a, b)"},
    {"clamp", FWL_OP_CLAMP, 3, "clamp(a, low, high)"},
    {"lerp", FWL_OP_LERP, 3, "lerp(a, b, t)"},
    {"smoothstep", FWL_OP_SMOOTHSTEP, 3, "smoothstep(from, to, a)"},
    {"if", FWL_OP_IF, 3, "if(condition, then, otherwise)"},
    {"pow", FWL_OP_POW, 2, "pow(a, exponent)"},
    {"exp", FWL_OP_EXP, 1, "exp(a)"},
    {"sin", FWL_OP_SIN, 1, "sin(radians)"},
    {"cos", FWL_OP_COS, 1, "cos(radians)"},
    {"curve", FWL_OP_CURVE, 1, "curve(a, x0, y0, x1, y1, ...)"},
    {0},
};

const fwl_word fwl_words[] = {
    {"x", FWL_STEP_X, 0},
    {"y", FWL_STEP_Y, 0},
    {"true", FWL_STEP_NUMBER, 1},
    {"false", FWL_STEP_NUMBER, 0},
    {"pi", FWL_STEP_NUMBER, FWL_PI},
    {0},
};

const fwl_foreign_symbol fwl_foreign_symbols[] = {
    {"&&", "; write \"and\""},
    {"&", "; write \"and\""},
    {"||", "; write \"or\""},
    {"|", "; write \"or\""},
    {"!==", "; write \"!=\""},
    {"<>", "; write \"!=\""},
    {"!", "; write \"not\""},
    {"=>", "; write \">=\""},
    {"===", "; write \"==\""},
    {"=", "; write \"==\" to compare"},
    {"**", "; write pow(a, exponent)"},
    {"^", "; write pow(a, exponent)"},
    {"%", "; write 0.3 for 30%, or a - b * floor(a / b) for a remainder"},
    {"?", "; write if(condition, then, otherwise)"},
    {";", "; commas go between arguments"},
    {0},
};
