// Draws terrain: materials or biomes under hill shading, and water coloured by its depth.
#include "render/map.h"

/// Unit vector to the sun, which stands 40 degrees high in the north-west.
static const float SUN_EAST = -0.5417F;
static const float SUN_NORTH = 0.5417F;
static const float SUN_UP = 0.6428F;
/// Warm sun and cool sky sum to white, so flat ground shows its biome's exact colour.
static const color SUN_LIGHT = {0.86F, 0.81F, 0.70F};
static const color SKY_LIGHT = {0.14F, 0.19F, 0.30F};
/// How far light wraps past the edge of a shadow, which keeps detail on the far sides of peaks.
static const float LIGHT_WRAP = 0.25F;
/// Flattens steep slopes more than gentle ones, so that plains and peaks both read.
static const float SLOPE_COMPRESSION = 0.8F;
/// Brightens ridges and darkens gullies, even those that run towards the sun.
static const float RIDGE_LIGHT = 0.22F;
/// How much of the hill shading shows through the shallowest and the deepest water.
static const float SHALLOW_RELIEF = 0.22F;
static const float DEEP_RELIEF = 0.10F;
/// The depth, as a share of the typical one, at which water is halfway to its deep colour.
static const float SHALLOWS_DEPTH = 0.22F;
/// The share of its light that bottomless water loses.
static const float ABYSS_DARKENING = 0.45F;
/// The height over the sea, as a share of the typical depth, at which a river is halfway to the
/// sea's colour. So a mouth leaves no mark in the sea.
static const float ESTUARY_RISE = 0.02F;
/// The share of its light that the edge of a river or a lake loses, which outlines it.
static const float SHORE_DARKENING = 0.3F;
/// A sea's pull on the colour of dry land, which shows as a beach.
static const float BEACH_WEIGHT = 0.45F;
/// The part of a pixel's colour that is its own biome's, so that borders keep their detail.
static const float OWN_COLOR = 0.4F;
/// Each neighbour's part in a pixel's colour, which takes the stairs off hard borders.
static const float BORDER_SOFTENING = 0.11F;
/// The widths, in pixels, between which a line gives way to the water itself.
static const float WIDEST_LINE = 2;
static const float NARROWEST_WATER = 4;
/// The width, in pixels, under which a line pales, so that rivers taper to their sources.
static const float FULL_LINE = 0.8F;

/// In units. Short of the largest `road_distance`.
static const double WIDEST_ROAD_EDGE = 10;

// ---- Samples ------------------------------------------------------------------------------------

static bool is_in_world(double origin, int64_t index, double step) {
    return fabs(origin + (double)index * step) <= FWL_MAX_COORDINATE;
}

// Adds the margin along one axis, except where it would leave the world.
static void widen(double origin, double step, int64_t *first, uint32_t *count) {
    if (is_in_world(origin, *first + *count, step)) {
        *count += BLOCK_MARGIN;
    }
    if (is_in_world(origin, *first - BLOCK_MARGIN, step)) {
        *first -= BLOCK_MARGIN;
        *count += BLOCK_MARGIN;
    }
}

/// With materials, a road is one of those.
static bool paints_roads(const render_map *map) {
    return map->material_count == 0 && fwl_world_count(map->view.world, FWL_KIND_ROAD) > 0;
}

fwl_status terrain_sample(const render_map *map, fwl_context *context, const fwl_grid *grid,
                          grid_scratch *samples, fwl_error *error) {
    const map_channels *channels = &map->channels;
    fwl_output outputs[6 + 4 * SPLAT_SLOTS];
    uint32_t count = 0;
    outputs[count++] = float_output(channels->height, samples->value, BLOCK_SAMPLES);
    outputs[count++] = float_output(channels->water, samples->water, BLOCK_SAMPLES);
    outputs[count++] = index_output(channels->biome, samples->biome, BLOCK_SAMPLES);
    if (map->valley > 0) {
        outputs[count++] =
            float_output(channels->river_distance, samples->river_distance, BLOCK_SAMPLES);
        outputs[count++] = float_output(channels->river_width, samples->river_width, BLOCK_SAMPLES);
    }
    if (paints_roads(map)) {
        outputs[count++] =
            float_output(channels->road_distance, samples->road_distance, BLOCK_SAMPLES);
    }
    for (int slot = 0; slot < SPLAT_SLOTS; slot++) {
        outputs[count++] =
            index_output(channels->splat_biome[slot], samples->splat_biome[slot], BLOCK_SAMPLES);
        outputs[count++] =
            float_output(channels->splat_weight[slot], samples->splat_weight[slot], BLOCK_SAMPLES);
    }
    for (int slot = 0; map->material_count > 0 && slot < SPLAT_SLOTS; slot++) {
        outputs[count++] = index_output(channels->splat_material[slot],
                                        samples->splat_material[slot], BLOCK_SAMPLES);
        outputs[count++] = float_output(channels->splat_material_weight[slot],
                                        samples->splat_material_weight[slot], BLOCK_SAMPLES);
    }
    return fwl_fill_grid(context, grid, outputs, count, error);
}

