// Posting JSON to the user's endpoint, with bounded retries.
#include "prompt/http.h"

#include <curl/curl.h>

#include <stdlib.h>
#include <string.h>
#include <time.h>

/// The waits double, so a busy server gets half a minute in all, in which to load its model.
enum { BUSY_ATTEMPTS = 7, DROPPED_ATTEMPTS = 3, FIRST_WAIT_MS = 500 };
enum { LONGEST_WAIT_SECONDS = 30, CONNECT_SECONDS = 15 };

/// Anything shorter is a placeholder, such as local servers take, and would blot out plain words.
enum { SHORTEST_SECRET = 6 };

typedef struct download {
    text body;
    size_t most_bytes;
    bool is_oversized;
    double asked_ms; ///< By `retry-after-ms`; 0 for none.
} download;

/// @return How many bytes at `at` spell the key, plainly or with JSON's escapes; or 0.
static size_t spelling_of(const char *key, const char *at) {
    const char *start = at;
    for (; *key; key++) {
        char escape[8];
        const size_t length = (size_t)snprintf(escape, sizeof escape, "\\u%04x", *key & 0xFF);
        if (strncasecmp(at, escape, length) == 0) {
            at += length;
        } else if (at[0] == '\\' && at[1] == *key && strchr("\"\\/", *key)) {
            at += 2;
        } else if (strncasecmp(at, key, 1) == 0) {
            at++;
        } else {
            return 0;
        }
    }
    return (size_t)(at - start);
}

void hide_key(const http_server *server, char *said) {
    const bool is_secret = server->key && strlen(server->key) >= SHORTEST_SECRET;
    for (char *at = said; is_secret && *at; at++) {
        memset(at, '*', spelling_of(server->key, at));
    }
}

static char *part_of(CURLU *url, CURLUPart part) {
    char *found = NULL;
    char *copy =
        curl_url_get(url, part, &found, 0) == CURLUE_OK ? check_alloc(strdup(found)) : NULL;
    curl_free(found);
    return copy;
}

/// By the host that libcurl will connect to, whole, so that no name passes by how it starts.
static bool is_loopback(CURLU *url) {
    char *host = part_of(url, CURLUPART_HOST);
    if (!host) {
        return false;
    }
    bool is_address = strncmp(host, "127.", 4) == 0;
    const char *at = host + (is_address ? 3 : 0);
    for (int part = 0; is_address && part < 3; part++) {
        const size_t digits = *at == '.' ? strspn(at + 1, "0123456789") : 0;
        // Anything else, such as 127.0.0.256 or 127.0.0.09, would be looked up as a name.
        is_address = digits > 0 && strtoul(at + 1, NULL, 10) < 256 && (digits == 1 || at[1] != '0');
        at += digits + (digits > 0);
    }
    const bool found =
        (is_address && !*at) || strcasecmp(host, "localhost") == 0 || strcmp(host, "[::1]") == 0;
    free(host);
    return found;
}

static void cut_ending(char *path, const char *ending) {
    const size_t length = strlen(path);
    if (length >= strlen(ending) && strcmp(path + length - strlen(ending), ending) == 0) {
        path[length - strlen(ending)] = 0;
    }
}

static bool read_url(CURLU *url, http_server *server) {
    char *scheme = part_of(url, CURLUPART_SCHEME);
    char *path = part_of(url, CURLUPART_PATH);
    const bool is_web =
        scheme && path && (strcmp(scheme, "http") == 0 || strcmp(scheme, "https") == 0);
    if (is_web) {
        cut_ending(path, "/");
        cut_ending(path, "/chat/completions");
        cut_ending(path, "/embeddings");
        server->query = part_of(url, CURLUPART_QUERY);
        curl_url_set(url, CURLUPART_PATH, path[0] ? path : "/v1", 0);
        curl_url_set(url, CURLUPART_QUERY, NULL, 0);
        curl_url_set(url, CURLUPART_FRAGMENT, NULL, 0);
        server->base = check_alloc(part_of(url, CURLUPART_URL));
        curl_url_set(url, CURLUPART_USER, NULL, 0);
        curl_url_set(url, CURLUPART_PASSWORD, NULL, 0);
        server->shown = check_alloc(part_of(url, CURLUPART_URL));
        hide_key(server, server->shown);
    }
    free(scheme);
    free(path);
    return is_web;
}

