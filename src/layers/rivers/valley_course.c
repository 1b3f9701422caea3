// The water's height and width along a meandering reach, and the bounds of its lake.
#include "layers/rivers/valley_course.h"

#include "layers/rivers/meanders.h"

enum { LAST_POINT = FWL_COURSE_POINTS - 1, ESTUARY_LINKS = 5 };

/// How far a river's width strays from its flow's: at a node, and again between two.
#define NODE_WIDTHS 0.18
#define POOL_WIDTHS 0.12
/// How much wider than itself a large river grows at the sea, and in a delta.
#define ESTUARY_FLARE 1.8
#define DELTA_FLARE 0.5
/// In spacings. Such a river is within FWL_VALLEY_BULGE.
#define WIDEST_WATER 0.9
/// A point bar's width, against the river's, where a bend's radius is one width.
#define POINT_BAR 2.5
/// A river has fallen to a lake's level by this share of its last reach.
#define INLET 0.6
/// In spacings, how far a lake may spread from a node, and from one beside lower ground.
#define LAKE_SPREAD 1.14
#define OUTLET_SPREAD 0.5

static double width_at(fwl_network *network, fwl_node node, uint32_t flow) {
    const fwl_river_plan *plan = network->plan;
    const double width = fwl_size_at(network, plan->width, flow);
    double flare = ESTUARY_FLARE * sqrt(width / plan->width.high);
    double nearness = 0;
    fwl_node below = node;
    for (int n = ESTUARY_LINKS; n > 0; n--) {
        const fwl_drain *drain = fwl_drain_at(network, below);
        flare = drain->role >= FWL_IN_DELTA ? DELTA_FLARE : flare;
        if (drain->outflow >= FWL_NEIGHBOURS) {
            nearness = drain->outflow == FWL_IS_SEA ? (double)n / ESTUARY_LINKS : 0;
            break;
        }
        below = fwl_neighbour(below, drain->outflow);
    }
    return width * (1 + NODE_WIDTHS * fwl_node_draw(network, node, FWL_DRAW_WIDTH)) *
           (1 + flare * nearness * nearness);
}

/// Water under a quarter of a bank gets no banks against the sea, so it takes the sea's level.
static float settled_surface(const fwl_network *network, double surface) {
    return (float)surface < (float)network->plan->bank / 4 ? 0 : (float)surface;
}

static void set_water(fwl_network *network, fwl_course *course, uint32_t flow) {
    const fwl_node node = course->node;
    const fwl_node next = fwl_neighbour(node, course->outflow);
    const bool is_source = fwl_main_inflow(network, node) == FWL_NEIGHBOURS &&
                           fwl_drain_at(network, node)->role < FWL_AFTER_FORK;
    const bool is_main = fwl_is_main_stream(network, node);
    const double first = width_at(network, node, flow) * (is_source ? FWL_SOURCE_TAPER : 1);
    const double last =
        width_at(network, next, is_main ? fwl_catchment_of(network, next).flow : flow);
    const double pool = POOL_WIDTHS * fwl_node_draw(network, node, FWL_DRAW_POOL);
    const double lowest = fwl_surface_at(network, next);
    const double fall = fwl_surface_at(network, node) - lowest;
    FWL_ASSERT(fall >= 0);
    const double falling = fwl_drain_at(network, next)->role == FWL_IN_LAKE ? INLET : 1;
    for (uint32_t n = 0; n <= LAST_POINT; n++) {
        const double t = (double)n / LAST_POINT;
        const double eased = t * t * (3 - 2 * t);
        const double width =
            (first * (1 - eased) + last * eased) * (1 + pool * fwl_squared(4 * t * (1 - t)));
        course->points[n].surface =
            settled_surface(network, lowest + fall * fwl_max(1 - t / falling, 0));
        course->points[n].half_width =
            (float)(fwl_min(width, WIDEST_WATER * network->plan->spacing) / 2);
    }
    course->points[0].surface = settled_surface(network, fwl_surface_at(network, node));
}

