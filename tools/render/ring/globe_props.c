// Hints at resources on the globe: trees as small shapes on the rim, and the rest as dots.
#include "render/ring/ring.h"
#include "render/sprites/brush.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_GLOBE_PROPS = 1 << 15, LONGEST_RING = 1 << 20, COARSEST_STEP = 32, TREE_TILES = 6 };

/// A tree is never drawn smaller than this, in pixels, or it could not be seen.
static const double LEAST_TREE = 6;
static const double LEAST_DOT = 0.8;

static globe_prop prop_of(const render_map *map, const fwl_feature *feature) {
    const render_view *view = &map->view;
    double angle = (feature->x + 0.5) / map->info.circumference * RING_FULL_TURN;
    bool is_buried = feature->y + 1 <= ceilf(feature->height);
    double radius = fmax(0, map->ring->radius + (is_buried ? feature->y + 0.5 : feature->height));
    return (globe_prop){.x = (float)((radius * sin(angle) - view->x) / view->step),
                        .y = (float)(view->rows - (radius * cos(angle) - view->y) / view->step),
                        .up = {(float)sin(angle), (float)-cos(angle)},
                        .scale = fminf(fmaxf(feature->scale, 0.5F), 2),
                        .resource = feature->index,
                        .is_buried = is_buried};
}

fwl_status globe_props_list(render_map *map, fwl_context *context, fwl_error *error) {
    ring_scene *scene = map->ring;
    if (map->view.step > COARSEST_STEP || map->info.circumference > LONGEST_RING) {
        return FWL_OK;
    }
    fwl_feature *features = malloc(MOST_GLOBE_PROPS * sizeof *features);
    scene->props = malloc(MOST_GLOBE_PROPS * sizeof *scene->props);
    fwl_area area = whole_ring(map->view.world, FWL_KIND_RESOURCE);
    fwl_list list = {.size = sizeof list,
                     .element_size = sizeof *features,
                     .elements = features,
                     .capacity = MOST_GLOBE_PROPS};
    if (!features || !scene->props) {
        free(features);
        return render_out_of_memory(error);
    }
    fwl_status status = fwl_list_features(context, &area, &list, error);
    for (uint64_t i = 0; status == FWL_OK && list.count <= MOST_GLOBE_PROPS && i < list.count;
         i++) {
        scene->props[scene->prop_count++] = prop_of(map, &features[i]);
    }
    free(features);
    return status;
}

static vec2 above(const globe_prop *each, double pixels) {
    return (vec2){each->x + each->up[0] * pixels, each->y + each->up[1] * pixels};
}

static void paint_prop(const render_map *map, brush *pen, const globe_prop *each, double tall) {
    const resource_style *style = &map->ring->resources[each->resource];
    pen->ink = color_tone(style->tint, (each->scale - 1) * 0.4);
    if (each->is_buried || !is_tree(style->shape)) {
        double radius = fmax(LEAST_DOT, 0.5 / map->view.step);
        vec2 middle = above(each, each->is_buried ? 0 : radius / 2);
        paint_disc(pen, middle.x, middle.y, radius);
    } else if (strcmp(style->shape->name, "conifer") == 0) {
        paint_stroke(pen, above(each, 0), above(each, tall), tall * 0.24, 0);
    } else {
        paint_stroke(pen, above(each, 0), above(each, tall * 0.5), tall * 0.07, tall * 0.07);
        paint_stroke(pen, above(each, tall * 0.5), above(each, tall * 0.6), tall * 0.3,
                     tall * 0.26);
    }
}

void globe_props_paint(const render_map *map, const paint_target *target, bool buried) {
    const pixel_box *box = &target->box;
    // On a tiny planet, a tree at its true size would leave the sky.
    double true_size = fmin(TREE_TILES, map->ring->sky_height / 3) / map->view.step;
    double tall = fmax(LEAST_TREE, true_size);
    double reach = 3 * fmax(tall, 1 / map->view.step);
    brush pen = {.target = target, .scale = 1, .opacity = 1};
    for (size_t i = 0; i < map->ring->prop_count; i++) {
        const globe_prop *each = &map->ring->props[i];
        if (each->is_buried == buried && each->x > box->x - reach && each->y > box->y - reach &&
            each->x < box->x + box->width + reach && each->y < box->y + box->height + reach) {
            paint_prop(map, &pen, each, tall * each->scale);
        }
    }
}
