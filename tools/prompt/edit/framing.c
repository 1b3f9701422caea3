// Choosing the area that shows an edit.
#include "prompt/claims.h"
#include "prompt/edit/changes.h"
#include "prompt/layout.h"
#include "render/world.h"

#include <math.h>
#include <stdlib.h>

/// If the seed has none of a changed biome in the area, this moves the area to the nearest, or says
/// that the change lies elsewhere.
static void show_subject(editor *edit, const goal *each, bool may_move) {
    const char *subject = each->asked.subject;
    if (is_sea(subject) || is_everything(subject) || each->aim == 0) {
        return;
    }
    prompt_job *job = edit->job;
    census *taken = census_create(&edit->source, job->seed, job->area[2] / 2);
    bool *chosen = choose_subject(edit, &edit->now, subject);
    const bool *first = memchr(chosen, true, edit->now.biome_count);
    bool is_shown = taken->error.status || !first;
    EACH_SAMPLE(i) {
        is_shown |= chosen[taken->biomes[i]];
    }
    fwl_feature found = {.size = sizeof found};
    if (!is_shown && may_move &&
        !fwl_locate(taken->context,
                    &(fwl_quest){.size = sizeof(fwl_quest),
                                 .name = entry_name(taken->world, FWL_KIND_BIOME,
                                                    (uint32_t)(first - chosen)),
                                 .within = 2 * job->area[2]},
                    &found, NULL)) {
        for (int n = 0; n < 2; n++) {
            job->area[n] += round(n ? found.y : found.x);
            job->eye[n] += n ? found.y : found.x;
        }
    } else if (!is_shown) {
        note(job->corrections,
             "this seed has no %s in the area, so the change shows only elsewhere", subject);
    }
    free(chosen);
    census_destroy(taken);
}

void frame_edit(editor *edit, const intent *asked) {
    brief plan = brief_of(edit, asked);
    place_formations(&plan);
    bool is_framed = plan.is_framed;
    bool is_at_origin = plan.is_framed;
    // A change to the whole country needs a wide view, in which a structure is still found.
    EACH_MENTION(each, asked) {
        is_at_origin |= is_addition(each) && is_wanted(each);
        is_framed |= is_addition(each) && (edit->goal_count == 0 || each->about <= TOPIC_FORMATION);
    }
    const double reach =
        is_framed ? FRAME_REACH * plan.unit
                  : fmin(fmax(round(2 * edit->now.info.largest_scale), 500), WIDEST_REACH);
    const double length = edit->now.info.circumference;
    const double top = ceil(relief_of(&edit->now, NULL));
    choose_view(edit->job, &plan,
                length > 0 ? (double[]){0, -top, length, 2.5 * top}
                           : (double[]){-reach, -reach, 2 * reach, 2 * reach},
                top);
    if (length == 0 && edit->goal_count > 0) {
        show_subject(edit, &edit->goals[edit->goal_count - 1], !is_at_origin);
    }
}
