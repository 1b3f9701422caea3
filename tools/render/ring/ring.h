// What the parts that draw a ring share: what is known of the planet, and how a pixel is mixed.
#ifndef FARWOLD_RENDER_RING_RING_H
#define FARWOLD_RENDER_RING_RING_H

#include "render/map.h"

static const double RING_FULL_TURN = 6.283185307179586;

/// Up to this step, a side view draws what is built with sprites.
static const double COARSEST_SPRITE_STEP = 0.25;

/// Heights at even intervals, from which slopes are lit.
typedef struct skyline {
    double x;
    double spacing;
    uint32_t count;
    float *heights;
} skyline;

/// A resource on the globe, in pixels.
typedef struct globe_prop {
    float x;
    float y;
    float up[2];
    float scale;
    uint32_t resource;
    bool is_buried;
} globe_prop;

typedef struct resource_style {
    const sprite *shape;
    color tint;
} resource_style;

/// Tiles on a lattice of whole units, column by column.
typedef struct ring_raster {
    double spacing, first_row;
    uint32_t rows;
    ring_cell *cells;
} ring_raster;

enum { TILE_IS_SOLID = 1, TILE_OF_RESOURCE = 2, TILE_OF_SKY = 4 };

typedef struct ring_scene {
    double radius;     ///< At altitude 0.
    double x;          ///< The view's, in the first lap.
    double sea;        ///< The altitude of the water's surface as it is drawn.
    double sky_floor;  ///< The altitude at which the sky is palest...
    double sky_height; ///< ...and how far above that it gives way to space.
    double extremes[2];
    uint32_t air_tile;
    uint32_t water_tile; ///< For water too shallow to have a tile.
    uint8_t *tile_uses;  ///< The sky's tiles are air and water.
    bool has_caves;
    color *type_colors;
    resource_style *resources;
    skyline line;
    uint32_t column_count; ///< Of the globe, like all that follows.
    ground_column *ground_columns;
    ring_raster raster;
    size_t prop_count;
    globe_prop *props;
} ring_scene;

/// The samples of one pixel so far. Colours are multiplied by their cover.
typedef struct pixel_mix {
    color ground;
    color water;
    float ground_cover;
    float water_cover;
    double depth_sum; ///< Of the ground's samples, by cover.
} pixel_mix;

/// Where a pixel is on the ring, and in the plane that its texture lies in.
typedef struct pixel_place {
    double x; ///< In the lap of the skyline.
    double altitude;
    double texture[2];
    double period; ///< After which the texture repeats along its first axis.
} pixel_place;

/// Column i lies at x + (first + i) * spacing.
typedef struct column_plan {
    double x;
    double first;
    double spacing;
    uint32_t count;
    bool is_tiled; ///< Takes the surface from tiles and their masks, not from the height.
} column_plan;

fwl_status sample_columns(const render_map *map, const column_plan *plan, fwl_context *context,
                          ground_column *ground_columns, fwl_error *error);

/// Sets the rows so that they cover those altitudes.
void raster_set_rows(ring_raster *raster, double low, double high);

/// Fills `count` columns from `column`. The first lies at `key` times the spacing, in the first
/// lap.
fwl_status raster_read(const render_map *map, fwl_context *context, const ring_raster *raster,
                       uint32_t column, double key, uint32_t count, fwl_error *error);

ring_cell raster_cell_at(const render_map *map, const ring_raster *raster,
                         const ground_column *line, double altitude);

/// The height of the sky over its floor, for a planet whose ground reaches up to `highest`.
double ring_sky_height(const fwl_world_info *info, double highest);

static inline double ring_sky_floor(const fwl_world_info *info, const double extremes[2]) {
    return fmax(fmax(info->sea_level, extremes[0]), -info->circumference / RING_FULL_TURN);
}

/// How far to each side the heights that light a pixel may lie.
static inline double relief_reach(const render_map *map) {
    const double pixels = 110;
    const double least = 120;
    return fmax(pixels * map->view.step, map->mode == MAP_SIDE ? least : 0);
}

/// Fills `values` with a channel at x + i * spacing, in any lap.
fwl_status ring_read_row(fwl_context *context, double circumference, uint32_t channel, double x,
                         double spacing, uint32_t count, float *values, fwl_error *error);

/// How far up a pixel sample (i, j) lies, from 0 to 1. No two are equal, so flat ground is smooth.
static inline double ring_sample_rise(int i, int j) {
    return (j + (i * 3 % RING_SAMPLES + 0.5) / RING_SAMPLES) / RING_SAMPLES;
}

/// Adds one of a pixel's RING_SAMPLES x RING_SAMPLES samples.
void ring_add_sample(const render_map *map, const ground_column *line, double altitude,
                     ring_cell cell, pixel_mix *mix);

/// @return The pixel's ground and water, lit and textured, over `backdrop`.
color ring_shade(const render_map *map, const pixel_mix *mix, const pixel_place *place,
                 color backdrop);

/// `rise` is 0 at the sky's floor and 1 where space starts.
color ring_sky(const render_map *map, double rise);

/// Smooth noise from -1 to 1, whose cells are about `width` by `height` units.
float ring_noise(const pixel_place *place, double width, double height, uint64_t salt);

/// Writes a target of linear colours to the block, dithered so that gradients show no bands.
void ring_store(const render_map *map, const color *target, const render_canvas *block);

fwl_status globe_prepare(render_map *map, fwl_context *context, fwl_error *error);

/// Lists the globe's resources, unless they are too small or too many to hint at.
fwl_status globe_props_list(render_map *map, fwl_context *context, fwl_error *error);

void globe_props_paint(const render_map *map, const paint_target *target, bool buried);

/// Lists the resources that may show in a block of a side view, into the scratch.
fwl_status side_props_list(const render_map *map, fwl_context *context, ring_scratch *scratch,
                           const render_canvas *block, fwl_error *error);

void side_props_paint(const render_map *map, const ring_scratch *scratch,
                      const paint_target *target, bool buried);

static inline bool is_tree(const sprite *shape) {
    return shape->form == SPRITE_PLANT && shape->size > 1.4F;
}

#endif
