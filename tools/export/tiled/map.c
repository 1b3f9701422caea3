// Tiled: a .tmj map for each tile of the export, and a .world that lays several side by side.
#include "export/tiled/tiled.h"

#include <stdlib.h>

enum { USUAL_SIDE = 512, RING_SIDE = 16384, HELD_BYTES = 12 << 20 };

static bool write_opening(const tiled_map *map) {
    const fwl_grid *grid = map->grid;
    fprintf(map->output,
            "{\"type\":\"map\",\"version\":\"1.10\",\"orientation\":\"orthogonal\","
            "\"renderorder\":\"right-down\",\"infinite\":false,\"width\":%u,\"height\":%u,"
            "\"tilewidth\":%d,\"tileheight\":%d,\"backgroundcolor\":\"%s\",\n\"properties\":",
            grid->columns, grid->rows, TILE_PIXELS, TILE_PIXELS,
            map->plan->info.circumference > 0 ? "#9cc8ee" : "#202428");
    json_t *place = json_pack("{so so si}", "fwl_x", json_of_number(grid_x(grid, 0)), "fwl_y",
                              json_of_number(grid_y(grid, 0)), "fwl_level", (int)grid->level);
    bool ok = json_write(tiled_properties(place), JSON_COMPACT, map->output);
    fputs(",\n\"tilesets\":[", map->output);
    ok = ok && json_write(tileset_describe(map->set), JSON_COMPACT, map->output);
    fputs("],\n\"layers\":[", map->output);
    return ok;
}

static fwl_status write_map(const export_plan *plan, fwl_context *context, const export_tile *tile,
                            FILE *output, fwl_error *error) {
    tileset set = tileset_of(plan->world);
    tiled_map map = {
        .plan = plan, .context = context, .grid = &tile->grid, .set = &set, .output = output};
    fwl_status status = set.kinds && write_opening(&map) ? write_tile_layers(&map, error)
                                                         : render_out_of_memory(error);
    status = status == FWL_OK ? write_object_layers(&map, error) : status;
    fprintf(output, "],\n\"nextlayerid\":%d,\"nextobjectid\":%d}\n", map.layer_count + 1,
            map.object_count + 1);
    free(set.kinds);
    return status;
}

static json_t *describe_world(const export_plan *plan) {
    json_t *maps = json_array();
    for (uint32_t i = 0; i < export_tile_count(plan); i++) {
        export_tile tile = export_tile_at(plan, i);
        maps = json_with_element(
            maps, json_pack("{ss si si si si}", "fileName",
                            export_file_name(plan->files, tile.suffix.text).text, "x",
                            (int)(tile.across * plan->tile_columns * TILE_PIXELS), "y",
                            (int)(tile.along * plan->tile_rows * TILE_PIXELS), "width",
                            (int)tile.grid.columns * TILE_PIXELS, "height",
                            (int)tile.grid.rows * TILE_PIXELS));
    }
    return json_pack("{ss so}", "type", "world", "maps", maps);
}

static fwl_status write_common(const export_plan *plan, uint32_t index, FILE *output,
                               fwl_error *error) {
    if (index > 0) {
        return json_write(describe_world(plan), JSON_COMPACT, output) ? FWL_OK
                                                                      : render_out_of_memory(error);
    }
    tileset set = tileset_of(plan->world);
    fwl_status status =
        set.kinds ? tileset_write_png(&set, output, error) : render_out_of_memory(error);
    free(set.kinds);
    return status;
}

static fwl_status lay_out(export_plan *plan, fwl_error *error) {
    const fwl_grid *grid = &plan->grid;
    if (grid->step != 1 || grid->x != floor(grid->x) || grid->y != floor(grid->y)) {
        return refuse(error, "a Tiled map has one tile to a unit, so it needs --step 1 and an area "
                             "that starts at whole numbers");
    }
    if (plan->tile_side > RING_SIDE) {
        return refuse(error, "the largest --tile for tiled is %d", RING_SIDE);
    }
    cut_tiles(plan, plan->info.circumference > 0 ? RING_SIDE : USUAL_SIDE);
    plan->origin[0] = grid->x;
    plan->origin[1] = grid->y + grid->rows;
    plan->held_bytes = HELD_BYTES;
    add_part(plan);
    add_file(plan, "map", "tmj", CONTENT_WHOLE);
    plan->common_files[plan->common_count++] = TILESET_FILE;
    if (plan->tile_columns < grid->columns || plan->tile_rows < grid->rows) {
        plan->common_files[plan->common_count++] = "map.world";
    }
    return FWL_OK;
}

static json_t *settings(const export_plan *plan) {
    return json_pack("{ss}", "Open", plan->common_count > 1 ? plan->common_files[1] : "map.tmj");
}

const export_target TILED_TARGET = {
    .name = "tiled",
    .axes = "right = x, down = -y, at 32 pixels a unit",
    .default_side = 256,
    .is_tile_map = true,
    .lay_out = lay_out,
    .settings = settings,
    .write_tile = write_map,
    .write_common = write_common,
};
