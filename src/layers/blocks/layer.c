// Reading strata and ores.
#include "layers/blocks/fill.h"
#include "layers/blocks/ores.h"
#include "layers/caves/plan.h"
#include "pipeline/channels.h"
#include "pipeline/cost.h"

#define ORE_WORK 30.0

// clang-format off
static FWL_SECTION(STRATUM, "rock",
    {"tile", FWL_TAKES_TEXT, FWL_KEY_REQUIRED, .summary = "The tile."},
    {"when", FWL_TAKES_EXPRESSION, .summary = "The first match wins. On a plane, the last has no `when`."});

static FWL_SECTION(ORE, "ore",
    {"tile", FWL_TAKES_TEXT, FWL_KEY_REQUIRED, .summary = "The tile, unique among ores."},
    {"radius", FWL_TAKES_NUMBERS, .minimum = 0.5, .maximum = 64, .fallback = "[1.2, 2.4]", FWL_INTO(fwl_rock, radius), .summary = "Of a body, which is up to about three times as long as it is wide."},
    {"length", FWL_TAKES_NUMBERS, .minimum = 1, .maximum = 512, FWL_INTO(fwl_rock, length), .topologies = FWL_RING, .refusal = "in three dimensions, a vein is a stratum with a rule", .summary = "On a ring, makes it a winding vein of this length."},
    {"spacing", FWL_TAKES_WHOLE, .minimum = 4, .maximum = 2048, FWL_INTO(fwl_rock, spacing), .summary = "The side of the cubes that each hold one body; by default twice the least that fits."},
    {"chance", FWL_TAKES_NUMBER, .maximum = 1, .fallback = "1", FWL_INTO(fwl_rock, chance), .summary = "The share of cubes that have one."},
    {"where", FWL_TAKES_EXPRESSION, .summary = "A body shows only where this holds."});

static FWL_SECTION(KEYS, NULL,
    {"strata", FWL_TAKES_LIST, .section = &STRATUM, .in = "caves", .topologies = FWL_PLANE | FWL_RING, .summary = "What the rock is; by default `soil` to a depth of 3, and then `stone`. On a ring, they replace its own where they hold."},
    {"ores", FWL_TAKES_LIST, .section = &ORE, .in = "caves", .topologies = FWL_PLANE | FWL_RING, .summary = "Bodies in the strata. Where two overlap, the first wins."});
// clang-format on

static const fwl_channel CHANNELS[] = {{"density", FWL_DENSITY, fwl_slice_densities, 0, false},
                                       {"block", FWL_BLOCK, fwl_slice_blocks, 0, false},
                                       {0}};

/// The recipe's tile of that name, which is made if it has none.
static uint16_t usual_tile(fwl_builder *builder, const char *name, fwl_definition look) {
    if (fwl_index_of(builder->recipe, FWL_KIND_TILE, name) == FWL_NOT_FOUND) {
        *fwl_add_entry(builder, FWL_KIND_TILE, name) = look;
    }
    const uint32_t tile = fwl_index_of(builder->recipe, FWL_KIND_TILE, name);
    if (tile != FWL_NOT_FOUND) {
        fwl_entry_of(builder->recipe, FWL_KIND_TILE, tile)->flags |=
            look.flags & ~(uint32_t)FWL_ENTRY_SOLID;
    }
    return (uint16_t)tile;
}

static void read_rock(fwl_builder *builder, const fwl_block_plan *plan, const fwl_json *object,
                      const char *key, fwl_rock *rock) {
    const fwl_json *tile = fwl_member(object, "tile");
    const bool is_ring = builder->recipe->topology.y_is_altitude;
    rock->tile = is_ring ? fwl_read_tile_as(builder, tile, true) : fwl_read_tile(builder, tile);
    if (!is_ring && (rock->tile == plan->air || rock->tile == plan->water)) {
        fwl_reject(builder->reader, tile, "\"%s\" fills open space, so it cannot be rock",
                   tile->text);
    }
    fwl_read_rule(builder, fwl_member(object, key),
                  FWL_SURFACE | FWL_BUILT | FWL_DEPTH | (is_ring ? 0 : FWL_MATERIAL_WEIGHT),
                  &rock->rule);
}

static void read_usual_strata(fwl_builder *builder, fwl_block_plan *plan) {
    plan->strata[0].tile =
        usual_tile(builder, "soil", (fwl_definition){.color = 0x7A5B3E, .flags = FWL_ENTRY_SOLID});
    plan->strata[1].tile =
        usual_tile(builder, "stone", (fwl_definition){.color = 0x8A867E, .flags = FWL_ENTRY_SOLID});
    fwl_read_rule(builder, fwl_parse_json(builder->reader, "\"depth < 3 and slope < 1\""),
                  FWL_SURFACE | FWL_DEPTH, &plan->strata[0].rule);
}

