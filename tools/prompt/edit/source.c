// Finding values in a recipe's syntax tree, and changing them in its text.
#include "prompt/edit/source.h"

#include <ctype.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

// The only zero bytes that the core accepts are in UTF-16, whose first character is ASCII.
const char *wide_encoding(const text *source) {
    const size_t zero = strlen(source->bytes);
    return zero == source->length ? NULL : zero % 2 ? "UTF-16LE" : "UTF-16BE";
}

bool recode(text *source, const char *from, const char *to) {
    text made = {check_alloc(calloc(2 * source->length + 1, 1)), source->length};
    const bool ok = convert_text(from, to, source->bytes, made.bytes, &made.length);
    free(source->bytes);
    *source = made;
    return ok || fail("cannot convert the recipe from %s to %s; save it as UTF-8", from, to);
}

void parse_source(const text *source, node **root) {
    fwl_syntax_destroy(*root);
    if (fwl_syntax_parse(source->bytes, source->length, NULL, root, NULL) == FWL_ERROR_MEMORY) {
        check_alloc(NULL);
    }
}

const node *member_of(const node *object, const char *key) {
    const node *member = first_child(object);
    while (member && !(member->key && strcmp(member->key, key) == 0)) {
        member = member->next;
    }
    return member;
}

const char *string_in(const node *object, const char *key) {
    const node *member = member_of(object, key);
    return member ? member->text : NULL;
}

const node *named_in(const node *list, const char *name) {
    EACH_CHILD(each, list) {
        const char *own = string_in(each, "name");
        if (own && strcmp(own, name) == 0) {
            return each;
        }
    }
    return NULL;
}

static bool is_name_byte(char c) {
    return isalnum((unsigned char)c) || c == '_' || (unsigned char)c >= 0x80;
}

bool uses_field(const char *expression, const char *name) {
    for (const char *at = expression; at && (at = strstr(at, name)); at++) {
        if ((at == expression || !is_name_byte(at[-1])) && !is_name_byte(at[strlen(name)])) {
            return true;
        }
    }
    return false;
}

void replace_span(text *source, span bytes, const char *with) {
    const bool uses_crlf = strstr(source->bytes, "\r\n") != NULL;
    text made = {0};
    text_append(&made, source->bytes, bytes.start);
    for (; *with; with++) {
        text_append(&made, "\r", *with == '\n' && uses_crlf);
        text_append(&made, with, 1);
    }
    text_append(&made, source->bytes + bytes.end, source->length - bytes.end);
    free(source->bytes);
    *source = made;
}

void replace_number(text *source, span bytes, double number) {
    char digits[32];
    snprintf(digits, sizeof digits, number >= 1000 || number <= -1000 ? "%.0f" : "%.4g", number);
    replace_span(source, bytes, digits);
}

/// @return The child before `child`, or for NULL the last; NULL if there is none.
static const node *child_before(const node *parent, const node *child) {
    const node *before = first_child(parent);
    while (before && before->next != child) {
        before = before->next;
    }
    return before;
}

void set_member(text *source, const node *object, const char *key, const char *format, ...) {
    char *made = NULL;
    va_list arguments;
    va_start(arguments, format);
    const int length = vasprintf(&made, format, arguments);
    va_end(arguments);
    char *value = check_alloc(length < 0 ? NULL : made);
    const node *old = member_of(object, key);
    if (old) {
        replace_span(source, (span){old->start, old->end}, value);
    } else if (object) {
        const node *last = child_before(object, NULL);
        const size_t at = last ? last->end : object->start + 1;
        text member = {0};
        text_add(&member, "%s%s\"%s\": %s", last ? "," : "", strchr(value, '\n') ? "\n  " : " ",
                 key, value);
        replace_span(source, (span){at, at}, member.bytes);
        free(member.bytes);
    }
    free(value);
}

void scale_numbers(text *source, const node *value, double factor) {
    if (is_number(value)) {
        replace_number(source, (span){value->start, value->end}, value->number * factor);
    }
    for (const node *child = child_before(value, NULL); child; child = child_before(value, child)) {
        scale_numbers(source, child, factor);
    }
}

void append_child(text *source, const node *parent, const char *lines) {
    if (!parent) {
        return;
    }
    // After any comment that follows the last child.
    size_t at = parent->end - 1;
    while (isspace((unsigned char)source->bytes[at - 1])) {
        at--;
    }
    replace_span(source, (span){at, at}, lines);
    replace_span(source, (span){at, at}, "\n");
    const node *last = child_before(parent, NULL);
    if (last && !last->comma) {
        replace_span(source, (span){last->end, last->end}, ",");
    }
}

void remove_child(text *source, const node *parent, const node *child) {
    if (!child) {
        return;
    }
    if (child->comma) {
        replace_span(source, (span){child->comma, child->comma + 1}, "");
    }
    // With its line, if it had one to itself.
    size_t start = child->key_start;
    while (source->bytes[start - 1] == ' ' || source->bytes[start - 1] == '\t') {
        start--;
    }
    const size_t end = child->end + strspn(source->bytes + child->end, " \t\r");
    const bool is_alone = source->bytes[start - 1] == '\n' && source->bytes[end] == '\n';
    replace_span(source, is_alone ? (span){start, end + 1} : (span){child->key_start, child->end},
                 "");
    const node *before = child_before(parent, child);
    if (!child->comma && before) {
        replace_span(source, (span){before->comma, before->comma + 1}, "");
    }
}
