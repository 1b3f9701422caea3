// Making changes one at a time. Each is measured, and undone unless it meets its goal, keeps the
// earlier goals, and spares the rest of the world.
#include "export/values.h"
#include "prompt/census.h"
#include "prompt/edit/changes.h"

#include <math.h>
#include <stdlib.h>

/// The share of the land that a new biome gets, and a new overlay.
#define NEW_BIOME_SHARE 12.0
#define NEW_OVERLAY_SHARE 3.0

/// How near a measure is brought to a number that was asked for, how near it must be in the end,
/// and how near if it was to be kept.
#define AIMED_TOLERANCE 0.04
#define EXACT_TOLERANCE 0.15
#define KEPT_TOLERANCE 0.08
/// How much of the way to its aim a change with no number must go.
#define LEAST_PROGRESS 0.25

/// How much of its fair share another biome must keep: when land changes, and when the coast does.
#define LEAST_SPARED 0.7
#define LEAST_SPARED_BY_SEA 0.4
/// How far the water may move, in per cent of the world. A ring's biomes make its lakes.
#define MOST_FLOODED 2.0
#define MOST_FLOODED_ON_RING 8.0

static const char *const ASPECTS[] = {"share", "height", "roughness", "size"};

static void leave_out(const editor *edit, const measurement *found, const char *subject,
                      bool *chosen) {
    bool *left_out = choose_subject(edit, found, subject);
    for (uint32_t n = 0; n < found->biome_count; n++) {
        chosen[n] &= !left_out[n];
    }
    free(left_out);
}

/// Roughness and size show as slope.
static double measure_goal(const editor *edit, const change *asked) {
    bool *chosen = choose_subject(edit, &edit->now, asked->subject);
    // "Flatter, but keep the mountains" is about all else.
    for (const goal *each = edit->goals;
         is_everything(asked->subject) && each < edit->goals + edit->goal_count &&
         is_keeping(&each->asked);
         each++) {
        leave_out(edit, &edit->now, each->asked.subject, chosen);
    }
    const double value =
        asked->of == ASPECT_SHARE    ? share_of_subject(edit, &edit->now, asked->subject)
        : asked->of == ASPECT_HEIGHT ? carved_relief_of(&edit->now, chosen)
                                     : mean_slope(&edit->source, &edit->now, chosen);
    free(chosen);
    return value;
}

static bool is_met(const goal *each, double measured, double tolerance) {
    const change *asked = &each->asked;
    const double moved = measured - each->before;
    if (asked->of >= ASPECT_ROUGHNESS) {
        return moved * (each->aim - each->before) > 0 && fabs(moved) > 0.005 * each->before;
    }
    const double progress = moved / (each->aim - each->before);
    return asked->is_exact ? fabs(measured - each->aim) <= tolerance * each->aim + 0.05 &&
                                 (each->aim == each->before || progress > 0.5)
                           : progress >= LEAST_PROGRESS && progress <= 1 / LEAST_PROGRESS;
}

static double aim_of_share(const editor *edit, const change *asked, double before) {
    const double now = asked->is_of_land ? 100 - before : before;
    double aim = asked->target >= 0 ? asked->target : now * asked->factor;
    if (asked->replaced) {
        return now + share_of_subject(edit, &edit->now, asked->replaced);
    }
    const bool is_new =
        now == 0 ? asked->may_add
                 : asked->is_added && !is_sea(asked->subject) && now < NEW_BIOME_SHARE / 2;
    if (is_new && asked->target < 0 && !asked->is_exact) {
        const piece *like = choose_piece(edit->job->pieces, asked->subject, WORLD_TERRAIN, "");
        aim = (like && like->kind == PIECE_OVERLAY ? NEW_OVERLAY_SHARE : NEW_BIOME_SHARE) *
                  fmin(fmax(asked->factor / 1.6, 0.5), 2) +
              now;
    } else if (!asked->is_exact && asked->factor > 1) {
        // A share grows into what is left, so that it never reaches the whole.
        aim = fmin(fmax(aim, now + (is_sea(asked->subject) ? 16 * log2(asked->factor) : 0)),
                   now + 0.7 * (100 - now));
    }
    return fmin(asked->is_of_land ? fmax(100 - aim, 0) : aim, MOST_SEA);
}

