// Reading and pricing what gives values: expressions, noises, inputs and shapes.
#ifndef FWL_LAYERS_FIELDS_SOURCES_H
#define FWL_LAYERS_FIELDS_SOURCES_H

#include "pipeline/cost.h"

/// What the keys of a noise, a warp or the clusters say.
typedef struct fwl_noise_keys {
    uint32_t noise, dimensions, octaves, fractal, cell, spread, bends;
    double scale, lacunarity, gain, amount;
    fwl_interval range;
} fwl_noise_keys;

/// In the order of fwl_basis.
extern const char *const fwl_noise_names[];

extern const fwl_section fwl_noise_section, fwl_warp_section, fwl_input_section, fwl_shape_section,
    fwl_midpoint_section;

// clang-format off
#define FWL_OCTAVE_KEYS \
    {"octaves", FWL_TAKES_WHOLE, .minimum = 1, .maximum = FWL_MAX_OCTAVES, .fallback = "1", FWL_INTO(fwl_noise_keys, octaves), \
     .summary = "How many layers of ever finer detail are summed."}, \
    {"lacunarity", FWL_TAKES_NUMBER, .minimum = 1, .maximum = 16, .fallback = "2", FWL_INTO(fwl_noise_keys, lacunarity), \
     .summary = "Each octave's cells are this many times smaller than the last's."}, \
    {"gain", FWL_TAKES_NUMBER, .minimum = 0, .maximum = 4, .fallback = "0.5", FWL_INTO(fwl_noise_keys, gain), \
     .summary = "Each octave's strength against the last's. Higher is rougher."}

#define FWL_WARP_KEY \
    {"warp", FWL_TAKES_NUMBER | FWL_TAKES_OBJECT, .maximum = FWL_MAX_WARP, .section = &fwl_warp_section, \
     .summary = "Bends the noise by pushing each position. A number is the `amount`."}
// clang-format on

void fwl_read_source(fwl_builder *builder, const fwl_json *value, uint64_t stream,
                     fwl_source *source);

/// Compiles an expression, and counts it as a user of its fields.
void fwl_read_tape(fwl_builder *builder, const fwl_json *value, fwl_tape *tape);

/// Plans a noise's octaves and its warp. `object`, which gave the keys, may be NULL.
void fwl_read_octaves(fwl_builder *builder, const fwl_json *object, const fwl_noise_keys *keys,
                      fwl_noise *noise);

double fwl_price_noise(const fwl_noise *noise);
double fwl_price_source(const fwl_pricing *pricing, const fwl_source *source);

#endif
