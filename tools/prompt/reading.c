// A model only names parts, from lists. Its instructions and examples never vary, so that a server
// can cache them.
#include "prompt/reading.h"

#include "prompt/parser.h"
#include "prompt/retrieval.h"
#include "prompt/schema.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_ANSWERED = 3, MOST_SHOWN = 4 };

static const char NOTHING[] = "nothing";
static const char *const OTHER_THINGS[] = {"sea",    "rivers",    "roads",          "caves",
                                           "plants", "flat_land", "top_down_tiles", "side_view",
                                           NOTHING,  NULL};
static const char *const AMOUNTS[] = {"some", "no",    "one",     "two",    "three", "four",
                                      "five", "a few", "lots of", "mostly", NULL};

static const char DENIALS[] =
    "no|not|t|never|nothing|none|without|free|less|ban|hate|dislike|ditch|skip|forget|lose|scrap|"
    "rid|avoid|remove|stink|lack|absent|unwanted|forbid|sick|tired";
static const char PLACES[] = "north|south|east|west|northern|southern|eastern|western|centre|"
                             "center|middle|edge|pole|coast|shore|sea|inland|top|high|low";

static const char INSTRUCTIONS[] =
    "A program turns requests into game maps, but cannot read some phrases. Say what each of those "
    "asks the map to have, as JSON on one line. Choose the nearest thing from the list. Leave out "
    "what is only mood or story, and what the program has read already. Give a place only if the "
    "phrase "
    "does.\nThings:";

static const char *const EXAMPLES[][2] = {
    {"Request: a swamp for my horror game\nRead already: swamp\nPhrases: for my horror game",
     "{\"parts\":[]}"},
    {"Request: like Kansas, and I hate trees\nRead already:\nPhrases: like Kansas; I hate trees",
     "{\"parts\":[{\"words\":\"like "
     "Kansas\",\"thing\":\"plains\",\"amount\":\"mostly\",\"place\":\"anywhere\"},"
     "{\"words\":\"I hate "
     "trees\",\"thing\":\"forest\",\"amount\":\"no\",\"place\":\"anywhere\"}]}"},
    {"Request: moors, where a lord's seat broods up top\nRead already: moors\nPhrases: where a "
     "lord's seat broods up top",
     "{\"parts\":[{\"words\":\"where a lord's seat broods up "
     "top\",\"thing\":\"castle\",\"amount\":\"one\",\"place\":\"on high ground\"}]}"}};

/// The singular of a piece is reached through its amount.
static bool is_offered(const library *pieces, const piece *each) {
    bool is_singular = false;
    for (const piece *other = pieces->pieces; other < pieces->pieces + pieces->count; other++) {
        is_singular |= other->single && strcmp(other->single, each->name) == 0;
    }
    return !is_singular && each->kind != PIECE_RING && each->kind != PIECE_THEME;
}

static json_t *list_things(const library *pieces) {
    json_t *things = check_alloc(json_array());
    for (const piece *each = pieces->pieces; each < pieces->pieces + pieces->count; each++) {
        if (is_offered(pieces, each)) {
            note(things, "%s", each->name);
        }
    }
    for (size_t n = 0; OTHER_THINGS[n]; n++) {
        note(things, "%s", OTHER_THINGS[n]);
    }
    return things;
}

json_t *parts_schema(const library *pieces, const json_t *phrases) {
    const char *places[AT_IN + 1] = {NULL};
    memcpy((void *)places, (const void *)LOCATIONS, AT_IN * sizeof *places);
    json_t *part =
        json_pack("{s:{s:s, s:o}, s:{s:s, s:o}, s:o, s:o}", "words", "type", "string", "enum",
                  json_deep_copy(phrases), "thing", "type", "string", "enum", list_things(pieces),
                  "amount", choice_schema(AMOUNTS), "place", choice_schema(places));
    return strict_object(json_pack("{s:o}", "parts", list_schema(part, 0, MOST_ANSWERED)));
}

static void add_list(text *into, const json_t *list, const char *separator) {
    for (size_t n = 0; n < json_array_size(list); n++) {
        text_add(into, "%s %s", n ? separator : "", json_string_value(json_array_get(list, n)));
    }
}

static bool retrieve(prompt_job *job, const intent *asked) {
    double *scores = score_by_words(job->pieces, asked->hints.bytes);
    const bool ok = !job->embeddings ||
                    add_embedding_scores(job->embeddings, job->pieces, job->request, scores);
    for (const piece *best = NULL; ok && json_array_size(job->retrieved) < MOST_SHOWN &&
                                   (best = take_best(job->pieces, scores));) {
        if (is_offered(job->pieces, best)) {
            note(job->retrieved, "%s", best->name);
        }
    }
    free(scores);
    return ok;
}

