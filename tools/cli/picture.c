// Streams a picture of an area, and then its legend, into a PNG.
#include "cli/picture.h"

#include "cli/extensions.h"
#include "cli/map_marks.h"
#include "cli/output_file.h"
#include "cli/pipeline.h"
#include "cli/tiled/art.h"
#include "cli/tiled/gaps.h"
#include "common/message.h"
#include "export/png_strips.h"
#include "render/render.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

/// Common PNG readers stop at a million pixels a side.
enum { MAX_MAP_SIDE = 1000000, STRIP_BYTES = 4 << 20, MOST_KEPT_BYTES = 16 << 20 };

_Static_assert(PIPELINE_BAND_BYTES / RENDER_PIXEL_BYTES >= MAX_MAP_SIDE, "bands hold whole rows");

typedef struct map_job {
    const picture *wanted;
    region area;
    render_map *map;
    loaded_art art;
    uint64_t *tile_counts;
    uint8_t *kept; ///< The pixels of a cut that was drawn to count its tiles, if they are few.
    output_file file;
    png_strip strip; ///< As wide as the PNG, which a legend can make wider than the map.
    uint8_t *view;   ///< Pixels for the last `view_columns` of each row; or NULL.
    uint32_t view_columns;
    uint32_t rows_left;
    uint32_t checksum;
} map_job;

static fwl_status fill_tile(const void *user, fwl_context *context, void *scratch,
                            const tile *piece, fwl_error *error) {
    const map_job *job = user;
    render_canvas canvas = {.column = (uint32_t)piece->column,
                            .row = (uint32_t)piece->row,
                            .columns = piece->columns,
                            .rows = piece->rows,
                            .row_stride = piece->row_stride,
                            .pixels = piece->bytes};
    return render_map_draw(job->map, context, scratch, &canvas, piece->counts, error);
}

/// The strip's memory, for as many rows from `row` up to `end` as it holds.
static render_canvas strip_canvas(const map_job *job, uint32_t row, uint32_t end) {
    size_t stride = png_row_bytes(&job->strip);
    return (render_canvas){.row = row,
                           .columns = job->strip.columns - job->view_columns,
                           .rows = smaller_of(end - row, (uint32_t)(STRIP_BYTES / stride)),
                           .row_stride = stride,
                           .pixels = job->strip.bytes + 1};
}

static bool write_strip(map_job *job, uint32_t rows) {
    const size_t view_bytes = (size_t)job->view_columns * RENDER_PIXEL_BYTES;
    const uint32_t top = job->strip.picture_rows - job->rows_left;
    for (uint32_t row = 0; job->view && row < rows; row++) {
        memcpy(job->strip.bytes + (row + 1) * png_row_bytes(&job->strip) - view_bytes,
               job->view + (top + row) * view_bytes, view_bytes);
    }
    job->strip.rows = rows;
    job->strip.is_first = job->rows_left == job->strip.picture_rows;
    job->strip.is_last = job->rows_left == rows;
    job->rows_left -= rows;
    return png_write(&job->strip, &job->checksum, job->file.stream) ||
           fail("cannot write %s: %s", job->file.name, strerror(errno));
}

// Each row is centred on the legend's background.
static bool write_band(void *user, const tile *band) {
    map_job *job = user;
    size_t indent =
        (size_t)(job->strip.columns - job->view_columns - band->columns) / 2 * RENDER_PIXEL_BYTES;
    bool ok = true;
    for (uint32_t row = 0; ok && row < band->rows;) {
        render_canvas canvas = strip_canvas(job, row, band->rows);
        if (canvas.columns > band->columns) {
            render_background(&canvas);
        }
        for (uint32_t i = 0; i < canvas.rows; i++, row++) {
            memcpy(canvas.pixels + i * canvas.row_stride + indent,
                   band->bytes + row * band->row_stride, band->row_stride);
        }
        ok = write_strip(job, canvas.rows);
    }
    return ok;
}

static bool keep_band(void *user, const tile *band) {
    const map_job *job = user;
    if (job->kept) {
        memcpy(job->kept + band->row * band->row_stride, band->bytes,
               band->rows * band->row_stride);
    }
    return true;
}

