// Parting a request into clauses, and how each bears on its neighbours.
#include "prompt/clause.h"

#define LIST_JOINTS (ROLE(COMMA) | ROLE(AND) | ROLE(OR))
#define ORDERING_ROLES                                                                             \
    (CHANGING_ROLES | DENYING_ROLES | ROLE(KEEP) | ROLE(REPLACE) | ROLE(INSTEAD) | ROLE(WANT) |    \
     ROLE(TIMES))

/// Whether a new clause starts here with no joint, as in "more forest less desert".
static bool starts_clause(const term *first, const term *at, bool is_edit) {
    const role_set openers =
        ROLE(NO) | ROLE(NOT) | ROLE(COMPARATIVE) | ROLE(AMOUNT) | ROLE(PERCENT) | ROLE(TOO);
    const term *next = at;
    while (next->is > ROLE_THING) {
        next++;
    }
    // "A river cuts a canyon" has two things to count.
    bool follows_thing = false;
    for (const term *each = first; each < at; each++) {
        follows_thing = each->is != ROLE_REPLACE && each->is != ROLE_INSTEAD &&
                        (follows_thing || (each->is == ROLE_THING && each->about != TOPIC_LAND));
    }
    if (!is_edit && follows_thing && at->is == ROLE_A && next->is == ROLE_THING) {
        return true;
    }
    return at > first &&
           (at->is == ROLE_WITHOUT || (at[-1].is == ROLE_FREE && at->is == ROLE_THING) ||
            (at[-1].is == ROLE_THING && at[-1].about != TOPIC_LAND && next->is == ROLE_THING &&
             is_any(at->is, openers) && (!is_edit || is_any(first->is, openers))));
}

static size_t split_clauses(const term *terms, bool is_edit, clause *clauses) {
    size_t count = 0;
    role joint = ROLE_STOP;
    for (const term *at = terms; at->start;) {
        const term *first = at;
        for (bool awaits_with = false; !starts_clause(first, at, is_edit); at++) {
            const bool is_link = awaits_with && is_any(at->is, ROLE(WITH) | ROLE(PLACE));
            if (at->is <= ROLE_PLACE && !is_link) {
                break;
            }
            awaits_with = at->is == ROLE_REPLACE || (awaits_with && !is_link);
        }
        if (at > first) {
            clauses[count] = (clause){.first = first, .end = at, .joint = joint};
            parse_clause(&clauses[count++], is_edit);
        }
        const role next = at->is <= ROLE_PLACE     ? at->is
                          : at->is == ROLE_WITHOUT ? ROLE_WITH
                          : at->is == ROLE_THING   ? ROLE_STOP
                                                   : ROLE_COMMA;
        // A preposition may end a clause: "too steep to drive on, flatten it".
        const bool replaces = next > joint || next == ROLE_STOP || joint == ROLE_PLACE;
        joint = at > first || replaces ? next : joint;
        at += at->is <= ROLE_PLACE && at->start;
    }
    return count;
}

static bool is_bare(const clause *each) {
    return each->thing && !has(each, ~NAMING_ROLES);
}

static bool is_hedge(const clause *each) {
    return has(each, ROLE(NOT)) && has(each, ROLE(TOO));
}

bool takes_away(const clause *each) {
    return has(each, DENYING_ROLES | ROLE(TOO) | ROLE(REPLACE) | ROLE(INSTEAD)) ||
           each->said.more < 0 || each->said.is_kept;
}

static bool ends_in_colon(const clause *each) {
    return each->end->phrase[0] == ':';
}

bool is_purpose(const clause *each) {
    return each->joint == ROLE_PLACE && is_one_of(each->first[-1].phrase, "for|so") &&
           !has(each, ORDERING_ROLES);
}

