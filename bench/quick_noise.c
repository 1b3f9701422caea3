// quick-noise's side of each scene, through quick_noise.rs.
#include "bench.h"

#include <stdlib.h>
#include <string.h>

void quick_noise_grid(bool is_simplex, size_t octaves, float frequency, double x, double y,
                      size_t columns, size_t rows, float *values);
void quick_noise_cube(size_t octaves, float frequency, double x, double y, size_t side,
                      float *values);
void quick_noise_points(size_t octaves, float frequency, const float *xs, const float *ys,
                        size_t count, float *values);

/// It slows to a quarter on rows of 1,024, so it is asked for tiles, which are then copied. Of the
/// sizes tried, this is the fastest.
enum { TILE_COLUMNS = 256, TILE_ROWS = 64 };

typedef struct quick_runner {
    runner base;
    noise_task task;
    float *values, *tile, *xs, *ys;
} quick_runner;

static void fill_grid(const quick_runner *self, double x, double y, size_t columns, size_t rows,
                      float *values) {
    quick_noise_grid(self->task.kind == SIMPLEX, (size_t)self->task.octaves, 1.0F / NOISE_SCALE, x,
                     y, columns, rows, values);
}

/// The side is a whole number of tiles.
static void fill_by_tiles(const quick_runner *self, const double corner[2], size_t side) {
    for (size_t row = 0; row < side; row += TILE_ROWS) {
        for (size_t column = 0; column < side; column += TILE_COLUMNS) {
            fill_grid(self, corner[0] + (double)column, corner[1] + (double)row, TILE_COLUMNS,
                      TILE_ROWS, self->tile);
            for (size_t j = 0; j < TILE_ROWS; j++) {
                memcpy(self->values + (row + j) * side + column, self->tile + j * TILE_COLUMNS,
                       TILE_COLUMNS * sizeof(float));
            }
        }
    }
}

static double run(runner *base) {
    quick_runner *self = (quick_runner *)base;
    const size_t side = self->task.side;
    if (side == 0) {
        quick_noise_points((size_t)self->task.octaves, 1.0F / NOISE_SCALE, self->xs, self->ys,
                           POINT_COUNT, self->values);
        return POINT_COUNT;
    }
    double corner[2];
    next_corner(base, (double)side, corner);
    if (self->task.cube_scale) {
        quick_noise_cube((size_t)self->task.octaves, 1.0F / (float)self->task.cube_scale, corner[0],
                         corner[1], side, self->values);
    } else if (side > TILE_COLUMNS) {
        fill_by_tiles(self, corner, side);
    } else {
        fill_grid(self, corner[0], corner[1], side, side, self->values);
    }
    return (double)sample_count(&self->task);
}

static void destroy(runner *base) {
    quick_runner *self = (quick_runner *)base;
    free(self->values);
    free(self->tile);
    free(self->xs);
    free(self->ys);
    free(self);
}

runner *quick_noise(const noise_task *task) {
    quick_runner *self = allocate(1, sizeof *self);
    *self = (quick_runner){.base = {.run = run, .destroy = destroy},
                           .task = *task,
                           .values = allocate(sample_count(task), sizeof(float)),
                           .tile = allocate(TILE_ROWS, TILE_COLUMNS * sizeof(float)),
                           .xs = allocate(POINT_COUNT, sizeof(float)),
                           .ys = allocate(POINT_COUNT, sizeof(float))};
    scatter_floats(self->xs, self->ys);
    return &self->base;
}
