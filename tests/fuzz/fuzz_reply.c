// Fuzzes `farwold prompt` from the bytes of a server's responses through to a recipe.
//
// The input's first byte chooses the request. The responses follow, with a form feed between each
// two, and the last repeats. One that starts with a digit is a whole body, under the status that
// the digit chooses. Any other is what the model says, in a well-formed chat completion.
#include "mutator.h"
#include "target.h"

#include "export/values.h"
#include "prompt/job.h"
#include "prompt/reading.h"

#include <curl/curl.h>
#include <farwold/farwold.h>

#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

#define KEY "sk-0123456789"

static const char PLANE[] =
    "{\"format\": 1, \"amplitude\": 90, \"fields\": {\"land\": {\"noise\": \"value\", \"scale\": "
    "900}},\n\"biomes\": [{\"name\": \"sea\", \"when\": \"land < -0.2\", \"height\": -1}, // "
    "Deep.\n"
    "{\"name\": \"forest\", \"weight\": 2, \"height\": \"0.3 + 0.1 * land\"}, {\"name\": \"hills\","
    "\"height\": {\"noise\": \"perlin\", \"scale\": 70, \"octaves\": 2, \"range\": [0, 1]}}]}";

static const struct {
    const char *words;
    const char *edited;
    bool uses_embeddings;
} REQUESTS[] = {
    {"frumious", NULL, false},
    {"a cold archipelago with a few volcanoes, no deserts. frumious", NULL, false},
    {"a ring planet. frumious", NULL, false},
    {"frumious. top-down tiles, flat, with rivers", NULL, false},
    {"moors. frumious", NULL, true},
    {"make it eerie", PLANE, false},
    {"more swamp, gentler hills, keep the sea, add dread", PLANE, false},
};

static struct {
    const char *next, *end;
    long status;
    curl_write_callback write;
    void *write_data;
} server;

// These three take the place of libcurl's own, so that nothing is ever sent.

CURLcode(curl_easy_setopt)(CURL *curl, CURLoption option, ...) {
    (void)curl;
    va_list arguments;
    va_start(arguments, option);
    if (option == CURLOPT_WRITEFUNCTION) {
        server.write = va_arg(arguments, curl_write_callback);
    } else if (option == CURLOPT_WRITEDATA) {
        server.write_data = va_arg(arguments, void *);
    }
    va_end(arguments);
    return CURLE_OK;
}

CURLcode(curl_easy_getinfo)(CURL *curl, CURLINFO info, ...) {
    // A wait so long that the client gives up, and never sleeps.
    enum { RETRY_AFTER_SECONDS = 3600 };
    (void)curl;
    va_list arguments;
    va_start(arguments, info);
    if (info == CURLINFO_RESPONSE_CODE) {
        *va_arg(arguments, long *) = server.status;
    } else if (info == CURLINFO_RETRY_AFTER) {
        *va_arg(arguments, curl_off_t *) = RETRY_AFTER_SECONDS;
    }
    va_end(arguments);
    return CURLE_OK;
}

CURLcode curl_easy_perform(CURL *curl) {
    static const long statuses[] = {200, 200, 200, 302, 400, 401, 404, 422, 429, 500};
    (void)curl;
    const char *start = server.next;
    const char *feed = memchr(start, '\f', (size_t)(server.end - start));
    const size_t length = (size_t)((feed ? feed : server.end) - start);
    server.next = feed ? feed + 1 : start;
    char *said = terminated((const uint8_t *)start, length);
    if (*said >= '0' && *said <= '9') {
        server.status = statuses[*said - '0'];
        server.write(said + 1, 1, length - 1, server.write_data);
    } else {
        json_t *completion =
            json_pack("{s:[{s:{s:o}}]}", "choices", "message", "content", json_of_text(said));
        char *body = json_dumps(completion, 0);
        server.status = 200;
        server.write(body, 1, strlen(body), server.write_data);
        free(body);
        json_decref(completion);
    }
    free(said);
    return CURLE_OK;
}

static void check_result(const prompt_job *job) {
    fwl_recipe *recipe = NULL;
    fwl_error error = {0};
    require(!fwl_recipe_parse(job->recipe.bytes, job->recipe.length, NULL, &recipe, &error),
            "any reply gives a valid recipe or none", error.message);
    fwl_recipe_destroy(recipe);
    json_t *report = json_of_report(job);
    char *printed = json_dumps(report, 0);
    require(printed && !strstr(printed, KEY), "the report is JSON, without the key", "");
    require(!strstr(job->recipe.bytes, KEY), "the recipe lacks the key", "");
    print_report(stderr, job);
    free(printed);
    json_decref(report);
}

size_t LLVMFuzzerCustomMutator(uint8_t *bytes, size_t count, size_t capacity, unsigned seed) {
    static json_t *schema;
    if (!schema) {
        json_t *phrases = json_pack("[s]", "frumious");
        schema = parts_schema(phrases);
        json_decref(phrases);
    }
    // A whole answer costs as much as a hundred broken replies.
    const size_t length =
        count > 0 && seed % 8 == 0
            ? mutate_by_schema(schema, bytes + 1, count - 1, NULL, 0, bytes + 1, capacity - 1, seed)
            : 0;
    return length ? length + 1 : LLVMFuzzerMutate(bytes, count, capacity);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t count) {
    static library pieces;
    static endpoint chat = {.http = {.base = "", .shown = "the server", .key = KEY}};
    if (count == 0) {
        return 0;
    }
    require(pieces.count > 0 || library_load(NULL, &pieces), "the built-in pieces load", "");
    server.next = (const char *)bytes + 1;
    server.end = (const char *)bytes + count;
    const size_t chosen = bytes[0] % COUNT(REQUESTS);
    const char *edited = REQUESTS[chosen].edited;
    prompt_job job = {.request = REQUESTS[chosen].words,
                      .pieces = &pieces,
                      .chat = &chat,
                      .embeddings = REQUESTS[chosen].uses_embeddings ? &chat : NULL,
                      .shows_pieces = REQUESTS[chosen].uses_embeddings};
    job_start(&job);
    const bool is_made =
        edited ? edit_recipe(&job, "edited", edited, strlen(edited)) : create_recipe(&job);
    if (job.recipe.bytes) {
        check_result(&job);
    }
    count_input(is_made);
    job_release(&job);
    return 0;
}