/// Whether a clause that is not understood may limit its neighbours: "in the north", "if it is
/// cold", "only there", "unwanted:".
static bool is_condition(const clause *each) {
    bool found = ends_in_colon(each) && each->end == each->first + 1;
    for (const term *at = each->first; at < each->end; at++) {
        found |=
            (at->is == ROLE_UNKNOWN && at->where.is) || is_one_of(at->phrase, "if|when|unless");
    }
    const bool narrows = each->first->is == ROLE_AMOUNT || each->joint >= ROLE_EXCEPT ||
                         (each->first->is == ROLE_NOT && !has(each, ROLE(ENOUGH)));
    return found || (narrows && !is_purpose(each));
}

/// Whether the names after it may be a list that it starts: "ban deserts, swamps and jungles".
static bool may_start_list(const clause *each) {
    return !each->is_reason &&
           (is_condition(each) || has(each, ROLE(THING) | ROLE(DISLIKE) | DENYING_ROLES));
}

/// Whether a clause that names no thing is about the last one: "hills, but not too many".
static bool refers_back(const clause *before, const clause *each, bool is_edit) {
    const degrees *said = &each->said;
    if (each->thing || !before->thing ||
        (!is_edit && each->joint > ROLE_BUT && !takes_away(before)) ||
        has(each, ROLE(WORLD) | ROLE(REST) | ROLE(KIND) | ROLE(CIRCUMFERENCE) | UNKNOWN_ROLES)) {
        return false;
    }
    if (said->how_much || said->more != 0 || said->size != 0 || has(each, ROLE(THEM))) {
        return true;
    }
    if (has(each, ROLE(IT))) {
        return has(before, ROLE(A)) && has(before, ROLE(ADD));
    }
    return each->joint != ROLE_STOP && !said->is_kept &&
           (before->has_predicate || is_hedge(each) || ends_in_colon(before) ||
            (is_edit && is_bare(before)) ||
            (each->joint == ROLE_BUT && (!is_edit || has_shape(&before->said))));
}

/// Whether it is only the first adjective of the next clause: "huge, steep mountains".
static bool refers_on(const clause *each, const clause *next) {
    const role_set adjectives = ROLE(ADJECTIVE) | ROLE(COMPARATIVE);
    return !has(each, ~(adjectives | ROLE(A) | ROLE(WANT))) && has_shape(&each->said) &&
           is_any(next->joint, ROLE(COMMA) | ROLE(AND)) && is_any(next->first->is, adjectives) &&
           has_shape(&next->first->says);
}

static void merge(clause *into, const clause *each, bool is_edit) {
    bool agree = !has(into, DENYING_ROLES & ~ROLE(NOT)) && !into->said.is_kept &&
                 into->said.how_much != AMOUNT_NONE && !into->replaced && !each->said.is_kept &&
                 each->said.how_much != AMOUNT_NONE && each->joint <= ROLE_BUT;
    if (is_hedge(each) && is_edit) {
        agree &= main_degree(&into->said) * main_degree(&each->said) < 0;
        into->said = into->said.is_exact ? into->said : scaled(into->said, 0.5);
    } else if (is_hedge(each) && each->said.more != 0) {
        into->said.more = 0;
        into->said.how_much = into->said.how_much   ? AMOUNT_SOME
                              : each->said.more < 0 ? AMOUNT_FEW
                                                    : AMOUNT_SOME;
    } else if (has(into, ROLE(TOO) | ROLE(ENOUGH)) && has(each, ORDERING_ROLES)) {
        // An order after a complaint is its cure, not a second change.
        agree &= main_degree(&into->said) * main_degree(&each->said) > 0;
        into->said = each->said;
    } else {
        agree &= (add_degrees(&into->said, &each->said) || is_hedge(each)) &&
                 !(is_edit && each->said.how_much && has(into, CHANGING_ROLES));
    }
    into->is_understood &= each->is_understood && agree;
    into->roles |= each->roles & ~(DENYING_ROLES | ROLE(TOO));
    into->thing = into->thing ? into->thing : each->thing;
    into->has_predicate |= each->has_predicate;
    into->end = each->end;
}

