// A model finds something in any phrase, and drops what it has no words for. So its answer must
// have the phrase's numbers and sides, and can only add to what the grammar has read.
#include "prompt/paraphrase.h"

#include "prompt/clause.h"
#include "prompt/parser.h"

#include <stdlib.h>
#include <string.h>

#define NUMBER_ROLES (ROLE(NUMBER) | ROLE(PERCENT) | ROLE(PART) | ROLE(TIMES) | ROLE(LENGTH))

static bool has_role(const term *terms, role_set roles) {
    bool found = false;
    for (const term *at = terms; at->start; at++) {
        found |= is_any(at->is, roles);
    }
    return found;
}

static bool is_same_thing(const term *a, const term *b) {
    const bool is_one = a->like && b->like &&
                        (a->like == b->like || piece_answers(a->like, b->phrase) ||
                         piece_answers(b->like, a->phrase));
    const bool has_no_pieces = !a->like && !b->like && a->about != TOPIC_GROUND;
    return is_one || (has_no_pieces && a->about == b->about) || is_one_of(a->phrase, b->phrase) ||
           (a->like && b->like && is_snowy(a->like) && b->about == TOPIC_CLIMATE);
}

/// Whether a thing, a place or a colour is among some terms.
static bool has_like(const term *terms, const term *wanted) {
    bool found = false;
    for (const term *at = terms; at->start; at++) {
        found |= at->is == wanted->is && (at->is == ROLE_THING ? is_same_thing(wanted, at)
                                                               : at->where.is == wanted->where.is &&
                                                                     at->number == wanted->number);
    }
    return found;
}

static double number_of(const term *at) {
    return is_any(at->is, ROLE(PERCENT) | ROLE(PART)) ? at->number / 100 : at->number;
}

/// Whether one of the numbers in `terms`, if it has any, is in `others`.
static bool shares_numbers(const term *terms, const term *others) {
    int counts[2] = {0};
    for (const term *at = terms; at->start; at++) {
        bool found = false;
        for (const term *other = others; other->start; other++) {
            found |= is_any(other->is, NUMBER_ROLES | ROLE(CIRCUMFERENCE)) &&
                     number_of(other) == number_of(at);
        }
        counts[found] += is_any(at->is, NUMBER_ROLES | ROLE(CIRCUMFERENCE));
    }
    return counts[false] == 0 || counts[true] > 0;
}

/// Whether each side of the map in `terms` is in `others`.
static bool shares_sides(const term *terms, const term *others) {
    bool ok = true;
    for (const term *at = terms; at->start; at++) {
        const location_kind place = at->is == ROLE_WHERE ? at->where.is : AT_ANY;
        ok &= !is_side(place) || has_like(others, at);
    }
    return ok;
}

static bool is_faithful(const paraphrase *given, const term *typed, const term *plain) {
    const role_set against = DENYING_ROLES | ROLE(DISLIKE);
    const role_set limits = against | ROLE(COMPARATIVE) | ROLE(VERB) | ROLE(KEEP) | ROLE(REPLACE) |
                            ROLE(ADJECTIVE) | NUMBER_ROLES;
    // A place's name may stand for a whole layout.
    const bool may_invent = given->is_all_there_is && !given->names;
    return shares_numbers(typed, plain) && shares_sides(typed, plain) &&
           (may_invent || (shares_numbers(plain, typed) && shares_sides(plain, typed))) &&
           (!has_role(typed, against) || has_role(plain, limits));
}

static bool is_named(const term *typed, const mention *each) {
    term thing = {.is = ROLE_THING, .about = each->about, .like = each->like};
    memcpy(thing.phrase, each->phrase, sizeof thing.phrase);
    return has_like(typed, &thing);
}

static bool has_landscape(const intent *asked) {
    bool found = false;
    EACH_MENTION(each, asked) {
        found |= is_wanted(each) && !each->is_implied &&
                 (each->about <= TOPIC_CLIMATE || each->about == TOPIC_THEME);
    }
    return found;
}

