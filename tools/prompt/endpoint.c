// The chat and embedding calls of an OpenAI-compatible endpoint.
#include "prompt/endpoint.h"

#include "export/values.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_CHAT_BYTES = 1 << 20, MOST_EMBEDDING_BYTES = 64 << 20, MOST_BRACES_TRIED = 64 };

/// A brief is under 700 tokens. The second cap leaves room for a model that reasons first.
enum { FIRST_TOKEN_CAP = 1200, SECOND_TOKEN_CAP = 8000 };

/// Parameters that some servers refuse with a 400 that names them.
enum { REFUSED_MAX_TOKENS = 1, REFUSED_TEMPERATURE = 2, REFUSED_SCHEMA = 4 };

static bool explain_status(const endpoint *server, const http_reply *reply) {
    const long status = reply->status;
    const char *advice = "";
    if (status == 401 || status == 403) {
        advice = server->http.key ? " (not authorised; check the key in OPENAI_API_KEY)"
                                  : " (not authorised; put a key in OPENAI_API_KEY)";
    } else if (status == 429) {
        advice = " (too many requests, or no quota left)";
    } else if (status >= 500) {
        advice = " (server error)";
    } else if (status / 100 == 3) {
        advice =
            " (a redirect, which is not followed, to keep the key safe; name the final address)";
    } else if (status == 404 || !server->model) {
        advice = " (check the endpoint's path, and name the model with --model)";
    }
    return fail("%s answered HTTP %ld%s: %s", server->http.shown, status, advice,
                status / 100 == 3 ? "" : reply->excerpt);
}

static json_t *new_request(const endpoint *server) {
    return check_alloc(
        json_pack("{s:o*}", "model", server->model ? json_of_text(server->model) : NULL));
}

static json_t *chat_request(const conversation *chat) {
    json_t *request = new_request(chat->server);
    json_object_set(request, "messages", chat->messages);
    json_object_set_new(request,
                        chat->refused & REFUSED_MAX_TOKENS ? "max_completion_tokens" : "max_tokens",
                        json_integer(chat->was_cut_off ? SECOND_TOKEN_CAP : FIRST_TOKEN_CAP));
    if (!(chat->refused & REFUSED_TEMPERATURE)) {
        json_object_set_new(request, "temperature", json_integer(0));
    }
    if (!(chat->refused & REFUSED_SCHEMA)) {
        json_object_set_new(request, "response_format",
                            json_pack("{s:s, s:{s:s, s:b, s:O}}", "type", "json_schema",
                                      "json_schema", "name", "brief", "strict", 1, "schema",
                                      chat->schema));
    }
    return request;
}

static unsigned refused_by(const http_reply *reply) {
    const char *message = reply->status == 400 || reply->status == 422 ? reply->excerpt : "";
    return (strstr(message, "max_completion_tokens") ? REFUSED_MAX_TOKENS : 0U) |
           (strstr(message, "temperature") ? REFUSED_TEMPERATURE : 0U) |
           (strstr(message, "response_format") || strstr(message, "json_schema") ? REFUSED_SCHEMA
                                                                                 : 0U);
}

static bool post_chat(conversation *chat, http_reply *reply) {
    for (;;) {
        json_t *request = chat_request(chat);
        const bool ok =
            http_post(&chat->server->http, "/chat/completions", request, MOST_CHAT_BYTES, reply);
        json_decref(request);
        if (!ok || !(refused_by(reply) & ~chat->refused)) {
            return ok;
        }
        chat->refused |= refused_by(reply);
        json_decref(reply->body);
    }
}

static size_t count_required(const json_t *object, const json_t *schema) {
    const json_t *required = json_object_get(schema, "required");
    size_t count = 0;
    for (size_t n = 0; n < json_array_size(required); n++) {
        count += json_object_get(object, json_string_value(json_array_get(required, n))) != NULL;
    }
    return count;
}

/// Finds the fullest object among any reasoning, prose and fences.
static json_t *find_object(const char *content, const json_t *schema) {
    const char *thought = strstr(content, "</think>");
    // Reasoning that never ends holds only drafts.
    const char *at = thought ? thought : strstr(content, "<think>") ? "" : content;
    json_t *best = NULL;
    at = strchr(at, '{');
    // Each of nested braces is read again, so the bytes are limited as well as the tries.
    int bytes_left = MOST_CHAT_BYTES;
    for (int tries = 0; at && tries < MOST_BRACES_TRIED && bytes_left > 0;
         tries++, at = strchr(at + 1, '{')) {
        json_error_t end;
        json_t *found =
            json_loads(at, JSON_DISABLE_EOF_CHECK | JSON_DECODE_INT_AS_REAL | JSON_ALLOW_NUL, &end);
        bytes_left -= end.position;
        const bool is_fuller = count_required(found, schema) > count_required(best, schema);
        json_decref(is_fuller ? best : found);
        best = is_fuller ? found : best;
    }
    return best;
}

