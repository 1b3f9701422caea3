// What all kinds of feature share: ids, areas and circles.
#ifndef FWL_PIPELINE_FEATURES_H
#define FWL_PIPELINE_FEATURES_H

#include "base/rng.h"
#include "pipeline/context.h"

/// Every tile of the world.
#define FWL_WHOLE_WORLD                                                                            \
    ((fwl_region){-(int64_t)FWL_MAX_COORDINATE, -(int64_t)FWL_MAX_COORDINATE,                      \
                  (int64_t)FWL_MAX_COORDINATE + 1, (int64_t)FWL_MAX_COORDINATE + 1})

typedef struct fwl_id_parts {
    uint64_t tag;
    int64_t x, y;
    uint32_t level;
} fwl_id_parts;

/// The top bits of a name's stream, which go into ids.
static inline uint64_t fwl_tag_of(uint64_t stream) {
    enum { TAG_BITS = 38 };
    return stream >> (64 - TAG_BITS);
}

static inline int32_t fwl_random_count(fwl_rng *rng, fwl_interval range) {
    return fwl_random_int(rng, (int32_t)range.low, (int32_t)range.high);
}

fwl_id fwl_make_id(uint64_t stream, int64_t x, int64_t y, uint32_t level);

fwl_id_parts fwl_split_id(fwl_id id);

static inline bool fwl_is_same_id(fwl_id a, fwl_id b) {
    return a.high == b.high && a.low == b.low;
}

fwl_record fwl_removal_of(fwl_id id);

/// `edits` may be NULL.
bool fwl_is_removed(const fwl_edits *edits, fwl_id id);

/// Adds the entry of a thing whose name `locate` takes, which no other kind may have.
fwl_definition *fwl_read_feature(fwl_builder *builder, fwl_kind kind, const fwl_json *object,
                                 uint64_t *stream);

/// With a scale of 1 and no id.
fwl_feature fwl_feature_at(fwl_kind kind, uint32_t index, int64_t x, int64_t y, fwl_region bounds);

/// A point of the finished ground. It opens a block.
fwl_feature fwl_point_feature(fwl_context *context, fwl_kind kind, uint32_t index, int64_t x,
                              int64_t y);

fwl_detail fwl_detail_at(fwl_detail_type type, uint32_t index, int64_t x, int64_t y);

/// The tiles that an area touches; or if it is anchored, those whose corners it holds.
/// @return false if there are none.
bool fwl_region_of_area(const fwl_area *area, fwl_region *region);

typedef struct fwl_circle {
    fwl_context *context;
    fwl_monitor *monitor;
    int64_t x, y;
    double radius;
    uint32_t level;     ///< For resources.
    bool with_overlays; ///< For biomes.
} fwl_circle;

static inline bool fwl_circle_holds(const fwl_circle *circle, int64_t x, int64_t y) {
    return fwl_squared((double)(x - circle->x)) + fwl_squared((double)(y - circle->y)) <=
           fwl_squared(circle->radius);
}

static inline fwl_region fwl_region_around(const fwl_circle *circle) {
    return fwl_grow_region(fwl_tile_region(circle->x, circle->y), (int64_t)circle->radius);
}

#endif
