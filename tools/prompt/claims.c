// Measuring ground, climate, water and locations, and reporting each part.
#include "prompt/claims.h"

#include "prompt/fitting.h"
#include "prompt/layout.h"
#include "prompt/parser.h"
#include "render/world.h"

#include <math.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

/// The share of a thing, in per cent, that must lie in its location.
#define LEAST_IN_PLACE 75.0
/// The share of the land in a location, in per cent, that the grounds put there must cover.
#define LEAST_COVERED 25.0
/// The same for high ground, which is the upper half of the land.
#define LEAST_CAPPED 4.0

void add_finding(claim *each, bool holds, const char *format, ...) {
    char finding[200];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(finding, sizeof finding, format, arguments);
    va_end(arguments);
    text_add(&each->measured, "%s%s", each->measured.length ? "; " : "", finding);
    each->is_met &= holds;
}

static void claim_destroy(claim *each) {
    free(each->said.bytes);
    free(each->measured.bytes);
    free(each);
}

static void mask_ground(const claim *each, const char *phrase, const piece *climate, bool *mask) {
    const census *taken = each->taken;
    const uint32_t count = fwl_world_count(taken->world, FWL_KIND_BIOME);
    bool *chosen = check_alloc(calloc(count, sizeof *chosen));
    for (uint32_t n = 0; n < count; n++) {
        const char *name = entry_name(taken->world, FWL_KIND_BIOME, n);
        brief_biome biome = make_biome(
            name, find_piece(each->pieces, name + (strncmp(name, "more_", 5) == 0 ? 5 : 0)));
        EACH_BIOME(planned, each->plan) {
            biome = strcmp(planned->name, name) == 0 && (planned->shape || planned->where)
                        ? *planned
                        : biome;
        }
        // What has a place of its own is no part of a climate that has another.
        if (climate && each->asked->where.is && biome.where &&
            biome.where->is != each->asked->where.is) {
            continue;
        }
        chosen[n] = climate ? json_object_get(climate->mix, name) ||
                                  (climate->tags[0] && biome_answers(&biome, climate->tags + 1))
                            : biome_answers(&biome, phrase);
    }
    // The shape of a landform shows under what covers it.
    const piece *like = climate ? NULL : choose_piece(each->pieces, phrase, WORLD_TERRAIN, "");
    const bool is_shape = like && like->kind == PIECE_LANDFORM && is_wanted(each->asked);
    EACH_SAMPLE(i) {
        const bool is_under = is_shape && chosen[taken->base_biomes[i]];
        mask[i] = taken->land[i] && (chosen[taken->biomes[i]] || is_under);
    }
    free(chosen);
}

void mask_thing(const claim *each, const char *phrase, bool *mask) {
    const mention *asked = find_mention(each->plan->asked, phrase);
    if (!asked && is_one_of(phrase, "lake|pond|water")) {
        memcpy(mask, each->taken->water, sizeof each->taken->water);
        return;
    }
    static const mention rivers = {.about = TOPIC_RIVERS};
    asked = !asked && is_one_of(phrase, RIVER_PHRASES) ? &rivers : asked;
    if (!asked || asked->about <= TOPIC_CLIMATE) {
        mask_ground(each, phrase, asked ? setting_of(each->pieces, asked) : NULL, mask);
        return;
    }
    claim *other = check_alloc(malloc(sizeof *other));
    *other =
        (claim){.pieces = each->pieces, .plan = each->plan, .taken = each->taken, .asked = asked};
    if (asked->about == TOPIC_FORMATION) {
        measure_formation(other);
    } else if (asked->about == TOPIC_RIVERS) {
        measure_rivers(other);
    } else if (is_content(asked)) {
        measure_content(other);
    }
    memcpy(mask,
           is_content(asked) || asked->about == TOPIC_RIVERS ? other->mask : each->taken->water,
           sizeof other->mask);
    claim_destroy(other);
}

static void middle_of(const census *taken, const bool *mask, double middle[2]) {
    const double count = fmax(count_mask(mask), 1);
    middle[0] = middle[1] = 0;
    EACH_SAMPLE(i) {
        double at[2];
        position_of(taken, i, at);
        middle[0] += mask[i] * at[0] / count;
        middle[1] += mask[i] * at[1] / count;
    }
}

