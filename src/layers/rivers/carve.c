// Handing the kernel one cell of samples at a time, with the pieces of the courses that reach it.
#include "layers/rivers/carve.h"

#include "base/hash.h"
#include "pipeline/region_bounds.h"

/// An approximate grid's step is at most this many spacings of the nodes that its rivers have.
#define COARSEST_STEP 0.5
/// With landforms, such a grid leaves out the streams that are under this many steps wide.
#define NARROWEST_STREAM 0.125

enum {
    /// A cell is one spacing wide, or on a coarse grid up to MOST_SPACINGS, to hold this many
    /// steps.
    STEPS_PER_CELL = 4,
    MOST_SPACINGS = 4,
    MOST_NODE_ROWS = 24,
    FEWEST_CELLS = 256,
};

/// A bit for each of the nodes near a cell.
typedef struct node_set {
    uint32_t rows[MOST_NODE_ROWS];
} node_set;

/// A cell's samples, side by side.
typedef struct fwl_gathered {
    fwl_plane x, y, roughness, values[FWL_CARVED_COUNT];
    fwl_plane block_roughness;
} fwl_gathered;

typedef struct carving_job {
    fwl_rivers *rivers;
    fwl_sampler *sampler;
    const fwl_river_plan *plan;
    fwl_plane *carved;
    int64_t spacings; ///< Along a cell's side.
    bool has_roughness, has_lakes;
    fwl_region cell; ///< Round the samples in hand, in whole units.
    uint32_t piece_count;
} carving_job;

/// Narrower banks could fall between two tiles, on the ragged shore of a lake.
#define LEAST_BANK_REACH 16.0

static float bank_reach(const fwl_river_plan *plan) {
    return (float)fwl_max(plan->valley, LEAST_BANK_REACH);
}

static fwl_region widened(const fwl_river_plan *plan, fwl_region cell) {
    return fwl_grow_region(cell, (int64_t)bank_reach(plan) + 1);
}

void *fwl_rivers_create(fwl_context *context, const void *own) {
    const fwl_river_plan *plan = own;
    fwl_arena *arena = &context->arena;
    const int64_t side = MOST_SPACINGS * (int64_t)plan->spacing;
    const fwl_region nodes = fwl_nodes_near(plan, widened(plan, (fwl_region){0, 0, side, side}));
    // Other cells lie otherwise on the lattice, and may meet one more column and row.
    const int64_t most = (nodes.east - nodes.west + 1) * (nodes.north - nodes.south + 1);
    fwl_rivers *rivers = fwl_arena_take(arena, 1, sizeof *rivers);
    if (rivers) {
        fwl_courses_create(&rivers->courses, arena, fwl_stage_sampler(context, &fwl_rivers_layer));
        fwl_patch_cache_create(&rivers->cells, &context->cache, "river cells", sizeof(node_set),
                               FEWEST_CELLS);
        rivers->piece_capacity = (size_t)most * FWL_COURSE_POINTS;
        rivers->pieces = fwl_arena_take_buffer(arena, rivers->piece_capacity, sizeof(fwl_piece));
        rivers->gathered = fwl_arena_take_buffer(arena, 1, sizeof *rivers->gathered);
    }
    return rivers;
}

/// Between the stretch from `a` to `b` and that from 0 to `length`.
static float gap_between(float a, float b, float length) {
    const float before = -(a > b ? a : b);
    const float after = (a < b ? a : b) - length;
    return before > 0 ? before : after > 0 ? after : 0;
}

