// Reading the biomes and their clusters, and sharing a world's ground among them.
#include "base/hash.h"
#include "layers/biomes/classifier.h"
#include "layers/biomes/coverage.h"
#include "layers/biomes/features.h"
#include "layers/biomes/specks.h"
#include "layers/fields/measure.h"
#include "layers/fields/plan.h"
#include "layers/fields/sources.h"
#include "pipeline/cost.h"

#define BIOME_WEIGHT_WORK 4.0
/// For each tile of a speck, and for each unit of the side of the smallest patch.
#define SPECK_WORK 50.0

// clang-format off
static FWL_SECTION(CLUSTERS, "clusters",
    {"noise", FWL_TAKES_TEXT, .choices = fwl_noise_names, .fallback = "\"value\"", FWL_INTO(fwl_noise_keys, noise),
     .summary = "`cellular` gives cells, in which any biome can border any other. The rest give "
                "bands, in which a biome borders only its neighbours in the list."},
    {"scale", FWL_TAKES_NUMBER, .minimum = FWL_MIN_SCALE, .maximum = FWL_MAX_SCALE,
     .fallback = "400", FWL_INTO(fwl_noise_keys, scale), .summary = "Units per lattice cell: about the width of one cluster."},
    FWL_OCTAVE_KEYS,
    FWL_WARP_KEY,
    {"field", FWL_TAKES_TEXT,
     .summary = "Offers this noise as a field of that name, spread evenly from 0 at the first "
                "weighted biome to 1 at the last, so that heights can rise with the bands."});

static FWL_SECTION(BIOME, "biome",
    {"name", FWL_TAKES_TEXT, FWL_KEY_REQUIRED,
     .summary = "Unique among biomes. It also seeds the biome's own noise and weight."},
    {"when", FWL_TAKES_EXPRESSION, .topologies = FWL_PLANE, .refusal = "each segment draws its biome by \"weight\"",
     .summary = "The rule. Biomes with rules are tried in order, and the first match wins."},
    {"weight", FWL_TAKES_NUMBERS, .maximum = 1e9, .fallback = "1", FWL_INTO(fwl_biome, weight),
     .summary = "For a biome with no rule, its share of the ground that the rules leave. A range "
                "is drawn once per world."},
    {"height", FWL_TAKES_NUMBER | FWL_TAKES_EXPRESSION | FWL_TAKES_OBJECT, .section = &fwl_noise_section,
     .other_sections = {&fwl_midpoint_section}, .fallback = "0",
     .summary = "The biome's own height, before blending and the amplitude."},
    FWL_LOOK_KEYS);

static FWL_SECTION(KEYS, NULL,
    {"clusters", FWL_TAKES_OBJECT, .section = &CLUSTERS, .topologies = FWL_PLANE,
     .refusal = "each segment draws its own biome by weight",
     .summary = "The noise that shares ground among weighted biomes."},
    {"biomes", FWL_TAKES_LIST, FWL_KEY_REQUIRED, .section = &BIOME,
     .summary = "At least one. A biome's index in the `biome` channel is its place here, from 0."},
    {"smallest_patch", FWL_TAKES_WHOLE, .minimum = 1, .maximum = FWL_LARGEST_SPECK, .fallback = "1",
     .topologies = FWL_PLANE, .refusal = "each segment holds one biome, so lengthen the segments instead",
     .summary = "In tiles. Each smaller patch of a biome or an overlay goes to its surroundings."});
// clang-format on

static void read_biome(fwl_builder *builder, const fwl_json *object, fwl_biome *biome) {
    const char *name = fwl_member(object, "name")->text;
    const fwl_json *when = fwl_member(object, "when");
    const fwl_json *weight = fwl_member(object, "weight");
    fwl_definition *entry = fwl_read_entry(builder, FWL_KIND_BIOME, object);
    if (when && weight) {
        fwl_reject_key(builder->reader, weight,
                       "a biome is placed by \"when\" or by \"weight\", not both; remove one");
    } else if (when) {
        fwl_read_tape(builder, when, &biome->rule);
    } else {
        fwl_read_keys(&BIOME, object, biome);
        biome->stream = fwl_stream_id(FWL_STREAM_WEIGHT, name);
        entry->flags = FWL_ENTRY_WEIGHTED;
        entry->range = biome->weight;
    }
    fwl_read_source(builder, fwl_value_of(builder, &BIOME, object, "height"),
                    fwl_stream_id(FWL_STREAM_HEIGHT, name), &biome->height);
}

