// The constraints that a request puts on a brief, in numbers.
#include "prompt/fitting.h"

#include <math.h>

/// By amount.
static const share_range LAND_SHARES[] = {{10, 25, 100}, {0, 0, 0},     {2, 6, 11},    {9, 18, 32},
                                          {30, 42, 100}, {60, 72, 100}, {99, 100, 100}};
static const share_range OVERLAY_SHARES[] = {{2, 5, 20},  {0, 0, 0},    {1, 2.5, 5}, {2, 5, 9},
                                             {9, 13, 20}, {16, 20, 20}, {16, 20, 20}};
static const share_range SEA_SHARES[] = {{25, 45, 90},      {0, 0, 0},    {3, 9, 15},
                                         {12, 22, 35},      {50, 62, 90}, {68, 78, 92},
                                         {90, 95, MOST_SEA}};

const piece *setting_of(const library *pieces, const mention *each) {
    const piece_kind kind = each->about == TOPIC_CLIMATE ? PIECE_CLIMATE : PIECE_GEOGRAPHY;
    for (size_t n = 0;
         (each->about == TOPIC_CLIMATE || each->about == TOPIC_GEOGRAPHY) && n < pieces->count;
         n++) {
        if (pieces->pieces[n].kind == kind && is_one_of(each->phrase, pieces->pieces[n].words)) {
            return &pieces->pieces[n];
        }
    }
    return NULL;
}

static share_range around(double ideal, double tolerance) {
    return (share_range){fmax(ideal - tolerance, 0), ideal, ideal + tolerance};
}

/// Percentages are of the land, unless they add up to 100 only with the sea's.
static double exact_share(const intent *asked, const mention *each) {
    double total = 0;
    double sea = 0;
    EACH_MENTION(other, asked) {
        total += other->said.percent;
        sea += other->about == TOPIC_SEA ? other->said.percent : 0;
    }
    return sea > 0 && sea < 100 && fabs(total - 100) < 1 && asked->count > 2
               ? each->said.percent * 100 / (100 - sea)
               : each->said.percent;
}

/// Ground that has no amount must have about half of an equal share with all else that is named.
static double least_named(const intent *asked) {
    double sharers = 0;
    EACH_MENTION(each, asked) {
        const bool is_rival = is_broad_ground(each) || each->about == TOPIC_CLIMATE;
        sharers += !is_rival || !is_wanted(each) ? 0 : each->said.how_much >= AMOUNT_LOTS ? 3 : 1;
    }
    return 55 / fmax(sharers, 1);
}

share_range share_asked(const intent *asked, const mention *each, const brief *plan) {
    bool are_overlays = true;
    for (size_t n = 0; n < plan->count; n++) {
        are_overlays &=
            !biome_answers(&plan->biomes[n], each->phrase) || is_overlay(plan, &plan->biomes[n]);
    }
    if (each->said.how_much == AMOUNT_EXACT) {
        return around(fmin(exact_share(asked, each), are_overlays ? MOST_OVERLAY_SHARE : 100), 0);
    }
    share_range range = (are_overlays ? OVERLAY_SHARES : LAND_SHARES)[each->said.how_much];
    if (!are_overlays && !each->said.how_much && !each->is_implied) {
        range.least = each->is_modifier ? 4 : fmax(range.least, least_named(asked));
        range.ideal = fmax(range.ideal, 1.3 * range.least);
    }
    return range;
}

static share_range sea_of_words(const mention *each) {
    const share_range sea = each->said.how_much == AMOUNT_EXACT ? around(each->said.percent, 0)
                                                                : SEA_SHARES[each->said.how_much];
    return each->about == TOPIC_SEA
               ? sea
               : (share_range){100 - sea.most, 100 - sea.ideal, 100 - sea.least};
}

static share_range sea_of_setting(const piece *setting, const degrees *said) {
    if (said->how_much == AMOUNT_EXACT && setting->sea < 50) {
        return around(said->percent, 0);
    }
    // Few islands are more sea, and few lakes less.
    const double scarcer = said->how_much == AMOUNT_FEW                         ? 0.5
                           : said->how_much >= AMOUNT_LOTS && setting->sea < 50 ? 1.6
                                                                                : 1;
    const double sea =
        setting->sea > 50 ? 100 - (100 - setting->sea) * scarcer : fmin(setting->sea * scarcer, 60);
    return around(sea, fmin(fmin(sea, 100 - sea) * 0.45, 12));
}

share_range sea_of_mention(const library *pieces, const mention *each) {
    const piece *setting = setting_of(pieces, each);
    return !setting                               ? sea_of_words(each)
           : setting->sea >= 0 && is_wanted(each) ? sea_of_setting(setting, &each->said)
                                                  : (share_range){0, -1, MOST_SEA};
}

