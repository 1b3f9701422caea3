// Strata and ores, a row of one segment's columns at a time.
#include "layers/side_view/rock.h"

#include "layers/side_view/ores.h"

void fwl_measure_side_block(fwl_side_view *view) {
    fwl_side_block *block = &view->block;
    float skyline[FWL_BLOCK_SIDE + FWL_SKYLINE_WIDTH + FWL_MAX_LANES];
    // Columns that follow one another share most of their skylines.
    for (uint32_t first = 0, end = 1; first < block->column_count; first = end++) {
        const int64_t west = block->columns[first].x;
        while (end < block->column_count && block->columns[end].x >= block->columns[end - 1].x &&
               block->columns[end].x - west < FWL_BLOCK_SIDE) {
            end++;
        }
        const uint32_t count = (uint32_t)(block->columns[end - 1].x - west) + FWL_SKYLINE_WIDTH;
        fwl_ring_heights(
            view->surface,
            &(fwl_ring_samples){count, (west - FWL_SKYLINE_REACH) * FWL_UNIT, FWL_UNIT, NULL},
            skyline);
        for (uint32_t i = first; i < end; i++) {
            const float *own = skyline + FWL_SKYLINE_REACH + (block->columns[i].x - west);
            float depths[FWL_BLOCK_SIDE];
            block->means[i] = fwl_mean_of_skyline(own);
            fwl_depths_under_skyline(own, block->rows, block->row_count, depths);
            for (uint32_t j = 0; j < block->row_count; j++) {
                block->depths[j][i] = depths[j];
            }
        }
    }
}

static void open_rock_row(fwl_side_view *view, const fwl_run_walk *walk, uint32_t row) {
    fwl_frame *frame = view->surface->frame;
    fwl_move_frame(frame, view->block.rows[row] * FWL_UNIT);
    frame->channels[view->caves->depth_channel] = view->block.depths[row] + walk->first;
    frame->channels[view->caves->mean_channel] = view->block.means + walk->first;
}

/// Draws the rock at those of `*left` where its rule holds, and takes them out.
static void draw_rock_row(fwl_side_view *view, const fwl_run_walk *walk, uint32_t row,
                          const fwl_rock *rock, uint64_t within, uint64_t *left) {
    const float *holds = within & *left && rock->rule.count > 0
                             ? fwl_run_ring_rule(view->surface, &rock->rule)
                             : NULL;
    for (uint32_t i = 0, at = walk->first; within & *left && i < walk->along.run.count; i++, at++) {
        if ((within & *left) >> at & 1 && (!holds || holds[i] != 0)) {
            view->block.grounds[at][row] = rock->tile;
            *left ^= UINT64_C(1) << at;
        }
    }
}

static void draw_rock_run(fwl_side_view *view, const fwl_run_walk *walk, uint32_t row_count) {
    const fwl_side_block *block = &view->block;
    const fwl_block_plan *plan = &view->caves->rock;
    for (uint32_t j = 0; j < row_count; j++) {
        uint64_t left = 0;
        for (uint32_t i = walk->first; i < walk->first + walk->along.run.count; i++) {
            left |= (uint64_t)(block->rows[j] < block->columns[i].top) << i;
        }
        open_rock_row(view, walk, j);
        for (uint32_t n = 0; !view->is_coarse && n < plan->ore_count; n++) {
            draw_rock_row(view, walk, j, &plan->ores[n], view->bodies[n][j], &left);
        }
        for (uint32_t n = 0; n < plan->stratum_count; n++) {
            draw_rock_row(view, walk, j, &plan->strata[n], UINT64_MAX, &left);
        }
    }
}

void fwl_draw_ring_rock(fwl_side_view *view) {
    const fwl_side_block *block = &view->block;
    const fwl_block_plan *plan = &view->caves->rock;
    const fwl_ring_samples places = {.count = block->column_count, .list = view->places};
    uint32_t row_count = 0;
    for (uint32_t i = 0; i < places.count; i++) {
        view->places[i] = block->columns[i].x * FWL_UNIT;
        while (row_count < block->row_count && block->rows[row_count] < block->columns[i].top) {
            row_count++;
        }
    }
    if (row_count == 0 || plan->ore_count + plan->stratum_count == 0) {
        return;
    }
    fwl_measure_side_block(view);
    for (uint32_t n = 0; !view->is_coarse && n < plan->ore_count; n++) {
        fwl_mark_ring_ore(view->surface->world, &plan->ores[n], block, view->bodies[n]);
    }
    fwl_read_ring_lines(view->surface, &places, true);
    for (fwl_run_walk walk = {.surface = view->surface, .samples = &places}; fwl_next_run(&walk);) {
        fwl_open_ruled_run(&walk);
        draw_rock_run(view, &walk, row_count);
    }
}
