// Adding a biome to a recipe, and removing one.
#include "export/values.h"
#include "prompt/compile.h"
#include "prompt/edit/changes.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/// It is deleted if it can be. If something names it, it only loses its ground; if it took what the
/// rules left, the biome before it takes over.
static bool remove_biome(editing *edit, const char *name) {
    for (int way = 0; way < 3; way++) {
        text made = copy_text(&edit->source);
        const span object = object_of_biome(&made, name);
        const bool has_rule = exists(member_of(&made, object, "when"));
        span earlier_rule = {0, 0};
        for (child each = {.parent = member_of(&made, root_of(&made), "biomes")};
             next_child(&made, &each) && each.value.start < object.start;) {
            earlier_rule = member_of(&made, each.value, "when");
        }
        if (way == 0) {
            remove_item(&made, list_of_biome(&made, name), object);
        } else {
            set_member(&made, object, has_rule ? "when" : "weight", has_rule ? "\"false\"" : "0");
        }
        if (way == 2 && exists(earlier_rule)) {
            replace_span(&made, earlier_rule, "\"true\"");
        }
        if (try_text(edit, made)) {
            return true;
        }
    }
    return false;
}

bool remove_subject(editing *edit, const char *subject) {
    bool *chosen = choose_subject(edit, &edit->now, subject);
    bool ok = true;
    // From the last, so that the indices of those before stay as they are.
    for (uint32_t n = fwl_world_count(edit->now.world, FWL_KIND_BIOME); n-- > 0;) {
        char *name = must_have(strdup(entry_name(edit->now.world, FWL_KIND_BIOME, n)));
        ok &= !chosen[n] || remove_biome(edit, name);
        free(name);
    }
    free(chosen);
    return ok;
}

static void append_to(text *source, const char *key, const char *empty, const text *lines) {
    if (!exists(member_of(source, root_of(source), key))) {
        text member = {0};
        text_add(&member, "  \"%s\": %s", key, empty);
        append_child(source, root_of(source), member.bytes);
        free(member.bytes);
    }
    append_child(source, member_of(source, root_of(source), key), lines->bytes);
}

/// Whether the recipe stands its weighted biomes on the fields that `prompt` and `continents` use.
static bool has_usual_fields(const text *source) {
    const span fields = member_of(source, root_of(source), "fields");
    return exists(member_of(source, fields, "land")) &&
           exists(member_of(source, fields, "coastal")) &&
           exists(member_of(source, fields, "inland"));
}

/// As an overlay, a biome fits any recipe: its own noise says where, and it rises from what is
/// there.
static void write_as_overlay(const editing *edit, const brief_biome *biome, double unit,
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

/// A biome's ground is the tile of its name.
static void add_tile(text *source, const brief_biome *biome) {
    const span tiles = member_of(source, root_of(source), "tiles");
    if (exists(tiles) && !exists(named_in(source, tiles, biome->name))) {
        text tile = {0};
        text_add(&tile, "    { \"name\": \"%s\", \"color\": \"%s\", \"sprite\": ", biome->name,
                 biome->color);
        text_add_string(&tile, biome->like ? biome->like->ground : "grass");
        text_add(&tile, " }");
        append_child(source, tiles, tile.bytes);
        free(tile.bytes);
    }
}

static text with_biome(const editing *edit, const brief_biome *biome) {
    const fwl_world_info *info = &edit->now.info;
    const double unit = fmin(fmax(info->largest_scale / 7000, 0.05), 1);
    const double height = biome->land.height / 100 * DEFAULT_AMPLITUDE *
                          (info->circumference > 0 ? height_unit(WORLD_RING) : unit);
    const double amplitude = info->amplitude != 0 ? info->amplitude : 1;
    const bool has_shapes =
        info->circumference == 0 && biome->like && biome->like->kind == PIECE_OVERLAY;
    const bool is_weighted =
        info->circumference > 0 || (!has_shapes && has_usual_fields(&edit->source));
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
        text_add(&entry, " }");
    } else if (is_weighted) {
        text_add(&entry, "\"weight\": 3,\n      \"height\": \"land + inland * ");
        add_relief_expression(&entry, biome->name, &biome->land, height / amplitude);
        text_add(&entry, "\" }");
    } else {
        write_as_overlay(edit, biome, unit, height, &fields, &entry);
    }
    text made = copy_text(&edit->source);
    if (fields.length > 0) {
        append_to(&made, "fields", "{\n  }", &fields);
    }
    append_to(&made, is_weighted ? "biomes" : "overlays", "[\n  ]", &entry);
    if (info->circumference == 0) {
        add_tile(&made, biome);
    }
    free(fields.bytes);
    free(entry.bytes);
    return made;
}

bool add_subject(editing *edit, const char *subject, double wanted) {
    brief plan = {.kind = edit->now.info.circumference > 0 ? WORLD_RING : WORLD_TERRAIN};
    const piece *like = choose_piece(edit->job->pieces, subject, plan.kind, "");
    brief_biome biome = {
        .share = wanted, .land = {FORM_ROLLING, 12, 500, 6, 47}, .color = "#9a9a70"};
    make_name(subject, biome.name);
    if (like) {
        biome = *add_piece_to(&plan, like, wanted);
        note(edit->job->used, "%s", like->name);
    }
    return biome.name[0] && try_text(edit, with_biome(edit, &biome));
}
