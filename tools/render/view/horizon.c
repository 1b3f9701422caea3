// Finds where rays from the eye meet the surface, without marching along each.
//
// All rays of one bearing share a vertical plane. Along it, the steepest sight line so far only
// rises with distance, so a binary search finds where it first reaches a ray.
#include "render/view/scene.h"

#include <stdlib.h>

enum { LEAST_BEARINGS = 16, MOST_BEARINGS = 3072, REFLECTION_STRIDE = 24 };

/// Rings are this many cells apart where cells look smallest.
static const float RING_SPACING = 1.4F;
/// Within this share of the first level's radius, rings come no closer together.
static const float EVEN_RINGS = 0.1F;
static const float FIRST_RING = 1e-3F;

bool horizon_plan(view_scene *scene) {
    horizon_table *table = &scene->horizon;
    float radius = level_radius(scene);
    float growth = RING_SPACING / radius;
    float even = EVEN_RINGS * radius * scene->levels[0].step;
    float farthest = (float)scene->settings.visibility;
    table->bearings = (int)clamp(2 * scene->camera.half_angle * scene->camera.focal_length,
                                 LEAST_BEARINGS, MOST_BEARINGS);
    table->rings = (int)(log1pf(farthest / even) / growth) + 2;
    table->distances = malloc((size_t)table->rings * sizeof(float));
    table->tangents = malloc((size_t)table->rings * (size_t)table->bearings * sizeof(float));
    for (int i = 0; table->distances && i < table->rings; i++) {
        table->distances[i] = FIRST_RING + lesser(even * expm1f(growth * (float)i), farthest);
    }
    return table->distances && table->tangents;
}

void horizon_fill(const view_scene *scene, int bearing) {
    const horizon_table *table = &scene->horizon;
    const view_camera *camera = &scene->camera;
    float angle = camera->half_angle * (2 * (float)bearing / (float)(table->bearings - 1) - 1);
    float east = camera->heading[0] * cosf(angle) + camera->right.x * sinf(angle);
    float north = camera->heading[1] * cosf(angle) + camera->right.y * sinf(angle);
    float *tangents = table->tangents + (size_t)bearing * (size_t)table->rings;
    float steepest = -INFINITY;
    for (int i = 0; i < table->rings; i++) {
        float distance = table->distances[i];
        float rise = surface_height(scene, east * distance, north * distance) - camera->eye.z;
        steepest = greater(steepest, rise / distance);
        tangents[i] = steepest;
    }
}

/// The two bearings of the table between which a ray lies.
typedef struct profile {
    const float *left;
    const float *right;
    float amount;
} profile;

static profile profile_of(const view_scene *scene, vector ray) {
    const horizon_table *table = &scene->horizon;
    const view_camera *camera = &scene->camera;
    float angle = atan2f(vector_dot(ray, camera->right),
                         ray.x * camera->heading[0] + ray.y * camera->heading[1]);
    float last = (float)(table->bearings - 1);
    float place = clamp((angle / camera->half_angle + 1) / 2 * last, 0, last - 1e-3F);
    const float *left = table->tangents + (size_t)place * (size_t)table->rings;
    return (profile){left, left + table->rings, place - (float)(int)place};
}

static float tangent_at(const profile *along, int ring) {
    return lerp(along->left[ring], along->right[ring], along->amount);
}

/// @return The first ring whose sight line is as steep as `tangent`, which the last one's must be.
static int first_ring_reaching(const horizon_table *table, const profile *along, float tangent) {
    int ring = 0;
    for (int count = table->rings; count > 1;) {
        int half = count / 2;
        ring += tangent_at(along, ring + half - 1) < tangent ? half : 0;
        count -= half;
    }
    return ring;
}

float horizon_hit(const view_scene *scene, vector ray) {
    const horizon_table *table = &scene->horizon;
    profile along = profile_of(scene, ray);
    float run = greater(vector_run(ray), 1e-9F);
    float tangent = ray.z / run;
    if (tangent_at(&along, table->rings - 1) < tangent) {
        return INFINITY;
    }
    int ring = first_ring_reaching(table, &along, tangent);
    if (ring == 0) {
        return (float)scene->settings.height;
    }
    const float *distances = table->distances;
    float short_by = (tangent - tangent_at(&along, ring - 1)) * distances[ring - 1];
    float over_by = (tangent_at(&along, ring) - tangent) * distances[ring];
    float amount = clamp_unit(short_by / (short_by + over_by + 1e-30F));
    return lerp(distances[ring - 1], distances[ring], amount) / run;
}

// Land that the eye cannot see is not mirrored either.
bool horizon_reflect(const view_scene *scene, vector ray, vector point, float tangent,
                     vector *hit) {
    const horizon_table *table = &scene->horizon;
    profile along = profile_of(scene, ray);
    float run = greater(vector_run(ray), 1e-9F);
    float start = vector_run(point);
    // The mirrored ray's height over the eye is `offset` + `tangent` x distance.
    float offset = point.z - scene->camera.eye.z - tangent * start;
    float steepest = tangent_at(&along, table->rings - 1);
    int clear = first_ring_reaching(table, &along, lesser(ray.z / run, steepest));
    int blocked = clear;
    do {
        clear = blocked;
        blocked += REFLECTION_STRIDE;
        bool is_over_all =
            tangent > steepest && (steepest - tangent) * table->distances[clear] < offset;
        if (blocked >= table->rings || is_over_all) {
            return false;
        }
    } while ((tangent_at(&along, blocked) - tangent) * table->distances[blocked] < offset);
    while (blocked - clear > 1) {
        int ring = (clear + blocked) / 2;
        bool is_clear = (tangent_at(&along, ring) - tangent) * table->distances[ring] < offset;
        *(is_clear ? &clear : &blocked) = ring;
    }
    float distance = table->distances[blocked];
    *hit = (vector){ray.x / run * distance, ray.y / run * distance,
                    point.z + tangent * (distance - start)};
    return true;
}
