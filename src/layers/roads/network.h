// Which sites the roads join, and which roads pass a place.
#ifndef FWL_LAYERS_ROADS_NETWORK_H
#define FWL_LAYERS_ROADS_NETWORK_H

#include "layers/roads/route.h"

/// `route` has points, and is valid until the visitor asks for another.
typedef void fwl_road_visitor(void *user, const fwl_road_pair *pair, const fwl_route *route);

void *fwl_roads_create(fwl_context *context, const void *plan);

/// Also forgets the roads of an earlier try at a spawn.
fwl_roads *fwl_roads_of(const fwl_context *context);

/// Visits each road of a type that touches the region, and some that do not, in a fixed order.
void fwl_visit_roads(fwl_roads *roads, uint32_t road, fwl_region region, fwl_monitor *monitor,
                     fwl_road_visitor *visit, void *user);

/// The same, through the cache, for those that reach one of the type's squares.
void fwl_visit_roads_of_square(fwl_roads *roads, uint32_t road, int64_t column, int64_t row,
                               fwl_road_visitor *visit, void *user);

/// The tiles that the piece from point `n` to the next can move or measure.
fwl_region fwl_reach_of_piece(const fwl_road_type *type, const fwl_route *route, uint32_t n);

#endif
