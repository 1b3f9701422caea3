// Listing, describing and locating roads.
#include "layers/roads/features.h"

#include "layers/roads/network.h"
#include "pipeline/nearest.h"

typedef struct road_query {
    fwl_roads *roads;
    fwl_region region;
    bool is_anchored;
    fwl_list *list; ///< Of features, or of one road's details.
    fwl_id id;
    fwl_feature *found;
    fwl_nearest *search;
} road_query;

/// Its id holds the middle between its ends, and its anchor is the tile of its middle point.
static fwl_feature road_feature(const fwl_roads *roads, const fwl_road_pair *pair,
                                const fwl_route *route) {
    const fwl_road_point *middle = &route->points[route->count / 2];
    fwl_feature feature =
        fwl_feature_at(FWL_KIND_ROAD, pair->road, route->x + (int64_t)floor((double)middle->x),
                       route->y + (int64_t)floor((double)middle->y), route->bounds);
    feature.id = fwl_make_id(roads->plan->types[pair->road].stream,
                             fwl_floor_divide(pair->from.x + pair->to.x, 2),
                             fwl_floor_divide(pair->from.y + pair->to.y, 2), 0);
    feature.height = middle->height;
    return feature;
}

static void list_road(void *user, const fwl_road_pair *pair, const fwl_route *route) {
    const road_query *query = user;
    const fwl_feature road = road_feature(query->roads, pair, route);
    bool is_listed =
        query->is_anchored && fwl_region_holds(query->region, (int64_t)road.x, (int64_t)road.y);
    is_listed |= !query->is_anchored && fwl_regions_overlap(query->region, route->bounds);
    if (is_listed) {
        fwl_append(query->list, &road, sizeof road);
    }
}

static void list_area(fwl_context *context, const fwl_area *area, fwl_monitor *monitor,
                      fwl_list *list) {
    road_query query = {fwl_roads_of(context), .is_anchored = area->flags & FWL_AREA_ANCHORED,
                        .list = list};
    const bool is_wanted = area->level == 0 && fwl_region_of_area(area, &query.region);
    for (uint32_t n = 0; is_wanted && n < query.roads->plan->count; n++) {
        // The corners of a road's bounds can lie far from the road.
        const double corner = query.is_anchored ? 0 : query.roads->plan->types[n].longest;
        fwl_visit_roads(query.roads, n, fwl_grow_region(query.region, (int64_t)corner), monitor,
                        list_road, &query);
    }
}

static void list_details(const fwl_road_type *type, const fwl_road_pair *pair,
                         const fwl_route *route, fwl_list *details) {
    for (uint32_t n = 0; n < route->count; n++) {
        fwl_detail point = fwl_detail_at(FWL_DETAIL_POINT, n, route->x, route->y);
        point.x += route->points[n].x;
        point.y += route->points[n].y;
        point.height = route->points[n].height;
        point.width = type->width;
        fwl_append(details, &point, sizeof point);
    }
    for (uint32_t end = 0; end < 2; end++) {
        const fwl_site *site = end ? &pair->to : &pair->from;
        fwl_detail detail = fwl_detail_at(FWL_DETAIL_END, site->structure, site->x, site->y);
        detail.target = fwl_make_id(site->type->stream, site->x, site->y, 0);
        fwl_append(details, &detail, sizeof detail);
    }
    for (uint32_t n = 0; n < route->count; n++) {
        fwl_detail bridge = fwl_detail_at(FWL_DETAIL_BRIDGE, n, route->x, route->y);
        bridge.x += route->points[n].x;
        bridge.y += route->points[n].y;
        for (; route->is_bridge[n]; n++) {
            bridge.count++;
        }
        if (bridge.count > 0) {
            fwl_append(details, &bridge, sizeof bridge);
        }
    }
}

static void describe_if_wanted(void *user, const fwl_road_pair *pair, const fwl_route *route) {
    road_query *query = user;
    const fwl_feature road = road_feature(query->roads, pair, route);
    if (query->found && fwl_is_same_id(road.id, query->id)) {
        *query->found = road;
        query->found = NULL;
        list_details(&query->roads->plan->types[pair->road], pair, route, query->list);
    }
}

static bool describe(fwl_context *context, fwl_id id, fwl_feature *feature, fwl_list *details) {
    const fwl_id_parts parts = fwl_split_id(id);
    road_query query = {fwl_roads_of(context), .list = details, .id = id, .found = feature};
    for (uint32_t n = 0; n < query.roads->plan->count; n++) {
        if (fwl_tag_of(query.roads->plan->types[n].stream) == parts.tag &&
            fwl_region_holds(FWL_WHOLE_WORLD, parts.x, parts.y)) {
            fwl_visit_roads(query.roads, n, fwl_tile_region(parts.x, parts.y), &(fwl_monitor){0},
                            describe_if_wanted, &query);
        }
    }
    return !query.found;
}

static void consider_road(void *user, const fwl_road_pair *pair, const fwl_route *route) {
    const road_query *query = user;
    const fwl_feature road = road_feature(query->roads, pair, route);
    if (fwl_is_nearer(query->search, (int64_t)road.x, (int64_t)road.y)) {
        fwl_take_nearest(query->search, road);
    }
}

static void search_cell(fwl_nearest *search, fwl_region cell) {
    road_query query = {fwl_roads_of(search->context), .search = search};
    fwl_visit_roads(query.roads, search->target.index, cell, &(fwl_monitor){0}, consider_road,
                    &query);
}

static void locate(fwl_nearest *search) {
    const fwl_road_type *type = &fwl_roads_of(search->context)->plan->types[search->target.index];
    fwl_search_cells(search, FWL_LONGEST_CELLS / 4 * type->cell, search_cell);
}

const fwl_feature_type fwl_road_features[] = {{FWL_KIND_ROAD, .is_listed_on_request = true,
                                               .list = list_area, .describe = describe,
                                               .locate = locate},
                                              {0}};
