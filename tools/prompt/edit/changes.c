// The changes that simple reading finds in a request.
#include "prompt/edit/changes.h"

#include "export/values.h"
#include "prompt/fitting.h"
#include "prompt/terms.h"

#include <math.h>
#include <stdlib.h>

/// Up to this share of the world, in per cent, water lies in separate lakes.
#define MOST_LAKES 25.0

static const char LAKES[] = "lake|pond|loch";

static void add_change(change_list *list, const mention *each, const char *subject, change added) {
    if (list->count < MOST_CHANGES) {
        snprintf(added.subject, sizeof added.subject, "%.90s", subject);
        snprintf(added.words, sizeof added.words, "%s", each->words);
        added.is_exact |= each->said.is_exact || added.target >= 0;
        list->changes[list->count++] = added;
    }
}

/// The greatest degree is the one that was asked for, and the others only go with it.
static void add_shapes(change_list *list, const mention *each, const char *subject, degrees said) {
    if (said.top > 0) {
        add_change(
            list, each, subject,
            (change){.of = ASPECT_HEIGHT, .factor = exp2(main_degree(&said)), .target = said.top});
        return;
    }
    const double shapes[] = {said.height, said.roughness, said.size};
    size_t greatest = 0;
    for (size_t n = 1; n < 3; n++) {
        greatest = fabs(shapes[n]) > fabs(shapes[greatest]) ? n : greatest;
    }
    for (size_t n = 0; n < 3; n++) {
        if (shapes[n] != 0) {
            add_change(list, each, subject,
                       (change){.of = (aspect)(ASPECT_HEIGHT + n),
                                .factor = exp2(shapes[n]),
                                .target = -1,
                                .is_optional = n != greatest});
        }
    }
}

/// A bare name asks for more. The factor is 1 if only a shape is asked for.
static change share_change(const degrees *said) {
    // By amount.
    static const double targets[] = {-1, 0, -1, -1, -1, 65, 97};
    static const double factors[] = {1.6, 0.5, 0.5, 1.3, 2, 2, 2, 1};
    const bool is_only_shape =
        said->top > 0 || (!said->how_much && said->more == 0 && main_degree(said) != 0);
    const double factor = is_only_shape     ? 1
                          : said->more != 0 ? exp2(said->more)
                                            : factors[said->how_much];
    return (change){.factor = factor,
                    .target =
                        said->how_much == AMOUNT_EXACT ? said->percent : targets[said->how_much],
                    .may_add = said->more >= 0,
                    .is_added = said->is_added || said->how_much >= AMOUNT_SOME};
}

static void add_share(change_list *list, const mention *each, const char *subject, change share) {
    if (!is_keeping(&share)) {
        add_change(list, each, subject, share);
    }
}

/// Whether lowering a subject would leave it under the ground that leads up to it.
static bool would_sink(const editor *edit, const char *subject, double factor) {
    bool *chosen = choose_subject(edit, &edit->now, subject);
    const double own = relief_of(&edit->now, chosen);
    bool is_by_rule = false;
    for (uint32_t n = 0; n < edit->now.biome_count; n++) {
        is_by_rule |= chosen[n] &&
                      !(world_entry(edit->now.world, FWL_KIND_BIOME, n).flags & FWL_ENTRY_WEIGHTED);
        chosen[n] = !chosen[n];
    }
    const double others = relief_of(&edit->now, chosen);
    free(chosen);
    return is_by_rule && own > others && factor * own < others;
}

/// A bigger desert is more desert, but bigger mountains are taller and broader.
static void read_ground(const editor *edit, const mention *each, change_list *list) {
    const piece *like = choose_piece(edit->job->pieces, each->phrase, WORLD_TERRAIN, "");
    const bool is_landform = like && like->kind == PIECE_LANDFORM;
    degrees said = each->said;
    said.more += is_landform || said.more != 0 ? 0 : said.size;
    said.height += is_landform ? said.size / (said.is_exact ? 1 : 2) : 0;
    said.size = is_landform ? said.size / 2 : 0;
    change share = share_change(&said);
    share.replaced = each->replaced[0] ? each->replaced : NULL;
    add_share(list, each, each->phrase, share);
    // Where no biome is called so, "the hills" are the relief of all the land.
    const bool is_of_all =
        has_subject(edit, each->phrase)
            ? said.height < 0 && would_sink(edit, each->phrase, exp2(said.height))
            : is_keeping(&share) && is_one_of(each->phrase, "hill") &&
                  !has_subject(edit, "mountain") && !has_subject(edit, "canyon");
    add_shapes(list, each, is_of_all ? EVERYTHING : each->phrase, said);
}

/// A higher or a bigger sea is more sea.
static const char *read_water(const mention *each, change_list *list) {
    degrees said = each->said;
    if (said.roughness != 0 && said.height == 0) {
        return "water has no roughness";
    }
    said =
        (degrees){.how_much = said.how_much, .percent = said.percent, .more = main_degree(&said)};
    change sea = share_change(&said);
    sea.factor = pow(sea.factor, each->said.is_exact ? 1 : 0.65);
    add_change(list, each, THE_SEA, sea);
    return NULL;
}

