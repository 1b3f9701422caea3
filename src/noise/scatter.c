// Even scatter with a least spacing, and clumps.
#include "noise/scatter.h"

#include "base/hash.h"
#include "base/maths.h"

enum { LARGEST_CELL = 4096, MEASURED_CELLS = 48 };

/// At the highest density about this share of cells is used, which hides their lattice.
#define CELLS_USED 0.6
/// A clump's area is drawn evenly from this share of the largest up.
#define SMALLEST_CLUMP 0.4

typedef struct hit_list {
    fwl_tile_box box;
    fwl_hit *hits; ///< NULL to only count.
    uint32_t count;
} hit_list;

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
/// is used. So no hit depends on the ground at another.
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

static void add_clump(const fwl_pattern *pattern, int64_t column, int64_t row, uint64_t hash,
                      float roll, hit_list *list) {
    const int64_t radius = pattern->clump_radius;
    const uint32_t play = pattern->cell - 2 * pattern->clump_radius;
    const int64_t x = column * pattern->cell + radius + pick(hash, 0, play);
    const int64_t y = row * pattern->cell + radius + pick(hash, 24, play);
    const double area = SMALLEST_CLUMP + (1 - SMALLEST_CLUMP) * (double)(hash >> 48) / 65536;
    const double square = area * (double)(radius * radius + radius);
    const fwl_tile_box *box = &list->box;
    const int64_t top = fwl_min_i64(y + radius, box->y + box->rows - 1);
    const int64_t right = fwl_min_i64(x + radius, box->x + box->columns - 1);
    for (int64_t j = fwl_max_i64(y - radius, box->y); j <= top; j++) {
        for (int64_t i = fwl_max_i64(x - radius, box->x); i <= right; i++) {
            if ((double)((i - x) * (i - x) + (j - y) * (j - y)) <= square &&
                fwl_unit_from_hash(fwl_hash_place(hash, i, j)) < pattern->clump_fill) {
                add_hit(list, i, j, roll);
            }
        }
    }
}

uint32_t fwl_scatter(const fwl_pattern *pattern, uint64_t stream, fwl_tile_box box, float density,
                     fwl_hit *hits) {
    const int64_t cell = pattern->cell;
    const int64_t left = fwl_floor_divide(box.x, cell);
    const float roll_unit = (float)(pattern->capacity * 0x1p-24);
    hit_list list = {box, hits, 0};
    for (int64_t row = fwl_floor_divide(box.y, cell); row * cell < box.y + box.rows; row++) {
        for (int64_t column = left; column * cell < box.x + box.columns; column++) {
            const uint64_t hash = fwl_hash_place(stream, column, row);
            const float roll = (float)(int32_t)(hash * FWL_GOLDEN >> 40) * roll_unit;
            if (roll >= density) {
                continue;
            }
            const int64_t x = column * cell + pick(hash, 0, pattern->cell);
            const int64_t y = row * cell + pick(hash, 24, pattern->cell);
            if (pattern->clump_radius > 0) {
                add_clump(pattern, column, row, hash, roll, &list);
            } else if (is_in_box(&box, x, y) &&
                       (pattern->spacing < 2 ||
                        !is_crowded_out(pattern, stream, column, row, hash))) {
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
    const double clump = FWL_PI * (radius * radius + radius) * (1 + SMALLEST_CLUMP) / 2;
    const double per_cell = radius > 0 ? clump * pattern->clump_fill : 1;
    const uint32_t least = fwl_max_u32(pattern->spacing, 2 * pattern->clump_radius + 1);
    const double ideal = sqrt(per_cell * CELLS_USED / fwl_max(density, 1e-12));
    pattern->cell = (uint32_t)fwl_clamp(ideal, least, LARGEST_CELL);
    for (measure_capacity(pattern); pattern->capacity < density && pattern->cell > least;) {
        pattern->cell = fwl_max_u32(pattern->cell * 7 / 8, least);
        measure_capacity(pattern);
    }
    return pattern->capacity >= density;
}
