// Draws a whole ring as a round planet in space, true to scale.
#include "render/ring/ring.h"
#include "render/sprites/value_noise.h"

#include <stdlib.h>

enum {
    COLUMNS_PER_PIXEL = 12, ///< About four to each pixel of the rim.
    ROUGH_COLUMNS_PER_PIXEL = 3,
    LEAST_COLUMNS = 256,
    MOST_COLUMNS = 1 << 16,
    MOST_CELLS = 1 << 22,
    HIGHEST_ROOF = 32, ///< Over the highest ground.
    STAR_SALT = 40,
    SWIRL_SALT = 41,
    PIXELS_PER_STAR = 900,
};

/// The band of types, as shares of the radius of the lowest ground.
static const double BAND_MIDDLE = 0.83;
static const double BAND_HALF_WIDTH = 0.011;
static const double BAND_BORDER = 0.005;
/// The top layer, such as snow or grass, is drawn at least this thick.
static const double SKIN_PIXELS = 2;
static const color BORDER_COLOR = {0.008F, 0.009F, 0.014F};

static fwl_status read_inside(render_map *map, fwl_context *context, fwl_error *error) {
    ring_scene *scene = map->ring;
    ring_raster *raster = &scene->raster;
    const double circumference = map->info.circumference;
    const double high = fmax(scene->extremes[1] + HIGHEST_ROOF, -scene->radius);
    const double finest = sqrt(circumference * (high + scene->radius) / MOST_CELLS);
    raster->spacing = ceil(fmax(map->view.step * (map->view.is_rough ? 2 : 0.75),
                                fmax(finest, (high + scene->radius) / MOST_COLUMNS)));
    raster_set_rows(raster, -scene->radius, high);
    const uint32_t columns = (uint32_t)ceil(circumference / raster->spacing);
    raster->cells = malloc((size_t)columns * raster->rows * sizeof *raster->cells);
    for (uint32_t i = 0; i < scene->column_count; i++) {
        scene->ground_columns[i].raster_column =
            (uint32_t)((i + 0.5) / scene->column_count * circumference / raster->spacing);
    }
    return raster->cells ? raster_read(map, context, raster, 0, 0, columns, error)
                         : render_out_of_memory(error);
}

fwl_status globe_prepare(render_map *map, fwl_context *context, fwl_error *error) {
    ring_scene *scene = map->ring;
    double wanted = (double)map->view.columns *
                    (map->view.is_rough ? ROUGH_COLUMNS_PER_PIXEL : COLUMNS_PER_PIXEL);
    scene->column_count = (uint32_t)fmin(fmax(wanted, LEAST_COLUMNS), MOST_COLUMNS);
    scene->ground_columns = malloc(scene->column_count * sizeof *scene->ground_columns);
    if (!scene->ground_columns) {
        return render_out_of_memory(error);
    }
    column_plan plan = {.first = 0.5,
                        .spacing = map->info.circumference / scene->column_count,
                        .count = scene->column_count};
    fwl_status status = sample_columns(map, &plan, context, scene->ground_columns, error);
    status = status == FWL_OK ? read_inside(map, context, error) : status;
    return status == FWL_OK ? globe_props_list(map, context, error) : status;
}

/// A point of the picture, as seen from the planet's centre.
typedef struct polar {
    double plane[2];
    double radius;
    double turn; ///< Clockwise from the top, from 0 to 1.
} polar;

static polar polar_at(const render_view *view, double column, double row) {
    double x = view->x + column * view->step;
    double y = view->y + (view->rows - row) * view->step;
    return (polar){{x, y}, sqrt(x * x + y * y), render_wrap(atan2(x, y) / RING_FULL_TURN, 1)};
}

static color backdrop(const render_map *map, uint32_t column, uint32_t row) {
    const ring_scene *scene = map->ring;
    double altitude = polar_at(&map->view, column + 0.5, row + 0.5).radius - scene->radius;
    double rise = (altitude - scene->sky_floor) / scene->sky_height;
    // The horizon's haze is left out, since snow and sand would be lost in it.
    color sky = ring_sky(map, 0.08 + 0.92 * fmax(rise, 0));
    if ((position_hash(column, row, STAR_SALT) >> 32) % PIXELS_PER_STAR == 0) {
        float chance = 0.5F + 0.5F * lattice_value(row, column, STAR_SALT);
        float shine = (0.03F + 0.8F * powf(chance, 5)) * clamp_unit((float)(rise - 0.75) * 4);
        sky = color_add(sky, (color){0.9F, 0.93F, 1}, shine);
    }
    return sky;
}

/// The share of the radius that is kept clear, to show caves.
static double crust_of(const ring_scene *scene) {
    return scene->has_caves ? 0.1 : 0;
}

