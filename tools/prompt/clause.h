// The grammar of clauses.
#ifndef FARWOLD_PROMPT_CLAUSE_H
#define FARWOLD_PROMPT_CLAUSE_H

#include "prompt/terms.h"

#define CHANGING_ROLES (ROLE(COMPARATIVE) | ROLE(VERB) | ROLE(ADD) | ROLE(TOO) | ROLE(ENOUGH))
#define DENYING_ROLES                                                                              \
    (ROLE(REMOVE) | ROLE(NO) | ROLE(FREE) | ROLE(WITHOUT) | ROLE(ALL_BUT) | ROLE(NOT))
#define NAMING_ROLES (ROLE(THING) | ROLE(A) | ROLE(THE) | ROLE(WORLD))
#define UNKNOWN_ROLES (ROLE(UNKNOWN) | ROLE(DESCRIBER) | ROLE(NUMBER) | ROLE(DISLIKE))

typedef struct clause {
    const term *first, *end;
    role joint; ///< What ended the clause before.
    role_set roles;
    const term *thing;    ///< The last that it names, which `said` is of; or NULL.
    const term *replaced; ///< What `thing` takes the place of; or NULL.
    degrees said;
    bool has_lead;      ///< It says something before its thing: "taller hills".
    bool has_predicate; ///< It says something after: "make the hills taller".
    bool is_understood;
    bool is_reason;  ///< It only names the thing that the next one is about.
    bool is_partial; ///< Only its things are understood.
    bool is_tied;    ///< To the clause before, so that neither counts without the other.
} clause;

static inline bool has(const clause *each, role_set roles) {
    return (each->roles & roles) != 0;
}

/// Fills in a clause that has its terms and its joint.
void parse_clause(clause *read, bool is_edit);

/// `clauses` has room for one for each term.
/// @return How many there are.
size_t read_clauses(const term *terms, bool is_edit, clause *clauses);

/// Whether it denies, reduces or protects its thing.
bool takes_away(const clause *each);

/// Whether it says what the rest is for.
bool is_purpose(const clause *each);

bool has_shape(const degrees *said);

/// @return false if the two disagree.
bool add_degrees(degrees *to, const degrees *more);

#endif
