// Reads Tiled's JSON with jansson, and its XML with expat. web/src/files/tiled.ts does the same for
// tilesets in a browser.
#include "cli/tiled/document.h"

#include "cli/inputs.h"
#include "common/message.h"
#include "platform/files.h"
#include "prompt/text.h"

#include <expat.h>

#include <errno.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { DEEPEST_NESTING = 64, MOST_MIB = 16 };

/// Where an element goes in its parent. One that is not listed is a member of its own name.
typedef struct element_rule {
    const char *name;
    const char *list; ///< NULL if it only wraps others, which then belong to its parent.
    const char *type;
} element_rule;

static const element_rule RULES[] = {
    {"properties", NULL, NULL},
    {"wangsets", NULL, NULL},
    {"terraintypes", NULL, NULL},
    {"data", NULL, NULL},
    {"image", NULL, NULL},
    {"property", "properties", NULL},
    {"tileset", "tilesets", NULL},
    {"tile", "tiles", NULL},
    {"terrain", "terrains", NULL},
    {"wangset", "wangsets", NULL},
    {"wangcolor", "colors", NULL},
    {"wangtile", "wangtiles", NULL},
    {"chunk", "chunks", NULL},
    {"object", "objects", NULL},
    {"layer", "layers", "tilelayer"},
    {"objectgroup", "layers", "objectgroup"},
    {"imagelayer", "layers", "imagelayer"},
    {"group", "layers", "group"},
};

typedef struct xml_reader {
    XML_Parser parser;
    json_t *open[DEEPEST_NESTING]; ///< The first is the root, which owns the rest.
    int depth;
    text content; ///< Since the last tag.
    size_t capacity;
    bool is_too_deep;
} xml_reader;

static void put_member(json_t *object, const char *key, json_t *value) {
    check_alloc(json_object_set_new(object, key, value) == 0 ? object : NULL);
}

static const char *attribute_key(const char *element, const char *name) {
    static const char *const of_image[][2] = {{"source", "image"},
                                              {"width", "imagewidth"},
                                              {"height", "imageheight"},
                                              {"trans", "transparentcolor"}};
    for (size_t i = 0; strcmp(element, "image") == 0 && i < sizeof of_image / sizeof *of_image;
         i++) {
        name = strcmp(name, of_image[i][0]) == 0 ? of_image[i][1] : name;
    }
    return name;
}

static json_t *add_element(json_t *parent, const char *name) {
    const element_rule *rule = RULES;
    while (rule < RULES + sizeof RULES / sizeof *RULES && strcmp(rule->name, name) != 0) {
        rule++;
    }
    if (rule == RULES + sizeof RULES / sizeof *RULES) {
        put_member(parent, name, json_object());
        return json_object_get(parent, name);
    }
    if (!rule->list) {
        return parent;
    }
    if (!json_is_array(json_object_get(parent, rule->list))) {
        put_member(parent, rule->list, json_array());
    }
    json_t *own = check_alloc(json_pack("{ss*}", "type", rule->type));
    check_alloc(json_array_append_new(json_object_get(parent, rule->list), own) == 0 ? own : NULL);
    return own;
}

static void start_element(void *user, const char *name, const char **attributes) {
    xml_reader *reader = user;
    if (reader->depth == DEEPEST_NESTING) {
        reader->is_too_deep = true;
        XML_StopParser(reader->parser, XML_FALSE);
        return;
    }
    json_t *own = reader->depth ? add_element(reader->open[reader->depth - 1], name)
                                : check_alloc(json_pack("{ss}", "type", name));
    reader->open[reader->depth++] = own;
    for (; *attributes; attributes += 2) {
        put_member(own, attribute_key(name, attributes[0]), json_string(attributes[1]));
    }
    reader->content.length = 0;
}

static void end_element(void *user, const char *name) {
    xml_reader *reader = user;
    if (reader->is_too_deep) {
        return;
    }
    json_t *own = reader->open[--reader->depth];
    const bool is_data = strcmp(name, "data") == 0 || strcmp(name, "chunk") == 0;
    const char *key = is_data ? "data" : strcmp(name, "property") == 0 ? "value" : NULL;
    if (key && reader->content.length > 0 && !json_object_get(own, key)) {
        put_member(own, key, json_stringn(reader->content.bytes, reader->content.length));
    }
    reader->content.length = 0;
}

