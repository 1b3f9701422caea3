// Each passage sets out from one that is there already, and the first from an entrance. So all that
// is carved leads out. Passages meet on the level or pass clear, so that none cuts another's floor.
#include "layers/caves/passages.h"

/// There is one try at a tunnel for each square of this side.
#define TUNNEL_SPACING 38.0
/// In turns, for each step: at random, and towards the tunnel's goal.
#define WANDER 0.075
#define STEERING 0.045
/// Of tunnels, those that head for another passage, and so make a loop.
#define LOOPS 0.3
#define SHALLOWEST_GOAL 12.0
#define GOAL_RIM 24.0
/// Where two floors meet, as at a change of slope, a player can climb this.
#define HIGHEST_STEP 0.7

typedef struct tunnel {
    fwl_cave_node end;
    double heading, turning, slope;
} tunnel;

static double widest_tunnel(const fwl_cave_planning *job) {
    return job->plan->parts[FWL_TUNNEL].radius.high;
}

/// How far from its axis a passage usually takes the floor from under another.
static double undercut_by(double radius) {
    return 0.7 * radius + 0.3 * fwl_outer_radius(radius) + 1;
}

static double tunnel_step(const fwl_cave_planning *job) {
    return undercut_by(widest_tunnel(job)) + 0.5;
}

static fwl_cave_node node_along(const fwl_capsule *own, double t) {
    return (fwl_cave_node){{own->start[0] + t * own->way[0], own->start[1] + t * own->way[1]},
                           own->start[2] + t * own->way[2],
                           own->radius + t * own->widening};
}

static double distance_between_nodes(fwl_cave_node a, fwl_cave_node b) {
    return fwl_vector_length(fwl_add_scaled(a.at, b.at, -1));
}

/// Whether either would open into the other's floor. A capsule that ends at `from` does not count.
static bool cuts_floor(const fwl_capsule *other, fwl_cave_node from, fwl_cave_node node,
                       double flattening) {
    const fwl_vector way = {other->way[0], other->way[1]};
    const fwl_vector offset = {node.at.x - other->start[0], node.at.y - other->start[1]};
    const double reach =
        fabs(way.x) + fabs(way.y) +
        undercut_by(fwl_max(other->radius + fwl_max(other->widening, 0), node.radius));
    if (fabs(offset.x) > reach || fabs(offset.y) > reach) {
        return false;
    }
    const double square = fwl_dot(way, way);
    const fwl_cave_node near =
        node_along(other, square > 0 ? fwl_clamp(fwl_dot(offset, way) / square, 0, 1) : 1);
    const fwl_cave_node end = node_along(other, 1);
    const double rise = fabs(node.z - near.z);
    const double lower = node.z < near.z ? node.radius : near.radius;
    const double height =
        fwl_outer_radius(lower) / (node.z < near.z ? flattening : other->flattening);
    return rise > HIGHEST_STEP && rise < height + FWL_AXIS_HEIGHT + 0.5 &&
           distance_between_nodes(node, near) < undercut_by(lower) &&
           distance_between_nodes(from, end) + fabs(from.z - end.z) > 0.1;
}

static bool has_room(const fwl_cave_planning *job, fwl_cave_part part, fwl_cave_node from,
                     fwl_cave_node node) {
    const double flattening = fwl_flattening_of(part);
    for (uint32_t n = 0; n < job->system->capsule_count; n++) {
        if (cuts_floor(&job->system->capsules[n], from, node, flattening)) {
            return false;
        }
    }
    return fwl_is_covered(job, node, flattening);
}

static bool add_passage(fwl_cave_planning *job, fwl_cave_part part, fwl_cave_node from,
                        fwl_cave_node to) {
    const fwl_cave_node middle = {{(from.at.x + to.at.x) / 2, (from.at.y + to.at.y) / 2},
                                  (from.z + to.z) / 2,
                                  (from.radius + to.radius) / 2};
    const bool is_added = has_room(job, part, from, to) && has_room(job, part, from, middle) &&
                          fwl_add_capsule(job, part, from, to);
    // A branch from a steep floor would leave a step across it.
    if (is_added && fabs(to.z - from.z) * widest_tunnel(job) <
                        HIGHEST_STEP * distance_between_nodes(from, to)) {
        fwl_add_start(job);
    }
    return is_added;
}

