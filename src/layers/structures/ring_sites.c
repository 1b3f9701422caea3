// Proposing and judging sites on a ring. No claim crosses the end of its stretch, or so the wrap.
#include "layers/structures/ring_sites.h"

#include "layers/ring/rules.h"

/// The layout's bare row, and then its lowest, which replaces the top of the ground.
enum { SUNKEN_ROWS = 2 };

bool fwl_propose_ring_site(const fwl_world *world, uint32_t structure, int64_t stretch,
                           fwl_site *site) {
    const fwl_structure *own = fwl_structure_type(world->recipe, structure);
    const fwl_stretches stretches = fwl_cut_ring(&world->recipe->topology, own->spacing);
    const int64_t west = fwl_stretch_start(stretches, stretch);
    const uint64_t stream = fwl_hash(fwl_hash(world->stream, own->stream), (uint64_t)stretch);
    const fwl_region claim = fwl_draw_site(world, structure, stream, 0, 0).claim;
    const int64_t room = fwl_stretch_start(stretches, stretch + 1) - west - claim.east + claim.west;
    fwl_rng rng = fwl_site_rng(&(fwl_site){.stream = stream}, FWL_SITE_PLACE, 1);
    if (room < 0 || !fwl_random_chance(&rng, own->chance)) {
        return false;
    }
    const int64_t x = west - claim.west + (int64_t)fwl_random(&rng, 0, (double)room + 1);
    *site = fwl_draw_site(world, structure, stream, x, 0);
    return true;
}

static bool holds_along_footprint(fwl_surface *surface, const fwl_ring_samples *claim,
                                  const fwl_structure *structure) {
    bool holds = true;
    for (fwl_run_walk walk = {.surface = surface, .samples = claim};
         holds && structure->where.count > 0 && fwl_next_run(&walk);) {
        fwl_open_ruled_run(&walk);
        const float *values = fwl_run_ring_rule(surface, &structure->where);
        for (uint32_t i = 0, at = walk.first; i < walk.along.run.count; i++, at++) {
            holds &=
                values[i] != 0 || at < structure->margin || at >= claim->count - structure->margin;
        }
    }
    return holds;
}

static int64_t ramp_to(const fwl_site *site, int64_t level, int64_t x, int64_t top) {
    const int64_t outside =
        fwl_max_i64(fwl_max_i64(site->footprint.west - x, x + 1 - site->footprint.east), 0);
    return fwl_clamp_i64(top, level - outside, level + outside);
}

int64_t fwl_levelled_top(const fwl_site *site, int64_t x, int64_t top) {
    return ramp_to(site, site->footprint.south + SUNKEN_ROWS, x, top);
}

/// The ground is dry, little of it must be moved, and the ramps meet it within a step.
static bool can_be_levelled(const fwl_surface *surface, const fwl_site *site, int64_t level) {
    const int64_t width = site->claim.east - site->claim.west;
    bool can = true;
    for (int64_t i = 0; i < width; i++) {
        const int64_t top = fwl_top_of(surface->heights.values[i]);
        const int64_t moved = ramp_to(site, level, site->claim.west + i, top) - top;
        can &= surface->water.values[i] == 0 &&
               fwl_max_i64(moved, -moved) <= 1 + fwl_min_i64(i, width - 1 - i) / 2;
    }
    return can;
}

bool fwl_ring_ground_suits(fwl_context *context, const fwl_site *site, fwl_pad *pad, int64_t *y) {
    const fwl_structure *own = site->type;
    fwl_surface *surface = fwl_surface_of(context);
    const fwl_ring_samples claim = {(uint32_t)(site->claim.east - site->claim.west),
                                    site->claim.west * FWL_UNIT, FWL_UNIT, NULL};
    fwl_read_ring_lines(surface, &claim, true);
    int64_t lowest = INT64_MAX;
    int64_t sum = 0;
    for (uint32_t i = 0; i < claim.count; i++) {
        lowest = fwl_min_i64(lowest, fwl_top_of(surface->heights.values[i]));
        sum += fwl_top_of(surface->heights.values[i]);
    }
    const int64_t level = fwl_floor_divide(sum + claim.count / 2, claim.count);
    fwl_rng rng = fwl_site_rng(site, FWL_SITE_PLACE, 0);
    *y = fwl_is_buried(own) ? lowest - fwl_random_count(&rng, own->depth) - site->footprint.north
                            : level - SUNKEN_ROWS - site->footprint.south;
    *pad = (fwl_pad){.height = (float)level};
    return fabs((double)*y) < FWL_MAX_COORDINATE / 2 &&
           (fwl_is_buried(own) || can_be_levelled(surface, site, level)) &&
           holds_along_footprint(surface, &claim, own);
}
