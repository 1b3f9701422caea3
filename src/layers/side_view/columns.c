// The columns of a ring's side view: strata, snow, a resource, and ground levelled for structures.
#include "layers/side_view/columns.h"

#include "base/hash.h"
#include "layers/ring_caves/systems.h"
#include "layers/structures/ring_sites.h"
#include "noise/ring_scatter.h"

/// Snow gains this many tiles for each unit above its line, up to its depth.
#define SNOW_GROWTH 0.5
#define THICKEST 1e8

static void lay_snow(fwl_side_view *view, const fwl_run_walk *walk) {
    const fwl_snow *snow = &view->surface->ring->snow;
    const fwl_source waver = {FWL_FROM_NOISE, .noise = &snow->noise, .stream = FWL_STREAM_SNOW};
    fwl_sample_source(view->surface->frame, &waver, view->waver.values);
    const float *line = fwl_run_ring_rule(view->surface, &snow->line);
    for (uint32_t i = 0; i < walk->along.run.count; i++) {
        const uint32_t at = walk->first + i;
        const double above =
            (double)view->surface->heights.values[at] - line[i] - view->waver.values[i];
        const double depth = fwl_min(above * SNOW_GROWTH, snow->depth) /
                             (1 + (double)view->surface->slopes.values[at]);
        view->columns[at].snow =
            depth > 0 && view->surface->water.values[at] == 0 ? (uint32_t)-floor(-depth) : 0;
    }
}

static void lay_strata(fwl_side_view *view, const fwl_run_walk *walk) {
    const fwl_strata *strata = &view->surface->ring->biomes[walk->biome];
    fwl_column *columns = view->columns + walk->first;
    for (uint32_t n = 0; n + 1 < strata->count; n++) {
        const float *depths = fwl_run_ring_rule(view->surface, &strata->strata[n].depth);
        for (uint32_t i = 0; i < walk->along.run.count; i++) {
            const uint32_t above = n > 0 ? columns[i].bottoms[n - 1] : 0;
            columns[i].bottoms[n] = above + (uint32_t)(fwl_clamp(depths[i], 0, THICKEST) + 0.5);
        }
    }
    lay_snow(view, walk);
}

static void put_resource(fwl_column *column, const fwl_resource *resource, uint32_t index,
                         uint64_t stream) {
    const fwl_interval range = resource->depth;
    const double depth = range.low + (range.high - range.low) *
                                         fwl_unit_from_hash(fwl_hash(~stream, (uint64_t)column->x));
    column->resource = (uint16_t)index;
    column->id = fwl_make_id(resource->stream, column->x, 0, 0);
    column->depth = (float)depth;
    column->resource_y = range.high > 0 ? column->top - 1 - (int64_t)depth : column->top;
}

static void place_resources(fwl_side_view *view, const fwl_run_walk *walk) {
    const fwl_world *world = view->surface->world;
    const int64_t column_count = fwl_circumference(view->surface) / FWL_UNIT;
    for (uint32_t n = 0; n < view->resources.count; n++) {
        const fwl_resource *resource = &view->resources.types[n];
        const float density = resource->densities[walk->biome];
        const uint64_t stream = fwl_hash(world->stream, resource->stream);
        const float *rule = density > 0 && resource->where.count > 0
                                ? fwl_run_ring_rule(view->surface, &resource->where)
                                : NULL;
        for (uint32_t i = 0; density > 0 && i < walk->along.run.count; i++) {
            fwl_column *column = &view->columns[walk->first + i];
            if (column->resource != FWL_NO_RESOURCE ||
                view->surface->water.values[walk->first + i] > 0) {
                continue;
            }
            const float roll = fwl_ring_roll(&resource->pattern, stream, column_count, column->x);
            if (roll < density && (!rule || roll < density * rule[i])) {
                put_resource(column, resource, n, stream);
            }
        }
    }
}

static void judge_safety(fwl_side_view *view, const fwl_run_walk *walk) {
    const fwl_tape *where = view->spawn_where;
    const float *holds = where->count > 0 ? fwl_run_ring_rule(view->surface, where) : NULL;
    for (uint32_t i = 0; i < walk->along.run.count; i++) {
        view->columns[walk->first + i].is_safe = !holds || holds[i] != 0;
        view->columns[walk->first + i].is_dry = view->surface->water.values[walk->first + i] == 0;
    }
}

