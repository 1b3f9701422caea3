// Painting settlements into a block. Each shape goes over the samples near it, in the town's own
// order, so a sample's value does not depend on its block.
#include "layers/settlements/paint.h"

#include "layers/settlements/planning.h"
#include "layers/settlements/towns.h"
#include "layers/structures/layout.h"

/// An approximate grid of a longer step shows no settlement.
#define COARSEST_TOWN_STEP 4.0
#define FARTHEST_DISTANCE 16.0
#define LANE_SHOULDER 4.0
#define TERRACE_SHOULDER 5.0
#define TERRACE_APRON 0.75
#define GATE_EASING 6.0
#define PATH_HALF_WIDTH 0.8
#define WALL_HALF_WIDTH 0.8

typedef struct town_planes {
    fwl_plane heights, pulls, weights, lane_gaps;
    fwl_plane channels[FWL_CROP + 1];
    uint64_t lanes_block, fields_block; ///< Those that the channels were last filled for.
} town_planes;

typedef struct town_painting town_painting;
typedef void town_painter(town_painting *job);

struct town_painting {
    fwl_sampler *sampler;
    town_planes *planes;
    town_painter *paint;
    bool is_by_tile; ///< Then each sample stands for the middle of its tile.
    bool is_removed; ///< What is being drawn, by an edit.
    const float *heights, *water;
    const fwl_site *site;
    const fwl_town *town;
    fwl_rectangle part;
};

/// Goes over the samples in a region.
typedef struct town_cursor {
    const town_painting *job;
    fwl_rectangle part;
    uint32_t next, index;
    double x, y;
} town_cursor;

#define EACH_SAMPLE_IN(at, job, tiles)                                                             \
    for (town_cursor at = cursor_over(job, tiles); next_town_sample(&(at));)

static town_cursor cursor_over(const town_painting *job, fwl_region tiles) {
    const fwl_region fixed = fwl_region_to_fixed(tiles);
    town_cursor at = {.job = job, .part = job->part};
    if (!fwl_narrow_samples(&job->sampler->frame.samples, fixed, &at.part)) {
        at.part.rows = 0;
    }
    return at;
}

static bool next_town_sample(town_cursor *at) {
    if (at->next == at->part.columns * at->part.rows) {
        return false;
    }
    const town_painting *job = at->job;
    const fwl_samples *samples = &job->sampler->frame.samples;
    const uint32_t column = at->part.column + at->next % at->part.columns;
    const uint32_t row = at->part.row + at->next++ / at->part.columns;
    at->index = row * samples->stride + column;
    at->x = (double)(fwl_position(&samples->x, column) - job->site->x * FWL_UNIT) / FWL_UNIT;
    at->y = (double)(fwl_y_at(samples, column, row) - job->site->y * FWL_UNIT) / FWL_UNIT;
    if (job->is_by_tile) {
        at->x = floor(at->x) + 0.5;
        at->y = floor(at->y) + 0.5;
    }
    return true;
}

static void paint_town_site(void *user, const fwl_site *site, fwl_rectangle part) {
    town_painting *job = user;
    if (job->is_by_tile) {
        // Before the town is held, since finding the heights fetches others.
        job->water = fwl_block_water(job->sampler);
    }
    job->site = site;
    job->town = fwl_town_of(job->sampler->context, site);
    job->part = part;
    job->paint(job);
}

static void paint_towns(town_painting *job) {
    fwl_sampler *sampler = job->sampler;
    fwl_sites *sites = fwl_sites_of(sampler->context);
    job->planes = fwl_sampler_state(sampler, &fwl_settlements_layer);
    const bool is_fine = !sampler->is_sketch && sampler->finest_detail <= COARSEST_TOWN_STEP;
    for (uint32_t n = 0; is_fine && n < sites->plan.count; n++) {
        if (sites->plan.types[n].is_settlement) {
            fwl_visit_sites_of(sites, sampler, n, paint_town_site, job);
        }
    }
}

void *fwl_town_planes_create(fwl_sampler *sampler, const void *plan) {
    (void)plan;
    town_planes *planes = fwl_arena_take_buffer(sampler->arena, 1, sizeof *planes);
    if (planes) {
        planes->lanes_block = planes->fields_block = 0;
    }
    return planes;
}

// ---- Ways: lanes, the square, and the paths from doors

