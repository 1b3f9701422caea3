// A list of distinct names that finds each one's index.
#include "base/names.h"

#include "base/hash.h"

bool fwl_names_create(fwl_names *names, fwl_arena *arena, uint32_t capacity) {
    uint32_t slot_count = 1;
    while (slot_count <= 2 * capacity) {
        slot_count *= 2;
    }
    *names = (fwl_names){.names = fwl_arena_take(arena, capacity, sizeof(const char *)),
                         .slot_mask = slot_count - 1};
    names->slots = fwl_arena_take(arena, slot_count, sizeof(uint32_t));
    return names->names && names->slots;
}

/// @return The slot that holds the name, or the empty one where it would go.
static uint32_t slot_of(const fwl_names *names, const char *name) {
    uint32_t slot = (uint32_t)fwl_hash_text(0, name) & names->slot_mask;
    while (names->slots[slot] && strcmp(names->names[names->slots[slot] - 1], name) != 0) {
        slot = (slot + 1) & names->slot_mask;
    }
    return slot;
}

void fwl_names_add(fwl_names *names, const char *name) {
    const uint32_t slot = slot_of(names, name);
    names->names[names->count++] = name;
    names->slots[slot] = names->count;
}

uint32_t fwl_names_find(const fwl_names *names, const char *name) {
    return names->slots[slot_of(names, name)] - 1;
}

void fwl_names_offer(const fwl_names *names, fwl_speller *speller) {
    for (uint32_t i = 0; i < names->count; i++) {
        fwl_speller_offer(speller, names->names[i]);
    }
}
