// Growing lanes a step at a time. Each step takes the heading that best trades the lane's aim
// against the climb, and turns aside before it reaches water. Headings are in turns.
#include "layers/settlements/lanes.h"

#define LANE_TURN 0.018
#define WIDEST_DETOUR 0.3
#define MEETING_DISTANCE 8.0
#define SIDE_LANE_ROOM 17.0
#define SIDE_LANE_SHARE 0.72

enum { LANE_TURNS = 3, LOOK_AHEAD = 5, FREE_STEPS = 4, SIDE_LANE_TRIES = 120, SMOOTHINGS = 4 };

typedef struct growing_lane {
    uint32_t first, last; ///< Its own first point, and the one that it grows from.
    double bearing, heading;
    double curl, sway, phase, pace; ///< How its aim drifts with each step.
    double half_width;
} growing_lane;

static fwl_vector lane_ahead(const fwl_lane_point *from, double heading, double distance) {
    double sine;
    double cosine;
    fwl_turn(heading - floor(heading), &sine, &cosine);
    return (fwl_vector){from->x + cosine * distance, from->y + sine * distance};
}

static growing_lane start_lane(fwl_planning *job, uint32_t from, double bearing, double width) {
    growing_lane lane = {job->town->point_count, from, bearing, bearing, .half_width = width / 2};
    lane.sway = fwl_random(&job->rng, 0.02, 0.075);
    lane.phase = fwl_random(&job->rng, 0, 2 * FWL_PI);
    lane.pace = fwl_random(&job->rng, 0.14, 0.3);
    return lane;
}

static fwl_lane_point *extend_lane(fwl_planning *job, growing_lane *lane, fwl_vector to) {
    fwl_town *town = job->town;
    FWL_ASSERT(town->point_count < FWL_MOST_LANE_POINTS);
    fwl_lane_point *point = &town->points[town->point_count];
    *point = (fwl_lane_point){(float)to.x,
                              (float)to.y,
                              (float)fwl_planned_ground(job, to.x, to.y),
                              (float)lane->half_width,
                              (uint16_t)lane->last,
                              false};
    job->meets[town->point_count] = 0;
    lane->last = town->point_count++;
    return point;
}

/// @return FWL_LIMIT if the lane cannot go that way.
static double price_heading(const fwl_planning *job, const growing_lane *lane, double aim,
                            double heading) {
    const fwl_lane_point *from = &job->town->points[lane->last];
    const fwl_vector to = lane_ahead(from, heading, FWL_LANE_STEP);
    const double grade = fabs(fwl_planned_ground(job, to.x, to.y) - from->height) / FWL_LANE_STEP;
    if (!fwl_is_open_at(job, to.x, to.y) || grade > FWL_STEEPEST_LANE ||
        fabs(heading - lane->bearing) > WIDEST_DETOUR) {
        return FWL_LIMIT;
    }
    double price = fwl_squared(9 * (heading - aim)) + fwl_squared(7 * grade) +
                   fwl_squared(12 * (heading - lane->heading));
    for (int n = 2; n <= LOOK_AHEAD; n++) {
        const double x = from->x + (to.x - from->x) * n;
        const double y = from->y + (to.y - from->y) * n;
        price += fwl_is_open_at(job, x, y) ? 0 : 2;
    }
    return price;
}

/// @return false if no way is open.
static bool steer_lane(const fwl_planning *job, growing_lane *lane) {
    lane->bearing += lane->curl;
    lane->phase += lane->pace;
    const double aim = lane->bearing + lane->sway * fwl_sin(lane->phase);
    double lowest = FWL_LIMIT;
    double best = 0;
    for (int n = -LANE_TURNS; n <= LANE_TURNS; n++) {
        const double heading = lane->heading + n * LANE_TURN;
        const double price = price_heading(job, lane, aim, heading);
        best = price < lowest ? heading : best;
        lowest = fwl_min(price, lowest);
    }
    lane->heading = best;
    return lowest < FWL_LIMIT;
}

/// @return The nearest of the first `count` points, other than the root, or 0 if none is so near.
static uint32_t lane_point_near(const fwl_town *town, uint32_t count, fwl_vector spot,
                                double within) {
    uint32_t nearest = 0;
    double square = within * within;
    for (uint32_t n = 1; n < count; n++) {
        const double own =
            fwl_squared(town->points[n].x - spot.x) + fwl_squared(town->points[n].y - spot.y);
        nearest = own < square ? n : nearest;
        square = fwl_min(own, square);
    }
    return nearest;
}

