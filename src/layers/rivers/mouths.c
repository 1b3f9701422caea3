// Channels to the sea that the landforms lack. All lie at the sea's level and end in it, so however
// they overlap, water never rises or goes round.
#include "layers/rivers/mouths.h"

#include <float.h>

#include "base/rng.h"
#include "pipeline/context.h"

enum { LONGEST_CHANNEL = 2 * FWL_STREAMS_RIM, DELTA_LINKS = 5, FEWEST_DELTA_LINKS = 2 };

/// In spacings, the highest land that is cut through, and the highest in a delta.
#define HIGHEST_CUT 0.4
#define HIGHEST_DELTA 0.05
/// Against the largest flow, and against a source's.
#define DELTA_FLOW 0.25
#define LEAST_DELTA_FLOW 8
/// Against its river's.
#define DISTRIBUTARY_FLOW 0.2
/// The tangent of the angle at which a distributary leaves.
#define LEAST_SPREAD 0.55
#define MOST_SPREAD 1.0

typedef struct sea_channel {
    fwl_node start;
    uint32_t count;
    uint8_t directions[LONGEST_CHANNEL];
} sea_channel;

static fwl_vector stream_place(const fwl_stream_window *window, fwl_node node) {
    return fwl_node_place(window->nodes->plan, node, fwl_stream_jitter(window, node));
}

static fwl_vector stream_way(const fwl_stream_window *window, fwl_node from, fwl_node to) {
    return fwl_add_scaled(stream_place(window, to), stream_place(window, from), -1);
}

bool fwl_is_under_sea(const fwl_stream_window *window, fwl_node node) {
    if (fwl_stream_at(window, node)->height > 0) {
        return false;
    }
    fwl_sampler *sampler = window->nodes->sampler;
    fwl_points_store *store = window->nodes->store;
    const fwl_vector place = stream_place(window, node);
    store->x[0] = (int64_t)place.x * FWL_UNIT;
    store->y[0] = (int64_t)place.y * FWL_UNIT;
    fwl_start_points(sampler);
    const fwl_samples samples = fwl_point_samples(sampler->world->kernels, store, 1);
    fwl_open_block(sampler, &samples);
    return fwl_block_height(sampler)[0] < sampler->world->recipe->info.sea_level;
}

/// Steps along the ray from the channel's start through `aim`, over land no higher than `highest`
/// spacings that drains no more than `most_flow`. @return Whether it met the sea.
static bool trace_channel(const fwl_stream_window *window, fwl_vector aim, double highest,
                          double most_flow, sea_channel *channel) {
    const fwl_river_plan *plan = window->nodes->plan;
    aim = fwl_unit_vector(aim);
    fwl_node node = channel->start;
    double along = 0;
    for (channel->count = 0; channel->count < LONGEST_CHANNEL;) {
        const fwl_vector goal = fwl_add_scaled((fwl_vector){0, 0}, aim, along + plan->spacing);
        uint32_t best = FWL_NEIGHBOURS;
        double least = INFINITY;
        for (uint32_t direction = 0; direction < FWL_NEIGHBOURS; direction++) {
            const fwl_node next = fwl_neighbour(node, direction);
            const fwl_vector way = stream_way(window, channel->start, next);
            const double miss = fwl_vector_length(fwl_add_scaled(way, goal, -1));
            const float height = fwl_stream_at(window, next)->height;
            if (miss < least && fwl_dot(way, aim) > along && height <= highest * plan->spacing &&
                (height == 0 || fwl_nodes_drained(window, next) <= most_flow)) {
                least = miss;
                best = direction;
            }
        }
        if (best == FWL_NEIGHBOURS) {
            return false;
        }
        node = fwl_neighbour(node, best);
        along = fwl_dot(stream_way(window, channel->start, node), aim);
        channel->directions[channel->count++] = (uint8_t)best;
        if (fwl_is_under_sea(window, node)) {
            return true;
        }
        if (!fwl_is_inner_node(window, node)) {
            return false;
        }
    }
    return false;
}

/// Lays the channel's links from number `first` on. Its start keeps its level.
static void lay_channel(const fwl_stream_window *window, const sea_channel *channel, uint32_t first,
                        uint8_t role) {
    fwl_node node = channel->start;
    for (uint32_t n = 0; n < channel->count; node = fwl_neighbour(node, channel->directions[n++])) {
        fwl_drain *drain = fwl_patch_drain(window, node);
        if (drain && n >= first) {
            drain->outflow = channel->directions[n];
            drain->ground = n > 0 || channel->count == 1 ? 0 : drain->ground;
            drain->role = drain->role > role ? drain->role : role;
        }
    }
}

bool fwl_cut_to_sea(const fwl_stream_window *window, fwl_node end) {
    const fwl_river_plan *plan = window->nodes->plan;
    // A trickle goes one link, so that it captures no river.
    const int64_t reach = fwl_nodes_drained(window, end) < plan->flow.low / 2 ? 1 : FWL_STREAMS_RIM;
    fwl_vector nearest = {0, 0};
    double least = INFINITY;
    for (int64_t row = end.row - reach; row <= end.row + reach; row++) {
        for (int64_t column = end.column - reach; column <= end.column + reach; column++) {
            const fwl_vector way = stream_way(window, end, (fwl_node){column, row});
            if (fwl_dot(way, way) < least && fwl_is_under_sea(window, (fwl_node){column, row})) {
                least = fwl_dot(way, way);
                nearest = way;
            }
        }
    }
    sea_channel channel = {.start = end};
    if (least == INFINITY ||
        !trace_channel(window, nearest, reach > 1 ? HIGHEST_CUT : 0, INFINITY, &channel)) {
        return false;
    }
    lay_channel(window, &channel, 0, FWL_IN_CUT);
    return true;
}

