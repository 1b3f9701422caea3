// Finding the bricks that hold a surface, and sampling them.
#include "mesh/brick.h"

#include "base/density.h"
#include "mesh/options.h"

enum {
    /// Under a chunk, how many slices above and below the ground are searched.
    MOST_SLICES = 1 << 20,
    /// In a volume, so that no count of its indices overflows.
    MOST_CUBES = 1 << 26,
};

fwl_brick *fwl_create_brick(const fwl_world *world, fwl_arena *arena) {
    uint32_t table = 0;
    if (fwl_world_count(world, FWL_KIND_CAVE) == 0 ||
        fwl_world_find(world, FWL_KIND_CHANNEL, "water_table", &table, NULL) != FWL_OK) {
        return NULL;
    }
    const uint32_t tile_count = fwl_world_count(world, FWL_KIND_TILE);
    uint32_t *colors = fwl_arena_take(arena, tile_count, sizeof *colors);
    fwl_brick *brick = fwl_arena_take(arena, 1, sizeof *brick);
    if (!brick) {
        return NULL;
    }
    brick->table_channel = table;
    brick->tile_colors = colors;
    fwl_world_find(world, FWL_KIND_CHANNEL, "density", &brick->density_channel, NULL);
    fwl_world_find(world, FWL_KIND_CHANNEL, "block", &brick->block_channel, NULL);
    fwl_world_find(world, FWL_KIND_CAVE, "cave", &brick->entrance, NULL);
    for (uint32_t n = 0; n < tile_count; n++) {
        fwl_entry tile = {.size = sizeof tile};
        fwl_world_get_entry(world, FWL_KIND_TILE, n, &tile, NULL);
        colors[n] = tile.color;
        brick->water_tile = tile.flags & FWL_ENTRY_LIQUID ? n : brick->water_tile;
    }
    return brick;
}

/// The brick's columns from slice `low` up to `high`, with the margin.
static fwl_volume slab_of(const fwl_brick *brick, int64_t low, int64_t high) {
    fwl_volume slab = brick->whole;
    slab.first_column += brick->first[0] - 1;
    slab.first_row += brick->first[1] - 1;
    slab.first_slice += low - 1;
    slab.columns = brick->size[0] + 2;
    slab.rows = brick->size[1] + 2;
    slab.slices = (uint32_t)(high - low + 2);
    return slab;
}

/// Gives 0 if there is nothing to mesh.
static fwl_status classify_slab(fwl_meshing *job, int64_t low, int64_t high, uint32_t *contents) {
    const fwl_volume slab = slab_of(job->mesher->brick, low, high);
    if (!fwl_poll_now(&job->monitor, job->chunk ? 0.6 : 0)) {
        return fwl_fail_cancelled(job->error);
    }
    FWL_TRY(fwl_classify_volume(job->context, &slab, contents, job->error));
    const uint32_t matter = *contents & ~(uint32_t)FWL_MAY_HOLD_CAVES;
    const bool is_ground_meshed = job->chunk && !fwl_makes_blocks(job);
    if (is_ground_meshed ? *contents == matter : (matter & (matter - 1)) == 0) {
        *contents = 0;
    }
    return FWL_OK;
}

/// Sets the bits of the values that are over `limit`. Compilers vectorise the comparisons, and one
/// multiplication gathers 8 of them.
static void mark_slice(const fwl_brick *brick, const float *values, float limit, uint64_t *rows) {
    uint8_t is_over[FWL_BRICK_SLICE + 8];
    for (size_t n = 0; n < FWL_BRICK_SLICE; n++) {
        is_over[n] = values[n] > limit;
    }
    memset(is_over + FWL_BRICK_SLICE, 0, 8);
    for (uint32_t row = 0; row < brick->size[1] + 2; row++) {
        uint64_t bits = 0;
        for (size_t n = 0; n < FWL_BRICK_ROW; n += 8) {
            const uint8_t *b = is_over + row * brick->strides[1] + n;
            const uint64_t bytes = b[0] | (uint64_t)b[1] << 8 | (uint64_t)b[2] << 16 |
                                   (uint64_t)b[3] << 24 | (uint64_t)b[4] << 32 |
                                   (uint64_t)b[5] << 40 | (uint64_t)b[6] << 48 |
                                   (uint64_t)b[7] << 56;
            bits |= bytes * 0x0102040810204080U >> 56 << n;
        }
        rows[row] = bits & (((uint64_t)1 << brick->strides[1]) - 1);
    }
}

