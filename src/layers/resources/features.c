// Resources as features.
#include "layers/resources/features.h"

#include "layers/mines/layer.h"
#include "layers/resources/place.h"
#include "pipeline/edited.h"
#include "pipeline/nearest.h"
#include "pipeline/region_bounds.h"

/// A resource of the context's open block.
typedef struct found_resource {
    fwl_context *context;
    fwl_placed placed;
    int64_t x, y;
} found_resource;

/// It may not open a block.
typedef void resource_visitor(void *user, const found_resource *found);

/// Draw `n` of the four that a hash holds.
static double draw_from(uint64_t hash, int n, fwl_interval range) {
    return range.low + (range.high - range.low) * ((int32_t)(hash >> 16 * n & 0xFFFF) * 0x1p-16);
}

fwl_feature fwl_draw_resource(const fwl_world *world, uint32_t index, int64_t x, int64_t y,
                              uint32_t level) {
    const fwl_resource *resource = fwl_resource_type(world->recipe, index);
    fwl_feature feature = fwl_feature_at(FWL_KIND_RESOURCE, index, x, y, fwl_tile_region(x, y));
    feature.level = level;
    feature.id = fwl_make_id(resource->stream, x, y, level);
    const uint64_t hash = fwl_hash(fwl_hash(world->stream, feature.id.high), feature.id.low);
    feature.depth = (float)draw_from(hash, 0, resource->depth);
    feature.rotation = (float)draw_from(hash, 1, (fwl_interval){0, 360});
    feature.scale = (float)draw_from(hash, 2, resource->scale);
    feature.variant = (uint32_t)((hash >> 48) * resource->variants >> 16);
    return feature;
}

static fwl_feature feature_of(const found_resource *found) {
    fwl_sampler *sampler = &found->context->sampler;
    fwl_feature feature = fwl_draw_resource(sampler->world, found->placed.resource, found->x,
                                            found->y, sampler->level);
    feature.height = fwl_edited_height(sampler)[found->placed.index];
    return feature;
}

static void visit_block(fwl_context *context, int64_t west, int64_t south, resource_visitor *visit,
                        void *user) {
    fwl_sampler *sampler = &context->sampler;
    const fwl_placements *results = fwl_sampler_state(sampler, &fwl_resources_layer);
    const uint32_t stride = sampler->frame.samples.stride;
    fwl_block_tiles(sampler);
    for (uint32_t n = 0; n < results->count; n++) {
        const fwl_placed placed = results->placed[n];
        visit(user,
              &(found_resource){context, placed, west + placed.index % stride - sampler->margin,
                                south + placed.index / stride - sampler->margin});
    }
}

static void visit_chunk(fwl_context *context, fwl_region chunk, uint32_t level,
                        resource_visitor *visit, void *user) {
    fwl_sampler *sampler = &context->sampler;
    // A game often asks for a chunk's features right after its tiles.
    fwl_region open;
    const bool is_open = sampler->has_tiles && sampler->finest_detail == 0 &&
                         fwl_block_region(sampler, &open) &&
                         memcmp(&open, &chunk, sizeof open) == 0;
    fwl_sweep sweep = fwl_sweep_tiles(sampler, chunk, context->world->recipe->tiles_need_slope);
    sampler->level = level;
    if (is_open && sweep.side >= sweep.grid.columns && sweep.side >= sweep.grid.rows) {
        visit_block(context, chunk.west, chunk.south, visit, user);
        return;
    }
    while (fwl_next_block(&sweep)) {
        visit_block(context, chunk.west + sweep.block.column, chunk.south + sweep.block.row, visit,
                    user);
    }
}

static void visit_region(fwl_context *context, fwl_region region, uint32_t level,
                         fwl_monitor *monitor, resource_visitor *visit, void *user) {
    for (int64_t y = region.south; y < region.north; y += FWL_BLOCK_SIDE) {
        const double progress = (double)(y - region.south) / (double)(region.north - region.south);
        for (int64_t x = region.west; x < region.east; x += FWL_BLOCK_SIDE) {
            if (!fwl_poll(monitor, progress)) {
                return;
            }
            const fwl_region chunk = {x, y, fwl_min_i64(x + FWL_BLOCK_SIDE, region.east),
                                      fwl_min_i64(y + FWL_BLOCK_SIDE, region.north)};
            visit_chunk(context, chunk, level, visit, user);
        }
    }
}

static void list_resource(void *list, const found_resource *found) {
    const fwl_feature feature = feature_of(found);
    fwl_append(list, &feature, sizeof feature);
}

static void list_area(fwl_context *context, const fwl_area *area, fwl_monitor *monitor,
                      fwl_list *list) {
    fwl_region region;
    if (fwl_region_of_area(area, &region)) {
        visit_region(context, region, area->level, monitor, list_resource, list);
    }
}

