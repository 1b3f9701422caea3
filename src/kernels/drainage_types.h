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
    float per_trunk;         ///< 1 over the root of the area of a trunk stream.
    float floor_width;       ///< Against the root of the area.
    float retreat;           ///< The land drains as if to a shore this much further out.
    const float *x, *y;      ///< From each node's place on the lattice.
    const uint32_t *dice;    ///< Five random bits for each direction.
    const float *envelope, *erodibility, *talus;
    const float *gradient;  ///< Of the envelope.
    const float *crest;     ///< How far a node may stand above its neighbours.
    const float *hillslope; ///< Streams that drain less than its square hardly cut.
    const float *least_area;
    const float *before[FWL_DRAINAGE_PARTS];
    float *after[FWL_DRAINAGE_PARTS];
} fwl_drainage_job;

enum { FWL_CELL_HEIGHT, FWL_CELL_HARDNESS, FWL_CELL_TALUS, FWL_CELL_ROUNDING, FWL_CELL_PARTS };

/// As in fwl_drainage_job.
enum {
    FWL_START_ENVELOPE,
    FWL_START_GRADIENT,
    FWL_START_ERODIBILITY,
    FWL_START_TALUS,
    FWL_START_CREST,
    FWL_START_HILLSLOPE,
    FWL_START_HEIGHT,
    FWL_START_PARTS
};

/// One row of nodes, two to each cell of the envelope.
typedef struct fwl_drainage_start {
    uint32_t count; ///< Of cells; at least FWL_MAX_LANES.
    uint32_t stride;
    float east, north; ///< From 0 to 1: where a cell's first node lies in it.
    float spacing;
    /// A stream must not end where finer octaves will find land, so the sea must be this many times
    /// as deep as the land nearby is high.
    float caution;
    const float *cells[FWL_CELL_PARTS]; ///< At the first one's south-west corner.
    float *results[FWL_START_PARTS];
} fwl_drainage_start;

enum {
    FWL_RASTER_HEIGHT,
    FWL_RASTER_FLOOR,
    FWL_RASTER_ROOT,    ///< Of the drained area.
    FWL_RASTER_DEPOSIT, ///< The depth of scree and fans, above the height.
    FWL_RASTER_PARTS
};

/// A vertex has the first three of those, and a place.
enum { FWL_VERTEX_X = FWL_RASTER_DEPOSIT, FWL_VERTEX_Y, FWL_VERTEX_PARTS };

/// One row of cells, half a spacing apart from x = 0.
typedef struct fwl_raster_job {
    /// The nearest row's, at the column of the first cell. They can be read two columns before the
    /// cells and after them, and one row to each side.
    const float *vertices[FWL_VERTEX_PARTS];
    uint32_t stride;
    uint32_t count;  ///< Of pairs of cells; at least FWL_MAX_LANES.
    bool is_odd;     ///< The nearest row.
    bool starts_odd; ///< The first cell lies half a spacing east of its column.
    float cell, y;
    float *results[FWL_VERTEX_X];
} fwl_raster_job;

/// Places and lengths are in cells of a raster.
typedef struct fwl_cone {
    float x, y, height; ///< Of its apex.
    float east, north;  ///< A unit vector towards its toe.
    float fall, radius;
    float largest_root; ///< A stream with about this root of its area cuts through.
} fwl_cone;

typedef struct fwl_cone_job {
    fwl_cone cone;
    uint32_t side, stride;
    const float *heights, *roots;
    float *depths; ///< Raised to the cone's.
} fwl_cone_job;

/// The parts of a surface, in two splines of four.
enum {
    FWL_SURFACE_OFFSET, ///< Added to the envelope.
    FWL_SURFACE_SHARE,  ///< Of the envelope, taken away.
    FWL_SURFACE_STRATA,
    FWL_SURFACE_GAIN,       ///< The most that is added, against the envelope.
    FWL_SURFACE_RUGGEDNESS, ///< From 0 to 1, where the next octave would change much.
    FWL_SURFACE_SEDIMENT,
    FWL_SURFACE_WETNESS,
    FWL_SURFACE_CURVATURE,
    FWL_SURFACE_PARTS
};

/// One row of a raster. The first three can be read one row and one column to each side.
typedef struct fwl_weathering_job {
    const float *raster[FWL_RASTER_PARTS], *blurred, *envelope;
    const float *hardness, *rounding, *strata;
    uint32_t count, stride;
    float spacing, deposits, berm;
    float *results[FWL_SURFACE_PARTS];
} fwl_weathering_job;

typedef struct fwl_shaping_job {
    uint32_t count;
    float sea_level, stratum;
    const float *base, *offsets, *shares, *strata, *gains;
    float *heights;
} fwl_shaping_job;

#endif
