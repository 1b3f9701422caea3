// Timing runners in turns, so that whatever slows the machine slows them all alike.
#include "bench.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum { ROUNDS = 21, MOST_RUNNERS = 4, CHUNKS_PER_ROW = 64, CACHE_LINE = 64 };

static const double TURN_SECONDS = 0.02;

size_t sample_count(const noise_task *task) {
    const size_t side = task->side;
    return side == 0 ? POINT_COUNT : side * side * (task->cube_scale ? side : 1);
}

void *allocate(size_t count, size_t bytes) {
    // Otherwise a contestant's vectors would straddle cache lines, or not, by chance.
    const size_t total = (count * bytes / CACHE_LINE + 1) * CACHE_LINE;
    void *memory = aligned_alloc(CACHE_LINE, total);
    if (!memory) {
        fputs("bench: out of memory\n", stderr);
        exit(1);
    }
    return memset(memory, 0, total);
}

void next_corner(runner *self, double width, double corner[2]) {
    const uint64_t row = self->turn / CHUNKS_PER_ROW;
    corner[0] = (double)(self->turn++ % CHUNKS_PER_ROW) * width;
    corner[1] = (double)row * width;
}

void scatter_points(double *xy) {
    uint64_t state = 1;
    for (size_t i = 0; i < 2 * (size_t)POINT_COUNT; i++) {
        state = state * 6364136223846793005U + 1442695040888963407U;
        xy[i] = (double)(state >> 40) / 256;
    }
}

void scatter_floats(float *xs, float *ys) {
    double *xy = allocate(POINT_COUNT, 2 * sizeof(double));
    scatter_points(xy);
    for (size_t i = 0; i < POINT_COUNT; i++) {
        xs[i] = (float)xy[2 * i];
        ys[i] = (float)xy[2 * i + 1];
    }
    free(xy);
}

static double now(clockid_t clock) {
    struct timespec time;
    clock_gettime(clock, &time);
    return (double)time.tv_sec + (double)time.tv_nsec * 1e-9;
}

double processor_time(void) {
    return now(CLOCK_THREAD_CPUTIME_ID);
}

static double take_turn(runner *contestant) {
    const clockid_t clock = contestant->uses_threads ? CLOCK_MONOTONIC : CLOCK_THREAD_CPUTIME_ID;
    const double start = now(clock);
    double samples = 0;
    double elapsed = 0;
    for (unsigned batch = 1; elapsed < TURN_SECONDS; batch += batch / 2 + 1) {
        for (unsigned n = 0; n < batch; n++) {
            samples += contestant->run(contestant);
        }
        elapsed = now(clock) - start;
    }
    return samples / elapsed;
}

static int compare(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static double median(double *values) {
    qsort(values, ROUNDS, sizeof *values, compare);
    return values[ROUNDS / 2];
}

void race(runner *const *runners, size_t count, double *rates, double *ratios) {
    double turn_rates[MOST_RUNNERS][ROUNDS] = {{0}};
    double turn_ratios[MOST_RUNNERS][ROUNDS] = {{0}};
    for (size_t round = 0; round < ROUNDS; round++) {
        for (size_t n = 0; n < count; n++) {
            if (runners[n]) {
                turn_rates[n][round] = take_turn(runners[n]);
                turn_ratios[n][round] = turn_rates[0][round] / turn_rates[n][round];
            }
        }
    }
    for (size_t n = 0; n < count; n++) {
        rates[n] = median(turn_rates[n]);
        ratios[n] = median(turn_ratios[n]);
        if (runners[n]) {
            runners[n]->destroy(runners[n]);
        }
    }
}
