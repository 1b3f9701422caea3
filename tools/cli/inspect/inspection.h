// All that is known of one feature, and the three forms in which inspect gives it.
#ifndef FARWOLD_CLI_INSPECT_INSPECTION_H
#define FARWOLD_CLI_INSPECT_INSPECTION_H

#include "cli/load.h"
#include "export/features.h"

/// How one kind of tile is written in a layout.
typedef struct symbol {
    char text[4]; ///< One character of UTF-8; empty if the tile is not in the layout.
    uint32_t count;
} symbol;

/// The `tile` channel over a rectangle.
typedef struct layout {
    double bounds[4];
    uint32_t level;
    uint32_t columns;
    uint32_t rows;
    uint16_t *tiles; ///< Row by row from the lowest y.
    symbol *symbols; ///< By tile.
    char *row_text;
} layout;

typedef struct inspection {
    const fwl_world *world;
    fwl_feature feature;
    uint64_t detail_count;
    fwl_detail *details; ///< With texts of their own.
    reach course;        ///< Of a river.
    layout plan;
} inspection;

/// With a `level` other than 0 and its own, the layout is that of the mine under it.
/// Release the result, even after a failure.
bool inspection_create(const fwl_world *world, fwl_context *context, fwl_id id, uint32_t level,
                       inspection *info);

void inspection_destroy(inspection *info);

/// Reads the tiles in `plan->bounds` on `plan->level`, and gives each kind a symbol.
bool layout_read(const fwl_world *world, fwl_context *context, layout *plan);

/// Sets the bounds to those of all that can be walked to from `ladder`, and the rock around it.
bool layout_fit_mine(const fwl_world *world, fwl_context *context, const fwl_feature *entrance,
                     const fwl_detail *ladder, layout *plan);

/// A row's symbols, until the next call. Row 0 is the northernmost.
const char *layout_row(const layout *plan, uint32_t row);

void inspection_print_text(const inspection *info);

bool inspection_print_json(const inspection *info);

/// Writes the picture that the options ask for.
bool inspection_draw(const inspection *info, const options *given, const loaded_world *loaded);

#endif
