// Cubes: the faces of rock against air or water, and of water against air. In a volume, faces that
// look alike are merged greedily into rectangles. Under a chunk they are not, since each corner
// must morph to the ground in its own column.
#include "mesh/brick.h"

/// Daylight comes in this many steps, so that faces can merge.
enum { LIGHT_LEVELS = 16, LIGHT_STEP = UINT8_MAX / (LIGHT_LEVELS - 1) };

/// The faces that look one way.
typedef struct facing {
    const fwl_meshing *job;
    fwl_brick *brick;
    size_t axis, across[2]; ///< The three are right-handed.
    bool is_forward, is_water;
} facing;

static void mark_faces(const facing *way) {
    fwl_brick *brick = way->brick;
    const uint32_t shift = way->is_forward ? 1 : UINT32_MAX;
    for (uint32_t slice = 1; slice <= brick->size[2]; slice++) {
        for (uint32_t row = 1; row <= brick->size[1]; row++) {
            const uint32_t next_slice = slice + (way->axis == 2 ? shift : 0);
            const uint32_t next_row = row + (way->axis == 1 ? shift : 0);
            uint64_t cover = brick->rock[next_slice][next_row];
            cover |= way->is_water ? brick->water[next_slice][next_row] : 0;
            cover = way->axis != 0 ? cover : way->is_forward ? cover >> 1 : cover << 1;
            brick->marks[slice][row] = (way->is_water ? brick->water : brick->rock)[slice][row] &
                                       ~cover & fwl_own_columns(brick);
        }
    }
}

static uint8_t daylight_on(const facing *way, const uint32_t cube[3]) {
    const fwl_mesh *mesh = way->job->mesh;
    if (!(way->is_water ? mesh->water_daylights : mesh->colors)) {
        return 0;
    }
    float place[] = {(float)cube[0], (float)cube[1], (float)cube[2]};
    place[way->axis] += way->is_forward ? 1 : -1;
    return (uint8_t)(fwl_daylight_at(way->job, place) / LIGHT_STEP * LIGHT_STEP);
}

/// Takes the line of `length` faces from `cube` along the first axis across, if all look like
/// `face`.
static bool take_line(const facing *way, const uint32_t cube[3], uint32_t length,
                      const fwl_brick_vertex *face) {
    fwl_brick *brick = way->brick;
    uint32_t at[] = {cube[0], cube[1], cube[2]};
    for (uint32_t n = 0; n < length; n++, at[way->across[0]]++) {
        if (at[1] > brick->size[1] || at[2] > brick->size[2] ||
            !(brick->marks[at[2]][at[1]] >> at[0] & 1) ||
            brick->tiles[fwl_brick_index(brick, at)] != face->tile ||
            daylight_on(way, at) != face->daylight) {
            return false;
        }
    }
    while (at[way->across[0]]-- > cube[way->across[0]]) {
        brick->marks[at[2]][at[1]] &= ~((uint64_t)1 << at[0]);
    }
    return true;
}

static void add_rectangle(const facing *way, const uint32_t cube[3]) {
    const fwl_meshing *job = way->job;
    fwl_mesh *mesh = job->mesh;
    fwl_brick_vertex face = {.tile = way->brick->tiles[fwl_brick_index(way->brick, cube)],
                             .daylight = daylight_on(way, cube)};
    way->brick->marks[cube[2]][cube[1]] &= ~((uint64_t)1 << cube[0]);
    uint32_t sides[] = {1, 1};
    for (size_t n = 0; n < 2 && !job->chunk; n++) {
        uint32_t next[] = {cube[0], cube[1], cube[2]};
        for (next[way->across[n]]++; take_line(way, next, n ? sides[0] : 1, &face);
             next[way->across[n]]++) {
            sides[n]++;
        }
    }
    face.normal[way->axis] = way->is_forward ? 1 : -1;
    face.cell[way->axis] = cube[way->axis] - !way->is_forward;
    uint32_t corners[4];
    for (uint32_t n = 0; n < 4; n++) {
        face.cell[way->across[0]] = cube[way->across[0]] - 1 + (n == 1 || n == 2 ? sides[0] : 0);
        face.cell[way->across[1]] = cube[way->across[1]] - 1 + (n >= 2 ? sides[1] : 0);
        corners[way->is_forward ? n : (4 - n) % 4] =
            way->is_water ? fwl_add_water_vertex(job, &face) : fwl_add_rock_vertex(job, &face);
    }
    fwl_add_quad(job, corners, way->is_water ? mesh->water_indices : mesh->indices,
                 way->is_water ? &mesh->water_index_count : &mesh->index_count);
}

static void mark_water(fwl_brick *brick) {
    const uint16_t *tile = brick->tiles;
    for (uint32_t slice = 0; slice < brick->size[2] + 2; slice++) {
        for (uint32_t row = 0; row < brick->size[1] + 2; row++) {
            uint64_t bits = 0;
            for (uint32_t column = 0; column < brick->size[0] + 2; column++) {
                bits |= (uint64_t)(*tile++ == brick->water_tile) << column;
            }
            brick->water[slice][row] = bits;
        }
    }
}

void fwl_mesh_blocks(const fwl_meshing *job, bool is_water) {
    fwl_brick *brick = job->mesher->brick;
    if (is_water) {
        mark_water(brick);
    }
    for (size_t n = 0; n < 6; n++) {
        const facing way = {job, brick, n / 2, {(n / 2 + 1) % 3, (n / 2 + 2) % 3}, n % 2, is_water};
        mark_faces(&way);
        for (uint32_t slice = 1; slice <= brick->size[2]; slice++) {
            for (uint32_t row = 1; row <= brick->size[1]; row++) {
                while (brick->marks[slice][row]) {
                    add_rectangle(&way, (const uint32_t[]){fwl_lowest_bit(brick->marks[slice][row]),
                                                           row, slice});
                }
            }
        }
    }
}
