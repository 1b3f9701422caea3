// Which tries stand. One gives way to any suitable try that outranks it, whether or not that one
// stands itself, so no status depends on a chain of others.
#include "layers/structures/sites.h"

#include "layers/structures/landmarks.h"
#include "layers/structures/ring_sites.h"

/// In fixed point: wider than the world.
#define ONE_CELL (INT64_C(1) << 56)
/// Past this step a structure must span two samples. Testing the sites that one sample falls in
/// would cost far more than the grid.
#define COARSE_STEP 16

static const fwl_topology *topology_of_sites(const fwl_sites *sites) {
    return &sites->context->world->recipe->topology;
}

/// Its altitude depends on the ground, so a try is judged as it is made.
static bool site_in_stretch(fwl_sites *sites, uint32_t structure, int64_t column, fwl_site *site) {
    const fwl_world *world = sites->context->world;
    const int64_t count =
        fwl_cut_ring(topology_of_sites(sites), sites->plan.types[structure].spacing).count;
    if (!fwl_propose_ring_site(world, structure, fwl_wrap(column, count), site)) {
        return false;
    }
    bool is_new = false;
    fwl_site_status *status =
        fwl_fetch_patch(&sites->statuses, structure, site->x, INT64_MAX, &is_new);
    if (is_new) {
        status->suits = fwl_ring_ground_suits(sites->context, site, &status->pad, &status->y);
    }
    if (status->suits) {
        *site = fwl_draw_site(world, structure, site->stream, site->x, status->y);
        site->pad = status->pad;
    }
    return status->suits;
}

bool fwl_site_in_cell(fwl_sites *sites, uint32_t structure, int64_t column, int64_t row,
                      fwl_site *site) {
    const fwl_structure *own = &sites->plan.types[structure];
    if (fwl_is_landmark(own)) {
        return fwl_landmark_site(sites->landmarks, structure, (uint32_t)row, site);
    }
    if (topology_of_sites(sites)->y_is_altitude) {
        return site_in_stretch(sites, structure, column, site);
    }
    if (own->spacing > 0) {
        return fwl_propose_site(sites->context->world, structure, column, row, site);
    }
    int64_t x;
    int64_t y;
    const bool exists = fwl_place_pin(sites->context, own->pin, &x, &y);
    *site = fwl_pin_site(sites->context->world, structure, x, y);
    return exists;
}

fwl_site_walk fwl_walk_sites(fwl_sites *sites, uint32_t structure, fwl_region region) {
    const int64_t spacing = sites->plan.types[structure].spacing;
    fwl_region cells = {0, 0, 1, 1};
    const fwl_topology *topology = topology_of_sites(sites);
    if (topology->y_is_altitude) {
        const fwl_stretches all = fwl_stretches_of(topology, &sites->plan.types[structure]);
        cells.west = fwl_unwrapped_stretch(topology, all, region.west * FWL_UNIT);
        cells.east = fwl_unwrapped_stretch(topology, all, region.east * FWL_UNIT - 1) + 1;
        cells.north = fwl_max_u32(sites->plan.types[structure].landmark.count, 1);
    } else if (spacing > 0) {
        cells = (fwl_region){fwl_floor_divide(region.west, spacing),
                             fwl_floor_divide(region.south, spacing),
                             fwl_floor_divide(region.east - 1, spacing) + 1,
                             fwl_floor_divide(region.north - 1, spacing) + 1};
    } else if (fwl_is_landmark(&sites->plan.types[structure])) {
        fwl_region reach;
        const bool is_reached = fwl_landmark_reach(sites->landmarks, structure, &reach) &&
                                fwl_regions_overlap(reach, region);
        cells.north = is_reached ? sites->plan.types[structure].landmark.count : 0;
    }
    return (fwl_site_walk){.sites = sites,
                           .structure = structure,
                           .cells = cells,
                           .column = cells.west - 1,
                           .row = cells.south};
}

bool fwl_next_cell(fwl_site_walk *walk) {
    if (++walk->column >= walk->cells.east) {
        walk->column = walk->cells.west;
        walk->row++;
    }
    if (walk->row >= walk->cells.north) {
        return false;
    }
    walk->has_site =
        fwl_site_in_cell(walk->sites, walk->structure, walk->column, walk->row, &walk->site);
    const fwl_topology *topology = topology_of_sites(walk->sites);
    if (walk->has_site && topology->y_is_altitude) {
        const int64_t count = fwl_stretches_of(topology, walk->site.type).count;
        walk->lap =
            (double)(fwl_floor_divide(walk->column, count) * topology->circumference) / FWL_UNIT;
    }
    return true;
}

/// @return Valid until the next call.
static fwl_site_status *status_of(fwl_sites *sites, fwl_site *site) {
    FWL_ASSERT(site->type);
    bool is_new = false;
    fwl_site_status *status =
        fwl_fetch_patch(&sites->statuses, site->structure, site->x, site->y, &is_new);
    if (is_new) {
        const bool is_pinned = site->type->spacing == 0;
        const bool suits = topology_of_sites(sites)->y_is_altitude ||
                           ((is_pinned || !fwl_is_kept_clear(sites->context, site->claim)) &&
                            fwl_ground_suits(sites->sampler, site));
        *status = (fwl_site_status){site->pad, site->y, suits, is_pinned || !suits, suits};
    }
    return status;
}

