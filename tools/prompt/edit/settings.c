// Changes that are one key or entry of a recipe: a ring's circumference, a climate's temperature,
// and a cover of snow.
#include "prompt/claims.h"
#include "prompt/content.h"
#include "prompt/edit/changes.h"
#include "prompt/terms.h"

#include <math.h>
#include <stdlib.h>

/// The degrees by which "colder" cools a world.
#define USUAL_COOLING 5.0

#define SNOW_MEASURED "%.1f%% of the land under snow before, and %.1f%% after"

/// What a climate has if it gives none.
static const char USUAL_TEMPERATURE[] = "28 - 53 * pow(min(abs(latitude) / 90, 1), 2)";

static bool is_snow(const mention *each) {
    return each->about == TOPIC_GROUND && holds_phrase(each->phrase, "snow|snowline");
}

/// Positive if a mention asks for cold, and negative for heat.
static double cooling_of(const mention *each) {
    const degrees *said = &each->said;
    const char *tags = each->about == TOPIC_CLIMATE && each->like ? each->like->tags : "";
    const double more = said->more != 0                            ? said->more
                        : said->how_much || main_degree(said) != 0 ? 0
                                                                   : USUAL_MORE;
    // A lower snow line is more snow.
    return is_snow(each)             ? (said->more != 0 ? said->more : -said->height)
           : is_one_of("cold", tags) ? more
           : is_one_of("hot", tags)  ? -more
                                     : 0;
}

/// Snow all over lies on the ground that is there, if the recipe has materials to paint it with.
static bool asks_for_cover(const editor *edit, const mention *each) {
    const amount how_much = each->said.how_much;
    return member_of(edit->root, "materials") && !each->where.is &&
           (is_snow(each) ? how_much == AMOUNT_MOST || how_much == AMOUNT_ALL
                          : is_cover(each) && each->said.more == 0);
}

bool is_setting(const editor *edit, const mention *each) {
    if (each->said.is_kept) {
        return false;
    }
    if (each->about == TOPIC_WORLD) {
        return each->said.size != 0 ||
               (edit->asked->circumference > 0 && main_degree(&each->said) == 0);
    }
    if (asks_for_cover(edit, each)) {
        return true;
    }
    const bool thaws = is_snow(each) && each->said.how_much == AMOUNT_NONE;
    return member_of(edit->root, "climate") && (thaws || cooling_of(each) != 0) &&
           !each->where.is && !each->said.is_exact && !(is_snow(each) && has_subject(edit, "snow"));
}

static bool resize_ring(editor *edit, const mention *each, text *measured) {
    const double before = edit->now.info.circumference;
    if (before == 0) {
        text_add(measured, "only a ring planet has a size; this world has no end");
        return false;
    }
    const double wanted = round(edit->asked->circumference > 0 ? edit->asked->circumference
                                                               : before * exp2(each->said.size));
    text made = copy_text(&edit->source);
    set_member(&made, member_of(edit->root, "ring"), "circumference", "%.0f", wanted);
    try_text(edit, made);
    text_add(measured, "%.0f around before, and %.0f after", before, edit->now.info.circumference);
    return edit->now.info.circumference == wanted && wanted != before;
}

/// The share of the land that is under snow, or else its mean temperature.
static double measure_cold(const editor *edit, bool of_snow) {
    census *taken = census_create(&edit->source, edit->job->seed, WIDEST_REACH);
    float *values = check_alloc(calloc(CENSUS_SAMPLES, sizeof *values));
    bool is_white[CENSUS_SAMPLES] = {false};
    double sum = NAN;
    if (!taken->error.status && (of_snow || sample_channel(taken, "temperature", values))) {
        mask_material(taken, "snow", is_white);
        sum = 0;
        EACH_SAMPLE(i) {
            sum += !taken->land[i] ? 0 : of_snow ? 100.0 * is_white[i] : values[i];
        }
    }
    const double mean = sum / fmax(count_mask(taken->land), 1);
    free(values);
    census_destroy(taken);
    return mean;
}

static bool change_temperature(editor *edit, const mention *each, text *measured) {
    const node *climate = member_of(edit->root, "climate");
    const node *old = member_of(climate, "temperature");
    const double cooling = round(USUAL_COOLING * cooling_of(each) / USUAL_MORE);
    const bool of_snow = is_snow(each);
    const double before = measure_cold(edit, of_snow);
    text made = copy_text(&edit->source);
    text sum = {0};
    text quoted = {0};
    if (is_number(old)) {
        text_add(&quoted, "%g", old->number - cooling);
    } else {
        text_add(&sum, "(%s) %c %g", old ? old->text : USUAL_TEMPERATURE, cooling > 0 ? '-' : '+',
                 fabs(cooling));
        text_add_string(&quoted, sum.bytes);
    }
    set_member(&made, climate, "temperature", "%s", quoted.bytes);
    free(sum.bytes);
    free(quoted.bytes);
    const double after = try_text(edit, made) ? measure_cold(edit, of_snow) : before;
    text_add(measured, of_snow ? SNOW_MEASURED : "a mean of %.1f degrees before, and %.1f after",
             before, after);
    return copysign(1, cooling) * (of_snow ? after - before : before - after) >
           (of_snow ? 0.2 * before + 0.1 : 1);
}

static bool add_snow(editor *edit, const mention *each, text *measured) {
    const piece *cover = is_cover(each) ? each->like : find_piece(edit->job->pieces, "winter");
    const double before = measure_cold(edit, true);
    sections all = {0};
    if (!member_of(member_of(edit->root, "fields"), "mottle")) {
        add_mottle(&all, &(brief){.unit = 1});
    }
    add_fragments(&all, SECTION_MATERIALS, cover, &(binding){.name = cover->name});
    const double after = try_text(edit, with_sections(edit, &all)) ? measure_cold(edit, true) : 0;
    text_add(measured, SNOW_MEASURED, before, after);
    return after >= 60 && after > before + 1;
}

static bool remove_snow(editor *edit, const mention *each, text *measured) {
    (void)each;
    const double before = measure_cold(edit, true);
    confine_materials(edit, "snow");
    const double after = measure_cold(edit, true);
    text_add(measured, SNOW_MEASURED, before, after);
    return before > 0 && after == 0;
}

bool change_setting(editor *edit, const mention *each) {
    const text original = copy_text(&edit->source);
    const bool is_ring = each->about == TOPIC_WORLD;
    text measured = {0};
    const bool is_met = (is_ring                      ? resize_ring
                         : asks_for_cover(edit, each) ? add_snow
                         : is_wanted(each)            ? change_temperature
                                                      : remove_snow)(edit, each, &measured);
    report_or_undo(edit, each, is_ring ? "the size of the ring" : each->phrase, is_met,
                   measured.bytes, original);
    free(measured.bytes);
    return is_met;
}
