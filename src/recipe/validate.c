// Checking a document against the table of keys: names, types, bounds and choices.
#include "recipe/validate.h"

#include "base/maths.h"
#include "base/number.h"
#include "base/spelling.h"
#include "base/text.h"
#include "recipe/typos.h"

typedef struct validator {
    fwl_reader *reader;
    const fwl_grammar *grammar;
    const fwl_topology *topology;
    const fwl_json *document;
} validator;

static void check_value(const validator *job, const fwl_key *key, const fwl_json *value);

/// In the order of the FWL_TAKES bits.
static const char *const TAKES_NAMES[] = {"a number",
                                          "a whole number",
                                          "true or false",
                                          "text in quotes",
                                          "an expression in quotes",
                                          "a range [low, high]",
                                          "an area [x, y, width, height]",
                                          "an object {...}",
                                          "a list [...] of objects",
                                          "a list [...] of texts",
                                          "a point [x, y]",
                                          "a list of points [[x, y], ...]"};

/// In the order of fwl_json_type.
static const struct {
    const char *name;
    uint32_t fits;
} JSON_TYPES[] = {
    {"null", 0},
    {"true or false", FWL_TAKES_BOOLEAN},
    {"a number", FWL_TAKES_NUMBER | FWL_TAKES_WHOLE},
    {"text", FWL_TAKES_TEXT | FWL_TAKES_EXPRESSION},
    {"a list", FWL_TAKES_RANGE | FWL_TAKES_AREA | FWL_TAKES_LIST | FWL_TAKES_TEXTS |
                   FWL_TAKES_POINT | FWL_TAKES_POINTS},
    {"an object", FWL_TAKES_OBJECT},
};

static bool check_type(fwl_reader *reader, uint32_t takes, const fwl_json *value) {
    if (takes & JSON_TYPES[value->type].fits) {
        return true;
    }
    char wanted[160] = "";
    fwl_writer writer = {wanted, sizeof wanted, 0};
    for (uint32_t bit = 0; takes >> bit; bit++) {
        if (takes >> bit & 1) {
            const char *joint = writer.length == 0 ? "" : takes >> bit == 1 ? " or " : ", ";
            fwl_write(&writer, "%s%s", joint, TAKES_NAMES[bit]);
        }
    }
    const bool is_quoted = value->type == FWL_JSON_STRING &&
                           takes & (FWL_TAKES_NUMBER | FWL_TAKES_WHOLE | FWL_TAKES_BOOLEAN);
    return fwl_reject(reader, value, "expected %s, found %s%s", wanted,
                      JSON_TYPES[value->type].name, is_quoted ? "; write it without quotes" : "");
}

static bool check_number(fwl_reader *reader, const fwl_key *key, const fwl_json *value) {
    const double number = value->number;
    if ((key->takes & (FWL_TAKES_WHOLE | FWL_TAKES_POINT)) && floor(number) != number) {
        return fwl_reject(reader, value, "expected a whole number, found %s",
                          fwl_format_number(number).text);
    }
    if (key->maximum != 0 && (number < key->minimum || number > key->maximum)) {
        return fwl_reject(reader, value, "%s is out of range; use %s to %s",
                          fwl_format_number(number).text, fwl_format_number(key->minimum).text,
                          fwl_format_number(key->maximum).text);
    }
    return true;
}

static void check_choice(fwl_reader *reader, const fwl_key *key, const fwl_json *value) {
    fwl_speller speller = {.typed = value->text};
    char all[400] = "";
    fwl_writer writer = {all, sizeof all, 0};
    for (const char *const *choice = key->choices; *choice; choice++) {
        if (strcmp(*choice, value->text) == 0) {
            return;
        }
        fwl_speller_offer(&speller, *choice);
        fwl_write(&writer, "%s%s", writer.length ? ", " : "; the choices are ", *choice);
    }
    fwl_reject(reader, value, "unknown %s \"%s\"%s", key->name, value->text,
               speller.nearest ? fwl_speller_hint(&speller) : all);
}

/// Whether some commas join digits while others have a space: [0,5, 0,7].
static bool has_decimal_commas(const fwl_json *list) {
    uint32_t joined = 0;
    for (const fwl_json *item = list->first; item; item = item->next) {
        joined += fwl_is_decimal_comma(item->source - 1);
    }
    return joined > 0 && joined + 1 < list->count;
}

static void check_numbers(fwl_reader *reader, const fwl_key *key, const fwl_json *list) {
    const bool is_area = key->takes & FWL_TAKES_AREA;
    const bool is_range = key->takes & FWL_TAKES_RANGE;
    if (list->count != (is_area ? 4 : 2)) {
        fwl_reject(reader, list, "expected %s, found a list of %u%s",
                   is_area    ? "four numbers [x, y, width, height]"
                   : is_range ? "two numbers [low, high]"
                              : "two numbers [x, y]",
                   (unsigned)list->count, has_decimal_commas(list) ? FWL_DECIMAL_ADVICE : "");
        return;
    }
    double previous = 0;
    for (const fwl_json *item = list->first; item; item = item->next) {
        if (!check_type(reader, FWL_TAKES_NUMBER, item) || !check_number(reader, key, item)) {
            return;
        }
        if (is_area && item->index >= 2 && item->number < FWL_MIN_STEP) {
            fwl_reject(reader, item, "the width and height must be at least 1/256");
        } else if (is_range && item->index == 1 && item->number < previous) {
            fwl_reject(reader, list, "the range runs backwards; write [%s, %s]",
                       fwl_format_number(item->number).text, fwl_format_number(previous).text);
        }
        previous = item->number;
    }
}

