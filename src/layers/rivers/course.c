// Drawing courses: a curve through the nodes that winds between them, and the spines of lakes.
#include "layers/rivers/course.h"

#include "base/rng.h"

enum { PIECES = FWL_COURSE_POINTS - 1 };

/// A meander's greatest swing, against the length of one bend.
#define SWING 0.42
/// The fall per unit of length at which meanders swing half as far.
#define STRAIGHTENING_SLOPE 0.2
/// One bend is about this many widths long.
#define BEND_WIDTHS 4.5
#define MOST_BENDS 3.2
/// How far a reach may stray from its link, against the way across to the node on that side.
#define ROOM 0.3
/// A lake's radius round a node: in spacings, and against the way to the nearest node on its rim.
#define LAKE_RADIUS 0.85
#define LAKE_CLEARANCE 0.95

static fwl_vector way_to(fwl_network *network, fwl_node node, uint32_t direction) {
    const fwl_vector from = fwl_place_of(network, node);
    const fwl_vector to = fwl_place_of(network, fwl_neighbour(node, direction));
    return (fwl_vector){to.x - from.x, to.y - from.y};
}

/// The unit vector halfway between two ways, with `second` counted `share` times.
static fwl_vector heading_between(fwl_vector first, fwl_vector second, double share) {
    const double a = 1 / fwl_vector_length(first);
    const double b = share / fwl_vector_length(second);
    return fwl_unit_vector((fwl_vector){first.x * a + second.x * b, first.y * a + second.y * b});
}

/// One end of a reach.
typedef struct end {
    fwl_vector heading;
    double surface, width;
} end;

static void find_ends(fwl_network *network, const fwl_course *course, fwl_vector way, end ends[2]) {
    const fwl_node node = course->node;
    const fwl_node next = fwl_neighbour(node, course->outflow);
    const fwl_interval widths = network->plan->width;
    const double width = fwl_size_at(network, widths, fwl_catchment_of(network, node).flow);
    const uint32_t inflow = fwl_main_inflow(network, node);
    const bool is_source = inflow == FWL_NEIGHBOURS;
    const fwl_vector before =
        is_source ? way : way_to(network, fwl_neighbour(node, inflow), fwl_opposite(inflow));
    ends[0].heading = heading_between(before, way, 1);
    ends[0].surface = fwl_surface_at(network, node);
    ends[0].width = is_source ? width * FWL_SOURCE_TAPER : width;

    const uint32_t onward = fwl_drain_at(network, next)->outflow;
    const bool goes_on = onward < FWL_NEIGHBOURS;
    const bool is_main = fwl_is_main_stream(network, node);
    // A tributary leans downstream, but not so far that it runs beside the river.
    ends[1].heading =
        heading_between(way, goes_on ? way_to(network, next, onward) : way, is_main ? 1 : 0.3);
    ends[1].surface = fwl_surface_at(network, next);
    ends[1].width =
        is_main ? fwl_size_at(network, widths, fwl_catchment_of(network, next).flow) : width;
}

/// Draws a point softly back towards its link, so that it leaves room for the links beside it.
/// `flanks` are the ways to the nodes on the link's left and right.
static fwl_vector held_to_link(fwl_vector point, fwl_vector way, const fwl_vector flanks[2]) {
    const double aside = fwl_cross(way, point);
    const double room = ROOM * fwl_cross(way, flanks[aside < 0]);
    const double whole = sqrt(room * room + aside * aside);
    const double excess = whole > 0 ? aside * (1 - sqrt(room * room) / whole) : 0;
    double back[2] = {way.x, way.y};
    fwl_rotate(back, 0, -excess / (way.x * way.x + way.y * way.y));
    return (fwl_vector){point.x + back[0], point.y + back[1]};
}

