// From words to terms: the longest known phrase wins, and some pairs of terms then become one.
#include "prompt/terms.h"

#include "prompt/brief.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/// What "too flat", "less flat" and "flatter" change at most, as a power of two.
#define LARGEST_STEP 0.8

typedef struct lexicon {
    const library *pieces;
    const char *biomes;
} lexicon;

double main_degree(const degrees *said) {
    const double shape = fabs(said->height) >= fabs(said->size) ? said->height : said->size;
    return said->more != 0 ? said->more : shape != 0 ? shape : said->roughness;
}

degrees scaled(degrees said, double by) {
    said.more *= by;
    said.height *= by;
    said.roughness *= by;
    said.size *= by;
    return said;
}

/// An adjective or an amount as a step in its direction, or with a `sign` of -1 against it.
static degrees step_of(const term *each, double sign) {
    if (each->is == ROLE_AMOUNT) {
        return (degrees){.more = (each->says.how_much == AMOUNT_FEW) == (sign > 0) ? -1 : 0.7};
    }
    return scaled(each->says, sign * fmin(LARGEST_STEP / fabs(main_degree(&each->says)), 1));
}

static topic topic_of(const piece *each) {
    static const topic topics[] = {
        [PIECE_CLIMATE] = TOPIC_CLIMATE,     [PIECE_GEOGRAPHY] = TOPIC_GEOGRAPHY,
        [PIECE_FORMATION] = TOPIC_FORMATION, [PIECE_STRUCTURE] = TOPIC_STRUCTURE,
        [PIECE_RESOURCE] = TOPIC_RESOURCE,   [PIECE_THEME] = TOPIC_THEME};
    return is_ground(each) ? TOPIC_GROUND : topics[each->kind];
}

/// Of two phrases of one word, the later wins if it is spelt so: "snowy" is not "snow".
static bool is_better(const word *at, const char *phrases, size_t *longest) {
    const size_t length = match_phrases(at, phrases);
    const bool wins = length > *longest || (*longest == 1 && is_spelt_as(at, phrases));
    *longest = length > *longest ? length : *longest;
    return wins;
}

/// @return The length in words, or 0 if nothing knows the word.
static size_t read_phrase(const lexicon *known, const word *at, term *read) {
    size_t longest = 0;
    for (size_t n = 0; n < known->pieces->count; n++) {
        const piece *each = &known->pieces->pieces[n];
        // The singular of another piece, and its form on a ring, are found through that one.
        const bool is_its_plural = longest > 1 && read->like && each->single &&
                                   strcmp(each->single, read->like->name) == 0 &&
                                   match_phrases(at, each->words) == longest;
        if ((is_its_plural || is_better(at, each->words, &longest)) &&
            !(read->like &&
              (each->kind == PIECE_RING || (read->like->single && each->kind == PIECE_FORMATION)) &&
              match_phrases(at, read->like->words) == longest)) {
            *read = (term){.is = ROLE_THING, .about = topic_of(each), .like = each};
        }
    }
    // "Mountainous" and "cratered" are of a country, and not of one landform.
    const bool is_adjective = ends_with(at->text, "ous") || ends_with(at->text, "ed");
    for (size_t n = 0; longest == 1 && is_adjective && n < known->pieces->count; n++) {
        const piece *each = &known->pieces->pieces[n];
        if (read->about == TOPIC_FORMATION && each->single && match_phrases(at, each->words)) {
            *read = (term){.is = ROLE_THING, .about = topic_of(each), .like = each};
        }
    }
    const bool is_formation = read->about == TOPIC_FORMATION;
    if (known->biomes && !is_formation &&
        match_phrases(at, known->biomes) > longest * (read->like && read->like->single) &&
        is_better(at, known->biomes, &longest)) {
        *read = (term){.is = ROLE_THING, .about = TOPIC_GROUND};
    }
    for (const entry *each = VOCABULARY; each->phrases; each++) {
        // In a new world a piece beats a word for the whole, and the sea is never a mere biome.
        const bool yields = each->means.is == ROLE_WORLD && !known->biomes && longest > 0;
        const bool ties = each->means.is == ROLE_THING && longest > 0 &&
                          match_phrases(at, each->phrases) == longest;
        *read = !yields && (ties || is_better(at, each->phrases, &longest)) ? each->means : *read;
    }
    text phrase = {0};
    for (size_t n = 0; n < longest; n++) {
        text_add(&phrase, "%s%s", n ? " " : "", at[n].text);
    }
    snprintf(read->phrase, sizeof read->phrase, "%s", longest ? phrase.bytes : at->text);
    free(phrase.bytes);
    return longest;
}