/// Over how many units the layers blur into each other: none in the crust, and many far under it.
static double blur_at(const ring_scene *scene, double altitude) {
    double deep = (scene->extremes[0] - altitude) / scene->radius;
    return scene->radius * fmin(fmax(0.7 * (deep - 0.12 - crust_of(scene)), 0), 0.16);
}

/// Marbles the blurred layers. @return About -1 to 1.
static double swirl(const ring_scene *scene, const pixel_place *place) {
    double size = scene->radius / 10;
    double weight = 0.45;
    double sum = 0;
    for (uint64_t octave = 0; octave < 4; octave++) {
        sum += weight * ring_noise(place, size, size, SWIRL_SALT + octave);
        size *= 0.45;
        weight *= 0.6;
    }
    return sum;
}

static color with_band(const render_map *map, const polar *at, color types, color under) {
    const ring_scene *scene = map->ring;
    double inner = scene->radius + scene->extremes[0];
    if (!map->view.shows_types || inner <= 0) {
        return under;
    }
    double step = map->view.step;
    double outside = fabs(at->radius - (BAND_MIDDLE - crust_of(scene)) * inner) -
                     fmax(BAND_HALF_WIDTH * inner, 1.5 * step);
    under = color_mix(under, BORDER_COLOR,
                      0.85F * clamp_unit((float)(0.5 - (outside - BAND_BORDER * inner) / step)));
    return color_mix(under, types, clamp_unit((float)(0.5 - outside / step)));
}

static color draw_pixel(const render_map *map, uint32_t column, uint32_t row, color behind) {
    const ring_scene *scene = map->ring;
    const double step = map->view.step;
    polar at = polar_at(&map->view, column + 0.5, row + 0.5);
    pixel_place place = {.x = at.turn * map->info.circumference,
                         .altitude = at.radius - scene->radius,
                         .texture = {at.plane[0], at.plane[1]},
                         .period = 2 * map->view.columns * step};
    if (place.altitude > scene->sky_floor + scene->sky_height + step) {
        return behind;
    }
    // The samples form a square that is turned to stand upright on the planet.
    double turns_per_pixel = step / (RING_FULL_TURN * fmax(at.radius, step));
    double blur = blur_at(scene, place.altitude);
    double marbling = blur > 0 ? 0.6 * swirl(scene, &place) : 0;
    pixel_mix mix = {.ground_cover = 0};
    color types = {0, 0, 0};
    for (int i = 0; i < RING_SAMPLES; i++) {
        double turn = render_wrap(at.turn + ((i + 0.5) / RING_SAMPLES - 0.5) * turns_per_pixel, 1);
        const ground_column *line = &scene->ground_columns[(uint32_t)(turn * scene->column_count)];
        types = color_add(types, scene->type_colors[line->biome], 1.0F / RING_SAMPLES);
        for (int j = 0; j < RING_SAMPLES; j++) {
            double offset = ring_sample_rise(i, j) - 0.5;
            double altitude = place.altitude + offset * step;
            double deeper = blur * (marbling - offset);
            ring_cell cell = raster_cell_at(map, &scene->raster, line, altitude - deeper);
            if (line->surface - altitude < SKIN_PIXELS * step && !cell.is_built) {
                cell.tile = line->skin;
            }
            ring_add_sample(map, line, altitude, cell, &mix);
        }
    }
    // The inside is shaded as a ball is, from the top left.
    double inside = clamp_unit((float)((scene->extremes[0] - place.altitude) / scene->radius * 8));
    double facing = (at.plane[1] - at.plane[0]) / fmax(scene->radius + scene->extremes[0], step);
    color shown = ring_shade(map, &mix, &place, behind);
    float light = (float)(1 + inside * (0.3 * fmin(fmax(facing, -1.5), 1.5) + 0.2));
    return with_band(map, &at, types, color_lit(shown, (color){light, light, light}));
}

void globe_draw(const render_map *map, ring_scratch *scratch, const render_canvas *block) {
    paint_target target = {.box = canvas_box(block), .colors = scratch->target};
    color *pixel = target.colors;
    for (uint32_t row = block->row; row < block->row + block->rows; row++) {
        for (uint32_t column = block->column; column < block->column + block->columns; column++) {
            *pixel++ = backdrop(map, column, row);
        }
    }
    globe_props_paint(map, &target, false);
    pixel = target.colors;
    for (uint32_t row = block->row; row < block->row + block->rows; row++) {
        for (uint32_t column = block->column; column < block->column + block->columns; column++) {
            *pixel = draw_pixel(map, column, row, *pixel);
            pixel++;
        }
    }
    globe_props_paint(map, &target, true);
    ring_store(map, target.colors, block);
}
