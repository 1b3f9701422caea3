// The texts of a history, whose slots are names in braces. Two opening braces stand for one.
#ifndef FWL_LAYERS_HISTORY_SLOTS_H
#define FWL_LAYERS_HISTORY_SLOTS_H

#include "layers/history/plan.h"

#include <string.h>

/// Slots that the engine fills. Events have the first; bearings, the others.
enum { FWL_SLOT_YEAR, FWL_SLOT_DISTANCE, FWL_SLOT_BEARING, FWL_SLOT_DIRECTION, FWL_SLOT_COUNT };

static inline uint32_t fwl_engine_slot(const char *name) {
    static const char *const names[FWL_SLOT_COUNT] = {"year", "distance", "bearing", "direction"};
    uint32_t slot = 0;
    while (slot < FWL_SLOT_COUNT && strcmp(names[slot], name) != 0) {
        slot++;
    }
    return slot;
}

/// A stretch of plain text, and the slot after it.
typedef struct fwl_text_piece {
    size_t plain_length;
    bool has_slot;
    char slot[FWL_NAME_BYTES];
    const char *next; ///< NULL if a brace is not closed.
} fwl_text_piece;

static inline fwl_text_piece fwl_next_piece(const char *text) {
    fwl_text_piece piece = {.plain_length = strcspn(text, "{")};
    const char *brace = text + piece.plain_length;
    if (!brace[0] || brace[1] == '{') {
        piece.plain_length += brace[0] != 0;
        piece.next = brace[0] ? brace + 2 : brace;
        return piece;
    }
    const size_t length = strcspn(brace + 1, "}");
    if (brace[1 + length] && length < sizeof piece.slot) {
        memcpy(piece.slot, brace + 1, length);
        piece.has_slot = true;
        piece.next = brace + length + 2;
    }
    return piece;
}

#endif
