// Changing how much there is of something, by adjusting the one number that does it most cleanly.
#include "export/values.h"
#include "prompt/edit/changes.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_PARAMETERS = 48, MOST_SPANS = 64, SEARCH_STEPS = 9 };

/// Numbers that move together: weights, the ends of a trait, or one threshold wherever it stands.
typedef struct parameter {
    char field[NAME_BYTES]; ///< For a threshold.
    double value;
    bool multiplies, is_whole;
    size_t count;
    span spans[MOST_SPANS]; ///< Rising.
    /// On a ring, the start of the span that is the water's weight, or 0. That follows the sum of
    /// the land's weights, of which the other spans are a `share`.
    size_t water;
    double share;
} parameter;

typedef struct parameter_list {
    size_t count;
    parameter parameters[MOST_PARAMETERS];
} parameter_list;

static void add_span(parameter *to, span value) {
    for (size_t n = 0; n < to->count; n++) {
        if (to->spans[n].start == value.start) {
            return;
        }
    }
    size_t at = to->count;
    if (at < MOST_SPANS) {
        for (to->count++; at > 0 && to->spans[at - 1].start > value.start; at--) {
            to->spans[at] = to->spans[at - 1];
        }
        to->spans[at] = value;
    }
}

static void add_numbers(parameter *to, const node *value) {
    if (is_number(value)) {
        add_span(to, (span){value->start, value->end});
    }
    EACH_CHILD(each, value && value->type == FWL_SYNTAX_ARRAY ? value : NULL) {
        add_numbers(to, each);
    }
}

/// Finds each `field < number` or `field - number`. Only a rule may start a parameter.
static void add_thresholds(const text *source, const node *string, bool may_start,
                           parameter_list *list) {
    const char *bytes = source->bytes;
    for (size_t at = string ? string->start : 0; string && string->text && at < string->end; at++) {
        const size_t length =
            isalpha((unsigned char)bytes[at])
                ? strspn(bytes + at,
                         "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_")
                : 0;
        const size_t gap = strspn(bytes + at + length, " <>=-");
        size_t start = at + length + gap;
        start -= bytes[start - 1] == '-' && strcspn(bytes + at + length, "<>") < gap;
        char *end = NULL;
        const double value = strtod(bytes + start, &end);
        if (length > 0 && length < NAME_BYTES && isdigit((unsigned char)bytes[at + length + gap]) &&
            strcspn(bytes + at + length, "<>-") < gap) {
            parameter *found = list->parameters;
            while (found < list->parameters + list->count &&
                   !(found->value == value && strlen(found->field) == length &&
                     strncmp(found->field, bytes + at, length) == 0)) {
                found++;
            }
            if (found == list->parameters + list->count && may_start &&
                list->count < MOST_PARAMETERS) {
                memcpy(list->parameters[list->count++].field, bytes + at, length);
                found->value = value;
            }
            if (found < list->parameters + list->count) {
                add_span(found, (span){start, (size_t)(end - bytes)});
            }
        }
        at += length;
    }
}

static void find_parameters(const editor *edit, bool of_sea, parameter_list *list) {
    static const char *const lists[] = {"traits", "fields", "biomes", "overlays"};
    for (size_t n = 0; n < 4; n++) {
        for (const node *each = first_child(member_of(edit->root, lists[n]));
             each && list->count < MOST_PARAMETERS; each = each->next) {
            if (n >= 2) {
                add_thresholds(&edit->source, member_of(each, "when"), true, list);
                continue;
            }
            parameter *own = &list->parameters[list->count];
            add_numbers(own, each);
            list->count += own->count > 0;
        }
    }
    EACH_CHILD(each, member_of(edit->root, "fields")) {
        add_thresholds(&edit->source, each, of_sea, list);
    }
}

