// Drawing a world's history, and filling in its texts.
#include "layers/history.h"

#include "base/dice.h"

static void write_slot(const fwl_story *story, const char *slot, const fwl_slot_values *values,
                       fwl_writer *writer) {
    static const char *const directions[] = {"north", "north-east", "east", "south-east",
                                             "south", "south-west", "west", "north-west"};
    const uint32_t name = fwl_names_find(&story->history->names, slot);
    const uint32_t engine_slot = fwl_engine_slot(slot);
    if (name != FWL_NOT_FOUND) {
        fwl_write(writer, "%s", story->names[name]);
    } else if (engine_slot == FWL_SLOT_DIRECTION) {
        fwl_write(writer, "%s", directions[(2 * values->bearing + 45) / 90 % 8]);
    } else {
        const int64_t numbers[] = {values->year, values->distance, values->bearing};
        fwl_write(writer, "%lld", (long long)numbers[engine_slot % FWL_SLOT_DIRECTION]);
    }
}

void fwl_tell(const fwl_story *story, const char *text, const fwl_slot_values *values,
              char told[FWL_STORY_BYTES]) {
    fwl_writer writer = {told, FWL_STORY_BYTES, 0};
    told[0] = 0;
    while (text && *text) {
        const fwl_story_piece piece = fwl_next_piece(text);
        fwl_write(&writer, "%.*s", (int)piece.plain_length, text);
        if (piece.has_slot) {
            write_slot(story, piece.slot, values, &writer);
        }
        text = piece.next;
    }
}

static const char *choose(const fwl_texts *choices, fwl_dice *dice) {
    return choices->texts[fwl_roll_whole(dice, 0, (int32_t)choices->count - 1)];
}

static void make_name(const fwl_history *history, uint32_t name, fwl_dice *dice,
                      char made[FWL_NAME_BYTES]) {
    fwl_writer writer = {made, FWL_NAME_BYTES, 0};
    made[0] = 0;
    for (const char *text = choose(&history->patterns[name], dice); text && *text;) {
        const fwl_story_piece piece = fwl_next_piece(text);
        fwl_write(&writer, "%.*s", (int)piece.plain_length, text);
        if (piece.has_slot) {
            fwl_write(
                &writer, "%s",
                choose(&history->words[fwl_names_find(&history->word_names, piece.slot)], dice));
        }
        text = piece.next;
    }
}

static void draw_names(fwl_story *story, uint64_t world_stream, fwl_arena *arena) {
    enum { TRIES = 8 };
    const fwl_history *history = story->history;
    for (uint32_t n = 0; n < history->names.count && !arena->exhausted; n++) {
        fwl_dice dice = {.stream = fwl_hash_text(fwl_hash(world_stream, FWL_STREAM_NAME),
                                                 history->names.names[n])};
        char made[FWL_NAME_BYTES];
        // Two people of one name would read as one.
        bool is_taken = true;
        for (uint32_t tries = 0; is_taken && tries < TRIES; tries++) {
            make_name(history, n, &dice, made);
            is_taken = false;
            for (uint32_t earlier = 0; earlier < n; earlier++) {
                is_taken |= strcmp(story->names[earlier], made) == 0;
            }
        }
        story->names[n] = fwl_arena_copy_text(arena, made, strlen(made));
    }
}

/// @return FWL_NOT_FOUND at the end of the path.
static uint32_t draw_next(const fwl_history *history, const fwl_event *event, fwl_dice *dice) {
    double total = 0;
    for (uint32_t n = 0; n < event->next_count; n++) {
        total += history->events[event->next[n]].weight;
    }
    double left = fwl_roll(dice, 0, total);
    uint32_t next = FWL_NOT_FOUND;
    for (uint32_t n = 0; n < event->next_count && left >= 0; n++) {
        next = event->next[n];
        left -= history->events[next].weight;
    }
    return next;
}

void fwl_draw_story(const fwl_history *history, uint64_t world_stream, fwl_arena *arena,
                    fwl_story *story) {
    const uint32_t most = history->event_names.count;
    story->history = history;
    story->names = fwl_arena_take(arena, history->names.count, sizeof *story->names);
    story->happenings = fwl_arena_take(arena, most, sizeof *story->happenings);
    fwl_names_create(&story->event_names, arena, most);
    draw_names(story, world_stream, arena);
    fwl_slot_values values = {0};
    for (uint32_t index = 0; index < most && !arena->exhausted;) {
        const fwl_event *event = &history->events[index];
        const fwl_interval years = index == 0 ? history->first_year : event->years;
        fwl_dice dice = {.stream = fwl_hash(world_stream, event->stream)};
        char told[FWL_STORY_BYTES];
        values.year += fwl_roll_whole(&dice, (int32_t)years.low, (int32_t)years.high);
        fwl_tell(story, event->entry.text, &values, told);
        story->happenings[story->event_names.count] =
            (fwl_happening){event, values.year, fwl_arena_copy_text(arena, told, strlen(told))};
        fwl_names_add(&story->event_names, history->event_names.names[index]);
        index = draw_next(history, event, &dice);
    }
}
