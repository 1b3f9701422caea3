// From the parts of a request to a plan of the map: which are formations, and where each lies.
#ifndef FARWOLD_PROMPT_LAYOUT_H
#define FARWOLD_PROMPT_LAYOUT_H

#include "prompt/brief.h"

/// The power of a size that a formation's radius follows.
#define RADIUS_IN_SIZE 0.6
/// The same for its rise, of a height.
#define RISE_IN_HEIGHT 0.8

/// Turns a formation back into the ground or the water that it is one of, if there is any.
void unmake_formation(const library *pieces, mention *each);

/// For an edit, turns what is added, and is singular, counted or placed, into its formation.
void choose_additions(const library *pieces, intent *asked, bool is_ring);

/// For a new world, adds what the parts imply: a theme's meaning, a coast for a harbour.
void complete_intent(const library *pieces, intent *asked);

/// Decides whether the brief is framed, and what makes its sea.
void frame_brief(const library *pieces, brief *plan);

/// Gives the brief its formations, each with its size and its positions.
void place_formations(brief *plan);

/// How many of a formation or a structure a mention asks for.
int count_asked(const mention *each);

/// @return The formation that a phrase names, or NULL.
const formation *find_formation(const brief *plan, const char *phrase);

/// @return The formation that holds the world's river at the level of the sea, or NULL.
const formation *find_riverbed(const brief *plan);

/// Whether it runs along a path, or is a side of the map, rather than lying round a point.
bool is_line(const piece *like);
static inline bool is_seaboard(const piece *like) {
    return like->test == TEST_SEA || like->test == TEST_INLETS;
}
static inline bool is_island(const piece *like) {
    return like->test == TEST_ISLAND || like->test == TEST_LAGOON;
}

#endif
