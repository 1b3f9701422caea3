// A river is a smooth line through its nodes, plus a wave. The wave is narrow-band noise along the
// river: each node sums the random phases of a few nodes downstream, delayed by their distance. So
// bends follow one another regularly, though no node knows how far along its river it is.
#include "layers/rivers/meanders.h"

enum {
    FEWEST_BENDS = 512,
    STEM_LINKS = 3,
    STEM_NODES = 2 * STEM_LINKS + 1,
    MOST_PHASES = 12,
    /// In rows and columns, how far a river looks for room, and carries streams along.
    BELT = 2,
};

/// A wavelength along the valley: in widths, and its bounds in spacings.
#define WAVELENGTH 10.5
#define WAVELENGTH_SPREAD 0.9
#define SHORTEST_WAVE 0.75
#define LONGEST_WAVE 5.5
/// Against the wavelength, at a `meander` of 1; and at most, in spacings.
#define AMPLITUDE 0.36
#define GREATEST_AMPLITUDE 1.0
/// The second harmonic along the valley, which rounds a sine into loops.
#define LOOPING 0.9
/// Where the phases cancel, their sum turns fast and would kink the river. This weakens it there.
#define PHASE_SOFTNESS 0.4
/// A slower wave groups the bends: its amplitude and its length against theirs.
#define SWAY 0.6
#define SWAY_WAVES 2.7
/// A river cuts into ground that stands this many banks, and this many widths, above it.
#define BLUFF_BANKS 5.0
#define BLUFF_WIDTHS 0.35
/// The slope at which a river swings half as far.
#define HALF_SWING_SLOPE 0.05
/// In spacings. Even a torrent swings this far.
#define LEAST_SWING 0.11
/// A river carries along the streams that have under this share of its flow, and those within this
/// many times its swing. It leaves any other this share of the way between them.
#define CARRIED_FLOW 0.3
#define CARRYING_REACH 2.6
#define RIVAL_SHARE 0.6

/// A river at one node.
typedef struct fwl_bend {
    double wavelength;
    double swing; ///< The wave's greatest amplitude.
    fwl_vector heading;
    fwl_vector shift; ///< From the node to the smooth line.
    fwl_vector wave;  ///< A complex amplitude, whose imaginary part is to the left.
} fwl_bend;

void fwl_meanders_create(fwl_courses *courses, fwl_cache *cache) {
    fwl_patch_cache_create(&courses->bends, cache, "river bends", sizeof(fwl_bend), FEWEST_BENDS);
}

static fwl_vector way_between(fwl_network *network, fwl_node from, fwl_node to) {
    return fwl_add_scaled(fwl_place_of(network, to), fwl_place_of(network, from), -1);
}

/// @return The node itself where water ends.
static fwl_node node_below(fwl_network *network, fwl_node node) {
    const uint32_t outflow = fwl_drain_at(network, node)->outflow;
    return outflow < FWL_NEIGHBOURS ? fwl_neighbour(node, outflow) : node;
}

/// @return 0 for a node without a river.
static uint32_t river_flow(fwl_network *network, fwl_node node) {
    if (fwl_drain_at(network, node)->outflow >= FWL_NEIGHBOURS) {
        return 0;
    }
    const uint32_t flow = fwl_catchment_of(network, node).flow;
    return flow < network->source_flow ? 0 : flow;
}

static fwl_vector turned(fwl_vector wave, double turns) {
    double sine;
    double cosine;
    fwl_turn(turns, &sine, &cosine);
    return (fwl_vector){wave.x * cosine - wave.y * sine, wave.x * sine + wave.y * cosine};
}

/// The main stream's nodes round one, from upstream. Its ends are repeated.
static void find_stem(fwl_network *network, fwl_node node, fwl_node stem[STEM_NODES]) {
    stem[STEM_LINKS] = node;
    for (size_t n = 0; n < STEM_LINKS; n++) {
        const fwl_node upper = stem[STEM_LINKS - n];
        const uint32_t inflow = fwl_main_inflow(network, upper);
        stem[STEM_LINKS - n - 1] = inflow < FWL_NEIGHBOURS ? fwl_neighbour(upper, inflow) : upper;
        stem[STEM_LINKS + n + 1] = node_below(network, stem[STEM_LINKS + n]);
    }
}