/// Positions are from the cell's corner. They are exact, so any corner gives the same differences.
/// @return The piece from `a` to the point after it, or NULL if it cannot reach the cell.
static fwl_piece *add_course_piece(carving_job *job, const fwl_course *course,
                                   const fwl_course_point *a, bool is_lake) {
    const fwl_region cell = job->cell;
    const fwl_course_point *b = a + 1;
    const float x = (float)(course->x - cell.west);
    const float y = (float)(course->y - cell.south);
    const float dx = gap_between(x + a->x, x + b->x, (float)(cell.east - cell.west));
    const float dy = gap_between(y + a->y, y + b->y, (float)(cell.north - cell.south));
    const float spare = job->plan->has_valleys && !is_lake ? 1 / (1 - FWL_RAGGED_WIDTH / 2) : 1;
    const float widest = spare * (a->half_width > b->half_width ? a->half_width : b->half_width);
    // One unit more leaves room for rounding.
    const float floor = job->plan->has_valleys ? 1 : is_lake ? FWL_LAKE_FLOOR : FWL_RIVER_FLOOR;
    const float reach = bank_reach(job->plan) + 1 + widest * floor;
    if (dx * dx + dy * dy > reach * reach) {
        return NULL;
    }
    const float east = b->x - a->x;
    const float north = b->y - a->y;
    const float square = east * east + north * north;
    FWL_ASSERT(job->piece_count < job->rivers->piece_capacity);
    fwl_piece *piece = &job->rivers->pieces[job->piece_count++];
    *piece = (fwl_piece){.x = x + a->x,
                         .y = y + a->y,
                         .east = east,
                         .north = north,
                         .inverse_square = square > 0 ? 1 / square : 0,
                         .surface = a->surface,
                         .rise = b->surface - a->surface,
                         .half_width = spare * a->half_width,
                         .widening = spare * (b->half_width - a->half_width),
                         .depth = course->depth,
                         .flow = course->flow,
                         .bend = a->bend,
                         .is_lake = is_lake};
    return piece;
}

static void add_pieces(carving_job *job, const fwl_course *course) {
    const bool is_lake = course->outflow == FWL_IS_LAKE && !job->plan->has_valleys;
    for (const fwl_course_point *a = course->points; a + 1 < course->points + course->count; a++) {
        add_course_piece(job, course, a, is_lake);
    }
    fwl_piece *lake = course->lake_ends[0].half_width > 0
                          ? add_course_piece(job, course, course->lake_ends, true)
                          : NULL;
    if (lake) {
        lake->depth = (float)(FWL_LAKE_DEPTH * job->plan->depth.high);
        lake->shore = course->shore;
        job->has_lakes = true;
    }
}

/// In the lattice's own order, so that every cell sums them alike. Of the `nodes`, it tries those
/// in `set`, and takes out those that gave no piece.
static void list_pieces(carving_job *job, fwl_region nodes, node_set *set) {
    FWL_ASSERT(nodes.north - nodes.south <= MOST_NODE_ROWS && nodes.east - nodes.west < 32);
    const fwl_region near = widened(job->plan, job->cell);
    job->piece_count = 0;
    job->has_lakes = false;
    for (int64_t row = nodes.south; row < nodes.north; row++) {
        uint32_t *bits = &set->rows[row - nodes.south];
        *bits &= (1U << (nodes.east - nodes.west)) - 1;
        for (uint32_t n = 0; *bits >> n; n++) {
            const uint32_t before = job->piece_count;
            const fwl_course *course =
                *bits >> n & 1
                    ? fwl_course_near(&job->rivers->courses, (fwl_node){nodes.west + n, row}, near)
                    : NULL;
            if (course) {
                add_pieces(job, course);
            }
            *bits &= ~((uint32_t)(job->piece_count == before) << n);
        }
    }
}

/// Lists those that reach the samples in `bounds`. A narrow cell is often wanted again.
static void list_cell(carving_job *job, int64_t column, int64_t row, fwl_region bounds) {
    const int64_t side = job->plan->spacing;
    node_set set;
    memset(&set, 0xFF, sizeof set);
    job->cell = job->spacings > 1 ? bounds
                                  : (fwl_region){column * side, row * side, (column + 1) * side,
                                                 (row + 1) * side};
    const fwl_region nodes = fwl_nodes_near(job->plan, widened(job->plan, job->cell));
    if (job->spacings == 1) {
        bool is_new = false;
        node_set *known =
            fwl_fetch_patch(&job->rivers->cells, job->plan->coarseness, column, row, &is_new);
        if (is_new) {
            *known = set;
            list_pieces(job, nodes, known);
        }
        set = *known;
    }
    job->cell = bounds;
    list_pieces(job, nodes, &set);
}

