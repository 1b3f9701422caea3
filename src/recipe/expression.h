// The expression language: from text to a tape.
#ifndef FWL_RECIPE_EXPRESSION_H
#define FWL_RECIPE_EXPRESSION_H

#include "base/names.h"
#include "base/text.h"
#include "recipe/findings.h"
#include "recipe/tape.h"

#define FWL_EXPRESSION_BLANKS " \t\n\r"

/// Names may use any letter outside ASCII.
static inline bool fwl_is_name_byte(char c) {
    return fwl_is_letter(c) || fwl_is_digit(c) || c == '_' || (unsigned char)c >= 0x80;
}

/// The names that expressions can use.
typedef struct fwl_scope {
    fwl_names traits;
    fwl_names fields;
} fwl_scope;

/// Whether the language itself uses the word.
bool fwl_is_keyword(const char *name);

/// `value` is a number or a string.
bool fwl_compile_expression(fwl_reader *reader, const fwl_scope *scope, const fwl_json *value,
                            fwl_tape *tape);

#endif