static size_t merge_clauses(clause *clauses, size_t count, bool is_edit) {
    size_t kept = 0;
    for (size_t n = 0; n < count; n++) {
        clause *before = &clauses[kept - (kept > 0)];
        const bool leads_on = n + 1 < count && refers_on(&clauses[n], &clauses[n + 1]);
        clause *each = &clauses[n];
        const bool is_about_it = each->said.how_much == AMOUNT_NONE || has(each, ROLE(THEM));
        if (is_edit && kept > 0 && !before->is_understood && each->is_understood && !each->thing &&
            before->thing == before->end - 1 && !before->replaced && !before->thing->where.is &&
            !before->thing->has_article && !is_condition(before) && each->joint <= ROLE_AND &&
            is_about_it && has(each, ORDERING_ROLES) &&
            !has(each, ROLE(WORLD) | ROLE(NO) | ROLE(NOT))) {
            // "Players hate the swamps, get rid of them".
            each->thing = before->thing;
            before->is_reason = true;
            clauses[kept++] = *each;
        } else if (kept > 0 && ((!leads_on && refers_back(before, &clauses[n], is_edit)) ||
                                refers_on(before, &clauses[n]))) {
            merge(before, &clauses[n], is_edit);
        } else {
            clauses[kept++] = clauses[n];
        }
    }
    return kept;
}

static void share_meaning(clause *to, const clause *from) {
    to->said = from->said;
    to->roles |= from->roles & ~UNKNOWN_ROLES;
    to->has_lead = from->has_lead;
    to->has_predicate = from->has_predicate;
    to->is_understood &= !from->replaced && from->said.how_much != AMOUNT_EXACT;
}

/// "No snow, forest" may rule out the forest or ask for it. "No snow, forest or swamp" is plain.
static bool is_ambiguous_list(const clause *each, const clause *end) {
    const clause *last = each;
    while (last + 1 < end && last->joint == ROLE_COMMA && is_bare(last + 1)) {
        last++;
    }
    return each->joint == ROLE_COMMA && last->joint != ROLE_OR &&
           has(each - 1, DENYING_ROLES & ~ROLE(REMOVE)) && !has(each - 1, ROLE(ENOUGH));
}

/// A bare name goes on with the list before it, and what else gives no order of its own may do so.
static void continue_list(clause *each, const clause *end, bool is_edit) {
    const clause *before = each - 1;
    const bool is_apart =
        !is_edit && each->joint == ROLE_COMMA &&
        (!is_bare(each) || has(each, ROLE(A)) || each->thing->about == TOPIC_CLIMATE ||
         each->thing > each->first + has(each, ROLE(THE)));
    const bool is_placed = each->thing && each->thing->where.is;
    const bool is_spread =
        before->said.how_much == AMOUNT_MOST || before->said.how_much == AMOUNT_ALL;
    // What is counted is asked for: "no trees, and five towers".
    const bool is_asked = each->joint != ROLE_OR && before->is_understood && takes_away(before) &&
                          each->thing && each->thing->has_article &&
                          (each->thing->count > 1 || each->joint == ROLE_COMMA);
    if (is_apart || is_asked || (is_placed && !is_edit) || has(each, ORDERING_ROLES) ||
        each->has_predicate || before->has_predicate) {
        return;
    }
    if (!before->is_understood) {
        each->is_tied =
            is_edit ? is_condition(before) || (!has(each, ROLE(A)) && !is_placed &&
                                               (is_bare(each) || may_start_list(before)))
                    : (is_bare(each) &&
                       (has(before, ROLE(THING) | ORDERING_ROLES) || ends_in_colon(before)));
        each->is_understood &= !each->is_tied;
    } else if (is_bare(each) && takes_away(before) && is_ambiguous_list(each, end)) {
        each->is_understood = false;
    } else if (is_bare(each) && before->thing &&
               (is_edit || takes_away(before) ||
                (is_spread && each->joint != ROLE_COMMA && each->thing->about == TOPIC_GROUND &&
                 before->thing->about == TOPIC_GROUND))) {
        share_meaning(each, before);
        each->is_tied = true;
    } else if (takes_away(before) && each->joint != ROLE_COMMA && has(each, ROLE(THING))) {
        each->is_understood &= each->joint == ROLE_AND && each->said.how_much &&
                               !has(before, ROLE(REMOVE) | ROLE(VERB));
    } else if (is_edit && has(before, ROLE(ADD)) && each->thing && !has(each, ROLE(IT))) {
        each->said.more = each->said.how_much == AMOUNT_FEW ? USUAL_MORE / 2 : USUAL_MORE;
        each->said.is_added = true;
    }
}

