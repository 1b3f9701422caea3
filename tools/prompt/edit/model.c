// Asking a model for the changes that simple reading could not find.
#include "prompt/edit/changes.h"

#include "export/values.h"
#include "prompt/parser.h"
#include "prompt/retrieval.h"
#include "prompt/schema.h"

#include <math.h>
#include <stdlib.h>

/// In pairs, one for each aspect, and then the two that need no amount.
static const char *const VERBS[] = {"more",   "less",    "higher", "lower",  "rougher", "smoother",
                                    "larger", "smaller", "add",    "remove", NULL};
enum { VERB_ADD = 8, VERB_REMOVE, MOST_ANSWERED = 4, MOST_OFFERED = 3 };

static const char WATERS[] = "sea|ocean|water|lake|pond";

static const char INSTRUCTIONS[] =
    "You edit worlds for games. Answer each request with JSON on "
    "one line that lists only the changes "
    "that it asks for.\nbiome: one of the world's biomes, \"sea\", "
    "\"everything\", or a new biome, building or ore, or caves or roads.\n"
    "change: more, less, add or remove for how much there is; "
    "higher or lower; rougher or smoother; "
    "larger or smaller.\npercent: how strongly, usually 60.";
static const char EXAMPLE_REQUEST[] =
    "Biomes: sea, moor, swamp, crags\nRequest: drain the bogs, and make the rocks much taller";
static const char EXAMPLE_ANSWER[] =
    "{\"changes\":[{\"biome\":\"swamp\",\"change\":\"remove\",\"percent\":100},{\"biome\":"
    "\"crags\",\"change\":\"higher\",\"percent\":120}]}";

static void describe_world(editor *edit, const intent *asked, text *message) {
    const prompt_job *job = edit->job;
    text_add(message, "Biomes: sea");
    for (uint32_t n = 0; n < edit->now.biome_count && n < 60; n++) {
        text_add(message, ", %s", entry_name(edit->now.world, FWL_KIND_BIOME, n));
    }
    double *scores = score_by_words(job->pieces, job->shows_pieces ? asked->wanted.bytes : "");
    if (job->shows_pieces && job->embeddings) {
        edit->job->has_failed =
            !add_embedding_scores(job->embeddings, job->pieces, job->request, scores);
    }
    for (const piece *best = NULL; json_array_size(job->retrieved) < MOST_OFFERED &&
                                   (best = take_best(job->pieces, scores));) {
        if ((is_ground(best) || best->kind == PIECE_STRUCTURE || best->kind == PIECE_RESOURCE) &&
            best->kind != PIECE_RING && !has_subject(edit, best->name)) {
            text_add(message, "%s%s",
                     json_array_size(job->retrieved) ? ", " : "\nCould be added: ", best->name);
            note(job->retrieved, "%s", best->name);
        }
    }
    free(scores);
    text_add(message, "\nRequest: ");
    for (size_t n = 0; n < json_array_size(asked->unknown); n++) {
        text_add(message, "%s%s", n ? ". " : "",
                 json_string_value(json_array_get(asked->unknown, n)));
    }
}

/// @return Whether the change adds or removes something that is no biome.
static bool take_content(editor *edit, const json_t *object, intent *asked) {
    const char *given = json_string_value(json_object_get(object, "biome"));
    const int verb = index_among(VERBS, json_string_value(json_object_get(object, "change")));
    char name[NAME_BYTES];
    make_name(given ? given : "", name);
    bool is_known = is_one_of(name, "cave|road");
    for (size_t n = 0; n < edit->job->pieces->count; n++) {
        const piece *each = &edit->job->pieces->pieces[n];
        is_known |= (each->kind == PIECE_STRUCTURE || each->kind == PIECE_RESOURCE) &&
                    is_one_of(name, each->words);
    }
    if (!is_known || has_subject(edit, name) || (verb != 0 && verb < VERB_ADD)) {
        return false;
    }
    char meaning[2 * NAME_BYTES];
    snprintf(meaning, sizeof meaning, "%s%s", verb == VERB_REMOVE ? "no " : "", name);
    add_implied(edit->job->pieces, meaning, json_string_value(json_array_get(asked->unknown, 0)),
                asked);
    return true;
}

