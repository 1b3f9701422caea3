// Draws a block of the picture: finds what each sample sees, shades it, and averages the samples.
#include "render/view/scene.h"

#include "render/canvas.h"

enum { PIXEL_SAMPLES = 4 };

/// A rotated grid, which gives edges near level or upright four shades.
static const float SAMPLE_PLACES[PIXEL_SAMPLES][2] = {
    {0.375F, 0.125F}, {0.875F, 0.375F}, {0.625F, 0.875F}, {0.125F, 0.625F}};

/// How far a ray is followed past the surface of water.
static const float SIGHT_IN_WATER = 24;

typedef struct view_sample {
    vector ray;
    float distance;
    bool is_prop;
    bool is_sunken;        ///< A part lies behind the surface, in water.
    float sunken_distance; ///< To that part, or as far as one could be seen.
    // Of either kind of part.
    vector normal;
    model_part part;
} view_sample;

typedef struct view_block {
    view_sample samples[VIEW_BLOCK_SIDE][VIEW_BLOCK_SIDE][PIXEL_SAMPLES];
} view_block;

size_t view_scratch_bytes(void) {
    return sizeof(view_block) > sizeof(grid_scratch) ? sizeof(view_block) : sizeof(grid_scratch);
}

static void find_surface(const view_scene *scene, int column, int row, view_sample *samples) {
    const view_camera *camera = &scene->camera;
    for (int i = 0; i < PIXEL_SAMPLES; i++) {
        float right = (float)column + SAMPLE_PLACES[i][0] - (float)scene->settings.columns / 2;
        float down = (float)row + SAMPLE_PLACES[i][1] - (float)scene->settings.rows / 2;
        vector ray = vector_scale(camera->forward, camera->focal_length);
        samples[i].ray =
            vector_unit(vector_add(vector_add(ray, camera->right, right), camera->up, -down));
        samples[i].distance = horizon_hit(scene, samples[i].ray);
        samples[i].is_prop = samples[i].is_sunken = false;
        samples[i].sunken_distance = samples[i].distance + SIGHT_IN_WATER;
    }
}

/// The part of `box` that is on the canvas, measured from the canvas's corner.
static pixel_box on_canvas(const render_canvas *canvas, const int16_t box[4]) {
    pixel_box shared =
        canvas_clip(canvas, (pixel_box){box[0], box[1], box[2] - box[0] + 1, box[3] - box[1] + 1});
    shared.x -= (int)canvas->column;
    shared.y -= (int)canvas->row;
    return shared;
}

static bool is_hidden(const view_block *block, pixel_box box, float nearest) {
    for (int row = box.y; row < box.y + box.height; row++) {
        for (int column = box.x; column < box.x + box.width; column++) {
            for (int i = 0; i < PIXEL_SAMPLES; i++) {
                if (block->samples[row][column][i].distance > nearest) {
                    return false;
                }
            }
        }
    }
    return true;
}

static void find_part(const view_scene *scene, const render_canvas *canvas, const model_part *part,
                      bool is_in_water, float pixel, view_block *block) {
    int16_t bounds[4];
    project_box(scene, part->centre, part->radius, part->half_height, bounds);
    pixel_box box = on_canvas(canvas, bounds);
    float nearest = vector_run(part->centre) - part->radius;
    for (int row = box.y; row < box.y + box.height; row++) {
        for (int column = box.x; column < box.x + box.width; column++) {
            for (int i = 0; i < PIXEL_SAMPLES; i++) {
                view_sample *sample = &block->samples[row][column][i];
                if (sample->distance > nearest &&
                    part_hit(part, scene->camera.eye, sample->ray, pixel, &sample->distance,
                             &sample->normal)) {
                    sample->is_prop = true;
                    sample->part = *part;
                } else if (is_in_water && !sample->is_prop && sample->ray.z < 0 &&
                           sample->sunken_distance > nearest &&
                           part_hit(part, scene->camera.eye, sample->ray, pixel,
                                    &sample->sunken_distance, &sample->normal)) {
                    sample->is_sunken = true;
                    sample->part = *part;
                }
            }
        }
    }
}