/// The share is taken from before any change, since each change to another has moved it.
static goal *add_goal(editor *edit, const change *asked, double share_at_first) {
    const bool is_share = asked->of == ASPECT_SHARE;
    const double before = is_share ? share_at_first : measure_goal(edit, asked);
    goal *added = &edit->goals[edit->goal_count++];
    *added = (goal){*asked, before, 0};
    added->aim = is_keeping(asked)          ? added->before
                 : is_share                 ? aim_of_share(edit, asked, added->before)
                 : asked->target >= 0       ? asked->target
                 : asked->of == ASPECT_SIZE ? added->before / asked->factor
                                            : added->before * asked->factor;
    return added;
}

/// Whether it can stand beside later changes. The whole world's height cannot, and a slope costs
/// too much to follow.
static bool is_lasting(const goal *each) {
    return each->asked.of <= ASPECT_HEIGHT && !is_everything(each->asked.subject);
}

static void pursue(editor *edit, const goal *each) {
    change step = each->asked;
    if (step.of != ASPECT_SHARE) {
        step.factor =
            step.of == ASPECT_HEIGHT ? each->aim / measure_goal(edit, &step) : step.factor;
        if (isfinite(step.factor) && step.factor > 0) {
            change_shape(edit, &step);
        }
    } else if (each->aim == 0 && !is_sea(step.subject)) {
        remove_subject(edit, step.subject);
    } else if (has_subject(edit, step.subject) || add_subject(edit, step.subject, each->aim)) {
        change_share(edit, step.subject, each->aim);
    }
}

/// All but the biomes whose share, or whose shape, has a goal of its own.
static bool *choose_spared(const editor *edit) {
    const goal *last = &edit->goals[edit->goal_count - 1];
    bool *spared = choose_subject(edit, &edit->before, EVERYTHING);
    for (const goal *each = edit->goals; each <= last; each++) {
        if (each == last || (is_lasting(each) && (each->asked.of == ASPECT_SHARE) ==
                                                     (last->asked.of == ASPECT_SHARE))) {
            leave_out(edit, &edit->before, each->asked.subject, spared);
        }
    }
    if (is_sea(last->asked.subject)) {
        // A beach goes where its coast goes.
        leave_out(edit, &edit->before, "beach", spared);
    }
    return spared;
}

bool spares_the_rest(const editor *edit, const measurement *found, text *harm) {
    const measurement *before = &edit->before;
    const change *asked = &edit->goals[edit->goal_count - 1].asked;
    const uint32_t count = before->biome_count;
    const bool of_share = asked->of == ASPECT_SHARE;
    const bool of_sea = is_sea(asked->subject);
    const char *name = "the water";
    double was = water_share(before);
    double is = water_share(found);
    const bool keeps_water =
        of_sea ||
        fabs(is - was) <= (before->info.circumference > 0 ? MOST_FLOODED_ON_RING : MOST_FLOODED);
    bool is_spared = keeps_water;
    const double rest_was = land_share(before, edit->spared);
    double rest_is = 0;
    for (uint32_t n = 0; of_share && n < count; n++) {
        rest_is += edit->spared[n]
                       ? measure_biome(found, entry_name(before->world, FWL_KIND_BIOME, n), true)
                       : 0;
    }
    // Others give way in proportion, unless next to nothing is left to them, and any one of them
    // may take the ground that is given up.
    const double fair = rest_is < rest_was / 4 ? 0 : fmin(rest_is / fmax(rest_was, 1e-9), 1);
    const double blended = of_share ? 0 : relief_of(before, NULL) / 20;
    for (uint32_t n = 0; is_spared && n < count; n++) {
        if (!edit->spared[n]) {
            continue;
        }
        name = entry_name(before->world, FWL_KIND_BIOME, n);
        was = measure_biome(before, name, of_share);
        is = measure_biome(found, name, of_share);
        if (of_share) {
            is_spared = is + 0.1 >= was * fair * (of_sea ? LEAST_SPARED_BY_SEA : LEAST_SPARED) &&
                        (of_sea || is <= was / LEAST_SPARED + fmax(rest_is - rest_was, 0) + 1);
        } else if (!(world_entry(before->world, FWL_KIND_BIOME, n).flags & FWL_ENTRY_OVERLAY)) {
            is_spared = fabs(is - was) <= (1 - LEAST_SPARED) * was + blended;
        }
    }
    if (!is_spared && harm) {
        const bool is_of_envelope = !of_share && keeps_water && has_landforms(before->world);
        text_add(harm, "it would also change %s from %.1f to %.1f%s", name, was, is,
                 is_of_envelope ? ", before the landforms" : "");
    }
    return is_spared;
}

