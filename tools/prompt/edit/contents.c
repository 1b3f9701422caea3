// Changing how many there are of a recipe's own structures, resources, ores and caves, or removing
// them. Each is counted in the world before and after.
#include "prompt/claims.h"
#include "prompt/content.h"
#include "prompt/edit/changes.h"

#include <math.h>
#include <stdlib.h>

enum { STRUCTURES, RESOURCES, ORES, LIST_COUNT };
enum { USUAL_CAVE_SPACING = 256 };

static const node *list_of(const node *root, int list) {
    return list == ORES ? member_of(member_of(root, "caves"), "ores")
                        : member_of(root, list == STRUCTURES ? "structures" : "resources");
}

static const char *name_of(const node *entry) {
    return string_in(entry, member_of(entry, "name") ? "name" : "tile");
}

/// A thing takes in its other names, and a kind of thing all that have its sprite.
static bool answers(const node *root, int list, const node *entry, const mention *each) {
    const char *tile = string_in(entry, "tile");
    const char *sprite =
        tile ? string_in(named_in(member_of(root, "tiles"), tile), "sprite") : NULL;
    const char *kind = list == STRUCTURES ? "structure"
                       : list == ORES     ? "ore"
                       : sprite           ? sprite
                                          : "";
    if (each->about == TOPIC_PLANTS) {
        return is_one_of(kind, "tree|conifer|palm|bush|reed|cactus|fern|vine|mushroom");
    }
    if (each->about == TOPIC_STRUCTURE || each->about == TOPIC_RESOURCE) {
        return (list == STRUCTURES) == (each->about == TOPIC_STRUCTURE) &&
               (holds_phrase(name_of(entry), each->like->words) ||
                (is_one_of(kind, "ore|structure") && is_one_of(kind, each->like->words)));
    }
    return each->about == TOPIC_GROUND &&
           ((list == RESOURCES ? holds_phrase : is_one_of)(name_of(entry), each->phrase) ||
            (is_one_of(each->phrase, "tree") && is_one_of(kind, "tree|conifer|palm")));
}

/// @return The names of the entries that a mention is about, with bars between.
static text find_names(const node *root, const mention *each, topic *about) {
    text names = {0};
    *about = TOPIC_CAVES;
    if (each->about == TOPIC_CAVES && is_wanted(each) && member_of(root, "caves")) {
        text_add(&names, "cave|");
    }
    for (int list = 0; list < LIST_COUNT; list++) {
        EACH_CHILD(entry, list_of(root, list)) {
            if (answers(root, list, entry, each)) {
                text_add(&names, "%s|", name_of(entry));
                *about = list == STRUCTURES ? TOPIC_STRUCTURE : TOPIC_RESOURCE;
            }
        }
    }
    return names;
}

void add_content_names(const editor *edit, text *names) {
    for (int list = 0; list < LIST_COUNT; list++) {
        EACH_CHILD(entry, list_of(edit->root, list)) {
            char name[NAME_BYTES];
            make_name(name_of(entry), name);
            bool is_known = false;
            for (size_t n = 0; n < edit->job->pieces->count; n++) {
                is_known |= is_one_of(name, edit->job->pieces->pieces[n].words);
            }
            text_add(names, "%s%s", is_known ? "" : name, is_known ? "" : "|");
        }
    }
}

/// The factor that a mention asks for; 1 if it asks for no change of amount.
static double factor_of(const mention *each) {
    const amount how_much = each->said.how_much;
    return how_much == AMOUNT_NONE   ? 0
           : each->said.more != 0    ? exp2(each->said.more)
           : how_much == AMOUNT_FEW  ? 0.5
           : how_much >= AMOUNT_LOTS ? 2
           : how_much == AMOUNT_SOME ? 1.5
                                     : 1;
}

bool is_about_contents(const editor *edit, const mention *each) {
    topic about = TOPIC_RESOURCE;
    const text names = find_names(edit->root, each, &about);
    free(names.bytes);
    // A number of structures is met exactly, as an addition. So is "connect the villages".
    const bool is_counted = about == TOPIC_STRUCTURE && is_wanted(each) &&
                            (each->has_article || (each->is_definite && each->said.is_added));
    return names.length > 0 && !each->said.is_kept && !each->where.is && !each->replaced[0] &&
           !is_counted && factor_of(each) != 1;
}

