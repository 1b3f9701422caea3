// Reading a request: what its clauses ask for, and which were not understood.
#include "prompt/parser.h"

#include "platform/text.h"
#include "prompt/clause.h"
#include "prompt/job.h"
#include "prompt/modifiers.h"
#include "prompt/prepositions.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/// In per cent of the land.
#define HARDLY_ANY 1.0

static void add_mention(intent *read, const term *thing, degrees said, const char *words) {
    const topic about = thing ? thing->about : TOPIC_WORLD;
    mention *added = about == TOPIC_RIVERS ? &read->rivers : &read->mentions[read->count++];
    *added = (mention){.about = about, .said = said};
    if (thing) {
        added->count = thing->count;
        added->has_article = thing->has_article;
        added->is_definite = thing->is_definite;
        added->is_modifier = about == TOPIC_GROUND && thing[1].is == ROLE_THING &&
                             (thing[1].about == TOPIC_GROUND || thing[1].about == TOPIC_CAVES);
        added->tint = thing->tint;
        added->where = thing->where;
        added->like = thing->like;
    }
    snprintf(added->phrase, sizeof added->phrase, "%s", thing ? thing->phrase : "");
    snprintf(added->words, sizeof added->words, "%s", words);
    if (thing && said.how_much != AMOUNT_NONE && !said.is_kept) {
        text_add(&read->wanted, "%s ", thing->phrase);
    }
}

/// A biome and a landform in one clause, from the mention `first` on, are one ground: "wooded
/// hills".
static void pair_cover(const library *pieces, intent *read, size_t first) {
    mention *cover = NULL;
    mention *shape = NULL;
    for (mention *each = read->mentions + first; each < read->mentions + read->count; each++) {
        const piece *like = is_wanted_ground(each) ? each->like : NULL;
        cover = like && like->kind == PIECE_BIOME && !like->lines_shore ? each : cover;
        shape = like && like->kind == PIECE_LANDFORM && !(like->single && each->count > 0) ? each
                                                                                           : shape;
    }
    if (cover && shape && !is_cut(pieces, shape->like) && cover->where.is == shape->where.is) {
        cover->is_modifier = shape->is_modifier = false;
        cover->shape = shape->like;
        shape->cover = cover->like;
    }
}

/// Whether it is about the game, or trails another clause and is no place: "for a racing game",
/// "that stick out". A small model would find something to add in it.
static bool is_background(const clause *each) {
    bool is_genre = false;
    for (const term *at = each->first; at < each->end; at++) {
        is_genre |= is_one_of(at->phrase, "game|sim|survival|shooter|strategy");
    }
    return !each->thing &&
           (is_genre || (each->joint == ROLE_PLACE && !each->first[-1].follows_stop &&
                         !each->first[-1].where.is));
}

/// A new world has nothing to be more than, so a comparison is an amount.
static void add_to_new_world(intent *read, const clause *each, degrees said, const char *words) {
    if (!said.how_much && said.more != 0 && each->thing) {
        const bool is_climate = each->thing->about == TOPIC_CLIMATE;
        said.how_much = said.more > 0 ? AMOUNT_LOTS : is_climate ? AMOUNT_NONE : AMOUNT_FEW;
    }
    if (said.how_much == AMOUNT_FEW && said.more <= -2 && each->thing &&
        (each->thing->about == TOPIC_GROUND || each->thing->about == TOPIC_SEA)) {
        said.how_much = AMOUNT_EXACT;
        said.percent = HARDLY_ANY;
    }
    said.more = 0;
    read->top = said.top > 0 ? said.top : read->top;
    const bool is_of_whole = !each->thing || each->thing->about == TOPIC_CLIMATE ||
                             each->thing->about == TOPIC_LAND ||
                             (each->thing->about == TOPIC_GEOGRAPHY && each->thing->count == 0 &&
                              fabs(said.height) > 0.5);
    if (is_of_whole) {
        add_degrees(&read->whole, &(degrees){.height = said.height, .roughness = said.roughness});
    }
    if (has(each, ROLE(CIRCUMFERENCE)) || (!each->thing && said.size != 0)) {
        read->whole.size = each->thing ? read->whole.size : said.size;
        snprintf(read->size_words, sizeof read->size_words, "%s", words);
    }
    if (said.top > 0 || (is_of_whole && said.height != 0)) {
        snprintf(read->whole_words, sizeof read->whole_words, "%s", words);
    }
    if (each->is_partial) {
        note(read->unknown, "%s", words);
    }

    for (const term *at = each->first; at < each->end; at++) {
        const bool is_only_whole = at->about == TOPIC_LAND && !said.how_much;
        if (at == each->replaced) {
            add_mention(read, at, (degrees){.how_much = AMOUNT_NONE}, words);
        } else if (at->is == ROLE_THING && at->about == TOPIC_STRUCTURE &&
                   ((is_purpose(each) && at->count < 2) ||
                    (at[1].is == ROLE_THING && at[1].about == TOPIC_STRUCTURE))) {
            // "For a city builder" asks for no city, and a "ruined castle" is one structure.
            note(read->skipped, "%s", at->phrase);
        } else if (at == each->thing && !is_only_whole) {
            add_mention(read, at, said, words);
        } else if (at->is == ROLE_THING && at->about != TOPIC_LAND) {
            add_mention(read, at, (degrees){.how_much = AMOUNT_UNSAID}, words);
        } else if (is_any(at->is, UNKNOWN_ROLES)) {
            const bool is_read = has(each, ROLE(THING) | ROLE(KIND) | ROLE(ADJECTIVE));
            note(is_read || is_background(each) ? read->skipped : read->unknown, "%s",
                 is_read ? at->phrase : words);
        }
    }
}

