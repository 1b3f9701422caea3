// Finds the surface and the layers under it, with a few probes however deep the ground is.

#include "render/ring/ring.h"

enum { BATCH = 256 };

/// Bits of the channel `tile_mask`.
enum { MASK_EAST = 4, MASK_SOUTH_EAST = 8, MASK_SOUTH_WEST = 32, MASK_WEST = 64 };

/// The search for the end of a column's last layer. Depths are in steps of the resolution.
typedef struct layer_search {
    ground_column *line;
    double x;
    double top;    ///< The altitude of the highest tile of ground.
    double inside; ///< The deepest probe in the layer.
    double past;   ///< The shallowest under it, or INFINITY.
    double deepest;
    double stride;
    double probe;
    uint16_t tile_past;
} layer_search;

typedef struct batch {
    const render_map *map;
    const column_plan *plan;
    fwl_context *context;
    fwl_error *error;
    uint32_t count;
    layer_search searches[BATCH];
    double xy[BATCH][2];
    float values[BATCH];
} batch;

static void set_point(batch *work, uint32_t index, double x, double y) {
    work->xy[index][0] = x;
    work->xy[index][1] = fmin(fmax(y, -FWL_MAX_COORDINATE), FWL_MAX_COORDINATE);
}

static bool read_channel(batch *work, uint32_t channel) {
    fwl_points points = {.size = sizeof points, .count = work->count, .xy = &work->xy[0][0]};
    fwl_output output = float_output(channel, work->values, BATCH);
    return fwl_fill_points(work->context, &points, &output, 1, work->error) == FWL_OK;
}

// ---- The surface --------------------------------------------------------------------------------

/// How far a column's top slopes down towards a neighbour that is lower.
static double drop_towards(uint32_t mask, uint32_t side, uint32_t corner) {
    return mask & side ? 0 : mask & corner ? 1 : 2;
}

/// A tile with one bare side is a ramp, and one with two is a rounded peak.
static double cut_by_mask(uint32_t mask, double across) {
    double west = drop_towards(mask, MASK_WEST, MASK_SOUTH_WEST);
    double east = drop_towards(mask, MASK_EAST, MASK_SOUTH_EAST);
    if (west > 0 && east > 0) {
        double off_middle = 2 * across - 1;
        return (off_middle < 0 ? west : east) * off_middle * off_middle;
    }
    return west * (1 - across) + east * across;
}

static bool read_surface(batch *work) {
    const column_plan *plan = work->plan;
    for (uint32_t i = 0; i < work->count; i++) {
        set_point(work, i, floor(work->searches[i].x), 0);
    }
    bool ok = read_channel(work, work->map->channels.height);
    for (uint32_t i = 0; ok && i < work->count; i++) {
        layer_search *each = &work->searches[i];
        each->top = ceil((double)work->values[i]) - 1;
        set_point(work, i, plan->is_tiled ? floor(each->x) : each->x, each->top);
    }
    ok = ok && read_channel(work, plan->is_tiled ? work->map->channels.tile_mask
                                                 : work->map->channels.height);
    for (uint32_t i = 0; ok && i < work->count; i++) {
        layer_search *each = &work->searches[i];
        each->line->surface = work->values[i];
        if (plan->is_tiled) {
            double start = floor(each->x);
            double across = (each->x - start) / fmin(1, work->map->info.circumference - start);
            each->line->surface =
                (float)(each->top + 1 - cut_by_mask((uint32_t)work->values[i], across));
        }
        set_point(work, i, floor(each->x), each->top + 1);
    }
    ok = ok && read_channel(work, work->map->channels.biome);
    for (uint32_t i = 0; ok && i < work->count; i++) {
        work->searches[i].line->biome = (uint16_t)work->values[i];
    }
    ok = ok && read_channel(work, work->map->channels.ground_tile);
    for (uint32_t i = 0; ok && i < work->count; i++) {
        work->searches[i].line->above = (uint16_t)work->values[i];
    }
    return ok;
}

// ---- The layers ---------------------------------------------------------------------------------

static void start_search(const column_plan *plan, layer_search *each) {
    const double exact_limit = 0x1p50;
    double surface = each->line->surface;
    each->line->layer_count = 0;
    each->probe = fmin(fmax(0, floor((surface - plan->high) / plan->resolution)), exact_limit);
    each->deepest = fmin(ceil((surface - plan->low) / plan->resolution), exact_limit);
    each->inside = each->probe - 1;
    each->past = INFINITY;
}

/// Strides down, faster and faster, until the tile changes, and then halves the gap.
/// @return Whether there is more to probe.
static bool take_probe(const column_plan *plan, layer_search *each, uint16_t tile) {
    ground_column *line = each->line;
    if (line->layer_count > 0 && tile == line->tiles[line->layer_count - 1]) {
        each->inside = each->probe;
        each->stride = fmin(2 * each->stride, plan->longest_stride);
    } else {
        each->past = each->probe;
        each->tile_past = tile;
    }
    if (each->past == each->inside + 1) {
        if (line->layer_count > 0) {
            line->ends[line->layer_count - 1] = (float)(each->past * plan->resolution);
        }
        line->tiles[line->layer_count++] = each->tile_past;
        each->inside = each->past;
        each->past = INFINITY;
        each->stride = 1;
    }
    each->probe = isinf(each->past) ? fmin(each->inside + each->stride, each->deepest)
                                    : floor((each->inside + each->past) / 2);
    return each->inside < each->deepest && line->layer_count < MOST_LAYERS;
}

static bool read_layers(batch *work) {
    const column_plan *plan = work->plan;
    for (uint32_t i = 0; i < work->count; i++) {
        start_search(plan, &work->searches[i]);
    }
    while (work->count > 0) {
        for (uint32_t i = 0; i < work->count; i++) {
            const layer_search *each = &work->searches[i];
            set_point(work, i, floor(each->x), each->top - each->probe * plan->resolution);
        }
        if (!read_channel(work, work->map->channels.ground_tile)) {
            return false;
        }
        uint32_t unfinished = 0;
        for (uint32_t i = 0; i < work->count; i++) {
            if (take_probe(plan, &work->searches[i], (uint16_t)work->values[i])) {
                work->searches[unfinished++] = work->searches[i];
            }
        }
        work->count = unfinished;
    }
    return true;
}

fwl_status sample_columns(const render_map *map, const column_plan *plan, fwl_context *context,
                          ground_column *ground_columns, fwl_error *error) {
    batch work = {.map = map, .plan = plan, .context = context, .error = error};
    for (uint32_t first = 0; first < plan->count; first += BATCH) {
        work.count = plan->count - first < BATCH ? plan->count - first : BATCH;
        for (uint32_t i = 0; i < work.count; i++) {
            double x = plan->x + (plan->first + first + i) * plan->spacing;
            work.searches[i] = (layer_search){.line = &ground_columns[first + i],
                                              .x = render_wrap(x, map->info.circumference)};
        }
        if (!read_surface(&work) || !read_layers(&work)) {
            return error->status;
        }
    }
    return FWL_OK;
}