static size_t read_number(const word *at, term *read) {
    const size_t percent = match_phrases(at + 1, "%|percent|per cent|pct");
    const size_t times = match_phrases(at + 1, "times|x");
    const size_t kilo = match_phrases(at + 1, "km|kilometre|kilometer|k");
    const size_t unit = kilo + match_phrases(at + 1 + kilo, "m|metre|meter|unit|block|tile");
    const size_t dimensions = match_phrases(at + 1, "d");
    *read = (term){.is = percent           ? ROLE_PERCENT
                         : times           ? ROLE_TIMES
                         : unit            ? ROLE_LENGTH
                         : dimensions      ? (at->number == 2 ? ROLE_KIND : ROLE_FILLER)
                         : at->number == 0 ? ROLE_NO
                                           : ROLE_NUMBER,
                   .number = dimensions ? WORLD_TILES : at->number * (kilo ? 1000 : 1)};
    snprintf(read->phrase, sizeof read->phrase, "%s", at->text);
    return 1 + percent + times + unit + dimensions;
}

static bool has_ending(const word *at, const char *ending) {
    return strlen(at->text) > strlen(ending) + 2 && ends_with(at->text, ending);
}

/// "Flatter" from "flat", "drier" from "dry". That of a thing, as "colder", is more of it.
static bool read_comparative(const lexicon *known, const word *at, term *read) {
    for (size_t cut = 2; has_ending(at, "er") && cut <= 3; cut++) {
        word plain[2] = {make_word(at->text, strlen(at->text) - cut)};
        char *last = plain->text + strlen(plain->text) - 1;
        if (*last == 'i') {
            *last = 'y';
            plain[0] = make_word(plain->text, strlen(plain->text));
        }
        term found = {.is = ROLE_UNKNOWN};
        read_phrase(known, plain, &found);
        if (is_any(found.is, ROLE(ADJECTIVE) | ROLE(AMOUNT))) {
            *read = (term){.is = ROLE_COMPARATIVE, .says = step_of(&found, 1)};
            return true;
        }
        if (found.is == ROLE_THING && (found.about == TOPIC_CLIMATE || *last == 'y')) {
            *read = found;
            read->says.more = 0.7;
            return true;
        }
    }
    return false;
}

static bool read_derived(const lexicon *known, const word *at, term *read) {
    for (const char *const *ending = DERIVED_ENDINGS; *ending; ending++) {
        const size_t length = strlen(at->text) - strlen(*ending);
        term found = {.is = ROLE_UNKNOWN};
        if (has_ending(at, *ending) && length > 3 &&
            read_phrase(known, (word[2]){make_word(at->text, length)}, &found) &&
            found.is == ROLE_THING && found.about <= TOPIC_THEME) {
            *read = found;
            return true;
        }
    }
    return false;
}

/// "Sidescrolling", "saltflats".
static bool read_compound(const lexicon *known, const word *at, term *read) {
    const size_t length = strlen(at->text);
    for (size_t cut = 3; cut + 3 <= length; cut++) {
        const word parts[3] = {make_word(at->text, cut), make_word(at->text + cut, length - cut)};
        term found = {.is = ROLE_UNKNOWN};
        if (read_phrase(known, parts, &found) == 2 && is_any(found.is, ROLE(THING) | ROLE(KIND))) {
            *read = found;
            return true;
        }
    }
    return false;
}

