// The operators, functions and constants of the expression language.
#ifndef FWL_RECIPE_VOCABULARY_H
#define FWL_RECIPE_VOCABULARY_H

#include "recipe/tape.h"

/// Loosest first.
typedef enum fwl_precedence {
    FWL_BINDS_OR,
    FWL_BINDS_AND,
    FWL_BINDS_NOT,
    FWL_BINDS_COMPARISON,
    FWL_BINDS_SUM,
    FWL_BINDS_PRODUCT,
    FWL_BINDS_SIGN,
} fwl_precedence;

typedef struct fwl_infix {
    const char *name;
    fwl_operator op;
    fwl_precedence precedence;
} fwl_infix;

typedef struct fwl_function {
    const char *name;
    fwl_operator op;
    uint8_t arity;
    const char *usage;
} fwl_function;

typedef struct fwl_word {
    const char *name;
    fwl_step_kind kind;
    double number;
} fwl_word;

/// What other languages write, and what to write here.
typedef struct fwl_foreign_symbol {
    const char *name;
    const char *advice;
} fwl_foreign_symbol;

// Each list ends with a NULL name. A symbol comes before any shorter one that starts it.
extern const fwl_infix fwl_infixes[];
extern const fwl_function fwl_functions[];
extern const fwl_word fwl_words[];
extern const fwl_foreign_symbol fwl_foreign_symbols[];

#endif
