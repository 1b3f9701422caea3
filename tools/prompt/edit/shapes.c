// Making land higher, rougher or broader, through the noise that is a biome's own.
#include "export/values.h"
#include "platform/text.h"
#include "prompt/edit/changes.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/// Whether a field is noise that no other biome's height and no rule uses directly.
static bool is_own_noise(const node *root, const node *field, const node *biome) {
    bool is_shared = false;
    EACH_CHILD(each, member_of(root, "biomes")) {
        is_shared |= uses_field(string_in(each, "when"), field->key) ||
                     (each != biome && uses_field(string_in(each, "height"), field->key));
    }
    return !is_shared && uses_field(string_in(biome, "height"), field->key) &&
           member_of(field, "noise");
}

static void reshape_noise(text *source, const node *noise, const change *wanted) {
    const node *gain = member_of(noise, "gain");
    const node *displacement = member_of(noise, "displacement");
    const node *extent = displacement ? displacement : member_of(noise, "range");
    if (wanted->of == ASPECT_SIZE) {
        scale_numbers(source, member_of(noise, "scale"), wanted->factor);
    } else if (wanted->of == ASPECT_ROUGHNESS) {
        const double old = is_number(gain) ? gain->number : 0.5;
        set_member(source, noise, "gain", "%.2f", fmin(old * wanted->factor, fmax(old, 0.8)));
    } else if (extent) {
        scale_numbers(source, extent, wanted->factor);
    } else {
        set_member(source, noise, "range", "[%.4g, %.4g]", -wanted->factor, wanted->factor);
    }
}

/// Multiplies the term of a sum that holds the biome's own noise, or else, with `may_wrap`, all of
/// it. Under landforms such noise is only detail, so then all of it comes first.
static void scale_expression(text *source, const node *root, const node *biome, bool may_wrap,
                             double factor) {
    const node *value = member_of(biome, "height");
    const span height = {value->start, value->end};
    const char *bytes = source->bytes;
    char prefix[40];
    size_t start = height.start + 1;
    int depth = 0;
    const bool wraps = may_wrap && member_of(root, "landforms");
    for (size_t at = start; !wraps && at < height.end; at++) {
        depth += (bytes[at] == '(') - (bytes[at] == ')');
        if (at + 1 < height.end && (depth > 0 || strncmp(bytes + at, " + ", 3) != 0)) {
            continue;
        }
        char *term = check_alloc(copy_prefix(bytes + start, at - start));
        bool is_own = false;
        EACH_CHILD(field, member_of(root, "fields")) {
            is_own |= uses_field(term, field->key) && is_own_noise(root, field, biome);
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

/// Reshapes each field from `field` on that is noise; with `biome`, only those that are its own.
static void reshape_fields(text *source, const node *root, const node *field, const node *biome,
                           const change *wanted) {
    if (!field) {
        return;
    }
    reshape_fields(source, root, field->next, biome, wanted);
    // Evenly spread noise draws borders, whose roughness is not the land's.
    const bool is_of_land = wanted->of == ASPECT_SIZE || !member_of(field, "spread");
    if (biome ? is_own_noise(root, field, biome) : is_of_land && member_of(field, "noise")) {
        reshape_noise(source, field, wanted);
    }
}

static void reshape_biome(const editor *edit, const fwl_entry *entry, const change *wanted,
                          text *source) {
    node *root = NULL;
    parse_source(source, &root);
    const node *biome = object_of_biome(root, entry->name);
    const node *height = member_of(biome, "height");
    if (height && height->type == FWL_SYNTAX_OBJECT) {
        reshape_noise(source, height, wanted);
    } else if (height && wanted->of != ASPECT_HEIGHT) {
        if (!is_everything(wanted->subject)) {
            reshape_fields(source, root, first_child(member_of(root, "fields")), biome, wanted);
        }
    } else if (height && height->text) {
        // Across a hard border, scaling a shared height would raise a wall.
        const bool joins = edit->now.info.blend_radius > 0 || edit->now.info.circumference > 0;
        scale_expression(source, root, biome, joins && !(entry->flags & FWL_ENTRY_OVERLAY),
                         wanted->factor);
    } else {
        scale_numbers(source, height, wanted->factor);
    }
    fwl_syntax_destroy(root);
}

bool change_shape(editor *edit, const change *wanted) {
    const bool is_all = is_everything(wanted->subject);
    const bool scales_world = is_all && wanted->of == ASPECT_HEIGHT;
    bool *chosen = choose_subject(edit, &edit->now, wanted->subject);
    text made = copy_text(&edit->source);
    if (scales_world) {
        set_member(&made, edit->root, "amplitude", "%.4g",
                   edit->now.info.amplitude * wanted->factor);
    }
    for (uint32_t n = 0; !scales_world && n < edit->now.biome_count; n++) {
        const fwl_entry biome = world_entry(edit->now.world, FWL_KIND_BIOME, n);
        if (chosen[n]) {
            reshape_biome(edit, &biome, wanted, &made);
        }
    }
    node *root = NULL;
    parse_source(&made, &root);
    if (scales_world && edit->now.info.sea_level != 0) {
        scale_numbers(&made, member_of(root, "sea_level"), wanted->factor);
    } else if (is_all && !scales_world) {
        reshape_fields(&made, root, first_child(member_of(root, "fields")), NULL, wanted);
    }
    fwl_syntax_destroy(root);
    free(chosen);
    if (strcmp(made.bytes, edit->source.bytes) == 0) {
        free(made.bytes);
        return false;
    }
    return try_text(edit, made);
}