/// As the world rounds it.
static float slice_height(const fwl_brick *brick, uint32_t slice) {
    return (float)((double)fwl_to_fixed(fwl_brick_place(brick, 2, slice)) / FWL_UNIT);
}

/// Bricks come from the top down. Where the ground is whole, its height serves, since a neighbour
/// may have skipped that brick.
static void find_tops(const fwl_meshing *job) {
    fwl_brick *brick = job->mesher->brick;
    for (uint32_t row = 0, at = 0; row < brick->size[1] + 2; row++) {
        for (uint32_t column = 0; column < brick->size[0] + 2; column++, at++) {
            for (uint32_t slice = brick->size[2] + 2; brick->tops[at] == -FLT_MAX && slice-- > 0;) {
                if (brick->rock[slice][row] >> column & 1) {
                    const bool is_whole = brick->ground[slice][row] >> column & 1 &&
                                          (slice == brick->size[2] + 1 ||
                                           !(brick->ground[slice + 1][row] >> column & 1));
                    brick->tops[at] = is_whole ? brick->heights[at] : slice_height(brick, slice);
                }
            }
        }
    }
}

static void mark_ground(const fwl_meshing *job) {
    fwl_brick *brick = job->mesher->brick;
    for (uint32_t slice = 0; slice < brick->size[2] + 2; slice++) {
        const float z = slice_height(brick, slice);
        const float *densities = brick->densities + slice * brick->strides[2];
        float reshaped[FWL_BRICK_SLICE];
        for (size_t n = 0; n < FWL_BRICK_SLICE; n++) {
            reshaped[n] = fwl_is_reshaped(densities[n], brick->heights[n] - z);
        }
        mark_slice(brick, brick->heights, z, brick->ground[slice]);
        mark_slice(brick, reshaped, 0, brick->reshaped[slice]);
    }
    for (uint32_t slice = 1; slice <= brick->size[2]; slice++) {
        for (uint32_t row = 1; row <= brick->size[1]; row++) {
            for (uint64_t gone = brick->ground[slice][row] & ~brick->ground[slice + 1][row] &
                                 ~brick->rock[slice][row] & fwl_own_columns(brick);
                 gone; gone &= gone - 1) {
                job->mesher->holes[fwl_ground_vertex_at(job, fwl_lowest_bit(gone) - 1, row - 1)] |=
                    FWL_NO_FOOTING;
            }
        }
    }
    find_tops(job);
}

static bool wants_daylight(const fwl_mesh *mesh) {
    return mesh->colors || mesh->water_daylights;
}

