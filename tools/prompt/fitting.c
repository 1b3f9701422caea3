// Fitting a drafted brief to the amounts, the sea and the heights that the request asks for.
#include "prompt/fitting.h"

#include <math.h>
#include <string.h>

enum { SHARE_PASSES = 24 };

/// The highest ground, in metres, of a world that is called flat, gentle, or tall.
enum { FLAT_TOP = 32, GENTLE_TOP = 130, TALL_TOP = 520 };

typedef struct fitting {
    const library *pieces;
    const intent *asked;
    brief *plan;
} fitting;

static void remove_unwanted(const fitting *fit) {
    brief *plan = fit->plan;
    size_t kept = 0;
    EACH_BIOME(biome, plan) {
        if (biome->share > 0 && !is_ruled_out(fit->pieces, fit->asked, biome) &&
            (biome->where || !is_out_of_climate(fit->pieces, fit->asked, biome))) {
            plan->biomes[kept++] = *biome;
        }
    }
    plan->count = kept;
}

static double land_total(const brief *plan) {
    double total = 0;
    for (size_t n = 0; n < plan->count; n++) {
        total += is_weighted(plan, &plan->biomes[n]) ? plan->biomes[n].share : 0;
    }
    return total;
}

/// Adds plain ground if there is none, or none but what the request wants little of.
static void add_ground(const fitting *fit) {
    brief *plan = fit->plan;
    bool has_room = false;
    double promised = 0;
    EACH_BIOME(biome, plan) {
        double most =
            !is_weighted(plan, biome) || (biome->like && biome->like->lines_shore) ? 0 : 100;
        EACH_MENTION(each, fit->asked) {
            most = is_wanted_ground(each) && biome_answers(biome, each->phrase)
                       ? fmin(most, share_asked(fit->asked, each, plan).most)
                       : most;
        }
        promised += most;
        has_room |= promised >= 99;
    }
    const char *climate = climate_asked(fit->pieces, fit->asked);
    for (size_t n = 0; !has_room && n < 2 * fit->pieces->count; n++) {
        // The first pass keeps to the climate.
        const piece *each =
            &fit->pieces->pieces[n < fit->pieces->count ? n : n - fit->pieces->count];
        brief alone = {.kind = plan->kind};
        const brief_biome *biome =
            each->kind == PIECE_BIOME && !each->lines_shore ? add_piece_to(&alone, each, 1) : NULL;
        has_room = biome && (n >= fit->pieces->count || is_one_of(climate, each->tags)) &&
                   !is_ruled_out(fit->pieces, fit->asked, biome);
        for (const mention *other = fit->asked->mentions;
             has_room && other < fit->asked->mentions + fit->asked->count; other++) {
            has_room = !is_wanted_ground(other) || !biome_answers(biome, other->phrase);
        }
        if (has_room) {
            add_piece_to(plan, each, fmax(100 - land_total(plan), 30));
        }
    }
}

static void normalise(brief *plan) {
    const double total = land_total(plan);
    for (brief_biome *biome = plan->biomes; biome < plan->biomes + plan->count; biome++) {
        biome->share = !is_weighted(plan, biome) ? fmin(biome->share, MOST_OVERLAY_SHARE)
                                                 : biome->share * 100 / total;
    }
}

/// @return Whether the mention's share had to move.
static bool fit_share(const fitting *fit, const mention *each, share_range range) {
    brief *plan = fit->plan;
    bool answers[MOST_BIOMES];
    double own = 0;
    double of_land = 0;
    for (size_t n = 0; n < plan->count; n++) {
        answers[n] = !plan->biomes[n].where && biome_answers(&plan->biomes[n], each->phrase);
        own += answers[n] ? plan->biomes[n].share : 0;
        of_land += answers[n] && !is_overlay(plan, &plan->biomes[n]) ? plan->biomes[n].share : 0;
    }
    if (own == 0 || of_land > 99.99 || (own >= range.least - 0.05 && own <= range.most + 0.05)) {
        return false;
    }
    // A bare name only has to be seen.
    const double factor =
        (each->said.how_much == AMOUNT_UNSAID ? fmin(range.ideal, 1.5 * range.least)
                                              : range.ideal) /
        own;
    for (size_t n = 0; n < plan->count; n++) {
        const double others = !is_weighted(plan, &plan->biomes[n])
                                  ? 1
                                  : fmax(100 - of_land * factor, 0) / (100 - of_land);
        plan->biomes[n].share *= answers[n] ? factor : others;
    }
    normalise(plan);
    return true;
}

