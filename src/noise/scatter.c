// Even scatter with a least spacing, and clumps.
#include "noise/scatter.h"

#include "base/hash.h"
#include "base/maths.h"

enum { LARGEST_CELL = 4096, MEASURED_CELLS = 48, NEIGHBOURS = 8 };

/// At the highest density about this share of cells is used, which hides their lattice.
#define CELLS_USED 0.6
/// A clump's area is drawn evenly from this share of the largest up.
#define SMALLEST_CLUMP 0.4

typedef struct hit_list {
    fwl_tile_box box;
    fwl_hit *hits; ///< NULL to only count.
    uint32_t count;
} hit_list;

typedef struct clump {
    int64_t column, row; ///< Its cell.
    int64_t x, y;
    int64_t square; ///< Of its radius.
    uint64_t hash;
} clump;

static int64_t pick(uint64_t hash, int shift, uint32_t choices) {
    return (int64_t)((hash >> shift & 0xFFFFFF) * choices >> 24);
}

static bool is_in_box(const fwl_tile_box *box, int64_t x, int64_t y) {
    return (uint64_t)(x - box->x) < box->columns && (uint64_t)(y - box->y) < box->rows;
}

static void add_hit(hit_list *list, int64_t x, int64_t y, float roll) {
    if (list->hits) {
        list->hits[list->count] =
            (fwl_hit){(uint16_t)(x - list->box.x), (uint16_t)(y - list->box.y), roll};
    }
    list->count++;
}

/// Of two hits that are too near, the one with the lower hash gives way, whether or not the other
/// is used: the thinning of Matern's model II. So no hit depends on the ground at another.
static bool is_crowded_out(const fwl_pattern *pattern, uint64_t stream, int64_t column, int64_t row,
                           uint64_t hash) {
    const int64_t cell = pattern->cell;
    const int64_t spacing = pattern->spacing;
    const int64_t x = pick(hash, 0, pattern->cell);
    const int64_t y = pick(hash, 24, pattern->cell);
    for (int64_t j = y + 1 < spacing ? -1 : 0; j <= (y + spacing > cell); j++) {
        for (int64_t i = x + 1 < spacing ? -1 : 0; i <= (x + spacing > cell); i++) {
            const uint64_t other = fwl_hash_place(stream, column + i, row + j);
            const int64_t dx = i * cell + pick(other, 0, pattern->cell) - x;
            const int64_t dy = j * cell + pick(other, 24, pattern->cell) - y;
            if ((i != 0 || j != 0) && other >= hash && dx * dx + dy * dy < spacing * spacing) {
                return true;
            }
        }
    }
    return false;
}

/// Its middle is anywhere in its cell. Were it kept whole inside, dense clumps would form rows.
static clump clump_of(const fwl_pattern *pattern, int64_t column, int64_t row, uint64_t hash) {
    const int64_t radius = pattern->clump_radius;
    const double area = SMALLEST_CLUMP + (1 - SMALLEST_CLUMP) * (double)(hash >> 48) / 65536;
    return (clump){.column = column,
                   .row = row,
                   .x = column * pattern->cell + pick(hash, 0, pattern->cell),
                   .y = row * pattern->cell + pick(hash, 24, pattern->cell),
                   .square = (int64_t)(area * (double)(radius * radius + radius)),
                   .hash = hash};
}

static int64_t square_from(const clump *own, int64_t x, int64_t y) {
    return (x - own->x) * (x - own->x) + (y - own->y) * (y - own->y);
}

/// Lists the clumps that may overlap `own`. A cell is wider than a clump, so they are next to it.
static uint32_t find_rivals(const fwl_pattern *pattern, uint64_t stream, const clump *own,
                            clump rivals[NEIGHBOURS]) {
    const int64_t cell = pattern->cell;
    const int64_t reach = 2 * (int64_t)pattern->clump_radius;
    const int64_t column = own->column;
    const int64_t row = own->row;
    const int64_t x = own->x - column * cell;
    const int64_t y = own->y - row * cell;
    uint32_t count = 0;
    for (int64_t j = -(y < reach); j <= (y + reach >= cell); j++) {
        for (int64_t i = -(x < reach); i <= (x + reach >= cell); i++) {
            if (i != 0 || j != 0) {
                const uint64_t hash = fwl_hash_place(stream, column + i, row + j);
                rivals[count] = clump_of(pattern, column + i, row + j, hash);
                count +=
                    square_from(own, rivals[count].x, rivals[count].y) <= (reach + 1) * (reach + 1);
            }
        }
    }
    return count;
}

