// Adding a biome to a recipe, and removing one.
#include "export/values.h"
#include "prompt/compile.h"
#include "prompt/edit/changes.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/// It is deleted if it can be. If something names it, it only loses its ground; if it took what the
/// rules left, the biome before it takes over.
static bool remove_biome(editor *edit, const char *name) {
    const node *object = object_of_biome(edit->root, name);
    const bool has_rule = member_of(object, "when") != NULL;
    const node *earlier = NULL;
    EACH_CHILD(each, member_of(edit->root, "biomes")) {
        earlier = object && each->start < object->start ? each : earlier;
    }
    for (int way = 0; way < 3; way++) {
        text made = copy_text(&edit->source);
        if (way == 0) {
            remove_child(&made, list_of_biome(edit->root, name), object);
        } else {
            set_member(&made, object, has_rule ? "when" : "weight", has_rule ? "\"false\"" : "0");
        }
        if (way == 2 && member_of(earlier, "when")) {
            set_member(&made, earlier, "when", "\"true\"");
        }
        if (try_text(edit, made)) {
            return true;
        }
    }
    return false;
}

bool remove_subject(editor *edit, const char *subject) {
    bool *chosen = choose_subject(edit, &edit->now, subject);
    bool ok = true;
    // From the last, so that the indices of those before stay as they are.
    for (uint32_t n = edit->now.biome_count; n-- > 0;) {
        char *name = check_alloc(strdup(entry_name(edit->now.world, FWL_KIND_BIOME, n)));
        ok &= !chosen[n] || remove_biome(edit, name);
        free(name);
    }
    free(chosen);
    return ok;
}

/// An expression for the weight of a subject's biomes.
static text sum_of_biomes(const editor *edit, const char *subject) {
    bool *chosen = choose_subject(edit, &edit->now, subject);
    text biomes = {0};
    for (uint32_t n = 0; n < edit->now.biome_count; n++) {
        if (chosen[n]) {
            text_add(&biomes, "%sbiome(%s)", biomes.length ? " + " : "",
                     entry_name(edit->now.world, FWL_KIND_BIOME, n));
        }
    }
    text_add(&biomes, biomes.length ? "" : "0");
    free(chosen);
    return biomes;
}

void confine_materials(editor *edit, const char *subject) {
    const text biomes = sum_of_biomes(edit, subject);
    for (uint32_t n = 0; n < fwl_world_count(edit->now.world, FWL_KIND_MATERIAL); n++) {
        const char *name = entry_name(edit->now.world, FWL_KIND_MATERIAL, n);
        const node *weight =
            member_of(named_in(member_of(edit->root, "materials"), name), "weight");
        if (weight && weight->text && !strstr(weight->text, "biome(") &&
            holds_phrase(name, subject)) {
            text confined = {0};
            text quoted = {0};
            text made = copy_text(&edit->source);
            text_add(&confined, "(%s) * (%s)", biomes.bytes, weight->text);
            text_add_string(&quoted, confined.bytes);
            replace_span(&made, (span){weight->start, weight->end}, quoted.bytes);
            try_text(edit, made);
            free(confined.bytes);
            free(quoted.bytes);
        }
    }
    free(biomes.bytes);
}

/// Whether the recipe stands its weighted biomes on the fields that `prompt` and `continents` use.
static bool has_usual_fields(const node *root) {
    const node *fields = member_of(root, "fields");
    return member_of(fields, "land") && member_of(fields, "coastal") && member_of(fields, "inland");
}

/// As an overlay, a biome fits any recipe: its own noise says where, and it rises from what is
/// there.
static void write_as_overlay(const editor *edit, const brief_biome *biome, double unit,
                             double height, text *fields, text *entry) {
    const char *name = biome->name;
    const bool has_shapes = biome->like && biome->like->kind == PIECE_OVERLAY;
    const double threshold = 1 - biome->share / 100;
    if (has_shapes) {
        add_overlay_fields(fields, biome, unit, 1, NULL);
        text_add(entry, "\"when\": \"%s_edge < 0 and water == 0\",\n", name);
    } else {
        text_add(fields,
                 ",\n    \"%s_extent\": { \"noise\": \"perlin\", \"scale\": %.0f, \"octaves\": 6, "
                 "\"range\": [0, 1], \"spread\": \"even\" }",
                 name, fmax(4000 * unit, 8));
        text_add(entry, "\"when\": \"%s_extent > %.3g and water == 0\",\n", name, threshold);
    }
    const double sea = edit->now.info.sea_level;
    text_add(entry, "      \"height\": \"height + smoothstep(%g, %g, height) * ", sea,
             sea + fmax(relief_of(&edit->now, NULL) / 25, 1e-3));
    if (has_shapes) {
        add_overlay_rise(entry, biome, unit, height);
    } else {
        text_add(entry, "smoothstep(%.3g, 1, %s_extent) * ", threshold, name);
        add_relief_expression(entry, name, &biome->land, height);
    }
    text_add(entry, "\" }");
}

