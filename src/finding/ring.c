// Features on a ring. An id holds a column, which is the same in every lap.
#include "finding/ring.h"

void fwl_visit_columns(fwl_context *context, int64_t first, int64_t end, uint32_t wanted,
                       fwl_watch *watch, fwl_column_visitor *visit, void *user) {
    const int64_t circumference = fwl_circumference(context->surface);
    for (int64_t x = first;
         x < end && fwl_may_go_on(watch, (double)(x - first) / (double)(end - first));) {
        const int64_t lap = x - fwl_wrap(x, circumference);
        const int64_t start = lap + (x - lap + FWL_UNIT - 1) / FWL_UNIT * FWL_UNIT;
        const int64_t stop = fwl_min_i64(fwl_min_i64(end, lap + circumference),
                                         start + (int64_t)FWL_LONGEST_RUN * FWL_UNIT);
        if (start < stop) {
            const fwl_stations stations = {(uint32_t)((stop - start + FWL_UNIT - 1) / FWL_UNIT),
                                           start, FWL_UNIT, NULL};
            const fwl_column *columns = fwl_ring_columns(context->side_view, &stations, wanted);
            for (uint32_t i = 0; i < stations.count; i++) {
                visit(user, &columns[i], fwl_station(&stations, i));
            }
        }
        x = stop;
    }
}

static fwl_feature resource_feature(const fwl_world *world, const fwl_column *column, int64_t x) {
    fwl_feature feature = fwl_draw_resource(world, column->resource, column->x, 0, 0);
    feature.x = feature.bounds[0] = (double)x / FWL_UNIT;
    feature.y = feature.bounds[1] = (double)column->resource_y;
    feature.height = column->height;
    feature.depth = column->depth;
    return feature;
}

static fwl_feature segment_feature(fwl_surface *surface, const fwl_segment *segment, int64_t lap) {
    const uint32_t biome = fwl_biome_of_segment(surface->world, segment->index);
    const double x = (double)(lap + segment->start) / FWL_UNIT;
    return (fwl_feature){.size = sizeof(fwl_feature),
                         .kind = FWL_KIND_SEGMENT,
                         .index = biome,
                         .id = fwl_make_id(surface->world->recipe->biomes[biome].weight.stream,
                                           segment->start / FWL_UNIT, 0, 0),
                         .x = x,
                         .bounds = {x, 0, (double)segment->length / FWL_UNIT, 0},
                         .height = fwl_ring_height_at(surface, segment->start),
                         .scale = 1};
}

typedef struct ring_listing {
    const fwl_world *world;
    const fwl_area *area;
    fwl_list *list;
} ring_listing;

static void list_resource(void *user, const fwl_column *column, int64_t x) {
    const ring_listing *job = user;
    const fwl_area *area = job->area;
    if (column->resource == FWL_NO_RESOURCE) {
        return;
    }
    const double y = (double)column->resource_y;
    if ((area->flags & FWL_AREA_ANCHORED ? y >= area->y : y + 1 > area->y) &&
        y < area->y + area->height) {
        const fwl_feature feature = resource_feature(job->world, column, x);
        fwl_append(job->list, &feature, sizeof feature);
    }
}

void fwl_list_ring_area(fwl_context *context, const fwl_area *area, fwl_watch *watch,
                        fwl_list *list) {
    fwl_surface *surface = context->surface;
    const bool anchored = area->flags & FWL_AREA_ANCHORED;
    const int64_t first = fwl_to_fixed(area->x);
    const int64_t end = fwl_to_fixed(area->x + area->width);
    const bool wants_segments = area->kind == 0 || area->kind == FWL_KIND_SEGMENT;
    watch->share = area->kind == FWL_KIND_SEGMENT;
    for (int64_t x = first; wants_segments && x < end &&
                            fwl_may_go_on(watch, (double)(x - first) / (double)(end - first));) {
        const int64_t lap = x - fwl_wrap(x, fwl_circumference(surface));
        const fwl_segment segment = fwl_segment_at(&surface->finder, x - lap);
        if (!anchored || lap + segment.start >= first) {
            const fwl_feature feature = segment_feature(surface, &segment, lap);
            fwl_append(list, &feature, sizeof feature);
        }
        x = lap + segment.start + segment.length;
    }
    watch->share = 1;
    if ((area->kind == 0 || area->kind == FWL_KIND_RESOURCE) && first < end && area->height > 0 &&
        context->world->recipe->content.resource_names.count > 0) {
        fwl_visit_columns(context, anchored ? first : first - FWL_UNIT + 1, end, FWL_WITH_RESOURCES,
                          watch, list_resource, &(ring_listing){context->world, area, list});
    }
}

static bool has_id(const fwl_feature *feature, fwl_id id) {
    return feature->id.high == id.high && feature->id.low == id.low;
}

