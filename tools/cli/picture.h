// Writes a map of a region, with its marks and legend, to the PNG that the options name.
#ifndef FARWOLD_CLI_PICTURE_H
#define FARWOLD_CLI_PICTURE_H

#include "cli/load.h"
#include "cli/region.h"

typedef struct picture {
    region area;
    bool has_marks;
    const char *title;      ///< NULL for the world's name.
    const char *notes;      ///< Lines for the foot of the legend; may be NULL.
    uint64_t *biome_counts; ///< NULL, or zeros that become each biome's count of pixels.
} picture;

/// @return false on failure, having said why.
bool picture_write(const picture *wanted, const options *given, const loaded_world *loaded,
                   fwl_context *context);

#endif
