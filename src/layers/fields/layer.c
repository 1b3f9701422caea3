// Reading traits and fields, and putting the fields in an order with no cycle.
#include "layers/fields/plan.h"
#include "layers/fields/primitives.h"
#include "layers/fields/sources.h"
#include "pipeline/channels.h"
#include "pipeline/sampler.h"
#include "recipe/bounds.h"
#include "recipe/graph.h"

// clang-format off
static FWL_SECTION(TRAITS, "traits",
    {NULL, FWL_TAKES_NUMBERS,
     .summary = "A number that is drawn once per world, evenly from the range, unless the host "
                "pins it."});

static FWL_SECTION(FIELDS, "fields",
    {NULL, FWL_TAKES_NUMBER | FWL_TAKES_EXPRESSION | FWL_TAKES_OBJECT,
     .section = &fwl_noise_section,
     .other_sections = {&fwl_input_section, &fwl_shape_section, &fwl_circle_section, &fwl_polygon_section,
                        &fwl_path_section, &fwl_along_section, &fwl_midpoint_section},
     .summary = "A value at every position. It is a channel, and expressions use it by name."});

static FWL_SECTION(KEYS, NULL,
    {"traits", FWL_TAKES_OBJECT, .section = &TRAITS,
     .summary = "Named numbers that differ from world to world."},
    {"fields", FWL_TAKES_OBJECT, .section = &FIELDS,
     .summary = "Named values that differ from place to place. Their order does not matter."});
// clang-format on

static bool is_identifier(const char *name) {
    return *name && !name[fwl_name_length(name)] && !fwl_is_digit(name[0]);
}

/// @return A copy of the name.
static const char *read_name(fwl_builder *builder, const fwl_json *member, const char *name) {
    fwl_reader *reader = builder->reader;
    const fwl_scope *scope = &builder->recipe->scope;
    if (!is_identifier(name)) {
        fwl_reject_key(reader, member,
                       "\"%s\" cannot stand in an expression; use letters, digits and _, and do "
                       "not start with a digit",
                       name);
    } else if (fwl_is_keyword(name) || fwl_is_fixed_channel(builder->recipe, name)) {
        fwl_reject_key(reader, member, "\"%s\" is the name of a built-in %s; choose another", name,
                       fwl_is_fixed_channel(builder->recipe, name) ? "channel" : "word");
    } else if (fwl_names_find(&scope->traits, name) != FWL_NOT_FOUND ||
               fwl_names_find(&scope->fields, name) != FWL_NOT_FOUND) {
        fwl_reject_key(reader, member, "duplicate name: a trait or field is \"%s\" too; rename one",
                       name);
    }
    return fwl_keep_text(builder, name);
}

static fwl_interval bound_source(const fwl_recipe *recipe, const fwl_source *source) {
    if (source->kind == FWL_FROM_NOISE) {
        return (fwl_interval){source->noise->low, source->noise->high};
    }
    if (source->kind == FWL_FROM_MIDPOINT) {
        return (fwl_interval){-FWL_LIMIT, FWL_LIMIT};
    }
    if (source->kind == FWL_FROM_LAYER) {
        return source->layer->range;
    }
    if (source->kind == FWL_FROM_SHAPES) {
        return (fwl_interval){-2 * source->shapes->radius,
                              fwl_round_to_float(source->shapes->reach)};
    }
    if (source->kind == FWL_FROM_PRIMITIVE) {
        return (fwl_interval){fwl_round_to_float(0 - source->primitive->depth),
                              FWL_FURTHEST_PRIMITIVE};
    }
    if (source->kind == FWL_FROM_ALONG) {
        return (fwl_interval){0, 1};
    }
    if (source->kind == FWL_FROM_INPUT) {
        const fwl_input *input = fwl_entry_of(recipe, FWL_KIND_INPUT, source->input)->data;
        return (fwl_interval){fwl_round_to_float(fwl_min(input->range.low, input->fallback)),
                              fwl_round_to_float(fwl_max(input->range.high, input->fallback))};
    }
    const fwl_known known = {recipe->trait_ranges, recipe->field_ranges, FWL_EVERYWHERE,
                             FWL_EVERYWHERE};
    return fwl_bound_tape(&source->tape, &known);
}

static uint32_t used_field(const void *user, uint32_t field, uint32_t n) {
    const fwl_tape *tape = &((const fwl_recipe *)user)->fields[field].source.tape;
    if (n >= tape->count) {
        return FWL_NOT_FOUND;
    }
    return tape->steps[n].kind == FWL_STEP_FIELD ? tape->steps[n].index : FWL_MAX_ITEMS;
}

/// It bounds the stack that sampling needs.
enum { LONGEST_CHAIN = 64 };

/// What a field rests on.
typedef struct dependencies {
    uint16_t depth; ///< The longest chain of fields.
    bool has_shapes;
} dependencies;

