// The tile that each biome lays, on land and under water.
#include "layers/ground/layer.h"

#include "pipeline/channels.h"
#include "pipeline/cost.h"

typedef struct tile_rule {
    fwl_tape when; ///< Empty for the last.
    uint16_t tile;
} tile_rule;

typedef struct biome_ground {
    uint32_t rule_count;
    tile_rule *rules;
    uint16_t water_tile;
} biome_ground;

typedef struct ground_plan {
    biome_ground *biomes;
} ground_plan;

// clang-format off
static FWL_SECTION(TILE_RULE, "tile_rule",
    {"tile", FWL_TAKES_TEXT, FWL_KEY_REQUIRED, .summary = "The tile."},
    {"when", FWL_TAKES_EXPRESSION, .summary = "The first match wins. The last has no `when`."});

#define TILE_KEY(parent) \
    {"tile", FWL_TAKES_TEXT | FWL_TAKES_LIST, .section = &TILE_RULE, .in = (parent), \
     .summary = "Its ground; by default a tile of its own name, colour and properties."}

static FWL_SECTION(KEYS, NULL, TILE_KEY("biome"), TILE_KEY("overlay"));
// clang-format on

/// A biome that names no tile has the one of its own name, made here if the recipe lacks it.
static uint16_t own_tile(fwl_builder *builder, uint32_t biome) {
    const char *name = fwl_name_of(builder->recipe, FWL_KIND_BIOME, biome);
    const fwl_definition *own = fwl_entry_of(builder->recipe, FWL_KIND_BIOME, biome);
    if (fwl_index_of(builder->recipe, FWL_KIND_TILE, name) == FWL_NOT_FOUND) {
        *fwl_add_entry(builder, FWL_KIND_TILE, name) =
            (fwl_definition){.place = own->place,
                             .color = own->color,
                             .property_count = own->property_count,
                             .properties = own->properties};
    }
    return (uint16_t)fwl_index_of(builder->recipe, FWL_KIND_TILE, name);
}

static void read_tile_rules(fwl_builder *builder, const fwl_json *list, tile_rule *rules) {
    if (list->count == 0) {
        fwl_reject(builder->reader, list, "list at least one tile");
    }
    FWL_EACH(object, list) {
        const fwl_json *when = fwl_member(object, "when");
        tile_rule *rule = &rules[object->index];
        rule->tile = fwl_read_tile(builder, fwl_member(object, "tile"));
        fwl_read_rule(builder, when, FWL_SURFACE, &rule->when);
        builder->recipe->tiles_need_slope |= fwl_rule_needs_slope(builder->recipe, &rule->when);
        if (!when == !!object->next) {
            fwl_reject(builder->reader, object,
                       "every tile needs \"when\" but the last, which takes the rest");
        }
    }
}

static void flag_tile(fwl_builder *builder, uint16_t tile, uint32_t flag) {
    if (tile < fwl_count_of(builder->recipe, FWL_KIND_TILE)) {
        fwl_entry_of(builder->recipe, FWL_KIND_TILE, tile)->flags |= flag;
    }
}

static void read_ground(fwl_builder *builder, const fwl_json *object, uint32_t index,
                        uint16_t water_tile, biome_ground *biome) {
    const fwl_json *tile = fwl_member(object, "tile");
    const fwl_json *own_water = fwl_member(object, "water_tile");
    const bool is_list = tile && tile->type == FWL_JSON_ARRAY;
    biome->water_tile = own_water ? fwl_read_tile(builder, own_water) : water_tile;
    biome->rule_count = is_list ? tile->count : 1;
    biome->rules = fwl_keep(builder, biome->rule_count, sizeof(tile_rule));
    if (biome->rules && is_list) {
        read_tile_rules(builder, tile, biome->rules);
    } else if (biome->rules) {
        biome->rules->tile = tile ? fwl_read_tile(builder, tile) : own_tile(builder, index);
    }
    flag_tile(builder, biome->water_tile, FWL_ENTRY_WATER_TILE);
    for (uint32_t n = 0; biome->rules && n < biome->rule_count; n++) {
        flag_tile(builder, biome->rules[n].tile, FWL_ENTRY_DRY_GROUND);
    }
}