/// How far the river can swing, up to `wanted`, before it meets a valley's side or another river.
static double find_room(fwl_network *network, const fwl_node stem[STEM_NODES], double width,
                        double wanted) {
    const fwl_node node = stem[STEM_LINKS];
    const double level = fwl_drain_at(network, node)->land;
    const double bluff = BLUFF_BANKS * network->plan->bank + BLUFF_WIDTHS * width;
    const double rival_flow = CARRIED_FLOW * river_flow(network, node);
    const int64_t reach = wanted > 0.4 * network->plan->spacing ? BELT : 1;
    double room = wanted;
    for (fwl_node other = {0, node.row - reach}; other.row <= node.row + reach; other.row++) {
        for (other.column = node.column - reach; other.column <= node.column + reach;
             other.column++) {
            bool is_own = false;
            for (size_t n = 0; n < STEM_NODES; n++) {
                is_own |= fwl_is_same_node(other, stem[n]);
            }
            if (is_own) {
                continue;
            }
            const double distance = fwl_vector_length(way_between(network, node, other));
            const double rise = fabs(fwl_drain_at(network, other)->land - level);
            room = rise > bluff ? fwl_min(room, distance * bluff / rise) : room;
            const double spare = (1 - RIVAL_SHARE) * distance - width / 2;
            room = spare < room && river_flow(network, other) >= rival_flow ? spare : room;
        }
    }
    return room;
}

/// @return A complex amplitude of under 1.
static fwl_vector draw_wave(fwl_network *network, fwl_node node, double wavelength, uint32_t draw) {
    const int count = (int)fwl_clamp(4 * wavelength / network->plan->spacing, 4, MOST_PHASES);
    fwl_vector sum = {0, 0};
    double power = 0;
    double delay = 0;
    for (int n = 0; n < count; n++) {
        const double phase = fwl_node_draw(network, node, draw) / 2;
        const double weight = (n + 1.0) * (count - n);
        sum = fwl_add_scaled(sum, turned((fwl_vector){1, 0}, phase - delay), weight);
        power += weight * weight;
        const fwl_node next = node_below(network, node);
        delay += fwl_vector_length(way_between(network, node, next)) / wavelength;
        node = next;
    }
    return fwl_add_scaled((fwl_vector){0, 0}, sum,
                          1 / sqrt(fwl_dot(sum, sum) + PHASE_SOFTNESS * power));
}

/// From -1 to 1, and alike at neighbouring nodes of a river.
static double mean_draw(const fwl_network *network, const fwl_node stem[STEM_NODES]) {
    double sum = 0;
    for (size_t n = 0; n < STEM_NODES; n++) {
        sum += fwl_node_draw(network, stem[n], FWL_DRAW_WAVELENGTH);
    }
    return sum / STEM_NODES;
}

