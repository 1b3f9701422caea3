// Reading the condition of a search.
#include "base/error.h"
#include "query/search.h"
#include "recipe/encoding.h"

enum { LONGEST_CONDITION = 1 << 16 };

static bool fits(fwl_measure measure) {
    const fwl_kind kind = measure.target.kind;
    return measure.kind == FWL_MEASURE_SHARE ? kind == FWL_KIND_BIOME
           : measure.kind == FWL_MEASURE_COUNT
               ? kind == FWL_KIND_RESOURCE || kind == FWL_KIND_STRUCTURE
               : kind != FWL_KIND_SPAWN;
}

static bool look_up(void *user, uint32_t function, const char *name, fwl_assembler *assembler,
                    fwl_speller *speller) {
    fwl_condition *condition = user;
    fwl_measure measure = {.kind = (fwl_measure_kind)function};
    if (!fwl_find_target(condition->recipe, name, speller, &measure.target)) {
        return false;
    }
    if (!fits(measure)) {
        speller->nearest = NULL;
        return false;
    }
    uint32_t index = 0;
    while (index < condition->measure_count &&
           memcmp(&condition->measures[index], &measure, sizeof measure) != 0) {
        index++;
    }
    if (index == FWL_MAX_MEASURES) {
        condition->is_too_long = true;
    } else if (index == condition->measure_count) {
        condition->measures[condition->measure_count++] = measure;
    }
    return fwl_push_value(assembler, (fwl_step){.kind = FWL_STEP_FIELD, .index = index});
}

/// Makes the text a JSON string, since errors find their columns in that.
static bool wrap(fwl_reader *reader, const char *text, fwl_json *value) {
    const char *decoded = fwl_decode_text(reader, (const unsigned char *)text, strlen(text), NULL);
    const size_t length = decoded ? strlen(decoded) : 0;
    char *source = decoded ? fwl_arena_take(reader->scratch, length + 2, 1) : NULL;
    if (!source) {
        return false;
    }
    source[0] = '"';
    for (size_t n = 0; n < length; n++) {
        const bool is_plain =
            decoded[n] != '\\' && decoded[n] != '"' && (unsigned char)decoded[n] >= ' ';
        source[n + 1] = (char)(is_plain ? decoded[n] : ' ');
    }
    *value =
        (fwl_json){.type = FWL_JSON_STRING, .place = {1, 0}, .text = decoded, .source = source};
    return true;
}

static void check_steps(fwl_reader *reader, const fwl_json *value, fwl_condition *condition) {
    const fwl_tape *tape = &condition->tape;
    const fwl_place start = {1, 1};
    if (condition->is_too_long) {
        fwl_reject_at(reader, value, start, "a search takes at most %d measures", FWL_MAX_MEASURES);
    }
    for (const fwl_step *step = tape->steps; step < tape->steps + tape->count; step++) {
        if (step->kind == FWL_STEP_X || step->kind == FWL_STEP_Y) {
            fwl_reject_at(reader, value, start,
                          "a search has no x or y; it measures from the spawn");
        } else if (step->kind == FWL_STEP_NUMBER) {
            condition->reach = fwl_clamp(step->number, condition->reach, FWL_LONGEST_REACH);
        }
    }
}

fwl_status fwl_read_condition(const fwl_recipe *recipe, const char *text, double radius,
                              fwl_arena *arena, fwl_condition *condition, fwl_error *error) {
    static const char *const lookups[] = {"share", "count", "distance", NULL};
    if (strlen(text) > LONGEST_CONDITION) {
        return fwl_fail(error, FWL_ERROR_RECIPE, "the condition is over %d bytes",
                        LONGEST_CONDITION);
    }
    *condition = (fwl_condition){.recipe = recipe, .radius = radius, .reach = FWL_DEFAULT_WITHIN};
    condition->traits = fwl_arena_take(arena, recipe->scope.traits.count, sizeof(double));
    condition->shares =
        fwl_arena_take(arena, fwl_count_of(recipe, FWL_KIND_BIOME), sizeof(double[2]));
    condition->counts =
        fwl_arena_take(arena, fwl_count_of(recipe, FWL_KIND_RESOURCE), sizeof(double));
    fwl_reader reader = {arena, arena, &(fwl_recipe_options){.file_name = "where"}, error, 0};
    fwl_scope scope = {.traits = recipe->scope.traits};
    const fwl_dialect dialect = {
        .scope = &scope,
        .lookups = lookups,
        .look_up = look_up,
        .user = condition,
        .advice = "; a search knows only traits, share(), count() and distance()"};
    fwl_json value;
    if (wrap(&reader, text, &value) &&
        fwl_compile_expression(&reader, &dialect, &value, &condition->tape)) {
        check_steps(&reader, &value, condition);
    }
    if (reader.error_count > 0) {
        return FWL_ERROR_RECIPE;
    }
    return arena->exhausted ? fwl_fail_memory(error, "a search") : FWL_OK;
}
