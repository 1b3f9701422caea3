// Each opening is drawn over the lattice, and kept only if every tile round it is clear.
#include "layers/caves/openings.h"

enum {
    ENTRANCE_TRIES = 3,
    OVERHANG_TRIES = 5,
    ARCH_TRIES = 4,
    /// For each try, the places of which it takes the best.
    HILLSIDES = 24,
    CLIFFS = 40,
    RIDGES = 160,
    LONGEST_ENTRANCE = 12,
    /// Between an opening's bounds and any water or building.
    CLEARANCE = 3,
    RIM = 24,
};

_Static_assert(ENTRANCE_TRIES + OVERHANG_TRIES + ARCH_TRIES <= FWL_MOST_OPENINGS,
               "Each may stand.");

#define OPENING_STEP 5.0
#define BEST_HILLSIDE 1.0
#define GENTLEST_CLIFF 0.9
/// Of an overhang's radius: how far its axis lies inside the cliff.
#define UNDERCUT 0.65
#define THINNEST_ARCH 2.5

static fwl_vector draw_place(fwl_cave_planning *job) {
    const int32_t x = fwl_random_int(&job->rng, RIM, (int32_t)job->plan->spacing - RIM);
    return (fwl_vector){x, fwl_random_int(&job->rng, RIM, (int32_t)job->plan->spacing - RIM)};
}

static double rise_towards(const fwl_cave_planning *job, fwl_vector at, fwl_vector way,
                           double distance) {
    return fwl_ground_over(job, fwl_add_scaled(at, way, distance)) - fwl_ground_over(job, at);
}

static fwl_vector gradient_at(const fwl_cave_planning *job, fwl_vector at) {
    const fwl_vector east = {1, 0};
    const fwl_vector north = {0, 1};
    const double step = FWL_CAVE_STEP;
    return (fwl_vector){
        (rise_towards(job, at, east, step) - rise_towards(job, at, east, -step)) / (2 * step),
        (rise_towards(job, at, north, step) - rise_towards(job, at, north, -step)) / (2 * step)};
}

/// The foot of a slope: it rises ahead, and a player can stand behind.
static fwl_vector find_foot(fwl_cave_planning *job, int tries, double steepest) {
    fwl_vector best = {0};
    double most = -FWL_LIMIT;
    for (int n = 0; n < tries; n++) {
        const fwl_vector at = draw_place(job);
        const fwl_vector uphill = fwl_unit_vector(gradient_at(job, at));
        const double ahead = rise_towards(job, at, uphill, 2 * OPENING_STEP) / (2 * OPENING_STEP);
        const double behind = -rise_towards(job, at, uphill, -OPENING_STEP) / OPENING_STEP;
        const bool is_clear = job->is_clear[(uint32_t)at.y / FWL_CAVE_STEP * job->side +
                                            (uint32_t)at.x / FWL_CAVE_STEP];
        const double score = fwl_min(ahead, steepest) - fwl_max(behind - FWL_STEEPEST_FLOOR, 0);
        if (n == 0 || (is_clear && score > most)) {
            best = at;
            most = is_clear ? score : most;
        }
    }
    return best;
}

static fwl_cave_node node_on_ground(fwl_cave_planning *job, fwl_cave_part part, fwl_vector at) {
    const double ground = fwl_exact_ground(job, at);
    return (fwl_cave_node){at, ground + FWL_AXIS_HEIGHT, fwl_draw_radius(job, part)};
}

