// Placing buildings along the lanes, a wall round them, and fields beyond.
#include "layers/settlements/plots.h"

#define LANE_GAP 1.3
#define BUILDING_GAP 2.0
#define PATH_GAP 2.0
#define DOORSTEP 0.4
#define DEEPEST_CUT 2.2
#define WALL_GAP 5.0
#define FIELD_GAP 2.0
#define YARD_DEPTH 5.0
#define STEEPEST_FIELD 0.2
#define RING_WIDTH 6.0

enum { SQUARE_PLACES = 24, TRIES_PER_FIELD = 40 };

/// A place on a lane, or on the rim of the square, that a plot could face.
typedef struct frontage {
    fwl_vector at;
    double turns; ///< Of such a plot.
    double half_width, height;
    uint32_t point;
} frontage;

static frontage lane_frontage(const fwl_town *town, uint32_t index, bool is_left) {
    const fwl_lane_point *point = &town->points[index];
    const fwl_lane_point *before = &town->points[point->parent];
    const double along = fwl_turns_of(point->y - before->y, point->x - before->x);
    return (frontage){
        {point->x, point->y}, along + (is_left ? 0 : 0.5), point->half_width, point->height, index};
}

static frontage square_frontage(const fwl_planning *job, double turns) {
    const double radius = job->town->square_radius - 1.0;
    const fwl_vector at = {-fwl_sin(2 * FWL_PI * turns) * radius,
                           fwl_cos(2 * FWL_PI * turns) * radius};
    return (frontage){at, turns, 1, fwl_planned_ground(job, at.x, at.y), 0};
}

static fwl_plot plot_facing(const frontage *front, double width, double depth, double setback) {
    double sine;
    double cosine;
    fwl_turn(front->turns - floor(front->turns), &sine, &cosine);
    const double out = front->half_width + setback + depth / 2;
    return (fwl_plot){(float)(front->at.x - sine * out),
                      (float)(front->at.y + cosine * out),
                      (float)cosine,
                      (float)sine,
                      (float)(width / 2),
                      (float)(depth / 2)};
}

/// Whether one of the first plot's two axes parts them by the gap.
static bool is_parted_from(const fwl_plot *a, const fwl_plot *b, double gap) {
    double apart[2] = {b->x - a->x, b->y - a->y};
    fwl_rotate(apart, a->cosine, -a->sine);
    return fabs(apart[0]) >= a->half_width + fwl_plot_reach(b, a->cosine, a->sine) + gap ||
           fabs(apart[1]) >= a->half_depth + fwl_plot_reach(b, -a->sine, a->cosine) + gap;
}

static bool plots_are_apart(const fwl_plot *a, const fwl_plot *b, double gap) {
    return is_parted_from(a, b, gap) || is_parted_from(b, a, gap);
}

/// With a `terrace`, there must also be room for the bank between that height and each lane's.
static bool is_clear_of_lanes(const fwl_town *town, const fwl_plot *plot, const float *terrace) {
    enum { PARTS = 4, BEYOND_REACH = 24 };
    const double far = plot->half_width + plot->half_depth + BEYOND_REACH;
    for (uint32_t n = 1; n < town->point_count; n++) {
        const fwl_lane_point *to = &town->points[n];
        const fwl_lane_point *from = &town->points[to->parent];
        if (to->half_width == 0 || fabsf(to->x - plot->x) > far || fabsf(to->y - plot->y) > far) {
            continue;
        }
        const double bank = terrace ? 1.5 * fabsf(*terrace - to->height) : 0;
        for (int part = 0; part < PARTS; part++) {
            const double share = (double)part / PARTS;
            const double x = to->x + (from->x - to->x) * share;
            const double y = to->y + (from->y - to->y) * share;
            if (fwl_plot_distance(plot, x, y) < to->half_width + fwl_max(LANE_GAP, bank)) {
                return false;
            }
        }
    }
    return fwl_plot_distance(plot, 0, 0) >= town->square_radius + LANE_GAP;
}

/// @return Whether the ground under a plot is open. If so, `heights` holds it.
static bool survey_plot(const fwl_planning *job, const fwl_plot *plot, fwl_interval *heights) {
    const int columns = (int)plot->half_width / FWL_LANE_STEP + 1;
    const int rows = (int)plot->half_depth / FWL_LANE_STEP + 1;
    *heights = (fwl_interval){FWL_LIMIT, -FWL_LIMIT};
    for (int j = -rows; j <= rows; j++) {
        for (int i = -columns; i <= columns; i++) {
            const fwl_vector at = fwl_spot_on_plot(plot, (double)plot->half_width * i / columns,
                                                   (double)plot->half_depth * j / rows);
            if (fwl_depth_within(job->edges, at.x, at.y) < FIELD_GAP ||
                !fwl_is_open_at(job, at.x, at.y)) {
                return false;
            }
            const double ground = fwl_planned_ground(job, at.x, at.y);
            *heights =
                (fwl_interval){fwl_min(heights->low, ground), fwl_max(heights->high, ground)};
        }
    }
    return true;
}

