// Loads the recipe, seed, traits, rasters and edits that the options name, and creates their world.
#include "cli/load.h"

#include "cli/edits_file.h"
#include "cli/png_input.h"
#include "common/message.h"
#include "platform/process.h"

#include <ctype.h>
#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#define DIGITS "0123456789"

enum { DEFAULT_SEED = 1 };

typedef struct finding_forwarder {
    finding_handler *handler;
    void *user;
    bool saw_error;
} finding_forwarder;

static void forward_finding(void *user, const fwl_error *finding) {
    finding_forwarder *forwarder = user;
    forwarder->saw_error |= finding->status != FWL_OK;
    if (forwarder->handler) {
        forwarder->handler(forwarder->user, finding);
    } else if (finding->status != FWL_OK) {
        print_line(stderr, "%s", finding->message);
    }
}

static bool parse_recipe(const recipe_text *text, finding_forwarder *forwarder,
                         fwl_recipe **recipe) {
    fwl_recipe_options settings = {.size = sizeof settings,
                                   .file_name = text->name,
                                   .report = forward_finding,
                                   .report_user = forwarder};
    fwl_error error;
    bool ok = fwl_recipe_parse(text->bytes, text->length, &settings, recipe, &error) == FWL_OK;
    if (!ok && !forwarder->saw_error) {
        forward_finding(forwarder, &error);
    }
    return ok;
}

/// Whether text that gets hashed was probably meant otherwise: "Random", "1,000" or "“42”".
static bool is_misleading_seed(const char *text) {
    bool has_letter = false;
    for (const char *at = text; *at; at++) {
        has_letter |= isalpha((unsigned char)*at) != 0;
    }
    return strcasecmp(text, "random") == 0 ||
           (!has_letter && strpbrk(text, DIGITS) && text[strspn(text, DIGITS " \t\r\n")]);
}

bool choose_seed(const char *text, uint64_t *seed) {
    if (!text || strcmp(text, "random") != 0) {
        *seed = text ? fwl_seed_from_text(text) : DEFAULT_SEED;
        if (text && is_misleading_seed(text)) {
            print_line(stderr,
                       "note: the seed \"%s\" is neither digits alone nor \"random\", so it is "
                       "hashed as text, to %" PRIu64,
                       text, *seed);
        }
        return true;
    }
    if (!random_bits(seed)) {
        return fail("cannot pick a random seed: %s", strerror(errno));
    }
    print_line(stderr, "seed %" PRIu64, *seed);
    return true;
}

static bool gather_world_options(const options *given, fwl_world_options *settings) {
    // The spare entries keep an empty list from looking like a refused allocation.
    fwl_trait *traits = calloc(given->traits.count + 1, sizeof *traits);
    fwl_raster *rasters = calloc(given->inputs.count + 1, sizeof *rasters);
    *settings = (fwl_world_options){
        .size = sizeof *settings, .isa = given->isa, .traits = traits, .rasters = rasters};
    if (!traits || !rasters) {
        return fail_out_of_memory();
    }
    for (uint32_t i = 0; i < given->traits.count; i++) {
        const assignment *trait = &given->traits.items[i];
        traits[settings->trait_count++] =
            (fwl_trait){.size = sizeof *traits, .name = trait->name, .value = trait->number};
    }
    for (uint32_t i = 0; i < given->inputs.count; i++) {
        const assignment *input = &given->inputs.items[i];
        rasters[settings->raster_count++] =
            (fwl_raster){.size = sizeof *rasters, .name = input->name};
        if (!png_input_read(input->text, &rasters[i])) {
            return false;
        }
    }
    return true;
}

static bool check_level(uint32_t level, const loaded_world *loaded) {
    if (level <= loaded->info.levels) {
        return true;
    }
    return loaded->info.levels
               ? fail("there is no level %u: the deepest in %s is %u", level, loaded->text.name,
                      loaded->info.levels)
               : fail("there is no level %u: %s has no underground", level, loaded->text.name);
}

bool load_world(const options *given, finding_handler *handler, void *user, loaded_world *loaded) {
    *loaded = (loaded_world){.world = NULL};
    finding_forwarder forwarder = {.handler = handler, .user = user};
    uint64_t seed = 0;
    if (!recipe_text_read(given->recipe, &loaded->text) ||
        !parse_recipe(&loaded->text, &forwarder, &loaded->recipe) ||
        !choose_seed(given->seed, &seed) || !gather_world_options(given, &loaded->world_options)) {
        return false;
    }
    snprintf(loaded->seed_digits, sizeof loaded->seed_digits, "%" PRIu64, seed);
    fwl_error error;
    if (fwl_world_create(loaded->recipe, seed, &loaded->world_options, &loaded->world, &error) ||
        fwl_context_create(loaded->world, NULL, &loaded->context, &error)) {
        return fail("%s", error.message);
    }
    if (given->edits && !edits_file_load(given->edits, loaded->world)) {
        return false;
    }
    fwl_context_set_edits(loaded->context, command_edits(), NULL);
    loaded->info = world_info(loaded->world);
    note_missing_inputs(loaded->world, true);
    return check_level(given->level, loaded);
}

void unload_world(loaded_world *loaded) {
    const fwl_world_options *settings = &loaded->world_options;
    for (uint32_t i = 0; i < settings->raster_count; i++) {
        free((void *)settings->rasters[i].values);
    }
    free((void *)settings->rasters);
    free((void *)settings->traits);
    free(loaded->text.owned);
    edits_file_unload();
    fwl_context_destroy(loaded->context);
    fwl_world_destroy(loaded->world);
    fwl_recipe_destroy(loaded->recipe);
}

bool with_world(const options *given, bool (*work)(const options *, const loaded_world *)) {
    loaded_world loaded;
    bool ok = load_world(given, NULL, NULL, &loaded) && work(given, &loaded);
    unload_world(&loaded);
    return ok;
}
