// One road. The search sees the land coarsely, so its line is surveyed exactly, and where that
// finds a fault the search runs again round it.
#include "layers/roads/route.h"

#include "layers/structures/layout.h"

enum { POINTS_PER_CELL = 2, SMOOTHING_PASSES = 3, MOST_SEARCHES = 6 };

/// Of the grade, which leaves room for rounding.
#define USED_GRADE 0.97
/// Over the sea, and over a river's surface.
#define SEA_CLEARANCE 0.5
#define BRIDGE_CLEARANCE 1.0
/// Of points, so that no stream passes between two of them unseen.
#define WIDEST_SPACING 12.0
#define LONGEST_BRIDGE 150.0

static void add_point(fwl_route *route, const double place[2], double least_gap) {
    const fwl_road_point *last = &route->points[route->count - (route->count > 0)];
    if (route->count < FWL_MOST_ROAD_POINTS &&
        (route->count == 0 || fwl_length_of(place[0] - last->x, place[1] - last->y) >= least_gap)) {
        // Whole in fixed point, so that samples can be taken exactly there.
        route->points[route->count++] =
            (fwl_road_point){(float)((double)fwl_to_fixed(place[0]) / FWL_UNIT),
                             (float)((double)fwl_to_fixed(place[1]) / FWL_UNIT), 0};
    }
}

/// A quadratic B-spline from gate to gate.
/// @return false if it has too many points.
static bool smooth_line(const fwl_road_line *line, double spacing, fwl_route *route) {
    const double *end = line->corners[line->count - 1];
    route->count = 0;
    for (uint32_t n = 1; n + 1 < line->count; n++) {
        const double *corner = line->corners[n];
        double from[2];
        double to[2];
        for (size_t axis = 0; axis < 2; axis++) {
            from[axis] =
                n == 1 ? line->corners[0][axis] : (line->corners[n - 1][axis] + corner[axis]) / 2;
            to[axis] =
                n + 2 == line->count ? end[axis] : (corner[axis] + line->corners[n + 1][axis]) / 2;
        }
        const double length = fwl_length_of(corner[0] - from[0], corner[1] - from[1]) +
                              fwl_length_of(to[0] - corner[0], to[1] - corner[1]);
        const int pieces = (int)(length / spacing) + 1;
        for (int piece = 0; piece < pieces; piece++) {
            const double t = (double)piece / pieces;
            double place[2];
            for (size_t axis = 0; axis < 2; axis++) {
                place[axis] = corner[axis] + fwl_squared(1 - t) * (from[axis] - corner[axis]) +
                              fwl_squared(t) * (to[axis] - corner[axis]);
            }
            const bool is_at_end =
                fwl_length_of(end[0] - place[0], end[1] - place[1]) < spacing / 3;
            add_point(route, place, is_at_end ? FWL_LIMIT : spacing / 3);
        }
    }
    add_point(route, end, spacing / 4);
    return route->count >= 2 && route->count < FWL_MOST_ROAD_POINTS;
}

/// What the banks allow is found by asking for the impossible.
static void survey_block(fwl_sampler *sampler, fwl_road_station *stations, uint32_t count) {
    const float *ground = fwl_block_height(sampler);
    const fwl_waters waters = fwl_block_waters(sampler);
    float *held = sampler->planes->rule.values;
    for (int way = -1; way <= 1; way += 2) {
        sampler->world->kernels->fill((float)(way * FWL_LIMIT / 4), sampler->frame.count, held);
        fwl_keep_banks(sampler, held, held);
        for (uint32_t n = 0; n < count; n++) {
            *(way < 0 ? &stations[n].lowest : &stations[n].highest) = held[n];
        }
    }
    for (uint32_t n = 0; n < count; n++) {
        stations[n].ground = ground[n];
        // Past the banks' reach, the distance to a shore is not known.
        stations[n].shore = stations[n].highest < FWL_LIMIT / 8 ? waters.shores[n] : FWL_LIMIT;
        stations[n].surface = waters.shores ? waters.surfaces[n] : 0;
        stations[n].is_lake = stations[n].shore < 0 && waters.flows[n] == 0;
    }
}

