// What the files of the view share. Positions are measured from the eye along x and y, and from
// the world's zero along z.
#ifndef FARWOLD_RENDER_VIEW_SCENE_H
#define FARWOLD_RENDER_VIEW_SCENE_H

#include "render/map.h"
#include "render/view/models.h"
#include "render/view/noise.h"
#include "render/view/view.h"

enum {
    CHUNK_SIDE = 64, ///< Cells that are sampled together.
    MOST_CHUNKS_OUT = 14,
    MOST_CHUNKS_ACROSS = 2 * MOST_CHUNKS_OUT,
    PLOT_SIDE = 16, ///< Cells whose props are listed together.
    MOST_PLOTS_ACROSS = MOST_CHUNKS_ACROSS * CHUNK_SIDE / PLOT_SIDE,
    MOST_LEVELS = 20,
    CASCADE_COUNT = 5,
};

typedef struct ground_cell {
    float height;
    float relief; ///< The height from which slopes are taken.
    float water;
    float depth; ///< The water's, and on land below 0, so that shores fall between cells.
    /// How far above the surface the lower and the upper edge of the sun's penumbra lie.
    float shadow[2];
    float openness; ///< The share of the sky's light that arrives.
    uint8_t dry[3]; ///< The square roots of linear colours, as is the next.
    uint8_t wet[3];
    uint16_t kind; ///< Its biome and its heaviest material, as one number.
} ground_cell;

static inline void pack_color(color linear, uint8_t packed[3]) {
    packed[0] = (uint8_t)(sqrtf(clamp_unit(linear.r)) * 255 + 0.5F);
    packed[1] = (uint8_t)(sqrtf(clamp_unit(linear.g)) * 255 + 0.5F);
    packed[2] = (uint8_t)(sqrtf(clamp_unit(linear.b)) * 255 + 0.5F);
}

static inline color unpacked_color(color packed) {
    return color_scale(color_filter(packed, packed), 1.0F / (255 * 255));
}

/// One of the nested grids around the eye. Each has twice the step of the one before.
typedef struct ground_level {
    float step;
    int64_t first[2]; ///< The column and row of its first cell in the world.
    float origin[2];  ///< Where that cell lies.
    int columns;
    int rows;
    bool is_sampled[MOST_CHUNKS_ACROSS][MOST_CHUNKS_ACROSS];
    ground_cell *cells;
} ground_level;

/// The ground between cells, and between levels.
typedef struct ground_point {
    float height;
    float depth;
    float slope[2];
    float shadow[2];
    float openness;
    color dry;
    color wet;
} ground_point;

/// For each bearing from the eye, the steepest sight line to the ground within each distance.
typedef struct horizon_table {
    int bearings;
    int rings;
    float *distances;
    float *tangents; ///< Bearing by bearing, from left to right.
} horizon_table;

typedef struct prop_list {
    prop *items;
    size_t count;
    size_t capacity;
} prop_list;

typedef struct view_camera {
    vector eye;
    vector right;
    vector up;
    vector forward;
    float focal_length; ///< In pixels.
    float heading[2];   ///< A unit vector along the ground.
    float half_angle;   ///< Of the sector in view, in radians.
} view_camera;

typedef struct daylight {
    vector sun; ///< A unit vector towards it. The next two span the plane that faces it.
    vector across;
    vector along;
    color sunlight;
    color skylight; ///< On level ground.
    color zenith;
    color horizon;
} daylight;

struct view_scene {
    view_settings settings;
    view_camera camera;
    daylight day;
    render_map *map; ///< For the colours of ground and water.
    vector texture_origin;
    int chunks_out; ///< From the eye to the edge of a level.
    int level_count;
    ground_level levels[MOST_LEVELS];
    horizon_table horizon;
    prop_style *prop_styles; ///< Each resource's, then each structure's, and last a bridge's.
    bool has_houses;
    int prop_level; ///< Props stand as far out as this level reaches; -1 if there are none.
    bool is_listed[MOST_PLOTS_ACROSS][MOST_PLOTS_ACROSS]; ///< Plots of that level.
    prop_list prop_rows[MOST_PLOTS_ACROSS];
    prop_list props; ///< All the rows' together, nearest first.
    int cascade_side;
    float *cascades[CASCADE_COUNT]; ///< Shadow maps of the props.
};

// ---- ground.c -----------------------------------------------------------------------------------

