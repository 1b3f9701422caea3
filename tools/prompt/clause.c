// A clause is a thing, degrees, at most one quantity and at most one denial. Each step below takes
// its own terms into the meaning, and refuses the clause if they have no one meaning there.
#include "prompt/clause.h"

#include <math.h>

#define QUANTITY_ROLES (ROLE(AMOUNT) | ROLE(PERCENT) | ROLE(PART) | ROLE(TIMES) | ROLE(LENGTH))
#define DEGREE_ROLES (CHANGING_ROLES | ROLE(ADJECTIVE))

/// A height that is a bound is aimed past by this factor, since a world only comes near its aim.
#define BOUND_MARGIN 1.25

bool has_shape(const degrees *said) {
    return said->height != 0 || said->roughness != 0 || said->size != 0 || said->top != 0;
}

bool add_degrees(degrees *to, const degrees *more) {
    // A number may spell out a word: "mostly ocean, about 85%".
    const bool is_spelt_out =
        more->how_much == AMOUNT_EXACT && to->how_much > AMOUNT_NONE && to->how_much < AMOUNT_ALL;
    const bool agree = to->more * more->more >= 0 && to->height * more->height >= 0 &&
                       to->size * more->size >= 0 &&
                       (is_spelt_out || !(to->how_much && more->how_much));
    to->how_much = more->how_much ? more->how_much : to->how_much;
    to->percent += more->percent;
    to->top = fmax(to->top, more->top);
    to->is_exact |= more->is_exact;
    to->is_added |= more->is_added;
    to->more = fabs(more->more) > fabs(to->more) ? more->more : to->more;
    to->height += more->height;
    to->roughness += more->roughness;
    to->size += more->size;
    return agree;
}

/// @return The first term that has one of the roles, or NULL.
static const term *find(const clause *read, role_set roles) {
    for (const term *at = read->first; at < read->end; at++) {
        if (is_any(at->is, roles)) {
            return at;
        }
    }
    return NULL;
}

static size_t count(const clause *read, role_set roles) {
    size_t found = 0;
    for (const term *at = read->first; at < read->end; at++) {
        found += is_any(at->is, roles);
    }
    return found;
}

/// Whether an unknown word stands where it could turn the clause round: "scrap the forest".
static bool may_be_order(const clause *read, const term *at) {
    return at == read->first && at->is == ROLE_UNKNOWN && read->joint < ROLE_WITH &&
           at[1].is == ROLE_THE && at[2].is == ROLE_THING && at[2].about == TOPIC_GROUND &&
           !at[2].where.is && at + 3 == read->end;
}

static bool take_terms(clause *read, bool is_edit) {
    bool ok = true;
    for (const term *at = read->first; at < read->end; at++) {
        read->roles |= (role_set)1 << at->is;
        if (at->is == ROLE_THING) {
            // In "half the land is desert", the land is only the whole.
            const bool is_whole = at->about == TOPIC_LAND && read->thing;
            read->replaced = is_whole || (read->thing && read->thing->about == TOPIC_LAND)
                                 ? read->replaced
                                 : read->thing;
            read->thing = is_whole ? read->thing : at;
            read->roles |= at->says.more != 0 ? ROLE(COMPARATIVE) : 0;
        } else if (is_any(at->is, UNKNOWN_ROLES)) {
            // An edit skips only what describes something that it adds: "add three ancient ruins".
            const term *noun = find(read, ROLE(THING));
            const bool adds = find(read, ROLE(ADD) | ROLE(A)) ||
                              (noun && at < noun && noun->about >= TOPIC_FORMATION);
            const bool is_harmless =
                noun && adds && read->first->is != ROLE_UNKNOWN && at->is != ROLE_NUMBER;
            const bool is_particle = is_one_of(at->phrase, "out") && find(read, ROLE(VERB));
            ok &= (!is_edit || is_harmless || is_particle) && at->is != ROLE_DISLIKE &&
                  !may_be_order(read, at);
        } else if (!is_any(at->is, NAMING_ROLES | ROLE(KIND) | ROLE(WANT))) {
            *(read->thing ? &read->has_predicate : &read->has_lead) = true;
        }
        if (is_any(at->is, DEGREE_ROLES | ROLE(THING))) {
            ok &= add_degrees(&read->said, &at->says);
        } else if (at->is == ROLE_A && read->said.more == 0 && !find(read, DENYING_ROLES)) {
            read->said.more = at->says.more;
            read->said.is_added = at->says.is_added;
        }
    }
    return ok && count(read, QUANTITY_ROLES) <= 1 && !has(read, ROLE(AS) | ROLE(AROUND));
}

