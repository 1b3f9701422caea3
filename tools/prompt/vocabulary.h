// The parts that words play in the grammar, and the words of each.
#ifndef FARWOLD_PROMPT_VOCABULARY_H
#define FARWOLD_PROMPT_VOCABULARY_H

#include "prompt/intent.h"

#include <stdint.h>

typedef enum role {
    // These end a clause.
    ROLE_STOP,
    ROLE_COMMA,
    ROLE_AND,
    ROLE_OR,
    ROLE_BUT,
    ROLE_EXCEPT,
    ROLE_WITH,
    ROLE_PLACE,
    // These say what a clause is about.
    ROLE_THING,
    ROLE_KIND,
    ROLE_WORLD,
    ROLE_REST,
    ROLE_IT,
    ROLE_THEM,
    ROLE_A,
    ROLE_THE,
    // Quantities. A clause has one at most.
    ROLE_AMOUNT,
    ROLE_PERCENT,
    ROLE_PART, ///< "Half of the": of what there is.
    ROLE_TIMES,
    ROLE_LENGTH,
    // These carry degrees.
    ROLE_ADJECTIVE,
    ROLE_COMPARATIVE,
    ROLE_VERB,
    ROLE_ADD,
    // These act on the rest of the clause.
    ROLE_REMOVE,
    ROLE_NO,
    ROLE_FREE, ///< After its thing.
    ROLE_WITHOUT,
    ROLE_ALL_BUT,
    ROLE_NOT,
    ROLE_TOO,
    ROLE_ENOUGH,
    ROLE_KEEP,
    ROLE_REPLACE,
    ROLE_INSTEAD,
    ROLE_WANT,
    ROLE_IS,
    ROLE_STRENGTH,
    ROLE_MEASURE,
    ROLE_BOUND,
    ROLE_TO,
    ROLE_BY,
    ROLE_AS,
    ROLE_AROUND,
    ROLE_CIRCUMFERENCE,
    ROLE_WHERE,
    ROLE_COLOR,
    ROLE_NUMBER,
    ROLE_DESCRIBER, ///< An adjective that says nothing that a recipe holds.
    ROLE_DISLIKE,   ///< It may rule something out, so its clause is not guessed at.
    ROLE_UNKNOWN,
    ROLE_FILLER
} role;

typedef uint64_t role_set;

#define ROLE(name) ((role_set)1 << ROLE_##name)

typedef struct term {
    role is;
    degrees says;
    double number; ///< A quantity, a strength, a colour or a world_kind; -1 for "surrounded by".
    topic about;
    const piece *like; ///< The piece that a thing names, if any.
    int count;
    uint32_t tint;
    bool has_article, is_definite;
    bool follows_comma, follows_stop; ///< Of a joint, which has taken their place.
    location where;                   ///< Of a thing; or what a preposition or a side says.
    char phrase[2 * NAME_BYTES];
    const char *start, *end; ///< In the request.
} term;

typedef struct entry {
    const char *phrases; ///< With a bar between each two.
    term means;
} entry;

/// These end with NULL.
extern const entry VOCABULARY[];
extern const char *const NUMBER_WORDS[]; ///< From 2 to 20, and then the tens.
extern const char *const ADJECTIVE_ENDINGS[];
extern const char *const DERIVED_ENDINGS[];

#endif