static fwl_status sample_brick(const fwl_meshing *job, bool has_water) {
    fwl_brick *brick = job->mesher->brick;
    const fwl_volume slab = slab_of(brick, brick->first[2], brick->first[2] + brick->size[2]);
    fwl_output outputs[3] = {{sizeof *outputs, brick->density_channel,
                              .capacity = sizeof brick->densities, .data = brick->densities}};
    uint32_t count = 1;
    if (job->chunk || has_water || wants_daylight(job->mesh)) {
        outputs[count++] = (fwl_output){sizeof *outputs, job->mesher->height,
                                        .capacity = sizeof brick->heights, .data = brick->heights};
    }
    if (job->mesh->colors || job->mesh->tiles || fwl_makes_blocks(job)) {
        outputs[count++] = (fwl_output){sizeof *outputs, brick->block_channel, FWL_TYPE_U16,
                                        .capacity = sizeof brick->tiles, .data = brick->tiles};
    }
    FWL_TRY(fwl_fill_volume(job->context, &slab, outputs, count, job->error));
    brick->strides[0] = 1;
    brick->strides[1] = slab.columns;
    brick->strides[2] = (size_t)slab.columns * slab.rows;
    for (uint32_t slice = 0; slice < slab.slices; slice++) {
        mark_slice(brick, brick->densities + slice * brick->strides[2], 0, brick->rock[slice]);
    }
    if (job->chunk) {
        mark_ground(job);
    } else {
        memcpy(brick->tops, brick->heights, sizeof brick->tops);
    }
    return FWL_OK;
}

static fwl_status list_openings(const fwl_meshing *job) {
    fwl_brick *brick = job->mesher->brick;
    const double west = fwl_brick_place(brick, 0, 0) - FWL_DAYLIGHT_REACH;
    const double south = fwl_brick_place(brick, 1, 0) - FWL_DAYLIGHT_REACH;
    const double side = FWL_BRICK_ROW * brick->whole.step + 2 * FWL_DAYLIGHT_REACH;
    const fwl_area area = {.size = sizeof area,
                           .kind = FWL_KIND_CAVE,
                           .x = west,
                           .y = south,
                           .width = side,
                           .height = side};
    fwl_list list = {sizeof list, sizeof(fwl_feature), job->mesher->features, FWL_MESH_FEATURES, 0};
    if (wants_daylight(job->mesh) && brick->whole.step < FWL_DAYLIGHT_REACH) {
        FWL_TRY(fwl_list_features(job->context, &area, &list, job->error));
    }
    brick->opening_count = (size_t)fwl_min((double)list.count, FWL_MESH_FEATURES);
    return FWL_OK;
}

/// Halves the slab down to bricks, the highest first.
static fwl_status mesh_slab(fwl_meshing *job, int64_t low, int64_t high) {
    fwl_brick *brick = job->mesher->brick;
    const fwl_mesh *mesh = job->mesh;
    uint32_t contents = 0;
    FWL_TRY(classify_slab(job, low, high, &contents));
    if (contents == 0) {
        return FWL_OK;
    }
    if (high - low > FWL_BRICK_SIDE) {
        const int64_t middle =
            low + (high - low + FWL_BRICK_SIDE - 1) / FWL_BRICK_SIDE / 2 * FWL_BRICK_SIDE;
        FWL_TRY(mesh_slab(job, middle, high));
        return mesh_slab(job, low, middle);
    }
    const bool has_water =
        contents & FWL_MAY_HOLD_WATER && (mesh->water_positions || mesh->water_indices);
    brick->first[2] = low;
    brick->size[2] = (uint32_t)(high - low);
    FWL_TRY(list_openings(job));
    FWL_TRY(sample_brick(job, has_water));
    if (!fwl_makes_blocks(job)) {
        fwl_mesh_smooth_rock(job);
        return has_water ? fwl_mesh_smooth_water(job) : FWL_OK;
    }
    fwl_mesh_blocks(job, false);
    if (has_water) {
        fwl_mesh_blocks(job, true);
    }
    return FWL_OK;
}

