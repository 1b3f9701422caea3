// Carving a system's discs into tiles. Flood fills then make its promises exact: no rock floats,
// all that is open joins the sky, and each pool fills its basin to one level.
#include "layers/ring_caves/planning.h"
#include "noise/blotches.h"

enum { LARGEST_POOL = 500 };

#define NARROWEST_RADIUS 1.7
#define POOL_SHARE 0.5

/// From -1 to 1.
static double wall_noise(uint64_t stream, int32_t x, int32_t y, int32_t scale) {
    return 2 * fwl_blotches(stream, x, y, scale) - 1;
}

/// The length of a column's stalactite or stalagmite, as a share of the longest.
static double dripstone_at(uint64_t stream, int32_t x) {
    double length = 0;
    for (int32_t away = -1; away <= 1; away++) {
        const double roll = fwl_unit_from_hash(fwl_hash(stream, (uint64_t)((int64_t)x + away)));
        length = fwl_max(length, roll < 0.11 ? (1 - 6 * roll) * (away ? 0.35 : 1) : 0);
    }
    return length;
}

static void carve_disc(const fwl_ring_planning *job, const fwl_cave_disc *own) {
    const fwl_cave_disc *from = own->parent < 0 ? own : &job->discs[own->parent];
    const uint64_t stream = job->rng.stream;
    const double way[] = {own->x - from->x, own->y - from->y};
    const double square = fwl_max(way[0] * way[0] + way[1] * way[1], 1);
    const double reach = fwl_max(own->radius, from->radius) * (1 + FWL_WALL_ROUGHNESS);
    const int32_t east = (int32_t)fwl_min(fwl_max(own->x, from->x) + reach, job->columns - 2);
    const int32_t north = (int32_t)fwl_min(fwl_max(own->y, from->y) + reach, job->rows - 2);
    for (int32_t x = (int32_t)fwl_max(fwl_min(own->x, from->x) - reach, 1); x <= east; x++) {
        const double drips[] = {own->part == FWL_CAVERN ? 0.35 * dripstone_at(stream + 1, x) : 0,
                                own->part == FWL_CAVERN ? 0.9 * dripstone_at(stream + 2, x) : 0};
        for (int32_t y = (int32_t)fwl_max(fwl_min(own->y, from->y) - reach, 1); y <= north; y++) {
            uint8_t *cell = fwl_cave_cell_at(job, x, y);
            const double t =
                fwl_clamp(((x - from->x) * way[0] + (y - from->y) * way[1]) / square, 0, 1);
            const double up = y - from->y - t * way[1];
            const double away = fwl_length_of(x - from->x - t * way[0], up);
            const double radius = from->radius + t * (own->radius - from->radius);
            if (*cell != FWL_CELL_ROCK || away > radius * (1 + FWL_WALL_ROUGHNESS)) {
                continue;
            }
            // Floors are smoother than roofs, to be walked on.
            const double rough =
                (0.65 * wall_noise(stream, x, y, 7) + 0.35 * wall_noise(~stream, x, y, 3)) *
                (up < 0 ? 0.6 : 1);
            const double wall =
                radius * (1 + FWL_WALL_ROUGHNESS * rough) - drips[up > 0] * fwl_max(radius - 3, 0);
            *cell = away < fwl_max(wall, NARROWEST_RADIUS) ? FWL_CELL_CARVED : *cell;
        }
    }
}

static bool is_rock_cell(uint8_t cell) {
    return cell <= FWL_CELL_BARRED;
}

typedef struct cave_flood {
    const fwl_ring_planning *job;
    bool of_rock;
    int32_t level; ///< It keeps under this.
    uint32_t count;
    bool has_met_sky;
} cave_flood;

static void reach_cell(cave_flood *flood, int32_t x, int32_t y) {
    const fwl_ring_planning *job = flood->job;
    if (x < 0 || x >= job->columns || y < 0 || y >= flood->level) {
        return;
    }
    uint8_t *cell = fwl_cave_cell_at(job, x, y);
    if (!(*cell & FWL_CELL_REACHED) && is_rock_cell(*cell) == flood->of_rock) {
        flood->has_met_sky |= *cell == FWL_CELL_SKY;
        *cell |= FWL_CELL_REACHED;
        job->queue[flood->count++] = (uint32_t)x << 16 | (uint32_t)y;
    }
}

/// Spreads from the cells that it has reached, until it has more than `most`.
static void spread_flood(cave_flood *flood, uint32_t most) {
    for (uint32_t n = 0; n < flood->count && flood->count <= most; n++) {
        const int32_t x = (int32_t)(flood->job->queue[n] >> 16);
        const int32_t y = (int32_t)(flood->job->queue[n] & UINT16_MAX);
        reach_cell(flood, x - 1, y);
        reach_cell(flood, x + 1, y);
        reach_cell(flood, x, y - 1);
        reach_cell(flood, x, y + 1);
    }
}

