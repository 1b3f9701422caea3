// The nodes' triangles are rasterised on a square lattice of half their spacing, smoothed, and read
// through a spline. The result is an offset and a share of the envelope to take away, so the
// envelope's own fine detail stays on the ridges and fades in the valleys.
#include "layers/landforms/surface.h"

#include "layers/landforms/raster.h"
#include "pipeline/region_bounds.h"

enum {
    STRIDE = FWL_RASTER_STRIDE,
    /// A sketch stops at an octave this many times coarser than an approximate grid does.
    SKETCH_COARSENESS = 4,
};

#define TILES_PER_BLOCK 2.5
/// Less ruggedness counts as none. A tile's neighbours can lend it no more than this.
#define LEAST_RUGGEDNESS 0.0625F
/// A beach's height, against how far the sea has cut back.
#define BERM 0.025
/// In strata, the most that a bench is raised.
#define HIGHEST_BENCH 0.27

enum { SHAPE, WORDS, SPLINES };

typedef struct surface_tile {
    fwl_spline_node nodes[SPLINES][FWL_SPLINE_NODES * FWL_SPLINE_NODES];
    bool is_rugged[2][2]; ///< Under each tile of the next octave, by row and column.
} surface_tile;

typedef struct landforms {
    fwl_pyramid pyramid;
    fwl_patch_cache tiles; ///< Of all octaves.
    fwl_landform_raster raster;
    float blurred[STRIDE * FWL_RASTER_SIDE];
    fwl_spline_node blank[FWL_SPLINE_NODES * 3];
    fwl_plane ruggedness, finer[FWL_SPLINE_PARTS];
} landforms;

typedef struct landform_planes {
    fwl_plane heights, splines[SPLINES][FWL_SPLINE_PARTS];
    uint64_t block_of_words;
} landform_planes;

typedef struct spline_source {
    landforms *state;
    uint32_t octave, spline;
    bool is_where_rugged; ///< Then other tiles are blank.
} spline_source;

void *fwl_landforms_create(fwl_context *context, const void *plan) {
    landforms *state = fwl_arena_take(&context->arena, 1, sizeof *state);
    if (state) {
        fwl_pyramid_create(&state->pyramid, context, plan);
        fwl_patch_cache_create(&state->tiles, &context->cache, "landform surface",
                               sizeof(surface_tile), FWL_SPLINE_ROW);
        state->tiles.chances = FWL_CHEAP_PATCH;
    }
    return state;
}

void *fwl_landform_planes_create(fwl_sampler *sampler, const void *plan) {
    (void)plan;
    landform_planes *planes = fwl_arena_take_buffer(sampler->arena, 1, sizeof *planes);
    if (planes) {
        planes->block_of_words = 0;
    }
    return planes;
}

_Static_assert((int)STRIDE == FWL_ENVELOPE_SIDE, "The kernel reads both with one stride.");

/// Makes a tile from the raster and the envelope.
static void weather_tile(landforms *state, float spacing, surface_tile *tile) {
    enum { PADDED = 2 * FWL_MAX_LANES };
    const fwl_kernels *kernels = state->pyramid.context->world->kernels;
    const fwl_envelope *envelope = state->pyramid.envelope;
    kernels->blur(state->raster.planes[FWL_RASTER_HEIGHT] + STRIDE + 1, STRIDE,
                  STRIDE * (FWL_RASTER_SIDE - 2), state->blurred + STRIDE + 1);
    float parts[FWL_SURFACE_PARTS][PADDED] = {{0}};
    for (size_t row = 0; row < FWL_SPLINE_NODES; row++) {
        const size_t at = (row + FWL_RASTER_MARGIN) * STRIDE + FWL_RASTER_MARGIN;
        const size_t own = (row + 1) * FWL_ENVELOPE_SIDE + 1;
        fwl_weathering_job job = {.blurred = state->blurred + at,
                                  .envelope = envelope->heights + own,
                                  .hardness = envelope->rock[FWL_HARDNESS] + own,
                                  .rounding = envelope->rock[FWL_ROUNDING] + own,
                                  .strata = envelope->rock[FWL_STRATA] + own,
                                  .count = PADDED,
                                  .stride = STRIDE,
                                  .spacing = spacing,
                                  .deposits = (float)state->pyramid.plan->deposits,
                                  .berm = (float)(state->pyramid.plan->waves * BERM)};
        for (size_t part = 0; part < FWL_RASTER_PARTS; part++) {
            job.raster[part] = state->raster.planes[part] + at;
        }
        for (size_t part = 0; part < FWL_SURFACE_PARTS; part++) {
            job.results[part] = parts[part];
        }
        kernels->weather(&job);
        for (size_t n = 0; n < SPLINES; n++) {
            float(*from)[PADDED] = parts + n * FWL_SPLINE_PARTS;
            for (size_t i = 0; i < FWL_SPLINE_NODES; i++) {
                tile->nodes[n][row * FWL_SPLINE_NODES + i] =
                    (fwl_spline_node){{from[0][i], from[1][i], from[2][i], from[3][i]}};
            }
        }
    }
}

