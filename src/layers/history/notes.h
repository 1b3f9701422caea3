// Choosing a structure's fragments and bearings, and what that costs.
#ifndef FWL_LAYERS_HISTORY_NOTES_H
#define FWL_LAYERS_HISTORY_NOTES_H

#include "layers/history/plan.h"
#include "layers/structures/plan.h"

/// The layer's state in a context: the texts of the structure that was last described.
typedef char fwl_note_texts[FWL_MAX_FRAGMENTS][FWL_NOTE_BYTES];

void fwl_list_notes(fwl_context *context, const fwl_feature *feature, fwl_list *details);

void fwl_check_notes_work(fwl_builder *builder, const void *plan, fwl_cost chunk);

#endif