static size_t read_term(const lexicon *known, word *at, term *read) {
    *read = (term){.is = ROLE_UNKNOWN};
    size_t length = at->is_number ? read_number(at, read) : read_phrase(known, at, read);
    const int nth = index_among(NUMBER_WORDS, at->text);
    if (length < 2 && nth >= 0) {
        at->number = nth < 19 ? nth + 2 : 10 * (nth - 16);
        return read_number(at, read);
    }
    if (length > 0 || read_comparative(known, at, read) || read_derived(known, at, read) ||
        read_compound(known, at, read)) {
        return length > 0 ? length : 1;
    }
    for (size_t n = 0; ADJECTIVE_ENDINGS[n]; n++) {
        read->is = has_ending(at, ADJECTIVE_ENDINGS[n]) ? ROLE_DESCRIBER : read->is;
    }
    // "Healthy" is no slip for "heath".
    if (ends_with(at->text, "y") && read->is == ROLE_DESCRIBER && !ends_with(at->text, "ary")) {
        return 1;
    }
    bool is_mended = known->biomes && correct_typo(at, known->biomes);
    for (size_t n = 0; n < known->pieces->count && !is_mended; n++) {
        is_mended = correct_typo(at, known->pieces->pieces[n].words);
    }
    for (const entry *each = VOCABULARY; each->phrases && !is_mended; each++) {
        is_mended = each->means.where.is && correct_typo(at, each->phrases);
    }
    term mended = *read;
    length = is_mended ? read_phrase(known, at, &mended) : 0;
    *read = length > 0 ? mended : *read;
    return length > 0 ? length : 1;
}

/// Whether one thing is a kind of another, as pines are of trees.
static bool is_kind_of(const library *pieces, const term *a, const term *b) {
    const piece *like = a->is == ROLE_THING && b->is == ROLE_THING && a->about == TOPIC_GROUND &&
                                b->about == TOPIC_GROUND
                            ? choose_piece(pieces, a->phrase, WORLD_TERRAIN, "")
                            : NULL;

    return like && (piece_answers(like, b->phrase) ||
                    (is_one_of(b->phrase, "tree") && a < b &&
                     is_one_of(string_of(like->plant, "sprite"), "tree|conifer|palm")));
}

/// Whether `a` adds nothing to the term that follows it.
static bool is_absorbed(const term *a, const term *b) {
    const bool is_whole = is_any(b->is, ROLE(WORLD) | ROLE(IT) | ROLE(REST)) ||
                          (b->is == ROLE_THING && b->about == TOPIC_LAND);
    const role_set quantities = ROLE(AMOUNT) | ROLE(PERCENT) | ROLE(TIMES) | ROLE(MEASURE);
    switch (a->is) {
    case ROLE_THE:
        return is_whole || b->is == ROLE_MEASURE;
    case ROLE_PLACE:
    case ROLE_TO:
    case ROLE_BY:
        return b->is == ROLE_WORLD;
    case ROLE_A:
        return is_any(b->is, quantities | ROLE(WORLD) | ROLE(NUMBER) | ROLE(A));
    case ROLE_AROUND:
        return b->is == ROLE_PERCENT;
    case ROLE_DESCRIBER:
        // "Down by the lake".
        return is_one_of(a->phrase, "up|down|out|right") && b->where.is;
    case ROLE_AMOUNT:
        return a->says.how_much == AMOUNT_ALL &&
               is_any(b->is, quantities | ROLE(THE) | ROLE(PLACE) | ROLE(AROUND));
    default:
        return a->is <= ROLE_AND && b->is <= ROLE_PLACE && b->is > ROLE_AND;
    }
}

