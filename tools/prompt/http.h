// Posting JSON to the user's endpoint, with bounded retries.
#ifndef FARWOLD_PROMPT_HTTP_H
#define FARWOLD_PROMPT_HTTP_H

#include "prompt/text.h"

#include <jansson.h>

typedef struct http_server {
    char *base;      ///< Up to and including /v1.
    char *shown;     ///< Without any password or query.
    char *query;     ///< May be NULL.
    const char *key; ///< May be NULL.
    long timeout_seconds;
    bool is_loopback;
    bool was_made_secure; ///< The address had no scheme, and was given https.
} http_server;

/// An address with no scheme is https, unless its host is loopback.
/// Release the server even after a failure.
bool http_open(const char *url, const char *key, long timeout_seconds, http_server *server);

void http_release(http_server *server);

typedef struct http_reply {
    long status;
    json_t *body;      ///< NULL unless it is JSON.
    char excerpt[400]; ///< Of its error message or its text, without the key.
} http_reply;

/// Retries while the server is busy. Redirects are not followed, so the key goes nowhere else.
/// @return false, having said why, if no reply came. Release `reply->body` otherwise.
bool http_post(const http_server *server, const char *path, const json_t *request,
               size_t most_bytes, http_reply *reply);

/// Overwrites each copy of the key. Every text from a server goes through this.
void hide_key(const http_server *server, char *said);

#endif