static bool blocks_path(const fwl_plot *plot, const fwl_building *of) {
    const fwl_vector door = fwl_door_of(of);
    return fwl_plot_distance(plot, (door.x + of->path_x) / 2, (door.y + of->path_y) / 2) < PATH_GAP;
}

static bool is_clear_of_buildings(const fwl_town *town, const fwl_building *own) {
    for (const fwl_building *other = town->buildings;
         other < town->buildings + town->building_count; other++) {
        const double gap = fwl_max(BUILDING_GAP, 1 + 1.3 * fabsf(own->height - other->height));
        if (!plots_are_apart(&own->plot, &other->plot, gap) || blocks_path(&own->plot, other) ||
            blocks_path(&other->plot, own)) {
            return false;
        }
    }
    return true;
}

/// Whether a terrace would stay level where the banks of a river or a lake are kept.
static bool spares_banks(const fwl_planning *job, const fwl_building *building) {
    fwl_sampler *sampler = job->sampler;
    const fwl_plot *plot = &building->plot;
    const fwl_region tiles = fwl_plot_tiles(job->site, plot, 1);
    for (fwl_sweep sweep = fwl_sweep_tiles(sampler, tiles, false);
         sampler->world->recipe->water_layer && fwl_next_block(&sweep);) {
        fwl_block_height(sampler);
        float *kept = sampler->planes->rule.values;
        sampler->world->kernels->fill(building->height, sampler->frame.count, kept);
        fwl_keep_banks(sampler, kept, kept);
        const fwl_interval range = sampler->world->kernels->extent(kept, sampler->frame.count);
        if (range.low != building->height || range.high != building->height) {
            return false;
        }
    }
    return true;
}

static bool try_building(fwl_planning *job, uint32_t index, frontage front) {
    fwl_town *town = job->town;
    const fwl_building_type *type = &job->settlement->types[index];
    const double out = fwl_length_of(front.at.x, front.at.y) / job->radius;
    const double scale = fwl_random(&job->rng, type->scale.low, type->scale.high);
    const double setback = 2 + fwl_random(&job->rng, 0, 1 + 2 * fwl_min(out, 1));
    front.turns += fwl_random(&job->rng, -0.012, 0.012);
    fwl_building own = {.plot =
                            plot_facing(&front, type->width * scale, type->depth * scale, setback),
                        .turns = (float)(front.turns - floor(front.turns)),
                        .scale = (float)scale,
                        .path_x = (float)front.at.x,
                        .path_y = (float)front.at.y,
                        .type = (uint16_t)index};
    own.variant = (uint16_t)fwl_random_int(&job->rng, 0, (int32_t)type->variants - 1);
    fwl_plot *plot = &own.plot;
    plot->x = (float)(floor((double)plot->x) + 0.5);
    plot->y = (float)(floor((double)plot->y) + 0.5);
    own.height = (float)fwl_clamp(fwl_planned_ground(job, plot->x, plot->y),
                                  front.height - DOORSTEP, front.height + DOORSTEP);
    const double reach =
        fwl_length_of(plot->x, plot->y) + fwl_length_of(plot->half_width, plot->half_depth);
    fwl_interval ground;
    // The outskirts thin out.
    if (fwl_random_chance(&job->rng, fwl_min(0.7 * out * out, 0.7)) || reach > job->most_radius ||
        !is_clear_of_buildings(town, &own) || !is_clear_of_lanes(town, plot, &own.height) ||
        !survey_plot(job, plot, &ground) || ground.high - own.height > DEEPEST_CUT ||
        own.height - ground.low > DEEPEST_CUT || !spares_banks(job, &own)) {
        return false;
    }
    FWL_ASSERT(town->building_count < FWL_MOST_BUILDINGS);
    town->buildings[town->building_count++] = own;
    job->is_needed[front.point] = true;
    return true;
}

void fwl_place_buildings(fwl_planning *job, uint32_t type, int32_t count) {
    const fwl_town *town = job->town;
    const double first = fwl_random(&job->rng, 0, 1);
    for (int n = 0; n < SQUARE_PLACES && count > 0 && town->square_radius > 2; n++) {
        count -= try_building(job, type, square_frontage(job, first + (double)n / SQUARE_PLACES));
    }
    for (int ring = 0; ring * RING_WIDTH < job->most_radius && count > 0; ring++) {
        for (uint32_t n = 2; n < 2 * town->point_count && count > 0; n++) {
            const fwl_lane_point *point = &town->points[n / 2];
            if ((int)(fwl_length_of(point->x, point->y) / RING_WIDTH) == ring) {
                count -= try_building(job, type, lane_frontage(town, n / 2, n % 2));
            }
        }
    }
}

