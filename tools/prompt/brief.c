// The brief, and its biomes.
#include "prompt/brief.h"

#include <math.h>
#include <string.h>

const char *const WORLD_KINDS[] = {"terrain", "tiles", "ring", NULL};

brief default_brief(void) {
    return (brief){.sea = 32,
                   .land_scale = 7000,
                   .blend = 160,
                   .amplitude = DEFAULT_AMPLITUDE,
                   .circumference = DEFAULT_CIRCUMFERENCE,
                   .unit = 1,
                   .reach = FRAME_REACH};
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

brief_biome *add_biome_to(brief *plan, const char *name, const piece *like, double share) {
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
    return add_biome_to(plan, each->name, each, share);
}

brief_biome *add_ground_to(brief *plan, const mention *each, const piece *chosen, double share) {
    const piece *cover = each->cover ? each->cover : each->like;
    const piece *shape = each->cover ? each->like : each->shape;
    if (!shape) {
        return add_piece_to(plan, chosen, share);
    }
    char name[NAME_BYTES];
    snprintf(name, sizeof name, "%.15s_%.15s", cover->name, shape->name);
    brief_biome *biome = add_biome_to(plan, name, cover, share);
    if (biome) {
        biome->shape = shape;
        biome->land = shape->land;
    }
    return biome;
}

bool biome_answers(const brief_biome *biome, const char *phrase) {
    return holds_phrase(biome->name, phrase) ||
           (biome->like && piece_answers(biome->like, phrase)) ||
           (biome->shape && piece_answers(biome->shape, phrase));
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
        const double score =
            2 * is_named + 0.1 * (is_one_of(phrase, each->name) != is_named && each->single) +
            2.5 * suits + (each->kind == PIECE_RING ? (kind == WORLD_RING ? 1 : -5) : 0);
        best = score > best_score ? each : best;
        best_score = fmax(score, best_score);
    }
    return best;
}

location_kind place_of_snow(const brief *plan) {
    location_kind at = AT_ANY;
    EACH_BIOME(biome, plan) {
        at = biome->where && is_snowy(biome->like) ? biome->where->is : at;
    }
    return at;
}

double top_of(const brief *plan) {
    double top = 1;
    for (size_t n = 0; n < plan->count; n++) {
        top = fmax(top, plan->biomes[n].land.height);
    }
    top *= plan->amplitude / 100;
    EACH_FORMATION(each, plan) {
        top = fmax(top, each->like->test <= TEST_HOLLOW ? each->rise / height_unit(plan->kind) : 0);
    }
    return top;
}

json_t *json_of_brief(const brief *plan) {
    json_t *biomes = check_alloc(json_array());
    EACH_BIOME(each, plan) {
        json_array_append_new(
            biomes, json_pack("{s:s, s:i, s:i, s:i, s:i, s:i}", "name", each->name, "share",
                              (int)round(each->share), "height", (int)round(each->land.height),
                              "scale", (int)each->land.scale, "octaves", (int)each->land.octaves,
                              "roughness", (int)round(each->land.roughness)));
    }
    return check_alloc(json_pack("{s:s, s:i, s:i, s:i, s:i, s:o}", "world", WORLD_KINDS[plan->kind],
                                 "sea", (int)round(plan->sea), "land_scale", (int)plan->land_scale,
                                 "amplitude", (int)plan->amplitude, "blend", (int)plan->blend,
                                 "biomes", biomes));
}
