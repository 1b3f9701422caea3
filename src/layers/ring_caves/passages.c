// Growing passages from the entrances, as a rapidly-exploring random tree. In two dimensions any
// loop would leave rock floating, so no passage touches another but where it branches.
#include "layers/ring_caves/planning.h"

enum {
    MOUTH_TRIES = 10,
    MOUTH_STEPS = 20,
    SHORTEST_TUNNEL = 4,
    LONGEST_TUNNEL = 26,
    STEPS_PER_AMOUNT = 4,
    /// Tiles of rock for each try at a tunnel.
    AREA_PER_TUNNEL = 260,
};

#define DISC_STEP 3.0
#define STEEPEST_PASSAGE 0.7
/// The least rock between two passages, before they are roughened.
#define PARTITION 4.5
/// A cavern's half height, over its half width.
#define CAVERN_FLATNESS 0.6

static double draw_disc_radius(fwl_ring_planning *job, fwl_cave_part part) {
    const fwl_interval range = job->plan->caves.parts[part].radius;
    return fwl_random(&job->rng, range.low, range.high);
}

static float depth_of_disc(const fwl_ring_planning *job, fwl_cave_disc disc) {
    const int64_t row = job->system->south + (int64_t)disc.y;
    float depth = 0;
    fwl_depths_under_skyline(job->heights + FWL_SKYLINE_REACH + (int32_t)disc.x, &row, 1, &depth);
    return depth;
}

static double amount_at(const fwl_ring_planning *job, fwl_cave_part part, fwl_cave_disc disc) {
    const fwl_tape *amount = &job->plan->caves.parts[part].amount;
    if (amount->count == 1 && amount->steps->kind == FWL_STEP_NUMBER) {
        return amount->steps->number;
    }
    fwl_surface *surface = fwl_surface_of(job->context);
    const fwl_ring_samples place = {1, (job->system->west + (int64_t)disc.x) * FWL_UNIT, 1, NULL};
    fwl_run_walk walk = {.surface = surface, .samples = &place};
    const float depths[FWL_MAX_LANES] = {depth_of_disc(job, disc)};
    const float means[FWL_MAX_LANES] = {
        fwl_mean_of_skyline(job->heights + FWL_SKYLINE_REACH + (int32_t)disc.x)};
    fwl_read_ring_lines(surface, &place, true);
    fwl_next_run(&walk);
    fwl_open_ruled_run(&walk);
    fwl_move_frame(surface->frame, (job->system->south + (int64_t)disc.y) * FWL_UNIT);
    surface->frame->channels[job->plan->depth_channel] = depths;
    surface->frame->channels[job->plan->mean_channel] = means;
    return *fwl_run_ring_rule(surface, amount);
}

/// Whether the disc keeps inside the stretch, off what is barred, and `cover` from the sky.
static bool has_rock_round(const fwl_ring_planning *job, fwl_cave_disc disc, double cover) {
    const double outer = disc.radius * (1 + FWL_WALL_ROUGHNESS) + 1;
    const double reach = outer + fwl_max(cover, 0);
    if (disc.x < outer + 1 || disc.x > job->columns - outer - 2 || disc.y < outer + 1 ||
        disc.y > job->rows - reach - 2) {
        return false;
    }
    const int32_t east = (int32_t)fwl_min(disc.x + reach, job->columns - 1);
    for (int32_t x = (int32_t)fwl_max(disc.x - reach, 0); x <= east; x++) {
        const double across = fwl_squared(x - disc.x);
        if (cover > 0 && across + fwl_squared(fwl_max(job->tops[x] - disc.y, 0)) < reach * reach) {
            return false;
        }
        const double half = sqrt(fwl_max(outer * outer - across, 0));
        for (int32_t y = (int32_t)(disc.y - half); half > 0 && y <= (int32_t)(disc.y + half); y++) {
            if (*fwl_cave_cell_at(job, x, y) == FWL_CELL_BARRED) {
                return false;
            }
        }
    }
    return true;
}

/// Discs may be near one another only if they are near by the passages too.
static bool is_clear_of_passages(fwl_ring_planning *job, fwl_cave_disc disc) {
    double *paths = job->paths;
    double path = 0;
    for (int32_t n = 0; n < job->disc_count; n++) {
        paths[n] = FWL_LIMIT;
    }
    for (int32_t n = disc.parent; n >= 0; n = job->discs[n].parent) {
        paths[n] = path += DISC_STEP;
    }
    for (int32_t n = 0; n < job->disc_count; n++) {
        const fwl_cave_disc *other = &job->discs[n];
        if (paths[n] == FWL_LIMIT && other->parent >= 0) {
            paths[n] = paths[other->parent] + DISC_STEP;
        }
        const double apart =
            (disc.radius + other->radius) * (1 + FWL_WALL_ROUGHNESS / 2) + PARTITION;
        if (paths[n] > 1.8 * apart &&
            fwl_squared(other->x - disc.x) + fwl_squared(other->y - disc.y) < apart * apart) {
            return false;
        }
    }
    return true;
}

