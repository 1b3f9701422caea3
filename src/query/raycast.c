// A ray walks the squares of ever finer lattices (Amanatides and Woo's traversal), and enters only
// those whose ceiling it goes under. Where it enters a square does not depend on which others it
// skipped, so bounds change its speed alone.
//
// Near caves it also walks the cells between samples of `density`. As in the mesher, a cell that
// they have changed has a surface of its own, and any other has the ground's triangles.
#include "query/raycast.h"

#include "base/density.h"
#include "layers/rays/layer.h"
#include "query/trilinear.h"

enum {
    /// Each square has this many smaller ones along its side, down to the tiles.
    FAN_OUT = 4,
    SMALLEST_SQUARE = FWL_RAY_CELLS * FAN_OUT,
    LARGEST_SQUARE = SMALLEST_SQUARE * FAN_OUT * FAN_OUT * FAN_OUT * FAN_OUT,
};

typedef struct tracer {
    fwl_context *context;
    int64_t base[2];  ///< The corner of the origin's cell, so that far rays lose no precision.
    double origin[3]; ///< With x and y from there.
    double way[3];    ///< A unit vector.
    double pace;      ///< Across the map, per unit of distance.
    double run;       ///< Across the map in all.
    size_t first_sheet, sheet_count;
    fwl_ray_hit hit;
} tracer;

/// The part of a ray that lies in one square of a lattice.
typedef struct passage {
    int64_t side, index[2];
    double from, to; ///< Distances along the ray.
} passage;

/// Goes over the squares that a passage through a larger one crosses.
typedef struct traversal {
    passage at;
    int64_t last[2];
    double exits[2], end;
} traversal;

/// Along one axis, from a whole coordinate.
static double place_at(const tracer *ray, size_t axis, int64_t from, double distance) {
    return (double)(ray->base[axis] - from) + ray->origin[axis] + ray->way[axis] * distance;
}

static double altitude_at(const tracer *ray, double distance) {
    return ray->origin[2] + ray->way[2] * distance;
}

static bool stays_above(const tracer *ray, const passage *part, double ceiling) {
    return altitude_at(ray, ray->way[2] < 0 ? part->to : part->from) >= ceiling;
}

static void find_exit(const tracer *ray, traversal *walk, size_t axis) {
    const int64_t index = walk->at.index[axis];
    const int64_t edge = (index + (ray->way[axis] > 0)) * walk->at.side - ray->base[axis];
    walk->exits[axis] = ray->way[axis] == 0 || index == walk->last[axis]
                            ? DBL_MAX
                            : ((double)edge - ray->origin[axis]) / ray->way[axis];
    walk->at.to = fwl_clamp(fwl_min(walk->exits[0], walk->exits[1]), walk->at.from, walk->end);
}

/// `corner` and `count` give the squares that the walk must keep to, whatever the rounding.
static traversal start_traversal(const tracer *ray, const passage *whole, int64_t side,
                                 const int64_t corner[2], int64_t count) {
    traversal walk = {.at = {.side = side, .from = whole->from}, .end = whole->to};
    for (size_t axis = 0; axis < 2; axis++) {
        const double along = place_at(ray, axis, corner[axis] * side, whole->from) / (double)side;
        walk.at.index[axis] = corner[axis] + (int64_t)fwl_clamp(along, 0, (double)(count - 1));
        walk.last[axis] = corner[axis] + (ray->way[axis] > 0 ? count - 1 : 0);
        find_exit(ray, &walk, axis);
    }
    return walk;
}

static traversal start_within(const tracer *ray, const passage *whole, int64_t count) {
    const int64_t corner[] = {whole->index[0] * count, whole->index[1] * count};
    return start_traversal(ray, whole, whole->side / count, corner, count);
}

