// A list of distinct names that finds each one's index.
#include "base/names.h"

#include "base/assert.h"
#include "base/hash.h"

/// @return The slot that holds the name, or the empty one where it would go.
static uint32_t slot_of(const fwl_names *names, const char *name) {
    uint32_t slot = (uint32_t)fwl_hash_text(0, name) & names->slot_mask;
    while (names->slots[slot] && strcmp(names->names[names->slots[slot] - 1], name) != 0) {
        slot = (slot + 1) & names->slot_mask;
    }
    return slot;
}

static void insert(fwl_names *names, const char *name) {
    FWL_ASSERT(2 * names->count < names->slot_mask);
    const uint32_t slot = slot_of(names, name);
    names->names[names->count++] = name;
    names->slots[slot] = names->count;
}

bool fwl_names_add(fwl_names *names, fwl_arena *arena, const char *name) {
    const uint32_t capacity = fwl_next_capacity(names->count);
    if (capacity > 0) {
        fwl_names larger = {.names = fwl_arena_take(arena, capacity, sizeof(const char *)),
                            .slot_mask = 2 * capacity - 1};
        larger.slots = fwl_arena_take(arena, 2 * (size_t)capacity, sizeof(uint32_t));
        if (arena->exhausted) {
            return false;
        }
        for (uint32_t n = 0; n < names->count; n++) {
            insert(&larger, names->names[n]);
        }
        *names = larger;
    }
    insert(names, name);
    return true;
}

uint32_t fwl_names_find(const fwl_names *names, const char *name) {
    return names->count == 0 ? FWL_NOT_FOUND : names->slots[slot_of(names, name)] - 1;
}

void fwl_names_offer(const fwl_names *names, fwl_speller *speller) {
    for (uint32_t i = 0; i < names->count; i++) {
        fwl_speller_offer(speller, names->names[i]);
    }
}
