// The cheapest way between two sites over a lattice, by A*. Ties go by position.
#include "layers/roads/search.h"

#include "layers/structures/layout.h"

enum { UNSEEN, OPEN, CLOSED };
enum { MOVE_COUNT = 16, NO_MOVE = MOVE_COUNT, SHARPEST_TURN = 4 };

#define NO_NODE UINT32_MAX
/// At the greatest grade, climbing adds this many times the length.
#define CLIMB_TOLL 1.5
/// Cutting and filling even out a short slope that is this many times the greatest grade.
#define STEEPEST 1.8
#define EXCESS_TOLL 40.0
/// Over a whole road. The estimate may count on it, and so samples less of the land.
#define LEAST_MEAN_TOLL 1.4
/// In cells, for the square of each sixteenth of a turn.
#define TURN_TOLL 0.15
/// In cells: how far a line is moved off each node, which hides the lattice's directions.
#define JITTER 0.18

/// Anticlockwise. A knight's moves let a road follow any contour.
static const int MOVES[MOVE_COUNT][2] = {{1, 0},  {2, 1},  {1, 1},  {1, 2},   {0, 1},   {-1, 2},
                                         {-1, 1}, {-2, 1}, {-1, 0}, {-2, -1}, {-1, -1}, {-1, -2},
                                         {0, -1}, {1, -2}, {1, -1}, {2, -1}};

static double place_along(const fwl_road_search *search, uint32_t node, int axis) {
    const int64_t index = axis ? search->south + node / (uint32_t)search->side
                               : search->west + node % (uint32_t)search->side;
    return (double)(index * search->type->cell);
}

/// @return NO_NODE on the rim or outside it, so that every move stays on the lattice.
static uint32_t node_near(const fwl_road_search *search, double x, double y) {
    const double cell = (double)search->type->cell;
    const int64_t column = (int64_t)floor(x / cell + 0.5) - search->west;
    const int64_t row = (int64_t)floor(y / cell + 0.5) - search->south;
    const fwl_region inside = {2, 2, search->side - 2, search->side - 2};
    return fwl_region_holds(inside, column, row) ? (uint32_t)(row * search->side + column)
                                                 : NO_NODE;
}

/// @return NULL where no road can go.
static fwl_search_node *passable_node(fwl_road_search *search, uint32_t index) {
    fwl_search_node *node = &search->nodes[index];
    if (!node->is_known && !node->is_blocked) {
        const double x = place_along(search, index, 0);
        const double y = place_along(search, index, 1);
        const int64_t cell = search->type->cell;
        node->is_known = true;
        if (fwl_distance_to_site(&search->pair->from, x, y) +
                    fwl_distance_to_site(&search->pair->to, x, y) <=
                search->corridor &&
            node_near(search, x, y) == index) {
            node->ground =
                fwl_road_ground_at(search->roads, cell, (int64_t)x / cell, (int64_t)y / cell);
        }
        node->is_blocked = node->ground.toll == 0;
    }
    return node->is_blocked ? NULL : node;
}

static void block_region(fwl_road_search *search, fwl_region region) {
    const int64_t cell = search->type->cell;
    for (int64_t row = fwl_floor_divide(region.south, cell) + 1; row * cell < region.north; row++) {
        for (int64_t x = (fwl_floor_divide(region.west, cell) + 1) * cell; x < region.east;
             x += cell) {
            const uint32_t node = node_near(search, (double)x, (double)(row * cell));
            if (node != NO_NODE) {
                search->nodes[node].is_blocked = true;
            }
        }
    }
}

static void block_structures(fwl_road_search *search) {
    fwl_sites *sites = fwl_sites_of(search->roads->context);
    const int64_t cell = search->type->cell;
    const fwl_region box = {search->west * cell, search->south * cell,
                            (search->west + search->side) * cell,
                            (search->south + search->side) * cell};
    for (uint32_t n = 0; n < sites->plan.count; n++) {
        for (fwl_site_walk walk = fwl_walk_sites(sites, n, box); fwl_next_cell(&walk);) {
            const double x = (double)walk.site.x;
            const double y = (double)walk.site.y;
            if (walk.has_site &&
                fwl_distance_to_site(&search->pair->from, x, y) +
                        fwl_distance_to_site(&search->pair->to, x, y) <=
                    search->corridor + 2 * (double)(fwl_claim_side(walk.site.type) + cell) &&
                fwl_site_stands(sites, &walk.site)) {
                const int64_t room = (int64_t)search->type->width / 2 + 1 + 5 * cell / 8;
                block_region(search, fwl_grow_region(walk.site.footprint, room));
            }
        }
    }
}

