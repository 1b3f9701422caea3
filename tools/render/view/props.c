// Lists the resources around the eye, and stands them on the ground as props.
#include "render/view/scene.h"

#include <stdlib.h>

/// Props stand out to the edge of the level with this step, where a tree is about two pixels tall.
static const float PROP_STEP = 8;
/// The share of that distance from which they thin out.
static const float THINNING_START = 0.8F;
/// A prop smaller than this many pixels is left out.
static const float SMALLEST_PROP = 0.7F;
/// A taller prop may be missed where land hides all of it up to this height.
static const float TALLEST_PROP = 40;
static const float NEAREST_DEPTH = 0.05F;

bool props_plan(view_scene *scene) {
    uint32_t count = fwl_world_count(scene->settings.world, FWL_KIND_RESOURCE);
    scene->prop_styles = calloc(count + 1, sizeof *scene->prop_styles);
    bool has_props = false;
    for (uint32_t i = 0; scene->prop_styles && i < count; i++) {
        scene->prop_styles[i] = model_style(scene->settings.world, i);
        has_props |= scene->prop_styles[i].shape != NULL;
    }
    scene->prop_level = -1;
    for (int i = 0; has_props && i < scene->level_count && scene->levels[i].step <= PROP_STEP;
         i++) {
        scene->prop_level = i;
    }
    scene->cascade_side = 3 * CHUNK_SIDE * scene->chunks_out;
    return scene->prop_styles != NULL;
}

float props_full_reach(const view_scene *scene) {
    float radius = level_radius(scene) * scene->levels[scene->prop_level].step;
    return THINNING_START * lesser(radius, (float)scene->settings.visibility);
}

/// @return Whether the feature shows, or may shade what does.
static bool prop_of(const view_scene *scene, const fwl_feature *feature, prop *made) {
    const model *shape = scene->prop_styles[feature->index].shape;
    uint32_t seed = (uint32_t)feature->id.low;
    if (!shape || feature->depth > 0) {
        return false;
    }
    // Anywhere on its tile and of its own size, so that a wood does not look like an orchard.
    *made = (prop){
        .foot = {(float)(feature->x - scene->settings.x) + 0.5F + 0.4F * hash_value(seed + 1),
                 (float)(feature->y - scene->settings.y) + 0.5F + 0.4F * hash_value(seed + 2), 0},
        .scale = feature->scale * (1 + 0.15F * hash_value(seed + 3)),
        .seed = seed,
        .resource = feature->index};
    float distance = vector_run(made->foot);
    float height = shape->height * made->scale;
    float reach =
        props_full_reach(scene) * lerp(1, 1 / THINNING_START, fabsf(hash_value(seed + 4)));
    float shadow = height * lesser(vector_run(scene->day.sun) / scene->day.sun.z, 6);
    return distance < reach && height * scene->camera.focal_length > SMALLEST_PROP * distance &&
           is_in_sector(&scene->camera, made->foot.x, made->foot.y, height + shadow);
}

/// Lists all of an area's features, in a list that grows as it must.
static fwl_status list_all(fwl_context *context, const fwl_area *area, fwl_list *found,
                           fwl_error *error) {
    fwl_status status = fwl_list_features(context, area, found, error);
    if (status != FWL_OK || found->count <= found->capacity) {
        return status;
    }
    free(found->elements);
    found->capacity = 2 * found->count;
    found->elements = malloc((size_t)found->capacity * sizeof(fwl_feature));
    return found->elements ? fwl_list_features(context, area, found, error)
                           : render_out_of_memory(error);
}

static bool add_props(const view_scene *scene, const fwl_list *found, prop_list *props) {
    prop *items = realloc(props->items, (props->count + (size_t)found->count + 1) * sizeof *items);
    if (!items) {
        return false;
    }
    props->items = items;
    const fwl_feature *features = found->elements;
    for (uint64_t i = 0; i < found->count; i++) {
        props->count += prop_of(scene, &features[i], &items[props->count]);
    }
    return true;
}

/// Whether the land surely hides all up to the height `top` at a place.
static bool is_behind_land(const view_scene *scene, float x, float y, float top) {
    const ground_level *level = &scene->levels[scene->prop_level];
    float eye =
        top_of(nearest_cell(&scene->levels[0], 0, 0)) + (float)scene->settings.height + level->step;
    int steps = (int)(sqrtf(x * x + y * y) / level->step);
    for (int i = PLOT_SIDE / 2; i < steps - PLOT_SIDE / 2; i += 2) {
        float share = (float)i / (float)steps;
        const ground_cell *cell = nearest_cell(level, x * share, y * share);
        if (cell && top_of(cell) > lerp(eye, top, share)) {
            return true;
        }
    }
    return false;
}

