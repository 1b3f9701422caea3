// Lights the ground, the water and the parts of props.
//
// Textures change colour at any scale, but tilt the ground only at scales under a unit, or a few on
// bare rock, so all the relief that shows is the world's own.
#include "render/view/scene.h"

enum { GROUND_OCTAVES = 8, WAVE_OCTAVES = 6, ROCK_OCTAVES = 3 };

static const float LARGEST_PATCH = 40;
static const float GROUND_LACUNARITY = 2.9F;
static const float LARGEST_FACET = 6;
static const float LONGEST_WAVE = 22;
/// A map's colours are paler than real ground. This brings them down, and leaves snow white.
static const float DARKEST_ALBEDO = 0.45F;
/// How fast water hides its bed, for each unit that light goes through it.
static const color WATER_ABSORPTION = {0.75F, 0.33F, 0.28F};
/// The share of its colour on a map that deep water scatters back.
static const float WATER_SCATTERING = 0.3F;
static const float WATER_REFLECTANCE = 0.02F; ///< Seen from straight above.
static const color BOUNCED_LIGHT = {0.07F, 0.07F, 0.04F};
static const float ENCLOSED_LIGHT = 0.25F;
static const float SKY_GLOW = 0.75F;
/// The factors on dark and on pale foliage, which differ more on a map than in a wood.
static const float LEAF_BRIGHTNESS[2] = {1.2F, 0.65F};
/// Of walls, roofs and decks, as a share of a stone's.
static const float BUILT_ROUGHNESS = 0.3F;
static const float BLADE_WIDTH = 0.012F;
static const float BLADE_HEIGHT = 0.09F;

static color albedo_of(color map_color) {
    return color_scale(map_color, lerp(DARKEST_ALBEDO, 1, map_color.b));
}

/// 1 for ground that looks like grass, and 0 for sand, rock and snow.
static float greenness_of(color ground) {
    return ease(0.9F, 1.25F, ground.g / (greater(ground.r, 1.15F * ground.b) + 1e-3F));
}

static color light_on(const daylight *day, vector normal, float sunshine, float openness) {
    color ambient =
        color_mix(color_filter(day->sunlight, BOUNCED_LIGHT), day->skylight, (1 + normal.z) / 2);
    // The sky is brighter on the sun's side, which keeps the relief of land in shadow.
    float glow = 1 + SKY_GLOW * vector_dot(normal, day->sun);
    // What hides the sky gives some light back.
    return color_add(color_scale(ambient, glow * lerp(ENCLOSED_LIGHT, 1, openness)), day->sunlight,
                     sunshine);
}

/// Mottles `albedo` and tilts `normal`, with the octaves that are larger than a `pixel`.
static void texture_ground(vector at, float pixel, color *albedo, vector *normal) {
    float size = LARGEST_PATCH;
    // Cliffs are more stained than level ground.
    float patchiness = lerp(0.085F, 0.3F, ease(0.9F, 0.65F, normal->z));
    float brightness = 0;
    float dryness = 0;
    vector tilt = {0, 0, 0};
    at = vector_scale(at, 1 / size);
    for (int i = 0; i < GROUND_OCTAVES && size > pixel; i++) {
        noise_sample noise = noise_at(at);
        float weight = ease(1, 3, size / pixel);
        brightness += weight * noise.value * (size < 1 ? 0.2F : patchiness);
        dryness += weight * (i % 2 ? noise.value : -noise.value) * 0.13F;
        tilt = vector_add(tilt, noise.gradient, size < 1 ? weight * 0.075F : 0);
        at = next_octave(at, GROUND_LACUNARITY);
        size /= GROUND_LACUNARITY;
    }
    // Snow and sand are smoother than turf, and only green ground has dry patches.
    float roughness = clamp(1.15F - 1.9F * color_luminance(*albedo), 0.15F, 1);
    float greenness = greenness_of(*albedo);
    *albedo = color_scale(*albedo, greater(1 + brightness * roughness, 0.2F));
    albedo->r *= 1 + dryness * greenness;
    *normal = vector_unit(vector_add(*normal, tilt, -roughness));
}

/// Breaks rock into blocks that are wider than high, each with a face and a shade of its own.
static void fracture_rock(vector at, float pixel, float strength, color *albedo, vector *normal) {
    float size = LARGEST_FACET;
    at = vector_scale((vector){at.x, at.y, 1.6F * at.z + 0.45F * at.x}, 1 / size);
    for (int i = 0; i < ROCK_OCTAVES && size > pixel; i++) {
        vector bent = vector_add(at, noise_at(at).gradient, 0.3F);
        uint32_t block = lattice_key(round_down(bent.x), round_down(bent.y), round_down(bent.z));
        vector face = {hash_value(block), hash_value(block + 1), hash_value(block + 2)};
        float weight = strength * ease(1, 4, size / pixel);
        float joint = ease(0.12F, 0, bent.z - floorf(bent.z)) * ease(-0.3F, 0.3F, face.y);
        *albedo = color_scale(*albedo, 1 + weight * (0.1F * face.x - 0.35F * joint));
        *normal = vector_unit(vector_add(*normal, face, 0.24F * weight));
        at = next_octave(at, GROUND_LACUNARITY);
        size /= GROUND_LACUNARITY;
    }
}

