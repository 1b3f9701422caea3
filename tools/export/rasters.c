// Measures and encodes strips of height, water, weight and colour maps, and joins their pieces.
#include "export/ground.h"
#include "export/instances.h"
#include "export/lines.h"
#include "export/png_strips.h"

#include <stdlib.h>
#include <string.h>

enum {
    MOST_STRIP_ROWS = 64,
    STRIP_BYTES = 3 << 20, ///< Of samples, unless one row takes more.
    TOP_STEP = 65535,
    NEUTRAL_ROUGHNESS = 128, ///< Terrain3D reads a colour map's alpha as a change of roughness.
};

static unsigned wanted_by(const export_plan *plan, uint32_t first_file, uint32_t count) {
    static const unsigned needs[CONTENT_WHOLE + 1] = {[CONTENT_RAW_SURFACE] = GROUND_WATER,
                                                      [CONTENT_WATER] = GROUND_WATER,
                                                      [CONTENT_WEIGHT] = GROUND_MIXES,
                                                      [CONTENT_SPLAT] = GROUND_MIXES,
                                                      [CONTENT_COLORS] =
                                                          GROUND_TINTS | GROUND_WATER};
    unsigned wanted = 0;
    for (uint32_t i = 0; i < count; i++) {
        wanted |= needs[plan->files[first_file + i].content];
    }
    return wanted;
}

/// Depths share the heights' scale, so where any file holds them, the range holds the water too.
static unsigned wanted_for_range(const export_plan *plan) {
    return wanted_by(plan, 0, plan->file_count) & GROUND_WATER;
}

static unsigned wanted_for_part(const export_plan *plan, uint32_t part) {
    return wanted_for_range(plan) |
           wanted_by(plan, plan->parts[part].first_file, plan->parts[part].file_count);
}

static export_content content_of(const export_plan *plan, uint32_t part) {
    return plan->files[plan->parts[part].first_file].content;
}

static bool is_list(export_content content) {
    return content == CONTENT_RIVERS || content == CONTENT_ROADS || content == CONTENT_INSTANCES;
}

static bool is_raw(export_content content) {
    return content == CONTENT_RAW_HEIGHTS || content == CONTENT_RAW_SURFACE;
}

static fwl_grid part_grid(const export_plan *plan, const export_tile *tile, uint32_t part) {
    fwl_grid grid = tile->grid;
    if (plan->parts[part].is_texture) {
        grid.columns--;
        grid.rows--;
        grid.step *= (double)grid.columns / (grid.columns - 1);
        grid.first_column -= tile->across;
        grid.first_row -= tile->along;
    } else if (is_list(content_of(plan, part))) {
        grid.columns -= plan->overlap;
        grid.rows -= plan->overlap;
    }
    return grid;
}

static uint32_t strip_rows(const export_plan *plan, uint32_t part) {
    if (content_of(plan, part) == CONTENT_INSTANCES) {
        return instances_strip_rows(plan);
    }
    if (is_list(content_of(plan, part))) {
        return lines_strip_rows(plan, content_of(plan, part));
    }
    size_t row_bytes = plan->tile_columns * ground_sample_bytes(wanted_for_part(plan, part));
    uint32_t rows = MOST_STRIP_ROWS;
    while (rows > 1 && rows * row_bytes > STRIP_BYTES) {
        rows /= 2;
    }
    return rows;
}

uint32_t export_strip_count(const export_plan *plan, const export_tile *tile, uint32_t part) {
    return content_of(plan, part) == CONTENT_WHOLE
               ? 1
               : (part_grid(plan, tile, part).rows - 1) / strip_rows(plan, part) + 1;
}

static fwl_grid strip_grid(const export_plan *plan, const export_tile *tile, uint32_t part,
                           uint32_t strip) {
    fwl_grid grid = part_grid(plan, tile, part);
    uint32_t before = strip * strip_rows(plan, part);
    uint32_t rows = smaller_of(strip_rows(plan, part), grid.rows - before);
    grid.first_row += plan->parts[part].runs_north ? before : grid.rows - before - rows;
    grid.rows = rows;
    return grid;
}

// ---- The height range ---------------------------------------------------------------------------

