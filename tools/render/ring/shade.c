// The colours of a ring's sky, water and ground, for the globe and the side view alike.
#include "render/ring/ring.h"
#include "render/sprites/value_noise.h"

enum { TILE_SALT = 20, FIRST_OCTAVE_SALT = 22, TEXTURE_OCTAVES = 4 };

static const color SPACE = {0.003F, 0.004F, 0.011F};
static const color HAZE = {0.95F, 0.92F, 0.84F};
static const color SUNLIT = {1.5F, 1.4F, 1.22F};
static const color SHADED = {0.5F, 0.57F, 0.74F};

color ring_sky(const render_map *map, double rise) {
    float at = clamp_unit((float)rise);
    color air = map->tiles[map->ring->air_tile].tint;
    // Each power of the air's colour is a deeper shade of it.
    float power = 1 + 4.2F * at;
    color deep = {powf(air.r, power), powf(air.g, power), powf(air.b, 0.7F * power)};
    color hazy = color_mix(deep, HAZE, 0.25F * expf(-16 * at));
    return color_mix(SPACE, hazy, powf(1 - at, 2.2F));
}

float ring_noise(const pixel_place *place, double width, double height, uint64_t salt) {
    const double most_cells = 0x1p50;
    double cells = fmin(fmax(1, round(place->period / width)), most_cells);
    double across = render_wrap(place->texture[0], place->period) / place->period * cells;
    double up = fmin(fmax(place->texture[1] / height, -most_cells), most_cells);
    int64_t west = (int64_t)across;
    int64_t east = west + 1 < (int64_t)cells ? west + 1 : 0;
    int64_t south = (int64_t)floor(up);
    return value_noise_in_cell(west, east, south, (float)(across - (double)west),
                               (float)(up - (double)south), salt);
}

/// What lies behind a cave: earth near its mouth, and darkness further in.
static color cave_wall(double depth) {
    static const color NEAR = {0.075F, 0.052F, 0.036F};
    static const color FAR = {0.014F, 0.013F, 0.017F};
    return color_mix(NEAR, FAR, (float)(depth / (depth + 12)));
}

void ring_add_sample(const render_map *map, const ground_column *line, double altitude,
                     ring_cell cell, pixel_mix *mix) {
    const float share = 1.0F / (RING_SAMPLES * RING_SAMPLES);
    const ring_scene *scene = map->ring;
    const double depth = fmax(line->surface - altitude, 0);
    if (altitude < line->surface || cell.is_built) {
        const bool is_sprite = map->view.step <= COARSEST_SPRITE_STEP && map->mode == MAP_SIDE &&
                               !sprite_is_ground(map->tiles[cell.tile].shape);
        const uint16_t tile = is_sprite ? cell.ground : cell.tile;
        const bool is_air = tile == scene->air_tile;
        // The sky shows through a mouth, and through a shallow cutting.
        const float cover = is_air ? share * clamp_unit((float)(depth - 2) / 4) : share;
        mix->ground =
            color_add(mix->ground, is_air ? cave_wall(depth) : map->tiles[tile].tint, cover);
        mix->ground_cover += cover;
        mix->depth_sum += depth * cover;
    } else if (altitude < scene->sea) {
        uint32_t tile = line->above == scene->air_tile ? scene->water_tile : line->above;
        mix->water = color_add(mix->water, map->tiles[tile].tint, share);
        mix->water_cover += share;
    }
}

static double skyline_at(const skyline *line, double x) {
    double place = fmin(fmax((x - line->x) / line->spacing, 0), line->count - 1.001);
    const float *pair = line->heights + (uint32_t)place;
    return pair[0] + ((double)pair[1] - pair[0]) * (place - floor(place));
}

