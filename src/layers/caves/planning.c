// What the steps of planning a system share: the ground over it, and adding capsules.
#include "layers/caves/planning.h"

#include "layers/clearings/layer.h"
#include "pipeline/channels.h"

/// Under water and all that is built, the cover is this many times as thick.
#define SAFE_COVER 2.5

void fwl_sample_cave_ground(fwl_cave_planning *job) {
    fwl_sampler *sampler = job->sampler;
    job->side = job->plan->spacing / FWL_CAVE_STEP + 2;
    const fwl_grid grid = {.x = (double)job->origin[0],
                           .y = (double)job->origin[1],
                           .step = FWL_CAVE_STEP,
                           .columns = job->side,
                           .rows = job->side};
    fwl_sweep sweep = fwl_start_sweep(
        sampler, &grid, sampler->world->recipe->tiles_need_slope ? FWL_SWEEP_SLOPED : 0);
    while (fwl_next_block(&sweep)) {
        const bool *is_free = fwl_block_tiles(sampler)->is_free;
        const float *heights = fwl_block_height(sampler);
        const float *water = fwl_block_water(sampler);
        for (uint32_t j = 0; j < sweep.block.rows; j++) {
            const uint32_t from = fwl_value_index(sampler, 0, j);
            const uint32_t to = (sweep.block.row + j) * job->side + sweep.block.column;
            for (uint32_t i = 0; i < sweep.block.columns; i++) {
                job->heights[to + i] = heights[from + i];
                job->is_clear[to + i] = is_free[from + i] && water[from + i] == 0;
            }
        }
    }
}

/// The node at or before a coordinate, of which the next is on the lattice too.
static uint32_t node_before(const fwl_cave_planning *job, double coordinate) {
    return (uint32_t)fwl_clamp(coordinate / FWL_CAVE_STEP, 0, job->side - 2);
}

double fwl_ground_over(const fwl_cave_planning *job, fwl_vector at) {
    const uint32_t column = node_before(job, at.x);
    const uint32_t row = node_before(job, at.y);
    const double east = fwl_clamp(at.x / FWL_CAVE_STEP - column, 0, 1);
    const double north = fwl_clamp(at.y / FWL_CAVE_STEP - row, 0, 1);
    const float *lower = &job->heights[row * job->side + column];
    const float *upper = lower + job->side;
    return (1 - north) * ((1 - east) * lower[0] + east * lower[1]) +
           north * ((1 - east) * upper[0] + east * upper[1]);
}

bool fwl_is_covered(const fwl_cave_planning *job, fwl_cave_node node, double flattening) {
    const double radius = fwl_outer_radius(node.radius);
    const uint32_t last_column = node_before(job, node.at.x + radius) + 1;
    const uint32_t last_row = node_before(job, node.at.y + radius) + 1;
    for (uint32_t row = node_before(job, node.at.y - radius); row <= last_row; row++) {
        for (uint32_t column = node_before(job, node.at.x - radius); column <= last_column;
             column++) {
            const uint32_t at = row * job->side + column;
            const double away = fwl_length_of((double)column * FWL_CAVE_STEP - node.at.x,
                                              (double)row * FWL_CAVE_STEP - node.at.y);
            const double square =
                fwl_squared(radius) - fwl_squared(fwl_max(away - FWL_CAVE_STEP, 0));
            const double cover = job->plan->cover * (job->is_clear[at] ? 1 : SAFE_COVER);
            if (square > 0 && node.z + sqrt(square) / flattening > job->heights[at] - cover) {
                return false;
            }
        }
    }
    return true;
}

bool fwl_claim_ground(fwl_cave_planning *job, fwl_region region) {
    fwl_sampler *sampler = job->sampler;
    double lowest = job->lowest_rim;
    region = fwl_move_region(region, job->origin[0], job->origin[1]);
    if (fwl_is_kept_clear(sampler->context, region)) {
        return false;
    }
    for (fwl_sweep sweep =
             fwl_sweep_tiles(sampler, region, sampler->world->recipe->tiles_need_slope);
         fwl_next_block(&sweep);) {
        const bool *is_free = fwl_block_tiles(sampler)->is_free;
        const float *heights = fwl_block_height(sampler);
        const float *water = fwl_block_water(sampler);
        for (uint32_t j = 0; j < sweep.block.rows; j++) {
            const uint32_t first = fwl_value_index(sampler, 0, j);
            for (uint32_t i = first; i < first + sweep.block.columns; i++) {
                if (!is_free[i] || water[i] > 0) {
                    return false;
                }
                lowest = fwl_min(lowest, heights[i]);
            }
        }
    }
    job->lowest_rim = lowest;
    return true;
}

