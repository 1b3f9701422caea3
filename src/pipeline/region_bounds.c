// Bounding each kind of source over a region.
#include "pipeline/region_bounds.h"

#include "pipeline/channels.h"

/// Along a region's side. Past this, a spline costs more than its bounds are likely to save.
enum { MOST_SPLINE_CELLS = 32 };

void fwl_open_bounds(fwl_bounds *bounds, fwl_context *context, fwl_region region) {
    FWL_ASSERT(region.west < region.east && region.south < region.north);
    bounds->sampler = &context->sampler;
    bounds->region = region;
    memset(bounds->is_known, 0, context->world->recipe->scope.fields.count);
}

fwl_interval fwl_bound_field(fwl_bounds *bounds, uint32_t field) {
    if (!bounds->is_known[field]) {
        const fwl_recipe *recipe = bounds->sampler->world->recipe;
        const fwl_interval own = fwl_bound_source(bounds, &recipe->fields[field].source);
        const fwl_interval anywhere = recipe->field_ranges[field];
        bounds->fields[field] =
            (fwl_interval){fwl_max(own.low, anywhere.low), fwl_min(own.high, anywhere.high)};
        bounds->is_known[field] = true;
    }
    return bounds->fields[field];
}

fwl_interval fwl_bound_source(fwl_bounds *bounds, const fwl_source *source) {
    const fwl_frame *frame = &bounds->sampler->frame;
    const fwl_noise_tools tools = fwl_tools_of(frame);
    switch (source->kind) {
    case FWL_FROM_TAPE:
        return fwl_bound_rule(bounds, &source->tape, FWL_LIMIT);
    case FWL_FROM_NOISE:
        return fwl_bound_noise(&tools, source->noise,
                               fwl_hash(frame->world->stream, source->stream), bounds->region);
    case FWL_FROM_INPUT:
        return fwl_bound_input(frame->world, source->input, bounds->region);
    case FWL_FROM_SHAPES:
        return fwl_bound_shapes(frame, source, bounds->region);
    case FWL_FROM_PRIMITIVE:
        return fwl_bound_primitive(source->primitive, bounds->region);
    case FWL_FROM_LAYER:
        return source->layer->bound(bounds);
    default:
        return FWL_ANYTHING;
    }
}

fwl_interval fwl_bound_rule(fwl_bounds *bounds, const fwl_tape *rule, double ceiling) {
    for (const fwl_step *step = rule->steps; step < rule->steps + rule->count; step++) {
        if (step->kind == FWL_STEP_FIELD) {
            fwl_bound_field(bounds, step->index);
        }
    }
    const fwl_region region = bounds->region;
    const fwl_known known = {bounds->sampler->world->traits,
                             bounds->fields,
                             {(double)region.west, (double)(region.east - 1)},
                             {(double)region.south, (double)(region.north - 1)}};
    return fwl_bound_tape_given(rule, &known, FWL_CHANNEL_HEIGHT,
                                (fwl_interval){-FWL_LIMIT, ceiling});
}

bool fwl_fields_allow(fwl_sampler *sampler, const fwl_tape *rule, uint32_t index, int64_t x,
                      int64_t y) {
    for (uint32_t n = 0; n < rule->count; n++) {
        const fwl_step *step = &rule->steps[n];
        if (step->kind == FWL_STEP_FIELD) {
            const float value = fwl_field_values(&sampler->frame, step->index)[index];
            sampler->frame.extents[step->index] = (fwl_interval){value, value};
        }
    }
    const fwl_known known = {sampler->world->traits,
                             sampler->frame.extents,
                             {(double)x, (double)x},
                             {(double)y, (double)y}};
    return rule->count == 0 || !fwl_is_never(fwl_bound_tape(rule, &known));
}

/// The part of a cell from `first` to `last` is a Bézier curve, which lies among its three control
/// points. Gives the weights of the cell's three nodes in each of those.
static void weigh_controls(int64_t spacing, int64_t cell, int64_t first, int64_t last,
                           double weights[3][3]) {
    const double ends[] = {fwl_max((double)(first - cell * spacing) / (double)spacing, -0.5),
                           fwl_min((double)(last - cell * spacing) / (double)spacing, 0.5)};
    for (size_t n = 0; n < 3; n++) {
        const double s = ends[n / 2];
        const double t = ends[n > 0];
        weights[n][0] = (0.5 - s) * (0.5 - t) / 2;
        weights[n][1] = 0.75 - s * t;
        weights[n][2] = (0.5 + s) * (0.5 + t) / 2;
    }
}

static fwl_interval bound_spline_cell(fwl_spline_cell cell, const double *factors,
                                      double across[3][3], double up[3][3]) {
    double rows[3][3] = {{0}};
    double largest = 0;
    for (size_t n = 0; n < 9; n++) {
        const float *parts = cell.nodes[n / 3 * cell.stride + n % 3].parts;
        double sum = 0;
        for (size_t part = 0; part < FWL_SPLINE_PARTS; part++) {
            sum += parts[part] * factors[part];
            largest = fwl_max(largest, fabs(parts[part] * factors[part]));
        }
        for (size_t i = 0; i < 3; i++) {
            rows[n / 3][i] += across[i][n % 3] * sum;
        }
    }
    const double rounding = largest * 0x1p-17;
    fwl_interval all = FWL_NOTHING;
    for (size_t n = 0; n < 9; n++) {
        const double *weights = up[n / 3];
        const double control =
            weights[0] * rows[0][n % 3] + weights[1] * rows[1][n % 3] + weights[2] * rows[2][n % 3];
        all = fwl_hull(all, (fwl_interval){control - rounding, control + rounding});
    }
    return all;
}

fwl_interval fwl_bound_spline(const fwl_spline *spline, fwl_region region,
                              const double factors[FWL_SPLINE_PARTS]) {
    const int64_t spacing = spline->spacing;
    if (fwl_longer_side(region) * FWL_UNIT > MOST_SPLINE_CELLS * spacing) {
        return FWL_ANYTHING;
    }
    const int64_t west = region.west * FWL_UNIT;
    const int64_t south = region.south * FWL_UNIT;
    const int64_t east = (region.east - 1) * FWL_UNIT;
    const int64_t north = (region.north - 1) * FWL_UNIT;
    const int64_t half = spacing / 2;
    fwl_interval all = FWL_NOTHING;
    for (int64_t y = fwl_floor_divide(south + half, spacing); y * spacing <= north + half; y++) {
        double up[3][3];
        weigh_controls(spacing, y, south, north, up);
        for (int64_t x = fwl_floor_divide(west + half, spacing); x * spacing <= east + half; x++) {
            double across[3][3];
            weigh_controls(spacing, x, west, east, across);
            all = fwl_hull(
                all, bound_spline_cell(spline->in_tile(spline->user, x, y), factors, across, up));
        }
    }
    return all;
}

double fwl_ceiling_before(fwl_context *context, const fwl_layer *layer, fwl_region region) {
    const fwl_recipe *recipe = context->world->recipe;
    uint32_t end = fwl_layer_index(recipe, layer);
    while (!recipe->layers[end - 1]->steps[FWL_HEIGHTS]) {
        end--;
    }
    const fwl_layer *last = recipe->layers[end - 1];
    const double ceiling = last->ceiling ? last->ceiling(context, region) : FWL_LIMIT;
    // Steps work in floats, and many from the sea's level.
    return fwl_min(ceiling + (fabs(ceiling) + fabs(recipe->info.sea_level)) * 0x1p-18, FWL_LIMIT);
}
