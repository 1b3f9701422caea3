// Marching squares between the middles of tiles, a block at a time. Where the contour is still that
// of the ground's own surface, the smooth surface takes its place.
#include "layers/side_view/walls.h"

#include "layers/ring_caves/systems.h"
#include "layers/side_view/block.h"

/// Blocks share their outermost tiles.
enum { WALL_CELLS = FWL_BLOCK_SIDE - 1 };

typedef struct wall_tracing {
    fwl_side_view *view;
    fwl_tracing line;
    int64_t places[FWL_BLOCK_SIDE]; ///< Where the block's columns start, without wrapping.
    uint8_t crossed[FWL_BLOCK_SIDE][FWL_BLOCK_SIDE]; ///< A bit for each side of a tile.
} wall_tracing;

/// A solid tile, and the side on which it is open: quarter turns clockwise from above. The contour
/// runs along that side with the tile on its right.
typedef struct crossing {
    int32_t i, j, side;
} crossing;

static crossing beside_tile(crossing at, int32_t side) {
    static const int8_t WAYS[4][2] = {{0, 1}, {1, 0}, {0, -1}, {-1, 0}};
    return (crossing){at.i + WAYS[side % 4][0], at.j + WAYS[side % 4][1], at.side};
}

static bool is_in_block(const wall_tracing *job, crossing at) {
    return at.i >= 0 && at.i < (int32_t)job->view->block.column_count && at.j >= 0 &&
           at.j < FWL_BLOCK_SIDE;
}

static bool is_wall_at(const wall_tracing *job, crossing at) {
    return fwl_is_solid(job->view->surface->world->recipe, job->view->block.tiles[at.i][at.j]);
}

static bool was_ground_at(const wall_tracing *job, crossing at) {
    const fwl_side_block *block = &job->view->block;
    return block->rows[at.j] < fwl_top_of(block->columns[at.i].height);
}

/// @return false if it leaves the block.
static bool advance_crossing(const wall_tracing *job, crossing *at) {
    const crossing ahead = beside_tile(*at, at->side + 1);
    if (!is_in_block(job, ahead)) {
        return false;
    }
    const crossing corner = beside_tile(ahead, at->side);
    *at = is_wall_at(job, corner)  ? (crossing){corner.i, corner.j, (at->side + 3) % 4}
          : is_wall_at(job, ahead) ? ahead
                                   : (crossing){at->i, at->j, (at->side + 1) % 4};
    return true;
}

static void add_crossing(wall_tracing *job, crossing at) {
    const fwl_side_block *block = &job->view->block;
    const crossing open = beside_tile(at, at.side);
    const int64_t from = job->places[at.i];
    const int64_t to = job->places[open.i];
    if (was_ground_at(job, at) && !was_ground_at(job, open)) {
        const double height = block->columns[at.i].height;
        const double t = from == to ? 0
                                    : (height - (double)block->rows[at.j]) /
                                          (height - block->columns[open.i].height);
        fwl_follow_surface(&job->line, from + (int64_t)(fwl_clamp(t, 0, 1) * (double)(to - from)));
    } else {
        // A tile's side lies where the later column starts.
        const int64_t lap_end =
            from - block->columns[at.i].x * FWL_UNIT + fwl_circumference(job->view->surface);
        const int64_t x =
            from == to ? from + fwl_min_i64(lap_end - from, FWL_UNIT) / 2 : fwl_max_i64(from, to);
        fwl_add_to_outline(&job->line, x,
                           (double)(block->rows[at.j] + block->rows[open.j] + 1) / 2);
    }
}

static void trace_contour(wall_tracing *job, crossing at) {
    for (bool goes_on = true; goes_on;) {
        add_crossing(job, at);
        goes_on = !(job->crossed[at.i][at.j] >> at.side & 1);
        job->crossed[at.i][at.j] |= (uint8_t)(1 << at.side);
        goes_on = goes_on && advance_crossing(job, &at);
    }
    fwl_end_outline(&job->line);
}

