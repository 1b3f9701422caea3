// Making a new recipe: its parts are read, laid out, compiled, tuned and measured.
#include "prompt/claims.h"
#include "prompt/compile.h"
#include "prompt/content.h"
#include "prompt/fitting.h"
#include "prompt/layout.h"
#include "prompt/measure.h"
#include "prompt/parser.h"
#include "prompt/reading.h"
#include "render/world.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { TUNING_PASSES = 2, RING_PASSES = 5, SMALLEST_LANDMASS = 700, MANY_ISLANDS = 6 };

static double nudged(double factor, double asked, double measured) {
    return factor * fmin(fmax(asked / fmax(measured, 1e-3), 0.33), 3);
}

/// The shares of overlays, and a ring's sea, are tuned over many seeds.
static bool tune_shares(prompt_job *job, const brief *plan, tuning *tuned) {
    bool is_needed = plan->kind == WORLD_RING && plan->sea > 0;
    EACH_BIOME(biome, plan) {
        is_needed |= is_overlay(plan, biome) && !plan->is_framed;
    }
    bool ok = true;
    for (int pass = 0; ok && is_needed && pass < TUNING_PASSES; pass++) {
        measurement found;
        compile_brief(plan, tuned, job->request, &job->recipe);
        ok = measure("the new recipe", &job->recipe, &found) ||
             fail("%s: %s", found.error.path, found.error.cause);
        if (ok && plan->kind == WORLD_RING) {
            const double water = fmin(water_share(&found), 99.5);
            tuned->sea = nudged(tuned->sea, plan->sea / (100 - plan->sea), water / (100 - water));
        }
        for (size_t n = 0; ok && n < plan->count; n++) {
            if (is_overlay(plan, &plan->biomes[n])) {
                tuned->weights[n] = nudged(tuned->weights[n], plan->biomes[n].share,
                                           measure_biome(&found, plan->biomes[n].name, true));
            }
        }
        measurement_release(&found);
    }
    return ok;
}

/// Half the side of the area. A world that is alike everywhere needs several landmasses.
static double reach_of(const brief *plan) {
    return plan->unit *
           (plan->is_framed ? FRAME_REACH
                            : fmin(fmax(round(plan->land_scale / 500) * 1000, 6000), WIDEST_REACH));
}

/// Whether islands are left to noise, and it has made too few.
static bool lacks_islands(const brief *plan, const census *taken) {
    int least = 0;
    EACH_MENTION(each, plan->asked) {
        if (each->about == TOPIC_GEOGRAPHY && is_wanted(each) && each->like->sea > 50 &&
            each->said.how_much != AMOUNT_FEW) {
            least = each->said.how_much == AMOUNT_LOTS ? 3 * MANY_ISLANDS : MANY_ISLANDS;
        }
    }
    bool islands[CENSUS_SAMPLES];
    memcpy(islands, taken->land, sizeof islands);
    return plan->kind != WORLD_RING && keep_enclosed(taken, islands) < least;
}

/// A frame or a ring has so few cells that a biome may get far less than its share.
/// @return Whether one has, and the weights are changed.
static bool reweigh(const brief *plan, const census *taken, tuning *tuned) {
    double counts[MOST_BIOMES] = {0};
    double total = 0;
    for (size_t n = 0; n < plan->count; n++) {
        uint32_t index = 0;
        const bool counts_it =
            is_weighted(plan, &plan->biomes[n]) &&
            !fwl_world_find(taken->world, FWL_KIND_BIOME, plan->biomes[n].name, &index, NULL) &&
            world_entry(taken->world, FWL_KIND_BIOME, index).flags & FWL_ENTRY_WEIGHTED;
        for (int i = 0; counts_it && i < CENSUS_SAMPLES; i++) {
            counts[n] += taken->land[i] && taken->biomes[i] == index;
        }
        total += counts[n];
        counts[n] = counts_it ? counts[n] : -1;
    }
    bool is_changed = false;
    for (size_t n = 0; n < plan->count && total > 0; n++) {
        const double share = 100 * counts[n] / total;
        if (counts[n] >= 0 && share < 0.85 * plan->biomes[n].share - 2) {
            tuned->weights[n] *= fmin(plan->biomes[n].share / fmax(share, 1), 1.6);
            is_changed = true;
        }
    }
    return is_changed;
}

