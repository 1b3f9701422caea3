// Lists the resources, buildings and bridges around the eye, and stands them up as props.
#include "render/view/scene.h"

#include "render/feature_lists.h"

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

static uint32_t structure_style(const fwl_world *world, uint32_t structure) {
    return fwl_world_count(world, FWL_KIND_RESOURCE) + structure;
}

static uint32_t span_style(const fwl_world *world) {
    return structure_style(world, fwl_world_count(world, FWL_KIND_STRUCTURE));
}

static prop_style style_at(const fwl_world *world, uint32_t index) {
    const uint32_t first = structure_style(world, 0);
    if (index < first) {
        return model_style(world, index);
    }
    if (index == span_style(world)) {
        return (prop_style){.shape = fwl_world_count(world, FWL_KIND_ROAD) ? &MODEL_SPAN : NULL};
    }
    const fwl_entry entry = world_entry(world, FWL_KIND_STRUCTURE, index - first);
    return (prop_style){entry.flags & FWL_ENTRY_BUILDING ? &MODEL_HOUSE : NULL,
                        color_from_hex(entry.color), entry.color};
}

bool props_plan(view_scene *scene) {
    const uint32_t count = span_style(scene->settings.world) + 1;
    scene->prop_styles = calloc(count, sizeof *scene->prop_styles);
    bool has_props = false;
    for (uint32_t i = 0; scene->prop_styles && i < count; i++) {
        scene->prop_styles[i] = style_at(scene->settings.world, i);
        has_props |= scene->prop_styles[i].shape != NULL;
        scene->has_houses |= scene->prop_styles[i].shape == &MODEL_HOUSE;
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

static prop resource_prop(const view_scene *scene, const fwl_feature *feature) {
    uint32_t seed = (uint32_t)feature->id.low;
    // Anywhere on its tile and of its own size, so that a wood does not look like an orchard.
    return (prop){
        .foot = {(float)(feature->x - scene->settings.x) + 0.5F + 0.4F * hash_value(seed + 1),
                 (float)(feature->y - scene->settings.y) + 0.5F + 0.4F * hash_value(seed + 2), 0},
        .scale = feature->scale * (1 + 0.15F * hash_value(seed + 3)),
        .seed = seed,
        .style = feature->index};
}

static prop structure_prop(const view_scene *scene, const fwl_feature *feature) {
    const fwl_entry entry = world_entry(scene->settings.world, feature->kind, feature->index);
    const float angle = feature->rotation * HALF_TURN / 180;
    const vector along = {cosf(angle), sinf(angle), 0};
    return (prop){
        .foot = {(float)(feature->x - scene->settings.x) + 0.5F,
                 (float)(feature->y - scene->settings.y) + 0.5F, feature->height},
        .scale = feature->scale,
        .seed = (uint32_t)feature->id.low,
        .style = structure_style(scene->settings.world, feature->index),
        .plan = {vector_scale(along, (float)entry.area[2] / 2), (float)entry.area[3] / 2, 0}};
}

/// Whether it shows, or may shade what does.
static bool is_prop_in_sight(const view_scene *scene, const prop *each) {
    float distance = vector_run(each->foot);
    float reach =
        props_full_reach(scene) * lerp(1, 1 / THINNING_START, fabsf(hash_value(each->seed + 4)));
    float shadow = each->height * lesser(vector_run(scene->day.sun) / scene->day.sun.z, 6);
    return distance < reach &&
           each->height * scene->camera.focal_length > SMALLEST_PROP * distance &&
           is_in_sector(&scene->camera, each->foot.x, each->foot.y,
                        greater(each->height, each->radius) + shadow);
}

/// Keeps it if it has a shape and is in sight. @return false if memory ran out.
static bool keep_prop(const view_scene *scene, prop made, prop_list *props) {
    const model *shape = scene->prop_styles[made.style].shape;
    if (!shape) {
        return true;
    }
    const float corner = hypotf(vector_run(made.plan.along), made.plan.half_width);
    made.radius = (corner + shape->radius) * made.scale;
    made.height = (fabsf(made.plan.along.z) + shape->height) * made.scale;
    if (!is_prop_in_sight(scene, &made)) {
        return true;
    }
    if (props->count == props->capacity) {
        props->capacity = 2 * props->capacity + 1;
        prop *items = realloc(props->items, props->capacity * sizeof *items);
        if (!items) {
            return false;
        }
        props->items = items;
    }
    props->items[props->count++] = made;
    return true;
}

static fwl_status list_plot(const view_scene *scene, fwl_context *context, const fwl_area *area,
                            fwl_list *found, prop_list *props, fwl_error *error) {
    fwl_status status = list_features(context, area, found, error);
    const fwl_feature *features = found->elements;
    for (uint64_t i = 0; status == FWL_OK && i < found->count; i++) {
        const prop made = area->kind == FWL_KIND_RESOURCE ? resource_prop(scene, &features[i])
                                                          : structure_prop(scene, &features[i]);
        if (features[i].depth <= 0 && !keep_prop(scene, made, props)) {
            status = render_out_of_memory(error);
        }
    }
    return status;
}

static bool keep_span(void *user, const fwl_detail ends[2]) {
    view_scene *scene = user;
    prop made = span_prop(ends, scene->settings.x, scene->settings.y);
    made.style = span_style(scene->settings.world);
    return keep_prop(scene, made, &scene->prop_rows[0]);
}

// A road is longer than many plots, so the first row has all the bridges.
static fwl_status list_bridges(view_scene *scene, fwl_context *context, fwl_error *error) {
    // Finding roads is slow, and further off a rail is under a pixel above its deck.
    const double reach =
        lesser(props_full_reach(scene), scene->camera.focal_length / SMALLEST_PROP);
    const double bounds[4] = {scene->settings.x - reach, scene->settings.y - reach, 2 * reach,
                              2 * reach};
    return visit_spans(context, bounds, keep_span, scene, error);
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
    if (scene->prop_level < 0) {
        return FWL_OK;
    }
    const ground_level *level = &scene->levels[scene->prop_level];
    float side = PLOT_SIDE * level->step;
    int row = plot_row * PLOT_SIDE;
    fwl_list found = {.elements = NULL};
    prop_list *props = &scene->prop_rows[plot_row];
    const bool has_bridges =
        plot_row == 0 && scene->prop_styles[span_style(scene->settings.world)].shape;
    fwl_status status = has_bridges ? list_bridges(scene, context, error) : FWL_OK;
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
        status = list_plot(scene, context, &area, &found, props, error);
        if (status == FWL_OK && scene->has_houses) {
            area.kind = FWL_KIND_STRUCTURE;
            status = list_plot(scene, context, &area, &found, props, error);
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
            float depth = greater(ground_at(scene, each.foot.x, each.foot.y).depth, 0);
            if (!is_built(&each)) {
                each.foot.z = surface_height(scene, each.foot.x, each.foot.y) - depth;
            }
            each.is_in_water = depth > 0;
            // It reaches a little under its foot, for the sake of slopes.
            project_box(scene, vector_add(each.foot, (vector){0, 0, each.height}, 0.4F),
                        each.radius, 0.6F * each.height, each.box);
            // A plant that the eye is inside would fill the picture.
            if (is_built(&each) || vector_run(each.foot) > each.radius ||
                scene->camera.eye.z > each.foot.z + each.height) {
                all->items[all->count++] = each;
            }
        }
        free(row->items);
        *row = (prop_list){.count = 0};
    }
    qsort(all->items, all->count, sizeof *all->items, compare_distances);
    return true;
}
