// A model only names parts, from lists. Its instructions and examples never vary, so that a server
// can cache them.
#include "prompt/reading.h"

#include "prompt/parser.h"
#include "prompt/retrieval.h"
#include "prompt/schema.h"
#include "prompt/terms.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_ANSWERED = 3, MOST_SHOWN = 4 };

static const char NOTHING[] = "nothing";
static const char *const OTHER_THINGS[] = {"sea",       "rivers", "roads",     "caves",
                                           "plants",    "land",   "flat_land", "top_down_tiles",
                                           "side_view", NOTHING,  NULL};
static const char *const AMOUNTS[] = {"some", "no",    "one",     "two",    "three", "four",
                                      "five", "a few", "lots of", "mostly", NULL};

static const char *const CHANGES[] = {"add",      "remove",   "add one", "add two",  "add three",
                                      "add four", "add five", "reduce",  "increase", "raise",
                                      "flatten",  "enlarge",  "shrink",  "roughen",  NULL};
/// Places in those lists, which start alike.
enum { SAYS_NO = 1, SAYS_ONE, SAYS_FIVE = 6, SAYS_MOSTLY = 9 };

static const char DENIALS[] =
    "no|not|t|never|nothing|none|without|free|less|ban|hate|dislike|ditch|skip|forget|lose|scrap|"
    "rid|avoid|remove|stink|lack|absent|unwanted|forbid|sick|tired";
#define SIDES "north|south|east|west|northern|southern|eastern|western|centre|center|middle"
static const char PLACES[] = SIDES "|edge|pole|coast|shore|sea|inland|top|high|low";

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

static const char EDIT_INSTRUCTIONS[] =
    "A program edits game maps, but cannot read some phrases. Say what change each of those asks "
    "for, as JSON on one line. Choose the nearest thing from the map or the list. Leave out what "
    "is only comment or reason, and what the program has read already. Give a place only if the "
    "phrase does.\nThings:";

static const char *const EDIT_EXAMPLES[][2] = {
    {"Map: moor, swamp\nRequest: my testers loved it. more swamp\nRead already: swamp\n"
     "Phrases: my testers loved it",
     "{\"parts\":[]}"},
    {"Map: swamp, crags\nRequest: evaporate the bogs, the rocks look puny\nRead already:\n"
     "Phrases: evaporate the bogs; the rocks look puny",
     "{\"parts\":[{\"words\":\"evaporate the "
     "bogs\",\"change\":\"remove\",\"thing\":\"swamp\",\"place\":\"anywhere\"},"
     "{\"words\":\"the rocks look "
     "puny\",\"change\":\"raise\",\"thing\":\"crags\",\"place\":\"anywhere\"}]}"},
    {"Map: plains\nRequest: erect somewhere to pray out west\nRead already:\n"
     "Phrases: erect somewhere to pray out west",
     "{\"parts\":[{\"words\":\"erect somewhere to pray out west\",\"change\":\"add "
     "one\",\"thing\":\"shrine\",\"place\":\"in the west\"}]}"}};

/// The singular of a piece is reached through its amount.
static bool is_offered(const library *pieces, const piece *each) {
    bool is_singular = false;
    for (const piece *other = pieces->pieces; other < pieces->pieces + pieces->count; other++) {
        is_singular |= other->single && strcmp(other->single, each->name) == 0;
    }
    return !is_singular && each->kind != PIECE_RING && each->kind != PIECE_THEME &&
           !is_one_of("structure", each->words);
}

static json_t *list_names(const char *names) {
    json_t *listed = check_alloc(json_array());
    for (const char *at = names; at && *at; at += strcspn(at, "|") + 1) {
        note(listed, "%.*s", (int)strcspn(at, "|"), at);
    }
    return listed;
}

