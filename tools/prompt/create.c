// Making a new recipe: a brief, corrected, compiled, measured, and if need be sent back.
#include "prompt/compile.h"
#include "prompt/fitting.h"
#include "prompt/instructions.h"
#include "prompt/measure.h"
#include "prompt/parser.h"
#include "prompt/rivers.h"

#include <math.h>
#include <stdlib.h>

enum { TUNING_PASSES = 3 };

/// A brief goes back if this much of its land is ruled out or of the wrong climate.
#define MOSTLY_WRONG 0.6

static double nudged(double factor, double asked, double measured) {
    return factor * fmin(fmax(asked / fmax(measured, 1e-3), 0.33), 3);
}

static void retune(const brief *plan, const measurement *found, tuning *tuned) {
    const double water = fmin(water_share(found), 99.5);
    tuned->relief =
        nudged(tuned->relief, top_of(plan) * height_unit(plan->kind), relief_of(found, NULL));
    tuned->sea = nudged(tuned->sea, plan->sea / (100 - plan->sea), water / (100 - water));
    for (size_t n = 0; n < plan->count; n++) {
        if (is_overlay(plan, &plan->biomes[n])) {
            tuned->overlays[n] = nudged(tuned->overlays[n], plan->biomes[n].share,
                                        measure_biome(found, plan->biomes[n].name, true));
        }
    }
}

static void check_ruled_out(prompt_job *job, const intent *asked, const brief *plan,
                            const measurement *found) {
    EACH_MENTION(each, asked) {
        if (each->about != TOPIC_GROUND || each->said.how_much != AMOUNT_NONE) {
            continue;
        }
        double share = 0;
        EACH_BIOME(biome, plan) {
            share += biome_answers(biome, each->phrase) && is_ruled_out(job->pieces, asked, biome)
                         ? measure_biome(found, biome->name, true)
                         : 0;
        }
        char what[sizeof each->phrase + 16];
        snprintf(what, sizeof what, "%.90s (ruled out)", each->phrase);
        add_check(job, what, 0, share, 0, "%");
    }
}

/// Notes what was understood, but is more than a brief can hold.
static void note_shortfalls(prompt_job *job, const intent *asked, const brief *plan) {
    EACH_MENTION(each, asked) {
        const amount how_much = each->said.how_much;
        double share = 0;
        EACH_BIOME(biome, plan) {
            share += biome_answers(biome, each->phrase) ? biome->share : 0;
        }
        if (each->about == TOPIC_GROUND && how_much != AMOUNT_NONE &&
            (share == 0 ||
             share < 0.85 * fmax(each->said.percent, how_much == AMOUNT_ALL    ? 100
                                                     : how_much == AMOUNT_MOST ? 50
                                                                               : 0))) {
            note(job->problems, "\"%s\": %s has only %.0f%% of the land", each->words, each->phrase,
                 share);
        } else if (each->about == TOPIC_GEOGRAPHY && how_much == AMOUNT_NONE && plan->sea > 0) {
            note(job->problems, "\"%s\": any sea may leave some", each->words);
        }
    }
    if (plan->rivers && plan->kind == WORLD_RING) {
        note(job->problems, NO_RIVERS_ON_RINGS);
    }
    // A model reads the rest, but has no say in rivers.
    for (size_t n = 0; job->chat && !plan->rivers && n < json_array_size(asked->unknown); n++) {
        const char *words = json_string_value(json_array_get(asked->unknown, n));
        if (holds_phrase(words, RIVER_PHRASES)) {
            note(job->problems, "\"%s\": for rivers, say \"with rivers\"", words);
        }
    }
}

/// Adds to `faults` each way in which the world misses its brief.
static void compare(prompt_job *job, const intent *asked, const brief *plan,
                    const measurement *found, text *faults) {
    const double top = top_of(plan) * height_unit(plan->kind);
    json_array_clear(job->checks);
    if (!add_check(job, "water", plan->sea, water_share(found), 5, "%")) {
        text_add(faults, "The sea came out at %.0f%%. ", water_share(found));
    }
    if (!add_check(job, "highest ground", top, relief_of(found, NULL), 0.2 * top + 2, "")) {
        text_add(faults, "The highest ground came out at %.0f metres. ",
                 relief_of(found, NULL) / height_unit(plan->kind));
    }
    double uncovered = 100;
    for (size_t n = 0; n < plan->count; n++) {
        uncovered -= is_overlay(plan, &plan->biomes[n]) ? plan->biomes[n].share : 0;
    }
    EACH_BIOME(biome, plan) {
        const double share =
            biome->share * (is_overlay(plan, biome) ? 1 : fmax(uncovered, 0) / 100);
        char what[NAME_BYTES + 16];
        snprintf(what, sizeof what, "%.40s, of the land", biome->name);
        if (!add_check(job, what, share, measure_biome(found, biome->name, true), 5 + 0.15 * share,
                       "%")) {
            text_add(faults, "%s came out at %.0f%% of the land. ", biome->name,
                     measure_biome(found, biome->name, true));
        }
    }
    check_ruled_out(job, asked, plan, found);
}

