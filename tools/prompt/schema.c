// The parts of a JSON Schema that OpenAI, llama.cpp and Ollama all accept.
#include "prompt/schema.h"

#include "prompt/text.h"

json_t *strict_object(json_t *properties) {
    json_t *required = check_alloc(json_array());
    for (void *at = json_object_iter(properties); at; at = json_object_iter_next(properties, at)) {
        json_array_append_new(required, json_string(json_object_iter_key(at)));
    }
    return check_alloc(json_pack("{s:s, s:o, s:o, s:b}", "type", "object", "properties", properties,
                                 "required", required, "additionalProperties", 0));
}

json_t *choice_schema(const char *const *choices) {
    json_t *list = check_alloc(json_array());
    for (; *choices; choices++) {
        json_array_append_new(list, json_string(*choices));
    }
    return json_pack("{s:s, s:o}", "type", "string", "enum", list);
}

json_t *list_schema(json_t *properties, int least, int most) {
    return json_pack("{s:s, s:o, s:i, s:i}", "type", "array", "items", strict_object(properties),
                     "minItems", least, "maxItems", most);
}
