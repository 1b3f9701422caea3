// Inks shapes, anti-aliased by each pixel's distance to their edge.
#include "render/sprites/brush.h"

#include "render/sprites/value_noise.h"

enum { MAX_CORNERS = 8, FIRST_SALT = 100 };

static double smaller(double a, double b) {
    return a < b ? a : b;
}

static double larger(double a, double b) {
    return a > b ? a : b;
}

static double within_unit(double value) {
    return smaller(larger(value, 0), 1);
}

double brush_random(brush *pen, double low, double high) {
    double value = lattice_value(pen->cell->x, pen->cell->y, (uint64_t)(FIRST_SALT + pen->draws++));
    return low + (high - low) * (value + 1) / 2;
}

vec2 brush_random_point(brush *pen, double inset) {
    double x = brush_random(pen, inset, TILE_UNITS - inset);
    return (vec2){x, brush_random(pen, inset, TILE_UNITS - inset)};
}

vec2 polar_offset(vec2 from, double turns, double distance) {
    const double full_turn = 6.283185307179586;
    return (vec2){from.x + sin(turns * full_turn) * distance,
                  from.y - cos(turns * full_turn) * distance};
}

// ---- Ink ----------------------------------------------------------------------------------------

color color_tone(color base, double tone) {
    const color sunlight = {1, 0.95F, 0.72F};
    float t = (float)tone;
    if (t < 0) {
        float light = (1 + t) * (1 + t);
        return (color){base.r * light * (1 + 0.2F * t), base.g * light,
                       base.b * light * (1 - 0.35F * t)};
    }
    float gain = 1 + 2.2F * t;
    color bright = {base.r * gain / (1 + base.r * (gain - 1)),
                    base.g * gain / (1 + base.g * (gain - 1)),
                    base.b * gain / (1 + base.b * (gain - 1))};
    return color_mix(bright, sunlight, 0.25F * t * t);
}

void set_translucent_tint(brush *pen, double tone, double opacity) {
    pen->ink = color_tone(pen->cell->tint, tone);
    pen->opacity = (float)opacity;
}

void set_tint(brush *pen, double tone) {
    set_translucent_tint(pen, tone, 1);
}

void set_color(brush *pen, uint32_t hex, double tone) {
    pen->ink = color_tone(color_from_hex(hex), tone);
    pen->opacity = 1;
}

void brush_blend(const brush *pen, int column, int row, double cover) {
    if (cover <= 0) {
        return;
    }
    const paint_target *target = pen->target;
    int at = (row - target->box.y) * target->box.width + column - target->box.x;
    float amount = (float)smaller(cover, 1) * pen->opacity;
    target->colors[at] = color_mix(target->colors[at], pen->ink, amount);
    if (target->cover) {
        target->cover[at] += (1 - target->cover[at]) * amount;
    }
}

// ---- Shapes -------------------------------------------------------------------------------------

// The nudge keeps a border that falls on a pixel's centre from rounding both ways.
static int pixel_from(double origin, double scale, double units) {
    const double nudge = 1e-6;
    return (int)ceil(origin + units * scale - 0.5 - nudge);
}

pixel_box brush_pixels(const brush *pen, double left, double top, double right, double bottom) {
    int x = pixel_from(pen->origin.x, pen->scale, left);
    int y = pixel_from(pen->origin.y, pen->scale, top);
    pixel_box box = {x, y, pixel_from(pen->origin.x, pen->scale, right) - x,
                     pixel_from(pen->origin.y, pen->scale, bottom) - y};
    return box_overlap(box, pen->target->box);
}

/// @return How much of the pixel at `at` a shape covers. `pixel` is a pixel's side, in units.
typedef double cover_function(const void *shape, vec2 at, double pixel);

static inline void paint_shape(const brush *pen, vec2 low, vec2 high, cover_function *cover,
                               const void *shape) {
    double pixel = 1 / pen->scale;
    pixel_box box = brush_pixels(pen, low.x - pixel / 2, low.y - pixel / 2, high.x + pixel / 2,
                                 high.y + pixel / 2);
    for (int row = box.y; row < box.y + box.height; row++) {
        for (int column = box.x; column < box.x + box.width; column++) {
            vec2 at = {(column + 0.5 - pen->origin.x) * pixel, (row + 0.5 - pen->origin.y) * pixel};
            brush_blend(pen, column, row, cover(shape, at, pixel));
        }
    }
}

/// The share of a pixel that lies in a band, `offset` from its middle. Thin bands come out faint.
static double band_cover(double offset, double radius, double pixel) {
    return within_unit((smaller(offset + pixel / 2, radius) - larger(offset - pixel / 2, -radius)) /
                       pixel);
}

/// An oval, or a box, by its middle and its half sides.
typedef struct extent {
    vec2 middle;
    vec2 radius;
} extent;

