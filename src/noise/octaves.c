// A noise's octaves as integer frequencies.
#include "base/maths.h"
#include "noise/noise.h"

/// Frequencies are at least this, so rounding one changes the scale by under 0.2%.
#define LEAST_FREQUENCY 256.0
#define GOLDEN_ANGLE 2.39996322972865332
#define SQRT_3 1.73205080756887729

static int32_t nearest(double value) {
    return (int32_t)floor(value + 0.5);
}

void fwl_tune_octave(fwl_noise *noise, uint32_t octave, double scale) {
    double frequency = 0x1p32 / FWL_UNIT / scale;
    uint32_t shift = 0;
    for (; frequency < LEAST_FREQUENCY; shift++) {
        frequency *= 2;
    }
    fwl_frequency *lines = noise->octaves[octave].lines;
    if (noise->basis != FWL_BASIS_SIMPLEX) {
        lines[0] = lines[1] = (fwl_frequency){nearest(frequency), 0, shift};
        return;
    }
    // Simplex noise gains nothing from lying along the axes, so each octave is turned its own way.
    // With (a, b) the turned position, the lattice coordinates are a + b / sqrt 3 and 2 b / sqrt 3.
    const double c = frequency * fwl_cos((octave + 1) * GOLDEN_ANGLE);
    const double s = frequency * fwl_sin((octave + 1) * GOLDEN_ANGLE);
    lines[0] = (fwl_frequency){nearest(c - s / SQRT_3), nearest(s + c / SQRT_3), shift};
    lines[1] = (fwl_frequency){nearest(-2 * s / SQRT_3), nearest(2 * c / SQRT_3), shift};
}

void fwl_plan_octaves(fwl_noise *noise, double scale, uint32_t count, double lacunarity,
                      double gain) {
    noise->scale = scale;
    noise->octave_count = count;
    double total = 0;
    double amplitude = 1;
    for (uint32_t octave = 0; octave < count; octave++) {
        total += amplitude;
        amplitude *= gain;
    }
    amplitude = 1 / total;
    for (uint32_t octave = 0; octave < count; octave++) {
        fwl_tune_octave(noise, octave, scale);
        noise->octaves[octave].amplitude = (float)amplitude;
        scale /= lacunarity;
        amplitude *= gain;
    }
}
