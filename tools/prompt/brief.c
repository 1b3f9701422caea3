// The brief: its biomes, its schema, and reading it from a model's answer.
#include "prompt/brief.h"

#include "prompt/schema.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_ANSWERED = 6, MOST_INVENTED = 2 };

const char *const WORLD_KINDS[] = {"terrain", "tiles", "ring", NULL};

typedef struct bounded {
    const char *name;
    int least, most;
} bounded;

static const bounded SEA = {"sea", 0, MOST_SEA};
static const bounded LAND_SCALE = {"land_scale", 800, 20000};
static const bounded AMPLITUDE = {"amplitude", 20, 3000};
static const bounded BLEND = {"blend", 20, 400};
static const bounded SHARE = {"share", 1, 100};
static const bounded HEIGHT = {"height", 0, 100};
static const bounded SCALE = {"scale", 100, 3000};
static const bounded OCTAVES = {"octaves", 2, 9};
static const bounded ROUGHNESS = {"roughness", 25, 70};

brief default_brief(void) {
    return (brief){.sea = 32,
                   .land_scale = 7000,
                   .blend = 160,
                   .amplitude = DEFAULT_AMPLITUDE,
                   .circumference = 16000};
}

double length_unit(world_kind kind) {
    return kind == WORLD_TILES ? 0.2 : 1;
}

double height_unit(world_kind kind) {
    return kind == WORLD_TILES ? 0.2 : kind == WORLD_RING ? 0.6 : 1;
}

brief_biome make_biome(const char *name, const piece *like) {
    brief_biome biome = {.like = like,
                         .land = like ? like->land : (relief){FORM_ROLLING, 12, 500, 6, 47}};
    snprintf(biome.name, sizeof biome.name, "%s", name);
    snprintf(biome.color, sizeof biome.color, "%s", like ? like->color : "#9a9a70");
    return biome;
}

static brief_biome *add_biome(brief *plan, const char *name, const piece *like, double share) {
    size_t at = 0;
    while (at < plan->count && strcmp(plan->biomes[at].name, name) != 0) {
        at++;
    }
    if (at == MOST_BIOMES) {
        return NULL;
    }
    brief_biome *biome = &plan->biomes[at];
    if (at == plan->count) {
        *biome = make_biome(name, like);
        plan->count++;
    }
    biome->share += share;
    return biome;
}

brief_biome *add_piece_to(brief *plan, const piece *each, double share) {
    return add_biome(plan, each->name, each, share);
}

bool biome_answers(const brief_biome *biome, const char *phrase) {
    return holds_phrase(biome->name, phrase) || (biome->like && piece_answers(biome->like, phrase));
}

const piece *choose_piece(const library *pieces, const char *phrase, world_kind kind,
                          const char *climate) {
    const piece *best = NULL;
    double best_score = -INFINITY;
    for (const piece *each = pieces->pieces; each < pieces->pieces + pieces->count; each++) {
        if (!is_ground(each) || !piece_answers(each, phrase)) {
            continue;
        }
        const bool is_named = is_one_of(phrase, each->words);
        // A kind of the thing wins in its own climate, if it is plain ground: taiga for a cold
        // forest.
        const bool suits = is_one_of(climate, each->tags) &&
                           (is_named || (each->kind != PIECE_OVERLAY && !each->lines_shore));
        const double score = 2 * is_named + 2.5 * suits +
                             (each->kind == PIECE_RING ? (kind == WORLD_RING ? 1 : -5) : 0);
        best = score > best_score ? each : best;
        best_score = fmax(score, best_score);
    }
    return best;
}

double top_of(const brief *plan) {
    double top = 1;
    for (size_t n = 0; n < plan->count; n++) {
        top = fmax(top, plan->biomes[n].land.height);
    }
    return plan->amplitude * top / 100;
}

/// The list ends with NULL.
static json_t *with_numbers(json_t *properties, const bounded *const *numbers) {
    for (; *numbers; numbers++) {
        json_object_set_new(properties, (*numbers)->name,
                            whole_number_schema((*numbers)->least, (*numbers)->most));
    }
    return properties;
}

json_t *brief_schema(void) {
    json_t *biome =
        with_numbers(json_pack("{s:o}", "name", name_schema()),
                     (const bounded *[]){&SHARE, &HEIGHT, &SCALE, &OCTAVES, &ROUGHNESS, NULL});
    json_t *invented = json_pack("{s:o, s:o, s:{s:s, s:s}}", "name", name_schema(), "form",
                                 choice_schema(LAND_FORMS), "color", "type", "string", "pattern",
                                 "^#[0-9a-f]{6}$");
    json_t *whole = with_numbers(json_pack("{s:o}", "world", choice_schema(WORLD_KINDS)),
                                 (const bounded *[]){&SEA, &LAND_SCALE, &AMPLITUDE, &BLEND, NULL});
    json_object_set_new(whole, "biomes", list_schema(biome, 1, MOST_ANSWERED));
    json_object_set_new(whole, "invented", list_schema(invented, 0, MOST_INVENTED));
    return strict_object(whole);
}

