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
    fwl_recipe **recipe; ///< One of these two takes the result.
    fwl_syntax_node **root;
    fwl_error *error;
} parse_job;

typedef struct syntax_tree {
    fwl_syntax_node root;
    fwl_arena arena;
} syntax_tree;

static fwl_recipe *read_text(fwl_reader *reader, const parse_job *job, uint32_t usable_isas) {
    const char *text = fwl_decode_text(reader, job->text, job->bytes, NULL);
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

static void copy_tree(fwl_arena *arena, const char *text, const uint32_t *origins,
                      const fwl_json *value, fwl_syntax_node *node) {
    fwl_syntax_node *children =
        value->first ? fwl_arena_take(arena, value->count, sizeof *node) : NULL;
    *node = (fwl_syntax_node){.type = value->type,
                              .start = origins[value->source - text],
                              .end = origins[value->end - text],
                              .key_start =
                                  origins[(value->key ? value->key_source : value->source) - text],
                              .comma = value->comma ? origins[value->comma - text] : 0,
                              .number = value->number,
                              .key = value->key,
                              .text = value->text,
                              .first = children,
                              .next = value->next ? node + 1 : NULL};
    FWL_EACH(child, children ? value : NULL) {
        copy_tree(arena, text, origins, child, &children[child->index]);
    }
}

static fwl_status parse_syntax(void *argument) {
    const parse_job *job = argument;
    fwl_arena arena = fwl_arena_create(job->options.allocator);
    fwl_reader reader = {&arena, &arena, &job->options, job->error, 0};
    syntax_tree *tree = fwl_arena_take(&arena, 1, sizeof *tree);
    uint32_t *origins = fwl_arena_take(&arena, fwl_decoded_capacity(job->bytes), sizeof *origins);
    const char *text = fwl_decode_text(&reader, job->text, job->bytes, origins);
    const fwl_json *document = text ? fwl_parse_json(&reader, text) : NULL;
    if (document) {
        copy_tree(&arena, text, origins, document, &tree->root);
    }
    if (fwl_reader_failed(&reader)) {
        fwl_arena_destroy(&arena);
        return reader.error_count > 0 ? FWL_ERROR_RECIPE : fwl_fail_memory(job->error, "a recipe");
    }
    tree->arena = arena;
    *job->root = &tree->root;
    return FWL_OK;
}

/// Checks the caller's text and options, and runs the job on them.
static fwl_status run(parse_job job, const void *text, uint64_t bytes,
                      const fwl_recipe_options *options) {
    if (!text && bytes > 0) {
        return fwl_fail_null(job.error, "the recipe's text");
    }
    if (bytes > LARGEST_RECIPE_BYTES) {
        return fwl_fail(job.error, FWL_ERROR_RECIPE,
                        "the recipe is over %u MiB, the most that is read",
                        LARGEST_RECIPE_BYTES >> 20);
    }
    job.text = text ? text : "";
    job.bytes = (size_t)bytes;
    const size_t size =
        fwl_size_known(options, offsetof(fwl_recipe_options, previous), sizeof *options);
    fwl_status status =
        fwl_read_options(options, &job.options, size, "fwl_recipe_options", job.error);
    status = status == FWL_OK ? fwl_check_allocator(job.options.allocator, job.error) : status;
    return status == FWL_OK ? fwl_run_in_standard_mode(job.root ? parse_syntax : parse, &job)
                            : status;
}

fwl_status fwl_recipe_parse(const void *text, uint64_t bytes, const fwl_recipe_options *options,
                            fwl_recipe **recipe, fwl_error *error) {
    if (!recipe) {
        return fwl_fail_null(error, "the pointer that takes the recipe");
    }
    *recipe = NULL;
    return run((parse_job){.recipe = recipe, .error = error}, text, bytes, options);
}

fwl_status fwl_syntax_parse(const void *text, uint64_t bytes, const fwl_recipe_options *options,
                            fwl_syntax_node **root, fwl_error *error) {
    if (!root) {
        return fwl_fail_null(error, "the pointer that takes the root");
    }
    *root = NULL;
    return run((parse_job){.root = root, .error = error}, text, bytes, options);
}

void fwl_syntax_destroy(fwl_syntax_node *root) {
    if (root) {
        fwl_arena_destroy(&((syntax_tree *)root)->arena);
    }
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
