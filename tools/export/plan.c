// Completes the plan of an export, by way of its target.
#include "export/gltf_instances.h"
#include "export/instances.h"
#include "export/lines.h"
#include "export/target.h"

#include <stdlib.h>

enum { SPARE_FILES = 6 };

/// Engines keep positions in 32-bit floats, which from here on are 2 mm or more apart.
static const double FARTHEST_IN_PLACE = 16384;

const export_target *const EXPORT_TARGETS[] = {
    &UNITY_TARGET, &UNREAL_TARGET, &GODOT_TARGET, &GLTF_TARGET, &TILED_TARGET, &PNG16_TARGET, NULL};

static fwl_status check_world(const export_plan *plan, fwl_error *error) {
    const export_target *target = plan->target;
    if (plan->info.circumference > 0 && !target->is_tile_map) {
        return refuse(error,
                      "a ring planet has no height map for %s; use --to tiled for its side "
                      "view, or \"farwold sample\" for its heights",
                      target->name);
    }
    if (plan->grid.level > 0 && !target->is_tile_map) {
        return refuse(error, "%s shows only the surface; --level needs --to tiled", target->name);
    }
    return FWL_OK;
}

static fwl_status count_tiles(export_plan *plan, fwl_error *error) {
    const fwl_grid *grid = &plan->grid;
    uint32_t overlap = plan->overlap;
    plan->tiles_across = (grid->columns - overlap - 1) / (plan->tile_columns - overlap) + 1;
    plan->tiles_along = (grid->rows - overlap - 1) / (plan->tile_rows - overlap) + 1;
    if ((uint64_t)plan->tiles_across * plan->tiles_along > EXPORT_MAX_TILES) {
        return refuse(error,
                      "%u x %u tiles are too many: an export has at most %d; use a larger "
                      "--tile or --step",
                      plan->tiles_across, plan->tiles_along, EXPORT_MAX_TILES);
    }
    // Normals and joins look at the samples around the area.
    if (fmax(grid_x(grid, grid->columns), grid_y(grid, grid->rows)) > FWL_MAX_COORDINATE ||
        fmin(grid_x(grid, -1), grid_y(grid, -1)) < -FWL_MAX_COORDINATE) {
        return refuse(error,
                      "an export must stay one step inside the edge of the world, %g units "
                      "from the origin",
                      FWL_MAX_COORDINATE);
    }
    return FWL_OK;
}

fwl_status export_lay_out(export_plan *plan, fwl_context *context, fwl_error *error) {
    const fwl_grid *grid = &plan->grid;
    plan->info = world_info(plan->world);
    if (fmax(fabs(grid->x), fabs(grid->y)) > FARTHEST_IN_PLACE) {
        plan->origin[0] = floor(grid->x);
        plan->origin[1] = floor(grid->y);
    }
    plan->layer_kind =
        fwl_world_count(plan->world, FWL_KIND_MATERIAL) > 0 ? FWL_KIND_MATERIAL : FWL_KIND_BIOME;
    plan->layer_count = fwl_world_count(plan->world, plan->layer_kind);
    plan->files = calloc(plan->layer_count + SPARE_FILES, sizeof *plan->files);
    fwl_status status = plan->files ? check_world(plan, error) : render_out_of_memory(error);
    status = status == FWL_OK ? plan->target->lay_out(plan, error) : status;
    status = status == FWL_OK ? count_tiles(plan, error) : status;
    if (status != FWL_OK) {
        return status;
    }
    if (plan->target->is_tile_map) {
        status = locate_spawn(context, &plan->spawn, error);
        plan->has_spawn = status == FWL_OK;
        return status == FWL_ERROR_NOT_FOUND ? FWL_OK : status;
    }
    render_view view = {.world = plan->world, .step = grid->step, .columns = 1, .rows = 1};
    status = render_map_create(&view, context, &plan->map, error);
    if (status == FWL_OK) {
        lines_add(plan);
        status = instances_plan(plan, context, error);
    }
    return status == FWL_OK && plan->target->has_nodes ? gltf_plan_instances(plan, error) : status;
}

void export_release(export_plan *plan) {
    render_map_destroy(plan->map);
    free(plan->files);
    free(plan->common_files);
}
