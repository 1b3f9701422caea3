// The library of described recipe pieces: the built-in ones, and a user's.
#ifndef FARWOLD_PROMPT_LIBRARY_H
#define FARWOLD_PROMPT_LIBRARY_H

#include "prompt/location.h"
#include "prompt/words.h"

#include <jansson.h>

typedef enum piece_kind {
    PIECE_BIOME,
    PIECE_LANDFORM,
    PIECE_OVERLAY,
    PIECE_RING,
    PIECE_CLIMATE,
    PIECE_GEOGRAPHY,
    PIECE_FORMATION,
    PIECE_STRUCTURE,
    PIECE_RESOURCE,
    PIECE_THEME
} piece_kind;

/// How a formation is measured.
typedef enum formation_test {
    TEST_RISE,
    TEST_HOLLOW,
    TEST_ISLAND,
    TEST_LAKE,
    TEST_LAGOON,
    TEST_SEA,
    TEST_INLETS,
    TEST_CHANNEL
} formation_test;

typedef enum land_form {
    FORM_ROLLING,
    FORM_HILLS,
    FORM_RIDGED,
    FORM_BILLOW,
    FORM_DUNES,
    FORM_TERRACED,
    FORM_PITTED,
    FORM_SPIRES
} land_form;

/// These end with NULL.
extern const char *const PIECE_KINDS[];
extern const char *const LAND_FORMS[];

/// What shapes one biome.
typedef struct relief {
    land_form form;
    double height; ///< Per cent of the amplitude.
    double scale;  ///< In metres.
    double octaves;
    double roughness; ///< The gain, in per cent.
} relief;

typedef struct piece {
    json_t *source; ///< It owns the strings.
    piece_kind kind;
    const char *name, *description, *color, *ground, *opposite;
    char *words; ///< Phrases that ask for it, with its name.
    char *tags;  ///< Phrases for what it is a kind of.
    relief land;
    double sea;   ///< Per cent; negative if it has no say.
    double share; ///< Of an overlay.
    bool lines_shore, is_streaks;
    json_t *mix, *profile, *plant; ///< May be NULL.
    const char *rock;              ///< The colour of its cliffs; may be NULL.
    const char *single;            ///< The formation that is one of it; may be NULL.
    const char *means;             ///< More of the request, which it implies; may be NULL.
    json_t *recipe;                ///< Fragments; may be NULL.
    location_kind usual_place;
    formation_test test;
    double rise;  ///< A formation's height or depth, in metres.
    double count; ///< Of a plural that has no number.
} piece;

typedef struct library {
    piece *pieces;
    size_t count;
} library;

/// `folder` may be NULL. A piece in it replaces a built-in one of the same name.
/// Release the library even after a failure.
bool library_load(const char *folder, library *loaded);

void library_release(library *loaded);

/// @return NULL if there is none.
const piece *find_piece(const library *pieces, const char *name);

/// @return A member of a piece's `plant`, which may be NULL; or "".
static inline const char *string_of(const json_t *plant, const char *key) {
    const char *found = json_string_value(json_object_get(plant, key));
    return found ? found : "";
}

/// Whether the piece covers ground.
static inline bool is_ground(const piece *each) {
    return each->kind < PIECE_CLIMATE;
}

/// Whether the ground is flat, whatever lies beside it.
static inline bool is_level(const piece *each) {
    return is_one_of("level", each->tags);
}

static inline bool lies_in_water(const piece *structure) {
    return json_object_get(json_object_get(structure->recipe, "structure"), "habitat") != NULL;
}

/// The piece may be NULL.
static inline bool is_snowy(const piece *each) {
    return each && is_one_of(each->ground, "snow|ice");
}

/// Whether it is a landform that only its formation can cut into the ground, as canyons are.
static inline bool is_cut(const library *pieces, const piece *each) {
    return each->kind == PIECE_LANDFORM && each->single &&
           find_piece(pieces, each->single)->test == TEST_HOLLOW;
}

/// Whether the phrase asks for the piece, or for what it is a kind of.
bool piece_answers(const piece *each, const char *phrase);

/// @return The index in a list that ends with NULL, or -1.
int index_among(const char *const *choices, const char *choice);

bool is_color(const char *color);

/// Whether a file of this name in a folder of pieces is read.
bool is_piece_file(const char *name);

#endif
