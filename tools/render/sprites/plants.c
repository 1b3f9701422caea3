// Trees and smaller plants. The tint colours their leaves.
#include "render/sprites/painters.h"

enum { LOBES = 7, LEAF_HEX = 0x3E7D3A, STALK_HEX = 0xE4D9BE };

static void paint_trunk(brush *pen, vec2 top, double radius) {
    set_color(pen, WOOD_HEX, -0.4);
    paint_stroke(pen, (vec2){16, 27}, top, radius + 0.6, radius);
    set_color(pen, WOOD_HEX, 0.05);
    paint_stroke(pen, (vec2){15.3, 26.6}, (vec2){top.x - 0.6, top.y}, radius - 0.6, radius - 0.9);
}

/// A mass of leaves: the same lobes in a dark, a middle and a light coat, each nearer the sun.
static void paint_crown(brush *pen, vec2 middle, double radius, color leaves) {
    static const struct {
        double tone;
        double size;
        double shift;
    } coats[] = {{-0.55, 1.1, 0}, {-0.25, 0.96, 0}, {0, 0.78, 0.11}, {0.25, 0.42, 0.24}};
    vec2 lobes[LOBES] = {middle};
    double sizes[LOBES] = {radius * 0.66};
    double start = brush_random(pen, 0, 1);
    for (int i = 1; i < LOBES; i++) {
        lobes[i] = polar_offset(middle, start + (double)i / (LOBES - 1),
                                radius * brush_random(pen, 0.46, 0.6));
        lobes[i].y += (middle.y - lobes[i].y) * 0.15;
        sizes[i] = radius * brush_random(pen, 0.4, 0.5);
    }
    pen->opacity = 1;
    for (size_t coat = 0; coat < sizeof coats / sizeof *coats; coat++) {
        double shift = coats[coat].shift * radius;
        pen->ink = color_tone(leaves, coats[coat].tone);
        for (int i = 0; i < LOBES; i++) {
            bool is_shaded = lobes[i].x - middle.x + lobes[i].y - middle.y > radius * 0.25;
            if (coats[coat].tone <= 0 || !is_shaded) {
                paint_disc(pen, lobes[i].x - shift * 0.6, lobes[i].y - shift * 0.8,
                           sizes[i] * coats[coat].size);
            }
        }
    }
}

void paint_tree(brush *pen) {
    paint_trunk(pen, (vec2){16, 14}, 2.4);
    paint_crown(pen, (vec2){16, 5}, 17, pen->cell->tint);
}

void paint_conifer(brush *pen) {
    paint_trunk(pen, (vec2){16, 18}, 1.9);
    for (int tier = 0; tier < 4; tier++) {
        double base = 23 - tier * 8;
        double half = 14 - tier * 2.8;
        vec2 tip = {16, base - 17 + tier * 0.8};
        set_tint(pen, -0.58);
        paint_triangle(pen, (vec2){16, tip.y - 2}, (vec2){17.6 + half, base + 1.4},
                       (vec2){14.4 - half, base + 1.4});
        set_tint(pen, -0.22 + tier * 0.03);
        paint_triangle(pen, tip, (vec2){16 + half, base}, (vec2){16 - half, base});
        set_tint(pen, 0.1 + tier * 0.06);
        paint_triangle(pen, tip, (vec2){16.5, base - 1.5}, (vec2){16 - half, base});
    }
}

/// A leaf that swells to `width` and droops at its tip.
static void paint_frond(brush *pen, vec2 root, double heading, double length, double width) {
    vec2 bend = polar_offset(root, heading, length * 0.55);
    vec2 tip = polar_offset(root, heading, length);
    bend.y -= length * 0.1;
    tip.y += length * 0.14;
    double tone = brush_random(pen, -0.08, 0.25);
    for (int coat = 0; coat < 2; coat++) {
        double edge = coat ? 0 : 0.8;
        set_tint(pen, coat ? tone : -0.5);
        paint_stroke(pen, root, bend, 0.5 + edge, width + edge);
        paint_stroke(pen, bend, tip, width + edge, 0.2 + edge);
    }
}

void paint_palm(brush *pen) {
    vec2 top = {16 + brush_random(pen, -4, 4), 3};
    paint_trunk(pen, top, 1.7);
    double start = brush_random(pen, 0, 1);
    for (int i = 0; i < 7; i++) {
        paint_frond(pen, top, start + i * 3.0 / 7, 18, 2.9);
    }
    set_color(pen, WOOD_HEX, -0.1);
    paint_disc(pen, top.x, top.y + 0.5, 1.8);
}

// A tint that is not green is the colour of berries.
void paint_bush(brush *pen) {
    color tint = pen->cell->tint;
    bool has_berries = tint.g < tint.r * 0.6F || tint.g < tint.b * 0.8F;
    paint_crown(pen, (vec2){16, 18}, 11, has_berries ? color_from_hex(LEAF_HEX) : tint);
    double start = brush_random(pen, 0, 1);
    for (int i = 0; has_berries && i < 6; i++) {
        vec2 at = polar_offset((vec2){16, 17.5}, start + i * 0.382, 2.5 + i);
        set_tint(pen, 0.2);
        paint_disc(pen, at.x, at.y, 2.1);
        set_tint(pen, 0.7);
        paint_disc(pen, at.x - 0.6, at.y - 0.6, 0.7);
    }
}