void fwl_place_wall(fwl_planning *job) {
    fwl_town *town = job->town;
    const double first = fwl_random(&job->rng, 0, 1);
    town->side_count = town->building_count > 0 ? FWL_WALL_SIDES : 0;
    for (uint32_t n = 0; n < town->side_count; n++) {
        double y;
        double x;
        fwl_turn((first + n) / FWL_WALL_SIDES, &y, &x);
        double distance = town->square_radius;
        for (uint32_t at = 0; at < town->building_count; at++) {
            const fwl_building *own = &town->buildings[at];
            const fwl_plot *plot = &own->plot;
            distance = fwl_max(distance, plot->x * x + plot->y * y + fwl_plot_reach(plot, x, y));
            distance = fwl_max(distance, own->path_x * x + own->path_y * y);
        }
        town->sides[n] = (fwl_wall_side){(float)x, (float)y, (float)(distance + WALL_GAP)};
    }
}

static bool is_beyond_wall(const fwl_town *town, const fwl_plot *plot) {
    bool is_beyond = town->side_count == 0;
    for (const fwl_wall_side *side = town->sides; side < town->sides + town->side_count; side++) {
        const double middle = (double)plot->x * side->x + (double)plot->y * side->y;
        is_beyond |= middle - fwl_plot_reach(plot, side->x, side->y) > side->distance + WALL_GAP;
    }
    return is_beyond;
}

static bool field_fits(const fwl_planning *job, const fwl_plot *plot) {
    const fwl_town *town = job->town;
    bool fits = fwl_plot_distance(plot, 0, 0) > job->radius / 2 && is_beyond_wall(town, plot);
    for (uint32_t n = 0; fits && n < town->field_count; n++) {
        fits = plots_are_apart(plot, &town->fields[n].plot, FIELD_GAP / 2);
    }
    for (uint32_t n = 0; fits && n < town->building_count; n++) {
        fits = plots_are_apart(plot, &town->buildings[n].plot, YARD_DEPTH);
    }
    fwl_interval ground;
    return fits && is_clear_of_lanes(town, plot, NULL) && survey_plot(job, plot, &ground) &&
           ground.high - ground.low <=
               2 * STEEPEST_FIELD * fwl_length_of(plot->half_width, plot->half_depth);
}

/// Beside a main lane; or beside an earlier field and square with it, to make a patchwork.
static fwl_plot draw_field_plot(fwl_planning *job) {
    const fwl_town *town = job->town;
    const double width = fwl_random(&job->rng, 12, 24);
    const double depth = fwl_random(&job->rng, 20, 40);
    const bool is_left = fwl_random_chance(&job->rng, 0.5);
    if (town->field_count == 0 || fwl_random_chance(&job->rng, 0.3)) {
        const int32_t point = fwl_random_int(&job->rng, 1, (int32_t)job->main_point_count - 1);
        const frontage front = lane_frontage(town, (uint32_t)point, is_left);
        return plot_facing(&front, width, depth, 1.5 * FIELD_GAP);
    }
    const fwl_plot *old =
        &town->fields[fwl_random_int(&job->rng, 0, (int32_t)town->field_count - 1)].plot;
    const double side = is_left ? -1 : 1;
    fwl_plot plot = *old;
    fwl_vector middle;
    if (fwl_random_chance(&job->rng, 0.65)) {
        plot.half_width = (float)(width / 2);
        middle = fwl_spot_on_plot(old, side * (old->half_width + FIELD_GAP + width / 2), 0);
    } else {
        plot.half_depth = (float)(depth / 2);
        middle = fwl_spot_on_plot(old, 0, side * (old->half_depth + FIELD_GAP + depth / 2));
    }
    plot.x = (float)middle.x;
    plot.y = (float)middle.y;
    return plot;
}

void fwl_place_fields(fwl_planning *job) {
    fwl_town *town = job->town;
    const uint32_t count = (uint32_t)fwl_random_count(&job->rng, job->settlement->fields);
    for (uint32_t n = 0;
         n < TRIES_PER_FIELD * count && town->field_count < count && job->main_point_count > 1;
         n++) {
        const fwl_plot plot = draw_field_plot(job);
        if (field_fits(job, &plot)) {
            const double crop = fwl_random(&job->rng, 0.01, 1);
            town->fields[town->field_count++] = (fwl_farm_field){plot, (float)crop};
        }
    }
}
