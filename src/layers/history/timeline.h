// A world's history: one path through the recipe's events, with its names and years.
#ifndef FWL_LAYERS_HISTORY_TIMELINE_H
#define FWL_LAYERS_HISTORY_TIMELINE_H

#include "layers/history/slots.h"

/// The layer's state in a world. The world's entries have the events' years and texts.
typedef struct fwl_timeline {
    const fwl_history *history;
    const char **names; ///< What each of the history's names came to.
    uint32_t *events;   ///< Those that happen, earliest first.
} fwl_timeline;

void *fwl_draw_timeline(fwl_world *world, const void *plan);

/// The values of the engine's slots.
typedef struct fwl_slot_values {
    int64_t year, distance;
    uint32_t bearing;
} fwl_slot_values;

void fwl_fill_slots(const fwl_timeline *timeline, const char *text, const fwl_slot_values *values,
                    char told[FWL_NOTE_BYTES]);

#endif
