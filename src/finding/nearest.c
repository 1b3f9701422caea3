// Searching square rings of cells outwards, until no cell is nearer than the best find.
#include "finding/nearest.h"

#include "finding/ring.h"
#include "finding/rivers.h"

bool fwl_find_target(const fwl_recipe *recipe, const char *name, fwl_speller *speller,
                     fwl_target *target) {
    static const fwl_kind kinds[] = {FWL_KIND_BIOME, FWL_KIND_STRUCTURE, FWL_KIND_RESOURCE,
                                     FWL_KIND_RIVER};
    const fwl_names *const lists[] = {&recipe->biome_names, &recipe->content.structure_names,
                                      &recipe->content.resource_names,
                                      &recipe->content.river_names};
    for (size_t n = 0; n < sizeof kinds / sizeof *kinds; n++) {
        *target = (fwl_target){kinds[n], fwl_names_find(lists[n], name)};
        if (target->index != FWL_NOT_FOUND) {
            return true;
        }
        fwl_names_offer(lists[n], speller);
    }
    return false;
}

static double square_to(const fwl_hunt *hunt, double x, double y) {
    return (x - hunt->x) * (x - hunt->x) + (y - hunt->y) * (y - hunt->y);
}

static bool may_hold_better(const fwl_hunt *hunt, fwl_region region) {
    return square_to(hunt, fwl_clamp(hunt->x, (double)region.west, (double)region.east - 1),
                     fwl_clamp(hunt->y, (double)region.south, (double)region.north - 1)) <=
           hunt->square;
}

static bool is_better(const fwl_hunt *hunt, int64_t whole_x, int64_t whole_y) {
    const double x = (double)whole_x;
    const double y = (double)whole_y;
    const double square = square_to(hunt, x, y);
    if (square != hunt->square || !hunt->is_found) {
        return square <= hunt->square;
    }
    return y != hunt->found.y ? y < hunt->found.y : x < hunt->found.x;
}

static void take(fwl_hunt *hunt, fwl_feature feature) {
    hunt->is_found = true;
    hunt->square = square_to(hunt, feature.x, feature.y);
    hunt->found = feature;
}

static void search_for_structure(fwl_hunt *hunt, int64_t column, int64_t row) {
    fwl_sites *sites = &hunt->context->sites;
    const fwl_site *except = hunt->except;
    fwl_site site;
    if (fwl_site_in_cell(sites, hunt->target.index, column, row, &site) &&
        is_better(hunt, site.x, site.y) &&
        !(except && except->x == site.x && except->y == site.y) && fwl_site_stands(sites, &site)) {
        take(hunt, fwl_site_feature(sites->world, &site));
    }
}

static void search_for_biome(fwl_hunt *hunt, fwl_region cell) {
    fwl_terrain *terrain = &hunt->context->terrain;
    const uint32_t biome = hunt->target.index;
    for (fwl_sweep sweep = fwl_sweep_tiles(terrain, cell, false); fwl_next_block(&sweep);) {
        if (biome >= terrain->world->recipe->biome_count && !fwl_overlay_may_lie(terrain, biome)) {
            continue;
        }
        const float *biomes = fwl_block_biomes(terrain);
        const fwl_interval extent = terrain->world->kernels->extent(biomes, terrain->frame.count);
        for (uint32_t j = 0; extent.low <= biome && biome <= extent.high && j < sweep.block.rows;
             j++) {
            const int64_t y = cell.south + sweep.block.row + j;
            for (uint32_t i = 0; i < sweep.block.columns; i++) {
                const int64_t x = cell.west + sweep.block.column + i;
                if (biomes[fwl_value_index(terrain, i, j)] == (float)biome &&
                    is_better(hunt, x, y)) {
                    take(hunt, (fwl_feature){.x = (double)x, .y = (double)y});
                }
            }
        }
    }
}

static bool meets_mine(fwl_sites *sites, fwl_region cell) {
    const fwl_underground *underground = &sites->world->recipe->content.underground;
    for (fwl_site_walk walk = fwl_walk_sites(sites, underground->entrance, cell);
         fwl_next_cell(&walk);) {
        if (walk.has_site && fwl_regions_overlap(fwl_mine_region(sites->world, &walk.site), cell) &&
            fwl_site_stands(sites, &walk.site)) {
            return true;
        }
    }
    return false;
}

/// Rules a cell out without its terrain, if the resource is only in overlays or has no hit there.
static bool may_hold_resource(const fwl_hunt *hunt, fwl_region cell) {
    fwl_context *context = hunt->context;
    const fwl_recipe *recipe = context->world->recipe;
    const fwl_resource *resource = &recipe->content.resources[hunt->target.index];
    if (hunt->level > 0 && !meets_mine(&context->sites, cell)) {
        return false;
    }
    float densest = 0;
    for (fwl_sweep sweep = fwl_sweep_tiles(&context->terrain, cell, false);
         fwl_next_block(&sweep);) {
        for (uint32_t n = 0; n < recipe->biome_names.count; n++) {
            if (resource->densities[n] > densest &&
                (n < recipe->biome_count || fwl_overlay_may_lie(&context->terrain, n))) {
                densest = resource->densities[n];
            }
        }
    }
    const fwl_tile_box box = {cell.west, cell.south, FWL_BLOCK_SIDE, FWL_BLOCK_SIDE};
    const uint64_t stream = fwl_resource_stream(context->world, resource, hunt->level);
    return densest > 0 && fwl_scatter(&resource->pattern, stream, box, densest, NULL) > 0;
}

