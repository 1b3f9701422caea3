// Draining one tile of an octave.
#include "layers/landforms/pyramid.h"

#include "pipeline/context.h"

enum {
    FEWEST_TILES = 16, ///< For each octave.
    WIDEST = FWL_PYRAMID_TILE + 2 * FWL_TOP_ITERATIONS,
    SIDE = FWL_PYRAMID_TILE + 2 * FWL_ITERATIONS,
    /// A stream strays under two spacings from its node, and its receiver is one further.
    PARENT_MARGIN = 3,
    PARENT_SIDE = SIDE / 2 + 2 * PARENT_MARGIN,
    /// A stream is followed in steps shorter than the way between two cells that do not touch.
    LONGEST_STEP = FWL_NODE_UNIT * 7 / 20,
};

/// The furthest that the middle of a link is pushed aside, against its length.
#define WANDER 0.22
/// Against the scale.
#define DEEPEST_FILL 0.024F
#define LAST_DAMPING 0.8F
#define FLOOR_WIDTH 0.029
/// A trunk drains the square of this, or of the scale. Less would flatten a small world's ranges.
#define TRUNK_ROOT 2048

typedef struct node_plane {
    float before[FWL_MAX_LANES], values[WIDEST * WIDEST], after[FWL_MAX_LANES];
} node_plane;

typedef struct fwl_pyramid_scratch {
    node_plane states[2][FWL_DRAINAGE_PARTS];
    node_plane x, y, envelope, gradient, erodibility, talus, crest, hillslope, least_area;
    uint32_t dice[WIDEST * WIDEST];
    fwl_stream_node parents[FWL_MAX_LANDFORM_OCTAVES][PARENT_SIDE * PARENT_SIDE];
} fwl_pyramid_scratch;

/// A tile and its margin. Its corner's column and row are even.
typedef struct window {
    fwl_pyramid_scratch *planes;
    fwl_node corner;
    int32_t side;
    float spacing;
    uint64_t stream;
    float caution; ///< As in fwl_drainage_start.
} window;

void fwl_pyramid_create(fwl_pyramid *pyramid, fwl_context *context, const fwl_landform_plan *plan) {
    fwl_arena *arena = &context->arena;
    pyramid->context = context;
    pyramid->plan = plan;
    pyramid->stream = fwl_hash(context->world->stream, FWL_STREAM_LANDFORMS);
    pyramid->envelope = fwl_arena_take(arena, 1, sizeof *pyramid->envelope);
    pyramid->scratch = fwl_arena_take(arena, 1, sizeof *pyramid->scratch);
    for (uint32_t octave = 0; octave < plan->octave_count; octave++) {
        fwl_patch_cache_create(&pyramid->tiles[octave], &context->cache, "landform nodes",
                               sizeof(fwl_stream_node[FWL_PYRAMID_TILE][FWL_PYRAMID_TILE]),
                               FEWEST_TILES * plan->octave_count);
    }
}

/// The window's first row lies `first_y` north of the envelope's.
static void start_nodes(const fwl_kernels *kernels, const window *own, const fwl_envelope *envelope,
                        int32_t first_y) {
    enum { CELL = 2 * FWL_NODE_UNIT };
    fwl_pyramid_scratch *planes = own->planes;
    for (int32_t row = 0; row < own->side; row++) {
        const int32_t y = first_y + row * FWL_ROW_HEIGHT;
        const int32_t cell = y / CELL * FWL_ENVELOPE_SIDE;
        const int32_t at = row * own->side;
        const uint64_t stream = fwl_hash(own->stream, (uint64_t)(own->corner.row + row));
        for (int32_t column = 0; column < own->side; column++) {
            const uint64_t bits = fwl_hash(stream, (uint64_t)(own->corner.column + column));
            planes->dice[at + column] = (uint32_t)bits;
            planes->x.values[at + column] = (float)(bits >> 32 & 0xFF) - 127.5F;
            planes->y.values[at + column] = (float)(bits >> 40 & 0xFF) - 127.5F;
        }
        kernels->start_drainage(&(fwl_drainage_start){
            .count = (uint32_t)own->side / 2,
            .stride = FWL_ENVELOPE_SIDE,
            .east = (float)(row & 1) / 4,
            .north = (float)(y % CELL) / CELL,
            .spacing = own->spacing,
            .caution = own->caution,
            .cells = {envelope->heights + cell, envelope->rock[FWL_HARDNESS] + cell,
                      envelope->rock[FWL_TALUS] + cell, envelope->rock[FWL_ROUNDING] + cell},
            .results = {planes->envelope.values + at, planes->gradient.values + at,
                        planes->erodibility.values + at, planes->talus.values + at,
                        planes->crest.values + at, planes->hillslope.values + at,
                        planes->states[0][FWL_DRAINAGE_HEIGHT].values + at}});
    }
    const uint32_t count = (uint32_t)(own->side * own->side);
    memcpy(planes->states[0][FWL_DRAINAGE_BASE].values, planes->envelope.values,
           count * sizeof(float));
    kernels->fill(0, count, planes->least_area.values);
    kernels->fill(0, count, planes->states[0][FWL_DRAINAGE_AREA].values);
    kernels->fill(FWL_NO_RECEIVER, count, planes->states[0][FWL_DRAINAGE_RECEIVER].values);
    kernels->fill(0, count, planes->states[0][FWL_DRAINAGE_FLOOR].values);
}

