// Reading and pricing the circles, polygons and paths that a recipe places.
#ifndef FWL_LAYERS_FIELDS_PRIMITIVES_H
#define FWL_LAYERS_FIELDS_PRIMITIVES_H

#include "recipe/builder.h"

extern const fwl_section fwl_circle_section, fwl_polygon_section, fwl_path_section,
    fwl_along_section;

bool fwl_is_primitive(const fwl_json *object);

void fwl_read_primitive(fwl_builder *builder, const fwl_json *object, fwl_primitive *primitive);

/// Points a field that has `along` to its path, once every field is read.
void fwl_read_along(fwl_builder *builder, const fwl_json *fields, const fwl_json *field);

/// Without its warp.
double fwl_price_primitive(const fwl_primitive *primitive);

#endif
