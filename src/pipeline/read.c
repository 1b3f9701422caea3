// Reading a document into a recipe, a layer at a time.
#include "pipeline/read.h"

#include "pipeline/channels.h"
#include "pipeline/cost.h"
#include "recipe/fingerprint.h"
#include "recipe/schema.h"
#include "recipe/validate.h"

static fwl_grammar grammar_of(const fwl_layer *const *table) {
    fwl_grammar grammar = {0};
    for (; *table; table++) {
        // One slot stays empty, for the layers that a recipe does not use.
        FWL_ASSERT(grammar.layer_count + 1 < FWL_MAX_LAYERS);
        fwl_section *section = &grammar.layers[grammar.layer_count++];
        *section = (*table)->keys ? *(*table)->keys : *section;
        section->topologies = (*table)->topologies;
        section->refusal = (*table)->refusal;
        section->switch_key = (*table)->switch_list ? NULL : (*table)->switch_key;
    }
    return grammar;
}

static fwl_topology topology_of(const fwl_json *document) {
    const fwl_topology *const *each = fwl_topologies + 1;
    while (*each && !fwl_member(document, (*each)->name)) {
        each++;
    }
    return *each ? **each : *fwl_topologies[0];
}

static bool is_switched_on(const fwl_builder *builder, const char *key) {
    const fwl_json *value = key ? fwl_member(builder->document, key) : NULL;
    return value && (value->type != FWL_JSON_ARRAY || value->count > 0);
}

static bool is_asked_for(const fwl_builder *builder, const fwl_layer *layer) {
    bool is_on = !layer->switch_key || is_switched_on(builder, layer->switch_key);
    FWL_EACH(object,
             layer->switch_list ? fwl_member(builder->document, layer->switch_list) : NULL) {
        is_on |= fwl_member(object, layer->switch_key) != NULL;
    }
    for (size_t n = 0; n < FWL_COUNT(layer->other_switch_keys); n++) {
        is_on |= is_switched_on(builder, layer->other_switch_keys[n]);
    }
    return is_on && (!layer->topologies || layer->topologies & builder->recipe->topology.kind);
}

/// @return How many of the recipe's layers come no later in the table than `last`.
static uint32_t count_stage(const fwl_builder *builder, const fwl_layer *last) {
    uint32_t count = 0;
    for (const fwl_layer *const *row = builder->table; last; row++) {
        count += is_asked_for(builder, *row);
        if (*row == last) {
            last = row[1] && row[1]->joins_earlier_stage ? row[1] : NULL;
        }
    }
    return count;
}

static void add_layer(fwl_builder *builder, const fwl_layer *layer) {
    fwl_recipe *recipe = builder->recipe;
    FWL_ASSERT(!layer->waters || !recipe->water_layer);
    recipe->plans[recipe->layer_count] = fwl_keep(builder, layer->plan_bytes, 1);
    const bool samples = !layer->sampling_key || is_switched_on(builder, layer->sampling_key);
    recipe->stages[recipe->layer_count] =
        samples ? count_stage(builder, layer->samples) - layer->samples_before_itself : 0;
    recipe->layers[recipe->layer_count++] = layer;
    for (const fwl_feature_type *type = layer->feature_types; type && type->kind; type++) {
        recipe->feature_types[type->kind] = type;
    }
    recipe->water_layer = layer->waters ? layer : recipe->water_layer;
    if (layer->needs_spawn) {
        recipe->spawn_quantities |=
            FWL_TILE | FWL_BUILT | FWL_VOLUMETRIC |
            (layer->steps[FWL_HEIGHTS] ? FWL_HEIGHT | FWL_WATER | FWL_SLOPE | FWL_MATERIALS : 0);
    }
    if (layer->fill) {
        recipe->fill_layer = layer;
        recipe->spawn_quantities = 0;
    }
}

static void add_channels(fwl_builder *builder, const fwl_channel *channel) {
    for (; channel && channel->name; channel++) {
        fwl_add_channel(builder, *channel, (fwl_place){0});
    }
}

static bool is_in_every_world(const fwl_layer *layer) {
    return !layer->switch_key && !layer->topologies;
}

/// Each layer uses names from those before it, so a fault ends the reading.
static void read_layers(fwl_builder *builder) {
    const fwl_recipe *recipe = builder->recipe;
    add_channels(builder, fwl_pipeline_channels);
    for (uint32_t n = 0; n < recipe->layer_count; n++) {
        add_channels(builder,
                     is_in_every_world(recipe->layers[n]) ? recipe->layers[n]->channels : NULL);
    }
    for (uint32_t n = 0; n < recipe->layer_count && !fwl_reader_starved(builder->reader); n++) {
        const fwl_layer *layer = recipe->layers[n];
        if (fwl_reader_failed(builder->reader) && !layer->reads_past_faults) {
            return;
        }
        add_channels(builder, is_in_every_world(layer) ? NULL : layer->channels);
        if (layer->read) {
            const char *key = layer->switch_list ? layer->switch_list : layer->switch_key;
            layer->read(builder, key ? fwl_member(builder->document, key) : builder->document,
                        recipe->plans[n]);
        }
    }
}

bool fwl_read_recipe(fwl_reader *reader, const fwl_layer *const *table, const fwl_json *document,
                     fwl_recipe *recipe) {
    fwl_builder builder = {
        .reader = reader, .recipe = recipe, .document = document, .table = table};
    const fwl_grammar grammar = grammar_of(table);
    recipe->topology = topology_of(document);
    if (!fwl_validate(reader, &grammar, &recipe->topology, document)) {
        return false;
    }
    fwl_read_keys(&fwl_recipe_section, document, &recipe->info);
    recipe->info.name = fwl_text_of(&builder, document, "name");
    recipe->info.description = fwl_text_of(&builder, document, "description");
    recipe->info.fingerprint = fwl_fingerprint_document(&grammar, document);
    for (; *table; table++) {
        if (is_asked_for(&builder, *table)) {
            add_layer(&builder, *table);
        }
    }
    read_layers(&builder);
    return !fwl_reader_failed(reader) && fwl_check_work(&builder);
}

void fwl_write_table_schema(fwl_writer *writer, const fwl_layer *const *table) {
    const fwl_grammar grammar = grammar_of(table);
    fwl_write(writer, "{\n");
    fwl_write_schema(writer, &grammar);
    for (const fwl_layer *const *row = table; *row; row++) {
        const fwl_layer *layer = *row;
        fwl_write(writer, "%s\n    {\"name\": \"%s\", \"reach\": \"%s\", \"keys\": [",
                  row == table ? ",\n  \"x-layers\": [" : ",", layer->name, layer->reach);
        for (size_t n = 0; layer->keys && n < layer->keys->key_count; n++) {
            const fwl_key *key = &layer->keys->keys[n];
            fwl_write(writer, "%s\"%s%s%s\"", n ? ", " : "", key->in ? key->in : "",
                      key->in ? "." : "", key->name);
        }
        fwl_write(writer, "], \"channels\": [");
        for (size_t n = 0; layer->channels && layer->channels[n].name; n++) {
            fwl_write(writer, "%s\"%s\"", n ? ", " : "", layer->channels[n].name);
        }
        for (size_t n = 0; layer->fields && layer->fields[n].name; n++) {
            fwl_write(writer, "%s\"%s\"", n || layer->channels ? ", " : "", layer->fields[n].name);
        }
        fwl_write(writer, "]}");
    }
    fwl_write(writer, "\n  ]\n}\n");
}