static bool add_disc(fwl_ring_planning *job, fwl_cave_disc disc) {
    const double cover = disc.part == FWL_ENTRANCE ? 0 : job->plan->caves.cover;
    if (job->disc_count == FWL_MOST_CAVE_DISCS || !has_rock_round(job, disc, cover) ||
        !is_clear_of_passages(job, disc)) {
        return false;
    }
    job->discs[job->disc_count++] = disc;
    return true;
}

/// @return A child of disc `from`, one step on.
static fwl_cave_disc step_from(const fwl_ring_planning *job, int32_t from, double way,
                               double slope) {
    fwl_cave_disc disc = job->discs[from];
    const double run = DISC_STEP / sqrt(1 + slope * slope);
    disc.x += way * run;
    disc.y += slope * run;
    disc.parent = from;
    return disc;
}

static int32_t rise_across(const fwl_ring_planning *job, int32_t x, int32_t reach) {
    return job->tops[fwl_min_i64(x + reach, job->columns - 1)] -
           job->tops[fwl_max_i64(x - reach, 0)];
}

/// It heads into the hill and down, ever deeper, so that it cuts no spire off.
static bool dig_entrance(fwl_ring_planning *job, int32_t x) {
    const int32_t first = job->disc_count;
    const int32_t rise = rise_across(job, x, 8);
    const double way = rise > 0 || (rise == 0 && x % 2) ? 1 : -1;
    const double slope = -0.6 * fwl_clamp(1.2 - way * rise / 16, 0.3, 1);
    const double radius = draw_disc_radius(job, FWL_TUNNEL);
    fwl_cave_disc disc = {x, job->tops[x] + radius - 1, radius, -1, FWL_ENTRANCE};
    fwl_region bounds = fwl_tile_region(x, job->tops[x]);
    double depth = -FWL_LIMIT;
    for (int n = 0; n < MOUTH_STEPS && add_disc(job, disc) && depth_of_disc(job, disc) > depth;
         n++) {
        const fwl_region own = fwl_grow_region(fwl_tile_region((int64_t)disc.x, (int64_t)disc.y),
                                               (int64_t)(radius * (1 + FWL_WALL_ROUGHNESS)) + 2);
        bounds =
            (fwl_region){fwl_min_i64(bounds.west, own.west), fwl_min_i64(bounds.south, own.south),
                         fwl_max_i64(bounds.east, own.east), fwl_max_i64(bounds.north, own.north)};
        if (has_rock_round(job, disc, job->plan->caves.cover + 1)) {
            fwl_ring_system *system = job->system;
            job->discs[job->disc_count - 1].part = FWL_TUNNEL;
            system->entrances[system->entrance_count++] =
                (fwl_ring_entrance){bounds, x, job->tops[x], way < 0};
            return true;
        }
        depth = depth_of_disc(job, disc);
        disc = step_from(job, job->disc_count - 1, way, slope);
    }
    job->disc_count = first;
    return false;
}

/// Each of a stretch's tries has its own part of it.
static void try_ring_entrance(fwl_ring_planning *job, int32_t index) {
    const double roll = fwl_random(&job->rng, 0, 1);
    for (int n = 0; n < MOUTH_TRIES; n++) {
        const int32_t x = fwl_random_int(
            &job->rng, job->columns * index / FWL_RING_ENTRANCES,
            (int32_t)fwl_max_i64(job->columns * (index + 1) / FWL_RING_ENTRANCES - 1, 0));
        if (job->tops[x] < job->rows &&
            roll < amount_at(job, FWL_ENTRANCE, (fwl_cave_disc){.x = x, .y = job->tops[x]}) &&
            dig_entrance(job, x)) {
            return;
        }
    }
}

/// Its floor is a shallow bowl, and its roof a dome. With no room, it is tried smaller.
static void dig_cavern(fwl_ring_planning *job, double way) {
    const int32_t first = job->disc_count;
    const fwl_cave_disc start = job->discs[first - 1];
    for (double half = draw_disc_radius(job, FWL_CAVERN);; half *= 0.75) {
        const int32_t count = (int32_t)(2 * half / DISC_STEP) + 2;
        bool fits = true;
        for (int32_t n = 1; fits && n <= count; n++) {
            const double t = (double)n / count;
            const double swell = 4 * t * (1 - t);
            const double radius =
                start.radius + swell * fwl_max(CAVERN_FLATNESS * half - start.radius, 0);
            fits =
                add_disc(job, (fwl_cave_disc){start.x + way * n * DISC_STEP,
                                              start.y - start.radius + radius - 0.2 * half * swell,
                                              radius, job->disc_count - 1, FWL_CAVERN});
        }
        job->disc_count = fits ? job->disc_count : first;
        if (fits || half < job->plan->caves.parts[FWL_CAVERN].radius.low) {
            return;
        }
    }
}