static void end_at_gate(fwl_planning *job, growing_lane *lane, fwl_vector beyond) {
    const fwl_region edges = job->edges;
    const fwl_vector at = {
        fwl_clamp(floor(beyond.x + 0.5), (double)edges.west, (double)edges.east),
        fwl_clamp(floor(beyond.y + 0.5), (double)edges.south, (double)edges.north)};
    extend_lane(job, lane, at)->is_gate = true;
}

static void end_on_lane(fwl_planning *job, growing_lane *lane, uint32_t met) {
    const fwl_lane_point *from = &job->town->points[lane->last];
    const fwl_lane_point *to = &job->town->points[met];
    if (fabs((double)to->height - from->height) <=
            FWL_STEEPEST_LANE * fwl_length_of(to->x - from->x, to->y - from->y) &&
        fwl_is_open_at(job, (to->x + from->x) / 2, (to->y + from->y) / 2)) {
        extend_lane(job, lane, (fwl_vector){to->x, to->y})->height = to->height;
        job->meets[lane->last] = (uint16_t)met;
    }
}

/// Evens out the bumps between its two ends.
static void smooth_lane(fwl_town *town, const growing_lane *lane) {
    fwl_lane_point *points = town->points;
    for (int pass = 0; pass < SMOOTHINGS; pass++) {
        for (uint32_t n = lane->first; n + 1 < town->point_count; n++) {
            const double around = (double)points[points[n].parent].height + points[n + 1].height;
            points[n].height = (float)(points[n].height / 2.0 + around / 4);
        }
    }
}

/// It ends at the edge, on another lane, past `radius` from the middle, or where it is blocked.
static void grow_lane(fwl_planning *job, growing_lane *lane, uint32_t most_steps, double radius) {
    fwl_town *town = job->town;
    // The last points are kept for a straight way out.
    const uint32_t most_points = FWL_MOST_LANE_POINTS - FWL_MOST_NODES_ACROSS;
    for (uint32_t step = 0;
         step < most_steps && town->point_count < most_points && steer_lane(job, lane); step++) {
        const fwl_vector to = lane_ahead(&town->points[lane->last], lane->heading, FWL_LANE_STEP);
        const uint32_t met =
            step < FREE_STEPS ? 0 : lane_point_near(town, lane->first, to, MEETING_DISTANCE);
        if (fwl_length_of(to.x, to.y) > radius) {
            break;
        }
        if (met) {
            end_on_lane(job, lane, met);
            break;
        }
        if (fwl_depth_within(job->edges, to.x, to.y) < 0.5) {
            end_at_gate(job, lane, to);
            break;
        }
        extend_lane(job, lane, to);
    }
    smooth_lane(town, lane);
}

/// Along the nodes east, north, west or south, one of which ways the site's own test found open.
static bool grow_straight_lane(fwl_planning *job, int64_t east, int64_t north) {
    fwl_town *town = job->town;
    growing_lane lane = start_lane(job, 0, 0, job->settlement->lane_width);
    for (int64_t n = 1;; n++) {
        const size_t node = fwl_node_index(job, n * east, n * north);
        const size_t last = fwl_node_index(job, (n - 1) * east, (n - 1) * north);
        const fwl_vector to = {(double)(n * east * FWL_LANE_STEP),
                               (double)(n * north * FWL_LANE_STEP)};
        if (!job->is_open[node] || fabs((double)job->heights[node] - job->heights[last]) >
                                       FWL_STEEPEST_LANE * FWL_LANE_STEP) {
            town->point_count = lane.first;
            return false;
        }
        if (fwl_depth_within(job->edges, to.x, to.y) <= 0) {
            end_at_gate(job, &lane, to);
            smooth_lane(town, &lane);
            return true;
        }
        extend_lane(job, &lane, to);
    }
}

static void grow_main_lanes(fwl_planning *job) {
    static const int64_t ways[][2] = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}};
    const int32_t count = fwl_random_count(&job->rng, job->settlement->lanes);
    const double first = fwl_random(&job->rng, 0, 1);
    bool leads_out = false;
    for (int32_t n = 0; n < count; n++) {
        const double bearing = first + (n + fwl_random(&job->rng, -0.17, 0.17)) / count;
        growing_lane lane = start_lane(job, 0, bearing, job->settlement->lane_width);
        grow_lane(job, &lane, FWL_MOST_NODES_ACROSS, FWL_LIMIT);
        leads_out |= job->town->points[lane.last].is_gate;
    }
    for (size_t n = 0; n < FWL_COUNT(ways) && !leads_out; n++) {
        leads_out = grow_straight_lane(job, ways[n][0], ways[n][1]);
    }
}