/// The first free node straight out from the side that the gate is in.
static uint32_t node_before(fwl_road_search *search, const fwl_site *site, const fwl_gate *gate) {
    const fwl_region box = site->footprint;
    const double insides[4] = {(double)box.east - gate->x, (double)box.north - gate->y,
                               gate->x - (double)box.west, gate->y - (double)box.south};
    size_t side = 0;
    for (size_t n = 1; n < 4; n++) {
        side = insides[n] < insides[side] ? n : side;
    }
    const int *outward = MOVES[4 * side];
    const double cell = (double)search->type->cell;
    for (int halves = 1; halves <= 4 + (int)(search->type->width / cell); halves++) {
        const uint32_t node = node_near(search, gate->x + outward[0] * halves * cell / 2,
                                        gate->y + outward[1] * halves * cell / 2);
        if (node != NO_NODE && passable_node(search, node)) {
            return node;
        }
    }
    return NO_NODE;
}

void fwl_open_search(fwl_roads *roads, const fwl_road_pair *pair) {
    fwl_road_search *search = roads->search;
    const fwl_road_type *type = &roads->plan->types[pair->road];
    search->roads = roads;
    search->type = type;
    search->pair = pair;
    search->corridor = fwl_corridor_of(type, pair);
    search->side = (int32_t)(search->corridor / (double)type->cell) + 7;
    FWL_ASSERT(search->side <= FWL_SEARCH_SIDE);
    search->west = fwl_floor_divide(pair->from.x + pair->to.x, 2 * type->cell) - search->side / 2;
    search->south = fwl_floor_divide(pair->from.y + pair->to.y, 2 * type->cell) - search->side / 2;
    memset(search->nodes, 0, (size_t)search->side * (size_t)search->side * sizeof *search->nodes);
    block_structures(search);
    for (size_t end = 0; end < 2; end++) {
        const fwl_site *site = end ? &pair->to : &pair->from;
        search->gate_counts[end] = fwl_site_gates(roads->context, site, search->gates[end]);
        for (uint32_t n = 0; n < search->gate_counts[end]; n++) {
            search->gate_nodes[end][n] = node_before(search, site, &search->gates[end][n]);
        }
    }
}

void fwl_block_node(fwl_road_search *search, double x, double y) {
    const fwl_site *from = &search->pair->from;
    const uint32_t node = node_near(search, (double)from->x + x, (double)from->y + y);
    if (node != NO_NODE) {
        search->nodes[node].is_blocked = true;
    }
}

// ---- A binary heap, whose nodes know their places
// ------------------------------------------------

static bool comes_before(fwl_search_entry a, fwl_search_entry b) {
    return a.estimate < b.estimate || (a.estimate == b.estimate && a.node < b.node);
}

static void put_in_heap(fwl_road_search *search, uint32_t place, fwl_search_entry entry) {
    search->heap[place] = entry;
    search->nodes[entry.node].place = place;
}

static void sift_up(fwl_road_search *search, uint32_t place, fwl_search_entry entry) {
    for (; place > 0 && comes_before(entry, search->heap[(place - 1) / 2]);
         place = (place - 1) / 2) {
        put_in_heap(search, place, search->heap[(place - 1) / 2]);
    }
    put_in_heap(search, place, entry);
}

static uint32_t take_cheapest(fwl_road_search *search) {
    const uint32_t cheapest = search->heap[0].node;
    const fwl_search_entry last = search->heap[--search->heap_count];
    uint32_t place = 0;
    for (uint32_t child = 1; child < search->heap_count; place = child, child = 2 * place + 1) {
        child += child + 1 < search->heap_count &&
                 comes_before(search->heap[child + 1], search->heap[child]);
        put_in_heap(search, place, search->heap[child]);
    }
    sift_up(search, place, last);
    return cheapest;
}

// ---- The search ---------------------------------------------------------------------------------

static void offer(fwl_road_search *search, uint32_t index, double cost, uint8_t move) {
    fwl_search_node *node = &search->nodes[index];
    if (node->state == CLOSED || (node->state == OPEN && (float)cost >= node->cost)) {
        return;
    }
    const uint32_t place = node->state == OPEN ? node->place : search->heap_count++;
    node->cost = (float)cost;
    node->move = move;
    node->state = OPEN;
    const double left = fwl_distance_to_site(&search->pair->to, place_along(search, index, 0),
                                             place_along(search, index, 1));
    sift_up(search, place, (fwl_search_entry){(float)(node->cost + LEAST_MEAN_TOLL * left), index});
}

/// For each unit of length.
/// @return 0 if it is too steep.
static double climb_toll(const fwl_road_search *search, double rise, double length) {
    const double steepness = fabs(rise) / (length * search->type->grade);
    return steepness > STEEPEST ? 0
                                : 1 + CLIMB_TOLL * fwl_squared(steepness) +
                                      EXCESS_TOLL * fwl_squared(fwl_max(steepness - 0.85, 0));
}

