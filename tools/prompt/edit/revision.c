// Revising the layout of a recipe that `prompt` wrote: "make that five islands". Its request is
// compiled as it was and as it is now, and the keys that differ are merged into the user's text.
#include "prompt/edit/changes.h"
#include "prompt/layout.h"
#include "prompt/parser.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>

/// In a description, each revision follows this.
static const char THEN[] = "\nThen: ";

/// The formation that a mention is or may become; or else its own piece.
static const piece *piece_of(const library *pieces, const mention *each) {
    const bool is_spot = each->like && each->like->single && each->like->kind != PIECE_LANDFORM;
    return each->like && each->like->single && (is_spot || each->count > 0)
               ? find_piece(pieces, each->like->single)
               : each->like;
}

static mention *find_same(const library *pieces, intent *known, const char *phrase,
                          const piece *like) {
    for (mention *each = known->mentions; each < known->mentions + known->count; each++) {
        if (is_wanted(each) &&
            (is_one_of(phrase, each->phrase) || (like && like == piece_of(pieces, each)) ||
             (each->like && is_one_of(phrase, each->like->words)))) {
            return each;
        }
    }
    return NULL;
}

/// What a mention changes: the thing that it replaces, or else its own.
static mention *find_changed(const library *pieces, intent *known, const mention *each) {
    return each->replaced[0] ? find_same(pieces, known, each->replaced, NULL)
                             : find_same(pieces, known, each->phrase, piece_of(pieces, each));
}

static bool is_formation(const piece *like) {
    return like && like->kind == PIECE_FORMATION;
}

static bool is_on_map(location_kind at) {
    return at > AT_ANY && at <= AT_MERIDIAN;
}

/// Whether it takes a place from the ground that was there. A landform or a little of a ground
/// shares it.
static bool fills_place(const mention *each) {
    return each->about <= TOPIC_CLIMATE && !(each->like && each->like->kind == PIECE_LANDFORM) &&
           each->said.how_much != AMOUNT_FEW && each->said.how_much != AMOUNT_SOME;
}

/// Whether no entry that is added or removed could do it.
static bool needs_revision(const library *pieces, intent *known, const mention *each) {
    const mention *same = find_changed(pieces, known, each);
    bool is_taken = false;
    EACH_MENTION(other, known) {
        is_taken |= is_wanted_ground(other) && is_on_map(other->where.is) &&
                    other->where.is == each->where.is;
    }
    const mention *anchor =
        each->where.is >= AT_IN ? find_same(pieces, known, each->where.anchors[0], NULL) : NULL;
    return !each->said.is_kept &&
           ((same &&
             (is_formation(piece_of(pieces, same)) || (same->where.is && each->replaced[0]) ||
              (each->where.is && (same->where.is || each->is_definite)))) ||
            (is_taken && fills_place(each)) || (anchor && is_formation(piece_of(pieces, anchor))));
}

static bool is_of_layout(const library *pieces, intent *known, const mention *each) {
    return needs_revision(pieces, known, each) ||
           (is_wanted(each) &&
            (each->where.is || (each->has_article && is_formation(piece_of(pieces, each)))));
}

static void replace_thing(intent *known, mention *old, const mention *each) {
    rename_anchors(known, old->phrase, each->phrase);
    memcpy(old->phrase, each->phrase, sizeof each->phrase);
    old->about = each->about;
    old->like = each->like;
}