static void find_rugged_quarters(surface_tile *tile) {
    enum { HALF = FWL_SPLINE_CELLS / 2, READ = HALF + 2 };
    for (size_t quarter = 0; quarter < 4; quarter++) {
        const fwl_spline_node *first =
            tile->nodes[WORDS] + quarter / 2 * HALF * FWL_SPLINE_NODES + quarter % 2 * HALF;
        bool is_rugged = false;
        for (size_t n = 0; n < (size_t)READ * READ && !is_rugged; n++) {
            is_rugged = first[n / READ * FWL_SPLINE_NODES + n % READ].parts[0] > 0;
        }
        tile->is_rugged[quarter / 2][quarter % 2] = is_rugged;
    }
}

static const surface_tile *fetch_surface(landforms *state, uint32_t octave, int64_t column,
                                         int64_t row) {
    const int64_t west = column * FWL_SPLINE_CELLS - 1;
    const int64_t south = row * FWL_SPLINE_CELLS - 1;
    bool is_new = false;
    surface_tile *tile = fwl_fetch_patch(&state->tiles, octave, column, row, &is_new);
    if (is_new) {
        const double spacing = (double)fwl_octave_spacing(state->pyramid.plan, octave) / 2;
        fwl_rasterise(&state->raster, &state->pyramid, octave, west - FWL_RASTER_MARGIN,
                      south - FWL_RASTER_MARGIN);
        fwl_lay_deposits(&state->raster, &state->pyramid, octave, west - FWL_RASTER_MARGIN,
                         south - FWL_RASTER_MARGIN);
        fwl_sample_envelope(
            state->pyramid.context,
            fwl_grow_region(
                (fwl_region){west, south, west + FWL_SPLINE_NODES, south + FWL_SPLINE_NODES}, 1),
            spacing, state->pyramid.envelope);
        weather_tile(state, (float)spacing, tile);
        find_rugged_quarters(tile);
    }
    return tile;
}

static fwl_spline_cell fetch_cell(void *user, int64_t x, int64_t y) {
    const spline_source *source = user;
    const int64_t column = fwl_spline_tile(x);
    const int64_t row = fwl_spline_tile(y);
    if (source->is_where_rugged &&
        !fetch_surface(source->state, source->octave - 1, fwl_floor_divide(column, 2),
                       fwl_floor_divide(row, 2))
             ->is_rugged[row & 1][column & 1]) {
        return (fwl_spline_cell){source->state->blank, FWL_SPLINE_NODES};
    }
    const surface_tile *tile = fetch_surface(source->state, source->octave, column, row);
    return fwl_cell_of_tile(tile->nodes[source->spline], x, y);
}

static fwl_spline spline_of(spline_source *source) {
    const fwl_pyramid *pyramid = &source->state->pyramid;
    return (fwl_spline){pyramid->context->world->kernels,
                        fwl_octave_spacing(pyramid->plan, source->octave) * (FWL_UNIT / 2), source,
                        fetch_cell, fetch_cell};
}

/// On rugged ground the first octave left out would move heights by over half a step. So it is
/// mixed in there, and only there, since it costs four times as much.
static void refine(landforms *state, const fwl_frame *frame, spline_source source,
                   fwl_plane *planes) {
    float *weights = state->ruggedness.values;
    spline_source words = {state, source.octave, WORDS, false};
    fwl_spline spline = spline_of(&words);
    fwl_read_first_part(&spline, &frame->samples, weights);
    if (spline.kernels->extent(weights, frame->count).high <= LEAST_RUGGEDNESS) {
        return;
    }
    source.octave++;
    source.is_where_rugged = true;
    spline = spline_of(&source);
    fwl_read_spline(&spline, &frame->samples, state->finer);
    for (size_t i = 0; i < frame->count; i++) {
        const float weight = (weights[i] - LEAST_RUGGEDNESS) * (1 / (1 - LEAST_RUGGEDNESS));
        weights[i] = weight > 0 ? weight : 0;
    }
    for (size_t part = 0; part < FWL_SPLINE_PARTS; part++) {
        float *values = planes[part].values;
        for (size_t i = 0; i < frame->count; i++) {
            values[i] += weights[i] * (state->finer[part].values[i] - values[i]);
        }
    }
}

