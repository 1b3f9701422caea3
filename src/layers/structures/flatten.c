// Flattening the ground under structures, and digging their craters.
#include "layers/structures/flatten.h"

#include "layers/structures/layout.h"
#include "pipeline/region_bounds.h"

/// 1 from `low` to `high`, easing to 0 over the margin.
static double strength_along(int64_t position, int64_t low, int64_t high, uint32_t margin) {
    const int64_t outside = fwl_max_i64(low * FWL_UNIT - position, position - high * FWL_UNIT);
    if (outside <= 0) {
        return 1;
    }
    const double t = 1 - (double)outside / (margin * FWL_UNIT);
    return t * t * (3 - 2 * t);
}

static void dig_crater(const fwl_sampler *sampler, float *heights, const fwl_site *site,
                       const fwl_crater *crater, fwl_rectangle part) {
    const fwl_samples *samples = &sampler->frame.samples;
    const double lowest = site->pad.water_height;
    const double depth = fwl_min(crater->depth, fwl_max(site->pad.height - lowest, 0));
    const int64_t x = (site->footprint.west + crater->x) * FWL_UNIT;
    const int64_t y = (site->footprint.south + crater->y) * FWL_UNIT;
    const double radius = crater->radius * FWL_UNIT;
    for (uint32_t j = part.row; j < part.row + part.rows; j++) {
        const double dy = (double)(fwl_y_at(samples, part.column, j) - y) / radius;
        for (uint32_t i = part.column; i < part.column + part.columns; i++) {
            const double dx = (double)(fwl_position(&samples->x, i) - x) / radius;
            const double inside = 1 - (dx * dx + dy * dy);
            float *height = &heights[j * samples->stride + i];
            if (inside > 0) {
                *height = (float)fwl_max(*height - depth * inside * inside, lowest);
            }
        }
    }
}

/// Within the site's own part alone, since other sites keep clear of water and stay flat.
static void let_river_through(fwl_sampler *sampler, float *heights, fwl_rectangle part) {
    float *kept = fwl_edit_plane(sampler, heights, &sampler->planes->rule);
    fwl_keep_banks(sampler, heights, kept);
    for (uint32_t j = part.row; j < part.row + part.rows; j++) {
        const size_t first = (size_t)j * sampler->frame.samples.stride + part.column;
        memcpy(heights + first, kept + first, part.columns * sizeof *heights);
    }
}

typedef struct flattening {
    fwl_sampler *sampler;
    const float *heights;
} flattening;

static void flatten_site(void *user, const fwl_site *site, fwl_rectangle part) {
    flattening *job = user;
    fwl_sampler *sampler = job->sampler;
    const fwl_structure *structure = site->type;
    const fwl_samples *samples = &sampler->frame.samples;
    const fwl_region flat = site->footprint;
    if (structure->habitat.kind != FWL_ON_LAND) {
        return;
    }
    float *heights =
        fwl_edit_plane(sampler, job->heights, fwl_sampler_state(sampler, &fwl_structures_layer));
    job->heights = heights;
    for (uint32_t j = part.row; j < part.row + part.rows; j++) {
        const double along_y = strength_along(fwl_y_at(samples, part.column, j), flat.south,
                                              flat.north, structure->margin);
        for (uint32_t i = part.column; i < part.column + part.columns; i++) {
            const double strength =
                along_y * strength_along(fwl_position(&samples->x, i), flat.west, flat.east,
                                         structure->margin);
            float *height = &heights[j * samples->stride + i];
            *height = (float)(*height * (1 - strength) + site->pad.height * strength);
        }
    }
    for (uint32_t n = 0; n < structure->part_count; n++) {
        fwl_crater crater;
        if (structure->parts[n].depth.high > 0 && fwl_find_crater(structure, site, n, &crater)) {
            dig_crater(sampler, heights, site, &crater, part);
        }
    }
    if (site->pad.has_river) {
        let_river_through(sampler, heights, part);
    }
}

const float *fwl_flatten_block(fwl_sampler *sampler, const float *before) {
    flattening job = {sampler, before};
    fwl_visit_sites(fwl_sites_of(sampler->context), sampler, false, flatten_site, &job);
    return job.heights;
}

static fwl_region enclosing(fwl_region a, fwl_region b) {
    return (fwl_region){fwl_min_i64(a.west, b.west), fwl_min_i64(a.south, b.south),
                        fwl_max_i64(a.east, b.east), fwl_max_i64(a.north, b.north)};
}

/// A pad lies no higher than the sea, or the ground and water on and beside its claim.
double fwl_structures_ceiling(fwl_context *context, fwl_region region) {
    enum { MOST_CELLS = 8 };
    fwl_sites *sites = fwl_sites_of(context);
    fwl_region claimed = region;
    double sea = -FWL_LIMIT;
    for (uint32_t n = 0; n < sites->plan.count; n++) {
        const int64_t spacing = sites->plan.types[n].spacing;
        if (spacing > 0 && fwl_longer_side(region) > MOST_CELLS * spacing) {
            claimed = enclosing(claimed, fwl_grow_region(region, spacing + 1));
            sea = context->world->recipe->info.sea_level;
            continue;
        }
        for (fwl_site_walk walk = fwl_walk_sites(sites, n, region); fwl_next_cell(&walk);) {
            if (walk.has_site && fwl_regions_overlap(walk.site.claim, region)) {
                claimed = enclosing(claimed, fwl_grow_region(walk.site.claim, 1));
                sea = context->world->recipe->info.sea_level;
            }
        }
    }
    return fwl_max(fwl_ceiling_before(context, &fwl_structures_layer, claimed), sea);
}
