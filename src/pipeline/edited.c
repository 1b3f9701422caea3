// Applying edits to the ground, the water and the tiles of a block.
#include "pipeline/edited.h"

#include "pipeline/sweep.h"

static fwl_region bounds_of_samples(const fwl_samples *samples) {
    const uint32_t last = samples->columns - 1;
    fwl_region bounds = {fwl_position(&samples->x, 0), fwl_position(&samples->y, 0),
                         fwl_position(&samples->x, last) + 1,
                         fwl_y_at(samples, last, samples->rows - 1) + 1};
    for (uint32_t i = 0; !samples->is_grid && i <= last; i++) {
        const int64_t x = fwl_position(&samples->x, i);
        const int64_t y = fwl_position(&samples->y, i);
        bounds = (fwl_region){fwl_min_i64(bounds.west, x), fwl_min_i64(bounds.south, y),
                              fwl_max_i64(bounds.east, x + 1), fwl_max_i64(bounds.north, y + 1)};
    }
    return bounds;
}

bool fwl_may_be_edited(const fwl_sampler *sampler, const fwl_samples *samples, uint32_t types,
                       int64_t margin) {
    return sampler->edits.root &&
           fwl_has_edits_near(&sampler->edits,
                              fwl_grow_region(bounds_of_samples(samples), margin * FWL_UNIT),
                              types);
}

typedef struct edit_walk {
    const fwl_samples *samples;
    fwl_rectangle part;
    uint32_t types;
    fwl_edit_visitor *visit;
    void *user;
} edit_walk;

static bool reaches_between(const fwl_record *record, int64_t low, int64_t high) {
    const int64_t reach = fwl_record_reach(record, 2);
    return !fwl_is_among(record, FWL_VOLUME_EDITS) ||
           (record->z - reach <= high && record->z + reach >= low);
}

static void walk_edit_cell(void *user, const fwl_edit_cell *cell) {
    const edit_walk *walk = user;
    const fwl_samples *samples = walk->samples;
    fwl_rectangle in_cell = walk->part;
    if (!fwl_narrow_samples(samples, cell->bounds, &in_cell)) {
        return;
    }
    for (const fwl_record *record = cell->records; record < cell->end; record++) {
        fwl_rectangle part = in_cell;
        if (!fwl_is_among(record, walk->types) ||
            !reaches_between(record, samples->z, samples->z) ||
            !fwl_narrow_samples(samples, fwl_record_bounds(record), &part)) {
            continue;
        }
        for (uint32_t j = part.row; j < part.row + part.rows; j++) {
            const int64_t y = fwl_y_at(samples, part.column, j) - record->y;
            for (uint32_t i = part.column; i < part.column + part.columns; i++) {
                walk->visit(walk->user, record, j * samples->stride + i,
                            fwl_position(&samples->x, i) - record->x, y);
            }
        }
    }
}

void fwl_visit_edits(const fwl_sampler *sampler, uint32_t types, fwl_edit_visitor *visit,
                     void *user) {
    const fwl_samples *samples = &sampler->frame.samples;
    edit_walk walk = {samples, {0, 0, samples->stride, samples->rows}, types, visit, user};
    if (!sampler->edits.root) {
        return;
    }
    if (samples->is_grid) {
        fwl_visit_edit_cells(&sampler->edits, bounds_of_samples(samples), types, walk_edit_cell,
                             &walk);
        return;
    }
    for (uint32_t i = 0; i < samples->stride; i++) {
        walk.part = (fwl_rectangle){i, 0, 1, 1};
        fwl_visit_edit_cells(
            &sampler->edits,
            fwl_tile_region(fwl_position(&samples->x, i), fwl_position(&samples->y, i)), types,
            walk_edit_cell, &walk);
    }
}

static void shape_ground(void *heights, const fwl_record *record, uint32_t index, int64_t x,
                         int64_t y) {
    float *height = (float *)heights + index;
    const double weight = fwl_record_weight(record, x, y);
    if (weight > 0) {
        const double kept = record->type == FWL_EDIT_LEVEL ? 1 - weight : 1;
        *height = (float)(*height * kept + record->height * weight);
    }
}

