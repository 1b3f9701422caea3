// The recipe of a terrain or a tile world: a landmass, formations that reshape it, biomes by rule
// or in cells, and what covers them.
#include "prompt/compile.h"

#include "prompt/content.h"
#include "prompt/layout.h"
#include "prompt/rivers.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/// In metres of the brief.
enum { RIVER_SPACING = 128, LEAST_CARVED = 60, SNOW_LINE = 620 };

typedef struct compiler {
    const brief *plan;
    const tuning *tuned;
    double amplitude;
    bool has_landforms;
    sections all;
} compiler;

static bool lines_shore(const brief *plan, const brief_biome *biome) {
    return biome->like && biome->like->lines_shore && plan->has_coast &&
           (biome->where ? biome->where->is == AT_COAST : biome->share < 50);
}

static bool lies_on_top(const brief *plan, const brief_biome *biome) {
    return is_overlay(plan, biome) || (biome->where && needs_ground(plan, biome->where));
}

static json_t *fragment_of(const formation *each, const char *key) {
    return json_object_get(each->like->recipe, key);
}

static json_t *step_of(const brief *plan, const formation *each, const char *key) {
    json_t *river = strcmp(key, "shore") == 0 && wants_rivers(plan->asked)
                        ? fragment_of(each, "shore_with_river")
                        : NULL;
    return river ? river : fragment_of(each, key);
}

/// Where there is no sea, a peak needs no land to be raised for it.
static bool reshapes(const brief *plan, const formation *each, const char *key) {
    return step_of(plan, each, key) &&
           (plan->has_coast || each->like->test != TEST_RISE || strcmp(key, "shore") != 0);
}

static bool is_reshaped(const brief *plan, const char *key) {
    bool found = false;
    EACH_FORMATION(each, plan) {
        found |= reshapes(plan, each, key);
    }
    return found;
}

/// Passes the field `first` through each formation that has the `key`, and names the result `key`.
static void add_steps(compiler *job, const char *key, const char *first) {
    char before[2 * NAME_BYTES];
    char name[2 * NAME_BYTES];
    snprintf(before, sizeof before, "%s", first);
    const formation *last = NULL;
    EACH_FORMATION(each, job->plan) {
        last = reshapes(job->plan, each, key) ? each : last;
    }
    for (const formation *each = job->plan->formations; last && each <= last; each++) {
        if (reshapes(job->plan, each, key)) {
            binding bound = bind_formation(job->plan, each, job->amplitude * job->tuned->relief);
            bound.before = before;
            snprintf(name, sizeof name, "%s%s%s", key, each == last ? "" : "_with_",
                     each == last ? "" : each->name);
            text *into = next_entry(&job->all, SECTION_FIELDS, NULL);
            text_add(into, "\"%s\": ", name);
            add_fragment(into, step_of(job->plan, each, key), &bound);
            memcpy(before, name, sizeof before);
        }
    }
}

static void add_shore(compiler *job) {
    const brief *plan = job->plan;
    sections *all = &job->all;
    const double scale = plan->land_scale * plan->unit;
    const char *name = is_reshaped(plan, "shore") ? "open_shore" : "shore";
    if (plan->sea < 100) {
        text_add(
            next_entry(all, SECTION_FIELDS,
                       "The shape of the land, spread evenly so that `sea_share` is the share of "
                       "the world under it."),
            "\"landmass\": { \"noise\": \"perlin\", \"scale\": %.0f, \"octaves\": %.0f, "
            "\"gain\": 0.5, \"range\": [0, 1], \"spread\": \"even\",\n"
            "                  \"warp\": { \"amount\": %.0f, \"scale\": %.0f, \"bends\": 2 } }",
            scale, fmin(floor(log2(scale)) - 3, 9), scale / 4, scale / 2);
        text_add(next_entry(all, SECTION_FIELDS, NULL), "\"sea_share\": %.3g",
                 plan->sea > 0 ? plan->sea / 100 * job->tuned->sea : -0.25);
    }
    EACH_FORMATION(each, plan) {
        const binding bound = bind_formation(plan, each, job->amplitude);
        add_fragments(all, SECTION_FIELDS, each->like, &bound);
    }
    text_add(next_entry(all, SECTION_FIELDS, "`shore` is 0 at the water's edge, and grows inland."),
             "\"%s\": %s", name,
             plan->sea == 100                    ? "-0.45"
             : plan->is_framed && plan->sea == 0 ? "\"0.3 * (landmass - sea_share) + 0.3\""
                                                 : "\"landmass - sea_share\"");
    add_steps(job, "shore", name);
}

