// The entries that parts add to a recipe, gathered by the key that they go under. A new recipe is
// made of them, and an edit appends them.
#ifndef FARWOLD_PROMPT_SECTIONS_H
#define FARWOLD_PROMPT_SECTIONS_H

#include "prompt/brief.h"

typedef enum section {
    SECTION_FIELDS,
    SECTION_BIOMES,
    SECTION_OVERLAYS,
    SECTION_MATERIALS,
    SECTION_TILES,
    SECTION_STRUCTURES,
    SECTION_ROADS,
    SECTION_RESOURCES,
    SECTION_ORES, ///< Within `caves`.
    SECTION_COUNT
} section;

extern const char *const SECTION_KEYS[SECTION_COUNT];

/// Starts zeroed.
typedef struct sections {
    text entries[SECTION_COUNT];
    text caves; ///< Its members but for the ores; empty if there are none.
    text more;  ///< Other members of the recipe, each after a comma.
} sections;

/// What the placeholders in a piece's fragments stand for.
typedef struct binding {
    const char *name;       ///< $
    const char *before;     ///< $in
    double radius, rise;    ///< $r and $h
    double stretch;         ///< A factor for the lengths in noises and warps.
    const formation *owner; ///< For $x and $y, and for paths and circles; may be NULL.
    double reach;
    int nth;
} binding;

/// Starts an entry, after a comment unless that is NULL.
/// @return The text to add it to.
text *next_entry(sections *all, section key, const char *comment);

bool has_entry(const sections *all, section key, const char *name);

/// Adds a JSON value on one line, with its placeholders filled in.
void add_fragment(text *into, json_t *value, const binding *bound);

/// Adds an object's members, each after a comma.
void add_members(text *into, json_t *object, const binding *bound);

/// Adds a piece's `fields`, `materials` or `tiles`, but for those that are there already.
void add_fragments(sections *all, section key, const piece *each, const binding *bound);

/// Adds each section from `first` to `last` that has entries, as a member after a comma.
void write_sections(const sections *all, section first, section last, text *recipe);

/// Adds `caves` likewise.
void write_caves(const sections *all, text *recipe);

void sections_release(sections *all);

#endif
