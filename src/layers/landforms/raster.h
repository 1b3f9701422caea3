// An octave's triangles on a square lattice of half their spacing, with the cones of sediment that
// lie on them.
#ifndef FWL_LAYERS_LANDFORMS_RASTER_H
#define FWL_LAYERS_LANDFORMS_RASTER_H

#include "layers/landforms/pyramid.h"
#include "pipeline/spline.h"

enum {
    /// Round a spline's tile, for blurring.
    FWL_RASTER_MARGIN = 2,
    FWL_RASTER_SIDE = FWL_SPLINE_NODES + 2 * FWL_RASTER_MARGIN,
    FWL_RASTER_STRIDE = 48,
    FWL_RASTER_CELL = FWL_NODE_UNIT / 2,
    FWL_RASTER_NODES = 48, ///< The most nodes along a side that it reads at once.
};

typedef struct fwl_landform_raster {
    float planes[FWL_RASTER_PARTS][FWL_RASTER_STRIDE * (FWL_RASTER_SIDE + 1)];
    // Scratch.
    fwl_stream_node nodes[FWL_RASTER_NODES * FWL_RASTER_NODES];
    float vertices[FWL_VERTEX_PARTS][FWL_RASTER_NODES][FWL_RASTER_STRIDE];
} fwl_landform_raster;

/// Its south-west cell is `west`, `south`.
void fwl_rasterise(fwl_landform_raster *raster, fwl_pyramid *pyramid, uint32_t octave, int64_t west,
                   int64_t south);

/// Then fills the plane of deposits.
void fwl_lay_deposits(fwl_landform_raster *raster, fwl_pyramid *pyramid, uint32_t octave,
                      int64_t west, int64_t south);

#endif
