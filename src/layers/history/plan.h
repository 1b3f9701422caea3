// The layer of history: the templates that each world draws its own from.
#ifndef FWL_LAYERS_HISTORY_PLAN_H
#define FWL_LAYERS_HISTORY_PLAN_H

#include "pipeline/layer.h"

/// Of a name, and of any text, once filled in and with the final zero.
enum { FWL_NAME_BYTES = 128, FWL_NOTE_BYTES = 4096 };

typedef struct fwl_texts {
    uint32_t count;
    const char **texts;
} fwl_texts;

/// A fragment of the history, or a bearing.
typedef struct fwl_note {
    const char *text;
    double weight;
    uint32_t host_count; ///< 0 if it fits any structure.
    uint32_t *hosts;
    uint32_t target; ///< For a bearing.
} fwl_note;

typedef struct fwl_event {
    uint32_t kind;
    uint64_t stream;
    double weight;
    fwl_interval years;
    uint32_t next_count;
    uint32_t *next;
    uint32_t fragment_count;
    fwl_note *fragments;
} fwl_event;

typedef struct fwl_history {
    fwl_names word_names, names;
    fwl_texts *words;
    fwl_texts *patterns; ///< By name.
    fwl_event *events;
    fwl_interval first_year;
    uint32_t bearing_count;
    fwl_note *bearings;
} fwl_history;

extern const fwl_layer fwl_history_layer;

#endif
