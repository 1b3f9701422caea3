// Materials: surfaces painted on the finished ground, each over those before it.
#include "layers/roads/carve.h"
#include "pipeline/channels.h"
#include "pipeline/cost.h"
#include "pipeline/edited.h"

extern const fwl_layer fwl_materials_layer;

/// Each takes a plane in a context, and an index fits a byte.
enum { MOST_MATERIALS = 64 };

/// Painting and ranking one material.
#define MATERIAL_WORK 4.0

/// The plan.
typedef struct material_list {
    uint32_t count;
    uint32_t own_count;             ///< Those after these are the roads' alone.
    fwl_tape rules[MOST_MATERIALS]; ///< The first is empty.
    uint32_t road_count;
    uint32_t paving[FWL_MOST_ROAD_TYPES];
} material_list;

typedef struct ranked_planes {
    fwl_plane totals, weights[FWL_SPLAT_SLOTS], materials[FWL_SPLAT_SLOTS];
} ranked_planes;

/// Its state in a sampler.
typedef struct painter {
    const material_list *plan;
    uint64_t painted, repainted, ranked; ///< The blocks that the next three are of.
    fwl_plane *weights, *edited_weights;
    ranked_planes *heaviest;
} painter;

// clang-format off
static FWL_SECTION(MATERIAL, "material",
    FWL_NAME_KEY("Unique among materials."),
    {"weight", FWL_TAKES_NUMBER | FWL_TAKES_EXPRESSION,
     .summary = "Clamped to 0 to 1: how much it covers of the materials before it. The first is the base, and has none."},
    FWL_LOOK_KEYS);

static FWL_SECTION(KEYS, NULL,
    {"materials", FWL_TAKES_LIST, .section = &MATERIAL,
     .summary = "Up to 64 surfaces, such as grass, rock and snow, each painted over those before it."});
// clang-format on

static void combine(const fwl_sampler *sampler, fwl_operator op, const float *a, const float *b,
                    float *results) {
    sampler->world->kernels->operate(&(fwl_operation){.op = op,
                                                      .count = sampler->frame.count,
                                                      .operands = {a, b, a},
                                                      .index_masks = {UINT32_MAX, UINT32_MAX, 0},
                                                      .results = results});
}

static void pave_roads(fwl_sampler *sampler, painter *own) {
    const material_list *plan = own->plan;
    float *cover = own->heaviest->totals.values;
    for (uint32_t n = plan->own_count; n < plan->count; n++) {
        sampler->world->kernels->fill(0, sampler->frame.count, own->weights[n].values);
    }
    for (uint32_t road = 0; road < plan->road_count && fwl_block_road_cover(sampler, road, cover);
         road++) {
        for (uint32_t n = 0; n < plan->count; n++) {
            float *weights = own->weights[n].values;
            const float whole = n == plan->paving[road] ? 1 : 0;
            for (uint32_t i = 0; i < sampler->frame.count; i++) {
                weights[i] += cover[i] * (whole - weights[i]);
            }
        }
    }
}

/// From the last: each takes its share of what those over it left, and the base keeps the rest.
static painter *paint_block(fwl_sampler *sampler) {
    static const float zeros[FWL_MAX_LANES];
    painter *own = fwl_sampler_state(sampler, &fwl_materials_layer);
    if (own->painted == sampler->block) {
        return own;
    }
    FWL_ASSERT(sampler->end == sampler->layer_count);
    const fwl_kernels *kernels = sampler->world->kernels;
    const uint32_t count = sampler->frame.count;
    float *rest = own->weights[0].values;
    float ones[FWL_MAX_LANES];
    kernels->fill(1, kernels->lanes, ones);
    kernels->fill(1, count, rest);
    for (uint32_t n = own->plan->own_count - 1; n > 0; n--) {
        float *weights = own->weights[n].values;
        const float *shares = fwl_run_rule(sampler, &own->plan->rules[n]);
        kernels->operate(&(fwl_operation){.op = FWL_OP_CLAMP,
                                          .count = count,
                                          .operands = {shares, zeros, ones},
                                          .index_masks = {UINT32_MAX, 0, 0},
                                          .results = weights});
        combine(sampler, FWL_OP_MULTIPLY, weights, rest, weights);
        combine(sampler, FWL_OP_SUBTRACT, rest, weights, rest);
    }
    FWL_ASSERT(kernels->extent(rest, count).low >= 0);
    pave_roads(sampler, own);
    own->painted = sampler->block;
    return own;
}