/// `object` may be NULL, as may `field`, which shows the clusters.
static void read_clusters(fwl_builder *builder, const fwl_json *object, fwl_noise *field,
                          fwl_noise *noise) {
    fwl_noise_keys keys = {0};
    fwl_read_keys(&CLUSTERS, object, &keys);
    noise->basis =
        keys.noise == FWL_BASIS_CELL_DISTANCE ? FWL_BASIS_CELL_VALUE : (fwl_basis)keys.noise;
    fwl_read_octaves(builder, object, &keys, noise);
    if (noise->basis == FWL_BASIS_CELL_VALUE && noise->octave_count > 1) {
        fwl_reject(builder->reader, fwl_member(object, "octaves"),
                   "cellular clusters have one octave; give \"warp\" octaves for rougher borders");
    }
    if (field) {
        *field = *noise;
        field->high = 1;
        fwl_spread_evenly(builder, object, field);
    }
}

static void measure_clusters(fwl_builder *builder, const fwl_json *object, fwl_biomes_plan *plan) {
    const fwl_recipe *previous = builder->reader->options->previous;
    const fwl_biomes_plan *before = previous ? fwl_plan_of(previous, &fwl_biomes_layer) : NULL;
    const bool is_alike = before && fwl_are_distributed_alike(&before->clusters, &plan->clusters);
    plan->quantiles = fwl_measure_quantiles(builder, object, &plan->clusters,
                                            is_alike ? before->quantiles : NULL);
}

static double scale_of(const fwl_source *source) {
    if (source->primitive) {
        return fwl_min(source->primitive->size, FWL_MAX_SCALE);
    }
    return source->noise ? source->noise->scale : 0;
}

static double find_largest_scale(const fwl_recipe *recipe, const fwl_biomes_plan *plan,
                                 bool has_clusters) {
    bool places_biomes[FWL_MAX_ITEMS] = {false};
    double of_placers = has_clusters ? plan->clusters.scale : 0;
    double of_all = 0;
    for (uint32_t n = 0; n < recipe->biome_count; n++) {
        fwl_mark_fields(&plan->biomes[n].rule, places_biomes);
        of_all = fwl_max(of_all, scale_of(&plan->biomes[n].height));
    }
    for (uint32_t n = recipe->scope.fields.count; n-- > 0;) {
        const uint32_t field = recipe->field_order[n];
        const fwl_source *source = &recipe->fields[field].source;
        of_all = fwl_max(of_all, scale_of(source));
        if (places_biomes[field]) {
            fwl_mark_fields(&source->tape, places_biomes);
            of_placers = fwl_max(of_placers, scale_of(source));
        }
    }
    return of_placers > 0 ? of_placers : of_all;
}

static void read_layer(fwl_builder *builder, const fwl_json *document, void *own) {
    fwl_biomes_plan *plan = own;
    fwl_recipe *recipe = builder->recipe;
    const fwl_fields_plan *fields = fwl_plan_of(recipe, &fwl_fields_layer);
    const fwl_json *list = fwl_member(document, "biomes");
    const fwl_json *clusters = fwl_member(document, "clusters");
    const fwl_json *smallest = fwl_member(document, "smallest_patch");
    recipe->smallest_patch = smallest ? (uint32_t)smallest->number : 1;
    recipe->info.smallest_patch = recipe->smallest_patch;
    if (list->count == 0) {
        fwl_reject(builder->reader, list, "a world needs a biome; add {\"name\": \"ground\"}");
    }
    plan->biomes = fwl_keep(builder, list->count, sizeof(fwl_biome));
    uint32_t weighted = 0;
    FWL_EACH(object, plan->biomes ? list : NULL) {
        read_biome(builder, object, &plan->biomes[recipe->biome_count++]);
        weighted += plan->biomes[object->index].weight.high > 0;
    }
    const bool has_clusters = weighted > 1 && recipe->topology.kind == FWL_PLANE;
    read_clusters(builder, clusters, fields->cluster_field, &plan->clusters);
    if (has_clusters) {
        measure_clusters(builder, clusters, plan);
    }
    if (fwl_reader_failed(builder->reader)) {
        return;
    }
    if (weighted == 0) {
        fwl_check_coverage(builder, list, plan->biomes);
    }
    if (clusters && weighted < 2 && !fields->cluster_field) {
        fwl_warn(builder->reader, clusters,
                 "clusters do nothing until two biomes are placed by weight");
    }
    recipe->info.largest_scale = find_largest_scale(recipe, plan, has_clusters);
}