static void read_land(const mention *each, change_list *list) {
    change land = share_change(&each->said);
    land.factor = pow(land.factor, each->said.is_exact ? 1 : 0.5);
    land.is_of_land = true;
    add_share(list, each, THE_SEA, land);
    add_shapes(list, each, EVERYTHING, each->said);
}

/// A geography is a share of sea and a size of land, so it cannot be counted or removed.
static const char *read_geography(const piece *setting, const mention *each, change_list *list) {
    const change share = share_change(&each->said);
    const bool is_extreme = setting->sea > 50 || setting->sea == 0;
    if (!is_keeping(&share) &&
        (!is_extreme || share.factor < 1 || share.target >= 0 || each->said.is_exact)) {
        return "no number in a recipe counts that; ask for more or less sea";
    }
    if (!is_keeping(&share)) {
        add_change(list, each, THE_SEA,
                   (change){.factor = setting->sea > 0 ? 2 : 0.5, .target = setting->sea});
    }
    add_shapes(list, each, EVERYTHING, each->said);
    return NULL;
}

/// More of a climate is less of its opposite.
static const char *read_climate(const piece *setting, const mention *each, change_list *list) {
    change share = share_change(&each->said);
    if (is_cover(each) && each->said.more == 0) {
        // The recipe has no materials to lay over its ground.
        add_change(list, each, "snow", share_change(&(degrees){.how_much = AMOUNT_MOST}));
        return NULL;
    }
    if (!setting->tags[0] || is_keeping(&share) || each->said.height != 0) {
        return "name the biomes that it should have";
    }
    add_change(list, each, setting->tags + 1, share);
    if (setting->opposite[0] && share.target < 0 && !each->said.is_exact) {
        add_change(list, each, setting->opposite,
                   (change){.factor = 1 / share.factor, .target = -1, .is_optional = true});
    }
    return NULL;
}

bool has_only_lakes(const editor *edit) {
    bool has_lakes = false;
    bool has_ocean = false;
    for (uint32_t n = 0; n < edit->now.biome_count; n++) {
        const char *name = entry_name(edit->now.world, FWL_KIND_BIOME, n);
        has_lakes |= holds_phrase(name, LAKES);
        has_ocean |= holds_phrase(name, "sea|ocean");
    }
    return has_lakes ? !has_ocean : water_share(&edit->now) <= MOST_LAKES;
}

static bool is_biome(const editor *edit, const char *phrase) {
    return !is_one_of(phrase, "sea|ocean|water|lake|pond|loch") &&
           (has_subject(edit, phrase) ||
            choose_piece(edit->job->pieces, phrase, WORLD_TERRAIN, ""));
}

/// @return Why nothing can do what it asks, or NULL.
static const char *read_mention(const editor *edit, const mention *each, change_list *list) {
    const piece *setting = setting_of(edit->job->pieces, each);
    const bool of_lakes = is_one_of(each->phrase, LAKES);
    const bool of_water = of_lakes || each->about == TOPIC_SEA;
    if (each->said.is_kept) {
        const char *subject = each->about == TOPIC_GROUND && !of_water ? each->phrase
                              : each->about == TOPIC_CLIMATE
                                  ? setting->tags + (setting->tags[0] != 0)
                                  : THE_SEA;
        for (aspect of = ASPECT_SHARE; each->about != TOPIC_WORLD && of <= ASPECT_HEIGHT; of++) {
            add_change(list, each, subject,
                       (change){.of = of, .factor = 1, .target = -1, .is_exact = true});
        }
        return NULL;
    }
    if (each->replaced[0] &&
        (of_water || each->about != TOPIC_GROUND || !is_biome(edit, each->replaced))) {
        return "only a biome of the land can replace another";
    }
    if (of_lakes && !has_only_lakes(edit)) {
        return "the recipe has no lakes that can change apart from its sea";
    }
    if (of_water) {
        return read_water(each, list);
    }
    switch (each->about) {
    case TOPIC_GROUND:
        read_ground(edit, each, list);
        return NULL;
    case TOPIC_LAND:
        read_land(each, list);
        return NULL;
    case TOPIC_GEOGRAPHY:
        return read_geography(setting, each, list);
    case TOPIC_CLIMATE:
        return read_climate(setting, each, list);
    case TOPIC_THEME:
        return "an edit cannot change a whole theme; name its parts";
    default:
        add_shapes(list, each, EVERYTHING, each->said);
        return NULL;
    }
}

void read_changes(editor *edit, const intent *asked, change_list *list) {
    EACH_MENTION(each, asked) {
        const char *problem =
            is_addition(each) || is_content(each) ? NULL : read_mention(edit, each, list);
        if (problem) {
            report_part(edit->job, each->words, each->phrase, PART_MISSED, problem);
        }
    }
}
