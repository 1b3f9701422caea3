// Handing the kernel each row of cells, with the strips of triangles that can cover it.
#include "layers/landforms/raster.h"

#include "pipeline/context.h"

enum {
    CELL = FWL_RASTER_CELL,
    /// Two nodes beyond the cells, for the triangles, and one for the neighbours of those.
    MARGIN = 3,
    COLUMNS = FWL_RASTER_SIDE / 2 + 2 * MARGIN + 1,
    ROWS = FWL_RASTER_SIDE * CELL / FWL_ROW_HEIGHT + 2 * MARGIN,
};

/// The shore lies somewhere between the nodes, and the land keeps its height as far as that.
static float height_at(const fwl_stream_node *nodes, fwl_node at, int64_t first_row) {
    float height = nodes[at.row * COLUMNS + at.column].height;
    if (height > 0) {
        return height;
    }
    for (uint32_t direction = 0; direction < FWL_NEIGHBOURS; direction++) {
        const fwl_node next = fwl_neighbour((fwl_node){at.column, at.row + first_row}, direction);
        const float other = nodes[(next.row - first_row) * COLUMNS + next.column].height;
        height = other > height ? other : height;
    }
    return height;
}

/// Places are from the raster's south-west cell.
static void list_vertices(fwl_landform_raster *raster, fwl_node corner, int64_t west,
                          int64_t south) {
    for (int32_t row = 1; row < ROWS - 1; row++) {
        for (int32_t column = 1; column < COLUMNS - 1; column++) {
            const fwl_node at = {corner.column + column, corner.row + row};
            const fwl_stream_node *node = &raster->nodes[row * COLUMNS + column];
            const float parts[FWL_VERTEX_PARTS] = {
                [FWL_RASTER_HEIGHT] = height_at(raster->nodes, (fwl_node){column, row}, corner.row),
                [FWL_RASTER_FLOOR] = (float)node->floor * (1.0F / 255),
                [FWL_RASTER_ROOT] = sqrtf(node->area),
                [FWL_VERTEX_X] = (float)(fwl_lattice_x(at, FWL_NODE_UNIT) - west * CELL + node->x),
                [FWL_VERTEX_Y] =
                    (float)(fwl_lattice_y(at, FWL_NODE_UNIT) - south * CELL + node->y)};
            for (size_t part = 0; part < FWL_VERTEX_PARTS; part++) {
                raster->vertices[part][row][column] = parts[part];
            }
        }
    }
}

void fwl_rasterise(fwl_landform_raster *raster, fwl_pyramid *pyramid, uint32_t octave, int64_t west,
                   int64_t south) {
    const fwl_node corner = {fwl_floor_divide(west, 2) - MARGIN,
                             fwl_floor_divide(south * CELL, FWL_ROW_HEIGHT) - MARGIN + 1};
    fwl_gather_nodes(
        pyramid, octave,
        (fwl_region){corner.column, corner.row, corner.column + COLUMNS, corner.row + ROWS},
        raster->nodes);
    list_vertices(raster, corner, west, south);
    for (int64_t row = 0; row < FWL_RASTER_SIDE; row++) {
        // A node strays under half a row, so the cells lie in a strip beside the nearest row.
        const int64_t nearest =
            fwl_floor_divide((south + row) * CELL + FWL_ROW_HEIGHT / 2, FWL_ROW_HEIGHT);
        FWL_ASSERT(nearest - 1 > corner.row && nearest + 1 < corner.row + ROWS - 1);
        fwl_raster_job job = {.stride = FWL_RASTER_STRIDE,
                              .count = FWL_RASTER_SIDE / 2,
                              .is_odd = nearest & 1,
                              .starts_odd = west & 1,
                              .cell = CELL,
                              .y = (float)(row * CELL)};
        for (size_t part = 0; part < FWL_VERTEX_PARTS; part++) {
            job.vertices[part] = &raster->vertices[part][nearest - corner.row][MARGIN];
        }
        for (size_t part = 0; part < FWL_VERTEX_X; part++) {
            job.results[part] = raster->planes[part] + row * FWL_RASTER_STRIDE;
        }
        pyramid->context->world->kernels->rasterise(&job);
    }
}