static fwl_bend make_bend(fwl_network *network, fwl_node node) {
    const fwl_river_plan *plan = network->plan;
    const double spacing = plan->spacing;
    const double width = fwl_size_at(network, plan->width, river_flow(network, node));
    fwl_node stem[STEM_NODES];
    find_stem(network, node, stem);
    const fwl_node *middle = stem + STEM_LINKS;
    const fwl_vector chord = way_between(network, middle[-1], middle[1]);
    const double fall = (double)fwl_drain_at(network, middle[-1])->ground -
                        fwl_drain_at(network, middle[1])->ground;
    const double slope = fall / fwl_max(fwl_vector_length(chord), 1);

    // A brook has a bend or two in each reach, and these differ from one reach to the next.
    const double shortest =
        spacing * SHORTEST_WAVE * (1.5 + fwl_node_draw(network, node, FWL_DRAW_BROOK) / 2);
    const double usual = WAVELENGTH * width * (1 + WAVELENGTH_SPREAD * mean_draw(network, stem));
    fwl_bend bend = {.wavelength = fwl_clamp(usual, shortest, LONGEST_WAVE * spacing)};
    const double calm = fwl_max(0.35 - width / spacing, 0.12);
    const double vigour = 1.15 - calm * (1 + fwl_node_draw(network, node, FWL_DRAW_VIGOUR));
    const double wanted =
        fwl_min(plan->meander * AMPLITUDE * vigour * bend.wavelength, GREATEST_AMPLITUDE * spacing);
    const double room =
        find_room(network, stem, width, wanted) / (1 + fwl_squared(slope / HALF_SWING_SLOPE));
    const bool is_fixed = fwl_drain_at(network, node)->role >= FWL_AT_FORK;
    bend.swing = is_fixed ? 0 : fwl_max(room, fwl_min(wanted, LEAST_SWING * spacing));
    bend.wave = fwl_add_scaled(
        (fwl_vector){0, 0}, draw_wave(network, node, bend.wavelength, FWL_DRAW_PHASE), bend.swing);

    // A wide river cannot turn at each node, so its line is a binomial mean of theirs.
    const double smoothing =
        is_fixed ? 0 : fwl_min(2 * fwl_max(room, 1.25 * width) / (0.7 * spacing), 1);
    for (int n = -2; n <= 2; n++) {
        bend.shift = fwl_add_scaled(bend.shift, way_between(network, node, middle[n]),
                                    smoothing * (n % 2 ? 0.25 : 0.0625));
    }
    bend.heading = fwl_unit_vector(
        fwl_add_scaled(chord, way_between(network, middle[-2], middle[2]), smoothing));
    const double sway = draw_wave(network, node, SWAY_WAVES * bend.wavelength, FWL_DRAW_SWAY).y;
    bend.shift = fwl_add_scaled(bend.shift, fwl_left_of(bend.heading), SWAY * bend.swing * sway);
    return bend;
}

static fwl_bend bend_at(fwl_courses *courses, fwl_node node) {
    bool is_new = false;
    fwl_bend *bend = fwl_fetch_patch(&courses->bends, courses->network.plan->coarseness,
                                     node.column, node.row, &is_new);
    if (is_new) {
        *bend = make_bend(&courses->network, node);
    }
    return *bend;
}

static fwl_vector wave_offset(fwl_vector wave, fwl_vector heading, double wavelength) {
    const fwl_vector aside = fwl_add_scaled((fwl_vector){0, 0}, fwl_left_of(heading), wave.y);
    return fwl_add_scaled(aside, heading, -LOOPING * 2 * wave.x * wave.y / wavelength);
}

/// How far a stream moves with the larger river beside it, so that the two do not cross.
static fwl_vector carried_offset(fwl_courses *courses, fwl_node node) {
    fwl_network *network = &courses->network;
    const double least_flow = river_flow(network, node) / CARRIED_FLOW;
    fwl_vector offset = {0, 0};
    double strongest = 0;
    for (fwl_node other = {0, node.row - BELT}; other.row <= node.row + BELT; other.row++) {
        for (other.column = node.column - BELT; other.column <= node.column + BELT;
             other.column++) {
            if (river_flow(network, other) <= least_flow) {
                continue;
            }
            const fwl_bend river = bend_at(courses, other);
            const fwl_vector way = way_between(network, other, node);
            const double reach = CARRYING_REACH * (river.swing + fwl_vector_length(river.shift));
            const double strength = reach - fwl_vector_length(way);
            if (strength > strongest) {
                const double ahead = fwl_dot(way, river.heading) / river.wavelength;
                const fwl_vector moved = fwl_add_scaled(river.shift, fwl_left_of(river.heading),
                                                        turned(river.wave, ahead).y);
                offset =
                    fwl_add_scaled((fwl_vector){0, 0}, moved, fwl_min(1.3 * strength / reach, 1));
                strongest = strength;
            }
        }
    }
    return offset;
}

