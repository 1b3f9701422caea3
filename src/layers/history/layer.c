// Reading the templates that each world's history is drawn from.
#include "layers/history/notes.h"
#include "layers/history/timeline.h"
#include "recipe/graph.h"

enum { ENGINE_SLOT_BYTES = 16 };

static const char *const EVENT_KINDS[] = {"past", "downfall", "future", NULL};

// clang-format off
#define NOTE_KEYS \
    {"text", FWL_TAKES_TEXT, FWL_KEY_REQUIRED, .summary = "With slots in braces."}, \
    {"in", FWL_TAKES_TEXTS, .summary = "The structures that it fits; by default all."}, \
    FWL_WEIGHT_KEY(fwl_note, "Its chance against the others that fit.")

static FWL_SECTION(FRAGMENT, "fragment", NOTE_KEYS);

static FWL_SECTION(BEARING, "bearing",
    NOTE_KEYS,
    {"to", FWL_TAKES_TEXT, FWL_KEY_REQUIRED, .summary = "The type of structure whose nearest it points to."});

static FWL_SECTION(EVENT, "event",
    FWL_NAME_KEY("Unique among events."),
    {"text", FWL_TAKES_TEXT, FWL_KEY_REQUIRED, .summary = "What happened, with slots in braces."},
    {"kind", FWL_TAKES_TEXT, .choices = EVENT_KINDS, .fallback = "\"past\"", FWL_INTO(fwl_event, kind), .summary = "A flag for the game."},
    {"years", FWL_TAKES_WHOLES, .maximum = 1e6, .fallback = "[1, 10]", FWL_INTO(fwl_event, years), .summary = "Since the event before."},
    {"next", FWL_TAKES_TEXTS, .summary = "The events that may follow. Each world takes one."},
    FWL_WEIGHT_KEY(fwl_event, "Its chance against the others that could follow."),
    {"fragments", FWL_TAKES_LIST, FWL_KEY_REQUIRED, .section = &FRAGMENT, .summary = "At least one log or note that tells of it."});

static FWL_SECTION(TEXTS, "texts",
    {NULL, FWL_TAKES_TEXTS, .summary = "The choices for the slot of that name."});

static FWL_SECTION(HISTORY, "history",
    {"words", FWL_TAKES_OBJECT, .section = &TEXTS, .summary = "Slots for use in names, drawn afresh at each use."},
    {"names", FWL_TAKES_OBJECT, .section = &TEXTS, .summary = "Slots for use in texts, drawn once per world."},
    {"year", FWL_TAKES_WHOLES, .minimum = -1e9, .maximum = 1e9, .fallback = "1", FWL_INTO(fwl_history, first_year), .summary = "Of the first event."},
    {"events", FWL_TAKES_LIST, FWL_KEY_REQUIRED, .section = &EVENT, .summary = "Every history starts with the first."},
    {"bearings", FWL_TAKES_LIST, .section = &BEARING, .summary = "Notes that give the way to another structure."});

static FWL_SECTION(KEYS, NULL,
    {"history", FWL_TAKES_OBJECT, .section = &HISTORY,
     .summary = "The templates from which each world draws its own."});
// clang-format on

/// The slots that one kind of text may use.
typedef struct slot_kinds {
    const fwl_names *names;
    const size_t *longest; ///< By name, in bytes.
    uint32_t engine_slots; ///< A bit for each.
    size_t most_bytes;
} slot_kinds;

