// Smooth rock, by Gibson's surface nets: a vertex in each cell that the surface crosses, and a quad
// across each edge from rock to air.
//
// Under a chunk, a cell that no cave has changed takes the ground's vertex in its column. Four such
// cells make either one of the ground's own quads or nothing, so the two meshes are one net.
#include "mesh/brick.h"

#define NO_VERTEX UINT32_MAX

/// Offsets are whole numbers of these in a step, so that neighbours round positions alike. They
/// stop short of a cell's side, so that a shader can round a position to its column.
enum { OFFSET_UNITS = 256, MOST_OFFSET = 125 };

/// Corner `n` of a cell is one further along each axis whose bit `n` has.
static void shape_vertex(const float corners[8], uint32_t rock, fwl_brick_vertex *vertex) {
    float sums[3] = {0};
    float falls[3] = {0};
    float crossings = 0;
    static const uint8_t STARTS[3] = {0x55, 0x33, 0x0F};
    for (uint32_t axis = 0; axis < 3; axis++) {
        const uint32_t along = 1U << axis;
        for (uint32_t edges = (rock ^ rock >> along) & STARTS[axis]; edges; edges &= edges - 1) {
            const uint32_t n = fwl_lowest_bit(edges);
            sums[0] += (float)(n & 1);
            sums[1] += (float)(n >> 1 & 1);
            sums[2] += (float)(n >> 2);
            sums[axis] += corners[n] / (corners[n] - corners[n + along]);
            crossings++;
        }
    }
    const float *c = corners;
    falls[0] = (c[0] - c[1]) + (c[2] - c[3]) + (c[4] - c[5]) + (c[6] - c[7]);
    falls[1] = (c[0] - c[2]) + (c[1] - c[3]) + (c[4] - c[6]) + (c[5] - c[7]);
    falls[2] = (c[0] - c[4]) + (c[1] - c[5]) + (c[2] - c[6]) + (c[3] - c[7]);
    const float square = falls[0] * falls[0] + falls[1] * falls[1] + falls[2] * falls[2];
    const bool has_slope = square > 1e-12F;
    const float per_length = has_slope ? (float)(1 / sqrt((double)square)) : 0;
    const float per_crossing = OFFSET_UNITS / crossings;
    for (size_t axis = 0; axis < 3; axis++) {
        int32_t units = (int32_t)(sums[axis] * per_crossing + 0.5F) - OFFSET_UNITS / 2;
        units = units > MOST_OFFSET ? MOST_OFFSET : units < -MOST_OFFSET ? -MOST_OFFSET : units;
        vertex->offset[axis] = (float)units / OFFSET_UNITS;
        vertex->normal[axis] = has_slope ? falls[axis] * per_length : (float)(axis == 2);
    }
}

static uint32_t make_vertex(const fwl_meshing *job, uint32_t column, uint32_t row, uint32_t slice) {
    const fwl_brick *brick = job->mesher->brick;
    fwl_brick_vertex vertex = {.cell = {column, row, slice}};
    const size_t first = fwl_brick_index(brick, vertex.cell);
    float corners[8];
    uint32_t rock = 0;
    for (size_t n = 0; n < 4; n++) {
        const float *pair =
            brick->densities + first + n % 2 * brick->strides[1] + n / 2 * brick->strides[2];
        corners[2 * n] = pair[0];
        corners[2 * n + 1] = pair[1];
        rock |= (uint32_t)(brick->rock[slice + n / 2][row + n % 2] >> column & 3) << 2 * n;
    }
    shape_vertex(corners, rock, &vertex);
    const uint32_t solid = fwl_lowest_bit(rock);
    vertex.tile = brick->tiles[fwl_brick_index(
        brick, (const uint32_t[]){column + solid % 2, row + solid / 2 % 2, slice + solid / 4})];
    if (job->mesh->colors) {
        vertex.daylight =
            fwl_daylight_at(job, (const float[]){(float)column + 0.5F + vertex.offset[0],
                                                 (float)row + 0.5F + vertex.offset[1],
                                                 (float)slice + 0.5F + vertex.offset[2]});
    }
    return fwl_add_rock_vertex(job, &vertex);
}

