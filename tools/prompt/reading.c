// A model puts what the grammar could not read into the grammar's words. Its instructions and
// examples never vary, so that a server can cache them.
#include "prompt/reading.h"

#include "prompt/paraphrase.h"
#include "prompt/retrieval.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_SHOWN = 4 };

static const char INSTRUCTIONS[] =
    "A program builds game maps, but reads only plain words. Put each listed phrase of a request "
    "into plain words, as JSON on one line. Keep the phrase's things, numbers and places, and add "
    "none. A real or fictional place becomes its landscape. For a phrase about the game, the story "
    "or the mood, give \"\".\n"
    "Plain words are a list with commas. An item is AMOUNT SIZE THING PLACE, and needs only THING. "
    "Others are: flat land, peaks up to 2000 m, top-down, side view.\n"
    "AMOUNT: no, a, two, 12, a few, some, lots of, mostly, 30%\n"
    "SIZE: tiny, small, huge, flat, gentle, tall, towering, deep, red, purple\n";

static const char EDIT_INSTRUCTIONS[] =
    "A program edits game maps, but reads only plain orders. Put each listed phrase of a request "
    "into plain orders, as JSON on one line. Keep the phrase's things, numbers and places, and add "
    "none. For a phrase that is only a comment or a reason, give \"\".\n"
    "The orders are: add THING, add two THING PLACE, five THING, remove THING, more THING, less "
    "THING, twice as much THING, half as much THING, mostly THING, 30% THING, replace THING with "
    "THING, keep the THING, move the THING PLACE, make the THING taller (lower, deeper, bigger, "
    "smaller, rougher), make the world flatter (taller, colder, warmer, twice as big), make it "
    "winter.\n";

static const char PLACES_AND_THINGS[] =
    "PLACE: in the north, in the south-west, at the centre, at the edges, at the poles, from north "
    "to south, on the coast, inland, on high ground, on low ground, in the THING, near the THING, "
    "round the THING, between the THING and the THING\n"
    "THING: sea, river, roads, caves, trees, plants";

typedef struct example {
    const char *context;
    const char *parts[3][2]; ///< A phrase and its plain words.
} example;

static const example EXAMPLES[] = {
    {"Request: Hello! a swamp, spooky but not too grim\nRead already: swamp",
     {{"Hello", ""}, {"spooky but not too grim", ""}}},
    {"Request: Like the Camargue. Two lords glare from their seats, and I hate trees\nRead "
     "already:",
     {{"Like the Camargue", "swamp, salt flats, flat land"},
      {"Two lords glare from their seats", "two castles"},
      {"I hate trees", "no trees"}}},
    {"Request: moors for the players to roam, with three cairns up where the eagles are\nRead "
     "already: moors",
     {{"for the players to roam", ""},
      {"with three cairns up where the eagles are", "three stone circles on high ground"}}},
    {"Request: a lake and four huts hugging its margin. Hemlocks cloak all else\nRead already: "
     "lake, huts",
     {{"hugging its margin", "huts near the lake"}, {"Hemlocks cloak all else", "mostly taiga"}}},
    {"Request: racing sim, so nothing you could roll a car down. Grass, seen like a board "
     "game\nRead already: grass",
     {{"racing sim", ""},
      {"so nothing you could roll a car down", "flat land"},
      {"seen like a board game", "top-down"}}},
    {NULL, {{NULL}}}};

static const example EDIT_EXAMPLES[] = {
    {"Map: moor, swamp\nRequest: my testers loved it. more swamp\nRead already: swamp",
     {{"my testers loved it", ""}}},
    {"Map: swamp, crags, hut\nRequest: evaporate the bogs, the crags look far too puny, huts can "
     "stay\nRead "
     "already:",
     {{"evaporate the bogs", "remove swamp"},
      {"the crags look far too puny", "make the crags much taller"},
      {"huts can stay", "keep the huts"}}},
    {"Map: plains, tower\nRequest: erect somewhere to pray out west, and let's go with seven "
     "towers "
     "rather than two\nRead already:",
     {{"erect somewhere to pray out west", "add a shrine in the west"},
      {"let's go with seven towers rather than two", "seven towers"}}},
    {"Map: moor, hut\nRequest: let's take it up to nine huts, and dust the summits with "
     "frost\nRead already:",
     {{"let's take it up to nine huts", "nine huts"},
      {"dust the summits with frost", "add snow on high ground"}}},
    {"Map: forest, tin\nRequest: tin is wrecking the balance, so out it goes. Could the whole "
     "place "
     "be a dust bowl, with camps for the nomads?\nRead already:",
     {{"tin is wrecking the balance, so out it goes", "remove tin"},
      {"Could the whole place be a dust bowl, with camps for the nomads",
       "mostly wasteland, add camps"}}},
    {NULL, {{NULL}}}};

/// A piece that is one of another is reached through that one's singular.
static bool is_offered(const library *pieces, const piece *each) {
    bool is_singular = false;
    for (const piece *other = pieces->pieces; other < pieces->pieces + pieces->count; other++) {
        is_singular |= other->single && strcmp(other->single, each->name) == 0;
    }
    return !is_singular && each->kind != PIECE_RING && each->kind != PIECE_THEME &&
           !is_one_of("structure", each->words);
}

/// Adds names that have bars between, as words with commas between.
static void add_names(text *into, const char *names) {
    for (const char *at = names; *at; at++) {
        if (*at != '|') {
            text_add(into, "%c", *at == '_' ? ' ' : *at);
        } else if (at[1]) {
            text_add(into, ", ");
        }
    }
}