/// "Replace forest with desert", or "desert instead of forest".
static bool take_replacement(clause *read) {
    const role_set links = ROLE(WITH) | ROLE(PLACE) | ROLE(TO) | ROLE(BY) | ROLE(INSTEAD);
    const role_set others = ROLE(REPLACE) | ROLE(WANT) | ROLE(ADD) | ROLE(COMPARATIVE);
    const term *link = find(read, links);
    const term *first = read->replaced;
    if (!link || !first || count(read, ROLE(THING)) != 2 || count(read, links) != 1 ||
        link < first || link > read->thing || has(read, ~(NAMING_ROLES | links | others))) {
        return false;
    }
    if (link->is == ROLE_INSTEAD) {
        read->replaced = read->thing;
        read->thing = first;
    }
    return !has_shape(&read->said) && read->said.more >= 0;
}

/// Makes the change exactly `factor` in the direction that the clause has.
static bool take_factor(clause *read, double factor) {
    degrees *said = &read->said;
    said->more = main_degree(said) == 0 ? 1 : said->more;
    // Roughness has no scale on which to be twice as much.
    const bool is_rough = fabs(said->roughness) > fabs(said->height);
    const double by = log2(fmin(fmax(factor, 0.01), 100)) / fabs(main_degree(said));
    *said = scaled(*said, is_rough ? copysign(1, by) : by);
    said->roughness = is_rough ? said->roughness : 0;
    said->is_exact = !is_rough;
    return factor > 0 && factor != 1;
}

/// "Remove some forest", "remove 30% of the forest".
static bool take_removed_part(clause *read, const term *quantity) {
    static const double parts[] = {0, 0, 25, 40, 60, 75};
    const double part =
        quantity->is == ROLE_AMOUNT ? parts[quantity->says.how_much] : quantity->number;
    read->roles = (read->roles & ~ROLE(REMOVE)) | ROLE(VERB);
    read->said.more = log2(fmax(1 - part / 100, 0.01));
    read->said.is_exact = quantity->is != ROLE_AMOUNT;
    return part > 0 && part < 100 && !has_shape(&read->said) && !has(read, ROLE(TO));
}

static bool take_percent(clause *read, double percent) {
    degrees *said = &read->said;
    const double direction = has(read, CHANGING_ROLES) ? copysign(1, main_degree(said)) : 0;
    const term *bound = find(read, ROLE(BOUND));
    if (has(read, ROLE(BY)) ||
        (has(read, ROLE(COMPARATIVE) | ROLE(VERB)) && !has(read, ROLE(TO) | ROLE(BOUND)))) {
        return direction != 0 && percent * direction > -100 &&
               take_factor(read, pow(1 + direction * percent / 100, direction));
    }
    *said = direction != 0 ? (degrees){.more = direction} : *said;
    said->more = bound && direction == 0 ? bound->number : said->more;
    said->how_much = percent > 0 ? AMOUNT_EXACT : AMOUNT_NONE;
    said->percent = percent;
    return percent <= 100;
}

static bool take_amount(clause *read, const term *quantity, bool is_edit) {
    const amount how_much = quantity->says.how_much;
    const bool is_adverb = !read->thing || quantity > read->thing;
    const bool reshapes = has_shape(&read->said) && !has(read, ROLE(ADD)) &&
                          (is_edit || !read->thing || has(read, CHANGING_ROLES));
    // "Cover most of the map".
    const bool fills = how_much >= AMOUNT_MOST && !has(read, CHANGING_ROLES & ~ROLE(ADD)) &&
                       read->thing && read->thing->about == TOPIC_GROUND && !read->thing->where.is;
    if (!reshapes && (fills || !has(read, CHANGING_ROLES))) {
        read->said.how_much = how_much;
        read->said.more = quantity->says.more;
        return true;
    }
    read->said = scaled(read->said, how_much == AMOUNT_FEW    ? 0.5
                                    : how_much == AMOUNT_LOTS ? 1.6
                                                              : 1);
    // A new world gets just the amount that is added.
    read->said.how_much = !is_edit && has(read, ROLE(ADD)) ? how_much : AMOUNT_UNSAID;
    // No recipe can raise only some of its hills.
    return !reshapes || is_adverb ||
           (how_much == AMOUNT_ALL && (read->has_predicate || has(read, ROLE(VERB))));
}

