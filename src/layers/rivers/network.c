// Linking each node to its steepest neighbour, and summing what lies upstream.
#include "layers/rivers/network.h"

#include "layers/rivers/valleys.h"
#include "pipeline/context.h"

enum { FEWEST_PATCHES = 64 };

/// A river this far from the narrowest to the widest is never left out.
#define LARGE_RIVER 0.35

typedef struct fwl_neighbourhood {
    fwl_elevation elevations[FWL_NEIGHBOURHOOD_NODES];
    fwl_jitter jitters[FWL_NEIGHBOURHOOD_NODES];
} fwl_neighbourhood;

/// One node on the way upstream.
typedef struct fwl_climb {
    fwl_catchment sum;
    uint8_t higher_left;
    uint8_t outflow;
} fwl_climb;

void fwl_use_river_plan(fwl_network *network, const fwl_river_plan *plan, double narrowest) {
    network->plan = network->nodes.plan = plan;
    network->source_flow = fwl_max_u32((uint32_t)(plan->flow.low * FWL_RAIN_UNIT), 1);
    network->largest_flow =
        fwl_max_u32((uint32_t)(plan->flow.high * FWL_RAIN_UNIT), network->source_flow + 1);
    network->shown_flow = network->source_flow;
    if (narrowest > plan->width.low && plan->width.high > plan->width.low) {
        const double share = fwl_min(
            (narrowest - plan->width.low) / (plan->width.high - plan->width.low), LARGE_RIVER);
        const double least = sqrt(network->source_flow);
        network->shown_flow =
            (uint32_t)ceil(fwl_squared(least + share * (sqrt(network->largest_flow) - least)));
    }
}

void fwl_network_create(fwl_network *network, fwl_arena *arena, fwl_sampler *sampler) {
    const fwl_river_plan *plan = fwl_plan_of(sampler->world->recipe, &fwl_rivers_layer);
    fwl_use_river_plan(network, plan, 0);
    fwl_nodes_create(&network->nodes, arena, sampler);
    if (!plan->has_valleys) {
        fwl_hollows_create(&network->hollows, arena, &network->nodes);
        network->neighbourhood = fwl_arena_take_buffer(arena, 1, sizeof *network->neighbourhood);
    }
    fwl_patch_cache_create(&network->cache, &sampler->context->cache, "river drains",
                           FWL_PATCH_NODES * sizeof(fwl_drain), FEWEST_PATCHES);

    network->climbs =
        fwl_arena_take_buffer(arena, network->largest_flow / FWL_LEAST_RAIN + 2, sizeof(fwl_climb));
}

/// Applies the cuts from the neighbourhood's nine patches to its middle one and that one's rim.
static void apply_cuts(fwl_network *network, int64_t column, int64_t row) {
    enum {
        FIRST = FWL_PATCH_SIDE - 1,
        END = 2 * FWL_PATCH_SIDE + 1,
        SIDE = FWL_NEIGHBOURHOOD_SIDE
    };
    fwl_elevation *elevations = network->neighbourhood->elevations;
    for (int32_t n = 0; n < 9; n++) {
        const int32_t east = n % 3 - 1;
        const int32_t north = n / 3 - 1;
        const fwl_cuts *cuts = fwl_cuts_from(&network->hollows, column + east, row + north);
        for (int32_t y = FIRST; y < END; y++) {
            const int32_t own_y = y - north * FWL_PATCH_SIDE;
            for (int32_t x = FIRST; x < END && own_y >= 0 && own_y < SIDE; x++) {
                const int32_t own_x = x - east * FWL_PATCH_SIDE;
                if (own_x >= 0 && own_x < SIDE) {
                    elevations[y * SIDE + x] = fwl_min_u32(elevations[y * SIDE + x],
                                                           cuts->elevations[own_y * SIDE + own_x]);
                }
            }
        }
    }
}