static void mask_between(const claim *each, bool *mask) {
    double ends[2][2];
    for (int n = 0; n < 2; n++) {
        mask_thing(each, each->asked->where.anchors[n], mask);
        middle_of(each->taken, mask, ends[n]);
    }
    const double x = ends[1][0] - ends[0][0];
    const double y = ends[1][1] - ends[0][1];
    EACH_SAMPLE(i) {
        double at[2];
        position_of(each->taken, i, at);
        const double along =
            ((at[0] - ends[0][0]) * x + (at[1] - ends[0][1]) * y) / fmax(x * x + y * y, 1);
        mask[i] = along > 0.1 && along < 0.9;
    }
}

static void mask_location(const claim *each, bool *mask) {
    const census *taken = each->taken;
    const location *where = &each->asked->where;
    const bool is_area =
        each->asked->about <= TOPIC_CLIMATE || each->asked->about == TOPIC_FORMATION;
    const double median = height_of(taken, taken->land, 0.5);
    if (where->is == AT_BETWEEN) {
        mask_between(each, mask);
    } else if (where->is >= AT_IN) {
        mask_thing(each, where->anchors[0], mask);
        grow_mask(taken, mask,
                  where->is == AT_AROUND ? 110
                  : is_area              ? 55
                  : where->is == AT_IN && find_formation(each->plan, where->anchors[0]) == NULL
                      ? 2
                      : 13);
    } else if (where->is == AT_COAST || where->is == AT_INLAND) {
        memcpy(mask, taken->water, sizeof taken->water);
        grow_mask(taken, mask, where->is == AT_INLAND ? 4 : is_area ? 24 : 12);
    }
    for (int i = 0; i < CENSUS_SAMPLES && where->is < AT_IN && where->is != AT_COAST; i++) {
        double at[2];
        position_of(taken, i, at);
        mask[i] = where->is == AT_INLAND ? !mask[i]
                  : where->is == AT_HIGH ? taken->heights[i] >= median
                  : where->is == AT_LOW  ? taken->heights[i] <= median
                                         : distance_outside(where->is, at[0] / each->plan->reach,
                                                            at[1] / each->plan->reach) <= 0;
    }
}

/// In how many of twelve directions from its anchor the thing lies.
static int count_directions(const claim *each) {
    bool anchor[CENSUS_SAMPLES];
    bool ways[12] = {false};
    double middle[2];
    mask_thing(each, each->asked->where.anchors[0], anchor);
    middle_of(each->taken, anchor, middle);
    int count = 0;
    EACH_SAMPLE(i) {
        double at[2];
        position_of(each->taken, i, at);
        const int way = (int)(12 + atan2(at[1] - middle[1], at[0] - middle[0]) * 1.90986) % 12;
        count += each->mask[i] && !ways[way];
        ways[way] |= each->mask[i];
    }
    return count;
}

/// Grounds that have the same location share it.
static void measure_cover(claim *each, const bool *there) {
    bool land[CENSUS_SAMPLES];
    EACH_SAMPLE(i) {
        land[i] = there[i] && each->taken->land[i];
    }
    int sharers = 0;
    EACH_MENTION(other, each->plan->asked) {
        sharers += is_wanted_ground(other) && other->where.is == each->asked->where.is;
    }
    const double covered = share_of(each->mask, land);
    add_finding(each,
                covered * fmax(sharers, 1) >=
                    (each->asked->where.is == AT_HIGH ? LEAST_CAPPED : LEAST_COVERED),
                "%.0f%% of the land there", covered);
}

static void measure_location(claim *each) {
    const location *where = &each->asked->where;
    text_add(&each->said, " %s%s%s%s%s", LOCATIONS[where->is], where->is >= AT_IN ? " " : "",
             where->is >= AT_IN ? where->anchors[0] : "", where->is == AT_BETWEEN ? " and " : "",
             where->is == AT_BETWEEN ? where->anchors[1] : "");
    if (each->plan->kind == WORLD_RING) {
        add_finding(each, false, "a ring planet has no such place");
        return;
    }
    bool there[CENSUS_SAMPLES];
    mask_location(each, there);
    bool lies_elsewhere = !each->plan->is_new;
    EACH_MENTION(other, each->plan->asked) {
        lies_elsewhere |= other->like == each->asked->like && is_wanted(other) && other->where.is &&
                          other->where.is != where->is;
    }
    if (lies_elsewhere && each->asked->about == TOPIC_GROUND) {
        measure_cover(each, there);
        return;
    }
    const double share = share_of(there, each->mask);
    // A line through the centre, or a broad thing on it, reaches well past it.
    const bool is_crossing = where->is == AT_CENTRE && each->asked->about == TOPIC_FORMATION;
    add_finding(each, share >= (is_crossing ? 30 : LEAST_IN_PLACE), "%.0f%% of it is there", share);
    const piece *like = each->asked->like;
    if (each->asked->about <= TOPIC_CLIMATE && !(like && like->kind == PIECE_OVERLAY) &&
        (where->is <= AT_MERIDIAN || where->is == AT_INLAND)) {
        measure_cover(each, there);
    }
    if (where->is == AT_AROUND && each->asked->about <= TOPIC_CLIMATE) {
        const int ways = count_directions(each);
        add_finding(each, ways >= 10, "on %d of 12 sides", ways);
    }
}