/// Leaves a lane at about a right angle, and tends to curve round the middle.
static void try_side_lane(fwl_planning *job) {
    fwl_town *town = job->town;
    const uint32_t from = (uint32_t)fwl_random_int(&job->rng, 1, (int32_t)town->point_count - 1);
    const fwl_lane_point *start = &town->points[from];
    const fwl_lane_point *before = &town->points[start->parent];
    const double out = fwl_length_of(start->x, start->y);
    double bearing = fwl_turns_of(start->y - before->y, start->x - before->x);
    bearing += fwl_random_chance(&job->rng, 0.5) ? 0.25 : -0.25;
    bearing += fwl_random(&job->rng, -0.04, 0.04);
    const fwl_vector probe = lane_ahead(start, bearing, SIDE_LANE_ROOM + 2);
    if (out < town->square_radius + SIDE_LANE_ROOM || out > 0.85 * job->radius ||
        lane_point_near(town, town->point_count, probe, SIDE_LANE_ROOM)) {
        return;
    }
    const double width = fwl_max(SIDE_LANE_SHARE * job->settlement->lane_width, 2.5);
    growing_lane lane = start_lane(job, from, bearing, width);
    // The sine of the angle from the way out to its own way.
    const double across = (start->x * probe.y - start->y * probe.x) / (out * (SIDE_LANE_ROOM + 2));
    lane.curl = fwl_random(&job->rng, 0, 1.1) * across * FWL_LANE_STEP / (2 * FWL_PI * out);
    grow_lane(job, &lane, (uint32_t)fwl_random_int(&job->rng, 8, 26), job->radius);
    if (town->point_count < lane.first + FREE_STEPS) {
        town->point_count = lane.first;
    }
}

static bool is_square_open(const fwl_planning *job, double radius) {
    enum { SPOKES = 12 };
    for (int n = 0; n < SPOKES; n++) {
        const fwl_vector rim = lane_ahead(job->town->points, (double)n / SPOKES, radius);
        if (!fwl_is_open_at(job, rim.x, rim.y)) {
            return false;
        }
    }
    return true;
}

void fwl_grow_lanes(fwl_planning *job) {
    fwl_town *town = job->town;
    const fwl_interval square = job->settlement->square;
    town->points[0] = (fwl_lane_point){.height = (float)fwl_planned_ground(job, 0, 0)};
    town->point_count = 1;
    // Only a pinned site can be wet.
    if (job->is_open[fwl_node_index(job, 0, 0)]) {
        double radius = fwl_random(&job->rng, square.low, square.high) / 2;
        while (radius > 0 && !is_square_open(job, radius)) {
            radius = fwl_max(radius - 1, 0);
        }
        town->square_radius = (float)radius;
        grow_main_lanes(job);
    }
    job->main_point_count = town->point_count;
    for (int n = 0; n < SIDE_LANE_TRIES && town->point_count > 1; n++) {
        try_side_lane(job);
    }
    for (uint32_t n = 0; n < town->point_count; n++) {
        job->is_needed[n] = n < job->main_point_count;
    }
}

static void need_parents(fwl_planning *job) {
    for (uint32_t n = job->town->point_count; n-- > 1;) {
        job->is_needed[job->town->points[n].parent] |= job->is_needed[n];
    }
}

void fwl_trim_lanes(fwl_planning *job) {
    fwl_town *town = job->town;
    need_parents(job);
    // A lane that joins two others stays whole, unless it has no use at all.
    for (uint32_t n = town->point_count; n-- > job->main_point_count;) {
        uint32_t first = n;
        while (job->meets[n] && first > job->main_point_count &&
               town->points[first].parent == first - 1) {
            first--;
        }
        if (job->meets[n] && job->is_needed[first]) {
            job->is_needed[n] = job->is_needed[job->meets[n]] = true;
            need_parents(job);
        }
    }
    for (uint32_t n = 1; n < town->point_count; n++) {
        town->points[n].half_width *= (float)job->is_needed[n];
    }
}