/// Whether a thing only says how far the ground beside it spreads: "swampy lowlands", "a sea of
/// grass".
static bool is_expanse(const term *at, const term *ground) {
    const bool is_cover = ground->is == ROLE_THING && ground->about == TOPIC_GROUND &&
                          (!ground->like || ground->like->kind == PIECE_BIOME);
    return at->is == ROLE_THING && is_cover &&
           (strncmp(ground->start, "of ", 3) == 0 && at < ground
                ? is_one_of(at->phrase, "sea|ocean|plain|field")
                : at > ground &&
                      (is_one_of(at->phrase, "plain|lowland|field|flats") ||
                       (is_one_of(at->phrase, "desert|waste|wasteland") && ground->like &&
                        holds_phrase(ground->like->tags, "volcanic|snow|ice"))));
}

/// @return Whether the two have become one, in `a`.
static bool combine(const lexicon *known, term *a, const term *b) {
    const bool is_gradable = is_any(b->is, ROLE(ADJECTIVE) | ROLE(AMOUNT));
    // "5000 wide", but "five wide rivers".
    const bool is_length =
        b->is == ROLE_ADJECTIVE && b->says.size > 0 && (a->is == ROLE_LENGTH || a->number > 100);
    const bool is_distance = is_any(b->is, ROLE(LENGTH) | ROLE(NUMBER));
    if (a->is == ROLE_PLACE && b->is == ROLE_WORLD && holds_phrase(a->phrase, "edge|rim")) {
        *a = (term){.is = ROLE_WHERE, .where.is = AT_EDGE};
    } else if (is_expanse(b, a)) {
        return true;
    } else if (is_absorbed(a, b) || is_kind_of(known->pieces, b, a) || is_expanse(a, b)) {
        const role mark = a->is;
        *a = *b;
        a->follows_comma |= mark == ROLE_COMMA;
        a->follows_stop |= mark == ROLE_STOP;

    } else if (a->is == ROLE_COMPARATIVE && a->says.more != 0 && is_gradable) {
        a->says = step_of(b, a->says.more > 0 ? 1 : -1);
    } else if (a->is == ROLE_TOO && main_degree(&a->says) == 0 && is_gradable) {
        a->says = step_of(b, -1);
    } else if (is_any(a->is, ROLE(PERCENT) | ROLE(TIMES)) &&
               is_any(b->is, ROLE(AS) | ROLE(MEASURE))) {
        a->number /= a->is == ROLE_PERCENT ? 100 : 1;
        a->is = ROLE_TIMES;
        return b->is == ROLE_AS;
    } else if (is_any(a->is, ROLE(LENGTH) | ROLE(NUMBER)) && (b->is == ROLE_AROUND || is_length)) {
        a->is = ROLE_CIRCUMFERENCE;
    } else if (a->is == ROLE_AROUND && is_distance) {
        a->is = a->phrase[0] == 'c' ? ROLE_CIRCUMFERENCE : b->is;
        a->number = b->number;
    } else {
        return is_kind_of(known->pieces, a, b) || (a->is == ROLE_WANT && b->is == ROLE_TO) ||
               (is_any(a->is, ROLE(ADJECTIVE) | ROLE(COMPARATIVE)) && a->says.size != 0 &&
                b->is == ROLE_AROUND) ||
               (a->is == ROLE_TIMES && b->says.how_much == AMOUNT_LOTS) ||
               (a->is == ROLE_LENGTH && ((b->is == ROLE_ADJECTIVE && b->says.height > 0) ||
                                         is_one_of(b->phrase, "vertical|relief")));
    }
    return true;
}