static void measure_shape(claim *each, const degrees *said, const bool *mask, bool is_tall) {
    const double unit = height_unit(each->plan->kind);
    const double top = height_of(each->taken, mask, 0.998);
    if (said->top > 0) {
        // Where there is no sea, a height is over the lowest land.
        const double rise = top - fmax(height_of(each->taken, each->taken->land, 0), 0);
        add_finding(each, fabs(rise - said->top) <= 0.2 * said->top, "up to %.0f high", rise);
    } else if (said->height < -1.5) {
        const double slope = slope_of(each->taken, mask);
        add_finding(each, slope <= 0.1, "a mean slope of %.2f", slope);
    } else if (said->height < -0.5) {
        add_finding(each, top <= (is_tall ? 520 : 250) * unit, "up to %.0f high", top);
    } else if (is_tall) {
        add_finding(each, top >= (said->height > 0.5 ? 550 : 320) * unit, "up to %.0f high", top);
    }
    if (said->roughness != 0 && said->height > -0.5) {
        const double slope = slope_of(each->taken, mask);
        add_finding(each, said->roughness > 0 ? slope >= 0.12 : slope <= 0.3,
                    "a mean slope of %.2f", slope);
    }
}

static void measure_color(claim *each) {
    enum { MOST_DIFFERENCE = 40 };
    const census *taken = each->taken;
    bool is_alike[CENSUS_SAMPLES];
    EACH_SAMPLE(i) {
        const uint32_t color =
            each->mask[i] ? world_entry(taken->world, FWL_KIND_BIOME, taken->biomes[i]).color : 0;
        is_alike[i] = true;
        for (int shift = 0; shift < 24; shift += 8) {
            is_alike[i] &= abs((int)(color >> shift & 255) -
                               (int)(each->asked->tint >> shift & 255)) < MOST_DIFFERENCE;
        }
    }
    const double share = share_of(is_alike, each->mask);
    add_finding(each, share >= LEAST_IN_PLACE, "%.0f%% of it has that colour", share);
}

void mask_material(census *taken, const char *phrase, bool *mask) {
    float *materials = check_alloc(calloc(CENSUS_SAMPLES, sizeof *materials));
    const uint32_t count = fwl_world_count(taken->world, FWL_KIND_MATERIAL);
    const bool has_materials = count > 0 && sample_channel(taken, "material", materials);
    for (uint32_t n = 0; has_materials && n < count; n++) {
        const bool is_named = holds_phrase(entry_name(taken->world, FWL_KIND_MATERIAL, n), phrase);
        EACH_SAMPLE(i) {
            mask[i] |= is_named && (uint32_t)materials[i] == n;
        }
    }
    free(materials);
}

static void measure_snow(claim *each, double least) {
    bool is_white[CENSUS_SAMPLES];
    mask_ground(each, "snow", NULL, is_white);
    mask_material(each->taken, "snow", is_white);
    const double share = share_of(is_white, each->mask);
    add_finding(each, share >= least, "%.0f%% of it is under snow", share);
}

/// A biome's name is no proof of the shape or the cover that it stands for.
static void measure_character(claim *each) {
    const mention *asked = each->asked;
    const piece *like = asked->like;
    measure_shape(each, &asked->said, each->mask,
                  like && (piece_answers(like, "mountain") || like->land.height >= 100));
    if (!like) {
        return;
    }
    if (is_level(like)) {
        const double slope = slope_of(each->taken, each->mask);
        add_finding(each, slope <= 0.05, "a mean slope of %.2f", slope);
    }
    if (like->kind == PIECE_LANDFORM && each->plan->kind == WORLD_TERRAIN &&
        holds_phrase(asked->phrase, "snow|snowcapped|icy|frozen")) {
        measure_snow(each, 25);
    }
    if (is_cut(each->pieces, like)) {
        add_finding(each, false, "only its rock, with nothing cut into it");
    }
}