/// The brightness, about 1, of grass. Its blades stand up, so their pattern is laid out by bearing
/// and by the angle below the eye, at the two powers of two that are nearest to the distance.
static float blades_of_grass(const view_scene *scene, vector point, float pixel) {
    float weight = ease(0.3F, 1.5F, BLADE_HEIGHT / 3 / pixel);
    if (weight <= 0) {
        return 1;
    }
    float run = vector_run(point) + 0.01F;
    float drop = scene->camera.eye.z - point.z;
    float bearing = atan2f(vector_dot(point, scene->camera.right),
                           point.x * scene->camera.heading[0] + point.y * scene->camera.heading[1]);
    float octave = log2f(run);
    float sum = 0;
    for (int i = 0; i < 2; i++) {
        float own = floorf(octave) + (float)i;
        float distance = exp2f(own);
        vector at = {bearing * distance / BLADE_WIDTH, atan2f(drop, run) * distance / BLADE_HEIGHT,
                     own};
        noise_sample tuft = noise_at((vector){at.x / 6, at.y * 1.3F, own + 50});
        at.x += 2 * tuft.value;
        sum += sqrtf(1 - fabsf(octave - own)) * (noise_at(at).value + 0.5F * tuft.value);
    }
    return 1 + 0.4F * weight * sum * ease(0.5F, 1.5F, run / (fabsf(drop) + 0.01F));
}

static color shade_ground(const view_scene *scene, const ground_point *ground, vector point,
                          float pixel) {
    vector normal = vector_unit((vector){-ground->slope[0], -ground->slope[1], 1});
    color albedo = albedo_of(ground->dry);
    float sunshine = ground_sunshine(ground, 0);
    if (sunshine > 0) {
        sunshine *= props_sunshine(scene, point);
    }
    vector place = vector_add(point, scene->texture_origin, 1);
    float rockiness = ease(0.8F, 0.68F, normal.z) * (1 - greenness_of(ground->dry)) *
                      ease(0.4F, 0.25F, color_luminance(albedo));
    texture_ground(place, pixel, &albedo, &normal);
    if (rockiness > 0) {
        fracture_rock(place, pixel, rockiness, &albedo, &normal);
    }
    float grassiness = greenness_of(ground->dry) * ease(0.7F, 0.85F, normal.z);
    if (grassiness > 0 && ground->depth < 0) {
        albedo = color_scale(albedo, lerp(1, blades_of_grass(scene, point, pixel), grassiness));
    }
    // The ground is dark and wet just above the waterline.
    albedo = color_scale(albedo, lerp(1, 0.6F, ease(-0.16F, -0.02F, ground->depth)));
    sunshine *= greater(vector_dot(normal, scene->day.sun), 0);
    return color_filter(albedo, light_on(&scene->day, normal, sunshine, ground->openness));
}

/// `roughness` becomes the variance of the slopes that are too small to draw.
static vector wave_normal(vector at, float pixel, float strength, float *roughness) {
    vector normal = {0, 0, 1};
    float size = LONGEST_WAVE;
    at = (vector){at.x / size, at.y / size * 1.6F, 0.5F};
    *roughness = 0.0006F;
    for (int i = 0; i < WAVE_OCTAVES; i++) {
        float weight = ease(1, 3, size / pixel);
        float steepness = strength * (i < 3 ? 0.4F : 1);
        if (weight > 0) {
            vector gradient = noise_at(at).gradient;
            normal = vector_add(normal, (vector){gradient.x, gradient.y, 0}, weight * steepness);
        }
        *roughness += (1 - weight) * steepness * steepness * 2;
        at = next_octave(at, 3);
        size /= 3;
    }
    return vector_unit(normal);
}

static color mirrored(const view_scene *scene, vector ray, vector point, vector bounce) {
    vector hit;
    float tangent = bounce.z / greater(vector_run(bounce), 1e-6F);
    if (!horizon_reflect(scene, ray, point, tangent, &hit)) {
        return sky_color(scene, bounce);
    }
    ground_point ground = ground_at(scene, hit.x, hit.y);
    hit.z = ground.height;
    vector way = vector_add(hit, point, -1);
    return through_haze(scene, shade_ground(scene, &ground, hit, LARGEST_PATCH), bounce,
                        vector_run(way));
}

/// The share of light that is left after so long a path through water.
static color clarity_of(float path) {
    return (color){expf(-WATER_ABSORPTION.r * path), expf(-WATER_ABSORPTION.g * path),
                   expf(-WATER_ABSORPTION.b * path)};
}