static text adjusted(const text *source, const parameter *which, double by) {
    text made = copy_text(source);
    for (size_t n = which->count; n-- > 0;) {
        const double value = strtod(source->bytes + which->spans[n].start, NULL);
        const double part = which->spans[n].start == which->water ? which->share : 1;
        const double moved = which->multiplies ? value * (1 + part * (exp2(6 * by) - 1))
                                               : value + by * fmax(fabs(which->value), 1);
        replace_number(&made, which->spans[n], which->is_whole ? round(moved) : moved);
    }
    return made;
}

typedef struct outcome {
    bool is_sound; ///< The recipe is valid, and spares the rest.
    double share;
    double disturbed; ///< Samples whose biome or wetness has changed.
} outcome;

static outcome try_step(const editor *edit, const char *subject, const parameter *which,
                        double by) {
    text made = adjusted(&edit->source, which, by);
    measurement found;
    outcome result = {.is_sound = measure(edit->name, &made, &found) &&
                                  spares_the_rest(edit, &found, NULL)};
    for (size_t i = 0; result.is_sound && i < MEASURED_SAMPLES; i++) {
        result.disturbed += found.biomes[i] != edit->now.biomes[i] ||
                            (found.heights[i] < 0) != (edit->now.heights[i] < 0);
    }
    result.share = result.is_sound ? share_of_subject(edit, &found, subject) : 0;
    measurement_release(&found);
    free(made.bytes);
    return result;
}

/// The least change in a share that counts, in per cent. It is finer for what is rare.
static double least_change(double before, double wanted) {
    return fmin(fmax(fmax(before, wanted) / 100, 0.003), 0.05);
}

/// Moves the parameter up to `most` in one direction, for as long as that brings the share nearer.
static bool line_search(editor *edit, const char *subject, const parameter *which, double most,
                        double wanted) {
    const double before = share_of_subject(edit, &edit->now, subject);
    double bounds[] = {0, most};
    double best = 0;
    const double least = least_change(before, wanted);
    double best_gap = fabs(wanted - before) - 4 * least;
    for (int step = 0; step < SEARCH_STEPS && best_gap > 6 * least; step++) {
        const double by = (bounds[0] + bounds[1]) / 2;
        const outcome result = try_step(edit, subject, which, by);
        const double gap = fabs(result.share - wanted);
        const bool is_better = result.is_sound && gap < best_gap - least;
        best = is_better ? by : best;
        best_gap = is_better ? gap : best_gap;
        bounds[!result.is_sound || (result.share - wanted) * (wanted - before) > 0 ||
               (!is_better && step > 0 && fabs(by) > fabs(best))] = by;
    }
    return best != 0 && try_text(edit, adjusted(&edit->source, which, best));
}

static bool adjust_best_parameter(editor *edit, const char *subject, double wanted) {
    const double nudge = 0.06;
    const double before = share_of_subject(edit, &edit->now, subject);
    const bool of_sea = is_sea(subject);
    parameter_list *list = check_alloc(calloc(1, sizeof *list));
    find_parameters(edit, of_sea, list);
    const parameter *best = NULL;
    double best_score = 0;
    double direction = 0;
    for (size_t n = 0; n < 2 * list->count; n++) {
        const double sign = n % 2 ? -1 : 1;
        const outcome result = try_step(edit, subject, &list->parameters[n / 2], sign * nudge);
        const double gain = (result.share - before) * (wanted > before ? 1 : -1);
        // The gain counts twice, so that a strong parameter beats a clean one that does little.
        const double score = result.is_sound && gain > least_change(before, wanted)
                                 ? gain * gain / (result.disturbed + 20)
                                 : 0;
        if (score > best_score) {
            best = &list->parameters[n / 2];
            best_score = score;
            direction = sign;
        }
    }
    const bool ok =
        best && line_search(edit, subject, best, direction * (of_sea ? 1.3 : 0.6), wanted);
    free(list);
    return ok;
}

/// The `spacing` of the shapes that an expression rests on, directly or through other fields.
static const node *spacing_of_shapes(const node *fields, const char *expression) {
    const node *found = NULL;
    EACH_CHILD(each, fields) {
        if (!found && uses_field(expression, each->key)) {
            found = each->text ? spacing_of_shapes(fields, each->text) : member_of(each, "spacing");
        }
    }
    return found;
}

