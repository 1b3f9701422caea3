// Stones, ores, crystals and vents.
#include "render/sprites/painters.h"

enum { STONE_CORNERS = 7, SMOKE_HEX = 0xE9E6B4 };

static void paint_facet(const brush *pen, const vec2 *rim, vec2 middle, double size) {
    vec2 corners[STONE_CORNERS];
    for (int i = 0; i < STONE_CORNERS; i++) {
        corners[i] = (vec2){middle.x + rim[i].x * size, middle.y + rim[i].y * size};
    }
    paint_polygon(pen, corners, STONE_CORNERS);
}

// Corners on one oval keep the outline convex.
void paint_stone(brush *pen, vec2 middle, double radius, color tint) {
    vec2 rim[STONE_CORNERS];
    double start = brush_random(pen, 0, 1);
    for (int i = 0; i < STONE_CORNERS; i++) {
        rim[i] = polar_offset((vec2){0, 0},
                              start + (i + brush_random(pen, -0.3, 0.3)) / STONE_CORNERS, 1);
        rim[i].y *= 0.82;
    }
    pen->opacity = 1;
    pen->ink = color_tone(tint, -0.62);
    paint_facet(pen, rim, (vec2){middle.x + 0.2, middle.y + 0.3}, radius + 1.1);
    pen->ink = color_tone(tint, -0.28);
    paint_facet(pen, rim, middle, radius);
    pen->ink = tint;
    paint_facet(pen, rim, (vec2){middle.x - radius * 0.12, middle.y - radius * 0.15},
                radius * 0.78);
    pen->ink = color_tone(tint, 0.28);
    paint_facet(pen, rim, (vec2){middle.x - radius * 0.22, middle.y - radius * 0.3}, radius * 0.46);
}

void paint_boulder(brush *pen) {
    paint_stone(pen, (vec2){16, 18}, brush_random(pen, 9.5, 12.5), pen->cell->tint);
    vec2 chip = {brush_random(pen, 5, 27), 27};
    paint_stone(pen, chip, 3.2, pen->cell->tint);
}

void paint_ore(brush *pen) {
    paint_stone(pen, (vec2){16, 18}, 14, color_tone(color_from_hex(STONE_HEX), -0.1));
    double start = brush_random(pen, 0, 1);
    for (int i = 0; i < 3; i++) {
        vec2 at = polar_offset((vec2){16, 17}, start + i * 0.34, 4 + 2.4 * i);
        paint_stone(pen, at, 7.6 - 2 * i, color_tone(pen->cell->tint, 0.3));
    }
    set_tint(pen, 1);
    paint_box(pen, 9, 11.5, 15, 12.5);
    paint_box(pen, 11.5, 9, 12.5, 15);
}

static void paint_shard(brush *pen, vec2 foot, double lean, double length, double half) {
    for (int coat = 0; coat < 3; coat++) {
        double edge = coat ? 0 : 1;
        vec2 shoulder = polar_offset(foot, lean, length - half * 1.5);
        double right = coat == 2 ? 0 : half + edge;
        const vec2 corners[] = {polar_offset(foot, lean - 0.25, half * 0.6 + edge),
                                polar_offset(shoulder, lean - 0.25, half + edge),
                                polar_offset(foot, lean, length + 1.5 * edge),
                                polar_offset(shoulder, lean + 0.25, right),
                                polar_offset(foot, lean + 0.25, right * 0.7)};
        set_tint(pen, coat == 0 ? -0.6 : coat == 1 ? -0.12 : 0.45);
        paint_polygon(pen, corners, 5);
    }
}

void paint_crystal(brush *pen) {
    set_translucent_tint(pen, 0.4, 0.22);
    paint_glow(pen, 16, 18, 17, 16);
    double lean = brush_random(pen, -0.03, 0.03);
    paint_shard(pen, (vec2){16, 26}, lean, brush_random(pen, 21, 27), 4);
    paint_shard(pen, (vec2){12, 27}, lean - 0.09, brush_random(pen, 12, 18), 3);
    paint_shard(pen, (vec2){20, 28}, lean + 0.09, brush_random(pen, 11, 17), 3);
}

void paint_vent(brush *pen) {
    set_tint(pen, -0.6);
    paint_polygon(pen, (const vec2[]){{8, 10}, {24, 10}, {32, 26}, {23, 31}, {9, 31}, {0, 26}}, 6);
    set_tint(pen, -0.25);
    paint_polygon(
        pen, (const vec2[]){{9, 11}, {23, 11}, {30.5, 25.5}, {22.5, 30}, {9.5, 30}, {1.5, 25.5}},
        6);
    set_tint(pen, 0.05);
    paint_polygon(pen, (const vec2[]){{9, 11}, {17, 11}, {15, 30}, {9.5, 30}, {1.5, 25.5}}, 5);
    set_tint(pen, 0.5);
    paint_oval(pen, 16, 11.5, 8, 4.4);
    set_color(pen, DARKNESS_HEX, 0);
    paint_oval(pen, 16, 11.5, 5.6, 2.8);
    set_color(pen, SMOKE_HEX, 0);
    for (int puff = 0; puff < 4; puff++) {
        pen->opacity = 0.62F - 0.11F * (float)puff;
        double x = 16 + puff * 2.6 + brush_random(pen, -2, 2);
        paint_glow(pen, x, 6 - puff * 7, 5.5 + puff * 2.2, 5.5 + puff * 1.6);
    }
}