/// Turns rock that does not join the stretch's edges into air, or air that does not join the sky
/// into rock.
static void remove_islands(const fwl_ring_planning *job, bool of_rock) {
    cave_flood flood = {job, of_rock, job->rows, 0, false};
    for (int32_t x = 0; x < job->columns; x++) {
        const bool is_edge = x == 0 || x == job->columns - 1;
        for (int32_t y = of_rock ? 0 : job->tops[x]; y < job->rows;
             y += of_rock && !is_edge ? job->rows - 1 : 1) {
            reach_cell(&flood, x, y);
        }
    }
    spread_flood(&flood, UINT32_MAX);
    for (uint8_t *cell = job->cells, *end = cell + (size_t)job->columns * (size_t)job->rows;
         cell < end; cell++) {
        const bool is_island = *cell < FWL_CELL_REACHED && is_rock_cell(*cell) == of_rock;
        *cell = is_island ? (of_rock ? FWL_CELL_CARVED : FWL_CELL_ROCK) : *cell % FWL_CELL_REACHED;
    }
}

/// Fills the basin round a disc's floor to a depth, unless that would take too much, or run out.
static void fill_basin(const fwl_ring_planning *job, const fwl_cave_disc *disc, int32_t depth,
                       uint32_t most) {
    int32_t floor = (int32_t)disc->y;
    while (floor > 0 && !is_rock_cell(*fwl_cave_cell_at(job, (int32_t)disc->x, floor - 1))) {
        floor--;
    }
    cave_flood flood = {job, false, (int32_t)fwl_min_i64(floor + depth, job->rows), 0, false};
    reach_cell(&flood, (int32_t)disc->x, floor);
    spread_flood(&flood, most);
    const bool holds = flood.count <= most && !flood.has_met_sky;
    for (const uint32_t *at = job->queue; at < job->queue + flood.count; at++) {
        uint8_t *cell = fwl_cave_cell_at(job, (int32_t)(*at >> 16), (int32_t)(*at & UINT16_MAX));
        *cell = holds ? FWL_CELL_FLOODED : *cell % FWL_CELL_REACHED;
    }
}

/// Water gathers in the lowest passages, and in some caverns and dead ends.
static void fill_pools(fwl_ring_planning *job) {
    const fwl_cave_disc *lowest = job->discs;
    for (const fwl_cave_disc *own = job->discs; own < job->discs + job->disc_count; own++) {
        const bool is_last =
            own + 1 == job->discs + job->disc_count || own[1].parent != own - job->discs;
        const bool is_widest = !is_last && own->part == FWL_CAVERN &&
                               own->radius > own[-1].radius && own->radius >= own[1].radius;
        if ((is_last || is_widest) && fwl_random_chance(&job->rng, POOL_SHARE)) {
            fill_basin(job, own, fwl_random_int(&job->rng, 2, 4), LARGEST_POOL);
        }
        lowest = own->y < lowest->y ? own : lowest;
    }
    fill_basin(job, lowest, fwl_random_int(&job->rng, 3, 12), UINT32_MAX);
}

/// @return false if there are too many.
static bool list_spans(const fwl_ring_planning *job) {
    fwl_ring_system *system = job->system;
    uint16_t count = 0;
    for (int32_t x = 0; x < job->columns; x++) {
        const uint8_t *cells = fwl_cave_cell_at(job, x, 0);
        for (uint32_t y = 0, top = (uint32_t)fwl_min_i64(job->tops[x], job->rows); y < top; y++) {
            const uint32_t first = y;
            uint32_t water_end = y;
            for (; y < top && cells[y] >= FWL_CELL_CARVED; y++) {
                water_end += cells[y] == FWL_CELL_FLOODED;
            }
            if (y > first && count == FWL_MOST_SPANS) {
                return false;
            }
            if (y > first) {
                system->spans[count++] =
                    (fwl_cave_span){first & 1023U, (y - 1) & 1023U, water_end & 2047U};
            }
        }
        system->starts[x + 1] = count;
    }
    return true;
}

void fwl_carve_ring_system(fwl_ring_planning *job) {
    fwl_ring_system *system = job->system;
    for (int32_t n = 0; n < job->disc_count; n++) {
        carve_disc(job, &job->discs[n]);
    }
    remove_islands(job, true);
    remove_islands(job, false);
    if (fwl_random_chance(&job->rng, job->plan->caves.flooded)) {
        fill_pools(job);
    }
    system->columns = list_spans(job) ? (uint32_t)job->columns : 0;
    system->entrance_count = system->columns > 0 ? system->entrance_count : 0;
    for (fwl_ring_entrance *own = system->entrances;
         own < system->entrances + system->entrance_count; own++) {
        while (!is_rock_cell(*fwl_cave_cell_at(job, (int32_t)own->x, (int32_t)own->y - 1))) {
            own->y--;
        }
        own->x += system->west;
        own->y += system->south;
        own->bounds = fwl_move_region(own->bounds, system->west, system->south);
    }
}