static void add_land(compiler *job) {
    const brief *plan = job->plan;
    sections *all = &job->all;
    double top = 0;
    bool has_level = false;
    EACH_BIOME(biome, plan) {
        top = fmax(top, biome->land.height / 100);
        has_level |= biome->share > 35 && is_level(biome->like);
    }
    top *= has_level ? 0.3 : 1;
    const double land = plan->sea == 100 ? 0.9 : 1 - plan->sea / 100;
    const char *name = is_reshaped(plan, "land") ? "lowland" : "land";
    text_add(next_entry(all, SECTION_FIELDS,
                        "Every biome stands on `land`. Its own relief grows from the coast: low "
                        "forms fast, high ones slowly."),
             "\"%s\": \"%.3g * curve(shore, -0.6, -0.5, -0.16, -0.14, -0.05, -0.025, 0, 0, 0.1, "
             "0.025, 1.25, 0.2)\"",
             name, fmax(top, fmin(0.3, top_of(plan) / plan->amplitude * 2)));
    add_steps(job, "land", name);
    text calm = {0};
    text_add(&calm, "%s", "");
    EACH_FORMATION(each, plan) {
        if (fragment_of(each, "land") && !is_seaboard(each->like)) {
            text_add(&calm, " * smoothstep(%.0f, %.0f, %s)", 0.5 * each->radius, 1.6 * each->radius,
                     each->name);
        }
    }
    // Level ground would otherwise be blended into the heights beside it.
    EACH_BIOME(biome, plan) {
        if (biome->where && biome->where->is <= AT_MERIDIAN && is_level(biome->like)) {
            text_add(&calm, " * smoothstep(0, %.0f, ", -0.25 * plan->reach);
            add_depth_within(&calm, plan, biome->where->is, false);
            text_add(&calm, ")");
        }
    }
    text_add(next_entry(all, SECTION_FIELDS, NULL), "\"coastal\": \"smoothstep(0, %.3g, shore)%s\"",
             0.22 * land, calm.bytes);
    text_add(next_entry(all, SECTION_FIELDS, NULL), "\"inland\": \"smoothstep(0, %.3g, shore)%s\"",
             (plan->is_framed ? 0.4 : 0.55) * land, calm.bytes);
    free(calm.bytes);
}

static void add_fields(compiler *job) {
    const brief *plan = job->plan;
    sections *all = &job->all;
    if (plan->is_framed) {
        text_add(
            next_entry(all, SECTION_FIELDS, "What was asked for lies within this of the origin."),
            "\"frame\": %.0f", FRAME_REACH * plan->unit);
    }
    add_shore(job);
    add_land(job);
    bool has_rule = false;
    for (size_t n = 0; n < plan->count; n++) {
        const brief_biome *biome = &plan->biomes[n];
        text *into = next_entry(all, SECTION_FIELDS, NULL);
        has_rule |= biome->where != NULL;
        if (is_overlay(plan, biome)) {
            into->length -= strlen("    ");
            add_overlay_fields(into, biome, plan->unit, job->tuned->weights[n],
                               biome->land.height > 0 ? "inland > 0.5" : "shore > 0.15");
        } else {
            text_add(into, "\"%s_relief\": ", biome->name);
            add_relief_noise(into, &biome->land, plan->unit);
        }
        if (biome->like && plan->kind == WORLD_TERRAIN) {
            add_fragments(all, SECTION_FIELDS, biome->like, &(binding){.name = biome->name});
        }
    }
    if (has_rule) {
        add_wander(all, plan);
    }
    add_mottle(all, plan);
}

static void add_looks(const compiler *job, text *into, const char *name, const char *color) {
    text_add(into, ", \"color\": \"%s\"", color);
    if (job->plan->kind == WORLD_TILES) {
        text_add(into, ", \"tile\": \"%s\"", name);
    }
}

