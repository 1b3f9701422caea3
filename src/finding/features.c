// Structures and resources as features: their ids, and those in a region.
#include "finding/features.h"

#include "finding/rivers.h"

// An id's high word is x, then the top of the name's tag. Its low word is y, the rest of the tag,
// and the level.
enum { PLACE_SHIFT = 22, LEVEL_BITS = 6, LOW_TAG_BITS = PLACE_SHIFT - LEVEL_BITS };
#define PLACE_BIAS (INT64_C(1) << 41)

static uint64_t low_bits(uint64_t value, int count) {
    return value & ((UINT64_C(1) << count) - 1);
}

fwl_id fwl_make_id(uint64_t stream, int64_t x, int64_t y, uint32_t level) {
    const uint64_t tag = fwl_tag_of(stream);
    return (fwl_id){(uint64_t)(x + PLACE_BIAS) << PLACE_SHIFT | tag >> LOW_TAG_BITS,
                    (uint64_t)(y + PLACE_BIAS) << PLACE_SHIFT |
                        low_bits(tag, LOW_TAG_BITS) << LEVEL_BITS | level};
}

fwl_id_parts fwl_split_id(fwl_id id) {
    return (fwl_id_parts){low_bits(id.high, PLACE_SHIFT) << LOW_TAG_BITS |
                              low_bits(id.low >> LEVEL_BITS, LOW_TAG_BITS),
                          (int64_t)(id.high >> PLACE_SHIFT) - PLACE_BIAS,
                          (int64_t)(id.low >> PLACE_SHIFT) - PLACE_BIAS,
                          (uint32_t)low_bits(id.low, LEVEL_BITS)};
}

fwl_feature fwl_site_feature(const fwl_world *world, const fwl_site *site) {
    const fwl_structure *structure = fwl_structure_of(world, site);
    const fwl_region box = site->footprint;
    fwl_dice dice = fwl_site_dice(site, FWL_SITE_LOOK, 0);
    return (fwl_feature){.size = sizeof(fwl_feature),
                         .kind = FWL_KIND_STRUCTURE,
                         .index = site->structure,
                         .id = fwl_make_id(structure->stream, site->x, site->y, 0),
                         .x = (double)site->x,
                         .y = (double)site->y,
                         .bounds = {(double)box.west, (double)box.south,
                                    (double)(box.east - box.west), (double)(box.north - box.south)},
                         .height = site->pad.height,
                         .scale = 1,
                         .variant =
                             (uint32_t)fwl_roll_whole(&dice, 0, (int32_t)structure->variants - 1)};
}

/// Draw `n` of the four that a hash holds.
static double draw_from(uint64_t hash, int n, fwl_interval range) {
    return range.low + (range.high - range.low) * ((int32_t)(hash >> 16 * n & 0xFFFF) * 0x1p-16);
}

fwl_feature fwl_draw_resource(const fwl_world *world, uint32_t index, int64_t x, int64_t y,
                              uint32_t level) {
    const fwl_resource *resource = &world->recipe->content.resources[index];
    const fwl_id id = fwl_make_id(resource->stream, x, y, level);
    const uint64_t hash = fwl_hash(fwl_hash(world->stream, id.high), id.low);
    return (fwl_feature){.size = sizeof(fwl_feature),
                         .kind = FWL_KIND_RESOURCE,
                         .index = index,
                         .level = level,
                         .id = id,
                         .x = (double)x,
                         .y = (double)y,
                         .bounds = {(double)x, (double)y, 1, 1},
                         .depth = (float)draw_from(hash, 0, resource->depth),
                         .rotation = (float)draw_from(hash, 1, (fwl_interval){0, 360}),
                         .scale = (float)draw_from(hash, 2, resource->scale),
                         .variant = (uint32_t)((hash >> 48) * resource->variants >> 16)};
}

fwl_feature fwl_resource_feature(fwl_context *context, const fwl_find *find) {
    fwl_feature feature = fwl_draw_resource(context->world, find->placed.resource, find->x, find->y,
                                            context->tiling->level);
    feature.height = fwl_block_height(&context->terrain)[find->placed.index];
    return feature;
}

static void visit_block(fwl_context *context, int64_t west, int64_t south, uint32_t level,
                        fwl_find_visitor *visit, void *user) {
    const fwl_tiling *tiling = fwl_tile_block(context, level);
    const uint32_t stride = context->terrain.frame.samples.stride;
    const uint32_t margin = context->terrain.margin;
    for (uint32_t n = 0; n < tiling->placed_count; n++) {
        const fwl_placed placed = tiling->placed[n];
        visit(user, &(fwl_find){placed, west + placed.index % stride - margin,
                                south + placed.index / stride - margin});
    }
}

