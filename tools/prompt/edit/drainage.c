// Adding rivers to a recipe, changing how many there are, and taking them away.
#include "prompt/edit/changes.h"
#include "prompt/rivers.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/// Nodes along the largest of a world's features.
enum { NODES_IN_SCALE = 24 };

static bool needs_rivers(const node *overlay) {
    const char *rule = string_in(overlay, "when");
    return uses_field(rule, "flow") || uses_field(rule, "river_distance") ||
           uses_field(rule, "river_width");
}

/// @return Whether there was an overlay that rivers place, and it has gone.
static bool remove_a_bank(editor *edit) {
    EACH_CHILD(each, member_of(edit->root, "overlays")) {
        if (needs_rivers(each)) {
            char *name = check_alloc(strdup(string_in(each, "name")));
            const bool is_gone =
                remove_subject(edit, name) && !needs_rivers(object_of_biome(edit->root, name));
            free(name);
            return is_gone;
        }
    }
    return false;
}

/// If it fails, some banks may have gone.
static bool remove_rivers(editor *edit) {
    while (remove_a_bank(edit)) {
    }
    text tried = copy_text(&edit->source);
    remove_child(&tried, edit->root, member_of(edit->root, "rivers"));
    if (try_text(edit, tried)) {
        return true;
    }
    // Other rules read them, so they only lose their sources.
    tried = copy_text(&edit->source);
    set_member(&tried, member_of(edit->root, "rivers"), "rain", "0");
    node *root = NULL;
    parse_source(&tried, &root);
    set_member(&tried, member_of(root, "rivers"), "flow", "[8191, 8192]");
    fwl_syntax_destroy(root);
    return try_text(edit, tried);
}

static bool scale_sources(editor *edit, double factor) {
    const node *low = first_child(member_of(member_of(edit->root, "rivers"), "flow"));
    if (factor == 1 || !low) {
        return false;
    }
    text tried = copy_text(&edit->source);
    scale_numbers(&tried, low, factor);
    return try_text(edit, tried);
}

static bool append_rivers(editor *edit, const degrees *said) {
    text member = {0};
    // "Add" reads as "more", but there are none yet.
    degrees first = *said;
    first.more = 0;
    add_rivers(&member, &first,
               fmin(edit->now.info.largest_scale / NODES_IN_SCALE,
                    member_of(edit->root, "landforms") ? 128 : INFINITY),
               relief_of(&edit->now, NULL), 0, NULL);
    text tried = copy_text(&edit->source);
    append_child(&tried, edit->root, member.bytes);
    const node *patch = member_of(edit->root, "smallest_patch");
    if (patch && !member_of(edit->root, "landforms")) {
        node *root = NULL;
        parse_source(&tried, &root);
        remove_child(&tried, root, member_of(root, "smallest_patch"));
        fwl_syntax_destroy(root);
        note(edit->job->corrections, "removed smallest_patch, with which rivers are very slow");
    }
    free(member.bytes);
    return try_text(edit, tried);
}

/// In a square that is the same before and after a change.
static double measure_rivers(const editor *edit) {
    return count_reaches(&edit->now, fmin(fmax(edit->now.info.largest_scale, 1000), 20000));
}

/// @return Why it has not done what is asked, or NULL.
static const char *alter_rivers(editor *edit, const mention *asked) {
    const bool has_them = member_of(edit->root, "rivers") != NULL;
    const degrees *said = &asked->said;
    if (asked->replaced[0] || asked->where.is || said->how_much >= AMOUNT_ALL ||
        said->height != 0 || said->roughness != 0 || (has_them && said->size != 0)) {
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

bool change_rivers(editor *edit, const intent *asked) {
    const degrees *said = &asked->rivers.said;
    if (said->is_kept) {
        return false;
    }
    const text original = copy_text(&edit->source);
    const double before = measure_rivers(edit);
    const char *problem = alter_rivers(edit, &asked->rivers);
    const double after = problem ? before : measure_rivers(edit);
    const bool wants_more = before == 0 || source_factor(said) < 1;
    if (!problem && (!wants_rivers(asked) ? after > 0
                     : wants_more         ? after <= before
                                          : after >= before)) {
        problem = "the number of rivers did not change as asked";
    }
    if (problem) {
        report_part(edit->job, asked->rivers.words, "rivers", PART_MISSED, problem);
        try_text(edit, original);
        return false;
    }
    note(edit->job->corrections, "changed the rivers from %.0f reaches to %.0f%s", before, after,
         wants_rivers(asked) ? "" : ", and removed any overlay that they place");
    char measured[80];
    snprintf(measured, sizeof measured, "%.0f reaches before, and %.0f after", before, after);
    report_part(edit->job, asked->rivers.words, "rivers", PART_MET, measured);
    free(original.bytes);
    return true;
}