static void measure_ground(claim *each) {
    const mention *asked = each->asked;
    const piece *climate = setting_of(each->pieces, asked);
    mask_ground(each, asked->phrase, climate, each->mask);
    // A climate gives way to formations, and to ground that has a place of its own.
    bool open[CENSUS_SAMPLES];
    bool is_taken[UINT8_MAX + 1] = {false};
    for (uint32_t n = 0; climate && !asked->where.is &&
                         n < fwl_world_count(each->taken->world, FWL_KIND_BIOME) && n <= UINT8_MAX;
         n++) {
        is_taken[n] =
            !(world_entry(each->taken->world, FWL_KIND_BIOME, n).flags & FWL_ENTRY_WEIGHTED);
    }
    EACH_SAMPLE(i) {
        open[i] = each->taken->land[i] &&
                  (each->mask[i] || !is_taken[each->taken->biomes[i] & UINT8_MAX]);
    }
    const double share = share_of(each->mask, each->taken->land);
    each->is_met =
        !climate || !is_wanted(asked) || asked->where.is || share_of(each->mask, open) >= 60;
    share_range range = climate ? (share_range){asked->where.is ? 18 : 40, 0, 100}
                                : share_asked(each->plan->asked, asked, each->plan);
    const amount how_much = asked->said.how_much;
    const double slack = how_much == AMOUNT_EXACT ? 2 + 0.1 * range.ideal : 0.15 * range.least;
    if (asked->where.is || (asked->like && asked->like->lines_shore && !how_much)) {
        range = (share_range){asked->where.is == AT_HIGH ? 0.5 : 2, 0, 100};
    } else if (how_much == AMOUNT_EXACT) {
        range.least = range.most = fmax(range.ideal, asked->said.percent);
    }
    add_finding(each,
                is_wanted(asked)
                    ? share > 0 && share >= range.least - slack &&
                          share <= range.most * (how_much == AMOUNT_EXACT ? 1 : 1.3) + slack
                    : share == 0,
                "%.*f%% of the land", share < 10, share);
    if (!climate && is_wanted(asked)) {
        measure_character(each);
    }
    if (is_cover(asked) && each->plan->kind == WORLD_TERRAIN && !place_of_snow(each->plan)) {
        memcpy(each->mask, each->taken->land, sizeof each->mask);
        measure_snow(each, 50);
    }
    if (asked->tint) {
        measure_color(each);
    }
    if (!climate && asked->count > 1) {
        bool patches[CENSUS_SAMPLES];
        memcpy(patches, each->mask, sizeof patches);
        const int count = keep_enclosed(each->taken, patches);
        add_finding(each, count == asked->count, "in %d patches", count);
    }
}

static void measure_water(claim *each) {
    const mention *asked = each->asked;
    const census *taken = each->taken;
    const double water = 100.0 * count_mask(taken->water) / CENSUS_SAMPLES;
    const bool of_islands = asked->like && asked->like->sea > 50;
    const bool of_lakes = asked->like && asked->like->sea > 0 && asked->like->sea < 20;
    memcpy(each->mask, of_islands || asked->about == TOPIC_LAND ? taken->land : taken->water,
           sizeof each->mask);
    if (of_islands || of_lakes) {
        const int count = keep_enclosed(taken, each->mask);
        add_finding(each,
                    !is_wanted(asked) ? count == 0
                    : asked->count > 0 && asked->like->single
                        ? count == asked->count
                        : count >= (asked->said.how_much >= AMOUNT_LOTS ? 6 : 2 + of_islands),
                    "%d in the area", count);
    }
    const mention *lakes = find_mention(each->plan->asked, "lake");
    if (!is_wanted(asked) && is_one_of(asked->phrase, "sea|ocean") && lakes && is_wanted(lakes)) {
        keep_enclosed(taken, each->mask);
        double open = 0;
        EACH_SAMPLE(i) {
            open += (taken->heights[i] < 0 && !each->mask[i]) * 100.0 / CENSUS_SAMPLES;
        }
        add_finding(each, open <= 0.5, "%.1f%% is sea outside the lakes", open);
        return;
    }
    const share_range sea = sea_of_mention(each->pieces, asked);
    const bool is_bare = !asked->said.how_much && sea.ideal > 0 && !of_islands;
    const double slack = asked->said.how_much == AMOUNT_EXACT ? 5 : sea.ideal > 0 ? 3 : 0.5;
    add_finding(each,
                sea.ideal < 0 || (is_bare ? water >= (of_lakes ? 0.5 : 8)
                                          : water >= sea.least - slack &&
                                                (of_islands || water <= sea.most + slack)),
                "%.0f%% is water", water);
}

