// Finds the shores, the cast shadows and the ambient occlusion of each level, coarsest first, so
// that a level learns from the next what lies beyond its own edge.
#include "render/view/scene.h"

enum { SHORE_CELLS = 2, OCCLUSION_CELLS = 2 };

/// Half the angle of the penumbra, in radians. It is wider than the sun, as on a hazy day.
static const float PENUMBRA = 0.022F;
/// The light that a hollow loses at each scale, for its change of slope.
static const float OCCLUSION = 0.26F;
static const float SHARPENING = 0.18F;

/// On land, how far the level of the water nearby lies above the ground: less than 0.
static float signed_depth(const ground_level *level, const ground_cell *cell, int column, int row) {
    if (cell->water > 0) {
        return cell->water;
    }
    int last_column = level->columns - 1 - SHORE_CELLS;
    int last_row = level->rows - 1 - SHORE_CELLS;
    bool has_room =
        column >= SHORE_CELLS && column <= last_column && row >= SHORE_CELLS && row <= last_row;
    float sum = 0;
    float count = 0;
    for (int j = -SHORE_CELLS; has_room && j <= SHORE_CELLS; j++) {
        for (int i = -SHORE_CELLS; i <= SHORE_CELLS; i++) {
            const ground_cell *other = &cell[j * level->columns + i];
            if (other->water > 0) {
                sum += top_of(other);
                count++;
            }
        }
    }
    return count > 0 ? lesser(sum / count - cell->height, -1e-3F) : -level->step;
}

/// What a cell takes from the coarser level.
typedef struct inherited {
    float shadow_top[2]; ///< Heights in the world.
    float openness;
} inherited;

static inherited inherit(const ground_level *level, const ground_level *coarser, float column,
                         float row) {
    inherited sum = {{0, 0}, 0};
    float total = 0;
    if (coarser) {
        float x = (level->origin[0] - coarser->origin[0]) / coarser->step + column / 2;
        float y = (level->origin[1] - coarser->origin[1]) / coarser->step + row / 2;
        int west = round_down(x);
        int south = round_down(y);
        for (int i = 0; i < 4; i++) {
            const ground_cell *cell = level_cell(coarser, west + i % 2, south + i / 2);
            float weight = (i % 2 ? x - (float)west : 1 - x + (float)west) *
                           (i / 2 ? y - (float)south : 1 - y + (float)south);
            if (cell) {
                sum.shadow_top[0] += weight * (top_of(cell) + cell->shadow[0]);
                sum.shadow_top[1] += weight * (top_of(cell) + cell->shadow[1]);
                sum.openness += weight * cell->openness;
                total += weight;
            }
        }
    }
    return total > 0 ? (inherited){{sum.shadow_top[0] / total, sum.shadow_top[1] / total},
                                   sum.openness / total}
                     : (inherited){{-INFINITY, -INFINITY}, 1};
}

/// How the cells of a level are visited: line by line away from the sun.
typedef struct sweep {
    int axis;       ///< Along which the lines follow each other.
    int sunward[2]; ///< 1 or -1 along each axis.
    float drift;    ///< Cells sideways for each line, from 0 to 1.
    float drop[2];  ///< Of each edge of the penumbra, from line to line.
} sweep;

static sweep sweep_of(const view_scene *scene, const ground_level *level) {
    vector sun = scene->day.sun;
    int axis = fabsf(sun.y) > fabsf(sun.x);
    float drift = axis ? fabsf(sun.x / sun.y) : fabsf(sun.y / sun.x);
    float run = level->step * sqrtf(1 + drift * drift);
    float elevation = lesser(asinf(sun.z), HALF_TURN / 2 - 2 * PENUMBRA);
    float spread = lesser(PENUMBRA, elevation / 2);
    return (sweep){axis,
                   {sun.x < 0 ? -1 : 1, sun.y < 0 ? -1 : 1},
                   drift,
                   {run * tanf(elevation + spread), run * tanf(elevation - spread)}};
}

static void cast_shadow(const ground_level *level, const ground_level *coarser, const sweep *order,
                        ground_cell *cell, int column, int row) {
    const ground_cell *straight = order->axis ? level_cell(level, column, row + order->sunward[1])
                                              : level_cell(level, column + order->sunward[0], row);
    const ground_cell *diagonal =
        level_cell(level, column + order->sunward[0], row + order->sunward[1]);
    if (straight && diagonal) {
        for (int edge = 0; edge < 2; edge++) {
            float top = lerp(top_of(straight) + greater(straight->shadow[edge], 0),
                             top_of(diagonal) + greater(diagonal->shadow[edge], 0), order->drift);
            cell->shadow[edge] = top - order->drop[edge] - top_of(cell);
        }
        return;
    }
    inherited beyond = inherit(level, coarser, (float)column, (float)row);
    for (int edge = 0; edge < 2; edge++) {
        cell->shadow[edge] = greater(beyond.shadow_top[edge] - top_of(cell), -order->drop[edge]);
    }
}

/// The share of the sky's light that the shape of the land at this level's scale lets through.
static float own_openness(const ground_level *level, const ground_cell *cell, int column, int row) {
    float bend = 0;
    for (int axis = 0; axis < 2; axis++) {
        int east = axis ? 0 : OCCLUSION_CELLS;
        int north = axis ? OCCLUSION_CELLS : 0;
        const ground_cell *ahead = level_cell(level, column + east, row + north);
        const ground_cell *behind = level_cell(level, column - east, row - north);
        bend += ahead && behind ? top_of(ahead) + top_of(behind) - 2 * top_of(cell) : 0;
    }
    bend /= 2 * OCCLUSION_CELLS * level->step;
    return 1 - OCCLUSION * clamp(bend, -0.15F, 1);
}

/// The B-spline blurs, and undoing most of that in advance keeps crests and gullies crisp.
static float sharpened(const ground_level *level, const ground_cell *cell, int column, int row) {
    float bend = 0;
    for (int axis = 0; axis < 2; axis++) {
        const ground_cell *ahead = level_cell(level, column + 1 - axis, row + axis);
        const ground_cell *behind = level_cell(level, column - 1 + axis, row - axis);
        bend += ahead && behind ? ahead->height + behind->height - 2 * cell->height : 0;
    }
    return cell->height - SHARPENING * bend;
}

static void light_level(const view_scene *scene, const ground_level *level,
                        const ground_level *coarser) {
    sweep order = sweep_of(scene, level);
    // Both of a cell's neighbours towards the sun come before it in this order.
    for (int j = 0; j < level->rows; j++) {
        int row = order.sunward[1] > 0 ? level->rows - 1 - j : j;
        for (int i = 0; i < level->columns; i++) {
            int column = order.sunward[0] > 0 ? level->columns - 1 - i : i;
            ground_cell *cell = level_cell(level, column, row);
            if (!cell) {
                continue;
            }
            cell->depth = signed_depth(level, cell, column, row);
            cell->relief = sharpened(level, cell, column, row);
            cast_shadow(level, coarser, &order, cell, column, row);
            cell->openness *= own_openness(level, cell, column, row) *
                              inherit(level, coarser, (float)column, (float)row).openness;
        }
    }
}

void ground_light(view_scene *scene) {

    const ground_level *coarser = NULL;
    for (int i = scene->level_count - 1; i >= 0; i--) {
        light_level(scene, &scene->levels[i], coarser);
        coarser = &scene->levels[i];
    }
}

float ground_sunshine(const ground_point *ground, float above) {
    return ease(0, greater(ground->shadow[1] - ground->shadow[0], 1e-4F),
                above - ground->shadow[0]);
}
