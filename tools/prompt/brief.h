// The brief: the few numbers that a recipe is compiled from. Lengths are metres of a terrain.
#ifndef FARWOLD_PROMPT_BRIEF_H
#define FARWOLD_PROMPT_BRIEF_H

#include "prompt/intent.h"

enum { MOST_BIOMES = 24, DEFAULT_AMPLITUDE = 450, MOST_SEA = 97, MOST_OVERLAY_SHARE = 20 };

/// By world_kind, and ends with NULL.
extern const char *const WORLD_KINDS[];

typedef struct brief_biome {
    char name[NAME_BYTES];
    const piece *like; ///< NULL for one that the library has nothing like.
    double share;      ///< Per cent of the land.
    relief land;
    char color[8];
} brief_biome;

typedef struct brief {
    world_kind kind;
    double sea; ///< Per cent of the world.
    double land_scale, blend, amplitude;
    double circumference;
    bool has_no_snow;
    const degrees *rivers; ///< What the request says of them; NULL for none.
    brief_biome biomes[MOST_BIOMES];
    size_t count;
} brief;

#define EACH_BIOME(each, plan)                                                                     \
    for (const brief_biome *(each) = (plan)->biomes; (each) < (plan)->biomes + (plan)->count;      \
         (each)++)

/// With no share. `like` may be NULL.
brief_biome make_biome(const char *name, const piece *like);

brief default_brief(void);

/// Adds to its share if the brief has it already.
/// @return NULL if the brief is full.
brief_biome *add_piece_to(brief *plan, const piece *each, double share);

/// Overlays take their share from the others, which sum to 100.
static inline bool is_overlay(const brief *plan, const brief_biome *biome) {
    return biome->like && biome->like->kind == PIECE_OVERLAY && plan->kind != WORLD_RING;
}

/// Whether the biome is what a phrase asks for, or a kind of it.
bool biome_answers(const brief_biome *biome, const char *phrase);

/// The piece of ground that best answers a phrase, preferring one that has the tag `climate`.
/// @return NULL if none does.
const piece *choose_piece(const library *pieces, const char *phrase, world_kind kind,
                          const char *climate);

/// The height of the tallest biome, in metres.
double top_of(const brief *plan);

/// Units of the world for each metre of the brief: along the ground, and up.
double length_unit(world_kind kind);
double height_unit(world_kind kind);

json_t *brief_schema(void);

/// Any object gives a brief: what is missing or out of range is mended.
brief read_brief(const library *pieces, const json_t *answer);

json_t *json_of_brief(const brief *plan);

#endif