bool http_open(const char *url, const char *key, long timeout_seconds, http_server *server) {
    *server = (http_server){.key = key, .timeout_seconds = timeout_seconds};
    for (const char *at = key; at && *at; at++) {
        if ((unsigned char)*at <= ' ' || (unsigned char)*at >= 0x7F) {
            return fail("OPENAI_API_KEY holds a space, a line break or a character outside ASCII; "
                        "set it to the key alone");
        }
    }
    // Only the parsed host can tell what is loopback, so no scheme is first taken as https.
    const size_t scheme_length =
        strspn(url, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ");
    const bool has_scheme = strncmp(url + scheme_length, ":/", 2) == 0;
    text whole = {0};
    text_add(&whole, "%s%s", has_scheme ? "" : "https://", url);
    CURLU *parsed = check_alloc(curl_url());
    bool ok = curl_url_set(parsed, CURLUPART_URL, whole.bytes, 0) == CURLUE_OK;
    server->is_loopback = ok && is_loopback(parsed);
    if (server->is_loopback && !has_scheme) {
        curl_url_set(parsed, CURLUPART_SCHEME, "http", 0);
    }
    server->was_made_secure = !server->is_loopback && !has_scheme;
    ok = ok && read_url(parsed, server);
    curl_url_cleanup(parsed);
    free(whole.bytes);
    return ok ||
           fail("the endpoint is not an http or https address, such as http://localhost:8080/v1");
}

void http_release(http_server *server) {
    free(server->base);
    free(server->shown);
    free(server->query);
}

static size_t receive(char *bytes, size_t size, size_t count, void *user) {
    download *into = user;
    into->is_oversized = into->body.length + size * count > into->most_bytes;
    if (into->is_oversized) {
        return 0;
    }
    text_append(&into->body, bytes, size * count);
    return size * count;
}

static size_t receive_header(const char *line, size_t size, size_t count, void *user) {
    static const char name[] = "retry-after-ms:";
    char copy[64] = "";
    memcpy(copy, line, size * count < sizeof copy ? size * count : sizeof copy - 1);
    if (strncasecmp(copy, name, strlen(name)) == 0) {
        ((download *)user)->asked_ms = strtod(copy + strlen(name), NULL);
    }
    return size * count;
}

static void read_reply(const http_server *server, const download *got, http_reply *reply) {
    const char *bytes = got->body.bytes ? got->body.bytes : "";
    reply->body = json_loadb(bytes, got->body.length, JSON_ALLOW_NUL, NULL);
    const json_t *error = json_object_get(reply->body, "error");
    const char *message =
        json_string_value(json_is_object(error) ? json_object_get(error, "message") : error);
    char *copy = check_alloc(strdup(message ? message : bytes));
    hide_key(server, copy);
    snprintf(reply->excerpt, sizeof reply->excerpt, "%s", copy);
    free(copy);
}

static bool explain(const http_server *server, CURLcode code, const download *got) {
    if (got->is_oversized) {
        return fail("the reply from %s is too large: over %zu MiB", server->shown,
                    got->most_bytes >> 20);
    }
    if (code == CURLE_OPERATION_TIMEDOUT) {
        return fail("%s timed out; if the model is only slow, raise --timeout from %ld seconds",
                    server->shown, server->timeout_seconds);
    }
    if (code == CURLE_COULDNT_CONNECT) {
        return fail("cannot connect to %s: the connection was refused or has no route; is the "
                    "server running?",
                    server->shown);
    }
    if (code == CURLE_SSL_CONNECT_ERROR && server->was_made_secure) {
        return fail("no secure connection to %s; if the server has no TLS, and the request and any "
                    "key may travel in the clear, write http:// before its address",
                    server->shown);
    }
    return fail("no whole reply from %s: %s", server->shown, curl_easy_strerror(code));
}

/// @return How many milliseconds to wait before another try, or -1 for none.
static long wait_before_retry(CURL *curl, CURLcode code, const http_reply *reply, double asked_ms,
                              int attempt) {
    const long status = reply->status;
    const bool was_dropped = code == CURLE_PARTIAL_FILE || code == CURLE_GOT_NOTHING ||
                             code == CURLE_RECV_ERROR || code == CURLE_SEND_ERROR;
    const char *error_code =
        json_string_value(json_object_get(json_object_get(reply->body, "error"), "code"));
    const bool is_busy = code == CURLE_OK &&
                         (status == 408 || status == 409 || status == 429 || status >= 500) &&
                         !(error_code && strcmp(error_code, "insufficient_quota") == 0);
    curl_off_t asked = 0;
    curl_easy_getinfo(curl, CURLINFO_RETRY_AFTER, &asked);
    asked_ms = asked_ms > 0 ? asked_ms : 1000 * (double)asked;
    if (is_busy && asked_ms > 1000 * LONGEST_WAIT_SECONDS) {
        print_line(stderr, "farwold: the server asks for a wait of %.6g seconds; try again then",
                   asked_ms / 1000);
        return -1;
    }
    if (attempt >= (is_busy ? BUSY_ATTEMPTS : was_dropped ? DROPPED_ATTEMPTS : 1)) {
        return -1;
    }
    return asked_ms > 0 && is_busy ? (long)asked_ms : (long)FIRST_WAIT_MS << (attempt - 1);
}

static bool perform(const http_server *server, CURL *curl, size_t most_bytes, http_reply *reply) {
    for (int attempt = 1;; attempt++) {
        download got = {.most_bytes = most_bytes};
        curl_easy_setopt(curl, CURLOPT_WRITEDATA, &got);
        curl_easy_setopt(curl, CURLOPT_HEADERDATA, &got);
        const CURLcode code = curl_easy_perform(curl);
        *reply = (http_reply){0};
        if (code == CURLE_OK) {
            curl_easy_getinfo(curl, CURLINFO_RESPONSE_CODE, &reply->status);
            read_reply(server, &got, reply);
        }
        free(got.body.bytes);
        const long wait = wait_before_retry(curl, code, reply, got.asked_ms, attempt);
        if (wait < 0) {
            return code == CURLE_OK || explain(server, code, &got);
        }
        json_decref(reply->body);
        print_line(stderr, "farwold: %s %s; trying again in %.1f s", server->shown,
                   code == CURLE_OK ? "is busy or failing" : "broke off", (double)wait / 1000);
        nanosleep(&(struct timespec){wait / 1000, wait % 1000 * 1000000}, NULL);
    }
}

bool http_post(const http_server *server, const char *path, const json_t *request,
               size_t most_bytes, http_reply *reply) {
    text url = {0};
    text authorization = {0};
    text_add(&url, "%s%s%s%s", server->base, path, server->query ? "?" : "",
             server->query ? server->query : "");
    text_add(&authorization, "Authorization: Bearer %s", server->key ? server->key : "");
    struct curl_slist *headers =
        check_alloc(curl_slist_append(NULL, "Content-Type: application/json"));
    headers = check_alloc(curl_slist_append(headers, "Expect:"));
    headers = server->key ? check_alloc(curl_slist_append(headers, authorization.bytes)) : headers;
    char *body = check_alloc(json_dumps(request, JSON_COMPACT));
    CURL *curl = check_alloc(curl_easy_init());
    curl_easy_setopt(curl, CURLOPT_URL, url.bytes);
    curl_easy_setopt(curl, CURLOPT_HTTPHEADER, headers);
    curl_easy_setopt(curl, CURLOPT_POSTFIELDS, body);
    curl_easy_setopt(curl, CURLOPT_WRITEFUNCTION, receive);
    curl_easy_setopt(curl, CURLOPT_HEADERFUNCTION, receive_header);
    curl_easy_setopt(curl, CURLOPT_TIMEOUT, server->timeout_seconds);
    curl_easy_setopt(curl, CURLOPT_CONNECTTIMEOUT, (long)CONNECT_SECONDS);
    curl_easy_setopt(curl, CURLOPT_NOSIGNAL, 1L);
    // Or Windows would refuse a certificate that names no revocation list, as a private one may.
    curl_easy_setopt(curl, CURLOPT_SSL_OPTIONS, (long)CURLSSLOPT_REVOKE_BEST_EFFORT);
    if (server->is_loopback) {
        // A proxy that the environment names would carry the key off this machine.
        curl_easy_setopt(curl, CURLOPT_PROXY, "");
    }
    const bool ok = perform(server, curl, most_bytes, reply);
    curl_easy_cleanup(curl);
    curl_slist_free_all(headers);
    free(body);
    free(url.bytes);
    free(authorization.bytes);
    return ok;
}
