// The shadows of props, as cascaded shadow maps: the props seen from the sun, on nested squares
// around the eye.
#include "render/view/scene.h"

#include <stdlib.h>

/// A texel of the first cascade, in steps of the first level, and how many times larger each next.
static const float FINEST_TEXEL = 1.0F / 20;
static const float CASCADE_RATIO = 3.4F;
/// How many texels nearer to the sun a prop must be to cast a shadow.
static const float BIAS = 0.8F;
static const float LIT = -1e30F;

/// Along the two axes of the shadow maps, and towards the sun, from the ground under the eye.
static vector in_sun_space(const view_scene *scene, vector point) {
    point.z -= scene->camera.eye.z - (float)scene->settings.height;
    return (vector){vector_dot(point, scene->day.across), vector_dot(point, scene->day.along),
                    vector_dot(point, scene->day.sun)};
}

static void cast_part(const view_scene *scene, const model_part *part, float texel, float *map) {
    const daylight *day = &scene->day;
    int side = scene->cascade_side;
    float middle = (float)side / 2;
    vector centre = in_sun_space(scene, part->centre);
    float length = part->radius * day->sun.z + part->half_height * day->along.z;
    float standoff = 2 * (part->radius + part->half_height);
    int left = round_down(greater(middle + (centre.x - part->radius) / texel + 1, 0));
    int right = round_down(lesser(middle + (centre.x + part->radius) / texel, (float)side - 1));
    int bottom = round_down(greater(middle + (centre.y - length) / texel + 1, 0));
    int top = round_down(lesser(middle + (centre.y + length) / texel, (float)side - 1));
    for (int row = bottom; row <= top; row++) {
        vector line = vector_add(vector_add(part->centre, day->sun, standoff), day->along,
                                 ((float)row - middle) * texel - centre.y);
        for (int column = left; column <= right; column++) {
            vector from =
                vector_add(line, day->across, ((float)column - middle) * texel - centre.x);
            float *nearest = &map[row * side + column];
            float distance = centre.z + standoff - *nearest;
            vector normal;
            if (distance > standoff / 2 &&
                part_hit(part, from, vector_scale(day->sun, -1), 2 * texel, &distance, &normal)) {
                *nearest = centre.z + standoff - distance;
            }
        }
    }
}

bool cascade_fill(view_scene *scene, int cascade) {
    if (scene->props.count == 0) {
        return true;
    }
    size_t count = (size_t)scene->cascade_side * (size_t)scene->cascade_side;
    float *map = scene->cascades[cascade] = malloc(count * sizeof *map);
    if (!map) {
        return false;
    }
    for (size_t i = 0; i < count; i++) {
        map[i] = LIT;
    }
    float texel = FINEST_TEXEL * scene->levels[0].step;
    for (int i = 0; i < cascade; i++) {
        texel *= CASCADE_RATIO;
    }
    for (size_t i = 0; i < scene->props.count; i++) {
        const prop *each = &scene->props.items[i];
        float size = 2 * greater(each->height, each->radius);
        float reach = (float)scene->cascade_side / 2 * texel + size;
        vector foot = in_sun_space(scene, each->foot);
        if (size < texel || fabsf(foot.x) > reach || fabsf(foot.y) > reach) {
            continue;
        }
        model_part parts[MOST_PARTS];
        int part_count = model_parts(&scene->prop_styles[each->style], each, 3 * texel, parts);
        for (int part = 0; part < part_count; part++) {
            cast_part(scene, &parts[part], texel, map);
        }
    }
    return true;
}

/// Between two texels side by side, for a point that is `limit` towards the sun.
static float share_lit(const float *texels, float x, float limit) {
    return lerp((float)(texels[0] < limit), (float)(texels[1] < limit), x - (float)(int)x);
}

float props_sunshine(const view_scene *scene, vector point) {
    if (scene->props.count == 0) {
        return 1;
    }
    vector at = in_sun_space(scene, point);
    int side = scene->cascade_side;
    float middle = (float)side / 2;
    float texel = FINEST_TEXEL * scene->levels[0].step;
    for (int cascade = 0; cascade < CASCADE_COUNT; cascade++) {
        if (greater(fabsf(at.x), fabsf(at.y)) < (middle - 2) * texel) {
            float x = middle + at.x / texel;
            float y = middle + at.y / texel;
            const float *lower = &scene->cascades[cascade][(int)y * side + (int)x];
            float limit = at.z + BIAS * texel;
            return lerp(share_lit(lower, x, limit), share_lit(lower + side, x, limit),
                        y - (float)(int)y);
        }
        texel *= CASCADE_RATIO;
    }
    return 1;
}
