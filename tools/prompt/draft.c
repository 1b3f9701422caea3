// A first brief: the things that are named, then ground to fill the rest.
#include "prompt/fitting.h"
#include "prompt/parser.h"
#include "prompt/retrieval.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/// The share of the land that things named with no amount take: with a climate, and without.
#define NAMED_IN_CLIMATE 65.0
#define NAMED_ALONE 85.0

/// Whether it is, or is a kind of, something that the request puts in one place or counts.
static bool has_own_place(const intent *asked, const brief_biome *biome, const brief *plan) {
    bool found = false;
    EACH_MENTION(each, asked) {
        found |= each->about == TOPIC_FORMATION ? is_one_of(each->phrase, biome->like->words)
                                                : is_wanted_ground(each) && each->where.is &&
                                                      biome_answers(biome, each->phrase);
    }
    EACH_BIOME(each, plan) {
        found |= each->where && each->like == biome->like;
    }
    return found;
}

/// Whether it would pass for more of something whose share is exact: a swamp beside "half bog".
static bool would_swell(const intent *asked, const piece *part) {
    bool found = false;
    EACH_MENTION(each, asked) {
        found |= each->said.how_much == AMOUNT_EXACT && each->like &&
                 is_one_of(part->name, each->like->tags);
    }
    return found;
}

