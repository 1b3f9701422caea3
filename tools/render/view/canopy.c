// What woods do to the ground: they shade it, and past the farthest props they colour it.
//
// Listing every tree out to the horizon would take minutes. So each kind of ground far away gets
// the trees that the same kind has where props stand.
#include "render/view/scene.h"

#include <stdlib.h>

/// The light that the ground loses for each layer of crowns over it, and the least that it keeps.
static const float OCCLUSION = 0.4F;
static const float LEAST_OPENNESS = 0.6F;
/// How much ground a prop hides from afar, for its radius times its height.
static const float HIDDEN_GROUND = 2.5F;
/// Crowns shade each other, so a wood is darker than its leaves.
static const float WOOD_BRIGHTNESS = 0.5F;
static const float WOOD_GRAIN = 0.3F;

/// What stands on one kind of ground.
typedef struct tally {
    float area;
    float hidden;
    color tint; ///< Weighted by `hidden`.
} tally;

static bool is_tallied(const view_scene *scene, float x, float y) {
    return sqrtf(x * x + y * y) < props_full_reach(scene) && is_in_sector(&scene->camera, x, y, 0);
}

static void add_prop(const view_scene *scene, const prop *standing, tally *tallies) {
    const ground_level *level = &scene->levels[scene->prop_level];
    ground_cell *cell = nearest_cell(level, standing->foot.x, standing->foot.y);
    if (!cell || is_built(standing)) {
        return;
    }
    const prop_style *style = &scene->prop_styles[standing->style];
    float radius = standing->radius;
    float layers = 2 * radius * radius / (level->step * level->step);
    cell->openness = greater(cell->openness / (1 + OCCLUSION * layers), LEAST_OPENNESS);
    if (is_tallied(scene, standing->foot.x, standing->foot.y)) {
        tally *own = &tallies[cell->kind];
        float hidden = HIDDEN_GROUND * radius * standing->height;
        own->hidden += hidden;
        own->tint = color_add(own->tint, style->tint, hidden);
    }
}

static void add_areas(const view_scene *scene, tally *tallies) {
    const ground_level *level = &scene->levels[scene->prop_level];
    for (int row = 0; row < level->rows; row++) {
        for (int column = 0; column < level->columns; column++) {
            const ground_cell *cell = level_cell(level, column, row);
            if (cell && cell->water <= 0 && scene->is_listed[row / PLOT_SIDE][column / PLOT_SIDE] &&
                is_tallied(scene, level->origin[0] + (float)column * level->step,
                           level->origin[1] + (float)row * level->step)) {
                tallies[cell->kind].area += level->step * level->step;
            }
        }
    }
}

static void tint_level(const ground_level *level, const tally *tallies) {
    for (int row = 0; row < level->rows; row++) {
        for (int column = 0; column < level->columns; column++) {
            ground_cell *cell = level_cell(level, column, row);
            const tally *own = cell && cell->water <= 0 ? &tallies[cell->kind] : NULL;
            if (!own || own->hidden <= 0) {
                continue;
            }
            float grain = 1 + WOOD_GRAIN * lattice_value(column, row, 0);
            color wood = color_scale(own->tint, WOOD_BRIGHTNESS * grain / own->hidden);
            // The added area keeps a few trees on a rare kind of ground from making it a forest.
            float bare = expf(-own->hidden / (own->area + 16 * level->step * level->step));
            color ground = {cell->dry[0], cell->dry[1], cell->dry[2]};
            pack_color(color_mix(wood, unpacked_color(ground), bare), cell->dry);
        }
    }
}

bool canopy_apply(const view_scene *scene) {
    if (scene->prop_level < 0) {
        return true;
    }
    tally *tallies = calloc(UINT16_MAX + 1, sizeof *tallies);
    if (!tallies) {
        return false;
    }
    for (int row = 0; row < MOST_PLOTS_ACROSS; row++) {
        for (size_t i = 0; i < scene->prop_rows[row].count; i++) {
            add_prop(scene, &scene->prop_rows[row].items[i], tallies);
        }
    }
    add_areas(scene, tallies);
    for (int i = scene->prop_level + 1; i < scene->level_count; i++) {
        tint_level(&scene->levels[i], tallies);
    }
    free(tallies);
    return true;
}
