// Structures and resources as features: their ids, and those in a region.
#ifndef FWL_FINDING_FEATURES_H
#define FWL_FINDING_FEATURES_H

#include "finding/calls.h"
#include "layers/tiles.h"

/// Every tile of the world.
#define FWL_WHOLE_WORLD                                                                            \
    ((fwl_region){-(int64_t)FWL_MAX_COORDINATE, -(int64_t)FWL_MAX_COORDINATE,                      \
                  (int64_t)FWL_MAX_COORDINATE + 1, (int64_t)FWL_MAX_COORDINATE + 1})

typedef struct fwl_id_parts {
    uint64_t tag;
    int64_t x, y;
    uint32_t level;
} fwl_id_parts;

fwl_id fwl_make_id(uint64_t stream, int64_t x, int64_t y, uint32_t level);

fwl_id_parts fwl_split_id(fwl_id id);

fwl_feature fwl_site_feature(const fwl_world *world, const fwl_site *site);

/// All that a resource's name and place decide: not its height.
fwl_feature fwl_draw_resource(const fwl_world *world, uint32_t index, int64_t x, int64_t y,
                              uint32_t level);

/// A resource of the context's open block.
typedef struct fwl_find {
    fwl_placed placed;
    int64_t x, y;
} fwl_find;

fwl_feature fwl_resource_feature(fwl_context *context, const fwl_find *find);

typedef void fwl_find_visitor(void *user, const fwl_find *find);

/// The visitor may not open a block.
void fwl_visit_resources(fwl_context *context, fwl_region region, uint32_t level, fwl_watch *watch,
                         fwl_find_visitor *visit, void *user);

/// `area` is valid.
void fwl_list_area(fwl_context *context, const fwl_area *area, fwl_watch *watch, fwl_list *list);

#endif