/// A cut's tiles are counted by drawing it, before the legend's height is known.
static bool counts_by_drawing(const map_job *job) {
    return (job->area.is_slice || job->wanted->is_section) && render_map_tile_channel(job->map);
}

static bool draw_map(map_job *job, const options *given, const fwl_world *world, bool is_written) {
    const bool has_tiles = counts_by_drawing(job);
    uint64_t *tile_counts = is_written ? NULL : job->tile_counts;
    return pipeline_run(&(pipeline_job){
        .world = world,
        .area = &job->area,
        .label = is_written ? "drawing" : "counting",
        .threads = given->threads,
        .tile_columns = RENDER_BLOCK_COLUMNS,
        .tile_rows = RENDER_BLOCK_ROWS,
        .sample_bytes = RENDER_PIXEL_BYTES,
        .scratch_bytes = render_scratch_bytes(),
        .counts = has_tiles ? tile_counts : job->wanted->biome_counts,
        .bin_count = fwl_world_count(world, has_tiles ? FWL_KIND_TILE : FWL_KIND_BIOME),
        .user = job,
        .fill = fill_tile,
        .write = is_written ? write_band : keep_band,
    });
}

static bool write_map(map_job *job, const options *given, const fwl_world *world) {
    const tile whole = {.columns = (uint32_t)job->area.columns,
                        .rows = (uint32_t)job->area.rows,
                        .row_stride = job->area.columns * RENDER_PIXEL_BYTES,
                        .bytes = job->kept};
    return job->kept ? write_band(job, &whole) : draw_map(job, given, world, true);
}

static bool write_legend(map_job *job, const render_legend *legend, uint32_t rows) {
    bool ok = true;
    for (uint32_t row = 0; ok && row < rows; row += job->strip.rows) {
        render_canvas canvas = strip_canvas(job, row, rows);
        render_legend_draw(legend, &canvas);
        ok = write_strip(job, canvas.rows);
    }
    return ok;
}

static render_legend legend_for(const map_job *job, const options *given,
                                const loaded_world *loaded) {
    const char *file_name = loaded->text.name + folder_length(loaded->text.name);
    const char *world_name = loaded->info.name[0] ? loaded->info.name : file_name;
    bool seed_was_typed = given->seed && strcmp(given->seed, "random") != 0;
    uint32_t columns = (uint32_t)job->area.columns;
    return (render_legend){
        .map = job->map,
        .title = job->wanted->title ? job->wanted->title : world_name,
        .notes = job->wanted->notes,
        .seed = seed_was_typed ? given->seed : loaded->seed_digits,
        .biome_counts = job->wanted->biome_counts,
        .tile_counts = job->tile_counts,
        .columns = columns < RENDER_LEGEND_MIN_COLUMNS ? RENDER_LEGEND_MIN_COLUMNS : columns,
    };
}

static bool write_png(map_job *job, const options *given, const loaded_world *loaded) {
    render_legend legend = legend_for(job, given, loaded);
    bool has_legend = !has_option(given, OPTION_NO_LEGEND);
    uint32_t legend_rows = has_legend ? render_legend_rows(&legend) : 0;
    job->rows_left = (uint32_t)job->area.rows + legend_rows;
    if (given->beside) {
        job->view_columns = given->beside->size;
        job->view = draw_view(given->beside, loaded, job->rows_left);
        if (!job->view) {
            return false;
        }
    }
    job->strip = (png_strip){.format = PNG_RGB,
                             .columns = job->view_columns +
                                        (has_legend ? legend.columns : (uint32_t)job->area.columns),
                             .picture_rows = job->rows_left,
                             .bytes = malloc(STRIP_BYTES)};
    bool ok = job->strip.bytes
                  ? write_map(job, given, loaded->world) && write_legend(job, &legend, legend_rows)
                  : fail_out_of_memory();
    free(job->strip.bytes);
    return ok;
}

/// A view from afar does not need the files.
static bool add_art(map_job *job, const options *given, const loaded_world *loaded,
                    render_view *view) {
    if (!render_shows_tiles(view)) {
        if (given->tilesets.count > 0) {
            print_line(
                stderr,
                "note: a tileset draws only a map of tiles, at a step of 1 or less; try --zoom 16");
        }
        return true;
    }
    const bool ok = art_load(given, loaded, true, &job->art);
    view->tileset = job->art.count ? job->art.set : NULL;
    view->gaps = &job->art.gaps;
    return ok;
}