/// @return false past the last square.
static bool advance(const tracer *ray, traversal *walk) {
    if (walk->at.to >= walk->end) {
        return false;
    }
    const size_t axis = walk->exits[1] < walk->exits[0];
    walk->at.index[axis] += ray->way[axis] > 0 ? 1 : -1;
    walk->at.from = walk->at.to;
    find_exit(ray, walk, axis);
    return true;
}

/// One half of a cell. Its corners are the south-west one, its own, and the north-east one.
typedef struct triangle {
    double heights[3];
    size_t axis; ///< Along which its own corner lies from the first.
} triangle;

/// How far the ray is above the triangle. Rounding cannot lift that over its highest corner.
static double clearance(const tracer *ray, const passage *cell, const triangle *half,
                        double distance) {
    const double *h = half->heights;
    const size_t other = 1 - half->axis;
    const double u = fwl_clamp(place_at(ray, half->axis, cell->index[half->axis], distance), 0, 1);
    const double v = fwl_clamp(place_at(ray, other, cell->index[other], distance), 0, u);
    const double height = h[0] + (h[1] - h[0]) * u + (h[2] - h[1]) * v;
    return altitude_at(ray, distance) - fwl_min(height, fwl_max(fwl_max(h[0], h[1]), h[2]));
}

/// Takes the first place where the ray is under the triangle, unless the hit so far is as near.
static void meet_triangle(tracer *ray, const passage *part, const triangle *half,
                          fwl_hit_type type) {
    const double first = clearance(ray, part, half, part->from);
    const double last = clearance(ray, part, half, part->to);
    if (first >= 0 && last >= 0) {
        return;
    }
    const double share = first < 0 ? 0 : first / (first - last);
    const double distance = fwl_min(part->from + (part->to - part->from) * share, part->to);
    if (ray->hit.type != FWL_HIT_NOTHING && ray->hit.distance <= distance) {
        return;
    }
    const double falls[] = {half->heights[0] - half->heights[1],
                            half->heights[1] - half->heights[2]};
    const double up = 1 / sqrt(1 + falls[0] * falls[0] + falls[1] * falls[1]);
    ray->hit = (fwl_ray_hit){.type = type,
                             .distance = distance,
                             .normal = {falls[half->axis] * up, falls[1 - half->axis] * up, up}};
}

/// `corner` is the cell's south-west one in the tile.
static void meet_half(tracer *ray, const passage *part, const fwl_ray_tile *tile, size_t corner,
                      size_t axis) {
    const size_t corners[] = {corner, corner + (axis ? FWL_RAY_CORNERS : 1),
                              corner + FWL_RAY_CORNERS + 1};
    for (size_t sheet = ray->first_sheet; sheet < ray->sheet_count; sheet++) {
        const float *all = tile->heights[sheet];
        const double highest = fwl_max(fwl_max(all[corners[0]], all[corners[1]]), all[corners[2]]);
        if (stays_above(ray, part, highest)) {
            continue;
        }
        triangle half = {.axis = axis};
        for (size_t n = 0; n < 3; n++) {
            half.heights[n] = all[corners[n]] == FWL_DRY ? highest : all[corners[n]];
        }
        meet_triangle(ray, part, &half, sheet == FWL_WATER_SHEET ? FWL_HIT_WATER : FWL_HIT_GROUND);
    }
}

static bool meet_cell(tracer *ray, passage cell, const fwl_ray_tile *tile, size_t corner) {
    // How far the ray lies to the south-east of the diagonal, where it enters and leaves.
    const double end = cell.to;
    const double first =
        place_at(ray, 0, cell.index[0], cell.from) - place_at(ray, 1, cell.index[1], cell.from);
    const double last = place_at(ray, 0, cell.index[0], end) - place_at(ray, 1, cell.index[1], end);
    if ((first < 0) != (last < 0)) {
        cell.to = fwl_min(cell.from + (end - cell.from) * (first / (first - last)), end);
        meet_half(ray, &cell, tile, corner, first < 0);
        cell.from = cell.to;
        cell.to = end;
    }
    meet_half(ray, &cell, tile, corner, last < 0);
    return ray->hit.type != FWL_HIT_NOTHING;
}

