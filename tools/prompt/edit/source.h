// A valid recipe's text, and changes to it that leave every other byte as it was.
#ifndef FARWOLD_PROMPT_EDIT_SOURCE_H
#define FARWOLD_PROMPT_EDIT_SOURCE_H

#include "prompt/text.h"

/// Bytes of the text. Any change moves those that follow, so find spans afresh after one.
typedef struct span {
    size_t start, end; ///< Equal if there is no such value.
} span;

static inline bool exists(span value) {
    return value.end > value.start;
}

span root_of(const text *source);

/// Goes over an object's members or a list's items. Start with only `parent` set.
typedef struct child {
    span parent;
    span key; ///< Within its quotes.
    span value;
} child;

bool next_child(const text *source, child *each);

span member_of(const text *source, span object, const char *key);

/// The object in `list` that has this name.
span named_in(const text *source, span list, const char *name);

/// @return A string's value, to be freed; NULL if the value is no string.
char *string_at(const text *source, span value);

bool is_number_at(const text *source, span value);

double number_at(const text *source, span value, double fallback);

/// How often an expression names a field, whose name is `length` bytes.
size_t count_uses(const char *expression, const char *name, size_t length);

void replace_span(text *source, span value, const char *with);

void replace_number(text *source, span value, double number);

/// Replaces a member's value, or adds the member.
void set_member(text *source, span object, const char *key, const char *value);

/// Multiplies a number, or each number of a list.
void scale_numbers(text *source, span value, double factor);

/// Adds to the end of an object or a list, on a new line.
void append_child(text *source, span parent, const char *lines);

/// Removes a list's item, with its comma, or for the last the one before.
void remove_item(text *source, span list, span item);

#endif
