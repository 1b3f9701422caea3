// The caves in a sampler's open block. Only minima combine capsules, so their order does not
// matter.
#include "layers/caves/carve.h"

#include "layers/caves/capsules.h"
#include "layers/caves/systems.h"

/// Approximate grids with a longer step keep the resources over openings.
#define COARSEST_CLEARING 4

typedef struct cave_slice {
    fwl_plane distances, roughness, dripstone, water_tables;
    uint64_t roughened_slice, dripstone_block, water_block;
} cave_slice;

typedef struct system_visit system_visit;
struct system_visit {
    fwl_sampler *sampler;
    void (*visit)(system_visit *job, fwl_rectangle part);
    fwl_interval z;
    double reach;
    /// For each capsule that is within `reach` of `z` and of some samples.
    void (*meet)(system_visit *job, const fwl_capsule *capsule, fwl_rectangle part);
    uint32_t contents;
    // The system in hand.
    const fwl_cave_system *system;
    int64_t origin[2];
};

void *fwl_cave_slice_create(fwl_sampler *sampler, const void *plan) {
    (void)plan;
    return fwl_arena_take(sampler->arena, 1, sizeof(cave_slice));
}

static const fwl_cave_plan *plan_of(const fwl_sampler *sampler) {
    return fwl_plan_of(sampler->world->recipe, &fwl_caves_layer);
}

static void visit_square(void *user, int64_t column, int64_t row, fwl_rectangle part) {
    system_visit *job = user;
    const fwl_context *context = job->sampler->context;
    job->system = job->sampler->is_sketch ? fwl_empty_cave_system(context)
                                          : fwl_cave_system_at(context, column, row);
    job->origin[0] = column * plan_of(job->sampler)->spacing;
    job->origin[1] = row * plan_of(job->sampler)->spacing;
    job->visit(job, part);
}

static void visit_systems(system_visit *job) {
    fwl_visit_cells(&job->sampler->frame.samples,
                    (int64_t)plan_of(job->sampler)->spacing * FWL_UNIT, 0, visit_square, job);
}

static void visit_capsules(system_visit *job, fwl_rectangle part) {
    const fwl_cave_system *system = job->system;
    const fwl_samples *samples = &job->sampler->frame.samples;
    for (uint32_t first = 0; first < system->capsule_count; first += FWL_CAPSULES_PER_GROUP) {
        fwl_rectangle near = part;
        if (!fwl_meets_box(samples, job->origin, system->groups[first / FWL_CAPSULES_PER_GROUP],
                           job->z, &near)) {
            continue;
        }
        for (uint32_t n = first;
             n < fwl_min_u32(first + FWL_CAPSULES_PER_GROUP, system->capsule_count); n++) {
            fwl_rectangle own = near;
            if (fwl_meets_box(samples, job->origin,
                              fwl_capsule_box(&system->capsules[n], job->reach), job->z, &own)) {
                job->meet(job, &system->capsules[n], own);
            }
        }
    }
}

static void carve_one(system_visit *job, const fwl_capsule *capsule, fwl_rectangle part) {
    fwl_sampler *sampler = job->sampler;
    cave_slice *own = fwl_sampler_state(sampler, &fwl_caves_layer);
    const fwl_noise_tools tools = fwl_tools_of(&sampler->frame);
    const uint64_t stream = fwl_hash(sampler->world->stream, FWL_STREAM_CAVES);
    if (own->roughened_slice != sampler->slice) {
        fwl_sample_noise(&tools, &plan_of(sampler)->roughness, stream, &sampler->frame.samples,
                         own->roughness.values);
        own->roughened_slice = sampler->slice;
    }
    if (own->dripstone_block != sampler->block) {
        fwl_sample_noise(&tools, &plan_of(sampler)->dripstone, ~stream, &sampler->frame.samples,
                         own->dripstone.values);
        own->dripstone_block = sampler->block;
    }
    fwl_carve_capsule(sampler, job->origin, part,
                      (fwl_capsule_job){.capsule = capsule,
                                        .roughness = own->roughness.values,
                                        .dripstone = own->dripstone.values,
                                        .depths = fwl_block_depth(sampler, 0),
                                        .distances = own->distances.values});
}

const float *fwl_cave_distances(fwl_sampler *sampler) {
    cave_slice *own = fwl_sampler_state(sampler, &fwl_caves_layer);
    const double z = fwl_slice_z(sampler);
    sampler->world->kernels->fill(FWL_MAX_DENSITY, sampler->frame.count, own->distances.values);
    visit_systems(
        &(system_visit){sampler, visit_capsules, {z, z}, FWL_MAX_DENSITY, .meet = carve_one});
    return own->distances.values;
}

static void note_capsule(system_visit *job, const fwl_capsule *capsule, fwl_rectangle part) {
    (void)capsule;
    (void)part;
    job->contents |= FWL_MAY_HOLD_CAVES |
                     (job->z.high >= job->system->water_table ? FWL_MAY_HOLD_AIR : 0U) |
                     (job->z.low < job->system->water_table ? FWL_MAY_HOLD_WATER : 0U);
}

uint32_t fwl_classify_caves(fwl_sampler *sampler, fwl_interval z) {
    system_visit job = {sampler, visit_capsules, z, .meet = note_capsule};
    visit_systems(&job);
    return job.contents;
}

static void lay_water_table(system_visit *job, fwl_rectangle part) {
    cave_slice *own = fwl_sampler_state(job->sampler, &fwl_caves_layer);
    for (uint32_t j = part.row; j < part.row + part.rows; j++) {
        for (uint32_t i = part.column; i < part.column + part.columns; i++) {
            own->water_tables.values[j * job->sampler->frame.samples.stride + i] =
                job->system->water_table;
        }
    }
}

const float *fwl_block_water_table(fwl_sampler *sampler, uint32_t unused) {
    cave_slice *own = fwl_sampler_state(sampler, &fwl_caves_layer);
    (void)unused;
    if (own->water_block != sampler->block) {
        visit_systems(&(system_visit){sampler, .visit = lay_water_table});
        own->water_block = sampler->block;
    }
    return own->water_tables.values;
}

static void clear_system(system_visit *job, fwl_rectangle part) {
    const fwl_samples *samples = &job->sampler->frame.samples;
    for (uint32_t n = 0; n < job->system->opening_count; n++) {
        fwl_rectangle own = part;
        const bool is_met =
            fwl_meets_box(samples, job->origin,
                          (fwl_cave_box){.region = job->system->openings[n].bounds}, job->z, &own);
        for (uint32_t j = own.row; is_met && j < own.row + own.rows; j++) {
            memset(&job->sampler->tiling->is_free[j * samples->stride + own.column], false,
                   own.columns);
        }
    }
}

void fwl_clear_openings(fwl_sampler *sampler, fwl_tiling *tiling) {
    if (tiling->level == 0 && sampler->finest_detail <= COARSEST_CLEARING &&
        fwl_count_of(sampler->world->recipe, FWL_KIND_RESOURCE) > 0) {
        visit_systems(&(system_visit){sampler, .visit = clear_system});
    }
}
