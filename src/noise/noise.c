// Sampling a whole noise over a batch.
#include "noise/noise.h"

#include "base/hash.h"
#include "base/maths.h"

/// Branches of a noise's stream. Octave n takes 2 n and 2 n + 1, one for each lattice coordinate,
/// and for z, FIRST_Z_STREAM + n.
enum { WARP_X_STREAM = 2 * FWL_MAX_OCTAVES, WARP_Y_STREAM, WARP_Z_STREAM, FIRST_Z_STREAM };

/// So few points leave most lanes idle, and the octaves take the lanes instead.
enum { FEW_POINTS = 3 };

static inline void lay_lattice(const fwl_noise *noise, uint32_t octave, uint64_t stream,
                               const fwl_samples *samples, fwl_lattice_line lines[2]) {
    const bool skewed = noise->basis == FWL_BASIS_SIMPLEX;
    for (uint32_t n = 0; n < 2; n++) {
        fwl_lattice_line *line = &lines[n];
        line->x = n == 0 || skewed ? &samples->x : &samples->y;
        line->y = skewed ? &samples->y : NULL;
        line->frequency = noise->octaves[octave].lines[n];
        line->stream = fwl_hash(stream, 2 * octave + n);
        line->key_step = n == 0 ? FWL_COLUMN_KEY_STEP : FWL_ROW_KEY_STEP;
        line->key_spacing = n == 0 && noise->basis == FWL_BASIS_VALUE ? 2 : 1;
    }
}

/// The job has anchors if the kernel can locate the samples.
static fwl_octave_job start_octave(const fwl_noise_tools *tools, const fwl_noise *noise,
                                   uint32_t octave, uint64_t stream, const fwl_samples *samples,
                                   fwl_lattice_line lines[2]) {
    const bool folded = noise->fractal != FWL_FRACTAL_FBM;
    lay_lattice(noise, octave, stream, samples, lines);
    fwl_anchor_line(&lines[0]);
    fwl_anchor_line(&lines[1]);
    const bool anchored = lines[0].anchored && lines[1].anchored && lines[0].frequency.shift == 0;
    return (fwl_octave_job){
        .tables = tools->tables,
        .x = &tools->scratch->axes[0],
        .y = &tools->scratch->axes[1],
        .anchors = {anchored ? &lines[0].anchor : NULL, anchored ? &lines[1].anchor : NULL},
        .amplitude = folded ? 1 : noise->octaves[octave].amplitude,
        .is_first = folded || octave == 0};
}

static void locate_grid(const fwl_noise_tools *tools, const fwl_lattice_line lines[2],
                        const fwl_samples *grid) {
    const fwl_kernels *kernels = tools->kernels;
    fwl_axis *axes = tools->scratch->axes;
    fwl_locate_samples(kernels, &lines[0], 0, grid->stride, &axes[0]);
    fwl_locate_samples(kernels, &lines[1], 0, fwl_round_up(grid->rows, kernels->lanes), &axes[1]);
}

/// For unfolded noise.
static void add_to_few_points(const fwl_noise_tools *tools, const fwl_noise *noise, uint64_t stream,
                              uint32_t first, uint32_t end, const fwl_samples *samples,
                              float *sums) {
    fwl_noise_scratch *scratch = tools->scratch;
    fwl_axis *axes = scratch->axes;
    float *amplitudes = scratch->ridge_masks;
    const uint32_t points = samples->columns;
    uint32_t slot = 0;
    for (uint32_t octave = first; octave < end; octave++) {
        fwl_lattice_line lines[2];
        lay_lattice(noise, octave, stream, samples, lines);
        for (uint32_t i = 0; i < points; i++, slot++) {
            fwl_locate_sample(&lines[0], i, &axes[0], slot);
            fwl_locate_sample(&lines[1], i, &axes[1], slot);
            amplitudes[slot] = noise->octaves[octave].amplitude;
        }
    }
    const uint32_t used = slot;
    for (; slot & (tools->kernels->lanes - 1); slot++) {
        axes[0].t[slot] = axes[1].t[slot] = amplitudes[slot] = 0;
    }
    const fwl_octave_job job = {.tables = tools->tables,
                                .x = &axes[0],
                                .y = &axes[1],
                                .amplitudes = amplitudes,
                                .is_first = true};
    tools->kernels->noise_points[noise->basis](&job, slot, scratch->octave);
    float totals[FEW_POINTS] = {0};
    for (uint32_t i = 0; i < points; i++) {
        totals[i] = first == 0 ? 0 : sums[i];
        for (slot = i; slot < used; slot += points) {
            totals[i] += scratch->octave[slot];
        }
    }
    tools->kernels->fill(totals[points - 1], samples->stride, sums);
    for (uint32_t i = 0; i + 1 < points; i++) {
        sums[i] = totals[i];
    }
}

