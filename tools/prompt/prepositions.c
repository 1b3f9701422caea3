// Attaching locations to things: "snow in the north", "northern hills", "in the north, snow", "a
// town by the lake", "a volcano with jungle round it".
#include "prompt/prepositions.h"

#include "prompt/neighbours.h"

#include <string.h>

#define PREPOSITIONS (ROLE(PLACE) | ROLE(TO) | ROLE(BY) | ROLE(AROUND))

/// It holds for the nouns before it too, and for a list of bare names: "snow and ice in the north".
static void locate(const term *terms, term *thing, const location *where) {
    term *at = thing;
    for (at->where = *where; at > terms && at[-1].is == ROLE_THING && thing->about != TOPIC_SEA;
         at--) {
        at[-1].where = at[-1].about <= TOPIC_CLIMATE && !at[-1].where.is ? *where : at[-1].where;
    }
    const bool is_listed = at - terms >= 2 && at[-1].is == ROLE_AND && at[-2].is == ROLE_THING &&
                           at[-2].about == thing->about && !at[-2].where.is &&
                           (at - terms == 2 || is_joint(at - 3));
    if (is_listed) {
        locate(terms, at - 2, where);
    }
}

/// A second side makes a band, or the poles: "from north to south", "in the north and south".
static bool join_sides(term *thing, location_kind second, bool are_listed) {
    const location_kind first = thing->where.is;
    if (!is_side(first) || second != opposite_side(first)) {
        return false;
    }
    const bool is_upright = first == AT_NORTH || first == AT_SOUTH;
    thing->where.is = are_listed   ? (is_upright ? AT_POLES : AT_EDGE)
                      : is_upright ? AT_MERIDIAN
                                   : AT_EQUATOR;
    return true;
}

/// "North of the mountains" puts them across the middle.
static void place_reference(term *reference, location_kind side) {
    if (is_side(side) && !reference->where.is && reference->count == 0 &&
        reference->about == TOPIC_GROUND) {
        reference->where.is = side == AT_EAST || side == AT_WEST ? AT_MERIDIAN : AT_EQUATOR;
    }
}

/// Attaches the side that runs from `first` to `last` to the thing `before` it, or else to the
/// next.
/// @return Where to go on from.
static term *attach_phrase(term *terms, term *first, term *at, term *last, bool is_edit) {
    const role_set ends = ROLE(STOP) | ROLE(AND) | ROLE(OR) | ROLE(BUT);
    const location where = {.is = at->where.is};
    term *before = thing_before(terms, first, false);
    // An island "in the middle of a lake" is in the lake, wherever that is.
    const term *around = before && before->like && before->like->sea > 50
                             ? thing_after(last, ends | ROLE(COMMA) | ROLE(WITH))
                             : NULL;
    if (where.is == AT_CENTRE && around && is_one_of(around->phrase, "lake|loch")) {
        *at = (term){.is = ROLE_PLACE, .where.is = AT_IN, .start = first->start, .end = at->end};
        if (first < at) {
            drop(terms, first, at - 1);
        }
        return first + 1;
    }
    const bool is_listed = !before && first - terms >= 2 && first[-1].is == ROLE_AND &&
                           first[-2].is == ROLE_THING && is_joint(last + 1);
    if (is_listed && join_sides(first - 2, where.is, true)) {
        drop(terms, first - 1, last);
        return first - 1;
    }
    const bool is_band = before && join_sides(before, where.is, false);
    if (before && !is_band && before->where.is && before->where.is < AT_COAST) {
        before = NULL;
    }
    // "Four villages, down in the valleys".
    if (!before && first > terms && first[-1].is == ROLE_COMMA && is_joint(last + 1) &&
        (first[-1].end[-1] == '(' || !thing_after(last, ends)) &&
        (before = thing_before(terms, first - 1, false))) {
        first--;
    }
    // In "level in the centre, with hills", the side is not that of the hills.
    const bool opens_clause =
        first == terms || is_joint(first - 1) || first->follows_stop || first->follows_comma;
    term *thing =
        before ? before : thing_after(last, opens_clause ? ends : ends | ROLE(COMMA) | ROLE(WITH));
    if (!thing || (!before && first > terms && first[-1].is == ROLE_THING)) {
        at->is = ROLE_UNKNOWN;
        return at + 1;
    }
    if (!is_band) {
        locate(terms, thing, &where);
    }
    term *reference = before && last[1].is == ROLE_THE ? thing_after(last, ends) : NULL;
    if (reference && is_edit) {
        last = reference;
    } else if (reference) {
        place_reference(reference, where.is);
        last[1].is = ROLE_PLACE;
    } else if (!before && last[1].is == ROLE_COMMA) {
        last++;
    } else if (before && !is_edit && !is_joint(last + 1) && last[1].is != ROLE_WHERE &&
               !is_any(last[1].is, PREPOSITIONS)) {
        // "Snow in the north desert in the south".
        first[-1].end = last->end;
        last->is = ROLE_COMMA;
        if (first == last--) {
            return first;
        }
    }
    drop(terms, first, last);
    return first;
}

