// Samples the world on nested grids around the eye, and reads them as one smooth surface.
//
// It follows Losasso and Hoppe, "Geometry clipmaps" (2004): towards its edge each level fades into
// the next, so no seam shows.
#include "render/view/scene.h"

#include <stdlib.h>

enum {
    EDGE_CELLS = 8,          ///< Of a level or a sector, kept for filters to read.
    COARSEST_EXACT_STEP = 4, ///< Coarser levels are approximate.
    SHADING_CHUNKS = 2, ///< Sampled on the sun's side of the sector. Coarser levels do the rest.
};

/// A cell then spans two to three pixels.
static const float CELLS_OUT_PER_FOCAL_PIXEL = 0.56F;
/// The share of a level's radius at which it starts to fade.
static const float FADE_START = 0.7F;
/// Squares of heights must fit floats.
static const float HIGHEST = 1e9F;

float level_radius(const view_scene *scene) {
    return (float)(scene->chunks_out * CHUNK_SIDE - EDGE_CELLS);
}

// The last level's radius is under twice the visibility or the height, or its step is 1.
double view_reach(const view_settings *settings) {
    return 3 * fmax(settings->visibility, settings->height) + MOST_CHUNKS_ACROSS * CHUNK_SIDE;
}

bool is_in_sector(const view_camera *camera, float x, float y, float radius) {
    float distance = sqrtf(x * x + y * y);
    float ahead = x * camera->heading[0] + y * camera->heading[1];
    return distance <= radius ||
           acosf(clamp(ahead / distance, -1, 1)) <= camera->half_angle + asinf(radius / distance);
}

/// Whether the chunk so many chunks east and north of the eye is in view, or shades what is.
static bool is_chunk_needed(const view_scene *scene, float step, int east, int north) {
    const float radius = 0.71F + (float)EDGE_CELLS / CHUNK_SIDE;
    vector middle = {(float)east + 0.5F, (float)north + 0.5F, 0};
    vector sunward = vector_unit((vector){scene->day.sun.x, scene->day.sun.y, 0});
    bool is_needed = false;
    for (int i = 0; i <= SHADING_CHUNKS; i++) {
        vector shaded = vector_add(middle, sunward, (float)-i);
        is_needed |= is_in_sector(&scene->camera, shaded.x, shaded.y, radius);
    }
    float reach =
        lesser((float)scene->chunks_out, (float)scene->settings.visibility / (step * CHUNK_SIDE));
    return is_needed && vector_run(middle) < reach + radius;
}

static bool plan_level(const view_scene *scene, float step, ground_level *level) {
    int out = scene->chunks_out;
    int low[2] = {0, 0};
    int high[2] = {0, 0};
    for (int i = 0; i < 4 * out * out; i++) {
        const int chunk[2] = {i % (2 * out) - out, i / (2 * out) - out};
        for (int axis = 0; axis < 2 && is_chunk_needed(scene, step, chunk[0], chunk[1]); axis++) {
            low[axis] = chunk[axis] < low[axis] ? chunk[axis] : low[axis];
            high[axis] = chunk[axis] > high[axis] ? chunk[axis] : high[axis];
        }
    }
    for (int north = low[1]; north <= high[1]; north++) {
        for (int east = low[0]; east <= high[0]; east++) {
            level->is_sampled[north - low[1]][east - low[0]] =
                is_chunk_needed(scene, step, east, north);
        }
    }
    const double eye[2] = {scene->settings.x, scene->settings.y};
    for (int axis = 0; axis < 2; axis++) {
        level->first[axis] = (int64_t)floor(eye[axis] / step) + (int64_t)low[axis] * CHUNK_SIDE;
        level->origin[axis] = (float)((double)level->first[axis] * step - eye[axis]);
    }
    level->step = step;
    level->columns = (high[0] - low[0] + 1) * CHUNK_SIDE;
    level->rows = (high[1] - low[1] + 1) * CHUNK_SIDE;
    level->cells = calloc((size_t)level->columns * (size_t)level->rows, sizeof *level->cells);
    return level->cells != NULL;
}

bool ground_plan(view_scene *scene) {
    float chunks = scene->camera.focal_length * CELLS_OUT_PER_FOCAL_PIXEL / CHUNK_SIDE;
    scene->chunks_out = (int)clamp(ceilf(chunks), 1, MOST_CHUNKS_OUT);
    float radius = level_radius(scene);
    float step = 1;
    while (radius * step < scene->settings.height) {
        step *= 2;
    }
    do {
        if (!plan_level(scene, step, &scene->levels[scene->level_count++])) {
            return false;
        }
        step *= 2;
    } while (radius * step / 2 < scene->settings.visibility && scene->level_count < MOST_LEVELS);
    return true;
}

// ---- Sampling -----------------------------------------------------------------------------------

