// Which tries stand. One gives way to any suitable try that outranks it, whether or not that one
// stands itself, so no verdict depends on a chain of others.
#include "layers/structures/sites.h"

enum { VERDICTS = 1024 };

/// In fixed point: wider than the world.
#define ONE_CELL (INT64_C(1) << 56)

void fwl_sites_create(fwl_sites *sites, fwl_arena *arena, fwl_terrain *probe) {
    const fwl_world *world = probe->world;
    const size_t count = world->recipe->content.structure_names.count > 0 ? VERDICTS : 0;
    *sites = (fwl_sites){.world = world, .probe = probe};
    sites->verdicts = fwl_arena_take(arena, count, sizeof *sites->verdicts);
}

void fwl_set_spawn(fwl_sites *sites, fwl_spawn spawn) {
    sites->spawn = spawn;
    if (sites->world->recipe->content.structure_names.count > 0) {
        memset(sites->verdicts, 0, VERDICTS * sizeof *sites->verdicts);
    }
}

static double gap_to(int64_t at, int64_t low, int64_t end) {
    return (double)fwl_max_i64(fwl_max_i64(low - at, at - (end - 1)), 0);
}

static bool meets_circle(fwl_region region, int64_t x, int64_t y, double radius) {
    const double dx = gap_to(x, region.west, region.east);
    const double dy = gap_to(y, region.south, region.north);
    return dx * dx + dy * dy <= radius * radius;
}

static bool meets_clearing(fwl_sites *sites, fwl_region region, fwl_pin centre, double radius) {
    if (!centre.from_spawn) {
        return meets_circle(region, centre.x, centre.y, radius);
    }
    const fwl_spawn *spawn = &sites->spawn;
    return spawn->exists && meets_circle(region, spawn->x + centre.x, spawn->y + centre.y, radius);
}

bool fwl_is_kept_clear(fwl_sites *sites, fwl_region region) {
    const fwl_content *content = &sites->world->recipe->content;
    for (uint32_t n = 0; n < content->clearing_count; n++) {
        if (meets_clearing(sites, region, content->clearings[n].centre,
                           content->clearings[n].radius)) {
            return true;
        }
    }
    return meets_clearing(sites, region, (fwl_pin){.from_spawn = true}, 0);
}

bool fwl_site_in_cell(fwl_sites *sites, uint32_t structure, int64_t column, int64_t row,
                      fwl_site *site) {
    const fwl_structure *own = &sites->world->recipe->content.structures[structure];
    if (own->spacing > 0) {
        return fwl_propose_site(sites->world, structure, column, row, site);
    }
    const fwl_spawn origin = own->pin.from_spawn ? sites->spawn : (fwl_spawn){.exists = true};
    *site = fwl_pin_site(sites->world, structure, origin.x, origin.y);
    return origin.exists;
}

fwl_site_walk fwl_walk_sites(fwl_sites *sites, uint32_t structure, fwl_region region) {
    const int64_t spacing = sites->world->recipe->content.structures[structure].spacing;
    fwl_region cells = {0, 0, 1, 1};
    if (spacing > 0) {
        cells = (fwl_region){fwl_floor_divide(region.west, spacing),
                             fwl_floor_divide(region.south, spacing),
                             fwl_floor_divide(region.east - 1, spacing) + 1,
                             fwl_floor_divide(region.north - 1, spacing) + 1};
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
    return true;
}

/// @return A slot that any other verdict may take over.
static fwl_verdict *verdict_on(fwl_sites *sites, fwl_site *site) {
    fwl_verdict *verdict = &sites->verdicts[site->stream % VERDICTS];
    if (!verdict->is_known || verdict->x != site->x || verdict->y != site->y ||
        verdict->structure != site->structure) {
        const bool is_pinned = fwl_structure_of(sites->world, site)->spacing == 0;
        const bool suits = (is_pinned || !fwl_is_kept_clear(sites, site->claim)) &&
                           fwl_ground_suits(sites->probe, site);
        *verdict = (fwl_verdict){site->x, site->y, site->structure,     site->pad,
                                 true,    suits,   is_pinned || !suits, suits};
    }
    return verdict;
}

/// Pinned structures come first, then the rarer.
static bool outranks(const fwl_structure *a, const fwl_structure *b) {
    return a->spacing == b->spacing ? a->stream > b->stream : a->spacing - 1 > b->spacing - 1;
}

static bool is_crowded_out(fwl_sites *sites, const fwl_site *site) {
    const fwl_content *content = &sites->world->recipe->content;
    for (uint32_t n = 0; n < content->structure_names.count; n++) {
        if (!outranks(&content->structures[n], &content->structures[site->structure])) {
            continue;
        }
        for (fwl_site_walk walk = fwl_walk_sites(sites, n, site->claim); fwl_next_cell(&walk);) {
            if (walk.has_site && fwl_regions_overlap(walk.site.claim, site->claim) &&
                verdict_on(sites, &walk.site)->suits) {
                return true;
            }
        }
    }
    return false;
}

bool fwl_site_stands(fwl_sites *sites, fwl_site *site) {
    fwl_verdict verdict = *verdict_on(sites, site);
    if (!verdict.is_judged) {
        verdict.stands = !is_crowded_out(sites, site);
        verdict.is_judged = true;
        sites->verdicts[site->stream % VERDICTS] = verdict;
    }
    site->pad = verdict.pad;
    return verdict.stands;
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
    const fwl_region tiles = job->in_mines ? fwl_mine_region(job->sites->world, &site) : site.claim;
    const fwl_region fixed = {tiles.west * FWL_UNIT, tiles.south * FWL_UNIT, tiles.east * FWL_UNIT,
                              tiles.north * FWL_UNIT};
    if (fwl_narrow_samples(job->samples, fixed, &near) && fwl_site_stands(job->sites, &site)) {
        job->visit(job->user, &site, near);
    }
}

void fwl_visit_sites(fwl_sites *sites, const fwl_terrain *terrain, bool in_mines,
                     fwl_site_visitor *visit, void *user) {
    const fwl_content *content = &sites->world->recipe->content;
    site_visit job = {sites, &terrain->frame.samples, 0, in_mines, visit, user};
    for (; job.structure < content->structure_names.count; job.structure++) {
        const fwl_structure *own = &content->structures[job.structure];
        const double side = in_mines ? 2.0 * content->underground.radius : own->size.high;
        if (!terrain->is_sketch && side >= terrain->finest_detail &&
            (!in_mines || job.structure == content->underground.entrance)) {
            const int64_t spacing = own->spacing > 0 ? (int64_t)own->spacing * FWL_UNIT : ONE_CELL;
            fwl_visit_cells(job.samples, spacing, 0, visit_cell, &job);
        }
    }
}
