// Each passage sets out from one that is there already, and the first from an entrance. So all that
// is carved leads out.
#include "layers/caves/passages.h"

#define TUNNEL_STEP 6.0
/// There is one try at a tunnel for each square of this side.
#define TUNNEL_SPACING 44.0
/// In turns, for each step: at random, and towards the tunnel's goal.
#define WANDER 0.075
#define STEERING 0.045
/// Of tunnels, those that head for another passage, and so make a loop.
#define LOOPS 0.3
#define SHALLOWEST_GOAL 12.0
#define GOAL_RIM 28.0

typedef struct tunnel {
    fwl_cave_node end;
    double heading, turning, slope;
} tunnel;

/// As the kernel has it.
static fwl_cave_node end_of_start(const fwl_cave_planning *job, int32_t start) {
    const fwl_capsule *own = &job->system->capsules[job->starts[start]];
    return (fwl_cave_node){
        {(double)own->start[0] + own->way[0], (double)own->start[1] + own->way[1]},
        (double)own->start[2] + own->way[2],
        (double)own->radius + own->widening};
}

static fwl_cave_node draw_start(fwl_cave_planning *job) {
    return end_of_start(job, fwl_random_int(&job->rng, 0, (int32_t)job->start_count - 1));
}

static fwl_cave_node draw_goal(fwl_cave_planning *job) {
    fwl_cave_node goal = {0};
    goal.at.x = fwl_random(&job->rng, GOAL_RIM, job->plan->spacing - GOAL_RIM);
    goal.at.y = fwl_random(&job->rng, GOAL_RIM, job->plan->spacing - GOAL_RIM);
    goal.z =
        fwl_ground_over(job, goal.at) - fwl_random(&job->rng, SHALLOWEST_GOAL, job->plan->depth);
    return goal;
}

static bool add_passage(fwl_cave_planning *job, fwl_cave_part part, fwl_cave_node from,
                        fwl_cave_node to) {
    const bool is_added =
        fwl_is_covered(job, to, fwl_flattening_of(part)) && fwl_add_capsule(job, part, from, to);
    if (is_added) {
        fwl_add_start(job);
    }
    return is_added;
}

static void steer(fwl_cave_planning *job, tunnel *own, fwl_cave_node goal) {
    const fwl_vector way = fwl_add_scaled(goal.at, own->end.at, -1);
    const double distance = fwl_max(fwl_vector_length(way), TUNNEL_STEP);
    const double error = fwl_turns_of(way.y, way.x) - own->heading;
    const double steering = STEERING * (1 + 4 * TUNNEL_STEP / distance);
    own->turning = 0.5 * own->turning + fwl_random(&job->rng, -WANDER, WANDER);
    own->heading +=
        own->turning + fwl_clamp(0.4 * (error - floor(error + 0.5)), -steering, steering);
    own->slope = fwl_clamp(0.5 * (own->slope + (goal.z - own->end.z) / distance) +
                               fwl_random(&job->rng, -0.12, 0.12),
                           -FWL_STEEPEST_FLOOR, FWL_STEEPEST_FLOOR);
}

/// It stops where the `amount` falls to `roll`, or where even the steepest way down has no cover.
/// @return Whether it moved.
static bool advance(fwl_cave_planning *job, tunnel *own, double roll) {
    fwl_cave_node next = {fwl_add_scaled(own->end.at, fwl_heading(own->heading), TUNNEL_STEP),
                          own->end.z + own->slope * TUNNEL_STEP, fwl_draw_radius(job, FWL_TUNNEL)};
    if (!fwl_is_covered(job, next, 1)) {
        own->slope = -FWL_STEEPEST_FLOOR;
        next.z = own->end.z + own->slope * TUNNEL_STEP;
    }
    if (fwl_amount_at(job, FWL_TUNNEL, next) <= roll ||
        !add_passage(job, FWL_TUNNEL, own->end, next)) {
        return false;
    }
    own->end = next;
    return true;
}