fwl_status ground_sample_row(const view_scene *scene, int level, int chunk_row,
                             fwl_context *context, grid_scratch *samples, fwl_error *error) {
    const ground_level *own = &scene->levels[level];
    int row = chunk_row * CHUNK_SIDE;
    uint32_t materials = scene->map->material_count;
    for (int column = 0; column < own->columns; column += CHUNK_SIDE) {
        ground_cell *corner = level_cell(own, column, row);
        if (!corner) {
            continue;
        }
        fwl_grid grid = {.size = sizeof grid,
                         .flags = own->step > COARSEST_EXACT_STEP ? FWL_GRID_APPROXIMATE : 0,
                         .step = own->step,
                         .columns = CHUNK_SIDE,
                         .rows = CHUNK_SIDE,
                         .first_column = own->first[0] + column,
                         .first_row = own->first[1] + row};
        fwl_status status = terrain_sample(scene->map, context, &grid, samples, error);
        if (status != FWL_OK) {
            return status;
        }
        terrain_tint(scene->map, samples, CHUNK_SIDE * CHUNK_SIDE);
        for (int i = 0; i < CHUNK_SIDE * CHUNK_SIDE; i++) {
            ground_cell *cell = &corner[i / CHUNK_SIDE * own->columns + i % CHUNK_SIDE];
            cell->height = clamp(samples->value[i], -HIGHEST, HIGHEST);
            cell->water = lesser(samples->water[i], HIGHEST);
            cell->openness = 1;
            cell->kind = (uint16_t)(materials > 0 ? samples->biome[i] * materials +
                                                        samples->splat_material[0][i]
                                                  : samples->biome[i]);
            pack_color(samples->dry[i], cell->dry);
            pack_color(samples->wet[i], cell->wet);
        }
    }
    return FWL_OK;
}

// ---- Reading ------------------------------------------------------------------------------------

/// The 3 x 3 cells around a point, with the weights of a quadratic B-spline along each axis.
typedef struct stencil {
    const ground_cell *first;
    float weights[2][3];
    float slopes[2][3]; ///< The weights' derivatives.
} stencil;

static inline stencil stencil_at(const ground_level *level, float x, float y) {
    float density = 1 / level->step;
    const float place[2] = {
        clamp((x - level->origin[0]) * density - 0.5F, 0, (float)level->columns - 3),
        clamp((y - level->origin[1]) * density - 0.5F, 0, (float)level->rows - 3)};
    stencil around;
    around.first = &level->cells[(int)place[1] * level->columns + (int)place[0]];
    for (int axis = 0; axis < 2; axis++) {
        float t = place[axis] - (float)(int)place[axis];
        around.weights[axis][0] = (1 - t) * (1 - t) / 2;
        around.weights[axis][1] = 0.5F + t * (1 - t);
        around.weights[axis][2] = t * t / 2;
        around.slopes[axis][0] = (t - 1) * density;
        around.slopes[axis][1] = (1 - 2 * t) * density;
        around.slopes[axis][2] = t * density;
    }
    return around;
}

/// @return The level for a point. `fade` is the part that the next one has there.
static const ground_level *level_for(const view_scene *scene, float x, float y, float *fade) {
    float share = sqrtf(x * x + y * y) / (level_radius(scene) * scene->levels[0].step);
    int level = 0;
    for (; share >= 1 && level + 1 < scene->level_count; level++) {
        share /= 2;
    }
    *fade = level + 1 < scene->level_count ? ease(FADE_START, 1, share) : 0;
    return &scene->levels[level];
}

static float level_surface(const ground_level *level, float x, float y) {
    stencil around = stencil_at(level, x, y);
    float height = 0;
    float depth = 0;
    for (int j = 0; j < 3; j++) {
        for (int i = 0; i < 3; i++) {
            const ground_cell *cell = &around.first[j * level->columns + i];
            float weight = around.weights[0][i] * around.weights[1][j];
            height += weight * cell->height;
            depth += weight * cell->depth;
        }
    }
    return height + greater(depth, 0);
}

float surface_height(const view_scene *scene, float x, float y) {
    float fade = 0;
    const ground_level *level = level_for(scene, x, y, &fade);
    float height = level_surface(level, x, y);
    return fade > 0 ? lerp(height, level_surface(level + 1, x, y), fade) : height;
}

static color add_packed(color sum, const uint8_t packed[3], float weight) {
    return color_add(sum, (color){packed[0], packed[1], packed[2]}, weight);
}

static void add_level(const ground_level *level, float x, float y, float share,
                      ground_point *point) {
    stencil around = stencil_at(level, x, y);
    ground_point sum = *point;
    float middle = around.first[level->columns + 1].relief;
    for (int j = 0; j < 3; j++) {
        for (int i = 0; i < 3; i++) {
            const ground_cell *cell = &around.first[j * level->columns + i];
            float weight = share * around.weights[0][i] * around.weights[1][j];
            float rise = share * (cell->relief - middle);
            sum.height += weight * cell->height;
            sum.depth += weight * cell->depth;
            sum.slope[0] += rise * around.slopes[0][i] * around.weights[1][j];
            sum.slope[1] += rise * around.weights[0][i] * around.slopes[1][j];
            sum.shadow[0] += weight * cell->shadow[0];
            sum.shadow[1] += weight * cell->shadow[1];
            sum.openness += weight * cell->openness;
            sum.dry = add_packed(sum.dry, cell->dry, weight);
            sum.wet = add_packed(sum.wet, cell->wet, weight);
        }
    }
    *point = sum;
}

ground_point ground_at(const view_scene *scene, float x, float y) {
    float fade = 0;
    const ground_level *level = level_for(scene, x, y, &fade);
    ground_point point = {.height = 0};
    add_level(level, x, y, 1 - fade, &point);
    if (fade > 0) {
        add_level(level + 1, x, y, fade, &point);
    }
    point.dry = unpacked_color(point.dry);
    point.wet = unpacked_color(point.wet);
    return point;
}
