// The expression language: from text to a tape.
#ifndef FWL_RECIPE_EXPRESSION_H
#define FWL_RECIPE_EXPRESSION_H

#include "base/names.h"
#include "base/text.h"
#include "recipe/diagnostics.h"
#include "recipe/tape.h"

#define FWL_EXPRESSION_BLANKS " \t\n\r"

/// Whether a byte can be part of a name. fwl_name_length judges whole characters.
static inline bool fwl_is_name_byte(char c) {
    return fwl_is_letter(c) || fwl_is_digit(c) || c == '_' || (unsigned char)c >= 0x80;
}

/// Names may use any letter outside ASCII.
/// @return The bytes of letters, digits and _ that `text` starts with.
size_t fwl_name_length(const char *text);

/// The names that expressions can use.
typedef struct fwl_scope {
    fwl_names traits;
    fwl_names fields;
} fwl_scope;

/// A value that some layer offers. A field or a trait of the same name comes first.
typedef struct fwl_layer_word {
    const char *name;
    fwl_step step;
    bool is_known;       ///< In this expression.
    const char *lacking; ///< NULL, or the key without which the recipe has no such value.
} fwl_layer_word;

/// What an expression may use, which depends on where it stands.
typedef struct fwl_dialect {
    const fwl_scope *scope;
    const fwl_layer_word *words;
    uint32_t word_count;
    /// NULL, or the functions whose argument is a name, ending with NULL.
    const char *const *lookups;
    /// Pushes the value of lookup `function`, for which the stack has two places free.
    /// @return false if it knows no such name, having offered those that it does.
    bool (*look_up)(void *user, uint32_t function, const char *name, fwl_assembler *assembler,
                    fwl_speller *speller);
    void *user;
    const char *advice; ///< Follows an unknown name, if that cannot be defined as a field.
    bool y_is_altitude;
} fwl_dialect;

/// Whether the language itself uses the word.
bool fwl_is_keyword(const char *name);

/// `value` is a number or a string.
bool fwl_compile_expression(fwl_reader *reader, const fwl_dialect *dialect, const fwl_json *value,
                            fwl_tape *tape);

#endif