/// More of the one lake is a larger lake, but more lakes are a greater number.
static void revise_thing(const piece *like, mention *old, const mention *each) {
    const degrees *said = &each->said;
    const bool is_one = each->is_definite && each->count == 1;
    const int count = old->count > 0 ? old->count : like ? (int)like->count : 0;
    if (each->has_article) {
        old->count = said->more > 0   ? count + each->count
                     : said->more < 0 ? count - each->count
                                      : each->count;
    } else if (is_formation(like) && !is_one && said->more != 0) {
        old->count = (int)fmax(
            said->more > 0 ? ceil(count * exp2(said->more)) : floor(count * exp2(said->more)), 1);
    }
    old->said.size +=
        (said->size + (is_one && !each->where.is ? said->more : 0)) / (2 * RADIUS_IN_SIZE);
    old->said.height += said->height / RISE_IN_HEIGHT;
    old->said.how_much = is_wanted(each) && (old->count > 0 || !each->has_article)
                             ? old->said.how_much
                             : AMOUNT_NONE;
    old->where = each->where.is ? each->where : old->where;
}

static void revise(const library *pieces, intent *known, const mention *each) {
    const piece *like = piece_of(pieces, each);
    mention *old = find_changed(pieces, known, each);
    // Ground that lies everywhere stays, beside more of it in one place.
    const bool differs = each->where.is || each->said.size != 0 || each->said.height != 0;
    const bool adds = old && !each->replaced[0] && !each->is_definite &&
                      (old->about <= TOPIC_CLIMATE && !is_formation(like)
                           ? each->where.is && !old->where.is
                           : differs && each->has_article && each->said.more > 0);
    for (mention *other = known->mentions; other < known->mentions + known->count; other++) {
        const bool gives_way = other != old && fills_place(each) && other->about <= TOPIC_CLIMATE &&
                               is_on_map(other->where.is) && other->where.is == each->where.is &&
                               other->words[0] == 0;
        other->about = gives_way ? TOPIC_WORLD : other->about;
    }
    if (old && each->replaced[0]) {
        replace_thing(known, old, each);
    } else if (old && !adds) {
        revise_thing(like, old, each);
    } else if (known->count < MOST_MENTIONS) {
        *(old = &known->mentions[known->count++]) = *each;
        old->said.more = each->has_article ? each->said.more : 0;
    } else {
        return;
    }
    old->about = old->about == TOPIC_WORLD ? each->about : old->about;
    memcpy(old->words, each->words, sizeof each->words);
}

/// Only the revised parts keep their words, by which the report finds them.
/// @return Whether the request needs a revision, and it is made.
static bool revise_all(const library *pieces, intent *known, const intent *asked,
                       bool *is_revised) {
    bool is_needed = false;
    EACH_MENTION(each, asked) {
        is_needed |= needs_revision(pieces, known, each);
        is_revised[each - asked->mentions] = is_of_layout(pieces, known, each);
    }
    for (size_t n = 0; n < known->count; n++) {
        known->mentions[n].words[0] = 0;
    }
    for (size_t n = 0; is_needed && n < asked->count; n++) {
        if (is_revised[n]) {
            revise(pieces, known, &asked->mentions[n]);
        }
    }
    size_t kept = 0;
    EACH_MENTION(each, known) {
        known->mentions[kept] = *each;
        kept += each->about != TOPIC_WORLD;
    }
    known->count = kept;
    return is_needed;
}

/// Reads a request and its revisions.
static intent *read_description(const library *pieces, const char *description) {
    intent *known = check_alloc(malloc(sizeof *known));
    intent *step = check_alloc(malloc(sizeof *step));
    char *steps = check_alloc(strdup(description));
    for (char *at = steps, *end = NULL; at; at = end ? end + strlen(THEN) : NULL) {
        end = strstr(at, THEN);
        *(end ? end : at + strlen(at)) = 0;
        parse_request(pieces, at == steps ? NULL : "", at, at == steps ? known : step);
        if (at != steps) {
            revise_all(pieces, known, step, (bool[MOST_MENTIONS]){false});
            intent_release(step);
        }
    }
    free(steps);
    free(step);
    return known;
}