/// The bend, with its shift set so that the river passes through whole units near enough the node.
static fwl_bend placed_bend(fwl_courses *courses, fwl_node node, fwl_vector *offset) {
    fwl_network *network = &courses->network;
    *offset = (fwl_vector){0, 0};
    if (river_flow(network, node) == 0) {
        return (fwl_bend){.wavelength = network->plan->spacing};
    }
    fwl_bend bend = bend_at(courses, node);
    const uint32_t role = fwl_drain_at(network, node)->role;
    if (role >= FWL_AFTER_FORK) {
        *offset = way_between(network, node, fwl_neighbour(node, role - FWL_AFTER_FORK));
        bend.heading = fwl_unit_vector(fwl_add_scaled(bend.heading, fwl_unit_vector(*offset), -1));
    }
    const fwl_vector swung = wave_offset(bend.wave, bend.heading, bend.wavelength);
    if (role < FWL_AT_FORK) {
        const fwl_vector sum =
            fwl_add_scaled(fwl_add_scaled(bend.shift, swung, 1), carried_offset(courses, node), 1);
        const double most = FWL_FURTHEST_SHIFT * network->plan->spacing;
        const double share = most / fwl_max(fwl_vector_length(sum), most);
        *offset = (fwl_vector){trunc(sum.x * share), trunc(sum.y * share)};
    }
    bend.shift = fwl_add_scaled(*offset, swung, -1);
    return bend;
}

// Inlined and vectorised, Clang 14 miscompiles it, and a game's own build may lack CMake's flags.
#ifdef __wasm_simd128__
#define OUT_OF_LINE __attribute__((noinline))
#else
#define OUT_OF_LINE
#endif

/// A point of the reach whose link is `way`, from its node.
OUT_OF_LINE static fwl_vector point_between(const fwl_bend ends[2], fwl_vector way, double t) {
    const double rest = 1 - t;
    const double eased = t * t * (3 - 2 * t);
    const fwl_vector chord =
        fwl_add_scaled(fwl_add_scaled(way, ends[1].shift, 1), ends[0].shift, -1);
    const double length = fwl_vector_length(chord);
    fwl_vector point = fwl_add_scaled(ends[0].shift, chord, eased);
    point = fwl_add_scaled(point, ends[0].heading, length * t * rest * rest);
    point = fwl_add_scaled(point, ends[1].heading, -length * t * t * rest);
    // Each end's wave runs on along the reach, and fades.
    const double run = fwl_vector_length(way);
    for (size_t n = 0; n < 2; n++) {
        const fwl_vector wave = turned(ends[n].wave, (t - (double)n) * run / ends[n].wavelength);
        point = fwl_add_scaled(point, wave_offset(wave, ends[n].heading, ends[n].wavelength),
                               n ? eased : 1 - eased);
    }
    return point;
}

void fwl_draw_meanders(fwl_courses *courses, fwl_course *course) {
    fwl_network *network = &courses->network;
    const fwl_node next = fwl_neighbour(course->node, course->outflow);
    const fwl_vector way = way_between(network, course->node, next);
    fwl_vector offsets[2];
    fwl_bend ends[2] = {placed_bend(courses, course->node, &offsets[0]),
                        placed_bend(courses, next, &offsets[1])};
    const fwl_vector last = fwl_add_scaled(way, offsets[1], 1);
    if (!fwl_is_main_stream(network, course->node)) {
        // A tributary leans downstream, but not so far that it runs beside the river.
        const fwl_vector straight = fwl_unit_vector(fwl_add_scaled(last, offsets[0], -1));
        ends[1] =
            (fwl_bend){.wavelength = ends[0].wavelength,
                       .heading = fwl_unit_vector(fwl_add_scaled(straight, ends[1].heading, 0.3)),
                       .shift = offsets[1]};
    }
    course->x += (int64_t)offsets[0].x;
    course->y += (int64_t)offsets[0].y;
    const double stray = FWL_FURTHEST_SHIFT * network->plan->spacing;
    for (uint32_t n = 1; n < FWL_COURSE_POINTS; n++) {
        const fwl_vector point = n + 1 < FWL_COURSE_POINTS
                                     ? point_between(ends, way, n / (FWL_COURSE_POINTS - 1.0))
                                     : last;
        const double x = fwl_clamp(point.x, fwl_min(way.x, 0) - stray, fwl_max(way.x, 0) + stray);
        const double y = fwl_clamp(point.y, fwl_min(way.y, 0) - stray, fwl_max(way.y, 0) + stray);
        course->points[n].x = fwl_in_fixed_steps(x - offsets[0].x);
        course->points[n].y = fwl_in_fixed_steps(y - offsets[0].y);
    }
}