static void read_layer(fwl_builder *builder, const fwl_json *document, void *own) {
    static const char *const lists[] = {"biomes", "overlays"};
    ground_plan *plan = own;
    const uint16_t water_tile = fwl_read_tile(builder, fwl_member(document, "water_tile"));
    plan->biomes =
        fwl_keep(builder, fwl_count_of(builder->recipe, FWL_KIND_BIOME), sizeof *plan->biomes);
    for (uint32_t list = 0, index = 0; plan->biomes && list < FWL_COUNT(lists); list++) {
        FWL_EACH(object, fwl_member(document, lists[list])) {
            read_ground(builder, object, index, water_tile, &plan->biomes[index]);
            index++;
        }
    }
}

static void price_sample(fwl_pricing *pricing, const void *own) {
    const ground_plan *plan = own;
    double steps[2] = {0};
    for (uint32_t biome = 0; biome < fwl_count_of(pricing->recipe, FWL_KIND_BIOME); biome++) {
        for (uint32_t n = 0; n < plan->biomes[biome].rule_count; n++) {
            steps[biome >= pricing->recipe->biome_count] +=
                FWL_FLOAT_STEP + fwl_price_tape(&plan->biomes[biome].rules[n].when);
        }
    }
    fwl_charge(&pricing->sample, steps[0], "biomes", "use fewer or simpler tile rules");
    fwl_charge(&pricing->sample, steps[1], "overlays", "use fewer or simpler tile rules");
}

static void draw_ground(fwl_sampler *sampler, fwl_tiling *tiling) {
    const ground_plan *plan = fwl_plan_of(sampler->world->recipe, &fwl_ground_layer);
    const fwl_kernels *kernels = sampler->world->kernels;
    const uint32_t count = sampler->frame.count;
    float *floors = tiling->floors.values;
    if (tiling->level > 0) {
        return;
    }
    const float *biomes = fwl_block_biomes(sampler);
    fwl_list_present_biomes(sampler);
    kernels->fill(0, count, floors);
    for (uint32_t n = 0; n < sampler->present_count; n++) {
        const float index = sampler->present[n];
        const biome_ground *ground = &plan->biomes[sampler->present[n]];
        // From the last, so that the first match wins.
        for (uint32_t r = ground->rule_count; r-- > 0;) {
            const tile_rule *rule = &ground->rules[r];
            const float *matches = rule->when.count ? fwl_run_rule(sampler, &rule->when) : NULL;
            kernels->paint(biomes, index, matches, rule->tile, count, floors);
        }
        if (ground->water_tile != FWL_NO_TILE) {
            kernels->paint(biomes, index, fwl_block_water(sampler), ground->water_tile, count,
                           floors);
        }
    }
    fwl_edit_plane(sampler, floors, &tiling->tiles);
    memset(tiling->is_free, true, count);
}

uint16_t fwl_walkable_tile_of(const fwl_recipe *recipe, uint32_t biome) {
    const biome_ground *ground =
        &((const ground_plan *)fwl_plan_of(recipe, &fwl_ground_layer))->biomes[biome];
    uint32_t n = ground->rule_count - 1;
    while (n > 0 && fwl_is_solid(recipe, ground->rules[n].tile)) {
        n--;
    }
    return ground->rules[n].tile;
}

bool fwl_fitness_needs_slope(const fwl_recipe *recipe, const fwl_tape *where) {
    return recipe->tiles_need_slope || fwl_rule_needs_slope(recipe, where);
}

fwl_fitness fwl_block_fitness(fwl_sampler *sampler, const fwl_tape *where) {
    fwl_fitness fitness = {.recipe = sampler->world->recipe, .water = fwl_block_water(sampler)};
    fitness.tiles = fwl_block_tiles(sampler)->tiles.values;
    fitness.holds = where && where->count > 0 ? fwl_run_rule(sampler, where) : NULL;
    return fitness;
}

const fwl_layer fwl_ground_layer = {
    .name = "ground",
    .keys = &KEYS,
    .topologies = FWL_PLANE,
    .refusal = "its ground has depth; use \"strata\"",
    .reach = "its own tile, on the finished ground",
    .price_sample = price_sample,
    .plan_bytes = sizeof(ground_plan),
    .read = read_layer,
    .draw_tiles = draw_ground,
};