typedef struct town_way {
    fwl_vector from, to;
    double half_width;
} town_way;

/// Those of the lanes come first, with the square as point 0.
static town_way way_of(const fwl_town *town, uint32_t index) {
    if (index >= town->point_count) {
        const fwl_building *building = &town->buildings[index - town->point_count];
        return (town_way){
            fwl_door_of(building), {building->path_x, building->path_y}, PATH_HALF_WIDTH};
    }
    const fwl_lane_point *to = &town->points[index];
    const fwl_lane_point *from = &town->points[to->parent];
    return (town_way){
        {from->x, from->y}, {to->x, to->y}, index == 0 ? town->square_radius : to->half_width};
}

/// None for a way that was trimmed off.
static fwl_region way_tiles(const fwl_site *site, const town_way *way, double beyond) {
    const double reach = way->half_width + beyond;
    const fwl_region tiles = {site->x + (int64_t)floor(fwl_min(way->from.x, way->to.x) - reach),
                              site->y + (int64_t)floor(fwl_min(way->from.y, way->to.y) - reach),
                              site->x + (int64_t)floor(fwl_max(way->from.x, way->to.x) + reach) + 1,
                              site->y + (int64_t)floor(fwl_max(way->from.y, way->to.y) + reach) +
                                  1};
    return way->half_width > 0 ? tiles : (fwl_region){site->x, site->y, site->x, site->y};
}

/// Of the way from its start to its end, at the point nearest to a sample.
static double share_of_way(const town_way *way, const town_cursor *at) {
    const double x = way->to.x - way->from.x;
    const double y = way->to.y - way->from.y;
    const double along = (at->x - way->from.x) * x + (at->y - way->from.y) * y;
    return fwl_clamp(along / fwl_max(x * x + y * y, 1e-9), 0, 1);
}

/// From its edge; negative on it.
static double distance_to_way(const town_way *way, const town_cursor *at) {
    const double share = share_of_way(way, at);
    return fwl_length_of(way->from.x + (way->to.x - way->from.x) * share - at->x,
                         way->from.y + (way->to.y - way->from.y) * share - at->y) -
           way->half_width;
}

// ---- Heights

static double town_ease(double share) {
    const double t = fwl_clamp(share, 0, 1);
    return t * t * (3 - 2 * t);
}

/// Each stretch pulls the ground to its own height, the nearest by far the hardest.
static void grade_lanes(const town_painting *job, float *heights) {
    town_planes *planes = job->planes;
    const fwl_site *site = job->site;
    for (uint32_t n = 1; n < job->town->point_count; n++) {
        const town_way way = way_of(job->town, n);
        const double end = job->town->points[n].height;
        const double start = job->town->points[job->town->points[n].parent].height;
        EACH_SAMPLE_IN(at, job, way_tiles(site, &way, LANE_SHOULDER)) {
            const double gap = distance_to_way(&way, &at);
            const double near = fwl_max(LANE_SHOULDER - gap, 0) / (LANE_SHOULDER + way.half_width);
            const double weight = fwl_squared(near * near);
            const double height = start + (end - start) * share_of_way(&way, &at);
            float *least = &planes->lane_gaps.values[at.index];
            planes->pulls.values[at.index] += (float)(weight * (height - heights[at.index]));
            planes->weights.values[at.index] += (float)weight;
            *least = (float)fwl_min(*least, gap);
        }
    }
    EACH_SAMPLE_IN(at, job, site->footprint) {
        float *pull = &planes->pulls.values[at.index];
        float *weight = &planes->weights.values[at.index];
        if (*weight > 0) {
            const double inside =
                fwl_depth_within(site->footprint, at.x + (double)site->x, at.y + (double)site->y);
            const double strength =
                town_ease(1 - planes->lane_gaps.values[at.index] / LANE_SHOULDER) *
                town_ease(inside / GATE_EASING);
            heights[at.index] += (float)(strength * *pull / *weight);
        }
        *pull = *weight = 0;
    }
}