static double oval_cover(const void *shape, vec2 at, double pixel) {
    const extent *oval = shape;
    double u = (at.x - oval->middle.x) / oval->radius.x;
    double v = (at.y - oval->middle.y) / oval->radius.y;
    double narrow = smaller(oval->radius.x, oval->radius.y);
    double length = within_unit(1.6 * larger(oval->radius.x, oval->radius.y) / pixel);
    return band_cover(sqrt(u * u + v * v) * narrow, narrow, pixel) * length;
}

static double glow_cover(const void *shape, vec2 at, double pixel) {
    (void)pixel;
    const extent *oval = shape;
    double u = (at.x - oval->middle.x) / oval->radius.x;
    double v = (at.y - oval->middle.y) / oval->radius.y;
    return smoothstep((float)within_unit(1.25 * (1 - u * u - v * v)));
}

static double box_cover(const void *shape, vec2 at, double pixel) {
    const extent *box = shape;
    return band_cover(at.x - box->middle.x, box->radius.x, pixel) *
           band_cover(at.y - box->middle.y, box->radius.y, pixel);
}

static inline void paint_extent(const brush *pen, extent shape, cover_function *cover) {
    paint_shape(pen, (vec2){shape.middle.x - shape.radius.x, shape.middle.y - shape.radius.y},
                (vec2){shape.middle.x + shape.radius.x, shape.middle.y + shape.radius.y}, cover,
                &shape);
}

void paint_oval(const brush *pen, double x, double y, double across, double down) {
    paint_extent(pen, (extent){{x, y}, {across, down}}, oval_cover);
}

void paint_disc(const brush *pen, double x, double y, double radius) {
    paint_oval(pen, x, y, radius, radius);
}

void paint_glow(const brush *pen, double x, double y, double across, double down) {
    paint_extent(pen, (extent){{x, y}, {across, down}}, glow_cover);
}

void paint_box(const brush *pen, double left, double top, double right, double bottom) {
    extent box = {{(left + right) / 2, (top + bottom) / 2},
                  {(right - left) / 2, (bottom - top) / 2}};
    paint_extent(pen, box, box_cover);
}

typedef struct stroke {
    vec2 from;
    vec2 along;
    double start;
    double end;
} stroke;

static double stroke_cover(const void *shape, vec2 at, double pixel) {
    const stroke *line = shape;
    vec2 offset = {at.x - line->from.x, at.y - line->from.y};
    double square = larger(line->along.x * line->along.x + line->along.y * line->along.y, 1e-9);
    double t = within_unit((offset.x * line->along.x + offset.y * line->along.y) / square);
    vec2 gap = {offset.x - t * line->along.x, offset.y - t * line->along.y};
    return band_cover(sqrt(gap.x * gap.x + gap.y * gap.y),
                      line->start + (line->end - line->start) * t, pixel);
}

void paint_stroke(const brush *pen, vec2 from, vec2 to, double start, double end) {
    double radius = larger(start, end);
    stroke line = {from, {to.x - from.x, to.y - from.y}, start, end};
    paint_shape(pen, (vec2){smaller(from.x, to.x) - radius, smaller(from.y, to.y) - radius},
                (vec2){larger(from.x, to.x) + radius, larger(from.y, to.y) + radius}, stroke_cover,
                &line);
}

typedef struct polygon {
    int count;
    const vec2 *corners;
    vec2 inward[MAX_CORNERS];
} polygon;

static double polygon_cover(const void *shape, vec2 at, double pixel) {
    const polygon *outline = shape;
    double cover = 1;
    for (int i = 0; i < outline->count; i++) {
        double inside = (at.x - outline->corners[i].x) * outline->inward[i].x +
                        (at.y - outline->corners[i].y) * outline->inward[i].y;
        cover *= within_unit(inside / pixel + 0.5);
    }
    return cover;
}

void paint_polygon(const brush *pen, const vec2 *corners, int count) {
    polygon outline = {.count = count < MAX_CORNERS ? count : MAX_CORNERS, .corners = corners};
    vec2 low = corners[0];
    vec2 high = corners[0];
    for (int i = 0; i < outline.count; i++) {
        vec2 next = corners[(i + 1) % outline.count];
        vec2 side = {next.x - corners[i].x, next.y - corners[i].y};
        double length = larger(sqrt(side.x * side.x + side.y * side.y), 1e-9);
        outline.inward[i] = (vec2){-side.y / length, side.x / length};
        low = (vec2){smaller(low.x, next.x), smaller(low.y, next.y)};
        high = (vec2){larger(high.x, next.x), larger(high.y, next.y)};
    }
    paint_shape(pen, low, high, polygon_cover, &outline);
}

void paint_triangle(const brush *pen, vec2 a, vec2 b, vec2 c) {
    bool is_clockwise = (b.x - a.x) * (c.y - a.y) > (b.y - a.y) * (c.x - a.x);
    const vec2 corners[3] = {a, is_clockwise ? b : c, is_clockwise ? c : b};
    paint_polygon(pen, corners, 3);
}