/// "With", "but", "except" and a place may narrow the clause before, which no recipe can do.
static void qualify(clause *each, bool is_edit) {
    const clause *before = each - 1;
    const bool is_order = has(each, ORDERING_ROLES);
    bool stands_apart = false;
    const term *joint = each->first - 1;
    const bool is_content = each->thing && each->thing->about >= TOPIC_FORMATION;
    // What is set off narrows nothing, unless it is a place: "No deserts. For a racing game."
    const bool is_set_off = (joint->follows_stop || (joint->follows_comma && !is_edit)) &&
                            !joint->where.is && each->joint >= ROLE_WITH;
    // Nor does a purpose: "more forest for the wolves".
    const bool is_reason = is_purpose(each) && (!each->thing || !takes_away(before));
    each->is_understood &= !(is_reason && is_edit);
    // Nor "so" before an order, nor a place that is the whole map: "no rivers on this one".
    const bool is_whole =
        each->joint == ROLE_PLACE && !has(each, ~(ROLE(A) | ROLE(THE) | ROLE(WORLD)));
    if (is_set_off || is_reason || is_whole || (is_order && is_one_of(joint->phrase, "so")) ||
        (each->joint == ROLE_EXCEPT && !is_edit && each->thing &&
         (each->thing->has_article || (is_content && takes_away(before))))) {
        return;
    }
    if (each->joint == ROLE_BUT) {
        stands_apart = is_order || (each->said.how_much && each->said.how_much != AMOUNT_ALL) ||
                       (!is_edit && !takes_away(before)) ||
                       (is_content && each->thing->has_article);
    } else if (is_edit) {
        const bool adds = is_content && !takes_away(before) &&
                          (each->joint == ROLE_WITH || has(before, ROLE(ADD)) ||
                           (before->thing && before->thing->about >= TOPIC_FORMATION));
        stands_apart =
            each->said.is_kept ||
            ((adds || (each->joint == ROLE_WITH && !before->thing)) && !takes_away(each));
    } else {
        stands_apart = !takes_away(before) || (each->joint == ROLE_WITH && each->said.how_much);
    }
    if (each->joint == ROLE_EXCEPT && !is_order) {
        // "Forest except birch" rules it out, and "flat except hills" asks for it.
        each->is_understood = false;
    }
    each->is_tied = !stands_apart || (!each->is_understood && (is_edit || takes_away(before)));
    each->is_understood &= stands_apart;
}

/// Whether what a clause with no thing says can be said of the whole world.
static bool is_about_world(const clause *each, bool is_edit) {
    const degrees *said = &each->said;
    const bool says_nothing =
        !has_shape(said) && !said->is_kept && has(each, ~(NAMING_ROLES | ROLE(IT)));
    return !said->how_much && (said->more == 0 || said->top > 0) && !has(each, ROLE(THEM)) &&
           !(is_edit && says_nothing && !has(each, ROLE(CIRCUMFERENCE)));
}