/// @return Whether it changed the tuning, so that the world must be made again.
static bool retune(brief *plan, const census *taken, tuning *tuned) {
    if (taken->error.status) {
        const bool may_relax = (taken->error.status == FWL_ERROR_UNSATISFIED ||
                                strcmp(taken->error.path, "structures") == 0) &&
                               tuned->laxity < MOST_LAXITY;
        tuned->laxity += may_relax;
        return may_relax;
    }
    const double top = height_of(taken, taken->land, 0.998);
    const double foot = plan->asked->top > 0 ? height_of(taken, taken->land, 0) : 0;
    const double wanted = top_of(plan) * height_unit(plan->kind);
    const double water = 100.0 * count_mask(taken->water) / CENSUS_SAMPLES;
    bool is_off = fabs(top - foot - wanted) > 0.1 * wanted;
    EACH_FORMATION(each, plan) {
        is_off &= each->rise < 0.8 * wanted && top_of(plan) > DEFAULT_AMPLITUDE;
    }
    if (lacks_islands(plan, taken) && plan->land_scale > SMALLEST_LANDMASS) {
        plan->land_scale *= 0.7;
        return true;
    }
    const bool is_ring = plan->kind == WORLD_RING;
    const bool is_flooded =
        plan->sea > 0 && plan->sea < 100 && fabs(water - plan->sea) > (is_ring ? 6 : 4);
    const int passes = is_ring ? RING_PASSES : TUNING_PASSES;
    const bool is_uneven = tuned->passes < passes && reweigh(plan, taken, tuned);
    if (tuned->passes == passes || !(is_off || is_flooded || is_uneven)) {
        bool needs_heights = false;
        EACH_MENTION(each, plan->asked) {
            needs_heights |=
                plan->high == 0 && (each->where.is == AT_HIGH || each->where.is == AT_LOW ||
                                    (each->about == TOPIC_ROADS && top_of(plan) > STEEP_TOP));
        }
        plan->low = height_of(taken, taken->land, has_country(plan) ? 0.28 : 0.36);
        plan->high = fmax(height_of(taken, taken->land, has_country(plan) ? 0.78 : 0.62), 0.01);
        EACH_FORMATION(each, plan) {
            // Beside a lone peak, only that is high.
            const bool is_peak = each->like->test == TEST_RISE && each->rise > 0.6 * top;
            plan->high = is_peak ? fmax(plan->high, 0.55 * top) : plan->high;
        }
        return needs_heights;
    }
    tuned->relief = is_off ? nudged(tuned->relief, wanted, top - foot) : tuned->relief;
    if (is_flooded && is_ring) {
        // Its sea moves by whole segments, so each step is smaller than the last.
        tuned->sea *= pow(water < plan->sea ? 2 : 0.5, pow(0.7, tuned->passes));
    } else if (is_flooded) {
        tuned->sea +=
            fmin(fmax((plan->sea - water) / plan->sea, -0.3), (99 / plan->sea - tuned->sea) / 2);
    }
    tuned->passes++;
    return true;
}

/// Leaves the recipe in the job.
/// @return false, having said why, if it is not valid, which only a user's piece can cause.
static bool build_recipe(prompt_job *job, brief *plan) {
    // Shares do not depend on landmarks, which may have no room.
    tuning tuned = {.relief = 1, .sea = 1, .laxity = MOST_LAXITY};
    for (size_t n = 0; n < MOST_BIOMES; n++) {
        tuned.weights[n] = 1;
    }
    if (!tune_shares(job, plan, &tuned)) {
        return false;
    }
    tuned.laxity = 0;
    census *taken = NULL;
    do {
        census_destroy(taken);
        compile_brief(plan, &tuned, job->request, &job->recipe);
        taken = census_create(&job->recipe, job->seed, reach_of(plan));
    } while (retune(plan, taken, &tuned));
    const bool ok = !taken->error.status || fail("%s: %s", taken->error.path, taken->error.cause);
    if (ok) {
        check_parts(job, plan, taken);
    }
    census_destroy(taken);
    return ok;
}

static bool has_land(const brief *plan) {
    bool found = false;
    EACH_BIOME(biome, plan) {
        found |= is_weighted(plan, biome);
    }
    return found;
}

bool make_world(prompt_job *job, intent *asked) {
    complete_intent(job->pieces, asked);
    spread_lowness(job->pieces, asked);
    brief plan = draft_brief(job, asked);
    fit_brief(job->pieces, asked, &plan);
    frame_brief(job->pieces, &plan);
    place_formations(&plan);
    plan.is_new = true;
    plan.has_caves = find_topic(asked, TOPIC_CAVES, true) != NULL;
    EACH_BIOME(biome, &plan) {
        note(job->used, "%s", biome->like->name);
    }
    EACH_MENTION(each, asked) {
        if (each->like && each->about >= TOPIC_THEME && is_wanted(each)) {
            note(job->used, "%s", each->like->name);
        }
    }
    job->brief = json_of_brief(&plan);
    return !job->has_failed && (has_land(&plan) ? build_recipe(job, &plan)
                                                : fail("the request rules out every kind of land"));
}

bool create_recipe(prompt_job *job) {
    intent *asked = check_alloc(malloc(sizeof *asked));
    parse_request(job->pieces, NULL, job->request, asked);
    // With nothing else to go by, even the game's genre is a clue.
    if (names_nothing(asked)) {
        json_array_extend(asked->unknown, asked->skipped);
        json_array_clear(asked->skipped);
    }
    // A model is there only for what simple reading has left.
    job->chat = json_array_size(asked->unknown) > 0 ? job->chat : NULL;
    const bool ok = (!job->chat || ask_for_parts(job, NULL, asked)) && make_world(job, asked);
    json_array_extend(job->unknown, asked->unknown);
    json_array_extend(job->unknown, asked->skipped);
    intent_release(asked);
    free(asked);
    return ok;
}
