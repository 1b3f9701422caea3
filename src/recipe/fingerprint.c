// A hash of what a recipe says, not of how it is laid out.
#include "recipe/fingerprint.h"

#include "base/hash.h"
#include "recipe/expression.h"

static uint64_t hash_value(const fwl_grammar *grammar, const fwl_key *key, const fwl_json *value);

/// Blanks count only where they part two words.
static uint64_t hash_expression(uint64_t hash, const char *text) {
    char previous = ' ';
    for (const char *at = text; *at; at++) {
        if (strchr(FWL_EXPRESSION_BLANKS, *at)) {
            continue;
        }
        const bool parted =
            fwl_is_name_byte(previous) && fwl_is_name_byte(*at) && at[-1] != previous;
        hash = fwl_hash(parted ? fwl_hash(hash, ' ') : hash, (unsigned char)*at);
        previous = *at;
    }
    return hash;
}

/// A sum, so that the order of the keys does not count.
static uint64_t hash_members(const fwl_grammar *grammar, const fwl_section *section,
                             const fwl_json *object) {
    uint64_t sum = 0;
    for (const fwl_json *member = object->first; member; member = member->next) {
        fwl_key_iterator row = {.grammar = grammar, .section = section};
        if (fwl_find_key(&row, member->key) && !(row.key.flags & FWL_KEY_COSMETIC)) {
            sum += fwl_hash_text(hash_value(grammar, &row.key, member), member->key);
        }
    }
    return sum;
}

static uint64_t hash_value(const fwl_grammar *grammar, const fwl_key *key, const fwl_json *value) {
    uint64_t hash = fwl_hash(0, value->type);
    switch (value->type) {
    case FWL_JSON_STRING:
        return key->takes & FWL_TAKES_EXPRESSION ? hash_expression(hash, value->text)
                                                 : fwl_hash_text(hash, value->text);
    case FWL_JSON_OBJECT:
        return fwl_hash(hash, hash_members(grammar, fwl_section_of(key, value), value));
    case FWL_JSON_ARRAY:
        for (const fwl_json *item = value->first; item; item = item->next) {
            hash = fwl_hash(hash, hash_value(grammar, key, item));
        }
        return hash;
    default:
        return fwl_hash_number(hash, value->number);
    }
}

uint64_t fwl_fingerprint_document(const fwl_grammar *grammar, const fwl_json *document) {
    return hash_value(grammar, &fwl_document_key, document);
}
