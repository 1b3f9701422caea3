// Adding rivers to a recipe, changing how many there are, and taking them away.
#include "prompt/edit/changes.h"
#include "prompt/rivers.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/// Nodes along the largest of a world's features.
enum { NODES_IN_SCALE = 24 };

static span rivers_in(const text *source) {
    return member_of(source, root_of(source), "rivers");
}

static bool needs_rivers(const text *source, span overlay) {
    static const char *const names[] = {"flow", "river_distance", "river_width"};
    char *rule = exists(overlay) ? string_at(source, member_of(source, overlay, "when")) : NULL;
    size_t uses = 0;
    for (size_t n = 0; rule && n < sizeof names / sizeof *names; n++) {
        uses += count_uses(rule, names[n], strlen(names[n]));
    }
    free(rule);
    return uses > 0;
}

/// @return Whether there was an overlay that rivers place, and it has gone.
static bool remove_a_bank(editing *edit) {
    const text *source = &edit->source;
    child each = {.parent = member_of(source, root_of(source), "overlays")};
    while (exists(each.parent) && next_child(source, &each)) {
        if (needs_rivers(source, each.value)) {
            char *name = string_at(source, member_of(source, each.value, "name"));
            const bool is_gone =
                remove_subject(edit, name) && !needs_rivers(source, object_of_biome(source, name));
            free(name);
            return is_gone;
        }
    }
    return false;
}

static bool remove_rivers(editing *edit) {
    text before = copy_text(&edit->source);
    while (remove_a_bank(edit)) {
    }
    text tried = copy_text(&edit->source);
    child each = {.parent = root_of(&tried)};
    const size_t start = rivers_in(&tried).start;
    while (next_child(&tried, &each) && each.value.start != start) {
    }
    remove_item(&tried, each.parent, (span){each.key.start - 1, each.value.end});
    if (!try_text(edit, tried)) {
        try_text(edit, before);
        return false;
    }
    free(before.bytes);
    return true;
}

static bool scale_sources(editing *edit, double factor) {
    child low = {.parent = member_of(&edit->source, rivers_in(&edit->source), "flow")};
    if (factor == 1 || !exists(low.parent) || !next_child(&edit->source, &low)) {
        return false;
    }
    text tried = copy_text(&edit->source);
    scale_numbers(&tried, low.value, factor);
    return try_text(edit, tried);
}

static bool append_rivers(editing *edit, const degrees *said) {
    text member = {0};
    // "Add" reads as "more", but there are none yet.
    degrees first = *said;
    first.more = 0;
    add_rivers(&member, &first, edit->now.info.largest_scale / NODES_IN_SCALE,
               relief_of(&edit->now, NULL), 0);
    text tried = copy_text(&edit->source);
    append_child(&tried, root_of(&tried), member.bytes);
    free(member.bytes);
    return try_text(edit, tried);
}

/// In a square that is the same before and after a change.
static double measure_rivers(const editing *edit) {
    return count_reaches(&edit->now, fmin(fmax(edit->now.info.largest_scale, 1000), 20000));
}

/// @return Why it has not done what is asked, or NULL.
static const char *alter_rivers(editing *edit, const mention *asked) {
    const bool has_them = exists(rivers_in(&edit->source));
    const degrees *said = &asked->said;
    if (asked->replaced[0] || said->how_much >= AMOUNT_ALL || said->height != 0 ||
        said->roughness != 0 || (has_them && said->size != 0)) {
        return "a request can only add or remove rivers, or make more or fewer";
    }
    if (!has_them && (said->how_much == AMOUNT_NONE || said->more < 0)) {
        return "the recipe has no rivers";
    }
    if (said->how_much == AMOUNT_NONE) {
        return remove_rivers(edit) ? NULL : "cannot remove the rivers, which other rules use";
    }
    if (!has_them) {
        return append_rivers(edit, said)          ? NULL
               : edit->now.info.circumference > 0 ? NO_RIVERS_ON_RINGS
                                                  : "cannot add rivers to this recipe";
    }
    return scale_sources(edit, source_factor(said)) ? NULL
                                                    : "the recipe has rivers already; only a "
                                                      "`flow` that it gives can make more or fewer";
}

bool change_rivers(editing *edit, const wishes *asked) {
    const degrees *said = &asked->rivers.said;
    if (said->is_kept) {
        return false;
    }
    const text original = copy_text(&edit->source);
    const double before = measure_rivers(edit);
    const char *problem = alter_rivers(edit, &asked->rivers);
    const double after = problem ? before : measure_rivers(edit);
    const bool wants_more = before == 0 || source_factor(said) < 1;
    if (!problem && wants_rivers(asked) && (wants_more ? after <= before : after >= before)) {
        problem = "the number of rivers did not change as asked";
    }
    if (problem) {
        note(edit->job->problems, "\"%s\": %s", asked->rivers.words, problem);
        try_text(edit, original);
        return false;
    }
    note(edit->job->corrections, "changed the rivers from %.0f reaches to %.0f%s", before, after,
         wants_rivers(asked) ? "" : ", and removed any overlay that they place");
    free(original.bytes);
    return true;
}