static bool meet_surface(tracer *ray, const passage *whole) {
    const fwl_ray_tile *tile = fwl_ray_tile_at(ray->context, whole->index[0], whole->index[1]);
    const double highest = fwl_max(tile->highest[0], tile->highest[ray->sheet_count - 1]);
    if (stays_above(ray, whole, highest)) {
        return false;
    }
    traversal walk = start_within(ray, whole, FWL_RAY_CELLS);
    do {
        const int64_t column = walk.at.index[0] - whole->index[0] * FWL_RAY_CELLS;
        const int64_t row = walk.at.index[1] - whole->index[1] * FWL_RAY_CELLS;
        if (!stays_above(ray, &walk.at, highest) &&
            meet_cell(ray, walk.at, tile, (size_t)(row * FWL_RAY_CORNERS + column))) {
            return true;
        }
    } while (advance(ray, &walk));
    return false;
}

/// A cell of a tile's rock, by its lowest sample, and the part of the ray in it.
typedef struct rock_cell {
    passage part; ///< With the tile's side and index.
    const fwl_ray_columns *columns;
    int32_t at[3];
    float densities[8];
    bool is_changed, has_rock;
} rock_cell;

static void read_cell(const tracer *ray, rock_cell *cell) {
    const int32_t *at = cell->at;
    const int32_t slab = (int32_t)fwl_floor_divide(at[2], FWL_RAY_SLAB_CELLS);
    const fwl_ray_slab *rock =
        fwl_ray_slab_at(ray->context, cell->part.index[0], cell->part.index[1], slab);
    cell->is_changed = cell->has_rock = false;
    for (int32_t n = 0; n < 8; n++) {
        const int32_t column = at[0] + n % 2;
        const int32_t row = at[1] + n / 2 % 2;
        const int32_t slice = at[2] + n / 4;
        cell->densities[n] = rock->densities[slice - slab * FWL_RAY_SLAB_CELLS][row][column];
        cell->has_rock |= cell->densities[n] > 0;
        cell->is_changed |= fwl_is_reshaped(
            cell->densities[n], cell->columns->heights[row][column] - ((float)slice + 0.5F));
    }
}

/// Along an axis, from the tile's first sample.
static double place_in_rock(const tracer *ray, const passage *tile, size_t axis, double distance) {
    return axis < 2 ? place_at(ray, axis, tile->index[axis] * FWL_RAY_CELLS, distance) + 0.5
                    : altitude_at(ray, distance) - 0.5;
}

static void take_hit(tracer *ray, fwl_ray_hit hit) {
    if (ray->hit.type == FWL_HIT_NOTHING || hit.distance < ray->hit.distance) {
        ray->hit = hit;
    }
}

static void meet_cave_water(tracer *ray, const rock_cell *cell) {
    double level = -DBL_MAX;
    bool is_covered = true;
    for (int32_t n = 0; n < 4; n++) {
        const float height = cell->columns->heights[cell->at[1] + n / 2][cell->at[0] + n % 2];
        const float table = cell->columns->water_tables[cell->at[1] + n / 2][cell->at[0] + n % 2];
        level = fwl_max(level, fwl_min(table, height));
        is_covered &= cell->at[2] + 1.5 < height;
    }
    if (!stays_above(ray, &cell->part, level)) {
        const double over = altitude_at(ray, cell->part.from) - level;
        const double distance =
            cell->part.from + (over > 0 && ray->way[2] < 0 ? over / -ray->way[2] : 0);
        take_hit(ray, (fwl_ray_hit){.type = FWL_HIT_WATER, .distance = distance, .normal[2] = 1});
    }
    if (!is_covered) {
        ray->first_sheet = FWL_WATER_SHEET;
        meet_surface(ray, &cell->part);
        ray->first_sheet = FWL_GROUND_SHEET;
    }
}

