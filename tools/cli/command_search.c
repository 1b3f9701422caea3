// farwold search: prints the seeds whose worlds satisfy an expression.
#include "cli/batches.h"
#include "cli/command.h"
#include "cli/load.h"
#include "cli/output_file.h"
#include "common/message.h"
#include "common/progress.h"

#include <inttypes.h>
#include <stdatomic.h>
#include <string.h>

/// A short range gets smaller batches, so that every core has some.
enum { MOST_SEEDS_PER_BATCH = 32, LEAST_BATCHES = 256 };

typedef struct seed_search {
    const options *given;
    const fwl_recipe *recipe;
    fwl_seed_search search;
    uint64_t batch_seeds;
    uint64_t match_count;
    atomic_bool has_enough;
} seed_search;

static int32_t proceed(void *user, double fraction) {
    (void)fraction;
    seed_search *state = user;
    return !atomic_load(&state->has_enough);
}

static fwl_status search_batch(const void *user, fwl_context *context, uint64_t index, FILE *output,
                               fwl_error *error) {
    (void)context;
    const seed_search *state = user;
    fwl_seed_search search = state->search;
    search.first_seed = state->given->seeds[0] + index * state->batch_seeds;
    uint64_t later_seeds = state->given->seeds[1] - search.first_seed;
    search.seed_count = later_seeds < state->batch_seeds ? later_seeds + 1 : state->batch_seeds;
    uint64_t seeds[MOST_SEEDS_PER_BATCH];
    fwl_list list = {.size = sizeof list,
                     .element_size = sizeof *seeds,
                     .elements = seeds,
                     .capacity = MOST_SEEDS_PER_BATCH};
    fwl_status status = fwl_search(state->recipe, &search, &list, error);
    if (status == FWL_OK) {
        fwrite(seeds, sizeof *seeds, list.count, output);
    }
    return status == FWL_ERROR_CANCELLED ? FWL_OK : status;
}

// In JSON a seed is a string, because many readers keep only 53 bits of a number.
static bool print_matches(void *user, const char *bytes, size_t length) {
    seed_search *state = user;
    progress_erase();
    for (size_t at = 0; at < length && !state->has_enough; at += sizeof(uint64_t)) {
        uint64_t seed = 0;
        memcpy(&seed, bytes + at, sizeof seed);
        if (has_option(state->given, OPTION_JSON)) {
            printf("%s\n  {\"seed\": \"%" PRIu64 "\"}", state->match_count ? "," : "[", seed);
        } else {
            printf("%" PRIu64 "\n", seed);
        }
        state->has_enough = ++state->match_count == state->given->limit;
    }
    output_file file;
    return output_open(&file, NULL, true) && output_close(&file, true) && !state->has_enough;
}

static bool check_where(const seed_search *state) {
    fwl_list none = {.size = sizeof none, .element_size = sizeof(uint64_t)};
    fwl_error error;
    if (fwl_search(state->recipe, &state->search, &none, &error) == FWL_OK) {
        return true;
    }
    if (error.status != FWL_ERROR_RECIPE || error.column == 0) {
        return fail("%s", error.message);
    }
    fail("--where, column %u: %s", error.column, error.cause);
    print_line(stderr, "  %s", state->search.where);
    fprintf(stderr, "  %*s\n", (int)error.column, "^");
    return false;
}

static bool search_seeds(const options *given, const loaded_world *loaded) {
    uint64_t span = given->seeds[1] - given->seeds[0];
    uint64_t share = span / LEAST_BATCHES + 1;
    seed_search state = {.given = given,
                         .recipe = loaded->recipe,
                         .search = {.size = sizeof state.search,
                                    .where = given->where,
                                    .radius = given->radius,
                                    .world_options = &loaded->world_options,
                                    .proceed = proceed,
                                    .proceed_user = &state},
                         .batch_seeds =
                             share < MOST_SEEDS_PER_BATCH ? share : MOST_SEEDS_PER_BATCH};
    batch_job job = {.world = loaded->world,
                     .label = "searching",
                     .threads = given->threads,
                     .count = span / state.batch_seeds + 1,
                     .user = &state,
                     .fill = search_batch,
                     .take = print_matches};
    if (!check_where(&state) || (!batches_run(&job) && !state.has_enough)) {
        return false;
    }
    if (has_option(given, OPTION_JSON)) {
        puts(state.match_count ? "\n]" : "[]");
    }
    return state.match_count > 0 || fail("no seed from %" PRIu64 " to %" PRIu64 " matches",
                                         given->seeds[0], given->seeds[1]);
}

static bool check_usage(const options *given) {
    if (!has_option(given, OPTION_SEEDS)) {
        return fail("search needs a range of seeds: --seeds A..B");
    }
    return given->where || fail("search needs a condition: --where EXPR");
}

const command SEARCH_COMMAND = {
    .name = "search",
    .summary = "find the seeds whose worlds satisfy an expression",
    .arguments = "RECIPE --seeds A..B --where EXPR [options]",
    .description = "Prints matching seeds in rising order. EXPR may use the recipe's traits and,\n"
                   "around the spawn, share(BIOME), count(NAME) and distance(NAME).",
    .examples = {"search survival@1 --seeds 1..99 --where 'share(desert) > 0.3'"},
    .accepted = (WORLD_OPTIONS & ~OPTION_BIT(OPTION_SEED)) | OPTION_BIT(OPTION_SEEDS) |
                OPTION_BIT(OPTION_WHERE) | OPTION_BIT(OPTION_RADIUS) | OPTION_BIT(OPTION_LIMIT),
    .reads_recipe = true,
    .check_usage = check_usage,
    .run_in_world = search_seeds,
};
