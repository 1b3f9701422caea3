// Checking an edit, whether it is new or loaded, and measuring its shape.
#include "edits/record.h"

#include "base/error.h"

static const char *const EDIT_NAMES[] = {NULL,   "raise",       "level",    "dig",   "fill",
                                         "tile", "ground tile", "material", "remove"};

/// @return The name of a member that is set and that the type does not use, or NULL.
static const char *find_unused_member(const fwl_record *record) {
    enum { SHAPED = ~FWL_REMOVALS };
    const struct {
        const char *name;
        bool is_set;
        uint32_t users;
    } members[] = {
        {"z", record->z != 0, FWL_VOLUME_EDITS | FWL_REMOVALS},
        {"radius", record->radius != 0, (uint32_t)SHAPED},
        {"half_size", record->half_size[0] != 0 || record->half_size[1] != 0, (uint32_t)SHAPED},
        {"half_size along z", record->half_size[2] != 0, FWL_VOLUME_EDITS},
        {"falloff", record->falloff != 0, FWL_GROUND_EDITS | FWL_MATERIAL_EDITS},
        {"height", record->height != 0, FWL_GROUND_EDITS},
        {"index", record->index != 0, 1 << FWL_EDIT_FILL | FWL_TILE_EDITS | FWL_MATERIAL_EDITS},
        {"level", record->level != 0, FWL_TILE_EDITS | FWL_REMOVALS}};
    for (size_t n = 0; n < FWL_COUNT(members); n++) {
        if (members[n].is_set && !fwl_is_among(record, members[n].users)) {
            return members[n].name;
        }
    }
    return NULL;
}

static bool is_within_world(int64_t position) {
    const int64_t edge = (int64_t)FWL_MAX_COORDINATE * FWL_UNIT;
    return position >= -edge && position <= edge;
}

static fwl_status check_record_shape(const fwl_record *record, fwl_error *error) {
    if (!is_within_world(record->x) || !is_within_world(record->y) || !is_within_world(record->z) ||
        !(fabs((double)record->height) <= FWL_MAX_COORDINATE)) {
        return fwl_fail(error, FWL_ERROR_RANGE, "the edit's place or height is past 1e12");
    }
    const int64_t border = (int64_t)record->radius + record->falloff;
    const uint32_t *half = record->half_size;
    if (fwl_max_u32(fwl_max_u32(half[0], half[1]), half[2]) + border >
        (int64_t)FWL_MAX_EDIT_REACH * FWL_UNIT) {
        return fwl_fail(error, FWL_ERROR_ARGUMENT,
                        "the edit's half_size, radius and falloff add up to more than %d; use "
                        "several edits",
                        FWL_MAX_EDIT_REACH);
    }
    const bool is_thin =
        half[0] == 0 || half[1] == 0 || (half[2] == 0 && fwl_is_among(record, FWL_VOLUME_EDITS));
    if (is_thin && border == 0 && !fwl_is_among(record, FWL_TILE_EDITS | FWL_REMOVALS)) {
        return fwl_fail(error, FWL_ERROR_ARGUMENT,
                        "the edit's shape is empty; give it a radius, or a half_size along each "
                        "axis");
    }
    return FWL_OK;
}

fwl_status fwl_check_record(const fwl_record *record, const fwl_edit_limits *limits,
                            fwl_error *error) {
    FWL_ASSERT(record->type > 0 && record->type < FWL_COUNT(EDIT_NAMES));
    const char *unused = find_unused_member(record);
    if (unused) {
        return fwl_fail(error, FWL_ERROR_ARGUMENT, "a \"%s\" edit has no %s; leave it 0",
                        EDIT_NAMES[record->type], unused);
    }
    if (fwl_is_among(record, FWL_VOLUME_EDITS) && limits->air == limits->tile_count) {
        return fwl_fail(error, FWL_ERROR_UNSUPPORTED,
                        "only a recipe with \"caves\" has volumes to dig or fill; add that key, or "
                        "lower or raise the ground");
    }
    if (limits->circumference > 0 && (fwl_is_among(record, FWL_GROUND_EDITS | FWL_MATERIAL_EDITS) ||
                                      (fwl_is_among(record, FWL_VOLUME_EDITS) && record->z != 0))) {
        return fwl_fail(error, FWL_ERROR_UNSUPPORTED,
                        "a ring is seen from the side, so it has no z, height or material to edit; "
                        "dig or fill at an x and a y");
    }
    const bool is_material = record->type == FWL_EDIT_MATERIAL;
    const uint32_t count = is_material ? limits->material_count : limits->tile_count;
    if (record->index >= count) {
        return fwl_fail(error, FWL_ERROR_ARGUMENT, "there is no %s %u; this world has %u",
                        is_material ? "material" : "tile", (unsigned)record->index,
                        (unsigned)count);
    }
    if (record->type == FWL_EDIT_FILL &&
        (record->index == limits->air || record->index == limits->water)) {
        return fwl_fail(error, FWL_ERROR_ARGUMENT,
                        "a volume is filled with rock, not air or water; dig instead, and what is "
                        "dug under the water table floods");
    }
    if (record->level > limits->levels) {
        return fwl_fail(error, FWL_ERROR_ARGUMENT, "there is no level %u; the deepest is %u",
                        (unsigned)record->level, (unsigned)limits->levels);
    }
    return check_record_shape(record, error);
}

double fwl_record_distance(const fwl_record *record, int64_t x, int64_t y, int64_t z) {
    const int64_t offsets[] = {x, y, z};
    const size_t axes = fwl_is_among(record, FWL_VOLUME_EDITS) ? 3 : 2;
    int64_t square = 0;
    int64_t farthest = INT64_MIN;
    for (size_t axis = 0; axis < axes; axis++) {
        const int64_t past = fwl_max_i64(offsets[axis], -offsets[axis]) - record->half_size[axis];
        square += past > 0 ? past * past : 0;
        farthest = fwl_max_i64(farthest, past);
    }
    return ((square > 0 ? sqrt((double)square) : (double)farthest) - record->radius) / FWL_UNIT;
}

double fwl_record_weight(const fwl_record *record, int64_t x, int64_t y) {
    const double distance = fwl_record_distance(record, x, y, 0) * FWL_UNIT;
    if (distance <= 0 || distance >= record->falloff) {
        return distance <= 0;
    }
    const double t = 1 - distance / record->falloff;
    return t * t * (3 - 2 * t);
}