/// @return The member that defines a field, or else the key of the layer that does.
static const fwl_json *definition_of(const fwl_builder *builder, const fwl_json *fields,
                                     const char *name) {
    const fwl_recipe *recipe = builder->recipe;
    for (uint32_t n = 0; n < recipe->layer_count; n++) {
        for (const fwl_layer_field *field = recipe->layers[n]->fields; field && field->name;
             field++) {
            if (strcmp(field->name, name) == 0) {
                return fwl_member(builder->document, recipe->layers[n]->switch_key);
            }
        }
    }
    return fwl_member(fields, name);
}

static bool find_dependencies(fwl_builder *builder, const fwl_json *fields, uint32_t field,
                              dependencies *known) {
    const fwl_recipe *recipe = builder->recipe;
    const char *name = recipe->scope.fields.names[field];
    dependencies own = {1, false};
    for (uint32_t n = 0, used; (used = used_field(recipe, field, n)) != FWL_NOT_FOUND; n++) {
        if (used != FWL_MAX_ITEMS) {
            own.depth = (uint16_t)fwl_max_u32(own.depth, known[used].depth + 1U);
            own.has_shapes |= known[used].has_shapes;
        }
    }
    const bool is_shapes = recipe->fields[field].source.kind == FWL_FROM_SHAPES;
    if (is_shapes && own.has_shapes) {
        return fwl_reject(builder->reader, fwl_member(fwl_member(fields, name), "where"),
                          "a shape's \"where\" cannot depend on another shape");
    }
    known[field] = (dependencies){own.depth, own.has_shapes || is_shapes};
    return own.depth <= LONGEST_CHAIN ||
           fwl_reject(builder->reader, definition_of(builder, fields, name),
                      "this field is in a chain of over %d fields; shorten the chain",
                      LONGEST_CHAIN);
}

/// Shapes, and the fields that layers define, are seen from above.
static bool trace_z(fwl_builder *builder, const fwl_json *fields, uint32_t field) {
    fwl_recipe *recipe = builder->recipe;
    fwl_field *own = &recipe->fields[field];
    const char *name = recipe->scope.fields.names[field];
    const char *used = fwl_find_z(recipe, &own->source.tape);
    if (used && own->source.kind == FWL_FROM_SHAPES) {
        return fwl_reject_z(builder, fwl_member(fwl_member(fields, name), "where"), used);
    }
    if (used && field >= fwl_count(fields)) {
        return fwl_reject_z(builder, definition_of(builder, fields, name), used);
    }
    own->varies_with_z = used || (own->source.noise && own->source.noise->dimensions == 3);
    if (own->varies_with_z) {
        fwl_entry_of(recipe, FWL_KIND_CHANNEL, fwl_index_of(recipe, FWL_KIND_CHANNEL, name))
            ->flags |= FWL_ENTRY_VOLUMETRIC;
    }
    return true;
}

static void order_and_bound_fields(fwl_builder *builder, const fwl_json *fields) {
    fwl_recipe *recipe = builder->recipe;
    const fwl_names *names = &recipe->scope.fields;
    fwl_cycle cycle;
    recipe->field_order = fwl_order_graph(builder->reader, names, used_field, recipe, &cycle);
    if (cycle.start != FWL_NOT_FOUND) {
        fwl_reject(builder->reader, definition_of(builder, fields, names->names[cycle.start]),
                   "a cycle among fields: %s; a field cannot depend on itself", cycle.text);
    }
    dependencies known[FWL_MAX_ITEMS] = {{0}};
    for (uint32_t n = 0; recipe->field_order && n < names->count; n++) {
        const uint32_t field = recipe->field_order[n];
        if (!find_dependencies(builder, fields, field, known) || !trace_z(builder, fields, field)) {
            return;
        }
        recipe->field_ranges[field] = bound_source(recipe, &recipe->fields[field].source);
    }
}

static const float *read_field(fwl_sampler *sampler, uint32_t field) {
    return fwl_field_values(&sampler->frame, field);
}

static void add_field(fwl_builder *builder, const char *name, fwl_place place) {
    fwl_names *names = &builder->recipe->scope.fields;
    fwl_add_channel(builder, (fwl_channel){name, FWL_FIELD, read_field, names->count, false},
                    place);
    fwl_names_add(names, builder->reader->arena, name);
}

static uint32_t count_layers_fields(const fwl_recipe *recipe) {
    uint32_t count = 0;
    for (uint32_t n = 0; n < recipe->layer_count; n++) {
        for (const fwl_layer_field *field = recipe->layers[n]->fields; field && field->name;
             field++) {
            count++;
        }
    }
    return count;
}

static void read_layers_fields(fwl_builder *builder) {
    const fwl_recipe *recipe = builder->recipe;
    for (uint32_t n = 0; n < recipe->layer_count; n++) {
        const fwl_layer *layer = recipe->layers[n];
        if (!layer->fields) {
            continue;
        }
        const fwl_json *value = fwl_member(builder->document, layer->switch_key);
        const uint32_t first = recipe->scope.fields.count;
        for (const fwl_layer_field *field = layer->fields; field->name; field++) {
            add_field(builder, field->name, value->key_place);
        }
        if (!fwl_reader_starved(builder->reader)) {
            layer->read_fields(builder, value, recipe->plans[n], first);
        }
    }
}

