// The table of keys as a JSON Schema (draft 7). The table's texts hold no quote or backslash.
#include "recipe/schema.h"

#include "base/number.h"

enum { MOST_SECTIONS = 128 };

static void write_number_type(fwl_writer *writer, const fwl_key *key) {
    fwl_write(writer, "{\"type\": \"%s\"",
              key->takes & (FWL_TAKES_WHOLE | FWL_TAKES_POINT) ? "integer" : "number");
    if (key->maximum != 0) {
        fwl_write(writer, ", \"minimum\": %s, \"maximum\": %s",
                  fwl_format_number(key->minimum).text, fwl_format_number(key->maximum).text);
    }
    fwl_write(writer, "}");
}

static void write_text_type(fwl_writer *writer, const fwl_key *key) {
    fwl_write(writer, "{\"type\": \"string\"");
    for (const char *const *choice = key->choices; choice && *choice; choice++) {
        fwl_write(writer, "%s\"%s\"%s", choice == key->choices ? ", \"enum\": [" : ", ", *choice,
                  choice[1] ? "" : "]");
    }
    fwl_write(writer, "}");
}

static void write_numbers_type(fwl_writer *writer, const fwl_key *key, const char *title,
                               int count) {
    fwl_write(writer,
              "{\"title\": \"%s\", \"type\": \"array\", \"minItems\": %d, \"maxItems\": %d, "
              "\"items\": ",
              title, count, count);
    write_number_type(writer, key);
    fwl_write(writer, "}");
}

static void write_reference(fwl_writer *writer, const fwl_section *section) {
    fwl_write(writer, "{\"$ref\": \"#/definitions/%s\"}", section->name);
}

static void write_type(fwl_writer *writer, const fwl_key *key, uint32_t takes) {
    if (takes == FWL_TAKES_NUMBER || takes == FWL_TAKES_WHOLE) {
        write_number_type(writer, key);
    } else if (takes == FWL_TAKES_BOOLEAN) {
        fwl_write(writer, "{\"type\": \"boolean\"}");
    } else if (takes == FWL_TAKES_TEXT) {
        write_text_type(writer, key);
    } else if (takes == FWL_TAKES_EXPRESSION) {
        fwl_write(writer, "{\"title\": \"expression\", \"type\": \"string\"}");
    } else if (takes == FWL_TAKES_RANGE) {
        write_numbers_type(writer, key, "[low, high]", 2);
    } else if (takes == FWL_TAKES_AREA) {
        write_numbers_type(writer, key, "[x, y, width, height]", 4);
    } else if (takes == FWL_TAKES_POINT) {
        write_numbers_type(writer, key, "[x, y]", 2);
    } else if (takes == FWL_TAKES_POINTS) {
        fwl_write(writer, "{\"type\": \"array\", \"items\": ");
        write_numbers_type(writer, key, "[x, y]", 2);
        fwl_write(writer, "}");
    } else if (takes == FWL_TAKES_TEXTS) {
        fwl_write(writer, "{\"type\": \"array\", \"items\": {\"type\": \"string\"}}");
    } else if (takes == FWL_TAKES_LIST) {
        fwl_write(writer, "{\"type\": \"array\", \"items\": ");
        write_reference(writer, key->section);
        fwl_write(writer, "}");
    } else {
        write_reference(writer, key->section);
        for (size_t n = 0; n < FWL_MAX_OTHER_SECTIONS && key->other_sections[n]; n++) {
            fwl_write(writer, ", ");
            write_reference(writer, key->other_sections[n]);
        }
    }
}

static void write_key(fwl_writer *writer, const fwl_key *key) {
    fwl_write(writer, "{\n          \"description\": \"%s\",\n", key->summary);
    if (key->fallback) {
        fwl_write(writer, "          \"default\": %s,\n", key->fallback);
    }
    for (const fwl_topology *const *each = fwl_topologies; *each && key->topologies; each++) {
        if (!(key->topologies & (*each)->kind)) {
            fwl_write(writer, "          \"x-not-on-%s\": true,\n", (*each)->name);
        }
    }
    fwl_write(writer, "          \"anyOf\": [");
    for (uint32_t bit = 0; key->takes >> bit; bit++) {
        if (key->takes >> bit & 1) {
            write_type(writer, key, 1U << bit);
            fwl_write(writer, key->takes >> bit == 1 ? "]" : ", ");
        }
    }
    fwl_write(writer, "\n        }");
}

static void write_section(fwl_writer *writer, const fwl_grammar *grammar,
                          const fwl_section *section) {
    fwl_write(writer, "    \"%s\": {\n      \"type\": \"object\",\n", section->name);
    if (!section->keys[0].name) {
        fwl_write(writer, "      \"additionalProperties\": ");
        write_key(writer, &section->keys[0]);
        fwl_write(writer, "\n    }");
        return;
    }
    fwl_write(writer, "      \"additionalProperties\": false,\n      \"required\": [");
    const char *joint = "";
    FWL_EACH_KEY(each, grammar, section) {
        if (each.key.flags & FWL_KEY_REQUIRED) {
            fwl_write(writer, "%s\"%s\"", joint, each.key.name);
            joint = ", ";
        }
    }
    joint = "],\n      \"properties\": {";
    FWL_EACH_KEY(each, grammar, section) {
        fwl_write(writer, "%s\n        \"%s\": ", joint, each.key.name);
        write_key(writer, &each.key);
        joint = ",";
    }
    fwl_write(writer, "\n      }\n    }");
}

/// @return The list's new length. `section` may be NULL, or in it already.
static size_t add_section(const fwl_section **sections, size_t count, const fwl_section *section) {
    size_t at = 0;
    while (at < count && sections[at] != section) {
        at++;
    }
    FWL_ASSERT(at < MOST_SECTIONS);
    sections[at] = section;
    return count + (section && at == count);
}

void fwl_write_schema(fwl_writer *writer, const fwl_grammar *grammar) {
    fwl_write(writer,
              "  \"$schema\": \"http://json-schema.org/draft-07/schema#\",\n"
              "  \"title\": \"Farwold recipe\",\n"
              "  \"allowComments\": true,\n  \"allowTrailingCommas\": true,\n  \"allOf\": [");
    write_reference(writer, &fwl_recipe_section);
    fwl_write(writer, "],\n  \"definitions\": {\n");
    const fwl_section *sections[MOST_SECTIONS] = {&fwl_recipe_section};
    for (size_t n = 0, count = 1; n < count; n++) {
        FWL_EACH_KEY(each, grammar, sections[n]) {
            count = add_section(sections, count, each.key.section);
            for (size_t other = 0; other < FWL_MAX_OTHER_SECTIONS; other++) {
                count = add_section(sections, count, each.key.other_sections[other]);
            }
        }
        write_section(writer, grammar, sections[n]);
        fwl_write(writer, n + 1 < count ? ",\n" : "\n  }");
    }
}