static bool has_land(const fwl_envelope *envelope, fwl_region cells) {
    for (int64_t row = 0; row < cells.north - cells.south; row++) {
        for (int64_t column = 0; column < cells.east - cells.west; column++) {
            if (envelope->heights[row * FWL_ENVELOPE_SIDE + column] > 0) {
                return true;
            }
        }
    }
    return false;
}

/// A point of a parent's stream, in the cell of one node.
typedef struct visit {
    int32_t column, row;
    int32_t x, y; ///< From that node's place.
    float height;
} visit;

/// Cells are bricks, so that those which touch are neighbours on the lattice.
static visit visit_at(int32_t x, int32_t y, float height) {
    enum { FAR = 64 }; // Keeps the dividends positive.
    const int32_t row = (y + FWL_ROW_HEIGHT / 2 + FAR * FWL_ROW_HEIGHT) / FWL_ROW_HEIGHT - FAR;
    x -= (row & 1) * (FWL_NODE_UNIT / 2);
    const int32_t column = (x + FWL_NODE_UNIT / 2 + FAR * FWL_NODE_UNIT) / FWL_NODE_UNIT - FAR;
    return (visit){column, row, x - column * FWL_NODE_UNIT, y - row * FWL_ROW_HEIGHT, height};
}

/// Of the streams in one cell, the lowest has the node. Its next cell is lower still, so all drain.
static void claim(const window *own, visit cell, const fwl_stream_node *from) {
    if (cell.column < 0 || cell.column >= own->side || cell.row < 0 || cell.row >= own->side) {
        return;
    }
    const size_t at = (size_t)cell.row * (size_t)own->side + (size_t)cell.column;
    float *height = &own->planes->states[0][FWL_DRAINAGE_HEIGHT].values[at];
    float *least_area = &own->planes->least_area.values[at];
    if (cell.height < *height) {
        *height = cell.height;
        own->planes->states[0][FWL_DRAINAGE_BASE].values[at] = from->base;
        own->planes->x.values[at] = (float)cell.x;
        own->planes->y.values[at] = (float)cell.y;
    }
    *least_area = from->area > *least_area ? from->area : *least_area;
}

/// Among the parents, in the window's own units.
static void locate_parent(const fwl_stream_node *parents, fwl_node node, int32_t place[2]) {
    const fwl_stream_node *parent = &parents[node.row * PARENT_SIDE + node.column];
    // Row 0 of the parents is odd.
    place[0] = 2 * (((int32_t)node.column - PARENT_MARGIN) * FWL_NODE_UNIT +
                    (int32_t)(~node.row & 1) * (FWL_NODE_UNIT / 2) + parent->x);
    place[1] = 2 * (((int32_t)node.row - PARENT_MARGIN) * FWL_ROW_HEIGHT + parent->y);
}

/// Lays one link of the octave above on this one's nodes, along a parabola.
static void inherit_link(const window *own, const fwl_stream_node *parents, fwl_node node) {
    const fwl_stream_node *from = &parents[node.row * PARENT_SIDE + node.column];
    int32_t start[2];
    int32_t end[2];
    locate_parent(parents, node, start);
    visit nearest = visit_at(start[0], start[1], from->height);
    if (from->height > 0) {
        claim(own, nearest, from);
    }
    if (from->receiver == FWL_NO_RECEIVER) {
        return;
    }
    fwl_node next = fwl_neighbour((fwl_node){node.column, node.row + 1}, from->receiver);
    next.row--;
    locate_parent(parents, next, end);
    const float fall = from->height - parents[next.row * PARENT_SIDE + next.column].height;
    const float east = (float)(end[0] - start[0]);
    const float north = (float)(end[1] - start[1]);
    const uint64_t bits = fwl_hash_place(~own->stream, own->corner.column / 2 + node.column,
                                         own->corner.row / 2 + node.row);
    const float wander = (float)((fwl_unit_from_hash(bits) * 8 - 4) * WANDER);
    const int32_t steps = (int32_t)(sqrtf(east * east + north * north) / LONGEST_STEP) + 1;
    int32_t least = -1; // The link's ends keep their own places.
    for (int32_t n = 1; n <= steps; n++) {
        const float t = (float)n / (float)steps;
        const float aside = wander * t * (1 - t);
        const visit cell = visit_at(start[0] + (int32_t)(east * t) - (int32_t)(north * aside),
                                    start[1] + (int32_t)(north * t) + (int32_t)(east * aside),
                                    from->height - fall * t);
        const bool has_left = cell.column != nearest.column || cell.row != nearest.row;
        const int32_t square = cell.x * cell.x + cell.y * cell.y;
        if (has_left && least >= 0) {
            claim(own, nearest, from);
        }
        if (has_left || square < least || n == steps) {
            nearest = cell;
            least = square;
        }
    }
    claim(own, nearest, from);
}

