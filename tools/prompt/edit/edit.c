// Editing a recipe: each change is made in its text, and measured.
#include "export/values.h"
#include "platform/text.h"
#include "prompt/edit/changes.h"
#include "prompt/layout.h"
#include "prompt/parser.h"
#include "prompt/reading.h"

#include <stdlib.h>
#include <string.h>

text copy_text(const text *source) {
    text copy = {0};
    text_append(&copy, source->bytes, source->length);
    return copy;
}

const node *list_of_biome(const node *root, const char *name) {
    return member_of(root, named_in(member_of(root, "biomes"), name) ? "biomes" : "overlays");
}

const node *object_of_biome(const node *root, const char *name) {
    return named_in(list_of_biome(root, name), name);
}

bool try_text(editor *edit, text tried) {
    measurement found;
    const bool ok = measure(edit->name, &tried, &found);
    measurement_release(ok ? &edit->now : &found);
    free(ok ? edit->source.bytes : tried.bytes);
    if (ok) {
        edit->now = found;
        edit->source = tried;
        parse_source(&tried, &edit->root);
    }
    return ok;
}

bool report_or_undo(editor *edit, const mention *each, const char *claim, bool is_met,
                    const char *measured, text original) {
    report_part(edit->job, each->words, claim, is_met ? PART_MET : PART_MISSED, measured);
    if (is_met) {
        free(original.bytes);
    } else {
        try_text(edit, original);
    }
    return is_met;
}

bool *choose_subject(const editor *edit, const measurement *found, const char *subject) {
    const library *pieces = edit->job->pieces;
    const uint32_t count = found->biome_count;
    bool *chosen = check_alloc(calloc(count, sizeof *chosen));
    for (uint32_t n = 0; n < count; n++) {
        chosen[n] =
            is_everything(subject) || holds_phrase(entry_name(found->world, FWL_KIND_BIOME, n),
                                                   is_sea(subject) ? WATER_BIOMES : subject);
    }
    // "Forest" takes in a woodland. "Woodland" takes in a forest only if the recipe had no
    // woodland.
    const bool is_named = holds_phrase(edit->biomes.bytes, subject);
    for (const piece *each = pieces->pieces; each < pieces->pieces + pieces->count; each++) {
        const bool answers = is_ground(each) &&
                             (each->kind != PIECE_RING || found->info.circumference > 0) &&
                             (is_one_of(subject, each->tags) ||
                              is_one_of(subject, is_named ? each->name : each->words));
        for (uint32_t n = 0; answers && n < count; n++) {
            // A ring's own pieces say what its words mean.
            const bool is_foreign = each->kind != PIECE_RING && found->info.circumference > 0;
            chosen[n] |= is_one_of(entry_name(found->world, FWL_KIND_BIOME, n),
                                   is_foreign ? each->name : each->words);
        }
    }
    // In "swap the forest for jungle", the jungle is not a forest.
    EACH_MENTION(each, edit->asked) {
        for (uint32_t n = 0; is_one_of(subject, each->replaced) && n < count; n++) {
            chosen[n] &= is_one_of(subject, each->phrase) ||
                         !is_one_of(entry_name(found->world, FWL_KIND_BIOME, n), each->phrase);
        }
    }
    return chosen;
}

bool has_subject(const editor *edit, const char *subject) {
    bool *chosen = choose_subject(edit, &edit->now, subject);
    const bool found = memchr(chosen, true, edit->now.biome_count) != NULL;
    free(chosen);
    return found || is_sea(subject);
}

bool subjects_overlap(const editor *edit, const char *a, const char *b) {
    bool *of_a = choose_subject(edit, &edit->now, a);
    bool *of_b = choose_subject(edit, &edit->now, b);
    bool found = is_one_of(a, b);
    for (uint32_t n = 0; n < edit->now.biome_count; n++) {
        found |= of_a[n] && of_b[n];
    }
    free(of_a);
    free(of_b);
    return found;
}

double share_of_subject(const editor *edit, const measurement *found, const char *subject) {
    bool *chosen = choose_subject(edit, found, subject);
    const double share = is_sea(subject) ? water_share(found) : land_share(found, chosen);
    free(chosen);
    return share;
}

/// "Fewer lakes" are less water, if the recipe has no formation of that name.
static bool is_no_formation(const editor *edit, const mention *each) {
    const degrees *said = &each->said;
    if (each->about != TOPIC_FORMATION || each->has_article || each->where.is ||
        is_line(each->like) || member_of(member_of(edit->root, "fields"), each->like->name)) {
        return false;
    }
    if (each->like->test != TEST_LAKE) {
        return !said->is_added;
    }
    return !is_wanted(each) || said->more < 0 || said->size != 0 ||
           (said->more > 0 && !said->is_added && has_only_lakes(edit) &&
            water_share(&edit->now) > 1);
}