static neighbourhood neighbourhood_of(const fwl_grid *grid, uint32_t column, uint32_t row) {
    const uint32_t columns[3] = {column - (column > 0), column,
                                 column + (column + 1 < grid->columns)};
    const uint32_t rows[3] = {row - (row > 0), row, row + (row + 1 < grid->rows)};
    neighbourhood around;
    for (int j = 0; j < 3; j++) {
        for (int i = 0; i < 3; i++) {
            around.at[j][i] = rows[j] * grid->columns + columns[i];
        }
    }
    return around;
}

// ---- Colours before lighting --------------------------------------------------------------------

/// @return From 0 at the shore towards 1, reaching a half at `half_depth`.
static float depth_fraction(float depth, float half_depth) {
    return depth > 0 ? 1 - half_depth / (depth + half_depth) : 0;
}

/// Whether any water that is drawn at a sample is a river's or a lake's, and not the sea's.
static bool is_fresh(const render_map *map, const grid_scratch *samples, uint32_t i) {
    if (map->valley == 0) {
        return false;
    }
    return samples->water[i] > 0
               ? samples->river_distance[i] == 0
               : samples->river_width[i] > 0 && samples->river_distance[i] < 2 * map->relief_step;
}

// Weights are cubed: heights need a wide blend, but colours mixed that widely turn to mud.
static color dry_color(const render_map *map, const grid_scratch *samples, uint32_t i) {
    color sum = {0, 0, 0};
    float total = 0;
    for (int slot = 0; slot < SPLAT_SLOTS && samples->splat_weight[slot][i] > 0; slot++) {
        const biome_style *biome = &map->biomes[samples->splat_biome[slot][i]];
        float weight = samples->splat_weight[slot][i] * (biome->is_sea ? BEACH_WEIGHT : 1);
        weight = weight * weight * weight;
        sum = color_add(sum, biome->dry, weight);
        total += weight;
    }
    return color_mix(color_scale(sum, 1 / total), map->biomes[samples->biome[i]].dry, OWN_COLOR);
}

static color material_color(const render_map *map, const grid_scratch *samples, uint32_t i) {
    color sum = {0, 0, 0};
    for (int slot = 0; slot < SPLAT_SLOTS; slot++) {
        sum = color_add(sum, map->materials[samples->splat_material[slot][i]].tint,
                        samples->splat_material_weight[slot][i]);
    }
    return sum;
}

static color wet_color(const render_map *map, const grid_scratch *samples, uint32_t i) {
    float depth = samples->water[i];
    float deepness = depth_fraction(depth, SHALLOWS_DEPTH * map->typical_depth);
    deepness *= 2 - deepness;
    float rise = samples->value[i] + depth - (float)map->info.sea_level;
    float freshness =
        is_fresh(map, samples, i) ? depth_fraction(rise, ESTUARY_RISE * map->typical_depth) : 0;
    color sum = {0, 0, 0};
    float total = 0;
    for (int slot = 0; slot < SPLAT_SLOTS && samples->splat_weight[slot][i] > 0; slot++) {
        const biome_style *biome = &map->biomes[samples->splat_biome[slot][i]];
        float weight = samples->splat_weight[slot][i];
        color shallow =
            freshness > 0 ? color_mix(biome->shallow, biome->fresh, freshness) : biome->shallow;
        sum = color_add(sum, color_mix(shallow, biome->deep, deepness), weight);
        total += weight;
    }
    color water = color_scale(sum, 1 / total);
    // Pale water is ice, and hides how deep the sea beneath it is.
    float clarity = clamp_unit(1 - 2 * color_luminance(water));
    float abyss = depth_fraction(depth, 1.5F * map->typical_depth);
    return color_scale(water, 1 - ABYSS_DARKENING * clarity * abyss);
}

static color overlay_wet_color(const render_map *map, const grid_scratch *samples, uint32_t i) {
    const biome_style *overlay = &map->biomes[samples->biome[i]];
    float deepness = depth_fraction(samples->water[i], SHALLOWS_DEPTH * map->typical_depth);
    return color_mix(overlay->shallow, overlay->deep, deepness);
}

