// Finds the surface of a ring, and the tiles on each side of it.
#include "render/ring/ring.h"

enum { BATCH = 256 };

/// Bits of the channel `tile_mask`.
enum { MASK_EAST = 4, MASK_SOUTH_EAST = 8, MASK_SOUTH_WEST = 32, MASK_WEST = 64 };

typedef struct surface_probe {
    ground_column *line;
    double x;
    double top; ///< The altitude of the highest tile of ground.
} surface_probe;

typedef struct batch {
    const render_map *map;
    const column_plan *plan;
    fwl_context *context;
    fwl_error *error;
    uint32_t count;
    surface_probe probes[BATCH];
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

/// How far a column's top slopes down towards a neighbour that is lower.
static double drop_towards(uint32_t mask, uint32_t side, uint32_t corner) {
    return mask & side ? 0 : mask & corner ? 1 : 2;
}

/// A tile with one bare side is a ramp, and one with two is a rounded peak.
static double cut_by_mask(uint32_t mask, double across) {
    if (mask == 0) {
        return 0;
    }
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
        set_point(work, i, floor(work->probes[i].x), 0);
    }
    bool ok = read_channel(work, work->map->channels.height);
    for (uint32_t i = 0; ok && i < work->count; i++) {
        surface_probe *each = &work->probes[i];
        each->top = ceil((double)work->values[i]) - 1;
        set_point(work, i, plan->is_tiled ? floor(each->x) : each->x, each->top);
    }
    ok = ok && read_channel(work, plan->is_tiled ? work->map->channels.tile_mask
                                                 : work->map->channels.height);
    for (uint32_t i = 0; ok && i < work->count; i++) {
        surface_probe *each = &work->probes[i];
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
        work->probes[i].line->biome = (uint16_t)work->values[i];
    }
    ok = ok && read_channel(work, work->map->channels.ground_tile);
    for (uint32_t i = 0; ok && i < work->count; i++) {
        work->probes[i].line->above = (uint16_t)work->values[i];
        set_point(work, i, floor(work->probes[i].x), work->probes[i].top);
    }
    ok = ok && read_channel(work, work->map->channels.ground_tile);
    for (uint32_t i = 0; ok && i < work->count; i++) {
        work->probes[i].line->skin = (uint16_t)work->values[i];
    }
    return ok;
}

fwl_status sample_columns(const render_map *map, const column_plan *plan, fwl_context *context,
                          ground_column *ground_columns, fwl_error *error) {
    batch work = {.map = map, .plan = plan, .context = context, .error = error};
    for (uint32_t first = 0; first < plan->count; first += BATCH) {
        work.count = plan->count - first < BATCH ? plan->count - first : BATCH;
        for (uint32_t i = 0; i < work.count; i++) {
            double x = plan->x + (plan->first + first + i) * plan->spacing;
            work.probes[i] = (surface_probe){.line = &ground_columns[first + i],
                                             .x = render_wrap(x, map->info.circumference)};
        }
        if (!read_surface(&work)) {
            return error->status;
        }
    }
    return FWL_OK;
}