static void add_mix(prompt_job *job, const intent *asked, const piece *setting, double weight,
                    bool is_filling, brief *plan) {
    double tallest = asked->whole.height < 0 || is_filling ? TALLEST_LOWLAND : INFINITY;
    bool may_snow = !is_filling;
    EACH_BIOME(biome, plan) {
        may_snow |= biome_answers(biome, "snow") || biome_answers(biome, "tundra");
        tallest = is_filling && is_level(biome->like) ? TALLEST_BY_LEVEL : tallest;
    }
    const char *name = NULL;
    json_t *share = NULL;
    json_object_foreach(setting->mix, name, share) {
        const piece *part = find_piece(job->pieces, name);
        const brief_biome biome = make_biome(name, part);
        // A world is as tall as its tallest biome, so filling adds no peaks to a low one.
        if (part->land.height <= tallest && (may_snow || !is_snowy(part)) &&
            suits_request(job->pieces, asked, part) && !has_own_place(asked, &biome, plan) &&
            !would_swell(asked, part)) {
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
                          : each && is_one_of("wet", each->tags)  ? "wet"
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
    double weights[MOST_MENTIONS];
    double weight_sum = 0;
    size_t unsaid_count = 0;
    bool is_varied = false;
    double taken = 0;
    EACH_MENTION(each, asked) {
        const piece *chosen =
            is_wanted_ground(each) && (!each->where.is || plan->kind == WORLD_RING)
                ? choose_piece(job->pieces, each->phrase, plan->kind, climate)
                : NULL;
        const brief_biome suited = make_biome(chosen ? chosen->name : "", chosen);
        // Cold mountains are not all white if the snow has a place.
        chosen = chosen && has_own_place(asked, &suited, plan)
                     ? choose_piece(job->pieces, each->phrase, plan->kind, "")
                     : chosen;
        brief_biome *biome = chosen ? add_ground_to(plan, each, chosen, 0) : NULL;
        is_varied |= is_broad_ground(each) && each->where.is;
        if (!biome || biome->share > 0) {
            continue;
        }
        const bool is_unsaid = each->said.how_much == AMOUNT_UNSAID;
        biome->share = is_unsaid && is_overlay(plan, biome) ? chosen->share
                       : is_unsaid && chosen->lines_shore   ? 14
                                                            : share_asked(asked, each, plan).ideal;
        if (is_unsaid && !is_overlay(plan, biome) && !chosen->lines_shore) {
            // The first ground that is named is the chief one.
            weights[unsaid_count] = each->is_modifier ? 0.45 : weight_sum < 1 ? 1.4 : 1;
            weight_sum += weights[unsaid_count];
            unsaid[unsaid_count++] = biome;
        } else if (!is_overlay(plan, biome)) {
            taken += biome->share;
        }
    }
    const double left = fmax(100 - taken, 10) *
                        (has_climate                     ? NAMED_IN_CLIMATE
                         : unsaid_count > 2 || is_varied ? 100
                                                         : NAMED_ALONE) /
                        100;
    for (size_t n = 0; n < unsaid_count; n++) {
        // What is not of the climate leaves most of the land to it.
        const bool is_foreign = climate[0] && !is_one_of(climate, unsaid[n]->like->tags);
        unsaid[n]->share = left * weights[n] / weight_sum * (is_foreign ? 0.5 : 1);
        taken += unsaid[n]->share;
    }
    return taken;
}

/// A climate in one place is the first two of its mix.
static void add_placed(prompt_job *job, const intent *asked, brief *plan) {
    EACH_MENTION(each, asked) {
        const char *climate = climate_asked(job->pieces, asked);
        bool has_ground = false;
        EACH_MENTION(other, asked) {
            const piece *setting =
                other->about == TOPIC_CLIMATE ? setting_of(job->pieces, other) : NULL;
            const bool is_there = other->where.is == each->where.is;
            climate = is_there && setting && setting->tags[0] ? setting->tags + 1 : climate;
            has_ground |= is_there && is_wanted_ground(other);
        }
        const piece *parts[2] = {is_wanted_ground(each)
                                     ? choose_piece(job->pieces, each->phrase, plan->kind, climate)
                                     : NULL};
        json_t *mix =
            each->about == TOPIC_CLIMATE && !has_ground ? setting_of(job->pieces, each)->mix : NULL;
        size_t count = 0;
        for (void *at = json_object_iter(mix); at && count < 2;
             at = json_object_iter_next(mix, at)) {
            parts[count++] = find_piece(job->pieces, json_object_iter_key(at));
        }
        for (size_t n = 0; n < 2 && parts[n] && each->where.is && is_wanted(each); n++) {
            brief_biome *biome = add_ground_to(plan, each, parts[n], parts[n]->share);
            if (biome && biome->where && biome->where->is != each->where.is && !biome->shape) {
                // It is in two places.
                char name[NAME_BYTES];
                snprintf(name, sizeof name, "more_%.32s", parts[n]->name);
                biome = add_biome_to(plan, name, parts[n], parts[n]->share);
            }
            if (biome) {
                biome->where = &each->where;
            }
        }
    }
}

static bool can_lead(const piece *each) {
    return is_ground(each) && each->kind != PIECE_OVERLAY;
}

/// With nothing named, the words may still describe a piece that can fill the land.
static const piece *best_guess(prompt_job *job, const intent *asked) {
    double *scores = score_by_words(job->pieces, asked->hints.bytes);
    const bool ok = !job->embeddings ||
                    add_embedding_scores(job->embeddings, job->pieces, asked->hints.bytes, scores);
    for (size_t n = 0; n < job->pieces->count; n++) {
        const piece *each = &job->pieces->pieces[n];
        scores[n] *= each->mix || can_lead(each);
    }
    const piece *best = ok ? take_best(job->pieces, scores) : NULL;
    free(scores);
    job->has_failed = !ok;
    return best;
}

static void fill_the_rest(prompt_job *job, const intent *asked, double share, brief *plan) {
    const piece *lead = NULL;
    const piece *placed = NULL;
    size_t sides = 0;
    EACH_BIOME(biome, plan) {
        placed = biome->where && !placed && !biome->like->lines_shore ? biome->like : placed;
        sides += biome->where && is_side(biome->where->is);
    }
    // A biome says more of the climate than a landform does.
    EACH_BIOME(biome, plan) {
        const bool is_better =
            !lead || (lead->kind != PIECE_BIOME && biome->like->kind == PIECE_BIOME);
        lead = is_better && can_lead(biome->like) && biome->share >= 20 ? biome->like : lead;
    }
    const piece *home = NULL;
    EACH_MENTION(each, asked) {
        home = !home && is_content(each) && is_wanted(each) && each->like && each->like->mix
                   ? each->like
                   : home;
    }
    // Plain ground parts two sides, and shows up what lies in one.
    if (!lead && !placed && plan->kind == WORLD_RING && plan->count == 0 &&
        !asked->hints.bytes[0]) {
        add_mix(job, asked, find_piece(job->pieces, "earthlike"), share, false, plan);
        return;
    }
    if (!lead && (sides > 0 || (home && (!placed || placed->kind != PIECE_BIOME)))) {
        add_mix(job, asked, sides > 0 ? find_piece(job->pieces, "open_country") : home, share,
                false, plan);
        return;
    }
    lead = lead ? lead : placed;
    const bool has_hints = asked->hints.bytes[strspn(asked->hints.bytes, " ")] != 0;
    const piece *guess = !lead && has_hints ? best_guess(job, asked) : NULL;
    if (guess && can_lead(guess) && plan->count == 0) {
        add_piece_to(plan, lead = guess, share / 2);
        share /= 2;
    }
    add_mix(job, asked, guess && guess->mix ? guess : climate_around(job->pieces, lead), share,
            lead != NULL, plan);
    if (lead && is_one_of("dry", lead->tags) && !is_one_of("grass", lead->tags)) {
        plan->sea = DRY_SEA;
    }
}

/// Each keeps a little of its own colour, so that they can still be told apart.
static void tint_biomes(const mention *each, brief *plan) {
    for (brief_biome *biome = plan->biomes; each->tint && biome < plan->biomes + plan->count;
         biome++) {
        const uint32_t own = (uint32_t)strtoul(biome->color + 1, NULL, 16);
        uint32_t mixed = 0;
        for (int shift = 0; shift < 24; shift += 8) {
            mixed |= ((own >> shift & 255) + 7 * (each->tint >> shift & 255)) / 8 << shift;
        }
        if (each->about == TOPIC_CLIMATE || biome_answers(biome, each->phrase)) {
            snprintf(biome->color, sizeof biome->color, "#%06x", (unsigned)mixed & 0xFFFFFFU);
        }
    }
}

brief draft_brief(prompt_job *job, const intent *asked) {
    brief plan = default_brief();
    plan.kind = asked->kind;
    plan.asked = asked;
    plan.unit = length_unit(plan.kind);
    plan.sea = plan.kind == WORLD_RING ? 10 : plan.sea;
    const piece *settings[MOST_MENTIONS];
    size_t count = 0;
    EACH_MENTION(each, asked) {
        const piece *setting =
            each->said.how_much == AMOUNT_NONE ? NULL : setting_of(job->pieces, each);
        if (setting && setting->mix && !each->where.is) {
            settings[count++] = setting;
        }
    }
    if (plan.kind != WORLD_RING) {
        add_placed(job, asked, &plan);
    }
    const double left = 100 - add_named(job, asked, count > 0, &plan);
    for (size_t n = 0; n < count && left > 1; n++) {
        add_mix(job, asked, settings[n], left / (double)count, false, &plan);
    }
    if (count == 0 && left > 1) {
        fill_the_rest(job, asked, left, &plan);
    }
    EACH_MENTION(each, asked) {
        tint_biomes(each, &plan);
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
        // Only landforms wear the tallest pieces down.
        const double piece_height = (biome->shape ? biome->shape : biome->like)->land.height;
        biome->land.height *=
            plan.kind != WORLD_TERRAIN && piece_height > 100 ? 100 / piece_height : 1;
        biome->land.roughness =
            fmin(fmax(biome->land.roughness * exp2(asked->whole.roughness), 25), 70);
    }
    const share_range sea = sea_asked(job->pieces, asked);
    const mention *lakes = find_mention(asked, "lake");
    // A sea of noise leaves pools inland.
    plan.sea = sea.ideal >= 0 ? sea.ideal : lakes && !is_wanted(lakes) ? 0 : plan.sea;
    return plan;
}