/// Pursues the goals from `first` on, and then any that this has left short or has disturbed.
/// @return Whether all are met. Otherwise `fault` says which is not.
static bool meet_goals(editor *edit, size_t first, text *fault) {
    enum { MOST_PASSES = 8 };
    bool has_changed = true;
    for (int pass = 0; has_changed && pass < MOST_PASSES; pass++) {
        const text last = copy_text(&edit->source);
        for (size_t n = pass ? 0 : first; n < edit->goal_count; n++) {
            const goal *each = &edit->goals[n];
            // Carved heights do not follow the amplitude in proportion.
            const bool is_followed =
                is_lasting(each) || (n >= first && each->asked.of == ASPECT_HEIGHT);
            if (pass == 0 || (is_followed && (each->asked.is_exact || n < first) &&
                              !is_met(each, measure_goal(edit, &each->asked), AIMED_TOLERANCE))) {
                pursue(edit, each);
            }
        }
        has_changed = strcmp(last.bytes, edit->source.bytes) != 0;
        free(last.bytes);
    }
    for (size_t n = edit->goal_count; n-- > 0 && fault->length == 0;) {
        const goal *each = &edit->goals[n];
        const double tolerance = is_keeping(&each->asked) ? KEPT_TOLERANCE : EXACT_TOLERANCE;
        if (n >= first && !is_met(each, measure_goal(edit, &each->asked), tolerance)) {
            text_add(
                fault,
                "found no number in the recipe that changes the %s of %s so, and spares the rest",
                ASPECTS[each->asked.of], each->asked.subject);
        } else if (n < first && is_lasting(each) &&
                   !is_met(each, measure_goal(edit, &each->asked), tolerance)) {
            text_add(fault, "it goes against \"%s\"", each->asked.words);
        }
    }
    return fault->length == 0;
}

/// Says in `fault` why the recipe, as it is, leaves nothing to do.
static void find_obstacle(const editor *edit, const goal *each, text *fault) {
    const change *asked = &each->asked;
    const double way = (asked->factor - 1) * (asked->is_of_land ? -1 : 1);
    const char *needed = asked->replaced ? asked->replaced : asked->subject;
    const bool adds =
        asked->of == ASPECT_SHARE && asked->may_add && each->aim > 0 && !asked->replaced;
    if (!adds && !has_subject(edit, needed)) {
        text_add(fault, "cannot change the %s of %s, which the recipe lacks", ASPECTS[asked->of],
                 needed);
    } else if (asked->replaced && subjects_overlap(edit, asked->subject, asked->replaced)) {
        text_add(fault, "the one is a kind of the other");
    } else if (asked->is_exact && asked->target < 0 && asked->of == ASPECT_SHARE &&
               (asked->is_of_land ? 100 - each->before : each->before) * asked->factor > 100) {
        text_add(fault, "there is no room for so much");
    } else if (each->before == 0 && each->aim == 0 && asked->target < 0) {
        text_add(fault, "found no %s of %s to measure", ASPECTS[asked->of], needed);
    } else if (asked->of <= ASPECT_HEIGHT && (each->aim > 0 || is_sea(needed)) &&
               (fabs(each->aim - each->before) <= 0.01 * each->before ||
                way * (each->aim - each->before) < 0)) {
        text_add(fault, "the %s of %s is %.1f already", ASPECTS[asked->of], needed, each->before);
    }
}

