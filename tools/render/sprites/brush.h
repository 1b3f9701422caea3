// The shapes that sprites are made of. A tile is 32 units square, and y runs down from its top.
#ifndef FARWOLD_RENDER_SPRITES_BRUSH_H
#define FARWOLD_RENDER_SPRITES_BRUSH_H

#include "render/canvas.h"
#include "render/color.h"

enum { TILE_UNITS = 32, TILE_MIDDLE = 16 };

/// A rectangle of a picture in linear light, row by row from the top.
typedef struct paint_target {
    pixel_box box;
    color *colors; ///< Multiplied by their cover.
    float *cover;  ///< NULL if the target is opaque.
} paint_target;

/// One tile on a target.
typedef struct sprite_cell {
    double left; ///< In the picture's pixels.
    double top;
    double side;
    int64_t x; ///< Its place in the world, which picks its variation.
    int64_t y;
    color tint;
    unsigned joins;  ///< The sprite_join bits of the neighbours that are blocks.
    bool is_centred; ///< Keeps a plant from straying or changing, for a tile set.
} sprite_cell;

/// `east` and `south` are each -1, 0 or 1.
static inline unsigned sprite_join(int east, int south) {
    return 1U << (3 * (south + 1) + east + 1);
}

typedef struct vec2 {
    double x;
    double y;
} vec2;

typedef struct brush {
    const paint_target *target;
    const sprite_cell *cell;
    vec2 origin;  ///< In pixels.
    double scale; ///< Pixels per unit.
    color ink;
    float opacity;
    int64_t draws;
} brush;

/// The cell's next random number. Take each in a statement of its own: the order in which
/// arguments are evaluated differs between compilers.
double brush_random(brush *pen, double low, double high);

/// A random point at least `inset` from the tile's border.
vec2 brush_random_point(brush *pen, double inset);

/// `base` from cool black at a `tone` of -1, through itself at 0, to warm and bright at 1.
color color_tone(color base, double tone);

/// Takes the cell's tint, toned, as opaque ink.
void set_tint(brush *pen, double tone);

/// Takes a fixed colour, toned, as opaque ink.
void set_color(brush *pen, uint32_t hex, double tone);

/// Takes the cell's tint, toned, as ink that lets some of the ground through.
void set_translucent_tint(brush *pen, double tone, double opacity);

/// Inks one of the target's pixels by a share from 0 to 1.
void brush_blend(const brush *pen, int column, int row, double cover);

/// The target's pixels whose centres lie in a rectangle. Rectangles that meet leave no seam.
pixel_box brush_pixels(const brush *pen, double left, double top, double right, double bottom);

void paint_oval(const brush *pen, double x, double y, double across, double down);

void paint_disc(const brush *pen, double x, double y, double radius);

/// An oval that fades from its middle to nothing.
void paint_glow(const brush *pen, double x, double y, double across, double down);

void paint_box(const brush *pen, double left, double top, double right, double bottom);

/// A line with round ends, whose radius runs from `start` to `end`.
void paint_stroke(const brush *pen, vec2 from, vec2 to, double start, double end);

/// The corners are those of a convex polygon, clockwise.
void paint_polygon(const brush *pen, const vec2 *corners, int count);

void paint_triangle(const brush *pen, vec2 a, vec2 b, vec2 c);

/// The point at `distance` from another, `turns` of a circle clockwise from straight up.
vec2 polar_offset(vec2 from, double turns, double distance);

#endif