static void fit_shares(const fitting *fit) {
    normalise(fit->plan);
    bool has_moved = true;
    for (int pass = 0; has_moved && pass < SHARE_PASSES; pass++) {
        has_moved = false;
        EACH_MENTION(each, fit->asked) {
            if (is_wanted_ground(each) && !each->where.is &&
                fit_share(fit, each, share_asked(fit->asked, each, fit->plan))) {
                has_moved = true;
            }
        }
    }
}

static void fit_geography(const fitting *fit) {
    brief *plan = fit->plan;
    EACH_MENTION(each, fit->asked) {
        const piece *setting = each->about == TOPIC_GEOGRAPHY && each->said.how_much != AMOUNT_NONE
                                   ? setting_of(fit->pieces, each)
                                   : NULL;
        const double scale = setting ? setting->land.scale * exp2(each->said.size) : 0;
        plan->has_no_snow |=
            each->said.how_much == AMOUNT_NONE && is_one_of(each->phrase, "snow|ice|cold");
        // The geography that decides the sea also decides the size of the land.
        if (setting && fabs(setting->sea - plan->sea) < 30 &&
            fabs(log2(plan->land_scale / scale)) > 0.5) {
            plan->land_scale = scale;
        }
    }
    // An overlay must fit on an island.
    for (brief_biome *biome = plan->biomes; biome < plan->biomes + plan->count; biome++) {
        if (is_overlay(plan, biome) && plan->sea > 50) {
            biome->land.scale = fmin(biome->land.scale, plan->land_scale / 4);
        }
    }
}

bool is_named_height(const brief_biome *biome) {
    return biome->where && biome->like && biome->like->land.height > TALLEST_LOWLAND;
}

static bool has_named_heights(const brief *plan) {
    bool found = false;
    EACH_BIOME(biome, plan) {
        found |= is_named_height(biome);
    }
    return found;
}

static void fit_relief(const fitting *fit) {
    brief *plan = fit->plan;
    const double said = fit->asked->whole.height;
    const double top = top_of(plan);
    double wanted = said < -1.5   ? fmin(top, FLAT_TOP)
                    : said < 0    ? fmin(top, GENTLE_TOP)
                    : said >= 0.5 ? fmax(top, TALL_TOP)
                                  : top;
    if (said < 0 && has_named_heights(plan)) {
        // "Flat, with mountains in the north" is of the rest.
        for (brief_biome *biome = plan->biomes; biome < plan->biomes + plan->count; biome++) {
            const double most = 100 * wanted / plan->amplitude;
            biome->land.height =
                is_named_height(biome) ? biome->land.height : fmin(biome->land.height, most);
        }
        wanted = top;
    }
    wanted = fit->asked->top > 0 ? fmin(fit->asked->top, 1e5) / height_unit(plan->kind) : wanted;
    if (fabs(wanted - top) > 0.02 * top) {
        plan->amplitude *= wanted / top;
        // Great heights need broad feet, and a flat land has only long swells.
        for (size_t n = 0; n < plan->count && plan->kind != WORLD_RING; n++) {
            plan->biomes[n].land.scale *= said < -1.5 ? 1.6 : fmin(sqrt(fmax(wanted / top, 1)), 2);
        }
    }
    const double least_blend = fmin(round(0.35 * top_of(plan)), 400);
    if (plan->blend < least_blend && plan->kind != WORLD_RING) {
        plan->blend = least_blend;
    }
    // A height is a share of the amplitude.
    const double excess = fmax(top_of(plan) / plan->amplitude, 1);
    plan->amplitude *= excess;
    for (size_t n = 0; n < plan->count; n++) {
        plan->biomes[n].land.height /= excess;
    }
}

void fit_brief(const library *pieces, const intent *asked, brief *plan) {
    const fitting fit = {pieces, asked, plan};
    const double length =
        asked->circumference > 0
            ? round(asked->circumference)
            : 100 * round(plan->circumference * exp2(1.5 * asked->whole.size) / 100);
    plan->circumference = fmin(fmax(length, 200), 1e12);
    remove_unwanted(&fit);
    add_ground(&fit);
    if (land_total(plan) > 0) {
        fit_shares(&fit);
    }
    remove_unwanted(&fit);
    fit_geography(&fit);
    fit_relief(&fit);
}