/// The triangles can stand a little over the samples, and so over a hole.
static bool is_over_hole(const tracer *ray, rock_cell cell) {
    while (!cell.is_changed && !cell.has_rock &&
           cell.at[2] > cell.columns->low_slab * FWL_RAY_SLAB_CELLS) {
        cell.at[2]--;
        read_cell(ray, &cell);
    }
    return cell.is_changed;
}

static bool meet_rock_cell(tracer *ray, rock_cell *cell) {
    read_cell(ray, cell);
    if (!cell->is_changed) {
        const fwl_ray_hit before = ray->hit;
        if (!meet_surface(ray, &cell->part) || ray->hit.type == FWL_HIT_WATER ||
            !is_over_hole(ray, *cell)) {
            return ray->hit.type != FWL_HIT_NOTHING;
        }
        ray->hit = before;
    }
    double start[3];
    for (size_t axis = 0; axis < 3; axis++) {
        start[axis] = place_in_rock(ray, &cell->part, axis, cell->part.from) - cell->at[axis];
    }
    fwl_ray_hit hit = {.type = FWL_HIT_GROUND};
    if (cell->has_rock && fwl_meet_trilinear(cell->densities, start, ray->way,
                                             cell->part.to - cell->part.from, &hit)) {
        hit.distance += cell->part.from;
        take_hit(ray, hit);
    }
    if (ray->sheet_count == FWL_SHEETS) {
        meet_cave_water(ray, cell);
    }
    return ray->hit.type != FWL_HIT_NOTHING;
}

/// `whole` keeps to the slabs of `columns`.
static bool meet_rock(tracer *ray, const passage *whole, const fwl_ray_columns *columns) {
    const int32_t lows[] = {0, 0, columns->low_slab * FWL_RAY_SLAB_CELLS};
    const int32_t highs[] = {FWL_RAY_CELLS, FWL_RAY_CELLS,
                             columns->high_slab * FWL_RAY_SLAB_CELLS - 1};
    rock_cell cell = {.part = *whole, .columns = columns};
    double start[3];
    for (size_t axis = 0; axis < 3; axis++) {
        start[axis] = place_in_rock(ray, whole, axis, whole->from);
        cell.at[axis] = (int32_t)fwl_clamp(floor(start[axis]), lows[axis], highs[axis]);
    }
    for (;;) {
        size_t next = 3;
        cell.part.to = whole->to;
        for (size_t axis = 0; axis < 3; axis++) {
            const double way = ray->way[axis];
            if (way == 0 || cell.at[axis] == (way > 0 ? highs : lows)[axis]) {
                continue;
            }
            const double exit = whole->from + (cell.at[axis] + (way > 0) - start[axis]) / way;
            next = exit < cell.part.to ? axis : next;
            cell.part.to = fwl_clamp(exit, cell.part.from, cell.part.to);
        }
        if (meet_rock_cell(ray, &cell) || next == 3) {
            return ray->hit.type != FWL_HIT_NOTHING;
        }
        cell.at[next] += ray->way[next] > 0 ? 1 : -1;
        cell.part.from = cell.part.to;
    }
}

static bool meet_tile(tracer *ray, const passage *whole) {
    const fwl_ray_columns *columns =
        fwl_ray_columns_at(ray->context, whole->index[0], whole->index[1]);
    if (!columns) {
        return meet_surface(ray, whole);
    }
    const double low = columns->low_slab * FWL_RAY_SLAB_CELLS + 0.5 - ray->origin[2];
    const double high = columns->high_slab * FWL_RAY_SLAB_CELLS + 0.5 - ray->origin[2];
    const double up = ray->way[2];
    passage before = *whole;
    passage inside = *whole;
    passage after = *whole;
    if (up != 0) {
        inside.from = fwl_max(whole->from, (up > 0 ? low : high) / up);
        inside.to = fwl_min(whole->to, (up > 0 ? high : low) / up);
    }
    if (up != 0 ? inside.from > inside.to : low > 0 || high < 0) {
        return meet_surface(ray, whole);
    }
    before.to = inside.from;
    after.from = inside.to;
    return (before.from < before.to && meet_surface(ray, &before)) ||
           meet_rock(ray, &inside, columns) || (after.from < after.to && meet_surface(ray, &after));
}

