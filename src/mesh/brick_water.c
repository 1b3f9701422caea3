// The surface of the water in smooth rock. Like a chunk's, it runs on under the shore.
#include "mesh/brick.h"

#define NO_LEVEL (-FLT_MAX)

/// Counting in samples.
static double slice_at(const fwl_brick *brick, double height) {
    return (height - fwl_brick_place(brick, 2, 0)) / brick->whole.step;
}

static bool is_own_level(const fwl_brick *brick, double height) {
    return height >= fwl_brick_place(brick, 2, 1) &&
           height < fwl_brick_place(brick, 2, brick->size[2] + 1);
}

static bool is_open_at(const fwl_brick *brick, size_t column, double height) {
    const double slice = fwl_clamp(slice_at(brick, height), 0, brick->size[2] + 0.999);
    const float *below = brick->densities + column + (size_t)slice * brick->strides[2];
    return below[0] + (below[brick->strides[2]] - below[0]) * (slice - floor(slice)) <= 0;
}

static fwl_status sample_levels(const fwl_meshing *job) {
    fwl_brick *brick = job->mesher->brick;
    const fwl_grid grid = {.size = sizeof grid,
                           .x = brick->whole.x,
                           .y = brick->whole.y,
                           .step = brick->whole.step,
                           .columns = brick->size[0] + 2,
                           .rows = brick->size[1] + 2,
                           .first_column = brick->whole.first_column + brick->first[0] - 1,
                           .first_row = brick->whole.first_row + brick->first[1] - 1};
    float *tables = brick->levels[0];
    float *surfaces = brick->levels[1];
    const fwl_output outputs[] = {
        {sizeof *outputs, brick->table_channel, .capacity = sizeof *brick->levels, .data = tables},
        {sizeof *outputs, job->mesher->water, .capacity = sizeof *brick->levels, .data = surfaces}};
    FWL_TRY(fwl_fill_grid(job->context, &grid, outputs, job->chunk ? 1 : 2, job->error));
    for (size_t n = 0; n < brick->strides[2]; n++) {
        const bool is_flooded = tables[n] < brick->heights[n] && is_own_level(brick, tables[n]) &&
                                is_open_at(brick, n, tables[n]);
        tables[n] = is_flooded ? tables[n] : NO_LEVEL;
        surfaces[n] = !job->chunk && surfaces[n] > 0 ? brick->heights[n] + surfaces[n] : NO_LEVEL;
    }
    return FWL_OK;
}

static void add_water_quad(const fwl_meshing *job, const float *levels, uint32_t column,
                           uint32_t row) {
    const fwl_brick *brick = job->mesher->brick;
    const size_t stride = brick->strides[1];
    fwl_brick_vertex vertices[4];
    double heights[4];
    double highest = NO_LEVEL;
    for (uint32_t n = 0; n < 4; n++) {
        vertices[n] = (fwl_brick_vertex){.cell = {column - (n == 0 || n == 3), row - (n < 2)}};
        const float *round = levels + fwl_brick_index(brick, vertices[n].cell);
        heights[n] =
            fwl_max(fwl_max(round[0], round[1]), fwl_max(round[stride], round[stride + 1]));
        highest = fwl_max(highest, heights[n]);
    }
    if (!is_own_level(brick, highest)) {
        return;
    }
    uint32_t corners[4];
    for (uint32_t n = 0; n < 4; n++) {
        fwl_brick_vertex *vertex = &vertices[n];
        const double slice = slice_at(brick, heights[n] > NO_LEVEL ? heights[n] : highest);
        vertex->cell[2] = (uint32_t)fwl_clamp(slice, 0, brick->size[2]);
        vertex->offset[2] = (float)(slice - vertex->cell[2] - 0.5);
        vertex->daylight =
            fwl_daylight_at(job, (const float[]){(float)vertex->cell[0] + 0.5F,
                                                 (float)vertex->cell[1] + 0.5F, (float)slice});
        corners[n] = fwl_add_water_vertex(job, vertex);
    }
    fwl_add_quad(job, corners, job->mesh->water_indices, &job->mesh->water_index_count);
}

fwl_status fwl_mesh_smooth_water(const fwl_meshing *job) {
    const fwl_brick *brick = job->mesher->brick;
    FWL_TRY(sample_levels(job));
    for (size_t sheet = 0; sheet < 2; sheet++) {
        bool is_wet = false;
        for (size_t n = 0; n < brick->strides[2]; n++) {
            is_wet |= brick->levels[sheet][n] > NO_LEVEL;
        }
        for (uint32_t row = 1; row <= brick->size[1] && is_wet; row++) {
            for (uint32_t column = 1; column <= brick->size[0]; column++) {
                add_water_quad(job, brick->levels[sheet], column, row);
            }
        }
    }
    return FWL_OK;
}
