// Sampling the world at a grid's vertices, and deriving what a mesh shows there.
#include "mesh/mesher.h"

enum { MOST_OUTPUTS = 7 + 2 * FWL_MESH_SPLATS, WHOLE_SHARE = 255 };

/// In steps, how far water lies under dry ground: beside water, and elsewhere.
#define UNDER_SHORE (1.0 / 256)
#define UNDER_LAND 0.25

/// In steps. The vertices this near to any line are joined by the lattice's edges.
#define RIBBON_RADIUS 0.75
/// In steps. A narrower river is a pixel or two wide where a planner shows it.
#define LEAST_RIBBON_WIDTH (1.0 / 3)
/// How steeply a ribbon's water rises from the ground towards its middle.
#define RIBBON_SLOPE 0.125

static bool has_ribbons(const fwl_mesher *mesher) {
    return mesher->river_spacing > 0 && !(mesher->options.flags & FWL_MESH_EXACT);
}

static fwl_status fill_samples(const fwl_meshing *job, const fwl_grid *grid,
                               fwl_mesh_sample *samples, bool has_weights) {
    const fwl_mesher *mesher = job->mesher;
    fwl_output outputs[MOST_OUTPUTS] = {{.channel = mesher->height, .data = &samples->height},
                                        {.channel = mesher->water, .data = &samples->depth}};
    uint32_t count = 2;
    if (mesher->river_spacing > 0) {
        outputs[count++] = (fwl_output){.channel = mesher->flow, .data = &samples->flow};
    }
    if (has_ribbons(mesher)) {
        outputs[count++] =
            (fwl_output){.channel = mesher->river_distance, .data = &samples->river_distance};
        outputs[count++] =
            (fwl_output){.channel = mesher->river_width, .data = &samples->river_width};
    }
    if (has_weights && mesher->paints_roads) {
        outputs[count++] =
            (fwl_output){.channel = mesher->road_distance, .data = &samples->road_distance};
    }
    if (has_weights && mesher->first_overlay < mesher->info.weight_count) {
        outputs[count++] =
            (fwl_output){.channel = mesher->biome, .type = FWL_TYPE_U16, .data = &samples->biome};
    }
    for (size_t n = 0; n < FWL_MESH_SPLATS && has_weights; n++) {
        outputs[count++] =
            (fwl_output){.channel = mesher->weights[n], .data = &samples->weights[n]};
        outputs[count++] = (fwl_output){
            .channel = mesher->entries[n], .type = FWL_TYPE_U16, .data = &samples->entries[n]};
    }
    for (uint32_t n = 0; n < count; n++) {
        outputs[n].size = sizeof *outputs;
        outputs[n].sample_stride = sizeof *samples;
        outputs[n].capacity = (uint64_t)grid->columns * grid->rows * sizeof *samples;
    }
    return fwl_fill_grid(job->context, grid, outputs, count, job->error);
}

static void find_normal(fwl_mesh_sample *sample, ptrdiff_t stride, double step) {
    const double east = (double)sample[-1].height - sample[1].height;
    const double north = (double)sample[-stride].height - sample[stride].height;
    const double per_length = 1 / sqrt(east * east + north * north + 4 * step * step);
    sample->normal[0] = (float)(east * per_length);
    sample->normal[1] = (float)(north * per_length);
    sample->normal[2] = (float)(2 * step * per_length);
}

/// A river that passes between vertices would show as separate pools. So it becomes a ribbon that
/// lies on the ground, or is left out. Beside a ribbon, the depth is less than 0.
static void widen_river(fwl_mesh_sample *sample, double step) {
    const double width = sample->river_width;
    const bool is_still_water = sample->depth > 0 && sample->flow == 0;
    if (width == 0 || width >= 2 * RIBBON_RADIUS * step || is_still_water) {
        return;
    }
    const double depth = RIBBON_SLOPE * (RIBBON_RADIUS * step - width / 2 - sample->river_distance);
    sample->depth = width < LEAST_RIBBON_WIDTH * step ? 0
                    : sample->depth > 0               ? (float)fwl_max(sample->depth, depth)
                                                      : (float)depth;
}

