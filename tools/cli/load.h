// Turns the options that every command shares into a recipe and a world.
#ifndef FARWOLD_CLI_LOAD_H
#define FARWOLD_CLI_LOAD_H

#include "cli/options.h"
#include "cli/recipe_text.h"
#include "export/values.h"

typedef struct loaded_world {
    recipe_text text;
    fwl_recipe *recipe;
    fwl_world *world;
    fwl_context *context; ///< The main thread's.
    fwl_world_info info;
    fwl_world_options world_options; ///< With which `world` was created.
    char seed_digits[24];
} loaded_world;

typedef void finding_handler(void *user, const fwl_error *finding);

/// Passes every error and warning in the recipe to `handler`; without one, it prints the errors.
/// Unload the result, even after a failure.
bool load_world(const options *given, finding_handler *handler, void *user, loaded_world *loaded);

void unload_world(loaded_world *loaded);

/// Loads the world, runs `work` on it, and unloads it.
bool with_world(const options *given, bool (*work)(const options *, const loaded_world *));

/// Reads the text of --seed, which may be NULL, and prints a seed that it picks at random.
bool choose_seed(const char *text, uint64_t *seed);

#endif
