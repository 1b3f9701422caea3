// Draws a badge: a coloured shape with a pale ring and a dark one, so that it shows on any ground.
#include "render/canvas.h"
#include "render/color.h"
#include "render/marks.h"

enum { DARK_HEX = 0x14181F, PALE_HEX = 0xFFFFFF, SHAPE_COUNT = 8 };

static const double FULL_TURN = 6.283185307179586;

/// The distance outside a regular polygon, one of whose sides faces `turns` clockwise from up.
static double outside_polygon(double x, double y, int sides, double turns, double apothem) {
    double sector = FULL_TURN / sides;
    double angle = atan2(x, -y) - turns * FULL_TURN;
    return hypot(x, y) * cos(angle - sector * round(angle / sector)) - apothem;
}

static double outside_star(double x, double y) {
    const double sector = FULL_TURN / 5;
    const double tip = 1.75;
    const double half_angle = 0.42;
    double angle = atan2(x, -y);
    angle = fabs(angle - sector * round(angle / sector));
    return hypot(x, y) * sin(angle + half_angle) - tip * sin(half_angle);
}

/// In radii.
static double outside_shape(uint32_t shape, double x, double y) {
    if (shape == BADGE_STAR) {
        return outside_star(x, y);
    }
    if (shape == BADGE_ARCH) {
        return fmax(hypot(x, fmin(y, 0)) - 0.75, y - 0.65);
    }
    switch ((shape - 1) % SHAPE_COUNT) {
    case 0:
        return outside_polygon(x, y, 4, 0.125, 0.72);
    case 1:
        return outside_polygon(x, y, 4, 0, 0.72);
    case 2:
        return hypot(x, y) - 0.82;
    case 3:
        return outside_polygon(x, y - 0.15, 3, 0.5, 0.54);
    case 4:
        return outside_polygon(x, y + 0.15, 3, 0, 0.54);
    case 5:
        return fmax(fmin(fabs(x), fabs(y)) - 0.36, fmax(fabs(x), fabs(y)) - 0.92);
    case 6:
        return fmax(fmax(-y - 0.35 + 0.1 * fabs(x), y - 0.55), fabs(x) - 1);
    default:
        return outside_polygon(x, y, 5, 0.5, 0.74);
    }
}

void badge_draw(const render_canvas *canvas, const mark_style *style, double x, double y,
                double radius) {
    const double ring = 0.19;
    int reach = (int)(BADGE_REACH * radius);
    pixel_box box =
        canvas_clip(canvas, (pixel_box){(int)x - reach, (int)y - reach, 2 * reach, 2 * reach});
    for (int row = box.y; row < box.y + box.height; row++) {
        for (int column = box.x; column < box.x + box.width; column++) {
            double outside =
                outside_shape(style->shape, (column + 0.5 - x) / radius, (row + 0.5 - y) / radius);
            const uint32_t inks[] = {DARK_HEX, PALE_HEX, style->hex};
            for (int i = 0; i < 3; i++) {
                double inside = ((2 - i) * ring - outside) * radius;
                canvas_blend(canvas, column, row, inks[i], clamp_unit((float)inside + 0.5F));
            }
        }
    }
}