/// Whether two values are the same but for spaces and the ends of lines. Either may be absent.
static bool is_same(const text *a, const node *of_a, const text *b, const node *of_b) {
    size_t i = of_a ? of_a->start : 0;
    size_t k = of_b ? of_b->start : 0;
    while (of_a && of_b && i < of_a->end && k < of_b->end) {
        const bool skips_a = isspace((unsigned char)a->bytes[i]);
        const bool skips_b = isspace((unsigned char)b->bytes[k]);
        if (!skips_a && !skips_b && a->bytes[i] != b->bytes[k]) {
            return false;
        }
        i += skips_a || !skips_b;
        k += skips_b || !skips_a;
    }
    return !of_a == !of_b && (!of_a || (i == of_a->end && k == of_b->end));
}

/// Takes each key of `after` or `before` in which they differ.
/// @return Whether that changes the world, and the user has changed no such key. Otherwise `fault`
/// says why not.
static bool merge(text *source, const text *before, const text *after, text *fault) {
    node *roots[3] = {NULL};
    parse_source(before, &roots[0]);
    parse_source(after, &roots[1]);
    bool has_changed = false;
    for (int side = 0; side < 2; side++) {
        EACH_CHILD(each, roots[side]) {
            const node *was = member_of(roots[0], each->key);
            const node *is = member_of(roots[1], each->key);
            if ((side == 1 && was) || is_same(before, was, after, is)) {
                continue;
            }
            parse_source(source, &roots[2]);
            const node *own = member_of(roots[2], each->key);
            has_changed |= strcmp(each->key, "description") != 0;
            if (!is_same(before, was, source, own) && fault->length == 0) {
                text_add(fault,
                         "\"%s\" is not as its request would write it, and would be overwritten",
                         each->key);
            }
            if (is) {
                set_member(source, roots[2], each->key, "%.*s", (int)(is->end - is->start),
                           after->bytes + is->start);
            } else {
                remove_child(source, roots[2], own);
            }
        }
    }
    for (int n = 0; n < 3; n++) {
        fwl_syntax_destroy(roots[n]);
    }
    if (!has_changed) {
        text_add(fault, "the layout would be as it is");
    }
    return fault->length == 0;
}

/// @return Whether a formation has grown or shrunk by much of what was asked.
static bool check_size(editor *edit, const prompt_job jobs[2], const mention *each) {
    const piece *like = piece_of(edit->job->pieces, each);
    const bool is_one = each->is_definite && each->count == 1 && !each->where.is;
    const double asked[] = {each->said.size + (is_one ? each->said.more : 0), each->said.height};
    bool ok = true;
    for (size_t n = 0; n < 2 && is_formation(like); n++) {
        const double was =
            json_number_value(json_array_get(json_object_get(jobs[0].sizes, like->name), n));
        const double is =
            json_number_value(json_array_get(json_object_get(jobs[1].sizes, like->name), n));
        if (asked[n] != 0 && !each->has_article) {
            const bool is_met = was > 0 && log2(is / was) / asked[n] >= 0.4;
            char measured[80];
            snprintf(measured, sizeof measured, "%.2f times what it was", was > 0 ? is / was : 0);
            report_part(edit->job, each->words, n ? "its height" : "its area",
                        is_met ? PART_MET : PART_MISSED, measured);
            ok &= is_met;
        }
    }
    return ok;
}

/// Reports the parts of the new world that a mention asked for. @return Whether it has any, and all
/// are met.
static bool check_revised(editor *edit, const prompt_job jobs[2], const mention *each) {
    int counts[2] = {0};
    for (size_t n = 0; n < json_array_size(jobs[1].parts); n++) {
        const char *words = NULL;
        const char *claim = NULL;
        const char *status = NULL;
        const char *measured = NULL;
        json_unpack(json_array_get(jobs[1].parts, n), "{s:s, s:s, s:s, s:s}", "words", &words,
                    "claim", &claim, "status", &status, "measured", &measured);
        const bool is_met = strcmp(status, "met") == 0;
        if (strcmp(each->words, words) == 0) {
            report_part(edit->job, words, claim, is_met ? PART_MET : PART_MISSED, measured);
            counts[is_met]++;
        }
    }
    if (counts[0] + counts[1] == 0) {
        report_part(edit->job, each->words, each->phrase, PART_MISSED,
                    "found no way to change it so");
    }
    return check_size(edit, jobs, each) && counts[0] == 0 && counts[1] > 0;
}