static const float *block_roughness(carving_job *job) {
    const fwl_frame *frame = &job->sampler->frame;
    float *values = job->rivers->gathered->block_roughness.values;
    if (!job->has_roughness) {
        const fwl_noise_tools tools = fwl_tools_of(frame);
        const uint64_t stream = fwl_hash(job->rivers->courses.network.nodes.stream, 0);
        fwl_sample_noise(&tools, &job->plan->roughness, stream, &frame->samples, values);
        job->has_roughness = true;
    }
    return values;
}

/// Up to FWL_CARVING_SIDE values. A copy of constant length needs no call.
static inline void copy_row(float *target, const float *source, uint32_t count) {
    if (count == FWL_CARVING_SIDE) {
        memcpy(target, source, FWL_CARVING_SIDE * sizeof *target);
    } else {
        memcpy(target, source, count * sizeof *target);
    }
}

/// Takes the part in narrow strips, so that the samples of each of the kernel's tiles lie close.
/// @return How many there are, with the last repeated to fill a vector.
static uint32_t gather_samples(carving_job *job, fwl_rectangle part) {
    const fwl_samples *samples = &job->sampler->frame.samples;
    const float *roughness = block_roughness(job);
    const float *heights = job->carved[FWL_CARVED_HEIGHT].values;
    fwl_gathered *gathered = job->rivers->gathered;
    float *const planes[] = {gathered->x.values, gathered->y.values, gathered->roughness.values,
                             gathered->values[FWL_CARVED_HEIGHT].values};
    float ys[FWL_PADDED_SIDE];
    for (uint32_t j = 0; j < part.rows; j++) {
        const int64_t y = fwl_y_at(samples, part.column, part.row + j);
        ys[j] = (float)(y - job->cell.south * FWL_UNIT) / FWL_UNIT;
    }
    uint32_t count = 0;
    for (uint32_t left = 0; left < part.columns; left += FWL_CARVING_SIDE) {
        const uint32_t width = fwl_min_u32(FWL_CARVING_SIDE, part.columns - left);
        float xs[FWL_CARVING_SIDE];
        for (uint32_t i = 0; i < width; i++) {
            const int64_t x = fwl_position(&samples->x, part.column + left + i);
            xs[i] = (float)(x - job->cell.west * FWL_UNIT) / FWL_UNIT;
        }
        for (size_t j = 0; j < part.rows; j++, count += width) {
            const size_t first = (part.row + j) * samples->stride + part.column + left;
            float y[FWL_CARVING_SIDE];
            for (size_t i = 0; i < FWL_CARVING_SIDE; i++) {
                y[i] = ys[j];
            }
            copy_row(planes[0] + count, xs, width);
            copy_row(planes[1] + count, y, width);
            copy_row(planes[2] + count, roughness + first, width);
            copy_row(planes[3] + count, heights + first, width);
        }
    }
    for (; count % job->sampler->world->kernels->lanes != 0; count++) {
        for (size_t n = 0; n < sizeof planes / sizeof *planes; n++) {
            planes[n][count] = planes[n][count - 1];
        }
    }
    return count;
}

/// The reverse, for one plane. `target` is at the part's corner.
static void scatter_samples(const float *values, fwl_rectangle part, size_t stride, float *target) {
    for (uint32_t left = 0; left < part.columns; left += FWL_CARVING_SIDE) {
        const uint32_t width = fwl_min_u32(FWL_CARVING_SIDE, part.columns - left);
        for (size_t j = 0; j < part.rows; j++, values += width) {
            copy_row(target + j * stride + left, values, width);
        }
    }
}

static int64_t unit_of(int64_t position) {
    return fwl_floor_divide(position, FWL_UNIT);
}

