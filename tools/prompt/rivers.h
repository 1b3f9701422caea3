// The `rivers` section of a recipe, fitted to a world.
#ifndef FARWOLD_PROMPT_RIVERS_H
#define FARWOLD_PROMPT_RIVERS_H

#include "prompt/intent.h"

#define NO_RIVERS_ON_RINGS "a ring planet cannot have rivers"

static inline bool wants_rivers(const intent *asked) {
    return asked->rivers.phrase[0] && asked->rivers.said.how_much != AMOUNT_NONE;
}

/// What the words do to the flow at which a stream starts: the lower, the more rivers.
double source_factor(const degrees *said);

/// Adds the member, with a comment before it and no comma after. `top` is the highest ground.
/// `land_amplitude` is the recipe's amplitude if its field `land` is the lie of the land, or else
/// 0. `rain` is a JSON value, or NULL.
void add_rivers(text *into, const degrees *said, double spacing, double top, double land_amplitude,
                const char *rain);

#endif
