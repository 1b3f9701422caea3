// The sRGB transfer curve, and the colour ramp for channels.
#include "render/color.h"

static float decode(uint32_t encoded) {
    float value = (float)(encoded & 0xFF) / 255;
    return value <= 0.04045F ? value / 12.92F : powf((value + 0.055F) / 1.055F, 2.4F);
}

static float encode(float linear) {
    float value = clamp_unit(linear);
    return 255 * (value <= 0.0031308F ? value * 12.92F : 1.055F * powf(value, 1 / 2.4F) - 0.055F);
}

void color_encoder_init(color_encoder *encoder) {
    for (int i = 0; i < COLOR_ENCODER_STEPS + 2; i++) {
        float root = (float)i / COLOR_ENCODER_STEPS;
        encoder->table[i] = encode(root * root);
    }
}

color color_from_hex(uint32_t hex) {
    return (color){decode(hex >> 16), decode(hex >> 8), decode(hex)};
}

uint32_t color_to_hex(color linear) {
    return (uint32_t)lroundf(encode(linear.r)) << 16 | (uint32_t)lroundf(encode(linear.g)) << 8 |
           (uint32_t)lroundf(encode(linear.b));
}

static float cube(float value) {
    return value * value * value;
}

// The matrices are those that define the Oklab colour space.
static color from_oklab(float lightness, float a, float b) {
    float l = cube(lightness + 0.39633778F * a + 0.21580376F * b);
    float m = cube(lightness - 0.10556135F * a - 0.06385417F * b);
    float s = cube(lightness - 0.08948418F * a - 1.29148555F * b);
    return (color){4.07674166F * l - 3.30771159F * m + 0.23096993F * s,
                   -1.26843800F * l + 2.60975740F * m - 0.34131940F * s,
                   -0.00419609F * l - 0.70341861F * m + 1.70761470F * s};
}

color color_ramp(float position) {
    const float darkest = 0.26F;
    const float lightest = 0.95F;
    const float violet_radians = 5.25F;
    const float yellow_radians = 1.75F;
    float lightness = darkest + (lightest - darkest) * position;
    float hue = violet_radians + (yellow_radians - violet_radians) * position;
    // sRGB has little chroma to offer among dark teals, and plenty among light greens.
    float chroma = 0.09F + 0.06F * position * position;
    return from_oklab(lightness, chroma * cosf(hue), chroma * sinf(hue));
}