/// The kind of world, and the words that retrieval may go by.
static void note_terms(intent *read, const clause *each, bool is_taken) {
    for (const term *at = each->first; at < each->end && !takes_away(each); at++) {
        if (at->is == ROLE_CIRCUMFERENCE) {
            read->circumference = is_taken ? at->number : read->circumference;
        } else if (at->is == ROLE_KIND) {
            read->kind = read->kind == WORLD_RING ? WORLD_RING : (world_kind)at->number;
            snprintf(read->kind_words, sizeof read->kind_words, "%.*s", (int)(at->end - at->start),
                     at->start);
        } else if (is_any(at->is, UNKNOWN_ROLES) || (at->is == ROLE_THING && !is_taken)) {
            text_add(&read->wanted, "%s ", at->phrase);
            text_add(&read->hints, "%s ", is_taken || !each->thing ? at->phrase : "");
        }
    }
}

/// Takes clauses that are tied together, or else names them.
static void take_clauses(const library *pieces, intent *read, const clause *first,
                         const clause *end, bool is_edit) {
    const term *opener =
        first->first - (first->joint > ROLE_BUT && first->first->is != ROLE_WITHOUT);
    const char *start = opener->start + strspn(opener->start, ",.;:!? \n");
    char *words =
        check_alloc(copy_prefix(start, (size_t)fmax((double)(end[-1].end[-1].end - start), 0)));
    bool is_taken = true;
    size_t things = read->count;
    for (const clause *each = first; each < end; each++) {
        is_taken &= each->is_understood;
        things += !each->thing;
        for (const term *at = each->first; at < each->end; at++) {
            things += at->is == ROLE_THING;
        }
    }
    is_taken &= things <= MOST_MENTIONS;
    for (const clause *each = first; each < end; each++) {
        degrees said = each->said;
        if (end - first > 1 && (said.how_much == AMOUNT_MOST || said.how_much == AMOUNT_ALL)) {
            said.percent = (said.how_much == AMOUNT_ALL ? 100.0 : 72.0) / (double)(end - first);
            said.how_much = AMOUNT_EXACT;
        }
        note_terms(read, each, is_taken);
        if (is_taken && !is_edit) {
            const size_t known = read->count;
            add_to_new_world(read, each, said, words);
            pair_cover(pieces, read, known);
        } else if (is_taken) {
            mention *added = &read->mentions[read->count];
            add_mention(read, each->thing, said, words);
            for (const term *at = each->first; at < each->end; at++) {
                if (is_any(at->is, UNKNOWN_ROLES)) {
                    note(read->skipped, "%s", at->phrase);
                }
            }
            if (each->replaced) {
                added = each->thing->about == TOPIC_RIVERS ? &read->rivers : added;
                snprintf(added->replaced, sizeof added->replaced, "%s", each->replaced->phrase);
            }
        }
    }
    if (!is_taken) {
        note(end - first == 1 && is_background(first) ? read->skipped : read->unknown, "%s", words);
    }
    free(words);
}