share_range sea_asked(const library *pieces, const intent *asked) {
    // The most definite word wins: an amount of sea or land, a geography, the bare sea, a climate.
    share_range sea = {0, -1, MOST_SEA};
    int best = 0;
    EACH_MENTION(each, asked) {
        const piece *setting = setting_of(pieces, each);
        const amount how_much = each->said.how_much;
        const bool of_water =
            each->about == TOPIC_SEA || (each->about == TOPIC_LAND && how_much != AMOUNT_UNSAID);
        const bool of_setting = setting && setting->sea >= 0 && how_much != AMOUNT_NONE;
        const int rank = of_water                       ? (how_much == AMOUNT_EXACT    ? 8
                                                           : how_much == AMOUNT_NONE   ? 4
                                                           : how_much != AMOUNT_UNSAID ? 7
                                                                                       : 2)
                         : !of_setting                  ? 0
                         : each->about == TOPIC_CLIMATE ? 1
                         : setting->sea > 50            ? 6
                                                        : 5;
        if (rank > best) {
            best = rank;
            sea = sea_of_mention(pieces, each);
        }
    }
    return (share_range){fmin(sea.least, MOST_SEA), fmin(sea.ideal, MOST_SEA),
                         fmin(sea.most, MOST_SEA)};
}

static bool is_asked_for(const intent *asked, const brief_biome *biome) {
    bool found = false;
    EACH_MENTION(each, asked) {
        found |= is_wanted_ground(each) &&
                 (is_one_of(each->phrase, biome->name) ||
                  (biome->like && is_one_of(each->phrase, biome->like->words)));
    }
    return found;
}

bool is_ruled_out(const library *pieces, const intent *asked, const brief_biome *biome) {
    bool found = false;
    EACH_MENTION(each, asked) {
        const piece *climate = each->about == TOPIC_CLIMATE ? setting_of(pieces, each) : NULL;
        found |= each->said.how_much == AMOUNT_NONE &&
                 (climate ? biome->like && is_one_of(climate->tags + (climate->tags[0] != 0),
                                                     biome->like->tags)
                          : each->about == TOPIC_GROUND &&
                                (biome_answers(biome, each->phrase) ||
                                 (biome->like && is_one_of(each->phrase, biome->like->ground))));
    }
    // "Tundra, but no snow" keeps its tundra.
    return found && !is_asked_for(asked, biome);
}

bool is_out_of_climate(const library *pieces, const intent *asked, const brief_biome *biome) {
    bool is_opposed = false;
    bool is_spared = false;
    for (const mention *each = asked->mentions;
         biome->like && each < asked->mentions + asked->count; each++) {
        const piece *climate = !is_wanted(each) || each->where.is ? NULL : setting_of(pieces, each);
        is_opposed |= climate && is_one_of(climate->opposite, biome->like->tags);
        is_spared |= is_wanted_ground(each) && is_one_of(each->phrase, biome->like->words);
        for (const mention *other = asked->mentions; climate && other < each; other++) {
            // Hot and cold together make a world with both.
            const piece *earlier =
                other->said.how_much == AMOUNT_NONE ? NULL : setting_of(pieces, other);
            is_spared |= earlier && is_one_of(climate->opposite, earlier->tags);
        }
    }
    return is_opposed && !is_spared;
}

bool suits_request(const library *pieces, const intent *asked, const piece *each) {
    const brief_biome biome = make_biome(each->name, each);
    return !is_ruled_out(pieces, asked, &biome) && !is_out_of_climate(pieces, asked, &biome);
}

const char *climate_asked(const library *pieces, const intent *asked) {
    EACH_MENTION(each, asked) {
        const piece *climate = each->about == TOPIC_CLIMATE && is_wanted(each) && !each->where.is
                                   ? setting_of(pieces, each)
                                   : NULL;
        if (climate && climate->tags[0]) {
            return climate->tags + 1;
        }
    }
    return "";
}

void spread_lowness(const library *pieces, intent *asked) {
    double lowest = 0;
    bool has_tall = asked->whole.height > 0;
    bool has_hills = false;
    EACH_MENTION(each, asked) {
        has_tall |= each->about == TOPIC_FORMATION && each->like->rise > 150;
        const piece *named =
            is_wanted_ground(each) ? choose_piece(pieces, each->phrase, asked->kind, "") : NULL;
        if (named) {
            lowest = fmin(lowest, each->said.height);
            has_tall |= each->said.height > 0 || named->land.height > TALLEST_LOWLAND;
            has_hills |= named->kind != PIECE_BIOME && each->said.height == 0;
        }
    }
    asked->whole.height = has_tall
                              ? asked->whole.height
                              : fmin(asked->whole.height, has_hills ? fmax(lowest, -1) : lowest);
}
