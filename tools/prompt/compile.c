// The heading of a recipe, and the noises and expressions that give each form of land.
#include "prompt/compile.h"

#include "prompt/job.h"

#include <math.h>

/// An overlay's edge wanders by this share of its size.
#define RAGGEDNESS 0.13
#define OVERLAY_CHANCE 0.7

void compile_brief(const brief *plan, const tuning *tuned, const char *request, text *recipe) {
    recipe->length = 0;
    text_add(recipe, WRITTEN_BY " for: ");
    text_add_comment(recipe, request);
    text_add(recipe, "\n// It needs no model to open, and can be edited like any recipe.\n{\n  "
                     "\"format\": 1,\n  \"description\": ");
    text_add_string(recipe, request);
    text_add(recipe, ",\n");
    (plan->kind == WORLD_RING ? compile_ring : compile_plane)(plan, tuned, recipe);
    text_add(recipe, "}\n");
}

void add_description(text *into, const brief_biome *biome) {
    text_add(into, "// ");
    text_add_comment(into, biome->like ? biome->like->description : "Defined for this world.");
    text_add(into, "\n");
}

void add_ground_tile(text *into, const brief_biome *biome) {
    text_add(into, "    { \"name\": \"%s\", \"color\": \"%s\", \"sprite\": ", biome->name,
             biome->color);
    text_add_string(into, biome->like ? biome->like->ground : "grass");
    text_add(into, " }");
}

void add_relief_noise(text *into, const relief *land, double unit) {
    // In the order of land_form.
    static const char *const kinds[] = {"\"perlin\"",
                                        "\"simplex\"",
                                        "\"simplex\", \"fractal\": \"ridged\"",
                                        "\"simplex\", \"fractal\": \"billow\"",
                                        "\"simplex\", \"fractal\": \"ridged\"",
                                        "\"perlin\"",
                                        "\"cellular\"",
                                        "\"simplex\""};
    const double scale = fmax(land->scale * unit, 8);
    text_add(
        into,
        "{ \"noise\": %s, \"scale\": %.0f, \"octaves\": %.0f, \"gain\": %.2f, \"range\": [0, 1] }",
        kinds[land->form], scale, fmin(land->octaves, floor(log2(scale)) + 1),
        fmin(land->roughness, 62) / 100);
}

void add_relief_expression(text *into, const char *name, const relief *land, double height) {
    text_add(into, "%.3g * ", height);
    if (land->form == FORM_TERRACED) {
        text_add(into, "curve(%s_relief, 0, 0, 0.46, 0.12, 0.5, 0.45, 0.57, 0.5, 0.61, 0.88, 1, 1)",
                 name);
    } else if (land->form == FORM_SPIRES) {
        text_add(into, "curve(%s_relief, 0, 0, 0.55, 0.12, 0.68, 0.7, 1, 1)", name);
    } else {
        text_add(into, "%s_relief", name);
    }
}

void add_midpoint(text *into, const relief *land, double height) {
    // The moves of all levels add up, and the more so the higher the gain.
    const double gain = land->roughness / 100;
    text_add(into, "{ \"noise\": \"midpoint\", \"displacement\": %.3g, \"gain\": %.2f, ",
             height * (1.3 - gain), gain);
    if (gain > 0.58) {
        text_add(into, "\"levels\": %.0f, ", fmin(fmax(land->octaves, 6), 8));
    }
    text_add(into, "\"base\": %.3g, \"above_base\": true }", 2 + height / 12);
}

void add_overlay_fields(text *into, const brief_biome *biome, double unit, double density,
                        const char *where) {
    const bool is_streaks = biome->like->is_streaks;
    const double size = fmax(biome->land.scale * unit, 12);
    const double width = is_streaks ? size / 25 : size;
    const double area = is_streaks ? 0.7 * size * width : 0.65 * size * size;
    const double spacing =
        fmin(fmax(sqrt(area * OVERLAY_CHANCE * 100 / (biome->share * density)), size + 1), 1e6);
    text_add(into,
             "    \"%s_shapes\": { \"shape\": \"%s\", \"spacing\": %.0f, \"chance\": %g, \"size\": "
             "[%.0f, %.0f], \"reach\": %.0f",
             biome->name, is_streaks ? "streaks" : "patches", ceil(spacing), OVERLAY_CHANCE,
             0.82 * size, size, ceil(RAGGEDNESS * width) + 1);
    if (is_streaks) {
        text_add(into, ", \"width\": %.1f, \"bend\": 0.9", width);
    }
    text_add(into, "%s%s%s },\n", where ? ", \"where\": \"" : "", where ? where : "",
             where ? "\"" : "");
    text_add(into,
             "    \"%s_rough\": { \"noise\": \"simplex\", \"fractal\": \"billow\", \"scale\": "
             "%.0f, \"octaves\": 5 },\n",
             biome->name, fmax(size / 3.5, 4));
    text_add(into, "    \"%s_edge\": \"%s_shapes + %.3g * %s_rough\"", biome->name, biome->name,
             0.5 * RAGGEDNESS * width, biome->name);
}

void add_overlay_rise(text *into, const brief_biome *biome, double unit, double height) {
    const json_t *profile = biome->like->profile;
    const double radius = fmax(biome->land.scale * unit, 12) / (biome->like->is_streaks ? 50 : 2);
    text_add(into, "%.3g * curve(-%s_edge / %.3g%s", height, biome->name, radius,
             profile ? "" : ", 0, 0, 1, 1");
    for (size_t n = 0; n < json_array_size(profile); n++) {
        text_add(into, ", %g", json_number_value(json_array_get(profile, n)));
    }
    text_add(into, ")");
}
