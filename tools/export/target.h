// What the targets share.
#ifndef FARWOLD_EXPORT_TARGET_H
#define FARWOLD_EXPORT_TARGET_H

#include "export/export.h"
#include "platform/text.h"
#include "render/render.h"

enum { SPLAT_CHANNELS = 4 };

extern const export_target UNITY_TARGET;
extern const export_target UNREAL_TARGET;
extern const export_target GODOT_TARGET;
extern const export_target GLTF_TARGET;
extern const export_target TILED_TARGET;
extern const export_target PNG16_TARGET;

/// Describes a fault in `error`. @return FWL_ERROR_ARGUMENT.
PRINTF_LIKE(2) fwl_status refuse(fwl_error *error, const char *format, ...);

/// Refuses the area's size, and offers the nearest. `under` is all zeros if there is none.
fwl_status refuse_size(const export_plan *plan, const char *rule, const uint32_t under[2],
                       const uint32_t over[2], fwl_error *error);

/// Starts the next part. The files that are added from now on are its own.
export_part *add_part(export_plan *plan);

/// There is room for one for each layer, and a few more.
export_file *add_file(export_plan *plan, const char *stem, const char *extension,
                      export_content content);

/// Adds the pictures that hold four layers' weights each.
void add_splat_files(export_plan *plan);

/// Sets the tiles' size to --tile's, or else to `usual`, but to no more than the area's.
void cut_tiles(export_plan *plan, uint32_t usual);

/// As list_features, for those of one kind that are anchored from the grid's first sample up to,
/// but not at, `columns` and `rows` further.
fwl_status list_anchored(fwl_context *context, const fwl_grid *grid, fwl_kind kind, fwl_list *list,
                         fwl_error *error);

static inline double grid_x(const fwl_grid *grid, double column) {
    return grid->x + ((double)grid->first_column + column) * grid->step;
}

static inline double grid_y(const fwl_grid *grid, double row) {
    return grid->y + ((double)grid->first_row + row) * grid->step;
}

/// The grid with one more sample on each side.
static inline fwl_grid grid_with_margin(fwl_grid grid) {
    grid.first_column--;
    grid.first_row--;
    grid.columns += 2;
    grid.rows += 2;
    return grid;
}

static inline uint32_t smaller_of(uint32_t a, uint32_t b) {
    return a < b ? a : b;
}

static inline uint32_t larger_of(uint32_t a, uint32_t b) {
    return a > b ? a : b;
}

/// The part of a grid that starts at a column and a row of it, and is at most of this size.
static inline fwl_grid grid_window(fwl_grid grid, uint32_t column, uint32_t row, uint32_t columns,
                                   uint32_t rows) {
    grid.first_column += column;
    grid.first_row += row;
    grid.columns = smaller_of(columns, grid.columns - column);
    grid.rows = smaller_of(rows, grid.rows - row);
    return grid;
}

static inline double height_span(const export_plan *plan) {
    return plan->heights[1] - plan->heights[0];
}

static inline json_t *json_of_pair(double first, double second) {
    return json_pack("[oo]", json_of_number(first), json_of_number(second));
}

static inline json_t *json_of_triple(double first, double second, double third) {
    return json_with_element(json_of_pair(first, second), json_of_number(third));
}

/// Stores the lowest `count` bytes of `value`, the least first.
static inline void store_little(uint8_t *bytes, uint32_t value, int count) {
    for (int i = 0; i < count; i++) {
        bytes[i] = (uint8_t)(value >> 8 * i);
    }
}

/// The same with the greatest first.
static inline void store_big(uint8_t *bytes, uint32_t value, int count) {
    for (int i = 0; i < count; i++) {
        bytes[i] = (uint8_t)(value >> 8 * (count - 1 - i));
    }
}

#endif