static void note_losses(editor *edit, const prompt_job jobs[2]) {
    for (size_t n = 0; n < json_array_size(jobs[0].used); n++) {
        const piece *each =
            find_piece(edit->job->pieces, json_string_value(json_array_get(jobs[0].used, n)));
        if (each && is_ground(each) && holds_phrase(edit->biomes.bytes, each->name) &&
            !has_subject(edit, each->name)) {
            note(edit->job->corrections, "%s gave way", each->name);
        }
    }
}

/// Takes the revised mentions out of `asked`. After a `fault`, those that only add stay, since an
/// overlay can do that.
static bool take_revision(editor *edit, const prompt_job jobs[2], intent *asked,
                          const bool *is_revised) {
    text made = copy_text(&edit->source);
    text fault = {0};
    const bool is_merged = merge(&made, &jobs[0].recipe, &jobs[1].recipe, &fault);
    const size_t first = json_array_size(edit->job->parts);
    bool ok = is_merged;
    size_t kept = 0;
    for (size_t n = 0; n < asked->count; n++) {
        const mention each = asked->mentions[n];
        const bool has_overlay = !each.replaced[0] && !each.is_definite &&
                                 (each.said.is_added || (each.said.more == 0 && each.where.is &&
                                                         each.about <= TOPIC_CLIMATE));
        const bool stays = !is_revised[n] || (!is_merged && (has_overlay || !is_wanted(&each)));
        if (stays) {
            asked->mentions[kept++] = each;
        } else if (is_merged) {
            ok &= check_revised(edit, jobs, &each);
        } else {
            report_part(edit->job, each.words, each.phrase, PART_MISSED, fault.bytes);
        }
    }
    asked->count = kept;
    ok = ok && try_text(edit, copy_text(&made));
    if (ok) {
        note_losses(edit, jobs);
    } else {
        withdraw_parts(edit->job, first);
    }
    free(made.bytes);
    free(fault.bytes);
    return ok;
}

bool revise_layout(editor *edit, intent *asked) {
    const library *pieces = edit->job->pieces;
    const char *description = string_in(edit->root, "description");
    if (!description || !strstr(edit->source.bytes, WRITTEN_BY) ||
        edit->now.info.circumference > 0) {
        return false;
    }
    intent *intents[] = {read_description(pieces, description),
                         read_description(pieces, description)};
    bool is_revised[MOST_MENTIONS] = {false};
    bool ok = revise_all(pieces, intents[1], asked, is_revised);
    text request = {0};
    text_add(&request, "%s%s%s", description, THEN, edit->job->request);
    prompt_job jobs[2];
    for (int n = 0; n < 2; n++) {
        jobs[n] = (prompt_job){
            .request = n ? request.bytes : description, .pieces = pieces, .seed = edit->job->seed};
        job_start(&jobs[n]);
        ok = ok && make_world(&jobs[n], intents[n]);
    }
    // The islands or lakes of a noise have no number or size to go from.
    EACH_MENTION(each, asked) {
        const piece *like = piece_of(pieces, each);
        ok &= !is_revised[each - asked->mentions] || !is_formation(like) || !is_wanted(each) ||
              each->has_article || each->where.is || each->replaced[0] ||
              json_object_get(jobs[0].sizes, like->name);
    }
    ok = ok && take_revision(edit, jobs, asked, is_revised);
    for (int n = 0; n < 2; n++) {
        job_release(&jobs[n]);
        intent_release(intents[n]);
        free(intents[n]);
    }
    free(request.bytes);
    return ok;
}