void add_message(conversation *chat, const char *role, const char *content) {
    chat->messages = chat->messages ? chat->messages : check_alloc(json_array());
    json_array_append_new(chat->messages, check_alloc(json_pack("{s:s, s:o}", "role", role,
                                                                "content", json_of_text(content))));
}

/// A message's text, or the texts of its parts of one type. Other parts, such as reasoning, are
/// left out. Free it.
static char *text_of(const json_t *message, const char *key, const char *type) {
    const json_t *parts = json_object_get(message, "content");
    const char *whole = json_string_value(json_object_get(message, key));
    text joined = {0};
    text_add(&joined, "%s", whole ? whole : "");
    for (size_t n = 0; n < json_array_size(parts); n++) {
        const json_t *part = json_array_get(parts, n);
        const char *own_type = json_string_value(json_object_get(part, "type"));
        const char *piece = json_string_value(json_object_get(part, type));
        if (piece && (!own_type || strstr(own_type, type))) {
            text_add(&joined, "%s", piece);
        }
    }
    return joined.bytes;
}

static bool read_choice(conversation *chat, const json_t *choice, json_t **answer) {
    enum { LONGEST_KEPT = 4000 };
    const http_server *server = &chat->server->http;
    const json_t *message = json_object_get(choice, "message");
    const char *finish = json_string_value(json_object_get(choice, "finish_reason"));
    char *said = text_of(message, "refusal", "refusal");
    const bool is_refusal = said[0] != 0;
    if (!is_refusal) {
        free(said);
        said = text_of(message, "content", "text");
    }
    hide_key(server, said);
    if (is_refusal || (finish && strcmp(finish, "content_filter") == 0)) {
        fail("the model refused the request: %.300s",
             is_refusal ? said : "its content filter withheld the reply");
        free(said);
        return false;
    }
    *answer = find_object(said, chat->schema);
    if (!*answer && finish && strcmp(finish, "length") == 0) {
        chat->was_cut_off = true;
        snprintf(chat->fault, sizeof chat->fault, "The reply was cut off at the token limit.");
    } else if (!*answer) {
        snprintf(chat->fault, sizeof chat->fault,
                 "The reply holds no JSON object of the schema: \"%.200s\".", said);
    }
    said[strnlen(said, LONGEST_KEPT)] = 0;
    // Some servers refuse an empty message.
    add_message(chat, "assistant", said[0] ? said : "...");
    free(said);
    return true;
}

bool ask(conversation *chat, json_t **answer) {
    http_reply reply;
    *answer = NULL;
    if (!post_chat(chat, &reply)) {
        return false;
    }
    chat->rounds++;
    const json_t *choice = json_array_get(json_object_get(reply.body, "choices"), 0);
    const bool ok = reply.status != 200 ? explain_status(chat->server, &reply)
                    : choice            ? read_choice(chat, choice, answer)
                             : fail("the reply from %s is not the JSON of a chat completion: %s",
                                    chat->server->http.shown, reply.excerpt);
    json_decref(reply.body);
    return ok;
}

void conversation_release(conversation *chat) {
    json_decref(chat->messages);
    json_decref(chat->schema);
}

/// @return NULL unless every input has a vector, all of one length.
static json_t *order_vectors(const json_t *data, size_t count) {
    json_t *vectors = check_alloc(json_array());
    for (size_t n = 0; n < count; n++) {
        json_array_append_new(vectors, json_null());
    }
    for (size_t n = 0; n < json_array_size(data); n++) {
        const json_t *index = json_object_get(json_array_get(data, n), "index");
        json_array_set(vectors, index ? (size_t)json_integer_value(index) : n,
                       json_object_get(json_array_get(data, n), "embedding"));
    }
    for (size_t n = 0; n < count; n++) {
        const size_t length = json_array_size(json_array_get(vectors, n));
        if (length == 0 || length != json_array_size(json_array_get(vectors, 0))) {
            json_decref(vectors);
            return NULL;
        }
    }
    return vectors;
}

json_t *ask_for_embeddings(const endpoint *server, json_t *inputs) {
    const size_t count = json_array_size(inputs);
    json_t *request = new_request(server);
    json_object_set_new(request, "input", inputs);
    http_reply reply;
    const bool has_reply =
        http_post(&server->http, "/embeddings", request, MOST_EMBEDDING_BYTES, &reply);
    json_decref(request);
    if (!has_reply) {
        return NULL;
    }
    json_t *vectors =
        reply.status == 200 ? order_vectors(json_object_get(reply.body, "data"), count) : NULL;
    if (reply.status != 200) {
        explain_status(server, &reply);
    } else if (!vectors) {
        fail("the reply from %s does not hold an embedding for each of %zu inputs",
             server->http.shown, count);
    }
    json_decref(reply.body);
    return vectors;
}