static json_t *list_things(const library *pieces, const char *names) {
    json_t *things = list_names(names);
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

json_t *parts_schema(const library *pieces, const char *names, const json_t *phrases, int least) {
    const char *places[AT_IN + 1] = {NULL};
    memcpy((void *)places, (const void *)LOCATIONS, AT_IN * sizeof *places);
    json_t *part = check_alloc(
        json_pack("{s:{s:s, s:o}}", "words", "type", "string", "enum", json_deep_copy(phrases)));
    // A model writes the members in this order, and chooses best as a sentence would run.
    if (names) {
        json_object_set_new(part, "change", choice_schema(CHANGES));
    }
    json_object_set_new(
        part, "thing",
        json_pack("{s:s, s:o}", "type", "string", "enum", list_things(pieces, names)));
    if (!names) {
        json_object_set_new(part, "amount", choice_schema(AMOUNTS));
    }
    json_object_set_new(part, "place", choice_schema(places));
    return strict_object(json_pack("{s:o}", "parts", list_schema(part, least, MOST_ANSWERED)));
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

static bool start_conversation(prompt_job *job, const char *names, const intent *asked,
                               conversation *chat) {
    // Left the choice, a small model often says that a place's name asks for nothing.
    const bool is_blank = names_nothing(asked);
    *chat = (conversation){.server = job->chat,
                           .schema = parts_schema(job->pieces, names, asked->unknown, is_blank)};
    text message = {0};
    json_t *things = list_things(job->pieces, NULL);
    text_add(&message, "%s", names ? EDIT_INSTRUCTIONS : INSTRUCTIONS);
    add_list(&message, things, ",");
    json_decref(things);
    add_message(chat, "system", message.bytes);
    for (size_t n = 0; n < sizeof EXAMPLES / sizeof *EXAMPLES; n++) {
        add_message(chat, "user", (names ? EDIT_EXAMPLES : EXAMPLES)[n][0]);
        add_message(chat, "assistant", (names ? EDIT_EXAMPLES : EXAMPLES)[n][1]);
    }
    const bool ok = !job->shows_pieces || retrieve(job, asked);
    message.length = 0;
    if (names) {
        json_t *listed = list_names(names);
        text_add(&message, "Map:");
        add_list(&message, listed, ",");
        text_add(&message, "\n");
        json_decref(listed);
    }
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
    const bool is_denied = how_much == SAYS_NO;
    const bool is_area = like && like->kind <= PIECE_GEOGRAPHY;
    const bool sets_water = strcmp(thing, "sea") == 0 || (like && like->kind == PIECE_GEOGRAPHY);
    // Small models find something in any phrase. They are held to what its words can bear, and
    // cannot overrule a landscape that was read.
    if ((!like && index_among(OTHER_THINGS, thing) < 0) ||
        (how_much == SAYS_MOSTLY && !is_area && !sets_water && has_ground) ||
        strcmp(thing, NOTHING) == 0 || is_denied != holds_phrase(words, DENIALS) ||
        (has_ground && !is_denied &&
         (sets_water ||
          (like && (like->kind == PIECE_CLIMATE || like->kind == PIECE_FORMATION))))) {
        return false;
    }
    const bool is_counted = like || index_among(OTHER_THINGS, thing) < 5;
    const bool is_placed = where > 0 && where < AT_IN && !is_denied && holds_phrase(words, PLACES);
    const char *quantity = is_area && has_ground && !is_denied ? "a few"
                           : how_much > 0 && is_counted &&
                                   (!is_area || like->single || how_much > SAYS_FIVE || is_denied)
                               ? AMOUNTS[how_much]
                               : "";
    text meaning = {0};
    text_add(&meaning, "%s %s%s %s", quantity, thing,
             like && like->kind >= PIECE_FORMATION && how_much != SAYS_ONE && !is_plural(thing)
                 ? "s"
                 : "",
             is_placed ? LOCATIONS[where] : "");
    const bool is_taken = add_implied(job->pieces, meaning.bytes, words, asked) > 0;
    free(meaning.bytes);
    return is_taken;
}

static bool names_thing(const library *pieces, const char *names, const char *words) {
    term *terms = read_terms(pieces, names, words);
    bool found = false;
    for (const term *at = terms; at->start; at++) {
        found |= at->is == ROLE_THING;
    }
    free(terms);
    return found;
}

/// The same for an edit. The model's lists have no number, so a phrase that has one is left out.
/// Nor may it guess which of the map's things is to change, if the phrase names none.
static bool take_change(prompt_job *job, const char *names, const json_t *part, const char *words,
                        intent *asked) {
    char thing[NAME_BYTES];
    const char *given = json_string_value(json_object_get(part, "thing"));
    make_name(given ? given : NOTHING, thing);
    const int how = index_among(CHANGES, json_string_value(json_object_get(part, "change")));
    const int where = index_among(LOCATIONS, json_string_value(json_object_get(part, "place")));
    const bool is_placed = where > 0 && where < AT_IN && holds_phrase(words, PLACES);
    const bool adds = how != SAYS_NO && how <= SAYS_FIVE;
    if (how < 0 || strpbrk(words, "0123456789") || (adds && holds_phrase(words, DENIALS)) ||
        (!is_placed && holds_phrase(words, SIDES)) ||
        (!adds && strcmp(thing, "land") != 0 && !names_thing(job->pieces, names, words))) {
        return false;
    }
    const piece *like = find_piece(job->pieces, thing);
    const bool is_counted = like && (like->single || like->kind >= PIECE_FORMATION);
    text meaning = {0};
    text_add(&meaning, "%s %s%s %s", adds && !is_counted ? "add" : CHANGES[how], thing,
             like && like->kind >= PIECE_FORMATION && how != SAYS_ONE && !is_plural(thing) ? "s"
                                                                                           : "",
             is_placed ? LOCATIONS[where] : "");
    const bool is_taken = strcmp(thing, NOTHING) != 0 &&
                          add_meaning(job->pieces, names, meaning.bytes, words, asked) > 0;
    free(meaning.bytes);
    return is_taken;
}

static void take_parts(prompt_job *job, const char *names, const json_t *parts, intent *asked) {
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
            (names ? take_change(job, names, part, json_string_value(words), asked)
                   : take_part(job, part, json_string_value(words), has_ground, asked)) &&
            index_in(asked->unknown, words) >= 0) {
            json_array_remove(asked->unknown, (size_t)index_in(asked->unknown, words));
        }
    }
    json_decref(phrases);
}

bool ask_for_parts(prompt_job *job, const char *names, intent *asked) {
    conversation chat;
    bool ok = start_conversation(job, names, asked, &chat);
    for (bool is_done = false; ok && !is_done;) {
        json_t *answer = NULL;
        ok = ask(&chat, &answer);
        const json_t *parts = json_object_get(answer, "parts");
        const char *fault = answer ? "Its parts are no list." : chat.fault;
        is_done = json_is_array(parts);
        take_parts(job, names, parts, asked);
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
