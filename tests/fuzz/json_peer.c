// jansson as a second opinion on the JSON reader. The reader differs from it on purpose:
// - It takes UTF-16, a byte-order mark, comments, a trailing comma, numbers such as 007 and .5, and
//   control characters other than line ends within a string.
// - It refuses numbers past 2^100, values nested over 64 deep, and objects of over 1,024 keys.
// - A number written in over 15 characters, or outside 1e-7 to 1e22, may be a few bits off.
#include "json_peer.h"

#include "recipe/encoding.h"
#include "recipe/json.h"

#include <ctype.h>
#include <iconv.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { DEEPEST = 64, MOST_KEYS = 1024, EXACT_LENGTH = 15, LONGEST_ESCAPE = 6 };
#define LARGEST 0x1p100
#define FEW_BITS 0x1p-48

/// @return Valid UTF-8 with no zero in it, to be freed; or NULL.
static char *decode(const char *bytes, size_t count) {
    const char *from = "UTF-8";
    if (count >= 2 && (memcmp(bytes, "\xFF\xFE", 2) == 0 || !bytes[1])) {
        from = "UTF-16LE";
    } else if (count >= 2 && (memcmp(bytes, "\xFE\xFF", 2) == 0 || !bytes[0])) {
        from = "UTF-16BE";
    }
    char *text = calloc(2 * count + 1, 1);
    char *in = (char *)bytes;
    char *out = text;
    size_t room = 2 * count;
    iconv_t converter = iconv_open("UTF-8", from);
    iconv(converter, &in, &count, &out, &room);
    iconv_close(converter);
    // iconv lets code points past U+10FFFF through.
    json_t *checked = count == 0 && text + strlen(text) == out ? json_string(text) : NULL;
    if (!checked) {
        free(text);
        return NULL;
    }
    json_decref(checked);
    return text;
}

/// @return Where the string ends.
static const char *copy_string(const char *at, char **out) {
    *(*out)++ = *at++;
    for (; *at && *at != '"'; at++) {
        if (*at == '\\' && at[1]) {
            *(*out)++ = *at++;
        } else if ((unsigned char)*at < ' ' && *at != '\n' && *at != '\r') {
            *out += snprintf(*out, LONGEST_ESCAPE + 1, "\\u%04x", *at);
            continue;
        }
        *(*out)++ = *at;
    }
    *(*out)++ = *at;
    return at + (*at != 0);
}

static const char *copy_number(const char *at, char **out) {
    while (at[0] == '0' && isdigit((unsigned char)at[1])) {
        at++;
    }
    if (*at == '.') {
        *(*out)++ = '0';
    }
    for (; *at && strchr("0123456789.eE+-", *at); at++) {
        *(*out)++ = *at;
    }
    return at;
}

static char *last_before(const char *start, char *end) {
    do {
        end--;
    } while (end > start && strchr(" \t\r\n", *end));
    return end;
}

static void drop_trailing_comma(const char *start, char *end) {
    char *comma = last_before(start, end);
    if (*comma == ',' && !strchr("[{", *last_before(start, comma))) {
        *comma = ' ';
    }
}