/// @return The most bytes that the text can have once filled in.
static size_t check_text(fwl_builder *builder, const fwl_json *value, const slot_kinds *slots) {
    size_t bytes = 0;
    for (const char *at = value->text; *at && fwl_reader_listens(builder->reader);) {
        const fwl_text_piece piece = fwl_next_piece(at);
        const uint32_t name = fwl_names_find(slots->names, piece.slot);
        const bool is_engines = slots->engine_slots >> fwl_engine_slot(piece.slot) & 1;
        if (!piece.next || (piece.has_slot && name == FWL_NOT_FOUND && !is_engines)) {
            fwl_speller speller = {.typed = piece.slot};
            fwl_names_offer(slots->names, &speller);
            fwl_reject_at(
                builder->reader, value,
                fwl_place_in_string(value, (size_t)(at - value->text) + piece.plain_length),
                piece.next ? "unknown slot \"%s\"%s"
                           : "this brace is not closed; write {{ for a plain one",
                piece.slot, fwl_speller_hint(&speller));
            return 0;
        }
        bytes += piece.plain_length;
        if (piece.has_slot) {
            bytes += name == FWL_NOT_FOUND ? ENGINE_SLOT_BYTES : slots->longest[name];
        }
        at = piece.next;
    }
    if (bytes >= slots->most_bytes) {
        fwl_reject(builder->reader, value, "filled in, this could be over %u bytes; shorten it",
                   (unsigned)slots->most_bytes - 1);
    }
    return bytes;
}

/// Reads `words` or `names`. `slots` is what their choices may use, and becomes what they offer.
static fwl_texts *read_choices(fwl_builder *builder, const fwl_json *object, fwl_names *names,
                               slot_kinds *slots) {
    fwl_texts *lists = fwl_keep(builder, fwl_count(object), sizeof *lists);
    size_t *longest = fwl_arena_take(builder->reader->scratch, fwl_count(object), sizeof *longest);
    FWL_EACH(member, lists && longest ? object : NULL) {
        fwl_texts *list = &lists[member->index];
        fwl_names_add(names, builder->reader->arena, fwl_keep_text(builder, member->key));
        list->texts = fwl_arena_take(builder->reader->arena, member->count, sizeof *list->texts);
        if (member->count == 0) {
            fwl_reject(builder->reader, member, "list at least one choice");
        }
        FWL_EACH(choice, list->texts ? member : NULL) {
            const size_t bytes = check_text(builder, choice, slots);
            longest[member->index] =
                bytes > longest[member->index] ? bytes : longest[member->index];
            list->texts[list->count++] = fwl_keep_text(builder, choice->text);
        }
    }
    slots->names = names;
    slots->longest = longest;
    return longest ? lists : NULL;
}

/// @return The indices that a list of texts names. NULL if memory ran out.
static uint32_t *refer_all(fwl_builder *builder, const fwl_json *list, fwl_kind kind) {
    uint32_t *indices = fwl_keep(builder, fwl_count(list), sizeof *indices);
    FWL_EACH(item, indices ? list : NULL) {
        indices[item->index] = fwl_refer(builder, item, kind);
    }
    return indices;
}

static fwl_note *read_notes(fwl_builder *builder, const fwl_json *list, const slot_kinds *slots) {
    fwl_note *notes = fwl_arena_take(builder->reader->arena, fwl_count(list), sizeof *notes);
    FWL_EACH(object, notes ? list : NULL) {
        const fwl_json *hosts = fwl_member(object, "in");
        fwl_note *note = &notes[object->index];
        check_text(builder, fwl_member(object, "text"), slots);
        note->text = fwl_text_of(builder, object, "text");
        fwl_read_keys(&FRAGMENT, object, note);
        note->host_count = fwl_count(hosts);
        note->hosts = refer_all(builder, hosts, FWL_KIND_STRUCTURE);
        note->target = fwl_refer(builder, fwl_member(object, "to"), FWL_KIND_STRUCTURE);
        FWL_EACH(host, note->hosts ? hosts : NULL) {
            const uint32_t index = note->hosts[host->index];
            if (index != FWL_NOT_FOUND &&
                fwl_structure_type(builder->recipe, index)->fragments.high == 0) {
                fwl_reject(builder->reader, host,
                           "\"%s\" holds no fragments; give it \"fragments\"", host->text);
            }
        }
    }
    return notes;
}