static color shade_water(const view_scene *scene, const ground_point *ground, vector ray,
                         vector point, float pixel) {
    const daylight *day = &scene->day;
    float sunshine = ground_sunshine(ground, 0) * props_sunshine(scene, point);
    color light = light_on(day, (vector){0, 0, 1}, sunshine * day->sun.z, ground->openness);
    color body = color_scale(color_filter(ground->wet, light), WATER_SCATTERING);
    color clarity = clarity_of(ground->depth * (2 + ray.z));
    if (clarity.b > 0.004F) {
        color bed = shade_ground(scene, ground, point, pixel);
        body = color_add(body, color_filter(color_add(bed, body, -1), clarity), 1);
    }
    float roughness = 0;
    float strength = lerp(0.008F, 0.024F, ease(0, 20, ground->depth));
    vector normal = wave_normal(vector_add(point, scene->texture_origin, 1),
                                pixel / sqrtf(fabsf(ray.z) + 0.002F), strength, &roughness);
    // At a low angle, the faces of small waves that lean towards the eye hide the others.
    float lean = 0.4F * sqrtf(roughness - 0.0005F) * ease(0.3F, 0, -ray.z);
    normal = vector_unit(vector_add(normal, (vector){ray.x, ray.y, 0}, -lean));
    float facing = clamp_unit(-vector_dot(ray, normal));
    vector bounce = vector_add(ray, normal, 2 * facing);
    bounce.z = greater(fabsf(bounce.z), 0.004F);
    bounce = vector_unit(bounce);
    // Schlick's form of the Fresnel term.
    float grazing = (1 - facing) * (1 - facing);
    float reflectance = lerp(WATER_REFLECTANCE, 0.85F, grazing * grazing * (1 - facing)) *
                        ease(0, 0.04F, ground->depth);
    float off_mirror = 1 - vector_dot(vector_unit(vector_add(day->sun, ray, -1)), normal);
    float glitter = sunshine * 0.12F / roughness * expf(-2 * off_mirror / roughness);
    color above = color_add(mirrored(scene, ray, point, bounce), day->sunlight, glitter);
    return color_mix(body, above, reflectance);
}

color shade_surface(const view_scene *scene, vector ray, float distance) {
    vector point = vector_add(scene->camera.eye, ray, distance);
    ground_point ground = ground_at(scene, point.x, point.y);
    float pixel = distance / scene->camera.focal_length;
    return ground.depth > 0 ? shade_water(scene, &ground, ray, point, pixel)
                            : shade_ground(scene, &ground, point, pixel);
}

color shade_sunken(const view_scene *scene, color surface, color part, vector ray, float distance,
                   float beyond) {
    vector point = vector_add(scene->camera.eye, ray, distance);
    if (ground_at(scene, point.x, point.y).depth <= 0) {
        return surface;
    }
    float path = beyond * -ray.z * (2 + ray.z);
    float grazing = (1 + ray.z) * (1 + ray.z);
    color shown = color_scale(clarity_of(path), 1 - grazing * grazing * (1 + ray.z));
    return color_add(surface, color_filter(color_add(part, surface, -1), shown), 1);
}

color shade_part(const view_scene *scene, const model_part *part, vector normal, vector ray,
                 float distance) {
    const daylight *day = &scene->day;
    vector point = vector_add(scene->camera.eye, ray, distance);
    ground_point ground = ground_at(scene, point.x, point.y);
    float above = point.z - ground.height;
    float sunshine = ground_sunshine(&ground, above) *
                     props_sunshine(scene, vector_add(point, normal, part->grain));
    bool is_foliage = part->surface == SURFACE_FOLIAGE;
    float leaf = lerp(LEAF_BRIGHTNESS[0], LEAF_BRIGHTNESS[1], ease(0, 0.4F, part->tint.g));
    color albedo = color_scale(albedo_of(part->tint), is_foliage ? leaf : 1);
    vector at = vector_scale(point, 1 / part->grain);
    at.z *= part->surface == SURFACE_BARK ? 0.15F : 1;
    float size = part->grain * scene->camera.focal_length / distance;
    for (int i = 0; i < 2 && size > 1; i++) {
        noise_sample noise = noise_at(at);
        float weight = ease(1, 2, size) * (part->box.half_width > 0 ? BUILT_ROUGHNESS : 1);
        albedo = color_scale(albedo, 1 + (is_foliage ? 0.55F : 0.25F) * weight * noise.value);
        normal =
            vector_unit(vector_add(normal, noise.gradient, weight * (is_foliage ? 0.55F : 0.25F)));
        at = next_octave(at, 3);
        size /= 3;
    }
    // Leaves let light through, so it wraps round a crown and reaches into its shadow.
    float facing = vector_dot(normal, day->sun);
    sunshine = is_foliage ? lerp(0.12F * ground_sunshine(&ground, above), 1,
                                 sunshine * clamp_unit(0.7F * facing + 0.3F))
                          : sunshine * greater(facing, 0);
    float openness = lerp(0.8F * ground.openness, 1.1F, ease(0, 8, above));
    return color_filter(albedo, light_on(day, normal, sunshine, openness));
}
