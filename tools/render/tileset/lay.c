// Chooses the pictures of each cell of an area.
#include "render/sprites/value_noise.h"
#include "render/tileset/model.h"

#include <stdlib.h>

/// A cell of `tile` that is only its ground.
static const tile_art BARE = {.form = SPRITE_SOIL};

typedef struct laying {
    tile_plane plane;
    tile_layers *layers;
    const uint16_t *tops; ///< The `tile` channel.
    int first_layer;
    uint64_t seed;
    int64_t lap; ///< A ring's columns; 0 on a plane.

    // The cell at hand.
    int cell;
    int64_t x;
    int64_t y;
    int layer;
    uint32_t *output; ///< In layer 0.
} laying;

static void report(const laying *job, gap_kind kind, uint64_t key) {
    if (job->layers->gaps) {
        job->layers->gaps->add(job->layers->gaps->user, kind, key);
    }
}

static void put(laying *job, uint32_t picture) {
    const fwl_grid *grid = &job->layers->grid;
    // With no layer left, the highest picture still shows.
    job->layer -= job->layer == job->first_layer + PLANE_LAYERS;
    job->layers->is_used[job->layer] = true;
    job->output[(size_t)job->layer++ * grid->columns * grid->rows] = picture;
}

/// If every weight is 0, the first is taken.
static void put_any(laying *job, variant_list list) {
    double total = 0;
    for (uint32_t i = 0; i < list.count; i++) {
        total += list.first[i].weight;
    }
    const uint64_t hash = position_hash(job->x, job->y, job->seed + (uint64_t)job->layer);
    double left = (double)(hash >> 32) * 0x1p-32 * total;
    uint32_t chosen = 0;
    for (uint32_t i = 0; i < list.count && left >= 0; i++) {
        chosen = list.first[i].weight > 0 ? i : chosen;
        left -= list.first[i].weight;
    }
    if (list.count > 0) {
        put(job, list.first[chosen].picture);
    }
}

static unsigned joins_at(const laying *job) {
    const int around[] = {job->plane.columns, 1, -job->plane.columns, -1};
    unsigned joins = 0;
    for (unsigned side = 0; side < 4; side++) {
        const tile_art *art = &job->plane.set->arts[job->tops[job->cell + around[side]]];
        joins |= (unsigned)(art->form == SPRITE_BLOCK) << side;
    }
    return joins;
}

/// The tiles of an art's class, or else those that are all of its terrain.
static variant_list plain_tiles(const tileset *set, const tile_art *art) {
    if (art->variant_count) {
        return (variant_list){set->variants + art->first_variant, art->variant_count};
    }
    const wang_type type = set->terrains[art->terrain].type;
    return art->terrain ? wang_find(set, type, wang_full(type, art->terrain))
                        : (variant_list){NULL, 0};
}

static void put_plain(laying *job, const tile_art *art) {
    const placeholder *own = art->stand_in;
    if (own) {
        report(job, GAP_TILE, own->tile);
        put(job, own->first_picture + 1 + (own->count > 1 ? joins_at(job) : 0));
    } else {
        put_any(job, plain_tiles(job->plane.set, art));
    }
}

/// Open ground lies on the lowest ground beside it. Against air it lies on nothing.
static void put_underlay(laying *job, const tile_art *own) {
    const tileset *set = job->plane.set;
    const int row = job->plane.columns;
    const int around[] = {-row, -1, 1, row, -row - 1, -row + 1, row - 1, row + 1};
    const tile_art *best = NULL;
    uint32_t least = UINT32_MAX;
    for (int i = 0; job->first_layer == 0 && i < WANG_SLOTS; i++) {
        const tile_art *art = job->plane.arts[job->cell + around[i]];
        const terrain *other = &set->terrains[art->terrain];
        const bool is_last_resort = art->form >= SPRITE_PAVING || other->type != WANG_CORNER;
        const uint32_t rank = art->is_air ? 0 : 1 + other->rank + is_last_resort * UINT16_MAX;
        if (art->terrain != own->terrain && rank < least) {
            best = art;
            least = rank;
        }
    }
    if (best) {
        put_plain(job, best);
    }
}

static void put_stack(laying *job, const wang_stack *stack) {
    for (int i = stack->count; i-- > 0;) {
        put_any(job, stack->tiles[i]);
    }
}

