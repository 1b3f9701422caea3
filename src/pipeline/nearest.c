// Searching for the nearest of something.
#include "pipeline/nearest.h"

bool fwl_find_nearest(fwl_nearest *search) {
    search->is_found = false;
    search->square = search->reach * search->reach;
    search->context->world->recipe->feature_types[search->target.kind]->locate(search);
    return search->is_found && !search->monitor->is_cancelled;
}

static double square_to(const fwl_nearest *search, double x, double y) {
    const fwl_topology *topology = &search->context->world->recipe->topology;
    return fwl_squared(fwl_offset_x(topology, search->x, x)) +
           (topology->y_is_altitude ? 0 : fwl_squared(y - search->y));
}

static bool may_hold_better(const fwl_nearest *search, fwl_region region) {
    return square_to(search, fwl_clamp(search->x, (double)region.west, (double)region.east - 1),
                     fwl_clamp(search->y, (double)region.south, (double)region.north - 1)) <=
           search->square;
}

bool fwl_is_nearer(const fwl_nearest *search, int64_t whole_x, int64_t whole_y) {
    const double x = (double)whole_x;
    const double y = (double)whole_y;
    const double square = square_to(search, x, y);
    if (square != search->square || !search->is_found) {
        return square <= search->square;
    }
    return y != search->found.y ? y < search->found.y : x < search->found.x;
}

void fwl_take_nearest(fwl_nearest *search, fwl_feature feature) {
    search->is_found = true;
    search->square = square_to(search, feature.x, feature.y);
    search->found = feature;
}

/// Gives the part of a square that lies in the world.
/// @return Whether a place there may be better than the best so far.
static bool is_in_reach(const fwl_nearest *search, int64_t west, int64_t south, int64_t side,
                        fwl_region *part) {
    const fwl_region world = FWL_WHOLE_WORLD;
    *part =
        (fwl_region){fwl_max_i64(west, world.west), fwl_max_i64(south, world.south),
                     fwl_min_i64(west + side, world.east), fwl_min_i64(south + side, world.north)};
    return part->west < part->east && part->south < part->north && may_hold_better(search, *part);
}

static void search_cell(fwl_nearest *search, fwl_cell_search *look, int64_t side, int64_t column,
                        int64_t row) {
    fwl_region cell;
    if (is_in_reach(search, column * side, row * side, side, &cell)) {
        look(search, cell);
    }
}

static void search_along_ring(fwl_nearest *search, int64_t side, fwl_cell_search *look) {
    const int64_t half = search->context->world->recipe->topology.circumference / FWL_UNIT / 2;
    const int64_t x = (int64_t)floor(search->x);
    for (int64_t away = 0; away <= half + 1 && (double)away <= sqrt(search->square) + 1 &&
                           fwl_poll_now(search->monitor, (double)away / (search->reach + 2));
         away += side) {
        look(search, (fwl_region){x + away, 0, x + away + side, 1});
        look(search, (fwl_region){x - away - side, 0, x - away, 1});
    }
}

void fwl_search_cells(fwl_nearest *search, int64_t side, fwl_cell_search *look) {
    const int64_t column = fwl_floor_divide((int64_t)floor(search->x), side);
    const int64_t row = fwl_floor_divide((int64_t)floor(search->y), side);
    if (search->context->world->recipe->topology.y_is_altitude) {
        search_along_ring(search, side, look);
        return;
    }
    search_cell(search, look, side, column, row);
    for (int64_t ring = 1;; ring++) {
        const double nearest = (double)((ring - 1) * side);
        if (nearest * nearest > search->square) {
            return;
        }
        const double progress = nearest * nearest / fwl_max(search->reach * search->reach, 1);
        for (int64_t n = -ring; n < ring; n++) {
            if (!fwl_poll(search->monitor, progress)) {
                return;
            }
            search_cell(search, look, side, column + n, row - ring);
            search_cell(search, look, side, column + ring, row + n);
            search_cell(search, look, side, column - n, row + ring);
            search_cell(search, look, side, column - ring, row - n);
        }
    }
}

/// Testing the quarters of such a square costs about as much as looking through it.
enum { SMALLEST_SEARCHED = 32 };

typedef struct quadtree {
    fwl_nearest *search;
    fwl_square_test *test;
    fwl_cell_search *look;
    double progress;
} quadtree;

static void search_square(const quadtree *tree, int64_t west, int64_t south, int64_t side) {
    fwl_nearest *search = tree->search;
    fwl_region part;
    if (!is_in_reach(search, west, south, side, &part) ||
        !fwl_poll(search->monitor, tree->progress) || !tree->test(search, part)) {
        return;
    }
    if (side <= SMALLEST_SEARCHED) {
        tree->look(search, part);
        return;
    }
    // The nearest quarter comes first, since a find there rules out most of the others.
    const int64_t half = side / 2;
    const int nearest =
        (search->x >= (double)(west + half)) + 2 * (search->y >= (double)(south + half));
    for (int n = 0; n < 4; n++) {
        const int quarter = n ^ nearest;
        search_square(tree, west + (quarter & 1) * half, south + (quarter >> 1) * half, half);
    }
}

void fwl_search_quadtree(fwl_nearest *search, fwl_square_test *test, fwl_cell_search *look) {
    // The squares double each time that the rings reach this many of them from the middle.
    enum { RINGS = 6 };
    quadtree tree = {search, test, look, 0};
    const int64_t x = (int64_t)floor(search->x / FWL_BLOCK_SIDE + 0.5) * FWL_BLOCK_SIDE;
    const int64_t y = (int64_t)floor(search->y / FWL_BLOCK_SIDE + 0.5) * FWL_BLOCK_SIDE;
    int64_t side = FWL_BLOCK_SIDE;
    for (int64_t inner = 0; !search->monitor->is_cancelled; inner += side) {
        const double nearest = fwl_max((double)(inner - FWL_BLOCK_SIDE), 0);
        if (nearest * nearest > search->square) {
            return;
        }
        tree.progress = nearest * nearest / fwl_max(search->reach * search->reach, 1);
        side *= inner == RINGS * side ? 2 : 1;
        // From the middles of the ring's sides to its corners.
        for (int64_t along = 0; along <= inner; along += side) {
            for (int n = 0; n < (along < inner ? 8 : 4); n++) {
                const int64_t east = n & 4 ? along : inner;
                const int64_t north = n & 4 ? inner : along;
                search_square(&tree, n & 1 ? x + east : x - east - side,
                              n & 2 ? y + north : y - north - side, side);
            }
        }
    }
}
