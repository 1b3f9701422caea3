// Describes an export in JSON.
#include "export/instances.h"

#include <inttypes.h>

static json_t *describe_file(const export_plan *plan, const export_file *file) {
    static const char *const holds[] = {
        [CONTENT_RAW_HEIGHTS] = "heights", [CONTENT_HEIGHTS] = "heights",
        [CONTENT_WATER] = "water",         [CONTENT_WEIGHT] = "weights",
        [CONTENT_SPLAT] = "weights",       [CONTENT_COLORS] = "colors",
        [CONTENT_RIVERS] = "rivers",       [CONTENT_ROADS] = "roads",
        [CONTENT_WHOLE] = "scene",         [CONTENT_RAW_SURFACE] = "water_surface",
        [CONTENT_INSTANCES] = "instances"};
    json_t *entry = json_pack("{ss ss}", "name", export_file_name(file, "{tile}").text, "holds",
                              holds[file->content]);
    if (file->content != CONTENT_WEIGHT && file->content != CONTENT_SPLAT) {
        return entry;
    }
    uint32_t end = smaller_of(file->layer + (file->content == CONTENT_SPLAT ? SPLAT_CHANNELS : 1),
                              plan->layer_count);
    json_t *layers = json_array();
    for (uint32_t i = file->layer; i < end; i++) {
        layers = json_with_element(layers, json_of_name(plan->world, plan->layer_kind, i));
    }
    return json_with_members(entry, json_pack("{so}", export_layers_key(plan), layers));
}

static json_t *describe_grid(const fwl_grid *grid) {
    const double area[4] = {grid_x(grid, 0), grid_y(grid, 0), grid->columns * grid->step,
                            grid->rows * grid->step};
    return json_pack("{so si si}", "area", json_of_bounds(area), "columns", (int)grid->columns,
                     "rows", (int)grid->rows);
}

static json_t *describe_tile(const export_plan *plan, uint32_t index) {
    export_tile tile = export_tile_at(plan, index);
    json_t *entry =
        json_with_members(json_pack("{ss}", "tile", tile.suffix.text), describe_grid(&tile.grid));
    if (!plan->target->tile_settings) {
        return entry;
    }
    return json_with_members(entry,
                             json_pack("{so}", "import", plan->target->tile_settings(plan, &tile)));
}

static json_t *describe_colors(const fwl_world *world, fwl_kind kind) {
    json_t *all = json_array();
    for (uint32_t i = 0; i < fwl_world_count(world, kind); i++) {
        fwl_entry entry = world_entry(world, kind, i);
        all = json_with_element(all, json_pack("{so so}", "name", json_of_text(entry.name), "color",
                                               json_sprintf("#%06x", entry.color)));
    }
    return all;
}

static json_t *describe_instances(const export_plan *plan) {
    if (!export_takes_instances(plan->target)) {
        return json_object();
    }
    json_t *more = plan->target->has_nodes
                       ? json_pack("{si}", "nodes", (int)plan->nodes)
                       : json_pack("{so}", "models", instances_describe_models(plan));
    return json_with_members(
        json_pack("{ss}", "instances", EXPORT_INSTANCES_NAMES[plan->instances]), more);
}

static json_t *describe_contents(const export_plan *plan) {
    json_t *files = json_array();
    for (uint32_t i = 0; i < plan->file_count; i++) {
        files = json_with_element(files, describe_file(plan, &plan->files[i]));
    }
    json_t *tiles = json_array();
    for (uint32_t i = 0; i < export_tile_count(plan); i++) {
        tiles = json_with_element(tiles, describe_tile(plan, i));
    }
    return json_with_members(describe_instances(plan),
                             json_pack("{so so so so}", "biomes",
                                       describe_colors(plan->world, FWL_KIND_BIOME), "materials",
                                       describe_colors(plan->world, FWL_KIND_MATERIAL), "files",
                                       files, "tiles", tiles));
}

static json_t *describe_heights(const export_plan *plan) {
    if (!plan->target->height_steps) {
        return json_null();
    }
    return json_pack("{so so sf}", "min", json_of_number(plan->heights[0]), "max",
                     json_of_number(plan->heights[1]), "step",
                     height_span(plan) / plan->target->height_steps);
}

// The seed is a string because many JSON readers keep only 53 bits of a number.
json_t *export_manifest(const export_plan *plan) {
    const export_target *target = plan->target;
    json_t *manifest = json_pack("{ss ss so so}", "version", fwl_version(), "target", target->name,
                                 "seed", json_sprintf("%" PRIu64, plan->info.seed), "fingerprint",
                                 json_sprintf("%016" PRIx64, plan->info.fingerprint));
    manifest = json_with_members(manifest, describe_grid(&plan->grid));
    json_t *layout = json_pack(
        "{so si sb s[ii] so so ss so so}", "step", json_of_number(plan->grid.step), "level",
        (int)plan->grid.level, "approximate", (plan->grid.flags & FWL_GRID_APPROXIMATE) != 0,
        "tile_size", (int)plan->tile_columns, (int)plan->tile_rows, "height",
        describe_heights(plan), "sea_level", json_of_number(plan->info.sea_level), "axes",
        target->axes, "origin", json_of_pair(plan->origin[0], plan->origin[1]), "import",
        target->settings ? target->settings(plan) : json_object());
    manifest = json_with_members(json_with_members(manifest, layout), describe_contents(plan));
    if (!plan->tileset) {
        return manifest;
    }
    const int *cell = plan->tileset->cell;
    return json_with_members(
        manifest, json_pack("{so so}", "axes",
                            json_sprintf(cell[0] == cell[1] ? "%s, at %d pixels a unit"
                                                            : "%s, at %d x %d pixels a unit",
                                         target->axes, cell[0], cell[1]),
                            "placeholders", export_describe_placeholders(plan->tileset)));
}