static void widen_extremes(const ground *land, double extremes[2]) {
    float low = INFINITY;
    float high = -INFINITY;
    for (size_t i = 0; i < (size_t)land->grid.columns * land->grid.rows; i++) {
        float surface = land->height[i] + (land->water ? land->water[i] : 0);
        low = land->height[i] < low ? land->height[i] : low;
        high = surface > high ? surface : high;
    }
    extremes[0] = fmin(extremes[0], low);
    extremes[1] = fmax(extremes[1], high);
}

fwl_status export_measure(const export_plan *plan, fwl_context *context, const export_tile *tile,
                          uint32_t strip, double extremes[2], fwl_error *error) {
    fwl_grid grid = strip_grid(plan, tile, 0, strip);
    ground land;
    fwl_status status = ground_sample(plan, context, &grid, wanted_for_range(plan), &land, error);
    if (status == FWL_OK) {
        widen_extremes(&land, extremes);
    }
    ground_release(&land);
    return status;
}

// Whole numbers are easy to type, but would waste the steps of a world that is nearly flat.
void export_fit_heights(export_plan *plan, const double extremes[2]) {
    const double least_units = 32;
    double span = extremes[1] - extremes[0];
    double unit = span > 0 ? fmin(1, ldexp(1, ilogb(span / least_units))) : 1;
    plan->heights[0] = floor(extremes[0] / unit) * unit;
    plan->heights[1] = ceil(extremes[1] / unit) * unit;
    if (plan->heights[1] <= plan->heights[0]) {
        plan->heights[1] += fmax(1, fabs(plan->heights[0]) / TOP_STEP);
    }
}

static fwl_status check_range(const export_plan *plan, const ground *land, fwl_error *error) {
    double extremes[2] = {INFINITY, -INFINITY};
    widen_extremes(land, extremes);
    if (extremes[0] >= plan->heights[0] && extremes[1] <= plan->heights[1]) {
        return FWL_OK;
    }
    return refuse(error,
                  "the ground or its water reaches %.9g, outside --heights %.9g,%.9g; widen "
                  "that or leave it out, and give --force",
                  extremes[0] < plan->heights[0] ? extremes[0] : extremes[1], plan->heights[0],
                  plan->heights[1]);
}

// ---- Pixels -------------------------------------------------------------------------------------

static uint32_t quantize(double rise, double steps_per_unit) {
    double steps = rise * steps_per_unit + 0.5;
    return steps < TOP_STEP ? (uint32_t)steps : TOP_STEP;
}

static void encode_heights(const export_plan *plan, export_content content, const ground *land,
                           size_t at, uint8_t *pixel) {
    double scale = plan->target->height_steps / height_span(plan);
    for (size_t end = at + land->grid.columns; at < end; at++, pixel += 2) {
        if (content == CONTENT_WATER) {
            // However shallow, water is never 0, so the map is a mask too.
            store_big(pixel, larger_of(quantize(land->water[at], scale), land->water[at] > 0), 2);
        } else if (content == CONTENT_RAW_SURFACE) {
            double rise = land->height[at] + land->water[at] - plan->heights[0];
            store_little(pixel, land->water[at] > 0 ? larger_of(quantize(rise, scale), 1) : 0, 2);
        } else if (content == CONTENT_HEIGHTS) {
            store_big(pixel, quantize(land->height[at] - plan->heights[0], scale), 2);
        } else {
            store_little(pixel, quantize(land->height[at] - plan->heights[0], scale), 2);
        }
    }
}

static void encode_weights(uint32_t first_layer, uint32_t channels, const ground *land, size_t at,
                           uint8_t *pixel) {
    for (size_t end = at + land->grid.columns; at < end; at++, pixel += channels) {
        layer_mix_store(&land->mixes[at], first_layer, channels, pixel);
    }
}

static void encode_colors(const export_plan *plan, const ground *land, size_t at, uint8_t *pixel) {
    for (size_t end = at + land->grid.columns; at < end; at++, pixel += PNG_RGBA) {
        const ground_tint *tint = &land->tints[at];
        color_store(&plan->map->encoder, land->water[at] > 0 ? tint->wet : tint->dry, 0.5F, pixel);
        pixel[3] = NEUTRAL_ROUGHNESS;
    }
}

static png_format format_of(export_content content) {
    if (content == CONTENT_SPLAT || content == CONTENT_COLORS) {
        return PNG_RGBA;
    }
    return content == CONTENT_WEIGHT ? PNG_GREY_8 : PNG_GREY_16;
}