void paint_fern(brush *pen) {
    static const double headings[] = {0, -0.1, 0.1, -0.2, 0.2, -0.32, 0.32};
    double lean = brush_random(pen, -0.04, 0.04);
    for (int i = 0; i < 7; i++) {
        paint_frond(pen, (vec2){16, 23}, headings[i] + lean, 17 - i * 0.8, 1.8);
    }
}

void paint_vine(brush *pen) {
    for (int strand = 0; strand < 2; strand++) {
        double heading = brush_random(pen, 0, 1);
        double curl = brush_random(pen, 0.06, 0.13);
        vec2 at = polar_offset((vec2){16, 17}, heading + 0.62, 13);
        for (int joint = 0; joint < 6; joint++) {
            vec2 next = polar_offset(at, heading + joint * curl * (joint < 3 ? 0.5 : 1), 6);
            vec2 leaf = polar_offset(next, heading + (joint % 2 ? 0.3 : -0.2), 4);
            set_tint(pen, -0.5);
            paint_stroke(pen, at, next, 1.1, 1.1);
            paint_stroke(pen, next, leaf, 2.8, 1);
            set_tint(pen, brush_random(pen, 0, 0.35));
            paint_stroke(pen, next, leaf, 2.1, 0.4);
            at = next;
        }
    }
}

void paint_reed(brush *pen) {
    for (int i = 0; i < 6; i++) {
        vec2 foot = {9.5 + i * 2.6, brush_random(pen, 24, 28)};
        double lean = (i - 2.5) * 0.018 + brush_random(pen, -0.015, 0.015);
        double length = brush_random(pen, 14, 24);
        set_tint(pen, -0.45);
        paint_stroke(pen, foot, polar_offset(foot, lean, length), 1.4, 0.6);
        set_tint(pen, i % 2 ? 0.3 : 0);
        paint_stroke(pen, foot, polar_offset(foot, lean, length), 0.8, 0.3);
        if (length > 20) {
            set_color(pen, WOOD_HEX, 0);
            paint_stroke(pen, polar_offset(foot, lean, length - 5),
                         polar_offset(foot, lean, length - 1), 1.3, 1.3);
        }
    }
}

void paint_cactus(brush *pen) {
    double left = brush_random(pen, 13, 20);
    double right = brush_random(pen, 11, 18);
    for (int coat = 0; coat < 3; coat++) {
        double radius = coat == 2 ? 0.7 : 3.4 - coat;
        double x = coat == 2 ? 15.2 : 16;
        set_tint(pen, coat == 0 ? -0.55 : (coat - 1) * 0.35);
        paint_stroke(pen, (vec2){x, left + 1}, (vec2){x - 8, left}, radius, radius);
        paint_stroke(pen, (vec2){x - 8, left}, (vec2){x - 8, left - 7}, radius, radius);
        paint_stroke(pen, (vec2){x, right + 1}, (vec2){x + 8, right}, radius, radius);
        paint_stroke(pen, (vec2){x + 8, right}, (vec2){x + 8, right - 7}, radius, radius);
        paint_stroke(pen, (vec2){x, 25}, (vec2){x, 3}, radius * 1.3, radius * 1.3);
    }
}

void paint_branch(brush *pen) {
    double heading = brush_random(pen, 0.12, 0.38);
    heading += brush_random(pen, 0, 1) < 0.5 ? 0.5 : 0;
    for (int coat = 0; coat < 2; coat++) {
        vec2 fork = {16, coat ? 18 : 19};
        double edge = coat ? 0 : 0.6;
        set_tint(pen, coat ? 0.1 : -0.55);
        paint_stroke(pen, polar_offset(fork, heading + 0.5, 10), fork, 1.5 + edge, 1.3 + edge);
        paint_stroke(pen, fork, polar_offset(fork, heading + 0.04, 11), 1.3 + edge, 0.6 + edge);
        paint_stroke(pen, fork, polar_offset(fork, heading - 0.1, 7), 1 + edge, 0.4 + edge);
    }
}

static void paint_cap(brush *pen, vec2 foot, double size) {
    double y = foot.y - size * 1.2;
    set_color(pen, STALK_HEX, -0.1);
    paint_stroke(pen, foot, (vec2){foot.x, y}, size * 0.32, size * 0.26);
    set_tint(pen, -0.5);
    paint_oval(pen, foot.x, y + 0.4, size + 0.7, size * 0.62 + 0.7);
    set_tint(pen, 0);
    paint_oval(pen, foot.x, y - 0.2, size, size * 0.58);
    set_tint(pen, 0.9);
    paint_disc(pen, foot.x - size * 0.4, y - size * 0.15, size * 0.16);
    paint_disc(pen, foot.x + size * 0.3, y - size * 0.25, size * 0.12);
}

void paint_mushroom(brush *pen) {
    double side = brush_random(pen, 0, 1) < 0.5 ? -1 : 1;
    paint_cap(pen, (vec2){16 - 3 * side, 24}, 7);
    paint_cap(pen, (vec2){16 + 6 * side, 27}, 4.4);
}