/// What follows settles the part of some terms.
static void settle(term *at) {
    const bool ends = at[1].is <= ROLE_PLACE;
    const bool grades = is_any(at[1].is, ROLE(TOO) | ROLE(COMPARATIVE)) ||
                        (at[1].is == ROLE_THING && at[1].says.more != 0);
    const term *noun = at + 1;
    while (is_any(noun->is, ROLE(ADJECTIVE) | ROLE(DESCRIBER) | ROLE(UNKNOWN) | ROLE(WHERE)) ||
           (noun->is == ROLE_THING && noun[1].is == ROLE_THING)) {
        noun++;
    }
    const bool is_countable =
        noun->is == ROLE_THING && (is_plural(noun->phrase) || noun->about == TOPIC_STRUCTURE ||
                                   (noun->like && noun->like->single));
    if (is_countable && is_one_of(at->phrase, "little|a little")) {
        at->is = ROLE_ADJECTIVE;
        at->says = (degrees){.size = -0.7};
    } else if (at->is == ROLE_AMOUNT && at->says.how_much <= AMOUNT_LOTS && grades) {
        at->is = ROLE_STRENGTH;
        at->number = at->says.how_much == AMOUNT_FEW    ? 0.5
                     : at->says.how_much == AMOUNT_LOTS ? 1.6
                                                        : 1;
    } else if (ends && is_one_of(at->phrase, "all over|throughout")) {
        at->is = ROLE_AMOUNT;
        at->says.how_much = AMOUNT_MOST;
    } else if (ends && is_one_of(at->phrase, "these|those")) {
        at->is = ROLE_THEM;
    } else if (at[1].is <= ROLE_COMMA && is_one_of(at->phrase, "that")) {
        at->is = ROLE_IT;
    } else if (is_one_of(at->phrase, "cut") && at[1].is == ROLE_A) {
        // "Cut a canyon", but "cut the forest".
        at->is = ROLE_ADD;
        at->says = (degrees){.more = USUAL_MORE, .is_added = true};
    } else if (at->is == ROLE_BOUND &&
               !is_any(at[1].is, ROLE(PERCENT) | ROLE(LENGTH) | ROLE(NUMBER)) &&
               is_one_of(at->phrase, "over|under")) {
        at->is = ROLE_PLACE;
    } else if (at->is == ROLE_REMOVE && noun->is == ROLE_THING &&
               (ends_with(at->phrase, "ed") || is_plural(at->phrase))) {
        // "A destroyed castle".
        at->is = ROLE_DESCRIBER;
    } else if ((at->is == ROLE_AS && is_any(at[1].is, ROLE(A) | ROLE(UNKNOWN))) ||
               (is_one_of(at->phrase, "to") && at[1].is == ROLE_UNKNOWN)) {
        // "Coal as a fuel" and "gold to fight over" give a purpose.
        at->is = ROLE_PLACE;
        snprintf(at->phrase, sizeof at->phrase, "for");
    } else if (at->is == ROLE_PERCENT && at[1].is == ROLE_THE) {
        at->is = ROLE_PART;
    } else if (at->is == ROLE_TOO && main_degree(&at->says) == 0) {
        // "Add forest too", or "too cold".
        at->is = ends ? ROLE_WORLD : ROLE_TOO;
        at->says.more = -1;
    }
}

term *read_terms(const library *pieces, const char *biomes, const char *request) {
    const lexicon known = {pieces, biomes};
    const word_list list = split_words(request);
    term *terms = check_alloc(calloc(list.count + 1, sizeof *terms));
    size_t count = 0;
    const char *start = NULL;
    // A slip is mended first, since its word may end a phrase.
    for (size_t at = 0; at < list.count;) {
        at += read_term(&known, &list.words[at], terms);
    }
    for (size_t at = 0; at < list.count;) {
        term *read = &terms[count];
        start = start ? start : list.words[at].start;
        at += read_term(&known, &list.words[at], read);
        read->start = start;
        read->end = list.words[at - 1].end;
        if (read->is == ROLE_FILLER) {
            continue;
        }
        for (count++; count > 1; count--, read--) {
            start = read[-1].start;
            if (!combine(&known, read - 1, read)) {
                break;
            }
            read[-1].start = start;
            read[-1].end = read->end;
        }
        start = NULL;
    }
    terms[count] = (term){.is = ROLE_STOP};
    for (size_t n = 0; n < count; n++) {
        settle(&terms[n]);
    }
    free(list.words);
    return terms;
}