static void draw_reach(fwl_network *network, fwl_course *course) {
    const fwl_river_plan *plan = network->plan;
    const fwl_vector way = way_to(network, course->node, course->outflow);
    const double length = fwl_vector_length(way);
    const uint32_t flow = fwl_catchment_of(network, course->node).flow;
    const fwl_vector flanks[2] = {
        way_to(network, course->node, (course->outflow + 1U) % FWL_NEIGHBOURS),
        way_to(network, course->node, (course->outflow + FWL_NEIGHBOURS - 1U) % FWL_NEIGHBOURS)};
    end ends[2];
    find_ends(network, course, way, ends);
    course->flow = (float)flow / FWL_RAIN_UNIT;
    course->depth = (float)fwl_size_at(network, plan->depth, flow);
    course->count = FWL_COURSE_POINTS;

    fwl_rng rng = {.stream = fwl_hash_place(network->nodes.stream + 1, course->x, course->y)};
    const double fall = ends[0].surface - ends[1].surface;
    FWL_ASSERT(fall >= 0);
    const double fitting =
        length / fwl_max(BEND_WIDTHS * ends[1].width, plan->spacing / MOST_BENDS);
    const double bends = fwl_min(fitting, MOST_BENDS) * fwl_random(&rng, 0.7, 1);
    const double phase = fwl_random(&rng, 0, 1);
    // Against the length. It fades where there is no room for two bends.
    const double swing = plan->meander * SWING * fwl_random(&rng, 0.5, 1) /
                         fwl_max(bends, 4 / bends) / (1 + fall / length / STRAIGHTENING_SLOPE);
    for (uint32_t n = 0; n <= PIECES; n++) {
        const double t = (double)n / PIECES;
        const double rest = 1 - t;
        double sine;
        double cosine;
        fwl_turn(phase + bends * t / 2, &sine, &cosine);
        // A cubic with the ends' headings, pushed sideways by a wave that spares both ends.
        const double envelope = 4 * t * rest;
        double along[2] = {way.x, way.y};
        fwl_rotate(along, t * t * (3 - 2 * t),
                   swing * sine * envelope * envelope * (3 - 2 * envelope));
        const double leaving = length * t * rest * rest;
        const double arriving = -length * t * t * rest;
        const fwl_vector point = held_to_link(
            (fwl_vector){along[0] + leaving * ends[0].heading.x + arriving * ends[1].heading.x,
                         along[1] + leaving * ends[0].heading.y + arriving * ends[1].heading.y},
            way, flanks);
        course->points[n] =
            (fwl_course_point){fwl_in_fixed_steps(point.x), fwl_in_fixed_steps(point.y),
                               (float)(n < PIECES ? ends[0].surface - fall * t : ends[1].surface),
                               (float)((ends[0].width * rest + ends[1].width * t) / 2), 0};
    }
}

static bool is_lake(fwl_network *network, fwl_node node) {
    return fwl_drain_at(network, node)->outflow == FWL_IS_LAKE;
}

static float lake_radius(fwl_network *network, fwl_node node) {
    double radius = LAKE_RADIUS * network->plan->spacing;
    for (uint32_t direction = 0; direction < FWL_NEIGHBOURS; direction++) {
        if (!is_lake(network, fwl_neighbour(node, direction))) {
            radius = fwl_min(radius,
                             LAKE_CLEARANCE * fwl_vector_length(way_to(network, node, direction)));
        }
    }
    return (float)radius;
}

/// Neighbouring nodes of lakes have one surface, or the higher would drain to the lower.
static void draw_lake(fwl_network *network, fwl_course *course) {
    const fwl_node node = course->node;
    const float surface = fwl_surface_at(network, node);
    const fwl_course_point middle = {0, 0, surface, lake_radius(network, node), 0};
    course->depth = (float)(FWL_LAKE_DEPTH * network->plan->depth.high);
    course->points[course->count++] = middle;
    for (uint32_t direction = 0; direction < FWL_NEIGHBOURS / 2; direction++) {
        const fwl_node next = fwl_neighbour(node, direction);
        if (is_lake(network, next)) {
            const fwl_vector way = way_to(network, node, direction);
            course->points[course->count++] = (fwl_course_point){
                (float)way.x, (float)way.y, surface, lake_radius(network, next), 0};
            course->points[course->count++] = middle;
        }
    }
    course->points[course->count++] = middle;
}

void fwl_draw_course(fwl_network *network, fwl_course *course) {
    (course->outflow == FWL_IS_LAKE ? draw_lake : draw_reach)(network, course);
}

fwl_region fwl_nodes_near(const fwl_river_plan *plan, fwl_region region) {
    const int64_t spacing = plan->spacing;
    const int64_t height = fwl_row_height(spacing);
    const double span =
        1 + FWL_NODE_JITTER + (plan->has_valleys ? FWL_VALLEY_BULGE : FWL_COURSE_BULGE);
    region = fwl_grow_region(region, (int64_t)(span * (double)spacing));
    return (fwl_region){fwl_floor_divide(region.west + spacing / 2, spacing),
                        fwl_floor_divide(region.south, height) + 1,
                        fwl_floor_divide(region.east, spacing) + 1,
                        fwl_floor_divide(region.north, height) + 1};
}

fwl_node fwl_node_at(const fwl_river_plan *plan, int64_t x, int64_t y) {
    const int64_t spacing = plan->spacing;
    const int64_t height = fwl_row_height(spacing);
    const int64_t row = fwl_floor_divide(y + height / 2, height);
    const int64_t along = x - fwl_lattice_x((fwl_node){0, row}, spacing);
    return (fwl_node){fwl_floor_divide(along + spacing / 2, spacing), row};
}
