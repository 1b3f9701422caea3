// The vertices of a volume's rock and water: their places, colours, daylight and parents.
#include "mesh/brick.h"

/// How far daylight comes in under a roof, beside a column that is open to the sky.
#define LIT_DEPTH 2.5
/// The share of daylight that is left in the mouth of a cave, or under an arch.
#define MOUTH_LIGHT 0.8
/// In steps from the ground's surface. Rock has the ground's colour up to this, and its own past
/// twice this.
#define SOIL_DEPTH 0.75

/// Light enters a cave at its mouth, but an overhang or an arch from all round.
static double light_from(const fwl_brick *brick, const fwl_feature *opening, const float place[3]) {
    const bool is_mouth = opening->index == brick->entrance;
    const double anchor[] = {opening->x, opening->y};
    double square = fwl_squared(fwl_max(opening->height - fwl_brick_place(brick, 2, place[2]), 0));
    for (size_t axis = 0; axis < 2; axis++) {
        const double along = fwl_brick_place(brick, axis, place[axis]);
        const double low = opening->bounds[axis];
        const double source = is_mouth ? anchor[axis] : along;
        square += fwl_squared(along - fwl_clamp(source, low, low + opening->bounds[2 + axis]));
    }
    return MOUTH_LIGHT * fwl_squared(fwl_max(1 - sqrt(square) / FWL_DAYLIGHT_REACH, 0));
}

uint8_t fwl_daylight_at(const fwl_meshing *job, const float place[3]) {
    const fwl_brick *brick = job->mesher->brick;
    const size_t stride = brick->strides[1];
    // A place on a sample has only that column round it.
    const size_t east = place[0] > (float)(int32_t)place[0];
    const size_t north = place[1] > (float)(int32_t)place[1] ? stride : 0;
    const float *tops = brick->tops + (size_t)(int32_t)place[1] * stride + (int32_t)place[0];
    const double top =
        fwl_min(fwl_min(tops[0], tops[east]), fwl_min(tops[north], tops[north + east]));
    const double depth = top - fwl_brick_place(brick, 2, place[2] + 1.0);
    double light = fwl_clamp(1 - depth / LIT_DEPTH, 0, 1);
    for (size_t n = 0; n < brick->opening_count && light < MOUTH_LIGHT; n++) {
        light = fwl_max(light, light_from(brick, &job->mesher->features[n], place));
    }
    return (uint8_t)(int32_t)(light * UINT8_MAX);
}

static double position_along(const fwl_brick *brick, const fwl_brick_vertex *vertex, size_t axis) {
    return ((double)(brick->first[axis] + vertex->cell[axis]) + vertex->offset[axis]) *
           brick->whole.step;
}

static void put_position(const fwl_meshing *job, const fwl_brick_vertex *vertex, float *to) {
    const fwl_brick *brick = job->mesher->brick;
    fwl_put_in_axes(job->mesher->options.axes, position_along(brick, vertex, 0),
                    position_along(brick, vertex, 1), position_along(brick, vertex, 2), to);
}

/// Gives a vertex under a chunk the values of the ground in its column.
/// @return Its share of the ground's colour, out of 256.
static uint32_t join_ground(const fwl_meshing *job, const fwl_brick_vertex *vertex, size_t number) {
    const fwl_brick *brick = job->mesher->brick;
    const uint32_t column = (uint32_t)brick->first[0] + vertex->cell[0];
    const uint32_t row = (uint32_t)brick->first[1] + vertex->cell[1];
    const fwl_mesh_sample *ground = fwl_grid_sample(&job->mesher->own, column, row);
    fwl_write_ground_vertex(job, column, row, number);
    const double step = brick->whole.step;
    const double depth = ground->height - position_along(brick, vertex, 2);
    const double nearness =
        fwl_clamp(2 - fabs(depth) * ground->normal[2] / (SOIL_DEPTH * step), 0, 1);
    // No grass grows on a roof.
    return (uint32_t)(256 * nearness * fwl_clamp(1 + 2 * vertex->normal[2], 0, 1));
}

uint32_t fwl_add_rock_vertex(const fwl_meshing *job, const fwl_brick_vertex *vertex) {
    fwl_mesh *mesh = job->mesh;
    const size_t number = mesh->vertex_count++;
    if (number >= mesh->vertex_capacity) {
        return (uint32_t)number;
    }
    const uint32_t soil = job->chunk ? join_ground(job, vertex, number) : 0;
    if (mesh->positions) {
        put_position(job, vertex, mesh->positions + 3 * number);
    }
    if (mesh->normals) {
        fwl_put_in_axes(job->mesher->options.axes, vertex->normal[0], vertex->normal[1],
                        vertex->normal[2], mesh->normals + 3 * number);
    }
    if (mesh->tiles) {
        mesh->tiles[number] = vertex->tile;
    }
    if (mesh->colors) {
        uint8_t *color = mesh->colors + 4 * number;
        for (size_t part = 0; part < 3; part++) {
            const uint32_t rock =
                job->mesher->brick->tile_colors[vertex->tile] >> (16 - 8 * part) & 0xFF;
            color[part] = (uint8_t)(soil ? (soil * color[part] + (256 - soil) * rock) / 256 : rock);
        }
        color[3] = vertex->daylight;
    }
    return (uint32_t)number;
}

/// About the distance to the rock.
static float water_depth_at(const fwl_brick *brick, const fwl_brick_vertex *vertex) {
    const float *below = brick->densities + fwl_brick_index(brick, vertex->cell);
    const float share = (float)fwl_clamp(vertex->offset[2] + 0.5, 0, 1);
    float sum = 0;
    for (size_t n = 0; n < 4; n++) {
        const float *corner = below + n % 2 + n / 2 * brick->strides[1];
        sum -= corner[0] + (corner[brick->strides[2]] - corner[0]) * share;
    }
    return sum / 4;
}

uint32_t fwl_add_water_vertex(const fwl_meshing *job, const fwl_brick_vertex *vertex) {
    const fwl_brick *brick = job->mesher->brick;
    fwl_mesh *mesh = job->mesh;
    const size_t number = mesh->water_vertex_count++;
    if (number >= mesh->vertex_capacity) {
        return (uint32_t)number;
    }
    if (mesh->water_positions) {
        put_position(job, vertex, mesh->water_positions + 3 * number);
    }
    if (mesh->water_depths) {
        mesh->water_depths[number] = water_depth_at(brick, vertex);
    }
    if (mesh->water_flows) {
        fwl_put_in_axes(job->mesher->options.axes, 0, 0, 0, mesh->water_flows + 3 * number);
    }
    if (mesh->water_daylights) {
        mesh->water_daylights[number] = vertex->daylight;
    }
    if (mesh->water_parent_heights) {
        const fwl_mesh_sample *pair[2];
        fwl_samples_round(&job->mesher->parent, (uint32_t)brick->first[0] + vertex->cell[0],
                          (uint32_t)brick->first[1] + vertex->cell[1], pair);
        mesh->water_parent_heights[number] = pair[0]->water / 2 + pair[1]->water / 2;
    }
    return (uint32_t)number;
}