/// Hollows may fill a little to find a way out. A deeper one, at any octave, is a closed basin.
/// The coarsest octave starts from those heights.
static void limit_fill(const window *own, float deepest, bool is_top) {
    float *heights = own->planes->states[0][FWL_DRAINAGE_HEIGHT].values;
    for (int32_t at = 0; at < own->side * own->side; at++) {
        const float envelope = own->planes->envelope.values[at];
        const float erodibility = own->planes->erodibility.values[at];
        const float relief = envelope - own->planes->states[0][FWL_DRAINAGE_BASE].values[at];
        // Ground that is left as it was has no fill for water to lie on.
        const float highest = envelope + (relief > 0 ? relief : 0) * erodibility * FWL_UPLIFT +
                              deepest * (erodibility < 1 ? erodibility : 1);
        heights[at] = heights[at] > highest && (is_top || heights[at] < FWL_UNDRAINED)
                          ? highest
                          : heights[at];
    }
}

static void iterate(const fwl_pyramid *pyramid, const window *own, uint32_t count) {
    fwl_pyramid_scratch *planes = own->planes;
    const bool is_top = count == FWL_TOP_ITERATIONS;
    fwl_drainage_job job = {.side = (uint32_t)own->side,
                            .spacing = own->spacing,
                            // Lower down, the lesser donors may be parts of one inherited stream.
                            .largest_tributary =
                                is_top ? FWL_UNDRAINED : 4 * own->spacing * own->spacing,
                            .floor_width = (float)(FLOOR_WIDTH * pyramid->plan->floors),
                            .hillslope = planes->hillslope.values,
                            .retreat = (float)pyramid->plan->waves,
                            .per_trunk = 1 / (float)fwl_max(pyramid->plan->scale, TRUNK_ROOT),
                            .x = planes->x.values,
                            .y = planes->y.values,
                            .dice = planes->dice,
                            .envelope = planes->envelope.values,
                            .gradient = planes->gradient.values,
                            .erodibility = planes->erodibility.values,
                            .talus = planes->talus.values,
                            .crest = planes->crest.values,
                            .least_area = planes->least_area.values};
    for (uint32_t n = 0; n < count; n++) {
        for (size_t part = 0; part < FWL_DRAINAGE_PARTS; part++) {
            job.before[part] = planes->states[n & 1][part].values;
            job.after[part] = planes->states[~n & 1][part].values;
        }
        job.rim = n + 1;
        // A fall spreads one node an iteration. Undamped, it would end in a scarp.
        job.damping =
            LAST_DAMPING * (float)fwl_max(1 - (count - 1.0 - n) / (FWL_ITERATIONS - 1), 0);
        pyramid->context->world->kernels->drain(&job);
    }
}

static void keep_tile(const window *own, fwl_stream_node *nodes) {
    const fwl_pyramid_scratch *planes = own->planes;
    const node_plane *state = planes->states[0];
    const int32_t margin = (own->side - FWL_PYRAMID_TILE) / 2;
    for (int32_t n = 0; n < FWL_PYRAMID_TILE * FWL_PYRAMID_TILE; n++) {
        const int32_t at =
            (n / FWL_PYRAMID_TILE + margin) * own->side + n % FWL_PYRAMID_TILE + margin;
        const float floor = state[FWL_DRAINAGE_FLOOR].values[at];
        // The octave above may have seen only sea here.
        const float height = state[FWL_DRAINAGE_HEIGHT].values[at];
        nodes[n] = (fwl_stream_node){
            height < FWL_UNDRAINED ? height : planes->envelope.values[at],
            state[FWL_DRAINAGE_AREA].values[at],
            state[FWL_DRAINAGE_BASE].values[at],
            (int8_t)(planes->x.values[at] * FWL_NODE_UNIT / own->spacing),
            (int8_t)(planes->y.values[at] * FWL_NODE_UNIT / own->spacing),
            (uint8_t)state[FWL_DRAINAGE_RECEIVER].values[at],
            (uint8_t)(255 * floor * floor / (floor * floor + own->spacing * own->spacing / 9))};
    }
}

