// Decides which structures get a badge, and where.
#include "render/marks.h"

#include "render/sprites/value_noise.h"
#include "render/world.h"

#include <stdlib.h>

enum {
    SPAWN_HEX = 0xFFE14D,
    CAVE_HEX = 0x2B2118,
    LEAST_RADIUS = 6,
    MOST_RADIUS = 48,
    PIXELS_PER_RADIUS = 170, ///< Of a large map's shorter side.
    GAP_IN_RADII = 5,
    TOUCHING_IN_RADII = 2,
    ROOM_IN_RADII = 16, ///< The map has a square of this side for each badge.
    LEAST_BADGES = 12,
};

static int compare(double a, double b) {
    return (a > b) - (a < b);
}

static int by_style(const void *one, const void *other) {
    const mark *a = one;
    const mark *b = other;
    return a->style != b->style ? compare(a->style, b->style)
                                : (a->hash > b->hash) - (a->hash < b->hash);
}

static int by_rank(const void *a, const void *b) {
    int order = compare(((const mark *)a)->rank, ((const mark *)b)->rank);
    return order ? order : by_style(a, b);
}

static int by_row(const void *a, const void *b) {
    int order = compare(((const mark *)a)->y, ((const mark *)b)->y);
    return order ? order : by_style(a, b);
}

/// A badge stands above a thing that is large enough to be seen, so as not to hide it.
static mark mark_for(const render_view *view, const fwl_feature *feature, double radius) {
    bool is_spawn = feature->kind == FWL_KIND_SPAWN;
    const double tile[4] = {feature->x, feature->y, 1, 1};
    const double *bounds = is_spawn ? tile : feature->bounds;
    const uint32_t first_style =
        1 + (feature->kind == FWL_KIND_CAVE ? fwl_world_count(view->world, FWL_KIND_STRUCTURE) : 0);
    double height = bounds[3] / view->step;
    mark placed = {.x = (bounds[0] + bounds[2] / 2 - view->x) / view->step,
                   .y = view->rows - (bounds[1] - view->y) / view->step - height / 2,
                   .style = is_spawn ? 0 : first_style + feature->index,
                   .hash = position_hash((int64_t)feature->x, (int64_t)feature->y, 0)};
    if (!is_spawn && view->step <= 1 && height > 2 * radius) {
        placed.y -= height / 2 + radius;
    }
    return placed;
}

static void list_styles(const fwl_world *world, mark_set *set) {
    set->styles[0] = (mark_style){.name = "spawn", .hex = SPAWN_HEX, .shape = BADGE_STAR};
    const uint32_t structures = fwl_world_count(world, FWL_KIND_STRUCTURE);
    for (uint32_t i = 1; i <= structures; i++) {
        fwl_entry entry = world_entry(world, FWL_KIND_STRUCTURE, i - 1);
        set->styles[i] = (mark_style){.name = entry.name, .hex = entry.color, .shape = i};
    }
    for (uint32_t i = structures + 1; i < set->style_count; i++) {
        set->styles[i] = (mark_style){.name = entry_name(world, FWL_KIND_CAVE, i - 1 - structures),
                                      .hex = CAVE_HEX,
                                      .shape = BADGE_ARCH};
    }
}

// The first of a type may come closer, so that a rare one is seldom hidden.
static bool has_room(const mark_set *set, const mark *candidate) {
    double gap = (candidate->rank == 0 ? TOUCHING_IN_RADII : GAP_IN_RADII) * set->radius;
    for (size_t i = 0; i < set->count; i++) {
        const mark *other = &set->marks[i];
        if (fabs(other->x - candidate->x) < gap && fabs(other->y - candidate->y) < gap) {
            return false;
        }
    }
    return true;
}

/// Keeps, at the front of the marks, those of the first `count` that have room.
static void thin_out(const render_view *view, mark_set *set, size_t count) {
    qsort(set->marks, count, sizeof *set->marks, by_style);
    for (size_t i = 0; i < count; i++) {
        set->marks[i].rank = set->styles[set->marks[i].style].found++;
    }
    qsort(set->marks, count, sizeof *set->marks, by_rank);
    double room = ROOM_IN_RADII * set->radius;
    double most = fmax(LEAST_BADGES, view->columns / room * view->rows / room);
    for (size_t i = 0; i < count && (double)set->count < most; i++) {
        if (has_room(set, &set->marks[i])) {
            set->styles[set->marks[i].style].shown++;
            set->marks[set->count++] = set->marks[i];
        }
    }
    qsort(set->marks, set->count, sizeof *set->marks, by_row);
}

fwl_status marks_place(const render_view *view, mark_set *set, fwl_error *error) {
    if (view->marked_count == 0) {
        return FWL_OK;
    }
    set->style_count = fwl_world_count(view->world, FWL_KIND_STRUCTURE) +
                       fwl_world_count(view->world, FWL_KIND_CAVE) + 1;
    set->styles = calloc(set->style_count, sizeof *set->styles);
    set->marks = calloc(view->marked_count, sizeof *set->marks);
    if (!set->styles || !set->marks) {
        return render_out_of_memory(error);
    }
    list_styles(view->world, set);
    set->radius =
        fmin(fmax(fmin(view->columns, view->rows) / PIXELS_PER_RADIUS, LEAST_RADIUS), MOST_RADIUS);
    size_t count = 0;
    for (const fwl_feature *each = view->marked; each < view->marked + view->marked_count; each++) {
        // A settlement's badge stands for its buildings.
        if (each->kind != FWL_KIND_STRUCTURE ||
            !(world_entry(view->world, each->kind, each->index).flags & FWL_ENTRY_BUILDING)) {
            set->marks[count++] = mark_for(view, each, set->radius);
        }
    }
    thin_out(view, set, count);
    return FWL_OK;
}

void marks_release(mark_set *set) {
    free(set->styles);
    free(set->marks);
}

void marks_draw(const mark_set *set, const render_canvas *canvas) {
    double reach = BADGE_REACH * set->radius;
    for (size_t i = 0; i < set->count && set->marks[i].y - reach < canvas->row + canvas->rows;
         i++) {
        const mark *each = &set->marks[i];
        if (each->y + reach > canvas->row) {
            badge_draw(canvas, &set->styles[each->style], each->x, each->y, set->radius);
        }
    }
}