/// @return The key that was probably meant, or NULL.
static const char *reject_unknown_key(const validator *job, const fwl_key *owner,
                                      const fwl_section *section, const fwl_json *member) {
    fwl_speller speller = {.typed = member->key};
    char all[320] = "";
    fwl_writer writer = {all, sizeof all, 0};
    FWL_EACH_KEY(each, job->grammar, section) {
        fwl_speller_offer(&speller, each.key.name);
        fwl_write(&writer, "%s%s", writer.length ? ", " : "; the keys here are ", each.key.name);
    }
    for (size_t n = 0; n < FWL_MAX_OTHER_SECTIONS && owner->other_sections[n]; n++) {
        fwl_speller_offer(&speller, owner->other_sections[n]->keys[0].name);
    }
    fwl_reject_key(job->reader, member, "unknown key \"%s\"%s", member->key,
                   speller.nearest ? fwl_speller_hint(&speller) : all);
    return speller.nearest;
}

static void check_object(const validator *job, const fwl_key *owner, const fwl_json *object) {
    const fwl_section *section = fwl_section_of(owner, object);
    bool misspelt = false;
    for (const fwl_json *member = object->first; member && fwl_reader_listens(job->reader);
         member = member->next) {
        fwl_key_iterator row = {.grammar = job->grammar, .section = section};
        if (!fwl_find_key(&row, member->key)) {
            misspelt |= reject_unknown_key(job, owner, section, member) != NULL;
        } else if (row.key.topologies && !(row.key.topologies & job->topology->kind)) {
            fwl_reject_key(job->reader, member, "\"%s\" cannot apply on a %s: %s", member->key,
                           job->topology->name, row.key.refusal);
        } else if (row.switch_key && !fwl_member(job->document, row.switch_key)) {
            fwl_warn(job->reader, member, "this does nothing until the recipe has \"%s\"",
                     row.switch_key);
            check_value(job, &row.key, member);
        } else {
            check_value(job, &row.key, member);
        }
    }
    FWL_EACH_KEY(each, job->grammar, section) {
        if (!misspelt && each.key.flags & FWL_KEY_REQUIRED && !fwl_member(object, each.key.name)) {
            fwl_reject(job->reader, object, "the key \"%s\" is missing; add it. %s", each.key.name,
                       each.key.summary);
        }
    }
}

static void check_value(const validator *job, const fwl_key *key, const fwl_json *value) {
    fwl_reader *reader = job->reader;
    if (!check_type(reader, key->takes, value)) {
        return;
    }
    if (value->count >= FWL_MAX_ITEMS) {
        fwl_reject_at(reader, value, value->key ? value->key_place : value->place,
                      "there are %u %s; the most is %d", (unsigned)value->count,
                      key->name && value->key ? key->name : "entries", FWL_MAX_ITEMS - 1);
    } else if (value->type == FWL_JSON_NUMBER) {
        check_number(reader, key, value);
    } else if (value->type == FWL_JSON_STRING && key->choices) {
        check_choice(reader, key, value);
    } else if (value->type == FWL_JSON_OBJECT) {
        check_object(job, key, value);
    } else if (value->type == FWL_JSON_ARRAY && key->takes & FWL_TAKES_POINTS) {
        for (const fwl_json *item = value->first; item; item = item->next) {
            if (check_type(reader, FWL_TAKES_POINT, item)) {
                check_numbers(reader, key, item);
            }
        }
    } else if (value->type == FWL_JSON_ARRAY &&
               !(key->takes & (FWL_TAKES_LIST | FWL_TAKES_TEXTS))) {
        check_numbers(reader, key, value);
    } else if (value->type == FWL_JSON_ARRAY) {
        for (const fwl_json *item = value->first; item; item = item->next) {
            if (key->takes & FWL_TAKES_TEXTS) {
                check_type(reader, FWL_TAKES_TEXT, item);
            } else if (check_type(reader, FWL_TAKES_OBJECT, item)) {
                check_object(job, key, item);
            }
        }
    }
}

bool fwl_validate(fwl_reader *reader, const fwl_grammar *grammar, const fwl_topology *topology,
                  const fwl_json *document) {
    // A later format has keys that are unknown here, and they are not the fault.
    const fwl_json *format = fwl_member(document, "format");
    if (format && format->number > FWL_FORMAT) {
        return fwl_reject(reader, format,
                          "this recipe needs a Farwold that reads format %s; version %s reads up "
                          "to format %d",
                          fwl_format_number(format->number).text, FWL_VERSION, FWL_FORMAT);
    }
    check_value(&(validator){reader, grammar, topology, document}, &fwl_document_key, document);
    return !fwl_reader_failed(reader);
}