static void name_claim(claim *each) {
    static const char *const amounts[] = {"",         "no ",     "a little ", "some ",
                                          "lots of ", "mostly ", "only ",     ""};
    const mention *asked = each->asked;
    const degrees *said = &asked->said;
    if (said->how_much == AMOUNT_EXACT) {
        text_add(&each->said, "%g%% ", said->percent);
    } else if (is_wanted(asked) &&
               (asked->count > 1 || (asked->count && (asked->about == TOPIC_FORMATION ||
                                                      asked->about == TOPIC_STRUCTURE)))) {
        text_add(&each->said, "%d %s", asked->count, asked->phrase);
        return;
    }
    text_add(&each->said, "%s%s",
             said->how_much == AMOUNT_FEW && is_plural(asked->phrase) ? "a few "
                                                                      : amounts[said->how_much],
             asked->phrase);
}

static claim *measure_part(const library *pieces, const brief *plan, census *taken,
                           const mention *asked) {
    claim *each = check_alloc(malloc(sizeof *each));
    *each = (claim){.pieces = pieces, .plan = plan, .taken = taken, .asked = asked, .is_met = true};
    name_claim(each);
    if (asked->about <= TOPIC_CLIMATE) {
        measure_ground(each);
    } else if (asked->about <= TOPIC_LAND) {
        measure_water(each);
    } else if (asked->about == TOPIC_RIVERS) {
        measure_rivers(each);
    } else if (asked->about == TOPIC_FORMATION) {
        measure_formation(each);
    } else {
        measure_content(each);
    }
    if (asked->where.is && is_wanted(asked)) {
        measure_location(each);
    }
    return each;
}

/// Nothing lies in, by or round a thing that the world lacks.
static void measure_anchors(claim *each) {
    const location *where = &each->asked->where;
    for (int n = 0; n < 2 && where->is && each->plan->is_new; n++) {
        const mention *anchor = find_mention(each->plan->asked, where->anchors[n]);
        if (anchor && anchor != each->asked && anchor->about != TOPIC_THEME) {
            claim *other = measure_part(each->pieces, each->plan, each->taken, anchor);
            if (!other->is_met) {
                add_finding(each, false, "\"%s\" is missed", anchor->phrase);
            }
            claim_destroy(other);
        }
    }
}

bool check_part(prompt_job *job, const brief *plan, census *taken, const mention *asked) {
    claim *each = measure_part(job->pieces, plan, taken, asked);
    measure_anchors(each);
    const bool has_houses =
        asked->like &&
        json_object_get(json_object_get(asked->like->recipe, "structure"), "settlement");
    for (int i = 0; has_houses && i < CENSUS_SAMPLES; i++) {
        double at[2];
        position_of(taken, i, at);
        if (each->mask[i] &&
            (!job->has_site || hypot(at[0], at[1]) < hypot(job->site[0], job->site[1]))) {
            memcpy(job->site, at, sizeof at);
            job->has_site = true;
        }
    }
    if (asked->like && asked->about == TOPIC_FORMATION) {
        json_object_set_new(job->sizes, asked->like->name,
                            json_pack("[i, f]", count_mask(each->mask), each->rise));
    }
    job->has_roads |= asked->about == TOPIC_ROADS;
    const bool is_met = each->is_met;
    report_part(job, asked->words, each->said.bytes, is_met ? PART_MET : PART_MISSED,
                each->measured.bytes);
    claim_destroy(each);
    return is_met;
}

/// Sets the mask to the land. What is called low leaves out the heights that have a place.
static void mask_lowland(claim *each, bool is_low) {
    const census *taken = each->taken;
    memset(each->mask, 0, sizeof each->mask);
    EACH_BIOME(biome, each->plan) {
        uint32_t index = 0;
        const bool is_left_out =
            is_low && is_named_height(biome) &&
            !fwl_world_find(taken->world, FWL_KIND_BIOME, biome->name, &index, NULL);
        for (int i = 0; is_left_out && i < CENSUS_SAMPLES; i++) {
            each->mask[i] |= taken->base_biomes[i] == index;
        }
    }
    grow_mask(taken, each->mask, 6);
    EACH_SAMPLE(i) {
        each->mask[i] = taken->land[i] && !each->mask[i];
    }
}