/// It goes on from a start, in the plane of that floor.
static tunnel set_out(const fwl_cave_planning *job, int32_t start, double turn) {
    const fwl_capsule *own = &job->system->capsules[job->starts[start]];
    const double slope = own->way[2] / fwl_length_of(own->way[0], own->way[1]);
    tunnel branch = {node_along(own, 1), fwl_turns_of(own->way[1], own->way[0]) + turn, 0,
                     slope * fwl_heading(turn).x};
    branch.end.radius = fwl_min(branch.end.radius, widest_tunnel(job));
    return branch;
}

static int32_t draw_start(fwl_cave_planning *job) {
    return fwl_random_int(&job->rng, 0, (int32_t)job->start_count - 1);
}

static fwl_cave_node draw_goal(fwl_cave_planning *job) {
    fwl_cave_node goal = {0};
    goal.at.x = fwl_random(&job->rng, GOAL_RIM, job->plan->spacing - GOAL_RIM);
    goal.at.y = fwl_random(&job->rng, GOAL_RIM, job->plan->spacing - GOAL_RIM);
    goal.z =
        fwl_ground_over(job, goal.at) - fwl_random(&job->rng, SHALLOWEST_GOAL, job->plan->depth);
    return goal;
}

/// The next step of a tunnel. With a greater `doubt` it strays further, and keeps lower.
static tunnel steer(fwl_cave_planning *job, tunnel own, fwl_cave_node goal, int doubt) {
    const fwl_vector way = fwl_add_scaled(goal.at, own.end.at, -1);
    const double step = tunnel_step(job);
    const double distance = fwl_max(fwl_vector_length(way), step);
    const double error = fwl_turns_of(way.y, way.x) - own.heading;
    const double steering = STEERING * (1 + 4 * step / distance);
    const double bend = HIGHEST_STEP / widest_tunnel(job);
    own.turning = 0.5 * own.turning + (1 + 0.3 * doubt) * fwl_random(&job->rng, -WANDER, WANDER);
    own.heading += own.turning + fwl_clamp(0.4 * (error - floor(error + 0.5)), -steering, steering);
    const double change =
        0.5 * ((goal.z - own.end.z) / distance - own.slope) + fwl_random(&job->rng, -0.12, 0.12);
    own.slope = fwl_clamp(own.slope + (doubt % 2 ? -bend : fwl_clamp(change, -bend, bend)),
                          -FWL_STEEPEST_FLOOR, FWL_STEEPEST_FLOOR);
    own.end = (fwl_cave_node){fwl_add_scaled(own.end.at, fwl_heading(own.heading), step),
                              own.end.z + own.slope * step, fwl_draw_radius(job, FWL_TUNNEL)};
    return own;
}

/// It stops where the `amount` falls to `roll`, or where it finds no room.
/// @return Whether it moved.
static bool extend_tunnel(fwl_cave_planning *job, tunnel *own, fwl_cave_node goal, double roll) {
    enum { TRIES = 6 };
    for (int doubt = 0; doubt < TRIES; doubt++) {
        const tunnel next = steer(job, *own, goal, doubt);
        if (fwl_amount_at(job, FWL_TUNNEL, next.end) <= roll) {
            return false;
        }
        if (add_passage(job, FWL_TUNNEL, own->end, next.end)) {
            *own = next;
            return true;
        }
    }
    return false;
}