/// @return Where to go on from.
static term *attach_side(term *terms, term *at, bool is_edit) {
    const location where = {.is = at->where.is};
    term *first = at;
    while (first > terms && is_any(first[-1].is, PREPOSITIONS | ROLE(THE) | ROLE(STRENGTH))) {
        first--;
    }
    term *last = at;
    while (is_any(last[1].is, ROLE(WORLD) | ROLE(IT) | ROLE(PERCENT) | ROLE(PART)) ||
           (last[1].is == ROLE_WHERE && last[1].where.is == AT_EDGE) ||
           (last[1].is == ROLE_THING && last[1].about == TOPIC_LAND)) {
        last++;
    }
    // "The Deep South", "South Dakota" and "the west of Ireland" are names.
    if (is_name(at + 1) ||
        (at[1].is == ROLE_THING && at[1].about == TOPIC_THEME && !thing_before(terms, at, false)) ||
        (first == at && at > terms &&
         is_any(at[-1].is, ROLE(UNKNOWN) | ROLE(DESCRIBER) | ROLE(NUMBER)) &&
         !thing_before(terms, at, false) && is_joint(last + 1))) {
        at->is = ROLE_UNKNOWN;
        return at + 1;
    }
    // "Turn the south into swamp" and "cover the north in snow" add to that side.
    const bool is_object = first > terms && is_any(first[-1].is, ROLE(REPLACE) | ROLE(ADD));
    if (is_object && is_any(last[1].is, ROLE(TO) | ROLE(PLACE) | ROLE(WITH))) {
        first[-1].is = ROLE_ADD;
        first[-1].says = (degrees){.more = USUAL_MORE, .is_added = true};
        last++;
    }
    const bool is_adjective = ends_with(at->phrase, "ern") || ends_with(at->phrase, "al");
    term *next = thing_after(last, ~(ATTRIBUTES | ROLE(THING)));
    term *before = thing_before(terms, first, false);
    // In "a town on the north coast", the side is the coast's.
    const bool is_of = last[1].start && strncmp(last[1].start, "of ", 3) == 0 && before;
    if (next && last == at && !is_of &&
        (is_adjective || first == at || (!before && !is_edit) ||
         is_one_of(next->phrase, SHORE_PHRASES))) {
        locate(terms, next, &where);
        if (before && !before->where.is && is_one_of(next->phrase, SHORE_PHRASES)) {
            locate(terms, before, &(location){.is = AT_COAST});
        }
        next[0].start = next == at + 1 ? at->start : next->start;
        drop(terms, at, at);
        return at;
    }
    return attach_phrase(terms, first, at, last, is_edit);
}

static void set_anchor(location *where, size_t nth, const term *anchor) {
    memcpy(where->anchors[nth], anchor->phrase, sizeof anchor->phrase);
}

/// "It" is the last thing before the subject of which there is one, and only land has slopes or a
/// rim.
static term *find_antecedent(term *terms, term *subject, const term *pronoun) {
    while (subject > terms && subject[-1].is == ROLE_THING) {
        subject--;
    }
    term *last = thing_before(terms, subject, true);
    const bool is_land = !is_one_of(pronoun->phrase, "it");
    for (term *one = last; one && pronoun->is == ROLE_IT; one = thing_before(terms, one, true)) {
        const bool is_landform = one->about == TOPIC_FORMATION || one->about == TOPIC_RIVERS ||
                                 (one->like && one->like->single);
        const bool is_level = one->like && one->like->sea > 0 && one->like->sea < 50 &&
                              holds_phrase(pronoun->phrase, "slope|flank|rim");
        if (one->count == 1 && !is_level &&
            (is_landform || (one->about == TOPIC_STRUCTURE && !is_land))) {
            return one;
        }
    }
    return last;
}

/// Joins the preposition `at` to its thing in "five towers, all of them in the desert".
/// @return Whether it did, and has moved `at`.
static bool drop_pronoun(term *terms, term **at) {
    term *first = *at;
    while (first > terms && is_any(first[-1].is, ROLE(THEM) | ROLE(AMOUNT))) {
        first--;
    }
    if (first == *at || first == terms || first[-1].is != ROLE_COMMA ||
        !thing_before(terms, first - 1, false)) {
        return false;
    }
    drop(terms, first - 1, *at - 1);
    *at = first - 1;
    return true;
}