static void survey_route(fwl_roads *roads, const fwl_route *route) {
    fwl_road_survey *survey = roads->survey;
    const uint32_t most = fwl_start_points(roads->sampler);
    for (uint32_t first = 0; first < route->count; first += most) {
        const uint32_t count = fwl_min_u32(most, route->count - first);
        for (uint32_t n = 0; n < count; n++) {
            survey->store.x[n] = route->x * FWL_UNIT + fwl_to_fixed(route->points[first + n].x);
            survey->store.y[n] = route->y * FWL_UNIT + fwl_to_fixed(route->points[first + n].y);
        }
        const fwl_samples samples =
            fwl_point_samples(roads->sampler->world->kernels, &survey->store, count);
        fwl_open_block(roads->sampler, &samples);
        survey_block(roads->sampler, survey->stations + first, count);
    }
    survey->stations[0].along = 0;
    for (uint32_t n = 1; n < route->count; n++) {
        const fwl_road_point *point = &route->points[n];
        survey->stations[n].along =
            survey->stations[n - 1].along +
            fwl_length_of((double)point->x - point[-1].x, (double)point->y - point[-1].y);
    }
}

/// Raises `below` and lowers `above` as little as keeps both within the grade.
static void limit_grade(fwl_road_station *stations, uint32_t count, double grade) {
    for (uint32_t step = 0; step < 2 * (count - 1); step++) {
        const bool is_forward = step < count - 1;
        fwl_road_station *to = &stations[is_forward ? step + 1 : 2 * count - 3 - step];
        const fwl_road_station *from = is_forward ? to - 1 : to + 1;
        const double rise = grade * fabs(to->along - from->along);
        to->below = fwl_max(to->below, from->below - rise);
        to->above = fwl_min(to->above, from->above + rise);
    }
}

/// Water may lie between two points that are both dry. No shore is nearer than this.
static void find_crossings(fwl_road_station *stations, fwl_route *route) {
    for (uint32_t n = 0; n + 1 < route->count; n++) {
        fwl_road_station *pair = &stations[n];
        const double length = pair[1].along - pair[0].along;
        const double surface = pair[pair[1].shore < pair[0].shore].surface;
        route->is_bridge[n] = pair[0].shore + pair[1].shore < 1.25 * length + 1 ||
                              fwl_min(pair[0].shore, pair[1].shore) < 1;
        for (size_t end = 0; end < 2 && route->is_bridge[n]; end++) {
            pair[end].lowest = fwl_max(pair[end].lowest, surface + BRIDGE_CLEARANCE);
        }
    }
}

/// The smoothed ground, evened out to the grade, and then held to the gates and above the water.
static void fit_profile(fwl_roads *roads, double grade, fwl_route *route) {
    fwl_road_station *stations = roads->survey->stations;
    const uint32_t last = route->count - 1;
    for (uint32_t n = 0; n <= last; n++) {
        fwl_road_station *own = &stations[n];
        const double inland = fwl_min(own->along, stations[last].along - own->along);
        own->lowest = fwl_max(own->lowest, roads->context->world->recipe->info.sea_level +
                                               fwl_min(SEA_CLEARANCE, grade * inland / 2));
        own->below = fwl_max(own->ground, own->lowest);
    }
    for (int pass = 0; pass < SMOOTHING_PASSES; pass++) {
        for (uint32_t n = 0; n <= last; n++) {
            stations[n].above = (stations[n - (n > 0)].below + 2 * stations[n].below +
                                 stations[n + (n < last)].below) /
                                4;
        }
        for (uint32_t n = 0; n <= last; n++) {
            stations[n].below = stations[n].above;
        }
    }
    limit_grade(stations, route->count, grade);
    for (uint32_t n = 0; n <= last; n++) {
        const bool is_gate = n == 0 || n == last;
        const double gate = roads->survey->line.end_heights[n > 0];
        stations[n].height = (stations[n].below + stations[n].above) / 2;
        stations[n].below = is_gate ? gate : stations[n].lowest;
        stations[n].above = is_gate ? gate : FWL_LIMIT;
    }
    limit_grade(stations, route->count, grade);
    for (uint32_t n = 0; n <= last; n++) {
        fwl_road_station *own = &stations[n];
        own->height = fwl_min(fwl_max(own->height, own->below), own->above);
        route->points[n].height = (float)own->height;
    }
}

