// Writes a map of a region, with its marks and legend, to the PNG that the options name.
#ifndef FARWOLD_CLI_PICTURE_H
#define FARWOLD_CLI_PICTURE_H

#include "cli/load.h"
#include "cli/region.h"

typedef struct picture {
    region area;
    bool is_globe; ///< Then the area lies in the plane around a ring's centre.
    /// Then the area starts at its x, y and z, and its width runs along `direction`.
    bool is_section;
    double direction[2];
    bool has_marks;
    const char *title; ///< NULL for the world's name.
    const char *notes; ///< Lines for the foot of the legend; may be NULL.
    /// Zeros that become each biome's count of pixels. For a globe, its length already.
    uint64_t *biome_counts;
} picture;

/// Draws the view that the options describe, which is their `size` wide.
/// @return Its pixels, to be freed; or NULL, having said why.
uint8_t *draw_view(const options *given, const loaded_world *loaded, uint32_t rows);

/// Rejects an output that is no place for a PNG.
bool check_picture_output(const options *given);

/// @return false on failure, having said why.
bool picture_write(const picture *wanted, const options *given, const loaded_world *loaded);

#endif
