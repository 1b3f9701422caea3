// The changes that an edit is made of, and making each in a recipe's text.
#ifndef FARWOLD_PROMPT_EDIT_CHANGES_H
#define FARWOLD_PROMPT_EDIT_CHANGES_H

#include "prompt/brief.h"
#include "prompt/edit/source.h"
#include "prompt/job.h"
#include "prompt/measure.h"
#include "prompt/sections.h"

#include <string.h>

enum { MOST_CHANGES = 4 * MOST_MENTIONS };

typedef enum aspect { ASPECT_SHARE, ASPECT_HEIGHT, ASPECT_ROUGHNESS, ASPECT_SIZE } aspect;

/// The subjects that are no biome.
#define THE_SEA "sea"
#define EVERYTHING "everything"

/// What the names of biomes that lie under water hold.
#define WATER_BIOMES "sea|ocean|lake|water|shelf"

typedef struct change {
    char subject[2 * NAME_BYTES];
    char words[4 * NAME_BYTES]; ///< What asked for it.
    aspect of;
    double factor;        ///< Beside a target, only the way that it must go, or 1 for either.
    double target;        ///< The share or height that is wanted; negative if none is.
    bool is_exact;        ///< Otherwise a good part of the way will do.
    bool may_add;         ///< If the recipe has nothing of the kind.
    bool is_added;        ///< If it has next to nothing, it gets as much as of a new thing.
    bool is_optional;     ///< It only goes with another change, so its failure is no news.
    bool is_of_land;      ///< The factor is for what the sea leaves.
    const char *replaced; ///< A subject that gives up all its ground to this one; or NULL.
} change;

typedef struct change_list {
    change changes[MOST_CHANGES];
    size_t count;
} change_list;

/// A measure that the edited recipe must have.
typedef struct goal {
    change asked;
    double before, aim;
} goal;

typedef struct editor {
    prompt_job *job;
    const char *name;
    const intent *asked;
    text source;
    node *root;         ///< Of `source`.
    text biomes;        ///< The names that the recipe had at first, with bars between.
    measurement now;    ///< Of `source`, between changes.
    measurement before; ///< Of the recipe before the change that is being made.
    goal goals[2 * MOST_CHANGES];
    size_t goal_count; ///< Those of the change that is being made come last.
    bool *spared;      ///< For each biome of `before`, whether no goal is about it.
} editor;

static inline bool is_sea(const char *subject) {
    return strcmp(subject, THE_SEA) == 0;
}

static inline bool is_everything(const char *subject) {
    return strcmp(subject, EVERYTHING) == 0;
}

/// Whether the change asks only that its subject stay as it is.
static inline bool is_keeping(const change *each) {
    return each->factor == 1 && each->target < 0 && !each->replaced;
}

/// Whether all the water is lakes, so that a change to them is no change to an ocean.
bool has_only_lakes(const editor *edit);

/// Adds the changes that simple reading finds, and notes in the job what no change can do.
void read_changes(editor *edit, const intent *asked, change_list *list);

/// Revises the request that a recipe was written for, if only a new layout can do what is asked.
/// It reports the mentions that it deals with, and takes them out of `asked`.
/// @return Whether it changed the recipe.
bool revise_layout(editor *edit, intent *asked);

/// @return The entry of `resources` that a phrase names, or NULL.
const node *find_resource(const editor *edit, const char *phrase);

/// Adds the names of structures, resources and ores that no piece has, each before a bar.
void add_content_names(const editor *edit, text *names);

// Each `change` is for the mentions that pass its test. It reports the mention, and returns whether
// it is met.

bool is_about_contents(const editor *edit, const mention *each);
bool change_contents(editor *edit, const mention *each);
bool swaps_plant(const editor *edit, const mention *each);
bool swap_plant(editor *edit, const mention *each);
bool is_setting(const editor *edit, const mention *each);
bool change_setting(editor *edit, const mention *each);

/// Makes each change that does what it asks and spares the rest, and notes why any other does not.
/// @return Whether it made any.
bool apply_changes(editor *edit, const change_list *list);

/// Whether a world keeps what the change that is being made is not about.
/// @param harm Otherwise receives what it does not keep; may be NULL.
bool spares_the_rest(const editor *edit, const measurement *found, text *harm);

/// Whether two subjects have a biome in common, or are the same.
bool subjects_overlap(const editor *edit, const char *a, const char *b);

/// @return A flag for each biome, to be freed, that is set for those that a subject stands for.
bool *choose_subject(const editor *edit, const measurement *found, const char *subject);

bool has_subject(const editor *edit, const char *subject);

/// In per cent: of the world for the sea, and otherwise of the land.
double share_of_subject(const editor *edit, const measurement *found, const char *subject);

/// Takes the text if it is a valid recipe, and otherwise frees it.
bool try_text(editor *edit, text tried);

/// Reports a change, and goes back to `original` unless it is met. It owns `original`.
/// @return `is_met`.
bool report_or_undo(editor *edit, const mention *each, const char *claim, bool is_met,
                    const char *measured, text original);

text copy_text(const text *source);

/// The list that holds a biome or an overlay, and its object there.
const node *list_of_biome(const node *root, const char *name);
const node *object_of_biome(const node *root, const char *name);

/// Adds to a member of the recipe, which it first makes of `brackets` if there is none.
void append_to(text *source, const char *key, const char *brackets, const text *lines);

/// @return The recipe with the entries, which it releases.
text with_sections(const editor *edit, sections *all);

/// What additions need to know of the recipe.
brief brief_of(const editor *edit, const intent *asked);

/// A biome of a piece, which may be NULL, under a name that the recipe does not use for it.
brief_biome make_added_biome(const editor *edit, const piece *like);

/// Adds a new biome's material, tile and plant, as far as the recipe has such things.
void add_cover(const editor *edit, sections *all, const brief *plan, const brief_biome *biome);

/// Whether change_parts deals with it, and not read_changes.
bool is_addition(const mention *each);

/// Makes the additions and removals, and reports each. @return Whether it made any.
bool change_parts(editor *edit, intent *asked);

/// Sets the job's area and viewpoint.
void frame_edit(editor *edit, const intent *asked);

/// Keeps the materials that are named after a subject to its biomes, so that the ground which it
/// has lost does not still look like it.
void confine_materials(editor *edit, const char *subject);

// Each returns false if it has found no way, and then leaves the recipe as it was.

bool change_share(editor *edit, const char *subject, double wanted);
bool remove_subject(editor *edit, const char *subject);
bool add_subject(editor *edit, const char *subject, double wanted);
/// Lays the subject over all the ground of another, as an overlay.
bool cover_subject(editor *edit, const char *subject, const char *covered);
bool change_shape(editor *edit, const change *wanted);
/// Notes in the job what it did, or why not.
bool change_rivers(editor *edit, const intent *asked);

#endif
