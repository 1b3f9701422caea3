// Attaching counts and colours to things: "five temples", "islands, seven of them", "purple
// plains".
#include "prompt/modifiers.h"

#include "prompt/neighbours.h"

#include <math.h>
#include <string.h>

/// "Hilly" and "cratered" are not one of anything.
static bool is_derived(const char *phrase) {
    return ends_with(phrase, "lly") || ends_with(phrase, "ky") || ends_with(phrase, "ed") ||
           ends_with(phrase, "ous") ||
           (ends_with(phrase, "land") && !holds_phrase(phrase, "island"));
}

/// "Lake country" has many lakes, but "an island country" is one island.
static bool names_country(const term *thing) {
    return thing[1].is == ROLE_WORLD &&
           is_one_of(thing[1].phrase, "country|region|terrain|landscape") &&
           !(thing->has_article && thing->like && thing->like->sea > 50);
}

static void attach_count(term *terms, term *thing, bool is_edit) {
    term *at = thing;
    while (at > terms &&
           is_any(at[-1].is, ATTRIBUTES | ROLE(THING) | ROLE(WHERE) | ROLE(COMPARATIVE))) {
        at--;
    }
    term *before = at > terms ? at - 1 : NULL;
    thing->is_definite = before && before->is == ROLE_THE;
    thing->has_article = before && is_any(before->is, ROLE(A) | ROLE(NUMBER));
    // "A lake" is one more than there are, and "one lake" is all of them.
    if (is_edit && thing->has_article && thing->says.more == 0 && thing->like &&
        (thing->like->single || thing->about >= TOPIC_FORMATION) &&
        is_one_of(before->phrase, "a|an|another|a second|one more")) {
        before->says = (degrees){.more = USUAL_MORE, .is_added = true};
    }
    if (before && before->is == ROLE_NUMBER && before->number == floor(before->number)) {
        thing->count = (int)fmin(before->number, 1000);
        before->is = ROLE_A;
        if (before > terms && before[-1].is == ROLE_BOUND) {
            before[-1].is = ROLE_A;
        }
    } else if (thing->has_article && strstr(thing->phrase, " of ") &&
               thing->about >= TOPIC_FORMATION) {
        // "A wall of mountains".
        thing->count = 1;
    } else if (!is_plural(thing->phrase) &&
               !(is_derived(thing->phrase) && thing->about != TOPIC_STRUCTURE) &&
               !names_country(thing) &&
               !(before && is_any(before->is, ROLE(AMOUNT) | ROLE(PERCENT)))) {
        // An unknown noun may be the head, but not a participle or a name: "Lake Geneva".
        thing->count = thing[1].is != ROLE_UNKNOWN || ends_with(thing[1].phrase, "ing") ||
                       is_name(thing + 1) || (before && before->is == ROLE_A);
    }
}

/// "Islands, seven of them" counts what came before. "A castle each" has one for each of those.
static void attach_later_count(term *terms, term *at) {
    const bool has_sides = at->is == ROLE_WHERE && at->number > 0;
    term *owned = at - 1 - (at - terms > 1 && at[-1].where.is >= AT_IN);
    const bool is_each = (has_sides || is_one_of(at->phrase, "each|each one")) &&
                         owned->is == ROLE_THING && owned->about == TOPIC_STRUCTURE;
    term *thing = thing_before(terms, is_each ? owned : at, true);
    while (is_each && thing && thing->count < 2) {
        thing = thing_before(terms, thing, true);
    }
    if (is_each) {
        // That each has its own is not measured.
        owned->count = (int)fmin(owned->count * (thing && !has_sides ? thing->count : 2), 1000);
        at->is = ROLE_UNKNOWN;
    } else if (has_sides && at[-1].where.is == AT_IN && at[1].start &&
               strncmp(at[1].start, "of ", 3) == 0) {
        // "On both sides of the river".
        at[-1].where.is = AT_NEAR;
        drop(terms, at, at);
    } else if (at->is == ROLE_NUMBER && at->number == floor(at->number) && at->number <= 100 &&
               thing && thing->count == 0 && is_plural(thing->phrase) &&
               is_joint(at - 1 - (at[-1].is == ROLE_BOUND)) &&
               (is_joint(at + 1) || (at[1].is == ROLE_THEM && is_joint(at + 2)))) {
        thing->count = (int)at->number;
        thing->has_article = true;
        drop(terms, at - 1 - (at[-1].is == ROLE_BOUND), at + (at[1].is == ROLE_THEM));
    }
}