static void add_biome(compiler *job, const brief_biome *biome, const char *rule) {
    // In the order of land_form.
    static const char *const rocks[] = {NULL,
                                        NULL,
                                        "\"hardness\": 0.88, \"talus\": 2, \"rounding\": 8",
                                        "\"rounding\": 20",
                                        "\"hardness\": 1",
                                        "\"hardness\": 0.9, \"talus\": 1.8, \"strata\": 1",
                                        "\"hardness\": 1",
                                        "\"hardness\": 1"};
    const brief *plan = job->plan;
    const bool is_tall = biome->land.height * plan->amplitude > 10000;
    text *into = next_entry(&job->all, SECTION_BIOMES,
                            biome->like ? biome->like->description : "Defined for this world.");
    text_add(into, "{ \"name\": \"%s\", ", biome->name);
    if (rule) {
        text_add(into, "\"when\": \"%s\"", rule);
    } else {
        text_add(into, "\"weight\": %.3g",
                 biome->share * job->tuned->weights[biome - plan->biomes]);
    }
    add_looks(job, into, biome->name, biome->color);
    if (job->has_landforms && rocks[biome->land.form]) {
        text_add(into, ", \"landforms\": { %s }", rocks[biome->land.form]);
    }
    text_add(into, ",\n      \"height\": \"land + %s * ", is_tall ? "inland" : "coastal");
    // Heights rise from their own border, so that the plain beside them stays one.
    if (is_tall && biome->where && biome->where->is <= AT_MERIDIAN && has_country(plan)) {
        text_add(into, "smoothstep(0, %.0f, ", 0.1 * plan->reach);
        add_depth_within(into, plan, biome->where->is, false);
        text_add(into, ") * ");
    }
    add_relief_expression(into, biome->name, &biome->land, biome->land.height / 100);
    text_add(into, "\" }");
}

/// Biomes that have the same location share it in patches.
static text rule_of(const brief *plan, const brief_biome *biome) {
    text rule = {0};
    add_rule(&rule, plan, biome->where, false);
    for (const brief_biome *other = biome + 1; other < plan->biomes + plan->count; other++) {
        if (other->where && memcmp(other->where, biome->where, sizeof *other->where) == 0) {
            text_add(&rule, " and %s_relief > 0.5", biome->name);
            break;
        }
    }
    return rule;
}

/// The narrowest rules come first.
static int precedence(const brief *plan, const brief_biome *biome) {
    const location_kind at = biome->where ? biome->where->is : AT_ANY;
    return lines_shore(plan, biome)                             ? 0
           : !at                                                ? 6
           : at == AT_COAST || at == AT_CENTRE || at == AT_EDGE ? 1
           : at >= AT_IN                                        ? 2
           : at == AT_INLAND                                    ? 5
           : is_side(at) && (at - AT_NORTH) % 2 == 0            ? 4
                                                                : 3;
}

static void add_formation_biome(compiler *job, const formation *each) {
    const binding bound = bind_formation(job->plan, each, job->amplitude);
    text *into = next_entry(&job->all, SECTION_BIOMES, NULL);
    text_add(into, "{ \"name\": \"%s\", \"when\": ", each->name);
    add_fragment(into, fragment_of(each, "when"), &bound);
    add_looks(job, into, each->name, each->like->color);
    text_add(into, ", \"height\": \"land\"");
    if (job->has_landforms && fragment_of(each, "landforms")) {
        text_add(into, ",\n      \"landforms\": ");
        add_fragment(into, fragment_of(each, "landforms"), &bound);
    }
    text_add(into, " }");
}

static void add_biomes(compiler *job) {
    const brief *plan = job->plan;
    bool has_pools = false;
    EACH_FORMATION(each, plan) {
        has_pools |= each->like->test > TEST_HOLLOW;
    }
    if (plan->has_coast || has_pools) {
        text_add(next_entry(&job->all, SECTION_BIOMES, NULL),
                 "{ \"name\": \"%s\", \"when\": \"shore < 0\", \"color\": \"#1f5690\", \"height\": "
                 "\"land\" }",
                 plan->has_coast ? "ocean" : "lake");
    }
    for (size_t n = plan->formation_count; n-- > 0;) {
        if (has_own_biome(plan, &plan->formations[n])) {
            add_formation_biome(job, &plan->formations[n]);
        }
    }
    double shore = 0;
    for (int rank = 0; rank <= 6; rank++) {
        EACH_BIOME(biome, plan) {
            if (lies_on_top(plan, biome) || precedence(plan, biome) != rank) {
                continue;
            }
            text rule = {0};
            if (rank == 0) {
                shore += plan->is_framed ? 0.045 : biome->share / 100 * (1 - plan->sea / 100);
                text_add(&rule, "shore < %.3g", shore);
            } else if (biome->where) {
                rule = rule_of(plan, biome);
            }
            add_biome(job, biome, rule.bytes);
            free(rule.bytes);
        }
    }
}

static void add_overlays(compiler *job) {
    const brief *plan = job->plan;
    EACH_BIOME(biome, plan) {
        const bool has_shapes = is_overlay(plan, biome);
        if (!lies_on_top(plan, biome)) {
            continue;
        }
        text *into = next_entry(&job->all, SECTION_OVERLAYS, biome->like->description);
        text_add(into, "{ \"name\": \"%s\", \"when\": \"", biome->name);
        if (has_shapes) {
            text_add(into, "%s_edge < 0 and ", biome->name);
        }
        if (biome->where) {
            add_rule(into, plan, biome->where, false);
            text_add(into, " and ");
        }
        text_add(into, "shore >= 0\"");
        add_looks(job, into, biome->name, biome->color);
        if (has_shapes && biome->land.height > 0) {
            text_add(into, ",\n      \"height\": \"max(height + coastal * ");
            add_overlay_rise(into, biome, plan->unit, biome->land.height / 100 * job->amplitude);
            text_add(into, ", min(height, 0.01))\"");
        }
        text_add(into, " }");
    }
}