/// A tile in two clumps belongs to the nearer, whether or not that one is used.
static bool belongs_to(const clump *own, int64_t x, int64_t y, const clump *rivals,
                       uint32_t rival_count) {
    const int64_t square = square_from(own, x, y);
    for (const clump *rival = rivals; rival < rivals + rival_count; rival++) {
        const int64_t other = square_from(rival, x, y);
        if (other <= rival->square && other < square + (rival->hash >= own->hash)) {
            return false;
        }
    }
    return true;
}

static void add_clump(const fwl_pattern *pattern, uint64_t stream, clump own, float roll,
                      hit_list *list) {
    const int64_t radius = pattern->clump_radius;
    const fwl_tile_box *box = &list->box;
    const int64_t left = fwl_max_i64(own.x - radius, box->x);
    const int64_t right = fwl_min_i64(own.x + radius, box->x + box->columns - 1);
    const int64_t bottom = fwl_max_i64(own.y - radius, box->y);
    const int64_t top = fwl_min_i64(own.y + radius, box->y + box->rows - 1);
    if (left > right || bottom > top) {
        return;
    }
    clump rivals[NEIGHBOURS];
    const uint32_t rival_count = find_rivals(pattern, stream, &own, rivals);
    for (int64_t y = bottom; y <= top; y++) {
        for (int64_t x = left; x <= right; x++) {
            if (square_from(&own, x, y) <= own.square &&
                fwl_unit_from_hash(fwl_hash_place(own.hash, x, y)) < pattern->clump_fill &&
                belongs_to(&own, x, y, rivals, rival_count)) {
                add_hit(list, x, y, roll);
            }
        }
    }
}

uint32_t fwl_scatter(const fwl_pattern *pattern, uint64_t stream, fwl_tile_box box, float density,
                     fwl_hit *hits) {
    const int64_t cell = pattern->cell;
    const int64_t radius = pattern->clump_radius;
    const int64_t first_column = fwl_floor_divide(box.x - radius, cell);
    const int64_t first_row = fwl_floor_divide(box.y - radius, cell);
    const int64_t right = box.x + box.columns + radius;
    const int64_t top = box.y + box.rows + radius;
    const float roll_unit = (float)(pattern->capacity * 0x1p-24);
    hit_list list = {box, hits, 0};
    for (int64_t row = first_row; row * cell < top; row++) {
        for (int64_t column = first_column; column * cell < right; column++) {
            const uint64_t hash = fwl_hash_place(stream, column, row);
            const float roll = (float)(int32_t)(hash * FWL_GOLDEN >> 40) * roll_unit;
            if (roll >= density) {
                continue;
            }
            if (radius > 0) {
                add_clump(pattern, stream, clump_of(pattern, column, row, hash), roll, &list);
                continue;
            }
            const int64_t x = column * cell + pick(hash, 0, pattern->cell);
            const int64_t y = row * cell + pick(hash, 24, pattern->cell);
            if (is_in_box(&box, x, y) &&
                (pattern->spacing < 2 || !is_crowded_out(pattern, stream, column, row, hash))) {
                add_hit(&list, x, y, roll);
            }
        }
    }
    return list.count;
}

static void measure_capacity(fwl_pattern *pattern) {
    const uint32_t cells = pattern->clump_radius > 0 ? MEASURED_CELLS / 4 : MEASURED_CELLS;
    const uint32_t side = cells * pattern->cell;
    pattern->capacity = 0;
    const uint32_t count =
        fwl_scatter(pattern, FWL_GOLDEN, (fwl_tile_box){0, 0, side, side}, 1, NULL);
    pattern->capacity = count / ((double)side * side);
}

bool fwl_plan_pattern(fwl_pattern *pattern, double density) {
    const double radius = pattern->clump_radius;
    const double tiles = FWL_PI * (radius * radius + radius) * (1 + SMALLEST_CLUMP) / 2;
    const double per_cell = radius > 0 ? tiles * pattern->clump_fill : 1;
    const uint32_t least = fwl_max_u32(pattern->spacing, 2 * pattern->clump_radius + 1);
    const double ideal = sqrt(per_cell * CELLS_USED / fwl_max(density, 1e-12));
    pattern->cell = (uint32_t)fwl_clamp(ideal, least, LARGEST_CELL);
    for (measure_capacity(pattern); pattern->capacity < density && pattern->cell > least;) {
        pattern->cell = fwl_max_u32(pattern->cell * 7 / 8, least);
        measure_capacity(pattern);
    }
    return pattern->capacity >= density;
}
