// Each piece of road holds the ground between two cones: an embankment and a cutting. Only minima
// and maxima combine them, so the order of the pieces does not matter.
#include "layers/roads/carve.h"

#include "layers/roads/network.h"
#include "layers/structures/layout.h"
#include "pipeline/region_bounds.h"

/// Approximate grids with a longer step have no roads.
#define COARSEST_STEP 8
#define SHOULDER_SLOPE 0.55
/// Over about this distance from the edge, a shoulder bends down to its slope.
#define SHOULDER_BEND 1.5
/// How far from a road's edge nothing stands, and from a footprint a road comes to its full depth.
#define VERGE 2.0

typedef struct road_block {
    bool has_roads; ///< If not, the planes are stale.
    fwl_plane heights, lowest, highest, distances;
    fwl_plane nearest; ///< The type of that road.
} road_block;

typedef struct road_carving {
    fwl_sampler *sampler;
    road_block *block;
    fwl_roads *roads;
    uint32_t road;
    fwl_rectangle near;
    const float *before;
} road_carving;

void *fwl_road_block_create(fwl_sampler *sampler, const void *plan) {
    (void)plan;
    return fwl_arena_take_buffer(sampler->arena, 1, sizeof(road_block));
}

/// How far the ground may lie from a road's height. It has no limit at the road's reach.
static double slack_at(double distance) {
    const double near = fwl_min(distance / FWL_ROAD_REACH, 0.999);
    return SHOULDER_SLOPE * distance * distance / ((distance + SHOULDER_BEND) * (1 - near * near));
}

static void clear_block(const fwl_sampler *sampler, road_block *block) {
    const fwl_kernels *kernels = sampler->world->kernels;
    kernels->fill((float)-FWL_LIMIT, sampler->frame.count, block->lowest.values);
    kernels->fill((float)FWL_LIMIT, sampler->frame.count, block->highest.values);
    kernels->fill(FWL_ROAD_REACH, sampler->frame.count, block->distances.values);
    kernels->fill(0, sampler->frame.count, block->nearest.values);
}

static void add_piece(const road_carving *job, const fwl_route *route, uint32_t n,
                      fwl_rectangle part) {
    const fwl_samples *samples = &job->sampler->frame.samples;
    road_block *block = job->block;
    const fwl_road_point *ends = &route->points[n];
    const double half_width = job->roads->plan->types[job->road].width / 2;
    const double way[2] = {(double)ends[1].x - ends[0].x, (double)ends[1].y - ends[0].y};
    const double per_square = 1 / (fwl_squared(way[0]) + fwl_squared(way[1]));
    const double most_rise = job->roads->plan->types[job->road].grade / sqrt(per_square);
    const double reach_square = fwl_squared(half_width + FWL_ROAD_REACH);
    for (uint32_t j = part.row; j < part.row + part.rows; j++) {
        const double y =
            (double)(fwl_y_at(samples, part.column, j) - route->y * FWL_UNIT) / FWL_UNIT - ends->y;
        for (uint32_t i = part.column; i < part.column + part.columns; i++) {
            const double x =
                (double)(fwl_position(&samples->x, i) - route->x * FWL_UNIT) / FWL_UNIT - ends->x;
            const double along = (x * way[0] + y * way[1]) * per_square;
            const double t = fwl_clamp(along, 0, 1);
            const double square = fwl_squared(x - t * way[0]) + fwl_squared(y - t * way[1]);
            if (square >= reach_square) {
                continue;
            }
            const float distance = (float)fwl_max(sqrt(square) - half_width, 0);
            const size_t at = (size_t)j * samples->stride + i;
            // Types come in their order, so of two that share a way the first shows.
            if (distance < block->distances.values[at]) {
                block->distances.values[at] = distance;
                block->nearest.values[at] = (float)job->road;
            }
            if (distance < FWL_ROAD_REACH && !route->is_bridge[n]) {
                // Past its ends it gives way to the next piece, whose height differs by the grade.
                const double slack = slack_at(distance) + fabs(along - t) * most_rise;
                const double height =
                    ends[0].height + t * ((double)ends[1].height - ends[0].height);
                block->lowest.values[at] = (float)fwl_max(block->lowest.values[at], height - slack);
                block->highest.values[at] =
                    (float)fwl_min(block->highest.values[at], height + slack);
            }
        }
    }
}

static void add_road(void *user, const fwl_road_pair *pair, const fwl_route *route) {
    const road_carving *job = user;
    const fwl_samples *samples = &job->sampler->frame.samples;
    const fwl_road_type *type = &job->roads->plan->types[pair->road];
    const fwl_rectangle near = job->near;
    const fwl_region box = {
        fwl_tile_of(fwl_position(&samples->x, near.column)),
        fwl_tile_of(fwl_y_at(samples, near.column, near.row)),
        fwl_tile_of(fwl_position(&samples->x, near.column + near.columns - 1)) + 1,
        fwl_tile_of(fwl_y_at(samples, near.column, near.row + near.rows - 1)) + 1};
    // No point is further from the last than this, so far ones can be passed by the dozen.
    const int64_t stride = 3 * type->cell / 2;
    for (uint32_t n = 0; n + 1 < route->count; n++) {
        const fwl_region reach = fwl_reach_of_piece(type, route, n);
        const int64_t gap =
            fwl_max_i64(fwl_max_i64(reach.west - box.east, box.west - reach.east),
                        fwl_max_i64(reach.south - box.north, box.south - reach.north));
        fwl_rectangle part = near;
        if (gap > 0) {
            n += (uint32_t)(gap / (stride + 2));
        } else if (fwl_narrow_samples(samples, fwl_region_to_fixed(reach), &part)) {
            if (!job->block->has_roads) {
                clear_block(job->sampler, job->block);
                job->block->has_roads = true;
            }
            add_piece(job, route, n, part);
        }
    }
}