/// A terrace's weight has no limit on its own ground, so its neighbours' banks leave it level.
static void level_terraces(const town_painting *job, float *heights) {
    town_planes *planes = job->planes;
    for (uint32_t n = 0; n < job->town->building_count; n++) {
        const fwl_building *building = &job->town->buildings[n];
        const double reach = TERRACE_APRON + TERRACE_SHOULDER;
        EACH_SAMPLE_IN(at, job, fwl_plot_tiles(job->site, &building->plot, reach)) {
            const double gap = fwl_plot_distance(&building->plot, at.x, at.y) - TERRACE_APRON;
            const double lane_gap = fwl_max(planes->lane_gaps.values[at.index], 0);
            const double strength = gap <= 0 ? 1
                                             : town_ease(1 - gap / TERRACE_SHOULDER) *
                                                   town_ease(lane_gap / (lane_gap + gap) * 1.5);
            const double weight = strength / (1 - strength + 1e-12);
            planes->pulls.values[at.index] +=
                (float)(weight * ((double)building->height - heights[at.index]));
            planes->weights.values[at.index] += (float)weight;
        }
    }
    EACH_SAMPLE_IN(at, job, job->site->footprint) {
        heights[at.index] +=
            planes->pulls.values[at.index] / (1 + planes->weights.values[at.index]);
    }
}

static void shape_town(town_painting *job) {
    town_planes *planes = job->planes;
    float *heights = fwl_edit_plane(job->sampler, job->heights, &planes->heights);
    job->heights = heights;
    EACH_SAMPLE_IN(at, job, job->site->claim) {
        planes->pulls.values[at.index] = planes->weights.values[at.index] = 0;
        planes->lane_gaps.values[at.index] = (float)LANE_SHOULDER;
    }
    grade_lanes(job, heights);
    level_terraces(job, heights);
}

const float *fwl_shape_town_ground(fwl_sampler *sampler, const float *before) {
    town_painting job = {.sampler = sampler, .paint = shape_town, .heights = before};
    paint_towns(&job);
    if (job.heights != before) {
        // Only where this layer moved the ground: a pinned structure may rise out of a lake.
        float *heights = job.planes->heights.values;
        float *kept = fwl_edit_plane(sampler, heights, &job.planes->pulls);
        fwl_keep_banks(sampler, heights, kept);
        for (uint32_t i = 0; i < sampler->frame.count; i++) {
            heights[i] = heights[i] == before[i] ? before[i] : kept[i];
        }
    }
    return job.heights;
}

// ---- Channels

static void measure_lanes(town_painting *job) {
    float *distances = job->planes->channels[FWL_LANE_DISTANCE].values;
    for (uint32_t n = 0; n < job->town->point_count + job->town->building_count; n++) {
        const town_way way = way_of(job->town, n);
        EACH_SAMPLE_IN(at, job, way_tiles(job->site, &way, FARTHEST_DISTANCE)) {
            distances[at.index] = (float)fwl_min(distances[at.index], distance_to_way(&way, &at));
        }
    }
}

static void measure_farm_fields(town_painting *job) {
    float *distances = job->planes->channels[FWL_FIELD_DISTANCE].values;
    for (uint32_t n = 0; n < job->town->field_count; n++) {
        const fwl_farm_field *field = &job->town->fields[n];
        EACH_SAMPLE_IN(at, job, fwl_plot_tiles(job->site, &field->plot, FARTHEST_DISTANCE)) {
            const float distance = (float)fwl_plot_distance(&field->plot, at.x, at.y);
            if (distance < distances[at.index]) {
                distances[at.index] = distance;
                job->planes->channels[FWL_CROP].values[at.index] = field->crop;
            }
        }
    }
}

const float *fwl_read_town_channel(fwl_sampler *sampler, uint32_t channel) {
    town_planes *planes = fwl_sampler_state(sampler, &fwl_settlements_layer);
    const bool is_of_lanes = channel == FWL_LANE_DISTANCE;
    uint64_t *block = is_of_lanes ? &planes->lanes_block : &planes->fields_block;
    if (*block != sampler->block) {
        const fwl_kernels *kernels = sampler->world->kernels;
        const uint32_t count = sampler->frame.count;
        *block = sampler->block;
        kernels->fill((float)FARTHEST_DISTANCE, count,
                      planes->channels[is_of_lanes ? channel : FWL_FIELD_DISTANCE].values);
        if (!is_of_lanes) {
            kernels->fill(0, count, planes->channels[FWL_CROP].values);
        }
        paint_towns(&(town_painting){.sampler = sampler,
                                     .paint = is_of_lanes ? measure_lanes : measure_farm_fields});
    }
    return planes->channels[channel].values;
}

// ---- Tiles