/// Makes an opening of the capsules from `first` on, or else takes them back.
static bool keep_opening(fwl_cave_planning *job, fwl_cave_part part, uint32_t first,
                         fwl_cave_node mouth, fwl_vector way) {
    fwl_cave_system *system = job->system;
    if (first == system->capsule_count) {
        return false;
    }
    fwl_cave_box box = fwl_capsule_box(&system->capsules[first], 0);
    for (uint32_t n = first + 1; n < system->capsule_count; n++) {
        box = fwl_join_boxes(box, fwl_capsule_box(&system->capsules[n], 0));
    }
    const fwl_region claim = fwl_grow_region(box.region, CLEARANCE);
    bool is_kept = true;
    for (uint32_t n = 0; n < system->opening_count; n++) {
        is_kept &= !fwl_regions_overlap(system->openings[n].bounds, claim);
    }
    if (!is_kept || !fwl_claim_ground(job, claim)) {
        system->capsule_count = first;
        return false;
    }
    // Its floor may lie under all the ground there, and still be open to the side.
    job->lowest_rim = fwl_min(job->lowest_rim, mouth.z - FWL_AXIS_HEIGHT);
    system->openings[system->opening_count++] =
        (fwl_opening){box.region,
                      (int32_t)mouth.at.x,
                      (int32_t)mouth.at.y,
                      (float)(mouth.z - FWL_AXIS_HEIGHT),
                      (float)(360 * fwl_turns_of(way.y, way.x)),
                      part};
    return true;
}

/// It heads into the hill and down, until it has its cover.
static void try_entrance(fwl_cave_planning *job) {
    const uint32_t first = job->system->capsule_count;
    const fwl_cave_node mouth =
        node_on_ground(job, FWL_ENTRANCE, find_foot(job, HILLSIDES, BEST_HILLSIDE));
    const fwl_vector uphill = fwl_unit_vector(gradient_at(job, mouth.at));
    const fwl_vector way =
        fwl_vector_length(uphill) > 0 ? uphill : fwl_heading(fwl_random(&job->rng, 0, 1));
    const double bend = fwl_random(&job->rng, -0.03, 0.03);
    fwl_cave_node end = mouth;
    bool is_open = fwl_is_wanted(job, FWL_ENTRANCE, mouth);
    for (int n = 0; is_open && n < LONGEST_ENTRANCE; n++) {
        const fwl_cave_node next = {
            fwl_add_scaled(end.at, fwl_heading(fwl_turns_of(way.y, way.x) + n * bend),
                           OPENING_STEP),
            end.z - OPENING_STEP * FWL_STEEPEST_FLOOR * (n == 0 ? 0.5 : 1),
            (end.radius + fwl_draw_radius(job, FWL_TUNNEL)) / 2};
        is_open = fwl_add_capsule(job, FWL_ENTRANCE, end, next);
        end = next;
        if (is_open && fwl_is_covered(job, end, 1)) {
            if (keep_opening(job, FWL_ENTRANCE, first, mouth, way)) {
                fwl_add_start(job);
            }
            return;
        }
    }
    job->system->capsule_count = first;
}

/// @return The axis that undercuts the cliff whose face is at `face`, or with no cliff a radius of
/// 0.
static fwl_cave_node undercut(const fwl_cave_planning *job, fwl_cave_node face) {
    const fwl_vector uphill = fwl_unit_vector(gradient_at(job, face.at));
    const double depth = (1 + UNDERCUT) * face.radius;
    const bool is_cliff = rise_towards(job, face.at, uphill, depth) > GENTLEST_CLIFF * depth;
    return (fwl_cave_node){fwl_add_scaled(face.at, uphill, UNDERCUT * face.radius), face.z,
                           is_cliff ? face.radius : 0};
}

