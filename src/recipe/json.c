// JSON with comments and trailing commas, keeping the line and column of every value.
#include "recipe/json.h"

#include "base/maths.h"
#include "base/names.h"
#include "base/number.h"
#include "base/text.h"
#include "recipe/typos.h"

enum { DEEPEST_NESTING = 64, MOST_MEMBERS = 1024, UNICODE_ESCAPE_LENGTH = 6 };

typedef struct parser {
    fwl_reader *reader;
    const char *at;
    fwl_place place;
} parser;

static bool parse_value(parser *json, fwl_json *value, uint32_t depth);

static void advance(parser *json, size_t bytes) {
    for (; bytes > 0; bytes--, json->at++) {
        if (*json->at == '\n') {
            json->place = (fwl_place){json->place.line + 1, 1};
        } else if (fwl_starts_character(*json->at)) {
            json->place.column++;
        }
    }
}

static bool skip_blanks(parser *json, const fwl_json *within) {
    for (;;) {
        advance(json, strspn(json->at, " \t\n"));
        if (strncmp(json->at, "//", 2) == 0) {
            advance(json, strcspn(json->at, "\n"));
        } else if (strncmp(json->at, "/*", 2) == 0) {
            const char *end = strstr(json->at + 2, "*/");
            if (!end) {
                return fwl_reject_at(json->reader, within, json->place,
                                     "this comment is never closed; end it with */");
            }
            advance(json, (size_t)(end + 2 - json->at));
        } else {
            return true;
        }
    }
}

static bool unexpected(parser *json, const fwl_json *within, const char *wanted) {
    if (!*json->at) {
        return fwl_reject_at(json->reader, within, json->place, "expected %s, but the text ends",
                             wanted);
    }
    uint32_t code;
    const int length = (int)fwl_decode_utf8(json->at, &code);
    const char *advice = code != '"' && fwl_is_quote(code)
                             ? "; text goes in straight double quotes (\")"
                             : fwl_character_advice(code);
    return fwl_reject_at(json->reader, within, json->place, "expected %s, found '%.*s'%s", wanted,
                         length, json->at, advice);
}

static bool read_unicode_escape(const char *at, uint32_t *unit) {
    *unit = 0;
    if (at[0] != '\\' || at[1] != 'u') {
        return false;
    }
    for (size_t i = 2; i < UNICODE_ESCAPE_LENGTH; i++) {
        const int digit = fwl_hex_digit(at[i]);
        if (digit < 0) {
            return false;
        }
        *unit = *unit << 4 | (uint32_t)digit;
    }
    return true;
}

/// Reads one character of a string, escaped or not.
/// @return The bytes read; 0 for an escape that means nothing.
static size_t read_string_character(const char *at, uint32_t *code) {
    static const char letters[] = "\"\\/bfnrt";
    static const char meanings[] = "\"\\/\b\f\n\r\t";
    if (at[0] != '\\') {
        return fwl_decode_utf8(at, code);
    }
    const char *letter = at[1] ? strchr(letters, at[1]) : NULL;
    if (letter) {
        *code = (unsigned char)meanings[letter - letters];
        return 2;
    }
    if (!read_unicode_escape(at, code) || *code == 0) {
        return 0;
    }
    if (!fwl_is_surrogate(*code)) {
        return UNICODE_ESCAPE_LENGTH;
    }
    uint32_t low;
    const bool paired = read_unicode_escape(at + UNICODE_ESCAPE_LENGTH, &low) &&
                        fwl_join_surrogates(*code, low, code);
    return paired ? 2 * UNICODE_ESCAPE_LENGTH : 0;
}

static bool holds_curly_quote(const char *at, const char *end) {
    uint32_t code = 0;
    while (at < end && code != 0x201C && code != 0x201D) {
        at += fwl_decode_utf8(at, &code);
    }
    return code == 0x201C || code == 0x201D;
}

static const char *parse_string(parser *json, const fwl_json *within) {
    const char *end = json->at + 1;
    while (*end && *end != '"' && *end != '\n') {
        end += *end == '\\' && end[1] && end[1] != '\n' ? 2 : 1;
    }
    // A letter after the quote means that it opens the next text, and this one ran on.
    const bool has_run_on = *end != '"' || fwl_is_letter(end[1]);
    if (has_run_on && holds_curly_quote(json->at, end)) {
        fwl_reject_at(json->reader, within, json->place,
                      "this text ends with a curly quote; use a straight one (\")");
        return NULL;
    }
    if (*end != '"') {
        fwl_reject_at(json->reader, within, json->place,
                      "this text has no closing quote on its line");
        return NULL;
    }
    char *text = fwl_arena_take(json->reader->scratch, (size_t)(end - json->at), 1);
    advance(json, 1);
    for (size_t length = 0; text && json->at < end;) {
        uint32_t code;
        const size_t used = read_string_character(json->at, &code);
        if (used == 0) {
            fwl_reject_at(json->reader, within, json->place,
                          "this escape is no character of text; write a backslash as \\\\");
            return NULL;
        }
        length += fwl_encode_utf8(code, text + length);
        advance(json, used);
    }
    advance(json, 1);
    return text;
}

