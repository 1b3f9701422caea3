// Draws a world as RGB pixels. It uses no files or threads, so it also runs in a browser.
//
// Pixels are three bytes of sRGB. Row 0 is the top of the picture, which is the highest y.
#ifndef FARWOLD_RENDER_RENDER_H
#define FARWOLD_RENDER_RENDER_H

#include <farwold/farwold.h>

#include <math.h>
#include <stdbool.h>
#include <stddef.h>

enum {
    RENDER_PIXEL_BYTES = 3,
    /// The rectangle that is cheapest to draw: with its margin it is 256 x 64 samples.
    RENDER_BLOCK_COLUMNS = 254,
    RENDER_BLOCK_ROWS = 62,
    /// A narrower legend would not be legible.
    RENDER_LEGEND_MIN_COLUMNS = 360,
};

/// A view with its colours and lighting worked out. It is immutable, and threads may share it.
typedef struct render_map render_map;

/// Where a view cuts through the world's volume.
typedef enum render_cut {
    RENDER_SURFACE, ///< Nowhere.
    RENDER_SLICE,   ///< Level, at `z`.
    RENDER_SECTION, ///< Upright, from (x, y) along `direction`, and from `z` up.
} render_cut;

/// What to draw. The bottom left pixel shows (x, y), and pixels are `step` apart.
typedef struct render_view {
    const fwl_world *world;
    double x;
    double y;
    double step;
    uint32_t columns;
    uint32_t rows;
    uint32_t grid_flags;
    uint32_t level;
    render_cut cut;
    double z;
    double direction[2]; ///< A unit vector.
    bool shows_axes;     ///< Of a section: z, and the distance along it.
    /// The structures, caves and spawn to mark. Only render_map_create reads them.
    const fwl_feature *marked;
    size_t marked_count;
    const char *channel; ///< NULL for shaded terrain, or close up, tiles; in a cut, blocks.
    double range[2];     ///< The ends of a channel's colour ramp. Measured if they are equal.
    /// Draws a ring as a round planet, and not from the side. Then x and y, and the marks', lie
    /// in the plane around its centre.
    bool is_globe;
    bool shows_types; ///< On a ring, adds a band in the colours of its segments.
    /// Spares the probing of the world, which is most of the cost of a small map: a map of the same
    /// world with no channel, whose findings this one takes. With the same step, the pixels are the
    /// same as without it. Only render_map_create reads it, and it may be NULL.
    const render_map *calibrated;
    bool is_rough; ///< Probes far more cheaply and less exactly, for a preview.
    /// The game's own art, with its images. It draws the tiles where render_shows_tiles. May be
    /// NULL.
    const struct tileset *tileset;
    const struct gap_listener *gaps; ///< Told what the tileset lacks. May be NULL.
} render_view;

/// A rectangle of a picture, and the memory that holds it.
typedef struct render_canvas {
    uint32_t column;
    uint32_t row;
    uint32_t columns;
    uint32_t rows;
    size_t row_stride; ///< In bytes.
    uint8_t *pixels;   ///< The pixel at (`column`, `row`).
} render_canvas;

/// Working memory for one thread: render_scratch_bytes() of it, with malloc's alignment.
typedef struct render_scratch render_scratch;

size_t render_scratch_bytes(void);

/// Whether the view is close enough, and of the kind, for a tileset to draw it.
bool render_shows_tiles(const render_view *view);

/// Terrain is styled from the world and the step alone, so views of neighbouring areas match.
/// `error` must not be NULL.
fwl_status render_map_create(const render_view *view, fwl_context *context, render_map **map,
                             fwl_error *error);

void render_map_destroy(render_map *map);

/// @return The channel whose tiles the map's legend lists, or NULL if it lists none.
const char *render_map_tile_channel(const render_map *map);

/// Draws the canvas's rectangle of the view. Any split into rectangles gives the same pixels.
/// `counts` is NULL or has an entry per biome, to which a map of biomes adds its pixels. For a cut
/// whose legend lists tiles, it has an entry per tile.
fwl_status render_map_draw(const render_map *map, fwl_context *context, render_scratch *scratch,
                           const render_canvas *canvas, uint64_t *counts, fwl_error *error);

/// The range of z that holds the sky, the ground and the caves along a line: x and y of one end,
/// then of the other.
fwl_status render_section_heights(const fwl_world *world, fwl_context *context,
                                  const double line[4], double heights[2], fwl_error *error);

/// The same place in a ring's first lap: from 0 up to, but never, the circumference.
static inline double render_wrap(double x, double circumference) {
    x -= floor(x / circumference) * circumference;
    return x > 0 && x < circumference ? x : 0;
}

/// The least and the greatest of many samples of a channel along a stretch of a ring.
fwl_status render_ring_extremes(const fwl_world *world, fwl_context *context, const char *channel,
                                double x, double length, double extremes[2], fwl_error *error);

/// How far from a ring's centre a view must reach to hold the planet and its sky.
fwl_status render_globe_reach(const fwl_world *world, fwl_context *context, double *reach,
                              fwl_error *error);

/// The panel that explains a map: a title, a key to its colours and a scale bar.
typedef struct render_legend {
    const render_map *map;
    const char *title;
    const char *seed;             ///< As the user gave it.
    const uint64_t *biome_counts; ///< From render_map_draw; for a globe, in any unit of length.
    const uint64_t *tile_counts;  ///< Of render_map_tile_channel. Tiles with none are left out.
    const char *notes;            ///< Paragraphs, each ending in a newline; may be NULL.
    uint32_t columns;             ///< At least RENDER_LEGEND_MIN_COLUMNS.
} render_legend;

/// The legend's height. Biomes' counts do not change it, so it is known before the map is drawn.
uint32_t render_legend_rows(const render_legend *legend);

/// Draws the canvas's rectangle of the legend, whose top left pixel is (0, 0).
void render_legend_draw(const render_legend *legend, const render_canvas *canvas);

/// Fills the canvas with the legend's background, to pad a map that is narrower than its legend.
void render_background(const render_canvas *canvas);

#endif
