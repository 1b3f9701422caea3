// Listing, describing and locating the openings of caves.
#include "layers/caves/features.h"

#include "layers/caves/systems.h"
#include "pipeline/nearest.h"

static const fwl_cave_plan *cave_plan(const fwl_context *context) {
    return fwl_plan_of(context->world->recipe, &fwl_caves_layer);
}

/// @return How many the square has.
static uint32_t openings_of(const fwl_context *context, int64_t column, int64_t row,
                            fwl_feature features[FWL_MOST_OPENINGS]) {
    const fwl_cave_plan *plan = cave_plan(context);
    const fwl_cave_system *system = fwl_cave_system_at(context, column, row);
    for (uint32_t n = 0; n < system->opening_count; n++) {
        const fwl_opening *own = &system->openings[n];
        const int64_t x = column * plan->spacing + own->x;
        const int64_t y = row * plan->spacing + own->y;
        features[n] = fwl_feature_at(FWL_KIND_CAVE, own->part, x, y,
                                     fwl_move_region(own->bounds, x - own->x, y - own->y));
        features[n].id = fwl_make_id(plan->streams[own->part], x, y, 0);
        features[n].height = own->height;
        features[n].rotation = own->rotation;
    }
    return system->opening_count;
}

static bool is_in_area(const fwl_feature *feature, fwl_region region, bool is_anchored) {
    const double *box = feature->bounds;
    return is_anchored ? fwl_region_holds(region, (int64_t)feature->x, (int64_t)feature->y)
                       : fwl_regions_overlap(region, (fwl_region){(int64_t)box[0], (int64_t)box[1],
                                                                  (int64_t)(box[0] + box[2]),
                                                                  (int64_t)(box[1] + box[3])});
}

static void list_openings(fwl_context *context, const fwl_area *area, fwl_monitor *monitor,
                          fwl_list *list) {
    const int64_t spacing = cave_plan(context)->spacing;
    fwl_region region;
    if (area->level > 0 || !fwl_region_of_area(area, &region)) {
        return;
    }
    for (int64_t row = fwl_floor_divide(region.south, spacing);
         row * spacing < region.north && !monitor->is_cancelled; row++) {
        const double progress = fwl_max((double)(row * spacing - region.south), 0) /
                                (double)(region.north - region.south);
        for (int64_t column = fwl_floor_divide(region.west, spacing);
             column * spacing < region.east && fwl_poll_now(monitor, progress); column++) {
            fwl_feature features[FWL_MOST_OPENINGS];
            for (uint32_t n = 0, count = openings_of(context, column, row, features); n < count;
                 n++) {
                if (is_in_area(&features[n], region, area->flags & FWL_AREA_ANCHORED)) {
                    fwl_append(list, &features[n], sizeof *features);
                }
            }
        }
    }
}

static bool describe_opening(fwl_context *context, fwl_id id, fwl_feature *feature,
                             fwl_list *details) {
    const fwl_cave_plan *plan = cave_plan(context);
    const fwl_id_parts parts = fwl_split_id(id);
    fwl_feature features[FWL_MOST_OPENINGS];
    uint32_t count = 0;
    (void)details;
    for (size_t n = 0; n < FWL_COUNT(plan->streams); n++) {
        if (fwl_tag_of(plan->streams[n]) == parts.tag) {
            count = openings_of(context, fwl_floor_divide(parts.x, plan->spacing),
                                fwl_floor_divide(parts.y, plan->spacing), features);
        }
    }
    for (uint32_t n = 0; n < count; n++) {
        if (fwl_is_same_id(features[n].id, id)) {
            *feature = features[n];
            return true;
        }
    }
    return false;
}

static void search_square(fwl_nearest *search, fwl_region square) {
    const int64_t spacing = cave_plan(search->context)->spacing;
    fwl_feature features[FWL_MOST_OPENINGS];
    const uint32_t count = openings_of(search->context, fwl_floor_divide(square.west, spacing),
                                       fwl_floor_divide(square.south, spacing), features);
    for (const fwl_feature *own = features; own < features + count; own++) {
        if (own->index == search->target.index &&
            fwl_is_nearer(search, (int64_t)own->x, (int64_t)own->y)) {
            fwl_take_nearest(search, *own);
        }
    }
}

static void locate_opening(fwl_nearest *search) {
    fwl_search_cells(search, cave_plan(search->context)->spacing, search_square);
}

const fwl_feature_type fwl_cave_features[] = {{FWL_KIND_CAVE, .is_listed_on_request = true,
                                               .list = list_openings, .describe = describe_opening,
                                               .locate = locate_opening},
                                              {0}};