static void check_whole(prompt_job *job, const brief *plan, census *taken) {
    const intent *asked = plan->asked;
    if (asked->kind_words[0]) {
        const bool has_tiles =
            fwl_world_find(taken->world, FWL_KIND_TILE, "water", &(uint32_t){0}, NULL) == FWL_OK &&
            !fwl_world_count(taken->world, FWL_KIND_MATERIAL);
        const world_kind kind = is_ring(taken->world) ? WORLD_RING
                                : has_tiles           ? WORLD_TILES
                                                      : WORLD_TERRAIN;
        report_part(job, asked->kind_words, WORLD_KINDS[asked->kind],
                    kind == asked->kind ? PART_MET : PART_MISSED, WORLD_KINDS[kind]);
    }
    if (asked->whole_words[0]) {
        claim *each = check_alloc(malloc(sizeof *each));
        *each = (claim){.plan = plan, .taken = taken, .is_met = true};
        degrees said = asked->whole;
        said.top = asked->top;
        mask_lowland(each, said.height < 0);
        measure_shape(each, &said, each->mask, said.height > 0.5);
        if (each->measured.bytes) {
            report_part(job, asked->whole_words, "the height of the land",
                        each->is_met ? PART_MET : PART_MISSED, each->measured.bytes);
        }
        claim_destroy(each);
    }
    if (asked->circumference > 0 && plan->kind != WORLD_RING) {
        report_part(job, asked->size_words, "the size of the world", PART_MISSED, "it has no end");
    } else if (asked->size_words[0] && plan->kind == WORLD_RING) {
        const double length = taken->info.circumference;
        const bool is_met = asked->circumference > 0
                                ? fabs(length - asked->circumference) <= 1
                                : log2(length / DEFAULT_CIRCUMFERENCE) / asked->whole.size >= 1;
        char measured[40];
        snprintf(measured, sizeof measured, "%.0f around", length);
        report_part(job, asked->size_words, "the size of the ring", is_met ? PART_MET : PART_MISSED,
                    measured);
    }
}

void check_parts(prompt_job *job, const brief *plan, census *taken) {
    check_whole(job, plan, taken);
    EACH_MENTION(each, plan->asked) {
        // A theme is measured by the parts that it means.
        const bool is_heading =
            each->about == TOPIC_THEME || (each->about == TOPIC_RESOURCE && each->like->means);
        if (is_heading && (!is_wanted(each) || each->count > 1)) {
            note(job->unknown, "%s", each->words);
        } else if (!is_heading && strcmp(each->phrase, "seaboard") != 0) {
            check_part(job, plan, taken, each);
        }
    }
    if (plan->asked->rivers.phrase[0]) {
        check_part(job, plan, taken, &plan->asked->rivers);
    }
    choose_view(job, plan, taken->area, height_of(taken, taken->land, 0.98));
}

void choose_view(prompt_job *job, const brief *plan, const double area[4], double top) {
    memcpy(job->area, area, sizeof job->area);
    job->is_ring = plan->kind == WORLD_RING;
    // It looks north at the middle or a settlement, or at the last formation: along a line, and
    // inland from the sea.
    double target[2] = {job->site[0], job->site[1]};
    double way[2] = {0, 1};
    double distance = job->has_site ? 260 : 0.5 * FRAME_REACH * plan->unit;
    EACH_FORMATION(each, plan) {
        const double sign = is_seaboard(each->like) ? -1 : 1;
        const bool is_along = is_line(each->like) && each->like->test != TEST_RISE;
        memcpy(target, each->at[0], sizeof target);
        way[0] = is_along ? -each->facing[1] : sign * each->facing[0];
        way[1] = is_along ? each->facing[0] : sign * each->facing[1];
        distance = is_seaboard(each->like) ? 0.75 * plan->reach
                   : is_along              ? 0.4 * plan->reach
                                           : 1.5 * each->radius + 200 * plan->unit;
    }
    job->eye[0] = target[0] - distance * way[0];
    job->eye[1] = target[1] - distance * way[1];
    job->eye[2] = (distance < 300 ? 0.2 : 0.11) * distance + 0.1 * top;
    job->heading = atan2(way[0], way[1]) * 57.2958;
}