static int64_t square_between(const fwl_neighbourhood *neighbourhood, uint32_t a, uint32_t b,
                              int64_t spacing) {
    const fwl_node from = fwl_neighbourhood_node(a);
    const fwl_node to = fwl_neighbourhood_node(b);
    const int64_t x = fwl_lattice_x(to, spacing) - fwl_lattice_x(from, spacing) +
                      neighbourhood->jitters[b].x - neighbourhood->jitters[a].x;
    const int64_t y = fwl_lattice_y(to, spacing) - fwl_lattice_y(from, spacing) +
                      neighbourhood->jitters[b].y - neighbourhood->jitters[a].y;
    return x * x + y * y;
}

static uint8_t steepest_way(const fwl_neighbourhood *neighbourhood, uint32_t at, int64_t spacing) {
    const fwl_elevation elevation = neighbourhood->elevations[at];
    uint8_t way = elevation == FWL_SEA ? FWL_IS_SEA : FWL_IS_LAKE;
    double steepest = 0;
    for (uint32_t direction = 0; direction < FWL_NEIGHBOURS; direction++) {
        const uint32_t next = fwl_neighbourhood_neighbour(at, direction);
        if (neighbourhood->elevations[next] >= elevation) {
            continue;
        }
        const double fall = (double)fwl_elevation_height(elevation) -
                            fwl_elevation_height(neighbourhood->elevations[next]);
        const double steepness =
            fall * fall / (double)square_between(neighbourhood, at, next, spacing);
        if (steepness > steepest) {
            steepest = steepness;
            way = (uint8_t)direction;
        }
    }
    return way;
}

static void link_patch(fwl_network *network, int64_t column, int64_t row, fwl_drain *drains) {
    fwl_neighbourhood *neighbourhood = network->neighbourhood;
    const fwl_node_patch *own = fwl_sample_patch(&network->nodes, column, row);
    bool has_land = false;
    for (uint32_t n = 0; n < FWL_PATCH_NODES; n++) {
        drains[n] = (fwl_drain){.ground = own->grounds[n],
                                .jitter = own->jitters[n],
                                .rain = own->rains[n],
                                .outflow = FWL_IS_SEA};
        has_land |= own->elevations[n] != FWL_SEA;
    }
    if (!has_land) {
        return;
    }
    fwl_sample_neighbourhood(&network->nodes, column, row, neighbourhood->elevations,
                             neighbourhood->jitters);
    apply_cuts(network, column, row);
    for (uint32_t n = 0; n < FWL_PATCH_NODES; n++) {
        const uint32_t at = fwl_index_in_neighbourhood(n);
        fwl_drain *drain = &drains[n];
        drain->elevation = neighbourhood->elevations[at];
        drain->outflow = steepest_way(neighbourhood, at, network->plan->spacing);
        if (drain->elevation & 1 || drain->outflow == FWL_IS_LAKE) {
            drain->ground = fwl_elevation_height(drain->elevation);
        }
        for (uint32_t direction = 0; direction < FWL_NEIGHBOURS; direction++) {
            const bool is_higher =
                neighbourhood->elevations[fwl_neighbourhood_neighbour(at, direction)] >
                drain->elevation;
            drain->higher |= (uint8_t)(is_higher << direction);
        }
    }
}

fwl_drain *fwl_drain_at(fwl_network *network, fwl_node node) {
    const int64_t column = fwl_floor_divide(node.column, FWL_PATCH_SIDE);
    const int64_t row = fwl_floor_divide(node.row, FWL_PATCH_SIDE);
    bool is_new;
    fwl_drain *drains =
        fwl_fetch_patch(&network->cache, network->plan->coarseness, column, row, &is_new);
    if (is_new && network->plan->has_valleys) {
        fwl_follow_valleys(&network->nodes, column, row, drains);
    } else if (is_new) {
        link_patch(network, column, row, drains);
    }
    return &drains[fwl_index_in_patch(node)];
}

static fwl_climb start_climb(const fwl_drain *drain) {
    return (fwl_climb){{drain->rain, drain->ground}, drain->higher, drain->outflow};
}

static void join(fwl_catchment *sum, fwl_catchment more) {
    sum->flow += more.flow;
    sum->lowest = more.lowest < sum->lowest ? more.lowest : sum->lowest;
}

