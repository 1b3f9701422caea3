// The chat and embedding calls of an OpenAI-compatible endpoint.
#ifndef FARWOLD_PROMPT_ENDPOINT_H
#define FARWOLD_PROMPT_ENDPOINT_H

#include "prompt/http.h"

enum { MOST_ROUNDS = 3 };

typedef struct endpoint {
    http_server http;
    const char *model; ///< NULL leaves the choice to the server.
} endpoint;

/// Starts with only `server` and `schema` set, and owns the schema.
typedef struct conversation {
    const endpoint *server;
    json_t *schema;
    json_t *messages;
    int rounds;
    unsigned refused; ///< The parameters that this server does not take.
    bool was_cut_off;
    char fault[400]; ///< Why the last reply was of no use.
} conversation;

void add_message(conversation *chat, const char *role, const char *content);

/// Asks for the next reply, and keeps it in the conversation.
/// @return false, having said why, if asking again is of no use. Otherwise `answer` is a JSON
/// object to be released, or NULL with a `fault`.
bool ask(conversation *chat, json_t **answer);

void conversation_release(conversation *chat);

/// It owns `inputs`.
/// @return A list with a vector for each input, or NULL, having said why.
json_t *ask_for_embeddings(const endpoint *server, json_t *inputs);

#endif