/// Level lobes round a middle that lies ahead, as large as there is room for.
static void add_cavern(fwl_cave_planning *job, const tunnel *way_in) {
    const fwl_cave_node end = way_in->end;
    fwl_cave_node middle = {end.at, end.z, fwl_draw_radius(job, FWL_CAVERN)};
    for (;; middle.radius *= 0.85) {
        middle.at =
            fwl_add_scaled(end.at, fwl_heading(way_in->heading), undercut_by(middle.radius));
        if (middle.radius < 0.7 * job->plan->parts[FWL_CAVERN].radius.low) {
            return;
        }
        if (has_room(job, FWL_CAVERN, middle, middle) &&
            add_passage(job, FWL_TUNNEL, end, (fwl_cave_node){middle.at, end.z, end.radius})) {
            break;
        }
    }
    const int32_t lobes = fwl_random_int(&job->rng, 4, 6);
    for (int32_t n = 0; n < lobes; n++) {
        const fwl_vector way =
            fwl_heading(way_in->heading + (n + fwl_random(&job->rng, -0.3, 0.3)) / lobes);
        const double length = middle.radius * fwl_random(&job->rng, 0.6, 1.5);
        add_passage(job, FWL_CAVERN, middle,
                    (fwl_cave_node){fwl_add_scaled(middle.at, way, length), middle.z,
                                    middle.radius * fwl_random(&job->rng, 0.4, 0.8)});
    }
}

/// It is at a tunnel's end, so that it cuts no way on.
static bool add_shaft(fwl_cave_planning *job, fwl_cave_node *end) {
    fwl_cave_node foot = {end->at, end->z - fwl_random(&job->rng, 10, 28), 0};
    foot.radius = fwl_draw_radius(job, FWL_SHAFT);
    if (!add_passage(job, FWL_SHAFT,
                     (fwl_cave_node){end->at, end->z, fwl_min(end->radius, foot.radius)}, foot)) {
        return false;
    }
    *end = foot;
    return true;
}

static void dig_tunnel(fwl_cave_planning *job, tunnel own, double roll) {
    enum { LONGEST = 30, SHORTEST = 3 };
    const bool is_loop = job->start_count > LONGEST && fwl_random_chance(&job->rng, LOOPS);
    const fwl_cave_node goal = is_loop ? set_out(job, draw_start(job), 0).end : draw_goal(job);
    int steps = 0;
    for (; steps < LONGEST && extend_tunnel(job, &own, goal, roll); steps++) {
        const double left = distance_between_nodes(goal, own.end);
        if (steps >= SHORTEST && left < 2 * tunnel_step(job)) {
            if (is_loop && left > 1 && fabs(goal.z - own.end.z) < FWL_STEEPEST_FLOOR * left &&
                add_passage(job, FWL_TUNNEL, own.end, goal)) {
                return;
            }
            break;
        }
    }
    if (steps >= SHORTEST && fwl_is_wanted(job, FWL_SHAFT, own.end) && add_shaft(job, &own.end)) {
        // Little lies past a drop, so that most of a system can be walked.
        const uint32_t starts = job->start_count;
        dig_tunnel(job, (tunnel){.end = own.end, .heading = fwl_random(&job->rng, 0, 1)}, roll);
        job->start_count = starts;
    } else if (steps >= SHORTEST && fwl_is_wanted(job, FWL_CAVERN, own.end)) {
        add_cavern(job, &own);
    }
}

void fwl_plan_passages(fwl_cave_planning *job) {
    const uint32_t entrances = job->start_count;
    for (uint32_t n = 0; n < entrances; n++) {
        dig_tunnel(job, set_out(job, (int32_t)n, 0), 0);
    }
    // Entrances are too steep to branch from.
    job->start_count -= entrances;
    memmove(job->starts, job->starts + entrances, job->start_count * sizeof *job->starts);
    for (int left = (int)fwl_squared(job->plan->spacing / TUNNEL_SPACING);
         left > 0 && job->start_count > 0; left--) {
        const int32_t start = draw_start(job);
        const double turn = fwl_random(&job->rng, 0.17, 0.33);
        const tunnel branch = set_out(job, start, left % 2 ? turn : -turn);
        dig_tunnel(job, branch, fwl_random(&job->rng, 0, 1));
    }
}
