// Editing a recipe: each change is made in its text, and measured.
#include "export/values.h"
#include "platform/text.h"
#include "prompt/edit/changes.h"
#include "prompt/layout.h"
#include "prompt/parser.h"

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

bool *choose_subject(const editor *edit, const measurement *found, const char *subject) {
    const library *pieces = edit->job->pieces;
    const uint32_t count = found->biome_count;
    bool *chosen = check_alloc(calloc(count, sizeof *chosen));
    for (uint32_t n = 0; n < count; n++) {
        chosen[n] = is_everything(subject) ||
                    holds_phrase(entry_name(found->world, FWL_KIND_BIOME, n),
                                 is_sea(subject) ? "sea|ocean|lake|water|shelf" : subject);
    }
    // "Forest" takes in a woodland. "Woodland" takes in a forest only if the recipe had no
    // woodland.
    const bool is_named = holds_phrase(edit->biomes.bytes, subject);
    for (const piece *each = pieces->pieces; each < pieces->pieces + pieces->count; each++) {
        const bool answers = is_ground(each) &&
                             (each->kind == PIECE_RING) == (found->info.circumference > 0) &&
                             (is_one_of(subject, each->tags) ||
                              is_one_of(subject, is_named ? each->name : each->words));
        for (uint32_t n = 0; answers && n < count; n++) {
            chosen[n] |= is_one_of(entry_name(found->world, FWL_KIND_BIOME, n), each->words);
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

static bool find_and_apply(editor *edit) {
    prompt_job *job = edit->job;
    parse_source(&edit->source, &edit->root);
    note_missing_inputs(edit->now.world, false);
    for (uint32_t n = 0; n < edit->now.biome_count; n++) {
        char name[NAME_BYTES];
        make_name(entry_name(edit->now.world, FWL_KIND_BIOME, n), name);
        text_add(&edit->biomes, "%s|", name);
    }
    intent asked;
    parse_request(job->pieces, edit->biomes.bytes, job->request, &asked);
    edit->asked = &asked;
    choose_additions(job->pieces, &asked, edit->now.info.circumference > 0);
    change_list *list = check_alloc(calloc(1, sizeof *list));
    read_changes(edit, &asked, list);
    // A model is there only for what simple reading has left.
    job->chat = json_array_size(asked.unknown) > 0 ? job->chat : NULL;
    const size_t read = list->count + asked.count;
    bool ok = !job->chat || ask_for_changes(edit, &asked, list);
    json_array_extend(job->unknown, list->count + asked.count > read ? NULL : asked.unknown);
    json_array_extend(job->unknown, asked.skipped);
    const bool has_changed_rivers = ok && asked.rivers.phrase[0] && change_rivers(edit, &asked);
    const bool has_changed = ok && apply_changes(edit, list);
    if (ok && !change_parts(edit, &asked) && !has_changed && !has_changed_rivers) {
        for (size_t n = 0; n <= asked.count; n++) {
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
