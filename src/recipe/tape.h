// A compiled expression: steps in postfix order, which work on a stack.
#ifndef FWL_RECIPE_TAPE_H
#define FWL_RECIPE_TAPE_H

#include "kernels/kernels.h"

/// The most values that a tape holds at once.
enum { FWL_MAX_STACK = 64 };

typedef enum fwl_step_kind {
    FWL_STEP_NUMBER,
    FWL_STEP_TRAIT,
    FWL_STEP_FIELD,
    FWL_STEP_X,
    FWL_STEP_Y,
    FWL_STEP_Z,
    FWL_STEP_CHANNEL,
    FWL_STEP_LEVEL,
    FWL_STEP_OPERATOR,
} fwl_step_kind;

typedef struct fwl_step {
    fwl_step_kind kind;
    fwl_operator op;
    uint8_t arity;
    bool in_double;
    uint32_t index; ///< Of the trait, field or channel; for an operator, fwl_operation's `repeats`.
    double number;
    const fwl_curve_piece *pieces;
} fwl_step;

typedef struct fwl_tape {
    const fwl_step *steps;
    uint32_t count;
} fwl_tape;

/// Sets the element of `marked` for each field that the tape names.
void fwl_mark_fields(const fwl_tape *tape, bool *marked);

/// One value for everything that a tape can name, but for channels, the level and z.
typedef struct fwl_bindings {
    const double *traits;
    const double *fields;
    double x, y;
} fwl_bindings;

/// `step` is no operator.
double fwl_bound_value(const fwl_step *step, const fwl_bindings *bindings);

/// Runs a tape once, rounding after each step as samples do.
double fwl_evaluate(const fwl_tape *tape, const fwl_bindings *bindings);

/// A tape being written. `steps` has room for all that will be added.
typedef struct fwl_assembler {
    fwl_step *steps;
    uint32_t count;
    uint32_t depth;
    bool positional[FWL_MAX_STACK]; ///< Whether each value on the stack is arithmetic on x, y or z.
} fwl_assembler;

/// Adds a step that pushes a value.
/// @return false if the stack is full.
bool fwl_push_value(fwl_assembler *assembler, fwl_step step);

/// Adds an operator, or its result if all its operands are numbers.
void fwl_push_operator(fwl_assembler *assembler, fwl_step step);

/// Takes back the last value, if it is a number.
bool fwl_pop_number(fwl_assembler *assembler, double *number);

/// Applies an operator step to one set of operands, in double.
double fwl_apply_step(const fwl_step *step, const double *operands);

/// Fits a monotone cubic Hermite spline (PCHIP) through `count` points (x, y), x rising. It never
/// overshoots them. It is straight where they are in line. `pieces` takes `count`.
void fwl_fit_curve(const double *points, uint32_t count, fwl_curve_piece *pieces);

#endif
