// Keeps each gap in a tileset once, and words it.
#include "cli/tiled/gaps.h"

#include "prompt/text.h"
#include "render/world.h"

#include <stdatomic.h>
#include <stdlib.h>

enum { KINDS = GAP_UNMATCHED + 1, SLOT_BITS = 13, SLOTS = 1 << SLOT_BITS, MOST_PROBES = 64 };
enum { MOST_NOTES = 24 }; ///< Of each kind.

/// A hash set of each kind's keys, each plus 1.
typedef struct gap_list {
    _Atomic uint64_t keys[KINDS][SLOTS];
} gap_list;

static void gaps_add(void *user, gap_kind kind, uint64_t key) {
    gap_list *gaps = user;
    const uint64_t start = key * 0x9E3779B97F4A7C15U >> (64 - SLOT_BITS);
    for (uint64_t probe = 0; probe < MOST_PROBES; probe++) {
        _Atomic uint64_t *slot = &gaps->keys[kind][(start + probe) % SLOTS];
        uint64_t found = atomic_load(slot);
        if ((found == 0 && atomic_compare_exchange_strong(slot, &found, key + 1)) ||
            found == key + 1) {
            return;
        }
    }
}

gap_listener gaps_create(void) {
    return (gap_listener){gaps_add, check_alloc(calloc(1, sizeof(gap_list)))};
}

typedef struct gap {
    uint64_t group; ///< For a transition, its terrains, a byte each and in order.
    uint64_t key;
} gap;

static unsigned byte_at(uint64_t bytes, int index) {
    return (unsigned)(bytes >> 8 * index) & UINT8_MAX;
}

static uint64_t terrains_in(uint64_t id) {
    uint64_t all = 0;
    for (unsigned terrain = TILESET_MOST_TERRAINS; terrain > 0; terrain--) {
        bool is_there = false;
        for (int slot = 0; slot < WANG_SLOTS; slot++) {
            is_there |= byte_at(id, slot) == terrain;
        }
        all = is_there ? all << 8 | terrain : all;
    }
    return all;
}

static int compare_gaps(const void *left, const void *right) {
    const gap *a = left;
    const gap *b = right;
    return a->group != b->group ? (a->group > b->group) - (a->group < b->group)
                                : (a->key > b->key) - (a->key < b->key);
}

static size_t list_gaps(gap_list *gaps, gap_kind kind, gap *list) {
    size_t count = 0;
    for (size_t i = 0; i < SLOTS; i++) {
        const uint64_t key = gaps->keys[kind][i] - 1;
        if (key != UINT64_MAX) {
            const uint64_t group = kind == GAP_TILE     ? 0
                                   : kind == GAP_BORDER ? key
                                                        : terrains_in(key);
            list[count++] = (gap){group, key};
        }
    }
    qsort(list, count, sizeof *list, compare_gaps);
    return count;
}

static void word_transition(const tileset *set, gap_kind kind, const gap *first, size_t count,
                            text *note) {
    static const char *const slots[WANG_SLOTS] = {"top",    "top right",   "right", "bottom right",
                                                  "bottom", "bottom left", "left",  "top left"};
    text_add(note, "the tileset lacks %zu transition%s of ", count, count == 1 ? "" : "s");
    for (uint64_t rest = first->group; rest; rest >>= 8) {
        text_add(note, "%s\"%s\"",
                 rest == first->group ? ""
                 : rest >> 8          ? ", "
                                      : " and ",
                 tileset_terrain_name(set, byte_at(rest, 0)));
    }
    text_add(note, ", so %s; %s",
             kind == GAP_AVOIDED ? "borders were moved" : "some borders do not match",
             count == 1 ? "it has" : "one has");
    const char *joint = " ";
    for (int slot = 0; slot < WANG_SLOTS; slot++) {
        if (byte_at(first->key, slot)) {
            text_add(note, "%s%s %s", joint, slots[slot],
                     tileset_terrain_name(set, byte_at(first->key, slot)));
            joint = ", ";
        }
    }
}

static void print_group(const tileset *set, gap_kind kind, const gap *first, size_t count) {
    text note = {NULL, 0};
    if (kind == GAP_TILE) {
        text_add(&note, "these tiles have no art in the tileset, and are drawn as placeholders:");
        for (size_t i = 0; i < count; i++) {
            text_add(&note, "%s %s", i ? "," : "",
                     entry_name(set->world, FWL_KIND_TILE, (uint32_t)first[i].key));
        }
    } else if (kind == GAP_BORDER) {
        text_add(&note, "no terrain set has both \"%s\" and \"%s\", so their border is square",
                 entry_name(set->world, FWL_KIND_TILE, (uint32_t)(first->key >> 16)),
                 entry_name(set->world, FWL_KIND_TILE, first->key & UINT16_MAX));
    } else {
        word_transition(set, kind, first, count, &note);
    }
    fputs("note: ", stderr);
    print_text(stderr, note.bytes);
    fputc('\n', stderr);
    free(note.bytes);
}

void gaps_print(const gap_listener *listener, const tileset *set) {
    gap *list = check_alloc(calloc(SLOTS, sizeof *list));
    for (gap_kind kind = GAP_TILE; kind <= GAP_UNMATCHED; kind++) {
        const size_t count = list_gaps(listener->user, kind, list);
        size_t groups = 0;
        for (size_t first = 0, end = 0; first < count; first = end) {
            while (end < count && list[end].group == list[first].group) {
                end++;
            }
            if (++groups <= MOST_NOTES) {
                print_group(set, kind, &list[first], end - first);
            }
        }
        if (groups > MOST_NOTES) {
            print_line(stderr, "note: and so for %zu more", groups - MOST_NOTES);
        }
    }
    free(list);
}
