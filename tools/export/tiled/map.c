// Tiled: a .tmj map for each tile of the export, and a .world that lays several side by side.
#include "export/tiled/tiled.h"

#include <stdlib.h>

#define WORLD_FILE "map.world"

enum { USUAL_SIDE = 512, RING_SIDE = 16384, HELD_BYTES = 12 << 20, WANG_BYTES_A_COLUMN = 3072 };

static bool write_opening(const tiled_map *map) {
    const fwl_grid *grid = map->grid;
    fprintf(map->output,
            "{\"type\":\"map\",\"version\":\"1.10\",\"orientation\":\"orthogonal\","
            "\"renderorder\":\"right-down\",\"infinite\":false,\"width\":%u,\"height\":%u,"
            "\"tilewidth\":%d,\"tileheight\":%d,\"backgroundcolor\":\"#%06x\",\n\"properties\":",
            grid->columns, grid->rows, map->cell[0], map->cell[1],
            tileset_background(map->plan->world));
    json_t *place = json_pack("{so so si}", "fwl_x", json_of_number(grid_x(grid, 0)), "fwl_y",
                              json_of_number(grid_y(grid, 0)), "fwl_level", (int)grid->level);
    bool ok = json_write(tiled_properties(place), JSON_COMPACT, map->output);
    fputs(",\n\"tilesets\":", map->output);
    ok = ok && json_write(describe_tilesets(map->plan), JSON_COMPACT, map->output);
    fputs(",\n\"layers\":[", map->output);
    return ok;
}

static fwl_status write_map(const export_plan *plan, fwl_context *context, const export_tile *tile,
                            FILE *output, fwl_error *error) {
    tiled_map map = {.plan = plan,
                     .context = context,
                     .grid = &tile->grid,
                     .cell = plan->tileset->cell,
                     .output = output};
    fwl_status status =
        write_opening(&map) ? write_tile_layers(&map, error) : render_out_of_memory(error);
    status = status == FWL_OK ? write_object_layers(&map, error) : status;
    fprintf(output, "],\n\"nextlayerid\":%d,\"nextobjectid\":%d}\n", map.layer_count + 1,
            map.object_count + 1);
    return status;
}

static json_t *describe_world(const export_plan *plan) {
    const json_int_t across = plan->tileset->cell[0];
    const json_int_t down = plan->tileset->cell[1];
    json_t *maps = json_array();
    for (uint32_t i = 0; i < export_tile_count(plan); i++) {
        export_tile tile = export_tile_at(plan, i);
        maps = json_with_element(
            maps, json_pack("{ss sI sI sI sI}", "fileName",
                            export_file_name(plan->files, tile.suffix.text).text, "x",
                            across * tile.across * plan->tile_columns, "y",
                            down * tile.along * plan->tile_rows, "width",
                            across * tile.grid.columns, "height", down * tile.grid.rows));
    }
    return json_pack("{ss so}", "type", "world", "maps", maps);
}

static bool has_world_file(const export_plan *plan) {
    return plan->tile_columns < plan->grid.columns || plan->tile_rows < plan->grid.rows;
}

static fwl_status write_common(const export_plan *plan, uint32_t index, FILE *output,
                               fwl_error *error) {
    if (!has_world_file(plan) || index + 1 < plan->common_count) {
        return write_placeholder(plan->tileset, index, output, error);
    }
    return json_write(describe_world(plan), JSON_COMPACT, output) ? FWL_OK
                                                                  : render_out_of_memory(error);
}

static fwl_status list_common_files(export_plan *plan, fwl_error *error) {
    const tileset *set = plan->tileset;
    plan->common_files = calloc(set->picture_count + 1, sizeof *plan->common_files);
    if (!plan->common_files) {
        return render_out_of_memory(error);
    }
    for (uint32_t i = 0; i < set->placeholder_count; i++) {
        for (uint32_t joins = 0; joins < set->placeholders[i].count; joins++) {
            plan->common_files[plan->common_count++] =
                export_placeholder_name(set->placeholders[i].id + joins);
        }
    }
    if (has_world_file(plan)) {
        plan->common_files[plan->common_count++] = (export_name){WORLD_FILE};
    }
    return FWL_OK;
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
    plan->held_bytes =
        HELD_BYTES +
        (plan->tileset->wang_count ? (size_t)plan->tile_columns * WANG_BYTES_A_COLUMN : 0);
    add_part(plan);
    add_file(plan, "map", "tmj", CONTENT_WHOLE);
    return list_common_files(plan, error);
}

static json_t *settings(const export_plan *plan) {
    return json_pack("{ss}", "Open", has_world_file(plan) ? WORLD_FILE : "map.tmj");
}

const export_target TILED_TARGET = {
    .name = "tiled",
    .axes = "right = x, down = -y",
    .default_side = 256,
    .is_tile_map = true,
    .lay_out = lay_out,
    .settings = settings,
    .write_tile = write_map,
    .write_common = write_common,
};