static void add_to_points(const fwl_noise_tools *tools, fwl_basis basis,
                          const fwl_lattice_line lines[2], fwl_octave_job *job, uint32_t total,
                          float *sums) {
    const fwl_kernels *kernels = tools->kernels;
    if (job->anchors[0]) {
        kernels->noise_points[basis](job, total, sums);
        return;
    }
    for (uint32_t first = 0; first < total; first += FWL_STRIP) {
        const uint32_t count = fwl_min_u32(FWL_STRIP, total - first);
        fwl_locate_samples(kernels, &lines[0], first, count, &tools->scratch->axes[0]);
        fwl_locate_samples(kernels, &lines[1], first, count, &tools->scratch->axes[1]);
        kernels->noise_points[basis](job, count, sums + first);
    }
}

/// The offsets of samples that share their z.
static const int32_t NO_OFFSETS[FWL_STRIP] = {0};

static fwl_octave_job start_octave_3d(const fwl_noise_tools *tools, const fwl_noise *noise,
                                      uint32_t octave, uint64_t stream, const fwl_samples *samples,
                                      const fwl_coordinates *z, fwl_lattice_line lines[3]) {
    FWL_ASSERT(noise->basis != FWL_BASIS_SIMPLEX);
    fwl_octave_job job = start_octave(tools, noise, octave, stream, samples, lines);
    job.z = &tools->scratch->axes[2];
    lines[2] = (fwl_lattice_line){.x = z,
                                  .frequency = noise->octaves[octave].lines[0],
                                  .stream = fwl_hash(stream, FIRST_Z_STREAM + octave),
                                  .key_step = FWL_SLICE_KEY_STEP,
                                  .key_spacing = 1};
    fwl_anchor_line(&lines[2]);
    return job;
}

/// Perlin noise takes this way only at points.
static void add_octave_3d(const fwl_noise_tools *tools, const fwl_noise *noise, uint32_t octave,
                          uint64_t stream, const fwl_samples *samples, uint32_t parts,
                          float *sums) {
    const fwl_kernels *kernels = tools->kernels;
    fwl_axis *axes = tools->scratch->axes;
    const fwl_coordinates slice = {.base = samples->z, .offsets = NO_OFFSETS};
    fwl_lattice_line lines[3];
    fwl_octave_job job = start_octave_3d(tools, noise, octave, stream, samples,
                                         samples->pushed_z ? samples->pushed_z : &slice, lines);
    job.parts = parts;
    job.is_first &= parts == FWL_BOTH_PARTS;
    if (samples->is_grid) {
        locate_grid(tools, lines, samples);
        fwl_locate_samples(kernels, &lines[2], 0, samples->stride, &axes[2]);
        kernels->noise_3d(noise->basis, &job, samples->stride, samples->rows, sums);
        return;
    }
    for (uint32_t first = 0; first < samples->stride; first += FWL_STRIP) {
        const uint32_t count = fwl_min_u32(FWL_STRIP, samples->stride - first);
        for (size_t n = 0; n < (samples->pushed_z || first == 0 ? 3 : 2); n++) {
            fwl_locate_samples(kernels, &lines[n], first, count, &axes[n]);
        }
        kernels->noise_3d(noise->basis, &job, count, 0, sums + first);
    }
}

/// The box's octaves are those from `first`.
static void sum_box_octaves(const fwl_noise_tools *tools, const fwl_noise *noise, uint64_t stream,
                            uint32_t first, const fwl_samples *grid, const fwl_coordinates *z,
                            const fwl_box_job *box) {
    const fwl_kernels *kernels = tools->kernels;
    for (uint32_t n = 0; n < box->octave_count; n++) {
        fwl_lattice_line lines[3];
        const fwl_octave_job job = start_octave_3d(tools, noise, first + n, stream, grid, z, lines);
        locate_grid(tools, lines, grid);
        fwl_locate_samples(kernels, &lines[2], 0, fwl_round_up(box->slices, kernels->lanes),
                           &tools->scratch->axes[2]);
        kernels->lay_box_octave(&job, box, &box->scratch->octaves[n]);
    }
    kernels->sum_box(box);
}

/// Writes the sum of a group of octaves of 3D Perlin noise.
static void sum_group(const fwl_noise_tools *tools, const fwl_noise *noise, uint64_t stream,
                      uint32_t first, uint32_t count, const fwl_samples *samples, float *sums) {
    if (samples->is_grid) {
        const fwl_box_target target = {.values = sums, .row_stride = samples->stride};
        sum_box_octaves(tools, noise, stream, first, samples,
                        &(fwl_coordinates){.base = samples->z, .offsets = NO_OFFSETS},
                        &(fwl_box_job){&tools->scratch->box, count, samples->stride, samples->rows,
                                       1, sums, &target});
        return;
    }
    tools->kernels->fill(0, samples->stride, sums);
    for (uint32_t part = FWL_CONSTANT_PART; part <= FWL_VARYING_PART; part++) {
        for (uint32_t octave = first + count; octave-- > first;) {
            add_octave_3d(tools, noise, octave, stream, samples, part, sums);
        }
    }
}

