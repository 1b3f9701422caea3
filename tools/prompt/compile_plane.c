// The recipe of a terrain or a tile world: a landmass, cells of biomes on it, and overlays.
#include "prompt/compile.h"

#include "prompt/rivers.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/// In metres of the brief.
enum { RIVER_SPACING = 128 };

typedef struct compiler {
    const brief *plan;
    const tuning *tuned;
    text *recipe;
    double unit;
    double amplitude;
} compiler;

static bool lines_shore(const brief *plan, const brief_biome *biome) {
    return biome->like && biome->like->lines_shore && plan->sea > 0 && biome->share < 50;
}

static void add_landmass(const compiler *job) {
    const brief *plan = job->plan;
    const double scale = plan->land_scale * job->unit;
    const double top = top_of(plan) / plan->amplitude;
    const double land = 1 - plan->sea / 100;
    text *recipe = job->recipe;
    text_add(recipe, "  \"fields\": {\n    // The shape of the land, spread evenly so that "
                     "`sea_share` is the share of the world under it.\n");
    text_add(recipe,
             "    \"landmass\": { \"noise\": \"perlin\", \"scale\": %.0f, \"octaves\": %.0f, "
             "\"gain\": 0.52, \"range\": [0, 1], \"spread\": \"even\",\n"
             "                  \"warp\": { \"amount\": %.0f, \"scale\": %.0f, \"bends\": 2 } },\n",
             scale, fmin(floor(log2(scale)) - 2, 10), scale / 4, scale / 2);
    text_add(recipe, "    \"sea_share\": %.3g,\n    \"shore\": \"landmass - sea_share\",\n",
             plan->sea > 0 ? plan->sea / 100 : -0.25);
    text_add(recipe, "    // Every biome stands on this. Its own relief grows from the coast: low "
                     "forms fast, high ones slowly.\n");
    text_add(recipe,
             "    \"land\": \"%.3g * curve(shore, -0.6, -0.5, -0.16, -0.14, -0.05, -0.025, 0, 0, "
             "0.1, 0.025, 1.25, 0.2)\",\n",
             top);
    text_add(recipe,
             "    \"coastal\": \"smoothstep(0, %.3g, shore)\",\n    \"inland\": \"smoothstep(0, "
             "%.3g, shore)\"",
             0.22 * land, 0.55 * land);
}

static void add_fields(const compiler *job) {
    const brief *plan = job->plan;
    add_landmass(job);
    for (size_t n = 0; n < plan->count; n++) {
        const brief_biome *biome = &plan->biomes[n];
        text_add(job->recipe, ",\n");
        if (is_overlay(plan, biome)) {
            add_overlay_fields(job->recipe, biome, job->unit, job->tuned->overlays[n],
                               "inland > 0.5");
        } else {
            text_add(job->recipe, "    \"%s_relief\": ", biome->name);
            add_relief_noise(job->recipe, &biome->land, job->unit);
        }
    }
    const double cells = fmin(fmax(plan->land_scale * 0.4, 800), 1900) * job->unit;
    text_add(job->recipe,
             "\n  },\n  // Irregular cells, so that any biome can border any other.\n"
             "  \"clusters\": { \"noise\": \"cellular\", \"scale\": %.0f,\n"
             "                \"warp\": { \"amount\": %.0f, \"scale\": %.0f, \"octaves\": 6, "
             "\"gain\": 0.53 } },\n",
             cells, 0.88 * cells, 0.88 * cells);

    text_add(job->recipe, "  \"blend\": { \"radius\": %.0f },\n", plan->blend * job->unit);
}

