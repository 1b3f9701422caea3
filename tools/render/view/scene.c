// Sets up a view's camera, and divides the making of its scene into tasks.
#include "render/view/scene.h"

#include <stdlib.h>

enum { BEARINGS_PER_TASK = 64 };

/// Textures are fixed to the world within squares of this side, where floats are still fine.
static const double TEXTURE_PERIOD = 4096;

static view_camera camera_of(const view_settings *settings) {
    float heading = (float)settings->heading * HALF_TURN / 180;
    float pitch = (float)settings->pitch * HALF_TURN / 180;
    float east = sinf(heading);
    float north = cosf(heading);
    float columns = (float)settings->columns;
    float rows = (float)settings->rows;
    float focal_length =
        greater(columns, rows) / 2 / tanf((float)settings->field_of_view * HALF_TURN / 360);
    // A picture that shows what is straight below or above the eye takes in every bearing.
    float least_ahead = focal_length * cosf(pitch) - rows / 2 * fabsf(sinf(pitch));
    return (view_camera){
        .right = {north, -east, 0},
        .up = {-east * sinf(pitch), -north * sinf(pitch), cosf(pitch)},
        .forward = {east * cosf(pitch), north * cosf(pitch), sinf(pitch)},
        .focal_length = focal_length,
        .heading = {east, north},
        .half_angle = least_ahead > 0 ? atan2f(columns / 2, least_ahead) : HALF_TURN,
    };
}

fwl_status view_create(const view_settings *settings, fwl_context *context, view_scene **scene,
                       fwl_error *error) {
    view_scene *made = calloc(1, sizeof *made);
    *scene = NULL;
    if (!made) {
        return render_out_of_memory(error);
    }
    made->settings = *settings;
    made->camera = camera_of(settings);
    made->day = daylight_of(settings);
    made->texture_origin = (vector){(float)remainder(settings->x, TEXTURE_PERIOD),
                                    (float)remainder(settings->y, TEXTURE_PERIOD), 0};
    // Any map this coarse shows terrain, whose colours depend on the world alone.
    const render_view overview = {
        .world = settings->world, .step = 16, .columns = 1, .rows = 1, .is_rough = true};
    fwl_status status = render_map_create(&overview, context, &made->map, error);
    if (status == FWL_OK && !(ground_plan(made) && horizon_plan(made) && props_plan(made))) {
        status = render_out_of_memory(error);
    }
    if (status != FWL_OK) {
        view_destroy(made);
        return status;
    }
    *scene = made;
    return FWL_OK;
}

void view_destroy(view_scene *scene) {
    if (!scene) {
        return;
    }
    for (int i = 0; i < scene->level_count; i++) {
        free(scene->levels[i].cells);
    }
    for (int i = 0; i < MOST_PLOTS_ACROSS; i++) {
        free(scene->prop_rows[i].items);
    }
    for (int i = 0; i < CASCADE_COUNT; i++) {
        free(scene->cascades[i]);
    }
    free(scene->props.items);
    free(scene->prop_styles);
    free(scene->horizon.distances);
    free(scene->horizon.tangents);
    render_map_destroy(scene->map);
    free(scene);
}

double view_eye_height(const view_scene *scene) {
    return scene->camera.eye.z;
}

uint32_t view_task_count(const view_scene *scene, view_stage stage) {
    const int counts[VIEW_STAGE_COUNT] = {
        [VIEW_SAMPLE] = scene->level_count * 2 * scene->chunks_out,
        [VIEW_LIST] = scene->prop_level < 0 ? 1 : scene->levels[scene->prop_level].rows / PLOT_SIDE,
        [VIEW_LIGHT] = 1,
        [VIEW_PROJECT] = CASCADE_COUNT + (scene->horizon.bearings - 1) / BEARINGS_PER_TASK + 1,
    };
    return (uint32_t)counts[stage];
}

static bool light(view_scene *scene) {
    if (!canopy_apply(scene)) {
        return false;
    }
    ground_light(scene);
    scene->camera.eye.z = surface_height(scene, 0, 0) + (float)scene->settings.height;
    return props_place(scene);
}

static bool project(view_scene *scene, int task) {
    if (task < CASCADE_COUNT) {
        return cascade_fill(scene, task);
    }
    int first = (task - CASCADE_COUNT) * BEARINGS_PER_TASK;
    for (int i = first; i < first + BEARINGS_PER_TASK && i < scene->horizon.bearings; i++) {
        horizon_fill(scene, i);
    }
    return true;
}

fwl_status view_run_task(view_scene *scene, view_stage stage, uint32_t task, fwl_context *context,
                         void *scratch, fwl_error *error) {
    if (stage == VIEW_SAMPLE) {
        int rows = 2 * scene->chunks_out;
        return ground_sample_row(scene, (int)task / rows, (int)task % rows, context, scratch,
                                 error);
    }
    if (stage == VIEW_LIST) {
        return props_list_row(scene, (int)task, context, error);
    }
    bool ok = stage == VIEW_LIGHT ? light(scene) : project(scene, (int)task);
    return ok ? FWL_OK : render_out_of_memory(error);
}