static void add_groups(const fwl_noise_tools *tools, const fwl_noise *noise, uint64_t stream,
                       uint32_t first, uint32_t end, const fwl_samples *samples, float *sums) {
    float *group = tools->scratch->octave;
    for (; first < end; first += FWL_OCTAVE_GROUP) {
        sum_group(tools, noise, stream, first, fwl_min_u32(FWL_OCTAVE_GROUP, end - first), samples,
                  first == 0 ? sums : group);
        for (size_t i = 0, count = first == 0 ? 0 : fwl_value_count(samples); i < count; i++) {
            sums[i] += group[i];
        }
    }
}

static bool is_perlin_3d(const fwl_noise *noise) {
    return noise->dimensions == 3 && noise->basis == FWL_BASIS_PERLIN;
}

static void add_octave(const fwl_noise_tools *tools, const fwl_noise *noise, uint32_t octave,
                       uint64_t stream, const fwl_samples *samples, float *sums) {
    const fwl_kernels *kernels = tools->kernels;
    fwl_lattice_line lines[2];
    fwl_octave_job job = start_octave(tools, noise, octave, stream, samples, lines);
    if (!samples->is_grid) {
        add_to_points(tools, noise->basis, lines, &job, samples->stride, sums);
    } else if (noise->basis != FWL_BASIS_SIMPLEX) {
        if (noise->basis != FWL_BASIS_PERLIN || !job.anchors[0]) {
            locate_grid(tools, lines, samples);
        }
        kernels->noise_grid[noise->basis](&job, samples->stride, samples->rows, sums);
    } else if (job.anchors[0]) {
        kernels->noise_grid[noise->basis](&job, samples->stride, samples->rows, sums);
    } else {
        const fwl_samples points = fwl_list_samples(samples, &tools->scratch->points);
        add_octave(tools, noise, octave, stream, &points, sums);
    }
}

static void add_octaves_in_turn(const fwl_noise_tools *tools, const fwl_noise *noise,
                                uint64_t stream, uint32_t first, uint32_t end,
                                const fwl_samples *samples, float *sums) {
    const fwl_kernels *kernels = tools->kernels;
    fwl_noise_scratch *scratch = tools->scratch;
    const uint32_t count = fwl_value_count(samples);
    const bool folded = noise->fractal != FWL_FRACTAL_FBM;
    if (first == 0 && folded) {
        kernels->fill(0, count, sums);
        kernels->fill(1, count, scratch->ridge_masks);
    }
    for (uint32_t octave = first; octave < end; octave++) {
        const float amplitude = noise->octaves[octave].amplitude;
        float *values = folded ? scratch->octave : sums;
        if (noise->dimensions != 3) {
            add_octave(tools, noise, octave, stream, samples, values);
        } else if (is_perlin_3d(noise) && samples->is_grid) {
            FWL_ASSERT(folded);
            sum_group(tools, noise, stream, octave, 1, samples, values);
        } else {
            add_octave_3d(tools, noise, octave, stream, samples, FWL_BOTH_PARTS, values);
        }
        if (noise->fractal == FWL_FRACTAL_RIDGED) {
            kernels->add_ridged(scratch->octave, amplitude, count, scratch->ridge_masks, sums);
        } else if (folded) {
            kernels->add_billow(scratch->octave, amplitude, count, sums);
        }
    }
}

/// Adds octaves `first` up to `end`. Octave 0 starts the sum afresh.
static void sum_octaves(const fwl_noise_tools *tools, const fwl_noise *noise, uint64_t stream,
                        uint32_t first, uint32_t end, const fwl_samples *samples, float *sums) {
    const bool is_plain = noise->fractal == FWL_FRACTAL_FBM && first < end;
    if (is_plain && is_perlin_3d(noise) && first >= noise->bent_octaves) {
        add_groups(tools, noise, stream, first, end, samples, sums);
    } else if (is_plain && noise->dimensions != 3 && samples->rows == 1 &&
               samples->columns <= (samples->is_grid ? 1 : FEW_POINTS)) {
        add_to_few_points(tools, noise, stream, first, end, samples, sums);
    } else {
        add_octaves_in_turn(tools, noise, stream, first, end, samples, sums);
    }
}

