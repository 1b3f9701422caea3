// Writes every reach that touches an export once, in the strip that has the south-west corner of
// its part of the area. A line is a whole value, so strips need only be joined.
#include "export/river_lines.h"

#include "export/features.h"
#include "export/ground.h"

#include <stdlib.h>

/// In squares as wide as a valley. Even if each had a reach, they would be a few MiB.
enum { STRIP_SQUARES = 1 << 13 };

void river_lines_add(export_plan *plan) {
    if (plan->target->lists_rivers && plan->grid.step <= plan->map->valley &&
        !(plan->grid.flags & FWL_GRID_APPROXIMATE)) {
        add_part(plan)->runs_north = true;
        add_file(plan, "rivers", "jsonl", CONTENT_RIVERS);
    }
}

uint32_t river_lines_strip_rows(const export_plan *plan) {
    double rows = STRIP_SQUARES * pow(plan->map->valley / plan->grid.step, 2) / plan->tile_columns;
    return (uint32_t)fmin(fmax(rows, 1), plan->tile_rows);
}

static fwl_status write_reach(fwl_context *context, const fwl_feature *feature, fwl_list *details,
                              FILE *output, fwl_error *error) {
    fwl_status status = list_details(context, feature->id, NULL, details, error);
    if (status != FWL_OK) {
        return status;
    }
    json_t *line = json_with_members(
        json_pack("{ss sf}", "id", id_to_text(feature->id).digits, "depth", (double)feature->depth),
        json_of_reach(reach_of(details)));
    bool ok = json_write(line, JSON_COMPACT, output) && fputc('\n', output) != EOF;
    return ok ? FWL_OK : render_out_of_memory(error);
}

fwl_status river_lines_write(const export_plan *plan, fwl_context *context, const fwl_grid *strip,
                             FILE *output, fwl_error *error) {
    fwl_area area = {.size = sizeof area,
                     .kind = FWL_KIND_RIVER,
                     .x = floor(grid_x(strip, 0)),
                     .y = floor(grid_y(strip, 0))};
    area.width = floor(grid_x(strip, strip->columns)) - area.x;
    area.height = floor(grid_y(strip, strip->rows)) - area.y;
    fwl_list list = {.elements = NULL};
    fwl_list details = {.elements = NULL};
    fwl_status status = list_features(context, &area, &list, error);
    const fwl_feature *features = list.elements;
    for (uint64_t i = 0; status == FWL_OK && i < list.count; i++) {
        if (fmax(features[i].bounds[0], floor(plan->grid.x)) >= area.x &&
            fmax(features[i].bounds[1], floor(plan->grid.y)) >= area.y) {
            status = write_reach(context, &features[i], &details, output, error);
        }
    }
    free(details.elements);
    free(list.elements);
    return status;
}
