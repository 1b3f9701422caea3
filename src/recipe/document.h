// A recipe as a tree of JSON values, each with its place in the text.
#ifndef FWL_RECIPE_DOCUMENT_H
#define FWL_RECIPE_DOCUMENT_H

#include <farwold/farwold.h>

#include <stdbool.h>
#include <stddef.h>
#include <string.h>

typedef struct fwl_place {
    uint32_t line;
    uint32_t column; ///< In characters.
} fwl_place;

typedef enum fwl_json_type {
    FWL_JSON_NULL = FWL_SYNTAX_NULL,
    FWL_JSON_BOOLEAN = FWL_SYNTAX_BOOLEAN,
    FWL_JSON_NUMBER = FWL_SYNTAX_NUMBER,
    FWL_JSON_STRING = FWL_SYNTAX_STRING,
    FWL_JSON_ARRAY = FWL_SYNTAX_ARRAY,
    FWL_JSON_OBJECT = FWL_SYNTAX_OBJECT,
} fwl_json_type;

typedef struct fwl_json {
    fwl_json_type type;
    uint32_t index; ///< Among its parent's children.
    uint32_t count; ///< Of its own children.
    fwl_place place;
    fwl_place key_place;
    const char *key;                      ///< NULL unless it is a member of an object.
    const char *text;                     ///< A string's value.
    const char *source;                   ///< Where it starts in the recipe's text.
    const char *end, *key_source, *comma; ///< There too. The last two may be NULL.
    double number;                        ///< Within FWL_LIMIT. true is 1.
    const struct fwl_json *parent;
    const struct fwl_json *first;
    const struct fwl_json *next;
} fwl_json;

/// @return NULL if `object` is NULL, is no object, or lacks the key.
static inline const fwl_json *fwl_member(const fwl_json *object, const char *key) {
    if (!object || object->type != FWL_JSON_OBJECT) {
        return NULL;
    }
    const fwl_json *member = object->first;
    while (member && strcmp(member->key, key) != 0) {
        member = member->next;
    }
    return member;
}

static inline uint32_t fwl_count(const fwl_json *value) {
    return value ? value->count : 0;
}

static inline const fwl_json *fwl_first(const fwl_json *value) {
    return value ? value->first : NULL;
}

/// Loops over the members or items of a value that may be NULL.
#define FWL_EACH(item, list)                                                                       \
    for (const fwl_json *(item) = fwl_first(list); (item); (item) = (item)->next)

#endif