static uint32_t take_direction(uint8_t *bits) {
    uint32_t direction = 0;
    while (!(*bits >> direction & 1)) {
        direction++;
    }
    *bits &= (uint8_t)(*bits - 1);
    return direction;
}

// Depth first. Every node adds some rain, so stopping at the largest flow bounds the walk.
fwl_catchment fwl_catchment_of(fwl_network *network, fwl_node node) {
    const fwl_drain *start = fwl_drain_at(network, node);
    if (start->catchment.flow > 0) {
        return start->catchment;
    }
    fwl_climb *climb = network->climbs;
    *climb = start_climb(start);
    fwl_node here = node;
    for (uint32_t total = start->rain; total < network->largest_flow;) {
        if (climb->higher_left == 0) {
            fwl_drain_at(network, here)->catchment = climb->sum;
            if (climb == network->climbs) {
                return climb->sum;
            }
            here = fwl_neighbour(here, climb->outflow);
            join(&climb[-1].sum, climb->sum);
            climb--;
            continue;
        }
        const uint32_t direction = take_direction(&climb->higher_left);
        const fwl_node next = fwl_neighbour(here, direction);
        const fwl_drain *above = fwl_drain_at(network, next);
        if (above->outflow != fwl_opposite(direction)) {
            continue;
        }
        if (above->catchment.flow > 0) {
            total += above->catchment.flow;
            join(&climb->sum, above->catchment);
        } else {
            total += above->rain;
            FWL_ASSERT(climb - network->climbs <= network->largest_flow / FWL_LEAST_RAIN);
            *++climb = start_climb(above);
            here = next;
        }
    }
    return fwl_drain_at(network, node)->catchment = (fwl_catchment){network->largest_flow, 0};
}

// A stream keeps as high as the lowest ground upstream lets it, so that it digs little. As it grows
// it sinks to the elevation, which is all that is known of a river whose sum was cut short. Both
// fall downstream, and the elevation is the lower, so the mixture falls too.
float fwl_surface_at(fwl_network *network, fwl_node node) {
    const fwl_drain drain = *fwl_drain_at(network, node);
    double height = fwl_elevation_height(drain.elevation);
    if (drain.outflow < FWL_NEIGHBOURS) {
        if (fwl_drain_at(network, fwl_neighbour(node, drain.outflow))->outflow == FWL_IS_SEA) {
            return 0;
        }
        const fwl_catchment catchment = fwl_catchment_of(network, node);
        height +=
            (catchment.lowest - height) * (1 - (double)catchment.flow / network->largest_flow);
    }
    return (float)fwl_max(height - network->plan->bank, 0);
}

uint32_t fwl_main_inflow(fwl_network *network, fwl_node node) {
    uint32_t main = FWL_NEIGHBOURS;
    uint32_t largest = network->source_flow - 1;
    for (uint32_t direction = 0; direction < FWL_NEIGHBOURS; direction++) {
        const fwl_node above = fwl_neighbour(node, direction);
        const bool enters = fwl_drain_at(network, above)->outflow == fwl_opposite(direction);
        const uint32_t flow = enters ? fwl_catchment_of(network, above).flow : 0;
        if (flow > largest) {
            largest = flow;
            main = direction;
        }
    }
    return main;
}

bool fwl_is_main_stream(fwl_network *network, fwl_node node) {
    const uint32_t outflow = fwl_drain_at(network, node)->outflow;
    const fwl_node next = fwl_neighbour(node, outflow);
    return fwl_drain_at(network, next)->outflow < FWL_NEIGHBOURS &&
           fwl_main_inflow(network, next) == fwl_opposite(outflow);
}

double fwl_size_at(const fwl_network *network, fwl_interval sizes, uint32_t flow) {
    const double least = sqrt(network->source_flow);
    const double share = (sqrt(flow) - least) / (sqrt(network->largest_flow) - least);
    return sizes.low + (sizes.high - sizes.low) * share;
}
