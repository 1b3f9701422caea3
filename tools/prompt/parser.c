// Reading a request: what its clauses ask for, and which were not understood.
#include "prompt/parser.h"

#include "platform/text.h"
#include "prompt/clause.h"
#include "prompt/job.h"

#include <stdlib.h>
#include <string.h>

static void add_mention(intent *read, const term *thing, degrees said, const char *words) {
    const topic about = thing ? thing->about : TOPIC_WORLD;
    mention *added = about == TOPIC_RIVERS ? &read->rivers : &read->mentions[read->count++];
    *added = (mention){.about = about, .said = said};
    snprintf(added->phrase, sizeof added->phrase, "%s", thing ? thing->phrase : "");
    snprintf(added->words, sizeof added->words, "%s", words);
    if (thing && said.how_much != AMOUNT_NONE && !said.is_kept) {
        text_add(&read->wanted, "%s ", thing->phrase);
    }
}

/// A new world has nothing to be more than, so a comparison is an amount.
static void add_to_new_world(intent *read, const clause *each, degrees said, const char *words) {
    if (!said.how_much && said.more != 0 && each->thing) {
        const bool is_climate = each->thing->about == TOPIC_CLIMATE;
        said.how_much = said.more > 0 ? AMOUNT_LOTS : is_climate ? AMOUNT_NONE : AMOUNT_FEW;
    }
    said.more = 0;
    read->top = said.top > 0 ? said.top : read->top;
    if (!each->thing || each->thing->about != TOPIC_GROUND) {
        add_degrees(&read->whole, &(degrees){.height = said.height, .roughness = said.roughness});
    }
    for (const term *at = each->first; at < each->end; at++) {
        const bool is_only_whole = at->about == TOPIC_LAND && !said.how_much;
        if (at == each->replaced) {
            add_mention(read, at, (degrees){.how_much = AMOUNT_NONE}, words);
        } else if (at == each->thing && !is_only_whole) {
            add_mention(read, at, said, words);
        } else if (at->is == ROLE_THING && at->about != TOPIC_LAND) {
            add_mention(read, at, (degrees){.how_much = AMOUNT_UNSAID}, words);
        } else if (is_any(at->is, UNKNOWN_ROLES)) {
            note(read->unknown, "%s", at->phrase);
        }
        read->circumference = at->is == ROLE_CIRCUMFERENCE ? at->number : read->circumference;
    }
}

/// The kind of world, and the words that retrieval may go by.
static void note_terms(intent *read, const clause *each, bool is_taken) {
    for (const term *at = each->first; at < each->end && !takes_away(each); at++) {
        if (at->is == ROLE_KIND) {
            read->kind = read->kind == WORLD_RING ? WORLD_RING : (world_kind)at->number;
            read->names_kind = true;
        } else if (is_any(at->is, UNKNOWN_ROLES) || (at->is == ROLE_THING && !is_taken)) {
            text_add(&read->wanted, "%s ", at->phrase);
            text_add(&read->hints, "%s ", is_taken || !each->thing ? at->phrase : "");
        }
    }
}

/// Takes clauses that are tied together, or else names them.
static void take_clauses(intent *read, const clause *first, const clause *end, bool is_edit) {
    const term *start =
        first->first - (first->joint > ROLE_BUT && first->first->is != ROLE_WITHOUT);
    char *words =
        check_alloc(copy_prefix(start->start, (size_t)(end[-1].end[-1].end - start->start)));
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
            add_to_new_world(read, each, said, words);
        } else if (is_taken) {
            mention *added = &read->mentions[read->count];
            add_mention(read, each->thing, said, words);
            if (each->replaced) {
                added = each->thing->about == TOPIC_RIVERS ? &read->rivers : added;
                snprintf(added->replaced, sizeof added->replaced, "%s", each->replaced->phrase);
            }
        }
    }
    if (!is_taken) {
        note(read->unknown, "%s", words);
    }
    free(words);
}

void parse_request(const library *pieces, const char *biomes, const char *request, intent *read) {
    const bool is_edit = biomes != NULL;
    *read = (intent){.unknown = check_alloc(json_array())};
    text_add(&read->wanted, "%s", "");
    text_add(&read->hints, "%s", "");
    term *terms = read_terms(pieces, biomes, request);
    clause *clauses = check_alloc(calloc(strlen(request) + 1, sizeof *clauses));
    const size_t count = read_clauses(terms, is_edit, clauses);
    for (size_t first = 0, end = 1; first < count; first = end++) {
        while (end < count && clauses[end].is_tied) {
            end++;
        }
        take_clauses(read, clauses + first, clauses + end, is_edit);
    }
    free(clauses);
    free(terms);
}

void intent_release(intent *read) {
    free(read->wanted.bytes);
    free(read->hints.bytes);
    json_decref(read->unknown);
}