/// Snow that has a place lies nowhere else.
static void add_snow(compiler *job, bool has_peaks, bool is_alpine) {
    const brief *plan = job->plan;
    const location_kind at = place_of_snow(plan);
    EACH_MENTION(each, plan->asked) {
        if (is_cover(each) && !at) {
            add_fragments(&job->all, SECTION_MATERIALS, each->like,
                          &(binding){.name = each->like->name});
        }
    }
    const bool is_capped = at == AT_HIGH && plan->high > 0;
    const double line = is_capped   ? plan->high
                        : is_alpine ? 0.36 * top_of(plan)
                                    : fmax(SNOW_LINE, 0.62 * top_of(plan));
    if (has_peaks || (is_capped && line > SNOW_LINE / 2.0)) {
        text_add(next_entry(&job->all, SECTION_MATERIALS, NULL),
                 "{ \"name\": \"snow_cap\", \"color\": \"#f2f5f8\", \"weight\": \"smoothstep(%.0f, "
                 "%.0f, height + 120 * mottle + 90 * northness) * smoothstep(%s, slope)\" }",
                 line, line + 25, is_alpine || is_capped ? "2.1, 1.6" : "1.4, 1.1");
    }
}

static void paint_biomes(compiler *job, bool of_overlays) {
    EACH_BIOME(biome, job->plan) {
        if (lies_on_top(job->plan, biome) == of_overlays) {
            add_paint(&job->all, job->plan, biome->name, biome->like, biome->color,
                      &(binding){.name = biome->name});
        }
    }
}

/// Each biome paints its own colour. Worn patches, sand, bare rock, snow and lava then lie over
/// them all.
static void add_surface(compiler *job) {
    const brief *plan = job->plan;
    sections *all = &job->all;
    const char *rock = "#7f7a72";
    double most = 20;
    bool is_layered = false;
    bool has_snow = false;
    EACH_BIOME(biome, plan) {
        const bool has_rock =
            biome->like && biome->like->rock && (biome->where ? 21 : biome->share) > most;
        rock = has_rock ? biome->like->rock : rock;
        most = has_rock ? fmax(biome->share, 21) : most;
        is_layered |= has_rock && biome->like->kind == PIECE_LANDFORM;
    }
    paint_biomes(job, false);
    EACH_FORMATION(each, plan) {
        const binding bound = bind_formation(plan, each, 1);
        if (has_own_biome(plan, each)) {
            add_paint(all, plan, each->name, each->like, each->like->color, &bound);
            rock = each->like->rock ? each->like->rock : rock;
            is_layered |= is_one_of("layered", each->like->tags);
        }
        has_snow |= is_one_of("peak", each->like->tags);
    }
    paint_biomes(job, true);
    if (plan->kind == WORLD_TILES) {
        return;
    }
    bool is_hot = false;
    bool is_alpine = false;
    EACH_BIOME(biome, plan) {
        // Ground that was given a colour has it in its cliffs too, and no snow to hide it.
        const bool is_tinted =
            biome->share > 35 && biome->like && strcmp(biome->color, biome->like->color) != 0;
        rock = is_tinted ? biome->color : rock;
        is_hot |= is_tinted;
        has_snow |= biome_answers(biome, "peak");
        is_alpine |= biome_answers(biome, "snowy peak");
        is_hot |= biome->share > 35 && (biome_answers(biome, "hot") || biome_answers(biome, "dry"));
    }
    text_add(next_entry(all, SECTION_MATERIALS, "These lie over every biome."),
             "{ \"name\": \"cliff\", \"color\": \"%s\", \"weight\": \"max(0.22 * smoothstep(-0.1, "
             "0.5, mottle), 0.9 * smoothstep(0.6, 1.1, slope + 0.4 * mottle))\" }",
             rock);
    if (is_layered) {
        text_add(
            next_entry(all, SECTION_MATERIALS, NULL),
            "{ \"name\": \"strata\", \"color\": \"#d9b48c\", \"weight\": \"0.45 * smoothstep(0.4, "
            "0.7, slope) * smoothstep(0.3, 0.9, sin(height / 7 + mottle))\" }");
    }
    if (plan->has_coast) {
        text_add(next_entry(all, SECTION_MATERIALS, NULL),
                 "{ \"name\": \"shingle\", \"color\": \"#d6cba4\", \"weight\": \"smoothstep(0.012, "
                 "0.004, shore + 0.01 * mottle) * smoothstep(4, 2, height)\" }");
    }
    if (!plan->has_no_snow) {
        add_snow(job, (has_snow && !is_hot) || is_alpine, is_alpine);
    }
    EACH_FORMATION(each, plan) {
        const binding bound = bind_formation(plan, each, 1);
        if (has_own_biome(plan, each)) {
            add_fragments(all, SECTION_MATERIALS, each->like, &bound);
        }
    }
}

