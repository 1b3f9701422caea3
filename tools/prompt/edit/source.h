// A recipe's syntax tree, and changes to its text that leave every other byte as it was.
// A change moves the bytes after it, so make several from last to first, or parse again.
#ifndef FARWOLD_PROMPT_EDIT_SOURCE_H
#define FARWOLD_PROMPT_EDIT_SOURCE_H

#include "prompt/text.h"

#include <farwold/farwold.h>

/// NULL stands for a value that is absent, and every function here takes it.
typedef fwl_syntax_node node;

typedef struct span {
    size_t start, end;
} span;

#define EACH_CHILD(child, parent)                                                                  \
    for (const node *(child) = first_child(parent); (child); (child) = (child)->next)

static inline const node *first_child(const node *parent) {
    return parent ? parent->first : NULL;
}

static inline bool is_number(const node *value) {
    return value && value->type == FWL_SYNTAX_NUMBER;
}

/// @return The name of a valid recipe's encoding, or NULL for UTF-8, which the rest here need.
const char *wide_encoding(const text *source);

/// @return false, having said why, if the text is not in the encoding `from`.
bool recode(text *source, const char *from, const char *to);

/// Replaces the tree at `root`, which may be NULL, with that of the text; NULL if it has none.
void parse_source(const text *source, node **root);

const node *member_of(const node *object, const char *key);

/// @return NULL unless the member is a string.
const char *string_in(const node *object, const char *key);

/// The object in `list` that has this name.
const node *named_in(const node *list, const char *name);

/// Whether an expression, which may be NULL, names the field.
bool uses_field(const char *expression, const char *name);

void replace_span(text *source, span bytes, const char *with);

void replace_number(text *source, span bytes, double number);

/// Replaces a member's value, or adds the member.
PRINTF_LIKE(4)
void set_member(text *source, const node *object, const char *key, const char *format, ...);

/// Multiplies a number, or all those in a list or an object.
void scale_numbers(text *source, const node *value, double factor);

/// Adds to the end of an object or a list, on a new line.
void append_child(text *source, const node *parent, const char *lines);

/// Removes a member or an item, with its comma, or for the last the one before.
void remove_child(text *source, const node *parent, const node *child);

#endif