static void add_water(const editor *edit, const char *subject, parameter *weights) {
    EACH_CHILD(each, member_of(edit->root, "biomes")) {
        const node *weight = member_of(each, "weight");
        if (!weights->water && is_number(weight) &&
            holds_phrase(string_in(each, "name"), WATER_BIOMES)) {
            weights->water = weight->start;
            weights->share = share_of_subject(edit, &edit->now, subject) / 100;
            add_numbers(weights, weight);
        }
    }
}

/// The weights of the subject's biomes, which it first writes out; or how closely its shapes lie.
static bool adjust_own_parameter(editor *edit, const char *subject, double wanted) {
    bool *chosen = choose_subject(edit, &edit->now, subject);
    const text original = copy_text(&edit->source);
    parameter weights = {.multiplies = true};
    parameter spacings = {.multiplies = true, .is_whole = true};
    for (int pass = 0; pass < 2; pass++) {
        for (uint32_t n = 0; n < edit->now.biome_count; n++) {
            const fwl_entry biome = world_entry(edit->now.world, FWL_KIND_BIOME, n);
            const node *object = chosen[n] ? object_of_biome(edit->root, biome.name) : NULL;
            const node *weight = member_of(object, "weight");
            // A removed biome may have been left with a weight of 0, which no factor moves.
            if (!pass && object && biome.flags & FWL_ENTRY_WEIGHTED &&
                (!weight || (is_number(weight) && weight->number == 0))) {
                set_member(&edit->source, object, "weight", "1");
                parse_source(&edit->source, &edit->root);
            } else if (pass && weight) {
                add_numbers(&weights, weight);
            } else if (pass && biome.flags & FWL_ENTRY_OVERLAY) {
                add_numbers(&spacings, spacing_of_shapes(member_of(edit->root, "fields"),
                                                         string_in(object, "when")));
            }
        }
    }
    if (edit->now.info.circumference > 0 && weights.count > 0 && !is_sea(subject)) {
        add_water(edit, subject, &weights);
    }
    const double direction = wanted > share_of_subject(edit, &edit->now, subject) ? 1 : -1;
    const bool ok =
        weights.count > 0
            ? line_search(edit, subject, &weights, direction * 1.2, wanted)
            : spacings.count > 0 && line_search(edit, subject, &spacings, -direction * 0.4, wanted);
    text unused = ok ? original : edit->source;
    edit->source = ok ? edit->source : original;
    parse_source(&edit->source, &edit->root);
    free(unused.bytes);
    free(chosen);
    return ok;
}

static bool move_sea_level(editor *edit, double wanted) {
    double bounds[] = {-1e6, 1e6};
    for (int step = 0; step < 50; step++) {
        const double level = (bounds[0] + bounds[1]) / 2;
        double under = 0;
        for (size_t i = 0; i < MEASURED_SAMPLES; i++) {
            under += edit->now.heights[i] < level;
        }
        bounds[100 * under / MEASURED_SAMPLES > wanted] = level;
    }
    text made = copy_text(&edit->source);
    set_member(&made, edit->root, "sea_level", "%.4g",
               edit->now.info.sea_level + bounds[0] - (wanted > 0 ? 0 : fabs(bounds[0]) / 2 + 1));
    return try_text(edit, made);
}

bool change_share(editor *edit, const char *subject, double wanted) {
    enum { MOST_PASSES = 3 };
    bool has_changed = false;
    for (int pass = 0; pass < MOST_PASSES; pass++) {
        const double now = share_of_subject(edit, &edit->now, subject);
        const double least = least_change(now, wanted);
        if (fabs(now - wanted) < (has_changed ? 0.04 * wanted + 10 * least : 6 * least)) {
            return true;
        }
        if (!adjust_own_parameter(edit, subject, wanted) &&
            !adjust_best_parameter(edit, subject, wanted)) {
            return has_changed || (is_sea(subject) && move_sea_level(edit, wanted));
        }
        has_changed = true;
    }
    return true;
}
