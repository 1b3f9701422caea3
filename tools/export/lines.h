// Each tile's reaches and roads, as lines of JSON.
#ifndef FARWOLD_EXPORT_LINES_H
#define FARWOLD_EXPORT_LINES_H

#include "export/export.h"

/// Adds a part for rivers and one for roads, if the world has them and the grid is fine enough.
void lines_add(export_plan *plan);

/// How many rows of samples a strip covers. `content` is CONTENT_RIVERS or CONTENT_ROADS.
uint32_t lines_strip_rows(const export_plan *plan, export_content content);

/// Writes those that belong to `strip`, which is whole rows of a tile.
fwl_status lines_write(const export_plan *plan, export_content content, fwl_context *context,
                       const fwl_grid *strip, FILE *output, fwl_error *error);

#endif