/// Offsets are then from the middle sample, so that their reach says how compact the batch is.
static void push_samples(const fwl_kernels *kernels, const fwl_samples *samples,
                         const float *pushes, float amount, int32_t *offsets,
                         fwl_coordinates *coordinates) {
    const uint32_t middle = samples->rows / 2 * samples->stride + samples->columns / 2;
    const bool has_room = coordinates->reach + (uint32_t)amount < 1U << 29;
    const int32_t origin =
        has_room ? offsets[middle] + (int32_t)(fwl_clamp(pushes[middle], -1, 1) * amount) : 0;
    coordinates->base += origin;
    coordinates->reach =
        kernels->displace(pushes, amount, origin, fwl_value_count(samples), offsets);
}

fwl_samples fwl_warp_samples(const fwl_noise_tools *tools, const fwl_noise *warp, float amount,
                             uint64_t stream, const fwl_samples *samples, float *spare) {
    fwl_points_store *store = &tools->scratch->points;
    fwl_samples points = fwl_list_samples(samples, store);
    fwl_sum_noise(tools, warp, fwl_hash(stream, WARP_X_STREAM), samples, spare);
    push_samples(tools->kernels, samples, spare, amount, store->x_offsets, &points.x);
    fwl_sum_noise(tools, warp, fwl_hash(stream, WARP_Y_STREAM), samples, spare);
    push_samples(tools->kernels, samples, spare, amount, store->y_offsets, &points.y);
    return points;
}

static fwl_coordinates push_z(const fwl_noise_tools *tools, const fwl_noise *noise, uint64_t stream,
                              const fwl_samples *samples, float *spare) {
    int32_t *offsets = tools->scratch->z_offsets;
    fwl_coordinates z = {.base = samples->z, .offsets = offsets};
    memset(offsets, 0, fwl_value_count(samples) * sizeof *offsets);
    fwl_sum_noise(tools, noise->warp, fwl_hash(stream, WARP_Z_STREAM), samples, spare);
    push_samples(tools->kernels, samples, spare, noise->warp_amount, offsets, &z);
    return z;
}

void fwl_sum_noise(const fwl_noise_tools *tools, const fwl_noise *noise, uint64_t stream,
                   const fwl_samples *samples, float *values) {
    if (noise->warp) {
        const bool is_3d = noise->warp->dimensions == 3;
        const fwl_coordinates z =
            is_3d ? push_z(tools, noise, stream, samples, values) : (fwl_coordinates){0};
        fwl_samples bent =
            fwl_warp_samples(tools, noise->warp, noise->warp_amount, stream, samples, values);
        bent.pushed_z = is_3d ? &z : NULL;
        sum_octaves(tools, noise, stream, 0, noise->bent_octaves, &bent, values);
    }
    sum_octaves(tools, noise, stream, noise->bent_octaves, noise->octave_count, samples, values);
}

bool fwl_can_sum_box(const fwl_noise *noise) {
    return is_perlin_3d(noise) && noise->fractal == FWL_FRACTAL_FBM && !noise->warp &&
           noise->octave_count <= FWL_OCTAVE_GROUP;
}

void fwl_sum_noise_box(const fwl_noise_tools *tools, const fwl_noise *noise, uint64_t stream,
                       const fwl_samples *grid, const fwl_coordinates *z, uint32_t slices,
                       const fwl_box_target *target) {
    FWL_ASSERT(fwl_can_sum_box(noise) && grid->is_grid && slices <= FWL_BLOCK_SIDE);
    fwl_noise_scratch *scratch = tools->scratch;
    sum_box_octaves(tools, noise, stream, 0, grid, z,
                    &(fwl_box_job){&scratch->box, noise->octave_count, grid->stride, grid->rows,
                                   slices, scratch->octave, target});
}

bool fwl_is_shaped_already(const fwl_noise *noise) {
    // Its sums lie within 0.999 of 0, and none is -0.
    return is_perlin_3d(noise) && noise->fractal == FWL_FRACTAL_FBM && !noise->spread &&
           noise->low == -1 && noise->high == 1;
}

void fwl_shape_noise(const fwl_kernels *kernels, const fwl_noise *noise, uint32_t count,
                     float *values) {
    if (noise->spread) {
        kernels->spread_evenly(noise->spread, noise->low, noise->high, count, values);
    } else if (!fwl_is_shaped_already(noise)) {
        kernels->map_to_range(noise->low, noise->high, count, values);
    }
}

void fwl_sample_noise(const fwl_noise_tools *tools, const fwl_noise *noise, uint64_t stream,
                      const fwl_samples *samples, float *values) {
    fwl_sum_noise(tools, noise, stream, samples, values);
    fwl_shape_noise(tools->kernels, noise, fwl_value_count(samples), values);
}
