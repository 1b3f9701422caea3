// Finds where a ray meets one part of a model: a cone, an ellipsoid, a chipped stone or a box.
#include "render/view/scene.h"

/// Whether a point of foliage is a gap between leaves. `rim` rises to 1 at the part's outline.
static bool is_gap(const model_part *part, vector point, float rim, float detail) {
    if (part->surface != SURFACE_FOLIAGE || part->grain < detail / 2 ||
        part->half_height > 8 * part->radius) {
        return false;
    }
    // Each part has its own leaves, so gaps do not line up through a crown.
    vector at = vector_scale(vector_add(point, part->centre, -0.37F), 1 / part->grain);
    float leaves = noise_at(at).value;
    if (part->grain > 2 * detail) {
        leaves = 0.55F * leaves + 0.8F * noise_at(next_octave(at, 2.7F)).value;
    }
    return leaves < 1.15F * rim - 0.4F;
}

/// Cuts a ray's `span` in the unit sphere down to what lies within the facets.
/// @return The outward direction where it then enters.
static vector chip(uint32_t seed, vector origin, vector direction, float span[2]) {
    enum { FACETS = 16 };
    vector outward = vector_add(origin, direction, span[0]);
    for (uint32_t i = 0; i < FACETS; i++) {
        uint32_t own = seed + 4 * i * 0x9E3779B9U;
        vector facet =
            vector_unit((vector){hash_value(own), hash_value(own + 1), 0.3F + hash_value(own + 2)});
        float approach = vector_dot(facet, direction);
        float t = (0.68F + 0.12F * hash_value(own + 3) - vector_dot(facet, origin)) / approach;
        if (approach < 0 && t > span[0]) {
            span[0] = t;
            outward = facet;
        } else if (approach > 0) {
            span[1] = lesser(span[1], t);
        }
    }
    return outward;
}

/// Clips a ray, which is at `start` when it has gone `passing`, by each face of a box.
static bool box_hit(const model_part *part, vector start, vector ray, float passing,
                    float *distance, vector *normal) {
    const model_box *box = &part->box;
    const float run = vector_run(box->along);
    // A point's products with these run from -1 to 1 in the box.
    const vector u = vector_scale((vector){box->along.x, box->along.y, 0}, 1 / (run * run));
    const vector v = vector_scale(vector_left(box->along), 1 / box->half_width);
    const vector w =
        vector_scale(vector_add((vector){0, 0, 1}, u, -box->along.z), 1 / box->half_thickness);
    const float lean = part->taper / 2;
    const vector leaning = vector_scale(w, lean / (1 - lean));
    const vector faces[] = {u,
                            vector_scale(u, -1),
                            w,
                            vector_scale(w, -1),
                            vector_add(leaning, v, 1 / (1 - lean)),
                            vector_add(leaning, v, -1 / (1 - lean))};
    float span[2] = {-passing, *distance - passing};
    const vector *entered = NULL;
    for (const vector *face = faces; face < faces + sizeof faces / sizeof *faces; face++) {
        const float approach = vector_dot(*face, ray);
        const float room = 1 - vector_dot(*face, start);
        if (approach > 0) {
            span[1] = lesser(span[1], room / approach);
        } else if (approach == 0 && room < 0) {
            return false;
        } else if (approach < 0 && room / approach > span[0]) {
            span[0] = room / approach;
            entered = face;
        }
    }
    if (!entered || span[0] >= span[1]) {
        return false;
    }
    *distance = passing + span[0];
    *normal = vector_unit(*entered);
    return true;
}

// The part is scaled to fit a cube from -1 to 1, and the ray starts where it passes the centre.
bool part_hit(const model_part *part, vector from, vector ray, float detail, float *distance,
              vector *normal) {
    float passing = vector_dot(vector_add(part->centre, from, -1), ray);
    vector start = vector_add(vector_add(from, part->centre, -1), ray, passing);
    if (part->box.half_width > 0) {
        return box_hit(part, start, ray, passing, distance, normal);
    }
    float wide = 1 / part->radius;
    float tall = 1 / part->half_height;
    vector o = {start.x * wide, start.y * wide, start.z * tall};
    vector d = {ray.x * wide, ray.y * wide, ray.z * tall};
    // On the surface, x^2 + y^2 = (middle - lean z)^2 for a cone, and 1 - z^2 otherwise.
    bool is_cone = part->taper > 0;
    float lean = part->taper / 2;
    float width = 1 - lean - lean * o.z;
    float a = d.x * d.x + d.y * d.y + d.z * d.z * (is_cone ? -lean * lean : 1);
    float b = o.x * d.x + o.y * d.y + d.z * (is_cone ? width * lean : o.z);
    float c = o.x * o.x + o.y * o.y + (is_cone ? -width * width : o.z * o.z - 1);
    float discriminant = b * b - a * c;
    if (discriminant <= 0 || a == 0) {
        return false;
    }
    float span[2] = {(-b - sqrtf(discriminant)) / a, (-b + sqrtf(discriminant)) / a};
    if (part->facets) {
        vector facet = chip(part->facets, o, d, span);
        if (span[0] >= span[1] || passing + span[0] <= 0 || passing + span[0] >= *distance) {
            return false;
        }
        *distance = passing + span[0];
        *normal = vector_unit((vector){facet.x * wide, facet.y * wide, facet.z * tall});
        return true;
    }
    for (int side = 0; side < 2; side++) {
        float t = span[side];
        vector p = vector_add(o, d, t);
        if (passing + t <= 0 || passing + t >= *distance || fabsf(p.z) > 1) {
            continue;
        }
        float rise = is_cone ? lean * (1 - lean - lean * p.z) : p.z;
        vector outward = vector_unit((vector){p.x * wide, p.y * wide, rise * tall});
        float facing = vector_dot(outward, ray);
        float rim = 1 - facing * facing;
        rim = is_cone ? greater(0.45F * rim, -1.2F * p.z - 0.2F) : rim;
        if (!is_gap(part, vector_add(vector_add(part->centre, start, 1), ray, t), rim, detail)) {
            *distance = passing + t;
            *normal = vector_scale(outward, side ? -1 : 1);
            return true;
        }
    }
    return false;
}