/// @return Where to go on from.
static term *attach_relation(term *terms, term *at, bool is_edit) {
    const role_set ends = ~(ATTRIBUTES | ROLE(THING) | ROLE(THE) | ROLE(A) | ROLE(AMOUNT));
    term *subject = thing_before(terms, at, false);
    term *object = thing_after(at, ends);
    // "Round it", "on its slopes" and "all around" refer back.
    const bool has_pronoun = is_any(at[1].is, ROLE(IT) | ROLE(THEM));
    const bool refers_back = has_pronoun || (at->where.is >= AT_AROUND && is_joint(at + 1));
    if (subject && refers_back && !has_pronoun && at->where.is == AT_AROUND &&
        (subject->about >= TOPIC_STRUCTURE || (subject->like && subject->like->lines_shore))) {
        // "Scatter camps around" is anywhere, and a beach is round the land in any case.
        drop(terms, at, at);
        return at;
    }
    location where = {.is = at->where.is};
    if (!subject && object && drop_pronoun(terms, &at)) {
        return at;
    }
    if (!subject && at > terms && at[-1].is == ROLE_COMMA && at->number < 0) {
        subject = thing_before(terms, at - 1, false);
    }
    term *last = object ? object : at + has_pronoun;
    if (subject && refers_back) {
        object = find_antecedent(terms, subject, at + 1);
    }
    if (!subject && object && at->number < 0 && !is_edit) {
        // It is the whole map that is "ringed by mountains".
        locate(terms, object, &(location){.is = AT_EDGE});
    } else if (subject && !object && has_pronoun && is_edit) {
        // What it stands for is in no word of the request.
        snprintf(at->phrase, sizeof at->phrase, "%.*s", (int)(at[1].end - at->start), at->start);
        at->is = ROLE_UNKNOWN;
        drop(terms, at + 1, at + 1);
    }
    if (!subject || !object || object->about == TOPIC_LAND) {
        return at + 1;
    }
    set_anchor(&where, 0, object);
    if (where.is == AT_BETWEEN) {
        term *other = object[1].is == ROLE_AND ? thing_after(object + 1, ends) : NULL;
        other = refers_back ? thing_before(terms, object, true) : other;
        set_anchor(&where, 1, other ? other : object);
        last = other && !refers_back ? other : last;
    } else if (is_one_of(object->phrase, SHORE_PHRASES) ||
               (object->about == TOPIC_SEA && where.is == AT_NEAR)) {
        where.is = AT_COAST;
    }
    if (at->number > 0 && (where.is == AT_COAST || object->where.is == AT_COAST ||
                           (object->like && object->like->lines_shore))) {
        // What is behind the coast is inland.
        where.is = AT_INLAND;
    }
    if (at->number < 0 && !refers_back) {
        // "Surrounded by": it is the object that lies round the subject.
        set_anchor(&where, 0, subject);
        where.is = AT_AROUND;
        subject = object;
    }
    if (!subject->where.is) {
        locate(terms, subject, &where);
    }
    if (refers_back || is_edit) {
        drop(terms, at, last);
        return at;
    }
    at->is = ROLE_PLACE;
    return at + 1;
}

/// Whether the last order before a term, in its sentence, has a role.
static bool follows(const term *terms, const term *at, role order) {
    while (at > terms && !is_any(at[-1].is, ROLE(STOP) | ROLE(ADD) | ROLE(REPLACE))) {
        at--;
    }
    return at > terms && at[-1].is == order;
}

/// With nothing to be at the top or the bottom of, those are the map's.
static void turn_to_map(term *terms) {
    bool has_heights = false;
    for (const term *at = terms; at->start; at++) {
        has_heights |= at->is == ROLE_LENGTH || is_one_of(at->phrase, "slope");
        has_heights |= at->is == ROLE_THING && at->like &&
                       (at->like->kind == PIECE_LANDFORM || at->like->single ||
                        at->like->rise > 0 || at->about == TOPIC_THEME);
    }
    for (term *at = terms; at->start && !has_heights; at++) {
        if (is_one_of(at->phrase, "at the top|up top|the top|at the bottom")) {
            at->where.is = at->where.is == AT_HIGH ? AT_NORTH : AT_SOUTH;
        }
    }
}

void attach_locations(term *terms, bool is_edit) {
    if (!is_edit) {
        turn_to_map(terms);
    }
    for (term *at = terms; at->start;) {
        at = at->is == ROLE_WHERE ? attach_side(terms, at, is_edit) : at + 1;
    }
    for (term *at = terms; at->start;) {
        // "Add ruins to the forest".
        if (is_edit && is_one_of(at->phrase, "to") && at[1].is == ROLE_THE &&
            follows(terms, at, ROLE_ADD)) {
            at->where.is = AT_IN;
        }
        const bool relates =
            is_any(at->is, PREPOSITIONS) && at->where.is && !follows(terms, at, ROLE_REPLACE);
        at = relates ? attach_relation(terms, at, is_edit) : at + 1;
    }
    // What is left of "from desert in the south to snow in the north" only parts its clauses.
    for (term *at = terms; at->start && !is_edit; at++) {
        if (is_any(at->is, PREPOSITIONS) && !follows(terms, at, ROLE_REPLACE) &&
            !is_any(at[1].is, ROLE(PERCENT) | ROLE(LENGTH) | ROLE(TIMES) | ROLE(AMOUNT))) {
            at->is = ROLE_PLACE;
        }
    }
}