/// The contours that come in from a neighbour, and then the loops that are left.
static void trace_block(wall_tracing *job, int64_t band) {
    fwl_side_block *block = &job->view->block;
    block->row_count = FWL_BLOCK_SIDE;
    for (int64_t j = 0; j < FWL_BLOCK_SIDE; j++) {
        block->rows[j] = band * WALL_CELLS + j;
    }
    fwl_draw_side_block(job->view, 0);
    memset(job->crossed, 0, sizeof job->crossed);
    for (int is_loop = 0; is_loop < 2; is_loop++) {
        for (int32_t n = 0; n < (int32_t)block->column_count * FWL_BLOCK_SIDE; n++) {
            crossing at = {n / FWL_BLOCK_SIDE, n % FWL_BLOCK_SIDE, 0};
            for (const bool is_wall = is_wall_at(job, at); is_wall && at.side < 4; at.side++) {
                const crossing open = beside_tile(at, at.side);
                if (is_in_block(job, open) && !is_wall_at(job, open) &&
                    !(job->crossed[at.i][at.j] >> at.side & 1) &&
                    (is_loop || !is_in_block(job, beside_tile(at, at.side + 3)))) {
                    trace_contour(job, at);
                }
            }
        }
    }
}

static void widen_by_site(void *rows, const fwl_site *site, uint32_t column) {
    fwl_region *own = rows;
    (void)column;
    own->south = fwl_min_i64(own->south, site->claim.south);
    own->north = fwl_max_i64(own->north, site->claim.north);
}

/// The block's columns, and the rows that can hold a contour where there are no edits.
static fwl_region generated_region(fwl_side_view *view) {
    const fwl_side_block *block = &view->block;
    fwl_region region = {INT64_MAX, INT64_MAX, 0, INT64_MIN};
    for (const fwl_column *own = block->columns; own < block->columns + block->column_count;
         own++) {
        const fwl_column_caves caves = fwl_caves_of_column(view->context, own->x);
        region = (fwl_region){
            fwl_min_i64(region.west, own->x),
            fwl_min_i64(region.south,
                        caves.spans == caves.end ? own->top : caves.south + caves.spans->first),
            fwl_max_i64(region.east, own->x + 1), fwl_max_i64(region.north, own->top)};
    }
    fwl_visit_column_sites(view, block->columns, block->column_count, widen_by_site, &region);
    return region;
}

static void lower_to_cell(void *row, const fwl_edit_cell *cell) {
    *(int64_t *)row = fwl_min_i64(*(int64_t *)row, fwl_tile_of(cell->bounds.south));
}

static void trace_strip(wall_tracing *job) {
    enum { PAST_THE_WORLD = 4 };
    const int64_t end = PAST_THE_WORLD * (int64_t)FWL_MAX_COORDINATE;
    const fwl_region generated = generated_region(job->view);
    for (int64_t band = -end / WALL_CELLS; fwl_poll_now(job->line.monitor, job->line.progress);
         band++) {
        const int64_t south = band * WALL_CELLS;
        int64_t next = south <= generated.north ? generated.south : end;
        fwl_visit_edit_cells(
            &job->view->context->sampler.edits,
            fwl_region_to_fixed((fwl_region){generated.west, south, generated.east, end}),
            FWL_SIDE_EDITS, lower_to_cell, &next);
        if (next == end) {
            return;
        }
        band = fwl_max_i64(band, fwl_floor_divide(next - 1, WALL_CELLS));
        trace_block(job, band);
    }
}

/// @return Where the first column starts that does so at `x` or after it.
static int64_t column_from(int64_t x, int64_t circumference) {
    const int64_t wrapped = fwl_wrap(x, circumference);
    return x - wrapped + fwl_min_i64((wrapped + FWL_UNIT - 1) / FWL_UNIT * FWL_UNIT, circumference);
}

void fwl_trace_ring(fwl_context *context, const fwl_stretch *stretch, fwl_monitor *monitor,
                    fwl_list *vertices) {
    fwl_side_view *view = fwl_side_view_of(context);
    wall_tracing job = {.view = view};
    const int64_t circumference = fwl_circumference(view->surface);
    fwl_start_outline(&job.line, view->surface, stretch, monitor, vertices);
    if (stretch->flags & FWL_STRETCH_SURFACE ||
        (!view->caves && !view->sites && !context->sampler.edits.root)) {
        fwl_follow_surface(&job.line, job.line.first);
        fwl_follow_surface(&job.line, job.line.last);
        fwl_end_outline(&job.line);
        return;
    }
    const int64_t last = column_from(job.line.last, circumference);
    for (int64_t x = column_from(job.line.first, circumference);
         x < last && !monitor->is_cancelled;) {
        uint32_t count = 1;
        for (job.places[0] = x; count < FWL_BLOCK_SIDE && x < last; count++) {
            job.places[count] = x = column_from(x + 1, circumference);
        }
        view->block.columns =
            fwl_ring_columns(view, &(fwl_ring_samples){.count = count, .list = job.places}, 0);
        view->block.column_count = count;
        fwl_note_outline_progress(&job.line, job.places[0]);
        trace_strip(&job);
    }
}
