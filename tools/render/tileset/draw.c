// Draws tiles from their images as Tiled does: layer by layer and row by row, each standing on the
// bottom left corner of its cell, and blended in sRGB.
#include "render/tileset/model.h"

#include <stdlib.h>

enum {
    RGBA = 4,
    MOST_SAMPLES = 4,  ///< Along each side of a pixel that covers several of an image's.
    MOST_OVERHANG = 16 ///< In cells. A picture that reaches further is cut.
};

/// Where a picture lies, in the canvas's pixels.
typedef struct placement {
    double corner[2]; ///< The top left.
    double size[2];
} placement;

typedef struct source {
    const uint8_t *pixels; ///< Its top left one.
    size_t steps[2];       ///< In bytes, along the canvas's axes.
    int size[2];
    bool is_reversed[2];
} source;

static source source_of(const tileset *set, uint32_t cell) {
    const tileset_picture *picture = &set->pictures[(cell & ~FLIP_BITS) - 1];
    const pixel_box box = picture->source;
    const tileset_image *image = picture->image == UINT32_MAX ? NULL : &set->images[picture->image];
    const size_t stride = (image ? image->width : (size_t)box.width) * RGBA;
    const uint8_t *pixels = image ? image->pixels : set->placeholder_pixels;
    const bool is_diagonal = cell & FLIP_DIAGONAL;
    return (source){
        .pixels = pixels + (size_t)box.y * stride + (size_t)box.x * RGBA,
        .steps = {is_diagonal ? stride : RGBA, is_diagonal ? RGBA : stride},
        .size = {is_diagonal ? box.height : box.width, is_diagonal ? box.width : box.height},
        .is_reversed = {cell & FLIP_HORIZONTAL, cell & FLIP_VERTICAL}};
}

/// Lists the offsets of the image's pixels under one of the canvas's, along an axis.
static void sample_along(const source *from, const placement *place, int axis, int pixel, int count,
                         size_t *offsets) {
    for (int i = 0; i < count; i++) {
        const double share = (pixel + (i + 0.5) / count - place->corner[axis]) / place->size[axis];
        const int last = from->size[axis] - 1;
        const int at = (int)fmin(fmax(share * from->size[axis], 0), last);
        offsets[i] = (size_t)(from->is_reversed[axis] ? last - at : at) * from->steps[axis];
    }
}

static void blend(const uint8_t *pixels, const size_t *across, const size_t *down, int count,
                  uint8_t *target) {
    uint32_t sums[RGBA] = {0};
    for (int j = 0; j < count; j++) {
        for (int i = 0; i < count; i++) {
            const uint8_t *pixel = pixels + across[i] + down[j];
            for (int part = 0; part < RGBA; part++) {
                sums[part] += (uint32_t)pixel[3] * (part < 3 ? pixel[part] : 1U);
            }
        }
    }
    const uint32_t whole = (uint32_t)(count * count) * UINT8_MAX;
    for (int part = 0; part < 3; part++) {
        target[part] =
            (uint8_t)((sums[part] + target[part] * (whole - sums[3]) + whole / 2) / whole);
    }
}

/// A pixel belongs to a picture if its centre does, so that neighbours leave no seam.
static void draw_picture(const tileset *set, uint32_t cell, const placement *place,
                         const render_canvas *canvas) {
    const source from = source_of(set, cell);
    const double origin[2] = {canvas->column, canvas->row};
    const double sides[2] = {canvas->columns, canvas->rows};
    int first[2];
    int end[2];
    for (int axis = 0; axis < 2; axis++) {
        const double low = ceil(place->corner[axis] - 0.5 - 1e-6);
        const double high = ceil(place->corner[axis] + place->size[axis] - 0.5 - 1e-6);
        first[axis] = (int)fmin(fmax(low, origin[axis]), origin[axis] + sides[axis]);
        end[axis] = (int)fmin(fmax(high, origin[axis]), origin[axis] + sides[axis]);
    }
    const int count = (int)fmin(ceil(from.size[0] / place->size[0] - 1e-6), MOST_SAMPLES);
    size_t across[MOST_SAMPLES];
    size_t down[MOST_SAMPLES];
    for (int column = first[0]; column < end[0]; column++) {
        sample_along(&from, place, 0, column, count, across);
        for (int row = first[1]; row < end[1]; row++) {
            sample_along(&from, place, 1, row, count, down);
            blend(from.pixels, across, down, count,
                  canvas->pixels + ((size_t)row - canvas->row) * canvas->row_stride +
                      ((size_t)column - canvas->column) * RENDER_PIXEL_BYTES);
        }
    }
}