/// Listing costs more than all the rest, so it is spared where no prop could show.
static bool is_plot_in_sight(const view_scene *scene, int column, int row) {
    const ground_level *level = &scene->levels[scene->prop_level];
    const ground_cell *corner = level_cell(level, column, row);
    float side = PLOT_SIDE * level->step;
    vector start = {level->origin[0] + (float)column * level->step,
                    level->origin[1] + (float)row * level->step, 0};
    vector middle = {start.x + side / 2, start.y + side / 2, 0};
    if (!corner || vector_run(middle) > level_radius(scene) * level->step + side ||
        !is_in_sector(&scene->camera, middle.x, middle.y, 0.71F * side + TALLEST_PROP)) {
        return false;
    }
    for (int j = 0; j < PLOT_SIDE; j += 3) {
        for (int i = 0; i < PLOT_SIDE; i += 3) {
            if (!is_behind_land(scene, start.x + (float)i * level->step,
                                start.y + (float)j * level->step,
                                top_of(&corner[j * level->columns + i]) + TALLEST_PROP)) {
                return true;
            }
        }
    }
    return false;
}

fwl_status props_list_row(view_scene *scene, int plot_row, fwl_context *context, fwl_error *error) {
    enum { FIRST_CAPACITY = 1 << 12 };
    if (scene->prop_level < 0) {
        return FWL_OK;
    }
    const ground_level *level = &scene->levels[scene->prop_level];
    float side = PLOT_SIDE * level->step;
    int row = plot_row * PLOT_SIDE;
    fwl_list found = {.size = sizeof found,
                      .element_size = sizeof(fwl_feature),
                      .elements = malloc(FIRST_CAPACITY * sizeof(fwl_feature)),
                      .capacity = FIRST_CAPACITY};
    fwl_status status = found.elements ? FWL_OK : render_out_of_memory(error);
    for (int column = 0; status == FWL_OK && column < level->columns; column += PLOT_SIDE) {
        if (!is_plot_in_sight(scene, column, row)) {
            continue;
        }
        scene->is_listed[plot_row][column / PLOT_SIDE] = true;
        fwl_area area = {.size = sizeof area,
                         .flags = FWL_AREA_ANCHORED,
                         .kind = FWL_KIND_RESOURCE,
                         .x = (double)(level->first[0] + column) * level->step,
                         .y = (double)(level->first[1] + row) * level->step,
                         .width = side,
                         .height = side};
        status = list_all(context, &area, &found, error);
        if (status == FWL_OK && !add_props(scene, &found, &scene->prop_rows[plot_row])) {
            status = render_out_of_memory(error);
        }
    }
    free(found.elements);
    return status;
}

void project_box(const view_scene *scene, vector centre, float radius, float half_height,
                 int16_t box[4]) {
    const view_camera *camera = &scene->camera;
    vector offset = vector_add(centre, camera->eye, -1);
    float level = vector_run(camera->forward);
    float tilt = fabsf(camera->forward.z);
    float depth = vector_dot(offset, camera->forward);
    float thickness = radius * level + half_height * tilt;
    float largest = camera->focal_length / greater(depth - thickness, NEAREST_DEPTH);
    float smallest = camera->focal_length / greater(depth + thickness, NEAREST_DEPTH);
    const float middle[2] = {vector_dot(offset, camera->right), -vector_dot(offset, camera->up)};
    const float extent[2] = {radius, radius * tilt + half_height * level};
    const float size[2] = {(float)scene->settings.columns, (float)scene->settings.rows};
    for (int axis = 0; axis < 2; axis++) {
        float low = middle[axis] - extent[axis];
        float high = middle[axis] + extent[axis];
        low = size[axis] / 2 + lesser(low * largest, low * smallest);
        high = size[axis] / 2 + greater(high * largest, high * smallest);
        box[axis] = (int16_t)round_down(clamp(low, 0, size[axis]));
        box[axis + 2] =
            (int16_t)round_down(depth + thickness > 0 ? clamp(high, -1, size[axis] - 1) : -1);
    }
}

static int compare_distances(const void *one, const void *other) {
    const prop *a = one;
    const prop *b = other;
    float difference = vector_run(a->foot) - vector_run(b->foot);
    return difference != 0 ? (difference > 0) - (difference < 0)
                           : (a->seed > b->seed) - (a->seed < b->seed);
}

bool props_place(view_scene *scene) {
    size_t count = 0;
    for (int i = 0; i < MOST_PLOTS_ACROSS; i++) {
        count += scene->prop_rows[i].count;
    }
    prop_list *all = &scene->props;
    all->items = malloc((count + 1) * sizeof *all->items);
    if (!all->items) {
        return false;
    }
    for (prop_list *row = scene->prop_rows; row < scene->prop_rows + MOST_PLOTS_ACROSS; row++) {
        for (size_t i = 0; i < row->count; i++) {
            prop each = row->items[i];
            const model *shape = scene->prop_styles[each.resource].shape;
            float radius = shape->radius * each.scale;
            float height = shape->height * each.scale;
            float depth = greater(ground_at(scene, each.foot.x, each.foot.y).depth, 0);
            each.foot.z = surface_height(scene, each.foot.x, each.foot.y) - depth;
            each.is_in_water = depth > 0;
            // It reaches a little under its foot, for the sake of slopes.
            project_box(scene, vector_add(each.foot, (vector){0, 0, height}, 0.4F), radius,
                        0.6F * height, each.box);
            // One that the eye is inside would fill the picture.
            if (vector_run(each.foot) > radius || scene->camera.eye.z > each.foot.z + height) {
                all->items[all->count++] = each;
            }
        }
        free(row->items);
        *row = (prop_list){.count = 0};
    }
    qsort(all->items, all->count, sizeof *all->items, compare_distances);
    return true;
}