static bool prepare_map(map_job *job, const options *given, const loaded_world *loaded) {
    const region *area = &job->area;
    const render_cut cut = area->is_slice ? RENDER_SLICE : RENDER_SURFACE;
    render_view view = {.world = loaded->world,
                        .x = area->x,
                        .y = area->y,
                        .step = area->step,
                        .columns = (uint32_t)area->columns,
                        .rows = (uint32_t)area->rows,
                        .grid_flags = area->grid_flags,
                        .level = area->level,
                        .cut = job->wanted->is_section ? RENDER_SECTION : cut,
                        .z = area->z,
                        .direction = {job->wanted->direction[0], job->wanted->direction[1]},
                        .shows_axes = !has_option(given, OPTION_NO_MARKS),
                        .channel = given->channel,
                        .range = {given->range[0], given->range[1]},
                        .is_globe = job->wanted->is_globe,
                        .shows_types = !has_option(given, OPTION_NO_MARKS)};
    mark_list found = {.count = 0};
    bool ok = add_art(job, given, loaded, &view) &&
              (!job->wanted->has_marks || find_marks(loaded, area, view.is_globe, given, &found));
    view.marked = found.features;
    view.marked_count = found.count;
    fwl_error error;
    ok = ok && (render_map_create(&view, loaded->context, &job->map, &error) == FWL_OK ||
                fail("%s", error.message));
    free(found.features);
    return ok;
}

static uint64_t tiles_along(double start, uint64_t samples, double step) {
    return (uint64_t)(floor(start + (double)(samples - 1) * step) - floor(start)) + 1;
}

/// Below a step of 1, each tile counts once.
static bool count_tiles(map_job *job, const options *given, const fwl_world *world) {
    const char *channel = render_map_tile_channel(job->map);
    if (!channel || has_option(given, OPTION_NO_LEGEND)) {
        return true;
    }
    if (counts_by_drawing(job)) {
        const uint64_t bytes = job->area.columns * job->area.rows * RENDER_PIXEL_BYTES;
        job->kept = bytes <= MOST_KEPT_BYTES ? malloc(bytes) : NULL;
        return draw_map(job, given, world, false);
    }
    region area = job->area;
    if (area.step < 1) {
        area = (region){.x = floor(area.x),
                        .y = floor(area.y),
                        .step = 1,
                        .columns = tiles_along(area.x, area.columns, area.step),
                        .rows = tiles_along(area.y, area.rows, area.step),
                        .level = area.level};
    }
    return count_samples(world, &area, channel, FWL_KIND_TILE, given->threads, job->tile_counts);
}

bool check_picture_output(const options *given) {
    return check_output_name(given->output, "png") &&
           (!has_option(given, OPTION_JSON) || !is_standard_output(given->output) ||
            fail("--json and the picture cannot both go to standard output"));
}

bool picture_write(const picture *wanted, const options *given, const loaded_world *loaded) {
    map_job job = {.wanted = wanted, .area = wanted->area};
    if (job.area.columns > MAX_MAP_SIDE || job.area.rows > MAX_MAP_SIDE) {
        return fail("%" PRIu64 " x %" PRIu64 " pixels is more than %d on a side; use --size or a "
                    "larger --step",
                    job.area.columns, job.area.rows, MAX_MAP_SIDE);
    }
    job.tile_counts = calloc(fwl_world_count(loaded->world, FWL_KIND_TILE), sizeof(uint64_t));
    if (!job.tile_counts) {
        return fail_out_of_memory();
    }
    bool ok = prepare_map(&job, given, loaded) && count_tiles(&job, given, loaded->world) &&
              output_open(&job.file, given->output, false) &&
              output_close(&job.file, write_png(&job, given, loaded));
    if (ok && job.art.count) {
        gaps_print(&job.art.gaps, job.art.set);
    }
    art_unload(&job.art);
    free(job.kept);
    free(job.view);
    free(job.tile_counts);
    render_map_destroy(job.map);
    return ok;
}
