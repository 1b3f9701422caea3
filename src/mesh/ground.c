// The ground's vertices and triangles, with its skirts.
#include "mesh/mesher.h"

/// The buffers that both a chunk's own surface and its parent's have.
typedef struct ground_buffers {
    float *normals;
    uint8_t *weights, *colors;
} ground_buffers;

/// @return Its height.
static float write_attributes(const fwl_mesher *mesher, const fwl_mesh_grid *grid, uint32_t column,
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
    return pair[0]->height / 2 + pair[1]->height / 2;
}

static void add_ground_vertex(const fwl_meshing *job, uint32_t column, uint32_t row,
                              bool is_skirt) {
    const fwl_mesher *mesher = job->mesher;
    fwl_mesh *mesh = job->mesh;
    const size_t vertex = mesh->vertex_count++;
    const double step = job->chunk->step;
    const float height =
        write_attributes(mesher, &mesher->own, column, row,
                         (ground_buffers){mesh->normals, mesh->weights, mesh->colors}, vertex);
    const float parent =
        job->has_parent
            ? write_attributes(
                  mesher, &mesher->parent, column, row,
                  (ground_buffers){mesh->parent_normals, mesh->parent_weights, mesh->parent_colors},
                  vertex)
            : height;
    // Without morphs, a coarser neighbour's edge may lie this far below, and so may a finer one's.
    const double drop = is_skirt ? 2 * step + fabsf(height - parent) : 0;
    if (mesh->positions) {
        fwl_put_in_axes(mesher->options.axes, column * step, row * step, height - drop,
                        mesh->positions + 3 * vertex);
    }
    if (mesh->parent_heights) {
        mesh->parent_heights[vertex] = (float)(parent - drop);
    }
    if (mesh->heights && !is_skirt) {
        mesh->heights[vertex] = height;
    }
}

static void add_ground_quad(const fwl_meshing *job, const uint32_t corners[4]) {
    fwl_mesh *mesh = job->mesh;
    if (mesh->indices) {
        fwl_put_quad(job->mesher->options.axes, corners, mesh->indices + mesh->index_count);
    }
    mesh->index_count += 6;
}

/// Goes round the rim anticlockwise, from the south-west corner.
static void add_skirts(const fwl_meshing *job) {
    const uint32_t columns = job->chunk->columns;
    const uint32_t rows = job->chunk->rows;
    const uint32_t count = 2 * (columns + rows);
    const uint32_t first = job->mesh->vertex_count;
    for (uint32_t n = 0, column = 0, row = 0; n < count; n++) {
        const uint32_t top = row * (columns + 1) + column;
        add_ground_vertex(job, column, row, true);
        if (n < columns + rows) {
            ++*(n < columns ? &column : &row);
        } else {
            --*(column > 0 ? &column : &row);
        }
        add_ground_quad(job, (const uint32_t[]){first + n, first + (n + 1) % count,
                                                row * (columns + 1) + column, top});
    }
}

void fwl_mesh_ground(const fwl_meshing *job) {
    const uint32_t columns = job->chunk->columns;
    for (uint32_t row = 0, at = 0; row <= job->chunk->rows; row++) {
        for (uint32_t column = 0; column <= columns; column++, at++) {
            add_ground_vertex(job, column, row, false);
            if (column < columns && row < job->chunk->rows) {
                add_ground_quad(job,
                                (const uint32_t[]){at, at + 1, at + columns + 2, at + columns + 1});
            }
        }
    }
    if (job->mesher->options.flags & FWL_MESH_SKIRTS) {
        add_skirts(job);
    }
}