static char *make_strict(const char *at) {
    char *strict = calloc(LONGEST_ESCAPE * strlen(at) + 3, 1);
    char *out = strict;
    *out++ = ' ';
    for (at += strncmp(at, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0; *at;) {
        if (*at == '"') {
            at = copy_string(at, &out);
        } else if (*at == '.' || isdigit((unsigned char)*at)) {
            at = copy_number(at, &out);
        } else if (at[0] == '/' && at[1] == '/') {
            at += strcspn(at, "\r\n");
        } else if (at[0] == '/' && at[1] == '*') {
            const char *end = strstr(at + 2, "*/");
            *out++ = end ? ' ' : '/';
            at = end ? end + 2 : "";
        } else {
            if (*at == ']' || *at == '}') {
                drop_trailing_comma(strict, out);
            }
            *out++ = *at++;
        }
    }
    return strict;
}

json_t *read_with_jansson(const void *bytes, size_t count) {
    char *text = decode(bytes, count);
    char *strict = text ? make_strict(text) : NULL;
    const size_t flags = JSON_DECODE_ANY | JSON_DECODE_INT_AS_REAL | JSON_REJECT_DUPLICATES;
    json_t *value = strict ? json_loads(strict, flags, NULL) : NULL;
    free(strict);
    free(text);
    return value;
}

static bool is_within_limits(json_t *value, int depth, double largest) {
    bool fits = fabs(json_number_value(value)) <= largest && json_object_size(value) <= MOST_KEYS &&
                (depth < DEEPEST || !(json_is_array(value) || json_is_object(value)));
    for (size_t n = 0; fits && n < json_array_size(value); n++) {
        fits = is_within_limits(json_array_get(value, n), depth + 1, largest);
    }
    for (void *at = json_object_iter(value); fits && at; at = json_object_iter_next(value, at)) {
        fits = is_within_limits(json_object_iter_value(at), depth + 1, largest);
    }
    return fits;
}

static bool is_same_number(const fwl_json *ours, double theirs) {
    const bool is_exact = strspn(ours->source, "0123456789.eE+-") <= EXACT_LENGTH &&
                          fabs(theirs) >= 1e-7 && fabs(theirs) <= 1e22;
    return fabs(ours->number - theirs) <= (is_exact ? 0 : FEW_BITS * fabs(theirs) + 0x1p-1070);
}

static bool is_same(const fwl_json *ours, const json_t *theirs) {
    switch (ours->type) {
    case FWL_JSON_NULL:
        return json_is_null(theirs);
    case FWL_JSON_BOOLEAN:
        return ours->number == 1 ? json_is_true(theirs) : json_is_false(theirs);
    case FWL_JSON_NUMBER:
        return json_is_number(theirs) && is_same_number(ours, json_number_value(theirs));
    case FWL_JSON_STRING:
        return json_is_string(theirs) && strcmp(ours->text, json_string_value(theirs)) == 0;
    default:
        break;
    }
    const bool is_array = ours->type == FWL_JSON_ARRAY;
    bool same = is_array ? json_is_array(theirs) : json_is_object(theirs);
    size_t count = 0;
    for (const fwl_json *child = ours->first; same && child; child = child->next, count++) {
        same = is_same(child, is_array ? json_array_get(theirs, count)
                                       : json_object_get(theirs, child->key));
    }
    return same && count == ours->count &&
           count == json_array_size(theirs) + json_object_size(theirs);
}

static const char *judge(const fwl_json *ours, const fwl_error *error, json_t *theirs) {
    if (!ours && (error->line == 0 || error->column == 0 || !error->cause[0])) {
        return "the refusal has no place or no cause";
    }
    if (!ours) {
        return theirs && is_within_limits(theirs, 0, LARGEST * (1 - FEW_BITS))
                   ? "only jansson accepts it"
                   : NULL;
    }
    if (!theirs || !is_within_limits(theirs, 0, LARGEST * (1 + FEW_BITS))) {
        return "it should be refused";
    }
    return is_same(ours, theirs) ? NULL : "the values differ";
}

const char *compare_readers(const void *bytes, size_t count, bool *is_accepted) {
    fwl_arena arena = fwl_arena_create(NULL);
    fwl_error error = {0};
    fwl_reader reader = {
        .arena = &arena, .scratch = &arena, .options = &(fwl_recipe_options){0}, .error = &error};
    const char *text = fwl_decode_text(&reader, bytes, count, NULL);
    const fwl_json *ours = text ? fwl_parse_json(&reader, text) : NULL;
    json_t *theirs = read_with_jansson(bytes, count);
    const char *difference = judge(ours, &error, theirs);
    *is_accepted = ours != NULL;
    json_decref(theirs);
    fwl_arena_destroy(&arena);
    return difference;
}