static void add_content(void *user, const char *bytes, int length) {
    xml_reader *reader = user;
    const size_t needed = reader->content.length + (size_t)length;
    if (needed > reader->capacity) {
        reader->capacity = 2 * needed;
        reader->content.bytes = check_alloc(realloc(reader->content.bytes, reader->capacity));
    }
    memcpy(reader->content.bytes + reader->content.length, bytes, (size_t)length);
    reader->content.length = needed;
}

static json_t *parse_xml(const char *name, const char *bytes, size_t length) {
    xml_reader reader = {.parser = check_alloc(XML_ParserCreate(NULL))};
    XML_SetUserData(reader.parser, &reader);
    XML_SetElementHandler(reader.parser, start_element, end_element);
    XML_SetCharacterDataHandler(reader.parser, add_content);
    if (XML_Parse(reader.parser, bytes, (int)length, XML_TRUE) != XML_STATUS_OK) {
        fail("%s:%lu:%lu: this is not Tiled's XML or JSON: %s", name,
             (unsigned long)XML_GetCurrentLineNumber(reader.parser),
             (unsigned long)XML_GetCurrentColumnNumber(reader.parser) + 1,
             reader.is_too_deep ? "elements are nested over 64 deep"
                                : XML_ErrorString(XML_GetErrorCode(reader.parser)));
        json_decref(reader.open[0]);
        reader.open[0] = NULL;
    }
    XML_ParserFree(reader.parser);
    free(reader.content.bytes);
    return reader.open[0];
}

json_t *document_parse(const char *name, const char *bytes, size_t length) {
    static const char mark[] = "\xEF\xBB\xBF";
    size_t start =
        length >= strlen(mark) && memcmp(bytes, mark, strlen(mark)) == 0 ? strlen(mark) : 0;
    const size_t unmarked = start;
    // Blanks, and in UTF-16 its zeros and its mark.
    while (start < length && strchr(" \t\r\n\xFE\xFF", bytes[start])) {
        start++;
    }
    if (start == length || bytes[start] != '{') {
        return parse_xml(name, bytes, length);
    }
    if (memchr(bytes, 0, length < 4 ? length : 4)) {
        fail("%s is in UTF-16, and Tiled's JSON is UTF-8; save it as that", name);
        return NULL;
    }
    json_error_t fault;
    json_t *document = json_loadb(bytes + unmarked, length - unmarked, 0, &fault);
    if (!document) {
        fail("%s:%d:%d: this is not valid JSON: %s", name, fault.line, fault.column, fault.text);
    }
    return document;
}

json_t *document_read(const char *path, const char *owner) {
    FILE *file = open_input(path);
    if (!file) {
        fail("cannot read %s%s%s%s: %s", path, owner ? ", which " : "", owner ? owner : "",
             owner ? " names" : "", strerror(errno));
        return NULL;
    }
    const size_t most = (size_t)MOST_MIB << 20;
    char *bytes = check_alloc(malloc(most + 1));
    const size_t length = fread(bytes, 1, most + 1, file);
    const bool ok = (!ferror(file) || fail("cannot read %s: %s", path, strerror(errno))) &&
                    (length <= most || fail("%s is over the limit of %d MiB", path, MOST_MIB)) &&
                    protect_input(path);
    json_t *document = ok ? document_parse(path, bytes, length) : NULL;
    free(bytes);
    fclose(file);
    return document;
}

const char *text_in(const json_t *object, const char *key) {
    const char *value = json_string_value(json_object_get(object, key));
    return value && value[0] ? value : NULL;
}

double number_from(const json_t *value) {
    const char *digits = json_string_value(value);
    if (!digits) {
        return json_is_number(value)    ? json_number_value(value)
               : json_is_boolean(value) ? (double)json_is_true(value)
                                        : NAN;
    }
    char *end = NULL;
    const double number = strtod(digits, &end);
    return end > digits && !*end ? number : NAN;
}

double number_in(const json_t *object, const char *key, double fallback) {
    const json_t *value = json_object_get(object, key);
    return value ? number_from(value) : fallback;
}

// Collision shapes can be most of a file.
char *tileset_text(json_t *document) {
    const json_t *tiles = json_object_get(document, "tiles");
    for (size_t i = 0; i < json_array_size(tiles); i++) {
        json_object_del(json_array_get(tiles, i), "objectgroup");
        json_object_del(json_array_get(tiles, i), "layers");
        json_object_del(json_array_get(tiles, i), "animation");
    }
    return check_alloc(json_dumps(document, JSON_COMPACT | JSON_ENCODE_ANY));
}
