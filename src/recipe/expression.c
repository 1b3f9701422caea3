// The expression language: from text to a tape.
#include "recipe/expression.h"
#include "recipe/json.h"

#include "base/maths.h"
#include "base/number.h"
#include "recipe/typos.h"
#include "recipe/vocabulary.h"

enum { MOST_NESTING = 64, MOST_CURVE_POINTS = 256 };

typedef struct parser {
    fwl_reader *reader;
    const fwl_dialect *dialect;
    const fwl_json *value;
    const char *at; ///< Never at a blank.
    uint32_t nesting;
    fwl_assembler assembler;
} parser;

#define reject(state, where, ...)                                                                  \
    fwl_reject_at((state)->reader, (state)->value,                                                 \
                  fwl_place_in_string((state)->value, (size_t)((where) - (state)->value->text)),   \
                  __VA_ARGS__)

static bool parse(parser *state, fwl_precedence loosest);

size_t fwl_name_length(const char *text) {
    size_t length = 0;
    while (fwl_is_name_byte(text[length])) {
        uint32_t code = 0;
        const size_t used = fwl_decode_utf8(text + length, &code);
        if (used == 0 || fwl_is_typographic(code)) {
            break;
        }
        length += used;
    }
    return length;
}

static void advance(parser *state, size_t bytes) {
    state->at += bytes;
    state->at += strspn(state->at, FWL_EXPRESSION_BLANKS);
}

static bool looking_at(const parser *state, const char *token) {
    const size_t length = strlen(token);
    return strncmp(state->at, token, length) == 0 &&
           (!fwl_is_name_byte(token[0]) || fwl_name_length(state->at + length) == 0);
}

static bool accept(parser *state, const char *token) {
    const bool found = looking_at(state, token);
    if (found) {
        advance(state, strlen(token));
    }
    return found;
}

/// @return The end of the list if there is none here.
static const fwl_foreign_symbol *find_foreign_symbol(const parser *state) {
    const fwl_foreign_symbol *symbol = fwl_foreign_symbols;
    while (symbol->name && !looking_at(state, symbol->name)) {
        symbol++;
    }
    return symbol;
}

/// For "and", "or" or "not" with a capital in it; NULL for any other word.
static const char *advice_for_capitals(const char *word, size_t length) {
    const bool is_operator = fwl_is_word_in_any_case(word, length, "and") ||
                             fwl_is_word_in_any_case(word, length, "or") ||
                             fwl_is_word_in_any_case(word, length, "not");
    return is_operator && strspn(word, "andort") < length ? "; write it in lower case" : NULL;
}

static bool reject_token(parser *state, const char *wanted) {
    if (!*state->at) {
        return reject(state, state->at, "expected %s, but the expression ends", wanted);
    }
    const fwl_foreign_symbol *symbol = find_foreign_symbol(state);
    uint32_t code = 0;
    const size_t character = fwl_decode_utf8(state->at, &code);
    const size_t word = symbol->name ? strlen(symbol->name) : fwl_name_length(state->at);
    const char *advice = symbol->name         ? symbol->advice
                         : fwl_is_quote(code) ? "; an expression holds no quotes"
                                              : advice_for_capitals(state->at, word);
    if (state->at > state->value->text && fwl_is_decimal_comma(state->at)) {
        advice = FWL_DECIMAL_ADVICE;
    }
    return reject(state, state->at, "expected %s, found \"%.*s\"%s", wanted,
                  (int)(word ? word : character), state->at,
                  advice ? advice : fwl_character_advice(code));
}

static bool reject_nesting(parser *state) {
    return reject(state, state->at, "the expression is nested too deeply; move a part to a field");
}

static bool push(parser *state, fwl_step step) {
    return fwl_push_value(&state->assembler, step) || reject_nesting(state);
}

static bool operate(parser *state, fwl_operator op, uint8_t arity) {
    fwl_push_operator(&state->assembler, (fwl_step){.op = op, .arity = arity});
    return true;
}

