// The public functions that create and destroy worlds and contexts.
#include "api/arguments.h"
#include "base/number.h"
#include "pipeline/context.h"
#include "pipeline/smoothing.h"
#include "simd/float_mode.h"

#define LARGEST_RASTER_SIDE 65536U

typedef struct world_job {
    const fwl_recipe *recipe;
    uint64_t seed;
    fwl_world_options options;
    fwl_world **world;
    fwl_error *error;
} world_job;

static fwl_status pin_trait(fwl_world *world, const fwl_trait *trait, fwl_error *error) {
    uint32_t index = 0;
    FWL_TRY(fwl_world_find(world, FWL_KIND_TRAIT, trait->name, &index, error));
    fwl_definition *entry = &world->catalogs[FWL_KIND_TRAIT].entries[index];
    const fwl_interval range = entry->range;
    if (entry->flags & FWL_ENTRY_SUPPLIED) {
        return fwl_fail(error, FWL_ERROR_ARGUMENT, "trait \"%s\" is given twice", trait->name);
    }
    if (!(trait->value >= range.low && trait->value <= range.high)) {
        return fwl_fail(error, FWL_ERROR_ARGUMENT,
                        "trait \"%s\" cannot be %s; the recipe gives it the range %s to %s",
                        trait->name, fwl_format_number(trait->value).text,
                        fwl_format_number(range.low).text, fwl_format_number(range.high).text);
    }
    // Adding 0 turns -0 into 0, as the fingerprint does.
    entry->value = trait->value + 0;
    entry->flags = FWL_ENTRY_SUPPLIED;
    world->traits[index] = (fwl_interval){entry->value, entry->value};
    return FWL_OK;
}

static fwl_status copy_pixels(fwl_world *world, const fwl_input *input, const fwl_raster *raster,
                              fwl_pixels *pixels, fwl_error *error) {
    float *values =
        fwl_arena_take_buffer(&world->arena, raster->rows, raster->columns * sizeof(float));
    if (!values) {
        return fwl_fail_memory(error, "a raster");
    }
    for (size_t i = 0; i < (size_t)raster->columns * raster->rows; i++) {
        values[i] = raster->values[i] + 0;
        if (!(values[i] >= 0 && values[i] <= 1)) {
            return fwl_fail(error, FWL_ERROR_ARGUMENT,
                            "raster \"%s\" holds %s in column %u of row %u; use 0 to 1, which the "
                            "input's \"range\" scales",
                            raster->name, fwl_format_digits(values[i], 7).text,
                            (unsigned)(i % raster->columns), (unsigned)(i / raster->columns));
        }
    }
    if (input->is_smoothed && !fwl_smooth_pixels(&world->arena.allocator, raster->values,
                                                 raster->columns, raster->rows, values)) {
        return fwl_fail_memory(error, "a raster");
    }
    *pixels = (fwl_pixels){raster->columns, raster->rows, values};
    return FWL_OK;
}

static fwl_status supply_raster(fwl_world *world, const fwl_raster *raster, fwl_error *error) {
    uint32_t index = 0;
    FWL_TRY(fwl_world_find(world, FWL_KIND_INPUT, raster->name, &index, error));
    if (world->rasters[index].values) {
        return fwl_fail(error, FWL_ERROR_ARGUMENT, "input \"%s\" is given twice", raster->name);
    }
    if (raster->columns - 1 >= LARGEST_RASTER_SIDE || raster->rows - 1 >= LARGEST_RASTER_SIDE) {
        return fwl_fail(error, FWL_ERROR_ARGUMENT,
                        "raster \"%s\" is %u x %u; each side takes 1 to %u pixels", raster->name,
                        (unsigned)raster->columns, (unsigned)raster->rows, LARGEST_RASTER_SIDE);
    }
    world->catalogs[FWL_KIND_INPUT].entries[index].flags = FWL_ENTRY_SUPPLIED;
    const fwl_input *input = fwl_entry_of(world->recipe, FWL_KIND_INPUT, index)->data;
    return raster->values ? copy_pixels(world, input, raster, &world->rasters[index], error)
                          : fwl_fail_null(error, "fwl_raster.values");
}

static fwl_status apply_options(fwl_world *world, const fwl_world_options *options,
                                fwl_error *error) {
    world->kernels = fwl_choose_kernels(options->isa, world->recipe->usable_isas);
    if (!world->kernels) {
        const char *name = fwl_isa_name(options->isa);
        return fwl_fail(error, FWL_ERROR_UNSUPPORTED, "this processor cannot run %s",
                        name ? name : "that instruction set");
    }
    FWL_TRY(fwl_check_structs(options->traits, options->trait_count, sizeof(fwl_trait), "fwl_trait",
                              error));
    for (uint32_t n = 0; n < options->trait_count; n++) {
        FWL_TRY(pin_trait(world, fwl_struct_at(options->traits, n), error));
    }
    FWL_TRY(fwl_check_structs(options->rasters, options->raster_count, sizeof(fwl_raster),
                              "fwl_raster", error));
    for (uint32_t n = 0; n < options->raster_count; n++) {
        FWL_TRY(supply_raster(world, fwl_struct_at(options->rasters, n), error));
    }
    return FWL_OK;
}

static fwl_status create_world(void *argument) {
    const world_job *job = argument;
    const fwl_allocator *allocator = job->options.allocator;
    fwl_world *world = fwl_draw_world(job->recipe, job->seed,
                                      allocator ? allocator : &job->recipe->arena.allocator);
    if (!world) {
        return fwl_fail_memory(job->error, "a world");
    }
    const fwl_status status = apply_options(world, &job->options, job->error);
    if (status != FWL_OK) {
        fwl_world_destroy(world);
        return status;
    }
    fwl_seal_world(world);
    *job->world = world;
    return FWL_OK;
}

fwl_status fwl_world_create(const fwl_recipe *recipe, uint64_t seed,
                            const fwl_world_options *options, fwl_world **world, fwl_error *error) {
    if (!world) {
        return fwl_fail_null(error, "the pointer that takes the world");
    }
    *world = NULL;
    if (!recipe) {
        return fwl_fail_null(error, "the recipe");
    }
    world_job job = {.recipe = recipe, .seed = seed, .world = world, .error = error};
    FWL_TRY(fwl_read_options(options, &job.options, sizeof *options, "fwl_world_options", error));
    FWL_TRY(fwl_check_allocator(job.options.allocator, error));
    return fwl_run_in_standard_mode(create_world, &job);
}

void fwl_world_destroy(fwl_world *world) {
    if (world) {
        fwl_arena_destroy(&world->arena);
    }
}

fwl_status fwl_context_create(const fwl_world *world, const fwl_context_options *options,
                              fwl_context **context, fwl_error *error) {
    if (!context) {
        return fwl_fail_null(error, "the pointer that takes the context");
    }
    *context = NULL;
    if (!world) {
        return fwl_fail_null(error, "the world");
    }
    fwl_context_options own = {0};
    FWL_TRY(fwl_read_options(options, &own, sizeof own, "fwl_context_options", error));
    FWL_TRY(fwl_check_allocator(own.allocator, error));
    *context = fwl_make_context(world, own.cache_bytes,
                                own.allocator ? own.allocator : &world->arena.allocator);
    return *context ? FWL_OK : fwl_fail_memory(error, "a context");
}

void fwl_context_destroy(fwl_context *context) {
    if (context) {
        fwl_drop_edits(&context->sampler.edits);
        fwl_arena_destroy(&context->arena);
    }
}