/// A rule on height, such as a snow line, rightly follows the ground. It should be no surprise.
static void note_followers(const editor *edit) {
    for (uint32_t n = 0; n < edit->before.biome_count; n++) {
        const char *name = entry_name(edit->before.world, FWL_KIND_BIOME, n);
        const double was = measure_biome(&edit->before, name, true);
        const double is = measure_biome(&edit->now, name, true);
        if (fabs(is - was) > (1 - LEAST_SPARED) * was + 0.5) {
            note(edit->job->corrections, "%s follows the ground, and went from %.1f%% to %.1f%%",
                 name, was, is);
        }
    }
}

/// Half the side of the recipe's frame, or 0 if it has none.
static double frame_of(const editor *edit) {
    const node *frame = member_of(member_of(edit->root, "fields"), "frame");
    return is_number(frame) ? fmin(fmax(frame->number, 100), WIDEST_REACH) : 0;
}

/// A subject's share of the one planet or frame that the seed gives. `found` is a measurement of
/// `source`.
static double share_on_seed(const editor *edit, const text *source, const measurement *found,
                            const char *subject) {
    census *taken = census_create(source, edit->job->seed, frame_of(edit));
    bool *chosen = choose_subject(edit, found, subject);
    bool mask[CENSUS_SAMPLES];
    EACH_SAMPLE(i) {
        mask[i] = chosen[taken->biomes[i]];
    }
    const double share = is_sea(subject) ? 100.0 * count_mask(taken->water) / CENSUS_SAMPLES
                                         : share_of(mask, taken->land);
    free(chosen);
    census_destroy(taken);
    return share;
}

/// A ring or a frame has so few cells that a change to the mean of many seeds may leave one as it
/// was. So "more" and "less" go further, until they show.
static bool show_on_seed(editor *edit, size_t first, const text *original, text *fault) {
    enum { MOST_PUSHES = 4 };
    goal *each = &edit->goals[edit->goal_count - 1];
    const change *asked = &each->asked;
    if ((edit->now.info.circumference == 0 && frame_of(edit) == 0) || asked->of != ASPECT_SHARE ||
        asked->is_exact) {
        return true;
    }
    const double was = share_on_seed(edit, original, &edit->before, asked->subject);
    const bool grows = each->aim > each->before;
    const double part = fmin(0.4 * fabs(log2(asked->factor)), 0.45);
    for (int push = 0;; push++) {
        const double is = share_on_seed(edit, &edit->source, &edit->now, asked->subject);
        if (grows ? is > was + part * fmin(was, 100 - was) : is <= (1 - part) * was) {
            return true;
        }
        if (push == MOST_PUSHES) {
            text_add(fault, "on this seed it would only go from %.1f%% to %.1f%%", was, is);
            return false;
        }
        each->aim =
            grows ? each->aim + 0.3 * fmin(each->aim, MOST_SEA - each->aim) : 0.7 * each->aim;
        if (!meet_goals(edit, first, fault)) {
            return false;
        }
    }
}

