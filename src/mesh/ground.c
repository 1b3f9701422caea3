// The ground's vertices and triangles, with its skirts.
#include "mesh/mesher.h"

/// The buffers that both a chunk's own surface and its parent's have.
typedef struct ground_buffers {
    float *normals;
    uint8_t *weights, *colors;
} ground_buffers;

static void write_attributes(const fwl_mesher *mesher, const fwl_mesh_grid *grid, uint32_t column,
                             uint32_t row, ground_buffers to, size_t vertex) {
    const fwl_mesh_sample *pair[2];
    fwl_samples_round(grid, column, row, pair);
    if (to.normals) {
        const float *a = pair[0]->normal;
        const float *b = pair[1]->normal;
        fwl_put_in_axes(mesher->options.axes, (a[0] + b[0]) / 2, (a[1] + b[1]) / 2,
                        (a[2] + b[2]) / 2, to.normals + 3 * vertex);
    }
    if (to.weights) {
        uint8_t *weights =
            memset(to.weights + vertex * mesher->info.weight_count, 0, mesher->info.weight_count);
        for (size_t n = 0; n < FWL_MESH_SPLATS; n++) {
            weights[pair[0]->entries[n]] += (uint8_t)((pair[0]->shares[n] + 1) / 2);
            weights[pair[1]->entries[n]] += (uint8_t)(pair[1]->shares[n] / 2);
        }
    }
    for (size_t part = 0; part < 4 && to.colors; part++) {
        to.colors[4 * vertex + part] =
            (uint8_t)(part < 3 ? (pair[0]->color[part] + pair[1]->color[part]) / 2 : UINT8_MAX);
    }
}

static float parent_height_at(const fwl_meshing *job, uint32_t column, uint32_t row) {
    const fwl_mesh_sample *pair[2];
    fwl_samples_round(job->has_parent ? &job->mesher->parent : &job->mesher->own, column, row,
                      pair);
    return pair[0]->height / 2 + pair[1]->height / 2;
}

void fwl_write_ground_vertex(const fwl_meshing *job, uint32_t column, uint32_t row, size_t vertex) {
    const fwl_mesher *mesher = job->mesher;
    fwl_mesh *mesh = job->mesh;
    write_attributes(mesher, &mesher->own, column, row,
                     (ground_buffers){mesh->normals, mesh->weights, mesh->colors}, vertex);
    if (job->has_parent) {
        write_attributes(
            mesher, &mesher->parent, column, row,
            (ground_buffers){mesh->parent_normals, mesh->parent_weights, mesh->parent_colors},
            vertex);
    }
    if (mesh->parent_heights) {
        mesh->parent_heights[vertex] = parent_height_at(job, column, row);
    }
    if (mesh->tiles) {
        mesh->tiles[vertex] = FWL_MESH_NO_TILE;
    }
}

/// Without morphs, a coarser neighbour's edge may lie this far below, and so may a finer one's.
double fwl_skirt_foot(const fwl_meshing *job, uint32_t column, uint32_t row) {
    const float height = fwl_grid_sample(&job->mesher->own, column, row)->height;
    return height - (2 * job->chunk->step + fabsf(height - parent_height_at(job, column, row)));
}

static void add_ground_vertex(const fwl_meshing *job, uint32_t column, uint32_t row,
                              bool is_skirt) {
    fwl_mesh *mesh = job->mesh;
    const size_t vertex = mesh->vertex_count++;
    const double step = job->chunk->step;
    const float height = fwl_grid_sample(&job->mesher->own, column, row)->height;
    const double place = is_skirt ? fwl_skirt_foot(job, column, row) : height;
    fwl_write_ground_vertex(job, column, row, vertex);
    if (mesh->positions) {
        fwl_put_in_axes(job->mesher->options.axes, column * step, row * step, place,
                        mesh->positions + 3 * vertex);
    }
    if (mesh->parent_heights && is_skirt) {
        mesh->parent_heights[vertex] = (float)(mesh->parent_heights[vertex] - (height - place));
    }
    if (mesh->heights && !is_skirt) {
        mesh->heights[vertex] = height;
    }
}

static uint32_t skirt_count(const fwl_meshing *job) {
    return job->mesher->options.flags & FWL_MESH_SKIRTS
               ? 2 * (job->chunk->columns + job->chunk->rows)
               : 0;
}

/// The ground's vertex `n` quads round the rim, anticlockwise from the south-west corner.
static uint32_t rim_vertex(const fwl_chunk *chunk, uint32_t n) {
    const uint32_t half = chunk->columns + chunk->rows;
    const uint32_t along = n < half ? n : n - half;
    const uint32_t column = fwl_min_u32(along, chunk->columns);
    const uint32_t vertex = (along - column) * (chunk->columns + 1) + column;
    return n < half ? vertex : chunk->rows * (chunk->columns + 1) + chunk->columns - vertex;
}

void fwl_mesh_ground_vertices(const fwl_meshing *job) {
    const uint32_t stride = job->chunk->columns + 1;
    FWL_ASSERT(stride > 1);
    for (uint32_t row = 0; row <= job->chunk->rows; row++) {
        for (uint32_t column = 0; column < stride; column++) {
            add_ground_vertex(job, column, row, false);
        }
    }
    for (uint32_t n = 0; n < skirt_count(job); n++) {
        const uint32_t top = rim_vertex(job->chunk, n);
        add_ground_vertex(job, top % stride, top / stride, true);
    }
}

void fwl_mesh_ground_quads(const fwl_meshing *job) {
    fwl_mesh *mesh = job->mesh;
    const uint32_t stride = job->chunk->columns + 1;
    for (uint32_t row = 0; row < job->chunk->rows; row++) {
        for (uint32_t at = row * stride; at < (row + 1) * stride - 1; at++) {
            if (!fwl_has_hole(job, at, FWL_NO_QUAD)) {
                fwl_add_quad(job, (const uint32_t[]){at, at + 1, at + stride + 1, at + stride},
                             mesh->indices, &mesh->index_count);
            }
        }
    }
    const uint32_t first = stride * (job->chunk->rows + 1);
    for (uint32_t n = 0, count = skirt_count(job); n < count; n++) {
        const uint32_t corners[] = {first + n, first + (n + 1) % count,
                                    rim_vertex(job->chunk, n + 1), rim_vertex(job->chunk, n)};
        if (!fwl_has_hole(job, corners[2], FWL_NO_SKIRT) &&
            !fwl_has_hole(job, corners[3], FWL_NO_SKIRT)) {
            fwl_add_quad(job, corners, mesh->indices, &mesh->index_count);
        }
    }
}
