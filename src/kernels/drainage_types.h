// What the kernels of landforms take. Lengths are in units, and heights are above the sea.
#ifndef FWL_KERNELS_DRAINAGE_TYPES_H
#define FWL_KERNELS_DRAINAGE_TYPES_H

#include <stdbool.h>
#include <stdint.h>

/// The height of a node that no stream has reached yet.
#define FWL_UNDRAINED 0x1p60F

/// Carving lowers the peaks, so the envelope's height over the base level grows by this share for
/// each unit of erodibility.
#define FWL_UPLIFT 0.25F

/// A receiver is a direction of the hexagonal lattice, or this.
#define FWL_NO_RECEIVER 6

/// What each iteration changes, as one plane of nodes each.
enum {
    FWL_DRAINAGE_HEIGHT,
    FWL_DRAINAGE_AREA,
    FWL_DRAINAGE_RECEIVER,
    FWL_DRAINAGE_FLOOR, ///< How much further the valley's floor reaches from the node.
    FWL_DRAINAGE_BASE,  ///< The base level: the envelope at its lowest downstream.
    FWL_DRAINAGE_PARTS
};

/// Square planes of a hexagonal lattice whose row 0 is even. Each can be read one value past its
/// ends.
typedef struct fwl_drainage_job {
    uint32_t side;
    uint32_t rim; ///< So many rows at the top and the bottom are left out; at least 1.
    float spacing;
    float damping;           ///< The share of a fall that a node holds back, once it drains.
    float largest_tributary; ///< The most area that lesser donors add to a node.
    float load; ///< Large rivers spend their power on sediment: half of it where the area is 1 /
                ///< load^2.
    float floor_width;    ///< Against the root of the area.
    const float *x, *y;   ///< From each node's place on the lattice.
    const uint32_t *dice; ///< Five random bits for each direction.
    const float *envelope, *erodibility, *talus;
    const float *crest;     ///< How far a node may stand above its neighbours.
    const float *hillslope; ///< Streams that drain less than its square hardly cut.
    const float *least_area;
    const float *before[FWL_DRAINAGE_PARTS];
    float *after[FWL_DRAINAGE_PARTS];
} fwl_drainage_job;

/// The parts of a surface, in two splines of four.
enum {
    FWL_SURFACE_OFFSET, ///< Added to the envelope.
    FWL_SURFACE_SHARE,  ///< Of the envelope, taken away.
    FWL_SURFACE_STRATA,
    FWL_SURFACE_SEDIMENT = 4,
    FWL_SURFACE_WETNESS,
    FWL_SURFACE_CURVATURE,
    FWL_SURFACE_PARTS = 8
};

/// One row of a raster. The first four can be read one row and one column to each side.
typedef struct fwl_weathering_job {
    const float *heights, *blurred, *floors, *roots; ///< The last is of the drained area.
    const float *envelope, *hardness, *rounding, *strata;
    uint32_t count, stride;
    float spacing;
    float *results[FWL_SURFACE_PARTS];
} fwl_weathering_job;

typedef struct fwl_shaping_job {
    uint32_t count;
    float sea_level, stratum;
    const float *base, *offsets, *shares, *strata;
    float *heights;
} fwl_shaping_job;

#endif