/// Lobes round a middle, each as large as its cover allows.
static void add_cavern(fwl_cave_planning *job, fwl_cave_node middle) {
    const double least = job->plan->parts[FWL_CAVERN].radius.low / 2;
    middle.radius = fwl_draw_radius(job, FWL_CAVERN);
    while (middle.radius >= least && !fwl_is_covered(job, middle, fwl_flattening_of(FWL_CAVERN))) {
        middle.radius *= 0.85;
    }
    const int32_t lobes = middle.radius >= least ? fwl_random_int(&job->rng, 3, 5) : 0;
    const double first = fwl_random(&job->rng, 0, 1);
    for (int32_t n = 0; n < lobes; n++) {
        const fwl_vector way = fwl_heading(first + (n + fwl_random(&job->rng, -0.3, 0.3)) / lobes);
        const double length = middle.radius * fwl_random(&job->rng, 0.7, 1.6);
        const double slope = fwl_random(&job->rng, -0.15, 0.1);
        add_passage(job, FWL_CAVERN, middle,
                    (fwl_cave_node){fwl_add_scaled(middle.at, way, length),
                                    middle.z + slope * length,
                                    middle.radius * fwl_random(&job->rng, 0.4, 0.8)});
    }
}

/// It is at a tunnel's end, so that it cuts no way on.
static bool add_shaft(fwl_cave_planning *job, fwl_cave_node *end) {
    fwl_cave_node foot = {end->at, end->z - fwl_random(&job->rng, 10, 28), 0};
    foot.radius = fwl_draw_radius(job, FWL_SHAFT);
    const fwl_cave_node top = {end->at, end->z, fwl_min(end->radius, foot.radius)};
    if (!add_passage(job, FWL_SHAFT, top, foot)) {
        return false;
    }
    *end = foot;
    return true;
}

static void dig_tunnel(fwl_cave_planning *job, fwl_cave_node start, double heading, double roll) {
    enum { LONGEST = 30, SHORTEST = 3 };
    const bool is_loop = job->start_count > LONGEST && fwl_random_chance(&job->rng, LOOPS);
    const fwl_cave_node goal = is_loop ? draw_start(job) : draw_goal(job);
    tunnel own = {start, heading, 0, 0};
    own.end.radius = fwl_min(start.radius, job->plan->parts[FWL_TUNNEL].radius.high);
    int steps = 0;
    for (; steps < LONGEST && advance(job, &own, roll); steps++) {
        const double left = fwl_vector_length(fwl_add_scaled(goal.at, own.end.at, -1));
        if (steps >= SHORTEST && left < 1.5 * TUNNEL_STEP) {
            if (is_loop && left > 1 && fabs(goal.z - own.end.z) < 1.5 * FWL_STEEPEST_FLOOR * left) {
                add_passage(job, FWL_TUNNEL, own.end,
                            (fwl_cave_node){goal.at, goal.z, own.end.radius});
                return;
            }
            break;
        }
        steer(job, &own, goal);
    }
    if (steps >= SHORTEST && fwl_is_wanted(job, FWL_SHAFT, own.end) && add_shaft(job, &own.end)) {
        dig_tunnel(job, own.end, fwl_random(&job->rng, 0, 1), roll);
    } else if (steps >= SHORTEST && fwl_is_wanted(job, FWL_CAVERN, own.end)) {
        add_cavern(job, own.end);
    }
}

void fwl_plan_passages(fwl_cave_planning *job) {
    const int32_t entrances = (int32_t)job->start_count;
    const int32_t tries =
        entrances > 0 ? (int32_t)fwl_squared(job->plan->spacing / TUNNEL_SPACING) : 0;
    for (int32_t n = 0; n < entrances; n++) {
        const float *way = job->system->capsules[job->starts[n]].way;
        dig_tunnel(job, end_of_start(job, n), fwl_turns_of(way[1], way[0]), 0);
    }
    for (int32_t n = entrances; n < tries; n++) {
        const fwl_cave_node start = draw_start(job);
        const double heading = fwl_random(&job->rng, 0, 1);
        dig_tunnel(job, start, heading, fwl_random(&job->rng, 0, 1));
    }
}