/// It owns `properties`. OpenAI, llama.cpp and Ollama all accept such a schema.
static json_t *strict_object(json_t *properties) {
    json_t *required = check_alloc(json_array());
    for (void *at = json_object_iter(properties); at; at = json_object_iter_next(properties, at)) {
        json_array_append_new(required, json_string(json_object_iter_key(at)));
    }
    return check_alloc(json_pack("{s:s, s:o, s:o, s:b}", "type", "object", "properties", properties,
                                 "required", required, "additionalProperties", 0));
}

json_t *parts_schema(const json_t *phrases) {
    const int count = (int)json_array_size(phrases);
    json_t *part = json_pack("{s:{s:s, s:o}, s:{s:s, s:o}}", "words", "type", "string", "enum",
                             json_deep_copy(phrases), "plain", "type", "string", "pattern",
                             json_sprintf("^[A-Za-z0-9 ,.%%'-]{0,%d}$", LONGEST_PLAIN));
    return strict_object(json_pack("{s:{s:s, s:o, s:i, s:i}}", "parts", "type", "array", "items",
                                   strict_object(part), "minItems", count, "maxItems", count));
}

static void add_example(conversation *chat, const example *each) {
    text question = {0};
    text answer = {0};
    text_add(&question, "%s\nPhrases:", each->context);
    for (int n = 0; n < 3 && each->parts[n][0]; n++) {
        text_add(&question, "\n- %s", each->parts[n][0]);
        text_add(&answer, "%s{\"words\":\"%s\",\"plain\":\"%s\"}", n ? "," : "{\"parts\":[",
                 each->parts[n][0], each->parts[n][1]);
    }
    text_add(&answer, "]}");
    add_message(chat, "user", question.bytes);
    add_message(chat, "assistant", answer.bytes);
    free(question.bytes);
    free(answer.bytes);
}

static void add_instructions(conversation *chat, const library *pieces, bool is_edit) {
    text message = {0};
    text_add(&message, "%s%s", is_edit ? EDIT_INSTRUCTIONS : INSTRUCTIONS, PLACES_AND_THINGS);
    for (const piece *each = pieces->pieces; each < pieces->pieces + pieces->count; each++) {
        if (is_offered(pieces, each)) {
            text_add(&message, ", ");
            add_names(&message, each->name);
        }
    }
    add_message(chat, "system", message.bytes);
    free(message.bytes);
    for (const example *each = is_edit ? EDIT_EXAMPLES : EXAMPLES; each->context; each++) {
        add_example(chat, each);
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

static void add_question(conversation *chat, const prompt_job *job, const char *names,
                         const intent *asked) {
    text message = {0};
    if (names) {
        text_add(&message, "Map: ");
        add_names(&message, names);
        text_add(&message, "\n");
    }
    text_add(&message, "Request: %s\nRead already:", job->request);
    EACH_MENTION(each, asked) {
        text_add(&message, "%s %s%s", each > asked->mentions ? "," : "",
                 each->said.how_much == AMOUNT_NONE ? "no " : "", each->phrase);
    }
    for (size_t n = 0; n < json_array_size(job->retrieved); n++) {
        text_add(&message, n ? ", " : "\nThings that may fit: ");
        add_names(&message, json_string_value(json_array_get(job->retrieved, n)));
    }
    text_add(&message, "\nPhrases:");
    for (size_t n = 0; n < json_array_size(asked->unknown); n++) {
        text_add(&message, "\n- %s", json_string_value(json_array_get(asked->unknown, n)));
    }
    add_message(chat, "user", message.bytes);
    free(message.bytes);
}

/// Only the first answer for each phrase counts.
static void take_parts(const prompt_job *job, const char *names, const json_t *parts,
                       intent *asked) {
    json_t *left = check_alloc(json_array());
    const bool is_blank = names_nothing(asked);
    for (size_t n = 0; n < json_array_size(asked->unknown); n++) {
        json_t *phrase = json_array_get(asked->unknown, n);
        const char *plain = NULL;
        for (size_t k = 0; k < json_array_size(parts) && !plain; k++) {
            const json_t *part = json_array_get(parts, k);
            plain = json_equal(json_object_get(part, "words"), phrase)
                        ? json_string_value(json_object_get(part, "plain"))
                        : NULL;
        }
        const paraphrase given = {job->pieces, names, json_string_value(phrase), plain, is_blank};
        if (!plain || !add_paraphrase(&given, asked)) {
            json_array_append(left, phrase);
        }
    }
    json_decref(asked->unknown);
    asked->unknown = left;
}

/// Clauses that follow each other are one phrase to a model.
static void join_neighbours(const char *request, json_t *phrases) {
    for (size_t n = json_array_size(phrases); n-- > 1;) {
        text both = {0};
        text_add(&both, "%s %s", json_string_value(json_array_get(phrases, n - 1)),
                 json_string_value(json_array_get(phrases, n)));
        if (strstr(request, both.bytes)) {
            json_array_set_new(phrases, n - 1, json_string(both.bytes));
            json_array_remove(phrases, n);
        }
        free(both.bytes);
    }
}

bool ask_for_parts(prompt_job *job, const char *names, intent *asked) {
    join_neighbours(job->request, asked->unknown);
    conversation chat = {.server = job->chat, .schema = parts_schema(asked->unknown)};
    bool ok = !job->shows_pieces || retrieve(job, asked);
    add_instructions(&chat, job->pieces, names != NULL);
    add_question(&chat, job, names, asked);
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
