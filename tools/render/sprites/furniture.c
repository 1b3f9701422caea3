// What people left behind, seen from above and a little to the south.
#include "render/sprites/painters.h"

enum { SCREEN_HEX = 0x57E0C8, LAMP_HEX = 0xFFB83D, FLAME_HEX = 0xF2601C, LINEN_HEX = 0xE6E1D3 };

/// An outlined box with a light top, and from `front` down, a darker face.
static void paint_cabinet(brush *pen, vec2 low, vec2 high, double front) {
    set_tint(pen, -0.7);
    paint_box(pen, low.x - 1.2, low.y - 1.2, high.x + 1.2, high.y + 1.2);
    set_tint(pen, -0.2);
    paint_box(pen, low.x, low.y, high.x, high.y);
    set_tint(pen, 0.25);
    paint_box(pen, low.x, low.y, high.x, front);
}

void paint_crate(brush *pen) {
    double inset = brush_random(pen, 4, 6);
    double right = TILE_UNITS - inset;
    paint_cabinet(pen, (vec2){inset, inset - 2}, (vec2){right, 28}, 13);
    set_tint(pen, -0.08);
    paint_box(pen, inset, inset + 1.2, right, inset + 2);
    paint_box(pen, inset, inset + 4.6, right, inset + 5.4);
    set_tint(pen, -0.42);
    paint_box(pen, inset + 2.5, 15.5, right - 2.5, 25.5);
    set_tint(pen, -0.05);
    paint_stroke(pen, (vec2){inset + 3, 25}, (vec2){right - 3, 16}, 1.2, 1.2);
    paint_stroke(pen, (vec2){inset + 3, 16}, (vec2){right - 3, 25}, 1.2, 1.2);
}

void paint_shelf(brush *pen) {
    static const uint32_t wares[] = {0xC99A54, 0xB5523F, 0x5C8FB8, 0xD8D2BC, 0x7D9B57};
    paint_cabinet(pen, (vec2){1.2, 1}, (vec2){30.8, 28}, 6);
    for (int board = 0; board < 2; board++) {
        double top = 7.5 + board * 10.5;
        set_tint(pen, -0.68);
        paint_box(pen, 3, top, 29, top + 8.5);
        for (int place = 0; place < 3; place++) {
            size_t ware = (size_t)brush_random(pen, 0, 6.5);
            double gap = brush_random(pen, 1, 4);
            if (ware < sizeof wares / sizeof *wares) {
                set_color(pen, wares[ware], 0);
                paint_box(pen, 4.2 + place * 8.4, top + gap, 11 + place * 8.4, top + 8.5);
            }
        }
    }
}

void paint_console(brush *pen) {
    paint_cabinet(pen, (vec2){3, 14}, (vec2){29, 28}, 23);
    set_tint(pen, -0.7);
    paint_box(pen, 5, 1, 27, 17);
    set_color(pen, SCREEN_HEX, -0.5);
    paint_box(pen, 7, 3, 25, 15);
    set_color(pen, SCREEN_HEX, 0.1);
    for (int line = 0; line < 3; line++) {
        paint_box(pen, 9, 5 + line * 3.2, brush_random(pen, 13, 23), 6.6 + line * 3.2);
    }
    set_tint(pen, -0.45);
    paint_box(pen, 6, 18.5, 20, 21.5);
    set_color(pen, LAMP_HEX, 0);
    paint_disc(pen, 24.5, 20, 1.5);
}

void paint_machine(brush *pen) {
    paint_cabinet(pen, (vec2){2, 1}, (vec2){30, 29}, 19);
    double hub = brush_random(pen, 0, 1) < 0.5 ? 11 : 21;
    double turn = brush_random(pen, 0, 1);
    set_tint(pen, -0.65);
    paint_disc(pen, hub, 10, 7);
    paint_box(pen, 30 - hub - 1.5, 4, 30 - hub + 5.5, 16);
    for (int slot = 0; slot < 4; slot++) {
        paint_box(pen, 5 + slot * 4, 21.5, 7 + slot * 4, 27);
    }
    set_tint(pen, 0.1);
    for (int blade = 0; blade < 4; blade++) {
        paint_stroke(pen, (vec2){hub, 10}, polar_offset((vec2){hub, 10}, turn + blade * 0.25, 4.4),
                     0.7, 1.6);
    }
    paint_box(pen, 30 - hub + 1, 4, 30 - hub + 3, 16);
    set_color(pen, LAMP_HEX, 0);
    paint_disc(pen, 25.5, 24, 1.8);
}

void paint_barrel(brush *pen) {
    set_tint(pen, -0.7);
    paint_oval(pen, 16, 24, 10.2, 5.7);
    paint_box(pen, 5.8, 8, 26.2, 24);
    for (int hoop = 0; hoop < 3; hoop++) {
        double y = 24 - hoop * 5.5;
        set_tint(pen, hoop ? -0.5 : -0.12);
        paint_oval(pen, 16, y, 9, 4.5);
        set_tint(pen, -0.12);
        paint_oval(pen, 16, y - 1.3, 9, 4.5);
        paint_box(pen, 7, 8, 25, y - 1.3);
    }
    set_translucent_tint(pen, 0.5, 0.45);
    paint_box(pen, 9.5, 10, 12.5, 26);
    set_tint(pen, -0.6);
    paint_oval(pen, 16, 8, 10.2, 5.7);
    set_tint(pen, 0.3);
    paint_oval(pen, 16, 8, 9, 4.5);
    set_tint(pen, -0.5);
    paint_oval(pen, 19.5, 8, 1.8, 1.1);
}