/// What the phrase does not name may not be taken away, nor overrule a landscape that was read.
static bool may_infer(const paraphrase *given, const term *typed, const intent *asked,
                      mention *each) {
    if (given->names) {
        return each->about == TOPIC_WORLD || has_role(typed, ROLE(THING)) || each->said.is_added ||
               (each->about == TOPIC_CLIMATE && is_wanted(each));
    }
    if (!is_wanted(each)) {
        return has_role(typed, DENYING_ROLES | ROLE(DISLIKE));
    }
    if (!has_landscape(asked) || each->about >= TOPIC_STRUCTURE) {
        return true;
    }
    each->said.how_much = each->where.is ? each->said.how_much : AMOUNT_FEW;
    return each->about == TOPIC_GROUND && !(each->like && each->like->single);
}

/// Gives a thing that was read what the grammar left unsaid of it.
static bool refine(mention *known, const mention *each, const char *words) {
    const bool gives_place = !known->where.is && each->where.is;
    const bool gives_count = !known->has_article && each->count > 1;
    const bool gives_amount =
        !known->said.how_much && !known->where.is && each->said.how_much > AMOUNT_NONE;
    const bool gives_shape = !has_shape(&known->said) && has_shape(&each->said);
    if (!is_wanted(known) || !(gives_place || gives_count || gives_amount || gives_shape)) {
        return false;
    }
    known->where = gives_place ? each->where : known->where;
    known->count = gives_count ? each->count : known->count;
    degrees said = gives_shape ? each->said : known->said;
    said.how_much = (gives_amount ? each : known)->said.how_much;
    said.percent = (gives_amount ? each : known)->said.percent;
    known->said = said;
    if (!strstr(known->words, words)) {
        const size_t length = strlen(known->words);
        snprintf(known->words + length, sizeof known->words - length, " %s", words);
    }
    return true;
}

/// Leaves in `read` only the new mentions that the phrase can bear.
/// @return Whether it refined any of `asked`. `is_whole` is cleared if any is refused.
static bool sift(const paraphrase *given, const term *typed, intent *read, intent *asked,
                 bool *is_whole) {
    bool has_refined = false;
    size_t kept = 0;
    EACH_MENTION(each, read) {
        const mention *known = find_alike(asked, each);
        if (known) {
            rename_anchors(read, each->phrase, known->phrase);
        }
    }
    EACH_PART(each, read) {
        mention *known = (mention *)find_alike(asked, each);
        if (known) {
            has_refined |= !given->names && refine(known, each, given->words);
            *is_whole &= is_wanted(known) == is_wanted(each);
        } else if (is_named(typed, each) || may_infer(given, typed, asked, each)) {
            read->mentions[kept++] = *each;
        } else {
            *is_whole = false;
        }
    }
    read->count = kept;
    return has_refined;
}

/// Whether the plain words must have a term of the phrase. "The eastern edge" is only a side.
static bool must_stay(const term *typed, const term *at) {
    const bool follows_place = at > typed && at[-1].is == ROLE_WHERE;
    return (at->is == ROLE_THING && at->about != TOPIC_LAND && at[1].is != ROLE_THING) ||
           (at->is == ROLE_WHERE && !follows_place) || at->is == ROLE_COLOR;
}

static bool keeps_all(const term *typed, const term *plain) {
    bool ok = true;
    for (const term *at = typed; at->start; at++) {
        ok &= !must_stay(typed, at) || has_like(plain, at);
    }
    return ok;
}

bool add_paraphrase(const paraphrase *given, intent *asked) {
    if (strlen(given->plain) >= LONGEST_PLAIN) {
        return false;
    }

    term *typed = read_terms(given->pieces, given->names, given->words);
    term *plain = read_terms(given->pieces, given->names, given->plain);
    intent *read = check_alloc(malloc(sizeof *read));
    parse_request(given->pieces, given->names, given->plain, read);
    bool is_whole = json_array_size(read->unknown) == 0 && keeps_all(typed, plain);
    bool has_added = false;
    if (is_faithful(given, typed, plain)) {
        has_added = sift(given, typed, read, asked, &is_whole);
        has_added |= add_parts(read, given->words, asked);
    }
    intent_release(read);
    free(read);
    free(plain);
    free(typed);
    return has_added && is_whole;
}