/// A game often asks for a chunk's features right after its tiles.
static bool is_open_already(const fwl_terrain *terrain, fwl_region region) {
    fwl_tile_box box;
    return terrain->has.tiles && terrain->finest_detail == 0 && fwl_block_box(terrain, &box) &&
           box.x == region.west && box.y == region.south && box.x + box.columns == region.east &&
           box.y + box.rows == region.north;
}

static void visit_chunk(fwl_context *context, fwl_region chunk, uint32_t level,
                        fwl_find_visitor *visit, void *user) {
    const bool is_open = is_open_already(&context->terrain, chunk);
    fwl_sweep sweep =
        fwl_sweep_tiles(&context->terrain, chunk, context->world->recipe->content.tiles_need_slope);
    if (is_open && sweep.side >= sweep.grid.columns && sweep.side >= sweep.grid.rows) {
        visit_block(context, chunk.west, chunk.south, level, visit, user);
        return;
    }
    while (fwl_next_block(&sweep)) {
        visit_block(context, chunk.west + sweep.block.column, chunk.south + sweep.block.row, level,
                    visit, user);
    }
}

void fwl_visit_resources(fwl_context *context, fwl_region region, uint32_t level, fwl_watch *watch,
                         fwl_find_visitor *visit, void *user) {
    if (context->world->recipe->content.resource_names.count == 0) {
        return;
    }
    for (int64_t y = region.south; y < region.north; y += FWL_BLOCK_SIDE) {
        const double progress = (double)(y - region.south) / (double)(region.north - region.south);
        for (int64_t x = region.west; x < region.east; x += FWL_BLOCK_SIDE) {
            if (!fwl_may_go_on(watch, progress)) {
                return;
            }
            const fwl_region chunk = {x, y, fwl_min_i64(x + FWL_BLOCK_SIDE, region.east),
                                      fwl_min_i64(y + FWL_BLOCK_SIDE, region.north)};
            visit_chunk(context, chunk, level, visit, user);
        }
    }
}

typedef struct listing {
    fwl_context *context;
    fwl_list *list;
} listing;

static void list_resource(void *user, const fwl_find *find) {
    const listing *job = user;
    const fwl_feature feature = fwl_resource_feature(job->context, find);
    fwl_append(job->list, &feature, sizeof feature);
}

static void list_reach(void *list, const fwl_feature *reach) {
    fwl_append(list, reach, sizeof *reach);
}

static void list_structures(const listing *job, fwl_region region, bool anchored,
                            fwl_watch *watch) {
    fwl_sites *sites = &job->context->sites;
    const uint32_t count = sites->world->recipe->content.structure_names.count;
    for (uint32_t n = 0; n < count; n++) {
        fwl_site_walk walk = fwl_walk_sites(sites, n, region);
        while (fwl_next_cell(&walk) &&
               fwl_may_go_on(watch, (n + fwl_walk_progress(&walk)) / count)) {
            const fwl_site *site = &walk.site;
            if (walk.has_site &&
                (anchored ? fwl_region_holds(region, site->x, site->y)
                          : fwl_regions_overlap(region, site->footprint)) &&
                fwl_site_stands(sites, &walk.site)) {
                const fwl_feature feature = fwl_site_feature(sites->world, site);
                fwl_append(job->list, &feature, sizeof feature);
            }
        }
    }
}

static int64_t round_up(double value) {
    return -(int64_t)floor(-value);
}

void fwl_list_area(fwl_context *context, const fwl_area *area, fwl_watch *watch, fwl_list *list) {
    const bool anchored = area->flags & FWL_AREA_ANCHORED;
    const fwl_region region = {anchored ? round_up(area->x) : (int64_t)floor(area->x),
                               anchored ? round_up(area->y) : (int64_t)floor(area->y),
                               round_up(area->x + area->width), round_up(area->y + area->height)};
    if (area->width == 0 || area->height == 0 || region.west == region.east ||
        region.south == region.north) {
        return;
    }
    listing job = {context, list};
    if (area->kind == FWL_KIND_RIVER && area->level == 0) {
        fwl_visit_reaches(context, region, anchored, watch, list_reach, list);
    }
    if ((area->kind == 0 || area->kind == FWL_KIND_STRUCTURE) && area->level == 0) {
        // Beside resources, structures take no time to speak of.
        watch->share = area->kind == FWL_KIND_STRUCTURE;
        list_structures(&job, region, anchored, watch);
    }
    if (area->kind == 0 || area->kind == FWL_KIND_RESOURCE) {
        watch->share = 1;
        fwl_visit_resources(context, region, area->level, watch, list_resource, &job);
    }
}
