// Gathering the tiles round each sample, and turning them into masks. A grid of step 1 is read
// once, with a margin. Any other samples are read nine times, moved by a tile each way.
#include "layers/autotiling/masks.h"

#include "pipeline/channels.h"
#include "pipeline/context.h"

enum {
    NEIGHBOURS = 8,
    OWN = NEIGHBOURS,
    /// With its margin, such a piece of a grid is three blocks wide.
    PIECE_SIDE = 3 * FWL_BLOCK_SIDE - 2,
    CAPACITY = (NEIGHBOURS + 1) * FWL_BLOCK_CAPACITY,
};

_Static_assert((PIECE_SIDE + 2) * (PIECE_SIDE + 2) <= CAPACITY, "A piece fits.");

/// In the order of the bits: clockwise from the north.
static const struct {
    int32_t x, y;
} AROUND[] = {{0, 1}, {1, 1}, {1, 0}, {1, -1}, {0, -1}, {-1, -1}, {-1, 0}, {-1, 1}, [OWN] = {0, 0}};

/// The tiles that meet at a tile's south-west corner, clockwise from itself.
static const uint32_t AT_CORNER[] = {OWN, 4, 5, 6};

typedef struct mask_scratch {
    uint16_t tiles[2][CAPACITY]; ///< Of `tile`, and of `ground_tile`.
    fwl_tile_terrains terrains[CAPACITY];
    uint32_t masks[FWL_BLOCK_CAPACITY];
    fwl_plane row;
} mask_scratch;

typedef struct mask_job {
    fwl_sampler *sampler;
    const fwl_outputs *outputs;
    const fwl_autotiling_plan *plan;
    mask_scratch *scratch;
    /// Where in the scratch the first sample's neighbours lie, and then the sample itself.
    uint32_t starts[NEIGHBOURS + 1];
    uint32_t stride;
} mask_job;

void *fwl_create_mask_scratch(fwl_context *context, const void *plan) {
    (void)plan;
    return fwl_arena_take_buffer(&context->arena, 1, sizeof(mask_scratch));
}

/// Copies the open block, less its margin, to the scratch at `start`.
static void keep_tiles(const mask_job *job, size_t start) {
    fwl_sampler *sampler = job->sampler;
    mask_scratch *scratch = job->scratch;
    const fwl_samples *samples = &sampler->frame.samples;
    const uint32_t columns = samples->columns - 2 * sampler->margin;
    const uint32_t rows = samples->rows - 2 * sampler->margin;
    for (uint32_t n = 0; n < FWL_COUNT(scratch->tiles); n++) {
        const float *tiles = fwl_edited_channel(sampler, FWL_CHANNEL_TILE + n);
        sampler->world->kernels->to_u16(
            &(fwl_copy_job){tiles + fwl_value_index(sampler, 0, 0), columns, rows, samples->stride,
                            scratch->tiles[n] + start, job->stride * sizeof(uint16_t)});
    }
    for (size_t row = 0; row < rows; row++) {
        for (size_t i = start + row * job->stride, end = i + columns; i < end; i++) {
            const fwl_tile_terrains top = job->plan->tiles[scratch->tiles[0][i]];
            const fwl_tile_terrains ground = job->plan->tiles[scratch->tiles[1][i]];
            scratch->terrains[i] =
                (fwl_tile_terrains){top.own | ground.own, top.joined | ground.joined};
        }
    }
}

/// Sets one bit of each mask in a row, from one of the neighbours.
static void add_neighbour(const mask_job *job, uint32_t subject, uint32_t neighbour, uint32_t bit,
                          size_t first, size_t count) {
    uint32_t *restrict masks = job->scratch->masks;
    if (subject < FWL_MAX_TERRAINS) {
        const fwl_tile_terrains *others = job->scratch->terrains + job->starts[neighbour] + first;
        for (size_t i = 0; i < count; i++) {
            masks[i] |= (others[i].joined >> subject & 1) << bit;
        }
        return;
    }
    const uint16_t *tiles = job->scratch->tiles[subject - FWL_SAME_TILE] + first;
    const uint16_t *own = tiles + job->starts[OWN];
    const uint16_t *others = tiles + job->starts[neighbour];
    for (size_t i = 0; i < count; i++) {
        masks[i] |= (uint32_t)(others[i] == own[i]) << bit;
    }
}

static void find_masks(const mask_job *job, uint32_t index, size_t first, size_t count) {
    const uint32_t subject = index / FWL_MASK_FORMS;
    const fwl_mask_form form = (fwl_mask_form)(index % FWL_MASK_FORMS);
    const fwl_tile_terrains *terrains = job->scratch->terrains + job->starts[OWN] + first;
    uint32_t *masks = job->scratch->masks;
    memset(masks, 0, count * sizeof *masks);
    for (uint32_t bit = 0; bit < (form == FWL_CORNERS ? FWL_COUNT(AT_CORNER) : NEIGHBOURS); bit++) {
        add_neighbour(job, subject, form == FWL_CORNERS ? AT_CORNER[bit] : bit, bit, first, count);
    }
    for (size_t i = 0; form == FWL_BLOB && i < count; i++) {
        const bool lies_here = subject >= FWL_MAX_TERRAINS || terrains[i].own >> subject & 1;
        masks[i] = lies_here ? job->plan->blobs[masks[i]] : 0;
    }
    for (size_t i = 0; i < count; i++) {
        job->scratch->row.values[i] = (float)(int32_t)masks[i];
    }
}