static bool parse_number(parser *json, fwl_json *value) {
    const bool negative = *json->at == '-';
    advance(json, negative);
    const size_t used = fwl_parse_number(json->at, &value->number);
    if (used == 0) {
        return unexpected(json, value, "a digit");
    }
    advance(json, used);
    if (json->at[strspn(json->at, " ")] == '%') {
        return fwl_reject(json->reader, value, "write a percentage as a share, as in 0.3 for 30%%");
    }
    if (fwl_is_letter(*json->at) || *json->at == '.') {
        return fwl_reject(json->reader, value,
                          "this is not a number; write digits, as in 2.5, with no unit or suffix");
    }
    if (value->number > FWL_LIMIT) {
        return fwl_reject(json->reader, value, "this number is too large; the limit is 1e30");
    }
    value->type = FWL_JSON_NUMBER;
    value->number = negative ? 0 - value->number : value->number;
    return true;
}

static bool parse_word(parser *json, fwl_json *value) {
    int length = 0;
    while (fwl_is_letter(json->at[length]) || json->at[length] == '_') {
        length++;
    }
    const bool is_true = length == 4 && strncmp(json->at, "true", 4) == 0;
    if (is_true || (length == 5 && strncmp(json->at, "false", 5) == 0)) {
        value->type = FWL_JSON_BOOLEAN;
        value->number = is_true;
    } else if (length != 4 || strncmp(json->at, "null", 4) != 0) {
        return fwl_reject(json->reader, value,
                          "expected a value, found %.*s; text goes in double quotes, and true and "
                          "false in lower case",
                          length, json->at);
    }
    advance(json, (size_t)length);
    return true;
}

static bool parse_key(parser *json, const fwl_json *object, fwl_names *keys, fwl_json *member) {
    if (*json->at != '"') {
        const bool after_comma = fwl_is_digit(*json->at) && json->at[-1] == ',';
        return unexpected(json, object,
                          after_comma ? "a key (decimals take a point, not a comma)"
                                      : "a key in double quotes, or '}'");
    }
    member->key_place = json->place;
    member->key_source = json->at;
    member->key = parse_string(json, object);
    if (!member->key || !skip_blanks(json, member)) {
        return false;
    }
    if (fwl_names_find(keys, member->key) != FWL_NOT_FOUND) {
        return fwl_reject_key(json->reader, member,
                              "duplicate key \"%s\", first given on line %u; keep one", member->key,
                              (unsigned)fwl_member(object, member->key)->key_place.line);
    }
    if (object->count == MOST_MEMBERS) {
        return fwl_reject_key(json->reader, member, "an object holds at most %d keys",
                              MOST_MEMBERS);
    }
    if (*json->at != ':') {
        return unexpected(json, member, "':' after the key");
    }
    advance(json, 1);
    return fwl_names_add(keys, json->reader->scratch, member->key) && skip_blanks(json, member);
}

static bool parse_children(parser *json, fwl_json *parent, uint32_t depth) {
    const bool is_object = parent->type == FWL_JSON_OBJECT;
    const char closer = is_object ? '}' : ']';
    if (depth == DEEPEST_NESTING) {
        return fwl_reject(json->reader, parent, "values nest at most %d deep", DEEPEST_NESTING);
    }
    advance(json, 1);
    fwl_names keys = {0};
    for (const fwl_json **link = &parent->first; skip_blanks(json, parent); parent->count++) {
        if (*json->at == closer) {
            advance(json, 1);
            return true;
        }
        fwl_json *child = fwl_arena_take(json->reader->scratch, 1, sizeof *child);
        if (!child) {
            return false;
        }
        child->parent = parent;
        child->index = parent->count;
        if ((is_object && !parse_key(json, parent, &keys, child)) ||
            !parse_value(json, child, depth + 1) || !skip_blanks(json, parent)) {
            return false;
        }
        *link = child;
        link = &child->next;
        if (*json->at != ',' && *json->at != closer) {
            return unexpected(json, parent, is_object ? "',' or '}'" : "',' or ']'");
        }
        child->comma = *json->at == ',' ? json->at : NULL;
        advance(json, child->comma != NULL);
    }
    return false;
}

static bool parse_value(parser *json, fwl_json *value, uint32_t depth) {
    value->place = json->place;
    value->source = json->at;
    const char first = *json->at;
    bool ok;
    if (first == '{' || first == '[') {
        value->type = first == '{' ? FWL_JSON_OBJECT : FWL_JSON_ARRAY;
        ok = parse_children(json, value, depth);
    } else if (first == '"') {
        value->type = FWL_JSON_STRING;
        value->text = parse_string(json, value);
        ok = value->text != NULL;
    } else if (first == '-' || first == '.' || fwl_is_digit(first)) {
        ok = parse_number(json, value);
    } else {
        ok = fwl_is_letter(first) ? parse_word(json, value) : unexpected(json, value, "a value");
    }
    value->end = json->at;
    return ok;
}

const fwl_json *fwl_parse_json(fwl_reader *reader, const char *text) {
    parser json = {reader, text, {1, 1}};
    fwl_json *document = fwl_arena_take(reader->scratch, 1, sizeof *document);
    if (!document || !skip_blanks(&json, NULL) || !parse_value(&json, document, 0) ||
        !skip_blanks(&json, NULL)) {
        return NULL;
    }
    if (*json.at) {
        unexpected(&json, NULL, "the end of the recipe");
        return NULL;
    }
    return document;
}

fwl_place fwl_place_in_string(const fwl_json *string, size_t offset) {
    parser json = {NULL, string->source, string->place};
    advance(&json, 1);
    for (size_t length = 0; length < offset;) {
        uint32_t code = 0;
        char encoded[4];
        advance(&json, read_string_character(json.at, &code));
        length += fwl_encode_utf8(code, encoded);
    }
    return json.place;
}
