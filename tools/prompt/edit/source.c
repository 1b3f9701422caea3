// Finding values in a recipe that the core has read without fault, so nothing here checks syntax.
#include "prompt/edit/source.h"

#include <ctype.h>
#include <jansson.h>
#include <stdlib.h>
#include <string.h>

static size_t skip_blanks(const text *source, size_t at) {
    const char *bytes = source->bytes;
    for (;;) {
        at += strspn(bytes + at, " \t\r\n");
        if (strncmp(bytes + at, "//", 2) == 0) {
            at += strcspn(bytes + at, "\r\n");
        } else if (strncmp(bytes + at, "/*", 2) == 0) {
            const char *end = strstr(bytes + at + 2, "*/");
            at = end ? (size_t)(end - bytes) + 2 : source->length;
        } else {
            return at;
        }
    }
}

static span value_at(const text *source, size_t start) {
    const char *bytes = source->bytes;
    size_t at = start;
    for (int depth = 0; bytes[at];) {
        if (bytes[at] == '"') {
            for (at++; bytes[at] && bytes[at] != '"'; at += bytes[at] == '\\' ? 2 : 1) {
            }
            at++;
        } else if (strchr("{}[],:", bytes[at])) {
            depth +=
                (bytes[at] == '{' || bytes[at] == '[') - (bytes[at] == '}' || bytes[at] == ']');
            at++;
        } else {
            at += 1 + strcspn(bytes + at + 1, " \t\r\n,]}/");
        }
        if (depth == 0) {
            break;
        }
        at = skip_blanks(source, at);
    }
    return (span){start, at};
}

