// The badges that mark structures, caves and the spawn on a map.
#ifndef FARWOLD_RENDER_MARKS_H
#define FARWOLD_RENDER_MARKS_H

#include "render/render.h"

/// A type of structure or of cave, or the spawn.
typedef struct mark_style {
    const char *name;
    uint32_t hex;
    uint32_t shape;
    uint32_t found; ///< In the view.
    uint32_t shown;
} mark_style;

typedef struct mark {
    double x; ///< In pixels.
    double y;
    uint32_t style;
    uint32_t rank; ///< Lower ranks get their room first.
    uint64_t hash; ///< Settles the order within a style.
} mark;

typedef struct mark_set {
    uint32_t style_count;
    mark_style *styles; ///< The spawn's, then each structure's, then each cave's.
    size_t count;
    mark *marks; ///< From the top down.
    double radius;
} mark_set;

/// Chooses as many of the view's marks as fit without crowding, taking each type in turn.
/// Release the set, even after a failure.
fwl_status marks_place(const render_view *view, mark_set *set, fwl_error *error);

void marks_release(mark_set *set);

void marks_draw(const mark_set *set, const render_canvas *canvas);

/// Draws one badge, centred on a point of the picture.
void badge_draw(const render_canvas *canvas, const mark_style *style, double x, double y,
                double radius);

/// The shapes of the spawn and of a cave. Structures take the others in turn.
enum { BADGE_STAR = 0, BADGE_ARCH = INT32_MAX };

/// Badges stay within this many radii of their centres.
enum { BADGE_REACH = 3 };

#endif