static void read_strata(fwl_builder *builder, const fwl_json *list, fwl_block_plan *plan) {
    const bool is_ring = builder->recipe->topology.y_is_altitude;
    plan->stratum_count = list || is_ring ? fwl_count(list) : 2;
    plan->strata = fwl_keep(builder, plan->stratum_count, sizeof *plan->strata);
    if (list && list->count == 0) {
        fwl_reject(builder->reader, list, "list at least one stratum");
    } else if (plan->strata && !list && !is_ring) {
        read_usual_strata(builder, plan);
    }
    FWL_EACH(object, plan->strata ? list : NULL) {
        read_rock(builder, plan, object, "when", &plan->strata[object->index]);
        if (fwl_member(object, "when") ? !object->next && !is_ring : object->next != NULL) {
            fwl_reject(builder->reader, object,
                       "every stratum needs \"when\" but the last, which takes the rest");
        }
    }
}

static void read_ore(fwl_builder *builder, fwl_block_plan *plan, const fwl_json *object) {
    fwl_rock *ore = &plan->ores[plan->ore_count++];
    const fwl_json *tile = fwl_member(object, "tile");
    read_rock(builder, plan, object, "where", ore);
    fwl_read_keys(&ORE, object, ore);
    const double least =
        fwl_max(fwl_ore_side(ore->radius.high), ore->length.high + 2 * ore->radius.high);
    ore->stream = fwl_stream_id(FWL_STREAM_ORES, tile->text);
    ore->spacing = ore->spacing ? ore->spacing : (uint32_t)(2 * least);
    if (ore->spacing < least) {
        fwl_reject(builder->reader, fwl_member(object, "spacing"),
                   "the bodies do not fit; use a spacing of at least %u, or a smaller \"radius\"",
                   (unsigned)-floor(-least));
    }
    for (const fwl_rock *other = plan->ores; other < ore; other++) {
        if (other->tile == ore->tile) {
            fwl_reject(builder->reader, tile, "duplicate ore: \"%s\" is listed already",
                       tile->text);
        }
    }
}

void fwl_read_rock(fwl_builder *builder, const fwl_json *caves, void *own) {
    fwl_block_plan *plan = own;
    const fwl_json *ores = fwl_member(caves, "ores");
    if (!builder->recipe->topology.y_is_altitude) {
        plan->air = usual_tile(builder, "air",
                               (fwl_definition){.color = 0xCFE3F2, .flags = FWL_ENTRY_EMPTY});
        plan->water = usual_tile(
            builder, "water",
            (fwl_definition){.color = 0x3A7CB8, .flags = FWL_ENTRY_LIQUID, .text = "water"});
    }
    read_strata(builder, fwl_member(caves, "strata"), plan);
    plan->ores = fwl_keep(builder, fwl_count(ores), sizeof *plan->ores);
    FWL_EACH(object, plan->ores ? ores : NULL) {
        read_ore(builder, plan, object);
    }
}

void fwl_price_rock(fwl_pricing *pricing, const void *own) {
    const fwl_block_plan *plan = own;
    double steps = ORE_WORK * plan->ore_count;
    for (uint32_t n = 0; n < plan->stratum_count + plan->ore_count; n++) {
        steps += FWL_FLOAT_STEP + fwl_price_tape(n < plan->ore_count
                                                     ? &plan->ores[n].rule
                                                     : &plan->strata[n - plan->ore_count].rule);
    }
    fwl_charge(&pricing->sample, steps, "caves", "use fewer or simpler strata and ores");
}

static void *create_block_slice(fwl_sampler *sampler, const void *plan) {
    (void)plan;
    return fwl_arena_take(sampler->arena, 1, sizeof(fwl_block_slice));
}

const fwl_layer fwl_blocks_layer = {
    .name = "blocks",
    .switch_key = "caves",
    .keys = &KEYS,
    .topologies = FWL_PLANE,
    .channels = CHANNELS,
    .reads = {&fwl_depth_layer, &fwl_caves_layer},
    .reach = "its own position, and the ground one unit to each side",
    .price_sample = fwl_price_rock,
    .plan_bytes = sizeof(fwl_block_plan),
    .read = fwl_read_rock,
    .create_for_sampler = create_block_slice,
};
