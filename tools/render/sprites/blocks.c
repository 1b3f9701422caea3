// Walls, glass and cliffs, which join their neighbours and show a face to the south; and doors.
#include "render/sprites/painters.h"
#include "render/sprites/value_noise.h"

enum { FAR_INSIDE = 16, EDGE_SALT = 3, FACE_SALT = 4, TOP_SALT = 5 };

/// A point of a block.
typedef struct block_point {
    vec2 at;
    double inside;     ///< Its distance in from the block's outline.
    double inside_top; ///< The same for the top: negative on the face.
    double sunward;    ///< Above 0 near a north or west edge of the top, below near the others.
} block_point;

typedef struct material {
    double face;      ///< Its height.
    double rounding;  ///< Of outer corners.
    double roughness; ///< How far the outline wanders.
    double opacity;
    double (*top_tone)(const brush *pen, const block_point *point);
    double (*face_tone)(const brush *pen, const block_point *point);
} material;

static bool is_joined(const brush *pen, int east, int south) {
    return pen->cell->joins & sprite_join(east, south);
}

static double noise_at(const brush *pen, double x, double y, int cells, uint64_t salt) {
    return value_noise(pen->cell->x, pen->cell->y, (float)(x / TILE_UNITS),
                       (float)(1 - y / TILE_UNITS), cells, salt);
}

/// The distance in from the open sides that meet at one corner. Southern ones are `lift` nearer.
static double inside_corner(const brush *pen, vec2 at, int east, int south, double lift,
                            double rounding) {
    double across = east < 0 ? at.x : TILE_UNITS - at.x;
    double down = south < 0 ? at.y : TILE_UNITS - lift - at.y;
    bool is_side_open = !is_joined(pen, east, 0);
    bool is_end_open = !is_joined(pen, 0, south);
    bool is_corner_open = !is_joined(pen, east, south);
    if (is_side_open && is_end_open) {
        double radius = is_corner_open ? rounding : 0;
        bool is_on_curve = across < radius && down < radius;
        return is_on_curve ? radius - hypot(radius - across, radius - down) : fmin(across, down);
    }
    if (is_side_open || is_end_open) {
        return is_side_open ? across : down;
    }
    return is_corner_open ? hypot(across, fmax(down, 0)) : FAR_INSIDE;
}

static double inside_block(const brush *pen, vec2 at, double lift, double rounding) {
    double inside = FAR_INSIDE;
    for (int corner = 0; corner < 4; corner++) {
        inside = fmin(inside, inside_corner(pen, at, corner % 2 ? 1 : -1, corner / 2 ? 1 : -1, lift,
                                            rounding));
    }
    return inside;
}

static block_point measure(const brush *pen, const material *stuff, vec2 at) {
    block_point point = {at, inside_block(pen, at, 0, stuff->rounding),
                         inside_block(pen, at, stuff->face, stuff->rounding), 0};
    if (point.inside_top < FAR_INSIDE) {
        vec2 further = {at.x + 1, at.y + 1};
        point.sunward = inside_block(pen, further, stuff->face, stuff->rounding) - point.inside_top;
        double wander = stuff->roughness * (1 + noise_at(pen, at.x, at.y, 3, EDGE_SALT));
        point.inside -= wander;
        point.inside_top -= wander;
    }
    return point;
}

static double edge_cover(const brush *pen, double inside) {
    return clamp_unit((float)(inside * pen->scale + 0.5));
}

static void paint_block(brush *pen, const material *stuff) {
    // An outline much under a pixel wide would be lost.
    const double outline = fmin(fmax(1.2, 0.8 / pen->scale), 3);
    const double bevel = outline + 2.2;
    pixel_box box = brush_pixels(pen, 0, 0, TILE_UNITS, TILE_UNITS);
    for (int row = box.y; row < box.y + box.height; row++) {
        for (int column = box.x; column < box.x + box.width; column++) {
            vec2 at = {(column + 0.5 - pen->origin.x) / pen->scale,
                       (row + 0.5 - pen->origin.y) / pen->scale};
            block_point point = measure(pen, stuff, at);
            double rim =
                (1 - edge_cover(pen, point.inside_top - bevel)) * (point.sunward > 0 ? 0.4 : 0.12);
            double on_top = edge_cover(pen, point.inside_top);
            double tone = (stuff->top_tone(pen, &point) + rim) * on_top;
            tone += on_top < 1 ? stuff->face_tone(pen, &point) * (1 - on_top) : 0;
            tone += (-0.68 - tone) * (1 - edge_cover(pen, point.inside - outline));
            set_translucent_tint(pen, tone, point.inside < bevel ? 1 : stuff->opacity);
            brush_blend(pen, column, row, edge_cover(pen, point.inside));
        }
    }
}

