// Making a brief agree with the parts of the request.
#ifndef FARWOLD_PROMPT_FITTING_H
#define FARWOLD_PROMPT_FITTING_H

#include "prompt/brief.h"
#include "prompt/job.h"

/// In per cent of the amplitude. A piece above this makes its world a tall one, or is too rough
/// to lie beside level ground.
enum { TALLEST_LOWLAND = 40, TALLEST_BY_LEVEL = 12 };

/// The share of a dry world that is water, in per cent.
enum { DRY_SEA = 6 };

/// If something is called low, and nothing tall is asked for, the whole world is low.
void spread_lowness(const library *pieces, intent *asked);

/// A first brief from the request alone.
brief draft_brief(prompt_job *job, const intent *asked);

void fit_brief(const library *pieces, const intent *asked, brief *plan);

/// Whether it is tall ground that has a place, which stays tall in a world that is called flat.
bool is_named_height(const brief_biome *biome);

/// The shares of the land that a mention allows, in per cent.
typedef struct share_range {
    double least, ideal, most;
} share_range;

share_range share_asked(const intent *asked, const mention *each, const brief *plan);

/// The sea that the request asks for. `ideal` is negative if it does not say.
share_range sea_asked(const library *pieces, const intent *asked);

share_range sea_of_mention(const library *pieces, const mention *each);

/// @return The climate or geography that a mention names, or NULL.
const piece *setting_of(const library *pieces, const mention *each);

/// Whether the request rules the biome out.
bool is_ruled_out(const library *pieces, const intent *asked, const brief_biome *biome);

/// Whether the biome belongs to the opposite of a climate that is asked for, and is not asked for.
bool is_out_of_climate(const library *pieces, const intent *asked, const brief_biome *biome);

/// Whether a piece of ground is neither of those.
bool suits_request(const library *pieces, const intent *asked, const piece *each);

/// The tag of the first climate that is asked for, or "".
const char *climate_asked(const library *pieces, const intent *asked);

#endif
