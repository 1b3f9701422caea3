// Lists the resources around the eye, and stands them on the ground as props.
#include "render/view/scene.h"

#include <stdlib.h>

/// Props stand out to the edge of the level with this step, where a tree is about two pixels tall.
static const float PROP_STEP = 8;
/// The share of that distance from which they thin out.
static const float THINNING_START = 0.75F;
/// A prop smaller than this many pixels is left out.
static const float SMALLEST_PROP = 0.7F;
static const float NEAREST_DEPTH = 0.05F;

// A resource looks like its tile on a map. One with no tile may have a sprite's name itself.
static prop_style style_of(const fwl_world *world, uint32_t resource) {
    fwl_entry entry = world_entry(world, FWL_KIND_RESOURCE, resource);
    for (uint32_t i = 0; i < entry.link_count; i++) {
        fwl_link link = world_link(world, FWL_KIND_RESOURCE, resource, i);
        if (link.role == FWL_ROLE_TILE) {
            fwl_entry shown = world_entry(world, FWL_KIND_TILE, link.index);
            return (prop_style){model_named(shown.text), color_from_hex(shown.color)};
        }
    }
    return (prop_style){model_named(entry.name), color_from_hex(entry.color)};
}

bool props_plan(view_scene *scene) {
    uint32_t count = fwl_world_count(scene->settings.world, FWL_KIND_RESOURCE);
    scene->prop_styles = calloc(count + 1, sizeof *scene->prop_styles);
    bool has_props = false;
    for (uint32_t i = 0; scene->prop_styles && i < count; i++) {
        scene->prop_styles[i] = style_of(scene->settings.world, i);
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
    float reach = level_radius(scene) * scene->levels[scene->prop_level].step;
    float shadow = height * lesser(vector_run(scene->day.sun) / scene->day.sun.z, 6);
    return distance < reach * lerp(THINNING_START, 1, fabsf(hash_value(seed + 4))) &&
           height * scene->camera.focal_length > SMALLEST_PROP * distance &&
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

fwl_status props_list_row(view_scene *scene, int chunk_row, fwl_context *context,
                          fwl_error *error) {
    enum { FIRST_CAPACITY = 1 << 15, SHADOW_REACH = 60 };
    if (scene->prop_level < 0) {
        return FWL_OK;
    }
    const ground_level *level = &scene->levels[scene->prop_level];
    float side = CHUNK_SIDE * level->step;
    int row = chunk_row * CHUNK_SIDE;
    fwl_list found = {.size = sizeof found,
                      .element_size = sizeof(fwl_feature),
                      .elements = malloc(FIRST_CAPACITY * sizeof(fwl_feature)),
                      .capacity = FIRST_CAPACITY};
    fwl_status status = found.elements ? FWL_OK : render_out_of_memory(error);
    for (int column = 0; status == FWL_OK && column < level->columns; column += CHUNK_SIDE) {
        float x = level->origin[0] + (float)column * level->step + side / 2;
        float y = level->origin[1] + (float)row * level->step + side / 2;
        if (!level_cell(level, column, row) ||
            !is_in_sector(&scene->camera, x, y, 0.71F * side + SHADOW_REACH)) {
            continue;
        }
        fwl_area area = {.size = sizeof area,
                         .flags = FWL_AREA_ANCHORED,
                         .kind = FWL_KIND_RESOURCE,
                         .x = (double)(level->first[0] + column) * level->step,
                         .y = (double)(level->first[1] + row) * level->step,
                         .width = side,
                         .height = side};
        status = list_all(context, &area, &found, error);
        if (status == FWL_OK && !add_props(scene, &found, &scene->prop_rows[chunk_row])) {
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
    float near = camera->focal_length / greater(depth - thickness, NEAREST_DEPTH);
    float far = camera->focal_length / greater(depth + thickness, NEAREST_DEPTH);
    const float middle[2] = {vector_dot(offset, camera->right), -vector_dot(offset, camera->up)};
    const float extent[2] = {radius, radius * tilt + half_height * level};
    const float size[2] = {(float)scene->settings.columns, (float)scene->settings.rows};
    for (int axis = 0; axis < 2; axis++) {
        float low = middle[axis] - extent[axis];
        float high = middle[axis] + extent[axis];
        low = size[axis] / 2 + lesser(low * near, low * far);
        high = size[axis] / 2 + greater(high * near, high * far);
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
    for (int i = 0; i < MOST_CHUNKS_ACROSS; i++) {
        count += scene->prop_rows[i].count;
    }
    prop_list *all = &scene->props;
    all->items = malloc((count + 1) * sizeof *all->items);
    if (!all->items) {
        return false;
    }
    for (prop_list *row = scene->prop_rows; row < scene->prop_rows + MOST_CHUNKS_ACROSS; row++) {
        for (size_t i = 0; i < row->count; i++) {
            prop each = row->items[i];
            const model *shape = scene->prop_styles[each.resource].shape;
            float radius = shape->radius * each.scale;
            float height = shape->height * each.scale;
            each.foot.z = surface_height(scene, each.foot.x, each.foot.y);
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