static bool parse_curve_points(parser *state, const char *start, const fwl_function *function) {
    double *numbers = fwl_arena_take(state->reader->scratch, MOST_CURVE_POINTS, 2 * sizeof(double));
    uint32_t count = 0;
    for (; numbers && accept(state, ","); count++) {
        const char *argument = state->at;
        if (count == 2 * MOST_CURVE_POINTS) {
            return reject(state, argument, "a curve has at most %d points", MOST_CURVE_POINTS);
        }
        if (!parse(state, FWL_BINDS_OR)) {
            return false;
        }
        if (!fwl_pop_number(&state->assembler, &numbers[count])) {
            return reject(state, argument, "the points of a curve must be plain numbers");
        }
        if (count % 2 == 0 && count > 0 && numbers[count] <= numbers[count - 2]) {
            return reject(state, argument, "each x of a curve must be above the one before");
        }
    }
    if (count < 4 || count % 2 != 0) {
        return reject(state, start, "a curve takes two or more points: %s", function->usage);
    }
    fwl_curve_piece *pieces = fwl_arena_take(state->reader->arena, count / 2, sizeof *pieces);
    if (pieces) {
        fwl_fit_curve(numbers, count / 2, pieces);
        fwl_push_operator(
            &state->assembler,
            (fwl_step){.op = FWL_OP_CURVE, .arity = 1, .index = count / 2, .pieces = pieces});
    }
    return pieces != NULL;
}

/// Whether the comma at hand lies between a whole number and a digit, with no space.
static bool splits_a_number(const parser *state) {
    const char *digits = state->at;
    while (fwl_is_digit(digits[-1])) {
        digits--;
    }
    return fwl_is_decimal_comma(state->at) && digits[-1] != '.' && !fwl_is_name_byte(digits[-1]);
}

static bool parse_more_arguments(parser *state, const char *start, const fwl_function *function) {
    const bool chains = function->op == FWL_OP_MIN || function->op == FWL_OP_MAX;
    const char *decimal_comma = NULL;
    uint32_t count = 1;
    for (; *state->at == ','; count++) {
        decimal_comma = splits_a_number(state) ? state->at : decimal_comma;
        advance(state, 1);
        if (chains && count > 1) {
            operate(state, function->op, 2);
        }
        if (!parse(state, FWL_BINDS_OR)) {
            return false;
        }
    }
    if (*state->at != ')') {
        return reject_token(state, "\",\" or \")\"");
    }
    if (chains ? count < 2 : count != function->arity) {
        return reject(state, start, "%s was given %u argument%s; write %s%s", function->name,
                      (unsigned)count, count == 1 ? "" : "s", function->usage,
                      decimal_comma && count > function->arity ? FWL_DECIMAL_ADVICE : "");
    }
    // Any number of arguments will do here, so max(a, 0,5) would give 5 in silence.
    if (chains && count > 2 && decimal_comma) {
        return reject(state, decimal_comma,
                      "this comma could split a number%s, and arguments a space after the comma",
                      FWL_DECIMAL_ADVICE);
    }
    return operate(state, function->op, function->arity);
}

/// @return The bytes before the bracket that closes a call, or before the end.
static size_t argument_length(const char *text) {
    size_t length = 0;
    for (size_t depth = 0; text[length] && (depth > 0 || text[length] != ')'); length++) {
        depth += text[length] == '(';
        depth -= text[length] == ')';
    }
    return length;
}

/// The argument is all the text up to the bracket, so that names may hold spaces and brackets.
static bool parse_lookup(parser *state, uint32_t function) {
    const fwl_dialect *dialect = state->dialect;
    const char *start = state->at;
    size_t length = argument_length(start);
    advance(state, length);
    while (length > 0 && strchr(FWL_EXPRESSION_BLANKS, start[length - 1])) {
        length--;
    }
    const char *name = fwl_arena_copy_text(state->reader->scratch, start, length);
    if (!name || (!accept(state, ")") && !reject_token(state, "\")\""))) {
        return false;
    }
    if (state->assembler.depth + 2 > FWL_MAX_STACK) {
        return reject_nesting(state);
    }
    fwl_speller speller = {.typed = name};
    uint32_t first = 0;
    fwl_decode_utf8(name, &first);
    return dialect->look_up(dialect->user, function, name, &state->assembler, &speller) ||
           reject(state, start, "%s() knows no \"%s\" here%s", dialect->lookups[function], name,
                  fwl_is_quote(first) ? "; write the name without quotes"
                                      : fwl_speller_hint(&speller));
}

