// The parts of a JSON Schema that OpenAI, llama.cpp and Ollama all accept. Each owns what it is
// given.
#ifndef FARWOLD_PROMPT_SCHEMA_H
#define FARWOLD_PROMPT_SCHEMA_H

#include <jansson.h>

/// Every property is required and no other allowed, as OpenAI's strict mode needs.
json_t *strict_object(json_t *properties);

json_t *list_schema(json_t *properties, int least, int most);

/// `choices` ends with NULL.
json_t *choice_schema(const char *const *choices);

#endif
