// Listing, describing and locating a ring's entrances. An id is the same in every lap.
#include "layers/ring_caves/features.h"

#include "layers/ring_caves/systems.h"
#include "pipeline/nearest.h"

typedef void entrance_visitor(void *user, fwl_feature feature, double lap);

/// Visits those of the stretches that meet the region's columns.
static void visit_entrances(fwl_context *context, fwl_region region, fwl_monitor *monitor,
                            entrance_visitor *visit, void *user) {
    const fwl_topology *topology = &context->world->recipe->topology;
    const fwl_ring_cave_plan *plan = fwl_ring_caves_of(context->world->recipe);
    const fwl_stretches all = plan->stretches;
    const int64_t first = fwl_unwrapped_stretch(topology, all, region.west * FWL_UNIT);
    const int64_t end = fwl_unwrapped_stretch(topology, all, region.east * FWL_UNIT - 1) + 1;
    for (int64_t n = first;
         n < end && fwl_poll_now(monitor, (double)(n - first) / (double)(end - first)); n++) {
        const fwl_ring_system *system = fwl_ring_system_of(context, fwl_wrap(n, all.count));
        for (const fwl_ring_entrance *own = system->entrances;
             own < system->entrances + system->entrance_count; own++) {
            fwl_feature feature =
                fwl_feature_at(FWL_KIND_CAVE, FWL_ENTRANCE, own->x, own->y, own->bounds);
            feature.id = fwl_make_id(plan->caves.streams[FWL_ENTRANCE], own->x, own->y, 0);
            feature.height = (float)own->y;
            feature.rotation = own->leads_west ? 180 : 0;
            visit(user, feature,
                  (double)(fwl_floor_divide(n, all.count) * topology->circumference) / FWL_UNIT);
        }
    }
}

typedef struct entrance_listing {
    const fwl_area *area;
    fwl_list *list;
} entrance_listing;

static void list_entrance(void *user, fwl_feature feature, double lap) {
    const entrance_listing *job = user;
    const fwl_area *area = job->area;
    const double *box = feature.bounds;
    feature.x += lap;
    feature.bounds[0] += lap;
    if (area->flags & FWL_AREA_ANCHORED
            ? feature.x >= area->x && feature.x < area->x + area->width && feature.y >= area->y &&
                  feature.y < area->y + area->height
            : box[0] + box[2] > area->x && box[0] < area->x + area->width &&
                  box[1] + box[3] > area->y && box[1] < area->y + area->height) {
        fwl_append(job->list, &feature, sizeof feature);
    }
}

static void list_entrances(fwl_context *context, const fwl_area *area, fwl_monitor *monitor,
                           fwl_list *list) {
    fwl_region region;
    if (fwl_region_of_area(area, &region)) {
        visit_entrances(context, fwl_grow_region(region, 1), monitor, list_entrance,
                        &(entrance_listing){area, list});
    }
}

static void match_entrance(void *user, fwl_feature feature, double lap) {
    fwl_feature *wanted = user;
    (void)lap;
    *wanted = fwl_is_same_id(feature.id, wanted->id) ? feature : *wanted;
}

static bool describe_entrance(fwl_context *context, fwl_id id, fwl_feature *feature,
                              fwl_list *details) {
    const fwl_id_parts parts = fwl_split_id(id);
    fwl_feature found = {.id = id};
    (void)details;
    if (parts.tag ==
        fwl_tag_of(fwl_ring_caves_of(context->world->recipe)->caves.streams[FWL_ENTRANCE])) {
        visit_entrances(context, fwl_tile_region(parts.x, 0), &(fwl_monitor){0}, match_entrance,
                        &found);
    }
    *feature = found.kind ? found : *feature;
    return found.kind != 0;
}

static void consider_entrance(void *search, fwl_feature feature, double lap) {
    (void)lap;
    if (fwl_is_nearer(search, (int64_t)feature.x, (int64_t)feature.y)) {
        fwl_take_nearest(search, feature);
    }
}

static void search_entrances(fwl_nearest *search, fwl_region region) {
    visit_entrances(search->context, region, &(fwl_monitor){0}, consider_entrance, search);
}

static void locate_entrance(fwl_nearest *search) {
    fwl_search_cells(search, fwl_ring_caves_of(search->context->world->recipe)->stretches.width,
                     search_entrances);
}

const fwl_feature_type fwl_ring_cave_features[] = {
    {FWL_KIND_CAVE, .is_listed_on_request = true, .list = list_entrances,
     .describe = describe_entrance, .locate = locate_entrance},
    {0}};