void fwl_list_yields(const fwl_world *world, const fwl_feature *resource, fwl_list *details) {
    const fwl_definition *entry = fwl_entry_of(world->recipe, FWL_KIND_RESOURCE, resource->index);
    for (const fwl_link *link = entry->links; link < entry->links + entry->link_count; link++) {
        if (link->role == FWL_ROLE_YIELD) {
            fwl_detail yield = fwl_detail_at(FWL_DETAIL_LOOT, link->index, (int64_t)resource->x,
                                             (int64_t)resource->y);
            yield.count = link->count;
            fwl_append(details, &yield, sizeof yield);
        }
    }
}

static void keep_feature(void *feature, const found_resource *found) {
    *(fwl_feature *)feature = feature_of(found);
}

static bool describe(fwl_context *context, fwl_id id, fwl_feature *feature, fwl_list *details) {
    const fwl_id_parts parts = fwl_split_id(id);
    *feature = (fwl_feature){0};
    if (fwl_region_holds(FWL_WHOLE_WORLD, parts.x, parts.y) &&
        parts.level <= context->world->recipe->info.levels) {
        visit_region(context, fwl_tile_region(parts.x, parts.y), parts.level, &(fwl_monitor){0},
                     keep_feature, feature);
    }
    if (feature->kind == 0 || !fwl_is_same_id(feature->id, id)) {
        return false;
    }
    fwl_list_yields(context->world, feature, details);
    return true;
}

/// The open block is a part of the cell.
static bool may_have_biome(fwl_context *context, fwl_region cell, uint32_t biome) {
    const fwl_recipe *recipe = context->world->recipe;
    const fwl_tape *overlay = fwl_entry_of(recipe, FWL_KIND_BIOME, biome)->data;
    if (!overlay || fwl_overlay_reach(recipe) == 0) {
        return fwl_may_have_biome(&context->sampler, biome);
    }
    fwl_bounds bounds;
    fwl_open_bounds(&bounds, context, fwl_grow_region(cell, fwl_overlay_reach(recipe)));
    return !fwl_is_never(fwl_bound_rule(&bounds, overlay, FWL_LIMIT));
}

/// Rules a cell out without its sampler, if the resource is only in overlays or has no hit there.
static bool may_hold_resource(const fwl_nearest *search, fwl_region cell) {
    fwl_context *context = search->context;
    const fwl_recipe *recipe = context->world->recipe;
    const fwl_resource *resource = fwl_resource_type(recipe, search->target.index);
    if (search->level > 0 && !fwl_meets_mine(context, cell)) {
        return false;
    }
    float densest = 0;
    for (fwl_sweep sweep = fwl_sweep_tiles(&context->sampler, cell, false);
         fwl_next_block(&sweep);) {
        for (uint32_t n = 0; n < fwl_count_of(recipe, FWL_KIND_BIOME); n++) {
            if (resource->densities[n] > densest && may_have_biome(context, cell, n)) {
                densest = resource->densities[n];
            }
        }
    }
    const fwl_tile_box box = {cell.west, cell.south, FWL_BLOCK_SIDE, FWL_BLOCK_SIDE};
    const uint64_t stream = fwl_resource_stream(context->world, resource, search->level);
    return densest > 0 && fwl_scatter(&resource->pattern, stream, box, densest, NULL) > 0;
}

static void consider_resource(void *user, const found_resource *found) {
    fwl_nearest *search = user;
    if (found->placed.resource == search->target.index &&
        fwl_is_nearer(search, found->x, found->y)) {
        fwl_take_nearest(search, feature_of(found));
    }
}

static void search_cell(fwl_nearest *search, fwl_region cell) {
    if (may_hold_resource(search, cell)) {
        visit_region(search->context, cell, search->level, &(fwl_monitor){0}, consider_resource,
                     search);
    }
}

static void locate(fwl_nearest *search) {
    const fwl_interval levels =
        fwl_resource_type(search->context->world->recipe, search->target.index)->levels;
    const uint32_t last = fwl_min_u32(search->last_level, (uint32_t)levels.high);
    for (search->level = fwl_max_u32(search->first_level, (uint32_t)levels.low);
         search->level <= last; search->level++) {
        fwl_search_cells(search, FWL_BLOCK_SIDE, search_cell);
    }
}

typedef struct resource_count {
    const fwl_circle *circle;
    double *counts;
} resource_count;

static void count_resource(void *user, const found_resource *found) {
    const resource_count *job = user;
    job->counts[found->placed.resource] += fwl_circle_holds(job->circle, found->x, found->y);
}

static void count_circle(const fwl_circle *circle, double *counts) {
    visit_region(circle->context, fwl_region_around(circle), circle->level, circle->monitor,
                 count_resource, &(resource_count){circle, counts});
}

const fwl_feature_type fwl_resource_features[] = {{FWL_KIND_RESOURCE, .list = list_area,
                                                   .describe = describe, .locate = locate,
                                                   .count = count_circle},
                                                  {0}};