/// A bridge goes on for as long as the bank cannot be raised to it.
static void extend_bridges(const fwl_road_station *stations, fwl_route *route) {
    for (uint32_t n = 0; n + 1 < route->count; n++) {
        route->is_bridge[n] |= stations[n].height > stations[n].highest ||
                               stations[n + 1].height > stations[n + 1].highest;
    }
    route->is_bridge[route->count - 1] = false;
}

static bool is_in_structure(fwl_roads *roads, const fwl_road_pair *pair, int64_t x, int64_t y) {
    fwl_sites *sites = fwl_sites_of(roads->context);
    const int64_t half_width = (int64_t)roads->plan->types[pair->road].width / 2 + 1;
    const fwl_region road = fwl_grow_region(fwl_tile_region(x, y), half_width);
    for (uint32_t n = 0; n < sites->plan.count; n++) {
        for (fwl_site_walk walk = fwl_walk_sites(sites, n, road); fwl_next_cell(&walk);) {
            const fwl_site *site = &walk.site;
            const bool is_end = (site->x == pair->from.x && site->y == pair->from.y) ||
                                (site->x == pair->to.x && site->y == pair->to.y);
            if (walk.has_site &&
                fwl_regions_overlap(fwl_grow_region(site->footprint, is_end ? -half_width - 2 : 0),
                                    road) &&
                fwl_site_stands(sites, &walk.site)) {
                return true;
            }
        }
    }
    return false;
}

/// @return Whether there were any.
static bool block_faults(fwl_roads *roads, const fwl_road_pair *pair, const fwl_route *route) {
    const fwl_road_station *stations = roads->survey->stations;
    bool has_fault = false;
    double abutment = 0;
    for (uint32_t n = 0; n < route->count; n++) {
        const fwl_road_station *own = &stations[n];
        const fwl_road_point *point = &route->points[n];
        const bool is_over = n > 0 && route->is_bridge[n - 1];
        const bool is_aloft = is_over && route->is_bridge[n];
        abutment = is_over ? abutment : own->along;
        if (own->is_lake || own->height < own->lowest - 0.25 ||
            own->along - abutment > LONGEST_BRIDGE ||
            (!is_aloft && fabs(own->height - own->ground) > FWL_MOST_EARTHWORKS) ||
            is_in_structure(roads, pair, route->x + (int64_t)floor((double)point->x),
                            route->y + (int64_t)floor((double)point->y))) {
            fwl_block_node(roads->search, point->x, point->y);
            has_fault = true;
        }
    }
    return has_fault;
}

static void find_bounds(fwl_route *route, double width) {
    fwl_region box = {INT64_MAX, INT64_MAX, INT64_MIN, INT64_MIN};
    for (const fwl_road_point *point = route->points; point < route->points + route->count;
         point++) {
        const int64_t x = route->x + (int64_t)floor((double)point->x);
        const int64_t y = route->y + (int64_t)floor((double)point->y);
        box = (fwl_region){fwl_min_i64(box.west, x), fwl_min_i64(box.south, y),
                           fwl_max_i64(box.east, x + 1), fwl_max_i64(box.north, y + 1)};
    }
    route->bounds = fwl_grow_region(box, (int64_t)width / 2 + 1);
}

static void find_route(fwl_roads *roads, const fwl_road_pair *pair, fwl_route *route) {
    const fwl_road_type *type = &roads->plan->types[pair->road];
    fwl_road_survey *survey = roads->survey;
    route->x = pair->from.x;
    route->y = pair->from.y;
    fwl_open_search(roads, pair);
    for (int searches = 0;
         searches < MOST_SEARCHES && fwl_find_line(roads->search, &survey->line) &&
         smooth_line(&survey->line, fwl_min((double)type->cell / POINTS_PER_CELL, WIDEST_SPACING),
                     route);
         searches++) {
        survey_route(roads, route);
        find_crossings(survey->stations, route);
        fit_profile(roads, USED_GRADE * type->grade, route);
        extend_bridges(survey->stations, route);
        if (!block_faults(roads, pair, route)) {
            find_bounds(route, type->width);
            return;
        }
    }
    route->count = 0;
}

const fwl_route *fwl_route_of(fwl_roads *roads, const fwl_road_pair *pair) {
    bool is_new = false;
    fwl_route *route = fwl_fetch_patch(&roads->routes, pair->road, pair->from.x + pair->to.x,
                                       pair->from.y + pair->to.y, &is_new);
    if (is_new) {
        find_route(roads, pair, route);
    }
    return route;
}
