// The recipe of a ring planet: a type of segment for each biome, and one for the sea.
#include "prompt/compile.h"

#include "prompt/content.h"

#include <math.h>

enum { SEGMENTS_IN_SMALL_RING = 24, SEGMENT_LENGTH = 560 };

void add_topsoil(text *into, const brief_biome *biome) {
    const bool is_deep =
        is_snowy(biome->like) || (biome->like && is_one_of(biome->like->ground, "sand"));
    text_add(into,
             ",\n      \"strata\": [{ \"tile\": \"%s ground\", \"depth\": %d }, { \"tile\": "
             "\"soil\", \"depth\": \"%d - 6 * slope\" }, ",
             biome->name, is_deep ? 14 : 4, biome->land.height > 40 ? 4 : 22);
}

void add_topsoil_tile(sections *all, const brief_biome *biome) {
    text_add(next_entry(all, SECTION_TILES, NULL),
             "{ \"name\": \"%s ground\", \"color\": \"%s\", \"solid\": true }", biome->name,
             biome->color);
}

static void add_type(const brief *plan, const brief_biome *biome, double weight, double top,
                     text *recipe) {
    const double height = biome->land.height / 100 * plan->amplitude / top_of(plan) * top;
    text_add(recipe, "    ");
    add_description(recipe, biome);
    text_add(recipe,
             "    { \"name\": \"%s\", \"weight\": %.3g, \"color\": \"%s\",\n      \"height\": ",
             biome->name, weight, biome->color);
    add_midpoint(recipe, &biome->land, height);
    add_topsoil(recipe, biome);
    text_add(recipe, "\n                 { \"tile\": \"rock\", \"depth\": \"260 + 0.9 * height\" "
                     "}, { \"tile\": \"mantle\" }] }");
}

void compile_ring(const brief *plan, const tuning *tuned, text *recipe) {
    const double top = top_of(plan) * height_unit(WORLD_RING) * tuned->relief;
    const double length = fmin(SEGMENT_LENGTH, plan->circumference / SEGMENTS_IN_SMALL_RING);
    bool has_snow = !plan->has_no_snow;
    for (size_t n = 0; n < plan->count; n++) {
        has_snow &= !biome_answers(&plan->biomes[n], "hot") || plan->biomes[n].share < 35;
    }
    text_add(recipe,
             "  // x runs round the planet, and y is altitude.\n  \"ring\": { \"circumference\": "
             "%.0f, \"segment_length\": [%.0f, %.0f],\n"
             "            \"snow\": { \"line\": %.0f, \"depth\": %d },\n"
             "            \"strata\": [{ \"tile\": \"soil\", \"depth\": 12 }, { \"tile\": "
             "\"rock\", \"depth\": \"260 + 0.9 * height\" }, { \"tile\": \"mantle\" }] },\n",
             plan->circumference, floor(0.6 * length), ceil(1.4 * length), fmax(0.5 * top, 110),
             has_snow ? 40 : 0);
    text_add(recipe, "  // Each segment draws one type, by weight.\n  \"biomes\": [\n");
    if (plan->sea > 0) {
        text_add(recipe,
                 "    { \"name\": \"ocean\", \"weight\": %.3g, \"color\": \"#3f7fb5\",\n"
                 "      \"height\": { \"noise\": \"perlin\", \"scale\": %.0f, \"octaves\": 3, "
                 "\"range\": [%.0f, %.0f] } },\n",
                 100 * plan->sea / (100 - plan->sea) * tuned->sea, fmax(length / 3, 2),
                 -length / 5 - 20, -length / 14 - 10);
    }
    for (size_t n = 0; n < plan->count; n++) {
        text_add(recipe, n ? ",\n" : "");
        add_type(plan, &plan->biomes[n], plan->biomes[n].share * tuned->weights[n], top, recipe);
    }
    text_add(recipe, "\n  ]");
    sections all = {0};
    text_add(next_entry(&all, SECTION_TILES, NULL),
             "{ \"name\": \"mantle\", \"color\": \"#4a3a42\", \"solid\": true }");
    EACH_BIOME(biome, plan) {
        add_topsoil_tile(&all, biome);
    }
    add_content(&all, plan, tuned->laxity);
    add_plants(&all, plan);
    write_sections(&all, SECTION_TILES, SECTION_RESOURCES, recipe);
    write_caves(&all, recipe);
    text_add(recipe, "\n");
    sections_release(&all);
}