void parse_request(const library *pieces, const char *biomes, const char *request, intent *read) {
    const bool is_edit = biomes != NULL;
    *read = (intent){.unknown = check_alloc(json_array()), .skipped = check_alloc(json_array())};
    text_add(&read->wanted, "%s", "");
    text_add(&read->hints, "%s", "");
    term *terms = read_terms(pieces, biomes, request);
    attach_modifiers(terms, is_edit);
    attach_locations(terms, is_edit);
    clause *clauses = check_alloc(calloc(strlen(request) + 1, sizeof *clauses));
    const size_t count = read_clauses(terms, is_edit, clauses);
    for (size_t first = 0, end = 1; first < count; first = end++) {
        while (end < count && clauses[end].is_tied) {
            end++;
        }
        take_clauses(pieces, read, clauses + first, clauses + end, is_edit);
    }
    free(clauses);
    free(terms);
}

const mention *find_mention(const intent *asked, const char *phrase) {
    EACH_MENTION(each, asked) {
        if (is_one_of(phrase, each->phrase)) {
            return each;
        }
    }
    return asked->rivers.phrase[0] && is_one_of(phrase, RIVER_PHRASES) ? &asked->rivers : NULL;
}

void rename_anchors(intent *asked, const char *old, const char *new) {
    EACH_PART(each, asked) {
        for (int n = 0; n < 2; n++) {
            if (old[0] && strcmp(each->where.anchors[n], old) == 0) {
                memcpy(each->where.anchors[n], new, sizeof each->phrase);
            }
        }
    }
}

static bool is_land_in_sea(const mention *each) {
    return each->like && (each->like->test == TEST_ISLAND || each->like->sea > 50);
}

const mention *find_alike(const intent *asked, const mention *wanted) {
    EACH_MENTION(each, asked) {
        if ((wanted->phrase[0] && is_one_of(wanted->phrase, each->phrase)) ||
            (each->like && each->like == wanted->like) ||
            (is_land_in_sea(each) && is_land_in_sea(wanted)) ||
            (wanted->about == TOPIC_SEA && is_one_of(each->phrase, SHORE_PHRASES)) ||
            (each->about == wanted->about &&
             (each->about == TOPIC_SEA || each->about >= TOPIC_ROADS))) {
            return each;
        }
    }
    return NULL;
}

/// Sets words that are empty, if their like in another intent are not.
static bool take_words(char own[4 * NAME_BYTES], const char *other, const char *words) {
    return other[0] && !own[0] && snprintf(own, (size_t)4 * NAME_BYTES, "%s", words) > 0;
}

bool add_parts(const intent *more, const char *words, intent *asked) {
    bool has_added = false;
    for (size_t n = 0; n <= more->count; n++) {
        const bool is_rivers = n == more->count;
        const mention *each = is_rivers ? &more->rivers : &more->mentions[n];
        if (is_rivers ? each->phrase[0] && !asked->rivers.phrase[0]
                      : asked->count < MOST_MENTIONS && !find_alike(asked, each)) {
            mention *into = is_rivers ? &asked->rivers : &asked->mentions[asked->count++];
            *into = *each;
            into->is_implied = has_added = true;
            snprintf(into->words, sizeof into->words, "%s", words);
        }
    }
    if (take_words(asked->kind_words, more->kind_words, words)) {
        asked->kind = more->kind;
        has_added = true;
    }
    if (take_words(asked->whole_words, more->whole_words, words)) {
        asked->whole.height = more->whole.height;
        asked->whole.roughness = more->whole.roughness;
        has_added = true;
    }
    has_added |= more->top > 0 && asked->top == 0;
    asked->top = asked->top > 0 ? asked->top : more->top;
    if (more->circumference > 0 && asked->circumference == 0) {
        asked->circumference = more->circumference;
        has_added |= take_words(asked->size_words, more->size_words, words);
    }
    return has_added;
}

const mention *add_implied(const library *pieces, const char *meaning, const char *words,
                           intent *asked) {
    intent *more = check_alloc(malloc(sizeof *more));
    parse_request(pieces, NULL, meaning, more);
    add_parts(more, words, asked);
    const mention *first = more->count > 0 ? find_alike(asked, more->mentions) : NULL;
    intent_release(more);
    free(more);
    return first;
}

void intent_release(intent *read) {
    free(read->wanted.bytes);
    free(read->hints.bytes);
    json_decref(read->unknown);
    json_decref(read->skipped);
}