static fwl_vector piece_way(const fwl_course *course, uint32_t n) {
    const fwl_course_point *a = &course->points[n];
    return (fwl_vector){a[1].x - a->x, a[1].y - a->y};
}

static void set_bends(fwl_course *course) {
    for (uint32_t n = 0; n < LAST_POINT; n++) {
        const uint32_t before = n > 0 ? n - 1 : n;
        const uint32_t after = n + 1 < LAST_POINT ? n + 1 : n;
        const double length = fwl_max(fwl_vector_length(piece_way(course, n)), 0.01);
        const double curvature = fwl_cross(fwl_unit_vector(piece_way(course, before)),
                                           fwl_unit_vector(piece_way(course, after))) /
                                 (length * (after - before));
        const double tightness = fwl_clamp(2 * course->points[n].half_width * curvature, -0.5, 0.5);
        course->points[n].bend = (float)(POINT_BAR * tightness / length);
    }
}

/// A lake that no river feeds or leaves is dry.
static bool is_filled(fwl_network *network, fwl_node node) {
    for (;;) {
        if (fwl_catchment_of(network, node).flow >= network->source_flow) {
            return true;
        }
        const uint32_t outflow = fwl_drain_at(network, node)->outflow;
        if (outflow >= FWL_NEIGHBOURS ||
            fwl_drain_at(network, fwl_neighbour(node, outflow))->role != FWL_IN_LAKE) {
            return false;
        }
        node = fwl_neighbour(node, outflow);
    }
}

static float lake_spread(fwl_network *network, fwl_node node) {
    const float level = fwl_drain_at(network, node)->ground;
    double spread = LAKE_SPREAD;
    for (uint32_t direction = 0; direction < FWL_NEIGHBOURS; direction++) {
        const fwl_drain *beside = fwl_drain_at(network, fwl_neighbour(node, direction));
        spread = beside->role != FWL_IN_LAKE && beside->ground < level ? OUTLET_SPREAD : spread;
    }
    return (float)(spread * network->plan->spacing);
}

static void set_lake(fwl_network *network, fwl_course *course) {
    const fwl_node node = course->node;
    const fwl_node next =
        course->outflow < FWL_NEIGHBOURS ? fwl_neighbour(node, course->outflow) : node;
    const fwl_node ends[2] = {node, fwl_drain_at(network, next)->role == FWL_IN_LAKE ? next : node};
    const float surface = settled_surface(network, fwl_surface_at(network, node));
    for (size_t n = 0; n < 2; n++) {
        const fwl_vector place = fwl_place_of(network, ends[n]);
        course->lake_ends[n] = (fwl_course_point){.x = (float)(place.x - (double)course->x),
                                                  .y = (float)(place.y - (double)course->y),
                                                  .surface = surface,
                                                  .half_width = lake_spread(network, ends[n])};
    }
    course->shore = fwl_drain_at(network, node)->land;
    // Only the reach that leaves a lake flows.
    course->flow = fwl_drain_at(network, next)->role == FWL_IN_LAKE ? 0 : course->flow;
}

void fwl_draw_valley_course(fwl_courses *courses, fwl_course *course) {
    fwl_network *network = &courses->network;
    const uint32_t flow = fwl_catchment_of(network, course->node).flow;
    course->count = 1;
    if (course->outflow < FWL_NEIGHBOURS && flow >= network->source_flow) {
        course->count = FWL_COURSE_POINTS;
        course->flow = (float)flow * (float)(1 << 2 * network->plan->coarseness) / FWL_RAIN_UNIT;
        course->depth = (float)fwl_size_at(network, network->plan->depth, flow);
        fwl_draw_meanders(courses, course);
        set_water(network, course, flow);
        set_bends(course);
    }
    if (fwl_drain_at(network, course->node)->role == FWL_IN_LAKE &&
        is_filled(network, course->node)) {
        set_lake(network, course);
    }
}
