// Finding a term's neighbours, and dropping terms, while modifiers are attached to their things.
#ifndef FARWOLD_PROMPT_NEIGHBOURS_H
#define FARWOLD_PROMPT_NEIGHBOURS_H

#include "prompt/terms.h"

/// What may stand before a thing.
#define ATTRIBUTES                                                                                 \
    (ROLE(ADJECTIVE) | ROLE(DESCRIBER) | ROLE(UNKNOWN) | ROLE(STRENGTH) | ROLE(COLOR))

static inline bool is_joint(const term *at) {
    return at->is < ROLE_PLACE;
}

/// Whether it is an unknown word with a capital.
static inline bool is_name(const term *at) {
    return is_any(at->is, ROLE(UNKNOWN) | ROLE(DESCRIBER)) && at->start[0] >= 'A' &&
           at->start[0] <= 'Z';
}

/// The last of the nouns that start at `at`: the village of "mountain village".
static inline term *head_of(term *at) {
    while (at[1].is == ROLE_THING) {
        at++;
    }
    return at;
}

/// @return The next thing, or NULL if one of `ends` comes first.
static inline term *thing_after(term *at, role_set ends) {
    for (at++; at->start && !is_any(at->is, ends); at++) {
        if (at->is == ROLE_THING) {
            return head_of(at);
        }
    }
    return NULL;
}

/// @return The last thing before `at`, or NULL if a joint comes first and it may not `cross` one.
static inline term *thing_before(const term *terms, term *at, bool cross) {
    while (at > terms && (cross || !is_joint(at - 1))) {
        if ((--at)->is == ROLE_THING && at->about != TOPIC_LAND) {
            return at;
        }
    }
    return NULL;
}

/// Drops the terms from `first` to `last`. Their words stay with a neighbour, for the report.
static inline void drop(term *terms, term *first, term *last) {
    if (first > terms && !is_joint(first - 1)) {
        first[-1].end = last->end;
    } else if (last[1].start) {
        last[1].start = first->start;
    }
    for (const term *from = last + 1; (*first = *from).start; from++) {
        first++;
    }
}

#endif
