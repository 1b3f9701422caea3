// libnoise's Perlin fBm as a C function.
#include <libnoise/noise.h>

extern "C" float libnoise_sample(double x, double y, int octaves) {
    static noise::module::Perlin perlin;
    perlin.SetOctaveCount(octaves);
    return static_cast<float>(perlin.GetValue(x, y, 0.5));
}