static bool take_quantity(clause *read, bool is_edit) {
    const term *quantity = find(read, QUANTITY_ROLES);
    const bool removes = has(read, ROLE(REMOVE));
    if (!quantity || quantity->says.how_much == AMOUNT_ALL) {
        if (!quantity || removes) {
            return !has(read, ROLE(BY) | ROLE(BOUND)) &&
                   (!has(read, ROLE(TO)) || has(read, ROLE(CIRCUMFERENCE)));
        }
    } else if (removes || (quantity->is == ROLE_PART && read->said.more < 0)) {
        return !is_any(quantity->is, ROLE(TIMES) | ROLE(LENGTH)) &&
               take_removed_part(read, quantity);
    }
    switch (quantity->is) {
    case ROLE_AMOUNT:
        return !has(read, ROLE(BOUND)) && take_amount(read, quantity, is_edit);
    case ROLE_PART:
        return !has(read, DEGREE_ROLES) && is_edit && take_factor(read, quantity->number / 100);
    case ROLE_PERCENT:
        if (is_edit && has_shape(&read->said) && quantity[1].is == ROLE_THING) {
            return false;
        }
        return take_percent(read, quantity->number) &&
               !(is_edit && read->said.how_much && has_shape(&read->said));
    case ROLE_TIMES:
        // In "shrink it to half the size", the number has the direction.
        if (has(read, ROLE(TO)) && main_degree(&read->said) < 0 && quantity->number < 1) {
            read->said = scaled(read->said, -1);
        }
        return !has(read, ROLE(BOUND)) && !(has(read, ROLE(TO)) && main_degree(&read->said) < 0) &&
               take_factor(read, quantity->number);
    default:
        // "100 m taller" is a difference.
        read->said.top = quantity->number;
        if (has(read, ROLE(BOUND)) && !is_edit) {
            read->said.top *= pow(BOUND_MARGIN, find(read, ROLE(BOUND))->number);
        }
        read->said.more = has(read, ROLE(BOUND)) ? find(read, ROLE(BOUND))->number * is_edit : 0;
        return !has(read, ROLE(BY)) &&
               (has(read, ROLE(TO) | ROLE(BOUND)) || !has(read, CHANGING_ROLES)) &&
               quantity->number > 0 && read->said.size == 0 &&
               (!read->thing || read->thing->about == TOPIC_GROUND ||
                read->thing->about == TOPIC_LAND);
    }
}

/// "Much", and a noun that says what is to change: "reduce the height".
static bool take_modifiers(clause *read) {
    degrees *said = &read->said;
    const term *measure = find(read, ROLE(MEASURE));
    const term *strength = find(read, ROLE(STRENGTH));
    if (has(read, ROLE(ENOUGH)) && main_degree(said) == 0) {
        said->more = 0.7;
    } else if (has(read, ROLE(ENOUGH))) {
        *said = scaled(*said, 0.7 / fmax(fabs(main_degree(said)), 0.7));
    }
    if (measure && !said->how_much && said->top == 0) {
        const bool is_exact = said->is_exact;
        *said = scaled(measure->says, main_degree(said));
        said->is_exact = is_exact && said->roughness == 0;
    }
    *said = strength && !said->is_exact ? scaled(*said, strength->number) : *said;
    return !measure || main_degree(said) != 0 || said->top > 0 ||
           (said->how_much && measure->says.more != 0);
}

/// "Not" turns round a complaint, an amount or an adjective. Before a change, it forbids it.
static bool take_not(clause *read, bool is_edit) {
    degrees *said = &read->said;
    if (has(read, ROLE(ENOUGH))) {
        return !said->how_much && !has(read, ROLE(TOO) | ROLE(VERB) | ROLE(COMPARATIVE));
    }
    if (has(read, ROLE(TOO))) {
        *said = scaled(*said, 0.5);
        return !has(read, ROLE(VERB) | ROLE(COMPARATIVE) | ROLE(ADJECTIVE));
    }
    if (said->how_much) {
        const bool denies_lots = said->how_much == AMOUNT_LOTS;
        said->how_much = AMOUNT_FEW;
        said->more = -1;
        return denies_lots && !has_shape(said);
    }
    const bool only_names = !has_shape(said) && !has(read, CHANGING_ROLES & ~ROLE(ADD));
    if (is_edit && !(has(read, ROLE(WANT)) && only_names && !has(read, ROLE(ADD) | ROLE(REMOVE)))) {
        *said = (degrees){.is_kept = true};
        return true;
    }
    if (has_shape(said)) {
        *said = scaled(*said, -0.7 / fmax(fabs(main_degree(said)), 0.7));
        return !has(read, CHANGING_ROLES) && said->top == 0 &&
               (!read->thing || read->has_predicate);
    }
    *said = (degrees){.how_much = AMOUNT_NONE};
    return only_names && !has(read, ROLE(REMOVE) | ROLE(REPLACE) | ROLE(STRENGTH));
}