/// Some orders have their thing last: "surround the lake with swamp", "turn it all into desert".
static void turn_order(term *terms, term *at) {
    const role_set links = ROLE(TO) | ROLE(PLACE) | ROLE(WITH);
    term *object = thing_after(at, ~(ATTRIBUTES | ROLE(THE) | ROLE(THING)));
    if (is_one_of(at->phrase, "surround|encircle") && object && object[1].is == ROLE_WITH) {
        term *thing = thing_after(object + 1, ~(ATTRIBUTES | ROLE(A) | ROLE(AMOUNT) | ROLE(THING)));
        if (thing) {
            thing->where.is = AT_AROUND;
            memcpy(thing->where.anchors[0], object->phrase, sizeof object->phrase);
            drop(terms, at + 1, object + 1);
        }
    } else if (is_one_of(at->phrase, "turn|convert|change|cover|blanket") &&
               is_any(at[1].is, ROLE(WORLD) | ROLE(IT) | ROLE(REST)) && is_any(at[2].is, links) &&
               at[3].is == ROLE_THING && at[3].about == TOPIC_GROUND) {
        at->is = ROLE_AMOUNT;
        at->says = (degrees){.how_much = at[1].is == ROLE_REST ? AMOUNT_MOST : AMOUNT_ALL};
        drop(terms, at + 1, at + 2);
    } else if (is_any(at->is, ROLE(PLACE)) && at > terms && at[-1].is == ROLE_THING &&
               is_any(at[1].is, ROLE(AMOUNT) | ROLE(PERCENT)) &&
               (at[2].is == ROLE_WORLD || (at[2].is == ROLE_THING && at[2].about == TOPIC_LAND))) {
        // "Snow over most of the land".
        drop(terms, at, at);
    }
}

/// A colour is that of the next ground or climate, in a new world. That of "the soil", or of
/// nothing, is the first one's.
static term *attach_color(term *terms, term *at, bool is_edit) {
    term *thing = thing_after(at, ~(ATTRIBUTES | ROLE(THING)));
    if (!thing && at > terms && at[-1].is != ROLE_UNKNOWN && at[-1].is != ROLE_A &&
        is_joint(at + 1)) {
        // "The grass is purple".
        thing = thing_before(terms, at, false);
    }
    for (term *each = terms; !thing && (at[1].is == ROLE_WORLD || is_joint(at + 1)) && each->start;
         each++) {
        thing = each->is == ROLE_THING && each->about <= TOPIC_CLIMATE &&
                        !(each->like && each->like->single && each->count)
                    ? each
                    : NULL;
    }
    if (!thing || thing->about > TOPIC_CLIMATE || is_edit) {
        at->is = ROLE_DESCRIBER;
        return at + 1;
    }
    thing->tint = (uint32_t)at->number;
    at[1].start = is_joint(at + 1) ? at[1].start : at->start;
    drop(terms, at, at);
    return at;
}

void attach_modifiers(term *terms, bool is_edit) {
    bool is_brought = false;
    for (term *at = terms; at->start; at++) {
        // "Bring the sea down".
        is_brought = !is_joint(at) && (is_brought || is_one_of(at->phrase, "bring"));
        if (is_brought && is_one_of(at->phrase, "up|down")) {
            at->is = ROLE_COMPARATIVE;
            at->says.height = at->phrase[0] == 'u' ? 0.6 : -0.7;
        }
        if (at->is == ROLE_THING && at[1].is != ROLE_THING) {
            attach_count(terms, at, is_edit);
        }
    }
    for (term *at = terms; at->start; at++) {
        turn_order(terms, at);
    }
    for (term *at = terms + 1; terms->start && at[-1].start && at->start; at++) {
        attach_later_count(terms, at);
    }
    for (term *at = terms; at->start;) {
        at = at->is == ROLE_COLOR ? attach_color(terms, at, is_edit) : at + 1;
    }
}