static bool parse_call(parser *state, const char *start, const char *name) {
    fwl_speller speller = {.typed = name};
    const char *const *lookups = state->dialect->lookups;
    for (uint32_t n = 0; lookups && lookups[n]; n++) {
        if (strcmp(lookups[n], name) == 0) {
            return parse_lookup(state, n);
        }
        fwl_speller_offer(&speller, lookups[n]);
    }
    const fwl_function *function = fwl_functions;
    for (; function->name && strcmp(function->name, name) != 0; function++) {
        fwl_speller_offer(&speller, function->name);
    }
    if (!function->name) {
        fwl_speller_offer(&speller, "not");
        return reject(state, start, "unknown function \"%s\"%s", name, fwl_speller_hint(&speller));
    }
    return parse(state, FWL_BINDS_OR) &&
           (function->op == FWL_OP_CURVE ? parse_curve_points(state, start, function)
                                         : parse_more_arguments(state, start, function)) &&
           (accept(state, ")") || reject_token(state, "\",\" or \")\""));
}

static bool reject_name(parser *state, const char *start, const char *name) {
    fwl_speller speller = {.typed = name};
    fwl_names_offer(&state->dialect->scope->fields, &speller);
    fwl_names_offer(&state->dialect->scope->traits, &speller);
    for (const fwl_word *word = fwl_words; word->name; word++) {
        fwl_speller_offer(&speller, word->name);
    }
    for (uint32_t n = 0; n < state->dialect->word_count; n++) {
        if (state->dialect->words[n].is_known) {
            fwl_speller_offer(&speller, state->dialect->words[n].name);
        }
    }
    const char *capitals = advice_for_capitals(name, strlen(name));
    if (capitals) {
        return reject(state, start, "unknown word \"%s\"%s", name, capitals);
    }
    const char *advice =
        state->dialect->advice ? state->dialect->advice : "; define it under \"fields\"";
    return reject(state, start, "unknown field \"%s\"%s", name,
                  speller.nearest ? fwl_speller_hint(&speller) : advice);
}

static bool push_name(parser *state, const char *start, const char *name) {
    const fwl_scope *scope = state->dialect->scope;
    const uint32_t field = fwl_names_find(&scope->fields, name);
    const uint32_t trait = fwl_names_find(&scope->traits, name);
    if (field != FWL_NOT_FOUND) {
        return push(state, (fwl_step){.kind = FWL_STEP_FIELD, .index = field});
    }
    if (trait != FWL_NOT_FOUND) {
        return push(state, (fwl_step){.kind = FWL_STEP_TRAIT, .index = trait});
    }
    for (const fwl_word *word = fwl_words; word->name; word++) {
        if (strcmp(word->name, name) == 0) {
            const bool is_altitude = word->kind == FWL_STEP_Y && state->dialect->y_is_altitude;
            return push(state, (fwl_step){.kind = is_altitude ? FWL_STEP_Z : word->kind,
                                          .number = word->number});
        }
    }
    for (uint32_t n = 0; n < state->dialect->word_count; n++) {
        const fwl_layer_word *word = &state->dialect->words[n];
        if (strcmp(word->name, name) == 0) {
            return word->is_known ? push(state, word->step)
                   : word->lacking
                       ? reject(state, start, "\"%s\" needs the recipe to have \"%s\"", name,
                                word->lacking)
                       : reject(state, start,
                                "\"%s\" comes from a later layer, so it is not known here", name);
        }
    }
    return reject_name(state, start, name);
}

static const fwl_infix *find_infix(const parser *state) {
    const fwl_infix *infix = fwl_infixes;
    while (infix->name && !looking_at(state, infix->name)) {
        infix++;
    }
    const char *foreign = infix->name ? find_foreign_symbol(state)->name : NULL;
    return infix->name && !(foreign && strlen(foreign) > strlen(infix->name)) ? infix : NULL;
}