static void add_square(void *user, int64_t column, int64_t row, fwl_rectangle near) {
    road_carving *job = user;
    job->near = near;
    fwl_visit_roads_of_square(job->roads, job->road, column, row, add_road, job);
}

/// A shoulder must not move a structure's own ground.
static void spare_site(void *user, const fwl_site *site, fwl_rectangle part) {
    const road_carving *job = user;
    const fwl_samples *samples = &job->sampler->frame.samples;
    const fwl_region box = site->footprint;
    const double margin = fwl_min(site->type->margin, VERGE) * FWL_UNIT;
    for (uint32_t j = part.row; j < part.row + part.rows; j++) {
        const int64_t y = fwl_y_at(samples, part.column, j);
        for (uint32_t i = part.column; i < part.column + part.columns; i++) {
            const int64_t x = fwl_position(&samples->x, i);
            const double outside = (double)fwl_max_i64(
                fwl_max_i64(box.west * FWL_UNIT - x, x - box.east * FWL_UNIT),
                fwl_max_i64(box.south * FWL_UNIT - y, y - box.north * FWL_UNIT));
            const size_t at = (size_t)j * samples->stride + i;
            float *height = &job->block->heights.values[at];
            const double share = outside <= 0 ? 0 : outside / margin;
            if (share < 1) {
                *height = (float)(job->before[at] + share * ((double)*height - job->before[at]));
            }
        }
    }
}

const float *fwl_carve_roads(fwl_sampler *sampler, const float *before) {
    road_block *block = fwl_sampler_state(sampler, &fwl_roads_layer);
    road_carving job = {sampler, block, .before = before};
    block->has_roads = false;
    if (sampler->is_sketch || sampler->finest_detail > COARSEST_STEP) {
        return before;
    }
    job.roads = fwl_roads_of(sampler->context);
    for (; job.road < job.roads->plan->count; job.road++) {
        fwl_visit_cells(&sampler->frame.samples, job.roads->plan->types[job.road].square * FWL_UNIT,
                        0, add_square, &job);
    }
    if (!block->has_roads) {
        return before;
    }
    float *heights = block->heights.values;
    for (uint32_t i = 0; i < sampler->frame.count; i++) {
        const double lowest = block->lowest.values[i];
        const double highest = block->highest.values[i];
        // Where two roads disagree, the ground lies between them.
        heights[i] = (float)(lowest > highest ? (lowest + highest) / 2
                                              : fwl_clamp(before[i], lowest, highest));
    }
    fwl_keep_banks(sampler, heights, heights);
    for (uint32_t i = 0; i < sampler->frame.count; i++) {
        heights[i] = block->distances.values[i] < FWL_ROAD_REACH ? heights[i] : before[i];
    }
    fwl_visit_sites(fwl_sites_of(sampler->context), sampler, false, spare_site, &job);
    return heights;
}

static road_block *carved_block(fwl_sampler *sampler) {
    fwl_run_through(sampler, FWL_HEIGHTS, &fwl_roads_layer);
    return fwl_sampler_state(sampler, &fwl_roads_layer);
}

const float *fwl_block_road_distance(fwl_sampler *sampler, uint32_t unused) {
    road_block *block = carved_block(sampler);
    (void)unused;
    if (!block->has_roads) {
        sampler->world->kernels->fill(FWL_ROAD_REACH, sampler->frame.count,
                                      block->distances.values);
    }
    return block->distances.values;
}

bool fwl_block_road_cover(fwl_sampler *sampler, uint32_t road, float *shares) {
    const road_block *block = carved_block(sampler);
    if (!block->has_roads) {
        return false;
    }
    sampler->world->kernels->fill(0, sampler->frame.count, shares);
    // Wider on a coarse grid, where it would otherwise fall between the samples.
    const double edge = fwl_max(1, 0.6 * sampler->finest_detail);
    const float *water = fwl_block_water(sampler);
    for (uint32_t i = 0; i < sampler->frame.count; i++) {
        if (block->nearest.values[i] == (float)road && water[i] == 0) {
            shares[i] = (float)fwl_max(1 - block->distances.values[i] / edge, 0);
        }
    }
    return true;
}

void fwl_draw_roads(fwl_sampler *sampler, fwl_tiling *tiling) {
    const road_block *block = tiling->level == 0 ? carved_block(sampler) : NULL;
    const fwl_road_plan *plan = fwl_plan_of(sampler->world->recipe, &fwl_roads_layer);
    for (uint32_t i = 0; block && block->has_roads && i < sampler->frame.count; i++) {
        // In a structure's margin too, but not over what it has built.
        if (block->distances.values[i] == 0 &&
            tiling->tiles.values[i] == tiling->floors.values[i]) {
            tiling->tiles.values[i] = tiling->floors.values[i] =
                plan->types[(int32_t)block->nearest.values[i]].tile;
        }
        tiling->is_free[i] &= block->distances.values[i] >= VERGE;
    }
}

/// A road lies at most its earthworks over the ground at its points, which are under two cells
/// apart.
double fwl_roads_ceiling(fwl_context *context, fwl_region region) {
    const fwl_road_plan *plan = fwl_plan_of(context->world->recipe, &fwl_roads_layer);
    int64_t reach = 0;
    for (uint32_t n = 0; n < plan->count; n++) {
        reach = fwl_max_i64(reach, (int64_t)plan->types[n].width + 2 * plan->types[n].cell);
    }
    return fwl_ceiling_before(context, &fwl_roads_layer,
                              fwl_grow_region(region, reach + FWL_ROAD_REACH)) +
           FWL_MOST_EARTHWORKS + 0x1p-3;
}