/// How many octaves the sampler's step can show.
static uint32_t count_octaves(const fwl_sampler *sampler, const fwl_landform_plan *plan) {
    const double finest = sampler->finest_detail * (sampler->is_sketch ? SKETCH_COARSENESS : 1);
    uint32_t count = plan->octave_count;
    while (count > 0 && (double)fwl_octave_spacing(plan, count - 1) <= finest) {
        count--;
    }
    return count;
}

// A slope reads a block five times, so its tiles must fit the cache.
uint32_t fwl_start_landforms(fwl_sampler *sampler, double step) {
    const fwl_landform_plan *plan = fwl_plan_of(sampler->world->recipe, &fwl_landforms_layer);
    const uint32_t count = count_octaves(sampler, plan);
    if (step == 0 || count == 0) {
        return step == 0 ? FWL_MAX_LANES : UINT32_MAX;
    }
    const double tile = FWL_SPLINE_CELLS * (double)fwl_octave_spacing(plan, count - 1) / 2;
    return (uint32_t)fwl_clamp(TILES_PER_BLOCK * tile / step, 4, FWL_PADDED_SIDE);
}

/// @return false if the sampler's step shows no octave.
static bool read_spline(fwl_sampler *sampler, uint32_t spline, landform_planes *planes) {
    landforms *state = fwl_context_state(sampler->context, &fwl_landforms_layer);
    const fwl_landform_plan *plan = state->pyramid.plan;
    const uint32_t count = count_octaves(sampler, plan);
    if (count > 0) {
        spline_source source = {state, count - 1, spline, false};
        const fwl_spline coarse = spline_of(&source);
        fwl_read_spline(&coarse, &sampler->frame.samples, planes->splines[spline]);
        if (count < plan->octave_count && !sampler->is_sketch) {
            refine(state, &sampler->frame, source, planes->splines[spline]);
        }
    }
    return count > 0;
}

const float *fwl_shape_block(fwl_sampler *sampler, const float *base) {
    const fwl_recipe *recipe = sampler->world->recipe;
    const fwl_kernels *kernels = sampler->world->kernels;
    const fwl_landform_plan *plan = fwl_plan_of(recipe, &fwl_landforms_layer);
    landform_planes *planes = fwl_sampler_state(sampler, &fwl_landforms_layer);
    const float sea_level = (float)recipe->info.sea_level;
    if (kernels->extent(base, sampler->frame.count).high <= sea_level ||
        !read_spline(sampler, SHAPE, planes)) {
        return base;
    }
    const fwl_plane *shape = planes->splines[SHAPE];
    kernels->shape_ground(&(fwl_shaping_job){
        sampler->frame.count, sea_level, (float)plan->stratum, base,
        shape[FWL_SURFACE_OFFSET].values, shape[FWL_SURFACE_SHARE].values,
        shape[FWL_SURFACE_STRATA].values, shape[FWL_SURFACE_GAIN].values, planes->heights.values});
    return planes->heights.values;
}

const float *fwl_block_landform(fwl_sampler *sampler, uint32_t part) {
    landform_planes *planes = fwl_sampler_state(sampler, &fwl_landforms_layer);
    if (planes->block_of_words != sampler->block && !read_spline(sampler, WORDS, planes)) {
        memset(planes->splines[WORDS], 0, sizeof planes->splines[WORDS]);
    }
    planes->block_of_words = sampler->block;
    return planes->splines[WORDS][part - FWL_SPLINE_PARTS].values;
}

double fwl_landforms_ceiling(fwl_context *context, fwl_region region) {
    landforms *state = fwl_context_state(context, &fwl_landforms_layer);
    const fwl_landform_plan *plan = state->pyramid.plan;
    const double base = fwl_ceiling_before(context, &fwl_landforms_layer, region);
    const double rise = base - fwl_round_to_float(context->world->recipe->info.sea_level);
    if (rise <= 0) {
        return base;
    }
    // No share is over 1, so the ground is highest where the envelope is.
    spline_source source = {state, plan->octave_count - 1, SHAPE, false};
    const fwl_spline spline = spline_of(&source);
    const double factors[FWL_SPLINE_PARTS] = {[FWL_SURFACE_OFFSET] = 1,
                                              [FWL_SURFACE_SHARE] = -rise,
                                              [FWL_SURFACE_STRATA] = HIGHEST_BENCH * plan->stratum};
    return base + fwl_bound_spline(&spline, region, factors).high;
}