/// Makes the changes that are to one entry or one key, and takes their mentions out of `asked`.
/// @return Whether it made any.
static bool change_entries(editor *edit, intent *asked) {
    bool has_changed = false;
    size_t kept = 0;
    EACH_PART(each, asked) {
        if (is_no_formation(edit, each)) {
            unmake_formation(edit->job->pieces, each);
        }
        if (swaps_plant(edit, each)) {
            has_changed |= swap_plant(edit, each);
            continue;
        }
        const bool has_entries = is_about_contents(edit, each);
        // "More trees" are thicker woods as well as wider ones.
        const bool of_trees =
            has_entries && is_one_of(each->phrase, "tree") && !each->said.is_added;
        // "More oaks" are more of that resource, though an oak is a word for a forest.
        const bool is_biome =
            each->about == TOPIC_GROUND && has_subject(edit, each->phrase) &&
            !(of_trees && each->said.is_exact) &&
            (holds_phrase(edit->biomes.bytes, each->phrase) || !find_resource(edit, each->phrase));
        const bool of_contents = has_entries && (!is_biome || !is_wanted(each) || of_trees);
        const bool of_setting = is_setting(edit, each);
        has_changed |=
            of_contents ? change_contents(edit, each) : of_setting && change_setting(edit, each);
        asked->mentions[kept] = *each;
        kept += !of_setting && (!of_contents || is_biome);
    }
    asked->count = kept;
    return has_changed;
}

static bool read_request(editor *edit, intent *asked) {
    prompt_job *job = edit->job;
    for (uint32_t n = 0; n < edit->now.biome_count; n++) {
        char name[NAME_BYTES];
        make_name(entry_name(edit->now.world, FWL_KIND_BIOME, n), name);
        text_add(&edit->biomes, "%s|", name);
    }
    text names = copy_text(&edit->biomes);
    add_content_names(edit, &names);
    parse_request(job->pieces, names.bytes, job->request, asked);
    // A model is there only for what simple reading has left.
    job->chat = json_array_size(asked->unknown) > 0 ? job->chat : NULL;
    const bool ok = !job->chat || ask_for_parts(job, names.bytes, asked);
    json_array_extend(job->unknown, asked->unknown);
    json_array_extend(job->unknown, asked->skipped);
    free(names.bytes);
    return ok;
}

/// Ground that is to be kept may also be lost to a revision or under an overlay, which no goal
/// watches.
static bool has_kept_ground(editor *edit, const text *original) {
    const double least = 0.85;
    measurement first = {0};
    bool ok = true;
    EACH_MENTION(each, edit->asked) {
        if (each->said.is_kept && each->about == TOPIC_GROUND) {
            if (!first.world) {
                measure(edit->name, original, &first);
            }
            const double was = share_of_subject(edit, &first, each->phrase);
            const double is = share_of_subject(edit, &edit->now, each->phrase);

            if (is < least * was) {
                char measured[80];
                snprintf(measured, sizeof measured, "it would go from %.1f%% to %.1f%%", was, is);
                withdraw_parts(edit->job, 0);
                report_part(edit->job, each->words, each->phrase, PART_MISSED, measured);
                ok = false;
            }
        }
    }
    measurement_release(&first);
    return ok;
}

static bool find_and_apply(editor *edit) {
    const text original = copy_text(&edit->source);
    prompt_job *job = edit->job;
    parse_source(&edit->source, &edit->root);
    note_missing_inputs(edit->now.world, false);
    intent asked;
    edit->asked = &asked;
    change_list *list = check_alloc(calloc(1, sizeof *list));
    bool ok = read_request(edit, &asked);
    bool has_changed = ok && revise_layout(edit, &asked);
    choose_additions(job->pieces, &asked, edit->now.info.circumference > 0);
    has_changed |= ok && change_entries(edit, &asked);
    read_changes(edit, &asked, list);
    has_changed |= ok && asked.rivers.phrase[0] && change_rivers(edit, &asked);
    has_changed |= ok && apply_changes(edit, list);
    has_changed |= ok && change_parts(edit, &asked);
    if (ok && !(has_changed && has_kept_ground(edit, &original))) {
        for (size_t n = 0; !has_changed && n <= asked.count; n++) {
            const mention *each = n < asked.count ? &asked.mentions[n] : &asked.rivers;
            if (each->said.is_kept) {
                report_part(job, each->words, each->phrase, PART_MISSED, "it asks for no change");
            }
        }
        print_report(stderr, job);
        ok = fail("%s is unchanged: the request holds no change that could be made", edit->name);
    }
    if (ok) {
        frame_edit(edit, &asked);
    }
    free(list);
    free(original.bytes);
    intent_release(&asked);
    free(edit->biomes.bytes);
    return ok;
}

bool edit_recipe(prompt_job *job, const char *name, const char *bytes, size_t length) {
    editor *edit = check_alloc(calloc(1, sizeof *edit));
    edit->job = job;
    edit->name = name;
    text_append(&edit->source, bytes, length);
    const char *encoding = wide_encoding(&edit->source);
    bool ok = measure(name, &edit->source, &edit->now) || fail("%s", edit->now.error.message);
    ok = ok && (!encoding || recode(&edit->source, encoding, "UTF-8")) && find_and_apply(edit) &&
         (!encoding || recode(&edit->source, "UTF-8", encoding));
    job->recipe = edit->source;
    measurement_release(&edit->now);
    fwl_syntax_destroy(edit->root);
    free(edit);
    return ok;
}
