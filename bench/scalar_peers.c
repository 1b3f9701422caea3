// stb_perlin's and libnoise's side of the Perlin grids. Both work a sample at a time, in 3D.
#include "bench.h"

#include <stdlib.h>

enum { SIDE = 64 };

typedef float sampler(double x, double y, int octaves);

typedef struct scalar_runner {
    runner base;
    noise_task task;
    sampler *sample;
    float values[SIDE][SIDE];
} scalar_runner;

static double run(runner *base) {
    scalar_runner *self = (scalar_runner *)base;
    const double step = self->task.step / NOISE_SCALE;
    double corner[2];
    next_corner(base, SIDE * step, corner);
    for (int j = 0; j < SIDE; j++) {
        for (int i = 0; i < SIDE; i++) {
            self->values[j][i] =
                self->sample(corner[0] + i * step, corner[1] + j * step, self->task.octaves);
        }
    }
    return SIDE * SIDE;
}

static void destroy(runner *base) {
    free(base);
}

static runner *create(const noise_task *task, sampler *sample) {
    if (!sample || task->kind != PERLIN || task->side == 0 || task->held_to_avx2) {
        return NULL;
    }
    scalar_runner *self = allocate(1, sizeof *self);
    *self =
        (scalar_runner){.base = {.run = run, .destroy = destroy}, .task = *task, .sample = sample};
    return &self->base;
}

#if HAS_STB
#include <stb_perlin.h>

static float stb_sample(double x, double y, int octaves) {
    return stb_perlin_fbm_noise3((float)x, (float)y, 0.5F, 2, 0.5F, octaves);
}
#else
#define stb_sample NULL
#endif

#if HAS_LIBNOISE
sampler libnoise_sample;
#else
#define libnoise_sample NULL
#endif

runner *stb_noise(const noise_task *task) {
    return create(task, stb_sample);
}

runner *libnoise_noise(const noise_task *task) {
    return create(task, libnoise_sample);
}
