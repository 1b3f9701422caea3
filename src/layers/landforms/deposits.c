// Where a stream flattens it drops its load, in a cone that reaches down to the next larger stream:
// scree under a steep gully, and a fan at the mouth of a gentle one.
#include "layers/landforms/raster.h"

#include "pipeline/context.h"

/// At the finest octave a cone runs down at most this many links, and no further than that many
/// spacings.
enum { LINKS = 5 };

/// A stream with this many times the area, and this many nodes more, carries the load away.
#define TRUNK 4.0F
#define TRUNK_NODES 12.0F
/// Loose rock lies no steeper.
#define REPOSE 0.75F
/// A cone that is gentler than this lies only on a floor, and none is gentler than the next.
#define SCREE 0.45F
#define LEAST_FAN 0.04F
/// A cone's slope is under this share of its gully's.
#define FLATTENING 0.7F

/// Some nodes of an octave, and where they lie on the raster.
typedef struct streams {
    const fwl_stream_node *nodes;
    fwl_region indices;
    int64_t west, south; ///< Of the raster, in its cells.
    int32_t links;
    float spacing;
} streams;

typedef struct point {
    float x, y; ///< In cells.
    float height;
} point;

static const fwl_stream_node *node_at(const streams *own, fwl_node node) {
    return &own->nodes[(node.row - own->indices.south) * (own->indices.east - own->indices.west) +
                       node.column - own->indices.west];
}

/// The place is exact, so that every tile finds the same cone.
static point point_at(const streams *own, fwl_node node) {
    const fwl_stream_node *stream = node_at(own, node);
    const int64_t x = fwl_lattice_x(node, FWL_NODE_UNIT) + stream->x - own->west * FWL_RASTER_CELL;
    const int64_t y = fwl_lattice_y(node, FWL_NODE_UNIT) + stream->y - own->south * FWL_RASTER_CELL;
    return (point){(float)x / FWL_RASTER_CELL, (float)y / FWL_RASTER_CELL, stream->height};
}

static float distance_between(point a, point b) {
    return sqrtf((a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y));
}

/// @return false if no stream flattens below the node.
static bool find_cone(const streams *own, fwl_node node, fwl_cone *cone) {
    const fwl_stream_node *source = node_at(own, node);
    const float node_area = own->spacing * own->spacing;
    if (source->receiver == FWL_NO_RECEIVER || source->area < 2 * node_area) {
        return false;
    }
    const point apex = point_at(own, node);
    node = fwl_neighbour(node, source->receiver);
    const point next = point_at(own, node);
    const float gully = (apex.height - next.height) / distance_between(apex, next);
    const float trunk = TRUNK * source->area + TRUNK_NODES * node_area;
    for (int32_t n = 1; n < own->links && node_at(own, node)->receiver != FWL_NO_RECEIVER &&
                        node_at(own, node)->area <= trunk;
         n++) {
        node = fwl_neighbour(node, node_at(own, node)->receiver);
    }
    const point toe = point_at(own, node);
    const float length = distance_between(apex, toe);
    const float fall = (apex.height - toe.height) / length;
    const float slope = fall * 2 / own->spacing;
    *cone = (fwl_cone){.x = apex.x,
                       .y = apex.y,
                       .height = apex.height,
                       .east = (toe.x - apex.x) / length,
                       .north = (toe.y - apex.y) / length,
                       .fall = fall,
                       .radius = (float)fwl_min(length, 2.0 * own->links),
                       .largest_root = 2 * sqrtf(trunk)};
    return slope > (node_at(own, node)->floor > 100 ? LEAST_FAN : SCREE) && slope < REPOSE &&
           fall < FLATTENING * gully && toe.height > 0;
}

void fwl_lay_deposits(fwl_landform_raster *raster, fwl_pyramid *pyramid, uint32_t octave,
                      int64_t west, int64_t south) {
    fwl_cone_job job = {.side = FWL_RASTER_SIDE,
                        .stride = FWL_RASTER_STRIDE,
                        .heights = raster->planes[FWL_RASTER_HEIGHT],
                        .roots = raster->planes[FWL_RASTER_ROOT],
                        .depths = raster->planes[FWL_RASTER_DEPOSIT]};
    memset(job.depths, 0, sizeof raster->planes[FWL_RASTER_DEPOSIT]);
    const int32_t links = LINKS >> (pyramid->plan->octave_count - 1 - octave);
    if (links < 2 || pyramid->plan->deposits == 0) {
        return;
    }
    const int64_t reach = 2 * (int64_t)links + 1;
    const fwl_region apexes = {
        fwl_floor_divide(west - reach, 2),
        fwl_floor_divide((south - reach) * FWL_RASTER_CELL, FWL_ROW_HEIGHT) + 1,
        fwl_floor_divide(west + FWL_RASTER_SIDE + reach, 2) + 1,
        fwl_floor_divide((south + FWL_RASTER_SIDE + reach) * FWL_RASTER_CELL, FWL_ROW_HEIGHT) + 1};
    const streams own = {raster->nodes, fwl_grow_region(apexes, links),
                         west,          south,
                         links,         (float)fwl_octave_spacing(pyramid->plan, octave)};
    FWL_ASSERT(own.indices.north - own.indices.south <= FWL_RASTER_NODES);
    fwl_gather_nodes(pyramid, octave, own.indices, raster->nodes);
    for (int64_t row = apexes.south; row < apexes.north; row++) {
        for (int64_t column = apexes.west; column < apexes.east; column++) {
            if (find_cone(&own, (fwl_node){column, row}, &job.cone)) {
                pyramid->context->world->kernels->lay_cone(&job);
            }
        }
    }
}
