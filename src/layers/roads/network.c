// Roads join the pairs of the relative neighbourhood graph: two sites with no third that is nearer
// to both. That needs only nearby sites, and its edges never cross.
#include "layers/roads/network.h"

#include "layers/structures/layout.h"

enum { MOST_IN_SQUARE = 8, FEWEST_TILES = 256, FEWEST_ROUTES = 8, FEWEST_SQUARES = 64 };

typedef struct square_list {
    uint32_t count; ///< It may be more than it holds.
    fwl_road_pair pairs[MOST_IN_SQUARE];
} square_list;

void *fwl_roads_create(fwl_context *context, const void *plan) {
    fwl_roads *roads = fwl_arena_take(&context->arena, 1, sizeof *roads);
    if (roads) {
        roads->context = context;
        roads->plan = plan;
        roads->sampler = fwl_stage_sampler(context, &fwl_roads_layer);
        roads->search = fwl_arena_take_buffer(&context->arena, 1, sizeof *roads->search);
        roads->survey = fwl_arena_take_buffer(&context->arena, 1, sizeof *roads->survey);
        fwl_patch_cache_create(&roads->terrain, &context->cache, "road terrain",
                               sizeof(fwl_road_ground[FWL_ROAD_TILE_SIDE][FWL_ROAD_TILE_SIDE]),
                               FEWEST_TILES);
        fwl_patch_cache_create(&roads->routes, &context->cache, "routes", sizeof(fwl_route),
                               FEWEST_ROUTES);
        fwl_patch_cache_create(&roads->squares, &context->cache, "road squares",
                               sizeof(square_list), FEWEST_SQUARES);
        roads->routes.chances = roads->squares.chances = FWL_COSTLY_PATCH;
    }
    return roads;
}

fwl_roads *fwl_roads_of(const fwl_context *context) {
    fwl_roads *roads = fwl_context_state(context, &fwl_roads_layer);
    const uint32_t kind = fwl_sites_of(context)->statuses.kind;
    if (roads->sites_kind != kind) {
        roads->sites_kind = kind;
        fwl_forget_patches(&roads->routes);
        fwl_forget_patches(&roads->squares);
    }
    return roads;
}

/// Goes over the tries of all the types that a road joins.
typedef struct joined_walk {
    const fwl_road_type *type;
    fwl_region region;
    uint32_t next_type;
    fwl_site_walk own;
} joined_walk;

static joined_walk walk_joined(const fwl_roads *roads, uint32_t road, fwl_region region) {
    const fwl_road_type *type = &roads->plan->types[road];
    return (joined_walk){type, region, 1,
                         fwl_walk_sites(fwl_sites_of(roads->context), type->joined[0], region)};
}

static bool next_try(joined_walk *walk) {
    for (;;) {
        while (fwl_next_cell(&walk->own)) {
            if (walk->own.has_site &&
                fwl_region_holds(walk->region, walk->own.site.x, walk->own.site.y)) {
                return true;
            }
        }
        if (walk->next_type == walk->type->joined_count) {
            return false;
        }
        walk->own =
            fwl_walk_sites(walk->own.sites, walk->type->joined[walk->next_type++], walk->region);
    }
}

static fwl_region around(const fwl_site *site, double distance) {
    return fwl_grow_region(fwl_tile_region(site->x, site->y), (int64_t)distance + 1);
}

static double distance_between(const fwl_site *a, const fwl_site *b) {
    return fwl_distance_to_site(a, (double)b->x, (double)b->y);
}

static double distance_to_region(const fwl_site *site, fwl_region region) {
    return fwl_distance_to_site(
        site, fwl_clamp((double)site->x, (double)region.west, (double)region.east),
        fwl_clamp((double)site->y, (double)region.south, (double)region.north));
}

/// Of the sites that decide whether two are neighbours, it tests those within `reach` of the
/// region.
static bool may_be_neighbours(fwl_roads *roads, fwl_road_pair *pair, fwl_region region,
                              double reach) {
    const double length = distance_between(&pair->from, &pair->to);
    joined_walk walk = walk_joined(roads, pair->road, around(&pair->from, length));
    while (next_try(&walk)) {
        fwl_site *third = &walk.own.site;
        const double further =
            fwl_max(distance_between(third, &pair->from), distance_between(third, &pair->to));
        if (further < length && distance_to_region(third, region) <= reach &&
            fwl_site_stands(walk.own.sites, third)) {
            return false;
        }
    }
    return (distance_to_region(&pair->from, region) > reach ||
            fwl_site_stands(walk.own.sites, &pair->from)) &&
           (distance_to_region(&pair->to, region) > reach ||
            fwl_site_stands(walk.own.sites, &pair->to));
}