/// Looks up and down from the ground, twice as far each time, until the rest holds nothing.
static fwl_status mesh_under_ground(fwl_meshing *job) {
    fwl_brick *brick = job->mesher->brick;
    const float height =
        fwl_grid_sample(&job->mesher->own, (uint32_t)brick->first[0], (uint32_t)brick->first[1])
            ->height;
    const int64_t middle = (int64_t)floor(height / brick->whole.step);
    uint32_t contents = 0;
    FWL_TRY(classify_slab(job, middle - MOST_SLICES, middle + MOST_SLICES, &contents));
    if (contents == 0) {
        return FWL_OK;
    }
    int64_t ends[2];
    for (size_t is_up = 0; is_up < 2; is_up++) {
        for (int64_t reach = FWL_BRICK_SIDE;; reach *= 2) {
            ends[is_up] = is_up ? middle + reach : middle - reach;
            FWL_TRY(classify_slab(job, is_up ? ends[1] : middle - MOST_SLICES,
                                  is_up ? middle + MOST_SLICES : ends[0], &contents));
            if (contents == 0 || reach == MOST_SLICES) {
                break;
            }
        }
    }
    for (size_t n = 0; n < FWL_BRICK_SLICE; n++) {
        brick->tops[n] = brick->cuts[1][n] = -FLT_MAX;
        brick->cuts[0][n] = FLT_MAX;
    }
    FWL_TRY(mesh_slab(job, ends[0], ends[1]));
    fwl_move_ground_out_of_cuts(job);
    return FWL_OK;
}

static fwl_status mesh_columns(fwl_meshing *job) {
    fwl_brick *brick = job->mesher->brick;
    const fwl_volume *whole = &brick->whole;
    for (uint32_t row = 0; row < whole->rows; row += FWL_BRICK_SIDE) {
        for (uint32_t column = 0; column < whole->columns; column += FWL_BRICK_SIDE) {
            brick->first[0] = column;
            brick->first[1] = row;
            brick->size[0] = fwl_min_u32(whole->columns - column, FWL_BRICK_SIDE);
            brick->size[1] = fwl_min_u32(whole->rows - row, FWL_BRICK_SIDE);
            FWL_TRY(job->chunk ? mesh_under_ground(job) : mesh_slab(job, 0, whole->slices));
        }
    }
    return FWL_OK;
}

fwl_status fwl_mesh_caves(fwl_meshing *job) {
    const fwl_chunk *chunk = job->chunk;
    const double *origin = job->mesher->options.origin;
    FWL_TRY(fwl_check_within("with caves, the step of a chunk whose lod is 0", chunk->step,
                             FWL_MIN_STEP, 1024, job->error));
    job->mesher->brick->whole = (fwl_volume){.size = sizeof(fwl_volume),
                                             .columns = chunk->columns,
                                             .rows = chunk->rows,
                                             .x = origin[0] + chunk->step / 2,
                                             .y = origin[1] + chunk->step / 2,
                                             .z = chunk->step / 2,
                                             .step = chunk->step,
                                             .first_column = chunk->first_column,
                                             .first_row = chunk->first_row};
    memset(job->mesher->holes, fwl_makes_blocks(job) ? FWL_NO_QUAD | FWL_NO_SKIRT : 0,
           (size_t)(chunk->columns + 1) * (chunk->rows + 1));
    return mesh_columns(job);
}

fwl_status fwl_mesh_box(fwl_meshing *job) {
    fwl_volume *whole = &job->mesher->brick->whole;
    *whole = *job->volume;
    whole->size = sizeof *whole;
    FWL_TRY(fwl_settle_option("the volume's step", &whole->step, 1, FWL_MIN_STEP,
                              FWL_MAX_COORDINATE, job->error));
    const double cubes = (double)whole->columns * whole->rows * whole->slices;
    FWL_TRY(
        fwl_check_within("the count of the volume's samples", cubes, 0, MOST_CUBES, job->error));
    // The world checks each brick's place, once these sums are known not to overflow.
    const double furthest =
        fwl_max(fwl_max(fabs((double)whole->first_column), fabs((double)whole->first_row)),
                fabs((double)whole->first_slice));
    if (furthest > (double)(INT64_MAX / 2)) {
        return fwl_fail(job->error, FWL_ERROR_RANGE,
                        "the volume's first column, row or slice is far outside the world");
    }
    return cubes > 0 ? mesh_columns(job) : FWL_OK;
}