/// How much of a pixel is on one of a set of thin lines, `period` apart.
static double on_line(const brush *pen, double position, double period) {
    const double width = 1;
    double offset = fabs(position - period * round(position / period));
    return fmin(edge_cover(pen, width / 2 - offset), width * pen->scale);
}

static double wall_top(const brush *pen, const block_point *point) {
    return 0.1 + 0.05 * noise_at(pen, point->at.x, point->at.y, 4, TOP_SALT) -
           0.14 *
               fmax(on_line(pen, point->at.x, TILE_UNITS), on_line(pen, point->at.y, TILE_UNITS));
}

static double wall_face(const brush *pen, const block_point *point) {
    const double course = 6;
    double from_foot = TILE_UNITS - point->at.y;
    double stagger = from_foot < course ? 0 : 8;
    return -0.42 -
           0.16 * fmax(on_line(pen, from_foot, course), on_line(pen, point->at.x + stagger, 16));
}

static double glass_top(const brush *pen, const block_point *point) {
    double slant = fabs(point->at.x + point->at.y - 24);
    double frame =
        fmax(on_line(pen, point->at.x, TILE_UNITS), on_line(pen, point->at.y, TILE_UNITS));
    return 0.1 + 0.7 * edge_cover(pen, 2.5 - slant) - 0.5 * frame;
}

static double glass_face(const brush *pen, const block_point *point) {
    return -0.22 - 0.3 * on_line(pen, point->at.x, 16);
}

static double cliff_top(const brush *pen, const block_point *point) {
    double depth = fmin(point->inside_top / FAR_INSIDE, 1);
    return 0.5 - 0.62 * depth + 0.06 * noise_at(pen, point->at.x, point->at.y, 2, TOP_SALT) +
           0.05 * noise_at(pen, point->at.x, point->at.y, 5, FACE_SALT);
}

static double cliff_face(const brush *pen, const block_point *point) {
    return -0.12 + 0.25 * noise_at(pen, point->at.x, point->at.y / 5, 7, FACE_SALT);
}

void paint_wall(brush *pen) {
    paint_block(pen, &(material){12, 6, 0, 1, wall_top, wall_face});
}

void paint_glass(brush *pen) {
    paint_block(pen, &(material){10, 11, 0, 0.72, glass_top, glass_face});
}

void paint_cliff(brush *pen) {
    paint_block(pen, &(material){13, 11, 1.5, 1, cliff_top, cliff_face});
}

static void paint_door_edgewise(brush *pen) {
    set_tint(pen, -0.7);
    paint_box(pen, 10, -4, 22, 32);
    set_tint(pen, 0.15);
    paint_box(pen, 11.5, -3, 20.5, 31);
    set_tint(pen, -0.35);
    paint_box(pen, 11.5, 13.5, 20.5, 14.5);
    paint_box(pen, 18.5, -3, 20.5, 31);
}

void paint_door(brush *pen) {
    if (is_joined(pen, 0, -1) + is_joined(pen, 0, 1) >
        is_joined(pen, -1, 0) + is_joined(pen, 1, 0)) {
        paint_door_edgewise(pen);
        return;
    }
    set_tint(pen, -0.72);
    paint_box(pen, 0, 3, 32, 31);
    set_tint(pen, -0.4);
    paint_box(pen, 0, 4, 32, 30);
    for (int coat = 0; coat < 2; coat++) {
        double half = coat ? 10.5 : 12;
        set_tint(pen, coat ? 0.15 : -0.75);
        paint_oval(pen, 16, 14, half, half - 2);
        paint_box(pen, 16 - half, 14, 16 + half, 30);
    }
    set_tint(pen, -0.2);
    paint_box(pen, 12, 6.5, 13, 30);
    paint_box(pen, 19, 6.5, 20, 30);
    set_tint(pen, 0.9);
    paint_disc(pen, 23, 20, 1.4);
}
