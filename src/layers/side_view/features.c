// Features on a ring. An id holds a column, which is the same in every lap.
#include "layers/side_view/features.h"

#include "layers/resources/features.h"
#include "layers/side_view/columns.h"
#include "layers/spawn/plan.h"
#include "pipeline/nearest.h"

/// `x` is the column's start in fixed point, in the lap that was asked for.
typedef void column_visitor(void *user, const fwl_column *column, int64_t x);

/// Visits the columns that start from `first` up to `end`, which are in fixed point.
static void visit_columns(fwl_context *context, int64_t first, int64_t end, uint32_t wanted,
                          fwl_monitor *monitor, column_visitor *visit, void *user) {
    const int64_t circumference = context->world->recipe->topology.circumference;
    for (int64_t x = first;
         x < end && fwl_poll(monitor, (double)(x - first) / (double)(end - first));) {
        const int64_t lap = x - fwl_wrap(x, circumference);
        const int64_t start = lap + (x - lap + FWL_UNIT - 1) / FWL_UNIT * FWL_UNIT;
        const int64_t stop = fwl_min_i64(fwl_min_i64(end, lap + circumference),
                                         start + (int64_t)FWL_LONGEST_RUN * FWL_UNIT);
        if (start < stop) {
            const fwl_ring_samples samples = {(uint32_t)((stop - start + FWL_UNIT - 1) / FWL_UNIT),
                                              start, FWL_UNIT, NULL};
            const fwl_column *columns =
                fwl_ring_columns(fwl_side_view_of(context), &samples, wanted);
            for (uint32_t i = 0; i < samples.count; i++) {
                visit(user, &columns[i], fwl_ring_sample_x(&samples, i));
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
    const uint32_t biome = fwl_biome_of_segment(surface, segment->index);
    const double x = (double)(lap + segment->start) / FWL_UNIT;
    return (fwl_feature){
        .size = sizeof(fwl_feature),
        .kind = FWL_KIND_SEGMENT,
        .index = biome,
        .id = fwl_make_id(surface->biomes[biome].stream, segment->start / FWL_UNIT, 0, 0),
        .x = x,
        .bounds = {x, 0, (double)segment->length / FWL_UNIT, 0},
        .height = fwl_ring_height_at(surface, segment->start),
        .scale = 1};
}

typedef struct ring_listing {
    const fwl_context *context;
    const fwl_area *area;
    fwl_list *list;
} ring_listing;

static void list_resource(void *user, const fwl_column *column, int64_t x) {
    const ring_listing *job = user;
    const fwl_area *area = job->area;
    if (!fwl_has_resource(column, &job->context->sampler.edits)) {
        return;
    }
    const double y = (double)column->resource_y;
    if ((area->flags & FWL_AREA_ANCHORED ? y >= area->y : y + 1 > area->y) &&
        y < area->y + area->height) {
        const fwl_feature feature = resource_feature(job->context->world, column, x);
        fwl_append(job->list, &feature, sizeof feature);
    }
}

static void list_segments(fwl_context *context, const fwl_area *area, fwl_monitor *monitor,
                          fwl_list *list) {
    fwl_surface *surface = fwl_surface_of(context);
    const int64_t first = fwl_to_fixed(area->x);
    const int64_t end = fwl_to_fixed(area->x + area->width);
    for (int64_t x = first;
         x < end && fwl_poll(monitor, (double)(x - first) / (double)(end - first));) {
        const int64_t lap = x - fwl_wrap(x, fwl_circumference(surface));
        const fwl_segment segment = fwl_segment_at(&surface->finder, x - lap);
        if (!(area->flags & FWL_AREA_ANCHORED) || lap + segment.start >= first) {
            const fwl_feature feature = segment_feature(surface, &segment, lap);
            fwl_append(list, &feature, sizeof feature);
        }
        x = lap + segment.start + segment.length;
    }
}

static void list_resources(fwl_context *context, const fwl_area *area, fwl_monitor *monitor,
                           fwl_list *list) {
    const int64_t first = fwl_to_fixed(area->x);
    const int64_t end = fwl_to_fixed(area->x + area->width);
    if (first < end && area->height > 0 && fwl_side_view_of(context)->resources.count > 0) {
        visit_columns(context, area->flags & FWL_AREA_ANCHORED ? first : first - FWL_UNIT + 1, end,
                      FWL_WITH_RESOURCES, monitor, list_resource,
                      &(ring_listing){context, area, list});
    }
}

/// @return The start of an id's column, in fixed point; -1 if the ring has no such column.
static int64_t column_of(const fwl_context *context, fwl_id id) {
    const int64_t x = fwl_split_id(id).x * FWL_UNIT;
    return x >= 0 && x < context->world->recipe->topology.circumference ? x : -1;
}

static bool describe_segment(fwl_context *context, fwl_id id, fwl_feature *feature,
                             fwl_list *details) {
    (void)details;
    fwl_surface *surface = fwl_surface_of(context);
    const int64_t x = column_of(context, id);
    if (x >= 0) {
        const fwl_segment segment = fwl_segment_at(
            &surface->finder, fwl_min_i64(x + FWL_UNIT, fwl_circumference(surface)) - 1);
        *feature = segment_feature(surface, &segment, 0);
    }
    return x >= 0 && fwl_is_same_id(feature->id, id);
}

static bool describe_resource(fwl_context *context, fwl_id id, fwl_feature *feature,
                              fwl_list *details) {
    const int64_t x = column_of(context, id);
    const fwl_column *column =
        x < 0 ? NULL
              : fwl_ring_columns(fwl_side_view_of(context), &(fwl_ring_samples){1, x, 1, NULL},
                                 FWL_WITH_RESOURCES);
    if (!column || !fwl_has_resource(column, &context->sampler.edits)) {
        return false;
    }
    *feature = resource_feature(context->world, column, x);
    if (fwl_is_same_id(feature->id, id)) {
        fwl_list_yields(context->world, feature, details);
    }
    return fwl_is_same_id(feature->id, id);
}

static void consider_column(void *user, const fwl_column *column, int64_t x) {
    fwl_nearest *search = user;
    const fwl_target target = search->target;
    const double ahead =
        fwl_offset_x(&search->context->world->recipe->topology, search->x, (double)x / FWL_UNIT);
    if (target.kind == FWL_KIND_SPAWN && column->is_safe) {
        fwl_note_spawn_stage(search->context, column->is_dry ? FWL_SPAWN_BUILT_ON : FWL_SPAWN_WET);
    }
    const bool matches =
        target.kind == FWL_KIND_SPAWN ? column->is_safe && column->is_dry && !column->is_taken &&
                                            column->resource == FWL_NO_RESOURCE
        : target.kind == FWL_KIND_BIOME
            ? column->biome == target.index
            : column->resource == target.index && fwl_has_resource(column, search->edits);
    if (!matches || ahead * ahead > search->square ||
        (ahead * ahead == search->square && search->is_found && ahead > 0)) {
        return;
    }
    search->is_found = true;
    search->square = ahead * ahead;
    search->found = target.kind == FWL_KIND_RESOURCE
                        ? resource_feature(search->context->world, column, column->x * FWL_UNIT)
                        : fwl_feature_at(target.kind, target.index, column->x, column->top,
                                         fwl_tile_region(column->x, column->top));
    search->found.height = column->height;
}

static bool may_be_in(const fwl_nearest *search, uint32_t biome) {
    const fwl_target target = search->target;
    if (target.kind == FWL_KIND_RESOURCE) {
        return fwl_side_view_of(search->context)->resources.types[target.index].densities[biome] >
               0;
    }
    return target.kind == FWL_KIND_SPAWN || biome == target.index;
}

/// Searches a stretch of one segment that starts at `x`, or with `back`, ends there.
/// @return Its other end.
static int64_t search_stretch(fwl_nearest *search, int64_t x, bool back) {
    enum { LONGEST = 256 * FWL_UNIT };
    fwl_surface *surface = fwl_surface_of(search->context);
    const int64_t wrapped = fwl_wrap(x - back, fwl_circumference(surface));
    const fwl_segment segment = fwl_segment_at(&surface->finder, wrapped);
    const int64_t left =
        back ? wrapped + 1 - segment.start : segment.start + segment.length - wrapped;
    if (!may_be_in(search, fwl_biome_of_segment(surface, segment.index))) {
        return back ? x - left : x + left;
    }
    const int64_t length = fwl_min_i64(left, LONGEST);
    const int64_t first = back ? x - length : x;
    const uint32_t wanted = search->target.kind == FWL_KIND_BIOME ? 0
                            : search->target.kind == FWL_KIND_SPAWN
                                ? FWL_WITH_RESOURCES | FWL_WITH_SAFETY
                                : FWL_WITH_RESOURCES;
    visit_columns(search->context, first, first + length, wanted, &(fwl_monitor){0},
                  consider_column, search);
    return back ? first : first + length;
}

static void locate(fwl_nearest *search) {
    const double half =
        (double)search->context->world->recipe->topology.circumference / (2 * FWL_UNIT);
    const double reach = fwl_min(search->reach, half + 1);
    const int64_t middle = fwl_to_fixed(search->x);
    search->square = reach * reach;
    for (int64_t ends[] = {middle, middle};;) {
        const bool back = middle - ends[1] < ends[0] - middle;
        const double searched = (double)(back ? middle - ends[1] : ends[0] - middle) / FWL_UNIT;
        if (searched > sqrt(search->square) + 1 ||
            !fwl_poll(search->monitor, searched / fwl_max(reach, 1))) {
            return;
        }
        ends[back] = search_stretch(search, ends[back], back);
    }
}

typedef struct ring_count {
    const fwl_edits *edits;
    double *counts;
} ring_count;

/// A circle is a stretch of the surface, and at most one lap.
static void visit_stretch(const fwl_circle *circle, uint32_t wanted, column_visitor *visit,
                          double *counts) {
    // Past the wrap, columns need not lie at whole distances.
    const int64_t radius = (int64_t)(circle->radius * FWL_UNIT);
    const int64_t first = circle->x * FWL_UNIT - radius;
    const int64_t length =
        fwl_min_i64(2 * radius + 1, circle->context->world->recipe->topology.circumference);
    visit_columns(circle->context, first, first + length, wanted, circle->monitor, visit,
                  &(ring_count){&circle->context->sampler.edits, counts});
}

static void count_column_resource(void *user, const fwl_column *column, int64_t x) {
    const ring_count *job = user;
    (void)x;
    if (fwl_has_resource(column, job->edits)) {
        job->counts[column->resource]++;
    }
}

static void count_column_biome(void *user, const fwl_column *column, int64_t x) {
    (void)x;
    ((ring_count *)user)->counts[column->biome]++;
}

static void count_resources(const fwl_circle *circle, double *counts) {
    visit_stretch(circle, FWL_WITH_RESOURCES, count_column_resource, counts);
}

static void count_biomes(const fwl_circle *circle, double *counts) {
    visit_stretch(circle, 0, count_column_biome, counts);
}

const fwl_feature_type fwl_side_view_features[] = {
    {FWL_KIND_SEGMENT, .list = list_segments, .describe = describe_segment},
    {FWL_KIND_RESOURCE, .list = list_resources, .describe = describe_resource, .locate = locate,
     .count = count_resources},
    {FWL_KIND_BIOME, .locate = locate, .count = count_biomes},
    {FWL_KIND_SPAWN, .locate = locate},
    {0}};
