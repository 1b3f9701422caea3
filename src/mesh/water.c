// The water's surface, on the ground's own lattice. The shoreline is where the two cross, so it is
// the same in every engine, and morphs with them.
#include "mesh/mesher.h"

enum { MOST_REACH_DETAILS = 32 };

#define UNNUMBERED UINT32_MAX
/// In the rivers' spacings, how far water can lie outside its reach's bounds.
#define RIVER_MARGIN 0.25

static bool is_wet_quad(const fwl_mesh_grid *grid, uint32_t column, uint32_t row) {
    const fwl_mesh_sample *south = fwl_grid_sample(grid, column >> grid->shift, row >> grid->shift);
    const fwl_mesh_sample *north = south + grid->stride;
    return south[0].depth > 0 || south[1].depth > 0 || north[0].depth > 0 || north[1].depth > 0;
}

static uint32_t number_water_vertex(const fwl_meshing *job, uint32_t column, uint32_t row) {
    const fwl_mesher *mesher = job->mesher;
    fwl_mesh *mesh = job->mesh;
    uint32_t *number = &mesher->numbers[row * (job->chunk->columns + 1) + column];
    if (*number != UNNUMBERED) {
        return *number;
    }
    const size_t vertex = *number = mesh->water_vertex_count++;
    const fwl_mesh_sample *sample = fwl_grid_sample(&mesher->own, column, row);
    const double step = job->chunk->step;
    mesher->nearest[vertex] = FLT_MAX;
    if (mesh->water_positions) {
        fwl_put_in_axes(mesher->options.axes, column * step, row * step, sample->water,
                        mesh->water_positions + 3 * vertex);
    }
    if (mesh->water_depths) {
        mesh->water_depths[vertex] =
            sample->depth > 0 ? sample->depth : sample->water - sample->height;
    }
    if (mesh->water_flows) {
        fwl_put_in_axes(mesher->options.axes, 0, 0, 0, mesh->water_flows + 3 * vertex);
    }
    if (mesh->water_daylights) {
        mesh->water_daylights[vertex] = UINT8_MAX;
    }
    if (mesh->water_parent_heights) {
        const fwl_mesh_sample *pair[2];
        fwl_samples_round(&mesher->parent, column, row, pair);
        mesh->water_parent_heights[vertex] = pair[0]->water / 2 + pair[1]->water / 2;
    }
    return *number;
}

/// Turns the flow at each vertex to the piece from `a` to `b`, if none was nearer.
static void follow_piece(const fwl_meshing *job, const fwl_detail *a, const fwl_detail *b) {
    const fwl_mesher *mesher = job->mesher;
    const fwl_chunk *chunk = job->chunk;
    const double start[2] = {a->x - fwl_chunk_corner(job, 0), a->y - fwl_chunk_corner(job, 1)};
    const double way[2] = {b->x - a->x, b->y - a->y};
    const double length = fwl_length_of(way[0], way[1]);
    const double reach = length + fwl_max(a->width, b->width);
    const uint32_t west =
        (uint32_t)fwl_clamp((start[0] - reach) / chunk->step, 0, chunk->columns + 1);
    const uint32_t south =
        (uint32_t)fwl_clamp((start[1] - reach) / chunk->step, 0, chunk->rows + 1);
    for (uint32_t row = south;
         row <= chunk->rows && row * chunk->step <= start[1] + reach && length > 0; row++) {
        for (uint32_t column = west;
             column <= chunk->columns && column * chunk->step <= start[0] + reach; column++) {
            const uint32_t vertex = mesher->numbers[row * (chunk->columns + 1) + column];
            if (vertex == UNNUMBERED || fwl_grid_sample(&mesher->own, column, row)->flow == 0) {
                continue;
            }
            const double x = column * chunk->step - start[0];
            const double y = row * chunk->step - start[1];
            const double t = fwl_clamp((x * way[0] + y * way[1]) / (length * length), 0, 1);
            const float away =
                (float)(sqrt(fwl_squared(x - t * way[0]) + fwl_squared(y - t * way[1])) -
                        a->width / 2);
            if (away < mesher->nearest[vertex]) {
                mesher->nearest[vertex] = away;
                fwl_put_in_axes(mesher->options.axes, way[0] / length, way[1] / length, 0,
                                job->mesh->water_flows + 3 * (size_t)vertex);
            }
        }
    }
}

static fwl_status follow_reach(fwl_meshing *job, const fwl_feature *reach) {
    fwl_detail points[MOST_REACH_DETAILS];
    fwl_list list = {sizeof list, sizeof *points, points, MOST_REACH_DETAILS, 0};
    fwl_feature same = {.size = sizeof same};
    FWL_TRY(fwl_describe(job->context, &reach->id, &same, &list, job->error));
    FWL_ASSERT(list.count <= MOST_REACH_DETAILS);
    for (size_t n = 1; n < list.count && points[n].type == FWL_DETAIL_POINT; n++) {
        follow_piece(job, &points[n - 1], &points[n]);
    }
    return FWL_OK;
}

fwl_status fwl_mesh_water(fwl_meshing *job) {
    const fwl_mesher *mesher = job->mesher;
    const fwl_chunk *chunk = job->chunk;
    fwl_mesh *mesh = job->mesh;
    memset(mesher->numbers, 0xFF,
           (size_t)(chunk->columns + 1) * (chunk->rows + 1) * sizeof *mesher->numbers);
    for (uint32_t row = 0; row < chunk->rows; row++) {
        for (uint32_t column = 0; column < chunk->columns; column++) {
            // Water that only the parent has sinks into the ground as the chunk morphs.
            if (!is_wet_quad(&mesher->own, column, row) &&
                !(mesh->water_parent_heights && is_wet_quad(&mesher->parent, column, row))) {
                continue;
            }
            uint32_t corners[4];
            for (uint32_t n = 0; n < 4; n++) {
                corners[n] = number_water_vertex(job, column + (n == 1 || n == 2), row + n / 2);
            }
            fwl_add_quad(job, corners, mesh->water_indices, &mesh->water_index_count);
        }
    }
    const bool may_flow = mesh->water_flows && mesh->water_vertex_count > 0 &&
                          mesher->river_spacing > 0 && chunk->step <= mesher->options.near_step;
    return may_flow ? fwl_visit_chunk_features(job, FWL_KIND_RIVER,
                                               RIVER_MARGIN * mesher->river_spacing, follow_reach)
                    : FWL_OK;
}
