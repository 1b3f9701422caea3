// A lake is a stretch of valley that is deepened, as by ice, so it needs no dam. Its water has the
// level of its lowest node, and its shore is a contour of the ground as that was.
#include "layers/rivers/lakes.h"

#include "base/rng.h"

enum { FEWEST_FLOODED = 4, OUTLETS_TRIED = 6 };

/// In spacings, the most that a valley is deepened.
#define MOST_DEEPENING 0.18
/// An outlet drains this many times as much as a source, and lies this many banks above the sea.
#define LEAST_OUTLET_FLOW 2
#define LOWEST_OUTLET 3

typedef struct flooding {
    fwl_node nodes[FWL_MAX_LAKE_NODES * FWL_NEIGHBOURS + 1]; ///< The flooded, then their donors.
    uint32_t count;
    float shore; ///< The contour's height.
} flooding;

/// A deep basin in a plain would look like a quarry, so the depth suits the relief nearby.
static float highest_shore(const fwl_stream_window *window, fwl_node lowest) {
    const fwl_river_plan *plan = window->nodes->plan;
    const double height = fwl_stream_at(window, lowest)->height;
    double relief = 0;
    for (uint32_t direction = 0; direction < FWL_NEIGHBOURS; direction++) {
        const double rise =
            fwl_stream_at(window, fwl_neighbour(lowest, direction))->height - height;
        relief += fwl_max(rise, 0) / FWL_NEIGHBOURS;
    }
    return (float)(height + fwl_min(1.5 * relief + plan->bank, MOST_DEEPENING * plan->spacing));
}

/// Floods upstream from a node, lowest first, until the water would leave `bounds`.
static void flood_upstream(const fwl_stream_window *window, fwl_node lowest, fwl_region bounds,
                           uint32_t most, flooding *lake) {
    const float highest = highest_shore(window, lowest);
    lake->nodes[0] = lowest;
    lake->count = 0;
    for (uint32_t end = 1; lake->count < end;) {
        fwl_node *next = &lake->nodes[lake->count];
        for (fwl_node *other = next + 1; other < lake->nodes + end; other++) {
            if (fwl_stream_at(window, *other)->height < fwl_stream_at(window, *next)->height) {
                const fwl_node lower = *other;
                *other = *next;
                *next = lower;
            }
        }
        lake->shore = (float)fwl_min(fwl_stream_at(window, *next)->height, highest);
        if (lake->count == most || fwl_stream_at(window, *next)->height > highest ||
            !fwl_region_holds(bounds, next->column, next->row)) {
            return;
        }
        lake->count++;
        for (uint32_t direction = 0; direction < FWL_NEIGHBOURS; direction++) {
            if (fwl_drains_from(window, *next, direction)) {
                lake->nodes[end++] = fwl_neighbour(*next, direction);
            }
        }
    }
}

static void fill_lake(const fwl_stream_window *window, const flooding *lake, float level) {
    for (uint32_t n = 0; n < lake->count; n++) {
        fwl_drain *drain = fwl_patch_drain(window, lake->nodes[n]);
        if (drain && drain->role == FWL_IN_VALLEY) {
            drain->role = FWL_IN_LAKE;
            drain->ground = level;
            drain->land = lake->shore;
        }
    }
}

void fwl_flood_basin(const fwl_stream_window *window, fwl_node bottom) {
    flooding lake;
    flood_upstream(window, bottom, fwl_grow_region(window->indices, -1),
                   window->nodes->plan->lake_nodes, &lake);
    fill_lake(window, &lake, fwl_stream_at(window, bottom)->height);
}

/// Larger rivers are likelier. @return false if `bounds` has no river.
static bool draw_outlet(const fwl_stream_window *window, fwl_region bounds, fwl_rng *rng,
                        fwl_node *outlet) {
    const fwl_river_plan *plan = window->nodes->plan;
    double best = 0;
    for (fwl_node node = {0, bounds.south}; node.row < bounds.north; node.row++) {
        for (node.column = bounds.west; node.column < bounds.east; node.column++) {
            const double flow = fwl_nodes_drained(window, node);
            if (flow >= LEAST_OUTLET_FLOW * plan->flow.low &&
                fwl_patch_drain(window, node)->ground > LOWEST_OUTLET * plan->bank) {
                const double score = sqrt(sqrt(flow)) * fwl_random(rng, 0, 1);
                *outlet = score > best ? node : *outlet;
                best = fwl_max(best, score);
            }
        }
    }
    return best > 0;
}

/// Whether the lake keeps clear of closed ones, of the sea, and of the channels that were cut to
/// it.
static bool is_in_open_valley(const fwl_stream_window *window, const flooding *lake) {
    for (uint32_t n = 0; n < lake->count * FWL_NEIGHBOURS; n++) {
        const fwl_node beside = fwl_neighbour(lake->nodes[n / FWL_NEIGHBOURS], n % FWL_NEIGHBOURS);
        if (fwl_patch_drain(window, beside)->role != FWL_IN_VALLEY) {
            return false;
        }
        for (uint32_t direction = 0; direction < FWL_NEIGHBOURS; direction++) {
            if (fwl_stream_at(window, fwl_neighbour(beside, direction))->height <= 0) {
                return false;
            }
        }
    }
    return true;
}

void fwl_flood_valley(const fwl_stream_window *window) {
    const fwl_river_plan *plan = window->nodes->plan;
    const fwl_region bounds = fwl_grow_region(window->patch, -1);
    fwl_rng rng = {
        .stream = fwl_hash_place(window->nodes->stream + FWL_DRAW_LAKE, bounds.west, bounds.south)};
    if (!fwl_random_chance(&rng, plan->lakes)) {
        return;
    }
    const uint32_t most = (uint32_t)ceil(plan->lake_nodes * fwl_random(&rng, 0.4, 1));
    flooding lake;
    fwl_node outlet = {0, 0};
    for (int n = 0; n < OUTLETS_TRIED && draw_outlet(window, bounds, &rng, &outlet); n++) {
        flood_upstream(window, outlet, bounds, most, &lake);
        if (lake.count >= fwl_min_u32(FEWEST_FLOODED, most) && is_in_open_valley(window, &lake)) {
            fill_lake(window, &lake, fwl_patch_drain(window, outlet)->ground);
            return;
        }
    }
}
