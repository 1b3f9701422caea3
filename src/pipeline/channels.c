// The list of channels, and the rules that name them.
#include "pipeline/channels.h"

#include "pipeline/cost.h"
#include "pipeline/edited.h"

enum { MOST_WORDS = 32 };

static const float *read_chain(fwl_sampler *sampler, uint32_t chain) {
    return chain == FWL_HEIGHTS && sampler->shows_edits
               ? fwl_edited_height(sampler)
               : fwl_run_chain(sampler, (fwl_chain)chain, sampler->end);
}

/// As the first layer that has any leaves it.
static const float *read_base(fwl_sampler *sampler, uint32_t chain) {
    uint32_t first = 0;
    while (!sampler->world->recipe->layers[first]->steps[chain]) {
        first++;
    }
    return fwl_run_chain(sampler, (fwl_chain)chain, first + 1);
}

static const float *read_water(fwl_sampler *sampler, uint32_t index) {
    (void)index;
    return sampler->shows_edits ? fwl_edited_water(sampler) : fwl_block_water(sampler);
}

static const float *read_orientation(fwl_sampler *sampler, uint32_t index) {
    return fwl_shown_orientation(sampler)[index].values;
}

static const float *read_tiles(fwl_sampler *sampler, uint32_t is_ground) {
    if (sampler->shows_edits) {
        return fwl_edited_tiles(sampler, is_ground);
    }
    const fwl_tiling *tiling = fwl_block_tiles(sampler);
    return is_ground ? tiling->floors.values : tiling->tiles.values;
}

const fwl_channel fwl_pipeline_channels[] = {
    [FWL_CHANNEL_HEIGHT] = {"height", FWL_HEIGHT, read_chain, FWL_HEIGHTS, true},
    {"base_height", FWL_BASE_HEIGHT, read_base, FWL_HEIGHTS, false},
    [FWL_CHANNEL_WATER] = {"water", FWL_WATER, read_water, 0, true},
    [FWL_CHANNEL_SLOPE] = {"slope", FWL_SLOPE, read_orientation, 0, true},
    {"normal_x", FWL_SLOPE, read_orientation, 1, false},
    {"normal_y", FWL_SLOPE, read_orientation, 2, false},
    {"normal_z", FWL_SLOPE, read_orientation, 3, false},
    [FWL_CHANNEL_TILE] = {"tile", FWL_TILE, read_tiles, 0, false},
    {"ground_tile", FWL_TILE, read_tiles, 1, false},
    [FWL_CHANNEL_BIOME] = {"biome", FWL_BIOME, read_chain, FWL_BIOMES, false},
    [FWL_CHANNEL_BASE_BIOME] = {"base_biome", FWL_BIOME, read_base, FWL_BIOMES, false},
    {0}};

void fwl_add_channel(fwl_builder *builder, fwl_channel channel, fwl_place place) {
    fwl_channel *copy = fwl_keep(builder, 1, sizeof *copy);
    if (copy) {
        *copy = channel;
        const uint32_t flags =
            (channel.quantity == FWL_BIOME ? FWL_ENTRY_HOLDS_BIOMES : 0U) |
            (channel.quantity & (FWL_TILE | FWL_BLOCK) ? FWL_ENTRY_HOLDS_TILES : 0U) |
            (channel.quantity == FWL_MATERIAL ? FWL_ENTRY_HOLDS_MATERIALS : 0U) |
            (channel.quantity & FWL_VOLUMETRIC ? FWL_ENTRY_VOLUMETRIC : 0U);
        *fwl_add_entry(builder, FWL_KIND_CHANNEL, channel.name) =
            (fwl_definition){.place = place, .flags = flags, .data = copy};
    }
}

void fwl_add_prefixed_channel(fwl_builder *builder, fwl_channel channel, const char *name,
                              fwl_place place) {
    const size_t bytes = strlen(channel.name) + strlen(name) + 1;
    fwl_writer writer = {fwl_keep(builder, bytes, 1), bytes, 0};
    if (writer.buffer) {
        fwl_write(&writer, "%s%s", channel.name, name);
        channel.name = writer.buffer;
        fwl_add_channel(builder, channel, place);
    }
}

