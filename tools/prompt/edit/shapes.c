// Making land higher, rougher or broader, through the noise that is a biome's own.
#include "export/values.h"
#include "prompt/edit/changes.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static span fields_of(const text *source) {
    return member_of(source, root_of(source), "fields");
}

static size_t uses_within(const text *source, span value, span key) {
    char *expression = string_at(source, value);
    const size_t count =
        expression ? count_uses(expression, source->bytes + key.start, key.end - key.start) : 0;
    free(expression);
    return count;
}

/// Whether a field is noise that no other biome's height and no rule uses directly.
static bool is_own_noise(const text *source, const child *field, span height) {
    size_t others = 0;
    for (child each = {.parent = member_of(source, root_of(source), "biomes")};
         next_child(source, &each);) {
        const span other = member_of(source, each.value, "height");
        others += uses_within(source, member_of(source, each.value, "when"), field->key) +
                  (other.start == height.start ? 0 : uses_within(source, other, field->key));
    }
    return others == 0 && uses_within(source, height, field->key) > 0 &&
           exists(member_of(source, field->value, "noise"));
}

static void reshape_noise(text *source, span noise, const change *wanted) {
    char gain[32];
    if (wanted->of == ASPECT_SIZE) {
        scale_numbers(source, member_of(source, noise, "scale"), wanted->factor);
    } else if (wanted->of == ASPECT_ROUGHNESS) {
        const double old = number_at(source, member_of(source, noise, "gain"), 0.5);
        snprintf(gain, sizeof gain, "%.2f", fmin(old * wanted->factor, fmax(old, 0.8)));
        set_member(source, noise, "gain", gain);
    } else if (exists(member_of(source, noise, "displacement"))) {
        scale_numbers(source, member_of(source, noise, "displacement"), wanted->factor);
    } else {
        snprintf(gain, sizeof gain, "[%.4g, %.4g]", -wanted->factor, wanted->factor);
        const span range = member_of(source, noise, "range");
        exists(range) ? scale_numbers(source, range, wanted->factor)
                      : set_member(source, noise, "range", gain);
    }
}

/// Multiplies the term of a sum that holds the biome's own noise, or else, with `may_wrap`, all of
/// it.
static void scale_expression(text *source, span height, bool may_wrap, double factor) {
    const char *bytes = source->bytes;
    char prefix[40];
    size_t start = height.start + 1;
    int depth = 0;
    for (size_t at = start; at < height.end; at++) {
        depth += (bytes[at] == '(') - (bytes[at] == ')');
        if (at + 1 < height.end && (depth > 0 || strncmp(bytes + at, " + ", 3) != 0)) {
            continue;
        }
        char *term = must_have(strndup(bytes + start, at - start));
        bool is_own = false;
        for (child each = {.parent = fields_of(source)}; next_child(source, &each);) {
            is_own |= count_uses(term, bytes + each.key.start, each.key.end - each.key.start) > 0 &&
                      is_own_noise(source, &each, height);
        }
        free(term);
        if (is_own && start > height.start + 1) {
            snprintf(prefix, sizeof prefix, "%.3g * ", factor);
            replace_span(source, (span){start, start}, prefix);
            return;
        }
        may_wrap |= is_own;
        start = at + 3;
    }
    if (may_wrap) {
        snprintf(prefix, sizeof prefix, "%.3g * (", factor);
        replace_span(source, (span){height.end - 1, height.end - 1}, ")");
        replace_span(source, (span){height.start + 1, height.start + 1}, prefix);
    }
}

/// Reshapes every field that is noise; with `height`, only those that are its own.
static void reshape_fields(text *source, const char *biome, const change *wanted) {
    size_t done = 0;
    for (bool has_more = true; has_more; done++) {
        const span height =
            biome ? member_of(source, object_of_biome(source, biome), "height") : (span){0, 0};
        child each = {.parent = fields_of(source)};
        for (size_t n = 0; n <= done && has_more; n++) {
            has_more = next_child(source, &each);
        }
        // Evenly spread noise draws borders, whose roughness is not the land's.
        const bool is_of_land =
            wanted->of == ASPECT_SIZE || !exists(member_of(source, each.value, "spread"));
        if (has_more && (biome ? is_own_noise(source, &each, height)
                               : is_of_land && exists(member_of(source, each.value, "noise")))) {
            reshape_noise(source, each.value, wanted);
        }
    }
}

static void reshape_biome(const editing *edit, const fwl_entry *biome, const change *wanted,
                          bool with_fields, text *source) {
    const span height = member_of(source, object_of_biome(source, biome->name), "height");
    if (!exists(height)) {
        return;
    }
    if (source->bytes[height.start] == '{') {
        reshape_noise(source, height, wanted);
    } else if (wanted->of != ASPECT_HEIGHT) {
        if (with_fields) {
            reshape_fields(source, biome->name, wanted);
        }
    } else if (is_number_at(source, height)) {
        scale_numbers(source, height, wanted->factor);
    } else {
        // Across a hard border, scaling a shared height would raise a wall.
        const bool joins = edit->now.info.blend_radius > 0 || edit->now.info.circumference > 0;
        scale_expression(source, height, joins && !(biome->flags & FWL_ENTRY_OVERLAY),
                         wanted->factor);
    }
}

bool change_shape(editing *edit, const change *wanted) {
    const bool is_all = is_everything(wanted->subject);
    bool *chosen = choose_subject(edit, &edit->now, wanted->subject);
    text made = copy_text(&edit->source);
    if (is_all && wanted->of == ASPECT_HEIGHT) {
        char amplitude[32];
        snprintf(amplitude, sizeof amplitude, "%.4g", edit->now.info.amplitude * wanted->factor);
        set_member(&made, root_of(&made), "amplitude", amplitude);
        if (edit->now.info.sea_level != 0) {
            scale_numbers(&made, member_of(&made, root_of(&made), "sea_level"), wanted->factor);
        }
    } else {
        for (uint32_t n = 0; n < fwl_world_count(edit->now.world, FWL_KIND_BIOME); n++) {
            const fwl_entry biome = world_entry(edit->now.world, FWL_KIND_BIOME, n);
            if (chosen[n]) {
                reshape_biome(edit, &biome, wanted, !is_all, &made);
            }
        }
    }
    if (is_all && wanted->of != ASPECT_HEIGHT) {
        reshape_fields(&made, NULL, wanted);
    }
    free(chosen);
    if (strcmp(made.bytes, edit->source.bytes) == 0) {
        free(made.bytes);
        return false;
    }
    return try_text(edit, made);
}
