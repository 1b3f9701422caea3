// farwold prompt: writes or edits a recipe from a request in words.
#include "cli/backup.h"
#include "cli/command.h"
#include "cli/extensions.h"
#include "cli/inputs.h"
#include "cli/json_output.h"
#include "cli/output_file.h"
#include "cli/preview.h"
#include "cli/recipe_text.h"
#include "prompt/job.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum { LONGEST_REQUEST = 4000, DEFAULT_TIMEOUT_SECONDS = 300 };

/// @return NULL if the variable is unset or empty.
static const char *setting(const char *name) {
    const char *value = getenv(name);
    return value && value[0] ? value : NULL;
}

static const char *endpoint_of(const options *given) {
    const char *base = setting("OPENAI_BASE_URL");
    return given->endpoint ? given->endpoint : base ? base : setting("OPENAI_API_BASE");
}

/// An edited file is its own output. NULL is standard output.
static const char *output_of(const options *given) {
    return given->output || !output_replaces(given->edit) ? given->output : given->edit;
}

static bool edits_in_place(const options *given) {
    const char *path = output_of(given);
    return output_replaces(given->edit) && output_replaces(path) && is_same_file(given->edit, path);
}

/// @param is_changed Set to whether the job's recipe differs from the one that was edited.
static bool make_recipe(const options *given, prompt_job *job, bool *is_changed) {
    if (!given->edit) {
        return create_recipe(job);
    }
    recipe_text original = {0};
    const bool ok = recipe_text_read(given->edit, &original) &&
                    edit_recipe(job, original.name, (const char *)original.bytes, original.length);
    *is_changed = ok && (job->recipe.length != original.length ||
                         memcmp(job->recipe.bytes, original.bytes, original.length) != 0);
    free(original.owned);
    return ok;
}

// Here and in write_in_place, the output is opened first, so that a bad path costs no model's time.
static bool write_elsewhere(const options *given, prompt_job *job) {
    const bool is_forced = has_option(given, OPTION_FORCE);
    output_file file;
    bool is_changed = true;
    // The second check is for a file that appeared while the model worked.
    return check_replaceable(given->output, is_forced) && output_open(&file, given->output, true) &&
           output_close(&file, make_recipe(given, job, &is_changed) &&
                                   check_replaceable(given->output, is_forced) &&
                                   output_write(&file, job->recipe.bytes, job->recipe.length));
}

/// @param backup Receives the name of the old text's file, unless nothing changed.
static bool write_in_place(const options *given, prompt_job *job, char backup[PATH_BYTES]) {
    const char *path = output_of(given);
    output_file file;
    if (!output_open_in_place(&file, path)) {
        return false;
    }
    bool is_changed = true;
    const bool is_made = make_recipe(given, job, &is_changed);
    // The backup is of the file as it is now, with whatever was saved while the model worked.
    const bool is_kept = is_made && is_changed && backup_create(path, backup);
    if (output_close(&file,
                     is_kept && output_write(&file, job->recipe.bytes, job->recipe.length))) {
        return protect_input(backup);
    }
    if (is_kept) {
        remove(backup);
    }
    return is_made && !is_changed;
}

static bool report(const options *given, const prompt_job *job, const char *backup) {
    if (has_option(given, OPTION_JSON)) {
        json_t *name = backup[0] ? json_of_text(backup) : json_null();
        return json_print(
            json_with_members(json_of_report(job), json_pack("{so}", "backup", name)));
    }
    print_report(is_standard_output(output_of(given)) ? stderr : stdout, job);
    if (backup[0]) {
        print_line(stdout, "The old text is kept in %s.", backup);
    }
    return true;
}

static bool write_results(const options *given, prompt_job *job) {
    char backup[PATH_BYTES] = "";
    const bool is_random = given->seed && strcmp(given->seed, "random") == 0;
    char seed[24];
    snprintf(seed, sizeof seed, "%" PRIu64, job->seed);
    return (!given->preview || check_not_input(given->preview)) &&
           (edits_in_place(given) ? write_in_place(given, job, backup)
                                  : write_elsewhere(given, job)) &&
           report(given, job, backup) &&
           (!given->preview ||
            draw_preview(output_of(given), given->preview, is_random ? seed : given->seed, job));
}

static bool open_endpoint(const options *given, const char *url, const char *model,
                          endpoint *server) {
    server->model = model;
    return http_open(url, setting("OPENAI_API_KEY"),
                     given->timeout ? (long)given->timeout : DEFAULT_TIMEOUT_SECONDS,
                     &server->http);
}