static double read_bounded(const json_t *object, const bounded *key, double fallback) {
    const json_t *value = json_object_get(object, key->name);
    return json_is_number(value) ? fmin(fmax(json_number_value(value), key->least), key->most)
                                 : fallback;
}

static void read_name(const json_t *object, char name[NAME_BYTES]) {
    const char *given = json_string_value(json_object_get(object, "name"));
    make_name(given ? given : "", name);
}

/// The last word that the library knows names the thing: "frozen_forest" is a forest.
static const piece *piece_like(const library *pieces, const char *name, world_kind kind) {
    const piece *like = find_piece(pieces, name);
    like = like && is_ground(like) ? like : choose_piece(pieces, name, kind, "");
    const word_list list = split_words(name);
    for (size_t n = list.count; n > 0 && !like; n--) {
        like = choose_piece(pieces, list.words[n - 1].text, kind, "");
    }
    free(list.words);
    return like;
}

/// Models often list the sea, a climate or a geography among the biomes.
static bool is_no_biome(const library *pieces, const char *name) {
    const piece *known = find_piece(pieces, name);
    const char *last = strrchr(name, '_');
    return !name[0] || strcmp(name, "spawn") == 0 || (known && !is_ground(known)) ||
           is_one_of(last ? last + 1 : name, "sea|ocean|water|lake|island|continent|shelf");
}

static void read_biome(const library *pieces, const json_t *object, const json_t *invented,
                       brief *plan) {
    char name[NAME_BYTES];
    read_name(object, name);
    brief_biome *biome = is_no_biome(pieces, name)
                             ? NULL
                             : add_biome(plan, name, piece_like(pieces, name, plan->kind),
                                         read_bounded(object, &SHARE, 20));
    if (!biome) {
        return;
    }
    biome->land.height = read_bounded(object, &HEIGHT, biome->land.height);
    biome->land.scale = read_bounded(object, &SCALE, biome->land.scale);
    biome->land.octaves = round(read_bounded(object, &OCTAVES, biome->land.octaves));
    biome->land.roughness = read_bounded(object, &ROUGHNESS, biome->land.roughness);
    for (size_t n = 0; n < json_array_size(invented) && !find_piece(pieces, name); n++) {
        const json_t *look = json_array_get(invented, n);
        const char *color = json_string_value(json_object_get(look, "color"));
        const int form = index_among(LAND_FORMS, json_string_value(json_object_get(look, "form")));
        char other[NAME_BYTES];
        read_name(look, other);
        if (strcmp(other, name) == 0 && is_color(color)) {
            memcpy(biome->color, color, sizeof biome->color);
            biome->land.form = form < 0 ? biome->land.form : (land_form)form;
        }
    }
}

brief read_brief(const library *pieces, const json_t *answer) {
    brief plan = default_brief();
    const int kind = index_among(WORLD_KINDS, json_string_value(json_object_get(answer, "world")));
    plan.kind = kind < 0 ? WORLD_TERRAIN : (world_kind)kind;
    plan.sea = read_bounded(answer, &SEA, plan.sea);
    plan.land_scale = read_bounded(answer, &LAND_SCALE, plan.land_scale);
    plan.amplitude = read_bounded(answer, &AMPLITUDE, plan.amplitude);
    plan.blend = read_bounded(answer, &BLEND, plan.blend);
    const json_t *biomes = json_object_get(answer, "biomes");
    for (size_t n = 0; n < json_array_size(biomes) && n < MOST_BIOMES / 2; n++) {
        read_biome(pieces, json_array_get(biomes, n), json_object_get(answer, "invented"), &plan);
    }
    // Small models define a biome and then forget to list it.
    const json_t *invented = json_object_get(answer, "invented");
    for (size_t n = 0; n < json_array_size(invented) && n < MOST_INVENTED && plan.count > 0; n++) {
        char name[NAME_BYTES];
        read_name(json_array_get(invented, n), name);
        bool is_listed = piece_like(pieces, name, plan.kind) != NULL;
        for (size_t at = 0; at < plan.count; at++) {
            is_listed |= strcmp(plan.biomes[at].name, name) == 0;
        }
        if (!is_listed) {
            read_biome(pieces, json_array_get(invented, n), invented, &plan);
        }
    }
    return plan;
}

json_t *json_of_brief(const brief *plan) {
    json_t *biomes = check_alloc(json_array());
    EACH_BIOME(each, plan) {
        json_array_append_new(biomes, json_pack("{s:s, s:i, s:i, s:i, s:i, s:i}", "name",
                                                each->name, SHARE.name, (int)round(each->share),
                                                HEIGHT.name, (int)round(each->land.height),
                                                SCALE.name, (int)each->land.scale, OCTAVES.name,
                                                (int)each->land.octaves, ROUGHNESS.name,
                                                (int)round(each->land.roughness)));
    }
    return check_alloc(json_pack("{s:s, s:i, s:i, s:i, s:i, s:o}", "world", WORLD_KINDS[plan->kind],
                                 SEA.name, (int)round(plan->sea), LAND_SCALE.name,
                                 (int)plan->land_scale, AMPLITUDE.name, (int)plan->amplitude,
                                 BLEND.name, (int)plan->blend, "biomes", biomes));
}
