// What all kinds of feature share: ids, areas and circles.
#include "pipeline/features.h"

#include "pipeline/edited.h"

// An id's high word is x, then the top of the name's tag. Its low word is y, the rest of the tag,
// and the level.
enum { PLACE_SHIFT = 22, LEVEL_BITS = 6, LOW_TAG_BITS = PLACE_SHIFT - LEVEL_BITS };
#define PLACE_BIAS (INT64_C(1) << 41)

static uint64_t low_bits(uint64_t value, int count) {
    return value & ((UINT64_C(1) << count) - 1);
}

fwl_id fwl_make_id(uint64_t stream, int64_t x, int64_t y, uint32_t level) {
    FWL_ASSERT(x > -PLACE_BIAS && x < PLACE_BIAS && y > -PLACE_BIAS && y < PLACE_BIAS &&
               level >> LEVEL_BITS == 0);
    const uint64_t tag = fwl_tag_of(stream);
    return (fwl_id){(uint64_t)(x + PLACE_BIAS) << PLACE_SHIFT | tag >> LOW_TAG_BITS,
                    (uint64_t)(y + PLACE_BIAS) << PLACE_SHIFT |
                        low_bits(tag, LOW_TAG_BITS) << LEVEL_BITS | level};
}

fwl_id_parts fwl_split_id(fwl_id id) {
    return (fwl_id_parts){low_bits(id.high, PLACE_SHIFT) << LOW_TAG_BITS |
                              low_bits(id.low >> LEVEL_BITS, LOW_TAG_BITS),
                          (int64_t)(id.high >> PLACE_SHIFT) - PLACE_BIAS,
                          (int64_t)(id.low >> PLACE_SHIFT) - PLACE_BIAS,
                          (uint32_t)low_bits(id.low, LEVEL_BITS)};
}

fwl_record fwl_removal_of(fwl_id id) {
    const fwl_id_parts parts = fwl_split_id(id);
    return (fwl_record){.type = FWL_EDIT_REMOVE,
                        .level = (uint8_t)parts.level,
                        .x = parts.x * FWL_UNIT,
                        .y = parts.y * FWL_UNIT,
                        .z = (int64_t)parts.tag};
}

typedef struct removal_search {
    fwl_record wanted;
    bool is_found;
} removal_search;

static void find_removal(void *user, const fwl_edit_cell *cell) {
    removal_search *search = user;
    const fwl_record *wanted = &search->wanted;
    for (const fwl_record *record = cell->records; record < cell->end; record++) {
        search->is_found |= record->x == wanted->x && record->y == wanted->y &&
                            record->z == wanted->z && record->type == wanted->type &&
                            record->level == wanted->level;
    }
}

bool fwl_is_removed(const fwl_edits *edits, fwl_id id) {
    if (!edits || !edits->root) {
        return false;
    }
    removal_search search = {fwl_removal_of(id), false};
    fwl_visit_edit_cells(edits, fwl_record_bounds(&search.wanted), FWL_REMOVALS, find_removal,
                         &search);
    return search.is_found;
}

fwl_definition *fwl_read_feature(fwl_builder *builder, fwl_kind kind, const fwl_json *object,
                                 uint64_t *stream) {
    const fwl_json *name = fwl_member(object, "name");
    if (fwl_index_of(builder->recipe, FWL_KIND_BIOME, name->text) != FWL_NOT_FOUND ||
        (kind == FWL_KIND_RESOURCE &&
         fwl_index_of(builder->recipe, FWL_KIND_ROAD, name->text) != FWL_NOT_FOUND) ||
        (kind != FWL_KIND_STRUCTURE &&
         fwl_index_of(builder->recipe, FWL_KIND_STRUCTURE, name->text) != FWL_NOT_FOUND)) {
        fwl_reject(builder->reader, name,
                   "duplicate name: a biome, a structure or a road is \"%s\" too", name->text);
    }
    *stream = fwl_stream_id(FWL_STREAM_FEATURE, name->text);
    return fwl_read_entry(builder, kind, object);
}

fwl_feature fwl_feature_at(fwl_kind kind, uint32_t index, int64_t x, int64_t y, fwl_region bounds) {
    return (fwl_feature){.size = sizeof(fwl_feature),
                         .kind = kind,
                         .index = index,
                         .x = (double)x,
                         .y = (double)y,
                         .bounds = {(double)bounds.west, (double)bounds.south,
                                    (double)(bounds.east - bounds.west),
                                    (double)(bounds.north - bounds.south)},
                         .scale = 1};
}

fwl_feature fwl_point_feature(fwl_context *context, fwl_kind kind, uint32_t index, int64_t x,
                              int64_t y) {
    fwl_feature feature = fwl_feature_at(kind, index, x, y, fwl_tile_region(x, y));
    fwl_sweep sweep = fwl_sweep_tiles(&context->sampler, fwl_tile_region(x, y), false);
    fwl_next_block(&sweep);
    feature.height = fwl_edited_height(&context->sampler)[0];
    return feature;
}

fwl_detail fwl_detail_at(fwl_detail_type type, uint32_t index, int64_t x, int64_t y) {
    return (fwl_detail){.size = sizeof(fwl_detail),
                        .type = type,
                        .index = index,
                        .x = (double)x,
                        .y = (double)y,
                        .text = ""};
}

static int64_t round_up(double value) {
    return -(int64_t)floor(-value);
}

bool fwl_region_of_area(const fwl_area *area, fwl_region *region) {
    const bool anchored = area->flags & FWL_AREA_ANCHORED;
    *region = (fwl_region){anchored ? round_up(area->x) : (int64_t)floor(area->x),
                           anchored ? round_up(area->y) : (int64_t)floor(area->y),
                           round_up(area->x + area->width), round_up(area->y + area->height)};
    return area->width > 0 && area->height > 0 && region->west < region->east &&
           region->south < region->north;
}