const float *fwl_edited_height(fwl_sampler *sampler) {
    const float *heights = fwl_block_height(sampler);
    if (!sampler->edited_heights) {
        sampler->edited_heights = heights;
        if (fwl_may_be_edited(sampler, &sampler->frame.samples, FWL_GROUND_EDITS, 0)) {
            float *own = fwl_edit_plane(sampler, heights, &sampler->edited->heights);
            fwl_visit_edits(sampler, FWL_GROUND_EDITS, shape_ground, own);
            sampler->edited_heights = own;
        }
    }
    return sampler->edited_heights;
}

const float *fwl_edited_water(fwl_sampler *sampler) {
    const float *heights = fwl_edited_height(sampler);
    return heights == fwl_block_height(sampler)
               ? fwl_block_water(sampler)
               : fwl_flood(sampler, heights, sampler->edited->water.values);
}

typedef struct tile_laying {
    uint32_t level;
    float *tiles, *floors;
} tile_laying;

/// A sample is the corner of its tile. The shape takes those whose middles it holds, and its own.
static void lay_edited_tile(void *user, const fwl_record *record, uint32_t index, int64_t x,
                            int64_t y) {
    const tile_laying *job = user;
    const bool is_own = fwl_tile_of(-x) == 0 && fwl_tile_of(-y) == 0;
    if (record->level != job->level ||
        (!is_own && fwl_record_distance(record, x + FWL_UNIT / 2, y + FWL_UNIT / 2, 0) > 0)) {
        return;
    }
    if (record->type == FWL_EDIT_TILE || job->tiles[index] == job->floors[index]) {
        job->tiles[index] = record->index;
    }
    if (record->type == FWL_EDIT_GROUND_TILE) {
        job->floors[index] = record->index;
    }
}

const float *fwl_edited_tiles(fwl_sampler *sampler, bool is_ground) {
    const fwl_tiling *tiling = fwl_block_tiles(sampler);
    if (!tiling->has_removed &&
        !fwl_may_be_edited(sampler, &sampler->frame.samples, FWL_TILE_EDITS, 0)) {
        return is_ground ? tiling->floors.values : tiling->tiles.values;
    }
    tile_laying job = {tiling->level,
                       fwl_edit_plane(sampler, tiling->tiles.values, &sampler->edited->tiles),
                       fwl_edit_plane(sampler, tiling->floors.values, &sampler->edited->floors)};
    for (uint32_t i = 0; tiling->has_removed && i < sampler->frame.count; i++) {
        job.tiles[i] = tiling->is_removed[i] ? job.floors[i] : job.tiles[i];
    }
    fwl_visit_edits(sampler, FWL_TILE_EDITS, lay_edited_tile, &job);
    return is_ground ? job.floors : job.tiles;
}

typedef struct edited_box {
    fwl_region bounds;
    int64_t low, high;
    uint32_t contents;
} edited_box;

static void classify_edit_cell(void *user, const fwl_edit_cell *cell) {
    edited_box *box = user;
    for (const fwl_record *record = cell->records; record < cell->end; record++) {
        if (fwl_is_among(record, FWL_VOLUME_EDITS) &&
            reaches_between(record, box->low, box->high) &&
            fwl_regions_overlap(fwl_record_bounds(record), box->bounds)) {
            // What is dug under the water table floods.
            box->contents |= FWL_MAY_HOLD_CAVES | (record->type == FWL_EDIT_FILL
                                                       ? FWL_MAY_HOLD_ROCK
                                                       : FWL_MAY_HOLD_AIR | FWL_MAY_HOLD_WATER);
        }
    }
}

uint32_t fwl_classify_edits(const fwl_sampler *sampler, int64_t low, int64_t high) {
    edited_box box = {bounds_of_samples(&sampler->frame.samples), low, high, 0};
    fwl_visit_edit_cells(&sampler->edits, box.bounds, FWL_VOLUME_EDITS, classify_edit_cell, &box);
    return box.contents;
}