/// A skirt that would reach a changed cell is left out.
static void lift_skirts(const fwl_meshing *job, uint64_t cells, uint32_t row, uint32_t slice) {
    const fwl_brick *brick = job->mesher->brick;
    const uint64_t last = (uint64_t)1 << brick->size[0];
    const double top = fwl_brick_place(brick, 2, slice + 1);
    cells &= row == 0 || row == brick->size[1] ? 2 * last - 1 : last | 1;
    for (; cells; cells &= cells - 1) {
        const uint32_t column = fwl_lowest_bit(cells);
        if (top >= fwl_skirt_foot(job, (uint32_t)brick->first[0] + column,
                                  (uint32_t)brick->first[1] + row)) {
            job->mesher->holes[fwl_ground_vertex_at(job, column, row)] |= FWL_NO_SKIRT;
        }
    }
}

static void note_cuts(fwl_brick *brick, uint64_t cells, uint32_t row, uint32_t slice) {
    uint64_t any = 0;
    uint64_t all = UINT64_MAX;
    for (uint32_t n = 0; n < 4; n++) {
        any |= brick->ground[slice + n / 2][row + n % 2];
        all &= brick->ground[slice + n / 2][row + n % 2];
    }
    for (cells &= (any | any >> 1) & ~(all & all >> 1); cells; cells &= cells - 1) {
        const size_t at = row * FWL_BRICK_ROW + fwl_lowest_bit(cells);
        brick->cuts[0][at] = (float)fwl_min(brick->cuts[0][at], fwl_brick_place(brick, 2, slice));
        brick->cuts[1][at] =
            (float)fwl_max(brick->cuts[1][at], fwl_brick_place(brick, 2, slice + 1));
    }
}

/// In a cliff, one of the ground's vertices stands for many cells. If a cave has cut away its own,
/// it would jut into the opening as a spike, so it moves up or down to those that are left.
static void move_out_of_cut(const fwl_meshing *job, uint32_t column, uint32_t row) {
    const fwl_brick *brick = job->mesher->brick;
    const float bottom = brick->cuts[0][row * FWL_BRICK_ROW + column];
    const float top = brick->cuts[1][row * FWL_BRICK_ROW + column];
    if (bottom > top) {
        return;
    }
    double lowest = FLT_MAX;
    double highest = -FLT_MAX;
    for (uint32_t n = 0; n < 4; n++) {
        const float corner = brick->heights[(row + n / 2) * brick->strides[1] + column + n % 2];
        lowest = fwl_min(lowest, corner);
        highest = fwl_max(highest, corner);
    }
    const bool is_left_above = highest > top;
    if (is_left_above == (lowest <= bottom)) {
        return;
    }
    const double step = brick->whole.step;
    const uint32_t x = (uint32_t)brick->first[0] + column;
    const uint32_t y = (uint32_t)brick->first[1] + row;
    const double height = fwl_grid_sample(&job->mesher->own, x, y)->height;
    fwl_put_in_axes(job->mesher->options.axes, x * step, y * step,
                    is_left_above ? fwl_max(height, top) : fwl_min(height, bottom),
                    job->mesh->positions + 3 * (size_t)fwl_ground_vertex_at(job, column, row));
}

void fwl_move_ground_out_of_cuts(const fwl_meshing *job) {
    const fwl_brick *brick = job->mesher->brick;
    for (uint32_t row = 0; row <= brick->size[1] && job->mesh->positions; row++) {
        for (uint32_t column = 0; column <= brick->size[0]; column++) {
            move_out_of_cut(job, column, row);
        }
    }
}

/// Marks, in `marks`, the cells that need a vertex of their own.
static void mark_changed_cells(const fwl_meshing *job) {
    fwl_brick *brick = job->mesher->brick;
    for (uint32_t slice = 0; slice <= brick->size[2]; slice++) {
        for (uint32_t row = 0; row <= brick->size[1]; row++) {
            uint64_t changed = job->chunk ? 0 : UINT64_MAX;
            for (uint32_t n = 0; n < 4 && job->chunk; n++) {
                changed |= brick->reshaped[slice + n / 2][row + n % 2];
            }
            brick->marks[slice][row] = changed | changed >> 1;
            if (job->chunk && changed) {
                lift_skirts(job, brick->marks[slice][row], row, slice);
                note_cuts(brick, brick->marks[slice][row], row, slice);
            }
        }
    }
}