/// Testing a site's ground is costly, and least so near the region, where most pairs share it.
static bool are_neighbours(fwl_roads *roads, fwl_road_pair *pair, fwl_region region) {
    enum { RINGS = 6 };
    for (int ring = 1; ring < RINGS; ring++) {
        if (!may_be_neighbours(roads, pair, region,
                               roads->plan->types[pair->road].longest * ring / RINGS)) {
            return false;
        }
    }
    return may_be_neighbours(roads, pair, region, FWL_LIMIT);
}

/// How far a road can pass its corridor, at a gate or by its width.
static double overhang_of(const fwl_road_type *type) {
    return type->width + 3 * (double)type->cell;
}

static bool may_touch(const fwl_road_type *type, const fwl_road_pair *pair, fwl_region region) {
    const bool is_ordered =
        pair->from.y < pair->to.y || (pair->from.y == pair->to.y && pair->from.x < pair->to.x);
    return is_ordered && distance_between(&pair->from, &pair->to) <= type->longest &&
           distance_to_region(&pair->from, region) + distance_to_region(&pair->to, region) <=
               fwl_corridor_of(type, pair) + 2 * overhang_of(type);
}

void fwl_visit_roads(fwl_roads *roads, uint32_t road, fwl_region region, fwl_monitor *monitor,
                     fwl_road_visitor *visit, void *user) {
    const fwl_road_type *type = &roads->plan->types[road];
    // From either end of the longest road to the far tip of its corridor.
    const double reach =
        (1 + FWL_DETOUR) / 2 * type->longest + 22 * (double)type->cell + overhang_of(type);
    // So far from the world's edge that every sample that a road needs is inside it.
    const fwl_region inland =
        fwl_grow_region(FWL_WHOLE_WORLD, -2 * (int64_t)reach - FWL_ROAD_TILE_SIDE * type->cell);
    fwl_road_pair pair = {.road = road};
    joined_walk starts = walk_joined(roads, road, fwl_grow_region(region, (int64_t)reach + 1));
    while (next_try(&starts) && fwl_poll(monitor, fwl_walk_progress(&starts.own))) {
        pair.from = starts.own.site;
        joined_walk ends = walk_joined(roads, road, around(&pair.from, type->longest));
        while (fwl_region_holds(inland, pair.from.x, pair.from.y) && next_try(&ends)) {
            pair.to = ends.own.site;
            const fwl_route *route =
                may_touch(type, &pair, region) && are_neighbours(roads, &pair, region)
                    ? fwl_route_of(roads, &pair)
                    : NULL;
            if (route && route->count > 0) {
                visit(user, &pair, route);
            }
        }
    }
}

fwl_region fwl_reach_of_piece(const fwl_road_type *type, const fwl_route *route, uint32_t n) {
    const fwl_road_point *ends = &route->points[n];
    const fwl_region box = {route->x + (int64_t)fwl_min(ends[0].x, ends[1].x),
                            route->y + (int64_t)fwl_min(ends[0].y, ends[1].y),
                            route->x + (int64_t)fwl_max(ends[0].x, ends[1].x),
                            route->y + (int64_t)fwl_max(ends[0].y, ends[1].y)};
    return fwl_grow_region(box, FWL_ROAD_REACH + (int64_t)type->width / 2 + 3);
}

typedef struct square_listing {
    const fwl_road_type *type;
    fwl_region square;
    square_list *list;
} square_listing;

static void list_if_near(void *user, const fwl_road_pair *pair, const fwl_route *route) {
    const square_listing *job = user;
    for (uint32_t n = 0; n + 1 < route->count; n++) {
        if (fwl_regions_overlap(fwl_reach_of_piece(job->type, route, n), job->square)) {
            job->list->pairs[fwl_min_u32(job->list->count++, MOST_IN_SQUARE - 1)] = *pair;
            return;
        }
    }
}

void fwl_visit_roads_of_square(fwl_roads *roads, uint32_t road, int64_t column, int64_t row,
                               fwl_road_visitor *visit, void *user) {
    const fwl_road_type *type = &roads->plan->types[road];
    const int64_t side = type->square;
    const fwl_region square = {column * side, row * side, (column + 1) * side, (row + 1) * side};
    const fwl_region near = fwl_grow_region(square, FWL_ROAD_REACH);
    bool is_new = false;
    square_list *list = fwl_fetch_patch(&roads->squares, road, column, row, &is_new);
    if (is_new) {
        list->count = 0;
        fwl_visit_roads(roads, road, near, &(fwl_monitor){0}, list_if_near,
                        &(square_listing){type, square, list});
    }
    if (list->count > MOST_IN_SQUARE) {
        fwl_visit_roads(roads, road, near, &(fwl_monitor){0}, visit, user);
        return;
    }
    for (const fwl_road_pair *pair = list->pairs; pair < list->pairs + list->count; pair++) {
        visit(user, pair, fwl_route_of(roads, pair));
    }
}