static void consider_resource(void *user, const fwl_find *find) {
    fwl_hunt *hunt = user;
    if (find->placed.resource == hunt->target.index && is_better(hunt, find->x, find->y)) {
        take(hunt, fwl_resource_feature(hunt->context, find));
    }
}

static void consider_reach(void *hunt, const fwl_feature *reach) {
    if (is_better(hunt, (int64_t)reach->x, (int64_t)reach->y)) {
        take(hunt, *reach);
    }
}

static void search_cell(fwl_hunt *hunt, int64_t side, int64_t column, int64_t row) {
    const fwl_region world = FWL_WHOLE_WORLD;
    const fwl_region cell = {
        fwl_max_i64(column * side, world.west), fwl_max_i64(row * side, world.south),
        fwl_min_i64((column + 1) * side, world.east), fwl_min_i64((row + 1) * side, world.north)};
    if (cell.west >= cell.east || cell.south >= cell.north || !may_hold_better(hunt, cell)) {
        return;
    }
    if (hunt->target.kind == FWL_KIND_STRUCTURE) {
        search_for_structure(hunt, column, row);
    } else if (hunt->target.kind == FWL_KIND_BIOME) {
        search_for_biome(hunt, cell);
    } else if (hunt->target.kind == FWL_KIND_RIVER) {
        fwl_visit_reaches(hunt->context, cell, true, &(fwl_watch){0}, consider_reach, hunt);
    } else if (may_hold_resource(hunt, cell)) {
        fwl_visit_resources(hunt->context, cell, hunt->level, &(fwl_watch){0}, consider_resource,
                            hunt);
    }
}

static void search_rings(fwl_hunt *hunt, int64_t side) {
    const int64_t column = fwl_floor_divide((int64_t)floor(hunt->x), side);
    const int64_t row = fwl_floor_divide((int64_t)floor(hunt->y), side);
    search_cell(hunt, side, column, row);
    for (int64_t ring = 1;; ring++) {
        const double nearest = (double)((ring - 1) * side);
        if (nearest * nearest > hunt->square) {
            return;
        }
        const double progress = nearest * nearest / fwl_max(hunt->reach * hunt->reach, 1);
        for (int64_t n = -ring; n < ring; n++) {
            if (!fwl_may_go_on(hunt->watch, progress)) {
                return;
            }
            search_cell(hunt, side, column + n, row - ring);
            search_cell(hunt, side, column + ring, row + n);
            search_cell(hunt, side, column - n, row + ring);
            search_cell(hunt, side, column - ring, row - n);
        }
    }
}

static fwl_feature place_feature(fwl_context *context, fwl_target target, double x, double y) {
    const fwl_grid grid = {.x = x, .y = y, .step = 1, .columns = 1, .rows = 1};
    fwl_sweep sweep = fwl_start_sweep(&context->terrain, &grid, 0);
    fwl_next_block(&sweep);
    return (fwl_feature){.size = sizeof(fwl_feature),
                         .kind = target.kind,
                         .index = target.index,
                         .x = x,
                         .y = y,
                         .bounds = {x, y, 1, 1},
                         .height = fwl_block_height(&context->terrain)[0],
                         .scale = 1};
}

bool fwl_locate_spawn(fwl_context *context, fwl_watch *watch, fwl_feature *found) {
    const fwl_target target = {FWL_KIND_SPAWN, 0};
    if (context->surface) {
        fwl_hunt hunt = {
            .context = context, .watch = watch, .target = target, .reach = FWL_SPAWN_REACH};
        // The search is no part of the progress of what follows it.
        const double share = watch->share;
        watch->share = 0;
        context->spawn_search.stage = FWL_SPAWN_UNSAFE;
        const bool is_found = fwl_hunt_on_ring(&hunt);
        watch->share = share;
        *found = hunt.found;
        return is_found && !watch->is_cancelled;
    }
    const fwl_spawn *spawn = &context->sites.spawn;
    if (!fwl_find_spawn(context, watch) || !spawn->exists) {
        return false;
    }
    *found = place_feature(context, target, (double)spawn->x, (double)spawn->y);
    return true;
}

bool fwl_hunt_nearest(fwl_hunt *hunt) {
    if (hunt->context->surface) {
        return fwl_hunt_on_ring(hunt);
    }
    const fwl_content *content = &hunt->context->world->recipe->content;
    const uint32_t index = hunt->target.index;
    hunt->is_found = false;
    hunt->square = hunt->reach * hunt->reach;
    if (hunt->target.kind == FWL_KIND_RESOURCE) {
        const uint32_t last = fwl_min_u32(hunt->last_level, content->resources[index].last_level);
        hunt->level = fwl_max_u32(hunt->first_level, content->resources[index].first_level);
        for (; hunt->level <= last; hunt->level++) {
            search_rings(hunt, FWL_BLOCK_SIDE);
        }
    } else if (hunt->target.kind == FWL_KIND_BIOME) {
        search_rings(hunt, FWL_BLOCK_SIDE);
        if (hunt->is_found) {
            hunt->found = place_feature(hunt->context, hunt->target, hunt->found.x, hunt->found.y);
        }
    } else if (hunt->target.kind == FWL_KIND_RIVER) {
        search_rings(hunt, FWL_PATCH_SIDE * (int64_t)hunt->context->world->recipe->rivers.spacing);
    } else if (content->structures[index].spacing > 0) {
        search_rings(hunt, content->structures[index].spacing);
    } else {
        search_for_structure(hunt, 0, 0);
    }
    return hunt->is_found;
}
