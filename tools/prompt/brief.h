// The brief: the few numbers that a recipe is compiled from. Lengths are metres of a terrain.
#ifndef FARWOLD_PROMPT_BRIEF_H
#define FARWOLD_PROMPT_BRIEF_H

#include "prompt/intent.h"

enum { MOST_BIOMES = 24, DEFAULT_AMPLITUDE = 450, MOST_SEA = 97, MOST_OVERLAY_SHARE = 20 };
enum { MOST_FORMATIONS = 8, MOST_COPIES = 20, DEFAULT_CIRCUMFERENCE = 16000 };

/// From the centre of a framed world to its edge, and at most of any other's area, in metres.
enum { FRAME_REACH = 4000, WIDEST_REACH = 16000 };

/// By world_kind, and ends with NULL.
extern const char *const WORLD_KINDS[];

typedef struct brief_biome {
    char name[NAME_BYTES];
    const piece *like;  ///< NULL for one that the library has nothing like.
    const piece *shape; ///< The landform that it covers; or NULL.
    double share;       ///< Per cent of the land.
    relief land;
    char color[8];
    const location *where; ///< NULL unless a rule places it, and not its share.
} brief_biome;

/// A named landform, in one or more copies. Lengths are in the world's units.
typedef struct formation {
    const mention *asked;
    const piece *like;
    char name[NAME_BYTES];
    int count;
    double radius, rise;
    double at[MOST_COPIES][2];
    double facing[2]; ///< The way that its own y axis points.
} formation;

typedef struct brief {
    world_kind kind;
    double sea; ///< Per cent of the world, as far as noise makes it; 100 if formations are all its
                ///< land.
    double land_scale, blend, amplitude;
    double circumference;
    bool has_no_snow;
    const intent *asked;
    brief_biome biomes[MOST_BIOMES];
    size_t count;
    /// Whether it is a place round the origin, and not a kind of country that is alike everywhere.
    bool is_framed;
    bool is_new; ///< Otherwise it holds what an edit adds.
    bool has_coast, has_caves;
    double unit;      ///< Units of the world for each metre along the ground.
    double reach;     ///< From the centre to the edge of the land that locations divide, in units.
    double low, high; ///< The heights that low ground is under and high ground over, once measured.
    formation formations[MOST_FORMATIONS];
    size_t formation_count;
} brief;

#define EACH_FORMATION(each, plan)                                                                 \
    for (const formation *(each) = (plan)->formations;                                             \
         (each) < (plan)->formations + (plan)->formation_count; (each)++)

#define EACH_BIOME(each, plan)                                                                     \
    for (const brief_biome *(each) = (plan)->biomes; (each) < (plan)->biomes + (plan)->count;      \
         (each)++)

/// With no share. `like` may be NULL.
brief_biome make_biome(const char *name, const piece *like);

brief default_brief(void);

/// Adds to its share if the brief has it already.
/// @return NULL if the brief is full.
brief_biome *add_biome_to(brief *plan, const char *name, const piece *like, double share);

/// The same under the piece's own name.
brief_biome *add_piece_to(brief *plan, const piece *each, double share);

/// The same for the ground that a mention asks for, as `chosen`, with its cover or its shape.
brief_biome *add_ground_to(brief *plan, const mention *each, const piece *chosen, double share);

/// Overlays take their share from the others, which sum to 100.
static inline bool is_overlay(const brief *plan, const brief_biome *biome) {
    return biome->like && biome->like->kind == PIECE_OVERLAY && plan->kind != WORLD_RING;
}

/// Whether it takes its share of the ground that rules and overlays leave.
static inline bool is_weighted(const brief *plan, const brief_biome *biome) {
    return !biome->where && !is_overlay(plan, biome);
}

/// Whether the biome is what a phrase asks for, or a kind of it.
bool biome_answers(const brief_biome *biome, const char *phrase);

/// The piece of ground that best answers a phrase, preferring one that has the tag `climate`.
/// @return NULL if none does.
const piece *choose_piece(const library *pieces, const char *phrase, world_kind kind,
                          const char *climate);

/// Where the request puts snow or ice; or AT_ANY.
location_kind place_of_snow(const brief *plan);

/// The height of the tallest biome or formation, in metres.
double top_of(const brief *plan);

/// Units of the world for each metre of the brief: along the ground, and up.
double length_unit(world_kind kind);
double height_unit(world_kind kind);

json_t *json_of_brief(const brief *plan);

#endif