static void open_tile_over(fwl_cave_planning *job, fwl_vector at, bool is_sloped) {
    const fwl_region tile =
        fwl_tile_region(job->origin[0] + (int64_t)at.x, job->origin[1] + (int64_t)at.y);
    fwl_sweep sweep = fwl_sweep_tiles(job->sampler, tile, is_sloped);
    fwl_next_block(&sweep);
}

double fwl_exact_ground(fwl_cave_planning *job, fwl_vector at) {
    open_tile_over(job, at, false);
    return fwl_block_height(job->sampler)[0];
}

double fwl_amount_at(fwl_cave_planning *job, fwl_cave_part part, fwl_cave_node node) {
    fwl_sampler *sampler = job->sampler;
    const fwl_tape *rule = &job->plan->parts[part].amount;
    open_tile_over(job, node.at, fwl_rule_needs_slope(sampler->world->recipe, rule));
    fwl_open_slice(sampler,
                   fwl_to_fixed(fwl_clamp(node.z, -FWL_MAX_COORDINATE, FWL_MAX_COORDINATE)));
    return fwl_run_rule(sampler, rule)[fwl_value_index(sampler, 0, 0)];
}

bool fwl_is_wanted(fwl_cave_planning *job, fwl_cave_part part, fwl_cave_node node) {
    const double amount = fwl_amount_at(job, part, node);
    return fwl_random_chance(&job->rng, amount);
}

double fwl_draw_radius(fwl_cave_planning *job, fwl_cave_part part) {
    return fwl_random(&job->rng, job->plan->parts[part].radius.low,
                      job->plan->parts[part].radius.high);
}

fwl_vector fwl_heading(double turns) {
    fwl_vector way;
    fwl_turn(turns, &way.y, &way.x);
    return way;
}

double fwl_flattening_of(fwl_cave_part part) {
    return part == FWL_CAVERN ? 1.5 : part == FWL_OVERHANG ? 1.8 : 1;
}

static float to_whole_fixed(double coordinate) {
    return (float)fwl_to_fixed(coordinate) / FWL_UNIT;
}

bool fwl_add_capsule(fwl_cave_planning *job, fwl_cave_part part, fwl_cave_node from,
                     fwl_cave_node to) {
    fwl_cave_system *system = job->system;
    // First, since a capsule's box grows with its height, and must fit in integers.
    if (!(fabs(from.z) < FWL_MAX_COORDINATE && fabs(to.z) < FWL_MAX_COORDINATE)) {
        return false;
    }
    const fwl_capsule capsule = {
        .start = {to_whole_fixed(from.at.x), to_whole_fixed(from.at.y), (float)from.z},
        .way = {(float)(to.at.x - from.at.x), (float)(to.at.y - from.at.y), (float)(to.z - from.z)},
        .radius = (float)from.radius,
        .widening = (float)(to.radius - from.radius),
        .flattening = (float)fwl_flattening_of(part),
        .floor = part == FWL_SHAFT ? FWL_WIDEST_CAVE_SPACING : (float)FWL_AXIS_HEIGHT,
        .dripstone = part == FWL_CAVERN ? 1.0F : 0,
        .cover = (float)(part <= FWL_ARCH ? -FWL_LIMIT : job->plan->cover)};
    const fwl_region region = fwl_capsule_box(&capsule, FWL_MAX_DENSITY).region;
    const bool fits = system->capsule_count < FWL_MOST_CAPSULES && region.west >= 0 &&
                      region.south >= 0 && region.east <= job->plan->spacing &&
                      region.north <= job->plan->spacing;
    if (fits) {
        system->capsules[system->capsule_count++] = capsule;
    }
    return fits;
}