static bool parse_value(parser *state) {
    const char *start = state->at;
    double number = 0;
    size_t length = fwl_parse_number(start, &number);
    if (length > 0) {
        advance(state, length);
        return number <= FWL_LIMIT ? push(state, (fwl_step){.number = number})
                                   : reject(state, start, "a number can be at most 1.2e30");
    }
    length = fwl_name_length(start);
    if (length == 0 || find_infix(state)) {
        return reject_token(state, "a number, a name or \"(\"");
    }
    advance(state, length);
    const char *name = fwl_arena_copy_text(state->reader->scratch, start, length);
    return name &&
           (accept(state, "(") ? parse_call(state, start, name) : push_name(state, start, name));
}

static bool parse_operand(parser *state) {
    if (accept(state, "not")) {
        return parse(state, FWL_BINDS_NOT) && operate(state, FWL_OP_NOT, 1);
    }
    if (accept(state, "-")) {
        return parse(state, FWL_BINDS_SIGN) && operate(state, FWL_OP_NEGATE, 1);
    }
    if (accept(state, "+")) {
        return parse(state, FWL_BINDS_SIGN);
    }
    if (accept(state, "(")) {
        return parse(state, FWL_BINDS_OR) && (accept(state, ")") || reject_token(state, "\")\""));
    }
    return parse_value(state);
}

static bool parse_infixes(parser *state, fwl_precedence loosest) {
    bool compared = false;
    for (const fwl_infix *infix = find_infix(state); infix && infix->precedence >= loosest;
         infix = find_infix(state)) {
        if (compared && infix->precedence == FWL_BINDS_COMPARISON) {
            return reject(state, state->at, "comparisons do not chain; write \"a < b and b < c\"");
        }
        compared = infix->precedence == FWL_BINDS_COMPARISON;
        advance(state, strlen(infix->name));
        if (!parse(state, (fwl_precedence)(infix->precedence + 1))) {
            return false;
        }
        operate(state, infix->op, 2);
    }
    return true;
}

/// Reads up to the first operator that binds more loosely than `loosest`.
static bool parse(parser *state, fwl_precedence loosest) {
    if (++state->nesting > MOST_NESTING) {
        return reject_nesting(state);
    }
    const bool parsed = parse_operand(state) && parse_infixes(state, loosest);
    state->nesting--;
    return parsed;
}

bool fwl_is_keyword(const char *name) {
    for (const fwl_word *word = fwl_words; word->name; word++) {
        if (strcmp(word->name, name) == 0) {
            return true;
        }
    }
    return strcmp(name, "and") == 0 || strcmp(name, "or") == 0 || strcmp(name, "not") == 0;
}

bool fwl_compile_expression(fwl_reader *reader, const fwl_dialect *dialect, const fwl_json *value,
                            fwl_tape *tape) {
    const bool is_text = value->type == FWL_JSON_STRING;
    parser state = {.reader = reader, .dialect = dialect, .value = value, .at = value->text};
    // Each step takes at least a byte of text.
    const size_t most_steps = is_text ? strlen(value->text) + 1 : 1;
    state.assembler.steps = fwl_arena_take(reader->scratch, most_steps, sizeof(fwl_step));
    if (!state.assembler.steps || !fwl_reader_listens(reader)) {
        return false;
    }
    if (is_text) {
        advance(&state, 0);
        if (!parse(&state, FWL_BINDS_OR) || (*state.at && !reject_token(&state, "an operator"))) {
            return false;
        }
    } else {
        fwl_push_value(&state.assembler, (fwl_step){.number = value->number});
    }
    const uint32_t count = state.assembler.count;
    fwl_step *steps = fwl_arena_take(reader->arena, count, sizeof *steps);
    if (steps) {
        memcpy(steps, state.assembler.steps, count * sizeof *steps);
        *tape = (fwl_tape){steps, count};
    }
    return steps != NULL;
}
