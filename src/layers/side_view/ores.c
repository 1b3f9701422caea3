// Each cell of a lattice may hold one body: a chain of discs that tapers towards its ends.
#include "layers/side_view/ores.h"

enum { BODY_JOINTS = 7 };

typedef struct ore_body {
    double joints[BODY_JOINTS][3]; ///< x, y and a radius, from the cell's corner.
    double low[2], high[2];
    uint64_t stream;
} ore_body;

static void draw_ring_body(const fwl_rock *ore, fwl_rng *rng, double width, ore_body *body) {
    const double radius = fwl_random(rng, ore->radius.low, ore->radius.high);
    const fwl_interval lengths =
        ore->length.high > 0 ? ore->length : (fwl_interval){radius, 3 * radius};
    const double step = fwl_random(rng, lengths.low, lengths.high) / (BODY_JOINTS - 1);
    const double sides[] = {width, ore->spacing};
    double turns = fwl_random(rng, 0, 1);
    double at[2] = {0};
    *body = (ore_body){.stream = fwl_random_bits(rng)};
    for (size_t n = 0; n < BODY_JOINTS; n++) {
        const double t = 2.0 * (double)n / (BODY_JOINTS - 1) - 1;
        double way[2];
        body->joints[n][2] = radius * (1 - 0.4 * t * t) * fwl_random(rng, 0.75, 1);
        turns += fwl_random(rng, -0.11, 0.11);
        fwl_turn(turns, &way[1], &way[0]);
        for (size_t axis = 0; axis < 2; axis++) {
            body->joints[n][axis] = at[axis];
            body->low[axis] = fwl_min(body->low[axis], at[axis] - radius);
            body->high[axis] = fwl_max(body->high[axis], at[axis] + radius);
            at[axis] += step * way[axis];
        }
    }
    for (size_t axis = 0; axis < 2; axis++) {
        const double shift = fwl_random(rng, -body->low[axis], sides[axis] - body->high[axis]);
        body->low[axis] += shift;
        body->high[axis] += shift;
        for (size_t n = 0; n < BODY_JOINTS; n++) {
            body->joints[n][axis] += shift;
        }
    }
}

static bool is_in_body(const ore_body *body, int64_t column, int64_t row) {
    const double x = (double)column + 0.5;
    const double y = (double)row + 0.5;
    if (x < body->low[0] || x > body->high[0] || y < body->low[1] || y > body->high[1]) {
        return false;
    }
    const double ragged =
        0.7 * fwl_unit_from_hash(fwl_hash_place(body->stream, column, row)) - 0.35;
    for (size_t n = 1; n < BODY_JOINTS; n++) {
        const double *from = body->joints[n - 1];
        const double *to = body->joints[n];
        const double way[] = {to[0] - from[0], to[1] - from[1]};
        const double t = fwl_clamp(((x - from[0]) * way[0] + (y - from[1]) * way[1]) /
                                       (way[0] * way[0] + way[1] * way[1]),
                                   0, 1);
        const double radius = fwl_max(from[2] + t * (to[2] - from[2]) + ragged, 0.7);
        if (fwl_squared(x - from[0] - t * way[0]) + fwl_squared(y - from[1] - t * way[1]) <
            radius * radius) {
            return true;
        }
    }
    return false;
}

/// Marks the rows from `first` up to `end`, which lie in one tier of the lattice.
static void mark_ore_tier(const fwl_world *world, const fwl_rock *ore, const fwl_side_block *block,
                          uint32_t first, uint32_t end, uint64_t *rows) {
    const fwl_stretches cells = fwl_cut_ring(&world->recipe->topology, ore->spacing);
    const int64_t tier = fwl_floor_divide(block->rows[first], ore->spacing);
    const uint64_t stream = fwl_hash(fwl_hash(world->stream, ore->stream), (uint64_t)tier);
    const int64_t lap = fwl_stretch_start(cells, cells.count);
    int64_t west = 0;
    int64_t east = 0;
    bool has_body = false;
    ore_body body = {0};
    for (uint32_t i = 0; i < block->column_count; i++) {
        // Each tier is shifted its own way, or no ore would lie on the lattice's walls.
        const int64_t x = fwl_wrap(block->columns[i].x + (uint32_t)stream % ore->spacing, lap);
        if (x < west || x >= east) {
            const int64_t cell = fwl_stretch_of(cells, x);
            fwl_rng rng = {.stream = fwl_hash(stream, (uint64_t)cell)};
            west = fwl_stretch_start(cells, cell);
            east = fwl_stretch_start(cells, cell + 1);
            has_body = fwl_random_chance(&rng, ore->chance);
            if (has_body) {
                draw_ring_body(ore, &rng, (double)(east - west), &body);
            }
        }
        for (uint32_t j = first; has_body && j < end; j++) {
            rows[j] |= (uint64_t)is_in_body(&body, x - west, block->rows[j] - tier * ore->spacing)
                       << i;
        }
    }
}

void fwl_mark_ring_ore(const fwl_world *world, const fwl_rock *ore, const fwl_side_block *block,
                       uint64_t *rows) {
    memset(rows, 0, block->row_count * sizeof *rows);
    for (uint32_t first = 0, end = 1; first < block->row_count; first = end++) {
        const int64_t next_tier =
            (fwl_floor_divide(block->rows[first], ore->spacing) + 1) * ore->spacing;
        while (end < block->row_count && block->rows[end] < next_tier) {
            end++;
        }
        mark_ore_tier(world, ore, block, first, end, rows);
    }
}