/// A raw file's rows are packed, and a PNG's each start with a spare byte. @return Their length.
static size_t encode_rows(const export_plan *plan, const export_file *file, bool runs_north,
                          const ground *land, const png_strip *strip) {
    size_t spare = !is_raw(file->content);
    size_t stride = png_row_bytes(strip) - 1 + spare;
    for (uint32_t row = 0; row < strip->rows; row++) {
        size_t at = (size_t)(runs_north ? row : strip->rows - 1 - row) * strip->columns;
        uint8_t *pixels = strip->bytes + row * stride + spare;
        if (strip->format == PNG_GREY_16) {
            encode_heights(plan, file->content, land, at, pixels);
        } else if (file->content == CONTENT_COLORS) {
            encode_colors(plan, land, at, pixels);
        } else {
            encode_weights(file->layer, strip->format, land, at, pixels);
        }
    }
    return stride * strip->rows;
}

// ---- Pieces -------------------------------------------------------------------------------------

/// A strip hands its pieces of several files to the writer in one stream, each after one of these.
typedef struct piece_header {
    size_t length; ///< Of what follows, or more if that is all the rest.
    png_joint joint;
} piece_header;

static const piece_header WHOLE_STRIP = {.length = SIZE_MAX};

static void write_piece(const piece_header *header, const uint8_t *bytes, FILE *output) {
    fwrite(header, sizeof *header, 1, output);
    fwrite(bytes, 1, header->length, output);
}

bool export_join(const char **pieces, size_t *length, uint32_t *checksum, FILE *file) {
    piece_header header;
    memcpy(&header, *pieces, sizeof header);
    const char *bytes = *pieces + sizeof header;
    size_t rest = *length - sizeof header;
    size_t count = header.length < rest ? header.length : rest;
    *pieces = bytes + count;
    *length = rest - count;
    return fwrite(bytes, 1, count, file) == count && png_join(&header.joint, checksum, file);
}

static fwl_status encode_files(const export_plan *plan, const export_tile *tile, uint32_t part,
                               uint32_t index, const ground *land, FILE *output, fwl_error *error) {
    const export_part *files = &plan->parts[part];
    png_strip strip = {.format = PNG_RGBA,
                       .columns = land->grid.columns,
                       .rows = land->grid.rows,
                       .picture_rows = part_grid(plan, tile, part).rows,
                       .is_first = index == 0,
                       .is_last = index + 1 == export_strip_count(plan, tile, part)};
    strip.bytes = malloc(png_row_bytes(&strip) * strip.rows);
    if (!strip.bytes) {
        return render_out_of_memory(error);
    }
    fwl_status status = FWL_OK;
    for (uint32_t i = 0; status == FWL_OK && i < files->file_count; i++) {
        const export_file *file = &plan->files[files->first_file + i];
        strip.format = format_of(file->content);
        size_t length = encode_rows(plan, file, files->runs_north, land, &strip);
        piece_header header = {.length = length};
        if (is_raw(file->content)) {
            write_piece(&header, strip.bytes, output);
            continue;
        }
        uint8_t *compressed = png_compress(&strip, &header.joint, &header.length);
        if (compressed) {
            write_piece(&header, compressed, output);
        } else {
            status = render_out_of_memory(error);
        }
        free(compressed);
    }
    free(strip.bytes);
    return status;
}

fwl_status export_encode(const export_plan *plan, fwl_context *context, const export_tile *tile,
                         uint32_t part, uint32_t strip, FILE *output, fwl_error *error) {
    if (content_of(plan, part) == CONTENT_WHOLE) {
        fwrite(&WHOLE_STRIP, sizeof WHOLE_STRIP, 1, output);
        return plan->target->write_tile(plan, context, tile, output, error);
    }
    fwl_grid grid = strip_grid(plan, tile, part, strip);
    if (is_list(content_of(plan, part))) {
        fwrite(&WHOLE_STRIP, sizeof WHOLE_STRIP, 1, output);
        return content_of(plan, part) == CONTENT_INSTANCES
                   ? instances_write(plan, context, &grid, output, error)
                   : lines_write(plan, content_of(plan, part), context, &grid, output, error);
    }
    ground land;
    fwl_status status =
        ground_sample(plan, context, &grid, wanted_for_part(plan, part), &land, error);
    if (status == FWL_OK && part == 0) {
        status = check_range(plan, &land, error);
    }
    if (status == FWL_OK) {
        status = encode_files(plan, tile, part, strip, &land, output, error);
    }
    ground_release(&land);
    return status;
}