static fwl_bank_shape bank_shape_of(const carving_job *job) {
    return (fwl_bank_shape){(float)job->sampler->world->recipe->info.sea_level,
                            (float)job->plan->bank, (float)job->plan->valley,
                            bank_reach(job->plan)};
}

static void carve_cell(void *user, int64_t column, int64_t row, fwl_rectangle part) {
    carving_job *job = user;
    const fwl_samples *samples = &job->sampler->frame.samples;
    const uint32_t last = part.column + part.columns - 1;
    list_cell(job, column, row,
              (fwl_region){unit_of(fwl_position(&samples->x, part.column)),
                           unit_of(fwl_y_at(samples, part.column, part.row)),
                           unit_of(fwl_position(&samples->x, last)) + 1,
                           unit_of(fwl_y_at(samples, last, part.row + part.rows - 1)) + 1});
    if (job->piece_count == 0) {
        return;
    }
    fwl_gathered *gathered = job->rivers->gathered;
    fwl_carving carving = {.pieces = job->rivers->pieces,
                           .piece_count = job->piece_count,
                           .has_valleys = job->plan->has_valleys,
                           .has_lakes = job->has_lakes,
                           .count = gather_samples(job, part),
                           .x = gathered->x.values,
                           .y = gathered->y.values,
                           .roughness = gathered->roughness.values,
                           .shape = bank_shape_of(job)};
    for (size_t n = 0; n < FWL_CARVED_COUNT; n++) {
        carving.values[n] = gathered->values[n].values;
    }
    job->sampler->world->kernels->carve(&carving);
    for (size_t n = 0; n < FWL_CARVED_COUNT; n++) {
        scatter_samples(carving.values[n], part, samples->stride,
                        job->carved[n].values + (size_t)part.row * samples->stride + part.column);
    }
}

static carving_job start_job(fwl_sampler *sampler) {
    fwl_rivers *rivers = fwl_context_state(sampler->context, &fwl_rivers_layer);
    return (carving_job){.rivers = rivers,
                         .sampler = sampler,
                         .plan = rivers->courses.network.plan,
                         .carved = fwl_sampler_state(sampler, &fwl_rivers_layer)};
}

/// A river shows as far as `valley` to each side, so past twice that it would be a row of dots.
/// @return false if a grid of that step has no rivers.
static bool coarsen_plan(fwl_river_plan *plan, double step) {
    while (step > COARSEST_STEP * plan->spacing) {
        if (!plan->has_valleys || plan->octave == 0 || step > 2 * plan->valley ||
            2 * plan->spacing > FWL_WIDEST_RIVER_SPACING) {
            return false;
        }
        plan->coarseness++;
        plan->octave--;
        plan->spacing *= 2;
        plan->flow = (fwl_interval){plan->flow.low / 4, plan->flow.high / 4};
        plan->meander = 0;
    }
    return true;
}

static void carve_cells(carving_job job) {
    const fwl_samples *samples = &job.sampler->frame.samples;
    const fwl_river_plan *own = job.plan;
    const double detail = job.sampler->finest_detail;
    fwl_river_plan coarse;
    if (detail > COARSEST_STEP * own->spacing) {
        coarse = *own;
        if (!coarsen_plan(&coarse, detail)) {
            return;
        }
        job.plan = &coarse;
    }
    const int64_t spacing = (int64_t)job.plan->spacing * FWL_UNIT;
    const int64_t step = detail > 0 || !samples->is_grid || samples->columns == 1
                             ? fwl_to_fixed(detail)
                             : fwl_position(&samples->x, 1) - fwl_position(&samples->x, 0);
    job.spacings = fwl_min_i64(STEPS_PER_CELL * step / (spacing + 1) + 1, MOST_SPACINGS);
    // Narrow cells are cached, and so have every stream.
    const bool is_sparse = own->has_valleys && job.spacings > 1;
    fwl_network *network = &job.rivers->courses.network;
    fwl_use_river_plan(network, job.plan, is_sparse ? NARROWEST_STREAM * detail : 0);
    fwl_visit_cells(samples, job.spacings * spacing, 0, carve_cell, &job);
    fwl_use_river_plan(network, own, 0);
}