static void paint_edit(void *user, const fwl_record *record, uint32_t index, int64_t x, int64_t y) {
    const painter *own = user;
    const double cover = fwl_record_weight(record, x, y);
    for (uint32_t n = 0; cover > 0 && n < own->plan->count; n++) {
        float *weight = &own->edited_weights[n].values[index];
        *weight = (float)(*weight * (1 - cover) + (n == record->index ? cover : 0));
    }
}

static const fwl_plane *shown_weights(fwl_sampler *sampler) {
    painter *own = paint_block(sampler);
    if (!sampler->shows_edits ||
        !fwl_may_be_edited(sampler, &sampler->frame.samples, FWL_MATERIAL_EDITS, 0)) {
        return own->weights;
    }
    if (own->repainted != sampler->block) {
        for (uint32_t n = 0; n < own->plan->count; n++) {
            fwl_edit_plane(sampler, own->weights[n].values, &own->edited_weights[n]);
        }
        fwl_visit_edits(sampler, FWL_MATERIAL_EDITS, paint_edit, own);
        own->repainted = sampler->block;
    }
    return own->edited_weights;
}

/// No rule reads the ranks, so they are only ever of the edited weights.
static const ranked_planes *rank_block(fwl_sampler *sampler) {
    painter *own = paint_block(sampler);
    if (own->ranked == sampler->block) {
        return own->heaviest;
    }
    const fwl_kernels *kernels = sampler->world->kernels;
    const uint32_t count = sampler->frame.count;
    const fwl_plane *weights = shown_weights(sampler);
    fwl_ranking ranking = {.totals = own->heaviest->totals.values};
    kernels->fill(0, count, ranking.totals);
    for (size_t slot = 0; slot < FWL_SPLAT_SLOTS; slot++) {
        ranking.weights[slot] = own->heaviest->weights[slot].values;
        ranking.biomes[slot] = own->heaviest->materials[slot].values;
        kernels->fill(0, count, ranking.weights[slot]);
        kernels->fill(0, count, ranking.biomes[slot]);
    }
    for (uint32_t n = 0; n < own->plan->count; n++) {
        kernels->rank(weights[n].values, (float)n, count, &ranking);
    }
    // The four share out the weight of any others, so that a shader need not.
    kernels->fill(0, count, ranking.totals);
    for (size_t slot = 0; slot < FWL_SPLAT_SLOTS; slot++) {
        combine(sampler, FWL_OP_ADD, ranking.totals, ranking.weights[slot], ranking.totals);
    }
    FWL_ASSERT(kernels->extent(ranking.totals, count).low > 0);
    kernels->finish_ranking(count, &ranking);
    own->ranked = sampler->block;
    return own->heaviest;
}

static const float *read_weight(fwl_sampler *sampler, uint32_t material) {
    return shown_weights(sampler)[material].values;
}

static const float *read_ranked(fwl_sampler *sampler, uint32_t slot) {
    return rank_block(sampler)->materials[slot].values;
}

static const float *read_ranked_weight(fwl_sampler *sampler, uint32_t slot) {
    return rank_block(sampler)->weights[slot].values;
}

static const fwl_channel CHANNELS[] = {
    {"material", FWL_MATERIAL, read_ranked, 0, false},
    {"splat_material:0", FWL_MATERIAL, read_ranked, 0, false},
    {"splat_material:1", FWL_MATERIAL, read_ranked, 1, false},
    {"splat_material:2", FWL_MATERIAL, read_ranked, 2, false},
    {"splat_material:3", FWL_MATERIAL, read_ranked, 3, false},
    {"splat_material_weight:0", FWL_MATERIAL_WEIGHT, read_ranked_weight, 0, false},
    {"splat_material_weight:1", FWL_MATERIAL_WEIGHT, read_ranked_weight, 1, false},
    {"splat_material_weight:2", FWL_MATERIAL_WEIGHT, read_ranked_weight, 2, false},
    {"splat_material_weight:3", FWL_MATERIAL_WEIGHT, read_ranked_weight, 3, false},
    {0}};

