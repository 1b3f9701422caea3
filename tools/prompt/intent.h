// The parts of a request: things, with their amounts or counts, locations and degrees. Simple
// reading and a model both give these, and a new world and an edit are both made from them.
#ifndef FARWOLD_PROMPT_INTENT_H
#define FARWOLD_PROMPT_INTENT_H

#include "prompt/library.h"

#include <string.h>

enum { MOST_MENTIONS = 48 };

typedef enum world_kind { WORLD_TERRAIN, WORLD_TILES, WORLD_RING } world_kind;

typedef enum amount {
    AMOUNT_UNSAID,
    AMOUNT_NONE,
    AMOUNT_FEW,
    AMOUNT_SOME,
    AMOUNT_LOTS,
    AMOUNT_MOST,
    AMOUNT_ALL,
    AMOUNT_EXACT
} amount;

/// The degree of "more" and of "add".
#define USUAL_MORE 0.7

/// What is said of one thing. Each factor is a power of two, so 0 is no change. Beside a
/// percentage or a top, a factor only says which way the change must go.
typedef struct degrees {
    amount how_much;
    double percent; ///< For AMOUNT_EXACT.
    double more, height, roughness, size;
    double top;    ///< The height that its highest ground is to have, or 0.
    bool is_exact; ///< The factors were given as numbers.
    bool is_added; ///< "Add", which asks for more only of what is there already.
    bool is_kept;  ///< It is to stay as it is.
} degrees;

typedef enum topic {
    TOPIC_GROUND,
    TOPIC_CLIMATE,
    TOPIC_GEOGRAPHY,
    TOPIC_SEA,
    TOPIC_LAND,
    TOPIC_RIVERS,
    TOPIC_THEME,
    // These are laid on the ground, whatever it is.
    TOPIC_FORMATION,
    TOPIC_STRUCTURE,
    TOPIC_RESOURCE,
    TOPIC_ROADS,
    TOPIC_CAVES,
    TOPIC_PLANTS,
    TOPIC_WORLD ///< Only in an edit.
} topic;

#define RIVER_PHRASES "river|stream|creek|brook|waterway|riverside|tributary|rapids"
#define SHORE_PHRASES "coast|coastline|shore|shoreline|seaside|lakeshore|seashore"

typedef struct mention {
    char phrase[2 * NAME_BYTES];
    topic about;
    degrees said;
    int count;        ///< 0 if it was not counted. A singular is 1.
    bool is_definite; ///< "The".
    bool has_article; ///< "A", or a number.
    bool is_modifier; ///< Of other ground or of caves, as in "rocky desert".
    uint32_t tint;    ///< The colour that a ground is to have, as 0xRRGGBB; or 0.
    location where;
    const piece *like;             ///< Of a formation, a structure or a resource.
    const piece *cover, *shape;    ///< The biome on a landform, and the landform under a biome.
    bool is_implied;               ///< By another part, so it yields to what is said outright.
    char replaced[2 * NAME_BYTES]; ///< In an edit, the thing whose place it takes; or empty.
    char words[4 * NAME_BYTES];    ///< Its clause, as it was typed.
} mention;

typedef struct intent {
    char kind_words[4 * NAME_BYTES];  ///< What named the kind of world; or empty.
    char whole_words[4 * NAME_BYTES]; ///< What gave `whole` or `top`; or empty.
    char size_words[4 * NAME_BYTES];  ///< What gave `circumference` or the whole's size; or empty.
    world_kind kind;
    mention mentions[MOST_MENTIONS];
    size_t count;
    mention rivers;       ///< Not among the mentions. Its phrase is empty if they are not named.
    degrees whole;        ///< What is said of no one thing.
    double top;           ///< The highest ground asked for, in units; or 0.
    double circumference; ///< Or 0.
    text wanted;          ///< The words that are not negated, for retrieval.
    text hints;           ///< Those of them that are unknown, and say nothing against a thing.
    json_t *skipped;      ///< Unknown words and clauses that a model is not asked about.
    json_t *unknown;      ///< The clauses that were not understood.
} intent;

#define EACH_MENTION(each, asked)                                                                  \
    for (const mention *(each) = (asked)->mentions; (each) < (asked)->mentions + (asked)->count;   \
         (each)++)

#define EACH_PART(each, asked)                                                                     \
    for (mention * (each) = (asked)->mentions; (each) < (asked)->mentions + (asked)->count;        \
         (each)++)

static inline bool names_nothing(const intent *asked) {
    return asked->count == 0 && !asked->rivers.phrase[0];
}

static inline bool is_wanted(const mention *each) {
    return each->said.how_much != AMOUNT_NONE && !each->said.is_kept;
}

static inline bool is_content(const mention *each) {
    return each->about >= TOPIC_FORMATION && each->about <= TOPIC_PLANTS;
}

static inline bool is_wanted_ground(const mention *each) {
    return each->about == TOPIC_GROUND && each->said.how_much != AMOUNT_NONE;
}

/// Whether one is wanted that passes a test, which may be NULL.
static inline bool has_formation(const intent *asked, bool (*test)(const piece *)) {
    bool found = false;
    EACH_MENTION(each, asked) {
        found |= each->about == TOPIC_FORMATION && is_wanted(each) && each->like &&
                 (!test || test(each->like));
    }
    return found;
}

static inline void make_formation(mention *each, const piece *like) {
    each->about = TOPIC_FORMATION;
    each->like = like;
}

static inline void relate(mention *each, location_kind how, const mention *anchor) {
    each->where.is = how;
    memcpy(each->where.anchors[0], anchor->phrase, sizeof anchor->phrase);
}

/// Whether it is a climate that lays materials over all ground, as winter does.
static inline bool is_cover(const mention *each) {
    return each->about == TOPIC_CLIMATE && is_wanted(each) && !each->where.is && each->like &&
           json_object_get(each->like->recipe, "materials");
}

/// Whether it asks for ground that shares the land with other ground, as a beach or a grove does
/// not.
static inline bool is_broad_ground(const mention *each) {
    return is_wanted_ground(each) && !each->is_modifier &&
           !(each->like && (each->like->lines_shore || each->like->kind == PIECE_OVERLAY));
}

#endif
