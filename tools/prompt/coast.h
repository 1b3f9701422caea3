// The steps of complete_intent that are about the sea.
#ifndef FARWOLD_PROMPT_COAST_H
#define FARWOLD_PROMPT_COAST_H

#include "prompt/intent.h"

void share_sea_side(intent *asked);
void settle_water(intent *asked);
void suit_coast(const library *pieces, intent *asked);
void add_coast(const library *pieces, intent *asked);

#endif
