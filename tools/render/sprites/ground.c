// The markings on each kind of ground. Most tiles have few, so that what stands on them shows.
#include "render/sprites/painters.h"

static bool chance(brush *pen, double share) {
    return brush_random(pen, 0, 1) < share;
}

void paint_grass(brush *pen) {
    for (int tuft = 0; tuft < 3; tuft++) {
        vec2 root = brush_random_point(pen, 6);
        if (chance(pen, 0.55)) {
            set_translucent_tint(pen, tuft == 0 ? 0.28 : -0.2, 0.75);
            for (int blade = -1; blade <= 1; blade++) {
                vec2 foot = {root.x + blade * 1.4, root.y + 2};
                paint_stroke(pen, foot, polar_offset(foot, blade * 0.07, blade ? 4 : 5.5), 0.8,
                             0.3);
            }
        }
    }
}

static void paint_ripple(const brush *pen, vec2 at, double length, double rise, double width) {
    vec2 crest = {at.x, at.y - rise};
    paint_stroke(pen, (vec2){at.x - length, at.y}, crest, 0.2, width);
    paint_stroke(pen, crest, (vec2){at.x + length, at.y}, width, 0.2);
}

static void paint_specks(brush *pen, int count, double radius, double contrast) {
    for (int i = 0; i < count; i++) {
        vec2 at = brush_random_point(pen, 3);
        double size = radius * brush_random(pen, 0.6, 1.2);
        set_translucent_tint(pen, i % 2 ? contrast : -contrast, 0.8);
        paint_oval(pen, at.x, at.y, size * 1.25, size);
    }
}

void paint_sand(brush *pen) {
    paint_specks(pen, 3, 0.7, 0.2);
    if (chance(pen, 0.3)) {
        vec2 at = brush_random_point(pen, 9);
        set_translucent_tint(pen, -0.12, 0.7);
        paint_ripple(pen, at, 9, 1.8, 0.8);
        set_translucent_tint(pen, 0.3, 0.7);
        paint_ripple(pen, (vec2){at.x, at.y - 1.4}, 8, 1.8, 0.7);
    }
}

void paint_snow(brush *pen) {
    vec2 at = brush_random_point(pen, 9);
    if (chance(pen, 0.3)) {
        set_translucent_tint(pen, -0.1, 0.7);
        paint_ripple(pen, at, 7, -1.5, 1);
    }
    at = brush_random_point(pen, 4);
    set_tint(pen, 0.9);
    paint_disc(pen, at.x, at.y, 0.8);
}

void paint_gravel(brush *pen) {
    paint_specks(pen, 7, 1.2, 0.14);
    if (chance(pen, 0.3)) {
        vec2 at = brush_random_point(pen, 7);
        double size = brush_random(pen, 1.6, 3.6);
        set_translucent_tint(pen, -0.25, 0.8);
        paint_oval(pen, at.x + 0.6, at.y + 1, size * 1.3, size * 0.85);
        set_tint(pen, 0.16);
        paint_oval(pen, at.x, at.y, size * 1.2, size * 0.8);
    }
}

void paint_mud(brush *pen) {
    paint_specks(pen, 2, 1, 0.15);
    if (chance(pen, 0.3)) {
        vec2 at = brush_random_point(pen, 10);
        double size = brush_random(pen, 4, 7.5);
        set_translucent_tint(pen, -0.2, 0.8);
        paint_oval(pen, at.x, at.y, size, size * 0.45);
        set_translucent_tint(pen, 0.3, 0.6);
        paint_oval(pen, at.x - 1, at.y + 0.4, size * 0.45, 0.6);
    }
}

void paint_water(brush *pen) {
    if (chance(pen, 0.22)) {
        vec2 at = brush_random_point(pen, 9);
        set_translucent_tint(pen, 0.5, 0.5);
        paint_ripple(pen, (vec2){at.x - 3.5, at.y}, 3.5, -1.4, 0.7);
        paint_ripple(pen, (vec2){at.x + 3.5, at.y}, 3.5, -1.4, 0.7);
    }
}

static void paint_crack(brush *pen, double length) {
    vec2 bend = brush_random_point(pen, length + 1);
    double heading = brush_random(pen, 0, 1);
    paint_stroke(pen, bend, polar_offset(bend, heading, length), 0.55, 0.2);
    paint_stroke(pen, bend, polar_offset(bend, heading + 0.42, length), 0.55, 0.2);
    paint_stroke(pen, bend, polar_offset(bend, heading + 0.7, length / 2), 0.45, 0.2);
}

void paint_ice(brush *pen) {
    if (chance(pen, 0.25)) {
        set_translucent_tint(pen, chance(pen, 0.5) ? 0.9 : -0.15, 0.7);
        paint_crack(pen, 12);
    }
}

void paint_liquid(brush *pen) {
    for (int i = 0; i < 2; i++) {
        vec2 at = brush_random_point(pen, 8);
        double radius = brush_random(pen, 1.2, 3.2);
        if (chance(pen, 0.5)) {
            set_tint(pen, 0.7);
            paint_disc(pen, at.x, at.y, radius);
            set_tint(pen, -0.08);
            paint_disc(pen, at.x + 0.3, at.y + 0.4, radius - 0.8);
        }
    }
}

static void paint_slab(brush *pen, double seam) {
    set_translucent_tint(pen, brush_random(pen, -0.07, 0.07), 0.6);
    paint_box(pen, 0, 0, 32, 32);
    set_translucent_tint(pen, 0.25, seam);
    paint_box(pen, 0, 0, 31, 1);
    paint_box(pen, 0, 1, 1, 31);
    set_translucent_tint(pen, -0.3, seam);
    paint_box(pen, 0, 31, 32, 32);
    paint_box(pen, 31, 0, 32, 31);
}

void paint_floor(brush *pen) {
    paint_slab(pen, 0.55);
    if (chance(pen, 0.1)) {
        set_translucent_tint(pen, -0.3, 0.7);
        paint_crack(pen, 9);
    }
}

void paint_plate(brush *pen) {
    paint_slab(pen, 0.85);
    set_translucent_tint(pen, -0.3, 0.8);
    for (int corner = 0; corner < 4; corner++) {
        paint_disc(pen, corner % 2 ? 27 : 5, corner / 2 ? 27 : 5, 1);
    }
    if (chance(pen, 0.12)) {
        for (int slot = 0; slot < 4; slot++) {
            paint_box(pen, 9, 9.5 + slot * 3.8, 23, 11 + slot * 3.8);
        }
    }
}

void paint_path(brush *pen) {
    paint_specks(pen, 4, 1.3, 0.14);
}

void paint_rubble(brush *pen) {
    paint_specks(pen, 4, 1.1, 0.3);
    for (int i = 0; i < 4; i++) {
        vec2 at = brush_random_point(pen, 3);
        double radius = brush_random(pen, 1.5, 5.5 - i);
        paint_stone(pen, at, radius, color_tone(pen->cell->tint, 0.1));
    }
}

void paint_moss(brush *pen) {
    paint_specks(pen, 8, 1.5, 0.2);
}
