// Finding keys in their tables, and reading their values.
#include "recipe/keys.h"

#include "base/number.h"
#include "base/text.h"

// clang-format off
FWL_SECTION(fwl_recipe_section, "recipe",
    {"format", FWL_TAKES_WHOLE, FWL_KEY_REQUIRED, 1, FWL_FORMAT,
     .summary = "The version of the recipe format."},
    {"name", FWL_TAKES_TEXT, FWL_KEY_COSMETIC, .summary = "A title, for maps and menus."},
    {"description", FWL_TAKES_TEXT, FWL_KEY_COSMETIC, .summary = "What the world is like."},
    {"sea_level", FWL_TAKES_NUMBER, .fallback = "0", FWL_INTO(fwl_world_info, sea_level),
     .summary = "Ground below this height, after the amplitude, is under water."},
    {"$schema", FWL_TAKES_TEXT, FWL_KEY_COSMETIC, .summary = "Where an editor finds the output of `farwold schema`."});

FWL_SECTION(fwl_properties_section, "properties",
    {NULL, FWL_TAKES_NUMBER | FWL_TAKES_BOOLEAN | FWL_TAKES_TEXT,
     .summary = "The game's own data, such as a movement cost. The engine only carries it."});
// clang-format on

const fwl_key fwl_document_key = {"", FWL_TAKES_OBJECT, .section = &fwl_recipe_section};

bool fwl_next_key(fwl_key_iterator *iterator) {
    const uint32_t layer_count = iterator->grammar ? iterator->grammar->layer_count : 0;
    for (; iterator->source <= layer_count; iterator->source++, iterator->next = 0) {
        const fwl_section *source = iterator->source == 0
                                        ? iterator->section
                                        : &iterator->grammar->layers[iterator->source - 1];
        while (iterator->next < source->key_count) {
            const fwl_key *key = &source->keys[iterator->next++];
            if (iterator->source == 0 ||
                strcmp(key->in ? key->in : fwl_recipe_section.name, iterator->section->name) == 0) {
                iterator->key = *key;
                iterator->key.topologies = key->topologies ? key->topologies : source->topologies;
                iterator->key.refusal = key->refusal ? key->refusal : source->refusal;
                iterator->switch_key = source->switch_key;
                return true;
            }
        }
    }
    return false;
}

bool fwl_find_key(fwl_key_iterator *iterator, const char *name) {
    while (fwl_next_key(iterator)) {
        if (!iterator->key.name || strcmp(iterator->key.name, name) == 0) {
            return true;
        }
    }
    return false;
}

/// Whether the object has the section's first key, with its one choice if it has just one. A choice
/// in capitals counts, so that the message is about the capitals.
static bool is_of_section(const fwl_section *section, const fwl_json *object) {
    const fwl_key *key = &section->keys[0];
    const fwl_json *value = fwl_member(object, key->name);
    if (value && key->choices && !key->choices[1]) {
        return value->type == FWL_JSON_STRING &&
               fwl_is_word_in_any_case(value->text, strlen(value->text), key->choices[0]);
    }
    return value != NULL;
}

const fwl_section *fwl_section_of(const fwl_key *key, const fwl_json *object) {
    for (size_t n = 0; n < FWL_MAX_OTHER_SECTIONS && key->other_sections[n]; n++) {
        if (is_of_section(key->other_sections[n], object)) {
            return key->other_sections[n];
        }
    }
    return key->section;
}

fwl_interval fwl_range_of(const fwl_json *value) {
    return value->type == FWL_JSON_ARRAY
               ? (fwl_interval){value->first->number, value->first->next->number}
               : (fwl_interval){value->number, value->number};
}

static fwl_interval choice_of(const fwl_key *key, const char *text, size_t length) {
    uint32_t index = 0;
    while (strncmp(key->choices[index], text, length) != 0 || key->choices[index][length]) {
        index++;
        FWL_ASSERT(key->choices[index]);
    }
    return (fwl_interval){index, index};
}

static double signed_number(const char *text) {
    double number = *text == 't';
    fwl_parse_number(text + (*text == '-'), &number);
    return *text == '-' ? -number : number;
}

static fwl_interval default_of(const fwl_key *key) {
    const char *text = key->fallback;
    if (key->choices) {
        return choice_of(key, text + 1, strlen(text) - 2);
    }
    return *text == '['
               ? (fwl_interval){signed_number(text + 1), signed_number(strchr(text, ' ') + 1)}
               : (fwl_interval){signed_number(text), signed_number(text)};
}

void fwl_read_keys(const fwl_section *section, const fwl_json *object, void *plan) {
    for (const fwl_key *key = section->keys; key < section->keys + section->key_count; key++) {
        const fwl_json *member = key->size > 0 ? fwl_member(object, key->name) : NULL;
        if (key->size == 0 || (!member && !key->fallback)) {
            continue;
        }
        const fwl_interval range = !member ? default_of(key)
                                   : key->choices
                                       ? choice_of(key, member->text, strlen(member->text))
                                       : fwl_range_of(member);
        void *target = (char *)plan + key->offset;
        if (key->size == sizeof(bool)) {
            *(bool *)target = range.low != 0;
        } else if (key->size == sizeof(uint32_t)) {
            FWL_ASSERT((key->choices || key->takes == FWL_TAKES_WHOLE) && range.low >= 0);
            memcpy(target, &(uint32_t){(uint32_t)range.low}, key->size);
        } else {
            FWL_ASSERT(key->size == sizeof range || range.low == range.high);
            memcpy(target, &range, key->size);
        }
    }
}
