// Godot's Terrain3D: .r16 heights and a colour map, placed on its grid of regions.
#include "export/target.h"

enum {
    MOST_SIDE = 16384,
    USUAL_TILE = 4096,
    LEAST_REGION = 64,
    USUAL_REGION = 256,
    REGIONS_EACH_WAY = 16,    ///< From the origin.
    FARTHEST_POSITION = 8192, ///< The importer clamps what is typed.
};

static const double LEAST_SPACING = 0.25;
static const double MOST_SPACING = 100;

static uint32_t longer_side(const export_plan *plan) {
    return larger_of(plan->grid.columns, plan->grid.rows);
}

static uint32_t tile_side(const export_plan *plan) {
    return larger_of(plan->tile_columns, plan->tile_rows);
}

static uint32_t region_size(const export_plan *plan) {
    bool is_cut = tile_side(plan) < longer_side(plan);
    uint32_t size = is_cut ? smaller_of(USUAL_REGION, tile_side(plan)) : USUAL_REGION;
    while (size * REGIONS_EACH_WAY < longer_side(plan)) {
        size *= 2;
    }
    return size;
}

/// Sets the origin, so that every tile starts on a region, at a position that can be typed: in
/// metres for Terrain3D 1.0, and in samples for 1.1.
static bool place_tiles(export_plan *plan) {
    const fwl_grid *grid = &plan->grid;
    uint32_t side = tile_side(plan);
    uint32_t last = (longer_side(plan) - 1) / side * side;
    double region = region_size(plan) * grid->step;
    double farthest = FARTHEST_POSITION * fmin(grid->step, 1);
    double shift = last * grid->step > farthest
                       ? fmin(floor(farthest / region), REGIONS_EACH_WAY) * region
                       : 0;
    plan->origin[0] = grid->x + shift;
    plan->origin[1] = grid_y(grid, grid->rows - 1) - shift;
    return last == 0 || (side % region_size(plan) == 0 && region == floor(region) &&
                         last * grid->step - shift <= farthest);
}

static fwl_status check_size(const export_plan *plan, fwl_error *error) {
    const fwl_grid *grid = &plan->grid;
    if (grid->step < LEAST_SPACING || grid->step > MOST_SPACING) {
        return refuse(error, "Terrain3D takes a step from %g to %g, not %g", LEAST_SPACING,
                      MOST_SPACING, grid->step);
    }
    if (longer_side(plan) > MOST_SIDE) {
        const uint32_t under[2] = {smaller_of(grid->columns, MOST_SIDE),
                                   smaller_of(grid->rows, MOST_SIDE)};
        return refuse_size(plan, "Terrain3D's importer reaches 16384", under,
                           (const uint32_t[]){0, 0}, error);
    }
    uint32_t over = LEAST_REGION;
    while (over < plan->tile_side) {
        over *= 2;
    }
    if (plan->tile_side && over != plan->tile_side) {
        return over == LEAST_REGION
                   ? refuse(error, "Terrain3D's smallest region, and so the smallest --tile, is %u",
                            over)
                   : refuse(error,
                            "Terrain3D takes tiles of side 2^n; the nearest to %u are %u and %u",
                            plan->tile_side, over / 2, over);
    }
    return FWL_OK;
}

static fwl_status lay_out(export_plan *plan, fwl_error *error) {
    fwl_status status = check_size(plan, error);
    if (status != FWL_OK) {
        return status;
    }
    add_part(plan);
    add_file(plan, "height", "r16", CONTENT_RAW_HEIGHTS);
    add_file(plan, "color", "png", CONTENT_COLORS);
    add_file(plan, "water", "png", CONTENT_WATER);
    if (plan->layer_kind == FWL_KIND_MATERIAL) {
        add_splat_files(plan);
    }
    cut_tiles(plan, USUAL_TILE);
    if (!place_tiles(plan)) {
        cut_tiles(plan, MOST_SIDE);
    }
    return place_tiles(plan) ? FWL_OK
                             : refuse(error,
                                      "Terrain3D's importer cannot place tiles of %u: each must "
                                      "start on a region of %u samples, "
                                      "at whole metres within %d of the origin; leave --tile out",
                                      plan->tile_side, region_size(plan), FARTHEST_POSITION);
}

static json_t *settings(const export_plan *plan) {
    return json_pack("{si so so si si}", "Region Size", (int)region_size(plan), "Vertex Spacing",
                     json_of_number(plan->grid.step), "R 16 Range",
                     json_of_pair(plan->heights[0], plan->heights[1]), "Import Scale", 1,
                     "Height Offset", 0);
}

static json_t *tile_settings(const export_plan *plan, const export_tile *tile) {
    const fwl_grid *grid = &tile->grid;
    const double x = grid_x(grid, 0) - plan->origin[0];
    const double z = plan->origin[1] - grid_y(grid, grid->rows - 1);
    json_t *dialog = json_pack("{so}", "Import Position", json_of_pair(round(x), round(z)));
    if (grid->step != 1 && export_tile_count(plan) > 1) {
        json_t *samples = json_of_pair(round(x / grid->step), round(z / grid->step));
        dialog = json_with_members(dialog, json_pack("{so}", "Import Position, 1.1", samples));
    }
    return json_with_members(
        dialog, json_pack("{so}", "R 16 Size", json_of_pair(grid->columns, grid->rows)));
}

static export_pose pose_of(const double place[3], double rotation) {
    return (export_pose){{place[0], place[2], -place[1]}, rotation};
}

const export_target GODOT_TARGET = {
    .name = "godot",
    .axes = "X = x, Y = height, Z = -y",
    .default_side = 1024,
    .height_steps = 65535,
    .lists_lines = true,
    .lay_out = lay_out,
    .settings = settings,
    .tile_settings = tile_settings,
    .place = pose_of,
};