/// A model has no say over a subject that simple reading has found a change for, or is to keep.
static void take_change(editor *edit, const json_t *object, size_t read, change_list *list,
                        text *faults) {
    const char *given = json_string_value(json_object_get(object, "biome"));
    const int verb = index_among(VERBS, json_string_value(json_object_get(object, "change")));
    const json_t *percent = json_object_get(object, "percent");
    const double strength =
        1 + (json_is_number(percent) ? fmin(fmax(json_number_value(percent), 10), 300) : 60) / 100;
    char name[NAME_BYTES];
    make_name(given ? given : "", name);
    const char *subject = is_one_of(name, WATERS) ? THE_SEA : name;
    if (verb < 0 || !name[0] || (verb != VERB_ADD && verb != 0 && !has_subject(edit, subject)) ||
        (is_everything(subject) && (verb < 2 || verb >= VERB_ADD))) {
        text_add(faults, "There is no biome \"%s\" to change in that way. ", name);
        return;
    }
    const aspect of = verb >= VERB_ADD ? ASPECT_SHARE : (aspect)(verb / 2);
    const double factor = pow(strength, (verb % 2 ? -1 : 1) * (of == ASPECT_ROUGHNESS ? 0.3 : 1));
    change taken = {
        .of = of, .factor = factor, .target = verb == VERB_REMOVE ? 0 : -1, .may_add = true};
    snprintf(taken.subject, sizeof taken.subject, "%s", subject);
    snprintf(taken.words, sizeof taken.words, "%s %s, from the model", VERBS[verb], subject);
    for (const change *each = list->changes; each < list->changes + list->count; each++) {
        const bool is_same = is_everything(each->subject) || is_everything(subject)
                                 ? each->of == of && strcmp(each->subject, subject) == 0
                                 : subjects_overlap(edit, each->subject, subject);
        if (is_same && (each < list->changes + read || each->of == of)) {
            note(edit->job->corrections, "left out \"%s\" for \"%s\"", taken.words, each->words);
            return;
        }
    }
    if (list->count < MOST_CHANGES) {
        list->changes[list->count++] = taken;
    }
}

bool ask_for_changes(editor *edit, intent *asked, change_list *list) {
    json_t *entry = json_pack("{s:o, s:o, s:o}", "biome", name_schema(), "change",
                              choice_schema(VERBS), "percent", whole_number_schema(10, 300));
    conversation chat = {.server = edit->job->chat,
                         .schema = strict_object(
                             json_pack("{s:o}", "changes", list_schema(entry, 1, MOST_ANSWERED)))};
    text message = {0};
    describe_world(edit, asked, &message);
    add_message(&chat, "system", INSTRUCTIONS);
    add_message(&chat, "user", EXAMPLE_REQUEST);
    add_message(&chat, "assistant", EXAMPLE_ANSWER);
    const size_t read = list->count;
    bool ok = !edit->job->has_failed;
    for (bool is_done = false; ok && !is_done;) {
        json_t *answer = NULL;
        add_message(&chat, "user", message.bytes);
        message.length = 0;
        ok = ask(&chat, &answer);
        const json_t *changes = json_object_get(answer, "changes");
        for (size_t n = 0; n < json_array_size(changes) && n < MOST_ANSWERED; n++) {
            if (!take_content(edit, json_array_get(changes, n), asked)) {
                take_change(edit, json_array_get(changes, n), read, list, &message);
            }
        }
        is_done =
            (answer && (list->count > read || message.length == 0)) || chat.rounds == MOST_ROUNDS;
        ok = ok &&
             (answer || !is_done ||
              fail("the model gave no usable changes in %d rounds. %s", MOST_ROUNDS, chat.fault));
        text_add(&message, "%s Answer again with the JSON.", answer ? "" : chat.fault);
        json_decref(answer);
    }
    edit->job->rounds = chat.rounds;
    free(message.bytes);
    conversation_release(&chat);
    return ok;
}