static void drain_tile(fwl_pyramid *pyramid, uint32_t octave, int64_t column, int64_t row,
                       fwl_stream_node *nodes) {
    const int32_t margin = octave == 0 ? FWL_TOP_ITERATIONS : FWL_ITERATIONS;
    const window own = {pyramid->scratch,
                        {column * FWL_PYRAMID_TILE - margin, row * FWL_PYRAMID_TILE - margin},
                        FWL_PYRAMID_TILE + 2 * margin,
                        (float)fwl_octave_spacing(pyramid->plan, octave),
                        fwl_hash(pyramid->stream, octave),
                        4.0F / (float)(1U << octave)};
    const int64_t west = own.corner.column;
    const int64_t south = own.corner.row;
    fwl_stream_node *parents = pyramid->scratch->parents[octave];
    if (octave > 0) {
        const fwl_region above = {west / 2, south / 2, (west + SIDE) / 2, (south + SIDE) / 2};
        fwl_gather_nodes(pyramid, octave - 1, fwl_grow_region(above, PARENT_MARGIN), parents);
    }
    // At half the nodes' resolution, which is cheap, and keeps slots and parallel rills away.
    const int64_t first_row = fwl_floor_divide(south * FWL_ROW_HEIGHT, 2 * (int64_t)FWL_NODE_UNIT);
    const fwl_region cells = {west / 2, first_row, (west + own.side) / 2 + 1,
                              first_row + own.side * 7 / 16 + 2};
    fwl_sample_envelope(pyramid->context, cells, 2 * own.spacing, pyramid->envelope);
    if (!has_land(pyramid->envelope, cells)) {
        for (size_t n = 0; n < (size_t)FWL_PYRAMID_TILE * FWL_PYRAMID_TILE; n++) {
            nodes[n] = (fwl_stream_node){.receiver = FWL_NO_RECEIVER};
        }
        return;
    }
    const fwl_kernels *kernels = pyramid->context->world->kernels;
    start_nodes(kernels, &own, pyramid->envelope,
                (int32_t)(south * FWL_ROW_HEIGHT - first_row * 2 * FWL_NODE_UNIT));
    for (int32_t y = 1; octave > 0 && y < PARENT_SIDE - 1; y++) {
        for (int32_t x = 1; x < PARENT_SIDE - 1; x++) {
            inherit_link(&own, parents, (fwl_node){x, y});
        }
    }
    kernels->hold_nodes((uint32_t)(own.side * own.side), (float)(FWL_NODE_JITTER * FWL_NODE_UNIT),
                        own.spacing / FWL_NODE_UNIT, own.planes->x.values, own.planes->y.values);
    limit_fill(&own, DEEPEST_FILL * (float)pyramid->plan->scale, octave == 0);
    iterate(pyramid, &own, (uint32_t)margin);
    keep_tile(&own, nodes);
}

void fwl_gather_nodes(fwl_pyramid *pyramid, uint32_t octave, fwl_region indices,
                      fwl_stream_node *nodes) {
    enum { TILE = FWL_PYRAMID_TILE };
    FWL_ASSERT(octave < pyramid->plan->octave_count);
    const int64_t stride = indices.east - indices.west;
    for (int64_t row = fwl_floor_divide(indices.south, TILE); row * TILE < indices.north; row++) {
        for (int64_t column = fwl_floor_divide(indices.west, TILE); column * TILE < indices.east;
             column++) {
            bool is_new = false;
            fwl_stream_node *tile =
                fwl_fetch_patch(&pyramid->tiles[octave], octave, column, row, &is_new);
            if (is_new) {
                drain_tile(pyramid, octave, column, row, tile);
            }
            const int64_t west = fwl_max_i64(indices.west, column * TILE);
            const int64_t count = fwl_min_i64(indices.east, (column + 1) * TILE) - west;
            const int64_t north = fwl_min_i64(indices.north, (row + 1) * TILE);
            for (int64_t y = fwl_max_i64(indices.south, row * TILE); y < north; y++) {
                memcpy(nodes + (y - indices.south) * stride + west - indices.west,
                       tile + (y - row * TILE) * TILE + west - column * TILE,
                       (size_t)count * sizeof *nodes);
            }
        }
    }
}