void terrain_tint(const render_map *map, grid_scratch *samples, uint32_t count) {
    const bool has_roads = paints_roads(map);
    const color road =
        color_from_hex(has_roads ? world_entry(map->view.world, FWL_KIND_ROAD, 0).color : 0);
    const float road_edge = (float)fmin(fmax(1, 0.6 * map->relief_step), WIDEST_ROAD_EDGE);
    for (uint32_t i = 0; i < count; i++) {
        const biome_style *biome = &map->biomes[samples->biome[i]];
        samples->dry[i] = map->material_count > 0 ? material_color(map, samples, i)
                          : biome->is_overlay     ? biome->dry
                                                  : dry_color(map, samples, i);
        if (has_roads) {
            samples->dry[i] =
                color_mix(road, samples->dry[i], clamp_unit(samples->road_distance[i] / road_edge));
        }
        // An overlay shows through the sea, but one that lines a river must not hide it.
        samples->wet[i] = biome->is_overlay && !is_fresh(map, samples, i)
                              ? overlay_wet_color(map, samples, i)
                              : wet_color(map, samples, i);
    }
}

static color softened(const color *colors, const neighbourhood *around) {
    color sum = color_scale(colors[around->at[1][1]], 1 - 4 * BORDER_SOFTENING);
    sum = color_add(sum, colors[around->at[0][1]], BORDER_SOFTENING);
    sum = color_add(sum, colors[around->at[2][1]], BORDER_SOFTENING);
    sum = color_add(sum, colors[around->at[1][0]], BORDER_SOFTENING);
    return color_add(sum, colors[around->at[1][2]], BORDER_SOFTENING);
}

// ---- Light --------------------------------------------------------------------------------------

color terrain_light(const render_map *map, const float *heights, const neighbourhood *around) {
    float h[3][3];
    for (int j = 0; j < 3; j++) {
        for (int i = 0; i < 3; i++) {
            h[j][i] = heights[around->at[j][i]] - heights[around->at[1][1]];
        }
    }
    // The diagonals take a third part, which calms detail that is finer than a pixel.
    float to_slope = map->exaggeration / (float)map->relief_step;
    float east = (4 * (h[1][2] - h[1][0]) + h[0][2] - h[0][0] + h[2][2] - h[2][0]) * to_slope / 12;
    float north = (4 * (h[2][1] - h[0][1]) + h[2][0] - h[0][0] + h[2][2] - h[0][2]) * to_slope / 12;
    float ridge = -(h[1][0] + h[1][2] + h[0][1] + h[2][1]) * to_slope;

    float slope = sqrtf(east * east + north * north);
    float compression = 1 / sqrtf(1 + SLOPE_COMPRESSION * slope);
    float up = 1 / sqrtf(1 + slope * slope * compression * compression);
    float facing = (SUN_UP - (east * SUN_EAST + north * SUN_NORTH) * compression) * up;
    float sun = clamp_unit((facing + LIGHT_WRAP) / (1 + LIGHT_WRAP)) *
                ((1 + LIGHT_WRAP) / (SUN_UP + LIGHT_WRAP));
    color light = color_add(color_scale(SKY_LIGHT, (1 + up) / 2), SUN_LIGHT, sun * sun);
    return color_scale(light, 1 + RIDGE_LIGHT * ridge / (1 + fabsf(ridge)));
}

// ---- Coasts -------------------------------------------------------------------------------------

/// Whether a sample is under water that the samples can outline. A narrower stream would be dots.
static bool is_flooded(const render_map *map, const grid_scratch *samples, uint32_t i) {
    return samples->water[i] > 0 &&
           !(is_fresh(map, samples, i) && samples->river_width[i] < map->view.step &&
             samples->value[i] >= map->info.sea_level);
}

/// Height above the water that stands at `surface`: negative under it.
static float height_above_water(const render_map *map, const grid_scratch *samples, uint32_t i,
                                float surface) {
    return is_flooded(map, samples, i) ? -samples->water[i] : fabsf(samples->value[i] - surface);
}

/// The share of a pixel that lies under water, from its distance to the waterline.
static float water_cover(const render_map *map, const grid_scratch *samples,
                         const neighbourhood *around) {
    uint32_t centre = around->at[1][1];
    const uint32_t sides[4] = {around->at[1][0], around->at[1][2], around->at[0][1],
                               around->at[2][1]};
    bool is_wet = is_flooded(map, samples, centre);
    bool is_coast = false;
    uint32_t wet = centre;
    for (int i = 0; i < 4; i++) {
        if (is_flooded(map, samples, sides[i]) != is_wet) {
            is_coast = true;
            wet = is_wet ? centre : sides[i];
        }
    }
    if (!is_coast) {
        return is_wet ? 1 : 0;
    }
    float surface = is_fresh(map, samples, wet) ? samples->value[wet] + samples->water[wet]
                                                : (float)map->info.sea_level;
    float here = height_above_water(map, samples, centre, surface);
    float change[4];
    for (int i = 0; i < 4; i++) {
        change[i] = fabsf(height_above_water(map, samples, sides[i], surface) - here);
    }
    float per_pixel = hypotf(fmaxf(change[0], change[1]), fmaxf(change[2], change[3]));
    return clamp_unit(0.5F - here / per_pixel);
}