static void read_material(fwl_builder *builder, const fwl_json *object, fwl_tape *rule) {
    const fwl_json *weight = fwl_member(object, "weight");
    fwl_read_entry(builder, FWL_KIND_MATERIAL, object);
    if (weight && object->index == 0) {
        fwl_reject_key(builder->reader, weight,
                       "the first material is the base, and takes what the others leave; remove "
                       "its \"weight\", or put a base before it");
    } else if (!weight && object->index > 0) {
        fwl_reject(builder->reader, object,
                   "every material but the first needs a \"weight\", which says where it covers "
                   "those before it");
    } else {
        fwl_read_rule(builder, weight, FWL_SURFACE | FWL_BUILT, rule);
        builder->recipe->materials_need_slope |= fwl_rule_needs_slope(builder->recipe, rule);
    }
}

/// A road that names no material has the one of its own name, made here if the recipe lacks it.
static void read_paving(fwl_builder *builder, const fwl_json *list, material_list *plan) {
    const fwl_recipe *recipe = builder->recipe;
    plan->own_count = plan->count;
    FWL_EACH(road, plan->count > 0 ? fwl_member(builder->document, "roads") : NULL) {
        const fwl_json *named = fwl_member(road, "material");
        const char *name = fwl_name_of(recipe, FWL_KIND_ROAD, road->index);
        if (!named && fwl_index_of(recipe, FWL_KIND_MATERIAL, name) == FWL_NOT_FOUND) {
            if (plan->count == MOST_MATERIALS) {
                fwl_reject_key(builder->reader, list,
                               "the limit of %d materials includes one for each road",
                               MOST_MATERIALS);
                return;
            }
            *fwl_add_entry(builder, FWL_KIND_MATERIAL, name) =
                *fwl_entry_of(recipe, FWL_KIND_ROAD, road->index);
            plan->count++;
        }
        plan->paving[plan->road_count++] =
            fwl_refer(builder, named ? named : fwl_member(road, "name"), FWL_KIND_MATERIAL);
    }
}

static void read_layer(fwl_builder *builder, const fwl_json *list, void *own) {
    material_list *plan = own;
    if (list->count > MOST_MATERIALS) {
        fwl_reject_key(builder->reader, list, "there are %u materials, and the limit is %d",
                       (unsigned)list->count, MOST_MATERIALS);
        return;
    }
    FWL_EACH(object, list) {
        read_material(builder, object, &plan->rules[plan->count++]);
    }
    read_paving(builder, list, plan);
    fwl_add_entry_channels(
        builder, (fwl_channel){FWL_MATERIAL_PREFIX, FWL_MATERIAL_WEIGHT, read_weight, 0, false},
        FWL_KIND_MATERIAL, fwl_count_of(builder->recipe, FWL_KIND_MATERIAL));
}

static void price_sample(fwl_pricing *pricing, const void *own) {
    const material_list *plan = own;
    double steps = 0;
    for (uint32_t n = 0; n < plan->count; n++) {
        steps += MATERIAL_WORK + fwl_price_tape(&plan->rules[n]);
    }
    fwl_charge(&pricing->sample, steps, "materials", "use fewer materials, or shorter weights");
}

static void *create_painter(fwl_sampler *sampler, const void *plan) {
    painter *own = fwl_arena_take(sampler->arena, 1, sizeof *own);
    if (own) {
        own->plan = plan;
        own->weights = fwl_arena_take_buffer(sampler->arena, own->plan->count, sizeof(fwl_plane));
        own->edited_weights =
            fwl_arena_take_buffer(sampler->arena, own->plan->count, sizeof(fwl_plane));
        own->heaviest = fwl_arena_take_buffer(sampler->arena, 1, sizeof *own->heaviest);
    }
    return own;
}

const fwl_layer fwl_materials_layer = {
    .name = "materials",
    .switch_key = "materials",
    .keys = &KEYS,
    .topologies = FWL_PLANE,
    .refusal = "its ground has depth; use \"strata\" and \"snow\"",
    .channels = CHANNELS,
    .reads = {&fwl_roads_layer},
    .reach = "its own position, on the finished ground",
    .price_sample = price_sample,
    .plan_bytes = sizeof(material_list),
    .read = read_layer,
    .create_for_sampler = create_painter,
};