void fwl_add_entry_channels(fwl_builder *builder, fwl_channel model, fwl_kind kind,
                            uint32_t count) {
    for (model.index = 0; model.index < count; model.index++) {
        fwl_add_prefixed_channel(builder, model, fwl_name_of(builder->recipe, kind, model.index),
                                 fwl_entry_of(builder->recipe, kind, model.index)->place);
    }
}

bool fwl_needs_slope(const fwl_recipe *recipe, uint32_t quantities) {
    return quantities & (FWL_SLOPE | FWL_DENSITY | FWL_BLOCK) ||
           (quantities & FWL_TILE && recipe->tiles_need_slope) ||
           (quantities & FWL_MATERIALS && recipe->materials_need_slope);
}

bool fwl_rule_needs_slope(const fwl_recipe *recipe, const fwl_tape *rule) {
    uint32_t quantities = 0;
    for (uint32_t n = 0; n < rule->count; n++) {
        if (rule->steps[n].kind == FWL_STEP_CHANNEL) {
            quantities |= fwl_channel_at(recipe, rule->steps[n].index)->quantity;
        }
    }
    return fwl_needs_slope(recipe, quantities);
}

bool fwl_is_fixed_channel(const fwl_recipe *recipe, const char *name) {
    bool is_fixed = false;
    for (uint32_t n = 0; n <= recipe->layer_count; n++) {
        const fwl_channel *channel =
            n < recipe->layer_count ? recipe->layers[n]->channels : fwl_pipeline_channels;
        for (; channel && channel->name; channel++) {
            is_fixed |= strcmp(channel->name, name) == 0;
        }
    }
    for (uint32_t n = 0; n < recipe->layer_count; n++) {
        for (const fwl_layer_field *field = recipe->layers[n]->fields; field && field->name;
             field++) {
            is_fixed |= strcmp(field->name, name) == 0;
        }
    }
    return is_fixed;
}

typedef struct rule_scope {
    const fwl_recipe *recipe;
    uint32_t quantities;
    uint32_t word_count;
    fwl_layer_word words[MOST_WORDS];
} rule_scope;

static bool look_up_biome(const rule_scope *scope, const char *name, fwl_assembler *assembler,
                          fwl_speller *speller) {
    const fwl_recipe *recipe = scope->recipe;
    fwl_names known = recipe->catalogs[FWL_KIND_BIOME].names;
    const uint32_t biome = fwl_names_find(&known, name);
    known.count = scope->quantities & FWL_BIOME ? known.count : recipe->biome_count;
    if (biome >= known.count) {
        fwl_names_offer(&known, speller);
        return false;
    }
    const uint32_t channel =
        biome < recipe->biome_count ? FWL_CHANNEL_BASE_BIOME : FWL_CHANNEL_BIOME;
    fwl_push_value(assembler, (fwl_step){.kind = FWL_STEP_CHANNEL, .index = channel});
    fwl_push_value(assembler, (fwl_step){.number = biome});
    fwl_push_operator(assembler, (fwl_step){.op = FWL_OP_EQUAL, .arity = 2});
    return true;
}

static bool look_up_material(const fwl_recipe *recipe, const char *name, fwl_assembler *assembler,
                             fwl_speller *speller) {
    char channel[256];
    fwl_write(&(fwl_writer){channel, sizeof channel, 0}, FWL_MATERIAL_PREFIX "%s", name);
    const uint32_t index = fwl_index_of(recipe, FWL_KIND_CHANNEL, channel);
    if (index == FWL_NOT_FOUND) {
        fwl_names_offer(&recipe->catalogs[FWL_KIND_MATERIAL].names, speller);
        return false;
    }
    fwl_push_value(assembler, (fwl_step){.kind = FWL_STEP_CHANNEL, .index = index});
    return true;
}

static bool look_up(void *user, uint32_t function, const char *name, fwl_assembler *assembler,
                    fwl_speller *speller) {
    const rule_scope *scope = user;
    return function == 0 ? look_up_biome(scope, name, assembler, speller)
                         : look_up_material(scope->recipe, name, assembler, speller);
}

static void add_words(rule_scope *scope, const fwl_channel *channel, const char *lacking) {
    for (; channel && channel->name; channel++) {
        if (channel->is_word) {
            const uint32_t index = fwl_index_of(scope->recipe, FWL_KIND_CHANNEL, channel->name);
            const bool is_known =
                !lacking && index != FWL_NOT_FOUND && scope->quantities & channel->quantity;
            FWL_ASSERT(scope->word_count < MOST_WORDS);
            scope->words[scope->word_count++] = (fwl_layer_word){
                channel->name, {.kind = FWL_STEP_CHANNEL, .index = index}, is_known, lacking};
        }
    }
}