static void try_move(fwl_road_search *search, uint32_t from, uint8_t move, int turn) {
    const fwl_search_node *here = &search->nodes[from];
    const int east = MOVES[move][0];
    const int north = MOVES[move][1];
    const uint32_t to = from + (uint32_t)(north * search->side + east);
    if (search->nodes[to].state == CLOSED) {
        return;
    }
    // The two nodes that it passes between; for a move along an axis, its ends.
    const bool is_diagonal = east * north == 1 || east * north == -1;
    const uint32_t past =
        is_diagonal ? (uint32_t)east : (uint32_t)(north / 2 * search->side + east / 2);
    const fwl_search_node *there = passable_node(search, to);
    const fwl_search_node *left = there ? passable_node(search, from + past) : NULL;
    const fwl_search_node *right = left ? passable_node(search, to - past) : NULL;
    if (!right) {
        return;
    }
    const double cell = (double)search->type->cell;
    const double half = cell * fwl_length_of(east, north) / 2;
    const double middle = ((double)left->ground.height + right->ground.height) / 2;
    const double first = climb_toll(search, middle - here->ground.height, half);
    const double second = climb_toll(search, there->ground.height - middle, half);
    const double toll =
        ((double)here->ground.toll + there->ground.toll + left->ground.toll + right->ground.toll) /
        4;
    if (first > 0 && second > 0) {
        offer(search, to,
              here->cost + half * (first + second + 2 * toll - 2) + TURN_TOLL * cell * turn * turn,
              move);
    }
}

/// @return The gate of that end which the node serves, or NULL.
static const fwl_gate *gate_at(const fwl_road_search *search, size_t end, uint32_t node) {
    for (uint32_t n = 0; n < search->gate_counts[end]; n++) {
        if (search->gate_nodes[end][n] == node) {
            return &search->gates[end][n];
        }
    }
    return NULL;
}

static void put_corner(const fwl_road_search *search, double x, double y, double corner[2]) {
    corner[0] = x - (double)search->pair->from.x;
    corner[1] = y - (double)search->pair->from.y;
}

static uint32_t node_behind(const fwl_road_search *search, uint32_t node) {
    const uint8_t move = search->nodes[node].move;
    return move == NO_MOVE ? NO_NODE
                           : node - (uint32_t)(MOVES[move][1] * search->side + MOVES[move][0]);
}

static bool trace_line(const fwl_road_search *search, uint32_t last, fwl_road_line *line) {
    uint32_t first = last;
    for (line->count = 3; node_behind(search, first) != NO_NODE; line->count++) {
        first = node_behind(search, first);
    }
    if (line->count > FWL_COUNT(line->corners)) {
        return false;
    }
    for (uint32_t n = line->count - 2, node = last; n > 0; n--, node = node_behind(search, node)) {
        const double x = place_along(search, node, 0);
        const double y = place_along(search, node, 1);
        const double reach = JITTER * (double)search->type->cell;
        fwl_rng rng = {.stream = fwl_hash_place(FWL_STREAM_ROADS, (int64_t)x, (int64_t)y)};
        put_corner(search, x, y, line->corners[n]);
        line->corners[n][0] += fwl_random(&rng, -reach, reach);
        line->corners[n][1] += fwl_random(&rng, -reach, reach);
    }
    for (size_t end = 0; end < 2; end++) {
        const fwl_gate *gate = gate_at(search, end, end ? last : first);
        put_corner(search, gate->x, gate->y, line->corners[end ? line->count - 1 : 0]);
        line->end_heights[end] = gate->height;
    }
    return true;
}

bool fwl_find_line(fwl_road_search *search, fwl_road_line *line) {
    for (int32_t n = 0; n < search->side * search->side; n++) {
        search->nodes[n].state = UNSEEN;
    }
    search->heap_count = 0;
    for (uint32_t n = 0; n < search->gate_counts[0]; n++) {
        const uint32_t node = search->gate_nodes[0][n];
        if (node != NO_NODE && passable_node(search, node)) {
            offer(search, node, 0, NO_MOVE);
        }
    }
    while (search->heap_count > 0) {
        const uint32_t node = take_cheapest(search);
        const int heading = search->nodes[node].move;
        search->nodes[node].state = CLOSED;
        if (gate_at(search, 1, node)) {
            return trace_line(search, node, line);
        }
        for (int move = 0; move < MOVE_COUNT; move++) {
            const int turn = (move - heading + 3 * MOVE_COUNT / 2) % MOVE_COUNT - MOVE_COUNT / 2;
            if (heading == NO_MOVE || (turn >= -SHARPEST_TURN && turn <= SHARPEST_TURN)) {
                try_move(search, node, (uint8_t)move, heading == NO_MOVE ? 0 : turn);
            }
        }
    }
    return false;
}