static bool run(const options *given) {
    const char *url = endpoint_of(given);
    const bool uses_model = url && !has_option(given, OPTION_NO_MODEL);
    library pieces;
    endpoint chat = {.model = NULL};
    endpoint embeddings = {.model = NULL};
    char *request = check_alloc(strdup(given->subject));
    hide_key(&(http_server){.key = setting("OPENAI_API_KEY")}, request);
    prompt_job job = {.request = request,
                      .pieces = &pieces,
                      .chat = uses_model ? &chat : NULL,
                      .embeddings = given->embedding_model ? &embeddings : NULL,
                      .shows_pieces = !has_option(given, OPTION_NO_RETRIEVAL)};
    job_start(&job);
    const bool ok =
        library_load(given->pieces, &pieces) && choose_seed(given->seed, &job.seed) &&
        (!job.chat ||
         open_endpoint(given, url, given->model ? given->model : setting("OPENAI_MODEL"), &chat)) &&
        (!job.embeddings ||
         open_endpoint(given, given->embedding_endpoint ? given->embedding_endpoint : url,
                       given->embedding_model, &embeddings)) &&
        write_results(given, &job);
    job_release(&job);
    http_release(&chat.http);
    http_release(&embeddings.http);
    library_release(&pieces);
    free(request);
    return ok;
}

static bool check_models(const options *given) {
    const bool has_url = endpoint_of(given) != NULL;
    const bool uses_model = has_url && !has_option(given, OPTION_NO_MODEL);
    if (given->model && !has_url) {
        return fail("--model needs --endpoint, or OPENAI_BASE_URL: nothing is sent to a server "
                    "that is not named");
    }
    if (given->embedding_model && !has_url && !given->embedding_endpoint) {
        return fail("--embedding-model needs --endpoint or --embedding-endpoint");
    }
    if (given->embedding_endpoint && !given->embedding_model) {
        return fail("--embedding-endpoint needs --embedding-model");
    }
    return uses_model || !has_option(given, OPTION_NO_RETRIEVAL) ||
           fail("--no-retrieval needs a model: give --endpoint");
}

static bool check_usage(const options *given) {
    const char *path = output_of(given);
    if (!given->subject[strspn(given->subject, " \t\r\n")] ||
        strlen(given->subject) > LONGEST_REQUEST) {
        return fail("the request must be 1 to %d bytes that describe a world", LONGEST_REQUEST);
    }
    if ((has_option(given, OPTION_JSON) || given->preview) && is_standard_output(path)) {
        return fail("%s needs a file for the recipe: -o FILE.json",
                    given->preview ? "--preview" : "--json");
    }
    if (given->preview &&
        (is_standard_output(given->preview) || strcmp(given->preview, path) == 0 ||
         is_same_file(given->preview, path))) {
        return fail("--preview needs a file of its own");
    }
    return (edits_in_place(given) || check_output_name(path, "json")) &&
           check_output_name(given->preview, "png") && check_models(given);
}

const command PROMPT_COMMAND = {
    .name = "prompt",
    .summary = "write or edit a recipe from a request in words",
    .arguments = "\"TEXT\" [-o FILE.json] [options]",
    .description =
        "Writes a commented recipe for the world that TEXT describes, measures that\n"
        "world, and says which parts it met. With --edit it changes a recipe, in\n"
        "place unless -o is given, and keeps the old text beside it as FILE.N.bak.\n\n"
        "A language model is used only if --endpoint or OPENAI_BASE_URL names a server,\n"
        "such as http://localhost:8080. OPENAI_API_KEY and OPENAI_MODEL are read too.",
    .examples = {"prompt \"a cold archipelago with volcanoes, no deserts\" -o cold.json",
                 "prompt --edit cold.json \"more forest, gentler hills\"",
                 "prompt \"a desert ring planet\" -o desert.json --preview desert.png"},
    .accepted = OPTION_BIT(OPTION_OUTPUT) | OPTION_BIT(OPTION_FORCE) | OPTION_BIT(OPTION_EDIT) |
                OPTION_BIT(OPTION_PREVIEW) | OPTION_BIT(OPTION_PIECES) |
                OPTION_BIT(OPTION_ENDPOINT) | OPTION_BIT(OPTION_MODEL) |
                OPTION_BIT(OPTION_EMBEDDING_MODEL) | OPTION_BIT(OPTION_EMBEDDING_ENDPOINT) |
                OPTION_BIT(OPTION_TIMEOUT) | OPTION_BIT(OPTION_NO_MODEL) |
                OPTION_BIT(OPTION_NO_RETRIEVAL) | OPTION_BIT(OPTION_SEED) | OPTION_BIT(OPTION_JSON),
    .subject = "a request in quotes",
    .check_usage = check_usage,
    .run = run,
};