static text with_biome(const editor *edit, const brief_biome *biome) {
    const fwl_world_info *info = &edit->now.info;
    const double unit = fmin(fmax(info->largest_scale / 7000, 0.05), 1);
    const double height = biome->land.height / 100 * DEFAULT_AMPLITUDE *
                          (info->circumference > 0 ? height_unit(WORLD_RING) : unit);
    const double amplitude = info->amplitude != 0 ? info->amplitude : 1;
    const bool has_shapes =
        info->circumference == 0 && biome->like && biome->like->kind == PIECE_OVERLAY;
    const bool is_weighted =
        info->circumference > 0 || (!has_shapes && has_usual_fields(edit->root));
    sections all = {0};
    text fields = {0};
    text entry = {0};
    text_add(&entry, "    ");
    add_description(&entry, biome);
    text_add(&entry, "    { \"name\": \"%s\", \"color\": \"%s\", ", biome->name, biome->color);
    if (info->circumference == 0 && !has_shapes) {
        text_add(&fields, "    \"%s_relief\": ", biome->name);
        add_relief_noise(&fields, &biome->land, unit);
    }
    if (info->circumference > 0) {
        text_add(&entry, "\"weight\": 1,\n      \"height\": ");
        add_midpoint(&entry, &biome->land, height / amplitude);
        add_topsoil(&entry, biome);
        text_add(&entry, "{ \"tile\": \"rock\" }] }");
        add_topsoil_tile(&all, biome);
    } else if (is_weighted) {
        text_add(&entry, "\"weight\": 3,\n      \"height\": \"land + inland * ");
        add_relief_expression(&entry, biome->name, &biome->land, height / amplitude);
        text_add(&entry, "\" }");
    } else {
        write_as_overlay(edit, biome, unit, height, &fields, &entry);
    }
    if (member_of(edit->root, "materials") && !object_of_biome(edit->root, biome->name)) {
        const brief plan = brief_of(edit, edit->asked);
        add_cover(edit, &all, &plan, biome);
    }
    text made = with_sections(edit, &all);
    if (fields.length > 0) {
        append_to(&made, "fields", "{}", &fields);
    }
    append_to(&made, is_weighted ? "biomes" : "overlays", "[]", &entry);
    const node *tiles = member_of(edit->root, "tiles");
    if (info->circumference == 0 && tiles && !named_in(tiles, biome->name) &&
        !member_of(edit->root, "materials")) {
        entry.length = 0;
        add_ground_tile(&entry, biome);
        append_to(&made, "tiles", "[]", &entry);
    }
    free(fields.bytes);
    free(entry.bytes);
    return made;
}

bool add_subject(editor *edit, const char *subject, double wanted) {
    const world_kind kind = edit->now.info.circumference > 0 ? WORLD_RING : WORLD_TERRAIN;
    const piece *like = choose_piece(edit->job->pieces, subject, kind, "");
    char name[NAME_BYTES];
    make_name(subject, name);
    brief_biome biome = make_biome(like ? like->name : name, like);
    biome.share = wanted;
    if (like) {
        note(edit->job->used, "%s", like->name);
    }
    return biome.name[0] && try_text(edit, with_biome(edit, &biome));
}

bool cover_subject(editor *edit, const char *subject, const char *covered) {
    const piece *like = choose_piece(edit->job->pieces, subject, WORLD_TERRAIN, "");
    if (!like || like->kind != PIECE_BIOME) {
        return false;
    }
    const brief plan = brief_of(edit, edit->asked);
    const brief_biome biome = make_added_biome(edit, like);
    text weights = sum_of_biomes(edit, covered);
    sections all = {0};
    text_add(next_entry(&all, SECTION_OVERLAYS, like->description),
             "{ \"name\": \"%s\", \"color\": \"%s\", \"when\": \"%s > 0.4\" }", biome.name,
             biome.color, weights.bytes);
    add_cover(edit, &all, &plan, &biome);
    free(weights.bytes);
    return try_text(edit, with_sections(edit, &all));
}