/// @return The node itself if nothing drains to it.
static fwl_node largest_donor(const fwl_stream_window *window, fwl_node node) {
    fwl_node largest = node;
    float area = 0;
    for (uint32_t direction = 0; direction < FWL_NEIGHBOURS; direction++) {
        const fwl_node donor = fwl_neighbour(node, direction);
        if (fwl_drains_from(window, node, direction) && fwl_stream_at(window, donor)->area > area) {
            area = fwl_stream_at(window, donor)->area;
            largest = donor;
        }
    }
    return largest;
}

bool fwl_may_have_delta(const fwl_stream_window *window, fwl_node mouth) {
    const fwl_interval flows = window->nodes->plan->flow;
    return fwl_nodes_drained(window, largest_donor(window, mouth)) >=
           fwl_max(DELTA_FLOW * flows.high, LEAST_DELTA_FLOW * flows.low);
}

/// Nodes beside a large river may inherit its area, but their streams start nearby.
static bool comes_from_afar(const fwl_stream_window *window, fwl_node node) {
    while (fwl_is_inner_node(window, node)) {
        const fwl_node donor = largest_donor(window, node);
        if (fwl_is_same_node(donor, node) || !fwl_may_have_delta(window, node)) {
            return false;
        }
        node = donor;
    }
    return true;
}

/// Keeps the delta's other distributaries off this one's nodes.
static void reserve_channel(fwl_stream_window *window, const sea_channel *channel) {
    fwl_node node = channel->start;
    for (uint32_t n = 0; n < channel->count; n++) {
        node = fwl_neighbour(node, channel->directions[n]);
        window->streams[fwl_stream_at(window, node) - window->streams].area = FLT_MAX;
    }
}

/// `spread` is positive to the left. @return Whether there was a way.
static bool lay_distributary(fwl_stream_window *window, fwl_node fork, fwl_vector seaward,
                             double spread) {
    const fwl_river_plan *plan = window->nodes->plan;
    const double flow = DISTRIBUTARY_FLOW * fwl_nodes_drained(window, fork);
    sea_channel channel = {.start = fork};
    if (!trace_channel(window, fwl_add_scaled(seaward, fwl_left_of(seaward), spread), HIGHEST_DELTA,
                       flow, &channel) ||
        channel.count < 2) {
        return false;
    }
    const fwl_node head = fwl_neighbour(fork, channel.directions[0]);
    if (fwl_vector_length(stream_way(window, fork, head)) > FWL_FURTHEST_SHIFT * plan->spacing) {
        return false;
    }
    lay_channel(window, &channel, 1, FWL_IN_DELTA);
    reserve_channel(window, &channel);
    fwl_drain *drain = fwl_patch_drain(window, head);
    if (drain) {
        const double rain = fwl_min(flow, DISTRIBUTARY_FLOW * plan->flow.high) * drain->rain;
        drain->role = (uint8_t)(FWL_AFTER_FORK + fwl_opposite(channel.directions[0]));
        drain->rain = (uint16_t)fwl_clamp(rain, FWL_LEAST_RAIN, UINT16_MAX);
    }
    return true;
}

void fwl_lay_delta(fwl_stream_window *window, fwl_node mouth) {
    const fwl_river_plan *plan = window->nodes->plan;
    if (!comes_from_afar(window, mouth)) {
        return;
    }
    fwl_node stem[DELTA_LINKS + 1] = {mouth};
    uint32_t links = 0;
    for (; links < DELTA_LINKS; links++) {
        stem[links + 1] = largest_donor(window, stem[links]);
        if (fwl_stream_at(window, stem[links + 1])->height > HIGHEST_DELTA * plan->spacing) {
            break;
        }
    }
    fwl_rng rng = {
        .stream = fwl_hash_place(window->nodes->stream + FWL_DRAW_DELTA, mouth.column, mouth.row)};
    // From the apex down, at most two to a side, and those two links apart.
    uint32_t next_forks[2] = {links, links};
    bool has_forked = false;
    for (uint32_t n = links; n > 0; n--) {
        bool forks = false;
        for (uint32_t side = 0; side < 2 && n >= FEWEST_DELTA_LINKS; side++) {
            const double spread = fwl_random(&rng, LEAST_SPREAD, MOST_SPREAD) * (side ? 1 : -1);
            if (n <= next_forks[side] &&
                lay_distributary(window, stem[n], stream_way(window, stem[n], mouth), spread)) {
                next_forks[side] = n - 2;
                forks = true;
            }
        }
        has_forked |= forks;
        fwl_drain *drain = fwl_patch_drain(window, stem[n]);
        if (drain && has_forked) {
            drain->outflow = fwl_stream_at(window, stem[n])->receiver;
            drain->ground = 0;
            drain->role = forks || drain->role == FWL_AT_FORK ? FWL_AT_FORK : FWL_IN_DELTA;
        }
    }
}