static void price_sample(fwl_pricing *pricing, const void *own) {
    const fwl_biomes_plan *plan = own;
    bool in_rules[FWL_MAX_ITEMS] = {false};
    double rules = fwl_price_noise(&plan->clusters);
    double heights = 0;
    for (const fwl_biome *biome = plan->biomes; biome < plan->biomes + pricing->recipe->biome_count;
         biome++) {
        rules += FWL_FLOAT_STEP + fwl_price_tape(&biome->rule);
        heights += BIOME_WEIGHT_WORK + fwl_price_source(pricing, &biome->height);
        fwl_mark_fields(&biome->rule, in_rules);
        fwl_mark_fields(&biome->height.tape, pricing->in_heights);
    }
    pricing->recipe->work.biome = rules + fwl_price_fields(pricing, in_rules);
    pricing->recipe->work.specks =
        pricing->recipe->smallest_patch > 1
            ? pricing->recipe->work.biome + SPECK_WORK * sqrt(pricing->recipe->smallest_patch)
            : 0;
    pricing->recipe->work.height = heights + fwl_price_fields(pricing, pricing->in_heights);
    fwl_charge(&pricing->sample, rules + heights, "biomes",
               "use fewer biomes, or simpler rules and heights");
}

static void price_specks(const fwl_recipe *recipe, double side, double margin, fwl_cost *cost) {
    // A blend reads each point of its lattice as a small square.
    const double blended = fwl_min(recipe->info.blend_radius, 8 * FWL_SPECK_CELL_SIDE);
    fwl_charge(cost,
               fwl_tiles_round_specks(recipe, side + 2 * (margin + blended)) * recipe->work.specks,
               "smallest_patch", "lower it, or use simpler rules for biomes");
}

static double price_scattered_specks(const fwl_recipe *recipe, double side, double step,
                                     double heights) {
    (void)heights;
    return side * side * fwl_price_specks(recipe, step);
}

static void *lay_bands(fwl_world *world, const void *own) {
    const fwl_biomes_plan *plan = own;
    const uint32_t biome_count = world->recipe->biome_count;
    fwl_definition *entries = fwl_own_entries(world, FWL_KIND_BIOME);
    fwl_bands *bands =
        fwl_arena_take(&world->arena, 1, sizeof *bands + biome_count * sizeof(fwl_band));
    if (!entries || !bands) {
        return NULL;
    }
    bands->stream = fwl_hash(world->stream, FWL_STREAM_CLUSTERS);
    double total = 0;
    for (uint32_t n = 0; n < biome_count; n++) {
        entries[n].value = fwl_draw_number(world, plan->biomes[n].weight, plan->biomes[n].stream);
        total += entries[n].value;
    }
    double before = 0;
    for (uint32_t n = 0; n < biome_count; n++) {
        if (entries[n].value > 0) {
            bands->bands[bands->count++] =
                (fwl_band){fwl_quantile(plan->quantiles, before / total), (float)n};
            before += entries[n].value;
        }
    }
    if (bands->count == 0) {
        bands->bands[bands->count++] = (fwl_band){0, (float)(biome_count - 1)};
    }
    return bands;
}

static void *create_classifier(fwl_sampler *sampler, const void *plan) {
    fwl_classifier *classifier = fwl_arena_take(sampler->arena, 1, sizeof *classifier);
    if (classifier) {
        fwl_classifier_create(classifier, sampler, plan);
    }
    return classifier;
}

static const float *classify_block(fwl_sampler *sampler, const float *before) {
    (void)before;
    fwl_classifier *classifier = fwl_sampler_state(sampler, &fwl_biomes_layer);
    fwl_choose_biomes(classifier, &sampler->frame, classifier->block->values);
    return classifier->block->values;
}

const fwl_layer fwl_biomes_layer = {
    .name = "biomes",
    .keys = &KEYS,
    .feature_types = fwl_biome_features,
    .reads = {&fwl_fields_layer},
    .reach = "its own position; with `smallest_patch`, the patches round it",
    .samples = &fwl_biomes_layer,
    .sampling_key = "smallest_patch",
    .price_sample = price_sample,
    .price_area = price_specks,
    .price_grid = price_scattered_specks,
    .plan_bytes = sizeof(fwl_biomes_plan),
    .read = read_layer,
    .reads_past_faults = true,
    .create_for_world = lay_bands,
    .create_for_context = fwl_create_speck_remover,
    .create_for_sampler = create_classifier,
    .steps = {[FWL_BIOMES] = classify_block},
};