bool fwl_describe_on_ring(fwl_context *context, fwl_id id, fwl_feature *feature,
                          fwl_list *details) {
    fwl_surface *surface = context->surface;
    const int64_t x = fwl_split_id(id).x * FWL_UNIT;
    if (x < 0 || x >= fwl_circumference(surface)) {
        return false;
    }
    const fwl_segment segment =
        fwl_segment_at(&surface->finder, fwl_min_i64(x + FWL_UNIT, fwl_circumference(surface)) - 1);
    *feature = segment_feature(surface, &segment, 0);
    if (has_id(feature, id)) {
        return true;
    }
    const fwl_column *column =
        fwl_ring_columns(context->side_view, &(fwl_stations){1, x, 1, NULL}, FWL_WITH_RESOURCES);
    if (column->resource == FWL_NO_RESOURCE) {
        return false;
    }
    *feature = resource_feature(context->world, column, x);
    if (has_id(feature, id)) {
        fwl_list_yields(context->world, feature, details);
    }
    return has_id(feature, id);
}

static void consider_column(void *user, const fwl_column *column, int64_t x) {
    fwl_hunt *hunt = user;
    const fwl_target target = hunt->target;
    const double ahead = (double)x / FWL_UNIT - hunt->x;
    if (target.kind == FWL_KIND_SPAWN && column->is_safe) {
        fwl_note_spawn_stage(hunt->context, column->is_dry ? FWL_SPAWN_BUILT_ON : FWL_SPAWN_WET);
    }
    const bool matches =
        target.kind == FWL_KIND_SPAWN
            ? column->is_safe && column->is_dry && column->resource == FWL_NO_RESOURCE
            : (target.kind == FWL_KIND_BIOME ? column->biome : column->resource) == target.index;
    if (!matches || ahead * ahead > hunt->square ||
        (ahead * ahead == hunt->square && hunt->is_found && ahead > 0)) {
        return;
    }
    const double start = (double)column->x;
    const double top = (double)column->top;
    hunt->is_found = true;
    hunt->square = ahead * ahead;
    hunt->found = target.kind == FWL_KIND_RESOURCE
                      ? resource_feature(hunt->context->world, column, column->x * FWL_UNIT)
                      : (fwl_feature){.size = sizeof(fwl_feature),
                                      .kind = target.kind,
                                      .index = target.index,
                                      .x = start,
                                      .y = top,
                                      .bounds = {start, top, 1, 1},
                                      .height = column->height,
                                      .scale = 1};
}

static bool may_be_in(const fwl_hunt *hunt, uint32_t biome) {
    const fwl_target target = hunt->target;
    if (target.kind == FWL_KIND_RESOURCE) {
        return hunt->context->world->recipe->content.resources[target.index].densities[biome] > 0;
    }
    return target.kind == FWL_KIND_SPAWN || biome == target.index;
}

/// Searches a stretch of one segment that starts at `x`, or with `back`, ends there.
/// @return Its other end.
static int64_t search_stretch(fwl_hunt *hunt, int64_t x, bool back) {
    enum { LONGEST = 256 * FWL_UNIT };
    fwl_surface *surface = hunt->context->surface;
    const int64_t wrapped = fwl_wrap(x - back, fwl_circumference(surface));
    const fwl_segment segment = fwl_segment_at(&surface->finder, wrapped);
    const int64_t left =
        back ? wrapped + 1 - segment.start : segment.start + segment.length - wrapped;
    if (!may_be_in(hunt, fwl_biome_of_segment(surface->world, segment.index))) {
        return back ? x - left : x + left;
    }
    const int64_t length = fwl_min_i64(left, LONGEST);
    const int64_t first = back ? x - length : x;
    const uint32_t wanted = hunt->target.kind == FWL_KIND_BIOME ? 0
                            : hunt->target.kind == FWL_KIND_SPAWN
                                ? FWL_WITH_RESOURCES | FWL_WITH_SAFETY
                                : FWL_WITH_RESOURCES;
    fwl_visit_columns(hunt->context, first, first + length, wanted, &(fwl_watch){0},
                      consider_column, hunt);
    return back ? first : first + length;
}

bool fwl_hunt_on_ring(fwl_hunt *hunt) {
    const double half = (double)fwl_circumference(hunt->context->surface) / (2 * FWL_UNIT);
    const double reach = fwl_min(hunt->reach, half + 1);
    const int64_t middle = fwl_to_fixed(hunt->x);
    hunt->is_found = false;
    hunt->square = reach * reach;
    for (int64_t ends[] = {middle, middle};;) {
        const bool back = middle - ends[1] < ends[0] - middle;
        const double searched = (double)(back ? middle - ends[1] : ends[0] - middle) / FWL_UNIT;
        if (searched > sqrt(hunt->square) + 1 ||
            !fwl_may_go_on(hunt->watch, searched / fwl_max(reach, 1))) {
            return hunt->is_found;
        }
        ends[back] = search_stretch(hunt, ends[back], back);
    }
}
