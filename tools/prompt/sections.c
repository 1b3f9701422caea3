// Gathering entries, and writing pieces' fragments as text.
#include "prompt/sections.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

const char *const SECTION_KEYS[] = {"fields",     "biomes", "overlays",  "materials", "tiles",
                                    "structures", "roads",  "resources", "ores"};

text *next_entry(sections *all, section key, const char *comment) {
    text *into = &all->entries[key];
    text_add(into, "%s    ", into->length ? ",\n" : "");
    if (comment) {
        text_add(into, "// ");
        text_add_comment(into, comment);
        text_add(into, "\n    ");
    }
    return into;
}

bool has_entry(const sections *all, section key, const char *name) {
    text start = {0};
    text_add(&start, key == SECTION_FIELDS ? "    \"%s\":" : "    { \"name\": \"%s\"", name);
    const bool found = all->entries[key].bytes && strstr(all->entries[key].bytes, start.bytes);
    free(start.bytes);
    return found;
}

/// Adds an expression for a coordinate along `way`, in shares of the reach.
static void add_axis(text *into, double way_x, double way_y, double reach) {
    if (way_x != 0 && way_y != 0) {
        text_add(into, "(%sx %c y) / %.0f", way_x < 0 ? "-" : "", way_y < 0 ? '-' : '+',
                 reach / fabs(way_x));
    } else {
        text_add(into, "%s%c / %.0f", way_x + way_y < 0 ? "-" : "", way_x != 0 ? 'x' : 'y', reach);
    }
}

static text filled(const char *pattern, const binding *bound) {
    text made = {0};
    text_add(&made, "%s", "");
    for (const char *at = pattern; *at; at++) {
        const double *facing = bound->owner ? bound->owner->facing : (double[]){0, 1};
        if (*at != '$') {
            text_append(&made, at, 1);
        } else if (at[1] == 'i' && at[2] == 'n') {
            text_add(&made, "%s", bound->before ? bound->before : "0");
            at += 2;
        } else if (at[1] == 'r' || at[1] == 'h') {
            text_add(&made, "%.4g", *++at == 'r' ? bound->radius : bound->rise);
        } else if (at[1] == 'x' || at[1] == 'y') {
            const bool is_x = *++at == 'x';
            add_axis(&made, facing[is_x], is_x ? -facing[0] : facing[1], fmax(bound->reach, 1));
        } else {
            text_add(&made, "%s", bound->name);
        }
    }
    return made;
}

static void add_filled(text *into, const char *pattern, const binding *bound) {
    const text made = filled(pattern, bound);
    text_add_string(into, made.bytes);
    free(made.bytes);
}

/// A piece's points are in shares of the reach, about the copy's position.
static void add_point(text *into, const json_t *point, const binding *bound) {
    const double x = json_number_value(json_array_get(point, 0)) * bound->reach;
    const double y = json_number_value(json_array_get(point, 1)) * bound->reach;
    const double *at = bound->owner->at[bound->nth];
    const double *facing = bound->owner->facing;
    text_add(into, "[%ld, %ld]", 10 * lround((at[0] + x * facing[1] + y * facing[0]) / 10),
             10 * lround((at[1] - x * facing[0] + y * facing[1]) / 10));
}

static void add_member(text *into, const char *key, json_t *value, const binding *bound) {
    add_filled(into, key, bound);
    text_add(into, ": ");
    if (bound->owner && strcmp(key, "at") == 0) {
        add_point(into, value, bound);
    } else if (bound->owner && strcmp(key, "path") == 0) {
        for (size_t n = 0; n < json_array_size(value); n++) {
            text_add(into, n ? ", " : "[");
            add_point(into, json_array_get(value, n), bound);
        }
        text_add(into, "]");
    } else if (bound->stretch > 0 && json_is_number(value) && is_one_of(key, "scale|amount|warp")) {
        text_add(into, "%.0f", fmax(json_number_value(value) * bound->stretch, 1));
    } else {
        add_fragment(into, value, bound);
    }
}

void add_members(text *into, json_t *object, const binding *bound) {
    enum { LONG_LINE = 80 };
    const char *key = NULL;
    json_t *value = NULL;
    json_object_foreach(object, key, value) {
        const char *line = strrchr(into->bytes, '\n');
        text_add(into, strlen(line ? line : into->bytes) > LONG_LINE ? ",\n      " : ", ");
        add_member(into, key, value, bound);
    }
}

