// Vectors with x east, y north and z up, and the few functions of numbers that shading needs.
#ifndef FARWOLD_RENDER_VIEW_VECTOR_H
#define FARWOLD_RENDER_VIEW_VECTOR_H

#include "render/sprites/value_noise.h"

#define HALF_TURN 3.14159265F

typedef struct vector {
    float x;
    float y;
    float z;
} vector;

static inline vector vector_scale(vector v, float factor) {
    return (vector){v.x * factor, v.y * factor, v.z * factor};
}

/// @return `sum` + `v` x `weight`.
static inline vector vector_add(vector sum, vector v, float weight) {
    return (vector){sum.x + v.x * weight, sum.y + v.y * weight, sum.z + v.z * weight};
}

static inline float vector_dot(vector a, vector b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline vector vector_unit(vector v) {
    return vector_scale(v, 1 / sqrtf(vector_dot(v, v) + 1e-30F));
}

/// The length of its part along the ground.
static inline float vector_run(vector v) {
    return sqrtf(v.x * v.x + v.y * v.y);
}

/// The level unit vector a quarter turn anticlockwise from it.
static inline vector vector_left(vector v) {
    return vector_unit((vector){-v.y, v.x, 0});
}

// Unlike fminf, fmaxf and floorf, these are single instructions on every processor.
static inline float lesser(float a, float b) {
    return a < b ? a : b;
}

static inline float greater(float a, float b) {
    return a > b ? a : b;
}

static inline float clamp(float value, float low, float high) {
    return lesser(greater(value, low), high);
}

static inline int round_down(float value) {
    value = clamp(value, -1e9F, 1e9F);
    int whole = (int)value;
    return whole - (value < (float)whole);
}

static inline float lerp(float from, float to, float amount) {
    return from + (to - from) * amount;
}

/// Rises smoothly from 0 at `from` to 1 at `to`.
static inline float ease(float from, float to, float value) {
    return smoothstep(clamp((value - from) / (to - from), 0, 1));
}

#endif