/// Roads cannot outlast all that they join.
static void leave_roads(text *source, const char *name) {
    node *root = NULL;
    parse_source(source, &root);
    const node *roads = member_of(root, "roads");
    const node *found = NULL;
    const node *owner = NULL;
    EACH_CHILD(road, roads) {
        EACH_CHILD(end, member_of(road, "between")) {
            owner = end->text && strcmp(end->text, name) == 0 ? road : owner;
            found = end->text && strcmp(end->text, name) == 0 ? end : found;
        }
    }
    const node *ends = member_of(owner, "between");
    if (found && first_child(ends)->next) {
        remove_child(source, ends, found);
    } else if (found && first_child(roads)->next) {
        remove_child(source, roads, owner);
    } else if (found) {
        remove_child(source, root, roads);
    }
    fwl_syntax_destroy(root);
    if (found) {
        leave_roads(source, name);
    }
}

/// An entry that the rest of the recipe needs only loses its places.
static void remove_entry(editor *edit, int list, const node *entry) {
    text made = copy_text(&edit->source);
    text barred = copy_text(&edit->source);
    remove_child(&made, list_of(edit->root, list), entry);
    leave_roads(&made, list == STRUCTURES ? name_of(entry) : "");
    set_member(&barred, entry, "where", "\"false\"");
    if (try_text(edit, made)) {
        free(barred.bytes);
    } else {
        try_text(edit, barred);
    }
}

static void scale_entry(editor *edit, int list, const node *entry, double factor) {
    text made = copy_text(&edit->source);
    const node *density = member_of(entry, "density");
    const node *count = member_of(entry, "count");
    const node *spacing = member_of(entry, "spacing");
    if (list == RESOURCES) {
        // A spacing limits the density. The later of the two in the text is changed first.
        const bool closes = factor > 1 && is_number(spacing);
        const node *values[] = {density, closes ? spacing : NULL};
        const int last = closes && spacing->start > density->start;
        for (int n = 0; n < 2; n++) {
            const node *value = values[n ? !last : last];
            if (value && value == spacing) {
                replace_number(&made, (span){value->start, value->end},
                               fmax(floor(value->number / sqrt(factor)), 1));
            } else {
                scale_numbers(&made, value, factor);
            }
        }
    } else if (is_number(count)) {
        set_member(
            &made, entry, "count", "%.0f",
            fmax(factor > 1 ? ceil(count->number * factor) : floor(count->number * factor), 1));
    } else if (is_number(spacing)) {
        const int dimensions = 1 + (edit->now.info.circumference == 0) + (list == ORES);
        set_member(&made, entry, "spacing", "%.0f",
                   spacing->number * pow(factor, -1.0 / dimensions));
    }
    try_text(edit, made);
}

static const node *nth_child(const node *parent, int nth) {
    const node *found = first_child(parent);
    for (; found && nth > 0; nth--) {
        found = found->next;
    }
    return found;
}

static void change_entries(editor *edit, const mention *each, double factor) {
    if (each->about == TOPIC_CAVES) {
        const node *caves = member_of(edit->root, "caves");
        const node *spacing = member_of(caves, "spacing");
        text made = copy_text(&edit->source);
        set_member(&made, caves, "spacing", "%.0f",
                   (is_number(spacing) ? spacing->number : USUAL_CAVE_SPACING) *
                       pow(factor, edit->now.info.circumference > 0 ? -1 : -0.5));
        try_text(edit, made);
    }
    for (int list = 0; list < LIST_COUNT; list++) {
        int count = 0;
        EACH_CHILD(entry, list_of(edit->root, list)) {
            count++;
        }
        // Each change parses the text again.
        while (count-- > 0) {
            const node *entry = nth_child(list_of(edit->root, list), count);
            if (answers(edit->root, list, entry, each) && factor == 0) {
                remove_entry(edit, list, entry);
            } else if (answers(edit->root, list, entry, each)) {
                scale_entry(edit, list, entry, factor);
            }
        }
    }
}