static inline uint32_t vertex_in(const fwl_meshing *job, uint32_t column, uint32_t row,
                                 uint32_t slice) {
    fwl_brick *brick = job->mesher->brick;
    uint32_t *number = &brick->numbers[slice % 2][row][column];
    if (*number == NO_VERTEX) {
        *number = brick->marks[slice][row] >> column & 1 ? make_vertex(job, column, row, slice)
                                                         : fwl_ground_vertex_at(job, column, row);
    }
    return *number;
}

/// Two cells of one column may have the same vertex, and then a triangle is left out.
static void add_net_quad(const fwl_meshing *job, const uint32_t corners[4]) {
    fwl_mesh *mesh = job->mesh;
    uint32_t indices[6];
    fwl_put_quad(job->mesher->options.axes, corners, indices);
    for (const uint32_t *own = indices; own < indices + 6; own += 3) {
        if (own[0] == own[1] || own[1] == own[2] || own[2] == own[0]) {
            continue;
        }
        if (mesh->indices && mesh->index_count + 3 <= mesh->index_capacity) {
            memcpy(mesh->indices + mesh->index_count, own, 3 * sizeof *own);
        }
        mesh->index_count += 3;
    }
}

/// The edges along an axis that start in one row.
static inline void cross_edges(const fwl_meshing *job, uint64_t edges, size_t axis, uint32_t row,
                               uint32_t slice) {
    // How far back each cell round an edge lies, anticlockwise as seen from the edge's end.
    static const uint8_t BACK[3][4][3] = {{{0, 1, 1}, {0, 0, 1}, {0, 0, 0}, {0, 1, 0}},
                                          {{1, 0, 1}, {1, 0, 0}, {0, 0, 0}, {0, 0, 1}},
                                          {{1, 1, 0}, {0, 1, 0}, {0, 0, 0}, {1, 0, 0}}};
    const fwl_brick *brick = job->mesher->brick;
    for (edges &= fwl_own_columns(brick); edges; edges &= edges - 1) {
        const uint32_t column = fwl_lowest_bit(edges);
        const uint32_t turn = brick->rock[slice][row] >> column & 1 ? 1 : 3;
        uint32_t corners[4];
        for (uint32_t n = 0; n < 4; n++) {
            const uint8_t *back = BACK[axis][n];
            corners[n * turn % 4] =
                vertex_in(job, column - back[0], row - back[1], slice - back[2]);
        }
        add_net_quad(job, corners);
    }
}

void fwl_mesh_smooth_rock(const fwl_meshing *job) {
    fwl_brick *brick = job->mesher->brick;
    mark_changed_cells(job);
    memset(brick->numbers[0], 0xFF, sizeof *brick->numbers);
    for (uint32_t slice = 1; slice <= brick->size[2]; slice++) {
        memset(brick->numbers[slice % 2], 0xFF, sizeof *brick->numbers);
        const uint64_t *above = brick->marks[slice];
        const uint64_t *below = brick->marks[slice - 1];
        for (uint32_t row = 1; row <= brick->size[1]; row++) {
            const uint64_t rock = brick->rock[slice][row];
            // The edges along each axis that have a changed cell round them.
            const uint64_t east = above[row] | above[row - 1] | below[row] | below[row - 1];
            const uint64_t north = (above[row] | below[row]) | (above[row] | below[row]) << 1;
            const uint64_t up = (above[row] | above[row - 1]) | (above[row] | above[row - 1]) << 1;
            cross_edges(job, (rock ^ rock >> 1) & east, 0, row, slice);
            cross_edges(job, (rock ^ brick->rock[slice][row + 1]) & north, 1, row, slice);
            cross_edges(job, (rock ^ brick->rock[slice + 1][row]) & up, 2, row, slice);
            for (uint64_t quads = job->chunk
                                      ? brick->ground[slice][row] & ~brick->ground[slice + 1][row] &
                                            up & fwl_own_columns(brick)
                                      : 0;
                 quads; quads &= quads - 1) {
                job->mesher->holes[fwl_ground_vertex_at(job, fwl_lowest_bit(quads) - 1, row - 1)] |=
                    FWL_NO_QUAD;
            }
        }
    }
}