static void apply_rules(fwl_side_view *view, const fwl_ring_samples *places, uint32_t wanted) {
    fwl_surface *surface = view->surface;
    for (fwl_run_walk walk = {.surface = surface, .samples = places}; fwl_next_run(&walk);) {
        fwl_open_ruled_run(&walk);
        if (wanted & FWL_WITH_STRATA) {
            lay_strata(view, &walk);
        }
        if (wanted & FWL_WITH_RESOURCES) {
            place_resources(view, &walk);
        }
        if (wanted & FWL_WITH_SAFETY) {
            judge_safety(view, &walk);
        }
    }
}

/// `number` tells the sites of a landmark apart.
static void visit_stretches(fwl_side_view *view, uint32_t structure, uint32_t number,
                            const fwl_column *columns, uint32_t count,
                            fwl_column_site_visitor *visit, void *user) {
    const fwl_stretches all = fwl_stretches_of(&view->surface->world->recipe->topology,
                                               &view->sites->plan.types[structure]);
    int64_t west = 0;
    int64_t east = 0;
    bool stands = false;
    fwl_site site;
    for (uint32_t i = 0; i < count; i++) {
        const int64_t x = columns[i].x;
        if (x < west || x >= east) {
            const int64_t stretch = fwl_stretch_of(all, x);
            west = fwl_stretch_start(all, stretch);
            east = fwl_stretch_start(all, stretch + 1);
            stands = fwl_site_in_cell(view->sites, structure, stretch, number, &site) &&
                     fwl_site_stands(view->sites, &site);
        }
        if (stands && x >= site.claim.west && x < site.claim.east) {
            visit(user, &site, i);
        }
    }
}

void fwl_visit_column_sites(fwl_side_view *view, const fwl_column *columns, uint32_t count,
                            fwl_column_site_visitor *visit, void *user) {
    for (uint32_t n = 0; view->sites && !view->is_coarse && n < view->sites->plan.count; n++) {
        const uint32_t per_stretch = fwl_max_u32(view->sites->plan.types[n].landmark.count, 1);
        for (uint32_t number = 0; number < per_stretch; number++) {
            visit_stretches(view, n, number, columns, count, visit, user);
        }
    }
}

static void make_room_for_site(void *columns, const fwl_site *site, uint32_t index) {
    fwl_column *column = (fwl_column *)columns + index;
    if (!fwl_is_buried(site->type)) {
        column->top = fwl_levelled_top(site, column->x, column->top);
        column->is_taken = true;
    }
    if (column->resource != FWL_NO_RESOURCE &&
        (column->is_taken || fwl_region_holds(site->footprint, column->x, column->resource_y))) {
        column->resource = FWL_NO_RESOURCE;
    }
}

/// Nothing stands over a mouth, and no ore hangs in a cave.
static void make_room_for_caves(fwl_side_view *view, fwl_column *column) {
    const fwl_column_caves caves = fwl_caves_of_column(view->context, column->x);
    const int64_t footing = fwl_min_i64(column->resource_y, column->top - 1) - caves.south;
    for (const fwl_cave_span *span = caves.spans; span != caves.end; span++) {
        column->is_taken |= span->last == column->top - 1 - caves.south;
        column->resource =
            footing >= span->first && footing <= span->last ? FWL_NO_RESOURCE : column->resource;
    }
}

const fwl_column *fwl_ring_columns(fwl_side_view *view, const fwl_ring_samples *samples,
                                   uint32_t wanted) {
    const fwl_ring_samples places = {.count = samples->count, .list = view->places};
    fwl_surface *surface = view->surface;
    for (uint32_t i = 0; i < places.count; i++) {
        view->places[i] =
            fwl_column_start(fwl_ring_sample_x(samples, i), fwl_circumference(surface));
    }
    fwl_read_ring_lines(surface, &places, wanted != 0);
    for (uint32_t i = 0; i < places.count; i++) {
        fwl_column *column = &view->columns[i];
        column->x = view->places[i] / FWL_UNIT;
        column->height = surface->heights.values[i];
        column->top = fwl_top_of(column->height);
        column->biome = (uint16_t)surface->biome_line.values[i];
        column->resource = FWL_NO_RESOURCE;
        column->is_taken = false;
    }
    if (wanted) {
        apply_rules(view, &places, wanted);
    }
    fwl_visit_column_sites(view, view->columns, places.count, make_room_for_site, view->columns);
    for (uint32_t i = 0; view->caves && !view->is_coarse && i < places.count; i++) {
        if (view->columns[i].resource != FWL_NO_RESOURCE || wanted & FWL_WITH_SAFETY) {
            make_room_for_caves(view, &view->columns[i]);
        }
    }
    return view->columns;
}
