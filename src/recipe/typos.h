// What people type in place of the right thing, and what to tell them.
// Each piece of advice starts with "; ", and is empty if there is none to give.
#ifndef FWL_RECIPE_TYPOS_H
#define FWL_RECIPE_TYPOS_H

#include <stdbool.h>
#include <stdint.h>

#define FWL_DECIMAL_ADVICE "; decimals take a point, as in 0.5"

/// Whether a character outside ASCII is a space, a punctuation mark or a sign, and so in no name.
bool fwl_is_typographic(uint32_t code);

bool fwl_is_quote(uint32_t code);

/// For a character that word processors and other keyboards put in place of a plain one.
const char *fwl_character_advice(uint32_t code);

/// Whether `at` is a comma that joins two digits. It must not be the start of its text.
bool fwl_is_decimal_comma(const char *at);

#endif