/// Leaves the recipe in the job.
/// @return false, having said why, if it is not valid, which only a user's piece can cause.
static bool build_recipe(prompt_job *job, const intent *asked, const brief *plan, text *faults) {
    tuning tuned = {.relief = 1, .sea = 1};
    for (size_t n = 0; n < MOST_BIOMES; n++) {
        tuned.overlays[n] = 1;
    }
    bool ok = true;
    for (int pass = 1; ok && pass <= TUNING_PASSES; pass++) {
        measurement found;
        compile_brief(plan, &tuned, job->request, &job->recipe);
        ok = measure("the new recipe", &job->recipe, &found) ||
             fail("%s: %s", found.error.path, found.error.cause);
        if (ok && pass < TUNING_PASSES) {
            retune(plan, &found, &tuned);
        } else if (ok) {
            compare(job, asked, plan, &found, faults);
        }
        measurement_release(&found);
    }
    json_decref(job->brief);
    job->brief = json_of_brief(plan);
    return ok;
}

/// What calculation could only replace, and not correct.
static void find_faults(const prompt_job *job, const intent *asked, const brief *plan,
                        text *faults) {
    double total = 0;
    double wrong = 0;
    text names = {0};
    EACH_BIOME(biome, plan) {
        total += biome->share;
        if (is_ruled_out(job->pieces, asked, biome) ||
            is_out_of_climate(job->pieces, asked, biome)) {
            wrong += biome->share;
            text_add(&names, "%s%s", names.length ? ", " : "", biome->name);
        }
    }
    if (total == 0) {
        text_add(faults, "The brief has no biome of dry land. ");
    } else if (wrong > MOSTLY_WRONG * total) {
        text_add(faults, "These go against the request, so choose others: %s. ", names.bytes);
    }
    free(names.bytes);
}

static bool has_land(const brief *plan) {
    bool found = false;
    for (size_t n = 0; n < plan->count; n++) {
        found |= !is_overlay(plan, &plan->biomes[n]);
    }
    return found;
}

static bool finish(prompt_job *job, const intent *asked, json_t *notes, brief *plan, text *faults) {
    json_array_clear(notes);
    fit_brief(job, asked, notes, plan);
    plan->rivers = wants_rivers(asked) ? &asked->rivers.said : NULL;
    return has_land(plan) ? build_recipe(job, asked, plan, faults)
                          : fail("the request rules out every kind of land");
}

/// The checks that the job's recipe misses. A brief that had to be replaced is worse than any
/// other.
static size_t count_misses(const prompt_job *job, bool was_replaced) {
    size_t misses = was_replaced ? MOST_BIOMES + MOST_MENTIONS + 3 : 0;
    for (size_t n = 0; n < json_array_size(job->checks); n++) {
        misses += json_is_false(json_object_get(json_array_get(job->checks, n), "met"));
    }
    return misses;
}

/// Every brief is made into a recipe, and the best is kept whatever becomes of later rounds.
static bool create_by_model(prompt_job *job, const intent *asked, brief *plan) {
    conversation chat;
    size_t fewest = SIZE_MAX;
    brief best = *plan;
    bool ok = start_conversation(job, asked, &chat);
    bool has_server = true;
    for (bool is_done = false; ok && has_server && !is_done;) {
        json_t *answer = NULL;
        text faults = {0};
        has_server = ask(&chat, &answer);
        if (answer) {
            const brief answered = read_brief(job->pieces, answer);
            find_faults(job, asked, &answered, &faults);
            const bool was_replaced = faults.length > 0;
            *plan = answered;
            ok = finish(job, asked, job->corrections, plan, &faults);
            const size_t misses = count_misses(job, was_replaced);
            best = misses <= fewest ? answered : best;
            fewest = misses <= fewest ? misses : fewest;
        } else {
            text_add(&faults, "%s ", chat.fault);
        }
        is_done = faults.length == 0 || chat.rounds == MOST_ROUNDS;
        text_add(&faults, "Answer again with the whole JSON brief, corrected.");
        add_message(&chat, "user", faults.bytes);
        free(faults.bytes);
        json_decref(answer);
    }
    if (ok && !job->brief) {
        ok = has_server &&
             fail("the model gave no usable brief in %d rounds. %s", MOST_ROUNDS, chat.fault);
    } else if (ok && chat.rounds + !has_server > 1) {
        text faults = {0};
        *plan = best;
        ok = finish(job, asked, job->corrections, plan, &faults);
        free(faults.bytes);
    }
    if (!has_server) {
        note(job->problems, "the server failed, so the recipe is from an earlier reply");
    }
    job->rounds = chat.rounds;
    conversation_release(&chat);
    return ok;
}

bool create_recipe(prompt_job *job) {
    intent asked;
    parse_request(job->pieces, NULL, job->request, &asked);
    spread_lowness(job->pieces, &asked);
    brief plan = default_brief();
    bool ok = true;
    if (job->chat) {
        ok = create_by_model(job, &asked, &plan);
    } else {
        // With no model's brief to correct, fitting is only part of drafting.
        json_t *notes = check_alloc(json_array());
        text faults = {0};
        plan = draft_brief(job, &asked);
        ok = !job->has_failed && finish(job, &asked, notes, &plan, &faults);
        json_array_extend(job->unknown, asked.unknown);
        json_decref(notes);
        free(faults.bytes);
    }
    note_shortfalls(job, &asked, &plan);
    for (size_t n = 0; n < plan.count; n++) {
        if (plan.biomes[n].like) {
            note(job->used, "%s", plan.biomes[n].like->name);
        }
    }
    intent_release(&asked);
    return ok;
}