static void add_biomes(const compiler *job) {
    const brief *plan = job->plan;
    text *recipe = job->recipe;
    const bool has_tiles = plan->kind == WORLD_TILES;
    text_add(recipe,
             "  // A weight is the biome's share of the land, in per cent.\n  \"biomes\": [\n");
    if (plan->sea > 0) {
        text_add(recipe, "    { \"name\": \"ocean\", \"when\": \"shore < 0\", \"color\": "
                         "\"#1f5690\", \"height\": \"land\" },\n");
    }
    double shore = 0;
    EACH_BIOME(biome, plan) {
        if (is_overlay(plan, biome)) {
            continue;
        }
        text_add(recipe, "    ");
        add_description(recipe, biome);
        if (lines_shore(plan, biome)) {
            shore += biome->share / 100 * (1 - plan->sea / 100);
            text_add(recipe, "    { \"name\": \"%s\", \"when\": \"shore < %.3g\"", biome->name,
                     shore);
        } else {
            text_add(recipe, "    { \"name\": \"%s\", \"weight\": %.3g", biome->name, biome->share);
        }
        text_add(recipe, ", \"color\": \"%s\",\n      \"height\": \"land + %s * ", biome->color,
                 biome->land.height * plan->amplitude > 10000 ? "inland" : "coastal");
        add_relief_expression(recipe, biome->name, &biome->land, biome->land.height / 100);
        text_add(recipe, "\" },\n");
    }
    recipe->length -= strlen(",\n");
    text_add(recipe, "\n  ]%s", has_tiles ? ",\n  \"water_tile\": \"water\"" : "");
}

static void add_overlays(const compiler *job) {
    const brief *plan = job->plan;
    text *recipe = job->recipe;
    bool is_first = true;
    EACH_BIOME(biome, plan) {
        if (!is_overlay(plan, biome)) {
            continue;
        }
        text_add(recipe, is_first ? ",\n  \"overlays\": [\n    " : ",\n    ");
        is_first = false;
        add_description(recipe, biome);
        text_add(
            recipe,
            "    { \"name\": \"%s\", \"when\": \"%s_edge < 0 and shore >= 0\", \"color\": \"%s\"",
            biome->name, biome->name, biome->color);
        if (biome->land.height > 0) {
            text_add(recipe, ",\n      \"height\": \"max(height + coastal * ");
            add_overlay_rise(recipe, biome, job->unit, biome->land.height / 100 * job->amplitude);
            text_add(recipe, ", min(height, 0.01))\"");
        }
        text_add(recipe, " }");
    }
    text_add(recipe, is_first ? "" : "\n  ]");
}

/// Each biome has a tile of its own name, and perhaps a plant.
static void add_tiles(const compiler *job) {
    const brief *plan = job->plan;
    text *recipe = job->recipe;
    text resources = {0};
    text_add(recipe, ",\n  \"tiles\": [\n    { \"name\": \"water\", \"sprite\": \"water\", "
                     "\"color\": \"#2f6fa6\" }");
    EACH_BIOME(biome, plan) {
        const json_t *plant = biome->like ? biome->like->plant : NULL;
        text_add(recipe, ",\n");
        add_ground_tile(recipe, biome);
        if (plant) {
            char name[NAME_BYTES];
            make_name(json_string_value(json_object_get(plant, "name")), name);
            text_add(recipe,
                     ",\n    { \"name\": \"%s %s\", \"color\": \"%s\", \"sprite\": ", biome->name,
                     name, json_string_value(json_object_get(plant, "color")));
            text_add_string(recipe, json_string_value(json_object_get(plant, "sprite")));
            text_add(recipe, " }");
            text_add(&resources,
                     "%s\n    { \"name\": \"%s %s\", \"tile\": \"%s %s\", \"density\": { \"%s\": "
                     "%g }, \"spacing\": 2 }",
                     resources.length ? "," : "", biome->name, name, biome->name, name, biome->name,
                     json_number_value(json_object_get(plant, "density")));
        }
    }
    text_add(recipe, "\n  ]");
    if (resources.length > 0) {
        text_add(recipe, ",\n  \"resources\": [%s\n  ]", resources.bytes);
    }
    free(resources.bytes);
}

void compile_plane(const brief *plan, const tuning *tuned, text *recipe) {
    const compiler job = {plan, tuned, recipe, length_unit(plan->kind),
                          plan->amplitude * tuned->relief * height_unit(plan->kind)};
    text_add(recipe, "  \"amplitude\": %.4g,\n", job.amplitude);
    add_fields(&job);
    if (plan->rivers) {
        add_rivers(recipe, plan->rivers, RIVER_SPACING * job.unit,
                   top_of(plan) * height_unit(plan->kind), job.amplitude);
        text_add(recipe, ",\n");
    }
    add_biomes(&job);
    add_overlays(&job);
    if (plan->kind == WORLD_TILES) {
        add_tiles(&job);
    }
    text_add(recipe, "\n");
}
