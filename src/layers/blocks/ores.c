// Each cube of a lattice may hold one body of an ore: a tapered capsule that lies any way.
#include "layers/blocks/ores.h"

#include "layers/caves/capsules.h"

/// Against its radius: how far its axis can run along x, y or z.
#define LONGEST_BODY 3.0

typedef struct ore_drawing {
    fwl_sampler *sampler;
    const fwl_rock *ore;
    fwl_block_slice *slice;
    int64_t tier; ///< Of the cubes that the slice passes through.
    uint64_t stream;
    int64_t shift[2];
    const float *allowed; ///< The ore's rule, once a body needs it.
} ore_drawing;

double fwl_ore_side(double radius) {
    return (2 + LONGEST_BODY) * radius;
}

/// Its x and y are from the cube's corner.
static fwl_capsule draw_body(const fwl_rock *ore, fwl_rng *rng, int64_t tier) {
    const double radius = fwl_random(rng, ore->radius.low, ore->radius.high);
    fwl_capsule body = {.radius = (float)radius,
                        .flattening = 1,
                        .floor = (float)ore->spacing,
                        .cover = (float)-FWL_LIMIT};
    body.widening = (float)(radius * fwl_random(rng, -0.5, 0));
    for (size_t axis = 0; axis < 3; axis++) {
        // It is never of no length.
        const double way = LONGEST_BODY * radius * fwl_random(rng, axis ? -1 : 0.1, 1);
        const double start =
            fwl_random(rng, radius - fwl_min(way, 0), ore->spacing - radius - fwl_max(way, 0));
        body.way[axis] = (float)way;
        body.start[axis] = (float)((double)fwl_to_fixed(start) / FWL_UNIT +
                                   (axis == 2 ? (double)(tier * ore->spacing) : 0));
    }
    return body;
}

static void draw_cube(void *user, int64_t column, int64_t row, fwl_rectangle part) {
    ore_drawing *job = user;
    fwl_sampler *sampler = job->sampler;
    const fwl_rock *ore = job->ore;
    fwl_rng rng = {.stream = fwl_hash_place(job->stream, column, row)};
    if (!fwl_random_chance(&rng, ore->chance)) {
        return;
    }
    const fwl_capsule body = draw_body(ore, &rng, job->tier);
    const int64_t origin[] = {column * ore->spacing + job->shift[0],
                              row * ore->spacing + job->shift[1]};
    const double z = fwl_slice_z(sampler);
    // It is not roughened.
    const fwl_cave_box box = fwl_capsule_box(&body, body.radius - fwl_outer_radius(body.radius));
    if (!fwl_meets_box(&sampler->frame.samples, origin, box, (fwl_interval){z, z}, &part)) {
        return;
    }
    const float *zeros = job->slice->zeros.values;
    float *distances = job->slice->ore_distances.values;
    const uint32_t stride = sampler->frame.samples.stride;
    job->allowed =
        job->allowed || ore->rule.count == 0 ? job->allowed : fwl_run_rule(sampler, &ore->rule);
    for (uint32_t j = part.row; j < part.row + part.rows; j++) {
        memset(&distances[j * stride + part.column], 0, part.columns * sizeof *distances);
    }
    fwl_carve_capsule(sampler, origin, part,
                      (fwl_capsule_job){.capsule = &body,
                                        .roughness = zeros,
                                        .dripstone = zeros,
                                        .depths = zeros,
                                        .distances = distances});
    for (uint32_t j = part.row; j < part.row + part.rows; j++) {
        for (uint32_t i = j * stride + part.column, end = i + part.columns; i < end; i++) {
            if (distances[i] < 0 && (!job->allowed || job->allowed[i] != 0)) {
                job->slice->blocks.values[i] = ore->tile;
            }
        }
    }
}

void fwl_draw_ore(fwl_sampler *sampler, const fwl_rock *ore, fwl_block_slice *slice) {
    const int64_t spacing = (int64_t)ore->spacing * FWL_UNIT;
    const int64_t tier = fwl_floor_divide(sampler->frame.samples.z, spacing);
    const uint64_t stream = fwl_hash(fwl_hash(sampler->world->stream, ore->stream), (uint64_t)tier);
    // Each tier is shifted its own way, or no ore would lie on the lattice's walls.
    ore_drawing job = {
        sampler, ore,    slice,
        tier,    stream, {(uint32_t)stream % ore->spacing, (uint32_t)(stream >> 32) % ore->spacing},
        NULL};
    fwl_samples shifted = sampler->frame.samples;
    shifted.x.base -= job.shift[0] * FWL_UNIT;
    shifted.y.base -= job.shift[1] * FWL_UNIT;
    fwl_visit_cells(&shifted, spacing, 0, draw_cube, &job);
}