/// @return false, having reported it, if the tileset cannot show the cell's id.
static bool find_stack(const laying *job, wang_type type, wang_stack *stack) {
    const wang_id wanted = job->plane.wanted[type][job->cell];
    const wang_id id = job->plane.ids[type][job->cell];
    const bool is_matched = wang_stack_of(job->plane.set, type, id, stack);
    wang_stack unused;
    if (!is_matched) {
        report(job, GAP_UNMATCHED, id);
    } else if (id != wanted && !wang_stack_of(job->plane.set, type, wanted, &unused)) {
        report(job, GAP_AVOIDED, wanted);
    }
    return is_matched;
}

static void put_terrain(laying *job, const tile_art *art) {
    const wang_type type = job->plane.set->terrains[art->terrain].type;
    wang_stack stack;
    const bool is_matched = find_stack(job, type, &stack);
    // A blob or a path of one cell has none of its own terrain, but may have a tile of its class.
    const wang_id id = job->plane.ids[type][job->cell];
    bool is_alone = type != WANG_CORNER && art->variant_count > 0;
    for (int slot = 0; slot < WANG_SLOTS; slot++) {
        is_alone &= wang_slot(id, slot) != art->terrain;
    }
    wang_stack beneath = {.count = 0};
    if (stack.is_open && shows_ground(job->plane.set, art) && job->plane.ids[WANG_CORNER] &&
        !find_stack(job, WANG_CORNER, &beneath)) {
        beneath.count = 0;
    }
    if (stack.is_open && (beneath.count == 0 || beneath.is_open)) {
        put_underlay(job, art);
    }
    put_stack(job, &beneath);
    if (is_matched && stack.count > 0 && !is_alone) {
        put_stack(job, &stack);
    } else {
        put_plain(job, art);
    }
}

/// Floors have square borders on purpose, and a tile with no art is reported as such.
static bool lacks_border(const tileset *set, const tile_art *a, const tile_art *b) {
    const terrain *own = &set->terrains[a->terrain];
    const terrain *other = &set->terrains[b->terrain];
    if (!a->terrain || a->form >= SPRITE_PAVING || b->form >= SPRITE_PAVING || b->stand_in ||
        b->is_air) {
        return false;
    }
    return !own->is_open[own->type] && !other->is_open[other->type] && !other->is_in[own->type] &&
           (!b->terrain || !own->is_in[other->type]);
}

static void report_borders(const laying *job) {
    const tileset *set = job->plane.set;
    const tile_art *own = job->plane.arts[job->cell];
    const int around[] = {job->plane.columns, 1, -job->plane.columns, -1};
    for (int side = 0; side < 4; side++) {
        const tile_art *other = job->plane.arts[job->cell + around[side]];
        if (lacks_border(set, own, other)) {
            const uint64_t first = (uint64_t)((own < other ? own : other) - set->arts);
            const uint64_t second = (uint64_t)((own < other ? other : own) - set->arts);
            report(job, GAP_BORDER, first << 16 | second);
        }
    }
}

static void lay_cell(laying *job) {
    const tile_art *art = job->plane.arts[job->cell];
    job->layer = job->first_layer;
    if (art->terrain) {
        put_terrain(job, art);
    } else {
        put_plain(job, art);
    }
    if (art->terrain && job->first_layer == 0 && job->layers->gaps) {
        report_borders(job);
    }
    const bool is_corner =
        art->terrain && job->plane.set->terrains[art->terrain].type == WANG_CORNER;
    wang_stack spread;
    if (!is_corner && !shows_ground(job->plane.set, art) && job->plane.ids[WANG_CORNER] &&
        find_stack(job, WANG_CORNER, &spread)) {
        put_stack(job, &spread);
    }
}

static bool lay_plane(laying *job) {
    tile_plane *plane = &job->plane;
    const fwl_grid *grid = &job->layers->grid;
    bool ok = true;
    for (wang_type type = 0; type < WANG_TYPES; type++) {
        plane->wanted[type] = plane->ids[type] = NULL;
        ok = ok && borders_find(plane, type);
    }
    job->output = job->layers->cells;
    for (int row = 0; ok && row < (int)grid->rows; row++) {
        for (int column = 0; column < (int)grid->columns; column++, job->output++) {
            job->cell = (row + BORDER_REACH) * plane->columns + column + BORDER_REACH;
            job->x = (int64_t)grid->x + grid->first_column + column;
            job->x = job->lap ? (job->x % job->lap + job->lap) % job->lap : job->x;
            job->y = (int64_t)grid->y + grid->first_row + row;
            lay_cell(job);
        }
    }
    for (wang_type type = 0; type < WANG_TYPES; type++) {
        free(plane->wanted[type]);
    }
    return ok;
}