void paint_bed(brush *pen) {
    set_color(pen, WOOD_HEX, -0.45);
    paint_box(pen, 5, 0.5, 27, 31);
    set_color(pen, LINEN_HEX, -0.18);
    paint_box(pen, 6.5, 3, 25.5, 28);
    set_color(pen, LINEN_HEX, 0.2);
    paint_stroke(pen, (vec2){12, 7}, (vec2){20, 7}, 2.8, 2.8);
    set_tint(pen, 0);
    paint_box(pen, 6.5, 12, 25.5, 28);
    set_tint(pen, 0.35);
    paint_box(pen, 6.5, 12, 25.5, 15.5);
    set_tint(pen, -0.3);
    paint_box(pen, 6.5, 26, 25.5, 29);
}

static void paint_flame(const brush *pen, double lean, double size) {
    paint_stroke(pen, (vec2){16, 21 - size}, (vec2){16 + lean, 20 - size * 3.6}, size, 0.2);
}

void paint_fire(brush *pen) {
    set_color(pen, LAMP_HEX, 0);
    pen->opacity = 0.22F;
    paint_glow(pen, 16, 19, 26, 22);
    set_color(pen, DARKNESS_HEX, 0.5);
    paint_oval(pen, 16, 20, 10, 7.5);
    for (int i = 0; i < 9; i++) {
        vec2 at = polar_offset((vec2){16, 0}, i / 9.0, 11);
        paint_stone(pen, (vec2){at.x, 20 + at.y * 0.75}, 3, color_from_hex(STONE_HEX));
    }
    set_color(pen, WOOD_HEX, 0);
    paint_stroke(pen, (vec2){10, 23}, (vec2){22, 19}, 1.6, 1.6);
    paint_stroke(pen, (vec2){10, 19}, (vec2){22, 23}, 1.6, 1.6);
    double lean = brush_random(pen, -3, 3);
    set_color(pen, FLAME_HEX, 0);
    paint_flame(pen, lean, 5);
    set_color(pen, LAMP_HEX, 0.4);
    paint_flame(pen, lean / 2, 2.8);
}

static void paint_rungs(const brush *pen, double top, double bottom, double radius) {
    paint_stroke(pen, (vec2){10.5, top}, (vec2){10.5, bottom}, radius, radius);
    paint_stroke(pen, (vec2){21.5, top}, (vec2){21.5, bottom}, radius, radius);
    for (int rung = 0; top + 3 + rung * 6 < bottom; rung++) {
        double y = top + 3 + rung * 6;
        paint_stroke(pen, (vec2){10.5, y}, (vec2){21.5, y}, radius * 0.85, radius * 0.85);
    }
}

void paint_shaft(brush *pen) {
    set_color(pen, WOOD_HEX, -0.55);
    paint_box(pen, -1, -1, 33, 33);
    set_color(pen, WOOD_HEX, 0.35);
    paint_box(pen, 0, 0, 32, 32);
    set_color(pen, DARKNESS_HEX, 0);
    paint_box(pen, 4, 4, 28, 28);
    set_tint(pen, -0.3);
    paint_box(pen, 4, 4, 28, 10);
    set_color(pen, WOOD_HEX, 0.5);
    paint_rungs(pen, 2, 22, 1.1);
    set_color(pen, DARKNESS_HEX, 0);
    pen->opacity = 0.95F;
    paint_glow(pen, 16, 21, 12, 7);
}

void paint_ladder(brush *pen) {
    set_color(pen, LINEN_HEX, 0.5);
    pen->opacity = 0.16F;
    paint_glow(pen, 16, 20, 26, 20);
    set_color(pen, DARKNESS_HEX, 0.3);
    paint_rungs(pen, -8, 27, 2.6);
    set_tint(pen, 0.2);
    paint_rungs(pen, -8, 27, 1.2);
}

void paint_debris(brush *pen) {
    for (int piece = 0; piece < 3; piece++) {
        vec2 at = brush_random_point(pen, 8);
        double turn = brush_random(pen, 0, 1);
        double size = brush_random(pen, 5, 10 - piece);
        for (int coat = 0; coat < 2; coat++) {
            double reach = coat ? size : size + 1.5;
            vec2 middle = {at.x, at.y - coat * 0.5};
            const vec2 corners[] = {
                polar_offset(middle, turn, reach), polar_offset(middle, turn + 0.17, reach),
                polar_offset(middle, turn + 0.5, reach), polar_offset(middle, turn + 0.6, reach)};
            set_tint(pen, coat ? 0.3 - 0.22 * piece : -0.68);
            paint_polygon(pen, corners, 4);
        }
        set_color(pen, STEEL_HEX, 0.4);
        paint_stroke(pen, at, polar_offset(at, turn + 0.3, piece == 1 ? 9 : 0.5), 0.8, 0.7);
    }
}