/// It follows the contour along a cliff.
static void try_overhang(fwl_cave_planning *job) {
    const uint32_t first = job->system->capsule_count;
    const fwl_cave_node mouth =
        node_on_ground(job, FWL_OVERHANG, find_foot(job, CLIFFS, FWL_LIMIT));
    const double step = fwl_random_chance(&job->rng, 0.5) ? OPENING_STEP : -OPENING_STEP;
    fwl_cave_node face = mouth;
    fwl_cave_node end = undercut(job, face);
    bool goes_on = end.radius > 0 && fwl_is_wanted(job, FWL_OVERHANG, mouth);
    for (int32_t left = fwl_random_int(&job->rng, 2, 7); goes_on && left > 0; left--) {
        face.at =
            fwl_add_scaled(face.at, fwl_left_of(fwl_unit_vector(gradient_at(job, face.at))), step);
        const fwl_vector gradient = gradient_at(job, face.at);
        const double drift = (face.z - FWL_AXIS_HEIGHT - fwl_ground_over(job, face.at)) /
                             fwl_max(fwl_vector_length(gradient), GENTLEST_CLIFF);
        face.at = fwl_add_scaled(face.at, fwl_unit_vector(gradient), fwl_clamp(drift, -2, 2));
        face.radius = (face.radius + fwl_draw_radius(job, FWL_OVERHANG)) / 2;
        const fwl_cave_node next = undercut(job, face);
        goes_on = next.radius > 0 && fabs(drift) < 4 &&
                  fwl_vector_length(fwl_add_scaled(next.at, end.at, -1)) > 1 &&
                  fwl_add_capsule(job, FWL_OVERHANG, end, next);
        end = next;
    }
    keep_opening(job, FWL_OVERHANG, first, mouth, gradient_at(job, mouth.at));
}

/// How far the crest, and the ridge on either side of an arch, stand over its top.
static double room_for_arch(const fwl_cave_planning *job, fwl_cave_node middle, fwl_vector way) {
    double lowest = FWL_LIMIT;
    for (int side = -1; side <= 1; side++) {
        const fwl_vector at = fwl_add_scaled(middle.at, fwl_left_of(way), side * middle.radius);
        lowest = fwl_min(lowest, fwl_ground_over(job, at) + (side ? middle.radius / 2 : 0));
    }
    return lowest - middle.z - fwl_outer_radius(middle.radius);
}

/// It pierces a thin ridge, from the ground on one side to that on the other.
static void try_arch(fwl_cave_planning *job) {
    const double radius = fwl_draw_radius(job, FWL_ARCH);
    const double half = 6 + radius;
    for (int n = 0; n < RIDGES; n++) {
        const fwl_vector at = draw_place(job);
        const fwl_vector way = fwl_heading(fwl_random(&job->rng, 0, 1));
        fwl_cave_node ends[2];
        for (size_t side = 0; side < 2; side++) {
            const fwl_vector end = fwl_add_scaled(at, way, side ? half : -half);
            ends[side] = (fwl_cave_node){end, fwl_ground_over(job, end) + FWL_AXIS_HEIGHT, radius};
        }
        const fwl_cave_node middle = {at, (ends[0].z + ends[1].z) / 2, radius};
        if (fabs(ends[1].z - ends[0].z) < 2 * half * FWL_STEEPEST_FLOOR &&
            room_for_arch(job, middle, way) > THINNEST_ARCH) {
            const uint32_t first = job->system->capsule_count;
            ends[0].z = fwl_exact_ground(job, ends[0].at) + FWL_AXIS_HEIGHT;
            ends[1].z = fwl_exact_ground(job, ends[1].at) + FWL_AXIS_HEIGHT;
            if (fwl_is_wanted(job, FWL_ARCH, middle) &&
                fwl_add_capsule(job, FWL_ARCH, ends[0], ends[1])) {
                keep_opening(job, FWL_ARCH, first, ends[0], way);
            }
            return;
        }
    }
}

void fwl_plan_openings(fwl_cave_planning *job) {
    // Each try has its own stream, so that the amount of one part moves no other.
    const uint64_t stream = job->rng.stream;
    for (uint64_t n = 0; n < ENTRANCE_TRIES + ARCH_TRIES + OVERHANG_TRIES; n++) {
        job->rng = (fwl_rng){.stream = fwl_hash(stream, n)};
        (n < ENTRANCE_TRIES                ? try_entrance
         : n < ENTRANCE_TRIES + ARCH_TRIES ? try_arch
                                           : try_overhang)(job);
    }
}
