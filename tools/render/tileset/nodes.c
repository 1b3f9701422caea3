// Reads values from the syntax trees of recipes and tilesets, and reports what is wrong with them.
#include "render/tileset/model.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

const fwl_syntax_node *node_at(const fwl_syntax_node *object, const char *key) {
    EACH_NODE(member, object) {
        if (member->key && strcmp(member->key, key) == 0) {
            return member;
        }
    }
    return NULL;
}

const char *text_at(const fwl_syntax_node *object, const char *key) {
    const fwl_syntax_node *member = node_at(object, key);
    return member && member->text && member->text[0] ? member->text : NULL;
}

double number_of(const fwl_syntax_node *value) {
    if (!value->text) {
        const bool fits = value->type == FWL_SYNTAX_NUMBER || value->type == FWL_SYNTAX_BOOLEAN;
        return fits ? value->number : NAN;
    }
    char *end = NULL;
    const double number = strtod(value->text, &end);
    return end > value->text && !*end ? number : NAN;
}

double number_at(const fwl_syntax_node *object, const char *key, double fallback) {
    const fwl_syntax_node *member = node_at(object, key);
    return member ? number_of(member) : fallback;
}

static int folded(char byte) {
    if (byte == ' ' || byte == '-') {
        return '_';
    }
    return byte >= 'A' && byte <= 'Z' ? byte - 'A' + 'a' : byte;
}

bool names_agree(const char *a, const char *b) {
    if (!a || !b) {
        return false;
    }
    a += strspn(a, " ");
    b += strspn(b, " ");
    while (*a && folded(*a) == folded(*b)) {
        a++;
        b++;
    }
    return !a[strspn(a, " ")] && !b[strspn(b, " ")];
}

fwl_status tileset_fault(fwl_error *error, const char *const *texts) {
    *error = (fwl_error){.status = FWL_ERROR_ARGUMENT};
    for (size_t length = 0; *texts; length = strlen(error->message)) {
        snprintf(error->message + length, sizeof error->message - length, "%s", *texts++);
    }
    snprintf(error->cause, sizeof error->cause, "%.*s", (int)sizeof error->cause - 1,
             error->message);
    return FWL_ERROR_ARGUMENT;
}

void *list_grown(void *list, uint32_t count, size_t element_bytes) {
    return count & (count - 1) ? list
                               : realloc(list, (count ? 2 * (size_t)count : 1) * element_bytes);
}
