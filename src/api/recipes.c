// The public functions for recipes.
#include "api/arguments.h"
#include "layers/table.h"
#include "pipeline/read.h"
#include "recipe/encoding.h"
#include "simd/cpu.h"
#include "simd/float_mode.h"

#define LARGEST_RECIPE_BYTES (4U << 20)

typedef struct parse_job {
    const void *text;
    size_t bytes;
    fwl_recipe_options options;
    fwl_recipe **recipe;
    fwl_error *error;
} parse_job;

static fwl_recipe *read_text(fwl_reader *reader, const parse_job *job, uint32_t usable_isas) {
    const char *text = fwl_decode_text(reader, job->text, job->bytes);
    const fwl_json *document = text ? fwl_parse_json(reader, text) : NULL;
    fwl_recipe *recipe = document ? fwl_arena_take(reader->arena, 1, sizeof *recipe) : NULL;
    if (!recipe) {
        return NULL;
    }
    recipe->usable_isas = usable_isas;
    return fwl_read_recipe(reader, fwl_layers, document, recipe) ? recipe : NULL;
}

static fwl_status parse(void *argument) {
    const parse_job *job = argument;
    const uint32_t usable_isas = fwl_detect_isas();
    if (!fwl_choose_kernels(FWL_ISA_BEST, usable_isas)->rounds_as_written()) {
        return fwl_fail(job->error, FWL_ERROR_UNSUPPORTED,
                        "this build of Farwold fuses or rearranges arithmetic, which would change "
                        "its worlds; compile it with -ffp-contract=off and no fast-math flag");
    }
    fwl_arena arena = fwl_arena_create(job->options.allocator);
    fwl_arena scratch = fwl_arena_create(job->options.allocator);
    fwl_reader reader = {&arena, &scratch, &job->options, job->error, 0};
    fwl_recipe *recipe = read_text(&reader, job, usable_isas);
    fwl_arena_destroy(&scratch);
    if (!recipe) {
        fwl_arena_destroy(&arena);
        return reader.error_count > 0 ? FWL_ERROR_RECIPE : fwl_fail_memory(job->error, "a recipe");
    }
    recipe->arena = arena;
    *job->recipe = recipe;
    return FWL_OK;
}

fwl_status fwl_recipe_parse(const void *text, uint64_t bytes, const fwl_recipe_options *options,
                            fwl_recipe **recipe, fwl_error *error) {
    if (!recipe) {
        return fwl_fail_null(error, "the pointer that takes the recipe");
    }
    *recipe = NULL;
    if (!text && bytes > 0) {
        return fwl_fail_null(error, "the recipe's text");
    }
    if (bytes > LARGEST_RECIPE_BYTES) {
        return fwl_fail(error, FWL_ERROR_RECIPE, "the recipe is over %u MiB, the most that is read",
                        LARGEST_RECIPE_BYTES >> 20);
    }
    parse_job job = {
        .text = text ? text : "", .bytes = (size_t)bytes, .recipe = recipe, .error = error};
    const size_t size =
        fwl_size_known(options, offsetof(fwl_recipe_options, previous), sizeof *options);
    fwl_status status = fwl_read_options(options, &job.options, size, "fwl_recipe_options", error);
    status = status == FWL_OK ? fwl_check_allocator(job.options.allocator, error) : status;
    return status == FWL_OK ? fwl_run_in_standard_mode(parse, &job) : status;
}

void fwl_recipe_destroy(fwl_recipe *recipe) {
    if (recipe) {
        fwl_arena_destroy(&recipe->arena);
    }
}

static fwl_status write_schema(void *writer) {
    fwl_write_table_schema(writer, fwl_layers);
    return FWL_OK;
}

uint64_t fwl_recipe_schema(char *buffer, uint64_t capacity) {
    fwl_writer writer = {buffer, buffer ? (size_t)(capacity < INT32_MAX ? capacity : INT32_MAX) : 0,
                         0};
    fwl_run_in_standard_mode(write_schema, &writer);
    return writer.length;
}