static void add_shaping(const compiler *job, text *recipe) {
    const brief *plan = job->plan;
    const double cells =
        fmin(fmax(plan->land_scale * 0.3, 700), plan->is_framed ? 800 : 1500) * plan->unit;
    text_add(recipe,
             ",\n  // Biomes with a weight share irregular cells, in per cent.\n"
             "  \"clusters\": { \"noise\": \"cellular\", \"scale\": %.0f, \"warp\": { \"amount\": "
             "%.0f, \"scale\": %.0f, \"octaves\": 6, "
             "\"gain\": 0.53 } },\n  \"blend\": { \"radius\": %.0f }",
             cells, 0.88 * cells, 0.88 * cells, plan->blend * plan->unit);
    const formation *carver = NULL;
    EACH_FORMATION(each, plan) {
        carver = fragment_of(each, "carving") ? each : carver;
    }
    if (job->has_landforms && carver) {
        const binding bound = bind_formation(plan, carver, 1);
        text_add(recipe, ",\n  \"landforms\": ");
        add_fragment(recipe, fragment_of(carver, "carving"),
                     &(binding){.name = bound.name, .radius = bound.radius});
    } else if (job->has_landforms) {
        text_add(
            recipe,
            ",\n  // Carves valleys. Low hills are round, and high ones sharp.\n"
            "  \"landforms\": { \"scale\": 512, \"octaves\": 5, \"hardness\": 0.78, \"talus\": "
            "1.6, \"floors\": 0.6, \"rounding\": \"lerp(200, 10, smoothstep(80, 450, height))\" }");
    }
    if (wants_rivers(plan->asked) && !find_riverbed(plan)) {
        text rain = {0};
        EACH_FORMATION(each, plan) {
            const binding bound = bind_formation(plan, each, 1);
            if (fragment_of(each, "rain") && rain.length == 0) {
                add_fragment(&rain, fragment_of(each, "rain"), &bound);
            }
        }
        text_add(recipe, ",\n");
        add_rivers(recipe, &plan->asked->rivers.said, RIVER_SPACING * plan->unit,
                   top_of(plan) * height_unit(plan->kind), job->has_landforms ? 0 : job->amplitude,
                   rain.bytes);
        free(rain.bytes);
    }
}

void compile_plane(const brief *plan, const tuning *tuned, text *recipe) {
    compiler job = {.plan = plan,
                    .tuned = tuned,
                    .amplitude = plan->amplitude * height_unit(plan->kind),
                    .has_landforms =
                        plan->kind == WORLD_TERRAIN &&
                        (plan->asked->whole.height > -1.5 || top_of(plan) > LEAST_CARVED)};
    if (plan->kind == WORLD_TILES) {
        text_add(next_entry(&job.all, SECTION_TILES, NULL),
                 "{ \"name\": \"water\", \"sprite\": \"water\", \"color\": \"#2f6fa6\" }");
    }
    add_fields(&job);
    add_biomes(&job);
    add_overlays(&job);
    add_surface(&job);
    add_content(&job.all, plan, tuned->laxity);
    add_plants(&job.all, plan);
    text_add(recipe, "  \"amplitude\": %.4g", job.amplitude * tuned->relief);
    write_sections(&job.all, SECTION_FIELDS, SECTION_FIELDS, recipe);
    add_shaping(&job, recipe);
    if (plan->kind == WORLD_TILES) {
        // Rivers sample scattered points, each of which would have to be cleared of specks.
        text_add(recipe, "%s,\n  \"water_tile\": \"water\"",
                 wants_rivers(plan->asked) ? "" : ",\n  \"smallest_patch\": 25");
    }
    write_sections(&job.all, SECTION_BIOMES, SECTION_RESOURCES, recipe);
    write_caves(&job.all, recipe);
    text_add(recipe, "%s\n", job.all.more.length ? job.all.more.bytes : "");
    sections_release(&job.all);
}