const float *fwl_carve_block(fwl_sampler *sampler, const float *heights) {
    const fwl_kernels *kernels = sampler->world->kernels;
    const uint32_t count = sampler->frame.count;
    carving_job job = start_job(sampler);
    fwl_edit_plane(sampler, heights, &job.carved[FWL_CARVED_HEIGHT]);
    kernels->fill(bank_reach(job.plan), count, job.carved[FWL_CARVED_SHORE].values);
    kernels->fill(0, count, job.carved[FWL_CARVED_FLOW].values);
    kernels->fill((float)job.plan->valley, count, job.carved[FWL_CARVED_DISTANCE].values);
    kernels->fill(0, count, job.carved[FWL_CARVED_WIDTH].values);
    kernels->fill(0, count, job.carved[FWL_CARVED_SURFACE].values);
    if (!sampler->is_sketch) {
        carve_cells(job);
    }
    return job.carved[FWL_CARVED_HEIGHT].values;
}

const float *fwl_block_carved(fwl_sampler *sampler, uint32_t value) {
    const fwl_plane *carved = fwl_sampler_state(sampler, &fwl_rivers_layer);
    fwl_run_through(sampler, FWL_HEIGHTS, &fwl_rivers_layer);
    return carved[value].values;
}

fwl_waters fwl_river_waters(fwl_sampler *sampler) {
    return (fwl_waters){fwl_block_carved(sampler, FWL_CARVED_SHORE),
                        fwl_block_carved(sampler, FWL_CARVED_SURFACE),
                        fwl_block_carved(sampler, FWL_CARVED_FLOW)};
}

void fwl_keep_river_banks(fwl_sampler *sampler, const float *heights, float *results) {
    const fwl_waters waters = fwl_river_waters(sampler);
    carving_job job = start_job(sampler);
    sampler->world->kernels->keep_banks(
        &(fwl_bank_job){.shape = bank_shape_of(&job),
                        .count = sampler->frame.count,
                        .carved = job.carved[FWL_CARVED_HEIGHT].values,
                        .distances = waters.shores,
                        .surfaces = waters.surfaces,
                        .roughness = block_roughness(&job),
                        .heights = heights,
                        .results = results});
}

/// Water lies no higher than the pieces that reach it, and carving raises ground only to its banks.
double fwl_rivers_ceiling(fwl_context *context, fwl_region region) {
    enum { BOUNDED_SPACINGS = 8 };
    // For the mean of many surfaces, and for banks on ground up to 2^20 units below them.
    const double relative_error = 0x1p-12;
    const double absolute_error = 0x1p-3;
    carving_job job = start_job(&context->sampler);
    double ceiling = fwl_longer_side(region) <= (int64_t)BOUNDED_SPACINGS * job.plan->spacing
                         ? fwl_ceiling_before(context, &fwl_rivers_layer, region)
                         : FWL_LIMIT;
    const double bank = context->world->recipe->info.sea_level + job.plan->bank + absolute_error;
    const fwl_region near = widened(job.plan, region);
    const fwl_region nodes = fwl_nodes_near(job.plan, near);
    job.cell = region;
    for (int64_t row = nodes.south; row < nodes.north && ceiling < FWL_LIMIT; row++) {
        for (int64_t column = nodes.west; column < nodes.east; column++) {
            const fwl_course *course =
                fwl_course_near(&job.rivers->courses, (fwl_node){column, row}, near);
            job.piece_count = 0;
            if (course) {
                add_pieces(&job, course);
            }
            for (uint32_t n = 0; n < job.piece_count; n++) {
                const fwl_piece *piece = &job.rivers->pieces[n];
                const double surface = fwl_max(piece->surface + fwl_max(piece->rise, 0), 0);
                ceiling = fwl_max(ceiling, surface * (1 + relative_error) + bank);
            }
        }
    }
    return ceiling;
}