static bool take_denial(clause *read, bool is_edit) {
    degrees *said = &read->said;
    const size_t denials = count(read, DENYING_ROLES & read->roles);
    const bool forbids =
        has(read, ROLE(NOT) | ROLE(WITHOUT)) && has(read, ROLE(REMOVE) | ROLE(REPLACE) | ROLE(ADD));
    if (denials == 0) {
        return !has(read, ROLE(ENOUGH) | ROLE(REPLACE));
    }
    // What is denied must be known exactly: "no tall hills" leaves the low ones.
    if (has(read, UNKNOWN_ROLES | ROLE(KIND) | ROLE(CIRCUMFERENCE) | ROLE(KEEP)) ||
        read->replaced) {
        return false;
    }
    if (has(read, ROLE(REMOVE)) && has(read, ROLE(ALL_BUT))) {
        *said = (degrees){.how_much = AMOUNT_ALL};
        return denials == 2 && !has(read, DEGREE_ROLES);
    }
    if (denials > 1U + (forbids && has(read, ROLE(REMOVE)))) {
        return false;
    }
    if (forbids || has(read, ROLE(NOT)) ||
        (!is_edit && !read->thing && has(read, ROLE(NO)) && has_shape(said))) {
        return take_not(read, is_edit);
    }
    const bool is_plain = !has(read, DEGREE_ROLES | ROLE(REPLACE)) && !said->how_much &&
                          said->top == 0 && !said->is_exact &&
                          !(is_edit && has(read, ROLE(ALL_BUT)));
    *said = (degrees){.how_much = AMOUNT_NONE};
    return is_plain;
}

/// An edit must be an order or a complaint, about all of a thing.
static bool suits_edit(clause *read) {
    degrees *said = &read->said;
    const term *adjective = find(read, ROLE(ADJECTIVE));
    const term *article = find(read, ROLE(THE));
    if (has(read, ROLE(KEEP)) && said->how_much != AMOUNT_EXACT) {
        const bool is_plain = !has(read, CHANGING_ROLES | ROLE(TIMES) | ROLE(PART)) &&
                              (!said->how_much || said->how_much == AMOUNT_ALL) && said->top == 0;
        *said = (degrees){.is_kept = true};
        return is_plain && !read->replaced;
    }
    // "The caves need diamonds".
    if (read->thing && read->replaced && read->replaced->is_definite &&
        read->replaced[1].is == ROLE_WANT && read->thing->about >= TOPIC_STRUCTURE &&
        !takes_away(read)) {
        read->replaced = NULL;
        read->roles &= ~ROLE(THE);
        return true;
    }
    // "Lower the tall hills", "fewer tall hills".
    const bool picks_some = adjective && read->thing && adjective < read->thing &&
                            !has(read, ROLE(MEASURE) | ROLE(ENOUGH)) &&
                            ((article && article < adjective) || read->has_predicate ||
                             has(read, ROLE(VERB) | ROLE(TOO) | ROLE(COMPARATIVE)));
    // "Remove a hill".
    const bool picks_one = read->thing && has(read, ROLE(A)) && find(read, ROLE(A)) < read->thing &&
                           (read->has_predicate || has(read, ROLE(REMOVE) | ROLE(VERB)));
    return !picks_some && !picks_one && !read->replaced && !has(read, ROLE(KIND)) &&
           !(has(read, ROLE(CIRCUMFERENCE)) && read->thing) &&
           (said->is_kept || !has(read, ROLE(REST))) &&
           (!has(read, ROLE(IS)) || has(read, ROLE(TOO) | ROLE(ENOUGH) | ROLE(WANT)));
}

/// A new world still gets the things of a clause that it cannot read, unless a word there could be
/// against them.
static bool take_names(clause *read) {
    const role_set against = DENYING_ROLES | ROLE(DISLIKE) | ROLE(TOO) | ROLE(REPLACE) |
                             ROLE(VERB) | ROLE(COMPARATIVE) | ROLE(BOUND);
    read->is_partial = read->thing && !has(read, against) && !may_be_order(read, read->first);
    read->said = read->is_partial ? (degrees){0} : read->said;
    return read->is_partial;
}

void parse_clause(clause *read, bool is_edit) {
    bool ok = take_terms(read, is_edit);
    if (has(read, ROLE(INSTEAD)) || (has(read, ROLE(REPLACE)) && read->replaced)) {
        // No recipe can replace only some of a thing.
        read->is_understood =
            ok && take_replacement(read) && !(is_edit && read->replaced->has_article);
        return;
    }
    ok = ok && take_quantity(read, is_edit) && take_modifiers(read) && take_denial(read, is_edit);
    // A complaint stands alone: "too many tall hills" has two cures.
    ok = ok && (!has(read, ROLE(TOO)) || count(read, DEGREE_ROLES | QUANTITY_ROLES) == 1);
    // Only what is added can be given a place.
    ok = ok &&
         !(read->thing && read->thing->where.is &&
           (takes_away(read) || (is_edit && (read->has_predicate || has(read, ROLE(VERB)) ||
                                             (has(read, ROLE(THE)) && !has(read, ROLE(ADD)))))));
    read->is_understood = is_edit ? ok && suits_edit(read) : ok || take_names(read);
    read->replaced = read->is_understood ? NULL : read->replaced;
}