/// A dry vertex takes the height of the water beside it, so that the surface runs on into the bank.
static float find_water(const fwl_mesh_sample *sample, ptrdiff_t stride, double step) {
    if (sample->depth > 0) {
        return sample->height + sample->depth;
    }
    double highest = -DBL_MAX;
    for (ptrdiff_t n = 0; n < 9; n++) {
        const fwl_mesh_sample *near = sample + (n / 3 - 1) * stride + n % 3 - 1;
        highest = near->depth > 0 ? fwl_max(highest, near->height + near->depth) : highest;
    }
    const double under = fwl_clamp(-sample->depth, UNDER_SHORE * step, UNDER_LAND * step);
    return (float)(highest > -DBL_MAX ? fwl_min(highest, sample->height - under)
                                      : sample->height - UNDER_LAND * step);
}

/// An overlay covers the biomes under it. The heaviest takes what rounding leaves.
static void share_out(const fwl_mesher *mesher, fwl_mesh_sample *sample) {
    if (sample->biome >= mesher->first_overlay) {
        sample->entries[0] = sample->biome;
        sample->weights[1] = sample->weights[2] = sample->weights[3] = 0;
    }
    const float *weights = sample->weights;
    const float per_weight = WHOLE_SHARE / (weights[0] + weights[1] + weights[2] + weights[3]);
    uint32_t left = WHOLE_SHARE;
    for (size_t n = FWL_MESH_SPLATS; n-- > 0;) {
        sample->shares[n] = (uint8_t)(n > 0 ? (uint32_t)(weights[n] * per_weight + 0.5F) : left);
        left -= sample->shares[n];
    }
}

/// Biomes' weights are cubed, as on maps: heights need a wide blend, but colours would turn to mud.
static void mix_color(const fwl_mesher *mesher, fwl_mesh_sample *sample, double step) {
    uint32_t sums[3] = {0}; // 255 to the fourth fits.
    uint32_t total = 0;
    for (size_t n = 0; n < FWL_MESH_SPLATS; n++) {
        const uint32_t share = sample->shares[n];
        const uint32_t weight =
            mesher->info.weight_kind == FWL_KIND_BIOME ? share * share * share : share;
        total += weight;
        for (size_t part = 0; part < 3; part++) {
            sums[part] += weight * (mesher->colors[sample->entries[n]] >> (16 - 8 * part) & 0xFF);
        }
    }
    const bool is_road = mesher->paints_roads && sample->road_distance <= fwl_min(step, 16) / 2;
    for (size_t part = 0; part < 3; part++) {
        sample->color[part] = (uint8_t)(is_road ? mesher->road_color >> (16 - 8 * part)
                                                : (sums[part] + total / 2) / total);
    }
}

fwl_status fwl_sample_mesh_grid(fwl_meshing *job, fwl_mesh_grid *grid) {
    const fwl_mesher_options *options = &job->mesher->options;
    const fwl_chunk *chunk = job->chunk;
    const fwl_mesh *mesh = job->mesh;
    const int32_t scale = 1 << grid->shift;
    const fwl_grid wide = {.size = sizeof wide,
                           .flags = options->flags & FWL_MESH_EXACT ? 0 : FWL_GRID_APPROXIMATE,
                           .x = options->origin[0],
                           .y = options->origin[1],
                           .step = chunk->step * scale,
                           .columns = (chunk->columns >> grid->shift) + 3,
                           .rows = (chunk->rows >> grid->shift) + 3,
                           .first_column = chunk->first_column / scale - 1,
                           .first_row = chunk->first_row / scale - 1};
    const bool has_weights =
        grid->shift ? mesh->parent_weights || mesh->parent_colors : mesh->weights || mesh->colors;
    if (!fwl_poll_now(&job->monitor, 0.4 * grid->shift)) {
        return fwl_fail_cancelled(job->error);
    }
    FWL_TRY(fill_samples(job, &wide, grid->samples, has_weights));
    grid->stride = wide.columns;
    for (size_t n = 0; n < grid->stride * wide.rows && has_ribbons(job->mesher); n++) {
        widen_river(&grid->samples[n], wide.step);
    }
    for (uint32_t row = 0; row < wide.rows - 2; row++) {
        for (uint32_t column = 0; column < wide.columns - 2; column++) {
            fwl_mesh_sample *sample = fwl_grid_sample(grid, column, row);
            find_normal(sample, (ptrdiff_t)grid->stride, wide.step);
            sample->water = find_water(sample, (ptrdiff_t)grid->stride, wide.step);
            if (has_weights) {
                share_out(job->mesher, sample);
                mix_color(job->mesher, sample, wide.step);
            }
        }
    }
    return FWL_OK;
}