static void write_masks(const mask_job *job, fwl_rectangle part) {
    const fwl_world *world = job->sampler->world;
    float *values = job->scratch->row.values;
    for (uint32_t n = 0; n < job->outputs->count; n++) {
        const fwl_output *output = fwl_output_at(job->outputs, n);
        const fwl_channel *channel = fwl_channel_at(world->recipe, output->channel);
        for (uint32_t row = 0; channel->quantity & (FWL_MASK | FWL_TILE) && row < part.rows;
             row++) {
            const size_t first = (size_t)row * job->stride;
            if (channel->quantity == FWL_MASK) {
                find_masks(job, channel->index, first, part.columns);
            }
            for (size_t i = 0; channel->quantity == FWL_TILE && i < part.columns; i++) {
                values[i] = job->scratch->tiles[channel->index][job->starts[OWN] + first + i];
            }
            fwl_write_values(world->kernels, job->outputs, output, values, 0,
                             (fwl_rectangle){part.column, part.row + row, part.columns, 1});
        }
    }
}

static void fill_piece(mask_job *job, const fwl_grid *grid, fwl_rectangle piece) {
    fwl_grid widened = *grid;
    widened.first_column += (int64_t)piece.column - 1;
    widened.first_row += (int64_t)piece.row - 1;
    widened.columns = job->stride = piece.columns + 2;
    widened.rows = piece.rows + 2;
    for (uint32_t n = 0; n <= NEIGHBOURS; n++) {
        job->starts[n] = (uint32_t)(1 + AROUND[n].y) * job->stride + (uint32_t)(1 + AROUND[n].x);
    }
    const uint32_t flags = job->sampler->world->recipe->tiles_need_slope ? FWL_SWEEP_SLOPED : 0;
    for (fwl_sweep sweep = fwl_start_sweep(job->sampler, &widened, flags);
         fwl_next_block(&sweep);) {
        keep_tiles(job, (size_t)sweep.block.row * job->stride + sweep.block.column);
    }
    write_masks(job, piece);
}

/// `samples` lie on the corners of tiles, and go to the outputs at that column and row.
static void fill_scattered(mask_job *job, fwl_samples samples, uint32_t column, uint32_t row) {
    job->stride = samples.columns;
    for (uint32_t n = 0; n <= NEIGHBOURS; n++) {
        fwl_samples moved = samples;
        moved.x.base += (int64_t)AROUND[n].x * FWL_UNIT;
        moved.y.base += (int64_t)AROUND[n].y * FWL_UNIT;
        if (job->sampler->world->recipe->tiles_need_slope) {
            fwl_open_sloped_block(job->sampler, &moved, false);
        } else {
            fwl_open_block(job->sampler, &moved);
        }
        job->starts[n] = n * FWL_BLOCK_CAPACITY;
        keep_tiles(job, job->starts[n]);
    }
    write_masks(job, (fwl_rectangle){column, row, samples.columns, samples.rows});
}

static void fill_at_points(mask_job *job, const fwl_points *points) {
    const fwl_kernels *kernels = job->sampler->world->kernels;
    fwl_points_store *store = job->sampler->context->points_store;
    const uint32_t most = fwl_start_points(job->sampler);
    job->sampler->level = points->level;
    for (uint32_t first = 0, count = 0; first < points->count; first += count) {
        count = fwl_min_u32(most, points->count - first);
        fill_scattered(job, fwl_tiles_at(kernels, store, points->xy + 2 * (size_t)first, count),
                       first, 0);
    }
}

void fwl_fill_masks(fwl_context *context, const fwl_grid *grid, const fwl_points *points,
                    const fwl_outputs *outputs) {
    mask_job job = {.sampler = &context->sampler,
                    .outputs = outputs,
                    .plan = fwl_plan_of(context->world->recipe, &fwl_autotiling_layer),
                    .scratch = fwl_context_state(context, &fwl_autotiling_layer)};
    if (!grid) {
        fill_at_points(&job, points);
    } else if (grid->step == 1 && floor(grid->x) == grid->x && floor(grid->y) == grid->y) {
        fwl_rectangle piece = {0};
        for (; piece.row < grid->rows; piece.row += piece.rows) {
            piece.rows = fwl_min_u32(PIECE_SIDE, grid->rows - piece.row);
            for (piece.column = 0; piece.column < grid->columns; piece.column += piece.columns) {
                piece.columns = fwl_min_u32(PIECE_SIDE, grid->columns - piece.column);
                fill_piece(&job, grid, piece);
            }
        }
    } else {
        for (fwl_sweep sweep = fwl_start_sweep(job.sampler, grid, FWL_SWEEP_BY_TILE);
             fwl_next_block(&sweep);) {
            fill_scattered(&job, job.sampler->frame.samples, sweep.block.column, sweep.block.row);
        }
    }
}
