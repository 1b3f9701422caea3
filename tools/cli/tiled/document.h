// Reads any of Tiled's files, in XML or JSON, into the shape of its JSON format.
#ifndef FARWOLD_CLI_TILED_DOCUMENT_H
#define FARWOLD_CLI_TILED_DOCUMENT_H

#include "export/values.h"

/// From XML, numbers and truths stay text, and the root's "type" is its element's name.
/// @return NULL, having said why, if the bytes are neither. `name` is for that message.
json_t *document_parse(const char *name, const char *bytes, size_t length);

/// The same for a file, which it protects from being written over.
/// @param owner The file that names it, for messages. May be NULL.
json_t *document_read(const char *path, const char *owner);

/// NULL if the member is absent, empty or not text.
const char *text_in(const json_t *object, const char *key);

/// A number, a truth or text that spells a number; or else NaN.
double number_from(const json_t *value);

double number_in(const json_t *object, const char *key, double fallback);

/// The text for a tileset_file, to be freed.
char *tileset_text(json_t *document);

#endif