// A line fades out over one pixel from the water's edge, so it has the same weight wherever it
// passes between samples. That needs the distance to the water for a pixel on each side of it.
float terrain_line_cover(const render_map *map, const grid_scratch *samples, uint32_t i) {
    float step = (float)map->view.step;
    if (step > map->valley) {
        return 0;
    }
    float width = samples->river_width[i] / step;
    float strength = width < FULL_LINE
                         ? sqrtf(width / FULL_LINE)
                         : clamp_unit((NARROWEST_WATER - width) / (NARROWEST_WATER - WIDEST_LINE));
    return strength * clamp_unit(1 - samples->river_distance[i] / step);
}

/// From 0 to 1: the share of the samples around a pixel that are dry.
static float dry_share(const grid_scratch *samples, const neighbourhood *around) {
    int count = 0;
    for (int i = 0; i < 9; i++) {
        count += samples->water[around->at[i / 3][i % 3]] == 0;
    }
    return (float)count / 9;
}

// ---- Pixels -------------------------------------------------------------------------------------

static color pixel_color(const render_map *map, const grid_scratch *samples,
                         const neighbourhood *around) {
    const color white = {1, 1, 1};
    color light = terrain_light(map, samples->value, around);
    uint32_t centre = around->at[1][1];
    // A pixel that is one tile is wet or dry, as the tile is.
    bool is_tile = map->view.step == 1;
    float flooded =
        is_tile ? (float)(samples->water[centre] > 0) : water_cover(map, samples, around);
    float line = is_tile ? 0 : terrain_line_cover(map, samples, centre);
    float cover = fmaxf(flooded, line);
    color sum = {0, 0, 0};
    if (cover < 1) {
        // An overlay may be one pixel wide, and softening would wash it out. But the banks of a
        // river that is only a line would be dots.
        bool is_overlay = map->biomes[samples->biome[centre]].is_overlay && line == 0;
        color dry = is_overlay ? samples->dry[centre] : softened(samples->dry, around);
        sum = color_scale(color_lit(dry, light), 1 - cover);
    }
    if (cover > 0 && is_fresh(map, samples, centre)) {
        float shade = 1 - SHORE_DARKENING * (1 - line) * flooded * dry_share(samples, around);
        sum = color_add(sum, samples->wet[centre], cover * shade);
    } else if (cover > 0) {
        float deepness = depth_fraction(samples->water[centre], map->typical_depth);
        float relief = SHALLOW_RELIEF + (DEEP_RELIEF - SHALLOW_RELIEF) * deepness;
        color water = color_lit(is_tile ? samples->wet[centre] : softened(samples->wet, around),
                                color_mix(white, light, relief));
        sum = color_add(sum, water, cover);
    }
    return sum;
}

// An ordered dither, which hides the bands of 8-bit colour in smooth water and compresses well.
static float rounding_at(uint32_t column, uint32_t row) {
    static const uint8_t order[4][4] = {
        {0, 8, 2, 10}, {12, 4, 14, 6}, {3, 11, 1, 9}, {15, 7, 13, 5}};
    return ((float)order[row % 4][column % 4] + 1) / 17;
}

fwl_status terrain_draw(const render_map *map, fwl_context *context, grid_scratch *scratch,
                        const render_canvas *block, uint64_t *biome_counts, fwl_error *error) {
    const fwl_grid inner = canvas_grid(&map->view, block);
    fwl_grid grid = inner;
    widen(grid.x, grid.step, &grid.first_column, &grid.columns);
    widen(grid.y, grid.step, &grid.first_row, &grid.rows);
    fwl_status status = terrain_sample(map, context, &grid, scratch, error);
    if (status != FWL_OK) {
        return status;
    }
    terrain_tint(map, scratch, grid.columns * grid.rows);
    uint32_t left = (uint32_t)(inner.first_column - grid.first_column);
    uint32_t top = (uint32_t)(inner.first_row - grid.first_row) + block->rows - 1;
    for (uint32_t row = 0; row < block->rows; row++) {
        uint8_t *pixel = block->pixels + row * block->row_stride;
        for (uint32_t column = 0; column < block->columns; column++, pixel += RENDER_PIXEL_BYTES) {
            neighbourhood around = neighbourhood_of(&grid, left + column, top - row);
            color_store(&map->encoder, pixel_color(map, scratch, &around),
                        rounding_at(block->column + column, block->row + row), pixel);
            if (biome_counts) {
                biome_counts[scratch->biome[around.at[1][1]]]++;
            }
        }
    }
    return FWL_OK;
}