void add_fragment(text *into, json_t *value, const binding *bound) {
    if (json_is_string(value)) {
        add_filled(into, json_string_value(value), bound);
    } else if (json_is_array(value)) {
        text_add(into, "[");
        for (size_t n = 0; n < json_array_size(value); n++) {
            json_t *item = json_array_get(value, n);
            text_add(into, "%s%s", n ? "," : "",
                     json_is_object(item) ? "\n        "
                     : n                  ? " "
                                          : "");
            add_fragment(into, item, bound);
        }
        text_add(into, "]");
    } else if (json_is_object(value)) {
        text_add(into, "{");
        for (void *at = json_object_iter(value); at; at = json_object_iter_next(value, at)) {
            text_add(into, at == json_object_iter(value) ? " " : ", ");
            add_member(into, json_object_iter_key(at), json_object_iter_value(at), bound);
        }
        text_add(into, " }");
    } else if (json_is_number(value)) {
        text_add(into, "%g", json_number_value(value));
    } else {
        text_add(into, json_is_true(value) ? "true" : json_is_false(value) ? "false" : "null");
    }
}

/// The field `$` of a formation with several copies is the distance to the nearest. Some are
/// smaller.
static void add_copies(sections *all, json_t *outline, const binding *bound, const char *comment) {
    static const char *const factors[] = {"", "1.2 * ", "1.1 * ", "1.35 * "};
    binding copy = *bound;
    text nearest = {0};
    for (copy.nth = 0; copy.nth < bound->owner->count; copy.nth++) {
        text *into = next_entry(all, SECTION_FIELDS, copy.nth ? NULL : comment);
        text_add(into, "\"%s_%d\": ", bound->name, copy.nth + 1);
        add_fragment(into, outline, &copy);
        text_add(&nearest, "%s%s%s_%d", copy.nth ? ", " : "", factors[copy.nth % 4], bound->name,
                 copy.nth + 1);
    }
    text_add(next_entry(all, SECTION_FIELDS, NULL), "\"%s\": \"min(%s)\"", bound->name,
             nearest.bytes);
    free(nearest.bytes);
}

void add_fragments(sections *all, section key, const piece *each, const binding *bound) {
    json_t *fragments = json_object_get(each->recipe, SECTION_KEYS[key]);
    const char *comment = bound->owner ? each->description : NULL;
    const char *name = NULL;
    json_t *value = NULL;
    json_object_foreach(fragments, name, value) {
        if (strcmp(name, "$") == 0 && bound->owner && bound->owner->count > 1) {
            add_copies(all, value, bound, comment);
        } else {
            add_member(next_entry(all, key, comment), name, value, bound);
        }
        comment = NULL;
    }
    for (size_t n = 0; n < json_array_size(fragments); n++) {
        value = json_array_get(fragments, n);
        name = json_string_value(json_object_get(value, "name"));
        if (!name || !has_entry(all, key, name)) {
            add_fragment(
                next_entry(all, key, NULL), value,
                &(binding){.name = bound->name, .radius = bound->radius, .rise = bound->rise});
        }
    }
}

void write_sections(const sections *all, section first, section last, text *recipe) {
    for (section key = first; key <= last; key++) {
        const char *brackets = key == SECTION_FIELDS ? "{}" : "[]";
        if (all->entries[key].length > 0) {
            text_add(recipe, ",\n  \"%s\": %c\n%s\n  %c", SECTION_KEYS[key], brackets[0],
                     all->entries[key].bytes, brackets[1]);
        }
    }
}

void write_caves(const sections *all, text *recipe) {
    const text *ores = &all->entries[SECTION_ORES];
    if (all->caves.length > 0) {
        text_add(recipe, ",\n  \"caves\": { %s%s%s%s }", all->caves.bytes,
                 ores->length ? ", \"ores\": [\n" : "", ores->length ? ores->bytes : "",
                 ores->length ? "\n  ]" : "");
    }
}

void sections_release(sections *all) {
    for (size_t n = 0; n < SECTION_COUNT; n++) {
        free(all->entries[n].bytes);
    }
    free(all->caves.bytes);
    free(all->more.bytes);
}