/// How many cells from the eye a level is used.
float level_radius(const view_scene *scene);

/// Whether a circle on the ground touches the sector in view.
bool is_in_sector(const view_camera *camera, float x, float y, float radius);

/// Lays out and allocates the levels. @return false if memory ran out.
bool ground_plan(view_scene *scene);

fwl_status ground_sample_row(const view_scene *scene, int level, int chunk_row,
                             fwl_context *context, grid_scratch *samples, fwl_error *error);

/// @return NULL if that cell was not sampled.
static inline ground_cell *level_cell(const ground_level *level, int column, int row) {
    bool is_inside = column >= 0 && column < level->columns && row >= 0 && row < level->rows;
    return is_inside && level->is_sampled[row / CHUNK_SIDE][column / CHUNK_SIDE]
               ? &level->cells[(size_t)row * (size_t)level->columns + (size_t)column]
               : NULL;
}

static inline ground_cell *nearest_cell(const ground_level *level, float x, float y) {
    return level_cell(level, round_down((x - level->origin[0]) / level->step + 0.5F),
                      round_down((y - level->origin[1]) / level->step + 0.5F));
}

static inline float top_of(const ground_cell *cell) {
    return cell->height + cell->water;
}

/// The height of the ground, or of the water over it.
float surface_height(const view_scene *scene, float x, float y);

ground_point ground_at(const view_scene *scene, float x, float y);

// ---- ground_light.c -----------------------------------------------------------------------------

/// Works out every cell's depth, shadow and openness.
void ground_light(view_scene *scene);

/// The share of the sun that the land leaves to a point so far `above` its surface.
float ground_sunshine(const ground_point *ground, float above);

// ---- horizon.c ----------------------------------------------------------------------------------

/// @return false if memory ran out.
bool horizon_plan(view_scene *scene);

void horizon_fill(const view_scene *scene, int bearing);

/// @return How far a unit ray from the eye goes to the surface, or INFINITY.
float horizon_hit(const view_scene *scene, vector ray);

/// For `ray`, mirrored at `point` so that it climbs by `tangent`: whether and where it meets land.
bool horizon_reflect(const view_scene *scene, vector ray, vector point, float tangent, vector *hit);

// ---- parts.c ------------------------------------------------------------------------------------

/// @return Whether a unit ray meets the part nearer than `distance`, which it then lowers.
bool part_hit(const model_part *part, vector from, vector ray, float detail, float *distance,
              vector *normal);

// ---- props.c ------------------------------------------------------------------------------------

/// @return false if memory ran out, as does props_place.
bool props_plan(view_scene *scene);

fwl_status props_list_row(view_scene *scene, int plot_row, fwl_context *context, fwl_error *error);

/// How far from the eye props stand before they thin out.
float props_full_reach(const view_scene *scene);

/// Stands the listed props on the ground, and finds them in the picture.
bool props_place(view_scene *scene);

/// The left, top, right and bottom pixel of an upright box; right < left if it is out of sight.
void project_box(const view_scene *scene, vector centre, float radius, float half_height,
                 int16_t box[4]);

// ---- canopy.c -----------------------------------------------------------------------------------

/// Needs the listed props. @return false if memory ran out.
bool canopy_apply(const view_scene *scene);

// ---- prop_shadows.c -----------------------------------------------------------------------------

/// @return false if memory ran out.
bool cascade_fill(view_scene *scene, int cascade);

/// The share of the sun that props leave to a point.
float props_sunshine(const view_scene *scene, vector point);

// ---- sky.c --------------------------------------------------------------------------------------

daylight daylight_of(const view_settings *settings);

/// The sky along a unit ray, with its clouds and the sun.
color sky_color(const view_scene *scene, vector ray);

/// What is left of a colour, and what the air adds, over a distance along a unit ray from the eye.
color through_haze(const view_scene *scene, color seen, vector ray, float distance);

// ---- shade.c ------------------------------------------------------------------------------------

/// The light that leaves the ground or water towards the eye.
color shade_surface(const view_scene *scene, vector ray, float distance);

/// Shows a sunken part, whose light is `part`, through the surface at `distance`, whose light is
/// `surface`. The ray goes `beyond` further to reach it.
color shade_sunken(const view_scene *scene, color surface, color part, vector ray, float distance,
                   float beyond);

color shade_part(const view_scene *scene, const model_part *part, vector normal, vector ray,
                 float distance);

#endif
