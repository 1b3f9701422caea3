// Drawing a world's history, and filling in its texts.
#include "layers/history/timeline.h"

#include "pipeline/features.h"

static void write_slot(const fwl_timeline *timeline, const char *slot,
                       const fwl_slot_values *values, fwl_writer *writer) {
    static const char *const directions[] = {"north", "north-east", "east", "south-east",
                                             "south", "south-west", "west", "north-west"};
    const uint32_t name = fwl_names_find(&timeline->history->names, slot);
    const uint32_t engine_slot = fwl_engine_slot(slot);
    if (name != FWL_NOT_FOUND) {
        fwl_write(writer, "%s", timeline->names[name]);
    } else if (engine_slot == FWL_SLOT_DIRECTION) {
        fwl_write(writer, "%s", directions[(2 * values->bearing + 45) / 90 % 8]);
    } else {
        const int64_t numbers[] = {values->year, values->distance, values->bearing};
        fwl_write(writer, "%lld", (long long)numbers[engine_slot % FWL_SLOT_DIRECTION]);
    }
}

void fwl_fill_slots(const fwl_timeline *timeline, const char *text, const fwl_slot_values *values,
                    char told[FWL_NOTE_BYTES]) {
    fwl_writer writer = {told, FWL_NOTE_BYTES, 0};
    told[0] = 0;
    while (text && *text) {
        const fwl_text_piece piece = fwl_next_piece(text);
        fwl_write(&writer, "%.*s", (int)piece.plain_length, text);
        if (piece.has_slot) {
            write_slot(timeline, piece.slot, values, &writer);
        }
        text = piece.next;
    }
}

static const char *choose(const fwl_texts *choices, fwl_rng *rng) {
    return choices->texts[fwl_random_int(rng, 0, (int32_t)choices->count - 1)];
}

static void make_name(const fwl_history *history, uint32_t name, fwl_rng *rng,
                      char made[FWL_NAME_BYTES]) {
    fwl_writer writer = {made, FWL_NAME_BYTES, 0};
    made[0] = 0;
    for (const char *text = choose(&history->patterns[name], rng); text && *text;) {
        const fwl_text_piece piece = fwl_next_piece(text);
        fwl_write(&writer, "%.*s", (int)piece.plain_length, text);
        if (piece.has_slot) {
            fwl_write(
                &writer, "%s",
                choose(&history->words[fwl_names_find(&history->word_names, piece.slot)], rng));
        }
        text = piece.next;
    }
}

static void draw_names(fwl_timeline *timeline, uint64_t world_stream, fwl_arena *arena) {
    enum { TRIES = 8 };
    const fwl_history *history = timeline->history;
    for (uint32_t n = 0; n < history->names.count && !arena->exhausted; n++) {
        fwl_rng rng = {.stream = fwl_hash_text(fwl_hash(world_stream, FWL_STREAM_NAME),
                                               history->names.names[n])};
        char made[FWL_NAME_BYTES];
        // Two people of one name would read as one.
        bool is_taken = true;
        for (uint32_t tries = 0; is_taken && tries < TRIES; tries++) {
            make_name(history, n, &rng, made);
            is_taken = false;
            for (uint32_t earlier = 0; earlier < n; earlier++) {
                is_taken |= strcmp(timeline->names[earlier], made) == 0;
            }
        }
        timeline->names[n] = fwl_arena_copy_text(arena, made, strlen(made));
    }
}

/// @return FWL_NOT_FOUND at the end of the path.
static uint32_t draw_next(const fwl_history *history, const fwl_event *event, fwl_rng *rng) {
    double total = 0;
    for (uint32_t n = 0; n < event->next_count; n++) {
        total += history->events[event->next[n]].weight;
    }
    double left = fwl_random(rng, 0, total);
    uint32_t next = FWL_NOT_FOUND;
    for (uint32_t n = 0; n < event->next_count && left >= 0; n++) {
        next = event->next[n];
        left -= history->events[next].weight;
    }
    return next;
}

void *fwl_draw_timeline(fwl_world *world, const void *plan) {
    const fwl_history *history = plan;
    const fwl_catalog *all = &world->recipe->catalogs[FWL_KIND_EVENT];
    fwl_catalog *own = &world->catalogs[FWL_KIND_EVENT];
    fwl_arena *arena = &world->arena;
    fwl_timeline *timeline = fwl_arena_take(arena, 1, sizeof *timeline);
    if (!timeline) {
        return NULL;
    }
    timeline->history = history;
    timeline->names = fwl_arena_take(arena, history->names.count, sizeof *timeline->names);
    timeline->events = fwl_arena_take(arena, all->names.count, sizeof *timeline->events);
    *own = (fwl_catalog){.entries = fwl_arena_take(arena, all->names.count, sizeof *own->entries)};
    draw_names(timeline, world->stream, arena);
    fwl_slot_values values = {0};
    for (uint32_t index = 0; index < all->names.count && !arena->exhausted;) {
        const fwl_event *event = &history->events[index];
        fwl_definition *entry = &own->entries[own->names.count];
        fwl_rng rng = {.stream = fwl_hash(world->stream, event->stream)};
        char told[FWL_NOTE_BYTES];
        values.year += fwl_random_count(&rng, index == 0 ? history->first_year : event->years);
        *entry = all->entries[index];
        fwl_fill_slots(timeline, entry->text, &values, told);
        entry->text = fwl_arena_copy_text(arena, told, strlen(told));
        entry->value = (double)values.year;
        timeline->events[own->names.count] = index;
        fwl_names_add(&own->names, arena, all->names.names[index]);
        index = draw_next(history, event, &rng);
    }
    return timeline;
}