/// Lays a tile where a shape's `distance` is negative, and keeps resources `clearance` off.
static void lay_town_tile(const town_cursor *at, double distance, double clearance, uint16_t floor,
                          uint16_t tile) {
    fwl_tiling *tiling = at->job->sampler->tiling;
    tiling->is_free[at->index] &= distance >= clearance;
    if (distance < 0 && tile != FWL_NO_TILE && at->job->water[at->index] == 0) {
        tiling->tiles.values[at->index] = tile;
        tiling->floors.values[at->index] = floor;
        if (at->job->is_removed) {
            fwl_mark_removed(at->job->sampler, at->index);
        }
    }
}

static void draw_town_wall(const town_painting *job, const fwl_settlement *own) {
    const fwl_town *town = job->town;
    EACH_SAMPLE_IN(at, job, job->site->footprint) {
        double outside = -FWL_LIMIT;
        for (const fwl_wall_side *side = town->sides; side < town->sides + town->side_count;
             side++) {
            outside = fwl_max(outside, at.x * side->x + at.y * side->y - side->distance);
        }
        lay_town_tile(&at, fabs(outside) - WALL_HALF_WIDTH, 2, own->lane, own->town_wall);
    }
}

/// The doorway is where the path crosses the wall, so it is wide enough to walk through in steps
/// along the axes, whichever way the building is turned.
static void draw_building(const town_painting *town, const fwl_settlement *own, uint32_t index) {
    enum { CLEARANCE = 3 };
    town_painting painting = *town;
    const town_painting *job = &painting;
    const fwl_building *building = &job->town->buildings[index];
    const fwl_vector door = fwl_door_of(building);
    const town_way doorway = {fwl_spot_on_plot(&building->plot, 0, 0),
                              fwl_spot_on_plot(&building->plot, 0, -building->plot.half_depth - 1),
                              PATH_HALF_WIDTH};
    const fwl_id id = fwl_make_id(own->types[building->type].stream,
                                  job->site->x + (int64_t)floor((double)building->plot.x),
                                  job->site->y + (int64_t)floor((double)building->plot.y), 0);
    painting.is_removed |= fwl_is_removed(&job->sampler->edits, id);
    EACH_SAMPLE_IN(at, job, fwl_plot_tiles(job->site, &building->plot, CLEARANCE)) {
        const double distance = fwl_plot_distance(&building->plot, at.x, at.y);
        const bool is_in_doorway = distance_to_way(&doorway, &at) < 0;
        if (floor(at.x) == floor(door.x) && floor(at.y) == floor(door.y)) {
            lay_town_tile(&at, -1, CLEARANCE, own->floor, own->door);
        } else if (is_in_doorway && distance >= 0) {
            lay_town_tile(&at, -1, CLEARANCE, own->lane, own->lane);
        } else {
            const uint16_t outer = is_in_doorway ? own->door : own->wall;
            lay_town_tile(&at, distance, CLEARANCE, own->floor, distance < -1 ? own->floor : outer);
        }
    }
}

static void draw_town(town_painting *job) {
    const fwl_settlement *own =
        fwl_settlement_of(job->sampler->world->recipe, job->site->structure);
    const fwl_town *town = job->town;
    job->is_removed = fwl_is_site_removed(&job->sampler->edits, job->site);
    for (uint32_t n = 0; n < town->field_count; n++) {
        const fwl_plot *plot = &town->fields[n].plot;
        EACH_SAMPLE_IN(at, job, fwl_plot_tiles(job->site, plot, 0)) {
            lay_town_tile(&at, fwl_plot_distance(plot, at.x, at.y), 0, own->field, own->field);
        }
    }
    if (town->side_count > 0) {
        draw_town_wall(job, own);
    }
    for (uint32_t n = 0; n < town->point_count + town->building_count; n++) {
        const town_way way = way_of(town, n);
        EACH_SAMPLE_IN(at, job, way_tiles(job->site, &way, 1)) {
            lay_town_tile(&at, distance_to_way(&way, &at), 1, own->lane, own->lane);
        }
    }
    for (uint32_t n = 0; n < town->building_count; n++) {
        draw_building(job, own, n);
    }
}

void fwl_draw_towns(fwl_sampler *sampler, fwl_tiling *tiling) {
    if (tiling->level == 0) {
        paint_towns(&(town_painting){.sampler = sampler, .paint = draw_town, .is_by_tile = true});
    }
}