static void find_props(const view_scene *scene, const render_canvas *canvas, view_block *block) {
    int left = (int)canvas->column;
    int right = left + (int)canvas->columns;
    for (size_t i = 0; i < scene->props.count; i++) {
        const prop *each = &scene->props.items[i];
        if (each->box[2] < left || each->box[0] >= right) {
            continue;
        }
        float nearest =
            vector_run(each->foot) - each->radius - (each->is_in_water ? SIGHT_IN_WATER : 0);
        if (is_hidden(block, on_canvas(canvas, each->box), nearest)) {
            continue;
        }
        vector offset = vector_add(each->foot, scene->camera.eye, -1);
        float pixel = sqrtf(vector_dot(offset, offset)) / scene->camera.focal_length;
        model_part parts[MOST_PARTS];
        int count = model_parts(&scene->prop_styles[each->style], each, pixel, parts);
        for (int part = 0; part < count; part++) {
            find_part(scene, canvas, &parts[part], each->is_in_water, pixel, block);
        }
    }
}

/// A film's response: a slight toe, and a shoulder that brings any light to under 1.
static float tone_map(float light) {
    light = clamp(light, 0, 1e4F);
    return light * (light + 0.11F) / (light * (light + 0.3F) + 0.135F);
}

static color shade_sample(const view_scene *scene, const view_sample *sample) {
    color light;
    if (isinf(sample->distance)) {
        light = sky_color(scene, sample->ray);
    } else {
        light = sample->is_prop ? shade_part(scene, &sample->part, sample->normal, sample->ray,
                                             sample->distance)
                                : shade_surface(scene, sample->ray, sample->distance);
        if (sample->is_sunken && !sample->is_prop) {
            color part = shade_part(scene, &sample->part, sample->normal, sample->ray,
                                    sample->sunken_distance);
            light = shade_sunken(scene, light, part, sample->ray, sample->distance,
                                 sample->sunken_distance - sample->distance);
        }
        light = through_haze(scene, light, sample->ray, sample->distance);
    }
    return (color){tone_map(light.r), tone_map(light.g), tone_map(light.b)};
}

static bool is_same_surface(const view_sample *a, const view_sample *b) {
    if (a->is_prop || b->is_prop) {
        return a->is_prop && b->is_prop && vector_dot(a->normal, b->normal) > 0.9F &&
               fabsf(a->distance - b->distance) < a->part.radius;
    }
    return a->distance == b->distance ||
           fabsf(a->distance - b->distance) < 0.01F * lesser(a->distance, b->distance);
}

// As in multisampling, samples that lie close together on one surface are shaded once.
static color shade_pixel(const view_scene *scene, const view_sample *samples) {
    color shades[PIXEL_SAMPLES];
    color sum = {0, 0, 0};
    for (int i = 0; i < PIXEL_SAMPLES; i++) {
        bool is_shared = i % 2 == 1 && is_same_surface(&samples[i], &samples[i - 1]);
        shades[i] = is_shared ? shades[i - 1] : shade_sample(scene, &samples[i]);
        sum = color_add(sum, shades[i], 1.0F / PIXEL_SAMPLES);
    }
    return sum;
}

void view_draw(const view_scene *scene, void *scratch, const render_canvas *canvas) {
    view_block *block = scratch;
    pixel_box box = canvas_box(canvas);
    for (int column = 0; column < box.width; column++) {
        for (int row = 0; row < box.height; row++) {
            find_surface(scene, box.x + column, box.y + row, block->samples[row][column]);
        }
    }
    find_props(scene, canvas, block);
    for (int row = 0; row < box.height; row++) {
        uint8_t *pixel = canvas->pixels + (size_t)row * canvas->row_stride;
        for (int column = 0; column < box.width; column++, pixel += RENDER_PIXEL_BYTES) {
            // Dithering keeps bands out of the sky.
            float rounding = 0.5F + 0.49F * lattice_value(box.x + column, box.y + row, 0);
            color_store(&scene->map->encoder, shade_pixel(scene, block->samples[row][column]),
                        rounding, pixel);
        }
    }
}