static void read_traits(fwl_builder *builder, const fwl_json *traits) {
    fwl_recipe *recipe = builder->recipe;
    recipe->trait_streams = fwl_keep(builder, fwl_count(traits), sizeof(uint64_t));
    recipe->trait_ranges = fwl_keep(builder, fwl_count(traits), sizeof(fwl_interval));
    FWL_EACH(trait, fwl_reader_starved(builder->reader) ? NULL : traits) {
        recipe->trait_streams[trait->index] = fwl_stream_id(FWL_STREAM_TRAIT, trait->key);
        recipe->trait_ranges[trait->index] = fwl_range_of(trait);
        *fwl_add_entry(builder, FWL_KIND_TRAIT, read_name(builder, trait, trait->key)) =
            (fwl_definition){.place = trait->key_place, .range = fwl_range_of(trait)};
        recipe->scope.traits = recipe->catalogs[FWL_KIND_TRAIT].names;
    }
}

static void read_layer(fwl_builder *builder, const fwl_json *document, void *own) {
    fwl_fields_plan *plan = own;
    fwl_recipe *recipe = builder->recipe;
    const fwl_json *fields = fwl_member(document, "fields");
    // Fields can use the clusters' noise, so it is named here. The biomes fill it in.
    const fwl_json *cluster_field = fwl_member(fwl_member(document, "clusters"), "field");
    read_traits(builder, fwl_member(document, "traits"));
    const uint32_t most = fwl_count(fields) + 1 + count_layers_fields(recipe);
    if (most > FWL_MAX_ITEMS) {
        fwl_reject_key(
            builder->reader, fields,
            "there are too many fields: other keys define %u, and the limit is %d in all",
            (unsigned)count_layers_fields(recipe), FWL_MAX_ITEMS - 1);
        return;
    }
    recipe->fields = fwl_keep(builder, most, sizeof(fwl_field));
    recipe->field_ranges = fwl_keep(builder, most, sizeof(fwl_interval));
    plan->cluster_field = cluster_field ? fwl_keep(builder, 1, sizeof(fwl_noise)) : NULL;
    if (fwl_reader_starved(builder->reader)) {
        return;
    }
    FWL_EACH(field, fields) {
        add_field(builder, read_name(builder, field, field->key), field->key_place);
    }
    if (plan->cluster_field) {
        plan->cluster_field->high = 1;
        recipe->fields[fwl_count(fields)].source = (fwl_source){
            FWL_FROM_NOISE, .noise = plan->cluster_field, .stream = FWL_STREAM_CLUSTERS};
        add_field(builder, read_name(builder, cluster_field, cluster_field->text),
                  cluster_field->place);
    }
    read_layers_fields(builder);
    FWL_EACH(field, fields) {
        fwl_read_source(builder, field, fwl_stream_id(FWL_STREAM_FIELD, field->key),
                        &recipe->fields[field->index].source);
    }
    FWL_EACH(field, fields) {
        if (fwl_member(field, "along")) {
            fwl_read_along(builder, fields, field);
        }
    }
    if (!fwl_reader_failed(builder->reader)) {
        order_and_bound_fields(builder, fields);
    }
}

static void price_sample(fwl_pricing *pricing, const void *plan) {
    (void)plan;
    const fwl_recipe *recipe = pricing->recipe;
    double steps = 0;
    for (uint32_t n = 0; n < recipe->scope.fields.count; n++) {
        const uint32_t field = recipe->field_order[n];
        pricing->fields[field] = fwl_price_source(pricing, &recipe->fields[field].source);
        steps += pricing->fields[field];
    }
    fwl_charge(
        &pricing->sample, steps, "fields",
        "use fewer fields, octaves or warps, shorter expressions, sparser shapes, or fewer points");
}

/// The host may then pin traits and supply inputs.
static void *draw_traits(fwl_world *world, const void *plan) {
    (void)plan;
    const fwl_recipe *recipe = world->recipe;
    fwl_definition *traits = fwl_own_entries(world, FWL_KIND_TRAIT);
    fwl_own_entries(world, FWL_KIND_INPUT);
    for (uint32_t n = 0; traits && n < recipe->scope.traits.count; n++) {
        traits[n].value = fwl_draw_number(world, traits[n].range, recipe->trait_streams[n]);
        world->traits[n] = (fwl_interval){traits[n].value, traits[n].value};
    }
    return NULL;
}

const fwl_layer fwl_fields_layer = {
    .name = "fields",
    .keys = &KEYS,
    .reach = "its own position; a shape, its middle",
    .price_sample = price_sample,
    .plan_bytes = sizeof(fwl_fields_plan),
    .read = read_layer,
    .create_for_world = draw_traits,
};