/// @return -1 if the world cannot be made.
static double count_now(const editor *edit, const brief *plan, topic about, const text *names) {
    census *taken = census_create(&edit->source, edit->job->seed,
                                  (about == TOPIC_STRUCTURE ? 2 : 4) * FRAME_REACH * plan->unit);
    const double count =
        taken->error.status ? -1 : (double)count_named(plan, taken, about, names->bytes);
    census_destroy(taken);
    return count;
}

bool change_contents(editor *edit, const mention *each) {
    enum { MOST_PASSES = 3 };
    topic about = TOPIC_RESOURCE;
    const text names = find_names(edit->root, each, &about);
    const text original = copy_text(&edit->source);
    const brief plan = brief_of(edit, edit->asked);
    const double factor = factor_of(each);
    const double before = count_now(edit, &plan, about, &names);
    double after = before;
    bool is_met = false;
    for (int pass = 0; pass < MOST_PASSES && !is_met && (factor == 0 || after > 0); pass++) {
        change_entries(edit, each, factor == 0 ? 0 : fmin(factor * before / after, 4));
        after = count_now(edit, &plan, about, &names);
        const double progress = log(after / before) / log(factor);
        is_met = factor == 0 ? after == 0
                 : each->said.is_exact
                     ? fabs(progress - 1) <= 0.25 ||
                           (after != before && fabs(after - factor * before) <= 0.5)
                     : progress >= 0.5;
    }
    is_met &= strcmp(original.bytes, edit->source.bytes) != 0;
    char measured[80];
    snprintf(measured, sizeof measured,
             after < 0 ? "the rest of the recipe needs it as it is"
                       : "%.0f found before, and %.0f after",
             before, after);
    free(names.bytes);
    return report_or_undo(edit, each, each->phrase, is_met, measured, original);
}

const node *find_resource(const editor *edit, const char *phrase) {
    const node *found = NULL;
    EACH_CHILD(entry, list_of(edit->root, RESOURCES)) {
        found = is_one_of(name_of(entry), phrase) ? entry : found;
    }
    return found;
}

bool swaps_plant(const editor *edit, const mention *each) {
    return find_resource(edit, each->replaced) && each->about == TOPIC_GROUND && each->like &&
           is_one_of(each->phrase, string_of(each->like->plant, "name"));
}

bool swap_plant(editor *edit, const mention *each) {
    const text original = copy_text(&edit->source);
    const brief plan = brief_of(edit, edit->asked);
    const char *name = string_of(each->like->plant, "name");
    text old = {0};
    text new = {0};
    text_add(&old, "%s|", name_of(find_resource(edit, each->replaced)));
    text_add(&new, "%s%s", find_resource(edit, name) ? "more_" : "", name);
    const double before = count_now(edit, &plan, TOPIC_RESOURCE, &old);
    sections all = {0};
    add_tile(&all, name, string_of(each->like->plant, "sprite"),
             string_of(each->like->plant, "color"), false);
    try_text(edit, with_sections(edit, &all));
    static const char *const keys[] = {"tile", "name"};
    for (size_t n = 0; n < 2; n++) {
        text made = copy_text(&edit->source);
        text quoted = {0};
        text_add_string(&quoted, n ? new.bytes : name);
        set_member(&made, find_resource(edit, each->replaced), keys[n], "%s", quoted.bytes);
        try_text(edit, made);
        free(quoted.bytes);
    }
    const double left = count_now(edit, &plan, TOPIC_RESOURCE, &old);
    const double after = count_now(edit, &plan, TOPIC_RESOURCE, &new);
    char measured[120];
    snprintf(measured, sizeof measured,
             "%.0f of the old found before, and %.0f after; %.0f of the new", before, left, after);
    free(old.bytes);
    free(new.bytes);
    return report_or_undo(edit, each, each->phrase, left == 0 && after > 0, measured, original);
}
