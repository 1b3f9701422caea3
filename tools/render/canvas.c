// Paints boxes and partly covered pixels on a canvas.
#include "render/canvas.h"

#include "render/color.h"

static int larger(int a, int b) {
    return a > b ? a : b;
}

static int smaller(int a, int b) {
    return a < b ? a : b;
}

static uint8_t *pixel_at(const render_canvas *canvas, int x, int y) {
    return canvas->pixels + ((size_t)y - canvas->row) * canvas->row_stride +
           ((size_t)x - canvas->column) * RENDER_PIXEL_BYTES;
}

pixel_box box_overlap(pixel_box a, pixel_box b) {
    int left = larger(a.x, b.x);
    int top = larger(a.y, b.y);
    int right = smaller(a.x + a.width, b.x + b.width);
    int bottom = smaller(a.y + a.height, b.y + b.height);
    return (pixel_box){left, top, right - left, bottom - top};
}

pixel_box canvas_clip(const render_canvas *canvas, pixel_box box) {
    return box_overlap(box, canvas_box(canvas));
}

void canvas_fill(const render_canvas *canvas, pixel_box box, uint32_t hex) {
    box = canvas_clip(canvas, box);
    for (int y = box.y; y < box.y + box.height; y++) {
        for (int x = box.x; x < box.x + box.width; x++) {
            color_store_hex(hex, pixel_at(canvas, x, y));
        }
    }
}

// Mixes encoded values, as type is designed to be: in linear light, thin pale strokes look bold.
void canvas_blend(const render_canvas *canvas, int x, int y, uint32_t hex, float cover) {
    uint8_t ink[RENDER_PIXEL_BYTES];
    color_store_hex(hex, ink);
    uint8_t *pixel = pixel_at(canvas, x, y);
    for (int i = 0; i < RENDER_PIXEL_BYTES; i++) {
        pixel[i] = (uint8_t)lroundf((float)pixel[i] * (1 - cover) + (float)ink[i] * cover);
    }
}