/// Lets a layer's fields stand in for its words so far, or says which key would bring them.
static void add_field_words(rule_scope *scope, const fwl_layer_field *field, const char *lacking) {
    for (; field && field->name; field++) {
        if (lacking) {
            FWL_ASSERT(scope->word_count < MOST_WORDS);
            scope->words[scope->word_count++] =
                (fwl_layer_word){.name = field->name, .lacking = lacking};
        }
        const uint32_t index = fwl_names_find(&scope->recipe->scope.fields, field->name);
        for (uint32_t n = 0; !lacking && field->word && n < scope->word_count; n++) {
            if (!scope->words[n].is_known && strcmp(scope->words[n].name, field->word) == 0) {
                scope->words[n] = (fwl_layer_word){
                    field->word, {.kind = FWL_STEP_FIELD, .index = index}, true, NULL};
            }
        }
    }
}

const char *fwl_find_z(const fwl_recipe *recipe, const fwl_tape *tape) {
    for (uint32_t n = 0; n < tape->count; n++) {
        const fwl_step *step = &tape->steps[n];
        if (step->kind == FWL_STEP_Z) {
            return recipe->topology.y_is_altitude ? "y" : "z";
        }
        if (step->kind == FWL_STEP_FIELD && recipe->fields[step->index].varies_with_z) {
            return recipe->scope.fields.names[step->index];
        }
    }
    return NULL;
}

bool fwl_reject_z(fwl_builder *builder, const fwl_json *value, const char *name) {
    return fwl_reject(builder->reader, value,
                      "this %s, so it cannot use \"%s\", which varies with height; "
                      "only fields and the rules of caves can",
                      builder->recipe->topology.y_is_altitude
                          ? "depends on x alone, and y is altitude"
                          : "is seen from above",
                      name);
}

/// Until the fields are in order, it is they that are being read, and their layer checks them.
static void check_z(fwl_builder *builder, const fwl_json *value, uint32_t quantities,
                    const fwl_tape *tape) {
    const fwl_recipe *recipe = builder->recipe;
    const char *name = fwl_find_z(recipe, tape);
    if (name && recipe->field_order && !(quantities & FWL_DEPTH)) {
        fwl_reject_z(builder, value, name);
    }
}

void fwl_read_rule(fwl_builder *builder, const fwl_json *value, uint32_t quantities,
                   fwl_tape *tape) {
    const char *const lookups[] = {"biome", quantities & FWL_MATERIAL_WEIGHT ? "material" : NULL,
                                   NULL};
    if (!value || !fwl_afford_expression(builder, value)) {
        return;
    }
    const fwl_recipe *recipe = builder->recipe;
    rule_scope scope = {recipe,
                        quantities,
                        recipe->topology.y_is_altitude ? 1 : 2,
                        {{"level", {.kind = FWL_STEP_LEVEL}, quantities & FWL_LEVEL, NULL},
                         {"z", {.kind = FWL_STEP_Z}, true, NULL}}};
    add_words(&scope, fwl_pipeline_channels, NULL);
    for (const fwl_layer *const *layer = builder->table; *layer; layer++) {
        const bool is_used = fwl_layer_index(recipe, *layer) < recipe->layer_count;
        if ((*layer)->topologies == FWL_RING && !recipe->topology.y_is_altitude) {
            continue;
        }
        add_words(&scope, (*layer)->channels, is_used ? NULL : (*layer)->switch_key);
        add_field_words(&scope, (*layer)->fields, is_used ? NULL : (*layer)->switch_key);
    }
    const fwl_dialect dialect = {.scope = &recipe->scope,
                                 .words = scope.words,
                                 .word_count = scope.word_count,
                                 .lookups = quantities ? lookups : NULL,
                                 .look_up = look_up,
                                 .user = &scope,
                                 .y_is_altitude = recipe->topology.y_is_altitude};
    if (fwl_compile_expression(builder->reader, &dialect, value, tape)) {
        check_z(builder, value, quantities, tape);
    }
}
