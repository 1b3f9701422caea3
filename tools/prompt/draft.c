// A brief without a model: the things that are named, then ground to fill the rest.
#include "prompt/fitting.h"
#include "prompt/retrieval.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/// The share of the land that things named with no amount take: with a climate, and without.
#define NAMED_IN_CLIMATE 55.0
#define NAMED_ALONE 82.0

static void add_mix(prompt_job *job, const intent *asked, const piece *setting, double weight,
                    bool is_filling, brief *plan) {
    const char *name = NULL;
    json_t *share = NULL;
    json_object_foreach(setting->mix, name, share) {
        const piece *part = find_piece(job->pieces, name);
        const brief_biome biome = make_biome(name, part);
        // A world is as tall as its tallest biome, so filling adds no peaks to a low one.
        const bool is_too_tall =
            part->land.height > TALLEST_LOWLAND && (asked->whole.height < 0 || is_filling);
        if (!is_too_tall && suits_request(job->pieces, asked, part)) {
            add_piece_to(plan, part,
                         json_number_value(share) * (is_overlay(plan, &biome) ? 1 : weight / 100));
            note(job->used, "%s", setting->name);
        }
    }
}

/// @return The climate that has the piece's first tag of climate, or the temperate one.
static const piece *climate_around(const library *pieces, const piece *each) {
    const word_list tags = split_words(each ? each->tags : "");
    const piece *found = NULL;
    // Dry ground asks for dry neighbours, however hot it is.
    for (size_t n = 0; n <= tags.count && !found; n++) {
        const char *tag = n > 0 ? tags.words[n - 1].text
                          : each && is_one_of("volcanic", each->tags) && each->kind != PIECE_OVERLAY
                              ? "volcanic"
                          : each && piece_answers(each, "desert") ? "dry"
                                                                  : "";
        for (const piece *other = pieces->pieces; other < pieces->pieces + pieces->count && !found;
             other++) {
            found = other->kind == PIECE_CLIMATE && is_one_of(tag, other->tags) ? other : NULL;
        }
    }
    free(tags.words);
    return found ? found : find_piece(pieces, "temperate");
}

/// @return The share of the land that they take.
static double add_named(prompt_job *job, const intent *asked, bool has_climate, brief *plan) {
    const char *climate = climate_asked(job->pieces, asked);
    brief_biome *unsaid[MOST_MENTIONS];
    size_t unsaid_count = 0;
    double taken = 0;
    EACH_MENTION(each, asked) {
        const piece *chosen = is_wanted_ground(each)
                                  ? choose_piece(job->pieces, each->phrase, plan->kind, climate)
                                  : NULL;
        brief_biome *biome = chosen ? add_piece_to(plan, chosen, 0) : NULL;
        if (!biome || biome->share > 0) {
            continue;
        }
        const bool is_unsaid = each->said.how_much == AMOUNT_UNSAID;
        biome->share = is_unsaid && is_overlay(plan, biome) ? chosen->share
                       : is_unsaid && chosen->lines_shore   ? 14
                                                            : share_asked(asked, each, plan).ideal;
        if (is_unsaid && !is_overlay(plan, biome) && !chosen->lines_shore) {
            unsaid[unsaid_count++] = biome;
        } else if (!is_overlay(plan, biome)) {
            taken += biome->share;
        }
    }
    const double left = fmax(100 - taken, 10) *
                        (has_climate        ? NAMED_IN_CLIMATE
                         : unsaid_count > 2 ? 100
                                            : NAMED_ALONE) /
                        100;
    for (size_t n = 0; n < unsaid_count; n++) {
        unsaid[n]->share = left / (double)unsaid_count;
    }
    return taken + (unsaid_count > 0 ? left : 0);
}

/// With nothing named, the words may still be in a piece's description.
static const piece *best_guess(prompt_job *job, const intent *asked) {
    double *scores = score_by_words(job->pieces, asked->hints.bytes);
    const bool ok = !job->embeddings ||
                    add_embedding_scores(job->embeddings, job->pieces, asked->hints.bytes, scores);
    const piece *best = ok ? take_best(job->pieces, scores) : NULL;
    free(scores);
    job->has_failed = !ok;
    return best;
}

static void fill_the_rest(prompt_job *job, const intent *asked, double share, brief *plan) {
    const piece *lead = NULL;
    for (size_t n = 0; n < plan->count && !lead; n++) {
        lead = plan->biomes[n].like->kind != PIECE_OVERLAY && plan->biomes[n].share >= 20
                   ? plan->biomes[n].like
                   : NULL;
    }
    const bool has_hints = asked->hints.bytes[strspn(asked->hints.bytes, " ")] != 0;
    const piece *guess = !lead && has_hints ? best_guess(job, asked) : NULL;
    if (guess && is_ground(guess) && guess->kind != PIECE_OVERLAY && plan->count == 0) {
        add_piece_to(plan, lead = guess, share / 2);
        share /= 2;
    }
    add_mix(job, asked, guess && guess->mix ? guess : climate_around(job->pieces, lead), share,
            lead != NULL, plan);
    if (lead && is_one_of("dry", lead->tags) && !is_one_of("grass", lead->tags)) {
        plan->sea = 6;
    }
}

brief draft_brief(prompt_job *job, const intent *asked) {
    brief plan = default_brief();
    plan.kind = asked->kind;
    plan.sea = plan.kind == WORLD_RING ? 10 : plan.sea;
    const piece *settings[MOST_MENTIONS];
    size_t count = 0;
    EACH_MENTION(each, asked) {
        const piece *setting =
            each->said.how_much == AMOUNT_NONE ? NULL : setting_of(job->pieces, each);
        if (setting && setting->mix) {
            settings[count++] = setting;
        }
    }
    const double left = 100 - add_named(job, asked, count > 0, &plan);
    for (size_t n = 0; n < count && left > 1; n++) {
        add_mix(job, asked, settings[n], left / (double)count, false, &plan);
    }
    if (count == 0 && left > 1) {
        fill_the_rest(job, asked, left, &plan);
    }
    // A model does this for itself.
    EACH_MENTION(each, asked) {
        for (brief_biome *biome = plan.biomes;
             each->about == TOPIC_GROUND && biome < plan.biomes + plan.count; biome++) {
            if (biome_answers(biome, each->phrase)) {
                biome->land.height *= exp2(each->said.height);
                biome->land.scale *= exp2(each->said.size / 2);
                biome->land.roughness =
                    fmin(fmax(biome->land.roughness * exp2(each->said.roughness), 25), 70);
            }
        }
    }
    for (brief_biome *biome = plan.biomes; biome < plan.biomes + plan.count; biome++) {
        biome->land.roughness =
            fmin(fmax(biome->land.roughness * exp2(asked->whole.roughness), 25), 70);
    }
    const share_range sea = sea_asked(job->pieces, asked);
    plan.sea = sea.ideal >= 0 ? sea.ideal : plan.sea;
    return plan;
}