/// Fills both channels over the area and `margin` more. Cells past that, or past the world's edge,
/// stay as they are.
static fwl_status sample(const laying *job, fwl_context *context, int margin, uint16_t *tiles,
                         fwl_error *error) {
    const fwl_world *world = job->plane.set->world;
    const fwl_grid *inner = &job->layers->grid;
    const double start[2] = {inner->x + (double)inner->first_column,
                             inner->y + (double)inner->first_row};
    fwl_grid grid = {.size = sizeof grid,
                     .flags = inner->flags,
                     .level = inner->level,
                     .x = fmax(start[0] - margin, -FWL_MAX_COORDINATE),
                     .y = fmax(start[1] - margin, -FWL_MAX_COORDINATE)};
    const double columns =
        fmin(start[0] + inner->columns + margin, FWL_MAX_COORDINATE + 1) - grid.x;
    const double rows = fmin(start[1] + inner->rows + margin, FWL_MAX_COORDINATE + 1) - grid.y;
    if (columns < 1 || rows < 1) {
        return FWL_OK;
    }
    grid.columns = (uint32_t)columns;
    grid.rows = (uint32_t)rows;
    const size_t count = (size_t)job->plane.columns * (size_t)job->plane.rows;
    const size_t first = (size_t)((grid.y - start[1] + BORDER_REACH) * job->plane.columns + grid.x -
                                  start[0] + BORDER_REACH);
    fwl_output outputs[] = {
        index_output(channel_index(world, "ground_tile"), tiles + first, count - first),
        index_output(channel_index(world, "tile"), tiles + count + first, count - first)};
    outputs[0].row_stride = outputs[1].row_stride = (size_t)job->plane.columns * sizeof *tiles;
    return fwl_fill_grid(context, &grid, outputs, 2, error);
}

/// A path or a floor whose terrain borders only other terrains must lie among them.
static bool is_ground(const tileset *set, const tile_art *top) {
    const terrain *own = &set->terrains[top->terrain];
    return top->terrain && !own->is_open[own->type];
}

static bool lay_planes(laying *job, const uint16_t *grounds, size_t count) {
    const tileset *set = job->plane.set;
    const tile_art *arts = set->arts;
    job->tops = grounds + count;
    for (size_t i = 0; i < count; i++) {
        job->plane.arts[i] = &arts[is_ground(set, &arts[job->tops[i]]) ? job->tops[i] : grounds[i]];
    }
    if (!lay_plane(job)) {
        return false;
    }
    for (size_t i = 0; i < count; i++) {
        const tile_art *top = &arts[job->tops[i]];
        job->plane.arts[i] = top == job->plane.arts[i] ? &BARE : top;
    }
    job->first_layer = PLANE_LAYERS;
    return lay_plane(job);
}

fwl_status tileset_lay(const tileset *set, fwl_context *context, tile_layers *layers,
                       fwl_error *error) {
    const fwl_world_info info = world_info(set->world);
    laying job = {.plane = {.set = set,
                            .columns = (int)layers->grid.columns + 2 * BORDER_REACH,
                            .rows = (int)layers->grid.rows + 2 * BORDER_REACH},
                  .layers = layers,
                  .seed = info.seed * TILESET_LAYERS + ((uint64_t)layers->grid.level << 32),
                  .lap = (int64_t)info.circumference};
    const size_t count = (size_t)job.plane.columns * (size_t)job.plane.rows;
    uint16_t *tiles = calloc(2 * count, sizeof *tiles);
    job.plane.arts = calloc(count, sizeof(const tile_art *));
    layers->cells = calloc((size_t)layers->grid.columns * layers->grid.rows,
                           TILESET_LAYERS * sizeof *layers->cells);
    const bool has_memory = tiles && job.plane.arts && layers->cells;
    const int margin = set->wang_count ? BORDER_REACH : 1;
    fwl_status status = has_memory ? sample(&job, context, margin, tiles, error) : FWL_OK;
    if (!has_memory || (status == FWL_OK && !lay_planes(&job, tiles, count))) {
        status = render_out_of_memory(error);
    }
    free(tiles);
    free((void *)job.plane.arts);
    return status;
}

uint32_t plain_picture(const tileset *set, uint32_t tile) {
    const tile_art *art = &set->arts[tile];
    const variant_list list = plain_tiles(set, art);
    const variant *best = list.first;
    for (uint32_t i = 1; i < list.count; i++) {
        best = list.first[i].weight > best->weight ? &list.first[i] : best;
    }
    return art->stand_in ? art->stand_in->first_picture + 1 : best ? best->picture : 0;
}