/// The sun is behind and to the left. Deeper ground takes the slope over a wider stretch, so each
/// peak casts a facet into the rock under it.
static color relief_light(const render_map *map, double x, double depth) {
    double widest = relief_reach(map);
    double reach =
        fmin(fmin(1.5 * map->view.step + 0.3 * depth, widest), map->info.circumference / 16);
    const skyline *line = &map->ring->line;
    double slope = (skyline_at(line, x + reach) - skyline_at(line, x - reach)) / (2 * reach);
    double fade = depth / widest;
    float amount = (float)(fabs(slope) / (0.5 + fabs(slope)) / (1 + fade * fade));
    return color_mix((color){1, 1, 1}, slope > 0 ? SUNLIT : SHADED, amount);
}

/// Beds of rock, from a few pixels thick upwards, and close up a shade for each tile.
static float texture(const render_map *map, const pixel_place *place) {
    const double tiles_show_from = 0.25;
    double step = map->view.step;
    double size = exp2(ceil(log2(2 * step)));
    double stretch = map->mode == MAP_GLOBE ? 1 : 2.5;
    float sum = 0;
    for (uint64_t octave = 0; octave < TEXTURE_OCTAVES; octave++) {
        sum += 0.06F * ring_noise(place, size * stretch, size, FIRST_OCTAVE_SALT + octave);
        size *= 2.5;
    }
    if (map->mode == MAP_SIDE && step <= tiles_show_from) {
        sum += 0.07F * lattice_value((int64_t)render_wrap(place->x, place->period),
                                     (int64_t)floor(place->altitude), TILE_SALT);
    }
    return 1 + sum;
}

static color ground_light(const render_map *map, const pixel_place *place, double depth) {
    const double dusk_pixels = 90;
    double pixels = depth / map->view.step;
    double darkest = map->mode == MAP_GLOBE ? 0.55 : 0.4;
    float dusk = (float)(1 - darkest * pixels / (pixels + dusk_pixels));
    float rim = map->mode == MAP_SIDE ? (float)(1 + 0.35 / (1 + pixels * pixels / 4)) : 1;
    return color_scale(relief_light(map, place->x, depth), dusk * rim * texture(map, place));
}

static color water_light(const render_map *map, const pixel_place *place) {
    const double half_dark_depth = 40;
    double depth = fmax(map->ring->sea - place->altitude, 0);
    double pixels = depth / map->view.step;
    float glint = (float)(1.2 / (1 + pixels * pixels / 3));
    float light = (float)(0.45 + 1.1 * half_dark_depth / (half_dark_depth + depth)) + glint;
    // The globe's seas are thin, and must stand out from its sky.
    light *= map->mode == MAP_GLOBE ? 0.5F : 1;
    return (color){light, light * (1 + 0.1F * light), light};
}

color ring_shade(const render_map *map, const pixel_mix *mix, const pixel_place *place,
                 color backdrop) {
    color shown = color_scale(backdrop, 1 - mix->ground_cover - mix->water_cover);
    if (mix->water_cover > 0) {
        color water = color_scale(mix->water, 1 / mix->water_cover);
        shown = color_add(shown, color_lit(water, water_light(map, place)), mix->water_cover);
    }
    if (mix->ground_cover > 0) {
        color ground = color_scale(mix->ground, 1 / mix->ground_cover);
        color light = ground_light(map, place, mix->depth_sum / mix->ground_cover);
        // Pale ground, such as snow or a glowing core, loses less light.
        light = color_mix(light, (color){1, 1, 1}, 0.8F * color_luminance(ground));
        shown = color_add(shown, color_lit(ground, light), mix->ground_cover);
    }
    return shown;
}

void ring_store(const render_map *map, const color *target, const render_canvas *block) {
    for (uint32_t row = 0; row < block->rows; row++) {
        uint8_t *pixel = block->pixels + row * block->row_stride;
        for (uint32_t column = 0; column < block->columns; column++, pixel += RENDER_PIXEL_BYTES) {
            // An ordered pattern, unlike noise, leaves the PNG small.
            static const float rounding[2][2] = {{0.125F, 0.625F}, {0.875F, 0.375F}};
            color_store(&map->encoder, *target++,
                        rounding[(block->row + row) % 2][(block->column + column) % 2], pixel);
        }
    }
}
