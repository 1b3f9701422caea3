// Placing samples on a noise's lattice, exactly, anywhere in the world.
//
// A lattice coordinate is the integer (x >> shift) per_x + (y >> shift) per_y + a random offset, in
// 2^-32ths of a cell. Its cell's key depends on all of the cell's bits, so nothing repeats.
#ifndef FWL_NOISE_LATTICE_H
#define FWL_NOISE_LATTICE_H

#include "noise/samples.h"

typedef struct fwl_frequency {
    int32_t per_x;
    int32_t per_y;
    uint32_t shift; ///< Not 0 only for huge cells, whose frequency would round too coarsely.
} fwl_frequency;

/// One lattice coordinate over one batch.
typedef struct fwl_lattice_line {
    const fwl_coordinates *x;
    const fwl_coordinates *y; ///< NULL if the coordinate depends on `x` alone.
    fwl_frequency frequency;
    uint64_t stream;
    uint32_t key_step;
    uint32_t key_spacing; ///< 2 if the noise reads every other lattice line, else 1.
    // Set by fwl_anchor_line.
    bool anchored;
    fwl_anchor anchor;
} fwl_lattice_line;

/// Prepares the vector path, where the batch is compact enough for it.
void fwl_anchor_line(fwl_lattice_line *line);

/// Fills one slot of `axis`. The line need not be anchored.
void fwl_locate_sample(const fwl_lattice_line *line, uint32_t sample, fwl_axis *axis,
                       uint32_t slot);

/// Fills `axis` for up to FWL_STRIP samples from `first`.
void fwl_locate_samples(const fwl_kernels *kernels, const fwl_lattice_line *line, uint32_t first,
                        uint32_t count, fwl_axis *axis);

#endif