static void draw_cell(const render_view *view, uint32_t cell, double x, double y,
                      const render_canvas *block) {
    const tileset *set = view->tileset;
    const tileset_picture *picture = &set->pictures[(cell & ~FLIP_BITS) - 1];
    const double width = (double)picture->width / set->cell[0];
    const double height = (double)picture->height / set->cell[1];
    const double left = x - view->x + (double)picture->offset[0] / set->cell[0];
    const double top = y - view->y + height - (double)picture->offset[1] / set->cell[1];
    const placement place = {{left / view->step, view->rows - top / view->step},
                             {width / view->step, height / view->step}};
    draw_picture(set, cell, &place, block);
}

/// How many cells some picture reaches past its own.
static double overhang_of(const tileset *set) {
    double most = 0;
    for (const tileset_picture *own = set->pictures; own < set->pictures + set->picture_count;
         own++) {
        most = fmax(most, (double)(own->width + abs(own->offset[0])) / set->cell[0] - 1);
        most = fmax(most, (double)(own->height + abs(own->offset[1])) / set->cell[1] - 1);
        most = fmax(most, (double)abs(own->offset[0]) / set->cell[0]);
        most = fmax(most, (double)abs(own->offset[1]) / set->cell[1]);
    }
    return fmin(ceil(most), MOST_OVERHANG);
}

static fwl_status count_biomes(const render_view *view, fwl_context *context,
                               const render_canvas *block, uint64_t *counts, fwl_error *error) {
    const fwl_grid pixels = canvas_grid(view, block);
    const double x = view->x + ((double)pixels.first_column + 0.5) * view->step;
    const double y = view->y + ((double)pixels.first_row + 0.5) * view->step;
    const fwl_grid cells = {
        .size = sizeof cells,
        .x = floor(x),
        .y = floor(y),
        .columns = (uint32_t)(floor(x + (block->columns - 1) * view->step) - floor(x)) + 1,
        .rows = (uint32_t)(floor(y + (block->rows - 1) * view->step) - floor(y)) + 1};
    const size_t count = (size_t)cells.columns * cells.rows;
    uint16_t *biomes = calloc(count, sizeof *biomes);
    const fwl_output output = index_output(channel_index(view->world, "biome"), biomes, count);
    const fwl_status status =
        biomes ? fwl_fill_grid(context, &cells, &output, 1, error) : render_out_of_memory(error);
    for (uint32_t row = 0; status == FWL_OK && row < block->rows; row++) {
        const uint16_t *line =
            biomes + (size_t)(floor(y + row * view->step) - cells.y) * cells.columns;
        for (uint32_t column = 0; column < block->columns; column++) {
            counts[line[(size_t)(floor(x + column * view->step) - cells.x)]]++;
        }
    }
    free(biomes);
    return status;
}

fwl_status tileset_draw(const render_view *view, fwl_context *context, const render_canvas *block,
                        uint64_t *biome_counts, fwl_error *error) {
    const double margin = overhang_of(view->tileset);
    const fwl_grid pixels = canvas_grid(view, block);
    const double west = view->x + (double)pixels.first_column * view->step;
    const double south = view->y + (double)pixels.first_row * view->step;
    tile_layers layers = {.grid = {.size = sizeof(fwl_grid),
                                   .x = floor(west) - margin,
                                   .y = floor(south) - margin,
                                   .level = view->level},
                          .gaps = view->gaps};
    fwl_grid *grid = &layers.grid;
    grid->columns = (uint32_t)(floor(west + block->columns * view->step) + margin - grid->x) + 1;
    grid->rows = (uint32_t)(floor(south + block->rows * view->step) + margin - grid->y) + 1;
    const fwl_status status = tileset_lay(view->tileset, context, &layers, error);
    canvas_fill(block, canvas_box(block), tileset_background(view->world));
    for (size_t layer = 0; status == FWL_OK && layer < TILESET_LAYERS; layer++) {
        for (uint32_t row = layers.is_used[layer] ? grid->rows : 0; row-- > 0;) {
            const uint32_t *cells = layers.cells + (layer * grid->rows + row) * grid->columns;
            for (uint32_t column = 0; column < grid->columns; column++) {
                if (cells[column]) {
                    draw_cell(view, cells[column], grid->x + column, grid->y + row, block);
                }
            }
        }
    }
    free(layers.cells);
    return status == FWL_OK && biome_counts
               ? count_biomes(view, context, block, biome_counts, error)
               : status;
}

void tileset_draw_swatch(const tileset *set, uint32_t tile, const render_canvas *canvas,
                         pixel_box box) {
    const uint32_t cell = plain_picture(set, tile);
    if (cell) {
        const tileset_picture *picture = &set->pictures[(cell & ~FLIP_BITS) - 1];
        const double scale = box.width / fmax(picture->width, picture->height);
        const double size[2] = {picture->width * scale, picture->height * scale};
        const placement place = {{box.x + (box.width - size[0]) / 2, box.y + box.height - size[1]},
                                 {size[0], size[1]}};
        draw_picture(set, cell, &place, canvas);
    }
}
