// Writes every reach and road whose bounds touch an export once, in the strip that has the
// south-west corner of its part of the area. A line is a whole value, so strips need only be
// joined.
#include "export/lines.h"

#include "export/features.h"
#include "export/ground.h"

#include <stdlib.h>

/// In squares as wide as a valley. Even if each had a reach, they would be a few MiB.
enum { STRIP_SQUARES = 1 << 13 };

/// What stands for a valley's width among roads, which lie much further apart than reaches.
static const double ROAD_SQUARE = 128;

void lines_add(export_plan *plan) {
    if (!plan->target->lists_lines || plan->grid.flags & FWL_GRID_APPROXIMATE) {
        return;
    }
    if (plan->grid.step <= plan->map->valley) {
        add_part(plan)->runs_north = true;
        add_file(plan, "rivers", "jsonl", CONTENT_RIVERS);
    }
    if (plan->grid.step <= EXPORT_ROADS_STEP && fwl_world_count(plan->world, FWL_KIND_ROAD) > 0) {
        add_part(plan)->runs_north = true;
        add_file(plan, "roads", "jsonl", CONTENT_ROADS);
    }
}

uint32_t lines_strip_rows(const export_plan *plan, export_content content) {
    const double square = content == CONTENT_ROADS ? ROAD_SQUARE : plan->map->valley;
    double rows = STRIP_SQUARES * pow(square / plan->grid.step, 2) / plan->tile_columns;
    return (uint32_t)fmin(fmax(rows, 1), plan->tile_rows);
}

static json_t *json_of_line(const fwl_world *world, const fwl_feature *feature,
                            const fwl_list *details) {
    const id_text id = id_to_text(feature->id);
    if (feature->kind == FWL_KIND_ROAD) {
        return json_with_members(json_pack("{ss so}", "id", id.digits, "name",
                                           json_of_name(world, feature->kind, feature->index)),
                                 json_of_road(details->elements, details->count));
    }
    return json_with_members(json_pack("{ss sf}", "id", id.digits, "depth", (double)feature->depth),
                             json_of_reach(reach_of(details)));
}

static fwl_status write_line(const fwl_world *world, fwl_context *context,
                             const fwl_feature *feature, fwl_list *details, FILE *output,
                             fwl_error *error) {
    fwl_status status = list_details(context, feature->id, NULL, details, error);
    if (status != FWL_OK) {
        return status;
    }
    json_t *line = json_of_line(world, feature, details);
    bool ok = json_write(line, JSON_COMPACT, output) && fputc('\n', output) != EOF;
    return ok ? FWL_OK : render_out_of_memory(error);
}

fwl_status lines_write(const export_plan *plan, export_content content, fwl_context *context,
                       const fwl_grid *strip, FILE *output, fwl_error *error) {
    fwl_area area = {.size = sizeof area,
                     .kind = content == CONTENT_ROADS ? FWL_KIND_ROAD : FWL_KIND_RIVER,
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
            status = write_line(plan->world, context, &features[i], &details, output, error);
        }
    }
    free(details.elements);
    free(list.elements);
    return status;
}
