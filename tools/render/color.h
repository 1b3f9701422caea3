// Colours in linear light, where mixing and shading are physical, and their way to and from sRGB.
#ifndef FARWOLD_RENDER_COLOR_H
#define FARWOLD_RENDER_COLOR_H

#include <math.h>
#include <stdint.h>

typedef struct color {
    float r;
    float g;
    float b;
} color;

enum { COLOR_ENCODER_STEPS = 512 };

/// sRGB values, 0 to 255, by the square root of the linear value: nearly a straight line.
typedef struct color_encoder {
    float table[COLOR_ENCODER_STEPS + 2];
} color_encoder;

void color_encoder_init(color_encoder *encoder);

/// `hex` is sRGB as 0xRRGGBB, here and below.
color color_from_hex(uint32_t hex);

uint32_t color_to_hex(color linear);

/// A ramp from dark violet (0) to pale yellow (1) whose perceived lightness rises evenly.
color color_ramp(float position);

static inline float clamp_unit(float value) {
    value = value > 0 ? value : 0;
    return value < 1 ? value : 1;
}

static inline float color_luminance(color c) {
    return 0.2126F * c.r + 0.7152F * c.g + 0.0722F * c.b;
}

static inline color color_scale(color c, float factor) {
    return (color){c.r * factor, c.g * factor, c.b * factor};
}

/// @return `sum` + `c` x `weight`.
static inline color color_add(color sum, color c, float weight) {
    return (color){sum.r + c.r * weight, sum.g + c.g * weight, sum.b + c.b * weight};
}

static inline color color_mix(color from, color to, float amount) {
    return color_add(color_scale(from, 1 - amount), to, amount);
}

static inline color color_filter(color c, color filter) {
    return (color){c.r * filter.r, c.g * filter.g, c.b * filter.b};
}

// Bright light approaches white without reaching it, so snow keeps its relief.
static inline float color_expose(float albedo, float light) {
    return albedo * light / (light > 1 ? 1 + albedo * (light - 1) : 1);
}

static inline color color_lit(color albedo, color light) {
    return (color){color_expose(albedo.r, light.r), color_expose(albedo.g, light.g),
                   color_expose(albedo.b, light.b)};
}

static inline void color_store_hex(uint32_t hex, uint8_t *pixel) {
    pixel[0] = (uint8_t)(hex >> 16);
    pixel[1] = (uint8_t)(hex >> 8);
    pixel[2] = (uint8_t)hex;
}

static inline float color_encode(const color_encoder *encoder, float linear) {
    float position = sqrtf(clamp_unit(linear)) * COLOR_ENCODER_STEPS;
    int index = (int)position;
    const float *encoded = encoder->table + index;
    return encoded[0] + (encoded[1] - encoded[0]) * (position - (float)index);
}

/// `rounding` is 0.5 for the nearest value, or varies inside (0, 1) to dither.
static inline void color_store(const color_encoder *encoder, color c, float rounding,
                               uint8_t *pixel) {
    pixel[0] = (uint8_t)(color_encode(encoder, c.r) + rounding);
    pixel[1] = (uint8_t)(color_encode(encoder, c.g) + rounding);
    pixel[2] = (uint8_t)(color_encode(encoder, c.b) + rounding);
}

#endif
