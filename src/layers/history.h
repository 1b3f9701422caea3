// A world's history: one path through the recipe's events, with its names and years.
#ifndef FWL_LAYERS_HISTORY_H
#define FWL_LAYERS_HISTORY_H

#include "base/text.h"
#include "recipe/recipe.h"
#include "recipe/story_text.h"

typedef struct fwl_happening {
    const fwl_event *event;
    int64_t year;
    const char *text;
} fwl_happening;

typedef struct fwl_story {
    const fwl_history *history;
    const char **names;    ///< What each of the history's names came to.
    fwl_names event_names; ///< Of the happenings, earliest first.
    fwl_happening *happenings;
} fwl_story;

/// If memory runs out, the arena says so.
void fwl_draw_story(const fwl_history *history, uint64_t world_stream, fwl_arena *arena,
                    fwl_story *story);

/// The values of the engine's slots.
typedef struct fwl_slot_values {
    int64_t year, distance;
    uint32_t bearing;
} fwl_slot_values;

void fwl_tell(const fwl_story *story, const char *text, const fwl_slot_values *values,
              char told[FWL_STORY_BYTES]);

#endif
