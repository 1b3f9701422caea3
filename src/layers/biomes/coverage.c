// Looking for ground that no biome covers. The search tries values of the fields, not places, and
// favours the numbers that the rules name, where gaps lie. What it misses goes to the last biome.
#include "layers/biomes/coverage.h"

#include "base/hash.h"
#include "base/number.h"

enum { MOST_TRIALS = 8192, MOST_STEPS = 1 << 22, MOST_CONSTANTS = 256 };

typedef struct trial {
    const fwl_recipe *recipe;
    const fwl_biome *biomes;
    uint64_t draws;
    uint32_t steps_run;
    uint32_t constant_count;
    double constants[MOST_CONSTANTS];
    double traits[FWL_MAX_ITEMS];
    double fields[FWL_MAX_ITEMS];
    double x, y;
} trial;

static void collect_constants(trial *search, const fwl_tape *tape) {
    for (uint32_t n = 0; n < tape->count && search->constant_count < MOST_CONSTANTS; n++) {
        if (tape->steps[n].kind == FWL_STEP_NUMBER) {
            search->constants[search->constant_count++] = tape->steps[n].number;
        }
    }
}

static double draw_unit(trial *search) {
    return fwl_unit_from_hash(fwl_hash(0, search->draws++));
}

static double draw_near_constant(trial *search) {
    const double constant =
        search->constants[(uint32_t)(draw_unit(search) * search->constant_count)];
    const double choice = draw_unit(search);
    const double nearness = fwl_pow(10, -5 * draw_unit(search));
    const double spread = (fwl_max(constant, -constant) + 1) * nearness;
    return choice < 0.25 ? constant : constant + (choice < 0.625 ? spread : -spread);
}

static double draw_within(trial *search, fwl_interval range, bool near_constants) {
    const double anywhere = range.low + (range.high - range.low) * draw_unit(search);
    if (!near_constants || draw_unit(search) < 0.3) {
        return anywhere;
    }
    const double near = draw_near_constant(search);
    return near >= range.low && near <= range.high ? near : anywhere;
}

static double draw_coordinate(trial *search, bool near_constants) {
    const double reach = fwl_pow(FWL_MAX_COORDINATE, draw_unit(search));
    const double value = near_constants ? draw_within(search, (fwl_interval){-reach, reach}, true)
                                        : reach * (2 * draw_unit(search) - 1);
    return (double)fwl_to_fixed(value) / FWL_UNIT;
}

static fwl_bindings bindings_of(const trial *search) {
    return (fwl_bindings){search->traits, search->fields, search->x, search->y};
}

static double run(trial *search, const fwl_tape *tape) {
    const fwl_bindings bindings = bindings_of(search);
    search->steps_run += tape->count;
    return fwl_evaluate(tape, &bindings);
}

static bool is_covered(trial *search, bool near_constants) {
    const fwl_recipe *recipe = search->recipe;
    search->x = draw_coordinate(search, near_constants);
    search->y = draw_coordinate(search, near_constants);
    for (uint32_t n = 0; n < recipe->scope.traits.count; n++) {
        search->traits[n] = draw_within(search, recipe->trait_ranges[n], near_constants);
    }
    for (uint32_t n = 0; n < recipe->scope.fields.count; n++) {
        const uint32_t field = recipe->field_order[n];
        const fwl_source *source = &recipe->fields[field].source;
        search->fields[field] = source->kind == FWL_FROM_TAPE
                                    ? run(search, &source->tape)
                                    : fwl_round_to_float(draw_within(
                                          search, recipe->field_ranges[field], near_constants));
    }
    search->steps_run += recipe->scope.traits.count + recipe->scope.fields.count;
    for (uint32_t n = 0; n < recipe->biome_count; n++) {
        if (run(search, &search->biomes[n].rule) != 0) {
            return true;
        }
    }
    return false;
}

static const char *name_of(const fwl_recipe *recipe, const fwl_step *step) {
    static const char *const coordinates[] = {"x", "y"};
    switch (step->kind) {
    case FWL_STEP_TRAIT:
        return recipe->scope.traits.names[step->index];
    case FWL_STEP_FIELD:
        return recipe->scope.fields.names[step->index];
    case FWL_STEP_X:
    case FWL_STEP_Y:
        return coordinates[step->kind == FWL_STEP_Y];
    default:
        return NULL;
    }
}

/// Writes the values of the first few names that the rules use.
static void describe(const trial *search, fwl_writer *writer) {
    enum { MOST_NAMED = 6 };
    const fwl_recipe *recipe = search->recipe;
    const fwl_bindings bindings = bindings_of(search);
    const char *named[MOST_NAMED];
    uint32_t count = 0;
    for (uint32_t biome = 0; biome < recipe->biome_count; biome++) {
        const fwl_tape *rule = &search->biomes[biome].rule;
        for (uint32_t n = 0; n < rule->count && count < MOST_NAMED; n++) {
            const char *name = name_of(recipe, &rule->steps[n]);
            for (uint32_t earlier = 0; earlier < count; earlier++) {
                name = named[earlier] == name ? NULL : name;
            }
            if (name) {
                fwl_write(writer, "%s%s = %s", count ? ", " : " where ", name,
                          fwl_format_digits(fwl_bound_value(&rule->steps[n], &bindings), 7).text);
                named[count++] = name;
            }
        }
    }
}

void fwl_check_coverage(fwl_builder *builder, const fwl_json *list, const fwl_biome *biomes) {
    const fwl_recipe *recipe = builder->recipe;
    trial *search = fwl_arena_take(builder->reader->scratch, 1, sizeof *search);
    if (!search) {
        return;
    }
    search->recipe = recipe;
    search->biomes = biomes;
    search->constant_count = 1; // Zero.
    for (uint32_t n = 0; n < recipe->biome_count; n++) {
        collect_constants(search, &search->biomes[n].rule);
    }
    for (uint32_t n = 0; n < MOST_TRIALS && search->steps_run < MOST_STEPS; n++) {
        // Plain values come first, since they make the clearer message.
        if (!is_covered(search, n >= MOST_TRIALS / 32 && n % 4 != 0)) {
            char place[300] = "";
            fwl_writer writer = {place, sizeof place, 0};
            describe(search, &writer);
            fwl_reject_key(builder->reader, list,
                           "no biome covers the ground%s; add a biome with no \"when\" and a "
                           "weight above 0, to take what the rules leave",
                           place);
            return;
        }
    }
}
