// An edit as it is kept and saved, and its shape. Saved edits depend on all of this: never change
// it.
#ifndef FWL_EDITS_RECORD_H
#define FWL_EDITS_RECORD_H

#include "base/maths.h"
#include "noise/cells.h"

#include <farwold/farwold.h>

/// Sets of types, with a bit for each.
enum {
    FWL_GROUND_EDITS = 1 << FWL_EDIT_RAISE | 1 << FWL_EDIT_LEVEL,
    FWL_VOLUME_EDITS = 1 << FWL_EDIT_DIG | 1 << FWL_EDIT_FILL,
    FWL_TILE_EDITS = 1 << FWL_EDIT_TILE | 1 << FWL_EDIT_GROUND_TILE,
    FWL_MATERIAL_EDITS = 1 << FWL_EDIT_MATERIAL,
    FWL_REMOVALS = 1 << FWL_EDIT_REMOVE,
};

/// Places and lengths are in fixed point. A removal holds the parts of an id, with the tag as `z`.
typedef struct fwl_record {
    uint8_t type, level;
    uint16_t index;
    float height;
    int64_t x, y, z;
    uint32_t half_size[3], radius, falloff;
    uint32_t serial; ///< Its place among its region's.
} fwl_record;

/// What the edits of a world may name.
typedef struct fwl_edit_limits {
    uint32_t tile_count, material_count, levels;
    uint32_t air, water;   ///< Tiles; `tile_count` in a world with no volumes.
    int64_t circumference; ///< 0 on a plane.
} fwl_edit_limits;

static inline bool fwl_is_among(const fwl_record *record, uint32_t types) {
    return types >> record->type & 1;
}

/// The record's type is a known one.
fwl_status fwl_check_record(const fwl_record *record, const fwl_edit_limits *limits,
                            fwl_error *error);

/// @return How far from its middle along an axis it can change a sample.
static inline int64_t fwl_record_reach(const fwl_record *record, size_t axis) {
    const int64_t margin = fwl_is_among(record, FWL_VOLUME_EDITS) ? FWL_MAX_DENSITY
                           : fwl_is_among(record, FWL_TILE_EDITS) ? 1
                                                                  : 0;
    return (int64_t)record->half_size[axis] + record->radius + record->falloff + margin * FWL_UNIT;
}

static inline fwl_region fwl_record_bounds(const fwl_record *record) {
    const int64_t x = fwl_record_reach(record, 0);
    const int64_t y = fwl_record_reach(record, 1);
    return (fwl_region){record->x - x, record->y - y, record->x + x + 1, record->y + y + 1};
}

/// From a place within its reach, in fixed point from its middle. Only volumes use `z`.
/// @return The distance to its shape in units, which is negative inside.
double fwl_record_distance(const fwl_record *record, int64_t x, int64_t y, int64_t z);

/// @return 1 in its shape, and easing to 0 over its falloff.
double fwl_record_weight(const fwl_record *record, int64_t x, int64_t y);

#endif