/// A large square's ceiling can cost as much as its land, so only a ray that has come far asks.
static bool is_worth_bounding(const tracer *ray, const passage *square) {
    return square->side == SMALLEST_SQUARE
               ? ray->run > FWL_RAY_CELLS
               : square->from * ray->pace * FAN_OUT >= (double)square->side;
}

static bool meet_square(tracer *ray, const passage *square) {
    if (square->side == FWL_RAY_CELLS) {
        return meet_tile(ray, square);
    }
    const double sea_level = fwl_round_to_float(ray->context->world->recipe->info.sea_level);
    if (is_worth_bounding(ray, square) &&
        (ray->sheet_count == 1 || stays_above(ray, square, sea_level)) &&
        stays_above(
            ray, square,
            fwl_square_ceiling(ray->context, square->side, square->index[0], square->index[1]))) {
        return false;
    }
    traversal walk = start_within(ray, square, FAN_OUT);
    while (!meet_square(ray, &walk.at)) {
        if (!advance(ray, &walk)) {
            return false;
        }
    }
    return true;
}

/// Through the largest part, so that no square overflows or vanishes.
static void normalise(const double direction[3], double way[3]) {
    const double largest =
        fwl_max(fwl_max(fabs(direction[0]), fabs(direction[1])), fabs(direction[2]));
    double square = 0;
    for (size_t axis = 0; axis < 3; axis++) {
        way[axis] = direction[axis] / largest;
        square += way[axis] * way[axis];
    }
    for (size_t axis = 0; axis < 3; axis++) {
        way[axis] /= sqrt(square);
    }
}

fwl_ray_hit fwl_cast_ray(fwl_context *context, const fwl_ray *ray) {
    const int64_t squares_in_reach = (int64_t)FWL_MAX_RAY_LENGTH / LARGEST_SQUARE + 2;
    tracer own = {.context = context,
                  .origin[2] = ray->origin[2],
                  .sheet_count = ray->flags & FWL_RAY_THROUGH_WATER ? 1 : FWL_SHEETS};
    passage whole = {.to = ray->length > 0 ? ray->length : FWL_DEFAULT_RAY_LENGTH};
    int64_t corner[2];
    normalise(ray->direction, own.way);
    for (size_t axis = 0; axis < 2; axis++) {
        own.base[axis] = (int64_t)floor(ray->origin[axis]);
        own.origin[axis] = ray->origin[axis] - floor(ray->origin[axis]);
        corner[axis] = fwl_floor_divide(own.base[axis], LARGEST_SQUARE) - squares_in_reach;
        const double room =
            FWL_MAX_COORDINATE - (own.way[axis] > 0 ? ray->origin[axis] : -ray->origin[axis]);
        whole.to = fabs(own.way[axis]) * whole.to > room ? room / fabs(own.way[axis]) : whole.to;
    }
    own.pace = sqrt(own.way[0] * own.way[0] + own.way[1] * own.way[1]);
    own.run = own.pace * whole.to;
    own.hit.distance = whole.to;
    traversal walk =
        start_traversal(&own, &whole, LARGEST_SQUARE, corner, 2 * squares_in_reach + 1);
    while (!meet_square(&own, &walk.at) && advance(&own, &walk)) {
    }
    for (size_t axis = 0; axis < 3; axis++) {
        const double place = ray->origin[axis] + own.way[axis] * own.hit.distance;
        own.hit.position[axis] =
            axis < 2 ? fwl_clamp(place, -FWL_MAX_COORDINATE, FWL_MAX_COORDINATE) : place;
    }
    return own.hit;
}