/// In an edit, what is neither understood nor an order may be a condition on its sentence, or on
/// the one before: "in the north, remove the forest".
static void tie_conditions(clause *clauses, size_t count) {
    for (size_t n = 0; n < count; n++) {
        clause *each = &clauses[n];
        const bool is_order = is_any(each->first->is, ORDERING_ROLES & ~ROLE(NOT)) &&
                              !has(each, ROLE(KEEP)) && !ends_in_colon(each);
        if (each->is_understood || is_order || !is_condition(each) ||
            (each->is_tied && !each[-1].is_understood)) {
            continue;
        }
        each->is_tied |=
            n > 0 && is_any(each->first->is, ROLE(NOT) | ROLE(AMOUNT) | ROLE(STRENGTH));
        for (size_t at = n; at > 0 && clauses[at].joint != ROLE_STOP; at--) {
            clauses[at].is_tied = true;
        }
        for (size_t at = n + 1; at < count && clauses[at].joint != ROLE_STOP; at++) {
            clauses[at].is_tied = true;
        }
    }
}

/// An order after "or" is a choice, or is forbidden with the first: "don't raise it or flood it".
static void tie_alternatives(clause *clauses, clause *each) {
    if (each->joint == ROLE_OR && has(each, ORDERING_ROLES)) {
        each->is_understood = false;
        for (; each > clauses && is_any(each->joint, LIST_JOINTS); each--) {
            each->is_tied = true;
        }
    }
}

/// Names that stand before a predicate share it: "make the hills and the mountains taller".
static void share_predicates(clause *clauses, size_t count, bool is_edit) {
    for (size_t n = count; n-- > 1;) {
        clause *each = &clauses[n];
        if (!is_bare(each - 1) || !is_any(each->joint, LIST_JOINTS) || each->has_lead) {
            continue;
        }
        if (each->has_predicate && (is_edit || has(each, ROLE(IS) | ROLE(WANT)))) {
            share_meaning(each - 1, each);
            each->is_tied = true;
        } else if (!each->is_understood && each->first == each->thing &&
                   (each->joint != ROLE_COMMA || is_bare(each))) {
            each[-1].is_understood = false;
            each->is_tied = true;
        }
    }
}

static void link_clauses(clause *clauses, size_t count, bool is_edit) {
    bool has_orders = false;
    for (clause *each = clauses; each < clauses + count; each++) {
        each->is_understood &= each->thing || is_about_world(each, is_edit);
        has_orders |= has(each, ORDERING_ROLES | ROLE(UNKNOWN));
        tie_alternatives(clauses, each);
        // A list may have a line for each name.
        const bool is_listed = each > clauses && each->joint == ROLE_STOP &&
                               !each[-1].is_understood && is_bare(each) &&
                               each[-1].end->start[0] != '.';
        if (is_listed || (each > clauses && is_any(each->joint, LIST_JOINTS))) {
            continue_list(each, clauses + count, is_edit);
        } else if (each > clauses && each->joint != ROLE_STOP) {
            qualify(each, is_edit);
        }
    }
    share_predicates(clauses, count, is_edit);
    // A name alone asks for more, unless it may be only what another clause is about.
    for (clause *each = clauses; is_edit && each < clauses + count; each++) {
        const degrees *said = &each->said;
        // "The villages should be joined by roads" asks only for the roads.
        if (each + 1 < clauses + count && each[1].joint == ROLE_PLACE && each[1].thing &&
            each[1].thing->about == TOPIC_ROADS && has(each, ROLE(THE)) &&
            !has(each, ~(NAMING_ROLES | ROLE(WANT)))) {
            each->said.is_kept = true;
        }
        const bool only_names = each->thing && !each->replaced && !said->how_much &&
                                !said->is_kept && said->top == 0 && main_degree(said) == 0;
        each->is_understood &=
            !is_hedge(each) &&
            !(only_names && (has(each, ROLE(THE)) ||
                             (has_orders && is_bare(each) && each->thing->about < TOPIC_FORMATION &&
                              !each->thing->where.is && !each->thing->has_article)));
    }
    if (is_edit) {
        tie_conditions(clauses, count);
    }
}

size_t read_clauses(const term *terms, bool is_edit, clause *clauses) {
    const size_t count = merge_clauses(clauses, split_clauses(terms, is_edit, clauses), is_edit);
    link_clauses(clauses, count, is_edit);
    return count;
}
