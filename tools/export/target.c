// What the targets lay an export out with: its files, its tiles, and refusals of a size.
#include "export/target.h"
#include "export/features.h"

#include <stdarg.h>
#include <string.h>

fwl_status refuse(fwl_error *error, const char *format, ...) {
    *error = (fwl_error){.status = FWL_ERROR_ARGUMENT};
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(error->cause, sizeof error->cause, format, arguments);
    va_end(arguments);
    memcpy(error->message, error->cause, sizeof error->cause);
    return error->status;
}

static void describe_size(const fwl_grid *grid, const uint32_t size[2], char *text, size_t room) {
    snprintf(text, room, "%u x %u (--area %.15g,%.15g,%.15g,%.15g)", size[0], size[1], grid->x,
             grid->y, size[0] * grid->step, size[1] * grid->step);
}

fwl_status refuse_size(const export_plan *plan, const char *rule, const uint32_t under[2],
                       const uint32_t over[2], fwl_error *error) {
    char offers[2][sizeof error->cause / 4];
    describe_size(&plan->grid, under, offers[0], sizeof *offers);
    describe_size(&plan->grid, over, offers[1], sizeof *offers);
    bool has_under = under[0] > 1 && under[1] > 1;
    bool has_over = over[0] > 1 && over[1] > 1;
    return refuse(error, "%u x %u samples will not do: %s. The nearest that will: %s%s%s",
                  plan->grid.columns, plan->grid.rows, rule, has_under ? offers[0] : "",
                  has_under && has_over ? " and " : "", has_over ? offers[1] : "");
}

export_part *add_part(export_plan *plan) {
    export_part *part = &plan->parts[plan->part_count++];
    part->first_file = plan->file_count;
    return part;
}

export_file *add_file(export_plan *plan, const char *stem, const char *extension,
                      export_content content) {
    export_file *file = &plan->files[plan->file_count++];
    *file = (export_file){.extension = extension, .content = content};
    snprintf(file->stem.text, sizeof file->stem.text, "%s", stem);
    plan->parts[plan->part_count - 1].file_count++;
    return file;
}

bool export_has_file(const export_plan *plan, export_content content) {
    for (uint32_t i = 0; i < plan->file_count; i++) {
        if (plan->files[i].content == content) {
            return true;
        }
    }
    return false;
}

void add_splat_files(export_plan *plan) {
    for (uint32_t i = 0; i < plan->layer_count; i += SPLAT_CHANNELS) {
        export_name stem;
        snprintf(stem.text, sizeof stem.text, "splat%u", i / SPLAT_CHANNELS);
        add_file(plan, stem.text, "png", CONTENT_SPLAT)->layer = i;
    }
}

void cut_tiles(export_plan *plan, uint32_t usual) {
    uint32_t side = plan->tile_side ? plan->tile_side : usual;
    plan->tile_columns = smaller_of(side, plan->grid.columns);
    plan->tile_rows = smaller_of(side, plan->grid.rows);
}

export_tile export_tile_at(const export_plan *plan, uint32_t index) {
    export_tile tile = {.across = index % plan->tiles_across,
                        .along = index / plan->tiles_across,
                        .grid = plan->grid};
    uint32_t column = tile.across * (plan->tile_columns - plan->overlap);
    uint32_t row = tile.along * (plan->tile_rows - plan->overlap);
    tile.grid.columns = smaller_of(plan->tile_columns, plan->grid.columns - column);
    tile.grid.rows = smaller_of(plan->tile_rows, plan->grid.rows - row);
    tile.grid.first_column = column;
    tile.grid.first_row =
        plan->target->counts_from_south ? row : plan->grid.rows - row - tile.grid.rows;
    const char *const *marks = plan->target->suffix;
    if (marks[0] || export_tile_count(plan) > 1) {
        snprintf(tile.suffix.text, sizeof tile.suffix.text, "%s%u%s%u", marks[0] ? marks[0] : "_",
                 tile.across, marks[1] ? marks[1] : "_", tile.along);
    }
    return tile;
}

export_name export_file_name(const export_file *file, const char *suffix) {
    export_name name;
    snprintf(name.text, sizeof name.text, "%.64s%.20s.%s", file->stem.text, suffix,
             file->extension);
    return name;
}

// Each edge is rounded by itself, so that neighbours agree on it.
fwl_status list_anchored(fwl_context *context, const fwl_grid *grid, fwl_kind kind, fwl_list *list,
                         fwl_error *error) {
    fwl_area area = {.size = sizeof area,
                     .flags = FWL_AREA_ANCHORED,
                     .kind = kind,
                     .level = grid->level,
                     .x = ceil(grid_x(grid, 0)),
                     .y = ceil(grid_y(grid, 0))};
    area.width = ceil(grid_x(grid, grid->columns)) - area.x;
    area.height = ceil(grid_y(grid, grid->rows)) - area.y;
    return list_features(context, &area, list, error);
}