static bool apply_change(editor *edit, const change *asked, double share_at_first) {
    const size_t first = edit->goal_count;
    text original = copy_text(&edit->source);
    text fault = {0};
    if (asked->replaced) {
        change removal = {.factor = 0.5, .target = 0, .is_exact = true};
        snprintf(removal.subject, sizeof removal.subject, "%s", asked->replaced);
        memcpy(removal.words, asked->words, sizeof removal.words);
        add_goal(edit, &removal, share_of_subject(edit, &edit->now, asked->replaced));
    }
    goal *added = add_goal(edit, asked, share_at_first);
    if (asked->replaced) {
        added->asked.is_exact = true;
        added->asked.factor = 1;
    }
    find_obstacle(edit, added, &fault);
    const bool may_try = fault.length == 0 && measure(edit->name, &original, &edit->before);
    edit->spared = may_try ? choose_spared(edit) : NULL;
    bool is_done = may_try && meet_goals(edit, first, &fault) &&
                   show_on_seed(edit, first, &original, &fault) &&
                   spares_the_rest(edit, &edit->now, &fault);
    // Where rules hand the ground of one biome to the next, the new one is laid over it.
    if (!is_done && may_try && asked->replaced && try_text(edit, copy_text(&original))) {
        is_done = cover_subject(edit, asked->subject, asked->replaced) &&
                  is_met(added, measure_goal(edit, asked), EXACT_TOLERANCE);
    }
    if (!is_done) {
        edit->goal_count = first;
        try_text(edit, copy_text(&original));
    } else if (asked->of != ASPECT_SHARE) {
        note_followers(edit);
    } else if (added->aim < added->before && !is_sea(asked->subject)) {
        confine_materials(edit, asked->subject);
    }
    if (!is_done && !asked->is_optional) {
        report_part(edit->job, asked->words, asked->subject, PART_MISSED, fault.bytes);
    }
    measurement_release(&edit->before);
    edit->before = (measurement){0};
    free(edit->spared);
    free(original.bytes);
    free(fault.bytes);
    return is_done;
}

static void report_goal(editor *edit, const goal *each) {
    const change *asked = &each->asked;
    char what[sizeof asked->subject + 64];
    snprintf(what, sizeof what, "%s: %s, from %.1f", asked->subject, ASPECTS[asked->of],
             each->before);
    char claim[sizeof what];
    char measured[80];
    const double value = measure_goal(edit, asked);
    const char *unit = asked->of == ASPECT_SHARE ? "%" : "";
    snprintf(claim, sizeof claim, "the %s of %s", ASPECTS[asked->of], asked->subject);
    snprintf(measured, sizeof measured, "%s%.3g%s before, and %.3g%s after",
             asked->of > ASPECT_HEIGHT ? "a mean slope of " : "", each->before, unit, value, unit);
    const bool holds = !is_lasting(each) ||
                       is_met(each, value, is_keeping(asked) ? KEPT_TOLERANCE : EXACT_TOLERANCE);
    report_part(edit->job, asked->words, claim, holds ? PART_MET : PART_MISSED, measured);
    if (asked->of > ASPECT_HEIGHT) {
        note(edit->job->corrections, "multiplied the %s of %s by %.2f", ASPECTS[asked->of],
             asked->subject, asked->factor);
    } else {
        // It would not have been kept if it were not met.
        add_check(edit->job, what, each->aim, value, INFINITY, unit);
    }
}

/// What is to be kept is measured first. Then the whole world changes, and then its parts.
static int phase_of(const change *each) {
    return is_keeping(each) ? 0 : is_everything(each->subject) ? 1 : 2;
}

bool apply_changes(editor *edit, const change_list *list) {
    double shares[MOST_CHANGES] = {0};
    bool has_changed = false;
    for (size_t n = 0; n < list->count; n++) {
        shares[n] = share_of_subject(edit, &edit->now, list->changes[n].subject);
    }
    for (int phase = 0; phase <= 2; phase++) {
        for (size_t n = 0; n < list->count; n++) {
            const change *each = &list->changes[n];
            if (phase_of(each) == phase && phase > 0) {
                has_changed |= apply_change(edit, each, shares[n]);
            } else if (phase_of(each) == phase &&
                       !(is_sea(each->subject) && each->of == ASPECT_HEIGHT)) {
                add_goal(edit, each, shares[n]);
            }
        }
    }
    for (size_t n = 0; has_changed && n < edit->goal_count; n++) {
        report_goal(edit, &edit->goals[n]);
    }
    return has_changed;
}