span root_of(const text *source) {
    return value_at(source,
                    skip_blanks(source, strncmp(source->bytes, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0));
}

bool next_child(const text *source, child *each) {
    const char *bytes = source->bytes;
    if (!exists(each->parent) || !strchr("{[", bytes[each->parent.start])) {
        return false;
    }
    size_t at = skip_blanks(source, exists(each->value) ? each->value.end : each->parent.start + 1);
    at = bytes[at] == ',' ? skip_blanks(source, at + 1) : at;
    if (at + 1 >= each->parent.end) {
        return false;
    }
    if (bytes[each->parent.start] == '{') {
        const span key = value_at(source, at);
        each->key = (span){key.start + 1, key.end - 1};
        at = skip_blanks(source, skip_blanks(source, key.end) + 1);
    }
    each->value = value_at(source, at);
    return true;
}

static bool is_string(const text *source, span value, const char *wanted) {
    char *found = string_at(source, value);
    const bool matches = found && strcmp(found, wanted) == 0;
    free(found);
    return matches;
}

span member_of(const text *source, span object, const char *key) {
    for (child each = {.parent = object}; next_child(source, &each);) {
        if (each.key.end > 0 &&
            is_string(source, (span){each.key.start - 1, each.key.end + 1}, key)) {
            return each.value;
        }
    }
    return (span){0, 0};
}

span named_in(const text *source, span list, const char *name) {
    for (child each = {.parent = list}; next_child(source, &each);) {
        if (is_string(source, member_of(source, each.value, "name"), name)) {
            return each.value;
        }
    }
    return (span){0, 0};
}

char *string_at(const text *source, span value) {
    if (!exists(value) || source->bytes[value.start] != '"') {
        return NULL;
    }
    json_t *string =
        json_loadb(source->bytes + value.start, value.end - value.start, JSON_DECODE_ANY, NULL);
    char *copy = string ? strdup(json_string_value(string))
                        : strndup(source->bytes + value.start + 1, value.end - value.start - 2);
    json_decref(string);
    return must_have(copy);
}

bool is_number_at(const text *source, span value) {
    return exists(value) && (isdigit((unsigned char)source->bytes[value.start]) ||
                             source->bytes[value.start] == '-');
}

double number_at(const text *source, span value, double fallback) {
    return is_number_at(source, value) ? strtod(source->bytes + value.start, NULL) : fallback;
}

static bool is_name_byte(char c) {
    return isalnum((unsigned char)c) || c == '_' || (unsigned char)c >= 0x80;
}

size_t count_uses(const char *expression, const char *name, size_t length) {
    size_t count = 0;
    for (const char *at = expression; *at; at++) {
        count += (at == expression || !is_name_byte(at[-1])) && strncmp(at, name, length) == 0 &&
                 !is_name_byte(at[length]);
    }
    return count;
}

void replace_span(text *source, span value, const char *with) {
    const bool uses_crlf = strstr(source->bytes, "\r\n") != NULL;
    text made = {0};
    text_append(&made, source->bytes, value.start);
    for (; *with; with++) {
        text_append(&made, "\r", *with == '\n' && uses_crlf);
        text_append(&made, with, 1);
    }
    text_append(&made, source->bytes + value.end, source->length - value.end);
    free(source->bytes);
    *source = made;
}

void replace_number(text *source, span value, double number) {
    char digits[32];
    snprintf(digits, sizeof digits, number >= 1000 || number <= -1000 ? "%.0f" : "%.4g", number);
    replace_span(source, value, digits);
}

static size_t end_of_last(const text *source, span parent) {
    child each = {.parent = parent};
    while (next_child(source, &each)) {
    }
    return exists(each.value) ? each.value.end : 0;
}

void set_member(text *source, span object, const char *key, const char *value) {
    const span old = member_of(source, object, key);
    if (exists(old)) {
        replace_span(source, old, value);
        return;
    }
    const size_t end = end_of_last(source, object);
    const size_t at = end ? end : object.start + 1;
    text member = {0};
    text_add(&member, "%s \"%s\": %s", end ? "," : "", key, value);
    replace_span(source, (span){at, at}, member.bytes);
    free(member.bytes);
}

void scale_numbers(text *source, span value, double factor) {
    child first = {.parent = value};
    if (is_number_at(source, value)) {
        replace_number(source, value, number_at(source, value, 0) * factor);
    } else if (next_child(source, &first)) {
        // The later one first, so that the earlier stays where it is.
        child second = first;
        if (next_child(source, &second)) {
            scale_numbers(source, second.value, factor);
        }
        scale_numbers(source, first.value, factor);
    }
}

void append_child(text *source, span parent, const char *lines) {
    const size_t end = end_of_last(source, parent);
    const bool needs_comma = end && source->bytes[skip_blanks(source, end)] != ',';
    // After any comment that follows the last child.
    size_t at = parent.end - 1;
    while (isspace((unsigned char)source->bytes[at - 1])) {
        at--;
    }
    text added = {0};
    text_add(&added, "\n%s", lines);
    replace_span(source, (span){at, at}, added.bytes);
    free(added.bytes);
    if (needs_comma) {
        replace_span(source, (span){end, end}, ",");
    }
}

void remove_item(text *source, span list, span item) {
    size_t comma_before = 0;
    for (child each = {.parent = list};
         next_child(source, &each) && each.value.start < item.start;) {
        comma_before = skip_blanks(source, each.value.end);
    }
    const size_t after = skip_blanks(source, item.end);
    const bool has_comma = source->bytes[after] == ',';
    if (has_comma) {
        replace_span(source, (span){after, after + 1}, "");
    }
    // With its line, if it had one to itself.
    size_t start = item.start;
    while (source->bytes[start - 1] == ' ' || source->bytes[start - 1] == '\t') {
        start--;
    }
    size_t end = item.end + strspn(source->bytes + item.end, " \t\r");
    const bool is_alone = source->bytes[start - 1] == '\n' && source->bytes[end] == '\n';
    replace_span(source, is_alone ? (span){start, end + 1} : item, "");
    if (!has_comma && comma_before) {
        replace_span(source, (span){comma_before, comma_before + 1}, "");
    }
}
