// The sun, the sky and the haze of a fair day, in linear light.
#include "render/view/scene.h"

enum { CLOUD_OCTAVES = 7 };

/// The optical depth of the whole air, straight up.
static const color AIR_DEPTH = {0.035F, 0.062F, 0.16F};
static const float SUN_BRIGHTNESS = 2.0F;
static const float SUN_RADIUS = 0.011F; ///< In radians.
/// The optical depth of the haze at sea level, over the distance of visibility.
static const color HAZE_DEPTH = {1.25F, 1.85F, 2.6F};
/// The rise over which haze thins e-fold, and where it starts to hide all, in visibilities.
static const float HAZE_HEIGHT = 0.04F;
static const float HAZE_CLOSING = 0.6F;

daylight daylight_of(const view_settings *settings) {
    float bearing = (float)settings->sun[0] * HALF_TURN / 180;
    float elevation = lesser((float)settings->sun[1], 89.9F) * HALF_TURN / 180;
    float up = sinf(elevation);
    float air = 1 / (up + 0.03F);
    color sunlight = {expf(-AIR_DEPTH.r * air), expf(-AIR_DEPTH.g * air), expf(-AIR_DEPTH.b * air)};
    float day = ease(-0.1F, 0.35F, up);
    return (daylight){
        .sun = {sinf(bearing) * cosf(elevation), cosf(bearing) * cosf(elevation), up},
        .across = {cosf(bearing), -sinf(bearing), 0},
        .along = {-sinf(bearing) * up, -cosf(bearing) * up, cosf(elevation)},
        // As a camera would, it exposes for less light when the sun is high.
        .sunlight = color_scale(sunlight, SUN_BRIGHTNESS / (0.6F + up)),
        .skylight = color_mix((color){0.2F, 0.21F, 0.32F}, (color){0.24F, 0.31F, 0.44F}, day),
        .zenith = color_mix((color){0.04F, 0.08F, 0.22F}, (color){0.035F, 0.14F, 0.5F}, day),
        .horizon = color_mix((color){0.62F, 0.42F, 0.36F}, (color){0.52F, 0.72F, 1.05F}, day),
    };
}

static color clear_sky(const daylight *day, vector ray) {
    float up = greater(ray.z, 0);
    float lowness = 1 / (1 + 3.8F * up);
    lowness *= lowness;
    // Haze scatters sunlight forwards, in a wide glow and a narrow one.
    float away = 1 - vector_dot(ray, day->sun);
    float glow = (0.06F + 0.3F * lowness) / (1 + 7 * away) + 0.5F / (1 + 260 * away);
    return color_add(color_mix(day->zenith, day->horizon, lowness), day->sunlight, glow * 0.7F);
}

/// A thin layer, high up. Octaves that would be finer than a pixel near the horizon drop out.
static float cloud_density(const view_scene *scene, vector ray) {
    float distance = 1 / (ray.z + 0.06F);
    vector at = {ray.x * distance * 0.9F + 7.3F, ray.y * distance * 1.3F + 2.1F, 0.5F};
    float blur = distance * distance / scene->camera.focal_length;
    float sum = 0;
    float amplitude = 1;
    for (int i = 0; i < CLOUD_OCTAVES && blur < 1 && sum + 2 * amplitude > 0; i++) {
        sum += amplitude * (1 - blur) * noise_at(at).value;
        at = next_octave(at, 2.3F);
        blur *= 2.3F;
        amplitude *= 0.58F;
    }
    return clamp_unit(sum);
}

color sky_color(const view_scene *scene, vector ray) {
    const daylight *day = &scene->day;
    if (ray.z <= 0) {
        return clear_sky(day, vector_unit((vector){ray.x, ray.y, 0}));
    }
    color sky = clear_sky(day, ray);
    float away = 1 - vector_dot(ray, day->sun);
    float density = cloud_density(scene, ray);
    color cloud = color_add(color_scale(day->horizon, 0.55F), day->sunlight,
                            0.75F - 0.2F * density + 0.9F / (1 + 30 * away));
    sky = color_mix(sky, cloud, 0.8F * density * density * ease(0.01F, 0.16F, ray.z));
    float disc = ease(1.3F, 0.7F, 2 * away / (SUN_RADIUS * SUN_RADIUS));
    return color_add(sky, day->sunlight, 30 * disc + 1.5F / (1 + 6000 * greater(away, 0)));
}

color through_haze(const view_scene *scene, color seen, vector ray, float distance) {
    float visibility = (float)scene->settings.visibility;
    float thinning = 1 / (HAZE_HEIGHT * visibility);
    // The mean density along the ray, by Simpson's rule.
    float start = (scene->camera.eye.z - (float)scene->map->info.sea_level) * thinning;
    float climb = ray.z * distance * thinning;
    float density = (expf(-greater(start, 0)) + 4 * expf(-greater(start + climb / 2, 0)) +
                     expf(-greater(start + climb, 0))) /
                    6;
    float depth = density * distance / visibility;
    float left = ease(1, HAZE_CLOSING, distance * vector_run(ray) / visibility);
    color kept = {left * expf(-HAZE_DEPTH.r * depth), left * expf(-HAZE_DEPTH.g * depth),
                  left * expf(-HAZE_DEPTH.b * depth)};
    color air = clear_sky(&scene->day, ray.z > 0 ? ray : vector_unit((vector){ray.x, ray.y, 0}));
    return color_add(air, color_filter(color_add(seen, air, -1), kept), 1);
}