static bool start_conversation(prompt_job *job, const intent *asked, conversation *chat) {
    *chat =
        (conversation){.server = job->chat, .schema = parts_schema(job->pieces, asked->unknown)};
    text message = {0};
    json_t *things = list_things(job->pieces);
    text_add(&message, "%s", INSTRUCTIONS);
    add_list(&message, things, ",");
    json_decref(things);
    add_message(chat, "system", message.bytes);
    for (size_t n = 0; n < sizeof EXAMPLES / sizeof *EXAMPLES; n++) {
        add_message(chat, "user", EXAMPLES[n][0]);
        add_message(chat, "assistant", EXAMPLES[n][1]);
    }
    const bool ok = !job->shows_pieces || retrieve(job, asked);
    message.length = 0;
    text_add(&message, "Request: %s\nRead already:", job->request);
    EACH_MENTION(each, asked) {
        text_add(&message, "%s %s%s", each > asked->mentions ? "," : "",
                 is_wanted(each) ? "" : "no ", each->phrase);
    }
    text_add(&message, json_array_size(job->retrieved) ? "\nThings that may fit:" : "");
    add_list(&message, job->retrieved, ",");
    text_add(&message, "\nPhrases:");
    add_list(&message, asked->unknown, ";");
    add_message(chat, "user", message.bytes);
    free(message.bytes);
    return ok;
}

static int index_in(const json_t *list, const json_t *value) {
    for (size_t n = 0; n < json_array_size(list); n++) {
        if (json_equal(json_array_get(list, n), value)) {
            return (int)n;
        }
    }
    return -1;
}

/// Puts a part into the grammar's words, so that it becomes what simple reading would make of them.
/// @return Whether it added anything.
static bool take_part(prompt_job *job, const json_t *part, const char *words, bool has_ground,
                      intent *asked) {
    char thing[NAME_BYTES];
    const char *given = json_string_value(json_object_get(part, "thing"));
    make_name(given ? given : NOTHING, thing);
    const piece *like = find_piece(job->pieces, thing);
    const int how_much = index_among(AMOUNTS, json_string_value(json_object_get(part, "amount")));
    const int where = index_among(LOCATIONS, json_string_value(json_object_get(part, "place")));
    const bool is_denied = how_much == 1;
    const bool is_area = like && like->kind <= PIECE_GEOGRAPHY;
    const bool sets_water = strcmp(thing, "sea") == 0 || (like && like->kind == PIECE_GEOGRAPHY);
    // Small models find something in any phrase. They are held to what its words can bear, and
    // cannot overrule a landscape that was read.
    if ((!like && index_among(OTHER_THINGS, thing) < 0) || strcmp(thing, NOTHING) == 0 ||
        is_denied != holds_phrase(words, DENIALS) ||
        (has_ground && !is_denied &&
         (sets_water ||
          (like && (like->kind == PIECE_CLIMATE || like->kind == PIECE_FORMATION))))) {
        return false;
    }
    const bool is_counted = like || index_among(OTHER_THINGS, thing) < 5;
    const bool is_placed = where > 0 && where < AT_IN && !is_denied && holds_phrase(words, PLACES);
    const char *quantity =
        is_area && has_ground && !is_denied ? "a few"
        : how_much > 0 && is_counted && (!is_area || like->single || how_much > 6 || is_denied)
            ? AMOUNTS[how_much]
            : "";
    text meaning = {0};
    text_add(&meaning, "%s %s%s %s", quantity, thing,
             like && like->kind >= PIECE_FORMATION && how_much != 2 && !is_plural(thing) ? "s" : "",
             is_placed ? LOCATIONS[where] : "");
    const bool is_taken = add_implied(job->pieces, meaning.bytes, words, asked) > 0;
    free(meaning.bytes);
    return is_taken;
}

static void take_parts(prompt_job *job, const json_t *parts, intent *asked) {
    bool has_ground = false;
    EACH_MENTION(each, asked) {
        has_ground |=
            is_wanted(each) && (each->about <= TOPIC_CLIMATE || each->about == TOPIC_THEME);
    }
    json_t *phrases = check_alloc(json_copy(asked->unknown));
    for (size_t n = 0; n < json_array_size(parts) && n < MOST_ANSWERED; n++) {
        const json_t *part = json_array_get(parts, n);
        const json_t *words = json_object_get(part, "words");
        if (index_in(phrases, words) >= 0 &&
            take_part(job, part, json_string_value(words), has_ground, asked) &&
            index_in(asked->unknown, words) >= 0) {
            json_array_remove(asked->unknown, (size_t)index_in(asked->unknown, words));
        }
    }
    json_decref(phrases);
}

bool ask_for_parts(prompt_job *job, intent *asked) {
    conversation chat;
    bool ok = start_conversation(job, asked, &chat);
    for (bool is_done = false; ok && !is_done;) {
        json_t *answer = NULL;
        ok = ask(&chat, &answer);
        const json_t *parts = json_object_get(answer, "parts");
        const char *fault = answer ? "Its parts are no list." : chat.fault;
        is_done = json_is_array(parts);
        take_parts(job, parts, asked);
        ok = ok && (is_done || chat.rounds < MOST_ROUNDS ||
                    fail("the model gave no usable parts in %d rounds. %s", MOST_ROUNDS, fault));
        text again = {0};
        text_add(&again, "%s Answer again with the JSON.", fault);
        add_message(&chat, "user", again.bytes);
        free(again.bytes);
        json_decref(answer);
    }
    job->rounds = chat.rounds;
    conversation_release(&chat);
    return ok;
}