static void dig_shaft(fwl_ring_planning *job) {
    const double radius = draw_disc_radius(job, FWL_SHAFT);
    for (int32_t left = fwl_random_int(&job->rng, 4, 9); left > 0; left--) {
        const fwl_cave_disc above = job->discs[job->disc_count - 1];
        const double x = above.x + fwl_random(&job->rng, -0.8, 0.8);
        if (!add_disc(job, (fwl_cave_disc){x, above.y - DISC_STEP, radius, job->disc_count - 1,
                                           FWL_SHAFT})) {
            return;
        }
    }
}

/// A passage costs more to climb than to follow.
static int32_t nearest_disc(const fwl_ring_planning *job, double x, double y) {
    int32_t nearest = 0;
    double least = FWL_LIMIT;
    for (int32_t n = 0; n < job->disc_count; n++) {
        const fwl_cave_disc *own = &job->discs[n];
        const double square = fwl_squared(own->x - x) + 2.5 * fwl_squared(own->y - y);
        if (square < least && own->part != FWL_ENTRANCE &&
            own->radius <= job->plan->caves.parts[FWL_TUNNEL].radius.high + 1) {
            least = square;
            nearest = n;
        }
    }
    return nearest;
}

static void dig_tunnel(fwl_ring_planning *job) {
    const int32_t first = job->disc_count;
    const int32_t goal_x = fwl_random_int(&job->rng, 0, job->columns - 1);
    const double goal_y =
        fwl_min(job->tops[goal_x], job->rows) - fwl_random(&job->rng, 12, job->plan->caves.depth);
    const double roll = fwl_random(&job->rng, 0, 1);
    int32_t tip = nearest_disc(job, goal_x, goal_y);
    const double way = goal_x > job->discs[tip].x ? 1 : -1;
    const double aim =
        fwl_clamp((goal_y - job->discs[tip].y) / (fabs(goal_x - job->discs[tip].x) + 8), -0.5, 0.5);
    const double radius = draw_disc_radius(job, FWL_TUNNEL);
    const double pace = fwl_random(&job->rng, 0.05, 0.11);
    const double phase = fwl_random(&job->rng, 0, 1);
    for (int32_t n = 0, misses = 0, count = fwl_random_int(&job->rng, 8, LONGEST_TUNNEL);
         n < count && misses < 4;) {
        const double swing = 0.55 * fwl_sin(2 * FWL_PI * (phase + pace * n));
        const double wander = fwl_random(&job->rng, -0.25, 0.25) * (1 + 3 * misses);
        const double slope = fwl_clamp(aim + swing + wander, -STEEPEST_PASSAGE, STEEPEST_PASSAGE);
        fwl_cave_disc disc = step_from(job, tip, way, slope);
        disc.radius = (disc.radius + 0.5 * radius + 1.5 * draw_disc_radius(job, FWL_TUNNEL)) / 3;
        disc.part = FWL_TUNNEL;
        if (n % STEPS_PER_AMOUNT == 0 && roll >= amount_at(job, FWL_TUNNEL, job->discs[tip])) {
            break;
        }
        if (depth_of_disc(job, job->discs[tip]) < job->plan->caves.depth && add_disc(job, disc)) {
            tip = job->disc_count - 1;
            misses = 0;
            n++;
        } else {
            misses++;
        }
    }
    if (job->disc_count - first < SHORTEST_TUNNEL) {
        job->disc_count = first;
    } else if (fwl_random_chance(&job->rng, amount_at(job, FWL_SHAFT, job->discs[tip]))) {
        dig_shaft(job);
    } else if (fwl_random_chance(&job->rng, amount_at(job, FWL_CAVERN, job->discs[tip]))) {
        // A tunnel that was stopped has no room at its very end.
        job->disc_count -= (job->disc_count - first) / 3;
        dig_cavern(job, way);
    }
}

void fwl_grow_ring_passages(fwl_ring_planning *job) {
    // Each try has its own stream, so that the amount of one part moves few others.
    const uint64_t stream = job->rng.stream;
    const int32_t tunnels = (int32_t)(job->columns * job->plan->caves.depth / AREA_PER_TUNNEL);
    job->disc_count = 0;
    for (int32_t n = 0; n < FWL_RING_ENTRANCES + (job->disc_count > 0 ? tunnels : 0); n++) {
        job->rng = (fwl_rng){.stream = fwl_hash(stream, (uint64_t)n)};
        if (n < FWL_RING_ENTRANCES) {
            try_ring_entrance(job, n);
        } else {
            dig_tunnel(job);
        }
    }
    job->rng = (fwl_rng){.stream = ~stream};
}
