// FastNoise2's side of each scene, through its C interface.
#include "bench.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// Declared here, so that this file is compiled and linted where the library is absent too.
int fnGetMetadataCount(void);
const char *fnGetMetadataName(int id);
void *fnNewFromMetadata(int id, unsigned widest);
void fnDeleteNodeRef(void *node);
int fnGetMetadataID(const void *node);
const char *fnGetMetadataVariableName(int id, int index);
const char *fnGetMetadataHybridName(int id, int index);
bool fnSetVariableFloat(void *node, int index, float value);
bool fnSetVariableIntEnum(void *node, int index, int value);
bool fnSetHybridFloat(void *node, int index, float value);
bool fnSetNodeLookup(void *node, int index, const void *source);
void fnGenUniformGrid2D(const void *node, float *values, float x, float y, int columns, int rows,
                        float x_step, float y_step, int seed, float *extent);
void fnGenUniformGrid3D(const void *node, float *values, float x, float y, float z, int columns,
                        int rows, int slices, float x_step, float y_step, float z_step, int seed,
                        float *extent);
void fnGenPositionArray2D(const void *node, float *values, int count, const float *xs,
                          const float *ys, float x, float y, int seed, float *extent);

#define ANY_FEATURE_SET (~0U)
#define AVX2_FEATURE_SET 0x3FEU

typedef struct fastnoise_runner {
    runner base;
    noise_task task;
    void *node;
    float *values;
    float xs[POINT_COUNT], ys[POINT_COUNT];
} fastnoise_runner;

static void require(bool worked, const char *name) {
    if (!worked) {
        fprintf(stderr, "bench: this FastNoise2 lacks \"%s\"; install version 1.x\n", name);
        exit(1);
    }
}

/// The node takes over `source`, which may be NULL.
static void *make_node(const noise_task *task, const char *name, void *source) {
    int id = 0;
    while (id < fnGetMetadataCount() && strcmp(fnGetMetadataName(id), name) != 0) {
        id++;
    }
    void *node = fnNewFromMetadata(id, task->held_to_avx2 ? AVX2_FEATURE_SET : ANY_FEATURE_SET);
    require(node && (!source || fnSetNodeLookup(node, 0, source)), name);
    if (source) {
        fnDeleteNodeRef(source);
    }
    return node;
}

static int index_of(const void *node, const char *(*name_at)(int, int), const char *name) {
    enum { MOST_SETTINGS = 16 };
    int index = 0;
    while (index < MOST_SETTINGS && strcmp(name_at(fnGetMetadataID(node), index), name) != 0) {
        index++;
    }
    require(index < MOST_SETTINGS, name);
    return index;
}

static void *with_scale(const noise_task *task, void *node) {
    fnSetVariableFloat(node, index_of(node, fnGetMetadataVariableName, "Feature Scale"),
                       (float)(task->cube_scale ? task->cube_scale : NOISE_SCALE));
    return node;
}

static void *make_graph(const noise_task *task) {
    static const char *const names[] = {"Perlin", "Perlin", "Simplex", "CellularDistance"};
    void *node = with_scale(task, make_node(task, names[task->kind], NULL));
    if (task->octaves > 1) {
        node = make_node(task, "FractalFBm", node);
        fnSetVariableIntEnum(node, index_of(node, fnGetMetadataVariableName, "Octaves"),
                             task->octaves);
    }
    if (task->kind == WARPED_PERLIN) {
        node = with_scale(task, make_node(task, "DomainWarpGradient", node));
        fnSetHybridFloat(node, index_of(node, fnGetMetadataHybridName, "Warp Amplitude"),
                         WARP_AMOUNT);
    }
    return node;
}

static double run(runner *base) {
    fastnoise_runner *self = (fastnoise_runner *)base;
    const int side = (int)self->task.side;
    if (side == 0) {
        fnGenPositionArray2D(self->node, self->values, POINT_COUNT, self->xs, self->ys, 0, 0, 1,
                             NULL);
        return POINT_COUNT;
    }
    const float step = (float)self->task.step;
    double corner[2];
    next_corner(base, side * self->task.step, corner);
    if (self->task.cube_scale) {
        fnGenUniformGrid3D(self->node, self->values, (float)corner[0], (float)corner[1], 0, side,
                           side, side, step, step, step, 1, NULL);
    } else {
        fnGenUniformGrid2D(self->node, self->values, (float)corner[0], (float)corner[1], side, side,
                           step, step, 1, NULL);
    }
    return (double)sample_count(&self->task);
}

static void destroy(runner *base) {
    fastnoise_runner *self = (fastnoise_runner *)base;
    fnDeleteNodeRef(self->node);
    free(self->values);
    free(self);
}

runner *fastnoise2_noise(const noise_task *task) {
    fastnoise_runner *self = allocate(1, sizeof *self);
    scatter_floats(self->xs, self->ys);
    self->base = (runner){.run = run, .destroy = destroy};
    self->task = *task;
    self->node = make_graph(task);
    self->values = allocate(sample_count(task), sizeof(float));
    return &self->base;
}
