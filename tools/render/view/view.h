// Draws a plane world in perspective, as someone who stands in it sees it. It uses no files or
// threads: the work comes as tasks, which the caller may run side by side.
#ifndef FARWOLD_RENDER_VIEW_VIEW_H
#define FARWOLD_RENDER_VIEW_VIEW_H

#include "render/render.h"

enum { VIEW_BLOCK_SIDE = 48 }; ///< The largest canvas that view_draw takes.

/// Angles are in degrees, and bearings run clockwise from north.
typedef struct view_settings {
    const fwl_world *world;
    double x;
    double y;
    double height; ///< Of the eye, above the ground or the water.
    double heading;
    double pitch;         ///< Upwards from level.
    double field_of_view; ///< Along the picture's longer side.
    double sun[2];        ///< Its bearing, and its elevation, which is above 0.
    double visibility;    ///< The distance at which haze hides everything.
    uint32_t columns;
    uint32_t rows;
} view_settings;

/// All tasks of one stage must end before any of the next starts, and the last before view_draw.
typedef enum view_stage {
    VIEW_SAMPLE,
    VIEW_LIST,
    VIEW_LIGHT,
    VIEW_PROJECT,
    VIEW_STAGE_COUNT
} view_stage;

typedef struct view_scene view_scene;

/// Working memory for one thread: this much, with malloc's alignment.
size_t view_scratch_bytes(void);

/// How far from the eye, along x and y, a view may sample the world.
double view_reach(const view_settings *settings);

/// `error` must not be NULL, here and below.
fwl_status view_create(const view_settings *settings, fwl_context *context, view_scene **scene,
                       fwl_error *error);

void view_destroy(view_scene *scene);

uint32_t view_task_count(const view_scene *scene, view_stage stage);

/// The tasks of a stage give the same scene in any order.
fwl_status view_run_task(view_scene *scene, view_stage stage, uint32_t task, fwl_context *context,
                         void *scratch, fwl_error *error);

/// The height of the eye in the world, once the stages have run.
double view_eye_height(const view_scene *scene);

/// Any split of the picture into canvases gives the same pixels.
void view_draw(const view_scene *scene, void *scratch, const render_canvas *canvas);

#endif