/// Pinned structures and landmarks come first, then the rarer.
static bool outranks(const fwl_structure *a, const fwl_structure *b) {
    return a->spacing == b->spacing ? a->stream > b->stream : a->spacing - 1 > b->spacing - 1;
}

/// On a ring, levelling moves the ground of whole columns, so a site on the surface shares none
/// with another, and buried ones keep under the reach of its ramps.
static fwl_region room_of(const fwl_sites *sites, const fwl_site *site) {
    fwl_region room = site->claim;
    if (topology_of_sites(sites)->y_is_altitude && !fwl_is_buried(site->type)) {
        room.north = INT64_MAX;
    }
    return room;
}

static bool is_crowded_out(fwl_sites *sites, const fwl_site *site) {
    for (uint32_t n = 0; n < sites->plan.count; n++) {
        if (!outranks(&sites->plan.types[n], site->type)) {
            continue;
        }
        for (fwl_site_walk walk = fwl_walk_sites(sites, n, site->claim); fwl_next_cell(&walk);) {
            if (walk.has_site &&
                fwl_regions_overlap(room_of(sites, &walk.site), room_of(sites, site)) &&
                status_of(sites, &walk.site)->suits) {
                return true;
            }
        }
    }
    return false;
}

bool fwl_site_stands(fwl_sites *sites, fwl_site *site) {
    fwl_site_status status = *status_of(sites, site);
    if (!status.is_judged) {
        status.stands = !is_crowded_out(sites, site);
        status.is_judged = true;
        bool is_new = false;
        *(fwl_site_status *)fwl_fetch_patch(&sites->statuses, site->structure, site->x, site->y,
                                            &is_new) = status;
    }
    site->pad = status.pad;
    return status.stands;
}

bool fwl_site_at(fwl_sites *sites, uint32_t structure, int64_t x, int64_t y, fwl_site *site) {
    for (fwl_site_walk walk = fwl_walk_sites(sites, structure, fwl_tile_region(x, y));
         fwl_next_cell(&walk);) {
        if (walk.has_site && walk.site.x == x && walk.site.y == y) {
            *site = walk.site;
            return fwl_site_stands(sites, site);
        }
    }
    return false;
}

typedef struct site_visit {
    fwl_sites *sites;
    const fwl_samples *samples;
    uint32_t structure;
    bool in_mines;
    fwl_site_visitor *visit;
    void *user;
} site_visit;

static void visit_cell(void *user, int64_t column, int64_t row, fwl_rectangle near) {
    const site_visit *job = user;
    fwl_site site;
    if (!fwl_site_in_cell(job->sites, job->structure, column, row, &site)) {
        return;
    }
    const fwl_region fixed =
        fwl_region_to_fixed(job->in_mines ? fwl_mine_region(&site) : site.claim);
    if (fwl_narrow_samples(job->samples, fixed, &near) && fwl_site_stands(job->sites, &site)) {
        job->visit(job->user, &site, near);
    }
}

static void visit_landmarks(void *user, int64_t column, int64_t row, fwl_rectangle near) {
    const site_visit *job = user;
    fwl_region reach;
    if (fwl_landmark_reach(job->sites->landmarks, job->structure, &reach) &&
        fwl_narrow_samples(job->samples, fwl_region_to_fixed(reach), &near)) {
        for (row = 0; row < job->sites->plan.types[job->structure].landmark.count; row++) {
            visit_cell(user, column, row, near);
        }
    }
}

static void visit_type(site_visit *job) {
    const fwl_structure *own = &job->sites->plan.types[job->structure];
    const int64_t spacing = own->spacing > 0 ? (int64_t)own->spacing * FWL_UNIT : ONE_CELL;
    fwl_visit_cells(job->samples, spacing, 0, fwl_is_landmark(own) ? visit_landmarks : visit_cell,
                    job);
}

void fwl_visit_sites_of(fwl_sites *sites, const fwl_sampler *sampler, uint32_t structure,
                        fwl_site_visitor *visit, void *user) {
    visit_type(&(site_visit){sites, &sampler->frame.samples, structure, false, visit, user});
}

void fwl_visit_sites(fwl_sites *sites, const fwl_sampler *sampler, bool in_mines,
                     fwl_site_visitor *visit, void *user) {
    const double narrowest =
        sampler->finest_detail * (sampler->finest_detail > COARSE_STEP ? 2 : 1);
    site_visit job = {sites, &sampler->frame.samples, 0, in_mines, visit, user};
    for (; job.structure < sites->plan.count; job.structure++) {
        const fwl_structure *own = &sites->plan.types[job.structure];
        const double side = in_mines ? 2.0 * own->mine_radius : own->size.high;
        if (!sampler->is_sketch && !own->is_settlement && side >= narrowest &&
            (!in_mines || own->mine_radius > 0)) {
            visit_type(&job);
        }
    }
}