static void read_event(fwl_builder *builder, const fwl_json *object, const slot_kinds *slots,
                       fwl_event *event) {
    static const uint32_t kind_flags[] = {0, FWL_ENTRY_DOWNFALL, FWL_ENTRY_FUTURE};
    const fwl_json *next = fwl_member(object, "next");
    const fwl_json *fragments = fwl_member(object, "fragments");
    check_text(builder, fwl_member(object, "text"), slots);
    fwl_read_keys(&EVENT, object, event);
    *fwl_entry_of(builder->recipe, FWL_KIND_EVENT, object->index) =
        (fwl_definition){.place = object->place,
                         .flags = kind_flags[event->kind],
                         .text = fwl_text_of(builder, object, "text")};
    event->stream = fwl_stream_id(FWL_STREAM_EVENT, fwl_member(object, "name")->text);
    event->next_count = fwl_count(next);
    event->next = refer_all(builder, next, FWL_KIND_EVENT);
    event->fragment_count = fragments->count;
    event->fragments = read_notes(builder, fragments, slots);
    if (fragments->count == 0) {
        fwl_reject(builder->reader, fragments,
                   "an event needs a fragment, or no player could learn of it");
    }
}

static uint32_t next_event(const void *user, uint32_t event, uint32_t n) {
    const fwl_event *own = &((const fwl_history *)user)->events[event];
    return n < own->next_count ? own->next[n] : FWL_NOT_FOUND;
}

static void check_order(fwl_builder *builder, const fwl_json *events, const fwl_history *history) {
    const fwl_names *names = &builder->recipe->catalogs[FWL_KIND_EVENT].names;
    fwl_cycle cycle;
    const uint32_t *order = fwl_order_graph(builder->reader, names, next_event, history, &cycle);
    if (cycle.start != FWL_NOT_FOUND) {
        fwl_reject(builder->reader, fwl_find_named(events, names->names[cycle.start]),
                   "an event follows from itself: %s", cycle.text);
    }
    // The walk starts at the first event, so all that it can reach are ordered before it.
    bool reached = true;
    for (uint32_t n = 0; order && n < names->count; n++) {
        if (!reached) {
            fwl_warn(builder->reader, fwl_find_named(events, names->names[order[n]]),
                     "no chain of \"next\" leads here from the first event, so this never happens");
        }
        reached &= order[n] != 0;
    }
}

static void read_layer(fwl_builder *builder, const fwl_json *object, void *plan) {
    fwl_history *history = plan;
    const fwl_json *events = fwl_member(object, "events");
    const fwl_json *bearings = fwl_member(object, "bearings");
    history->events = fwl_keep(builder, events->count, sizeof(fwl_event));
    // Words have no slots.
    slot_kinds slots = {&(fwl_names){0}, &(size_t){0}, 0, FWL_NAME_BYTES};
    history->words = history->events ? read_choices(builder, fwl_member(object, "words"),
                                                    &history->word_names, &slots)
                                     : NULL;
    history->patterns =
        history->words ? read_choices(builder, fwl_member(object, "names"), &history->names, &slots)
                       : NULL;
    if (!history->patterns) {
        return;
    }
    fwl_read_keys(&HISTORY, object, history);
    FWL_EACH(event, events) {
        fwl_read_label(builder, FWL_KIND_EVENT, fwl_member(event, "name"));
    }
    slots.most_bytes = FWL_NOTE_BYTES;
    slots.engine_slots = 1 << FWL_SLOT_YEAR;
    FWL_EACH(event, fwl_reader_starved(builder->reader) ? NULL : events) {
        read_event(builder, event, &slots, &history->events[event->index]);
    }
    slots.engine_slots = 1 << FWL_SLOT_DISTANCE | 1 << FWL_SLOT_BEARING | 1 << FWL_SLOT_DIRECTION;
    history->bearing_count = fwl_count(bearings);
    history->bearings = read_notes(builder, bearings, &slots);
    if (!fwl_reader_failed(builder->reader)) {
        check_order(builder, events, history);
    }
}

static void *create_texts(fwl_context *context, const void *plan) {
    (void)plan;
    return fwl_arena_take_buffer(&context->arena, 1, sizeof(fwl_note_texts));
}

const fwl_layer fwl_history_layer = {
    .name = "history",
    .switch_key = "history",
    .keys = &KEYS,
    .reads = {&fwl_structures_layer},
    .reach = "for a bearing, the structures within four of its target's spacings",
    .check_work = fwl_check_notes_work,
    .plan_bytes = sizeof(fwl_history),
    .read = read_layer,
    .create_for_world = fwl_draw_timeline,
    .create_for_context = create_texts,
    .add_details = fwl_list_notes,
};
